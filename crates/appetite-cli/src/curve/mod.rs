//! `appetite curve`: how a value becomes a score.

mod plot;
mod svg;
mod terminal;

use crate::failure::Failure;
use crate::{picture, text};
use appetite::internals::{Definition, Shape, Value};
use appetite::{Brain, Situation};
use plot::Plot;
use std::io::Write;
use std::path::{Path, PathBuf};

/// As many as one action can have considerations.
const MOST_PLOTS: usize = 64;

#[derive(clap::Args)]
#[command(override_usage = "appetite curve [OPTIONS] <CURVE>...
       appetite curve [OPTIONS] <BRAIN> [ACTION]...")]
#[command(after_help = text::examples(&[
    ("appetite curve power=2", "what does this shape look like?"),
    ("appetite curve falling \"power = 2, invert = true, floor = 0.3\"", "compare two curves"),
    ("appetite curve brain.toml eat", "each consideration of an action, in the game's units"),
    ("appetite curve brain.toml -o curves.svg", "write a picture of the whole brain's"),
]))]
pub struct Arguments {
    /// Curves as a brain writes them, with or without braces; or a brain's file, and then any of its actions
    #[arg(required = true, value_name = "CURVE|BRAIN")]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    subjects: Vec<String>,
    /// Write an SVG picture
    #[arg(short, long, value_name = "FILE.svg", value_parser = picture::path)]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,
}

pub fn curve(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let plots = match &arguments.subjects[..] {
        [file, actions @ ..] if names_a_file(file) => plot_brain(&Brain::load(file)?, actions)?,
        curves => (curves.iter().map(|curve| plot_curve(curve))).collect::<Result<_, _>>()?,
    };
    match &arguments.output {
        Some(path) => picture::write(&svg::PICTURE, path, &svg::draw(&plots), out),
        None => Ok(terminal::show(out, &plots)?),
    }
}

/// A missing file counts too, so that a misspelled path is not reported as a bad curve.
fn names_a_file(subject: &str) -> bool {
    let path = Path::new(subject);
    path.is_file() || path.extension().is_some_and(|it| it == "toml")
}

/// Plots the considerations of these actions, or of all if none is named.
fn plot_brain(brain: &Brain, names: &[String]) -> Result<Vec<Plot>, Failure> {
    for name in names {
        // The library words the refusal of an unknown action, with the nearest name.
        brain.decide(Situation::new().since(name, 0.0))?;
    }
    let actions = Definition::of(brain).actions.iter();
    let actions = actions.filter(|action| names.is_empty() || names.contains(&action.name));
    let considerations = Vec::from_iter(
        actions.flat_map(|action| action.considerations.iter().map(move |it| (action, it))),
    );
    match considerations.len() {
        0 => Err(Failure::Input(
            "there is no curve to plot: only an action's `consider` lines have curves".into(),
        )),
        count if count > MOST_PLOTS => Err(Failure::Input(format!(
            "{count} curves are too many to plot at once: name an action after the file"
        ))),
        _ => Ok(Vec::from_iter(considerations.iter().map(|(action, it)| {
            Plot::new(format!("{}: {}", action.name, it.label), brain, it)
        }))),
    }
}

/// Reads the curve as the one consideration of a brain, so that it is checked as any other is.
fn plot_curve(written: &str) -> Result<Plot, Failure> {
    let written = written.trim();
    let value = if written.starts_with(['{', '"', '\'']) {
        written.to_owned()
    } else if written.contains('=') {
        format!("{{ {written} }}")
    } else {
        Value::Text(written.into()).to_string()
    };
    let text = format!("inputs.x = [0, 1]\nactions.plot.consider.x = {value}");
    let brain = Brain::parse(&text).map_err(|error| {
        let mistake = &error.mistakes()[0];
        let message = mistake.message();
        // The library's help for these two is about files.
        let help = match mistake.code() == "syntax" || Shape::KEYS.contains(&written) {
            true => "write a shape with its value, such as `power=2` or `logistic={}`",
            false => mistake.help(),
        };
        Failure::Input(format!("in the curve `{written}`, {message}: {help}"))
    })?;
    let consideration = &Definition::of(&brain).actions[0].considerations[0];
    Ok(Plot::new(written.into(), &brain, consideration))
}
