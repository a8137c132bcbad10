//! A proposal, for programs.

use super::Tuned;

use appetite::internals::Value as Toml;
use appetite_analysis::Proof;
use appetite_tune::{Edit, count_proved};
use serde_json::{Value, json};

pub(super) fn proposal(tuned: &Tuned) -> Value {
    let proposal = &tuned.proposal;
    let names =
        |places: &[usize]| Value::from_iter(places.iter().map(|&it| &*proposal.before[it].name));
    let edits = proposal.lines.iter().map(|line| {
        let mut json = edit(&line.edit);
        json["serves"] = names(&line.serves);
        json["spares"] = json!(line.spares);
        json
    });
    let result = |(before, after): (&Proof, &Proof)| json!({ "name": before.name, "before": before.verdict.name(), "verdict": after.verdict.name() });
    let obstacles = proposal.obstacles.iter().map(|obstacle| {
        json!({
            "kind": obstacle.kind.name(),
            "left": proposal.before[obstacle.left].name,
            "expectations": names(&obstacle.expectations),
            "message": obstacle.message,
            "flags": obstacle.case.as_ref().map(|case| case.flags()),
        })
    });
    let changes = tuned.diff.iter().flat_map(|diff| &diff.changes);
    let changes = changes.map(|it| json!({ "from": it.from, "to": it.to, "share": it.share }));
    let losses = proposal.losses.iter();
    let losses =
        losses.map(|it| json!({ "action": it.action, "lost": (it.lost * 100.0).round() / 100.0 }));
    json!({
        "brain": tuned.file.path().display().to_string(),
        "proved": proposal.is_proved(),
        "complete": proposal.is_complete,
        "proved_before": count_proved(&proposal.before),
        "proved_after": count_proved(&proposal.after),
        "results": Value::from_iter(proposal.before.iter().zip(&proposal.after).map(result)),
        "edits": Value::from_iter(edits),
        "obstacles": Value::from_iter(obstacles),
        "changed": tuned.diff.as_ref().map_or(0.0, |diff| diff.changed),
        "changes": Value::from_iter(changes),
        "losses": Value::from_iter(losses),
        "written": tuned.written.as_ref().map(|path| path.display().to_string()),
    })
}

pub fn edit(edit: &Edit) -> Value {
    json!({
        "key": edit.key(),
        "path": edit.path,
        "old": edit.old.as_ref().map(value),
        "new": value(&edit.new),
    })
}

fn value(toml: &Toml) -> Value {
    match toml {
        Toml::Bool(value) => json!(value),
        Toml::Integer(value) => json!(value),
        Toml::Float(value) => json!(value),
        Toml::Text(text) | Toml::Datetime(text) => json!(text),
        Toml::List(items) => items.iter().map(|item| value(&item.value)).collect(),
        Toml::Table(table) => Value::from_iter(
            table
                .0
                .iter()
                .map(|it| (it.key.clone(), value(&it.item.value))),
        ),
    }
}
