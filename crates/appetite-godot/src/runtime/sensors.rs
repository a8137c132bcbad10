//! Answers for lazy values, from the game's scripts.

use super::agent::{Agent, Agents};
use super::brain_view::BrainView;
use super::memories::Memory;
use super::ready_sensors::ReadySensors;
use super::sensor_calls::SensorCalls;
use crate::bindings::Bindings;
use crate::value::number_of;
use crate::warnings;
use appetite::Sense;
use godot::prelude::*;

/// Finds what answers for each lazy value.
#[derive(Default)]
pub struct Sensors {
    pub ready_made: ReadySensors,
    pub calls: SensorCalls,
}

impl Sensors {
    /// Makes the function that answers the crowd's questions.
    pub fn answerer(&self, agents: &Agents) -> impl FnMut(Sense) -> f32 {
        self.calls.begin();
        |sense: Sense| {
            let agent = agents.get(sense.agent().get());
            let answer = agent.and_then(|agent| {
                let view = agent.view()?;
                if let Some(answer) = self.ready_made.answer(&agent, &view, sense) {
                    return Some(answer);
                }
                let memories = view
                    .remembered
                    .iter()
                    .flat_map(|&kind| Memory::all(sense.view(), kind));
                agent
                    .memories_in_sensor
                    .replace(Some(memories.flatten().collect()));
                let answer = self.answer(&agent, &view, sense);
                agent.memories_in_sensor.take();
                answer
            });
            answer.unwrap_or(sense.last_set())
        }
    }

    fn answer(&self, agent: &Agent, view: &BrainView, sense: Sense) -> Option<f32> {
        let lazy = view
            .lazy
            .get(&(sense.input(), sense.kind(), sense.field()))?;
        if !agent.actor.is_instance_valid() {
            return None;
        }
        let kind_name = lazy.name.rsplit_once('.').map_or("", |(kind, _)| kind);
        let target = sense.target().map(|id| agent.target_value(kind_name, id));
        let call = |sensor: &Callable, arguments: &[Variant]| {
            let is_remembered = sense.kind().is_some_and(|it| view.remembered.contains(&it));
            // Only a sensor that takes a position can answer for a memory whose object is gone.
            if is_remembered && sensor.get_argument_count() > arguments.len() {
                let position = sense.position().unwrap_or(sense.agent_position());
                let arguments = [arguments, &[agent.body.vector(position)]].concat();
                self.calls.call(view, lazy, sensor, &arguments)
            } else if target.as_ref().is_some_and(Variant::is_nil) {
                None
            } else {
                self.calls.call(view, lazy, sensor, arguments)
            }
        };
        let own_sensor = agent.setup.sensors.borrow().get(&lazy.name).cloned();
        if let Some(sensor) = own_sensor
            .or_else(|| lazy.sensor.clone())
            .filter(Callable::is_valid)
        {
            let target = target.clone().unwrap_or_default();
            return call(&sensor, &[agent.node.to_variant(), target]);
        }
        let is_bound_input = target.is_none() && agent.setup.bindings.get(&lazy.property).is_some();
        if !is_bound_input && agent.actor.has_method(&lazy.method) {
            let sensor = Callable::from_object_method(&agent.actor, &lazy.method);
            return call(&sensor, target.as_slice());
        }
        let Some((target, (kind, id))) = target.zip(sense.kind().zip(sense.target())) else {
            return agent.read_input(view, &lazy.property);
        };
        // With no sensor, a field that the game has given wins over the target's property.
        let field = sense.name();
        let shared = agent.world.targets.get(kind_name, id.get());
        let goals = agent.goals.by_target.borrow();
        let goal = goals.get(&(kind, id.get()));
        let is_given = goal.is_some_and(|goal| goal.fields.contains_key(field))
            || shared
                .as_ref()
                .is_some_and(|it| it.given_field(field).is_some());
        drop(goals);
        let object = target.try_to().ok().filter(|_| !is_given)?;
        let unbound = Bindings::default();
        let bindings = shared.as_ref().map_or(&unbound, |it| &it.bindings);
        let value = bindings.read(&object, &lazy.property);
        if value.is_nil() {
            warnings::report_unread_field(&object, bindings, &lazy.name, &lazy.property);
        }
        number_of(&value, &lazy.property, |name| {
            view.named_value(&lazy.name, name)
        })
    }
}
