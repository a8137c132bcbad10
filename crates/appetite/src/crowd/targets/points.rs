//! Searches a grid. Only the points that are claimed, or that the game has described, have slots.

use super::known::KnownTargets;
use super::node::squared_length;
use super::shortlist::Shortlist;
use crate::choose::{Search, TargetRef};
use crate::grid::{Grid, MOST_SPACINGS};
use crate::hash::Map;
use crate::lanes::{BLOCK, Bits, each};
use crate::store::clone_in_place;
use std::ops::Range;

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

    /// In rising order.
    #[inline]
    fn among(&self, ids: Range<u64>) -> impl Iterator<Item = u64> {
        let stretches = ids.start / BLOCK as u64..ids.end.div_ceil(BLOCK as u64);
        let slotted = stretches.flat_map(|stretch| {
            let word = self.words.get(&stretch).copied().unwrap_or(0);
            each(word).map(move |bit| stretch * BLOCK as u64 + bit as u64)
        });
        slotted.filter(move |id| ids.contains(id))
    }
}

impl KnownTargets<'_> {
    /// A search with no bound reaches as far as the kind's `within`.
    pub(super) fn offer_points(&self, grid: Grid, search: Search, shortlist: &mut Shortlist) {
        let store = self.of.store;
        let reach = match search.within {
            f32::INFINITY => self.of.within().min(MOST_SPACINGS * grid.spacing),
            within => within,
        };
        let from = self.position();
        let across = grid.indices(from[grid.axis], reach);
        let mut offsets = [0.0; WIDEST];
        let offsets = &mut offsets[..across.clone().count().min(WIDEST)];
        for (offset, j) in offsets.iter_mut().zip(across.clone()) {
            *offset = grid.coordinate(j) - from[grid.axis];
        }
        let upward = 3 - grid.axis;
        let rise = self.of.table.positions.get(self.row)[upward] - from[upward];
        let has_room = !search.needs_room || self.has_room(TargetRef::ABSENT);
        let mut distances = [0.0; WIDEST];
        for i in grid.indices(from[0], reach) {
            let x = grid.coordinate(i) - from[0];
            for (distance, &offset) in distances.iter_mut().zip(&*offsets) {
                let way = if grid.axis == 1 {
                    [x, offset, rise]
                } else {
                    [x, rise, offset]
                };
                *distance = squared_length(way).sqrt();
            }
            let row = &distances[..offsets.len()];
            let start = row.iter().position(|&it| it <= reach).unwrap_or(row.len());
            let end = row
                .iter()
                .rposition(|&it| it <= reach)
                .map_or(start, |last| last + 1);
            let first = Grid::id(i, *across.start());
            let plain = |places: Range<usize>| {
                let points = row[places.clone()]
                    .iter()
                    .zip(first + places.start as u64..);
                points.map(|(&distance, id)| TargetRef {
                    id,
                    distance,
                    ..TargetRef::NOTHING
                })
            };
            let mut next = start;
            for id in store
                .slotted
                .among(first + start as u64..first + end as u64)
            {
                if has_room {
                    shortlist.extend(plain(next..(id - first) as usize));
                }
                shortlist.extend(
                    self.find(id)
                        .filter(|it| !search.needs_room || self.has_room(it.slot)),
                );
                next = (id - first) as usize + 1;
            }
            if has_room {
                shortlist.extend(plain(next..end));
            }
        }
    }
}
