//! A proposal, for people.

use super::Tuned;
use crate::text::{self, BOLD, DIM, ERROR, GOOD, WARNING, printable};
use crate::{diff, situation};
use anstyle::{AnsiColor, Style};
use appetite::internals::Written;
use appetite_analysis::Diff;
use appetite_tune::{BrainFile, Edit, Line, Proposal, count_proved};
use std::io::{self, Write};

const REMOVED: Style = AnsiColor::Red.on_default();
/// How many of the largest changes of choice are named. JSON has them all.
const CHANGES_SHOWN: usize = 3;

/// `is_saved` is false if writing was asked for and failed.
pub(super) fn proposal(out: &mut dyn Write, tuned: &Tuned, is_saved: bool) -> io::Result<()> {
    let Tuned { file, proposal, .. } = tuned;
    let name = printable(&file.path().display().to_string());
    writeln!(out, "{BOLD}{name}{BOLD:#}: {}", headline(proposal))?;
    let edits = proposal.lines.iter();
    let edits = Vec::from_iter(edits.map(|line| (line.edit.clone(), reason(line, proposal))));
    lines(out, &edits, file)?;
    if let Some(diff) = &tuned.diff {
        effects(out, diff, proposal)?;
    }
    obstacles(out, tuned)?;
    if !proposal.is_complete {
        let warning = "The effort ran out, so this is only the best so far. --effort allows more.";
        writeln!(out, "\n{WARNING}{warning}{WARNING:#}")?;
    }
    match &tuned.written {
        Some(path) => writeln!(out, "\nWrote {}.", printable(&path.display().to_string())),
        None if is_saved && !edits.is_empty() => {
            writeln!(
                out,
                "\nNo file has changed. To make these edits, add --write."
            )
        }
        None => Ok(()),
    }
}

/// Some edits as a diff, each with the reason for it.
pub fn lines(out: &mut dyn Write, edits: &[(Edit, String)], file: &BrainFile) -> io::Result<()> {
    for section in edits.chunk_by(|a, b| a.0.section() == b.0.section()) {
        writeln!(
            out,
            "\n  {BOLD}{}{BOLD:#}",
            printable(&section[0].0.section())
        )?;
        for (edit, reason) in section {
            if let Some(old) = edit.old_line() {
                write!(out, "{REMOVED}- {}{REMOVED:#}", printable(&old))?;
                if let Some(included) = Written::of(file.brain()).inherited_from(&edit.path) {
                    write!(
                        out,
                        "  {DIM}# in {}, which stays as it is{DIM:#}",
                        printable(included)
                    )?;
                }
                writeln!(out)?;
            }
            write!(out, "{GOOD}+ {}{GOOD:#}", printable(&edit.new_line()))?;
            match reason.is_empty() {
                true => writeln!(out)?,
                false => writeln!(out, "  {DIM}# {}{DIM:#}", printable(reason))?,
            }
        }
    }
    Ok(())
}

fn headline(proposal: &Proposal) -> String {
    let all = proposal.before.len();
    let [before, after] = [&proposal.before, &proposal.after].map(|it| count_proved(it));
    match proposal.lines.len() as u64 {
        _ if all == 0 => "nothing to tune, as it has no [[expect]]".into(),
        _ if before == all => format!("{all} of {all} proved, so there is nothing to tune"),
        0 => format!("{before} of {all} proved, and no edit was found that proves more"),
        count => format!(
            "{before} of {all} proved, and {after} after {}",
            text::counted(count, "edit")
        ),
    }
}

fn reason(line: &Line, proposal: &Proposal) -> String {
    let served = line
        .serves
        .iter()
        .map(|&it| proposal.before[it].name.clone());
    let spared = line
        .spares
        .iter()
        .map(|it| format!("so that {it} still happens"));
    Vec::from_iter(served.chain(spared)).join("; ")
}

fn effects(out: &mut dyn Write, diff: &Diff, proposal: &Proposal) -> io::Result<()> {
    let changes = diff.changes.iter().filter(|change| change.share > 0.0);
    let changes = Vec::from_iter(changes.take(CHANGES_SHOWN).map(|change| {
        let [from, to] = [&change.from, &change.to].map(|it| printable(diff::name(it)));
        format!("{from} → {to} {}", diff::share(change.share))
    }));
    match changes.is_empty() {
        true => writeln!(out, "\nThe choice changes only in rare situations.")?,
        false => {
            let changed = diff::share(diff.changed);
            writeln!(
                out,
                "\nThe choice changes in {changed} of situations: {}{}.",
                changes.join(", "),
                if diff.changes.len() > changes.len() {
                    ", and more"
                } else {
                    ""
                }
            )?;
        }
    }
    let idle = diff.changes.iter().filter(|change| change.to.is_none());
    if let Some(share) = idle.map(|change| change.share).reduce(|a, b| a + b) {
        writeln!(
            out,
            "{WARNING}The edits leave the agent with nothing to do in {} of situations. Unless you mean that, give it an action for them.{WARNING:#}",
            diff::share(share)
        )?;
    }
    let Some(worst) = proposal.losses.first() else {
        return writeln!(
            out,
            "No action loses, but where an expectation says that it should."
        );
    };
    let (action, lost) = (printable(&worst.action), (worst.lost * 100.0).round());
    writeln!(
        out,
        "{action} loses most: about {lost}% of the wins that no expectation was against."
    )?;
    for loss in proposal.losses.iter().filter(|loss| loss.is_vanishing()) {
        let action = printable(&loss.action);
        writeln!(
            out,
            "{WARNING}{action} all but vanishes. If it should happen, give it a `sometimes` and tune again.{WARNING:#}"
        )?;
    }
    Ok(())
}

fn obstacles(out: &mut dyn Write, Tuned { file, proposal, .. }: &Tuned) -> io::Result<()> {
    for obstacle in &proposal.obstacles {
        let proof = &proposal.after[obstacle.left];
        let path = file.path().display().to_string();
        let place = printable(proof.inherited_from.as_ref().unwrap_or(&path));
        let (verdict, name) = (proof.verdict.name(), printable(&proof.name));
        writeln!(
            out,
            "\n  {ERROR}{verdict:9}{ERROR:#}  {name}  {DIM}{place}:{}{DIM:#}",
            proof.line
        )?;
        let command = obstacle
            .case
            .iter()
            .map(|it| situation::command(file.path(), it));
        let details = [printable(&obstacle.message)].into_iter().chain(command);
        for detail in details.chain([obstacle.help.into()]) {
            writeln!(out, "{:13}{detail}", "")?;
        }
    }
    Ok(())
}
