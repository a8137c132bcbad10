//! The crowd's own lists of named values, for what several brains read: fields and shared inputs.
//!
//! A list has the names of every brain, in the order in which the brains were added, and then those that have gone.
//! Saves hold indices in these lists too.

use super::binding::Binding;
use crate::crowd::state::State;
use crate::definition::Variable;
use crate::ids::{Input, Kind};
use crate::values::translate;
use std::collections::HashSet;
use std::sync::Arc;

pub(crate) type ValueList = Arc<[String]>;

/// What has named values.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holder {
    Input(Input),
    /// By its column.
    Field(Kind, usize),
}

impl Binding {
    /// The declaration of an input that each of its agents has a value of.
    pub fn own_input(&self, input: Input) -> Option<&Variable> {
        let place = self.inputs.iter().position(|&(known, _)| known == input)?;
        Some(&self.brain.definition().inputs[place]).filter(|declared| !declared.shared)
    }

    pub fn named_variables(&self) -> impl Iterator<Item = (Holder, &Variable)> {
        let brain = self.brain.definition();
        let inputs = self.inputs.iter().map(|&(input, _)| Holder::Input(input));
        let fields = self
            .kinds
            .iter()
            .zip(&brain.kinds)
            .flat_map(|(bound, kind)| {
                let columns = bound.fields.iter();
                columns
                    .map(|&(_, column)| Holder::Field(bound.handle, column))
                    .zip(&kind.fields)
            });
        let variables = inputs.zip(&brain.inputs).chain(fields);
        variables.filter(|(_, variable)| !variable.values.is_empty())
    }
}

impl State {
    pub fn value_list(&self, holder: Holder) -> &[String] {
        match holder {
            Holder::Input(input) => self.value_lists.get(&input).map_or(&[], |list| list),
            Holder::Field(kind, column) => &self.targets[kind].value_lists[column],
        }
    }

    /// The list that the game's numbers for an input are indices in, for the agents of one brain.
    pub fn input_values<'a>(&'a self, binding: &'a Binding, input: Input) -> &'a [String] {
        let own = binding
            .own_input(input)
            .map(|declared| &declared.values[..]);
        own.unwrap_or_else(|| self.value_list(Holder::Input(input)))
    }

    /// A value of one of a brain's variables, as an index in the crowd's list.
    pub fn listed(&self, holder: Holder, variable: &Variable, value: f32) -> f32 {
        if variable.values.is_empty() {
            return value;
        }
        translate(value, &variable.values, self.value_list(holder)).unwrap_or(value)
    }

    /// Updates the lists for a brain that has come or gone. What is held keeps its name.
    pub fn relist_values(&mut self, binding: &Binding, is_added: bool) {
        for (holder, variable) in binding.named_variables() {
            if !(is_added && self.value_list(holder).starts_with(&variable.values)) {
                self.relist(holder);
            }
        }
    }

    pub fn relist(&mut self, holder: Holder) {
        let old = self.value_list(holder);
        let declared = self.brains.iter().flat_map(|it| it.named_variables());
        let declared = declared.filter(|(other, _)| *other == holder);
        let mut seen = HashSet::new();
        let names = declared.flat_map(|(_, it)| &it.values).chain(old);
        let new: ValueList = names.filter(|&name| seen.insert(name)).cloned().collect();
        if *new != *old {
            self.reorder_values(holder, new);
        }
    }

    /// The new list has all the names of the old.
    pub fn reorder_values(&mut self, holder: Holder, new: ValueList) {
        let old = self.value_list(holder).to_vec();
        let moved = |value| translate(value, &old, &new).unwrap_or(value);
        match holder {
            Holder::Input(input) => {
                self.value_lists.insert(input, new.clone());
                if let Some(value) = self.shared.get(input) {
                    self.shared.set(input, moved(value));
                }
                let spare = &mut self.agents.spare_inputs;
                let holders = spare.all().filter(|&(_, place)| spare.at(place).0 == input);
                for (agent, _) in Vec::from_iter(holders) {
                    if let Some(value) = spare.get_mut(agent, input) {
                        *value = moved(*value);
                    }
                }
            }
            Holder::Field(kind, column) => {
                let store = &mut self.targets[kind];
                store.value_lists[column] = new.clone();
                store.shared_fields.map_column(column, moved);
                store.goals.fields.map_column(column, moved);
                store.slots.places().for_each(|slot| store.classify(slot));
            }
        }
    }
}
