//! Lines up agents of one table in a block.

use crate::crowd::agents::Seat;
use crate::lanes::{BLOCK, Bits, each, first, those};
use crate::store::Flags;

/// Up to a block of agents, in the order of their rows.
pub(crate) struct Lineup {
    pub table: usize,
    /// The block of the table that the lanes are, if they were not picked one by one.
    pub block: Option<usize>,
    pub picked: [u32; BLOCK],
    pub count: usize,
    pub present: Bits,
}

impl Lineup {
    pub fn of(seat: Seat) -> Self {
        Self {
            table: seat.table(),
            block: None,
            picked: [seat.row() as u32; BLOCK],
            count: 1,
            present: 1,
        }
    }

    /// Calls `visit` with lineups that hold the agents of `due`, whose first word is for `first_block`.
    ///
    /// A block that is mostly due is scored where it lies. Scattered agents are gathered.
    #[inline]
    pub fn for_each(table: usize, first_block: usize, due: &[Bits], mut visit: impl FnMut(&Self)) {
        let mut lineup = Self {
            table,
            block: None,
            picked: [0; BLOCK],
            count: 0,
            present: 0,
        };
        let mut send = |lineup: &mut Self| {
            if lineup.count > 0 {
                if lineup.block.is_none() {
                    lineup.present = first(lineup.count);
                }
                visit(lineup);
                (lineup.block, lineup.count) = (None, 0);
            }
        };
        for (block, &due) in (first_block..).zip(due).filter(|(_, due)| **due != 0) {
            let span = BLOCK - due.leading_zeros() as usize;
            if due.count_ones() as usize > BLOCK / 2 || due == first(span) && block == 0 {
                send(&mut lineup);
                (lineup.block, lineup.count, lineup.present) = (Some(block), span, due);
                send(&mut lineup);
                continue;
            }
            for lane in each(due) {
                lineup.picked[lineup.count] = (block * BLOCK + lane) as u32;
                lineup.count += 1;
                if lineup.count == BLOCK {
                    send(&mut lineup);
                }
            }
        }
        send(&mut lineup);
    }

    #[inline]
    pub fn row(&self, lane: usize) -> usize {
        match self.block {
            Some(block) => block * BLOCK + lane,
            None => self.picked[lane] as usize,
        }
    }

    #[inline]
    pub fn flags(&self, flags: &Flags) -> Bits {
        match self.block {
            _ if flags.is_unused() => 0,
            Some(block) => flags.block(block),
            None => those(self.present, |lane| flags.get(self.row(lane))),
        }
    }
}
