//! Copies what has changed in the game's components and resources to the crowd.

use crate::agents::Reread;
use crate::{Agent, Appetite, Target};
use appetite::{Crowd, Error, Field, Handle, Input, TargetView};
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;

type ReadName<T> = Box<dyn Fn(&T) -> &str + Send + Sync>;

pub(crate) enum Read<T> {
    Number(Box<dyn Fn(&T) -> f32 + Send + Sync>),
    Name(ReadName<T>),
}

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
    let inputs: Vec<(Input, _)> = readers.declared(&appetite.crowd);
    for (entity, component) in &agents {
        let agent = entity.to_bits();
        let numbers = inputs.iter().filter_map(|&(input, read)| match read {
            Read::Number(read) => Some((input, read(component))),
            Read::Name(_) => None,
        });
        // The agent may still be waiting for its brain.
        _ = appetite.crowd.set_many(agent, numbers);
        for &(input, read) in &inputs {
            if let Read::Name(read) = read
                && appetite.crowd.agent(agent).is_ok()
                && let Err(error) = appetite.crowd.set_named(agent, input, read(component))
            {
                let name = appetite.crowd.name(input).to_owned();
                appetite.log_unset(&name, &error);
            }
        }
    }
}

pub(crate) fn read_fields<T: Component>(
    mut appetite: ResMut<Appetite>,
    readers: Res<Readers<T, TARGETS>>,
    targets: Query<(Entity, &Target, &T), TargetsToRead<Changed<T>>>,
) {
    let fields: Vec<(Field, _)> = readers.declared(&appetite.crowd);
    for (entity, target, component) in &targets {
        if !appetite.has_admitted(entity, target) {
            continue;
        }
        for &(field, read) in &fields {
            let crowd = &mut appetite.crowd;
            let value = match read {
                Read::Number(read) => Ok(read(component)),
                Read::Name(read) => crowd.field_value(&target.kind, field, read(component)),
            };
            let update = appetite::Target::new(&target.kind, entity.to_bits());
            let has_field = |known: TargetView| known.field(field).is_ok();
            // The target's kind may not have this field, which is no mistake.
            match value {
                Ok(value) => _ = crowd.set_target(update.fields(&[(field, value)])),
                Err(error) => {
                    let known = crowd.target(&target.kind, entity.to_bits());
                    if known.ok().flatten().is_some_and(has_field) {
                        let name = crowd.name(field).to_owned();
                        appetite.log_unset(&name, &error);
                    }
                }
            }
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
            let outcome = match read {
                Read::Number(read) => appetite.crowd.set_shared(name, read(&source)),
                Read::Name(read) => appetite.crowd.set_shared_named(name, read(&source)),
            };
            // The brain that declares the input may still be loading.
            if let (Err(error), Ok(_)) = (outcome, appetite.crowd.shared(name)) {
                appetite.log_unset(name, &error);
            }
        }
    }
}

impl Appetite {
    pub(crate) fn log_unset(&mut self, name: &str, error: &Error) {
        self.log_once(format!("`{name}` keeps its value: {error}"));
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
    let mut is_any_not_finite = false;
    for (id, position) in agents.iter().map(locate) {
        let position = appetite.flatten(position);
        is_any_not_finite |=
            appetite.crowd.set_position(id, position) == Err(Error::PositionNotFinite);
    }
    for (transforms @ (entity, ..), target) in &targets {
        if !appetite.has_admitted(entity, target) {
            continue;
        }
        let (id, position) = locate(transforms);
        let update = appetite::Target::new(&target.kind, id).at(appetite.flatten(position));
        is_any_not_finite |= appetite.crowd.set_target(update) == Err(Error::PositionNotFinite);
    }
    if is_any_not_finite {
        appetite.log_once(
            "an agent's or a target's transform is not finite, so it stays where it was".into(),
        );
    }
}
