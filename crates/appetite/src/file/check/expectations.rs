//! Checks that each `[[expect]]` makes sense. Whether it holds is a question for the analyses.

use super::declared::{Declared, DeclaredKind};
use super::named::{Named, help_for_unknown};
use super::record::Record;
use super::scope::{Context, Scope};
use super::setting::{Setting, all};
use crate::definition::{Action, Expectation, Given, GivenTarget};
use crate::file::error::Code;
use crate::file::keys;
use crate::file::suggest::quoted;
use crate::file::tree::Value;

pub(super) fn expectations(
    setting: Setting,
    declared: &Declared,
    actions: &Named<Action>,
) -> Option<Vec<Expectation>> {
    let items = setting.list("[[expect]]")?;
    Some(items.map(|it| expectation(it, declared, actions)).collect())
}

fn expectation(setting: Setting, declared: &Declared, actions: &Named<Action>) -> Expectation {
    let record = Record::new(setting, keys::EXPECTATION, "[[expect]]");
    let named = |names: Setting| all(names.one_or_more().into_iter().map(|it| actions.find(it)));
    let scope = Scope::new(declared, Context::Region);
    let mut expectation = Expectation {
        name: record.read("name", Setting::text).map(str::to_owned),
        inputs: Vec::new(),
        targets: Vec::new(),
        groups: Vec::new(),
        condition: record.read("where", |it| scope.expression(it)),
        running: record.read("running", |it| actions.find(it)),
        choose: record.read("choose", named),
        never: record.read("never", named).unwrap_or_default(),
    };
    for given in record.read("given", Setting::entries).into_iter().flatten() {
        add_given(given, declared, &mut expectation);
    }
    expectation
}

fn add_given(setting: Setting, declared: &Declared, expectation: &mut Expectation) -> Option<()> {
    let Declared {
        inputs,
        kinds,
        groups,
        ..
    } = declared;
    let name = setting.key;
    // A group may share its name with an input or a kind. Then a boolean is the group's.
    let is_flag = matches!(setting.value, Value::Bool(_));
    match (inputs.place(name), kinds.place(name), groups.place(name)) {
        (input, kind, Some(group)) if is_flag || input.or(kind).is_none() => {
            expectation.groups.push((group, setting.flag()?));
        }
        (Some(input), ..) => expectation.inputs.push((input, values(setting)?)),
        (_, Some(kind), _) => {
            let target = match setting.value {
                Value::Bool(false) => None,
                Value::Table(_) => Some(target(setting, &kinds.items[kind])?),
                _ => setting.wrong_type("a table or false", "{ distance = [0, 10] }")?,
            };
            expectation.targets.push((kind, target));
        }
        _ if inputs.is_complete && kinds.is_complete && groups.is_complete => {
            let known = inputs.names().chain(kinds.names()).chain(groups.names());
            let help = help_for_unknown(name, known, "declare it", setting.report);
            let message = format!("unknown input, target kind or group {}", quoted(name));
            setting.refuse_key(Code::UnknownName, message, help)?
        }
        _ => {}
    }
    Some(())
}

fn target(setting: Setting, kind: &DeclaredKind) -> Option<GivenTarget> {
    let mut target = GivenTarget::default();
    for entry in setting.entries()? {
        if let Some(field) = kind.fields.place(entry.key) {
            target
                .fields
                .extend(values(entry).map(|given| (field, given)));
        } else if entry.key == "distance" {
            target.distance = values(entry);
            let is_distance = target.distance.is_none_or(|given| given.low >= 0.0);
            entry.require(is_distance, || "at least 0".into());
        } else if kind.fields.is_complete {
            let known = ["distance"].into_iter().chain(kind.fields.names());
            let help = help_for_unknown(entry.key, known, "declare it in `fields`", entry.report);
            let message = format!("unknown field {}", quoted(entry.key));
            entry.refuse_key::<()>(Code::UnknownName, message, help);
        }
    }
    Some(target)
}

fn values(setting: Setting) -> Option<Given> {
    let [low, high] = match setting.value {
        Value::List(_) => setting.numbers("[low, high]")?,
        _ => [setting.number()?; 2],
    };
    setting.require(low <= high, || format!("from low to high: [{high}, {low}]"))?;
    Some(Given { low, high })
}
