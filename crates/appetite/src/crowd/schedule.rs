//! The crowd's time, the timeouts to come, and the queue for ticks that have a budget.

use super::agents::{Agents, Seat, Table};
use crate::lanes::{BLOCK, Bits, each};
use crate::store::{Heap, clone_in_place};
use crate::time::Nanos;

#[derive(Default)]
pub(super) struct Schedule {
    pub now: Nanos,
    /// How many ticks there have been.
    pub ticks: u64,
    /// Deadlines, and whose they are.
    timeouts: Heap<(Nanos, u64)>,
    queue: Heap<Place>,
}
clone_in_place!(Schedule {
    now,
    ticks,
    timeouts,
    queue
});

/// A place in the queue, in the order of its fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    patient: bool,
    found: u64,
    agent: u64,
}

impl Schedule {
    /// Sees to it that the running option's timeout, if it has one, is noticed.
    #[inline]
    pub fn watch(&mut self, table: &Table, row: usize) {
        if let Some(deadline) = table.deadline(row) {
            self.timeouts.push((deadline, table.records[row].id));
        }
    }

    /// Marks for a recheck every agent whose time may be up.
    pub fn expire(&mut self, agents: &mut Agents) {
        while let Some((_, agent)) = self.timeouts.pop_if(|(deadline, _)| deadline <= self.now) {
            agents.recheck(agent);
        }
        self.timeouts.purge(agents.len(), |&(deadline, agent)| {
            let found = agents.find(agent).map(|seat| agents.at(seat));
            found.is_some_and(|(table, row)| table.deadline(row) == Some(deadline))
        });
    }

    /// The agents that `expire` would mark at that time.
    pub fn expiring(&self, time: Nanos, mut visit: impl FnMut(u64)) {
        self.timeouts
            .peek_while(&|(deadline, _)| deadline <= time, &mut |(_, agent)| {
                visit(agent)
            });
    }

    /// Narrows `due`, which has a word for each block of each table, to those whom the budget covers.
    pub fn ration(&mut self, agents: &mut Agents, due: &mut [Vec<Bits>], budget: Option<usize>) {
        let Some(budget) = budget else {
            return self.queue.clear();
        };
        for (table, due) in agents.tables.iter_mut().zip(due.iter_mut()) {
            for (block, due) in due.iter_mut().enumerate().filter(|(_, due)| **due != 0) {
                self.enqueue(table, block, std::mem::take(due));
            }
        }
        let mut served = 0;
        while let Some(place) = self.queue.pop_if(|_| served < budget) {
            if let Some(seat) = place.holder(agents) {
                let (table, row) = agents.at_mut(seat);
                table.turns.queued.set(row, false);
                due[seat.table()][row / BLOCK] |= 1 << (row % BLOCK);
                served += 1;
            }
        }
        self.queue
            .purge(agents.len(), |place| place.holder(agents).is_some());
    }

    fn enqueue(&mut self, table: &mut Table, block: usize, due: Bits) {
        let queued = table.turns.queued.block(block);
        table.turns.queued.set_block(block, queued | due);
        table
            .turns
            .awake
            .set_block(block, table.turns.awake.block(block) | due);
        for row in each(due & !queued).map(|lane| block * BLOCK + lane) {
            if table.turns.found.get(row) == 0 {
                table.turns.found.set(row, self.ticks);
            }
            self.queue.push(Place::of(table, row));
        }
    }
}

impl Place {
    fn of(table: &Table, row: usize) -> Self {
        Self {
            patient: !table.turns.urgent.get(row),
            found: table.turns.found.get(row),
            agent: table.records[row].id,
        }
    }

    /// Who waits here, unless the place has gone stale.
    fn holder(&self, agents: &Agents) -> Option<Seat> {
        agents.find(self.agent).filter(|&seat| {
            let (table, row) = agents.at(seat);
            table.turns.queued.get(row) && Self::of(table, row) == *self
        })
    }
}
