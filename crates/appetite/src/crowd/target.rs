//! What the game says of a target, and what it can ask about one.

use super::state::State;
use super::targets::Facts;
use crate::choose::Seen;
use crate::error::Error;
use crate::ids::{AgentId, Field, Key, Kind, Position, TargetId};

/// A target or a goal, for [`Crowd::set_target`](crate::Crowd::set_target). What is not given keeps its value.
///
/// ```
/// # use appetite::{Brain, Crowd, Target};
/// # let mut crowd = Crowd::new(0);
/// # crowd.add_brain("targets.food.fields.quality = [0, 5]\nactions.eat.target = 'food'".parse()?)?;
/// crowd.set_target(Target::new("food", 7).at([3.0, 4.0]).fields(&[("quality", 2.5)]))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Target<'a, K = Kind, F = Field> {
    pub(crate) kind: K,
    pub(crate) id: TargetId,
    pub(crate) agent: Option<AgentId>,
    pub(crate) position: Option<Position>,
    pub(crate) capacity: Option<u32>,
    pub(crate) fields: &'a [(F, f32)],
}

impl<K: Key<Kind>> Target<'_, K> {
    /// A target that the whole crowd shares.
    pub fn new(kind: K, id: impl Into<TargetId>) -> Self {
        Self {
            kind,
            id: id.into(),
            agent: None,
            position: None,
            capacity: None,
            fields: &[],
        }
    }
}

impl<K, F> Target<'_, K, F> {
    /// Makes it a goal: what this agent alone knows. Its values lie over the shared target's, if there is one.
    pub fn goal_of(self, agent: impl Into<AgentId>) -> Self {
        Self {
            agent: Some(agent.into()),
            ..self
        }
    }

    /// A target that was never given a position is at distance 0 from everybody, or in a kind with
    /// `agents = true`, wherever its agent is.
    pub fn at(self, position: impl Into<Position>) -> Self {
        Self {
            position: Some(position.into()),
            ..self
        }
    }

    /// How many agents may claim it, in place of the `capacity` in their brains.
    pub fn capacity(self, capacity: u32) -> Self {
        Self {
            capacity: Some(capacity),
            ..self
        }
    }

    /// A field that was never given reads as its default in the reader's brain.
    pub fn fields<G: Key<Field>>(self, fields: &[(G, f32)]) -> Target<'_, K, G> {
        let Self {
            kind,
            id,
            agent,
            position,
            capacity,
            ..
        } = self;
        Target {
            kind,
            id,
            agent,
            position,
            capacity,
            fields,
        }
    }
}

/// What [`Crowd::retain_goals`](crate::Crowd::retain_goals) does with the goal that the agent is acting on, if that is not listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pursued {
    /// It stays, so the agent finishes what it began, as when it walks to a noise that has stopped.
    Keep,
    /// It goes, and the action ends with [`Reason::TargetLost`](crate::Reason::TargetLost).
    Drop,
}

/// Answers questions about a target: the shared one, or as one agent knows it.
#[derive(Clone, Copy)]
pub struct TargetView<'a> {
    pub(super) state: &'a State,
    pub(super) kind: Kind,
    pub(super) slot: u32,
    pub(super) goal: u32,
    pub(super) facts: Facts,
}

impl<'a> TargetView<'a> {
    pub(super) fn shared(state: &'a State, kind: Kind, slot: u32) -> Option<Self> {
        let facts = state.targets[kind].slots[slot].shared?;
        Some(Self {
            state,
            kind,
            slot,
            goal: Seen::ABSENT,
            facts,
        })
    }

    /// The number that the game gave it.
    pub fn id(&self) -> TargetId {
        TargetId(self.state.targets[self.kind].slots[self.slot].id)
    }

    /// `None` if it is at distance 0 from everybody.
    pub fn position(&self) -> Option<[f32; 3]> {
        self.state.targets[self.kind]
            .position(self.facts, || self.state.agents.position(self.id().0))
    }

    /// The capacity that the game gave it, if any.
    pub fn capacity(&self) -> Option<u32> {
        self.facts.capacity
    }

    /// The value that the game gave a field, if any.
    pub fn field(&self, field: impl Key<Field>) -> Result<Option<f32>, Error> {
        let (_, column) = self.state.column(self.kind, &field)?;
        Ok(self.state.targets[self.kind].field(self.slot, self.goal, column))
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
