//! Checks an action's steps, with their times and exits, and its needs and partner.

use super::scope::{Scope, Usage};
use super::{Named, Record, Section, Setting, named, senses};
use crate::definition::{Exit, Need, Step, Time};
use crate::file::{Code, Value, limits, quoted};
use crate::keys::{self, Keys};

/// Seconds, as a number or an expression.
pub(super) fn time(record: &Record, key: &str, scope: Scope) -> Option<Time> {
    match record.get(key)? {
        setting if matches!(setting.value, Value::Text(_)) => scope
            .of(Usage::Time)
            .expression(setting)
            .map(Time::Computed),
        _ => record.optional(key).map(Time::Fixed),
    }
}

/// `exit` is the action's.
pub(super) fn steps(
    setting: Setting,
    scope: Scope,
    exit: Option<&Exit>,
    needs: &Named<Option<Need>>,
) -> Option<Vec<Step>> {
    let items = setting.list("[\"walk\", \"eat\"]")?;
    setting.limit(items.len(), limits::STEPS, "an action", "steps")?;
    if items.len() == 0 {
        let help = "name a step, or write `steps = false` for none";
        return setting.refuse(Code::BadValue, "`steps` is empty", help);
    }
    Setting::all(items.map(|item| step(item, scope, exit, needs)))
}

fn step(
    setting: Setting,
    scope: Scope,
    of_action: Option<&Exit>,
    needs: &Named<Option<Need>>,
) -> Option<Step> {
    let (record, name) = name_or_table(setting, keys::STEP, "{ name = \"eat\", hold = true }");
    let at_its_place = Scope {
        has_place: !record.lacks("to"),
        ..scope
    };
    Some(Step {
        hold: record.value("hold"),
        locked: record.value("locked"),
        detached: record.value("detached"),
        spends: record.value("spends"),
        seconds: time(&record, "seconds", at_its_place),
        timeout: time(&record, "timeout", at_its_place),
        to: record.read("to", |it| {
            Some(needs.items[needs.find(it)?].as_ref()?.label.clone())
        }),
        meet: record.value("meet"),
        exit: match record.get("exit") {
            Some(setting) if matches!(setting.value, Value::Bool(false)) => None,
            Some(setting) => exit(setting, scope),
            None => of_action.cloned(),
        },
        meta: record.optional("meta"),
        name: name?,
    })
}

pub(super) fn exit(setting: Setting, scope: Scope) -> Option<Exit> {
    let example = "\"get_up\"` or `{ name = \"get_up\", seconds = 1 }";
    let (record, name) = name_or_table(setting, keys::EXIT, example);
    Some(Exit {
        seconds: time(&record, "seconds", scope),
        timeout: time(&record, "timeout", scope),
        name: name?,
    })
}

/// A step's keys and its name, which can stand for the whole table.
fn name_or_table<'a>(
    setting: Setting<'a>,
    keys: Keys,
    example: &str,
) -> (Record<'a>, Option<String>) {
    if let Value::Text(_) = setting.value {
        return (Record::empty(keys, setting.report), named::name(setting));
    }
    let record = Record::new(setting, keys, example);
    if record.lacks("name") {
        let help = format!("write it as in `{example}`");
        setting.refuse::<()>(Code::Missing, format!("{} needs a name", keys.noun), help);
    }
    let name = record.read("name", named::name);
    (record, name)
}

pub(super) fn needs<'a>(action: &Record<'a>, scope: Scope) -> Named<'a, Option<Need>> {
    Named::read(action, Section::NEEDS, |it| need(it, scope))
}

fn need(setting: Setting, scope: Scope) -> Option<Need> {
    let record = Record::new(setting, keys::NEED, "needs.shelf = { count = 2 }");
    let kinds = &scope.declared.kinds;
    let kind = match record.get("kind") {
        Some(kind) => kinds.find(kind),
        None if record.lacks("kind") => {
            kinds.find_at(setting.key, setting.key_place, setting.report)
        }
        None => None,
    };
    let count: usize = record.value("count");
    record.read("count", |it| {
        it.limit(count, limits::PICKS, "a need", "targets")
    });
    let from_agent = record.read("from", |it| match it.text()? {
        word @ ("agent" | "target") => Some(word == "agent"),
        word => {
            let message = format!("nearness cannot be measured from {}", quoted(word));
            it.refuse(Code::BadValue, message, "write \"target\" or \"agent\"")
        }
    });
    let within: Option<f32> = record.optional("within");
    let action = record.read("action", |it| invitation(it, scope, kind));
    let in_need = Scope {
        need: Some((setting.key, kind)),
        ..scope
    };
    let when = record.read("when", |it| in_need.expression(it));
    let of_kind = &kinds.items[kind?].kind;
    let within = within.or(of_kind.within);
    senses::limit_reach(of_kind, within, &record, setting);
    Some(Need {
        label: setting.key.to_owned(),
        kind: kind?,
        count,
        from_agent: from_agent.unwrap_or(false),
        within,
        when,
        action,
    })
}

/// The action that targets of this kind are invited to.
pub(super) fn invitation(setting: Setting, scope: Scope, kind: Option<usize>) -> Option<String> {
    let action = named::name(setting)?;
    let kind = &scope.declared.kinds.items[kind?].kind;
    if !kind.agents {
        let message = format!(
            "only agents can be invited, and a {} is not one",
            quoted(&kind.name)
        );
        return setting.refuse_key(Code::Conflict, message, "add `agents = true` to that kind");
    }
    Some(action)
}
