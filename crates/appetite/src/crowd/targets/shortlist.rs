//! The nearest few of the targets that a search comes across.

use crate::choose::{Search, Seen};

pub(super) struct Shortlist<'a> {
    found: &'a mut Vec<Seen>,
    limit: usize,
    /// The [`Seen::order`] that a newcomer must come before.
    cutoff: (u32, u64),
    /// The length at which it is next worth cutting back.
    crowded: usize,
}

impl<'a> Shortlist<'a> {
    pub fn new(found: &'a mut Vec<Seen>, search: Search) -> Self {
        found.clear();
        Self {
            found,
            limit: search.limit,
            cutoff: (search.within.to_bits(), u64::MAX),
            crowded: search.limit,
        }
    }

    /// Nothing farther than this is admitted.
    #[inline]
    pub fn reach(&self) -> f32 {
        f32::from_bits(self.cutoff.0)
    }

    #[inline]
    pub fn admits(&self, order: (u32, u64)) -> bool {
        order < self.cutoff
    }

    #[inline]
    pub fn offer(&mut self, target: Seen) {
        if self.admits(target.order()) {
            self.found.push(target);
        }
    }

    /// Shortens the reach, if enough has been found to tell.
    #[inline]
    pub fn tighten(&mut self) {
        if self.found.len() >= self.crowded {
            self.cut();
            self.cutoff = self.found.last().map_or((0, 0), Seen::order);
            self.crowded = self.limit + self.limit / 4 + 1;
        }
    }

    pub fn finish(mut self) {
        if self.limit != usize::MAX {
            self.cut();
        }
    }

    fn cut(&mut self) {
        self.found.sort_unstable_by_key(Seen::order);
        self.found.truncate(self.limit);
    }
}
