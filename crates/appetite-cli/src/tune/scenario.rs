//! `appetite tune SCENARIO`: edits the numbers of its brains until what it expects happens.

use super::{Arguments, STEPS_PER_EFFORT, json, save, show};
use crate::failure::{self, Failure};
use crate::outcomes;
use crate::situation::path_word;
use crate::text::{self, BOLD, WARNING, printable};
use appetite_sandbox::{Outcome, Scenario};
use appetite_tune::{BrainFile, Edit, Ending, Keep, ScenarioProposal, ShareChange, tune_scenario};
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// How many of the largest changes of share are named. JSON has them all.
const SHARES_SHOWN: usize = 4;
/// A smaller change of share can be chance.
const LEAST_CHANGE: f64 = 0.01;

struct Tuned<'a> {
    path: &'a Path,
    files: &'a [BrainFile],
    proposal: ScenarioProposal,
    written: Vec<PathBuf>,
}

pub fn tune(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let path = &arguments.file;
    let scenario = Scenario::load(path)?;
    let files = open_brains(&scenario, arguments)?;
    let keep = Keep::new(&arguments.keep, &scenario.brains())?;
    let effort = arguments
        .effort
        .map_or(ScenarioProposal::EFFORT, |it| it * STEPS_PER_EFFORT);

    let progress = text::progress("Tuning, at most", 1000);
    let proposal = tune_scenario(&scenario, None, &keep, effort, &|spent| {
        progress.set_position((spent * 1000.0) as u64);
        true
    })?;
    drop(progress);

    // A proposal that cannot be saved is still worth seeing.
    let mut written = Vec::new();
    let saved = save_all(arguments, &files, &proposal.edits, &mut written);
    let tuned = Tuned {
        path,
        files: &files,
        proposal,
        written,
    };
    let shown = match arguments.json {
        true => writeln!(out, "{}", tuned.to_json()),
        false => tuned.show(out, saved.is_ok()),
    };
    let shown = shown.and_then(|()| out.flush());
    saved?;
    failure::verdict(tuned.proposal.holds(), shown)
}

/// Finds out before the search whether its result could be saved.
fn open_brains(scenario: &Scenario, arguments: &Arguments) -> Result<Vec<BrainFile>, Failure> {
    let brains = scenario.brains();
    if arguments.output.is_some() && brains.len() > 1 {
        let message = "a layer is for one brain, and this scenario has several: use --write";
        return Err(Failure::Usage(message.into()));
    }
    let open = |brain: &appetite::Brain| {
        let file = BrainFile::open(&brain.files()[0])?;
        if file.brain() != brain {
            let path = file.path().display().to_string();
            return Err(appetite_tune::TuneError::Changed(path).into());
        }
        // One read-only brain among several matters only if it gets an edit.
        if brains.len() == 1 {
            save::check(arguments, &file)?;
        }
        Ok(file)
    };
    brains.iter().copied().map(open).collect()
}

/// Writes no brain unless all of them look writable.
fn save_all(
    arguments: &Arguments,
    files: &[BrainFile],
    edits: &[Vec<Edit>],
    written: &mut Vec<PathBuf>,
) -> Result<(), Failure> {
    let mut files = Vec::from_iter(files.iter().zip(edits));
    for (file, edits) in files.iter().filter(|_| arguments.write) {
        file.check_unchanged()?;
        if !edits.is_empty() {
            file.check_writable()?;
            file.edited(edits)?;
        }
    }
    // A brain is not written once a file that it includes has changed.
    files.sort_by_key(|(file, _)| Reverse(file.brain().files().len()));
    for (file, edits) in files {
        written.extend(save::save(arguments, file, edits)?);
    }
    Ok(())
}

fn count_holding(outcomes: &[Outcome]) -> usize {
    outcomes.iter().filter(|outcome| outcome.holds()).count()
}

impl Tuned<'_> {
    fn show(&self, out: &mut dyn Write, is_saved: bool) -> io::Result<()> {
        let proposal = &self.proposal;
        let name = printable(&self.path.display().to_string());
        writeln!(out, "{BOLD}{name}{BOLD:#}: {}", self.headline())?;
        for (file, edits) in self.files.iter().zip(&proposal.edits) {
            if !edits.is_empty() {
                let name = printable(&file.path().display().to_string());
                writeln!(out, "\nIn {BOLD}{name}{BOLD:#}:")?;
                let lines = edits.iter().map(|edit| (edit.clone(), String::new()));
                show::lines(out, &Vec::from_iter(lines), file)?;
            }
        }
        if self.edit_count() > 0 {
            self.show_shares(out)?;
            writeln!(out, "\nOn seeds that the search did not run:")?;
        }
        for outcome in &proposal.after {
            outcomes::show(out, outcome, self.path)?;
        }
        self.show_proofs(out)?;
        if let Some(warning) = self.warning() {
            writeln!(out, "\n{WARNING}{warning}{WARNING:#}")?;
            self.show_unused_actions(out)?;
        }
        for path in &self.written {
            writeln!(out, "\nWrote {}.", printable(&path.display().to_string()))?;
        }
        if is_saved && self.written.is_empty() && self.edit_count() > 0 {
            writeln!(
                out,
                "\nNo file has changed. To make these edits, add --write."
            )?;
        }
        Ok(())
    }

    fn edit_count(&self) -> u64 {
        self.proposal.edits.iter().flatten().count() as u64
    }

    fn headline(&self) -> String {
        let proposal = &self.proposal;
        let all = proposal.before.len();
        let [before, after] = [&proposal.before, &proposal.after].map(|it| count_holding(it));
        match self.edit_count() {
            _ if all == 0 => "nothing to tune, as it has no [[expect]]".into(),
            _ if before == all => format!("{all} of {all} hold, so there is nothing to tune"),
            0 => format!("{before} of {all} hold, and no edit was found that does better"),
            count => {
                let edits = text::counted(count, "edit");
                format!("{before} of {all} hold, and {after} after {edits}")
            }
        }
    }

    fn show_shares(&self, out: &mut dyn Write) -> io::Result<()> {
        let size = |change: &ShareChange| (change.after - change.before).abs();
        let shares = self.proposal.shares.iter();
        let mut changes = Vec::from_iter(shares.clone().filter(|it| size(it) >= LEAST_CHANGE));
        changes.sort_by(|a, b| size(b).total_cmp(&size(a)));
        let changes = changes.iter().take(SHARES_SHOWN).map(|change| {
            let [before, after] = [change.before, change.after].map(text::percent);
            format!("{} {before} → {after}", printable(&change.action))
        });
        match Vec::from_iter(changes).join(", ") {
            none if none.is_empty() => {
                writeln!(out, "\nNo action's share of the time changes much.")?
            }
            changes => writeln!(out, "\nThe agents' time changes most for {changes}.")?,
        }
        for change in shares.filter(|change| change.is_vanishing()) {
            let action = printable(&change.action);
            writeln!(
                out,
                "{WARNING}{action} all but vanishes. If it should happen, give it a `share` and tune again.{WARNING:#}"
            )?;
        }
        Ok(())
    }

    fn show_unused_actions(&self, out: &mut dyn Write) -> io::Result<()> {
        let shares = self.proposal.shares.iter();
        let unused = shares.filter(|it| it.before == 0.0 && it.after == 0.0);
        let names = Vec::from_iter(unused.map(|it| printable(&it.action))).join(", ");
        if names.is_empty() {
            return Ok(());
        }
        writeln!(
            out,
            "No agent ever did {names}. No number helps an action that a `when` or a missing target rules out, so look at those first."
        )
    }

    fn show_proofs(&self, out: &mut dyn Write) -> io::Result<()> {
        let brains = self.files.iter().zip(&self.proposal.proved);
        for (count, (file, &[proved, all])) in brains.filter(|(_, it)| it[1] > 0).enumerate() {
            let name = printable(&file.path().display().to_string());
            let gap = if count == 0 { "\n" } else { "" };
            write!(out, "{gap}{BOLD}{name}{BOLD:#}: {proved} of {all} proved")?;
            if proved < all {
                let command = format!("appetite tune {}", path_word(file.path()));
                write!(
                    out,
                    ". {WARNING}The rest were not proved before either. To mend them: {command}{WARNING:#}"
                )?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn warning(&self) -> Option<&'static str> {
        match self.proposal.ending {
            Ending::Holds => None,
            Ending::Stuck => Some(
                "Nothing better was found. The expectations may ask more than this world or the brains' own allow: widen a range, or change the world.",
            ),
            Ending::OutOfEffort | Ending::Stopped => {
                Some("The effort ran out, so this is only the best so far. --effort allows more.")
            }
        }
    }

    fn to_json(&self) -> Value {
        let proposal = &self.proposal;
        let path = |path: &Path| path.display().to_string();
        let edits = self
            .files
            .iter()
            .zip(&proposal.edits)
            .flat_map(|(file, edits)| {
                edits.iter().map(move |edit| {
                    let mut json = json::edit(edit);
                    json["brain"] = path(file.path()).into();
                    json
                })
            });
        let results = proposal
            .before
            .iter()
            .zip(&proposal.after)
            .map(|(before, after)| {
                let mut json = outcomes::to_json(after, self.path);
                json["before"] = outcomes::verdict(before).into();
                json
            });
        let brains = self.files.iter().zip(&proposal.proved).map(|(file, [proved, all])| {
            json!({ "brain": path(file.path()), "proved": proved, "expectations": all })
        });
        let shares = proposal.shares.iter();
        json!({
            "scenario": path(self.path),
            "holds": proposal.holds(),
            "complete": matches!(proposal.ending, Ending::Holds | Ending::Stuck),
            "runs": proposal.runs,
            "edits": Value::from_iter(edits),
            "results": Value::from_iter(results),
            "brains": Value::from_iter(brains),
            "shares": Value::from_iter(shares.map(|it| (&*it.action, json!([it.before, it.after])))),
            "written": Value::from_iter(self.written.iter().map(|it| path(it))),
        })
    }
}
