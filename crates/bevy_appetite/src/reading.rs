//! Copies what has changed in the game's components and resources to the crowd.

use crate::agents::Reread;
use crate::{Agent, Appetite, Target};
use appetite::{Error, Field, Input};
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;

pub(crate) type Read<T> = Box<dyn Fn(&T) -> f32 + Send + Sync>;

/// All the values that come from one type, so that it is visited once for all of them.
#[derive(Resource)]
pub(crate) struct Readers<T: Send + Sync + 'static, const OF: u8>(pub Vec<(String, Read<T>)>);

pub(crate) const AGENTS: u8 = 0;
pub(crate) const TARGETS: u8 = 1;
pub(crate) const SHARED: u8 = 2;

/// Agents that pass a filter, or must be read whole.
type Stale<F> = (With<Agent>, Or<(F, Changed<Reread>)>);
/// Targets that pass a filter, or must be read whole.
type Altered<F> = Or<(F, Changed<Target>)>;
type Moved = Or<(Changed<Transform>, Changed<GlobalTransform>)>;
type Whereabouts = (
    Entity,
    &'static Transform,
    &'static GlobalTransform,
    Has<ChildOf>,
);

/// A value that no brain declares yet is passed over. When one does, everything is read again.
pub(crate) fn read_inputs<T: Component>(
    mut appetite: ResMut<Appetite>,
    readers: Res<Readers<T, AGENTS>>,
    agents: Query<(Entity, &T), Stale<Changed<T>>>,
) {
    let crowd = &mut appetite.crowd;
    let inputs: Vec<(Input, _)> = readers
        .0
        .iter()
        .filter_map(|(name, read)| Some((crowd.input(name).ok()?, read)))
        .collect();
    for (entity, component) in &agents {
        let values = inputs.iter().map(|&(input, read)| (input, read(component)));
        // The agent may still be waiting for its brain.
        _ = crowd.set_many(entity.to_bits(), values);
    }
}

pub(crate) fn read_fields<T: Component>(
    mut appetite: ResMut<Appetite>,
    readers: Res<Readers<T, TARGETS>>,
    targets: Query<(Entity, &Target, &T), Altered<Changed<T>>>,
) {
    let crowd = &mut appetite.crowd;
    let fields: Vec<(Field, _)> = readers
        .0
        .iter()
        .filter_map(|(name, read)| Some((crowd.handle(name).ok()?, read)))
        .collect();
    for (entity, target, component) in &targets {
        for &(field, read) in &fields {
            // Its kind may not have this field.
            _ = crowd.set_target(
                appetite::Target::new(&target.kind, entity.to_bits())
                    .fields(&[(field, read(component))]),
            );
        }
    }
}

pub(crate) fn read_shared<T: Resource>(
    mut appetite: ResMut<Appetite>,
    readers: Res<Readers<T, SHARED>>,
    source: Option<Res<T>>,
) {
    if let Some(source) = source.filter(|source| source.is_changed() || appetite.is_stale) {
        readers
            .0
            .iter()
            .for_each(|(name, read)| _ = appetite.crowd.set_shared(name, read(&source)));
    }
}

pub(crate) fn read_positions(
    mut appetite: ResMut<Appetite>,
    agents: Query<Whereabouts, Stale<Moved>>,
    targets: Query<(Whereabouts, &Target), Altered<Moved>>,
) {
    // A global transform is a frame behind, and only a child needs it.
    let locate =
        |(entity, local, global, is_child): (Entity, &Transform, &GlobalTransform, bool)| {
            (
                entity.to_bits(),
                if is_child {
                    global.translation()
                } else {
                    local.translation
                }
                .to_array(),
            )
        };
    let crowd = &mut appetite.crowd;
    let mut is_any_lost = false;
    for (id, position) in agents.iter().map(locate) {
        is_any_lost |= crowd.set_position(id, position) == Err(Error::PositionNotFinite);
    }
    for (whereabouts, target) in &targets {
        let (id, position) = locate(whereabouts);
        is_any_lost |= crowd.set_target(appetite::Target::new(&target.kind, id).at(position))
            == Err(Error::PositionNotFinite);
    }
    if is_any_lost {
        appetite.complain_once(
            "an agent's or a target's transform is not finite, so it stays where it was".into(),
        );
    }
}
