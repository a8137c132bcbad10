//! `AppetiteRun`

mod step_nodes;
mod table;

use super::AppetiteAgent;
use crate::convert::{alive, by_name, list};
use crate::global::runtime;
use crate::refusal::{answer, status};
use crate::runtime::{Agent, Job, Run};
use appetite::Outcome;
use godot::global::Error;
use godot::prelude::*;
use std::cell::OnceCell;
use std::rc::{Rc, Weak};
use std::time::Duration;

/// One step of an action that an agent is performing.
///
/// Each step has its own run, which is safe to keep across an `await`: if the agent has moved on
/// meanwhile, `done()` and `fail()` do nothing.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct AppetiteRun {
    state: Rc<State>,
    /// The agent that chose the action.
    #[var(get, no_set)]
    agent: PhantomVar<Option<Gd<AppetiteAgent>>>,
    /// The node that the agent decides for.
    #[var(get, no_set)]
    actor: PhantomVar<Option<Gd<Node>>>,
    /// The action's name in the brain.
    #[var(no_set)]
    action: StringName,
    /// The step's name, or the action's name if the action has no steps.
    #[var(no_set)]
    step: StringName,
    /// Counted from 0.
    #[var(no_set)]
    step_index: i64,
    /// The kind of the target. Empty if the action takes no target.
    #[var(no_set)]
    kind: StringName,
    /// The node or value that the action is on, or for a point of a grid, its position. Null if there is no target, or the target has been freed.
    #[var(get, no_set, usage_flags = [NIL_IS_VARIANT])]
    target: PhantomVar<Variant>,
    /// What the goal or target carries, or else the target itself. The payload outlasts their removal.
    #[var(get, no_set, usage_flags = [NIL_IS_VARIANT])]
    payload: PhantomVar<Variant>,
    /// The action's `meta` in the brain. Read-only.
    #[var(no_set)]
    meta: VarDictionary,
    /// The step's `meta` in the brain. Read-only.
    #[var(no_set)]
    step_meta: VarDictionary,
    /// The score that the action started with. NAN if the action was ordered or resumed.
    #[var(no_set)]
    score: f32,
    /// Whether the action began before a save, and has been restarted by a load.
    #[var(no_set)]
    resumed: bool,
    /// Seconds since the action started, pauses aside.
    #[var(get, no_set)]
    elapsed: PhantomVar<f64>,
    /// Seconds since this step began, pauses aside.
    #[var(get, no_set)]
    step_elapsed: PhantomVar<f64>,
    /// Where the agent knows its target to be: for a memory, where it was last sensed. In 2D, take x and y. `Vector3.INF` if the target has no position, or is gone.
    #[var(get, no_set)]
    target_position: PhantomVar<Vector3>,
    /// What the agent now remembers of its target, as from `AppetiteAgent.get_memory`.
    #[var(get, no_set)]
    memory: PhantomVar<VarDictionary>,
    /// What the step takes place at: the first pick of its `to` that is still held, or else the target.
    #[var(get, no_set, usage_flags = [NIL_IS_VARIANT])]
    destination: PhantomVar<Variant>,
    /// As `target_position`, for the destination.
    #[var(get, no_set)]
    destination_position: PhantomVar<Vector3>,
    /// An array of the picks that are still held, by the label of each need. Once the step is over, those that it began with.
    #[var(get, no_set)]
    needs: PhantomVar<VarDictionary>,
    /// The agent that invited this one. Null unless it is a guest in a party.
    #[var(get, no_set)]
    leader: PhantomVar<Option<Gd<AppetiteAgent>>>,
    /// In an exit step, the reason that the action will end with. Otherwise empty.
    #[var(no_set)]
    exit_reason: StringName,
    /// How long the step takes in all, if the brain gives it `seconds`. Otherwise NAN.
    #[var(no_set)]
    step_seconds: f64,
    /// Whether the step needs no `done()`, since it has `seconds` or `meet`.
    #[var(no_set)]
    finishes_by_itself: bool,
}

/// What an `AppetiteRun` stands for.
struct State {
    run: Rc<Run>,
    performer: Weak<Agent>,
    entry: OnceCell<table::Entry>,
}

impl AppetiteRun {
    pub fn wrap(agent: &Rc<Agent>, run: Rc<Run>) -> Gd<Object> {
        let state = Rc::new(State {
            run: run.clone(),
            performer: Rc::downgrade(agent),
            entry: OnceCell::new(),
        });
        let object = Gd::from_object(Self {
            action: run.step.action.clone(),
            kind: run.step.kind.clone(),
            meta: run.step.action_meta.clone(),
            step: run.step.name.clone(),
            step_meta: run.step.meta.clone(),
            step_index: run.step.index as i64,
            score: run.score,
            resumed: run.is_resumed,
            exit_reason: run.exit_reason_name(),
            step_seconds: run.step_seconds(),
            finishes_by_itself: run.job.finishes_by_itself,
            state: state.clone(),
            agent: PhantomVar::default(),
            actor: PhantomVar::default(),
            target: PhantomVar::default(),
            payload: PhantomVar::default(),
            elapsed: PhantomVar::default(),
            step_elapsed: PhantomVar::default(),
            target_position: PhantomVar::default(),
            memory: PhantomVar::default(),
            destination: PhantomVar::default(),
            destination_position: PhantomVar::default(),
            needs: PhantomVar::default(),
            leader: PhantomVar::default(),
        });
        state.list(object.instance_id_unchecked());
        object.upcast()
    }

    /// Gives the agent a command, unless it has moved on.
    fn while_current(this: &Gd<Self>, command: impl FnOnce(Gd<AppetiteAgent>) -> Error) -> Error {
        let state = State::of(this);
        let agent = state.run.agent.try_to().ok().filter(|_| state.is_current());
        agent.map_or(Error::OK, command)
    }
}

impl State {
    fn performer(&self) -> Option<Rc<Agent>> {
        self.performer.upgrade().filter(|agent| agent.is_in_crowd())
    }

    fn is_current(&self) -> bool {
        let ticket =
            |agent: Rc<Agent>| Some(agent.current.borrow().as_ref()?.run.in_crowd.ticket());
        self.performer().and_then(ticket) == Some(self.run.in_crowd.ticket())
    }

    /// As it is now, or once the step is over, as it began.
    fn job(&self) -> Job {
        let now = self
            .performer()
            .and_then(|agent| Job::of(self.run.in_crowd, &*agent.world.crowd().ok()?, &agent));
        now.unwrap_or_else(|| self.run.job.clone())
    }

    fn seconds_since(&self, start: Duration) -> f64 {
        let now = || Some(self.performer()?.clock());
        let end = self.run.ended.get().or_else(now);
        let end = end.unwrap_or(self.run.step_started);
        end.saturating_sub(start).as_secs_f64()
    }

    fn target_position(&self) -> Vector3 {
        self.position(|agent| self.run.place.as_ref()?.position(agent))
    }

    fn destination_position(&self) -> Vector3 {
        self.position(|agent| self.run.destination_position(agent))
    }

    fn position(&self, find: impl FnOnce(&Agent) -> Option<[f32; 3]>) -> Vector3 {
        let position = self.performer().and_then(|agent| find(&agent));
        position.map_or(Vector3::INF, Vector3::from_array)
    }

    fn payload(&self) -> Variant {
        if self.run.ended.get().is_none()
            && let Some(agent) = self.performer()
            && let Some(payload) = agent.payload(&self.run)
        {
            self.run.payload.replace(payload);
        }
        alive(&self.run.payload.borrow())
    }

    fn finish(&self, outcome: Outcome) {
        let ticket = self.run.in_crowd.ticket();
        if self.performer().is_some() {
            answer(runtime().command(|crowd| Ok(crowd.finish(ticket, outcome))));
        }
    }
}

#[godot_api]
impl AppetiteRun {
    /// Finishes this step: the next one begins, or after the last, the action ends.
    #[func(gd_self)]
    fn done(this: Gd<Self>) {
        State::of(&this).finish(Outcome::Done);
    }

    /// Ends the action, and keeps the agent from trying it on this target again for its `retry` time.
    #[func(gd_self)]
    fn fail(this: Gd<Self>) {
        State::of(&this).finish(Outcome::Failed);
    }

    /// As `AppetiteAgent.claim`, but does nothing if the agent has moved on.
    #[func(gd_self)]
    fn claim(this: Gd<Self>, kind: String, target: Variant) -> Error {
        Self::while_current(&this, |agent| AppetiteAgent::claim(agent, kind, target))
    }

    /// As `AppetiteAgent.release`, but does nothing if the agent has moved on.
    #[func(gd_self)]
    fn release(this: Gd<Self>, kind: String, target: Variant) -> Error {
        Self::while_current(&this, |agent| AppetiteAgent::release(agent, kind, target))
    }

    /// As `AppetiteAgent.tell`, of this run's target, even if its node is gone.
    #[func(gd_self)]
    fn tell(this: Gd<Self>, radius: f32) -> Error {
        let state = State::of(&this);
        let run = &state.run;
        status(
            state
                .performer()
                .map_or(Ok(()), |agent| match run.target_key {
                    Some((_, id)) => {
                        runtime().tell(&agent, &run.step.kind.to_string(), Some(id), radius)
                    }
                    None => Err(appetite::Error::TargetNotTaken(
                        run.step.action.to_string().into(),
                    )
                    .into()),
                }),
        )
    }

    /// Whether the agent is still at this step.
    #[func(gd_self)]
    fn is_current(this: Gd<Self>) -> bool {
        State::of(&this).is_current()
    }

    #[func]
    fn get_agent(&self) -> Option<Gd<AppetiteAgent>> {
        self.state.run.agent.try_to().ok()
    }

    #[func]
    fn get_actor(&self) -> Option<Gd<Node>> {
        self.state.run.actor.try_to().ok()
    }

    #[func]
    fn get_target(&self) -> Variant {
        alive(&self.state.run.target)
    }

    #[func]
    fn get_payload(&self) -> Variant {
        self.state.payload()
    }

    #[func]
    fn get_elapsed(&self) -> f64 {
        self.state.seconds_since(self.state.run.started)
    }

    #[func]
    fn get_step_elapsed(&self) -> f64 {
        self.state.seconds_since(self.state.run.step_started)
    }

    #[func]
    fn get_target_position(&self) -> Vector3 {
        self.state.target_position()
    }

    #[func]
    fn get_memory(&self) -> VarDictionary {
        let memory = self.state.performer().zip(self.state.run.target_key);
        let memory =
            memory.and_then(|(agent, (_, id))| agent.memory(&self.kind.to_string(), id).ok());
        memory.unwrap_or_default()
    }

    #[func]
    fn get_destination(&self) -> Variant {
        let pick = self.state.job().to;
        alive(
            pick.as_ref()
                .map_or(&self.state.run.target, |pick| &pick.value),
        )
    }

    #[func]
    fn get_destination_position(&self) -> Vector3 {
        self.state.destination_position()
    }

    #[func]
    fn get_needs(&self) -> VarDictionary {
        by_name(
            self.state.job().needs.iter().map(|(label, picks)| {
                (&**label, list(picks.iter().map(|pick| alive(&pick.value))))
            }),
        )
    }

    #[func]
    fn get_leader(&self) -> Option<Gd<AppetiteAgent>> {
        let leader = runtime().agents.get(self.state.job().leader?)?;
        Some(leader.node.clone().cast())
    }
}
