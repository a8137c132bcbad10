//! Which way agents face.

use crate::{Agent, Appetite};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::*;

/// Says which way an agent faces, if that is not along its transform's forward, or [in 2D](crate::AppetitePlugin::in_2d) its +X.
///
/// It matters only to a brain that has a cone of sight or reads `ahead`.
///
/// ```
/// # use {bevy_appetite::prelude::*, bevy_ecs::prelude::*, bevy_math::Vec3};
/// fn spawn_model(mut commands: Commands, guard: Agent) {
///     commands.spawn((guard, Facing::Local(Vec3::Z)));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    /// The front of its model, which turns with its transform. A glTF model's is `Vec3::Z`.
    Local(Vec3),
    /// A direction in the world, whatever its transform, as for a sprite that flips or a head that turns.
    World(Vec3),
}

type Transforms = (&'static Transform, &'static GlobalTransform, Has<ChildOf>);

/// Visits only the agents whose brains use their facing.
pub(crate) fn read_facings(
    mut appetite: ResMut<Appetite>,
    agents: Query<(Option<&Facing>, Option<Transforms>), With<Agent>>,
) {
    let appetite = &mut *appetite;
    let usual = Facing::Local(if appetite.is_2d { Vec3::X } else { Vec3::NEG_Z });
    let mut seems_2d = false;
    for &entity in &appetite.facing_agents {
        let Ok((given, transforms)) = agents.get(entity) else {
            continue;
        };
        let direction = match (*given.unwrap_or(&usual), transforms) {
            (Facing::World(direction), _) => direction,
            (Facing::Local(_), None) => continue,
            // A global transform is a frame behind, so it is used only for a child.
            (Facing::Local(front), Some((_, global, true))) => {
                global.affine().transform_vector3(front)
            }
            (Facing::Local(front), Some((local, ..))) => {
                let turn = local.rotation;
                seems_2d |= given.is_none() && turn.x == 0.0 && turn.y == 0.0 && turn.z != 0.0;
                turn * (local.scale * front)
            }
        };
        // An agent that is scaled to nothing, as it appears or dies, keeps its last facing.
        let direction = appetite.flatten(direction.to_array());
        _ = appetite.crowd.set_facing(entity.to_bits(), direction);
    }
    if seems_2d && !appetite.is_2d {
        appetite.warn_once(
            "an agent is rotated only about z, which does not turn its sight in 3D: \
             for a 2D game, add the plugin with `in_2d()`",
        );
    }
}
