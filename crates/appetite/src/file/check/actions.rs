//! Checks actions, and fills in what they inherit.

use super::considerations::consideration;
use super::declared::Declared;

use super::scope::{Context, Scope};
use super::{Named, Record, Section, Setting, jobs, senses};
use crate::curve::Curve;
use crate::definition::{Action, Combine, Time};
use crate::file::{Code, Value};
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
    if let Some(kind) = scope.kind() {
        senses::limit_reach(&kind.kind, within, &record, setting);
    }
    // Even a `within` that has a mistake gives `distance` a range, so that no second mistake follows.
    let lacks_within = record.lacks("within") && scope.kind().is_none_or(|it| it.lacks_within);
    let reach = within.or((!lacks_within).then_some(1.0));
    let considerations = Named::read(&record, Section::CONSIDERATIONS, |it| {
        consideration(it, scope, reach, shapes)
    });

    let needs = jobs::needs(&record, scope);
    let exit = record.read("exit", |it| jobs::exit(it, scope));
    let steps = record.read("steps", |it| jobs::steps(it, scope, exit.as_ref(), &needs));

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
        cooldown: jobs::time(&record, "cooldown", scope).unwrap_or(Time::Fixed(0)),
        timeout: jobs::time(&record, "timeout", scope),
        steps: steps.unwrap_or_default(),
        exit,
        needs: needs.items.into_iter().flatten().collect(),
        partner: record.read("partner", |it| partner(it, scope, kind)),
        invited: record.value("invited"),
        consumes: record.value("consumes"),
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

fn partner(setting: Setting, scope: Scope, kind: Option<usize>) -> Option<String> {
    setting.text()?;
    if let Context::Untargeted = scope.context {
        let help =
            "add `target = \"KIND\"` for a kind with `agents = true`, or invite through `needs`";
        return setting.refuse_key(
            Code::Missing,
            "a partner is the action's target, and it has none",
            help,
        );
    }
    jobs::invitation(setting, scope, kind)
}
