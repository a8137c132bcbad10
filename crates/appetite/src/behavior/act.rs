//! What a game writes to perform an action.

use crate::{AgentId, AgentView, Crowd, Kind, Outcome, Reason, Run, TargetId};
use std::time::Duration;

/// Performs one action in a world of the type `W`.
///
/// `P` is the payload of the goals that it acts on. With `()` it can act on anything, or on nothing.
/// Each run gets a fresh clone, so its fields can hold that run's state. A function or closure with
/// the arguments of [`update`](Self::update) is a behaviour too.
pub trait Behavior<W, P = ()> {
    /// The action starts. After a load, that may be at a later step than the first.
    fn start(&mut self, _world: &mut W, _act: &mut Act<P>) {}

    /// One frame of the present step, which lasts until you call [`Act::done`] or [`Act::fail`].
    fn update(&mut self, world: &mut W, act: &mut Act<P>);

    /// The action is over. This is called exactly once for each start, even if the agent is gone.
    fn end(&mut self, _world: &mut W, _act: &mut Act<P>, _reason: Reason) {}

    /// While this says no, the agent is [locked](Crowd::lock). It is asked after the start, each
    /// update and each change of step.
    fn is_interruptible(&self, _world: &W, _act: &Act<P>) -> bool {
        true
    }
}

impl<W, P, F: FnMut(&mut W, &mut Act<P>)> Behavior<W, P> for F {
    fn update(&mut self, world: &mut W, act: &mut Act<P>) {
        self(world, act);
    }
}

/// What a [`Behavior`] knows of the run that it performs.
#[derive(Debug)]
pub struct Act<'a, P = ()> {
    pub(super) crowd: &'a mut Crowd,
    pub(super) progress: &'a Progress,
    pub(super) payload: &'a P,
    pub(super) dt: Duration,
    pub(super) is_resumed: bool,
    /// The step that `done` began.
    pub(super) next: Option<Run>,
}

/// The step that a run is at, and how long it has been there.
#[derive(Debug)]
pub(super) struct Progress {
    pub run: Run,
    /// A copy, so that a behaviour can hold it while it gives commands.
    step: String,
    /// As the crowd last gave it, since the step is over by the time of `end`.
    pub elapsed: Duration,
}

impl Progress {
    pub fn new(crowd: &Crowd, run: Run) -> Self {
        let step = run.step().map(|step| crowd.name(step));
        Self {
            run,
            step: step.unwrap_or(crowd.name(run.action())).into(),
            elapsed: Duration::ZERO,
        }
    }
}

impl<'a, P> Act<'a, P> {
    /// Who acts.
    pub fn agent(&self) -> AgentId {
        self.progress.run.agent()
    }

    /// The target, if the action takes one.
    pub fn target(&self) -> Option<TargetId> {
        self.progress.run.target()
    }

    /// The goal's payload as its generator last gave it. It stays when the goal is dropped.
    pub fn payload(&self) -> &'a P {
        self.payload
    }

    /// The name of the present step, or of the action if it has no steps.
    pub fn step(&self) -> &'a str {
        &self.progress.step
    }

    /// How long ago the present step began, pauses aside. In `end`, what it was at the last call.
    pub fn step_elapsed(&self) -> Duration {
        self.progress.elapsed
    }

    /// In an exit step: the reason that the run will end with.
    pub fn exit_reason(&self) -> Option<Reason> {
        self.view()?.exit_reason()
    }

    /// The kind and id of where the step takes place: the first pick of its `to`, or else the action's target.
    pub fn destination(&self) -> Option<(Kind, TargetId)> {
        self.view()?.destination()
    }

    /// Where the agent knows that to be: for a memory, where it was last sensed.
    pub fn destination_position(&self) -> Option<[f32; 3]> {
        self.view()?.destination_position()
    }

    /// How long a step that has `seconds` takes in all.
    pub fn step_seconds(&self) -> Option<Duration> {
        self.view()?.step_seconds()
    }

    fn view(&self) -> Option<AgentView<'_>> {
        let agent = self.crowd.agent(self.agent()).ok();
        agent.filter(|_| is_current(self.crowd, self.run()))
    }

    /// Whether the run began before a save, and a load has set it going again.
    pub fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    /// The length of this frame in an update, and zero elsewhere.
    pub fn dt(&self) -> Duration {
        self.dt
    }

    /// The action, the step and the ticket, as handles.
    pub fn run(&self) -> Run {
        self.progress.run
    }

    /// For any command or question, such as to claim a further target or to despawn this agent.
    pub fn crowd(&mut self) -> &mut Crowd {
        self.crowd
    }

    /// Begins the next step, or ends the action after the last. Harmless if the step is over already.
    pub fn done(&mut self) {
        if self.crowd.finish(self.run().ticket(), Outcome::Done) {
            self.next = doing(self.crowd, self.agent());
        }
    }

    /// Ends the action, and bars this option for its `retry`. Harmless if the step is over already.
    pub fn fail(&mut self) {
        self.crowd.finish(self.run().ticket(), Outcome::Failed);
    }
}

/// What an agent runs, if it exists and is not idle.
pub(super) fn doing(crowd: &Crowd, agent: AgentId) -> Option<Run> {
    crowd.agent(agent).ok()?.doing()
}

/// Events are read after the fact, so the run that one speaks of may be over.
pub(super) fn is_current(crowd: &Crowd, run: Run) -> bool {
    // By the ticket alone, since a reload can move the step to another index.
    doing(crowd, run.agent()).map(|now| now.ticket()) == Some(run.ticket())
}
