//! Adding and removing agents, and writing their inputs.

use super::{check_id, check_position};
use crate::command::Command;
use crate::crowd::agents::Address;
use crate::crowd::brains::binding::InputStorage;
use crate::crowd::state::State;
use crate::crowd::{Crowd, Entry, sorted_ids};
use crate::error::Error;
use crate::event::Reason;
use crate::ids::{AgentId, BrainId, Input, Key, Position};

/// Agents and their inputs
impl Crowd {
    /// Adds an agent: awake, at the origin, with default inputs. An id in use is refused.
    ///
    /// If the id was another agent's, memories of that one go, bars on it are lifted, and runs that still pursue it end.
    pub fn spawn(
        &mut self,
        agent: impl Into<AgentId>,
        brain: impl Key<BrainId>,
    ) -> Result<(), Error> {
        let agent = agent.into();
        let state = &mut self.state;
        let table = state.table_of(&brain)?;
        let id = check_id(agent.0)?;
        if state.agents.find(id).is_some() {
            return Err(Error::AgentExists(agent));
        }
        let address = state
            .agents
            .add_row(table, id, state.agents.floor, 0, state.schedule.now);
        state.agents.wake(address);
        state.targets.follow(id, [0.0; 3]);
        forget_previous_holder(state, id);
        self.note(Entry::Spawn(
            agent,
            self.state.agents.tables[table].binding.id,
        ));
        Ok(())
    }

    /// Ends an agent's action, and forgets the agent, its goals, and it as a target. Does nothing if it is not there.
    pub fn despawn(&mut self, agent: impl Into<AgentId>) {
        let agent = agent.into();
        if let Some(address) = self.state.agents.find(agent.0) {
            let state = &mut self.state;
            state.command(|state| {
                state.cut_short(address, Reason::Removed);
                state.clear_orders(address);
            });
            state.jobs.visits.forget_agent(agent.0);
            state.agents.remove(address);
            state.targets.forget(agent.0, &mut state.agents);
            self.record(|_| Command::Despawn { agent });
        }
    }

    /// Writes an agent's input, which wakes nobody. Its present brain need not have the input, if any ever has.
    #[inline]
    pub fn set(
        &mut self,
        agent: impl Into<AgentId>,
        input: impl Key<Input>,
        value: f32,
    ) -> Result<(), Error> {
        let agent = agent.into();
        self.set_at(agent, self.state.agents.address(agent)?, input, value)
    }

    /// Writes several of an agent's inputs, and looks for the agent only once.
    ///
    /// Each is a command of its own, so one that is refused does not stop the others. The error is that of the first.
    #[inline]
    pub fn set_many(
        &mut self,
        agent: impl Into<AgentId>,
        values: impl IntoIterator<Item = (impl Key<Input>, f32)>,
    ) -> Result<(), Error> {
        let agent = agent.into();
        let address = self.state.agents.address(agent)?;
        let mut refusal = None;
        for (input, value) in values {
            if let Err(error) = self.set_at(agent, address, input, value) {
                refusal.get_or_insert(error);
            }
        }
        refusal.map_or(Ok(()), Err)
    }

    #[inline(always)]
    fn set_at(
        &mut self,
        agent: AgentId,
        address: Address,
        input: impl Key<Input>,
        value: f32,
    ) -> Result<(), Error> {
        let (table, row) = self.state.agents.at_mut(address);
        // A handle that has a column needs no more checking.
        if let (Ok(input), None) = (input.handle_or_name(), &self.journal)
            && let Some(InputStorage::Column(column)) = table.binding.input_storage.get(input)
        {
            *table.input_mut(row, column) = value;
            self.state.ever_set.insert(input);
            return Ok(());
        }
        let input = self
            .state
            .own_input(&self.state.agents.at(address).0.binding, &input)?;
        self.note(Entry::Set(agent, input, value));
        self.state.agents.set_input(address, input, value);
        self.state.ever_set.insert(input);
        Ok(())
    }

    /// Writes an input of every agent, much faster than one by one.
    #[inline]
    pub fn set_all(
        &mut self,
        input: impl Key<Input>,
        mut value: impl FnMut(AgentId) -> f32,
    ) -> Result<(), Error> {
        for (_, table) in self.state.agents.occupied_tables() {
            self.state.own_input(&table.binding, &input)?;
        }
        let input = self.state.names.resolve(&input)?;
        if self.journal.is_some() {
            let agents: Vec<_> = self.agents().map(|agent| agent.id()).collect();
            return agents
                .into_iter()
                .try_for_each(|agent| self.set(agent, input, value(agent)));
        }
        if self.state.agents.len() > 0 {
            self.state.ever_set.insert(input);
        }
        self.state
            .agents
            .set_everybody(input, |id| value(AgentId(id)));
        Ok(())
    }

    /// Writes an input that is declared `shared`, for the whole crowd.
    pub fn set_shared(&mut self, input: impl Key<Input>, value: f32) -> Result<(), Error> {
        let input = self.state.shared_input(&input)?;
        self.note(Entry::SetShared(input, value));
        self.state.shared.set(input, value);
        self.state.ever_set_shared.insert(input);
        Ok(())
    }

    /// Moves an agent, which wakes nobody.
    #[inline]
    pub fn set_position(
        &mut self,
        agent: impl Into<AgentId>,
        position: impl Into<Position>,
    ) -> Result<(), Error> {
        let agent = agent.into();
        let position = check_position(position.into())?;
        let address = self.state.agents.address(agent)?;
        self.note(Entry::SetPosition(agent, position));
        let (table, row) = self.state.agents.at_mut(address);
        table.set_position(row, position);
        self.state.targets.follow(agent.0, position);
        Ok(())
    }
}

/// A new agent is new to everybody: what they remember of an earlier one of its id or hold against it goes, and so do their runs and orders on that one.
fn forget_previous_holder(state: &mut State, id: u64) {
    for rank in 0..state.targets.agent_kinds().len() {
        let kind = state.targets.agent_kinds()[rank];
        if let Some(slot) = state.targets[kind].slot(id) {
            state.targets[kind].edit_goals_on(slot, |owner, _| {
                state.agents.recheck(owner);
                !state.agents.remembers(owner, kind)
            });
        }
    }
    let mut pursuers = Vec::new();
    let mut ordered = Vec::new();
    for &kind in state.targets.agent_kinds() {
        state.agents.bars.lift(None, Some(kind), Some(id));
        ordered.extend(state.jobs.orders.agents_on(Some((kind, id))));
        let store = &state.targets[kind];
        for link in store
            .slot(id)
            .into_iter()
            .flat_map(|slot| store.links_to(slot))
        {
            let pursues = |address| {
                let known = state.known(address, kind);
                let is_of_its_run = known.running_target().slot == link.slot
                    || state
                        .picks(link.agent)
                        .any(|pick| pick == (kind, link.slot));
                is_of_its_run && known.data(link.slot).is_none()
            };
            pursuers.extend(
                state
                    .agents
                    .find(link.agent)
                    .is_some_and(pursues)
                    .then_some(link.agent),
            );
        }
    }
    // The order of links differs after a load, and that of events must not.
    for agent in sorted_ids::<u64>(pursuers.into_iter()) {
        if let Some(address) = state.agents.find(agent) {
            state.command(|state| state.stop(address, Reason::TargetLost));
        }
    }
    // After those ends, which are uses too.
    for &kind in state.targets.agent_kinds() {
        state.jobs.visits.forget_target((kind, id));
    }
    for agent in sorted_ids::<u64>(ordered.into_iter()) {
        if let Some(address) = state.agents.find(agent) {
            state.command(|state| drop_orders_on(state, address, id));
        }
    }
}

/// Drops an agent's waiting orders on an agent that it no longer knows.
fn drop_orders_on(state: &mut State, address: Address, id: u64) {
    let agent = state.agents.id(address);
    for order in Vec::from_iter(std::iter::from_fn(|| state.take_order(address))) {
        let is_lost = order.kind_and_id().is_some_and(|(kind, target)| {
            target == id
                && state.targets[kind].of_agents
                && state.known(address, kind).find(id).is_none()
        });
        if is_lost {
            state.announce_drop(agent, &order);
            state.agents.wake(address);
        } else {
            state.add_order(address, order, false);
        }
    }
}
