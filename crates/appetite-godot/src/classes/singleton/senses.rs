//! `Appetite`'s noises and grids.

use super::Appetite;
use crate::global::runtime;
use crate::refusal::{answer, status};
use godot::global::Error;
use godot::prelude::*;

#[godot_api(secondary)]
impl Appetite {
    /// A noise: each agent within `radius` of the source wakes, and its memory of the source gains this much `awareness`.
    /// Give a node, a position, or a dictionary with a `target` and any of `position`, `fields` and `stable_id`.
    /// Only brains that give the kind `forget` or `sight` can hear.
    /// Each agent hears from where it was at its last turn. The source needs no `AppetiteTarget`.
    #[func(gd_self)]
    fn emit(
        _this: Gd<Self>,
        kind: String,
        source: Variant,
        radius: f32,
        #[opt(default = 1.0)] awareness: f32,
    ) -> Error {
        status(runtime().emit(&kind, &source, radius, awareness))
    }

    /// Removes everybody's memory of a target, or goal on it, as when the player respawns.
    #[func(gd_self)]
    fn forget(_this: Gd<Self>, kind: String, target: Variant) -> Error {
        status(runtime().forget(&kind, &target))
    }

    /// The point of a grid that is nearest to a position or a node: a `Vector2` in 2D, and a `Vector3` at the same height in 3D.
    #[func]
    fn get_grid_point(&self, kind: String, near: Variant) -> Variant {
        answer(runtime().grid_point(&kind, &near))
    }

    /// Gives the nearest point of a grid some fields, for everybody. With a `capacity` of 0 or more, it has room for so many.
    #[func]
    fn set_grid_point(
        &self,
        kind: String,
        near: Variant,
        fields: AnyDictionary,
        #[opt(default = -1)] capacity: i32,
    ) -> Error {
        status(runtime().set_point(&kind, &near, &fields, capacity.try_into().ok()))
    }

    /// Takes away what `set_grid_point` has given the nearest point.
    #[func]
    fn reset_grid_point(&self, kind: String, near: Variant) -> Error {
        status(runtime().reset_point(&kind, &near))
    }
}
