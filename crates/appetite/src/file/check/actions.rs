//! Checks actions, and fills in what they inherit.

use super::considerations::consideration;
use super::declared::{Declared, at_least_one};
use super::named::{self, Named, Section, help_for_unknown};
use super::record::Record;
use super::scope::{Context, Scope};
use super::setting::{Setting, all};
use crate::curve::Curve;
use crate::definition::{Action, Combine, Hold, Step};
use crate::expr::Expr;
use crate::file::error::Code;
use crate::file::suggest::quoted;
use crate::file::tree::Value;
use crate::file::{keys, limits};
use crate::time::Nanos;

pub(crate) const COMBINES: [(&str, Combine); 6] = [
    ("product", Combine::Product),
    ("compensated", Combine::Compensated),
    ("geomean", Combine::Geomean),
    ("min", Combine::Min),
    ("mean", Combine::Mean),
    ("max", Combine::Max),
];

/// The keys that `[decide]` sets for all actions, and that each may set for itself.
#[derive(Clone, Copy)]
pub(super) struct Inherited {
    combine: Combine,
    commitment: f32,
    threshold: f32,
    retry: Nanos,
}

impl Inherited {
    pub const DEFAULT: Self = Self {
        combine: Combine::Product,
        commitment: 1.25,
        threshold: 0.0,
        retry: 1_000_000_000,
    };

    pub fn overridden_by(self, record: &Record) -> Self {
        let at_least = |key, low| record.read(key, |it| it.at_least(low));
        Self {
            combine: record.read("combine", combine).unwrap_or(self.combine),
            commitment: at_least("commitment", 1.0).unwrap_or(self.commitment),
            threshold: at_least("threshold", 0.0).unwrap_or(self.threshold),
            retry: record.read("retry", Setting::seconds).unwrap_or(self.retry),
        }
    }
}

/// `shapes` takes the shapes that are written inside its considerations.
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
        None => Context::Mistargeted,
    };
    let scope = Scope::new(declared, context);
    let expression = |key| record.read(key, |it| scope.expression(it));

    let own_within = record.read("within", Setting::positive);
    let own_nearest = record.read("nearest", at_least_one);
    let within = scope.kind().and_then(|it| own_within.or(it.kind.within));
    let nearest = scope.kind().and_then(|it| own_nearest.or(it.kind.nearest));
    // A `within` with a mistake in it still spares `distance` from asking for a range.
    let lacks_within = record.lacks("within") && scope.kind().is_none_or(|it| it.lacks_within);
    let reach = within.or((!lacks_within).then_some(1.0));
    let considerations = Named::read(&record, Section::CONSIDERATIONS, |it| {
        consideration(it, scope, reach, shapes)
    });

    let inherited = inherited.overridden_by(&record);
    Action {
        name: setting.key.to_owned(),
        considerations: considerations.items.into_iter().flatten().collect(),
        combine: inherited.combine,
        weight: expression("weight").unwrap_or(Expr::number(1.0)),
        priority: expression("priority").unwrap_or(Expr::number(0.0)),
        when: expression("when"),
        require: expression("require"),
        until: expression("until"),
        commitment: inherited.commitment,
        threshold: inherited.threshold,
        kind,
        claim: record.flag("claim", true),
        within,
        nearest,
        hold: record.read("hold", hold).unwrap_or(Hold::Never),
        grace: record.read("grace", Setting::seconds).unwrap_or(0),
        retry: inherited.retry,
        cooldown: record.read("cooldown", Setting::seconds).unwrap_or(0),
        timeout: record.read("timeout", timeout),
        steps: record.read("steps", steps).unwrap_or_default(),
        locked: record.flag("locked", false),
        groups: record
            .read("groups", |it| groups(it, declared))
            .unwrap_or_default(),
        enabled: record.flag("enabled", true),
        meta: record.read("meta", Setting::meta),
    }
}

fn combine(setting: Setting) -> Option<Combine> {
    let name = setting.text()?;
    let known = COMBINES.iter().find(|(known, _)| *known == name);
    known.map(|(_, combine)| *combine).or_else(|| {
        let names = COMBINES.iter().map(|(name, _)| *name);
        let help = help_for_unknown(name, names, "leave it out", setting.report);
        let message = format!("{} is not a way to combine", quoted(name));
        setting.refuse(Code::BadValue, message, help)
    })
}

fn hold(setting: Setting) -> Option<Hold> {
    match setting.value {
        Value::Bool(true) => Some(Hold::Always),
        Value::Bool(false) => Some(Hold::Never),
        Value::Integer(_) | Value::Float(_) => match setting.seconds()? {
            0 => Some(Hold::Never),
            time => Some(Hold::For(time)),
        },
        _ => setting.wrong_type("true, false or a number of seconds", "hold = 1.5"),
    }
}

fn timeout(setting: Setting) -> Option<Nanos> {
    let time = setting.seconds()?;
    let rule = || "above 0, or `false` for no timeout".into();
    setting.require(setting.precise_number()? > 0.0, rule)?;
    Some(time.max(1))
}

fn groups(setting: Setting, declared: &Declared) -> Option<Vec<usize>> {
    let names = setting.list("[\"combat\"]")?;
    let mut groups = all(names.map(|name| declared.groups.find(name)))?;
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
    all(items.map(step))
}

fn step(setting: Setting) -> Option<Step> {
    let example = "{ name = \"eat\", hold = true }";
    let (record, name) = if let Value::Text(_) = setting.value {
        (Record::default(), named::name(setting))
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
        hold: record.flag("hold", false),
        locked: record.flag("locked", false),
        detached: record.flag("detached", false),
        spends: record.flag("spends", false),
        meta: record.read("meta", Setting::meta),
        name: name?,
    })
}
