//! What the game can ask about one target.

use crate::choose::TargetRef;
use crate::crowd::agents::Address;
use crate::crowd::senses::Observer;
use crate::crowd::state::State;
use crate::crowd::targets::{FieldColumn, Flag, TargetData};
use crate::error::Error;
use crate::ids::{Field, Key, Kind, TargetId};
use crate::lanes::Simd;
use crate::time;
use std::time::Duration;

/// Answers questions about a target: the shared one, or as one agent knows it.
#[derive(Clone, Copy)]
pub struct TargetView<'a> {
    state: &'a State,
    kind: Kind,
    target: TargetRef,
    data: TargetData,
    /// Who knows it so.
    agent: Option<Address>,
}

/// How well an agent remembers a target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// How sure the agent is, from 0 to 1.
    pub awareness: f32,
    /// How long ago it was last seen, heard or set.
    pub age: Duration,
    /// Whether it was in sight at the agent's last turn.
    pub seen: bool,
}

impl<'a> TargetView<'a> {
    pub(crate) fn shared(state: &'a State, kind: Kind, slot: u32) -> Option<Self> {
        let shared = &state.targets[kind].slots[slot];
        Some(Self {
            state,
            kind,
            target: TargetRef {
                id: shared.id,
                slot,
                ..TargetRef::NOTHING
            },
            data: shared.shared?,
            agent: None,
        })
    }

    pub(crate) fn known(state: &'a State, agent: Address, kind: Kind, id: u64) -> Option<Self> {
        let known = state.known(agent, kind);
        let target = known.find(id)?;
        Some(Self {
            state,
            kind,
            target,
            data: known.data(target.slot)?.0,
            agent: Some(agent),
        })
    }

    /// The number that the game gave it.
    pub fn id(&self) -> TargetId {
        TargetId(self.target.id)
    }

    /// For a memory, where the agent believes it to be. `None` if it is at distance 0 from everybody.
    pub fn position(&self) -> Option<[f32; 3]> {
        let store = &self.state.targets[self.kind];
        let id = self.target.id;
        match (self.agent, store.grid()) {
            (Some(agent), _) => self.state.known(agent, self.kind).locate(id, self.data),
            (None, Some(grid)) => grid.position(id, [0.0; 3]),
            (None, None) => store.position(self.data, || self.state.agents.position(id)),
        }
    }

    /// `None` unless this is an agent's goal, in a kind that its brain gives `forget` or `sight`.
    pub fn memory(&self) -> Option<Memory> {
        let (table, row) = self.state.agents.at(self.agent?);
        let goal = self.state.targets[self.kind].goals.get(self.target.goal)?;
        table.binding.kind(self.kind)?.has_memories.then(|| Memory {
            awareness: goal.awareness,
            age: time::to_duration(goal.age(table.clock(row, self.state.schedule.now))),
            seen: goal.has(Flag::Seen),
        })
    }

    /// The capacity that the game gave it, if any.
    pub fn capacity(&self) -> Option<u32> {
        self.data.capacity
    }

    /// The value that the game gave a field, if any. As an agent knows the target, a measure has its present value.
    pub fn field(&self, field: impl Key<Field>) -> Result<Option<f32>, Error> {
        if let Some(value) = self.measure(self.state.names.resolve(&field)?) {
            return Ok(Some(value));
        }
        let column = FieldColumn {
            number: self.state.column(self.kind, &field)?.1,
            has_sight: self
                .agent
                .is_some_and(|it| self.state.known(it, self.kind).of.has_sight),
            is_lazy: false,
        };
        Ok(self.state.targets[self.kind].field(self.target.slot, self.target.goal, column))
    }

    fn measure(&self, field: Field) -> Option<f32> {
        let agent = self.agent?;
        let binding = &self.state.agents.at(agent).0.binding;
        let kind = binding.kind_places.get(self.kind)?;
        let place = binding.kinds[kind]
            .fields
            .iter()
            .position(|it| it.0 == field)?;
        let observer = Observer::new(self.state, agent, kind, Simd::default());
        Some(observer.explain_field(agent, place, self.target)?.value)
    }

    /// The name of that value, if the field has `values`.
    pub fn field_name(&self, field: impl Key<Field>) -> Result<Option<&str>, Error> {
        let (field, column) = self.state.column(self.kind, &field)?;
        let list = &self.state.targets[self.kind].value_lists[column];
        Ok(self
            .field(field)?
            .and_then(|value| crate::values::name_at(list, value)))
    }
}

impl std::fmt::Debug for TargetView<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("TargetView");
        fields
            .field("kind", &self.state.names.name(self.kind))
            .field("id", &self.id())
            .finish_non_exhaustive()
    }
}
