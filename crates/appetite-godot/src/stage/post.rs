//! Turns the crowd's events into signals.
//!
//! An event is written down at once, while its target and payload are still there, and is delivered
//! in the next tick. So a command never calls a handler, and a handler can give any command.

use super::{Member, Stage};
use crate::classes::{Appetite, AppetiteRun, RunFacts};
use crate::convert::is_freed;
use appetite::{Crowd, Moment, Reason, Run};
use godot::prelude::*;
use std::rc::Rc;

pub struct Letter {
    member: Rc<Member>,
    moment: Moment,
    run: Gd<AppetiteRun>,
}

/// Made once, since making a `StringName` takes a look in the engine's table.
pub struct Signals {
    everybody: Gd<Appetite>,
    started: StringName,
    stepped: StringName,
    process: StringName,
    ended: StringName,
}

impl Default for Signals {
    fn default() -> Self {
        Self {
            everybody: Appetite::singleton(),
            started: "action_started".into(),
            stepped: "step_started".into(),
            process: "action_process".into(),
            ended: "action_ended".into(),
        }
    }
}

impl Stage {
    pub(super) fn collect(&self, crowd: &mut Crowd) {
        while let Some(event) = crowd.next_event() {
            let Some(member) = self.member(event.agent().get()) else {
                continue;
            };
            member.is_underway.set(false);
            let moment = event.moment();
            let before = member.run.take();
            let run = match (moment, before) {
                (Moment::End(_), before) => before,
                (Moment::Step, Some(before)) => member.view().map(|view| {
                    AppetiteRun::after(&before, event.ticket(), view.step(event.run(), crowd))
                }),
                _ => self.new_run(
                    &member,
                    event.run(),
                    crowd,
                    event.score(),
                    event.is_resumed(),
                ),
            };
            member
                .run
                .replace(run.clone().filter(|_| moment.reason().is_none()));
            self.post.borrow_mut().extend(run.map(|run| Letter {
                member,
                moment,
                run,
            }));
        }
    }

    pub(super) fn new_run(
        &self,
        member: &Rc<Member>,
        run: Run,
        crowd: &Crowd,
        score: Option<f32>,
        resumed: bool,
    ) -> Option<Gd<AppetiteRun>> {
        let step = member.view()?.step(run, crowd);
        let aim = run.kind().zip(run.target());
        let elapsed = crowd
            .agent(member.id)
            .ok()
            .and_then(|agent| agent.elapsed());
        Some(AppetiteRun::new(RunFacts {
            member: Rc::downgrade(member),
            agent: member.node.to_variant(),
            actor: member.actor(),
            target: aim.map_or(Variant::nil(), |(_, id)| self.thing(id.get())),
            payload: aim
                .and_then(|(kind, id)| self.payload(member, kind, crowd.name(kind), id.get()))
                .unwrap_or_default()
                .into(),
            aim,
            ticket: run.ticket(),
            step,
            score: score.unwrap_or(f32::NAN),
            resumed,
            started: member.clock.get() - elapsed.unwrap_or_default().as_secs_f64(),
            step_started: member.clock.get(),
        }))
    }

    /// `None` if the agent no longer knows the target.
    pub fn payload(
        &self,
        member: &Member,
        kind: appetite::Kind,
        kind_name: &str,
        id: u64,
    ) -> Option<Variant> {
        let of_goal = member
            .goals
            .borrow()
            .get(&(kind, id))
            .map(|goal| (goal.payload.clone(), goal.payload == goal.target));
        let of_place = || Some(self.place(kind_name, id)?.payload.borrow().clone());
        match of_goal {
            Some((payload, false)) => Some(payload),
            Some((target, true)) => of_place()
                .filter(|payload| !payload.is_nil())
                .or(Some(target)),
            None => of_place().map(|payload| {
                if payload.is_nil() {
                    self.thing(id)
                } else {
                    payload
                }
            }),
        }
    }

    /// Delivers what is waiting, and what that brings about, up to a point: handlers can go round in a circle.
    pub(super) fn deliver(&self) {
        const REPLIES: usize = 300;
        let next = || self.post.borrow_mut().pop_front();
        let waiting = self.post.borrow().len();
        for letter in std::iter::from_fn(next).take(waiting * REPLIES) {
            letter.open(&self.signals);
        }
    }

    /// Ends what its signals have told of. What they had yet to tell of never began.
    pub(super) fn bid_farewell(&self, member: &Rc<Member>) {
        member.run.take();
        let Some(run) = member.told.take() else {
            return;
        };
        let post = self.post.borrow();
        let waiting = post
            .iter()
            .filter(|letter| Rc::ptr_eq(&letter.member, member));
        let reason = waiting.filter_map(|letter| letter.moment.reason()).next();
        drop(post);
        self.signals
            .end(member, &run, reason.unwrap_or(Reason::Removed));
    }

    /// One frame of what an agent is doing.
    pub(super) fn perform(&self, member: &Member, delta: &Variant) {
        // This comes for every agent on every frame, so what needs the engine is asked last.
        let is_busy = member.is_underway.get() && !member.has_left.get() && !member.is_paused();
        if !is_busy
            || !member.has_handler.get() && !member.node.has_connections(&self.signals.process)
        {
            return;
        }
        let told = member.told.borrow();
        let Some(run) = told.as_ref() else { return };
        let (handler, has_just_lost_target) = {
            let run = run.bind();
            (
                run.facts.step.handler.clone(),
                is_freed(&run.facts.target) && !run.has_lost_target.replace(true),
            )
        };
        let arguments = [run.to_variant(), delta.clone()];
        drop(told);
        // The next tick will end it, unless it is meant to outlive its target.
        if has_just_lost_target {
            return member.drop_freed_goals(self);
        }
        call(handler, "_execute", &arguments);
        if !member.has_left.get() {
            member
                .node
                .clone()
                .emit_signal(&self.signals.process, &arguments);
        }
    }
}

impl Member {
    /// From now on, its signals speak of this run.
    pub(super) fn tell_of(&self, run: Option<Gd<AppetiteRun>>) {
        self.is_underway
            .set(run.is_some() && *self.run.borrow() == run);
        self.has_handler.set(
            run.as_ref()
                .is_some_and(|run| run.bind().facts.step.handler.is_some()),
        );
        self.told.replace(run);
    }
}

impl Letter {
    fn open(self, signals: &Signals) {
        let Self {
            member,
            moment,
            run,
        } = self;
        if member.has_left.get() {
            return;
        }
        if let Some(reason) = moment.reason() {
            if member.told.take().is_some() {
                signals.end(&member, &run, reason);
            }
            return;
        }
        member.tell_of(Some(run.clone()));
        let arguments = [run.to_variant()];
        let handler = run.bind().facts.step.handler.clone();
        // After any of these it may have left, and have been told of its end.
        let is_there = || !member.has_left.get();
        if moment == Moment::Start {
            emit(&signals.everybody, &signals.started, &arguments);
            is_there().then(|| call(handler, "_start", &arguments));
            is_there().then(|| emit(&member.node, &signals.started, &arguments));
        }
        is_there().then(|| emit(&member.node, &signals.stepped, &arguments));
    }
}

impl Signals {
    fn end(&self, member: &Member, run: &Gd<AppetiteRun>, reason: Reason) {
        let handler = run.bind().facts.step.handler.clone();
        run.bind().ended.set(Some(member.clock.get()));
        let arguments = [
            run.to_variant(),
            StringName::from(reason.name()).to_variant(),
        ];
        emit(&self.everybody, &self.ended, &arguments);
        call(handler, "_end", &arguments);
        if member.node.is_instance_valid() {
            emit(&member.node, &self.ended, &arguments);
        }
    }
}

/// Asking is cheaper than emitting to nobody.
fn emit(from: &Gd<impl Inherits<Object>>, signal: &StringName, arguments: &[Variant]) {
    if from.upcast_ref().has_connections(signal) {
        from.clone().upcast_mut().emit_signal(signal, arguments);
    }
}

fn call(handler: Option<Gd<Object>>, method: &str, arguments: &[Variant]) {
    if let Some(handler) =
        handler.filter(|handler| handler.is_instance_valid() && handler.has_method(method))
    {
        // A callable reports a wrong signature as Godot does, where `call` would panic.
        Callable::from_object_method(&handler, method).call(arguments);
    }
}
