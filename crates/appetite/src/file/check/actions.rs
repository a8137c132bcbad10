//! Checks actions, and fills in what they inherit.

use super::considerations::consideration;
use super::declared::Declared;

use super::scope::{Context, Scope};
use super::{Named, Record, Section, Setting, named};
use crate::curve::Curve;
use crate::definition::{Action, Combine, Step};
use crate::file::{Code, Value, limits};
use crate::keys;
use crate::time::Nanos;

/// The keys that `[decide]` sets for all actions, and that each may set for itself.
#[derive(Clone, Copy)]
pub(super) struct Inherited {
    combine: Combine,
    commitment: f32,
    threshold: f32,
    retry: Nanos,
}

impl Inherited {
    pub fn read(decide: &Record) -> Self {
        Self {
            combine: decide.value("combine"),
            commitment: decide.value("commitment"),
            threshold: decide.value("threshold"),
            retry: decide.value("retry"),
        }
    }
}

/// `shapes` collects the shapes that are written inside the action's considerations.
pub(super) fn action(
    setting: Setting,
    declared: &Declared,
    inherited: Inherited,
    shapes: &mut Vec<Curve>,
) -> Action {
    let example = match setting.value {
        Value::Bool(false) => "{ enabled = false }",
        _ => "[actions.eat]",
    };
    let record = Record::new(setting, keys::ACTION, example);
    let kind = record.read("target", |it| declared.kinds.find(it));
    let context = match kind {
        Some(kind) => Context::Targeted(&declared.kinds.items[kind]),
        None if record.lacks("target") => Context::Untargeted,
        None => Context::BadTarget,
    };
    let scope = Scope::new(declared, context);
    let condition = |key| record.read(key, |it| scope.expression(it));
    let factor = |key| record.read_or_default(key, |it| scope.expression(it));

    let own_within = record.optional("within");
    let own_nearest = record.optional("nearest");
    let within = scope.kind().and_then(|it| own_within.or(it.kind.within));
    let nearest = scope.kind().and_then(|it| own_nearest.or(it.kind.nearest));
    // Even a `within` that has a mistake gives `distance` a range, so that no second mistake follows.
    let lacks_within = record.lacks("within") && scope.kind().is_none_or(|it| it.lacks_within);
    let reach = within.or((!lacks_within).then_some(1.0));
    let considerations = Named::read(&record, Section::CONSIDERATIONS, |it| {
        consideration(it, scope, reach, shapes)
    });

    Action {
        name: setting.key.to_owned(),
        considerations: considerations.items.into_iter().flatten().collect(),
        combine: record.optional("combine").unwrap_or(inherited.combine),
        weight: factor("weight"),
        priority: factor("priority"),
        when: condition("when"),
        require: condition("require"),
        until: condition("until"),
        commitment: record
            .optional("commitment")
            .unwrap_or(inherited.commitment),
        threshold: record.optional("threshold").unwrap_or(inherited.threshold),
        kind,
        claim: record.value("claim"),
        within,
        nearest,
        hold: record.value("hold"),
        grace: record.value("grace"),
        retry: record.optional("retry").unwrap_or(inherited.retry),
        cooldown: record.value("cooldown"),
        timeout: record.optional("timeout"),
        steps: record.read("steps", steps).unwrap_or_default(),
        locked: record.value("locked"),
        groups: record
            .read("groups", |it| groups(it, declared))
            .unwrap_or_default(),
        enabled: record.value("enabled"),
        meta: record.optional("meta"),
    }
}

fn groups(setting: Setting, declared: &Declared) -> Option<Vec<usize>> {
    let names = setting.list("[\"combat\"]")?;
    let mut groups = Setting::all(names.map(|name| declared.groups.find(name)))?;
    groups.sort_unstable();
    groups.dedup();
    Some(groups)
}

fn steps(setting: Setting) -> Option<Vec<Step>> {
    let items = setting.list("[\"walk\", \"eat\"]")?;
    setting.limit(items.len(), limits::STEPS, "an action", "steps")?;
    if items.len() == 0 {
        let help = "name a step, or write `steps = false` for none";
        return setting.refuse(Code::BadValue, "`steps` is empty", help);
    }
    Setting::all(items.map(step))
}

fn step(setting: Setting) -> Option<Step> {
    let example = "{ name = \"eat\", hold = true }";
    let (record, name) = if let Value::Text(_) = setting.value {
        (
            Record::empty(keys::STEP, setting.report),
            named::name(setting),
        )
    } else {
        let record = Record::new(setting, keys::STEP, example);
        if record.lacks("name") {
            let help = format!("write it as in `{example}`");
            setting.refuse::<()>(Code::Missing, "a step needs a name", help);
        }
        let name = record.read("name", named::name);
        (record, name)
    };
    Some(Step {
        hold: record.value("hold"),
        locked: record.value("locked"),
        detached: record.value("detached"),
        spends: record.value("spends"),
        meta: record.optional("meta"),
        name: name?,
    })
}
