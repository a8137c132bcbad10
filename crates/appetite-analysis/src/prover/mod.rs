//! Settles whether something can happen anywhere in a region of situations.
//!
//! A [`Model`] is a brain over a [`Region`], written as one graph of arithmetic. The search bounds
//! that graph over a cell of the region, and cuts the cell in two for as long as the bounds leave a doubt.

mod cases;
mod cut;
mod expected;
mod expression;
mod factor;
mod graph;
mod judge;
mod model;
mod nearest;
mod order;
mod region;
mod round;
mod sample;
mod search;
mod targets;
mod volume;

pub(crate) use expression::{Sought, graph_of, search_expression};
pub(crate) use graph::{Graph, Id};
pub(crate) use judge::Question;
pub(crate) use model::Model;
pub(crate) use region::{FAR, Quantity, Region, most_taken, reach};
pub(crate) use round::rounder_values;
pub(crate) use sample::Sampler;
pub(crate) use search::Answer;
pub(crate) use volume::share_bounds;

/// How much work is left. One step bounds one operation of a brain once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort(pub u64);

impl Effort {
    /// Says whether any effort was left to spend.
    pub fn spend(&mut self, steps: usize) -> bool {
        let before = self.0;
        self.0 = before.saturating_sub(steps as u64);
        before > 0
    }

    /// Lends at most `most` to one question, so that a hard question cannot starve the rest.
    pub fn lend<T>(&mut self, most: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut lent = Self(self.0.min(most));
        self.0 -= lent.0;
        let result = work(&mut lent);
        self.0 += lent.0;
        result
    }
}
