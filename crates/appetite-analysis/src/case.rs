//! One situation, with names of its own.

use appetite::internals::{Definition, Variable};
use appetite::{Brain, Situation, TargetId};
use std::collections::BTreeMap;

/// One situation of one agent: a [`Situation`] that owns its names. What is not given has its default.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Case {
    /// By name. If a name comes twice, the last counts.
    pub inputs: Vec<(String, f32)>,
    /// The targets that are there.
    pub targets: Vec<CaseTarget>,
    /// Switches of actions and groups.
    pub switches: Vec<(String, bool)>,
    /// The action that the agent has just started, and its target.
    pub running: Option<(String, Option<TargetId>)>,
    /// Decides the draw, in a brain that has `variety`.
    pub seed: u64,
}

/// A target of a [`Case`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CaseTarget {
    /// Its name under `[targets]`.
    pub kind: String,
    /// Any number that no other target of its kind has.
    pub id: TargetId,
    /// How far it is from the agent.
    pub distance: f32,
    /// By name.
    pub fields: Vec<(String, f32)>,
}

impl CaseTarget {
    /// A target whose fields have their defaults.
    pub fn new(kind: &str, id: impl Into<TargetId>, distance: f32) -> Self {
        Self {
            kind: kind.into(),
            id: id.into(),
            distance,
            fields: Vec::new(),
        }
    }
}

impl Case {
    /// The value that the case gives an input.
    pub fn input(&self, name: &str) -> Option<f32> {
        let (_, value) = self.inputs.iter().rfind(|(given, _)| given == name)?;
        Some(*value)
    }

    /// The same situation for this brain: every input and field spelled out in file order, each
    /// target once, and nothing that the brain does not know.
    pub fn filled(&self, brain: &Brain) -> Self {
        let fill = |declared: &[Variable], given: &[(String, f32)]| {
            let named = |it: &Variable| (it.name.clone(), given_or_default(it, given));
            Vec::from_iter(declared.iter().map(named))
        };
        let definition = Definition::of(brain);
        let targets = Vec::from_iter(definition.kinds.iter().flat_map(|kind| {
            let given = self.targets.iter().filter(|it| it.kind == kind.name);
            let by_id = BTreeMap::from_iter(given.map(|target| (target.id.get(), target)));
            by_id.into_values().map(|target| CaseTarget {
                fields: fill(&kind.fields, &target.fields),
                ..target.clone()
            })
        }));
        let is_switch = |(name, _): &&(String, bool)| definition.switches().any(|it| it.0 == name);
        let can_run = |(action, id): &(String, Option<TargetId>)| {
            brain
                .action(action)
                .is_some_and(|action| match action.target() {
                    Some(kind) => {
                        (targets.iter()).any(|it| it.kind == kind.name() && Some(it.id) == *id)
                    }
                    None => id.is_none(),
                })
        };
        Self {
            inputs: fill(&definition.inputs, &self.inputs),
            switches: self.switches.iter().filter(is_switch).cloned().collect(),
            running: self.running.clone().filter(can_run),
            seed: self.seed,
            targets,
        }
    }

    /// The flags that give the case to `appetite decide`, one word each.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        let mut add = |flag: &str, value: String| match value.starts_with('-') {
            true => flags.push(format!("{flag}={value}")),
            false => flags.extend([flag.into(), value]),
        };
        let setting = |(name, value): &(String, f32)| format!("{name}={}", format_number(*value));
        for input in &self.inputs {
            add("--set", setting(input));
        }
        for CaseTarget {
            kind,
            id,
            distance,
            fields,
        } in &self.targets
        {
            let fields =
                String::from_iter(fields.iter().map(|field| format!(",{}", setting(field))));
            add(
                "--target",
                format!("{kind}:{id},distance={}{fields}", format_number(*distance)),
            );
        }
        for (switch, on) in &self.switches {
            add(if *on { "--enable" } else { "--disable" }, switch.clone());
        }
        match &self.running {
            Some((action, Some(id))) => add("--running", format!("{action}:{id}")),
            Some((action, None)) => add("--running", action.clone()),
            None => {}
        }
        if self.seed != 0 {
            add("--seed", self.seed.to_string());
        }
        flags
    }
}

impl<'a> From<&'a Case> for Situation<'a> {
    fn from(case: &'a Case) -> Self {
        let mut situation = Situation::new().seed(case.seed);
        for (input, value) in &case.inputs {
            situation = situation.set(input, *value);
        }
        for target in &case.targets {
            let fields =
                Vec::from_iter(target.fields.iter().map(|(name, value)| (&**name, *value)));
            situation = situation.target(&target.kind, target.id, target.distance, &fields);
        }
        for (switch, on) in &case.switches {
            situation = situation.enable(switch, *on);
        }
        match &case.running {
            Some((action, target)) => situation.running(action, *target),
            None => situation,
        }
    }
}

/// The last value that is given for an input or a field.
pub(crate) fn given_or_default(variable: &Variable, given: &[(String, f32)]) -> f32 {
    let last = given.iter().rfind(|(name, _)| *name == variable.name);
    last.map_or(variable.default, |&(_, value)| value)
}

/// The shortest text that reads back as this very number.
pub(crate) fn format_number(value: f32) -> String {
    match value == 0.0 || (1e-5..1e10).contains(&value.abs()) {
        true => value.to_string(),
        false => format!("{value:e}"),
    }
}
