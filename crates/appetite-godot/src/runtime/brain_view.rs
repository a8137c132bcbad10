//! A brain with its names and tables in Godot's form, converted once.

use crate::convert;
use appetite::{Action, Brain, Crowd, Error, Field, Input, Kind, Run, Step};
use godot::prelude::*;
use std::collections::HashMap;
use std::rc::Rc;

pub struct BrainView {
    pub brain: Brain,
    /// The inputs that are read before each turn.
    pub inputs: Vec<(Input, StringName)>,
    pub lazy: HashMap<LazyKey, LazyValue>,
    /// An action with no steps gets one step, named after the action.
    steps: HashMap<(Action, Option<Step>, usize), Rc<StepView>>,
}

pub type LazyKey = (Option<Input>, Option<Kind>, Option<Field>);

pub struct LazyValue {
    /// `input`, or `kind.field`.
    pub name: String,
    pub property: StringName,
    pub method: StringName,
    pub sensor: Option<Callable>,
}

pub struct StepView {
    pub action: StringName,
    pub kind: StringName,
    pub action_meta: VarDictionary,
    pub name: StringName,
    pub index: usize,
    pub meta: VarDictionary,
    /// The action's resource, if that has a script.
    pub handler: Option<Gd<Object>>,
}

impl BrainView {
    pub fn new(
        brain: Brain,
        crowd: &Crowd,
        sensors: &VarDictionary,
        handlers: &VarDictionary,
    ) -> Result<Self, Error> {
        let lazy = |name: String, property: &str| LazyValue {
            sensor: sensors
                .get(name.as_str())
                .and_then(|sensor| sensor.try_to().ok()),
            property: property.into(),
            method: StringName::from(&format!("_sense_{property}")),
            name,
        };
        let mut view = Self {
            brain: brain.clone(),
            inputs: Vec::new(),
            lazy: HashMap::new(),
            steps: HashMap::new(),
        };
        for input in brain.inputs().filter(|input| !input.is_shared()) {
            let name = input.name();
            let handle = crowd.input(name)?;
            match input.is_lazy() {
                true => view
                    .lazy
                    .extend([((Some(handle), None, None), lazy(name.into(), name))]),
                false => view.inputs.push((handle, name.into())),
            }
        }
        for kind in brain.kinds() {
            for field in kind.fields().filter(|field| field.is_lazy()) {
                let key = (
                    None,
                    Some(crowd.handle(kind.name())?),
                    Some(crowd.handle(field.name())?),
                );
                view.lazy.insert(
                    key,
                    lazy(format!("{}.{}", kind.name(), field.name()), field.name()),
                );
            }
        }
        for action in brain.actions() {
            let steps = action
                .steps()
                .map(Some)
                .chain((action.steps().len() == 0).then_some(None));
            let action_meta = convert::meta(action.meta());
            for (index, step) in steps.enumerate() {
                let step_view = StepView {
                    action: action.name().into(),
                    kind: action.target().map_or("", |kind| kind.name()).into(),
                    action_meta: action_meta.clone(),
                    name: step.map_or(action.name(), |step| step.name()).into(),
                    index,
                    meta: convert::meta(step.and_then(|step| step.meta())),
                    handler: handlers
                        .get(action.name())
                        .and_then(|handler| handler.try_to().ok()),
                };
                let step = step.map(|step| crowd.handle(step.name())).transpose()?;
                view.steps.insert(
                    (crowd.action(action.name())?, step, index),
                    Rc::new(step_view),
                );
            }
        }
        Ok(view)
    }

    /// A loaded run may be at a step that the brain no longer has. That step gets only its names and its action's script.
    pub fn step(&self, run: Run, crowd: &Crowd) -> Rc<StepView> {
        let known = self
            .steps
            .get(&(run.action(), run.step(), run.step_index()));
        known.cloned().unwrap_or_else(|| {
            let action = crowd.name(run.action());
            let sibling = self
                .steps
                .iter()
                .find(|((action, ..), _)| *action == run.action());
            Rc::new(StepView {
                action: action.into(),
                kind: run.kind().map_or("", |kind| crowd.name(kind)).into(),
                action_meta: convert::meta(None),
                name: run.step().map_or(action, |step| crowd.name(step)).into(),
                index: run.step_index(),
                meta: convert::meta(None),
                handler: sibling.and_then(|(_, step)| step.handler.clone()),
            })
        })
    }
}
