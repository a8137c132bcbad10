//! What the game can ask a crowd. None of it changes anything.

mod agent;
mod senses;
mod target;

pub use agent::AgentView;
pub use target::{Memory, TargetView};

use crate::brain::Brain;
use crate::crowd::agents::Address;
use crate::crowd::{Crowd, Invalid, Picks, sorted_ids, tick};
use crate::error::Error;
use crate::event::{Event, Moment};
use crate::ids::{AgentId, BrainId, Input, Key, Kind, TargetId};
use std::time::Duration;

/// Questions
impl Crowd {
    /// For questions about one agent: what it is doing, its inputs, and why it chooses as it does.
    pub fn agent(&self, agent: impl Into<AgentId>) -> Result<AgentView<'_>, Error> {
        Ok(self.view(self.state.agents.address(agent.into())?))
    }

    /// How many agents it has.
    pub fn agent_count(&self) -> usize {
        self.state.agents.len()
    }

    /// Every agent, in an order that is the same on every run.
    pub fn agents(&self) -> impl Iterator<Item = AgentView<'_>> {
        self.state
            .agents
            .addresses()
            .map(|address| self.view(address))
    }

    /// One of its brains.
    pub fn brain(&self, brain: impl Key<BrainId>) -> Result<&Brain, Error> {
        Ok(&self.state.binding(&brain)?.brain)
    }

    /// Its brains, in the order in which they were added.
    pub fn brains(&self) -> impl ExactSizeIterator<Item = &Brain> {
        self.state.brains.iter().map(|binding| &binding.brain)
    }

    /// The value of an input that is declared `shared`.
    pub fn shared(&self, input: impl Key<Input>) -> Result<f32, Error> {
        Ok(self
            .state
            .shared
            .get(self.state.shared_input(&input)?)
            .unwrap_or(f32::NAN))
    }

    /// For questions about a shared target. `None` if there is none of this id.
    pub fn target(
        &self,
        kind: impl Key<Kind>,
        id: impl Into<TargetId>,
    ) -> Result<Option<TargetView<'_>>, Error> {
        let kind = self.state.names.resolve(&kind)?;
        let slot = self.state.targets[kind].slot(id.into().0);
        Ok(slot.and_then(|slot| TargetView::shared(&self.state, kind, slot)))
    }

    /// The shared targets of a kind, by id.
    pub fn targets(&self, kind: impl Key<Kind>) -> Result<Vec<TargetId>, Error> {
        Ok(sorted_ids(
            self.state.targets[self.state.names.resolve(&kind)?].shared_ids(),
        ))
    }

    /// Who has a place on a target, by id. Claims on goals count, as do those on a target that is gone.
    pub fn claimants(
        &self,
        kind: impl Key<Kind>,
        id: impl Into<TargetId>,
    ) -> Result<Vec<AgentId>, Error> {
        let store = &self.state.targets[self.state.names.resolve(&kind)?];
        let links = store
            .slot(id.into().0)
            .into_iter()
            .flat_map(|slot| store.links_to(slot));
        Ok(sorted_ids(
            links.filter(|link| link.claims).map(|link| link.agent),
        ))
    }

    /// Who has a goal or a memory of an id, by id.
    pub fn goal_owners(
        &self,
        kind: impl Key<Kind>,
        id: impl Into<TargetId>,
    ) -> Result<Vec<AgentId>, Error> {
        let store = &self.state.targets[self.state.names.resolve(&kind)?];
        Ok(sorted_ids(store.goal_owners(id.into().0)))
    }

    /// What a start has picked for each of its needs. Once the event is read, ask before the next tick.
    pub fn needs(&self, start: &Event) -> Vec<Picks> {
        match start.moment() {
            Moment::Start => self.state.events.details.needs(start.ticket()),
            _ => Vec::new(),
        }
    }

    /// For a guest's start: who invited it. Once the event is read, ask before the next tick.
    pub fn leader(&self, start: &Event) -> Option<AgentId> {
        let leader = self.state.events.details.leader(start.ticket());
        leader.filter(|_| start.moment() == Moment::Start)
    }

    /// Replaces `agents` with those that the next tick of this length will find due, by id, so that
    /// a game can update just their inputs.
    pub fn due(&self, dt: Duration, agents: &mut Vec<AgentId>) -> Result<(), Error> {
        tick::predict_due(&self.state, tick::check_length(&self.state, dt)?, agents);
        Ok(())
    }

    /// The first 1,000 invalid options that the last tick met, by agent. Its [report](crate::TickReport::invalid) counts them all.
    ///
    /// A tick skips what cannot win, so there may be more.
    pub fn invalid(&self) -> &[Invalid] {
        &self.ticker.invalid.listed
    }

    pub(crate) fn events_waiting(&self) -> usize {
        self.state.events.waiting()
    }

    #[cfg(feature = "internals")]
    pub(crate) fn event_queue_bytes(&self) -> usize {
        self.state.events.bytes()
    }

    fn view(&self, address: Address) -> AgentView<'_> {
        AgentView {
            state: &self.state,
            address,
            simd: self.ticker.simd,
        }
    }
}

/// What scripts and recordings need besides.
#[cfg(feature = "script")]
impl Crowd {
    /// Refuses what `set` would refuse for an agent of this brain, so that a script can set all or nothing.
    pub(crate) fn check_input(&self, brain: BrainId, input: &str) -> Result<Input, Error> {
        self.state.own_input(self.state.binding(&brain)?, &input)
    }

    /// Whether the game has ever set an input, for the crowd or else for any agent.
    pub(crate) fn was_set(&self, input: Input, shared: bool) -> bool {
        match shared {
            true => self.state.ever_set_shared.contains(input),
            false => self.state.ever_set.contains(input),
        }
    }

    pub(crate) fn shared_name(&self, input: Input) -> std::sync::Arc<str> {
        self.state.names.shared(input)
    }

    /// What the game has given of a shared target, or of one goal with nothing under it.
    pub(crate) fn as_given(
        &self,
        kind: Kind,
        id: TargetId,
        goal_of: Option<AgentId>,
    ) -> Option<(
        crate::crowd::targets::TargetData,
        impl Fn(crate::Field) -> Option<f32>,
    )> {
        let store = &self.state.targets[kind];
        let slot = store.slot(id.0)?;
        let (data, table, row) = match goal_of {
            Some(agent) => store
                .goals
                .place(agent.0, slot)
                .filter(|&goal| !store.goals[goal].has(super::targets::Flag::SetAside))
                .map(|goal| (store.goal_data(goal), &store.goals.fields, goal))?,
            None => (store.slots[slot].shared?, &store.shared_fields, slot),
        };
        Some((data, move |field| {
            table.get(row, store.declared_column(field)?)
        }))
    }

    /// Whether setting an agent's goal again would change its age or awareness, though nothing that is given differs.
    pub(crate) fn refreshes(&self, agent: AgentId, kind: Kind, id: TargetId) -> bool {
        let store = &self.state.targets[kind];
        let goal = store
            .slot(id.0)
            .and_then(|slot| store.goals.place(agent.0, slot));
        self.state.agents.remembers(agent.0, kind)
            || goal.is_some_and(|it| store.goals[it].is_aging())
    }

    /// Who took a turn in the last tick, if nobody has come or gone since.
    pub(crate) fn last_turns(&self) -> Vec<AgentId> {
        let turns = self
            .state
            .agents
            .occupied_tables()
            .flat_map(|(place, table)| {
                let due = self.ticker.due.get(place).into_iter().flatten();
                tick::rows(due.copied()).map(|row| AgentId(table.records[row].id))
            });
        turns.collect()
    }
}
