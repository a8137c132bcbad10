//! Answers for lazy values, from the game's scripts.

use super::agent::{Agent, Agents};
use super::brain_view::{BrainView, LazyValue};
use super::memories::Memory;
use super::ready_sensors::ReadySensors;
use crate::refusal::log_once;
use crate::value::{Value, property};
use appetite::Sense;
use godot::classes::{GDScript, Os};
use godot::prelude::*;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashSet;

/// Calls sensors, and keeps a broken sensor from failing again on every frame and for every agent.
#[derive(Default)]
pub struct Sensors {
    /// Whether any brain has declared a lazy value.
    pub are_used: Cell<bool>,
    pub ready_made: ReadySensors,
    /// Counts script errors. A game with no sensors never gets this logger.
    logger: OnceCell<Gd<Object>>,
    error_count: Cell<i64>,
    /// The name of the lazy value, and the sensor's script.
    pub broken: RefCell<HashSet<(String, Option<InstanceId>)>>,
}

impl Sensors {
    /// Makes the function that answers the crowd's questions.
    pub fn answerer(&self, agents: &Agents) -> impl FnMut(Sense) -> f32 {
        // Errors from before now are no sensor's fault.
        self.has_new_errors();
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
                self.call(view, lazy, sensor, &arguments)
            } else if target.as_ref().is_some_and(Variant::is_nil) {
                None
            } else {
                self.call(view, lazy, sensor, arguments)
            }
        };
        let own_sensor = agent.sensors.borrow().get(&lazy.name).cloned();
        if let Some(sensor) = own_sensor
            .or_else(|| lazy.sensor.clone())
            .filter(Callable::is_valid)
        {
            let target = target.clone().unwrap_or_default();
            return call(&sensor, &[agent.node.to_variant(), target]);
        }
        if agent.actor.has_method(&lazy.method) {
            let sensor = Callable::from_object_method(&agent.actor, &lazy.method);
            return call(&sensor, target.as_slice());
        }
        let Some((target, (kind, id))) = target.zip(sense.kind().zip(sense.target())) else {
            return agent.own_input(&lazy.property);
        };
        // With no sensor, a field that the game has given wins over the target's property.
        let field = sense.name();
        let shared = agent.world.targets.get(kind_name, id.get());
        let goals = agent.goals.by_target.borrow();
        let goal = goals.get(&(kind, id.get()));
        let is_given = goal.is_some_and(|goal| goal.fields.contains(field))
            || shared.is_some_and(|target| target.given_fields.borrow().contains_key(field));
        drop(goals);
        let object = target.try_to().ok().filter(|_| !is_given)?;
        property(&object, &lazy.property, |name| {
            view.named_value(&lazy.name, name)
        })
    }

    fn call(
        &self,
        view: &BrainView,
        lazy: &LazyValue,
        sensor: &Callable,
        arguments: &[Variant],
    ) -> Option<f32> {
        let name = &lazy.name;
        let script_of = |object: Gd<Object>| {
            object
                .get_script()
                .map_or(object.instance_id(), |script| script.instance_id())
        };
        let identity = || (name.clone(), sensor.object().map(script_of));
        if !self.broken.borrow().is_empty() && self.broken.borrow().contains(&identity()) {
            return None;
        }
        self.logger.get_or_init(add_logger);
        // Godot itself reports any other mismatch of arguments, and returns null.
        let fits = sensor.get_argument_count() >= arguments.len();
        let value = fits.then(|| Value::of(&sensor.call(arguments))).flatten();
        let value = value.and_then(|it| it.number(|value| view.named_value(name, value)).ok());
        let has_failed = self.has_new_errors();
        if !has_failed && value.is_some() {
            return value;
        }
        self.broken.borrow_mut().insert(identity());
        let fate = "It will not be asked again until a brain is reloaded.";
        let count = arguments.len();
        match has_failed {
            true => godot_print!("Appetite: the sensor for `{name}` hit the error above. {fate}"),
            false => log_once(&format!(
                "the sensor for `{name}` must take {count} arguments, and return a number or a bool, or the name of one of its `values`. {fate}"
            )),
        }
        None
    }

    /// Whether any script has hit an error since the last call.
    fn has_new_errors(&self) -> bool {
        let logger = self.logger.get();
        let count = logger.map_or(0, |logger| logger.get("count").try_to().unwrap_or(0));
        self.error_count.replace(count) != count
    }
}

impl Drop for Sensors {
    fn drop(&mut self) {
        if let Some(logger) = self.logger.take() {
            Os::singleton().call("remove_logger", &[logger.to_variant()]);
        }
    }
}

fn add_logger() -> Gd<Object> {
    let mut script = GDScript::new_gd();
    script.set_source_code(include_str!("script_errors.gd"));
    script.reload();
    let logger = script.call("new", &[]);
    Os::singleton().call("add_logger", std::slice::from_ref(&logger));
    logger.to()
}
