//! What scripts can ask an `AppetiteAgent`.

use super::AppetiteAgent;
use crate::classes::AppetiteRun;
use crate::classes::sensor::AppetiteSensor;
use crate::convert::{alive, by_name, living, strings};
use crate::global::runtime;
use crate::refusal::Outcome;
use crate::runtime::Agent;
use crate::value::Value;
use crate::warnings;
use appetite::AgentView;
use godot::prelude::*;
use std::rc::Rc;

#[godot_api(secondary)]
impl AppetiteAgent {
    /// The waiting orders, first to last, each with its `action`, `target` and `priority`. The running one is not among them.
    #[func(gd_self)]
    fn get_orders(this: Gd<Self>) -> Array<VarDictionary> {
        Self::question(&this, Agent::orders)
    }

    /// The targets of the agent's goals and memories of a kind. A memory of something that is gone gives null.
    #[func(gd_self)]
    fn get_goals(this: Gd<Self>, kind: String) -> VarArray {
        let known =
            |agent: &Agent| Ok(agent.target_values(&kind, agent.ask(|agent| agent.goals(&kind))?));
        Self::question_or_kept(&this, known, |setup| {
            let waiting = setup.waiting.borrow();
            let goals = waiting.goals.iter().filter(|(other, _)| *other == kind);
            goals.map(|(_, goal)| alive(&goal.target)).collect()
        })
    }

    /// All the targets of a kind that the agent knows: its goals and the shared targets, full ones too.
    /// With `sight` these are only its memories, and of a grid the points in reach.
    #[func(gd_self)]
    fn get_targets(this: Gd<Self>, kind: String) -> VarArray {
        Self::question(&this, |agent| {
            Ok(agent.target_values(&kind, agent.ask(|agent| agent.targets(&kind))?))
        })
    }

    /// The step that the agent is at. Null if the agent is idle.
    #[func]
    fn get_run(&self) -> Option<Gd<AppetiteRun>> {
        let agent = self.agent.as_ref()?;
        Some(agent.current.borrow().as_ref()?.object(agent).to())
    }

    /// All who are left in the agent's party, itself too. Empty if it is in none.
    #[func(gd_self)]
    fn get_party(this: Gd<Self>) -> Array<Gd<AppetiteAgent>> {
        let members = Self::ask(&this, |agent| Ok(agent.party())).into_iter();
        let members = members.filter_map(|id| runtime().agents.get(id.get()));
        members.map(|agent| agent.node.clone().cast()).collect()
    }

    /// The name of the running action. Empty if the agent is idle.
    #[func]
    fn get_action(&self) -> StringName {
        let action =
            |agent: &Rc<Agent>| Some(agent.current.borrow().as_ref()?.run.step.action.clone());
        self.agent.as_ref().and_then(action).unwrap_or_default()
    }

    /// The node that the agent decides for: its `actor`, or else its parent.
    #[func]
    pub(crate) fn get_actor_node(&self) -> Option<Gd<Node>> {
        self.actor
            .as_ref()
            .map_or_else(|| self.base().get_parent(), living)
    }

    /// The agent's number in recordings. -1 if the agent is not in the crowd.
    #[func]
    pub(crate) fn get_id(&self) -> i64 {
        self.agent
            .as_ref()
            .filter(|agent| agent.is_in_crowd())
            .map_or(-1, |agent| agent.id as i64)
    }

    /// The path of the brain's file, and after a `+` the path of its resource.
    #[func]
    fn get_brain_name(&self) -> String {
        let name = |agent: &Rc<Agent>| Some(agent.brain.borrow().as_ref()?.source.name());
        self.agent.as_ref().and_then(name).unwrap_or_default()
    }

    /// An input as it would be read now. No sensor is asked.
    #[func(gd_self)]
    fn get_input(this: Gd<Self>, name: String) -> f32 {
        Self::question_or_kept(
            &this,
            |agent| agent.input(&name),
            |setup| match setup.inputs.borrow().get(&name) {
                Some(&Value::Number(number)) => number,
                _ => 0.0,
            },
        )
    }

    /// The name of an input's value. Empty if the input has no `values`.
    #[func(gd_self)]
    fn get_input_name(this: Gd<Self>, name: String) -> StringName {
        let value = Self::question_or_kept(
            &this,
            |agent| agent.input_name(&name),
            |setup| match setup.inputs.borrow().get(&name) {
                Some(Value::Name(value)) => Some(value.clone()),
                _ => None,
            },
        );
        value.as_deref().unwrap_or_default().into()
    }

    /// All of the brain's inputs, by name. Each is a float, or the name of one of its `values`.
    #[func(gd_self)]
    fn get_inputs(this: Gd<Self>) -> VarDictionary {
        Self::question(&this, |agent| {
            let view = agent.view();
            let inputs = view.iter().flat_map(|view| view.brain.inputs());
            let values = inputs.map(|input| {
                let name = input.name();
                let named = input.values().next().map(|_| agent.input_name(name));
                Ok(match named.transpose()?.flatten() {
                    Some(value) => (name, value.to_variant()),
                    None => (name, agent.input(name)?.to_variant()),
                })
            });
            Ok(by_name(values.collect::<Outcome<Vec<_>>>()?))
        })
    }

    /// Whether the switch of an action or a group is on.
    #[func(gd_self)]
    fn is_enabled(this: Gd<Self>, name: String) -> bool {
        let is_out = Self::joined(&this).is_none();
        let kept = this.bind().setup.switches.borrow().get(&name).copied();
        match kept {
            Some(on) if is_out => on,
            None if is_out => this.bind().compose().is_ok_and(|brain| {
                let group = brain.groups().find(|group| group.name() == name);
                group
                    .map(|it| it.is_enabled())
                    .or(brain.action(&name).map(|it| it.is_enabled()))
                    == Some(true)
            }),
            _ => Self::ask(&this, |agent| agent.is_enabled(&name)),
        }
    }

    /// Whether the action, the step or `set_locked` has locked the agent.
    #[func(gd_self)]
    fn is_locked(this: Gd<Self>) -> bool {
        Self::ask(&this, |agent| Ok(agent.is_locked()))
    }

    /// Whether the running action was ordered.
    #[func(gd_self)]
    fn is_ordered(this: Gd<Self>) -> bool {
        Self::ask(&this, |agent| Ok(agent.is_ordered()))
    }

    /// Whether `set_paused`, or the tree, has paused the agent.
    #[func]
    fn is_paused(&self) -> bool {
        self.setup.is_paused.get() || self.agent.as_ref().is_some_and(|agent| agent.is_paused())
    }

    /// Whether `stand_down` has been called, and `stand_up` not since.
    #[func]
    fn is_stood_down(&self) -> bool {
        self.is_stood_down
    }

    /// A target's field as this agent last knew it. NAN if it does not know the target, or the field was never given.
    #[func(gd_self)]
    fn get_field(this: Gd<Self>, kind: String, target: Variant, field: String) -> f32 {
        let Some(id) = runtime().world.find_target(&kind, &target) else {
            return f32::NAN;
        };
        let value = Self::ask(&this, |agent| match agent.target(&kind, id)? {
            Some(target) => target.field(&field),
            None => Ok(None),
        });
        value.unwrap_or(f32::NAN)
    }

    /// The name of what `get_field` gives. Empty if that is NAN, or the field has no `values`.
    #[func(gd_self)]
    fn get_field_name(this: Gd<Self>, kind: String, target: Variant, field: String) -> StringName {
        let Some(id) = runtime().world.find_target(&kind, &target) else {
            return StringName::default();
        };
        Self::ask(&this, |agent| match agent.target(&kind, id)? {
            Some(target) => Ok(target.field_name(&field)?.unwrap_or_default().into()),
            None => Ok(StringName::default()),
        })
    }

    /// Up to `count` targets of a kind that have room for the agent, nearest first.
    #[func(gd_self)]
    fn get_nearest(this: Gd<Self>, kind: String, count: u32) -> VarArray {
        Self::question(&this, |agent| {
            runtime().read_for_question(agent)?;
            let nearest = agent.ask(|agent| agent.nearest(&kind, count as usize))?;
            Ok(agent.target_values(&kind, nearest.into_iter().map(|(id, _)| id)))
        })
    }

    /// What the agent would choose now, and why: a `summary`, the `choice`, and `options`. Each option has its
    /// `action`, `target`, `score`, what it is `blocked` by and `because` of what, its `considerations` and its `measures`.
    /// `measures` has the measured inputs, and `sights` what `explain_sight` says of the nearest targets.
    /// `grids` has the `spacing` and `plane` of each kind that is a grid.
    /// `sensor_faults` says what is wrong with each sensor that may have failed, by the name of its lazy value.
    #[func(gd_self)]
    fn explain(this: Gd<Self>) -> VarDictionary {
        Self::question(&this, |agent| runtime().explain(agent))
    }

    /// What the editor would warn of.
    #[func]
    pub(super) fn get_warnings(&self) -> PackedStringArray {
        let file = self.brain_file.to_string();
        let actor = self.get_actor_node();
        let sensed = AppetiteSensor::answered_under(&self.base());
        strings(warnings::of_agent(
            &file,
            self.brain.as_ref(),
            actor,
            &sensed,
            &self.setup.bindings,
        ))
    }
}

impl AppetiteAgent {
    fn ask<T: Default>(
        this: &Gd<Self>,
        work: impl FnOnce(AgentView) -> Result<T, appetite::Error>,
    ) -> T {
        Self::question(this, |agent| agent.ask(work))
    }
}
