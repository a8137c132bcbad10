//! The points of grids, which are targets with no entities.

use crate::Appetite;
use appetite::{Brain, Error, Grid, Kind, Meta, TargetId};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_platform::collections::HashMap;

/// One point of a kind that has `grid`.
///
/// A grid that would stand upright gets one warning. For a 3D game that is seen from the side, give its kind `meta.upright = true`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridPoint {
    /// What the [crowd](Appetite::command) knows it by.
    pub id: TargetId,
    /// At the height of the position that it was found from.
    pub position: Vec3,
}

/// The kinds that are grids. A point's id can look like an entity's bits, so only its kind tells them apart.
#[derive(Clone, Default)]
pub(crate) struct Grids(HashMap<Kind, Grid>);

impl Grids {
    pub fn entity(&self, kind: Option<Kind>, id: Option<TargetId>) -> Option<Entity> {
        let is_point = kind.is_some_and(|kind| self.0.contains_key(&kind));
        Entity::try_from_bits(id.filter(|_| !is_point)?.get())
    }

    pub fn entities(&self, kind: Kind, ids: Vec<TargetId>) -> Vec<Entity> {
        let entity = |id| self.entity(Some(kind), Some(id));
        ids.into_iter().filter_map(entity).collect()
    }

    /// `None` if the kind is no grid.
    pub fn point(&self, kind: Kind, id: TargetId, from: [f32; 3]) -> Option<GridPoint> {
        let position = self.0.get(&kind)?.position(id, from)?.into();
        Some(GridPoint { id, position })
    }
}

/// Grids
impl Appetite {
    /// The point of a grid that is nearest to a position. `None` if the kind is no grid, or the position is beyond its last point.
    pub fn grid_point(&self, kind: &str, near: impl Into<[f32; 3]>) -> Option<GridPoint> {
        let kind = self.crowd.handle(kind).ok()?;
        let near = self.flatten(near.into());
        let id = self.grids.0.get(&kind)?.point(near)?;
        self.grids.point(kind, id, near)
    }

    pub(crate) fn is_grid(&self, kind: &str) -> bool {
        let is_grid = |kind: Kind| self.grids.0.contains_key(&kind);
        !self.grids.0.is_empty() && self.crowd.handle(kind).is_ok_and(is_grid)
    }

    /// An entity's id as a target. In a grid, that would be the id of some point far away.
    pub(crate) fn target_id(&self, kind: &str, target: Entity) -> Result<TargetId, Error> {
        let id = target.to_bits().into();
        match self.is_grid(kind) {
            true => Err(Error::NotAPoint(kind.into(), id)),
            false => Ok(id),
        }
    }

    /// For a brain that the crowd has taken, and that so agrees with its others.
    pub(crate) fn declare_grids(&mut self, brain: &Brain) {
        for kind in brain.kinds() {
            let name = kind.name();
            let Ok(handle) = self.crowd.handle(name) else {
                continue;
            };
            let Some(grid) = kind.grid() else {
                self.grids.0.remove(&handle);
                continue;
            };
            self.grids.0.insert(handle, grid);
            let upright = kind.meta().and_then(|meta| meta.get("upright"));
            match (grid.plane(), self.is_2d) {
                ("xy", false) if !matches!(upright, Some(Meta::Bool(true))) => {
                    self.warn_once(&format!(
                        "the grid `{name}` stands upright, since y is up in 3D: add `plane = \"xz\"` to [targets.{name}]. \
                         For a 2D game, add the plugin with `in_2d()`. For a 3D game that is seen from the side, add `meta.upright = true`"
                    ));
                }
                ("xz", true) => self.warn_once(&format!(
                    "the grid `{name}` stands upright, since 2D has no z: remove `plane = \"xz\"` from [targets.{name}]"
                )),
                _ => {}
            }
        }
    }
}
