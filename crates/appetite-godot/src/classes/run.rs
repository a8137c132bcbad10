//! `AppetiteRun`

use crate::convert::alive;
use crate::refusal::answer;
use crate::stage::{Member, StepView, stage};
use appetite::{Kind, Outcome, TargetId, Ticket};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

#[derive(Clone)]
pub struct RunFacts {
    pub member: Weak<Member>,
    pub agent: Variant,
    pub actor: Variant,
    pub aim: Option<(Kind, TargetId)>,
    pub target: Variant,
    /// The last that was seen.
    pub payload: RefCell<Variant>,
    pub ticket: Ticket,
    pub step: Rc<StepView>,
    pub score: f32,
    pub resumed: bool,
    /// By the agent's clock.
    pub started: f64,
    pub step_started: f64,
}

/// One step of an action that an agent is performing.
///
/// Each step has its own, so it is safe to keep one across an `await`: if the agent has moved on
/// meanwhile, `done()` and `fail()` do nothing.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct AppetiteRun {
    pub(crate) facts: RunFacts,
    pub(crate) ended: Cell<Option<f64>>,
    pub(crate) has_lost_target: Cell<bool>,
    /// The agent that chose it.
    #[var(get, no_set)]
    agent: PhantomVar<Option<Gd<super::AppetiteAgent>>>,
    /// The node that the agent decides for.
    #[var(get, no_set)]
    actor: PhantomVar<Option<Gd<Node>>>,
    /// The action's name in the brain.
    #[var(no_set)]
    action: StringName,
    /// The step's name, or the action's if it has no steps.
    #[var(no_set)]
    step: StringName,
    /// Counted from 0.
    #[var(no_set)]
    step_index: i64,
    /// The kind of its target. Empty if it takes none.
    #[var(no_set)]
    kind: StringName,
    /// The node or value that it acts on. Null if it takes none, or that has been freed.
    #[var(get, no_set, usage_flags = [NIL_IS_VARIANT])]
    target: PhantomVar<Variant>,
    /// What its goal or target carries, or failing that the target itself. It outlasts their removal.
    #[var(get, no_set, usage_flags = [NIL_IS_VARIANT])]
    payload: PhantomVar<Variant>,
    /// The action's `meta` in the brain. Read-only.
    #[var(no_set)]
    meta: VarDictionary,
    /// The step's `meta` in the brain. Read-only.
    #[var(no_set)]
    step_meta: VarDictionary,
    /// The score that the action started with. NAN if it was ordered or resumed.
    #[var(no_set)]
    score: f32,
    /// Whether the action began before a save, and has been set going again by loading it.
    #[var(no_set)]
    resumed: bool,
    /// Seconds since the action started, pauses aside.
    #[var(get, no_set)]
    elapsed: PhantomVar<f64>,
    /// Seconds since this step began, pauses aside.
    #[var(get, no_set)]
    step_elapsed: PhantomVar<f64>,
    /// Where the agent knows its target to be. In 2D, take x and y. `Vector3.INF` if it is nowhere, or gone.
    #[var(get, no_set)]
    target_position: PhantomVar<Vector3>,
}

impl AppetiteRun {
    pub fn new(facts: RunFacts) -> Gd<Self> {
        Gd::from_object(Self {
            action: facts.step.action.clone(),
            kind: facts.step.kind.clone(),
            meta: facts.step.action_meta.clone(),
            step: facts.step.name.clone(),
            step_meta: facts.step.meta.clone(),
            step_index: facts.step.index as i64,
            score: facts.score,
            resumed: facts.resumed,
            facts,
            ended: Cell::default(),
            has_lost_target: Cell::default(),
            agent: PhantomVar::default(),
            actor: PhantomVar::default(),
            target: PhantomVar::default(),
            payload: PhantomVar::default(),
            elapsed: PhantomVar::default(),
            step_elapsed: PhantomVar::default(),
            target_position: PhantomVar::default(),
        })
    }

    /// The next step of the same action.
    pub fn after(before: &Gd<Self>, ticket: Ticket, step: Rc<StepView>) -> Gd<Self> {
        let before = before.bind();
        let step_started = before.now();
        before.ended.set(Some(step_started));
        Self::new(RunFacts {
            ticket,
            step,
            step_started,
            ..before.facts.clone()
        })
    }

    fn member(&self) -> Option<Rc<Member>> {
        self.facts
            .member
            .upgrade()
            .filter(|member| member.is_in_crowd())
    }

    fn now(&self) -> f64 {
        let clock = || Some(self.member()?.clock.get());
        self.ended
            .get()
            .or_else(clock)
            .unwrap_or(self.facts.step_started)
    }

    fn finish(this: &Gd<Self>, outcome: Outcome) {
        let member = this.bind().member();
        let ticket = this.bind().facts.ticket;
        if let Some(member) = member {
            answer(member.command(|crowd, _| Ok(crowd.finish(ticket, outcome))));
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

    /// Whether the agent is still at this step.
    #[func]
    fn is_current(&self) -> bool {
        let current = self.member().and_then(|member| member.run.borrow().clone());
        current.is_some_and(|run| run.bind().facts.ticket == self.facts.ticket)
    }

    #[func]
    fn get_agent(&self) -> Option<Gd<super::AppetiteAgent>> {
        self.facts.agent.try_to().ok()
    }

    #[func]
    fn get_actor(&self) -> Option<Gd<Node>> {
        self.facts.actor.try_to().ok()
    }

    #[func]
    fn get_target(&self) -> Variant {
        alive(&self.facts.target)
    }

    #[func]
    fn get_payload(&self) -> Variant {
        let member = self.member();
        let kind_name = self.kind.to_string();
        let newest = member
            .zip(self.facts.aim)
            .and_then(|(member, (kind, id))| stage().payload(&member, kind, &kind_name, id.get()));
        if let Some(newest) = newest.filter(|_| self.ended.get().is_none()) {
            self.facts.payload.replace(newest);
        }
        alive(&self.facts.payload.borrow())
    }

    #[func]
    fn get_elapsed(&self) -> f64 {
        self.now() - self.facts.started
    }

    #[func]
    fn get_step_elapsed(&self) -> f64 {
        self.now() - self.facts.step_started
    }

    #[func]
    fn get_target_position(&self) -> Vector3 {
        let known = self
            .member()
            .zip(self.facts.aim)
            .and_then(|(member, (kind, id))| {
                stage().position_of(&member, kind, &self.kind.to_string(), id.get())
            });
        known.map_or(Vector3::INF, Vector3::from_array)
    }
}
