//! What a scenario expects, against what happens in it on each seed.

use super::request::{Request, Shared};
use super::theme::{ACCENT, BAD, GOOD, GROUND, TEXT, WEAK, card};
use super::widgets;
use crate::trial::Trial;
use crate::workspace::{Change, number};
use appetite::internals::{Table, Value};
use appetite_sandbox::{Figure, Outcome, Spread, Subject};
use egui::{
    Color32, Rangef, Rect, RichText, ScrollArea, Sense, Sides, Ui, UiBuilder, pos2, remap_clamp,
    vec2,
};

const NAME: f32 = 150.0;
/// The height of a figure's marks.
const STRIP: f32 = 44.0;
const FIGURES: f32 = 230.0;
/// How far a new expectation reaches to each side of the share that it is made from.
const MARGIN: f64 = 0.05;

/// `selected` is the place of the expectation that is open in the editor.
pub fn show(ui: &mut Ui, shared: &mut Shared, trial: &Trial, selected: &mut usize) {
    // The line keeps its height, so that nothing jumps while the runs come and go.
    ui.allocate_ui(vec2(ui.available_width(), 20.0), |ui| {
        ui.set_min_height(20.0);
        match &trial.job {
            Some(job) => widgets::progress(ui, job),
            None => widgets::hint(ui, "Each mark is one seed, and the green band is what is wanted. Click a mark to watch that run."),
        }
    });
    widgets::diagnostics(ui, trial.errors.iter().take(3));
    let is_current = trial.job.is_none() && trial.errors.is_empty();
    ScrollArea::vertical()
        .id_salt("outcomes")
        .auto_shrink(false)
        .show(ui, |ui| {
            if !is_current {
                ui.multiply_opacity(0.5);
            }
            for (place, outcome) in trial.outcomes.iter().enumerate() {
                let stroke = if place == *selected {
                    ACCENT
                } else {
                    Color32::TRANSPARENT
                };
                let shown = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
                    card()
                        .stroke((1.0, stroke))
                        .show(ui, |ui| expectation(ui, shared, outcome, is_current))
                });
                widgets::name(
                    &shown.response,
                    format!("Expectation {}", outcome.expectation.name),
                );
                if shown.response.clicked() {
                    *selected = place;
                }
            }
            if let Some(all) = &trial.shares {
                widgets::section(ui, "How the time is spent");
                if let Some(table) = card().show(ui, |ui| shares(ui, shared, all)).inner {
                    shared
                        .requests
                        .push(Request::ChangeOutcomes(vec![Change::Expect(table)]));
                    *selected = usize::MAX;
                }
            }
        });
}

fn expectation(ui: &mut Ui, shared: &mut Shared, outcome: &Outcome, is_current: bool) {
    let name = &outcome.expectation.name;
    let (word, color) = match (is_current, outcome.holds()) {
        (false, _) => ("checking", WEAK),
        (true, true) => ("holds", GOOD),
        (true, false) => ("fails", BAD),
    };
    let title = |ui: &mut Ui| widgets::expectation_title(ui, name, word, color);
    let seeds = format!(
        "{} of {} seeds, and needs {}",
        outcome.met(),
        outcome.seeds.len(),
        outcome.needed()
    );
    Sides::new()
        .shrink_left()
        .show(ui, title, |ui| ui.weak(format!("met on {seeds}")));
    for (index, figure) in outcome.expectation.figures.iter().enumerate() {
        ui.horizontal(|ui| {
            ui.set_min_height(STRIP);
            widgets::cell(ui, NAME, figure.subject.to_string());
            let spread = outcome.spread(index);
            let scale = scale(figure, spread);
            strip(ui, shared, (outcome, index), scale, None);
            let ink = if outcome.figure_met(index) >= outcome.needed() {
                TEXT
            } else {
                BAD
            };
            let text = format!("{}; wanted {}", seen(figure, spread), figure.wanted());
            widgets::cell(ui, FIGURES, RichText::new(text).size(12.5).color(ink));
        });
    }
}

/// Gives an expectation to add, if the user asks for one.
fn shares(ui: &mut Ui, shared: &mut Shared, all: &Outcome) -> Option<Table> {
    let figures = &all.expectation.figures;
    let spreads = Vec::from_iter((0..figures.len()).map(|index| all.spread(index)));
    let most = spreads
        .iter()
        .flatten()
        .map(|it| it.highest)
        .fold(0.01, f64::max);
    let mut added = None;
    for (index, (figure, spread)) in figures.iter().zip(spreads).enumerate() {
        let action = match &figure.subject {
            Subject::Share(action) => Some(&**action),
            _ => None,
        };
        let name = action.unwrap_or("nothing");
        ui.horizontal(|ui| {
            let color = shared.palette.color(action);
            widgets::swatch(ui, color);
            widgets::cell(ui, NAME - 18.0, name);
            strip(ui, shared, (all, index), [0.0, most * 1.05], Some(color));
            widgets::cell(
                ui,
                FIGURES - 80.0,
                RichText::new(seen(figure, spread)).size(12.5),
            );
            let button = ui
                .button("Expect…")
                .accessible_name(format!("Expect a share of {name}"));
            if button
                .on_hover_text("Adds an expectation on this share, for you to adjust")
                .clicked()
            {
                added = Some(expect_share(name, spread.map_or(0.0, |it| it.median)));
            }
        });
    }
    added
}

fn expect_share(action: &str, share: f64) -> Table {
    let round = |share: f64| number((share.clamp(0.0, 1.0) * 100.0).round() as f32 / 100.0);
    let mut shares = Table::default();
    shares.set(
        action,
        Value::list([share - MARGIN, share + MARGIN].map(round)),
    );
    let mut table = Table::default();
    table.set("name", Value::Text(format!("time for {action}")));
    table.set("share", Value::Table(shares));
    table
}

fn seen(figure: &Figure, spread: Option<Spread>) -> String {
    match spread.map(|it| [it.lowest, it.highest].map(|end| figure.show(end))) {
        Some([low, high]) if low == high => low,
        Some([low, high]) => format!("{low} to {high}"),
        None => "no value".into(),
    }
}

/// Ends that leave some room around what is wanted and what was seen.
fn scale(figure: &Figure, spread: Option<Spread>) -> [f64; 2] {
    let seen = spread.into_iter().flat_map(|it| [it.lowest, it.highest]);
    let ends = seen.chain([*figure.range.start(), *figure.range.end()]);
    let ends = ends.filter(|end| end.is_finite());
    let low = ends.clone().fold(f64::INFINITY, f64::min);
    let high = ends.fold(f64::NEG_INFINITY, f64::max);
    let room = if high > low { (high - low) * 0.12 } else { 1.0 };
    [low - room, high + room]
}

/// A mark for each seed, one below another, over the wanted band or else over a bar of this color up to the median.
fn strip(
    ui: &mut Ui,
    shared: &mut Shared,
    (outcome, index): (&Outcome, usize),
    scale: [f64; 2],
    bar: Option<Color32>,
) {
    let figure = &outcome.expectation.figures[index];
    let size = vec2(
        (ui.available_width() - FIGURES - 8.0).max(40.0),
        if bar.is_some() { 22.0 } else { STRIP },
    );
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    widgets::name(
        &response,
        format!(
            "Seeds of {} in {}",
            figure.subject, outcome.expectation.name
        ),
    );
    let scale = Rangef::new(scale[0] as f32, scale[1] as f32);
    let x = |value: f64| remap_clamp(value as f32, scale, rect.x_range());
    let band = |from: f64, to: f64| {
        Rect::from_x_y_ranges(x(from)..=x(to), rect.y_range()).expand2(vec2(0.5, 0.0))
    };
    let painter = ui.painter();
    painter.rect_filled(rect, 3, GROUND);
    match bar {
        Some(color) => painter.rect_filled(
            band(0.0, outcome.spread(index).map_or(0.0, |it| it.median)),
            3,
            color.gamma_multiply(0.7),
        ),
        None => painter.rect_filled(
            band(*figure.range.start(), *figure.range.end()),
            0,
            GOOD.gamma_multiply(0.2),
        ),
    };

    let rows = rect.y_range().shrink(4.0);
    let marks = outcome.seeds.iter().enumerate().filter_map(|(row, seed)| {
        let reading = seed.readings[index]?;
        let y = rows.min + rows.span() * (row as f32 + 0.5) / outcome.seeds.len() as f32;
        Some((
            seed.seed,
            reading,
            Rect::from_two_pos(pos2(x(reading.lowest), y), pos2(x(reading.highest), y)),
        ))
    });
    for (_, reading, mark) in marks.clone() {
        let color = if figure.is_met(Some(reading)) {
            TEXT
        } else {
            BAD
        };
        painter.hline(
            mark.x_range(),
            mark.top(),
            (1.0, color.gamma_multiply(0.35)),
        );
        for end in [mark.min, mark.max] {
            painter.circle_filled(end, 2.0, color);
        }
    }
    let nearest = response.hover_pos().and_then(|pointer| {
        let distance = |mark: &Rect| mark.min.distance(pointer).min(mark.max.distance(pointer));
        marks.min_by(|a, b| distance(&a.2).total_cmp(&distance(&b.2)))
    });
    if let Some((seed, reading, mark)) = nearest {
        for end in [mark.min, mark.max] {
            painter.circle_stroke(end, 4.5, (1.5, ACCENT));
        }
        let spread = Spread {
            lowest: reading.lowest,
            median: reading.mean,
            highest: reading.highest,
        };
        let text = format!(
            "Seed {seed}: {}. Click to watch it.",
            seen(figure, Some(spread))
        );
        shared.requests.extend(
            response
                .on_hover_text_at_pointer(text)
                .clicked()
                .then_some(Request::Watch(seed)),
        );
    }
}
