//! A crowd's brains, and the kinds and fields that they declare between them.

pub mod binding;
pub mod names;
pub mod values;

use crate::brain::Brain;
use crate::crowd::state::State;
use crate::definition::Variable;
use crate::error::Error;
use crate::hash::Map;
use crate::ids::{BrainId, Input, Key, Kind};
use binding::{Binding, InputStorage};
use names::ByHandle;
use std::collections::BTreeMap;
use std::sync::Arc;
use values::Holder;

/// Snapshots share this, and a tick never looks at it, so a brain with no agents costs neither anything.
#[derive(Clone, Default)]
pub(crate) struct Brains {
    by_id: Map<BrainId, Arc<Binding>>,
    /// By [`Binding::order`].
    in_order: BTreeMap<u64, BrainId>,
    /// How many brains declare each kind, each kind with `agents`, and a field of each name.
    kinds: ByHandle<i32>,
    agent_kinds: ByHandle<i32>,
    fields: ByHandle<i32>,
    /// How many brains give each kind `forget`.
    remembered_kinds: ByHandle<i32>,
}

impl Brains {
    pub fn is_remembered(&self, kind: Kind) -> bool {
        self.remembered_kinds
            .get(kind)
            .is_some_and(|brains| brains > 0)
    }

    /// In the order in which they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Arc<Binding>> {
        self.in_order.values().map(|id| &self.by_id[id])
    }
}

impl State {
    #[inline]
    pub fn binding(&self, brain: &impl Key<BrainId>) -> Result<&Arc<Binding>, Error> {
        let id = self.names.resolve(brain)?;
        self.brains
            .by_id
            .get(&id)
            .ok_or(Error::UnknownHandle("brain"))
    }

    /// The table for a brain's agents, which is made when it is first asked for.
    #[inline]
    pub fn table_of(&mut self, brain: &impl Key<BrainId>) -> Result<usize, Error> {
        if let Some(table) = self.agents.table_of(self.names.resolve(brain)?) {
            return Ok(table);
        }
        let binding = self.binding(brain)?.clone();
        Ok(self.agents.open_table(binding))
    }

    pub fn add_brain(&mut self, brain: Brain) -> Result<BrainId, Error> {
        if let Some(id) = self.names.find::<BrainId>(brain.name()) {
            return Err(Error::BrainExists(self.names.shared(id)));
        }
        self.check_grids(&brain, None)?;
        let last = self.brains.in_order.last_key_value();
        let binding = self.bind(brain, last.map_or(0, |(order, _)| order + 1));
        self.install(&binding);
        Ok(binding.id)
    }

    pub fn remove_brain(&mut self, brain: &impl Key<BrainId>) -> Result<BrainId, Error> {
        let binding = self.binding(brain)?.clone();
        let table = self.agents.table_of(binding.id);
        let agents = table.map_or(0, |table| self.agents.tables[table].len());
        if agents > 0 {
            return Err(Error::BrainInUse(self.names.shared(binding.id), agents));
        }
        self.agents.close_table(binding.id);
        let brains = Arc::make_mut(&mut self.brains);
        brains.by_id.remove(&binding.id);
        brains.in_order.remove(&binding.order);
        Arc::make_mut(&mut self.names).forget(binding.id);
        self.uninstall(&binding);
        Ok(binding.id)
    }

    /// Refuses a brain that disagrees on a grid with any other than the one that it would replace.
    pub fn check_grids(&self, brain: &Brain, replaced: Option<&Binding>) -> Result<(), Error> {
        for declared in &brain.definition().kinds {
            if let Some(kind) = self.names.find::<Kind>(&declared.name)
                && self.brains.kinds.get(kind).unwrap_or(0)
                    > replaced.and_then(|it| it.kind(kind)).is_some().into()
                && self.targets[kind].grid() != declared.grid
            {
                return Err(Error::GridsDiffer(self.names.shared(kind)));
            }
        }
        Ok(())
    }

    pub fn bind(&mut self, brain: Brain, order: u64) -> Arc<Binding> {
        let names = Arc::make_mut(&mut self.names);
        Arc::new(Binding::new(brain, order, names, &mut self.targets))
    }

    /// Makes a brain one of the crowd's, in the place of any of the same name.
    pub fn install(&mut self, binding: &Arc<Binding>) {
        self.count_declarations(binding, 1);
        let brains = Arc::make_mut(&mut self.brains);
        brains.in_order.insert(binding.order, binding.id);
        let old = brains.by_id.insert(binding.id, binding.clone());
        self.relist_values(binding, old.is_none());
        if let Some(old) = old {
            self.uninstall(&old);
        }
        let inputs = binding.brain.definition().inputs.iter();
        for (input, &(handle, storage)) in inputs.zip(&binding.inputs) {
            if storage == InputStorage::Shared && self.shared.get(handle).is_none() {
                self.reset_shared(handle, input);
            }
        }
    }

    pub fn reset_shared(&mut self, input: Input, declared: &Variable) {
        let default = self.listed(Holder::Input(input), declared, declared.default);
        self.shared.set(input, default);
    }

    fn uninstall(&mut self, binding: &Binding) {
        self.count_declarations(binding, -1);
        binding.release_classes(&mut self.targets);
        self.relist_values(binding, false);
    }

    /// Commands accept a kind or a field for as long as some brain declares it.
    fn count_declarations(&mut self, binding: &Binding, change: i32) {
        for (kind, bound) in binding.brain.definition().kinds.iter().zip(&binding.kinds) {
            let brains = Arc::make_mut(&mut self.brains);
            let names = Arc::make_mut(&mut self.names);
            if add(&mut brains.kinds, bound.handle, change) == 0 {
                names.forget(bound.handle);
                self.targets.set_grid(bound.handle, None);
            } else if change > 0 && self.targets[bound.handle].grid() != kind.grid {
                self.targets.set_grid(bound.handle, kind.grid);
            }
            if kind.forget.is_some() {
                add(&mut brains.remembered_kinds, bound.handle, change);
            }
            for (&(field, column), declared) in bound.fields.iter().zip(&kind.fields) {
                if declared.measure.is_none() {
                    self.targets[bound.handle].columns[column].1 += change;
                }
                if add(&mut brains.fields, field, change) == 0 {
                    names.forget(field);
                }
            }
            if kind.agents {
                let of_agents = add(&mut brains.agent_kinds, bound.handle, change) > 0;
                self.set_of_agents(bound.handle, of_agents);
            }
        }
    }

    fn set_of_agents(&mut self, kind: Kind, of_agents: bool) {
        if !self.targets.set_of_agents(kind, of_agents) {
            return;
        }
        let store = &mut self.targets[kind];
        for slot in store.slots.places() {
            let id = store.slots[slot].id;
            store.index(slot, || self.agents.position(id));
            // The agent of this id may be running an action on itself, which it can no longer know as a target.
            self.agents.recheck(id);
        }
    }
}

/// Gives the new count.
fn add(counts: &mut ByHandle<i32>, handle: impl crate::Handle, change: i32) -> i32 {
    let count = counts.get(handle).unwrap_or(0) + change;
    counts.set(handle, count);
    count
}
