//! A crowd's agents: a table for each brain, and pools for what only a few of them have.

mod bars;
mod directory;
mod job_columns;
mod table;
mod turns;

pub(crate) use bars::{Backoff, Bar, Bars, Imposed, Scope};
pub(crate) use directory::Address;
pub(crate) use job_columns::Exiting;
pub(crate) use table::{NEVER, Record, RunTarget, Table, given};

use crate::crowd::brains::binding::{Binding, InputStorage};
use crate::crowd::brains::names::ByHandle;
use crate::error::Error;
use crate::ids::{Action, AgentId, BrainId, Input, Kind, Switch};
use crate::store::{Lists, clone_in_place};
use crate::time::Nanos;
use directory::Directory;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Agents {
    /// A table for each brain that has had agents.
    pub tables: Vec<Table>,
    table_places: ByHandle<usize>,
    /// The tables that have agents now, in the order in which their brains were added.
    pub occupied: Vec<usize>,
    /// The tables whose brains were removed.
    closed: Vec<usize>,
    directory: Directory,
    /// Inputs that an agent's brain has no column for.
    pub spare_inputs: Lists<u64, Input, f32>,
    /// Last uses of actions that an agent's brain lacks, each with the cooldown that was worked out for it.
    pub spare_uses: Lists<u64, Action, (Nanos, Option<Nanos>)>,
    /// The switches that the game has set.
    pub switches: Lists<u64, Switch, Setting>,
    pub bars: Bars,
    /// The highest ticket that a removed agent had reached.
    pub floor: u64,
    /// How many agents have been removed. The next agent takes this as its generation.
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
    pub fn find(&self, id: u64) -> Option<Address> {
        self.directory.get(id)
    }

    #[inline]
    pub fn address(&self, agent: AgentId) -> Result<Address, Error> {
        match self.find(agent.0) {
            Some(address) => Ok(address),
            None => Err(Error::UnknownAgent(agent)),
        }
    }

    #[inline]
    pub fn at(&self, address: Address) -> (&Table, usize) {
        (&self.tables[address.table()], address.row())
    }

    #[inline]
    pub fn at_mut(&mut self, address: Address) -> (&mut Table, usize) {
        (&mut self.tables[address.table()], address.row())
    }

    /// The tables that have agents, each with its place.
    pub fn occupied_tables(&self) -> impl Iterator<Item = (usize, &Table)> {
        self.occupied
            .iter()
            .map(|&place| (place, &self.tables[place]))
    }

    pub fn addresses(&self) -> impl Iterator<Item = Address> {
        self.occupied_tables()
            .flat_map(|(place, table)| (0..table.len()).map(move |row| Address::new(place, row)))
    }

    #[inline]
    pub fn table_of(&self, brain: BrainId) -> Option<usize> {
        self.table_places.get(brain)
    }

    /// Gives a brain an empty table. If the brain had a table, the caller must add those agents again.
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

    /// A table's index in `occupied`, or the index at which it belongs.
    fn rank(&self, table: usize) -> Result<usize, usize> {
        let order = |&place: &usize| self.tables[place].binding.order;
        self.occupied.binary_search_by_key(&order(&table), order)
    }

    fn vacate(&mut self, table: usize) {
        if let Ok(rank) = self.rank(table) {
            self.occupied.remove(rank);
        }
    }

    #[inline]
    pub fn id(&self, address: Address) -> u64 {
        self.tables[address.table()].records[address.row()].id
    }

    pub fn position(&self, id: u64) -> Option<[f32; 3]> {
        let (table, row) = self.at(self.find(id)?);
        Some(table.positions.get(row))
    }

    /// Whether an agent's goals of a kind are memories.
    pub fn remembers(&self, id: u64, kind: Kind) -> bool {
        let bound = self
            .find(id)
            .and_then(|it| self.at(it).0.binding.kind(kind));
        bound.is_some_and(|kind| kind.has_memories)
    }

    /// Adds a row. The caller must remove any other row of this agent.
    pub fn add_row(
        &mut self,
        table: usize,
        id: u64,
        ticket: u64,
        clock: Nanos,
        now: Nanos,
    ) -> Address {
        if self.tables[table].len() == 0
            && let Err(rank) = self.rank(table)
        {
            self.occupied.insert(rank, table);
        }
        let address = Address::new(table, self.tables[table].push(id, ticket, clock, now));
        self.tables[table]
            .generations
            .set(address.row(), self.generation);
        self.directory.set(id, address);
        address
    }

    pub fn remove_row(&mut self, address: Address) {
        let table = &mut self.tables[address.table()];
        table.swap_remove(address.row());
        if let Some(moved) = table.records.get(address.row()) {
            self.directory.set(moved.id, address);
        } else if table.len() == 0 {
            self.vacate(address.table());
        }
    }

    /// Forgets an idle agent.
    pub fn remove(&mut self, address: Address) {
        let Record { id, ticket, .. } = self.tables[address.table()].records[address.row()];
        self.floor = self.floor.max(ticket);
        self.generation = self.generation.wrapping_add(1);
        self.directory.remove(id);
        self.remove_row(address);
        self.clear_pools(id);
    }

    pub fn clear_pools(&mut self, id: u64) {
        self.spare_inputs.clear(id);
        self.switches.clear(id);
        self.spare_uses.clear(id);
        self.bars.lift(Some(id), None, None);
    }

    /// The agent's own value, which it may have even while its brain reads a shared one.
    pub fn input(&self, address: Address, input: Input) -> Option<f32> {
        let (table, row) = self.at(address);
        match table.binding.input_storage.get(input) {
            Some(InputStorage::Column(column)) => Some(table.input(row, column)),
            _ => self.spare_inputs.get(table.records[row].id, input),
        }
    }

    #[inline]
    pub fn set_input(&mut self, address: Address, input: Input, value: f32) {
        let table = &mut self.tables[address.table()];
        let row = address.row();
        match table.binding.input_storage.get(input) {
            Some(InputStorage::Column(column)) => *table.input_mut(row, column) = value,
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
            if let Some(InputStorage::Column(column)) = table.binding.input_storage.get(input) {
                table.set_column(column, &mut value);
            } else {
                for record in &table.records {
                    self.spare_inputs.insert(record.id, input, value(record.id));
                }
            }
        }
    }

    /// A switch as the game set it, or else its default. `None` if the agent's brain lacks the switch.
    pub fn switch(&self, address: Address, switch: Switch) -> Option<bool> {
        let (table, row) = self.at(address);
        self.switches
            .get(table.records[row].id, switch)
            .map(|setting| setting == Setting::On)
            .or(table.binding.switches.get(switch))
    }

    pub fn set_switch(&mut self, address: Address, switch: Switch, setting: Setting) {
        let (table, row) = self.at_mut(address);
        table.recheck.set(row, true);
        let id = table.records[row].id;
        self.switches.insert(id, switch, setting);
        self.apply_switches(address);
        self.wake(address);
    }

    /// Works out anew which of an agent's actions its switches leave on.
    pub fn apply_switches(&mut self, address: Address) {
        for place in 0..self.at(address).0.binding.actions.len() {
            let action = &self.at(address).0.binding.actions[place];
            let enabled = action
                .switches
                .iter()
                .all(|&switch| self.switch(address, switch) == Some(true));
            let flipped = enabled != action.enabled_at_first;
            self.tables[address.table()].flipped[place].set(address.row(), flipped);
        }
    }

    /// Gives an agent a turn in the next tick.
    #[inline]
    pub fn wake(&mut self, address: Address) {
        self.tables[address.table()]
            .turns
            .awake
            .set(address.row(), true);
    }

    /// The same, ahead of any queue.
    pub fn wake_urgently(&mut self, address: Address) {
        self.wake(address);
        let (table, row) = self.at_mut(address);
        if !table.turns.urgent.get(row) {
            table.turns.urgent.set(row, true);
            table.turns.queued.set(row, false);
        }
    }

    /// Makes the next tick check whether this agent's running option must end.
    pub fn recheck(&mut self, id: u64) {
        if let Some(address) = self.find(id) {
            self.tables[address.table()]
                .recheck
                .set(address.row(), true);
        }
    }

    pub fn edit_bar(&mut self, address: Address, scope: Scope, change: impl FnOnce(&mut Bar)) {
        let table = &mut self.tables[address.table()];
        let row = address.row();
        let until = self.bars.edit(table.records[row].id, scope, change);
        table.note_bar(row, until);
    }

    pub fn purge_bars(&mut self, now: Nanos) {
        self.bars.purge(|agent, scope, bar| {
            let live = |address: Address| {
                self.tables[address.table()].live_bar(address.row(), scope, bar, now)
            };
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
