//! A crowd's agents: a table for each brain, and pools for what only a few of them have.

mod bars;
mod directory;
mod table;
mod turns;

pub(super) use bars::{Bar, Bars};
pub(super) use directory::Seat;
pub(super) use table::{NEVER, Record, Table, Tied};

use super::binding::Home;
use crate::error::Error;
use crate::ids::{AgentId, BrainId, Input, Switch};
use crate::store::{Lists, clone_in_place};
use crate::time::Nanos;
use directory::Directory;

#[derive(Default)]
pub(super) struct Agents {
    /// In the order in which their brains were added.
    pub tables: Vec<Table>,
    directory: Directory,
    /// Inputs that an agent's brain has no column for.
    pub spare_inputs: Lists<u64, Input, f32>,
    /// The switches that the game has set.
    pub switches: Lists<u64, Switch, bool>,
    pub bars: Bars,
    /// The highest ticket that a removed agent had reached.
    pub floor: u64,
}
clone_in_place!(Agents {
    tables,
    directory,
    spare_inputs,
    switches,
    bars,
    floor
});

impl Agents {
    pub fn len(&self) -> usize {
        self.directory.len()
    }

    #[inline]
    pub fn find(&self, id: u64) -> Option<Seat> {
        self.directory.get(id)
    }

    #[inline]
    pub fn seat(&self, agent: AgentId) -> Result<Seat, Error> {
        match self.find(agent.0) {
            Some(seat) => Ok(seat),
            None => Err(Error::UnknownAgent(agent)),
        }
    }

    #[inline]
    pub fn at(&self, seat: Seat) -> (&Table, usize) {
        (&self.tables[seat.table()], seat.row())
    }

    #[inline]
    pub fn at_mut(&mut self, seat: Seat) -> (&mut Table, usize) {
        (&mut self.tables[seat.table()], seat.row())
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> {
        let tables = self.tables.iter().enumerate();
        tables.flat_map(|(place, table)| (0..table.len()).map(move |row| Seat::new(place, row)))
    }

    pub fn table_of(&self, brain: BrainId) -> Option<usize> {
        self.tables
            .iter()
            .position(|table| table.binding.id == brain)
    }

    pub fn position(&self, id: u64) -> Option<[f32; 3]> {
        let (table, row) = self.at(self.find(id)?);
        Some(table.positions.get(row))
    }

    /// Adds a row. If the agent had another, that is for the caller to remove.
    pub fn add_row(
        &mut self,
        table: usize,
        id: u64,
        ticket: u64,
        clock: Nanos,
        now: Nanos,
    ) -> Seat {
        let seat = Seat::new(table, self.tables[table].push(id, ticket, clock, now));
        self.directory.set(id, seat);
        seat
    }

    pub fn remove_row(&mut self, seat: Seat) {
        let table = &mut self.tables[seat.table()];
        table.swap_remove(seat.row());
        if let Some(moved) = table.records.get(seat.row()) {
            self.directory.set(moved.id, seat);
        }
    }

    /// Forgets an idle agent.
    pub fn remove(&mut self, seat: Seat) {
        let Record { id, ticket, .. } = self.tables[seat.table()].records[seat.row()];
        self.floor = self.floor.max(ticket);
        self.directory.remove(id);
        self.remove_row(seat);
        self.clear_pools(id);
    }

    pub fn clear_pools(&mut self, id: u64) {
        self.spare_inputs.clear(id);
        self.switches.clear(id);
        self.bars.by_agent.clear(id);
    }

    /// The agent's own value, which it may have even while its brain reads a shared one.
    pub fn input(&self, seat: Seat, input: Input) -> Option<f32> {
        let (table, row) = self.at(seat);
        match table.binding.homes.get(input) {
            Some(Home::Column(column)) => Some(table.input(row, column)),
            _ => self.spare_inputs.get(table.records[row].id, input),
        }
    }

    #[inline]
    pub fn set_input(&mut self, seat: Seat, input: Input, value: f32) {
        let (table, row) = (&mut self.tables[seat.table()], seat.row());
        match table.binding.homes.get(input) {
            Some(Home::Column(column)) => *table.input_mut(row, column) = value,
            _ => drop(
                self.spare_inputs
                    .insert(table.records[row].id, input, value),
            ),
        }
    }

    #[inline]
    pub fn set_everybody(&mut self, input: Input, mut value: impl FnMut(u64) -> f32) {
        for table in &mut self.tables {
            if let Some(Home::Column(column)) = table.binding.homes.get(input) {
                table.set_column(column, &mut value);
            } else {
                for record in &table.records {
                    self.spare_inputs.insert(record.id, input, value(record.id));
                }
            }
        }
    }

    /// As the game set it, or else as the agent's brain has it, if that has it.
    pub fn switch(&self, seat: Seat, switch: Switch) -> Option<bool> {
        let (table, row) = self.at(seat);
        self.switches
            .get(table.records[row].id, switch)
            .or(table.binding.switches.get(switch))
    }

    /// Works out anew which of an agent's actions its switches leave on.
    pub fn apply_switches(&mut self, seat: Seat) {
        for place in 0..self.at(seat).0.binding.actions.len() {
            let action = &self.at(seat).0.binding.actions[place];
            let enabled = action
                .switches
                .iter()
                .all(|&switch| self.switch(seat, switch) == Some(true));
            let flipped = enabled != action.enabled_at_first;
            self.tables[seat.table()].flipped[place].set(seat.row(), flipped);
        }
    }

    /// Has the next tick see whether this agent's running option must end.
    pub fn recheck(&mut self, id: u64) {
        if let Some(seat) = self.find(id) {
            self.tables[seat.table()].recheck.set(seat.row(), true);
        }
    }

    pub fn purge_bars(&mut self, now: Nanos) {
        self.bars.purge(|agent, action, bar| {
            self.directory.get(agent).is_none_or(|seat| {
                self.tables[seat.table()].has_forgotten(seat.row(), action, bar, now)
            })
        });
    }
}

impl Table {
    pub fn has_forgotten(
        &self,
        row: usize,
        action: crate::ids::Action,
        bar: Bar,
        now: Nanos,
    ) -> bool {
        let place = self.binding.action_places.get(action);
        place.is_none_or(|place| {
            bar.is_forgotten(self.brain().actions[place].retry, self.clock(row, now))
        })
    }
}
