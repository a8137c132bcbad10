//! The nearest few of the targets that a search comes across.

use crate::choose::{Search, Seen};

/// Up to this many are sorted by counting.
const FEW: usize = 32;

pub(super) struct Shortlist<'a> {
    found: &'a mut Vec<Seen>,
    limit: usize,
    /// The [`Seen::order`] that a newcomer must come before.
    cutoff: (u32, u64),
    /// The length at which it is next worth cutting back.
    crowded: usize,
}

impl<'a> Shortlist<'a> {
    #[inline]
    pub fn new(found: &'a mut Vec<Seen>, search: Search) -> Self {
        found.clear();
        Self {
            found,
            limit: search.limit,
            cutoff: (search.within.to_bits(), u64::MAX),
            crowded: search.limit,
        }
    }

    #[inline(always)]
    pub fn limit(&self) -> usize {
        self.limit
    }

    /// Nothing farther than this is admitted.
    #[inline(always)]
    pub fn reach(&self) -> f32 {
        f32::from_bits(self.cutoff.0)
    }

    /// For when enough are about to be offered within a shorter reach.
    #[inline(always)]
    pub fn shorten_reach(&mut self, reach: f32) {
        self.cutoff = self.cutoff.min((reach.to_bits(), u64::MAX));
        self.crowded = self.crowded.max(self.limit.saturating_mul(2)).max(FEW / 2);
    }

    #[inline(always)]
    pub fn admits(&self, order: (u32, u64)) -> bool {
        order < self.cutoff
    }

    #[inline(always)]
    pub fn offer(&mut self, target: Seen) {
        if self.admits(target.order()) {
            self.found.push(target);
        }
    }

    /// Shortens the reach, if enough has been found to tell.
    #[inline(always)]
    pub fn tighten(&mut self) {
        if self.found.len() >= self.crowded {
            self.cut();
            self.cutoff = self.found.last().map_or((0, 0), Seen::order);
            self.crowded = self.limit + self.limit / 2 + 1;
        }
    }

    #[inline]
    pub fn finish(mut self) {
        if self.limit != usize::MAX && self.found.len() > 1 {
            self.cut();
        }
        self.found.truncate(self.limit);
    }

    fn cut(&mut self) {
        if !sort_a_few(self.found) {
            self.found.sort_unstable_by_key(Seen::order);
        }
        self.found.truncate(self.limit);
    }
}

/// Sorts a short list by counting how many are nearer than each, which has no branch to mispredict.
/// Gives up on a long one, or if two are equally near.
#[inline]
fn sort_a_few(targets: &mut Vec<Seen>) -> bool {
    let count = targets.len();
    if count > FEW {
        return false;
    }
    let (mut distances, mut ranks) = ([f32::NAN; FEW], [0_u32; FEW]);
    distances
        .iter_mut()
        .zip(&*targets)
        .for_each(|(distance, target)| *distance = target.distance);
    let pieces = ranks
        .as_chunks_mut::<16>()
        .0
        .iter_mut()
        .zip(distances.as_chunks::<16>().0);
    for (ranks, own) in pieces.take(count.div_ceil(16)) {
        for &other in &distances[..count] {
            *ranks = std::array::from_fn(|at| ranks[at] + u32::from(other < own[at]));
        }
    }
    if ranks.iter().sum::<u32>() as usize != count * count.saturating_sub(1) / 2 {
        return false;
    }
    targets.extend_from_within(..);
    let (sorted, unsorted) = targets.split_at_mut(count);
    unsorted
        .iter()
        .zip(&ranks)
        .for_each(|(target, &rank)| sorted[rank as usize] = *target);
    targets.truncate(count);
    true
}
