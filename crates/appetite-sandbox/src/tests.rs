//! Lets the demos' tests look inside their worlds.

use crate::{Simulation, World};
use std::any::Any;

pub fn world_of<W: World>(simulation: &Simulation) -> &W {
    (simulation.world() as &dyn Any).downcast_ref().unwrap()
}

pub fn world_of_mut<W: World>(simulation: &mut Simulation) -> &mut W {
    (simulation.world_mut() as &mut dyn Any)
        .downcast_mut()
        .unwrap()
}
