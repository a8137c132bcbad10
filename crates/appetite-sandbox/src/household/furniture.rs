//! The objects in the house. The brain knows none of them by name.

use glam::Vec2;
use std::time::Duration;

/// Something to use.
#[derive(Clone, Copy, Debug)]
pub(super) struct Object {
    pub name: &'static str,
    /// In metres.
    pub position: Vec2,
    /// How many people can use the object at once.
    pub places: u32,
    /// How long one use takes.
    pub seconds: f32,
    /// What one use gives to each need that the object serves. The object advertises the same amounts.
    pub restores: &'static [(&'static str, f32)],
    /// Whether a person using the object is free to chat.
    pub is_leisure: bool,
}

pub(super) const FURNITURE: [Object; 9] = [
    Object::new("fridge", [1.0, 9.0], 1, 5.0, &[("hunger", 0.5)]),
    Object::new("table", [4.0, 7.5], 2, 12.0, &[("hunger", 0.7)]),
    Object::new("bed", [13.5, 8.5], 2, 25.0, &[("energy", 0.8)]),
    Object::new("cot", [10.0, 9.0], 1, 25.0, &[("energy", 0.7)]),
    Object::new("shower", [14.0, 4.0], 1, 8.0, &[("hygiene", 0.8)]),
    Object::new(
        "tub",
        [13.5, 1.0],
        1,
        15.0,
        &[("hygiene", 0.7), ("fun", 0.2)],
    ),
    Object::new(
        "sofa",
        [4.5, 3.5],
        2,
        10.0,
        &[("energy", 0.35), ("fun", 0.35)],
    )
    .leisure(),
    Object::new("TV", [1.5, 1.5], 3, 15.0, &[("fun", 0.5)]).leisure(),
    Object::new("computer", [8.5, 1.0], 1, 12.0, &[("fun", 0.6)]).leisure(),
];

/// Arrives while the game runs, and serves a need that no other furniture does.
pub(super) const PIANO: Object = Object::new(
    "piano",
    [8.0, 5.5],
    1,
    12.0,
    &[("fun", 0.6), ("social", 0.1)],
)
.leisure();

/// When the piano comes.
pub(super) const DELIVERY: Duration = Duration::from_secs(120);

impl Object {
    pub const fn new(
        name: &'static str,
        position: [f32; 2],
        places: u32,
        seconds: f32,
        restores: &'static [(&'static str, f32)],
    ) -> Self {
        Self {
            name,
            position: Vec2::from_array(position),
            places,
            seconds,
            restores,
            is_leisure: false,
        }
    }

    const fn leisure(mut self) -> Self {
        self.is_leisure = true;
        self
    }
}
