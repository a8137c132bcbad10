//! A crowd's agents: a table for each brain, and pools for what only a few of them have.

mod bars;
mod directory;
mod table;
mod turns;

pub(crate) use bars::{Backoff, Bar, Bars, Imposed, Scope};
pub(crate) use directory::Seat;
pub(crate) use table::{NEVER, Record, Table, Tied};

use crate::crowd::brains::binding::{Binding, Home};
use crate::crowd::brains::names::ByHandle;
use crate::error::Error;
use crate::ids::{Action, AgentId, BrainId, Input, Switch};
use crate::store::{Lists, clone_in_place};
use crate::time::Nanos;
use directory::Directory;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Agents {
    /// One for each brain that has had agents.
    pub tables: Vec<Table>,
    table_places: ByHandle<usize>,
    /// The tables that have agents now, in the order in which their brains were added.
    pub occupied: Vec<usize>,
    /// The tables whose brains were removed.
    closed: Vec<usize>,
    directory: Directory,
    /// Inputs that an agent's brain has no column for.
    pub spare_inputs: Lists<u64, Input, f32>,
    /// Last uses of actions that an agent's brain lacks.
    pub spare_uses: Lists<u64, Action, Nanos>,
    /// The switches that the game has set.
    pub switches: Lists<u64, Switch, Setting>,
    pub bars: Bars,
    /// The highest ticket that a removed agent had reached.
    pub floor: u64,
    /// How many agents have been removed, which is the generation of the next one.
    pub generation: u32,
}
clone_in_place!(Agents {
    tables,
    table_places,
    occupied,
    closed,
    directory,
    spare_inputs,
    spare_uses,
    switches,
    bars,
    floor,
    generation
});

/// How the game has set a switch.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Setting {
    On,
    Off,
    /// Off, until the `withdraw` that did it is undone.
    Withdrawn,
}

impl From<bool> for Setting {
    fn from(on: bool) -> Self {
        if on { Self::On } else { Self::Off }
    }
}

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

    /// The tables that have agents, each with its place.
    pub fn occupied_tables(&self) -> impl Iterator<Item = (usize, &Table)> {
        self.occupied
            .iter()
            .map(|&place| (place, &self.tables[place]))
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> {
        self.occupied_tables()
            .flat_map(|(place, table)| (0..table.len()).map(move |row| Seat::new(place, row)))
    }

    #[inline]
    pub fn table_of(&self, brain: BrainId) -> Option<usize> {
        self.table_places.get(brain)
    }

    /// Gives a brain an empty table. If it had one, the agents there are for the caller to add again.
    pub fn open_table(&mut self, binding: Arc<Binding>) -> usize {
        self.close_table(binding.id);
        let place = self.closed.pop().unwrap_or(self.tables.len());
        self.table_places.set(binding.id, place);
        match self.tables.get_mut(place) {
            Some(closed) => *closed = Table::new(binding),
            None => self.tables.push(Table::new(binding)),
        }
        place
    }

    pub fn close_table(&mut self, brain: BrainId) {
        if let Some(place) = self.table_places.take(brain) {
            self.vacate(place);
            self.tables[place] = Table::new(self.tables[place].binding.clone());
            self.closed.push(place);
        }
    }

    /// Where a table is among the occupied ones, or would be.
    fn rank(&self, table: usize) -> Result<usize, usize> {
        let order = |&place: &usize| self.tables[place].binding.order;
        self.occupied.binary_search_by_key(&order(&table), order)
    }

    fn vacate(&mut self, table: usize) {
        if let Ok(rank) = self.rank(table) {
            self.occupied.remove(rank);
        }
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
        if self.tables[table].len() == 0
            && let Err(rank) = self.rank(table)
        {
            self.occupied.insert(rank, table);
        }
        let seat = Seat::new(table, self.tables[table].push(id, ticket, clock, now));
        self.tables[table]
            .generations
            .set(seat.row(), self.generation);
        self.directory.set(id, seat);
        seat
    }

    pub fn remove_row(&mut self, seat: Seat) {
        let table = &mut self.tables[seat.table()];
        table.swap_remove(seat.row());
        if let Some(moved) = table.records.get(seat.row()) {
            self.directory.set(moved.id, seat);
        } else if table.len() == 0 {
            self.vacate(seat.table());
        }
    }

    /// Forgets an idle agent.
    pub fn remove(&mut self, seat: Seat) {
        let Record { id, ticket, .. } = self.tables[seat.table()].records[seat.row()];
        self.floor = self.floor.max(ticket);
        self.generation = self.generation.wrapping_add(1);
        self.directory.remove(id);
        self.remove_row(seat);
        self.clear_pools(id);
    }

    pub fn clear_pools(&mut self, id: u64) {
        self.spare_inputs.clear(id);
        self.switches.clear(id);
        self.spare_uses.clear(id);
        self.bars.lift(Some(id), None, None);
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
        let table = &mut self.tables[seat.table()];
        let row = seat.row();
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
        for &place in &self.occupied {
            let table = &mut self.tables[place];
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
            .map(|setting| setting == Setting::On)
            .or(table.binding.switches.get(switch))
    }

    pub fn set_switch(&mut self, seat: Seat, switch: Switch, setting: Setting) {
        let (table, row) = self.at_mut(seat);
        table.recheck.set(row, true);
        let id = table.records[row].id;
        self.switches.insert(id, switch, setting);
        self.apply_switches(seat);
        self.wake(seat);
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

    /// Gives an agent a turn in the next tick.
    #[inline]
    pub fn wake(&mut self, seat: Seat) {
        self.tables[seat.table()].turns.awake.set(seat.row(), true);
    }

    /// Has the next tick see whether this agent's running option must end.
    pub fn recheck(&mut self, id: u64) {
        if let Some(seat) = self.find(id) {
            self.tables[seat.table()].recheck.set(seat.row(), true);
        }
    }

    pub fn edit_bar(&mut self, seat: Seat, scope: Scope, change: impl FnOnce(&mut Bar)) {
        let table = &mut self.tables[seat.table()];
        let row = seat.row();
        let until = self.bars.edit(table.records[row].id, scope, change);
        table.note_bar(row, until);
    }

    pub fn purge_bars(&mut self, now: Nanos) {
        self.bars.purge(|agent, scope, bar| {
            let live = |seat: Seat| self.tables[seat.table()].live_bar(seat.row(), scope, bar, now);
            self.directory.get(agent).and_then(live).is_none()
        });
    }
}

impl Table {
    /// The place of a bar's action, and as much of the bar as still matters.
    pub fn live_bar(&self, row: usize, scope: Scope, bar: Bar, now: Nanos) -> Option<(usize, Bar)> {
        let place = self.binding.action_places.get(scope.action)?;
        let bar = bar.as_of(self.brain().actions[place].retry, self.clock(row, now));
        (!bar.is_empty()).then_some((place, bar))
    }
}
