//! Gathers agents of one table into a block.

use crate::crowd::agents::Address;
use crate::lanes::{BLOCK, Bits, each, first, those};
use crate::store::{Column, Flags};

/// Up to a block of agents.
pub(crate) struct AgentBlock {
    pub table: usize,
    /// The block of the table that the lanes are, if they were not picked one by one.
    pub block: Option<usize>,
    pub picked: [u32; BLOCK],
    pub count: usize,
    pub present: Bits,
}

impl AgentBlock {
    pub fn of(address: Address) -> Self {
        Self::picking([address])
    }

    /// Up to [`BLOCK`] agents of one table.
    pub fn picking(addresses: impl IntoIterator<Item = Address>) -> Self {
        let mut agents = Self {
            table: 0,
            block: None,
            picked: [0; BLOCK],
            count: 0,
            present: 0,
        };
        for address in addresses {
            agents.table = address.table();
            agents.picked[agents.count] = address.row() as u32;
            agents.count += 1;
        }
        agents.present = first(agents.count);
        agents
    }

    /// Calls `visit` with blocks that hold the agents of `due`, whose first word is for `first_block`.
    ///
    /// A block that is mostly due is scored where it lies. Scattered agents are gathered.
    #[inline]
    pub fn for_each(table: usize, first_block: usize, due: &[Bits], mut visit: impl FnMut(&Self)) {
        let mut agents = Self {
            table,
            ..Self::picking([])
        };
        let mut send = |agents: &mut Self| {
            if agents.count > 0 {
                if agents.block.is_none() {
                    agents.present = first(agents.count);
                }
                visit(agents);
                (agents.block, agents.count) = (None, 0);
            }
        };
        for (block, &due) in (first_block..).zip(due).filter(|(_, due)| **due != 0) {
            let span = BLOCK - due.leading_zeros() as usize;
            if due.count_ones() as usize > BLOCK / 2 || due == first(span) && block == 0 {
                send(&mut agents);
                (agents.block, agents.count, agents.present) = (Some(block), span, due);
                send(&mut agents);
                continue;
            }
            for lane in each(due) {
                agents.picked[agents.count] = (block * BLOCK + lane) as u32;
                agents.count += 1;
                if agents.count == BLOCK {
                    send(&mut agents);
                }
            }
        }
        send(&mut agents);
    }

    #[inline]
    pub fn row(&self, lane: usize) -> usize {
        match self.block {
            Some(block) => block * BLOCK + lane,
            None => self.picked[lane] as usize,
        }
    }

    /// The agents whose value in a column is not the usual one.
    #[inline]
    pub fn differing<T: Copy + PartialEq>(&self, column: &Column<T>) -> Bits {
        let lanes = if column.is_unused() { 0 } else { self.present };
        those(lanes, |lane| !column.is_usual(self.row(lane)))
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
