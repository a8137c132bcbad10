//! What the game can ask about one target.

use crate::choose::TargetRef;
use crate::crowd::state::State;
use crate::crowd::targets::TargetData;
use crate::error::Error;
use crate::ids::{Field, Key, Kind, TargetId};

/// Answers questions about a target: the shared one, or as one agent knows it.
#[derive(Clone, Copy)]
pub struct TargetView<'a> {
    pub(crate) state: &'a State,
    pub(crate) kind: Kind,
    pub(crate) slot: u32,
    pub(crate) goal: u32,
    pub(crate) data: TargetData,
}

impl<'a> TargetView<'a> {
    pub(crate) fn shared(state: &'a State, kind: Kind, slot: u32) -> Option<Self> {
        let data = state.targets[kind].slots[slot].shared?;
        Some(Self {
            state,
            kind,
            slot,
            goal: TargetRef::ABSENT,
            data,
        })
    }

    /// The number that the game gave it.
    pub fn id(&self) -> TargetId {
        TargetId(self.state.targets[self.kind].slots[self.slot].id)
    }

    /// `None` if it is at distance 0 from everybody.
    pub fn position(&self) -> Option<[f32; 3]> {
        self.state.targets[self.kind]
            .position(self.data, || self.state.agents.position(self.id().0))
    }

    /// The capacity that the game gave it, if any.
    pub fn capacity(&self) -> Option<u32> {
        self.data.capacity
    }

    /// The value that the game gave a field, if any.
    pub fn field(&self, field: impl Key<Field>) -> Result<Option<f32>, Error> {
        let (_, column) = self.state.column(self.kind, &field)?;
        Ok(self.state.targets[self.kind].field(self.slot, self.goal, column))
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
