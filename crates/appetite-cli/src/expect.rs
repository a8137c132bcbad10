//! `appetite expect`: turns a recorded moment into an expectation.
//!
//! Standard output is meant for `>>`, so it gets the whole expectation or nothing. All else goes to standard error.

use crate::failure::Failure;
use crate::recording::moment;
use crate::situation;
use crate::text::{self, WARNING};
use appetite::internals::Value;
use appetite_analysis::{Case, should_choose};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(arg_required_else_help = true, allow_negative_numbers = true)]
#[command(mut_arg("from", |flag| flag.required(true)))]
#[command(mut_arg("agent", |flag| flag.required(true)))]
#[command(mut_arg("at", |flag| flag.required(true)))]
#[command(after_help = text::examples(&[
    ("appetite expect --from day.jsonl --agent 4 --at 52 --choose eat >> villager.toml", "it should have eaten; then run `appetite tune villager.toml`"),
    ("appetite expect villager.toml --from day.jsonl --agent 4 --at 52 --choose eat:3", "at food 3, with the brain as it is now"),
]))]
pub struct Arguments {
    /// The brain's file, if it has been edited since the recording
    #[arg(value_hint = clap::ValueHint::FilePath)]
    brain: Option<PathBuf>,
    /// The action that the agent should have chosen, and its target's id if that matters
    #[arg(long, value_name = "ACTION[:ID]")]
    choose: String,
    /// What to call the expectation
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: Option<String>,
    #[command(flatten)]
    moment: moment::Flags,
}

pub fn expect(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let moment = arguments.moment.find(arguments.brain.as_deref())?;
    let brain = moment.crowd.brain(moment.view().brain())?;
    let case = Case::of_agent(&moment.crowd, moment.agent, &|sense| moment.heard(sense))?;
    let (action, target) = situation::option(&arguments.choose, brain);
    let expectation = should_choose(brain, &case, &action, target);
    let mut expectation = expectation.map_err(|error| Failure::Input(error.to_string()))?;
    // The recorded brain knows nothing of what has been appended since, so the moment tells such names apart.
    let name = arguments.name.clone().unwrap_or_else(|| {
        let at = moment.at.as_secs_f64();
        format!("{} (agent {} at {at} s)", expectation.name, moment.agent)
    });
    expectation.table.set("name", Value::Text(name));
    out.write_all(expectation.to_string().as_bytes())?;
    for note in &expectation.notes {
        let note = text::printable(note);
        // A note that cannot be shown is no reason to take back the expectation.
        let _ = writeln!(anstream::stderr(), "{WARNING}note:{WARNING:#} {note}");
    }
    Ok(())
}
