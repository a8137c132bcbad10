//! What a brain declares of senses. This is a struct of its own, so that `KindInfo` keeps its size.

use crate::brain::Brain;
use crate::describe::tell;
use crate::raw::{Texts, need, nth, put};
use crate::status::{Status, guard};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// How a kind is seen and remembered, or laid out as a grid.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct KindSensesInfo {
    pub size: u32,
    /// Agents know only those of its targets that they have seen or heard. How far each sees is in appetite_crowd_cone.
    pub has_sight: bool,
    /// The whole cone, in degrees. 0 with no sight.
    pub angle: f32,
    /// Its `near`: within this, the angle does not matter.
    pub near_range: f32,
    /// How many seconds a memory lasts. 0 if its goals are not memories.
    pub forget: f64,
    /// Of its grid: "xy" or "xz". NULL if it is no grid.
    pub plane: *const c_char,
    /// Of its grid, or 0.
    pub spacing: f32,
}

impl KindSensesInfo {
    pub(crate) fn new(kind: appetite::KindInfo, texts: &mut Texts) -> Self {
        let (sight, grid) = (kind.sight(), kind.grid());
        Self {
            size: 0,
            has_sight: sight.is_some(),
            angle: sight.map_or(0.0, |sight| sight.angle()),
            near_range: sight.map_or(0.0, |sight| sight.near()),
            forget: kind.forget().unwrap_or_default().as_secs_f64(),
            plane: texts.keep_any(grid.map(|grid| grid.plane())),
            spacing: grid.map_or(0.0, |grid| grid.spacing()),
        }
    }
}

/// The sight, memory and grid of one of a brain's kinds. The text lasts as long as the brain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_brain_kind_senses(
    brain: Option<&Brain>,
    kind: usize,
    info: *mut KindSensesInfo,
) -> Status {
    unsafe { tell(brain, info, |it| nth(&it.senses, kind, "kind").copied()) }
}

/// Whether an agent's facing can matter to a brain. If not, the game need not set it.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_brain_uses_facing(
    brain: Option<&Brain>,
    uses_facing: Option<&mut MaybeUninit<bool>>,
) -> Status {
    guard(|| {
        put(
            uses_facing,
            "uses_facing",
            need(brain, "brain")?.inner.uses_facing(),
        )
    })
}
