//! A brain with its names and tables in Godot's form, converted once.

use crate::convert;
use crate::refusal::{Outcome, Refusal};
use appetite::{Action, Brain, Crowd, Error, Field, Input, InputInfo, Kind, Run, Step};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

pub struct BrainView {
    pub brain: Brain,
    /// The inputs that are read before each turn.
    pub inputs: Vec<(Input, StringName)>,
    /// Those that a resource's curve reads with a domain that ends at 1, as a new curve's does.
    pub unit_inputs: Vec<Input>,
    pub lazy: HashMap<LazyKey, LazyValue>,
    pub uses_facing: bool,
    /// The kinds whose goals are memories.
    pub remembered: Vec<Kind>,
    /// The actions' resources that have a script, by name.
    handlers: VarDictionary,
    /// The steps that have run so far.
    steps: RefCell<HashMap<StepKey, Rc<StepView>>>,
}

type LazyKey = (Option<Input>, Option<Kind>, Option<Field>);
type StepKey = (Action, Option<Kind>, Option<Step>, usize);

pub struct LazyValue {
    /// `input`, or `kind.field`.
    pub name: String,
    pub property: StringName,
    pub method: StringName,
    pub sensor: Option<Callable>,
}

/// An action with no steps gets one step, named after the action.
pub struct StepView {
    pub action: StringName,
    pub kind: StringName,
    pub action_meta: VarDictionary,
    pub name: StringName,
    pub index: usize,
    pub meta: VarDictionary,
    pub handler: Option<Gd<Object>>,
}

/// Whether an input comes from the agent's actor.
pub fn is_own(input: InputInfo) -> bool {
    !input.is_shared() && !input.is_measured()
}

impl BrainView {
    pub fn new(
        brain: Brain,
        crowd: &Crowd,
        sensors: &VarDictionary,
        handlers: VarDictionary,
        unit_names: &VarDictionary,
    ) -> Result<Self, Error> {
        let lazy_value = |name: String, property: &str| LazyValue {
            sensor: sensors.get_or_nil(name.as_str()).try_to().ok(),
            property: property.into(),
            method: StringName::from(&format!("_sense_{property}")),
            name,
        };
        let mut inputs = Vec::new();
        let mut unit_inputs = Vec::new();
        let mut lazy = HashMap::new();
        let mut remembered = Vec::new();
        for input in brain.inputs().filter(|&input| is_own(input)) {
            let name = input.name();
            let handle = crowd.input(name)?;
            unit_inputs.extend(unit_names.contains_key(name).then_some(handle));
            match input.is_lazy() {
                true => _ = lazy.insert((Some(handle), None, None), lazy_value(name.into(), name)),
                false => inputs.push((handle, name.into())),
            }
        }
        for kind in brain.kinds() {
            let kind_handle = crowd.handle(kind.name())?;
            remembered.extend(kind.forget().map(|_| kind_handle));
            for field in kind.fields().filter(|field| field.is_lazy()) {
                let key = (None, Some(kind_handle), Some(crowd.handle(field.name())?));
                let name = format!("{}.{}", kind.name(), field.name());
                lazy.insert(key, lazy_value(name, field.name()));
            }
        }
        Ok(Self {
            uses_facing: brain.uses_facing(),
            brain,
            inputs,
            unit_inputs,
            lazy,
            remembered,
            handlers,
            steps: RefCell::default(),
        })
    }

    /// The number that a name stands for in this brain. `variable` is `input`, or `kind.field`.
    pub fn named_value(&self, variable: &str, name: &str) -> Outcome<f32> {
        let declared = match variable.rsplit_once('.') {
            Some((kind, field)) => {
                let kind = self.brain.kinds().find(|it| it.name() == kind);
                kind.and_then(|kind| kind.fields().find(|it| it.name() == field))
            }
            None => self.brain.input(variable),
        };
        Ok(declared.ok_or(Refusal::AlreadyReported)?.value(name)?)
    }

    /// A loaded run may be at an action or a step that the brain no longer has, which then has no `meta`.
    pub fn step(&self, run: Run, crowd: &Crowd) -> Rc<StepView> {
        let convert = || {
            let action_name = crowd.name(run.action());
            let name = run.step().map_or(action_name, |step| crowd.name(step));
            let action = self.brain.action(action_name);
            let step = action.and_then(|action| action.steps().nth(run.step_index()));
            let step = step.filter(|step| step.name() == name);
            Rc::new(StepView {
                action: action_name.into(),
                kind: run.kind().map_or("", |kind| crowd.name(kind)).into(),
                action_meta: convert::meta(action.and_then(|action| action.meta())),
                name: name.into(),
                index: run.step_index(),
                meta: convert::meta(step.and_then(|step| step.meta())),
                handler: self.handlers.get_or_nil(action_name).try_to().ok(),
            })
        };
        let key = (run.action(), run.kind(), run.step(), run.step_index());
        let mut steps = self.steps.borrow_mut();
        steps.entry(key).or_insert_with(convert).clone()
    }
}
