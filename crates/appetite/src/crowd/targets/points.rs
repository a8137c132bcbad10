//! Searches a grid. Only the points that are claimed, or that the game has described, have slots.

use super::known::KnownTargets;
use super::node::squared_length;
use crate::choose::{Search, TargetRef};
use crate::grid::{Grid, MOST_SPACINGS};
use crate::hash::Map;
use crate::lanes::{BLOCK, Bits};
use crate::store::clone_in_place;

/// The most indices that a search goes through, along one axis.
const WIDEST: usize = 2 * MOST_SPACINGS as usize + 8;

/// Which points have slots: a word for each stretch of ids, which lie in a row on the ground.
#[derive(Default)]
pub(super) struct Slotted {
    words: Map<u64, Bits>,
}

clone_in_place!(Slotted { words });

impl Slotted {
    pub fn toggle(&mut self, id: u64) {
        let word = self.words.entry(id / BLOCK as u64).or_default();
        *word ^= 1 << (id % BLOCK as u64);
        if *word == 0 {
            self.words.remove(&(id / BLOCK as u64));
        }
    }

    /// A bit for each of at least `count` ids from this one on.
    #[inline]
    fn starting_at(&self, id: u64, count: usize) -> u128 {
        let stretches = id / BLOCK as u64..(id + count as u64).div_ceil(BLOCK as u64);
        let skipped = (id % BLOCK as u64) as u32;
        stretches.zip(0..).fold(0, |slotted, (stretch, place)| {
            let word = u128::from(self.words.get(&stretch).copied().unwrap_or(0));
            slotted
                | if place == 0 {
                    word >> skipped
                } else {
                    word << (place * Bits::BITS - skipped)
                }
        })
    }
}

impl KnownTargets<'_> {
    /// Replaces `found` with all the points in reach. A search with no bound reaches as far as the kind's `within`.
    pub(super) fn list_points(&self, grid: Grid, search: Search, found: &mut Vec<TargetRef>) {
        let store = self.of.store;
        let reach = match search.within {
            f32::INFINITY => self.of.within().min(MOST_SPACINGS * grid.spacing),
            within => within,
        };
        let from = self.position();
        let across = grid.indices(from[grid.axis], reach);
        let mut all_offsets = [0.0; WIDEST];
        let offsets = &mut all_offsets[..across.clone().count().min(WIDEST)];
        for (offset, j) in offsets.iter_mut().zip(across.clone()) {
            *offset = grid.coordinate(j) - from[grid.axis];
        }
        let upward = 3 - grid.axis;
        let rise = self.of.table.positions.get(self.row)[upward] - from[upward];
        let has_room = !search.needs_room || self.has_room(TargetRef::ABSENT);
        let width = offsets.len();
        let along = grid.indices(from[0], reach);
        found.resize(along.clone().count() * width + 1, TargetRef::NOTHING);
        let mut count = 0;
        let mut distances = [0.0; WIDEST];
        for i in along.filter(|_| width > 0) {
            let x = grid.coordinate(i) - from[0];
            // Whole vectors are quicker than just enough.
            for (distances, offsets) in distances
                .as_chunks_mut::<8>()
                .0
                .iter_mut()
                .zip(all_offsets.as_chunks::<8>().0)
                .take(width.div_ceil(8))
            {
                *distances = offsets.map(|offset| {
                    let way = if grid.axis == 1 {
                        [x, offset, rise]
                    } else {
                        [x, rise, offset]
                    };
                    squared_length(way).sqrt()
                });
            }
            let first = Grid::id(i, *across.start());
            let mut slotted = store.slotted.starting_at(first, width) & ((1 << width) - 1);
            while slotted != 0 {
                let place = slotted.trailing_zeros() as usize;
                slotted &= slotted - 1;
                distances[place] = f32::INFINITY;
                let point = self
                    .find(first + place as u64)
                    .filter(|it| it.distance <= reach);
                if let Some(point) = point.filter(|it| !search.needs_room || self.has_room(it.slot))
                {
                    found[count] = point;
                    count += 1;
                }
            }
            if has_room {
                for (&distance, id) in distances[..width].iter().zip(first..) {
                    found[count] = TargetRef {
                        id,
                        distance,
                        ..TargetRef::NOTHING
                    };
                    count += usize::from(distance <= reach);
                }
            }
        }
        found.truncate(count);
    }
}
