//! All that a crowd knows, and the rules that keep its parts in step.

use crate::choose::{Choice, TargetRef};
use crate::crowd::agents::{Address, Agents, Table};
use crate::crowd::brains::Brains;
use crate::crowd::brains::binding::{Binding, InputStorage};
use crate::crowd::brains::names::{ByHandle, Names};
use crate::crowd::brains::values::{Holder, ValueList};
use crate::crowd::jobs::Jobs;
use crate::crowd::runs::events::Events;
use crate::crowd::runs::runner::Runner;
use crate::crowd::runs::schedule::Schedule;
use crate::crowd::targets::{FieldColumn, KindStore, KnownKind, KnownTargets, Targets};
use crate::definition::Variable;
use crate::error::Error;
use crate::hash::Map;
use crate::ids::{Action, AgentId, Field, Input, Key, Kind};
use crate::lanes::prefetch;
use crate::score::Value;
use crate::store::clone_in_place;
use std::sync::Arc;

/// A snapshot is a copy of this.
#[derive(Default)]
pub(crate) struct State {
    pub seed: u64,
    pub names: Arc<Names>,
    pub brains: Arc<Brains>,
    /// The value of each input that any brain has had as shared.
    pub shared: ByHandle<f32>,
    /// For each input that any brain has had with named values.
    pub value_lists: Map<Input, ValueList>,
    /// The inputs that the game has ever set for an agent, and for the crowd. A reload gives the others their new defaults.
    pub ever_set: ByHandle<()>,
    pub ever_set_shared: ByHandle<()>,
    pub agents: Agents,
    pub targets: Targets,
    pub schedule: Schedule,
    pub events: Events,
    pub jobs: Jobs,
    /// Room to work out times in.
    pub values: Vec<Value>,
}
clone_in_place!(State {
    seed,
    names,
    brains,
    shared,
    value_lists,
    ever_set,
    ever_set_shared,
    agents,
    targets,
    schedule,
    events,
    jobs,
    values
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
            Some(InputStorage::Measured) => Err(Error::Measured(self.names.shared(input))),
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
            None if self.is_measured_field(kind, field) => {
                Err(Error::Measured(self.names.shared(field)))
            }
            None => Err(Error::FieldNotInKind(
                self.names.shared(kind),
                self.names.shared(field),
            )),
        }
    }

    #[cold]
    fn is_measured_field(&self, kind: Kind, field: Field) -> bool {
        let mut kinds = self.brains.iter().filter_map(|binding| binding.kind(kind));
        kinds.any(|kind| kind.fields.iter().any(|&(known, _)| known == field))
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
            targets: &mut self.targets,
            schedule: &mut self.schedule,
            events: &mut self.events,
        }
    }

    /// The target of a choice, as its agent sees it.
    pub fn target_of(&self, address: Address, choice: &Choice) -> TargetRef {
        let actions = &self.agents.tables[address.table()].binding.actions;
        let kind = actions[usize::from(choice.action)].label.kind;
        kind.map_or(TargetRef::NOTHING, |kind| {
            self.known(address, kind).target(choice.slot)
        })
    }

    /// An input as it was last set, by its place in the table's brain. NaN for a measure.
    #[inline]
    pub fn read_input(&self, table: &Table, row: usize, input: usize) -> f32 {
        match table.binding.inputs[input] {
            (_, InputStorage::Column(column)) => table.input(row, column),
            (_, InputStorage::Measured) => f32::NAN,
            (handle, InputStorage::Shared) => {
                let value = self.shared.get(handle).unwrap_or(f32::NAN);
                match &table.brain().inputs[input] {
                    plain if plain.values.is_empty() => value,
                    named => named.read(value, self.value_list(Holder::Input(handle))),
                }
            }
        }
    }

    /// A field's store, its column there, and its declaration, by places in the table's brain.
    #[inline]
    pub fn field<'a>(
        &self,
        table: &'a Table,
        kind: usize,
        field: usize,
    ) -> (&KindStore, FieldColumn, &'a Variable) {
        let bound = &table.binding.kinds[kind];
        let declared = &table.brain().kinds[kind].fields[field];
        let column = FieldColumn {
            number: bound.fields[field].1,
            has_sight: bound.has_sight,
            is_lazy: declared.lazy,
        };
        (&self.targets[bound.handle], column, declared)
    }

    #[inline]
    pub fn read_fields(
        &self,
        table: &Table,
        targets: &[TargetRef],
        kind: usize,
        field: usize,
        values: &mut [f32],
    ) {
        let (store, column, declared) = self.field(table, kind, field);
        store.read_fields(targets, column, declared, values);
    }
}
