//! Hearing and memories, by entities.

use crate::goals::Fields;
use crate::{Appetite, Run};
use appetite::{AgentView, Error, Kind, TargetId, TargetView};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use std::time::Duration;

/// A noise, for [`Appetite::emit`].
///
/// ```
/// # use {bevy_appetite::prelude::*, bevy_ecs::prelude::*, bevy_math::Vec3};
/// fn step(appetite: &mut Appetite, thief: Entity, at: Vec3) -> Result {
///     Ok(appetite.emit("intruder", Stimulus::new(at, 6.0).of(thief).awareness(0.25))?)
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Stimulus {
    position: [f32; 3],
    radius: f32,
    source: Option<Entity>,
    awareness: f32,
    fields: Fields,
}

/// What an agent remembers of one target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// The entity, which may have been despawned. `None` for a noise of no entity, or for what a load has found no entity for.
    pub target: Option<Entity>,
    /// Where it was last seen, heard or set. `None` if it never had a position.
    pub position: Option<Vec3>,
    /// How long ago that was.
    pub age: Duration,
    /// How sure the agent is, from 0 to 1.
    pub awareness: f32,
    /// Whether it was in sight at the agent's last turn.
    pub seen: bool,
}

impl Memory {
    fn of(target: TargetView) -> Option<Self> {
        let memory = target.memory()?;
        Some(Self {
            target: Entity::try_from_bits(target.id().get()),
            position: target.position().map(Vec3::from),
            age: memory.age,
            awareness: memory.awareness,
            seen: memory.seen,
        })
    }

    pub(crate) fn all(agent: AgentView, kind: Kind) -> Result<Vec<Self>, Error> {
        let memory = |id| Self::of(agent.target(kind, id).ok()??);
        Ok(agent.goals(kind)?.into_iter().filter_map(memory).collect())
    }
}

impl Stimulus {
    /// A noise that stands for itself, such as a crash. It reaches as far as `radius` times an agent's `hearing`.
    pub fn new(at: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self {
            position: at.into(),
            radius,
            source: None,
            awareness: 1.0,
            fields: Fields::default(),
        }
    }

    /// Makes it news of an entity, as a footstep is. It adds to the memory that a hearer has of that entity.
    pub fn of(self, source: Entity) -> Self {
        Self {
            source: Some(source),
            ..self
        }
    }

    /// How much awareness each hearer gains: above 0, and at most 1, which is the default.
    pub fn awareness(self, awareness: f32) -> Self {
        Self { awareness, ..self }
    }

    /// Gives a field a value, in each hearer's memory.
    pub fn field(mut self, name: impl Into<String>, value: f32) -> Self {
        self.fields.numbers.push((name.into(), value));
        self
    }

    /// Gives a field one of its `values`, by name.
    pub fn named_field(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.fields.names.push((name.into(), value.into()));
        self
    }
}

/// Senses
impl Appetite {
    /// Wakes each agent in earshot, and gives it a memory or adds to the one that it has.
    ///
    /// Some brain must give the kind `forget` or `sight`. That is not checked while there are no agents, or brains are loading.
    pub fn emit(&mut self, kind: &str, stimulus: Stimulus) -> Result<(), Error> {
        let is_early = self.crowd.agent_count() == 0 || !self.waiting.is_empty();
        if is_early && self.crowd.handle::<Kind>(kind).is_err() {
            return Ok(());
        }
        let id = match stimulus.source {
            Some(source) => source.to_bits(),
            None => self.unused_ids.next(),
        };
        let fields = stimulus.fields.values(kind, &self.crowd)?;
        let at = self.flatten(stimulus.position);
        let given = appetite::Stimulus::new(kind, id, at, stimulus.radius);
        self.crowd
            .emit(given.awareness(stimulus.awareness).fields(&fields))
    }

    /// A shout: passes an agent's memory of a target on to those in earshot who know less. With no such memory, nothing happens.
    pub fn tell(
        &mut self,
        agent: Entity,
        kind: &str,
        target: Entity,
        radius: f32,
    ) -> Result<(), Error> {
        self.crowd
            .tell(agent.to_bits(), kind, target.to_bits(), radius)
    }

    /// As [`tell`](Self::tell), of a run's target, which need have no entity.
    pub fn tell_with(&mut self, run: &Run, radius: f32) -> Result<(), Error> {
        let target = run.in_crowd.kind().zip(run.in_crowd.target());
        let (kind, id) = target.ok_or_else(|| Error::TargetNotTaken(run.action().into()))?;
        self.crowd.tell(run.in_crowd.agent(), kind, id, radius)
    }

    /// Removes everybody's memory of an entity, or goal on it, as when the player respawns or a pool reuses the entity.
    pub fn forget(&mut self, kind: &str, target: Entity) -> Result<(), Error> {
        let kind: Kind = self.crowd.handle(kind)?;
        for payloads in self.goals.payloads.values_mut() {
            payloads.remove(&(kind, target));
        }
        self.crowd.remove_goals_on(kind, target.to_bits())
    }

    /// What an agent remembers of an entity, if anything.
    pub fn memory(
        &self,
        agent: Entity,
        kind: &str,
        target: Entity,
    ) -> Result<Option<Memory>, Error> {
        self.memory_of(agent, self.crowd.handle(kind)?, target.to_bits().into())
    }

    /// All of an agent's memories of a kind.
    pub fn memories(&self, agent: Entity, kind: &str) -> Result<Vec<Memory>, Error> {
        Memory::all(self.agent(agent)?, self.crowd.handle(kind)?)
    }

    pub(crate) fn memory_of(
        &self,
        agent: Entity,
        kind: Kind,
        id: TargetId,
    ) -> Result<Option<Memory>, Error> {
        Ok(self.agent(agent)?.target(kind, id)?.and_then(Memory::of))
    }
}
