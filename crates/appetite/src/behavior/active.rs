//! One run of a behaviour, from its start to its end.

use super::act::{Act, Behavior, Progress, is_current};
use crate::{Crowd, Error, Event, Reason, Run};
use std::any::{Any, type_name};
use std::time::Duration;

/// A behaviour with its types hidden: it makes an active behaviour from a start and a payload.
pub(super) type Factory<W> = Box<dyn Fn(&Crowd, Event, Option<&dyn Any>) -> Started<W> + Send>;

/// An active behaviour, or the name of the type of payload that is missing.
pub(super) type Started<W> = Result<Box<dyn ActiveBehavior<W>>, &'static str>;

/// A run owns copies of its behaviour and its payload, so that `end` can be called even after both were removed.
pub(super) trait ActiveBehavior<W>: Send {
    fn run(&self) -> Run;
    fn set_payload(&mut self, payload: &dyn Any);
    fn start(&mut self, crowd: &mut Crowd, world: &mut W) -> Result<(), Error>;
    fn step(&mut self, crowd: &mut Crowd, world: &mut W, run: Run) -> Result<(), Error>;
    fn update(&mut self, crowd: &mut Crowd, world: &mut W, dt: Duration) -> Result<(), Error>;
    fn end(self: Box<Self>, crowd: &mut Crowd, world: &mut W, reason: Reason);
}

pub(super) fn factory<W: 'static, P: Clone + Send + 'static>(
    behavior: impl Behavior<W, P> + Clone + Send + 'static,
) -> Factory<W> {
    Box::new(move |crowd, start, payload| {
        let payload = payload.and_then(<dyn Any>::downcast_ref::<P>);
        // A behaviour that takes `()` needs no goal.
        let payload = payload.or((&() as &dyn Any).downcast_ref());
        Ok(Box::new(Running {
            payload: payload.ok_or(type_name::<P>())?.clone(),
            behavior: behavior.clone(),
            progress: Progress::new(crowd, start.run()),
            is_resumed: start.is_resumed(),
            // A save may hold a lock that this behaviour once asked for.
            locked: (!start.is_resumed()).then_some(false),
        }))
    })
}

struct Running<B, P> {
    behavior: B,
    payload: P,
    progress: Progress,
    is_resumed: bool,
    /// The lock as the crowd was last told it. Only changes are passed on, so that a lock set by the game stays.
    locked: Option<bool>,
}

impl<B, P> Running<B, P> {
    fn call<R>(
        &mut self,
        crowd: &mut Crowd,
        dt: Duration,
        method: impl FnOnce(&mut B, &mut Act<P>) -> R,
    ) -> R {
        if is_current(crowd, self.progress.run)
            && let Ok(agent) = crowd.agent(self.progress.run.agent())
        {
            self.progress.elapsed = agent.step_elapsed().unwrap_or_default();
        }
        let mut act = Act {
            crowd,
            progress: &self.progress,
            payload: &self.payload,
            dt,
            is_resumed: self.is_resumed,
            next: None,
        };
        let answer = method(&mut self.behavior, &mut act);
        // The step's event may be read only after the next tick, which is too late to lock.
        if let Some(next) = act.next {
            self.progress = Progress::new(crowd, next);
        }
        answer
    }

    fn update_lock<W>(&mut self, crowd: &mut Crowd, world: &W) -> Result<(), Error>
    where
        B: Behavior<W, P>,
    {
        if !is_current(crowd, self.progress.run) {
            return Ok(());
        }
        let locked = !self.call(crowd, Duration::ZERO, |behavior, act| {
            behavior.is_interruptible(world, act)
        });
        if self.locked.replace(locked) != Some(locked) {
            crowd.lock(self.progress.run.agent(), locked)?;
        }
        Ok(())
    }
}

impl<W, P, B> ActiveBehavior<W> for Running<B, P>
where
    P: Clone + Send + 'static,
    B: Behavior<W, P> + Send,
{
    fn run(&self) -> Run {
        self.progress.run
    }

    fn set_payload(&mut self, payload: &dyn Any) {
        if let Some(payload) = payload.downcast_ref() {
            self.payload.clone_from(payload);
        }
    }

    fn start(&mut self, crowd: &mut Crowd, world: &mut W) -> Result<(), Error> {
        self.call(crowd, Duration::ZERO, |behavior, act| {
            behavior.start(world, act);
        });
        self.update_lock(crowd, world)
    }

    fn step(&mut self, crowd: &mut Crowd, world: &mut W, run: Run) -> Result<(), Error> {
        // A step that the behaviour began itself is under way already.
        if run.ticket().count() <= self.progress.run.ticket().count() {
            return Ok(());
        }
        self.progress = Progress::new(crowd, run);
        self.update_lock(crowd, world)
    }

    fn update(&mut self, crowd: &mut Crowd, world: &mut W, dt: Duration) -> Result<(), Error> {
        let run = self.progress.run;
        if !is_current(crowd, run) || crowd.agent(run.agent())?.is_paused() {
            return Ok(());
        }
        self.call(crowd, dt, |behavior, act| behavior.update(world, act));
        self.update_lock(crowd, world)
    }

    fn end(mut self: Box<Self>, crowd: &mut Crowd, world: &mut W, reason: Reason) {
        self.call(crowd, Duration::ZERO, |behavior, act| {
            behavior.end(world, act, reason);
        });
    }
}
