//! `appetite describe`: a brain in plain words.

use crate::failure::Failure;
use crate::text::{self, BOLD, DIM, printable};
use appetite::{Brain, Situation};
use appetite_analysis::{Described, Description};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = text::examples(&[
    ("appetite describe brain.toml", "does it say what you meant?"),
    ("appetite describe brain.toml eat flee", "only these actions"),
]))]
pub struct Arguments {
    /// The brain's file
    #[arg(value_hint = clap::ValueHint::FilePath)]
    brain: PathBuf,
    /// The actions to describe; by default, the whole brain
    #[arg(value_name = "ACTION")]
    actions: Vec<String>,
    /// Print the sentences as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn describe(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let brain = Brain::load(&arguments.brain)?;
    let mut description = appetite_analysis::describe(&brain);
    if !arguments.actions.is_empty() {
        for action in &arguments.actions {
            // The library words the refusal of an unknown action, with the nearest name.
            brain.decide(Situation::new().since(action, 0.0))?;
        }
        description.overview.clear();
        description.kinds.clear();
        description
            .actions
            .retain(|it| arguments.actions.contains(&it.name));
    }
    match arguments.json {
        true => writeln!(out, "{}", to_json(&description))?,
        false => show(out, &description)?,
    }
    Ok(())
}

fn show(out: &mut dyn Write, description: &Description) -> io::Result<()> {
    let mut gap = "";
    for sentence in &description.overview {
        writeln!(out, "{}", printable(sentence))?;
        gap = "\n";
    }
    let kinds = description.kinds.iter().map(|kind| ("target ", kind));
    let actions = description.actions.iter().map(|action| ("", action));
    for (prefix, described) in kinds.chain(actions) {
        let name = printable(&described.name);
        writeln!(out, "{gap}{DIM}{prefix}{DIM:#}{BOLD}{name}{BOLD:#}")?;
        for sentence in &described.sentences {
            writeln!(out, "  {}", printable(sentence))?;
        }
        gap = "\n";
    }
    Ok(())
}

fn to_json(description: &Description) -> Value {
    let each = |all: &[Described]| {
        Value::from_iter(
            all.iter()
                .map(|it| json!({ "name": it.name, "sentences": it.sentences })),
        )
    };
    json!({
        "overview": description.overview,
        "kinds": each(&description.kinds),
        "actions": each(&description.actions),
    })
}
