//! One agent, for as long as its node is in the tree.

use super::brain_view::BrainView;
use super::brains::BrainHandle;
use super::crowd_cell::CrowdCell;
use super::goals::Goals;
use super::ids::Ids;
use super::run::{Run, ScriptRun};
use super::targets::Targets;
use crate::convert::{Body, living, property};
use crate::refusal::{Outcome, Refusal, log_refusal_once};
use appetite::{AgentView, Crowd, Error, Input};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::time::Duration;

/// Makes the `AppetiteRun` for a run. The classes supply this, so that the runtime need not know them.
pub type WrapRun = fn(&Rc<Agent>, Rc<Run>) -> Variant;

pub struct Agent {
    pub id: u64,
    /// The `AppetiteAgent`, which is valid until the agent has left.
    pub node: Gd<Node>,
    /// The actor can be freed at any time, unless it is the node's ancestor.
    pub actor: Gd<Object>,
    body: Body,
    wrap_run: WrapRun,
    pub brain: RefCell<Option<BrainHandle>>,
    /// A brain that the game has assigned, and that takes over as soon as it has no mistakes.
    pub next_brain: RefCell<Option<BrainHandle>>,
    /// An agent is spawned in the crowd once it has a brain with no mistakes.
    pub is_spawned: Cell<bool>,
    pub has_left: Cell<bool>,
    pub is_paused_by_game: Cell<bool>,
    pub is_paused_by_tree: Cell<bool>,
    /// The crowd's clock for this agent as last read, for when the crowd is busy or has dropped the agent.
    pub last_clock: Cell<Duration>,
    /// The inputs that the game has set, which are not read from the actor.
    pub given_inputs: RefCell<BTreeMap<String, f32>>,
    pub sensors: RefCell<HashMap<String, Callable>>,
    pub goals: Goals,
    /// The step that the agent is at in the crowd.
    pub current: RefCell<Option<ScriptRun>>,
    /// The step that signals last announced, which lags behind `current` until events are delivered.
    pub announced: RefCell<Option<ScriptRun>>,
}

/// All agents, by id.
#[derive(Default)]
pub struct Agents(pub RefCell<BTreeMap<u64, Rc<Agent>>>);

impl Agents {
    pub fn get(&self, id: u64) -> Option<Rc<Agent>> {
        self.0.borrow().get(&id).cloned()
    }

    pub fn all(&self) -> Vec<Rc<Agent>> {
        self.0.borrow().values().cloned().collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    /// The new agent has no brain yet.
    pub fn add(
        &self,
        node: Gd<Node>,
        actor: Gd<Node>,
        stable_id: &str,
        wrap_run: WrapRun,
        ids: &Ids,
    ) -> Rc<Agent> {
        // An actor may have a second agent, say to aim while it walks. That agent goes by its own node.
        let is_second = ids
            .find(&actor.to_variant())
            .is_some_and(|id| self.get(id).is_some());
        let known_as = if is_second { &node } else { &actor };
        let id = ids.acquire(&known_as.to_variant(), stable_id);
        let agent = Rc::new(Agent {
            id,
            is_paused_by_tree: Cell::new(!node.can_process()),
            body: Body::of(&actor),
            node,
            actor: actor.upcast(),
            wrap_run,
            brain: RefCell::default(),
            next_brain: RefCell::default(),
            is_spawned: Cell::default(),
            has_left: Cell::default(),
            is_paused_by_game: Cell::default(),
            last_clock: Cell::default(),
            given_inputs: RefCell::default(),
            sensors: RefCell::default(),
            goals: Goals::new(id),
            current: RefCell::default(),
            announced: RefCell::default(),
        });
        self.0.borrow_mut().insert(id, agent.clone());
        agent
    }
}

impl Agent {
    pub fn view(&self) -> Option<Rc<BrainView>> {
        self.brain.borrow().as_ref()?.source.view()
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused_by_game.get() || self.is_paused_by_tree.get()
    }

    pub fn is_in_crowd(&self) -> bool {
        self.is_spawned.get() && !self.has_left.get()
    }

    pub fn check_in_crowd(&self) -> Outcome {
        self.is_in_crowd()
            .then_some(())
            .ok_or(Refusal::AlreadyReported)
    }

    pub fn ask<T>(
        &self,
        crowd: &CrowdCell,
        question: impl FnOnce(AgentView) -> Result<T, Error>,
    ) -> Outcome<T> {
        self.check_in_crowd()?;
        Ok(question(crowd.read()?.agent(self.id)?)?)
    }

    /// Spawns, swaps and pauses the agent in the crowd, as far as the crowd differs from the node.
    pub fn sync(&self, crowd: &mut Crowd) -> Result<(), Error> {
        let is_ready =
            |next: &mut BrainHandle| next.source.view().is_some() || !self.is_spawned.get();
        if let Some(next) = self.next_brain.borrow_mut().take_if(is_ready) {
            self.brain.replace(Some(next));
        }
        let Some(view) = self.view().filter(|_| !self.has_left.get()) else {
            return Ok(());
        };
        let brain = view.brain.name();
        if crowd.agent(self.id).is_err() {
            crowd.spawn(self.id, brain)?;
            for (input, &value) in &*self.given_inputs.borrow() {
                _ = crowd.set(self.id, input, value);
            }
        } else if crowd.agent(self.id)?.brain() != crowd.handle(brain)? {
            crowd.swap(self.id, brain)?;
        }
        self.is_spawned.set(true);
        if crowd.agent(self.id)?.is_paused() != self.is_paused() {
            crowd.pause(self.id, self.is_paused())?;
        }
        Ok(())
    }

    pub fn set_input(&self, name: &str, value: f32, crowd: &CrowdCell) -> Outcome {
        if self.is_in_crowd() {
            crowd.write()?.set(self.id, name, value)?;
        }
        self.given_inputs.borrow_mut().insert(name.into(), value);
        Ok(())
    }

    pub fn set_sensor(&self, name: String, sensor: Callable) -> Outcome {
        if let Some(view) = self.view()
            && view.lazy.values().all(|lazy| lazy.name != name)
        {
            return Refusal::because(format!(
                "the brain has no lazy value `{name}`: declare an input or a `kind.field` with `lazy = true`"
            ));
        }
        let _replaced = self.sensors.borrow_mut().insert(name, sensor);
        Ok(())
    }

    fn given_input(&self, name: &StringName) -> Option<f32> {
        // Converting the name is slow, and most agents have no given inputs.
        let given = self.given_inputs.borrow();
        (!given.is_empty()).then(|| given.get(&name.to_string()).copied())?
    }

    /// The value that the game has set, or else the actor's property. This may run a script's getter.
    pub fn own_input(&self, name: &StringName) -> Option<f32> {
        self.given_input(name)
            .or_else(|| property(&self.actor, name))
    }

    /// An input as it would be read now. In a sensor the crowd is busy, so an input with no property has its default.
    pub fn input(&self, name: &str, crowd: &CrowdCell) -> Outcome<f32> {
        let view = self.view();
        let declared = view.as_ref().and_then(|view| view.brain.input(name));
        let own = declared
            .filter(|input| !input.is_shared())
            .and_then(|_| self.own_input(&name.into()));
        match (own, self.ask(crowd, |agent| agent.input(name)), declared) {
            (Some(value), ..) => Ok(value),
            (_, Err(Refusal::InSensor), Some(input)) => Ok(input.default()),
            (_, kept, _) => Ok(kept?.unwrap_or(f32::NAN)),
        }
    }

    /// Copies the actor's position and inputs to the crowd, and removes freed goals. `values` is scratch space.
    pub fn read(&self, values: &mut Vec<(Input, f32)>, crowd: &CrowdCell, ids: &Ids) {
        let Some(view) = self.view() else { return };
        values.clear();
        let inputs = view
            .inputs
            .iter()
            .filter(|(_, name)| self.given_input(name).is_none());
        values.extend(
            inputs.filter_map(|(input, name)| Some((*input, property(&self.actor, name)?))),
        );
        let position = self.body.position();
        // A property's getter may have removed the agent.
        if !self.is_in_crowd() {
            return;
        }
        log_refusal_once(crowd.write().and_then(|mut crowd| {
            for &(input, value) in &*values {
                crowd.set(self.id, input, value)?;
            }
            Ok(position.map_or(Ok(()), |position| crowd.set_position(self.id, position))?)
        }));
        self.goals.remove_freed(crowd, ids);
    }
}

/// Runs
impl Agent {
    /// The agent's time since its spawn, pauses aside.
    pub fn clock(&self, crowd: Option<&Crowd>) -> Duration {
        if let Some(view) = crowd
            .filter(|_| self.is_in_crowd())
            .and_then(|crowd| crowd.agent(self.id).ok())
        {
            self.last_clock.set(view.clock());
        }
        self.last_clock.get()
    }

    /// The first run of an action. `score` is `None` if the action was ordered or resumed.
    pub fn start_run(
        &self,
        run: appetite::Run,
        score: Option<f32>,
        is_resumed: bool,
        crowd: &Crowd,
        ids: &Ids,
        targets: &Targets,
    ) -> Option<Run> {
        let view = crowd.agent(self.id).ok();
        let now = self.clock(Some(crowd));
        let ago = |elapsed: Option<Duration>| now.saturating_sub(elapsed.unwrap_or_default());
        let run = Run {
            agent: self.node.to_variant(),
            actor: living(&self.actor).to_variant(),
            target_key: run.kind().zip(run.target()),
            target: run
                .target()
                .map_or(Variant::nil(), |id| ids.value(id.get())),
            has_lost_target: Cell::default(),
            payload: RefCell::default(),
            ticket: run.ticket(),
            step: self.view()?.step(run, crowd),
            score: score.unwrap_or(f32::NAN),
            is_resumed,
            started: ago(view.and_then(|view| view.elapsed())),
            step_started: ago(view.and_then(|view| view.step_elapsed())),
            ended: Cell::default(),
        };
        run.payload
            .replace(self.payload(&run, targets).unwrap_or_default());
        Some(run)
    }

    pub fn wrap(self: &Rc<Self>, run: Run) -> ScriptRun {
        let run = Rc::new(run);
        let object = (self.wrap_run)(self, run.clone());
        ScriptRun { run, object }
    }

    /// The goal's payload, or else the shared target's, or else the target itself. `None` if both have been removed.
    pub fn payload(&self, run: &Run, targets: &Targets) -> Option<Variant> {
        let (kind, id) = run.target_key?;
        let goals = self.goals.by_target.borrow();
        let goal = goals.get(&(kind, id.get()));
        if let Some(goal) = goal.filter(|goal| goal.payload != goal.target) {
            return Some(goal.payload.clone());
        }
        match targets.get(&run.step.kind.to_string(), id.get()) {
            Some(shared) if !shared.payload.borrow().is_nil() => {
                Some(shared.payload.borrow().clone())
            }
            shared => (shared.is_some() || goal.is_some()).then(|| run.target.clone()),
        }
    }

    /// Where the agent knows a run's target to be. A dynamic shared target is read now, even between turns.
    pub fn target_position(
        &self,
        run: &Run,
        crowd: &CrowdCell,
        targets: &Targets,
    ) -> Option<[f32; 3]> {
        let (kind, id) = run.target_key?;
        let is_goal = self
            .goals
            .by_target
            .borrow()
            .contains_key(&(kind, id.get()));
        let shared = targets.get(&run.step.kind.to_string(), id.get());
        let moving = shared.filter(|target| target.is_dynamic.get() && !is_goal);
        moving
            .and_then(|target| target.body.position())
            .or_else(|| {
                let position = |agent: AgentView| {
                    Ok(agent.target(kind, id)?.and_then(|target| target.position()))
                };
                self.ask(crowd, position).ok()?
            })
    }
}
