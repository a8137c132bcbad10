//! Turns the crowd's events into signals.
//!
//! An event is queued at once, while its target and payload still exist, and is delivered in the
//! next tick. So a command never calls a handler, and a handler can give any command.

use super::agent::{Agent, Agents};
use super::job::Job;
use super::run::{Run, ScriptRun};
use super::steps::Steps;
use crate::convert::{alive, singleton};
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
    action_ended: StringName,
    order_dropped: StringName,
}

struct QueuedEvent {
    agent: Rc<Agent>,
    news: News,
}

enum News {
    Run(Moment, ScriptRun),
    Dropped {
        action: StringName,
        target: Variant,
    },
    /// A snapshot has replaced the agent's run.
    Restored(Option<ScriptRun>),
}

impl Default for Events {
    fn default() -> Self {
        Self {
            queue: RefCell::default(),
            singleton: singleton(),
            action_started: "action_started".into(),
            step_started: "step_started".into(),
            action_ended: "action_ended".into(),
            order_dropped: "order_dropped".into(),
        }
    }
}

impl Events {
    /// Queues the crowd's events, and updates each agent's current run.
    pub fn collect(&self, crowd: &mut Crowd, agents: &Agents, steps: &Steps) {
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
                previous.end(&agent, now);
                steps.stop(&agent);
            }
            let run = match (moment, previous) {
                (Moment::End(_), previous) => previous,
                (Moment::Step, Some(previous)) => agent.view().map(|view| {
                    ScriptRun::new(Run {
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
                    .map(ScriptRun::new),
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

    /// Replaces an agent's run with no signal. Its step nodes go on with the new one in the next tick.
    pub fn restore(&self, agent: &Rc<Agent>, run: Option<Run>, steps: &Steps) {
        steps.stop(agent);
        let run = run.map(ScriptRun::new);
        if let Some(previous) = agent.current.replace(run.clone()) {
            previous.end(agent, agent.last_clock.get());
        }
        agent.announced.replace(run.clone());
        self.queue.borrow_mut().push_back(QueuedEvent {
            agent: agent.clone(),
            news: News::Restored(run),
        });
    }

    /// Delivers the queued events and those that their handlers cause, up to the limit that stops an endless loop.
    pub fn deliver(&self, steps: &Steps) {
        let limit = delivery_limit(self.queue.borrow().len());
        let next = || self.queue.borrow_mut().pop_front();
        for QueuedEvent { agent, news } in std::iter::from_fn(next).take(limit) {
            match news {
                _ if agent.has_left.get() => {}
                News::Run(Moment::End(reason), run) => {
                    if agent.announced.take().is_some() {
                        self.emit_end(&agent, &run, reason, steps)
                    }
                }
                News::Run(moment, run) => {
                    self.emit_step(&agent, &run, moment == Moment::Start, steps)
                }
                News::Dropped { action, target } => self.emit_dropped(&agent, &action, &target),
                News::Restored(run) => {
                    steps.end(&agent, Reason::Removed);
                    run.inspect(|run| steps.start(&agent, run));
                }
            }
        }
    }

    /// Ends the action that a leaving agent has announced. Actions that are still in the queue never start.
    pub fn end_on_leaving(&self, agent: &Rc<Agent>, steps: &Steps) {
        steps.stop(agent);
        if let Some(current) = agent.current.take() {
            current.end(agent, agent.last_clock.get());
        }
        let Some(announced) = agent.announced.take() else {
            return steps.end(agent, Reason::Removed);
        };
        let queue = self.queue.borrow();
        let mut own = queue.iter().filter(|event| Rc::ptr_eq(&event.agent, agent));
        let reason = own.find_map(|event| match event.news {
            News::Run(moment, _) => moment.reason(),
            News::Dropped { .. } | News::Restored(_) => None,
        });
        drop(queue);
        announced.end(agent, agent.last_clock.get());
        self.emit_end(agent, &announced, reason.unwrap_or(Reason::Removed), steps);
    }

    fn emit_dropped(&self, agent: &Agent, action: &StringName, target: &Variant) {
        let arguments = || [agent.node.to_variant(), action.to_variant(), alive(target)];
        emit(&self.singleton, &self.order_dropped, arguments);
        if !agent.has_left.get() {
            let arguments = || [action.to_variant(), alive(target)];
            emit(&agent.node, &self.order_dropped, arguments);
        }
    }

    fn emit_step(&self, agent: &Rc<Agent>, run: &ScriptRun, is_start: bool, steps: &Steps) {
        agent.announced.replace(Some(run.clone()));
        let arguments = || [run.object(agent)];
        // Any handler may remove the agent, which ends the action at once.
        let is_present = || !agent.has_left.get();
        if is_start {
            emit(&self.singleton, &self.action_started, arguments);
            is_present().then(|| call_handler(&run.run, "_start", arguments));
            is_present().then(|| emit(&agent.node, &self.action_started, arguments));
        }
        steps.end(agent, run.run.exit_reason.unwrap_or(Reason::Done));
        steps.start(agent, run);
        is_present().then(|| emit(&agent.node, &self.step_started, arguments));
    }

    fn emit_end(&self, agent: &Rc<Agent>, run: &ScriptRun, reason: Reason, steps: &Steps) {
        let arguments = || {
            let reason = StringName::from(reason.name());
            [run.object(agent), reason.to_variant()]
        };
        emit(&self.singleton, &self.action_ended, arguments);
        call_handler(&run.run, "_end", arguments);
        steps.end(agent, reason);
        if agent.node.is_instance_valid() {
            emit(&agent.node, &self.action_ended, arguments);
        }
    }
}

/// Checking for connections is cheaper than emitting to nobody.
fn emit<const N: usize>(
    from: &Gd<impl Inherits<Object>>,
    signal: &StringName,
    arguments: impl FnOnce() -> [Variant; N],
) {
    if from.upcast_ref().has_connections(signal) {
        from.clone().upcast_mut().emit_signal(signal, &arguments());
    }
}

fn call_handler<const N: usize>(run: &Run, method: &str, arguments: impl FnOnce() -> [Variant; N]) {
    if let Some(method) = run.handler_method(method) {
        method.call(&arguments());
    }
}
