//! The nearest few of the targets that a search comes across.

use crate::choose::{Search, TargetRef};
use crate::lanes::{BLOCK, Lanes, Row, Work, first, spans};

/// Up to this many are sorted by counting.
const FEW: usize = 32;

pub(super) struct Shortlist<'a> {
    found: &'a mut Vec<TargetRef>,
    limit: usize,
    /// The [`TargetRef::order`] that a newcomer must come before.
    cutoff: (u32, u64),
    /// The length at which it is next worth cutting back.
    crowded: usize,
}

impl<'a> Shortlist<'a> {
    #[inline]
    pub fn new(found: &'a mut Vec<TargetRef>, search: Search) -> Self {
        found.clear();
        Self::holding(found, search)
    }

    /// Begins with targets that are known to be in reach.
    #[inline]
    pub fn holding(found: &'a mut Vec<TargetRef>, search: Search) -> Self {
        Self {
            found,
            limit: search.limit,
            cutoff: (search.within.to_bits(), u64::MAX),
            crowded: search.limit,
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.found.len()
    }

    /// Nothing farther than this is admitted.
    #[inline(always)]
    pub fn reach(&self) -> f32 {
        f32::from_bits(self.cutoff.0)
    }

    #[inline(always)]
    pub fn admits(&self, order: (u32, u64)) -> bool {
        order < self.cutoff
    }

    #[inline(always)]
    pub fn offer(&mut self, target: TargetRef) {
        if self.admits(target.order()) {
            self.found.push(target);
        }
    }

    /// Shortens the reach, if enough has been found to tell.
    #[inline(always)]
    pub fn tighten<L: Lanes>(&mut self, lanes: L) {
        if self.found.len() >= self.crowded {
            if self.found.len() > FEW && self.limit > 0 {
                self.found
                    .select_nth_unstable_by_key(self.limit - 1, TargetRef::order);
                self.found.truncate(self.limit);
            } else {
                self.cut(lanes);
            }
            self.cutoff = self.found.last().map_or((0, 0), TargetRef::order);
            self.crowded = self.limit + self.limit / 2 + 1;
        }
    }

    /// Keeps the nearest, in order.
    fn cut<L: Lanes>(&mut self, lanes: L) {
        let found = &mut *self.found;
        if found.len() > FEW.max(self.limit) {
            found.select_nth_unstable_by_key(self.limit, TargetRef::order);
            found.truncate(self.limit);
        }
        if found.len() > 1
            && !lanes.enable(
                #[inline(always)]
                |lanes| sort_a_few(lanes, found),
            )
        {
            found.sort_unstable_by_key(TargetRef::order);
        }
        found.truncate(self.limit);
    }
}

impl Work for Shortlist<'_> {
    type Output = ();

    /// Finishes the list.
    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        if self.limit != usize::MAX {
            self.cut(lanes);
        }
    }
}

/// Sorts a short list by counting how many are nearer than each, which has no branch to mispredict.
/// Gives up if the list is long, or if two targets are equally near.
#[inline(always)]
fn sort_a_few<L: Lanes>(lanes: L, targets: &mut Vec<TargetRef>) -> bool {
    let count = targets.len();
    if count > FEW {
        return false;
    }
    let (mut distances, mut ranks) = (Row::ZERO, Row::ZERO);
    distances
        .0
        .iter_mut()
        .zip(&*targets)
        .for_each(|(distance, target)| *distance = target.distance);
    for at in spans::<L>(count) {
        // Counting up from 2²³ leaves the count in the lowest bits.
        let own = lanes.load(&distances, at);
        let mut rank = lanes.splat(8_388_608.0);
        for &other in &distances.0[..count] {
            rank = L::select(lanes.splat(other).less(own), rank + lanes.splat(1.0), rank);
        }
        rank.store(&mut ranks, at);
    }

    targets.extend_from_within(..);
    let ((sorted, unsorted), mut taken) = (targets.split_at_mut(count), 0);
    for (target, rank) in unsorted.iter().zip(&ranks.0) {
        let rank = rank.to_bits() as usize % BLOCK;
        sorted[rank] = *target;
        taken |= 1 << rank;
    }
    let all_differ = taken == first(count);
    if !all_differ {
        sorted.copy_from_slice(unsorted);
    }
    targets.truncate(count);
    all_differ
}
