//! The game's one crowd, and the Godot objects behind its ids.
//!
//! Each part owns its data, is borrowed only for a moment, and knows nothing of `Runtime`. From the bottom up,
//! they are `ids`, `remembered` and `targets`, the `world` that joins those to the crowd, `brains`, `agent`, `steps`, and `events` and `sensors`.
//! This file, `tick`, `senses` and `saving` hold the work that spans the parts.

mod agent;
mod brain_source;
mod brain_view;
mod brains;
mod events;
mod goal_spec;
mod goals;
mod ids;
mod job;
mod kinds;
mod memories;
mod orders;
mod place;
mod prefetch;
mod ready_sensors;
mod remembered;
mod run;
mod run_variables;
mod saving;
mod senses;
mod sensor_calls;
mod sensors;
mod settings;
mod setup;
mod steps;
mod targets;
mod tick;
mod watchers;
mod world;

pub use agent::Agent;
pub use brain_view::is_own;
pub use goal_spec::same_target;
pub use ids::NOTHING;
pub use job::Job;
pub use ready_sensors::{OnMesh, Rays, ReadySensor, Test};
pub use run::Run;
pub use saving::Snapshot;
pub use settings::Stats;
pub use setup::{BarSpec, OrderSpec, Setup, Waiting};
pub use steps::Task;
pub use targets::SharedTarget;

use crate::refusal::{Outcome, Refusal, log_refusal_once, warn_once};
use crate::value::Value;
use crate::{convert, explanations, warnings};
use appetite::{Crowd, Error, Unbar};
use brain_source::BrainSource;
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

type Deferred = Box<dyn FnOnce(&Runtime)>;

#[derive(Default)]
pub struct Runtime {
    pub world: Rc<world::World>,
    pub agents: agent::Agents,
    pub brains: RefCell<brains::Brains>,
    pub steps: steps::Steps,
    events: events::Events,
    sensors: sensors::Sensors,
    pub settings: settings::Settings,
    pub stats: Cell<Stats>,
    /// Shared inputs that were set before any brain declared them.
    undeclared_inputs: RefCell<BTreeMap<String, Value>>,
    /// The agents that have been given a brain since the last tick.
    newcomers: RefCell<Vec<u64>>,
    /// The agents that have joined the crowd with commands waiting.
    with_waiting: RefCell<Vec<u64>>,
    deferred: RefCell<VecDeque<Deferred>>,
    is_ticking: Cell<bool>,
    pub is_recording: Cell<bool>,
}

impl Runtime {
    pub fn is_idle_and_empty(&self) -> bool {
        self.agents.0.borrow().is_empty() && self.world.targets.len() == 0 && !self.is_ticking.get()
    }

    /// Gives the crowd a command, and queues the events that it causes. `work` must call no script.
    pub fn command<T>(&self, work: impl FnOnce(&mut Crowd) -> Outcome<T>) -> Outcome<T> {
        let mut crowd = self.world.crowd_mut()?;
        let outcome = work(&mut crowd);
        self.events.collect(&mut crowd, &self.agents, &self.steps);
        outcome
    }

    /// Does work now, or if a sensor is running, once the crowd has chosen.
    /// This is for what cannot be refused, such as a node leaving the tree.
    pub fn now_or_later(&self, work: impl FnOnce(&Self) + 'static) {
        self.deferred.borrow_mut().push_back(Box::new(work));
        self.run_deferred();
    }

    fn run_deferred(&self) {
        let next = || self.deferred.borrow_mut().pop_front();
        while !self.world.is_busy()
            && let Some(work) = next()
        {
            work(self);
        }
    }

    /// While there is no agent, whose brain could declare the input, the value is kept for later.
    pub fn set_shared(&self, name: &str, value: Value) -> Outcome {
        let outcome = write_shared(&mut *self.world.crowd_mut()?, name, &value);
        if outcome.is_ok() || !self.agents.0.borrow().is_empty() {
            return Ok(outcome?);
        }
        self.undeclared_inputs
            .borrow_mut()
            .insert(name.into(), value);
        Ok(())
    }

    pub fn shared(&self, name: &str) -> Outcome<f32> {
        match self.undeclared_inputs.borrow().get(name) {
            Some(&Value::Number(number)) => Ok(number),
            _ => Ok(self.world.crowd()?.shared(name)?),
        }
    }

    /// Lifts the bars that a script means by a kind, which may be empty, and a target. With no agent, everybody's.
    pub fn unbar(&self, agent: Option<u64>, kind: &str, target: Option<&Variant>) -> Outcome {
        let target = target
            .map(|it| self.world.target_id(kind, it))
            .transpose()?;
        let mut crowd = self.world.crowd_mut()?;
        let bars: Unbar = match target {
            None if kind.is_empty() => Unbar::all(),
            None => Unbar::kind(crowd.handle(kind)?),
            Some(target) => Unbar::target(crowd.handle(kind)?, target),
        };
        Ok(crowd.unbar(agent.map_or(bars, |agent| bars.of(agent)))?)
    }
}

fn write_shared(crowd: &mut Crowd, input: &str, value: &Value) -> Result<(), Error> {
    match value {
        Value::Number(number) => crowd.set_shared(input, *number),
        Value::Name(name) => crowd.set_shared_named(input, name),
    }
}

/// Agents
impl Runtime {
    pub fn add_agent(
        &self,
        node: Gd<Node>,
        actor: Gd<Node>,
        stable_id: &str,
        setup: Rc<Setup>,
        wrap_run: agent::WrapRun,
    ) -> Rc<Agent> {
        // An actor may have a second agent, say to aim while it walks. That agent goes by its own node.
        let actor_id = self.world.ids.find(&actor.to_variant());
        let is_second = actor_id.is_some_and(|id| self.agents.get(id).is_some());
        let known_as = if is_second { &node } else { &actor };
        let id = self.world.ids.acquire(&known_as.to_variant(), stable_id);
        let agent = Rc::new(Agent::new(
            id,
            node,
            actor,
            setup,
            wrap_run,
            self.world.clone(),
        ));
        self.agents.0.borrow_mut().insert(id, agent.clone());
        agent
    }

    pub fn remove_agent(&self, agent: Rc<Agent>) {
        // The action's end needs the time, and the clock goes with the agent.
        agent.clock();
        agent.has_left.set(true);
        self.agents.0.borrow_mut().remove(&agent.id);
        let remembered = agent.view().map(|view| view.remembered.clone());
        let goals = agent.goals.to_entries(&remembered.unwrap_or_default());
        agent.setup.waiting.borrow_mut().goals.extend(goals);
        let leaver = agent.clone();
        self.now_or_later(move |runtime| {
            if leaver.is_spawned.take() {
                _ = runtime.command(|crowd| {
                    crowd.despawn(leaver.id);
                    Ok(())
                });
            }
            let goals = leaver.goals.by_target.take().into_keys().map(|(_, id)| id);
            let world = &runtime.world;
            world.remembered.release(leaver.id, &world.ids);
            // The crowd drops an agent as a target too, though its AppetiteTarget may be staying.
            for kind in world.targets.kinds.names() {
                if let Some(target) = world.targets.get(&kind, leaver.id) {
                    target.is_new.set(true);
                    world.targets.poll(&target);
                }
            }
            for id in goals.chain([leaver.id]) {
                world.ids.release(id);
            }
            leaver.brain.take();
            leaver.next_brain.take();
        });
        self.events.end_on_leaving(&agent, &self.steps);
    }

    pub fn sync(&self, agent: &Agent) {
        self.reinstall_brain(agent);
        log_refusal_once(self.command(|crowd| Ok(agent.sync(crowd)?)));
        // A pause or a load puts the clock out of step with the ticks.
        agent.clock();
        self.steps.follow(agent);
        if agent.is_in_crowd() && !agent.setup.waiting.borrow().is_empty() {
            self.with_waiting.borrow_mut().push(agent.id);
        }
        if let Some(view) = agent.view() {
            for warning in warnings::upright_grids(&view.brain, &agent.body) {
                warn_once(&warning);
            }
        }
    }

    /// Brings the crowd up to date on an agent and the targets, before a question about the present.
    pub fn read_for_question(&self, agent: &Agent) -> Outcome {
        self.world.check_free()?;
        if !agent.is_paused() {
            self.world.withdraw_disabled_targets();
        }
        self.world.read_targets_once_a_frame();
        agent.read(&mut Vec::new());
        Ok(())
    }

    pub fn explain(&self, agent: &Agent) -> Outcome<VarDictionary> {
        self.read_for_question(agent)?;
        let sensor = self.sensors.answerer(&self.agents);
        let explanation = agent.ask(|agent| Ok(agent.explain_with(sensor)));
        self.run_deferred();
        let view = agent.view().ok_or(Refusal::AlreadyReported)?;
        let target = |kind: &str, id| agent.target_value(kind, id);
        let choice = explanations::choice(&explanation?, &view.brain, &target);
        Ok(self.with_sensor_faults(choice))
    }

    /// Adds to an explanation the faults of the sensors that were asked for it.
    fn with_sensor_faults(&self, mut explanation: VarDictionary) -> VarDictionary {
        let faults = self.sensors.calls.take_faults();
        let summary = explanation.get_or_nil("summary").to_string();
        let lines = Vec::from_iter(
            [&summary]
                .into_iter()
                .chain(faults.values())
                .map(String::as_str),
        );
        explanation.set("summary", lines.join("\n").as_str());
        let faults = faults.iter().map(|(name, fault)| (&**name, &**fault));
        explanation.set("sensor_faults", &convert::by_name(faults).to_variant());
        explanation
    }
}

/// Brains
impl Runtime {
    pub fn set_brain(&self, agent: Rc<Agent>, file: String, resource: Option<Gd<Resource>>) {
        self.now_or_later(move |runtime| {
            if !agent.has_left.get() {
                let (brain, is_new) = runtime.brains.borrow_mut().open(&file, resource);
                if is_new {
                    runtime.compile(&brain.source);
                }
                agent.next_brain.replace(Some(brain));
                runtime.sync(&agent);
                runtime.newcomers.borrow_mut().push(agent.id);
            }
        });
    }

    pub fn reload(&self, sources: Vec<Rc<BrainSource>>) {
        for source in sources {
            self.sensors.calls.forget_faults();
            if self.compile(&source) {
                self.agents.all().iter().for_each(|agent| self.sync(agent));
                convert::singleton().emit_signal("brain_reloaded", &[source.name().to_variant()]);
            }
        }
    }

    /// A brain that had no agents may have made way for another's grid.
    fn reinstall_brain(&self, agent: &Agent) {
        let source = [&agent.next_brain, &agent.brain]
            .into_iter()
            .find_map(|it| Some(it.borrow().as_ref()?.source.clone()));
        let is_missing = |source: &Rc<BrainSource>| {
            let both = source.view().zip(self.world.crowd().ok());
            both.is_some_and(|(view, crowd)| crowd.brain(view.brain.name()).is_err())
        };
        if let Some(source) = source.filter(is_missing) {
            self.compile(&source);
        }
    }

    /// Returns whether the brain has changed. The inputs and targets that waited for it join the crowd.
    fn compile(&self, source: &BrainSource) -> bool {
        let has_changed = source.compile(&self.world).map_err(Refusal::report) == Ok(true);
        let Some(view) = source.view() else {
            return false;
        };
        let has_new_fields = self.command(|crowd| {
            let mut inputs = self.undeclared_inputs.borrow_mut();
            inputs.retain(|name, value| write_shared(crowd, name, value).is_err());
            Ok(self.world.targets.kinds.declare(&view.brain, crowd))
        });
        if matches!(has_new_fields, Ok(true)) {
            let is_affected =
                |target: &SharedTarget| view.brain.kinds().any(|kind| kind.name() == target.kind);
            for target in self.world.targets.filter(is_affected) {
                self.world.read_target(&target);
            }
        }
        has_changed
    }
}
