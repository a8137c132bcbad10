//! The game's one crowd, and the Godot objects behind its ids.
//!
//! Each part owns its data, is borrowed only for a moment, and knows nothing of `Runtime`.
//! This file, `tick` and `saving` hold the work that spans the parts.

mod agent;
mod brain_source;
mod brain_view;
mod brains;
mod crowd_cell;
mod events;
mod goals;
mod ids;
mod kinds;
mod run;
mod saving;
mod sensors;
mod settings;
mod targets;
mod tick;

pub use agent::Agent;
pub use run::Run;
pub use saving::Snapshot;
pub use settings::Stats;
pub use targets::SharedTarget;

use crate::convert;
use crate::refusal::{Outcome, Refusal, log_refusal_once};
use appetite::{Crowd, Error, Unbar};
use brain_source::BrainSource;
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

type Deferred = Box<dyn FnOnce(&Runtime)>;

#[derive(Default)]
pub struct Runtime {
    pub crowd: crowd_cell::CrowdCell,
    pub ids: ids::Ids,
    pub agents: agent::Agents,
    pub targets: targets::Targets,
    pub brains: brains::Brains,
    events: events::Events,
    sensors: sensors::Sensors,
    pub settings: settings::Settings,
    pub stats: Cell<Stats>,
    /// Shared inputs that were set before any brain declared them.
    undeclared_inputs: RefCell<BTreeMap<String, f32>>,
    deferred: RefCell<VecDeque<Deferred>>,
    is_ticking: Cell<bool>,
}

impl Runtime {
    pub fn is_idle_and_empty(&self) -> bool {
        self.agents.is_empty() && self.targets.all().is_empty() && !self.is_ticking.get()
    }

    /// Gives the crowd a command, and queues the events that it causes. `work` must call no script.
    pub fn command<T>(&self, work: impl FnOnce(&mut Crowd) -> Result<T, Error>) -> Outcome<T> {
        let mut crowd = self.crowd.write()?;
        let result = work(&mut crowd);
        self.events
            .collect(&mut crowd, &self.agents, &self.ids, &self.targets);
        Ok(result?)
    }

    /// Does work now, or if a sensor is running, once the crowd has chosen.
    /// This is for what cannot be refused, such as a node leaving the tree.
    pub fn now_or_later(&self, work: impl FnOnce(&Self) + 'static) {
        self.deferred.borrow_mut().push_back(Box::new(work));
        self.run_deferred();
    }

    fn run_deferred(&self) {
        let next = || self.deferred.borrow_mut().pop_front();
        while !self.crowd.is_busy()
            && let Some(work) = next()
        {
            work(self);
        }
    }

    /// While there is no agent, whose brain could declare the input, the value is kept for later.
    pub fn set_shared(&self, name: &str, value: f32) -> Outcome {
        match self.command(|crowd| crowd.set_shared(name, value)) {
            Err(Refusal::Because(_)) if self.agents.is_empty() => {
                _ = self
                    .undeclared_inputs
                    .borrow_mut()
                    .insert(name.into(), value)
            }
            outcome => outcome?,
        }
        Ok(())
    }

    pub fn shared(&self, name: &str) -> Outcome<f32> {
        let undeclared = self.undeclared_inputs.borrow().get(name).copied();
        undeclared.map_or_else(|| Ok(self.crowd.read()?.shared(name)?), Ok)
    }

    /// The bars that a script means by a kind, which may be empty, and a target.
    pub fn bars(&self, kind: &str, target: Option<&Variant>) -> Outcome<Unbar> {
        Ok(
            match target
                .map(|target| self.ids.target_id(target))
                .transpose()?
            {
                None if kind.is_empty() => Unbar::all(),
                None => Unbar::kind(self.crowd.read()?.handle(kind)?),
                Some(target) => Unbar::target(self.crowd.read()?.handle(kind)?, target),
            },
        )
    }

    pub fn remove_target(&self, target: Rc<SharedTarget>) {
        if self.targets.unlist(&target) {
            self.now_or_later(move |runtime| {
                (runtime.targets).remove_from_crowd(&target, &runtime.crowd, &runtime.ids)
            });
        }
    }
}

/// Agents
impl Runtime {
    pub fn remove_agent(&self, agent: Rc<Agent>) {
        // The action's end needs the time, and the clock goes with the agent.
        agent.clock(self.crowd.read().ok().as_deref());
        agent.has_left.set(true);
        self.agents.0.borrow_mut().remove(&agent.id);
        let leaver = agent.clone();
        self.now_or_later(move |runtime| {
            if leaver.is_spawned.take() {
                _ = runtime.command(|crowd| {
                    crowd.despawn(leaver.id);
                    Ok(())
                });
            }
            let goals = leaver.goals.by_target.take().into_keys().map(|(_, id)| id);
            goals
                .chain([leaver.id])
                .for_each(|id| runtime.ids.release(id));
            leaver.brain.take();
            leaver.next_brain.take();
        });
        self.events.end_on_leaving(&agent);
    }

    pub fn sync(&self, agent: &Agent) {
        log_refusal_once(self.command(|crowd| agent.sync(crowd)));
    }

    /// Brings the crowd up to date on an agent and the targets, before a question about the present.
    pub fn read_for_question(&self, agent: &Agent) -> Outcome {
        self.crowd.check_writable()?;
        self.targets.read_once_a_frame(&self.crowd, &self.ids);
        agent.read(&mut Vec::new(), &self.crowd, &self.ids);
        Ok(())
    }

    pub fn explain(&self, agent: &Agent) -> Outcome<VarDictionary> {
        self.read_for_question(agent)?;
        let sensor = self
            .sensors
            .answerer(&self.agents, &self.ids, &self.targets);
        let explanation = agent.ask(&self.crowd, |agent| Ok(agent.explain_with(sensor)));
        self.run_deferred();
        let view = agent.view().ok_or(Refusal::AlreadyReported)?;
        Ok(convert::explanation(&explanation?, &view.brain, |id| {
            self.ids.value(id.get())
        }))
    }
}

/// Brains
impl Runtime {
    pub fn set_brain(&self, agent: Rc<Agent>, file: String, resource: Option<Gd<Resource>>) {
        self.now_or_later(move |runtime| {
            if !agent.has_left.get() {
                let (brain, is_new) = runtime.brains.open(&file, resource);
                if is_new {
                    runtime.compile(&brain.source);
                }
                agent.next_brain.replace(Some(brain));
                runtime.sync(&agent);
            }
        });
    }

    pub fn reload(&self, sources: Vec<Rc<BrainSource>>) {
        for source in sources {
            if self.compile(&source) {
                self.sensors.broken.take();
                self.agents.all().iter().for_each(|agent| self.sync(agent));
                convert::singleton().emit_signal("brain_reloaded", &[source.name.to_variant()]);
            }
        }
    }

    /// Returns whether the brain has changed. The inputs and targets that waited for it join the crowd.
    fn compile(&self, source: &BrainSource) -> bool {
        let has_changed = source.compile(&self.crowd).map_err(Refusal::report) == Ok(true);
        let Some(view) = source.view() else {
            return false;
        };
        self.sensors
            .are_used
            .update(|used| used || !view.lazy.is_empty());
        let has_new_fields = self.command(|crowd| {
            let mut inputs = self.undeclared_inputs.borrow_mut();
            inputs.retain(|name, value| crowd.set_shared(name, *value).is_err());
            Ok(self.targets.kinds.declare(&view.brain, crowd))
        });
        if matches!(has_new_fields, Ok(true)) {
            for target in self.targets.all() {
                if view.brain.kinds().any(|kind| kind.name() == target.kind) {
                    self.targets.read(&target, &self.crowd);
                }
            }
        }
        has_changed
    }
}
