//! How two brains differ as written, so that a difference that no sample shows is not taken for none.

use crate::case::named_variables;
use appetite::Brain;
use appetite::internals::{Aggregate, Checked, Definition, Table, Term, Value};
use std::collections::HashMap;

/// One key that two brains do not have alike.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edit {
    /// Its path in the file, such as `actions.eat.hold`.
    pub key: String,
    /// What became of it.
    pub kind: EditKind,
}

/// What became of a key, and whether a first choice can show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditKind {
    /// Only the new brain has it.
    Added,
    /// Only the old brain has it.
    Removed,
    /// It bears on first choices.
    Scoring,
    /// It matters where a first choice cannot show it: once an action has run, with several targets
    /// or agents, or to a game that leaves a value unset.
    Unseen,
}

/// Names, `meta` and expectations are left out, as no choice depends on them.
pub(super) fn edits([old, new]: [&Brain; 2]) -> Vec<Edit> {
    let mut edits = Vec::new();
    let brains = [with_sorted_values(old, new), with_sorted_values(new, old)];
    let [old, new] = brains
        .each_ref()
        .map(|it| Definition::of(it).checked_keys());
    compare(&[], false, [&old, &new], &mut edits);
    edits
}

/// Expressions hold a named value as its index, so the names that two brains share are put first, in one order.
fn with_sorted_values(brain: &Brain, other: &Brain) -> Brain {
    let theirs = named_variables(Definition::of(other)).map(|(kind, it)| ((kind, &it.name), it));
    let theirs = HashMap::<_, _>::from_iter(theirs);
    let mut layer = String::new();
    for (kind, variable) in named_variables(Definition::of(brain)) {
        let mut names = variable.values.clone();
        names.sort_unstable();
        if let Some(theirs) = theirs.get(&(kind, &variable.name)) {
            names.sort_by_key(|name| theirs.value(name).is_none());
        }
        let default = variable.value_name(variable.default).unwrap_or_default();
        let mut keys = Table::default();
        keys.set("values", Value::list(names.into_iter().map(Value::Text)));
        keys.set("default", Value::Text(default.into()));
        for (key, is_set) in [("lazy", variable.lazy), ("shared", variable.shared)] {
            if is_set {
                keys.set(key, Value::Bool(true));
            }
        }
        let table = kind.map_or("inputs".into(), |kind| {
            format!("targets.{}.fields", Table::key(kind))
        });
        layer += &format!(
            "{table}.{} = {}\n",
            Table::key(&variable.name),
            Value::Table(keys)
        );
    }
    // A brain that is at the limits of a file has no room for a layer.
    let sorted = (!layer.is_empty()).then(|| brain.with_layer(&layer).ok());
    sorted.flatten().unwrap_or_else(|| brain.clone())
}

fn compare(path: &[&str], is_unseen: bool, values: [&Checked; 2], edits: &mut Vec<Edit>) {
    match values {
        [Checked::Table(old), Checked::Table(new)] => {
            // The range of a named value is not written: it follows from the list.
            let mut keys = old.iter().chain(new);
            let is_named =
                keys.any(|it| it.key == "values" && it.value != Checked::List(Vec::new()));
            let pairs = old.iter().zip(new);
            for (old, new) in pairs.filter(|(it, _)| !is_named || it.key != "range") {
                for (key, values) in written_keys(old.key, [&old.value, &new.value]) {
                    compare(&[path, &[key]].concat(), old.is_unseen, values, edits);
                }
            }
        }
        [Checked::Named(old), Checked::Named(new)] => {
            compare_named(path, is_unseen, [old, new], edits)
        }
        [old, new] if old != new => {
            let is_unseen = is_unseen || values.into_iter().any(reads_history);
            edits.push(Edit {
                key: path.join("."),
                kind: if is_unseen {
                    EditKind::Unseen
                } else {
                    EditKind::Scoring
                },
            });
        }
        _ => {}
    }
}

/// A checked grid or measure is one list, made of several keys of the file.
fn written_keys<'a, 'b>(
    key: &'a str,
    values: [&'a Checked<'b>; 2],
) -> Vec<(&'a str, [&'a Checked<'b>; 2])> {
    let [Checked::List(old), Checked::List(new)] = values else {
        return vec![(key, values)];
    };
    let part = |place: usize| [&old[place], &new[place]];
    match key {
        "grid" => vec![("grid", part(0)), ("plane", part(1))],
        "over" => {
            let mut keys = vec![("over", part(0)), ("within", part(1)), ("where", part(2))];
            for (key, aggregate) in [
                ("sum", Aggregate::Sum),
                ("min", Aggregate::Min),
                ("max", Aggregate::Max),
            ] {
                let aggregate = Checked::Number((aggregate as u8).into());
                let term = |list: &'a [Checked<'b>]| match list[3] == aggregate {
                    true => &list[4],
                    false => &Checked::Absent,
                };
                keys.push((key, [term(old), term(new)]));
            }
            keys
        }
        _ => vec![(key, values)],
    }
}

fn compare_named(
    path: &[&str],
    is_unseen: bool,
    lists @ [old, new]: [&[(&str, Checked)]; 2],
    edits: &mut Vec<Edit>,
) {
    let [old_places, new_places] =
        lists.map(|list| HashMap::<_, _>::from_iter(list.iter().map(|(name, _)| *name).zip(0..)));
    let edit = |name: &str, kind| Edit {
        key: [path, &[name]].concat().join("."),
        kind,
    };
    let removed = old
        .iter()
        .filter(|(name, _)| !new_places.contains_key(name));
    edits.extend(removed.map(|(name, _)| edit(name, EditKind::Removed)));
    let added = new
        .iter()
        .filter(|(name, _)| !old_places.contains_key(name));
    edits.extend(added.map(|(name, _)| edit(name, EditKind::Added)));

    let kept =
        (old.iter()).filter_map(|(name, value)| Some((*name, value, *new_places.get(name)?)));
    // Ties go to the earlier action.
    if path == ["actions"]
        && !kept
            .clone()
            .is_sorted_by_key(|(.., place): (_, _, usize)| place)
    {
        edits.push(edit("(their order)", EditKind::Scoring));
    }
    for (name, value, place) in kept {
        compare(
            &[path, &[name]].concat(),
            is_unseen,
            [value, &new[place].1],
            edits,
        );
    }
}

/// A first choice sees only one value of `running`, `elapsed`, `since`, `since_target` and `claimants`.
fn reads_history(value: &Checked) -> bool {
    match value {
        Checked::Expression(expression) | Checked::Consideration(expression, _) => {
            (expression.0.terms()).any(|term| term.reads_history() || term == Term::Claimants)
        }
        _ => false,
    }
}
