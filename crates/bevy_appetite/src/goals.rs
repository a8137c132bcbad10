//! Goals: targets that one agent alone knows.

use crate::Appetite;
use crate::run::Payload;
use appetite::{Crowd, Error, Kind, Pursued, Target, TargetId};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_platform::collections::HashMap;
use std::any::Any;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A target that one agent alone knows, or knows otherwise than the rest. Nothing is read from its entity.
///
/// ```
/// # use {bevy_appetite::prelude::*, bevy_ecs::prelude::*};
/// fn hear(appetite: &mut Appetite, guard: Entity, thief: Entity) -> Result {
///     let noise = Goal::new(thief).at([3.0, 0.0, 0.0]).field("loudness", 0.8);
///     Ok(appetite.set_goal(guard, "noise", noise)?)
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Goal {
    target: Entity,
    position: Option<[f32; 3]>,
    fields: Fields,
    payload: Option<Payload>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Fields {
    pub numbers: Vec<(String, f32)>,
    pub names: Vec<(String, String)>,
}

impl Fields {
    pub fn values(&self, kind: &str, crowd: &Crowd) -> Result<Vec<(&String, f32)>, Error> {
        let numbers = self
            .numbers
            .iter()
            .map(|(field, value)| Ok((field, *value)));
        let names = self.names.iter();
        let names = names.map(|(field, name)| Ok((field, crowd.field_value(kind, field, name)?)));
        numbers.chain(names).collect()
    }
}

#[derive(Default)]
pub(crate) struct Goals {
    /// Each agent's payloads, by kind and target.
    pub payloads: EntityHashMap<HashMap<(Kind, Entity), Payload>>,
    /// The kind and id of every living entity that has been a goal.
    pub targets: BTreeSet<(String, u64)>,
    /// The memories that the game has set, by agent, kind and target.
    memories: HashMap<(Entity, Kind, Entity), Origin>,
}

/// What first made a memory.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Game,
    Senses,
}

impl Goal {
    /// A goal on an entity. The goal is removed when the entity is despawned or disabled, unless it is a memory, which fades.
    pub fn new(target: Entity) -> Self {
        Self {
            target,
            position: None,
            fields: Fields::default(),
            payload: None,
        }
    }

    /// Where the agent believes the target to be.
    pub fn at(self, position: impl Into<[f32; 3]>) -> Self {
        Self {
            position: Some(position.into()),
            ..self
        }
    }

    /// Gives a field a value.
    pub fn field(mut self, name: impl Into<String>, value: f32) -> Self {
        self.fields.numbers.push((name.into(), value));
        self
    }

    /// Gives a field one of its `values`, by name.
    pub fn named_field(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.fields.names.push((name.into(), value.into()));
        self
    }

    /// Anything of yours, which a [`Run`](crate::Run) on this goal carries.
    pub fn payload(self, payload: impl Any + Send + Sync) -> Self {
        Self {
            payload: Some(Arc::new(payload)),
            ..self
        }
    }
}

/// Goals
impl Appetite {
    /// Adds or updates one goal. What is not given keeps its value.
    pub fn set_goal(&mut self, agent: Entity, kind: &str, goal: Goal) -> Result<(), Error> {
        let handle: Kind = self.crowd.handle(kind)?;
        let id = self.target_id(kind, goal.target)?;
        let was_remembered = self.memory_of(agent, handle, id)?.is_some();
        let fields = goal.fields.values(kind, &self.crowd)?;
        let target = Target::new(handle, id)
            .goal_of(agent.to_bits())
            .fields(&fields);
        let position = goal.position.map(|position| self.flatten(position));
        self.crowd
            .set_target(position.map_or(target, |position| target.at(position)))?;
        self.goals.targets.insert((kind.into(), id.get()));
        let key = (agent, handle, goal.target);
        if was_remembered {
            self.goals.memories.entry(key).or_insert(Origin::Senses);
        } else if self.memory_of(agent, handle, id)?.is_some() {
            self.goals.memories.insert(key, Origin::Game);
        }
        if let Some(payload) = goal.payload {
            let payloads = self.goals.payloads.entry(agent).or_default();
            payloads.insert((handle, goal.target), payload);
        }
        Ok(())
    }

    /// Replaces an agent's goals of a kind, but keeps the goal that the agent is acting on, and the memories that it has by its own senses.
    pub fn set_goals(
        &mut self,
        agent: Entity,
        kind: &str,
        goals: impl IntoIterator<Item = Goal>,
    ) -> Result<(), Error> {
        self.set_goals_with(agent, kind, goals, Pursued::Keep)
    }

    /// Replaces an agent's goals of a kind. `pursued` says what becomes of an unlisted goal that the agent is acting on.
    pub fn set_goals_with(
        &mut self,
        agent: Entity,
        kind: &str,
        goals: impl IntoIterator<Item = Goal>,
        pursued: Pursued,
    ) -> Result<(), Error> {
        let handle: Kind = self.crowd.handle(kind)?;
        let mut listed = BTreeSet::<TargetId>::new();
        for goal in goals {
            listed.insert(goal.target.to_bits().into());
            self.set_goal(agent, kind, goal)?;
        }
        for id in self.agent(agent)?.goals(handle)? {
            if let Some(memory) = self.memory_of(agent, handle, id)? {
                let origin = |target| self.goals.memories.get(&(agent, handle, target));
                if memory.seen || memory.target.and_then(origin) != Some(&Origin::Game) {
                    listed.insert(id);
                }
            }
        }
        self.crowd
            .retain_goals(agent.to_bits(), handle, |id| listed.contains(&id), pursued)?;
        if let Some(payloads) = self.goals.payloads.get_mut(&agent) {
            listed.extend(self.crowd.agent(agent.to_bits())?.goals(handle)?);
            payloads.retain(|(kind, target), _| {
                *kind != handle || listed.contains(&target.to_bits().into())
            });
        }
        Ok(())
    }

    /// Removes one goal or memory. An action on it ends in the next tick.
    pub fn remove_goal(&mut self, agent: Entity, kind: &str, target: Entity) -> Result<(), Error> {
        let kind: Kind = self.crowd.handle(kind)?;
        if let Some(goals) = self.goals.payloads.get_mut(&agent) {
            goals.remove(&(kind, target));
        }
        self.crowd
            .remove_goal(agent.to_bits(), kind, target.to_bits())
    }

    /// Removes all of an agent's goals and memories of a kind.
    pub fn remove_goals(&mut self, agent: Entity, kind: &str) -> Result<(), Error> {
        let kind: Kind = self.crowd.handle(kind)?;
        if let Some(payloads) = self.goals.payloads.get_mut(&agent) {
            payloads.retain(|&(other, _), _| other != kind);
        }
        self.crowd.remove_goals(agent.to_bits(), kind)
    }

    /// Drops the payloads of the memories that the crowd has forgotten.
    pub(crate) fn forget_faded_goals(&mut self) {
        let mut memories = std::mem::take(&mut self.goals.memories);
        memories.retain(|&(agent, kind, target), _| {
            if matches!(
                self.memory_of(agent, kind, target.to_bits().into()),
                Ok(Some(_))
            ) {
                return true;
            }
            self.forget_payload_if_gone(agent, (kind, target));
            false
        });
        self.goals.memories = memories;
    }

    /// Removes the goals on an entity that is gone. Memories stay, since their agents do not know of that.
    fn remove_plain_goals_on(&mut self, kind: &str, id: u64) -> Result<(), Error> {
        for owner in self.crowd.goal_owners(kind, id)? {
            let known = self.crowd.agent(owner)?.target(kind, id)?;
            if known.is_none_or(|known| known.memory().is_none()) {
                self.crowd.remove_goal(owner, kind, id)?;
            }
        }
        Ok(())
    }

    /// Whether a goal has faded, or an action has consumed it, is the crowd's to say.
    pub(crate) fn forget_payload_if_gone(&mut self, agent: Entity, goal: (Kind, Entity)) {
        let (kind, id) = (goal.0, goal.1.to_bits().into());
        let in_crowd = || self.crowd.agent(agent.to_bits())?.goals(kind);
        if let Some(payloads) = self.goals.payloads.get_mut(&agent)
            && payloads.contains_key(&goal)
            && in_crowd().is_ok_and(|ids| !ids.contains(&id))
        {
            payloads.remove(&goal);
        }
    }
}

/// An entity is absent if it has been despawned or disabled.
pub(crate) fn remove_goals_on_absent(mut appetite: ResMut<Appetite>, present: Query<()>) {
    let appetite = &mut *appetite;
    let is_gone = |(_, id): &(String, u64)| {
        Entity::try_from_bits(*id).is_none_or(|entity| !present.contains(entity))
    };
    let gone = Vec::from_iter(appetite.goals.targets.extract_if(.., is_gone));
    if gone.is_empty() {
        return;
    }
    for (kind, id) in gone {
        // The kind may have gone from every brain.
        _ = appetite.remove_plain_goals_on(&kind, id);
    }
    let Goals {
        payloads, memories, ..
    } = &mut appetite.goals;
    for (&agent, payloads) in payloads.iter_mut() {
        payloads.retain(|&(kind, target), _| {
            present.contains(target) || memories.contains_key(&(agent, kind, target))
        });
    }
}
