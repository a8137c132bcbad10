//! `appetite decide`: one decision, and all that is behind it.

pub mod doubts;
pub mod show;

use crate::failure::Failure;
use crate::recording::moment;
use crate::situation::Given;
use crate::text;
use appetite::{Brain, Explanation};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(mut_group("moment", |moment| moment.conflicts_with("Given")))]
#[command(after_help = text::examples(&[
    ("appetite decide brain.toml --set hunger=80 --set threat=0.3", "what does it choose?"),
    ("appetite decide brain.toml --set hunger=45 --set threat=0.2 --running eat --elapsed 4", "does it go on eating, 4 s in?"),
    ("appetite decide forager.toml --target food:1,distance=4 --target food:2,distance=9,quality=5", "which food?"),
    ("appetite decide guard.toml --target intruder:1,distance=8,seen=true,awareness=0.5", "what if it has only glimpsed somebody?"),
    ("appetite decide --from day.jsonl --agent 4 --at 52", "why did it do that, in a recording?"),
]))]
pub struct Arguments {
    /// The brain's file. With --from, it takes the place of the recorded brain
    #[arg(required_unless_present = "moment", value_hint = clap::ValueHint::FilePath)]
    brain: Option<PathBuf>,
    #[command(flatten)]
    given: Given,
    /// Show every option in full, the blocked ones too
    #[arg(long)]
    all: bool,
    /// Print the explanation as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    moment: Option<moment::Flags>,
}

impl Arguments {
    fn show(&self, out: &mut dyn Write, explanation: &Explanation) -> io::Result<()> {
        match self.all {
            true => show::in_full(out, explanation),
            false => show::explanation(out, explanation),
        }
    }
}

pub fn decide(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    if let Some(moment) = &arguments.moment {
        return decide_as_recorded(&moment.find(arguments.brain.as_deref())?, arguments, out);
    }
    let path = arguments.brain.as_ref();
    let brain = Brain::load(path.expect("it or a moment is required"))?;
    let (case, explanation) = arguments.given.explain(&brain)?;
    if arguments.json {
        writeln!(out, "{}", explanation.to_json())?;
    } else {
        arguments.show(out, &explanation)?;
        doubts::show(out, &brain, &case, &explanation)?;
    }
    Ok(())
}

fn decide_as_recorded(
    moment: &moment::Moment,
    arguments: &Arguments,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let (explanation, guessed) = moment.explain();
    if arguments.json {
        return Ok(writeln!(out, "{}", explanation.to_json())?);
    }
    moment.show_before(out)?;
    arguments.show(out, &explanation)?;
    for note in moment.notes(&explanation, &guessed) {
        writeln!(out, "\n{}", text::printable(&note))?;
    }
    Ok(())
}
