//! Searches a grid. Only the points that are claimed, or that the game has described, have slots.

use super::known::KnownTargets;
use super::node::distance;
use super::shortlist::Shortlist;
use crate::choose::{Search, TargetRef};
use crate::grid::{Grid, MOST_SPACINGS};
use crate::hash::Map;
use crate::lanes::{BLOCK, Bits, has};
use crate::store::clone_in_place;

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
        let mut position = self.of.table.positions.get(self.row);
        let has_room = !search.needs_room || self.has_room(TargetRef::ABSENT);
        let mut word = (u64::MAX, 0);
        for i in grid.indices(from[0], reach) {
            position[0] = grid.coordinate(i);
            for j in grid.indices(from[grid.axis], reach) {
                position[grid.axis] = grid.coordinate(j);
                let distance = distance(from, position);
                if distance > reach {
                    continue;
                }
                let id = Grid::id(i, j);
                if word.0 != id / BLOCK as u64 {
                    word.0 = id / BLOCK as u64;
                    word.1 = store.slotted.words.get(&word.0).copied().unwrap_or(0);
                }
                if !has(word.1, id as usize % BLOCK) {
                    if has_room {
                        shortlist.offer(TargetRef {
                            id,
                            distance,
                            ..TargetRef::NOTHING
                        });
                    }
                } else if let Some(point) = self
                    .find(id)
                    .filter(|it| !search.needs_room || self.has_room(it.slot))
                {
                    shortlist.offer(point);
                }
            }
        }
    }
}
