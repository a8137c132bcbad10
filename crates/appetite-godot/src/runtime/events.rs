//! Turns the crowd's events into signals.
//!
//! An event is queued at once, while its target and payload still exist, and is delivered in the
//! next tick. So a command never calls a handler, and a handler can give any command.

use super::agent::{Agent, Agents};
use super::run::{Run, ScriptRun};
use crate::convert::{is_freed, singleton};
use appetite::{Crowd, Moment, Reason, delivery_limit};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

pub struct Events {
    queue: RefCell<VecDeque<QueuedEvent>>,
    singleton: Gd<Object>,
    // The names are made once, since making a `StringName` searches the engine's table.
    action_started: StringName,
    step_started: StringName,
    action_process: StringName,
    action_ended: StringName,
}

struct QueuedEvent {
    agent: Rc<Agent>,
    moment: Moment,
    run: ScriptRun,
}

impl Default for Events {
    fn default() -> Self {
        Self {
            queue: RefCell::default(),
            singleton: singleton(),
            action_started: "action_started".into(),
            step_started: "step_started".into(),
            action_process: "action_process".into(),
            action_ended: "action_ended".into(),
        }
    }
}

impl Events {
    /// Queues the crowd's events, and updates each agent's current run.
    pub fn collect(&self, crowd: &mut Crowd, agents: &Agents) {
        while let Some(event) = crowd.next_event() {
            let Some(agent) = agents.get(event.agent().get()) else {
                continue;
            };
            let moment = event.moment();
            // A load ends runs with `Removed` after it has replaced their clocks.
            let now = match crowd.agent(agent.id) {
                Ok(view) if moment.reason() != Some(Reason::Removed) => view.clock(),
                _ => agent.last_clock.get(),
            };
            let previous = agent.current.take();
            if let Some(previous) = &previous {
                previous.run.ended.set(Some(now));
            }
            let run = match (moment, previous) {
                (Moment::End(_), previous) => previous,
                (Moment::Step, Some(previous)) => agent.view().map(|view| {
                    agent.wrap(Run {
                        ticket: event.ticket(),
                        step: view.step(event.run(), crowd),
                        step_started: now,
                        ended: Cell::default(),
                        has_lost_target: Cell::default(),
                        ..Run::clone(&previous.run)
                    })
                }),
                _ => agent
                    .start_run(event.run(), Some(event), crowd)
                    .map(|run| agent.wrap(run)),
            };
            if moment.reason().is_none() {
                agent.current.replace(run.clone());
            }
            let queued = run.map(|run| QueuedEvent { agent, moment, run });
            self.queue.borrow_mut().extend(queued);
        }
    }

    pub fn clear(&self) {
        self.queue.take();
    }

    /// Delivers the queued events and those that their handlers cause, up to the limit that stops an endless loop.
    pub fn deliver(&self) {
        let limit = delivery_limit(self.queue.borrow().len());
        let next = || self.queue.borrow_mut().pop_front();
        for QueuedEvent { agent, moment, run } in std::iter::from_fn(next).take(limit) {
            match moment.reason() {
                _ if agent.has_left.get() => {}
                Some(reason) if agent.announced.take().is_some() => {
                    self.emit_end(&agent, &run, reason)
                }
                Some(_) => {}
                None => self.emit_step(&agent, &run, moment == Moment::Start),
            }
        }
    }

    /// Ends the action that a leaving agent has announced. Actions that are still in the queue never start.
    pub fn end_on_leaving(&self, agent: &Rc<Agent>) {
        agent.current.take();
        let Some(announced) = agent.announced.take() else {
            return;
        };
        let queue = self.queue.borrow();
        let mut own = queue.iter().filter(|event| Rc::ptr_eq(&event.agent, agent));
        let reason = own.find_map(|event| event.moment.reason());
        drop(queue);
        announced.run.ended.set(Some(agent.last_clock.get()));
        self.emit_end(agent, &announced, reason.unwrap_or(Reason::Removed));
    }

    /// Has scripts perform one frame of an agent's step.
    pub fn process(&self, agent: &Agent, delta: &Variant) {
        // This runs for every agent on every frame, so the test that needs the engine comes last.
        let announced = agent.announced.borrow();
        let current = agent.current.borrow();
        let (Some(step), Some(latest)) = (&*announced, &*current) else {
            return;
        };
        if !Rc::ptr_eq(&step.run, &latest.run)
            || agent.is_paused()
            || !step.has_handler && !agent.node.has_connections(&self.action_process)
        {
            return;
        }
        let run = step.run.clone();
        let arguments = [step.object.clone(), delta.clone()];
        drop(current);
        drop(announced);
        // The next tick will end the action, unless the step is meant to outlive its target.
        if is_freed(&run.target) && !run.has_lost_target.replace(true) {
            return agent.goals.remove_freed();
        }
        call_handler(&run, "_execute", &arguments);
        if !agent.has_left.get() {
            let mut node = agent.node.clone();
            node.emit_signal(&self.action_process, &arguments);
        }
    }

    fn emit_step(&self, agent: &Agent, run: &ScriptRun, is_start: bool) {
        agent.announced.replace(Some(run.clone()));
        let arguments = std::slice::from_ref(&run.object);
        // Any handler may remove the agent, which ends the action at once.
        let is_present = || !agent.has_left.get();
        if is_start {
            emit(&self.singleton, &self.action_started, arguments);
            is_present().then(|| call_handler(&run.run, "_start", arguments));
            is_present().then(|| emit(&agent.node, &self.action_started, arguments));
        }
        is_present().then(|| emit(&agent.node, &self.step_started, arguments));
    }

    fn emit_end(&self, agent: &Agent, run: &ScriptRun, reason: Reason) {
        let reason = StringName::from(reason.name());
        let arguments = [run.object.clone(), reason.to_variant()];
        emit(&self.singleton, &self.action_ended, &arguments);
        call_handler(&run.run, "_end", &arguments);
        if agent.node.is_instance_valid() {
            emit(&agent.node, &self.action_ended, &arguments);
        }
    }
}

/// Checking for connections is cheaper than emitting to nobody.
fn emit(from: &Gd<impl Inherits<Object>>, signal: &StringName, arguments: &[Variant]) {
    if from.upcast_ref().has_connections(signal) {
        from.clone().upcast_mut().emit_signal(signal, arguments);
    }
}

fn call_handler(run: &Run, method: &str, arguments: &[Variant]) {
    if let Some(handler) = &run.step.handler
        && handler.is_instance_valid()
        && handler.has_method(method)
    {
        // A callable reports a wrong signature as Godot does, where `call` would panic.
        Callable::from_object_method(handler, method).call(arguments);
    }
}
