//! Goals: targets that one agent alone knows.

use crate::Appetite;
use crate::run::Payload;
use appetite::{Error, Kind, Pursued, Target, TargetId};
use bevy_ecs::entity::{Entities, EntityHashMap};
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
    fields: Vec<(String, f32)>,
    named_fields: Vec<(String, String)>,
    payload: Option<Payload>,
}

#[derive(Default)]
pub(crate) struct Goals {
    /// Each agent's payloads, by kind and target.
    pub payloads: EntityHashMap<HashMap<(Kind, Entity), Payload>>,
    /// The kind and id of every living entity that has been a goal.
    pub targets: BTreeSet<(String, u64)>,
}

impl Goal {
    /// A goal on an entity. The goal is removed when the entity is despawned.
    pub fn new(target: Entity) -> Self {
        Self {
            target,
            position: None,
            fields: Vec::new(),
            named_fields: Vec::new(),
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
        self.fields.push((name.into(), value));
        self
    }

    /// Gives a field one of its `values`, by name.
    pub fn named_field(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.named_fields.push((name.into(), value.into()));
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
        let id = goal.target.to_bits();
        let mut fields = Vec::from_iter(goal.fields.iter().map(|(name, value)| (name, *value)));
        for (name, value) in &goal.named_fields {
            fields.push((name, self.crowd.field_value(handle, name, value)?));
        }
        let target = Target::new(handle, id)
            .goal_of(agent.to_bits())
            .fields(&fields);
        self.crowd
            .set_target(goal.position.map_or(target, |position| target.at(position)))?;
        self.goals.targets.insert((kind.into(), id));
        if let Some(payload) = goal.payload {
            let payloads = self.goals.payloads.entry(agent).or_default();
            payloads.insert((handle, goal.target), payload);
        }
        Ok(())
    }

    /// Replaces an agent's goals of a kind, but keeps the goal that the agent is acting on.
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

    /// Removes one goal. An action on it ends in the next tick.
    pub fn remove_goal(&mut self, agent: Entity, kind: &str, target: Entity) -> Result<(), Error> {
        let kind: Kind = self.crowd.handle(kind)?;
        if let Some(goals) = self.goals.payloads.get_mut(&agent) {
            goals.remove(&(kind, target));
        }
        self.crowd
            .remove_goal(agent.to_bits(), kind, target.to_bits())
    }

    /// Removes all of an agent's goals of a kind.
    pub fn remove_goals(&mut self, agent: Entity, kind: &str) -> Result<(), Error> {
        self.set_goals_with(agent, kind, [], Pursued::Drop)
    }

    /// An action that `consumes` has the crowd remove its goal when it is done.
    pub(crate) fn forget_payload_if_consumed(&mut self, agent: Entity, goal: (Kind, Entity)) {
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

pub(crate) fn remove_goals_on_despawned(mut appetite: ResMut<Appetite>, entities: &Entities) {
    let appetite = &mut *appetite;
    let is_gone = |(_, id): &(String, u64)| {
        Entity::try_from_bits(*id).is_none_or(|entity| !entities.contains_spawned(entity))
    };
    let gone = Vec::from_iter(appetite.goals.targets.extract_if(.., is_gone));
    if gone.is_empty() {
        return;
    }
    for (kind, id) in gone {
        // The kind may have gone from every brain.
        _ = appetite.crowd.remove_goals_on(&kind, id);
    }
    for goals in appetite.goals.payloads.values_mut() {
        goals.retain(|(_, target), _| entities.contains_spawned(*target));
    }
}
