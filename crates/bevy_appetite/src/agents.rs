//! Agents joining and leaving the crowd.

use crate::delivering::deliver;
use crate::{Appetite, BrainAsset};
use appetite::{Brain, BrainId, Crowd, Error};
use bevy_asset::Handle;
use bevy_ecs::prelude::*;

/// Makes its entity decide by a brain. The agent waits until the brain has loaded without mistakes.
///
/// Change `brain` to swap. Removing this component, or despawning or disabling the entity, ends the agent's action and frees its claims.
/// An entity that is enabled again starts afresh. To keep its action, goals and memories, [pause](Appetite::pause) it instead.
///
/// ```
/// # use {bevy_appetite::prelude::*, bevy_ecs::prelude::*, bevy_asset::prelude::*};
/// fn enrage(mut agents: Query<&mut Agent>, assets: Res<AssetServer>) {
///     for mut agent in &mut agents {
///         agent.brain = assets.load("berserker.brain.toml");
///     }
/// }
/// ```
#[derive(Component, Clone, Debug)]
#[require(Reread)]
#[non_exhaustive]
pub struct Agent {
    /// What the agent can do, and how much it wants each thing.
    pub brain: Handle<BrainAsset>,
}

/// Marked as changed when an agent's unchanged inputs and position must be read too.
#[derive(Component, Default)]
pub(crate) struct Reread;

impl Agent {
    /// An agent with this brain, which may still be loading.
    pub fn new(brain: Handle<BrainAsset>) -> Self {
        Self { brain }
    }
}

pub(crate) fn admit_agents(
    mut appetite: ResMut<Appetite>,
    changed: Query<Entity, Changed<Agent>>,
    mut agents: Query<(Entity, &Agent, &mut Reread)>,
) {
    if appetite.loaded_targets.is_some() {
        let has_no_entity =
            |id: u64| Entity::try_from_bits(id).is_none_or(|entity| !agents.contains(entity));
        for agent in Vec::from_iter(appetite.crowd.agents().map(|agent| agent.id())) {
            if has_no_entity(agent.get()) {
                appetite.command(|crowd| crowd.despawn(agent));
            }
        }
    }
    let mut waiting = std::mem::take(&mut appetite.waiting);
    match appetite.must_reread {
        true => waiting = agents.iter().map(|(entity, ..)| entity).collect(),
        false => waiting.extend(&changed),
    }
    waiting.sort_unstable();
    waiting.dedup();
    waiting.retain(|&entity| {
        let Ok((_, agent, mut reread)) = agents.get_mut(entity) else {
            return false;
        };
        reread.set_changed();
        let brain = appetite.brains.for_agent(agent.brain.id());
        brain.is_none_or(|brain| {
            match appetite.crowd.brain(brain).is_ok_and(Brain::uses_facing) {
                true => appetite.facing_agents.insert(entity),
                false => appetite.facing_agents.remove(&entity),
            };
            appetite
                .command(|crowd| admit(crowd, entity.to_bits(), brain))
                .is_err()
        })
    });
    appetite.waiting = waiting;
}

fn admit(crowd: &mut Crowd, agent: u64, brain: BrainId) -> Result<(), Error> {
    match crowd.agent(agent).map(|agent| agent.brain()) {
        Ok(old) if old == brain => Ok(()),
        Ok(_) => crowd.swap(agent, brain),
        Err(_) => crowd.spawn(agent, brain),
    }
}

pub(crate) fn remove_agent(
    removal: On<Remove<Agent>>,
    mut appetite: ResMut<Appetite>,
    mut commands: Commands,
) {
    appetite.remove_agent(removal.entity, &mut commands);
}

impl Appetite {
    pub(crate) fn remove_agent(&mut self, entity: Entity, commands: &mut Commands) {
        self.command(|crowd| crowd.despawn(entity.to_bits()));
        self.goals.payloads.remove(&entity);
        self.facing_agents.remove(&entity);
        commands.queue(deliver);
    }
}
