//! What a game writes to give an agent goals, and when it is called.

use super::act::doing;
use crate::hash::GOLDEN;
use crate::{AgentId, Crowd, Error, Field, Key, Kind, Memory, Position, Pursued, Target, TargetId};
use std::any::Any;
use std::collections::BTreeMap;
use std::time::Duration;

/// Keeps one agent's goals of one kind, each with a payload of the type `P`, in a world of the type `W`.
///
/// A function or closure with the arguments of [`generate`](Self::generate) is a generator too.
pub trait GoalGenerator<W, P = ()> {
    /// Lists all the goals that the agent has now. An id that was listed the last time is the same
    /// goal, with new values. One that is left out is dropped. A memory stays if it is `seen`, or was not listed the last time.
    fn generate(&mut self, world: &W, goals: &mut Goals<P>);
}

impl<W, P, F: FnMut(&W, &mut Goals<P>)> GoalGenerator<W, P> for F {
    fn generate(&mut self, world: &W, goals: &mut Goals<P>) {
        self(world, goals);
    }
}

/// The list that a [`GoalGenerator`] fills in.
#[derive(Debug)]
pub struct Goals<'a, P = ()> {
    crowd: &'a mut Crowd,
    agent: AgentId,
    kind: Kind,
    payloads: &'a mut BTreeMap<TargetId, P>,
    pursued: Pursued,
    refusal: Option<Error>,
}

impl<P> Goals<'_, P> {
    /// Whose goals they are.
    pub fn agent(&self) -> AgentId {
        self.agent
    }

    /// The one that the agent is acting on. Leaving it out ends that action, as the loss of any target does.
    pub fn pursued(&self) -> Option<TargetId> {
        let run = doing(self.crowd, self.agent)?;
        run.target().filter(|_| run.kind() == Some(self.kind))
    }

    /// Keeps the goal that the agent is acting on as it is, even if it is left out.
    pub fn keep_pursued(&mut self) {
        self.pursued = Pursued::Keep;
    }

    /// Lists a goal. Its values lie over those of the shared target of this id, if there is one.
    pub fn add(&mut self, id: impl Into<TargetId>, payload: P) -> Goal<'_> {
        let id = id.into();
        self.payloads.insert(id, payload);
        // A goal has only the values that it is given now, but a memory keeps what was sensed.
        if memory(self.crowd, self.agent, self.kind, id).is_none() {
            // If this is refused, so is the next command.
            _ = self.crowd.remove_goal(self.agent, self.kind, id);
        }
        let goal = Goal {
            crowd: self.crowd,
            target: Target::new(self.kind, id).goal_of(self.agent),
            refusal: &mut self.refusal,
        };
        goal.set(|target| target)
    }
}

fn memory(crowd: &Crowd, agent: AgentId, kind: Kind, id: TargetId) -> Option<Memory> {
    crowd.agent(agent).ok()?.target(kind, id).ok()??.memory()
}

/// A goal that has just been listed. If the crowd refuses one of its values, the director returns that error.
#[derive(Debug)]
pub struct Goal<'a> {
    crowd: &'a mut Crowd,
    target: Target<'static>,
    refusal: &'a mut Option<Error>,
}

impl Goal<'_> {
    /// Says where it is.
    pub fn at(self, position: impl Into<Position>) -> Self {
        self.set(|target| target.at(position))
    }

    /// Gives one of its fields a value.
    pub fn field(self, field: impl Key<Field>, value: f32) -> Self {
        let fields = [(field, value)];
        self.set(|target| target.fields(&fields))
    }

    /// Says how many agents may claim it, in place of the `capacity` in this one's brain.
    pub fn capacity(self, capacity: u32) -> Self {
        self.set(|target| target.capacity(capacity))
    }

    fn set<'f, F: Key<Field> + 'f>(
        self,
        with: impl FnOnce(Target<'f>) -> Target<'f, Kind, F>,
    ) -> Self {
        if let Err(error) = self.crowd.set_target(with(self.target)) {
            self.refusal.get_or_insert(error);
        }
        self
    }
}

/// A generator with its types hidden, and the payloads that it last gave.
pub(super) trait Generator<W>: Send {
    fn generate(
        &mut self,
        crowd: &mut Crowd,
        world: &W,
        agent: AgentId,
        kind: Kind,
    ) -> Result<(), Error>;
    fn payload(&self, id: TargetId) -> Option<&dyn Any>;
}

pub(super) fn erased<W, P: Send + 'static>(
    generator: impl GoalGenerator<W, P> + Send + 'static,
) -> Box<dyn Generator<W>> {
    Box::new(Generated {
        generator,
        payloads: BTreeMap::new(),
    })
}

struct Generated<G, P> {
    generator: G,
    payloads: BTreeMap<TargetId, P>,
}

impl<W, P: Send + 'static, G: GoalGenerator<W, P> + Send> Generator<W> for Generated<G, P> {
    fn generate(
        &mut self,
        crowd: &mut Crowd,
        world: &W,
        agent: AgentId,
        kind: Kind,
    ) -> Result<(), Error> {
        let mut old_payloads = std::mem::take(&mut self.payloads);
        let mut goals = Goals {
            crowd,
            agent,
            kind,
            payloads: &mut self.payloads,
            pursued: Pursued::Drop,
            refusal: None,
        };
        self.generator.generate(world, &mut goals);
        let kept = goals.pursued().filter(|_| goals.pursued == Pursued::Keep);
        let Goals {
            pursued, refusal, ..
        } = goals;
        let mut sensed = crowd.agent(agent)?.goals(kind)?;
        sensed.retain(|&id| {
            memory(crowd, agent, kind, id)
                .is_some_and(|it| it.seen || !old_payloads.contains_key(&id))
        });
        let stays = |id| self.payloads.contains_key(&id) || sensed.binary_search(&id).is_ok();
        crowd.retain_goals(agent, kind, stays, pursued)?;
        if let Some((id, payload)) = kept.and_then(|id| old_payloads.remove_entry(&id)) {
            self.payloads.entry(id).or_insert(payload);
        }
        refusal.map_or(Ok(()), Err)
    }

    fn payload(&self, id: TargetId) -> Option<&dyn Any> {
        Some(self.payloads.get(&id)?)
    }
}

/// Says when a generator is due: in its first frame, and then once in each interval.
pub(super) struct Timer {
    interval: u128,
    /// Nanoseconds since it was last due.
    waited: u128,
    is_new: bool,
}

impl Timer {
    pub fn new(interval: Duration, agent: AgentId) -> Self {
        // As with turns, ids are spread over the interval, so that the cost is even from frame to frame.
        let phase = agent.get().wrapping_mul(GOLDEN) >> 32;
        Self {
            interval: interval.as_nanos().max(1),
            waited: (interval.as_nanos() * u128::from(phase)) >> 32,
            is_new: true,
        }
    }

    pub fn is_due_after(&mut self, dt: Duration) -> bool {
        let waited = self.waited + dt.as_nanos();
        self.waited = waited % self.interval;
        std::mem::take(&mut self.is_new) || waited >= self.interval
    }
}
