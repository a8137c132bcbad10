//! One agent, for as long as its node is in the tree and has not stood down.

use super::brain_view::{BrainView, is_own};
use super::brains::BrainHandle;
use super::goals::Goals;
use super::job::Job;
use super::memories::Memory;
use super::place::Place;
use super::run::{Run, ScriptRun};
use super::setup::Setup;
use super::world::World;
use crate::body::Body;
use crate::convert::living;
use crate::refusal::{Outcome, Refusal, log_once, log_refusal_once};
use crate::value::{Value, number_of};
use crate::warnings;
use appetite::{AgentView, Crowd, Error, Event, Input, TargetId};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hint::black_box;
use std::rc::Rc;
use std::time::Duration;

/// The crowd ticks before the first `_process` of a new actor, which may be where the game sets an input.
const TIME_TO_SET_INPUTS: Duration = Duration::from_millis(200);

/// Makes the `AppetiteRun` for a run. The classes supply this, so that the runtime need not know them.
pub type WrapRun = fn(&Rc<Agent>, Rc<Run>) -> Gd<Object>;

pub struct Agent {
    pub id: u64,
    pub world: Rc<World>,
    /// The `AppetiteAgent`, which is valid until the agent has left.
    pub node: Gd<Node>,
    /// The actor can be freed at any time, unless it is the node's ancestor.
    pub actor: Gd<Object>,
    pub body: Body,
    /// The way that the actor faces, in its own space. Zero is Godot's usual front.
    pub front: Cell<Vector3>,
    pub setup: Rc<Setup>,
    pub wrap_run: WrapRun,
    pub brain: RefCell<Option<BrainHandle>>,
    /// A brain that the game has assigned, and that takes over as soon as it has no mistakes.
    pub next_brain: RefCell<Option<BrainHandle>>,
    /// An agent is spawned in the crowd once it has a brain with no mistakes.
    pub is_spawned: Cell<bool>,
    pub has_left: Cell<bool>,
    pub is_paused_by_tree: Cell<bool>,
    /// The crowd's clock for this agent as last read, for when the crowd is busy or has dropped the agent.
    pub last_clock: Cell<Duration>,
    /// The time of all ticks when that was read.
    clock_read_at: Cell<Duration>,
    /// The inputs that have been reported for having no property.
    unread_inputs: RefCell<Vec<StringName>>,
    /// A copy for as long as one of the agent's sensors runs, when the crowd is too busy to answer.
    pub memories_in_sensor: RefCell<Option<Vec<Memory>>>,
    pub goals: Goals,
    /// An order can outlast its target's id, and the game must still hear which one was dropped.
    pub order_targets: RefCell<HashMap<TargetId, Variant>>,
    /// The step that the agent is at in the crowd.
    pub current: RefCell<Option<ScriptRun>>,
    /// The step that signals last announced, which lags behind `current` until events are delivered.
    pub announced: RefCell<Option<ScriptRun>>,
    /// Whether the running step has found nothing connected to `action_process`. This and the next are kept here, so that a turn need not fetch the step.
    pub lacks_listener: Cell<bool>,
    /// When to see whether the running step has stalled, in the time of all ticks.
    pub next_stall_check: Cell<Duration>,
}

/// All agents, by id.
#[derive(Default)]
pub struct Agents(pub RefCell<HashMap<u64, Rc<Agent>>>);

impl Agents {
    pub fn get(&self, id: u64) -> Option<Rc<Agent>> {
        self.0.borrow().get(&id).cloned()
    }

    /// In the order of their ids.
    pub fn all(&self) -> Vec<Rc<Agent>> {
        let by_id = self.0.borrow();
        let mut all = Vec::from_iter(by_id.iter());
        all.sort_unstable_by_key(|&(id, _)| id);
        all.into_iter().map(|(_, agent)| agent.clone()).collect()
    }
}

impl Agent {
    /// The new agent has no brain yet.
    pub fn new(
        id: u64,
        node: Gd<Node>,
        actor: Gd<Node>,
        setup: Rc<Setup>,
        wrap_run: WrapRun,
        world: Rc<World>,
    ) -> Self {
        Self {
            id,
            goals: Goals::new(id, world.clone()),
            world,
            is_paused_by_tree: Cell::new(!node.can_process()),
            body: Body::of(&actor),
            front: Cell::default(),
            setup,
            node,
            actor: actor.upcast(),
            wrap_run,
            brain: RefCell::default(),
            next_brain: RefCell::default(),
            is_spawned: Cell::default(),
            has_left: Cell::default(),
            last_clock: Cell::default(),
            clock_read_at: Cell::default(),
            unread_inputs: RefCell::default(),
            memories_in_sensor: RefCell::default(),
            order_targets: RefCell::default(),
            current: RefCell::default(),
            announced: RefCell::default(),
            lacks_listener: Cell::default(),
            next_stall_check: Cell::default(),
        }
    }

    pub fn view(&self) -> Option<Rc<BrainView>> {
        self.brain.borrow().as_ref()?.source.view()
    }

    pub fn is_paused(&self) -> bool {
        self.setup.is_paused.get() || self.is_paused_by_tree.get()
    }

    pub fn is_in_crowd(&self) -> bool {
        self.is_spawned.get() && !self.has_left.get()
    }

    pub fn check_in_crowd(&self) -> Outcome {
        self.is_in_crowd()
            .then_some(())
            .ok_or(Refusal::AlreadyReported)
    }

    pub fn ask<T>(&self, question: impl FnOnce(AgentView) -> Result<T, Error>) -> Outcome<T> {
        self.check_in_crowd()?;
        Ok(question(self.world.crowd()?.agent(self.id)?)?)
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
            self.write_setup(crowd);
        } else if crowd.agent(self.id)?.brain() != crowd.handle(brain)? {
            crowd.swap(self.id, brain)?;
        }
        self.is_spawned.set(true);
        if crowd.agent(self.id)?.is_paused() != self.is_paused() {
            crowd.pause(self.id, self.is_paused())?;
        }
        Ok(())
    }

    /// What the crowd refuses was given while it could not be checked, and is dropped with its error.
    fn write_setup(&self, crowd: &mut Crowd) {
        let is_taken =
            |outcome: Result<(), Error>| outcome.map_err(|it| log_once(&it.to_string())).is_ok();
        let Setup {
            inputs, switches, ..
        } = &*self.setup;
        inputs
            .borrow_mut()
            .retain(|name, value| is_taken(self.write_input(crowd, name, value)));
        switches
            .borrow_mut()
            .retain(|name, on| is_taken(crowd.enable(self.id, name, *on)));
    }

    /// Takes the switches that differ from the brain's for the game's own, after a load.
    pub fn note_switches(&self, crowd: &Crowd) {
        let (Some(view), Ok(agent)) = (self.view(), crowd.agent(self.id)) else {
            return;
        };
        let actions = view.brain.actions().map(|it| (it.name(), it.is_enabled()));
        let groups = view.brain.groups().map(|it| (it.name(), it.is_enabled()));
        let changed = actions
            .chain(groups)
            .filter(|&(name, on)| agent.is_enabled(name) == Ok(!on));
        self.setup
            .switches
            .replace(changed.map(|(name, on)| (name.into(), !on)).collect());
    }

    /// An index is turned into its name, which is what saves and reloads keep.
    pub fn write_input(
        &self,
        crowd: &mut Crowd,
        input: &str,
        value: &mut Value,
    ) -> Result<(), Error> {
        match value {
            Value::Number(number) => crowd.set(self.id, input, *number)?,
            Value::Name(name) => return crowd.set_named(self.id, input, name),
        }
        if let Some(name) = crowd.agent(self.id)?.input_name(input)? {
            *value = Value::Name(name.into());
        }
        Ok(())
    }

    pub fn facing(&self) -> Option<[f32; 3]> {
        let of_actor = || self.body.facing(self.front.get());
        self.setup.facing.get().or_else(of_actor)
    }

    pub fn check_lazy(&self, name: &str) -> Outcome {
        match self
            .view()
            .is_some_and(|view| view.lazy.values().all(|lazy| lazy.name != name))
        {
            true => Refusal::because(format!(
                "the brain has no lazy value `{name}`: declare an input or a `kind.field` with `lazy = true`"
            )),
            false => Ok(()),
        }
    }

    pub fn check_own_input(&self, name: &str) -> Outcome {
        match self
            .view()
            .is_some_and(|view| !view.brain.input(name).is_some_and(is_own))
        {
            true => Refusal::because(format!(
                "the brain has no input `{name}` that is read from the actor: declare it, with no `shared` and no `over`"
            )),
            false => Ok(()),
        }
    }

    fn given_input(&self, name: &StringName) -> Option<Value> {
        // Converting the name is slow, and most agents have no given inputs.
        let given = self.setup.inputs.borrow();
        (!given.is_empty()).then(|| given.get(&name.to_string()).cloned())?
    }

    /// The value that the game has set, or else the property's. This may run a script's getter.
    fn own_input(
        &self,
        view: &BrainView,
        name: &StringName,
        if_null: impl FnOnce(),
    ) -> Option<f32> {
        let find = |value: &str| view.named_value(&name.to_string(), value);
        if let Some(given) = self.given_input(name) {
            return given.number(find).ok();
        }
        let value = self.setup.bindings.read(&self.actor, name);
        value.is_nil().then(if_null);
        number_of(&value, name, find)
    }

    /// As `own_input`, for a turn. An input with no property is reported, once the game has had time to set it.
    pub fn read_input(&self, view: &BrainView, name: &StringName) -> Option<f32> {
        self.own_input(view, name, || {
            if !self.unread_inputs.borrow().contains(name)
                && self.clock() >= TIME_TO_SET_INPUTS
                && let Some(input) = view.brain.input(&name.to_string())
            {
                self.unread_inputs.borrow_mut().push(name.clone());
                warnings::report_unread_input(&self.actor, &self.setup.bindings, input);
            }
        })
    }

    /// An input as it would be read now. In a sensor the crowd is busy, so an input with no property has its default.
    pub fn input(&self, name: &str) -> Outcome<f32> {
        let view = self.view();
        let declared = view.as_ref().and_then(|view| view.brain.input(name));
        let own = declared
            .filter(|&input| is_own(input))
            .and_then(|_| self.own_input(view.as_ref()?, &name.into(), || ()));
        match (own, self.ask(|agent| agent.input(name)), declared) {
            (Some(value), ..) => Ok(value),
            (_, Err(Refusal::InSensor), Some(input)) => Ok(input.default()),
            (_, kept, _) => Ok(kept?.unwrap_or(f32::NAN)),
        }
    }

    /// The name of what `input` gives, if the input has `values`.
    pub fn input_name(&self, name: &str) -> Outcome<Option<String>> {
        let view = self.view();
        let declared = view.as_ref().and_then(|view| view.brain.input(name));
        let Some(declared) = declared.filter(|input| !input.is_shared()) else {
            return self.ask(|agent| Ok(agent.input_name(name)?.map(String::from)));
        };
        let number = self.input(name)?;
        let mut names = declared.values();
        Ok(names
            .find(|name| declared.value(name) == Ok(number))
            .map(String::from))
    }

    /// Brings into the cache what a turn needs.
    pub fn load(&self) {
        black_box((self.brain.borrow().is_some(), self.is_in_crowd()));
        black_box((
            self.setup.inputs.borrow().len(),
            self.setup.bindings.count(),
        ));
        black_box((self.lacks_listener.get(), self.next_stall_check.get()));
        let goals = self.goals.by_target.borrow();
        black_box(goals.values().next().map(|goal| goal.target.get_type()));
    }

    /// Copies the actor's position, facing and inputs to the crowd, and removes freed goals. `values` is scratch space.
    pub fn read(&self, values: &mut Vec<(Input, f32)>) {
        let Some(view) = self.view() else { return };
        values.clear();
        for (input, name) in &view.inputs {
            if self.given_input(name).is_none() {
                let value = self.read_input(&view, name);
                if view.unit_inputs.contains(input) {
                    value.inspect(|&value| warnings::report_beyond_curve(name, value));
                }
                values.extend(value.map(|value| (*input, value)));
            }
        }
        let position = self.body.position();
        let facing = view.uses_facing.then(|| self.facing()).flatten();
        // A property's getter may have removed the agent.
        if !self.is_in_crowd() {
            return;
        }
        log_refusal_once(self.world.crowd_mut().and_then(|mut crowd| {
            crowd.set_many(self.id, values.iter().copied())?;
            // An actor that is scaled to nothing, as it appears or dies, keeps its last facing.
            _ = facing.map(|facing| crowd.set_facing(self.id, facing));
            Ok(position.map_or(Ok(()), |position| crowd.set_position(self.id, position))?)
        }));
        self.goals.remove_freed();
    }
}

/// Runs
impl Agent {
    /// The agent's time since its spawn, pauses aside.
    pub fn clock(&self) -> Duration {
        let now = self.world.now.get();
        match self.ask(|agent| Ok(agent.clock())) {
            Ok(clock) => self.last_clock.set(clock),
            // The clock is read at each pause and load, so it has kept step with the ticks since.
            Err(Refusal::InSensor) if !self.is_paused() => {
                let since = now - self.clock_read_at.get();
                self.last_clock.update(|clock| clock + since);
            }
            Err(_) => {}
        }
        self.clock_read_at.set(now);
        self.last_clock.get()
    }

    /// The first run of an action. `event` is `None` if a snapshot has brought the run back.
    pub fn start_run(
        &self,
        run: appetite::Run,
        event: Option<Event>,
        crowd: &Crowd,
    ) -> Option<Run> {
        let view = crowd.agent(self.id).ok()?;
        let ago = |elapsed: Option<Duration>| view.clock() - elapsed.unwrap_or_default();
        let target_key = run.kind().zip(run.target());
        let target = target_key.map(|(kind, id)| self.target_value(crowd.name(kind), id));
        let run = Run {
            agent: self.node.to_variant(),
            actor: living(&self.actor).to_variant(),
            target_key,
            place: target_key.map(|(kind, id)| Place::new(kind, id, crowd, self)),
            target: target.unwrap_or_default(),
            has_lost_target: Cell::default(),
            payload: RefCell::default(),
            in_crowd: run,
            job: Job::of(run, crowd, self).unwrap_or_default(),
            exit_reason: event.map_or(view.exit_reason(), |event| event.exit_reason()),
            step: self.view()?.step(run, crowd),
            score: event.and_then(|event| event.score()).unwrap_or(f32::NAN),
            is_resumed: event.is_none_or(|event| event.is_resumed()),
            started: ago(view.elapsed()),
            step_started: ago(view.step_elapsed()),
            ended: Cell::default(),
        };
        let payload = self.payload(&run);
        run.payload
            .replace(payload.unwrap_or_else(|| run.target.clone()));
        Some(run)
    }

    /// The goal's payload, or else the shared target's, or else the target itself. `None` if both have been removed.
    pub fn payload(&self, run: &Run) -> Option<Variant> {
        let (kind, id) = run.target_key?;
        let goals = self.goals.by_target.borrow();
        let goal = goals.get(&(kind, id.get()));
        if let Some(goal) = goal.filter(|goal| goal.payload != goal.target) {
            return Some(goal.payload.clone());
        }
        let shared = self.world.targets.get(&run.step.kind.to_string(), id.get());
        match shared.map(|target| target.payload.borrow().clone()) {
            Some(payload) if !payload.is_nil() => Some(payload),
            payload => (payload.is_some() || goal.is_some()).then(|| run.target.clone()),
        }
    }

    /// What stands for a target in scripts: its object or value, or for a point of a grid, its position. Null if it is gone.
    pub fn target_value(&self, kind: &str, id: TargetId) -> Variant {
        let Some(grid) = self.world.targets.kinds.grid(kind) else {
            return self.world.ids.value(id.get());
        };
        let point = grid.position(id, self.body.position().unwrap_or_default());
        point.map(|it| self.body.vector(it)).unwrap_or_default()
    }

    pub fn target_values(&self, kind: &str, ids: impl IntoIterator<Item = TargetId>) -> VarArray {
        let value = |id| self.target_value(kind, id);
        ids.into_iter().map(value).collect()
    }

    /// The id of something that the agent may hold. A pick that is no longer a target has one only in the run.
    pub fn id_of_held(&self, kind: &str, target: &Variant) -> Option<TargetId> {
        let of_pick = || self.current.borrow().as_ref()?.run.job.id_of_pick(target);
        of_pick().or_else(|| self.world.find_target(kind, target))
    }
}
