//! `appetite why-not`: what keeps an action from winning.

use crate::decide::{doubts, show};
use crate::failure::Failure;
use crate::numbers;
use crate::situation::Given;
use crate::text::{self, BOLD, Cell, DIM, GOOD, Table, printable};
use appetite::Brain;
use appetite_analysis::{Flip, WhyNot};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = text::examples(&[
    ("appetite why-not brain.toml eat --set hunger=30", "why does it not eat, and how hungry must it get?"),
    ("appetite why-not brain.toml flee --set threat=0.3 --running eat", "what would it take to break off a meal?"),
]))]
pub struct Arguments {
    /// The brain's file
    #[arg(value_hint = clap::ValueHint::FilePath)]
    brain: PathBuf,
    /// The action that you expected
    action: String,
    #[command(flatten)]
    given: Given,
    /// Print the answer as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn why_not(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let brain = Brain::load(&arguments.brain)?;
    let (case, explanation) = arguments.given.explain(&brain)?;
    let answer = appetite_analysis::why_not(&brain, &arguments.action, &case)?;
    if arguments.json {
        writeln!(out, "{}", to_json(&answer))?;
    } else {
        writeln!(out, "{BOLD}{}{BOLD:#}", printable(&answer.reason))?;
        if !answer.wins {
            show_flips(out, &answer)?;
        }
        doubts::show(out, &brain, &case, &explanation)?;
    }
    Ok(())
}

fn show_flips(out: &mut dyn Write, answer: &WhyNot) -> io::Result<()> {
    let mut table = Table::new([
        Cell::left("value"),
        Cell::right("now"),
        Cell::default(),
        Cell::right("wins at"),
    ]);
    for flip in &answer.flips {
        let owner = flip
            .target
            .as_ref()
            .map_or(String::new(), |(kind, id)| format!(" of {kind} {id}"));
        let arrow = match flip.value < flip.from {
            _ if !flip.values.is_empty() => "→",
            true => "↓",
            false => "↑",
        };
        let rounded = numbers::to_json(flip.rounded).to_string();
        table.row([
            Cell::left(format!("{}{owner}", flip.name)),
            Cell::right(name(flip, flip.from).unwrap_or(&text::short(flip.from))),
            Cell::left(arrow),
            Cell::right(name(flip, flip.rounded).unwrap_or(rounded.trim_end_matches(".0")))
                .styled(GOOD),
        ]);
    }
    if !answer.flips.is_empty() {
        write!(
            out,
            "\nAny one of these changes would make it win:\n\n{table}"
        )?;
    } else if answer.complete {
        writeln!(
            out,
            "\nNo one value can make it win by changing alone, within its range."
        )?;
    }
    if !answer.complete {
        writeln!(
            out,
            "\n{DIM}The effort ran out before every value was tried.{DIM:#}"
        )?;
    }
    Ok(())
}

fn name(flip: &Flip, value: f32) -> Option<&str> {
    show::value_name(flip.values.iter().map(String::as_str), value)
}

fn to_json(answer: &WhyNot) -> Value {
    let flip = |flip: &Flip| {
        let mut json = match &flip.target {
            None => json!({ "input": flip.name }),
            Some((kind, id)) => json!({ "kind": kind, "target": id.get(), "field": flip.name }),
        };
        for (key, value) in [("value", flip.value), ("rounded", flip.rounded)] {
            json[key] = name(flip, value).map_or(numbers::to_json(value), Value::from);
        }
        json
    };
    let flips = |of_target: bool| {
        Value::from_iter(
            answer
                .flips
                .iter()
                .filter(|it| it.target.is_some() == of_target)
                .map(flip),
        )
    };
    json!({
        "wins": answer.wins,
        "reason": answer.reason,
        "flips": flips(false),
        "target_flips": flips(true),
        "complete": answer.complete,
    })
}
