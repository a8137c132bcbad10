//! `appetite tune`: proposes the edits after which expectations hold.

mod json;
mod save;
mod scenario;
mod show;

use crate::failure::{self, Failure};
use crate::{numbers, text};
use appetite_analysis::Diff;
use appetite_sandbox::Scenario;
use appetite_tune::{BrainFile, Keep, Options, Proposal, TuneError};
use indicatif::{ProgressBar, ProgressFinish};
use std::io::Write;
use std::path::PathBuf;

/// `--effort` counts in this many steps.
const STEPS_PER_EFFORT: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = text::examples(&[
    ("appetite tune brain.toml", "which edits would prove its [[expect]]s? No file changes"),
    ("appetite tune brain.toml --write --keep actions.flee", "make them, but leave one action alone"),
    ("appetite tune brain.toml -o tuned.toml", "put them in a layer that includes the brain"),
    ("appetite tune scenario.toml", "which edits to its brains would make its [[expect]]s hold?"),
]))]
pub struct Arguments {
    /// The file of a brain, or of a scenario
    #[arg(value_name = "BRAIN|SCENARIO", value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// Make the edits in the file, keeping its comments and layout
    #[arg(long)]
    write: bool,
    /// Write the edits as a layer over the brain instead
    #[arg(short, long, value_name = "FILE", conflicts_with = "write", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Leave this alone: actions.NAME, one of its keys, or curves.NAME. Give it once for each
    #[arg(long, value_name = "KEY")]
    keep: Vec<String>,
    /// The most work to do, in millions of steps [default: 4000, or 600 for a scenario]
    #[arg(long, value_name = "N", value_parser = numbers::whole(1..=1_000_000_000))]
    effort: Option<u64>,
    /// Print the proposal as one line of JSON
    #[arg(long)]
    json: bool,
}

/// A proposal, with all that is shown of it.
struct Tuned<'a> {
    file: &'a BrainFile,
    proposal: Proposal,
    /// `None` if there are no edits.
    diff: Option<Diff>,
    /// The file that the edits went into.
    written: Option<PathBuf>,
}

pub fn tune(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    if Scenario::is_at(&arguments.file) {
        return scenario::tune(arguments, out);
    }
    let file = BrainFile::open(&arguments.file)?;
    let mut options = Options {
        keep: Keep::new(&arguments.keep, &[file.brain()])?,
        ..Options::default()
    };
    if let Some(effort) = arguments.effort {
        options.effort = effort * STEPS_PER_EFFORT;
    }
    save::check(arguments, &file)?;

    // Most searches end long before their effort does, so a bar would mislead.
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let proposal = appetite_tune::tune(file.brain(), &options, &mut |progress| {
        let (proved, all) = (progress.proved, progress.expectations);
        spinner.set_message(format!("Tuning: {proved} of {all} proved so far"));
        true
    });
    let diff = || appetite_analysis::diff(file.brain(), &proposal.brain, 0);
    let diff = (!proposal.lines.is_empty()).then(diff);
    drop(spinner);

    // A proposal that cannot be saved is still worth seeing.
    let saved = save::save(arguments, &file, &proposal.edits());
    let tuned = Tuned {
        file: &file,
        written: saved.as_ref().ok().cloned().flatten(),
        proposal,
        diff,
    };
    let shown = match arguments.json {
        true => writeln!(out, "{}", json::proposal(&tuned)),
        false => show::proposal(out, &tuned, saved.is_ok()),
    };
    let shown = shown.and_then(|()| out.flush());
    saved?;
    failure::verdict(tuned.proposal.is_proved(), shown)
}

impl From<TuneError> for Failure {
    fn from(error: TuneError) -> Self {
        match error {
            TuneError::Brain(error) => Self::Brain(error),
            error => Self::Input(error.to_string()),
        }
    }
}
