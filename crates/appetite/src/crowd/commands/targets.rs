//! Adding, updating and removing targets and goals.

use super::{check_id, check_position};
use crate::command::Command;
use crate::crowd::targets::TargetData;
use crate::crowd::{Crowd, Entry, sorted_ids};
use crate::error::Error;
use crate::grid::Grid;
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

/// Targets and goals
impl Crowd {
    /// Adds or updates a target, or one agent's goal.
    pub fn set_target(
        &mut self,
        target: Target<impl Key<Kind>, impl Key<Field>>,
    ) -> Result<(), Error> {
        let Target {
            id,
            agent,
            position,
            capacity,
            ..
        } = target;
        let kind = self.state.names.resolve(&target.kind)?;
        check_id(id.0)?;
        let data = TargetData {
            position: position.map(check_position).transpose()?,
            capacity,
        };
        let owner = agent
            .map(|agent| self.state.agents.address(agent))
            .transpose()?;
        if self.state.targets[kind].grid().is_some() {
            let name = self.state.names.shared(kind);
            match position {
                Some(_) => return Err(Error::PointMoved(name)),
                None if !Grid::has(id.0) => return Err(Error::NotAPoint(name, id)),
                None => {}
            }
        }
        let mut fields = Vec::new();
        for (field, value) in target.fields {
            let (field, _) = self.state.column(kind, field)?;
            fields.extend(self.journal.is_some().then_some((field, *value)));
        }
        self.note(Entry::SetTarget(Target {
            kind,
            id,
            agent,
            position,
            capacity,
            fields: &fields,
        }));

        let state = &mut self.state;
        let row = match owner {
            Some(owner) => state.set_goal(owner, kind, id.0, data),
            None => state.targets[kind].put_target(id.0, data, || state.agents.position(id.0)),
        };
        for (field, value) in target.fields {
            let (_, column) = state.column(kind, field)?;
            state.targets[kind]
                .fields_mut(agent.is_some())
                .set(row, column, Some(*value));
        }
        if agent.is_none() {
            state.targets[kind].classify(row);
        }
        Ok(())
    }

    /// Removes a shared target, and the goals that lie over it, but for memories that are not `seen`. Removing what is not there is fine.
    ///
    /// At the next tick actions on it end, and those goals are lost, unless it is back by then.
    pub fn remove_target(
        &mut self,
        kind: impl Key<Kind>,
        id: impl Into<TargetId>,
    ) -> Result<(), Error> {
        self.remove(&kind, Some(id.into()), None)
    }

    /// Removes every shared target of a kind, and the goals that lie over them.
    pub fn remove_targets(&mut self, kind: impl Key<Kind>) -> Result<(), Error> {
        self.remove(&kind, None, None)
    }

    /// Removes one of an agent's goals. Removing what is not there is fine.
    pub fn remove_goal(
        &mut self,
        agent: impl Into<AgentId>,
        kind: impl Key<Kind>,
        id: impl Into<TargetId>,
    ) -> Result<(), Error> {
        self.remove(&kind, Some(id.into()), Some(agent.into()))
    }

    /// Removes all of an agent's goals of a kind.
    pub fn remove_goals(
        &mut self,
        agent: impl Into<AgentId>,
        kind: impl Key<Kind>,
    ) -> Result<(), Error> {
        self.remove(&kind, None, Some(agent.into()))
    }

    /// Removes an agent's goals of a kind, but for those that are listed.
    ///
    /// To replace its goals, set the new ones and then call this.
    pub fn retain_goals(
        &mut self,
        agent: impl Into<AgentId>,
        kind: impl Key<Kind>,
        mut is_listed: impl FnMut(TargetId) -> bool,
        pursued: Pursued,
    ) -> Result<(), Error> {
        let agent = self.agent(agent)?;
        let kind = self.state.names.resolve(&kind)?;
        let run = agent
            .doing()
            .filter(|run| pursued == Pursued::Keep && run.kind() == Some(kind));
        let kept = run.and_then(|run| run.target());
        let agent = agent.id();
        let goals = self.state.targets[kind].goal_ids(agent.0);
        let unwanted =
            sorted_ids(goals.filter(|&id| Some(TargetId(id)) != kept && !is_listed(TargetId(id))));
        unwanted
            .into_iter()
            .try_for_each(|id: TargetId| self.remove_goal(agent, kind, id))
    }

    /// Removes everybody's goal on one id, as when what it stood for is gone. A shared target of that id stays.
    pub fn remove_goals_on(
        &mut self,
        kind: impl Key<Kind>,
        id: impl Into<TargetId>,
    ) -> Result<(), Error> {
        let kind = self.state.names.resolve(&kind)?;
        let id = id.into();
        let owners = self.goal_owners(kind, id)?;
        owners
            .into_iter()
            .try_for_each(|agent| self.remove_goal(agent, kind, id))
    }

    /// Removes one or all of a kind: of the shared targets, or of one agent's goals.
    pub(crate) fn remove(
        &mut self,
        kind: &impl Key<Kind>,
        id: Option<TargetId>,
        agent: Option<AgentId>,
    ) -> Result<(), Error> {
        let state = &mut self.state;
        let kind = state.names.resolve(kind)?;
        let store = &mut state.targets[kind];
        let slots = match id {
            Some(id) => store
                .slot(check_id(id.0)?)
                .map_or(0..0, |slot| slot..slot + 1),
            None => store.slots.places(),
        };
        if let Some(agent) = agent {
            state.agents.address(agent)?;
            match id {
                Some(_) => slots.for_each(|slot| store.remove_goal(agent.0, slot)),
                None => store.remove_goals(agent.0),
            }
            state.agents.recheck(agent.0);
        } else {
            for slot in slots {
                state.targets.remove(kind, slot, &mut state.agents);
            }
        }
        self.record(|crowd| Command::RemoveTarget {
            kind: crowd.name(kind),
            id,
            agent,
        });
        Ok(())
    }
}
