//! `appetite decide`: one decision, and all that is behind it.

pub mod doubts;
pub mod show;

use crate::failure::Failure;
use crate::situation::Given;
use crate::text;
use appetite::Brain;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = text::examples(&[
    ("appetite decide brain.toml --set hunger=80 --set threat=0.3", "what does it choose?"),
    ("appetite decide brain.toml --set hunger=45 --set threat=0.2 --running eat", "does it go on eating?"),
    ("appetite decide forager.toml --target food:1,distance=4 --target food:2,distance=9,quality=5", "which food?"),
    ("appetite decide guard.toml --target intruder:1,distance=8,seen=true,awareness=0.5", "what if it has only glimpsed somebody?"),
]))]
pub struct Arguments {
    /// The brain's file
    #[arg(value_hint = clap::ValueHint::FilePath)]
    brain: PathBuf,
    #[command(flatten)]
    given: Given,
    /// Print the explanation as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn decide(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let brain = Brain::load(&arguments.brain)?;
    let (case, explanation) = arguments.given.explain(&brain)?;
    if arguments.json {
        writeln!(out, "{}", explanation.to_json())?;
    } else {
        show::explanation(out, &explanation)?;
        doubts::show(out, &brain, &case)?;
    }
    Ok(())
}
