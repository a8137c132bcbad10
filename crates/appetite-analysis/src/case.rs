//! One situation, with names of its own.

use crate::percepts;
use crate::prover::most_taken;
use appetite::internals::{Action, Definition, Variable};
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
    /// The action that the agent is running, and its target.
    pub running: Option<(String, Option<TargetId>)>,
    /// The step that the running action is at. `None` is its first.
    pub step: Option<String>,
    /// Seconds since the running action started.
    pub elapsed: f32,
    /// For some actions, the seconds since their last use.
    pub since: Vec<(String, f32)>,
    /// For some actions, whether their partner and needs can be had, whatever targets there are.
    pub needs_met: Vec<(String, bool)>,
    /// Decides the draw, in a brain that has `variety`.
    pub seed: u64,
    /// The `values` of each input and field that has some, by its kind and name. Set by an analysis, or by [`filled`](Self::filled).
    pub(crate) value_names: Vec<(Option<String>, String, Vec<String>)>,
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
    /// By name. `ahead`, `awareness`, `age`, `seen` and `claimants` are given here too, as in [`Situation::target`].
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

    /// The running action, and the place of its step.
    pub(crate) fn run<'a>(&self, brain: &'a Definition) -> Option<(&'a Action, usize)> {
        let (name, _) = self.running.as_ref()?;
        let action = brain.actions.iter().find(|it| it.name == *name)?;
        let step = action
            .steps
            .iter()
            .position(|it| Some(&it.name) == self.step.as_ref());
        Some((action, step.unwrap_or(0)))
    }

    /// The name of a value of an input, or of a kind's field. Only a case that comes from an analysis,
    /// or is [filled](Self::filled), knows any.
    pub fn value_name(&self, kind: Option<&str>, name: &str, value: f32) -> Option<&str> {
        let mut lists = self.value_names.iter();
        let (.., names) = lists.find(|it| it.0.as_deref() == kind && it.1 == name)?;
        let mut names = names.iter().zip(0_u16..);
        names.find_map(|(name, index)| (f32::from(index) == value).then_some(&**name))
    }

    /// A value as the command line takes it.
    pub(crate) fn spelling(&self, kind: Option<&str>, name: &str, value: f32) -> String {
        let name = self.value_name(kind, name, value);
        name.map_or_else(|| format_number(value), String::from)
    }

    pub(crate) fn with_value_names(self, brain: &Definition) -> Self {
        let lists = named_variables(brain).map(|(kind, variable)| {
            (
                kind.map(String::from),
                variable.name.clone(),
                variable.values.clone(),
            )
        });
        Self {
            value_names: lists.collect(),
            ..self
        }
    }

    /// The same situation for this brain: every input and field spelled out in file order, each
    /// target once, and nothing that the brain does not know. A named value keeps its name.
    ///
    /// After a target's fields come those of `ahead`, `awareness`, `age` and `seen` that a choice depends on,
    /// and `claimants` if it has any.
    pub fn filled(&self, brain: &Brain) -> Self {
        let fill = |kind: Option<&str>, declared: &[Variable], given: &[(String, f32)]| {
            Vec::from_iter(declared.iter().map(|variable| {
                let last = given.iter().rfind(|(name, _)| *name == variable.name);
                let value = last.map_or(variable.default, |&(ref name, value)| {
                    carried_over(variable, self.value_name(kind, name, value), value)
                });
                (variable.name.clone(), value)
            }))
        };
        let definition = Definition::of(brain);
        let read = percepts::read_by(definition);
        let kinds = definition.kinds.iter().zip(&read);
        let targets = Vec::from_iter(kinds.flat_map(|(kind, read)| {
            let given = self.targets.iter().filter(|it| it.kind == kind.name);
            let by_id = BTreeMap::from_iter(given.map(|target| (target.id.get(), target)));
            by_id.into_values().map(move |target| {
                let mut fields = fill(Some(&kind.name), &kind.fields, &target.fields);
                fields.extend(read.iter().map(|&percept| {
                    let given = percepts::given(kind, percept, &target.fields);
                    (
                        percepts::key(kind, percept),
                        given.unwrap_or(percept.default()),
                    )
                }));
                let claimants = percepts::claimants(kind, &target.fields);
                fields
                    .extend((claimants > 0.0).then(|| (percepts::claimants_key(kind), claimants)));
                CaseTarget {
                    fields,
                    ..target.clone()
                }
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
        let running = self.running.clone().filter(can_run);
        let action = |name: &str| definition.actions.iter().find(|it| it.name == name);
        let is_past_first = running.is_some() && self.run(definition).is_some_and(|it| it.1 > 0);
        Self {
            step: self.step.clone().filter(|_| is_past_first),
            elapsed: if running.is_some() { self.elapsed } else { 0.0 },
            since: Vec::from_iter(
                self.since
                    .iter()
                    .filter(|it| action(&it.0).is_some())
                    .cloned(),
            ),
            needs_met: Vec::from_iter(
                self.needs_met
                    .iter()
                    .filter(|it| action(&it.0).is_some())
                    .cloned(),
            ),
            inputs: fill(None, &definition.inputs, &self.inputs),
            switches: self.switches.iter().filter(is_switch).cloned().collect(),
            running,
            seed: self.seed,
            targets,
            value_names: Vec::new(),
        }
        .with_value_names(definition)
    }

    /// The same situation for this brain, without the values that are at their defaults.
    pub fn brief(&self, brain: &Brain) -> Self {
        let definition = Definition::of(brain);
        let is_default = |declared: &[Variable], (name, value): &(String, f32)| {
            let is_it = |it: &Variable| it.name == *name && it.default.to_bits() == value.to_bits();
            declared.iter().any(is_it)
        };
        let mut case = self.filled(brain);
        case.inputs
            .retain(|input| !is_default(&definition.inputs, input));
        for kind in &definition.kinds {
            for target in case.targets.iter_mut().filter(|it| it.kind == kind.name) {
                target
                    .fields
                    .retain(|field| match percepts::named(kind, &field.0) {
                        Some(percept) => field.1 != percept.default(),
                        None => !is_default(&kind.fields, field),
                    });
            }
        }
        case
    }

    /// Copies a target of each kind that has any, until there are as many as one option can take with its needs.
    /// That is how many an expectation speaks of.
    pub fn add_copies_for_needs(&mut self, brain: &Brain) {
        let brain = Definition::of(brain);
        for (kind, wanted) in brain.kinds.iter().zip(most_taken(brain)) {
            let known = Vec::from_iter(
                self.targets
                    .iter()
                    .filter(|it| it.kind == kind.name)
                    .cloned(),
            );
            let Some(first) = known.first() else { continue };
            let ids = (1..).map(TargetId::from);
            let free = ids.filter(|id| known.iter().all(|it| it.id != *id));
            let copies = free.map(|id| CaseTarget {
                id,
                ..first.clone()
            });
            self.targets
                .extend(copies.take(wanted.saturating_sub(known.len())));
        }
    }

    /// The flags that give the case to `appetite decide`, one word each.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        let mut add = |flag: &str, value: String| match value.starts_with('-') {
            true => flags.push(format!("{flag}={value}")),
            false => flags.extend([flag.into(), value]),
        };
        let setting = |kind: Option<&str>, (name, value): &(String, f32)| {
            format!("{name}={}", self.spelling(kind, name, *value))
        };
        for input in &self.inputs {
            add("--set", setting(None, input));
        }
        for CaseTarget {
            kind,
            id,
            distance,
            fields,
        } in &self.targets
        {
            let fields = String::from_iter(
                fields
                    .iter()
                    .map(|field| format!(",{}", setting(Some(kind), field))),
            );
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
        if let Some(step) = &self.step {
            add("--step", step.clone());
        }
        if self.elapsed != 0.0 {
            add("--elapsed", format_number(self.elapsed));
        }
        for (action, seconds) in &self.since {
            add("--since", format!("{action}={}", format_number(*seconds)));
        }
        for (action, are_met) in &self.needs_met {
            add(
                if *are_met {
                    "--needs-met"
                } else {
                    "--needs-unmet"
                },
                action.clone(),
            );
        }
        if self.seed != 0 {
            add("--seed", self.seed.to_string());
        }
        flags
    }
}

impl<'a> From<&'a Case> for Situation<'a> {
    fn from(case: &'a Case) -> Self {
        let mut situation = Situation::new().seed(case.seed).elapsed(case.elapsed);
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
        for (action, seconds) in &case.since {
            situation = situation.since(action, *seconds);
        }
        for (action, are_met) in &case.needs_met {
            situation = situation.needs_met(action, *are_met);
        }
        if let Some(step) = &case.step {
            situation = situation.step(step);
        }
        match &case.running {
            Some((action, target)) => situation.running(action, *target),
            None => situation,
        }
    }
}

/// The inputs and fields that have named values, each with the name of its kind.
pub(crate) fn named_variables(
    brain: &Definition,
) -> impl Iterator<Item = (Option<&str>, &Variable)> {
    let inputs = brain.inputs.iter().map(|input| (None, input));
    let fields = brain
        .kinds
        .iter()
        .flat_map(|kind| kind.fields.iter().map(|field| (Some(&*kind.name), field)));
    inputs.chain(fields).filter(|(_, it)| !it.values.is_empty())
}

/// What another brain's value is to this variable. As in a reload, a name that it lacks reads as the default.
pub(crate) fn carried_over(variable: &Variable, name: Option<&str>, value: f32) -> f32 {
    match name.filter(|_| !variable.values.is_empty()) {
        Some(name) => variable.value(name).unwrap_or(variable.default),
        None => value,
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
