//! The targets that the whole crowd shares.

use crate::Appetite;
use crate::spelling::Role;
use bevy_ecs::prelude::*;

/// Makes its entity something that agents can act on: a bed, a bush, an enemy.
///
/// A target is ignored until some brain declares its kind. Removing this component, or despawning or disabling the entity, ends the actions on the target,
/// but for those of agents that only remember it.
///
/// ```
/// # use {bevy_appetite::prelude::*, bevy_ecs::prelude::*, bevy_transform::prelude::*};
/// fn furnish(mut commands: Commands) {
///     commands.spawn((Target::new("bed").with_capacity(2), Transform::from_xyz(4.0, 0.0, 0.0)));
/// }
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// A kind that a brain declares under `targets`.
    pub kind: String,
    /// How many agents may claim the target at once, in place of the `capacity` in their brains.
    pub capacity: Option<u32>,
}

impl Target {
    /// A target of this kind, with the capacity that brains give the kind.
    pub fn new(kind: impl Into<String>) -> Self {
        Self {
            kind: kind.into(),
            capacity: None,
        }
    }

    /// Gives the target room for this many agents.
    #[must_use]
    pub fn with_capacity(self, capacity: u32) -> Self {
        Self {
            capacity: Some(capacity),
            ..self
        }
    }
}

pub(crate) fn update_targets(
    mut appetite: ResMut<Appetite>,
    mut targets: Query<(Entity, &mut Target)>,
) {
    let appetite = &mut *appetite;
    for (kind, id) in appetite.loaded_targets.take().into_iter().flatten() {
        let target = Entity::try_from_bits(id).and_then(|entity| targets.get(entity).ok());
        if target.is_none_or(|(_, target)| target.kind != kind) {
            _ = appetite.crowd.remove_target(&kind, id);
        }
        appetite.goals.targets.insert((kind, id));
    }
    for (entity, mut target) in &mut targets {
        if appetite.must_reread || target.is_changed() {
            // This has the target's position and fields read again.
            target.set_changed();
            appetite.set_target(entity, &target);
        }
    }
}

pub(crate) fn remove_target(removal: On<Remove<Target>>, mut appetite: ResMut<Appetite>) {
    appetite.remove_target(removal.entity);
}

impl Appetite {
    /// A target that is spawned or enabled after `Admit` waits for the next one. Reading it would add it unrecorded.
    pub(crate) fn has_admitted(&self, entity: Entity, target: &Target) -> bool {
        self.target_kinds.get(&entity) == Some(&target.kind)
    }

    fn set_target(&mut self, entity: Entity, target: &Target) {
        if self.is_grid(&target.kind) {
            self.remove_target(entity);
            return self.log_once(format!(
                "`{}` is a grid, whose points need no entities: remove each `Target` of that kind",
                target.kind
            ));
        }
        // The crowd keeps a capacity that an update leaves out, so only removing the target clears it.
        let known = self
            .crowd
            .target(&target.kind, entity.to_bits())
            .ok()
            .flatten();
        let loses_capacity =
            target.capacity.is_none() && known.is_some_and(|known| known.capacity().is_some());
        if loses_capacity || self.target_kinds.get(&entity) != Some(&target.kind) {
            self.remove_target(entity);
        }
        let given = appetite::Target::new(&target.kind, entity.to_bits());
        let given = target
            .capacity
            .map_or(given, |capacity| given.capacity(capacity));
        match self.crowd.set_target(given) {
            Ok(()) => _ = self.target_kinds.insert(entity, target.kind.clone()),
            Err(_) => self.spelling.check_later(Role::Kind, &target.kind),
        }
    }

    pub(crate) fn remove_target(&mut self, entity: Entity) {
        if let Some(kind) = self.target_kinds.remove(&entity) {
            // The kind may have gone from every brain.
            _ = self.crowd.remove_target(&kind, entity.to_bits());
        }
    }
}
