//! Who takes a turn in a tick that has a budget.

use crate::crowd::agents::{Address, Agents, Table};
use crate::lanes::{BLOCK, Bits, each};
use crate::store::{Heap, clone_in_place};

#[derive(Default)]
pub(crate) struct Queue {
    /// The agents that were given a `wake` command.
    urgent: Heap<Place>,
    others: Heap<Place>,
    /// The urgent took all the turns of the last tick, while others were due.
    pub others_starved: bool,
}
clone_in_place!(Queue {
    urgent,
    others,
    others_starved
});

/// A place in a queue, in the order of its fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    found: u64,
    agent: u64,
    urgent: bool,
}

impl Queue {
    /// Narrows `due`, which has a word for each block of each table, to those whom the budget covers.
    pub fn apply_budget(
        &mut self,
        agents: &mut Agents,
        due: &mut [Vec<Bits>],
        budget: Option<usize>,
        tick: u64,
    ) {
        let Some(budget) = budget else {
            self.urgent.clear();
            self.others.clear();
            self.others_starved = false;
            return;
        };
        let mut others_are_due = false;
        for &place in &agents.occupied {
            let table = &mut agents.tables[place];
            for (block, due) in due[place]
                .iter_mut()
                .enumerate()
                .filter(|(_, due)| **due != 0)
            {
                others_are_due |= *due & !table.turns.urgent.block(block) != 0;
                self.enqueue(table, block, std::mem::take(due), tick);
            }
        }
        let share = if self.others_starved {
            budget / 2
        } else {
            budget
        };
        let urgent = serve(&mut self.urgent, share, agents, due);
        let others = serve(&mut self.others, budget - urgent, agents, due);
        serve(&mut self.urgent, budget - urgent - others, agents, due);
        self.others_starved = others_are_due && others == 0 && urgent > 0;
    }

    fn enqueue(&mut self, table: &mut Table, block: usize, due: Bits, tick: u64) {
        let queued = table.turns.queued.block(block);
        table.turns.queued.set_block(block, queued | due);
        table
            .turns
            .awake
            .set_block(block, table.turns.awake.block(block) | due);
        for row in each(due & !queued).map(|lane| block * BLOCK + lane) {
            if table.turns.found.get(row) == 0 {
                table.turns.found.set(row, tick);
            }
            let place = Place::of(table, row);
            match place.urgent {
                true => self.urgent.push(place),
                false => self.others.push(place),
            }
        }
    }
}

/// Marks up to `most` agents from the head of a queue in `due`, and says how many.
fn serve(
    queue: &mut Heap<Place>,
    most: usize,
    agents: &mut Agents,
    due: &mut [Vec<Bits>],
) -> usize {
    let mut served = 0;
    while let Some(place) = queue.pop_if(|_| served < most) {
        if let Some(address) = place.holder(agents) {
            let (table, row) = agents.at_mut(address);
            table.turns.queued.set(row, false);
            due[address.table()][row / BLOCK] |= 1 << (row % BLOCK);
            served += 1;
        }
    }
    queue.purge(agents.len(), |place| place.holder(agents).is_some());
    served
}

impl Place {
    fn of(table: &Table, row: usize) -> Self {
        Self {
            found: table.turns.found.get(row),
            agent: table.records[row].id,
            urgent: table.turns.urgent.get(row),
        }
    }

    /// The agent that waits at this place, unless the place has gone stale.
    fn holder(&self, agents: &Agents) -> Option<Address> {
        agents.find(self.agent).filter(|&address| {
            let (table, row) = agents.at(address);
            table.turns.queued.get(row) && Self::of(table, row) == *self
        })
    }
}
