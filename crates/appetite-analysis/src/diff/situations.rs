//! The situations that `diff` samples, for a search that compares brains in its own way.

use super::space::Space;
use crate::case::Case;
use appetite::Brain;
use appetite::internals::{Definition, mix};

/// All that a new, idle agent of one brain may meet. Any mix of the values of two points is a point too.
pub struct Situations<'a>(Space<'a>);

impl<'a> Situations<'a> {
    /// The points are the same on every run.
    pub fn new(brain: &'a Brain) -> Self {
        Self(Space::new([Definition::of(brain); 2], 0))
    }

    /// One of a sequence of points that is evenly spread.
    pub fn even(&self, index: u64) -> Vec<f32> {
        self.0.sample(index)
    }

    /// A point with many of its values at their defaults or at numbers that the brain names, where rare actions win.
    pub fn unusual(&self, index: u64) -> Vec<f32> {
        let mut point = match index % 3 {
            0 => self.0.probe(index),
            _ => self.0.sample(index),
        };
        for ((value, dimension), place) in point.iter_mut().zip(&self.0.dimensions).zip(0..) {
            if mix(mix(index) ^ place) % 4 < index % 4 {
                *value = dimension.default.clamp(dimension.low, dimension.high);
            }
        }
        point
    }

    /// The situation at a point.
    pub fn case(&self, point: &[f32]) -> Case {
        self.0.case(0, point)
    }
}
