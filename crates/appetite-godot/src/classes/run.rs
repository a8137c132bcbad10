//! `AppetiteRun`

use super::AppetiteAgent;
use crate::convert::{alive, by_name, list};
use crate::global::runtime;
use crate::refusal::{answer, status};
use crate::runtime::{Agent, Job, Run};
use appetite::Outcome;
use godot::global::Error;
use godot::prelude::*;
use std::rc::{Rc, Weak};
use std::time::Duration;

/// One step of an action that an agent is performing.
///
/// Each step has its own run, which is safe to keep across an `await`: if the agent has moved on
/// meanwhile, `done()` and `fail()` do nothing.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct AppetiteRun {
    run: Rc<Run>,
    performer: Weak<Agent>,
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
    #[var(get, no_set)]
    exit_reason: PhantomVar<StringName>,
    /// How long the step takes in all, if the brain gives it `seconds`. Otherwise NAN.
    #[var(get, no_set)]
    step_seconds: PhantomVar<f64>,
    /// Whether the step needs no `done()`, since it has `seconds` or `meet`.
    #[var(get, no_set)]
    finishes_by_itself: PhantomVar<bool>,
}

impl AppetiteRun {
    pub fn wrap(agent: &Rc<Agent>, run: Rc<Run>) -> Variant {
        let object = Gd::from_object(Self {
            action: run.step.action.clone(),
            kind: run.step.kind.clone(),
            meta: run.step.action_meta.clone(),
            step: run.step.name.clone(),
            step_meta: run.step.meta.clone(),
            step_index: run.step.index as i64,
            score: run.score,
            resumed: run.is_resumed,
            run,
            performer: Rc::downgrade(agent),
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
            exit_reason: PhantomVar::default(),
            step_seconds: PhantomVar::default(),
            finishes_by_itself: PhantomVar::default(),
        });
        object.to_variant()
    }

    fn performer(&self) -> Option<Rc<Agent>> {
        self.performer.upgrade().filter(|agent| agent.is_in_crowd())
    }

    /// As it is now, or once the step is over, as it began.
    fn job(&self) -> Job {
        let now = self
            .performer()
            .and_then(|agent| Job::of(self.run.in_crowd, &*agent.world.crowd().ok()?, &agent));
        now.unwrap_or_else(|| self.run.job.clone())
    }

    /// Gives the agent a command, unless it has moved on.
    fn while_current(this: &Gd<Self>, command: impl FnOnce(Gd<AppetiteAgent>) -> Error) -> Error {
        let agent = this.bind().get_agent().filter(|_| this.bind().is_current());
        agent.map_or(Error::OK, command)
    }

    fn seconds_since(&self, start: Duration) -> f64 {
        let now = || Some(self.performer()?.clock());
        let end = self
            .run
            .ended
            .get()
            .or_else(now)
            .unwrap_or(self.run.step_started);
        end.saturating_sub(start).as_secs_f64()
    }

    fn finish(this: &Gd<Self>, outcome: Outcome) {
        let ticket = this.bind().run.in_crowd.ticket();
        if this.bind().performer().is_some() {
            answer(runtime().command(|crowd| Ok(crowd.finish(ticket, outcome))));
        }
    }
}

#[godot_api]
impl AppetiteRun {
    /// Finishes this step: the next one begins, or after the last, the action ends.
    #[func(gd_self)]
    fn done(this: Gd<Self>) {
        Self::finish(&this, Outcome::Done);
    }

    /// Ends the action, and keeps the agent from trying it on this target again for its `retry` time.
    #[func(gd_self)]
    fn fail(this: Gd<Self>) {
        Self::finish(&this, Outcome::Failed);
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
        let run = this.bind().run.clone();
        let performer = this.bind().performer();
        status(performer.map_or(Ok(()), |agent| match run.target_key {
            Some((_, id)) => runtime().tell(&agent, &run.step.kind.to_string(), Some(id), radius),
            None => Err(appetite::Error::TargetNotTaken(run.step.action.to_string().into()).into()),
        }))
    }

    /// Whether the agent is still at this step.
    #[func]
    fn is_current(&self) -> bool {
        let ticket =
            |agent: Rc<Agent>| Some(agent.current.borrow().as_ref()?.run.in_crowd.ticket());
        self.performer().and_then(ticket) == Some(self.run.in_crowd.ticket())
    }

    #[func]
    fn get_agent(&self) -> Option<Gd<AppetiteAgent>> {
        self.run.agent.try_to().ok()
    }

    #[func]
    fn get_actor(&self) -> Option<Gd<Node>> {
        self.run.actor.try_to().ok()
    }

    #[func]
    fn get_target(&self) -> Variant {
        alive(&self.run.target)
    }

    #[func]
    fn get_payload(&self) -> Variant {
        if self.run.ended.get().is_none()
            && let Some(agent) = self.performer()
            && let Some(payload) = agent.payload(&self.run)
        {
            self.run.payload.replace(payload);
        }
        alive(&self.run.payload.borrow())
    }

    #[func]
    fn get_elapsed(&self) -> f64 {
        self.seconds_since(self.run.started)
    }

    #[func]
    fn get_step_elapsed(&self) -> f64 {
        self.seconds_since(self.run.step_started)
    }

    #[func]
    fn get_target_position(&self) -> Vector3 {
        let position = self
            .performer()
            .and_then(|agent| agent.target_position(&self.run));
        position.map_or(Vector3::INF, Vector3::from_array)
    }

    #[func]
    fn get_memory(&self) -> VarDictionary {
        let memory = self.performer().zip(self.run.target_key);
        let memory =
            memory.and_then(|(agent, (_, id))| agent.memory(&self.kind.to_string(), id).ok());
        memory.unwrap_or_default()
    }

    #[func]
    fn get_destination(&self) -> Variant {
        alive(
            self.job()
                .to
                .as_ref()
                .map_or(&self.run.target, |pick| &pick.value),
        )
    }

    #[func]
    fn get_destination_position(&self) -> Vector3 {
        let Some(pick) = self.job().to else {
            return self.get_target_position();
        };
        let position = self
            .performer()
            .and_then(|agent| agent.position_of(pick.kind, &pick.kind_name, pick.id));
        position.map_or(Vector3::INF, Vector3::from_array)
    }

    #[func]
    fn get_needs(&self) -> VarDictionary {
        by_name(
            self.job().needs.iter().map(|(label, picks)| {
                (&**label, list(picks.iter().map(|pick| alive(&pick.value))))
            }),
        )
    }

    #[func]
    fn get_leader(&self) -> Option<Gd<AppetiteAgent>> {
        Some(
            runtime()
                .agents
                .get(self.job().leader?)?
                .node
                .clone()
                .cast(),
        )
    }

    #[func]
    fn get_exit_reason(&self) -> StringName {
        self.run
            .exit_reason
            .map_or("", |reason| reason.name())
            .into()
    }

    #[func]
    fn get_step_seconds(&self) -> f64 {
        self.run
            .job
            .seconds
            .map_or(f64::NAN, |length| length.as_secs_f64())
    }

    #[func]
    fn get_finishes_by_itself(&self) -> bool {
        self.run.job.finishes_by_itself
    }
}
