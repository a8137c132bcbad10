//! All that a crowd knows, and the rules that keep its parts in step.

use super::agents::{Agents, Seat, Table};
use super::binding::{Binding, Home};
use super::events::Events;
use super::names::{ByHandle, Names};
use super::runner::Runner;
use super::schedule::Schedule;
use super::targets::{Sight, Targets};
use crate::brain::Brain;
use crate::error::Error;
use crate::event::Reason;
use crate::ids::{BrainId, Field, Input, Key, Kind};
use crate::lanes::prefetch;
use crate::store::clone_in_place;
use crate::time::Nanos;
use std::sync::Arc;

/// A snapshot is a copy of this.
#[derive(Default)]
pub(super) struct State {
    pub seed: u64,
    pub names: Arc<Names>,
    /// The value of each input that any brain has had as shared.
    pub shared: ByHandle<f32>,
    pub agents: Agents,
    pub targets: Targets,
    pub schedule: Schedule,
    pub events: Events,
}
clone_in_place!(State {
    seed,
    names,
    shared,
    agents,
    targets,
    schedule,
    events
});

impl State {
    pub fn add_brain(&mut self, brain: Brain) -> Result<BrainId, Error> {
        if let Some(id) = self.names.find::<BrainId>(brain.name()) {
            return Err(Error::BrainExists(self.names.shared(id)));
        }
        let table = self.new_table(brain);
        let id = table.binding.id;
        self.agents.tables.push(table);
        self.take_stock();
        Ok(id)
    }

    pub fn new_table(&mut self, brain: Brain) -> Table {
        Table::new(Arc::new(Binding::new(
            brain,
            Arc::make_mut(&mut self.names),
            &mut self.targets,
        )))
    }

    /// Works out anew what the crowd's brains declare between them.
    pub fn take_stock(&mut self) {
        let names = Arc::make_mut(&mut self.names);
        names.forget_all::<Kind>();
        names.forget_all::<Field>();
        let mut of_agents = ByHandle::default();
        for kind in self.targets.kinds() {
            self.targets[kind]
                .columns
                .iter_mut()
                .for_each(|(_, declared)| *declared = false);
        }
        for table in &self.agents.tables {
            for (input, &(handle, home)) in table.brain().inputs.iter().zip(&table.binding.inputs) {
                if home == Home::Shared && self.shared.get(handle).is_none() {
                    self.shared.set(handle, input.default);
                }
            }
            for (kind, bound) in table.brain().kinds.iter().zip(&table.binding.kinds) {
                names.declare::<Kind>(&kind.name);
                if kind.agents {
                    of_agents.set(bound.handle, ());
                }
                for (field, &(_, column)) in kind.fields.iter().zip(&bound.fields) {
                    names.declare::<Field>(&field.name);
                    self.targets[bound.handle].columns[column].1 = true;
                }
            }
        }
        for kind in self.targets.kinds() {
            let store = &mut self.targets[kind];
            let of_agents = of_agents.get(kind).is_some();
            if std::mem::replace(&mut store.of_agents, of_agents) != of_agents {
                for slot in store.slots.places() {
                    let id = store.slots[slot].id;
                    store.index(slot, || self.agents.position(id));
                    // That agent may be running an action on what it now cannot know: itself.
                    self.agents.recheck(id);
                }
            }
        }
    }

    pub fn table_of(&self, brain: &impl Key<BrainId>) -> Result<usize, Error> {
        let id = self.names.resolve(brain)?;
        self.agents
            .table_of(id)
            .ok_or(Error::UnknownHandle("brain"))
    }

    /// Resolves an input that the game may set for the agents of this table.
    #[inline]
    pub fn own_input(&self, table: usize, input: &impl Key<Input>) -> Result<Input, Error> {
        let input = self.names.resolve(input)?;
        match self.agents.tables[table].binding.homes.get(input) {
            Some(Home::Shared) => Err(Error::SharedInput(self.names.shared(input))),
            _ => Ok(input),
        }
    }

    pub fn shared_input(&self, input: &impl Key<Input>) -> Result<Input, Error> {
        let input = self.names.resolve(input)?;
        let shared = self.shared.get(input).map(|_| input);
        shared.ok_or_else(|| Error::NotShared(self.names.shared(input)))
    }

    /// Resolves a field of a kind, and gives its column too.
    #[inline]
    pub fn column(&self, kind: Kind, field: &impl Key<Field>) -> Result<(Field, usize), Error> {
        let field = self.names.resolve(field)?;
        match self.targets[kind].declared_column(field) {
            Some(column) => Ok((field, column)),
            None => Err(Error::FieldNotInKind(
                self.names.shared(kind),
                self.names.shared(field),
            )),
        }
    }

    #[inline(always)]
    pub fn sight(&self, seat: Seat, kind: Kind) -> Sight<'_> {
        Sight::new(&self.agents, &self.targets, seat, kind)
    }

    /// For an agent whose running option and its target are about to be looked at.
    #[inline]
    pub fn prefetch_run(&self, seat: Seat) {
        let (table, row) = self.agents.at(seat);
        prefetch(&table.records[row]);
        let action = table.binding.actions.get(usize::from(table.actions[row]));
        if let Some(kind) = action.and_then(|action| action.label.kind) {
            self.targets[kind].prefetch(table.ties.get(row).slot);
        }
    }

    #[inline]
    pub fn runner(&mut self, table: usize) -> Runner<'_> {
        Runner {
            table: &mut self.agents.tables[table],
            bars: &mut self.agents.bars,
            targets: &mut self.targets,
            schedule: &mut self.schedule,
            events: &mut self.events,
        }
    }

    /// Lets a command start, advance or end an agent's option. Claims that it gives up are free at once.
    pub fn command(&mut self, seat: Seat, command: impl FnOnce(&mut Runner, usize)) {
        self.events.open();
        command(&mut self.runner(seat.table()), seat.row());
        self.targets.release();
    }

    /// Why a tick that reaches this time would end an agent's option before any turn is taken.
    pub fn interruption(&self, seat: Seat, time: Nanos) -> Option<Reason> {
        let (table, row) = self.agents.at(seat);
        let (place, action) = table.running(row)?;
        let locked = table.is_locked(row);
        let kind = table.binding.actions[place].label.kind;
        let lost = kind.is_some_and(|kind| self.sight(seat, kind).running_target().is_gone());
        if lost && !locked && !action.is_detached(table.steps.get(row).into()) {
            Some(Reason::TargetLost)
        } else if !table.is_enabled(row, place) && !locked && !table.ordered.get(row) {
            Some(Reason::Disabled)
        } else {
            table
                .deadline(row)
                .filter(|&deadline| deadline <= time)
                .map(|_| Reason::Timeout)
        }
    }
}
