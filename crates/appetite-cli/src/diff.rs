//! `appetite diff`: where two brains choose differently, and how often.

use crate::failure::Failure;
use crate::text::{self, BOLD, Cell, DIM, Table, WARNING, printable};
use crate::{numbers, situation};
use appetite::Brain;
use appetite_analysis::{Change, Diff, EditKind, Example};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;

/// The most rows of the table, and the most items of a list. JSON has them all.
const SHOWN: usize = 16;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = text::examples(&[
    ("appetite diff soldier.toml coward.toml", "what does this personality change?"),
    ("git show HEAD:brain.toml > old.toml && appetite diff old.toml brain.toml", "what have I changed?"),
]))]
pub struct Arguments {
    /// The brain as it was
    #[arg(value_hint = clap::ValueHint::FilePath)]
    old: PathBuf,
    /// The brain as it is now
    #[arg(value_hint = clap::ValueHint::FilePath)]
    new: PathBuf,
    /// Picks the situations that are sampled
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = numbers::whole(0..=u64::MAX))]
    seed: u64,
    /// Print the answer as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn diff(arguments: &Arguments, out: &mut dyn Write) -> Result<(), Failure> {
    let (old, new) = (Brain::load(&arguments.old)?, Brain::load(&arguments.new)?);
    let diff = appetite_analysis::diff(&old, &new, arguments.seed);
    if arguments.json {
        return Ok(writeln!(out, "{}", to_json(&diff, arguments))?);
    }
    writeln!(out, "{BOLD}{}{BOLD:#}", headline(&diff))?;
    if diff.edits.is_empty() && diff.changes.is_empty() {
        return Ok(());
    }
    show_shares(out, &diff)?;
    for change in &diff.changes {
        show_example(out, change, arguments)?;
    }
    show_edits(out, &diff)?;
    Ok(show_method(out, &diff)?)
}

fn headline(diff: &Diff) -> String {
    if diff.changed > 0.0 {
        format!(
            "They choose differently in {} of situations.",
            share(diff.changed)
        )
    } else if !diff.changes.is_empty() {
        "They choose differently only in rare situations: at exact values, or with a switch set."
            .into()
    } else if diff.edits.is_empty() {
        "No difference: the brains decide by the same rules.".into()
    } else {
        "The brains differ, but made the same first choice in every situation tried.".into()
    }
}

pub fn share(share: f64) -> String {
    match share {
        0.0 => "rare".into(),
        ..0.001 => "under 0.1%".into(),
        _ => text::percent(share),
    }
}

pub fn name(action: &Option<String>) -> &str {
    action.as_deref().unwrap_or("(nothing)")
}

fn show_shares(out: &mut dyn Write, diff: &Diff) -> io::Result<()> {
    let Some(largest) = diff.changes.first() else {
        return Ok(());
    };
    let mut table = Table::new([
        Cell::left("old"),
        Cell::default(),
        Cell::left("new"),
        Cell::right("share"),
    ]);
    for change in diff.changes.iter().take(SHOWN) {
        table.row([
            Cell::left(name(&change.from)),
            Cell::left("→"),
            Cell::left(name(&change.to)),
            Cell::right(share(change.share)),
            Cell::left(text::bar(
                change.share / largest.share.max(f64::MIN_POSITIVE),
                20,
            )),
        ]);
    }
    write!(out, "\n{table}")?;
    if diff.changes.len() > SHOWN {
        writeln!(out, "  {DIM}and {} more{DIM:#}", diff.changes.len() - SHOWN)?;
    }
    Ok(())
}

fn show_example(out: &mut dyn Write, change: &Change, arguments: &Arguments) -> io::Result<()> {
    let Some(example) = &change.example else {
        return Ok(());
    };
    let [from, to] = [&change.from, &change.to].map(|action| printable(name(action)));
    let rare = if change.share == 0.0 { " (rare)" } else { "" };
    write!(out, "\n{BOLD}{from} → {to}{BOLD:#}{rare}")?;
    if (example.from_chances, example.to_chances) != ([1.0, 0.0], [0.0, 1.0]) {
        let [from_old, from_new] = example.from_chances.map(text::percent);
        let [to_old, to_new] = example.to_chances.map(text::percent);
        write!(
            out,
            ": in the draw, {from} goes from {from_old} to {from_new}, and {to} from {to_old} to {to_new}"
        )?;
    }
    let [old, new] = commands(example, arguments);
    writeln!(out, "\n  {old}\n  {new}")
}

fn commands(example: &Example, arguments: &Arguments) -> [String; 2] {
    [
        situation::command(&arguments.old, &example.old),
        situation::command(&arguments.new, &example.new),
    ]
}

fn keys(diff: &Diff, kind: EditKind) -> impl Iterator<Item = &str> {
    let edits = diff.edits.iter().filter(move |edit| edit.kind == kind);
    edits.map(|edit| &*edit.key)
}

fn show_edits(out: &mut dyn Write, diff: &Diff) -> io::Result<()> {
    let mut gap = "\n";
    for (kind, heading) in [
        (EditKind::Removed, "Only in the old brain"),
        (EditKind::Added, "Only in the new brain"),
        (EditKind::Scoring, "Changed"),
        (
            EditKind::Unseen,
            "Changed in ways that a first choice may not show",
        ),
    ] {
        if let Some(keys) = listed(keys(diff, kind).map(String::from).collect()) {
            writeln!(out, "{}{heading}: {keys}", std::mem::take(&mut gap))?;
        }
    }
    if keys(diff, EditKind::Unseen).next().is_some() {
        writeln!(
            out,
            "To see those at work, use `appetite replay RECORDING --brain NEW`."
        )?;
    }
    Ok(())
}

fn show_method(out: &mut dyn Write, diff: &Diff) -> io::Result<()> {
    let samples = text::counted(diff.samples, "first choice");
    let margin = text::percent(diff.margin());
    writeln!(
        out,
        "\n{DIM}From {samples} over the declared ranges, good to about {margin}.{DIM:#}"
    )?;
    let reach =
        |(kind, distance): &(String, f32)| format!("{kind} within {}", text::short(*distance));
    for (is_grid, heading) in [
        (false, "One target of each kind is there half of the time"),
        (true, "One point of each grid is always there"),
    ] {
        let kinds = diff.distances.iter();
        let kinds = kinds.filter(|(kind, _)| diff.grids.contains(kind) == is_grid);
        if let Some(kinds) = listed(kinds.map(reach).collect()) {
            writeln!(out, "{DIM}{heading}: {kinds}.{DIM:#}")?;
        }
    }
    if !diff.complete {
        writeln!(
            out,
            "{WARNING}The brains are large, so the effort allowed fewer samples than usual.{WARNING:#}"
        )?;
    }
    Ok(())
}

fn listed(mut items: Vec<String>) -> Option<String> {
    if items.len() > SHOWN {
        let more = items.drain(SHOWN..).count();
        items.push(format!("and {more} more"));
    }
    (!items.is_empty()).then(|| printable(&items.join(", ")))
}

fn to_json(diff: &Diff, arguments: &Arguments) -> Value {
    let example = |example: &Example| {
        let [old, new] = commands(example, arguments);
        json!({
            "old": { "command": old, "flags": example.old.flags() },
            "new": { "command": new, "flags": example.new.flags() },
            "from_chances": example.from_chances,
            "to_chances": example.to_chances,
        })
    };
    let change = |change: &Change| {
        json!({
            "from": change.from,
            "to": change.to,
            "share": change.share,
            "example": change.example.as_ref().map(example),
        })
    };
    let keys = |kind| Value::from_iter(keys(diff, kind));
    json!({
        "changed": diff.changed,
        "margin": diff.margin(),
        "samples": diff.samples,
        "complete": diff.complete,
        "changes": Value::from_iter(diff.changes.iter().map(change)),
        "distances": numbers::to_object(&diff.distances),
        "removed": keys(EditKind::Removed),
        "added": keys(EditKind::Added),
        "scoring": keys(EditKind::Scoring),
        "unseen": keys(EditKind::Unseen),
    })
}
