//! `appetite check`: a brain's mistakes, and warnings of what is probably not meant.

use crate::failure::{self, Failure};
use crate::text::{self, DIM, ERROR, GOOD, WARNING};
use appetite::{Brain, BrainError, Mistake};
use appetite_analysis::{Checkup, Warning};
use appetite_sandbox::Scenario;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = text::examples(&[
    ("appetite check brain.toml", "is anything wrong with it?"),
    ("appetite check --strict ai/*.toml", "for a build server: fail on warnings too"),
]))]
pub struct Arguments {
    /// The files of brains, or of scenarios. Give together the brains whose agents invite one another
    #[arg(value_name = "BRAIN|SCENARIO", required = true, value_hint = clap::ValueHint::FilePath)]
    brains: Vec<PathBuf>,
    /// Fail if there are warnings, as well as errors
    #[arg(long)]
    strict: bool,
    /// Print the errors and warnings as one line of JSON
    #[arg(long)]
    json: bool,
}

/// A scenario can have mistakes, but has no checkup.
type Finding<'a> = (&'a Path, Result<Option<Checkup>, BrainError>);

pub fn check(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let load = |path: &PathBuf| match Scenario::is_at(path) {
        true => Scenario::load(path).map(|_| None),
        false => Brain::load(path).map(Some),
    };
    let loaded = Vec::from_iter(arguments.brains.iter().map(load));
    let brains = Vec::from_iter(loaded.iter().flatten().flatten().cloned());
    let checkup =
        |brain: Option<Brain>| brain.map(|it| appetite_analysis::check_among(&it, &brains));
    let paths = arguments.brains.iter().map(PathBuf::as_path);
    let findings = Vec::from_iter(paths.zip(loaded.into_iter().map(|it| it.map(checkup))));
    let is_fine = |checkup: &Checkup| !arguments.strict || checkup.warnings.is_empty();
    let passed = findings
        .iter()
        .all(|(_, finding)| finding.as_ref().is_ok_and(|it| it.iter().all(is_fine)));
    let written = match arguments.json {
        true => writeln!(out, "{}", to_json(&findings)),
        false => findings.iter().try_for_each(|finding| show(out, finding)),
    };
    failure::verdict(passed, written)
}

fn show(out: &mut dyn Write, (path, finding): &Finding) -> io::Result<()> {
    let name = text::printable(&path.display().to_string());
    let checkup = match finding {
        Ok(Some(checkup)) => checkup,
        Ok(None) => return writeln!(out, "{name}: {GOOD}no mistakes{GOOD:#}"),
        Err(error) => {
            out.flush()?;
            writeln!(anstream::stderr(), "{}\n", error.to_ansi())?;
            let count = text::counted(error.mistakes().len() as u64, "error");
            return writeln!(out, "{name}: {ERROR}{count}{ERROR:#}");
        }
    };
    for warning in &checkup.warnings {
        writeln!(out, "{}\n", warning.mistake.to_ansi())?;
    }
    match checkup.warnings.len() as u64 {
        0 => writeln!(out, "{name}: {GOOD}no warnings{GOOD:#}")?,
        count => {
            let count = text::counted(count, "warning");
            let advice = "Where one is intended, name it in `meta.allow`.";
            writeln!(
                out,
                "{name}: {WARNING}{count}{WARNING:#}. {DIM}{advice}{DIM:#}"
            )?;
        }
    }
    if !checkup.complete {
        writeln!(
            out,
            "  {DIM}There may be more: it was too large or too finely balanced to check in full.{DIM:#}"
        )?;
    }
    Ok(())
}

fn to_json(findings: &[Finding]) -> Value {
    let errors = findings
        .iter()
        .filter_map(|(_, finding)| finding.as_ref().err());
    let checkups = findings
        .iter()
        .filter_map(|(_, finding)| finding.as_ref().ok()?.as_ref());
    json!({
        "errors": Value::from_iter(errors.flat_map(BrainError::mistakes).map(mistake)),
        "warnings": Value::from_iter(checkups.clone().flat_map(|checkup| &checkup.warnings).map(warning)),
        "complete": checkups.clone().all(|checkup| checkup.complete),
    })
}

pub fn mistake(mistake: &Mistake) -> Value {
    json!({
        "code": mistake.code(),
        "message": mistake.message(),
        "help": mistake.help(),
        "file": mistake.file(),
        "line": mistake.line(),
        "column": mistake.column(),
    })
}

fn warning(warning: &Warning) -> Value {
    let mut json = mistake(&warning.mistake);
    for (key, name) in [("action", &warning.action), ("input", &warning.input)] {
        if let Some(name) = name {
            json[key] = name.as_str().into();
        }
    }
    json
}
