//! From new values of numbers to new lines.

use super::{Number, NumberKind, Site, factor, literal};
use crate::Edit;
use crate::text::number;
use appetite::Brain;
use appetite::internals::{Definition, Table, Value, Written};

/// One edit for each line on which some number has a new value, in the order given.
pub fn edits(brain: &Brain, changed: &[(&Number, f32)]) -> Vec<Edit> {
    let mut edits = Vec::<Edit>::new();
    for &(number, value) in changed.iter().filter(|(it, value)| it.value != *value) {
        let known = edits.iter().position(|edit| edit.path == number.path);
        let place = known.unwrap_or_else(|| {
            let old = Written::of(brain).get(&number.path).cloned();
            edits.push(Edit {
                path: number.path.clone(),
                new: Value::Table(spelled_out(brain, old.as_ref())),
                old,
            });
            edits.len() - 1
        });
        write(Definition::of(brain), number, value, &mut edits[place].new);
    }
    edits
}

/// Whether a curve's name means `rising` or `falling`, which a brain can hide.
pub(super) fn is_built_in(brain: &Brain, name: &str) -> bool {
    Written::of(brain).get(&["curves", name]).is_none()
}

/// A consideration or a curve as a table, which has room for more keys.
fn spelled_out(brain: &Brain, old: Option<&Value>) -> Table {
    let mut table = old.and_then(Value::as_table).cloned().unwrap_or_default();
    match old.and_then(Value::as_text) {
        Some(name) if !is_built_in(brain, name) => table.set("curve", Value::Text(name.into())),
        Some("falling") => table.set("invert", Value::Bool(true)),
        _ => {}
    }
    table
}

fn write(brain: &Definition, changed: &Number, value: f32, line: &mut Value) {
    let range = match changed.site {
        Site::Consideration(action, index) => brain.actions[action].considerations[index].range,
        Site::Curve(curve) => brain.curves[curve].range,
        Site::Action(action) => {
            let action = &brain.actions[action];
            *line = match changed.kind {
                NumberKind::Weight if literal(&action.weight).is_none() => {
                    Value::Text(factor::with_factor(&action.weight, value))
                }
                NumberKind::Priority if literal(&action.priority).is_none() => {
                    Value::Text(factor::shifted(&action.priority, value))
                }
                _ => number(value),
            };
            return;
        }
    };
    let Value::Table(table) = line else { return };
    let key = changed.kind.keys()[0];
    let old = table.get(key).map(|entry| &entry.item.value);
    let new = match changed.kind {
        NumberKind::RangeStart | NumberKind::RangeEnd => {
            let mut ends = match old.and_then(Value::as_list) {
                Some(ends) => ends.iter().map(|end| end.value.clone()).collect(),
                None => vec![number(range.low), number(range.high)],
            };
            ends[usize::from(changed.kind == NumberKind::RangeEnd)] = number(value);
            Value::list(ends)
        }
        NumberKind::Midpoint => {
            let mut logistic = old.and_then(Value::as_table).cloned().unwrap_or_default();
            logistic.set("midpoint", number(value));
            Value::Table(logistic)
        }
        _ => number(value),
    };
    table.set(key, new);
}
