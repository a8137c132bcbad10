//! `[counters]`, which add up what steps do.

use super::brains::LoadedRoles;
use super::inputs::Inputs;
use super::keys;
use super::steps::Written;
use super::values::{one_of, required};
use crate::scenario::plan::{Counted, Counter};
use appetite::internals::{Code, Named, Record, Setting, quoted};

pub(super) fn read<'a>(
    scenario: &Record<'a>,
    steps: &Named<Written>,
    loaded: &LoadedRoles<'a>,
    inputs: &Inputs,
) -> Named<'a, Option<Counter>> {
    Named::read(scenario, keys::COUNTERS, |table| {
        let record = Record::new(table, keys::COUNTER, "{ step = \"eat\" }");
        let step = required(table, &record, "step", "\"eat\"").and_then(|it| steps.find(it));
        let choices = ["input", "field", "finished"];
        let setting = one_of(&record, &choices, "a counter", "make two counters of it");
        let counted = match setting {
            None => Counted::Starts,
            Some(it) if it.key == "finished" => match it.flag()? {
                true => Counted::Finishes,
                false => Counted::Starts,
            },
            Some(it) => {
                let counted = match it.key {
                    "input" => Counted::Input(inputs.find(it.text()?, it.place)?),
                    _ => Counted::Field(loaded.field(it)?.into()),
                };
                require_change(&steps.items[step?], &counted, it)?;
                counted
            }
        };
        Some(Counter {
            name: table.key.into(),
            step: step?,
            counted,
        })
    })
}

/// Refuses to count an input or a field that the step leaves alone.
fn require_change(written: &Written, counted: &Counted, setting: Setting) -> Option<()> {
    let Written { step, .. } = written;
    if written.has_all_changes && !step.changes().any(|change| counted.adds_up(change)) {
        let name = quoted(&step.name);
        let message = format!("the step {name} never changes this {}", setting.key);
        let help = "name one that it changes, or none to count how often it begins";
        return setting.refuse(Code::Conflict, message, help);
    }
    Some(())
}
