//! Keeps disabled entities out of the crowd, as Bevy keeps them out of queries.

use crate::{Agent, Appetite, Target};
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

/// Runs in the first tick, since a game may register its own disabling components after adding the plugin.
pub(crate) fn observe_disabling(world: &mut World) {
    let filters = world.get_resource::<DefaultQueryFilters>();
    let components = filters.into_iter().flat_map(|it| it.disabling_ids());
    for component in Vec::from_iter(components) {
        world.spawn(Observer::new(leave).with_component(component));
        world.spawn(Observer::new(rejoin).with_component(component));
    }
}

fn leave(disabled: On<Add<()>>, mut appetite: ResMut<Appetite>, mut commands: Commands) {
    appetite.remove_target(disabled.entity);
    if appetite.agent(disabled.entity).is_ok() {
        appetite.remove_agent(disabled.entity, &mut commands);
    }
}

/// `Admit` takes in what has changed, unless another component still disables it.
fn rejoin(enabled: On<Remove<()>>, mut world: DeferredWorld) {
    if let Some(mut agent) = world.get_mut::<Agent>(enabled.entity) {
        agent.set_changed();
    }
    if let Some(mut target) = world.get_mut::<Target>(enabled.entity) {
        target.set_changed();
    }
}
