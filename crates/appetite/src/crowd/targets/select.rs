//! Picks each agent's nearest finds, with a sorting network that has one agent to a lane.

use super::gather::{Finds, MOST};
use crate::choose::{Search, Shortlists};
use crate::lanes::{BLOCK, Bits, Lanes, Row, Work, spans};

/// Gives the agents whose sort keys were fine enough to tell.
pub(super) struct Select<'a> {
    pub finds: &'a Finds,
    pub search: Search,
    pub lanes: Bits,
    /// How far each agent has looked.
    pub reaches: &'a Row,
    /// Room to sort in.
    pub keys: &'a mut [Row; MOST],
    pub lists: &'a mut Shortlists,
}

impl Work for Select<'_> {
    type Output = Bits;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Bits {
        let Search {
            limit, unordered, ..
        } = self.search;
        let Finds {
            slots,
            squares,
            counts,
        } = self.finds;
        let count = BLOCK - self.lanes.leading_zeros() as usize;
        let most = usize::from(counts.iter().copied().max().unwrap_or(0));
        let keys = &mut self.keys[..most];
        let counts = Row(counts.map(f32::from));
        for (row, (keys, squares)) in keys.iter_mut().zip(squares).enumerate() {
            for at in spans::<L>(count) {
                let is_found = lanes.splat(row as f32).less(lanes.load(&counts, at));
                let key = sort_key(lanes.load(squares, at), row);
                L::select(is_found, key, lanes.splat(f32::INFINITY)).store(keys, at);
            }
        }

        let mut served = self.lanes;
        if most > unordered {
            // One more than is wanted shows whether the last is tied.
            let sorted = most.min(limit + 1);
            for at in spans::<L>(count) {
                for row in 1..most {
                    let mut key = lanes.load(&keys[row], at);
                    for earlier in &mut keys[..row.min(sorted)] {
                        let other = lanes.load(earlier, at);
                        other.lowered_to(key).store(earlier, at);
                        key = key.raised_to(other);
                    }
                    key.store(&mut keys[row], at);
                }
                for pair in keys[unordered - 1..sorted].windows(2) {
                    let (near, far) = (lanes.load(&pair[0], at), lanes.load(&pair[1], at));
                    served &= !(L::bits(may_tie(near, far)) << at);
                }
            }
        }

        for (rank, keys) in keys.iter().take(limit).enumerate() {
            let mut present = 0;
            for at in spans::<L>(count) {
                present |= L::bits(lanes.load(keys, at).is_finite()) << at;
            }
            if present & served == 0 {
                break;
            }
            let tier = self.lists.tier_mut(rank);
            for lane in 0..count {
                let row = keys.0[lane].to_bits() as usize % MOST;
                tier.slots.0[lane] = slots[row].0[lane];
                tier.distances.0[lane] = squares[row].0[lane];
            }
            for at in spans::<L>(count) {
                let distances = lanes.load(&tier.distances, at).sqrt();
                distances.store(&mut tier.distances, at);
                // A squared reach lets in a little more than the reach, and a tie with that may have been left out.
                served &= !(L::bits(lanes.load(self.reaches, at).less(distances)) << at & present);
            }
            tier.lanes |= present & served;
        }
        self.lists.remove(self.lanes & !served);
        served
    }
}

/// A squared distance as a number that vectors can sort, with its lowest bits given over to the row that it is in.
#[inline(always)]
fn sort_key<L: Lanes>(square: L, row: usize) -> L {
    square.extract(
        0,
        1,
        !(MOST as u32 - 1),
        f32::MIN_POSITIVE.to_bits() + row as u32,
    )
}

/// Whether two sort keys in a row are so near that the distances may be equal.
#[inline(always)]
fn may_tie<L: Lanes>(near: L, far: L) -> L::Mask {
    far.is_finite() & far.less(near.extract(2 * MOST as u32, 0, !0, 0))
}
