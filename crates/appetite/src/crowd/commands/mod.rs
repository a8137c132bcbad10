//! The commands that a game gives a crowd. Each checks everything before it changes anything.

mod agents;
mod orders;
mod runs;
mod senses;
mod switches;
mod targets;
mod values;

pub use orders::{Order, WaitingOrder};
pub use senses::Stimulus;
pub use switches::Unbar;
pub use targets::{Pursued, Target};

use crate::error::Error;
use crate::ids::Position;

fn check_id(id: u64) -> Result<u64, Error> {
    if id == u64::MAX {
        Err(Error::ReservedId)
    } else {
        Ok(id)
    }
}

#[inline]
fn check_position(Position(position): Position) -> Result<[f32; 3], Error> {
    if position.iter().all(|it| it.is_finite()) {
        Ok(position.map(coordinate))
    } else {
        Err(Error::PositionNotFinite)
    }
}

/// Takes a coordinate that is next to 0 for 0. No product of two coordinates, or of their differences,
/// is then subnormal, so no distance depends on whether the CPU flushes such numbers to zero.
#[inline]
pub(super) fn coordinate(value: f32) -> f32 {
    if value.abs() < 2e-12 { 0.0 } else { value }
}
