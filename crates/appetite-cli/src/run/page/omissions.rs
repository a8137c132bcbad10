//! How much of each thing a page has room for, and how it says what it left out.

use crate::run::churn;
use crate::text::grouped;
use appetite_sandbox::{Film, Report, Track};
use std::time::Duration;

pub const ACTIONS: usize = 40;
pub const INPUTS: usize = 24;
pub const CONSIDERATIONS: usize = 8;
/// The named values of one input. Later ones are shown as numbers.
pub const VALUES: usize = 64;
pub const FACTS: usize = 40;
pub const DITHER_EVENTS: usize = 6;

/// A sentence for each thing that was left out.
pub fn of(film: &Film, report: &Report) -> Vec<String> {
    let sentences = counts(film, report).chain(times(film));
    sentences.collect()
}

fn counts(film: &Film, report: &Report) -> impl Iterator<Item = String> {
    let frames = film.frames().iter();
    let shapes = frames.map(|(_, frame)| frame.shapes.len() + frame.shapes_left_out);
    let shapes = shapes.max().unwrap_or(0);
    let tracks = film.tracks().iter();
    let decisions = tracks.flat_map(|track| track.decisions().iter());
    let options = decisions.flat_map(|(_, decision)| &decision.explanation.options);
    let considerations = options.map(|option| option.considerations.len());
    let followed = film.tracks().len();
    let agents = report.agents;
    let counts = [
        (film.agents().len(), agents, "agents are in the replay"),
        (followed, agents, "agents have a timeline and scores"),
        (
            ACTIONS,
            report.actions.len(),
            "actions are named: those that took the most time",
        ),
        (INPUTS, report.inputs.len(), "inputs are plotted"),
        (
            CONSIDERATIONS,
            considerations.max().unwrap_or(0),
            "considerations of an action are shown",
        ),
        (Film::SHAPES, shapes, "shapes are on the map"),
        (
            churn::MOST_LISTED,
            report.churn.len(),
            "kinds of churn are listed",
        ),
        (FACTS, report.facts.len(), "facts are listed"),
        (
            Film::DITHERS,
            report.dithers as usize,
            "dithers are listed and marked",
        ),
    ];
    let cut = counts.into_iter().filter(|(shown, all, _)| shown < all);
    cut.map(|(shown, all, what)| format!("{shown} of {} {what}.", grouped(all as u64)))
}

fn times(film: &Film) -> impl Iterator<Item = String> {
    let seconds = |time: Duration| format!("{} s", time.as_millis() as f64 / 1000.0);
    let tracks = || film.tracks().iter();
    let frames = Some(film.frames().interval());
    let decisions = tracks().map(|track| track.decisions().interval()).max();
    let [frames, decisions] =
        [frames, decisions].map(|it| it.filter(|it| !it.is_zero()).map(seconds));
    let missed = tracks().filter_map(Track::first_missed).min().map(seconds);
    let sentences = [
        frames.map(|time| format!("The replay has a frame every {time}.")),
        decisions.map(|time| {
            format!("Between changes of action, scores and inputs are sampled up to {time} apart.")
        }),
        missed.map(|time| {
            format!(
                "From {time} on, a timeline may have only those samples, and miss short actions."
            )
        }),
    ];
    sentences.into_iter().flatten()
}
