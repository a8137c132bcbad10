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
    if position.iter().all(|coordinate| coordinate.is_finite()) {
        Ok(position)
    } else {
        Err(Error::PositionNotFinite)
    }
}
