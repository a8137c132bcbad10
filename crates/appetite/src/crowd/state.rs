//! All that a crowd knows, and the rules that keep its parts in step.

use crate::crowd::agents::{Address, Agents};
use crate::crowd::brains::Brains;
use crate::crowd::brains::binding::{Binding, InputStorage};
use crate::crowd::brains::names::{ByHandle, Names};
use crate::crowd::runs::events::Events;
use crate::crowd::runs::runner::Runner;
use crate::crowd::runs::schedule::Schedule;
use crate::crowd::targets::{KnownKind, KnownTargets, Targets};
use crate::error::Error;
use crate::event::Reason;
use crate::ids::{Action, AgentId, Field, Input, Key, Kind};
use crate::lanes::prefetch;
use crate::store::clone_in_place;
use crate::time::Nanos;
use std::sync::Arc;

/// A snapshot is a copy of this.
#[derive(Default)]
pub(crate) struct State {
    pub seed: u64,
    pub names: Arc<Names>,
    pub brains: Arc<Brains>,
    /// The value of each input that any brain has had as shared.
    pub shared: ByHandle<f32>,
    /// The inputs that the game has ever set for an agent, and for the crowd. A reload gives the others their new defaults.
    pub ever_set: ByHandle<()>,
    pub ever_set_shared: ByHandle<()>,
    pub agents: Agents,
    pub targets: Targets,
    pub schedule: Schedule,
    pub events: Events,
}
clone_in_place!(State {
    seed,
    names,
    brains,
    shared,
    ever_set,
    ever_set_shared,
    agents,
    targets,
    schedule,
    events
});

impl State {
    #[inline]
    pub fn locate(&self, agent: impl Into<AgentId>) -> Result<(AgentId, Address), Error> {
        let agent = agent.into();
        Ok((agent, self.agents.address(agent)?))
    }

    /// The place of an action in an agent's brain.
    pub fn place_of(&self, address: Address, action: Action) -> Result<usize, Error> {
        let (table, row) = self.agents.at(address);
        let lacking =
            || Error::NotInBrain(AgentId(table.records[row].id), self.names.shared(action));
        table.binding.action_places.get(action).ok_or_else(lacking)
    }

    /// Resolves an input that the game may set for the agents of this brain.
    #[inline]
    pub fn own_input(&self, binding: &Binding, input: &impl Key<Input>) -> Result<Input, Error> {
        let input = self.names.resolve(input)?;
        match binding.input_storage.get(input) {
            Some(InputStorage::Shared) => Err(Error::SharedInput(self.names.shared(input))),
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
    pub fn known(&self, address: Address, kind: Kind) -> KnownTargets<'_> {
        self.known_kind(address.table(), kind).to(address.row())
    }

    #[inline(always)]
    pub fn known_kind(&self, table: usize, kind: Kind) -> KnownKind<'_> {
        KnownKind::new(self, table, kind)
    }

    /// Fetches an agent's record and its run's target into the cache, ahead of their use.
    #[inline]
    pub fn prefetch_run(&self, address: Address) {
        let (table, row) = self.agents.at(address);
        prefetch(&table.records[row]);
        let action = table.binding.actions.get(usize::from(table.actions[row]));
        if let Some(kind) = action.and_then(|action| action.label.kind) {
            self.targets[kind].prefetch(table.links.get(row).slot);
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
    pub fn command(&mut self, address: Address, command: impl FnOnce(&mut Runner, usize)) {
        self.events.open();
        command(&mut self.runner(address.table()), address.row());
        self.targets.release();
    }

    /// Why a tick that reaches this time would end an agent's option before any turn is taken.
    pub fn interruption(&self, address: Address, time: Nanos) -> Option<Reason> {
        let (table, row) = self.agents.at(address);
        let (place, action) = table.running(row)?;
        let locked = table.is_locked(row);
        let kind = table.binding.actions[place].label.kind;
        let lost = kind.is_some_and(|kind| self.known(address, kind).running_target().is_gone());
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
