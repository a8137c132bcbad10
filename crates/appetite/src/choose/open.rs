//! The options that one agent has yet to look into, best bound first.

use super::rules::{Candidate, Verdict};
use super::scene::TargetRef;
use crate::lanes::{BLOCK, Bits, Lanes, Row, Work, spans};
use std::cmp::Ordering;
use std::collections::BinaryHeap;

#[derive(Default)]
pub(super) struct OpenOptions {
    pub heap: BinaryHeap<OpenOption>,
    /// Those past `in_use` are spare.
    pub reserves: Vec<Reserve>,
    in_use: usize,
}

/// An option that is in doubt or whose needs are yet to be filled, ranked as well as it could turn out.
#[derive(Clone, Copy)]
pub(super) struct OpenOption {
    pub bound: Candidate,
    /// How many lazy values had been fetched when the option was judged.
    pub fetches: usize,
    /// A reserve whose next best are to join the heap once this option leaves it.
    pub reserve: Option<usize>,
}

/// A batch of open options of one priority. Most are never looked into, so only the best are on the heap.
#[derive(Default)]
pub(super) struct Reserve {
    pub action: usize,
    pub verdict: Verdict,
    pub targets: Vec<TargetRef>,
    /// Those that have yet to join the heap.
    pub lanes: Bits,
    pub fetches: usize,
}

impl OpenOptions {
    #[inline]
    pub fn clear(&mut self) {
        self.heap.clear();
        self.in_use = 0;
    }

    /// Gives the place of a reserve to fill.
    pub fn add_reserve(&mut self) -> usize {
        self.in_use += 1;
        self.reserves
            .resize_with(self.reserves.len().max(self.in_use), Reserve::default);
        self.in_use - 1
    }
}

impl Ord for OpenOption {
    fn cmp(&self, other: &Self) -> Ordering {
        self.bound.compare(&other.bound)
    }
}

impl PartialOrd for OpenOption {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for OpenOption {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for OpenOption {}

/// Takes the lanes with the highest score out of a reserve.
pub(super) struct TakeHighest<'a>(pub &'a mut Reserve);

impl Work for TakeHighest<'_> {
    type Output = Bits;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Bits {
        let Reserve {
            verdict,
            lanes: left,
            ..
        } = self.0;
        let mut tops = lanes.splat(0.0);
        for at in spans::<L>(BLOCK) {
            let scores = lanes.load(&verdict.scores, at);
            tops = tops.raised_to(L::select(lanes.mask(*left >> at), scores, lanes.splat(0.0)));
        }
        let mut row = Row([0.0; 16]);
        tops.store(&mut row, 0);
        let top = lanes.splat(
            row.0[..L::WIDTH]
                .iter()
                .fold(0.0, |top: f32, &it| top.raised_to(it)),
        );
        let mut highest = 0;
        for at in spans::<L>(BLOCK) {
            highest |= L::bits(lanes.load(&verdict.scores, at).equals(top)) << at;
        }
        highest &= *left;
        *left ^= highest;
        highest
    }
}
