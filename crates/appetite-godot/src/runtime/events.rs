//! Turns the crowd's events into signals.
//!
//! An event is queued at once, while its target and payload still exist, and is delivered in the
//! next tick. So a command never calls a handler, and a handler can give any command.

use super::agent::{Agent, Agents};
use super::job::Job;
use super::run::{Run, ScriptRun};
use crate::convert::{alive, is_freed, singleton};
use crate::refusal::warn_once;
use appetite::{Crowd, Moment, Reason, Ticket, delivery_limit};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

/// An exit step with no `seconds` that lasts this long has most likely been overlooked.
const LONG_EXIT: Duration = Duration::from_secs(10);

pub struct Events {
    queue: RefCell<VecDeque<QueuedEvent>>,
    singleton: Gd<Object>,
    // The names are made once, since making a `StringName` searches the engine's table.
    action_started: StringName,
    step_started: StringName,
    action_process: StringName,
    action_ended: StringName,
    order_dropped: StringName,
}

struct QueuedEvent {
    agent: Rc<Agent>,
    news: News,
}

enum News {
    Run(Moment, ScriptRun),
    Dropped { action: StringName, target: Variant },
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
            order_dropped: "order_dropped".into(),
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
            if moment == Moment::Dropped {
                let news = News::Dropped {
                    action: crowd.name(event.action()).into(),
                    target: agent.order_target(event.kind(), event.target(), crowd),
                };
                self.queue
                    .borrow_mut()
                    .push_back(QueuedEvent { agent, news });
                continue;
            }
            if let (Moment::End(Reason::Done), Some((kind, id))) =
                (moment, event.kind().zip(event.target()))
            {
                agent.goals.forget_if_consumed(kind, id, crowd);
            }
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
                        in_crowd: event.run(),
                        job: Job::of(event.run(), crowd, &agent).unwrap_or_default(),
                        exit_reason: event.exit_reason(),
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
            let queued = run.map(|run| QueuedEvent {
                agent,
                news: News::Run(moment, run),
            });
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
        for QueuedEvent { agent, news } in std::iter::from_fn(next).take(limit) {
            match news {
                _ if agent.has_left.get() => {}
                News::Run(Moment::End(reason), run) => {
                    if agent.announced.take().is_some() {
                        self.emit_end(&agent, &run, reason)
                    }
                }
                News::Run(moment, run) => self.emit_step(&agent, &run, moment == Moment::Start),
                News::Dropped { action, target } => self.emit_dropped(&agent, &action, &target),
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
        let reason = own.find_map(|event| match event.news {
            News::Run(moment, _) => moment.reason(),
            News::Dropped { .. } => None,
        });
        drop(queue);
        announced.run.ended.set(Some(agent.last_clock.get()));
        self.emit_end(agent, &announced, reason.unwrap_or(Reason::Removed));
    }

    /// Has scripts perform one frame of an agent's step. An exit step that nothing performs is given to `skip`.
    pub fn process(&self, agent: &Agent, delta: &Variant, skip: impl FnOnce(Ticket)) {
        // This runs for every agent on every frame, so the test that needs the engine comes last.
        let announced = agent.announced.borrow();
        let current = agent.current.borrow();
        let (Some(step), Some(latest)) = (&*announced, &*current) else {
            return;
        };
        if !Rc::ptr_eq(&step.run, &latest.run)
            || agent.is_paused()
            || !step.has_handler
                && !step.is_untimed_exit
                && !agent.node.has_connections(&self.action_process)
        {
            return;
        }
        let run = step.run.clone();
        let arguments = [step.object.clone(), delta.clone()];
        let is_untimed_exit = step.is_untimed_exit;
        let needs_listener = is_untimed_exit && !step.has_handler;
        drop(current);
        drop(announced);
        // Nothing interrupts an exit step, so the agent would stay in it for ever.
        if needs_listener && !self.has_listener(agent, &arguments[0]) {
            return skip(run.in_crowd.ticket());
        }
        if is_untimed_exit && agent.clock().saturating_sub(run.step_started) >= LONG_EXIT {
            warn_once(&format!(
                "an agent has been in the exit step `{}` of `{}` for {LONG_EXIT:?}, and can do nothing else meanwhile: call `run.done()` for that step, or give it `seconds`",
                run.step.name, run.step.action
            ));
        }
        // The next tick will end the action, unless the step or a memory outlives the target.
        if is_freed(&run.target) && !run.has_lost_target.replace(true) {
            return agent.goals.remove_freed();
        }
        call_handler(&run, "_execute", &arguments);
        if !agent.has_left.get() {
            let mut node = agent.node.clone();
            node.emit_signal(&self.action_process, &arguments);
        }
    }

    /// Whether anything that is connected may perform a run. Step nodes hear of every step, and say which is theirs.
    fn has_listener(&self, agent: &Agent, run: &Variant) -> bool {
        let may_perform = |connection: VarDictionary| {
            let listener = connection.get_or_nil("callable").to::<Callable>().object();
            let step_node = listener.filter(|it| it.has_method("_is_performing_run"));
            step_node.is_none_or(|mut node| {
                node.call("_is_performing_run", std::slice::from_ref(run))
                    .booleanize()
            })
        };
        [&self.step_started, &self.action_process]
            .into_iter()
            .any(|signal| {
                let connections = agent.node.get_signal_connection_list(signal);
                connections.iter_shared().any(may_perform)
            })
    }

    fn emit_dropped(&self, agent: &Agent, action: &StringName, target: &Variant) {
        let arguments = [agent.node.to_variant(), action.to_variant(), alive(target)];
        emit(&self.singleton, &self.order_dropped, &arguments);
        if !agent.has_left.get() {
            emit(&agent.node, &self.order_dropped, &arguments[1..]);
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
