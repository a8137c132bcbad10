//! Copies what has changed in the game's components and resources to the crowd.

use crate::agents::Reread;
use crate::{Agent, Appetite, Target};
use appetite::{Crowd, Error, Field, Handle, Input};
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;

pub(crate) type Read<T> = Box<dyn Fn(&T) -> f32 + Send + Sync>;

/// All the values that come from one type, so that each component is visited only once.
#[derive(Resource)]
pub(crate) struct Readers<T: Send + Sync + 'static, const OF: u8>(pub Vec<(String, Read<T>)>);

impl<T: Send + Sync, const OF: u8> Readers<T, OF> {
    /// A value that no brain declares yet is skipped. Everything is read again when a brain is added.
    fn declared<'a, H: Handle>(&'a self, crowd: &Crowd) -> Vec<(H, &'a Read<T>)> {
        let resolve = |(name, read): &'a (String, _)| Some((crowd.handle(name).ok()?, read));
        self.0.iter().filter_map(resolve).collect()
    }
}

pub(crate) const AGENTS: u8 = 0;
pub(crate) const TARGETS: u8 = 1;
pub(crate) const SHARED: u8 = 2;

/// Agents that pass a filter, or must be read whole.
type AgentsToRead<F> = (With<Agent>, Or<(F, Changed<Reread>)>);
/// Targets that pass a filter, or must be read whole.
type TargetsToRead<F> = Or<(F, Changed<Target>)>;
type Moved = Or<(Changed<Transform>, Changed<GlobalTransform>)>;
type Transforms = (
    Entity,
    &'static Transform,
    &'static GlobalTransform,
    Has<ChildOf>,
);

pub(crate) fn read_inputs<T: Component>(
    mut appetite: ResMut<Appetite>,
    readers: Res<Readers<T, AGENTS>>,
    agents: Query<(Entity, &T), AgentsToRead<Changed<T>>>,
) {
    let crowd = &mut appetite.crowd;
    let inputs: Vec<(Input, _)> = readers.declared(crowd);
    for (entity, component) in &agents {
        let values = inputs.iter().map(|&(input, read)| (input, read(component)));
        // The agent may still be waiting for its brain.
        _ = crowd.set_many(entity.to_bits(), values);
    }
}

pub(crate) fn read_fields<T: Component>(
    mut appetite: ResMut<Appetite>,
    readers: Res<Readers<T, TARGETS>>,
    targets: Query<(Entity, &Target, &T), TargetsToRead<Changed<T>>>,
) {
    let crowd = &mut appetite.crowd;
    let fields: Vec<(Field, _)> = readers.declared(crowd);
    for (entity, target, component) in &targets {
        for &(field, read) in &fields {
            // The target's kind may not have this field.
            let update = appetite::Target::new(&target.kind, entity.to_bits());
            _ = crowd.set_target(update.fields(&[(field, read(component))]));
        }
    }
}

pub(crate) fn read_shared<T: Resource>(
    mut appetite: ResMut<Appetite>,
    readers: Res<Readers<T, SHARED>>,
    source: Option<Res<T>>,
) {
    if let Some(source) = source.filter(|source| source.is_changed() || appetite.must_reread) {
        for (name, read) in &readers.0 {
            _ = appetite.crowd.set_shared(name, read(&source));
        }
    }
}

pub(crate) fn read_positions(
    mut appetite: ResMut<Appetite>,
    agents: Query<Transforms, AgentsToRead<Moved>>,
    targets: Query<(Transforms, &Target), TargetsToRead<Moved>>,
) {
    let locate =
        |(entity, local, global, is_child): (Entity, &Transform, &GlobalTransform, bool)| {
            // A global transform is a frame behind, so it is used only for a child.
            let position = match is_child {
                true => global.translation(),
                false => local.translation,
            };
            (entity.to_bits(), position.to_array())
        };
    let crowd = &mut appetite.crowd;
    let mut is_any_not_finite = false;
    for (id, position) in agents.iter().map(locate) {
        is_any_not_finite |= crowd.set_position(id, position) == Err(Error::PositionNotFinite);
    }
    for (transforms, target) in &targets {
        let (id, position) = locate(transforms);
        is_any_not_finite |= crowd.set_target(appetite::Target::new(&target.kind, id).at(position))
            == Err(Error::PositionNotFinite);
    }
    if is_any_not_finite {
        appetite.log_once(
            "an agent's or a target's transform is not finite, so it stays where it was".into(),
        );
    }
}
