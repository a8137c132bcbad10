//! Reporting on an agent's run, the places that it holds, and its turns.

use crate::command::Command;
use crate::crowd::agents::Address;
use crate::crowd::state::State;
use crate::crowd::{Crowd, Entry};
use crate::error::Error;
use crate::event::{Outcome, Reason};
use crate::ids::{AgentId, Key, Kind, TargetId, Ticket};

/// Runs and turns
impl Crowd {
    /// Reports that a step is over. Does nothing, and says `false`, if the ticket is no longer current.
    pub fn finish(&mut self, ticket: Ticket, outcome: Outcome) -> bool {
        let Some(address) = self.state.holder_of(ticket) else {
            return false;
        };
        self.state.command(|state| {
            let (table, row) = state.agents.at(address);
            let was_locked = table.is_locked(row);
            match outcome {
                _ if state.end_exit(address) => {}
                Outcome::Done => state.advance(address),
                Outcome::Failed => state.stop(address, Reason::Failed),
            }
            state.note_possible_unlock(address, was_locked);
        });
        self.note(Entry::Finish(ticket, outcome));
        true
    }

    /// Takes a place on a further target until the running option ends, as a hauler reserves a shelf.
    pub fn claim(
        &mut self,
        agent: impl Into<AgentId>,
        kind: impl Key<Kind>,
        target: impl Into<TargetId>,
    ) -> Result<(), Error> {
        let state = &mut self.state;
        let kind = state.names.resolve(&kind)?;
        let (agent, address) = state.locate(agent)?;
        let (table, row) = state.agents.at(address);
        table.running(row).ok_or(Error::Idle(agent))?;
        if table.binding.kind_places.get(kind).is_none() {
            return Err(Error::NotInBrain(agent, state.names.shared(kind)));
        }
        let id = target.into();
        let slot = state.known_slot(address, kind, id)?;
        let known = state.known(address, kind);
        if !known.has_room(slot) {
            return Err(Error::NoRoom(state.names.shared(kind), id));
        }
        let slot = state.targets[kind].open_slot(id.0);
        state.edit_claim(address, kind, slot, |claim| claim.is_claimed = true);
        self.record(|crowd| Command::Claim {
            agent,
            kind: crowd.name(kind),
            id,
            ticket: None,
        });
        Ok(())
    }

    /// As [`claim`](Self::claim), but does nothing, and says `false`, if the ticket is no longer current.
    pub fn claim_with(
        &mut self,
        ticket: Ticket,
        kind: impl Key<Kind>,
        target: impl Into<TargetId>,
    ) -> Result<bool, Error> {
        let kind = self.state.names.resolve(&kind)?;
        self.if_current(ticket, |crowd| crowd.claim(ticket.agent, kind, target))
    }

    /// Gives up a pick, or a place that was taken with [`claim`](Self::claim), as when an ingredient is used up.
    ///
    /// Releasing what is not held is fine.
    pub fn release(
        &mut self,
        agent: impl Into<AgentId>,
        kind: impl Key<Kind>,
        target: impl Into<TargetId>,
    ) -> Result<(), Error> {
        let state = &mut self.state;
        let kind = state.names.resolve(&kind)?;
        let (agent, address) = state.locate(agent)?;
        let id = target.into();
        if let Some(slot) = state.targets[kind].slot(id.0) {
            state.edit_claim(address, kind, slot, |claim| {
                claim.is_claimed = false;
                claim.pick = None;
            });
        }
        self.record(|crowd| Command::Release {
            agent,
            kind: crowd.name(kind),
            id,
            ticket: None,
        });
        Ok(())
    }

    /// As [`release`](Self::release), but does nothing, and says `false`, if the ticket is no longer current.
    pub fn release_with(
        &mut self,
        ticket: Ticket,
        kind: impl Key<Kind>,
        target: impl Into<TargetId>,
    ) -> Result<bool, Error> {
        let kind = self.state.names.resolve(&kind)?;
        self.if_current(ticket, |crowd| crowd.release(ticket.agent, kind, target))
    }

    fn if_current(
        &mut self,
        ticket: Ticket,
        command: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let holder = self.state.holder_of(ticket);
        holder.map_or(Ok(false), |_| command(self).map(|()| true))
    }

    /// Stops the running option, if there is one, or ends its exit step. It may well be chosen again.
    pub fn cancel(&mut self, agent: impl Into<AgentId>) -> Result<(), Error> {
        self.cancel_run(agent.into(), false)
    }

    /// As [`cancel`](Self::cancel), and empties the agent's list of orders too.
    pub fn cancel_all(&mut self, agent: impl Into<AgentId>) -> Result<(), Error> {
        self.cancel_run(agent.into(), true)
    }

    pub(crate) fn cancel_run(&mut self, agent: AgentId, with_orders: bool) -> Result<(), Error> {
        let address = self.state.agents.address(agent)?;
        self.state.command(|state| {
            if !state.end_exit(address) {
                state.stop(address, Reason::Cancelled);
            }
            if with_orders {
                state.clear_orders(address);
            }
        });
        self.record(|_| Command::Cancel {
            agent,
            orders: with_orders.then_some(true),
        });
        Ok(())
    }

    /// Keeps the running option from being interrupted, or stops doing so. The lock goes when the option ends.
    pub fn lock(&mut self, agent: impl Into<AgentId>, on: bool) -> Result<(), Error> {
        let (agent, address) = self.state.locate(agent)?;
        let (table, row) = self.state.agents.at_mut(address);
        let was_locked = table.is_locked(row);
        table.locked.set(row, on && table.running(row).is_some());
        self.state.note_possible_unlock(address, was_locked);
        self.record(|_| Command::Lock { agent, on });
        Ok(())
    }

    /// Stops or restarts an agent's clock and turns. It keeps its action and its claims.
    pub fn pause(&mut self, agent: impl Into<AgentId>, on: bool) -> Result<(), Error> {
        let (agent, address) = self.state.locate(agent)?;
        let State {
            agents, schedule, ..
        } = &mut self.state;
        let (table, row) = agents.at_mut(address);
        if on != table.turns.paused.get(row) {
            table.pause(row, on, schedule.now);
            schedule.watch(table, row);
            for action in 0..table.binding.actions.len() {
                schedule.watch_cooldown(table, row, action);
            }
        }
        self.record(|_| Command::Pause { agent, on });
        Ok(())
    }

    /// Gives an agent a turn in the next tick, ahead of any queue.
    pub fn wake(&mut self, agent: impl Into<AgentId>) -> Result<(), Error> {
        let (agent, address) = self.state.locate(agent)?;
        self.state.agents.wake_urgently(address);
        self.record(|_| Command::Wake { agent });
        Ok(())
    }
}

impl State {
    /// The agent whose running step has this ticket.
    fn holder_of(&self, ticket: Ticket) -> Option<Address> {
        self.agents.find(ticket.agent.0).filter(|&address| {
            let (table, row) = self.agents.at(address);
            table.running(row).is_some() && table.records[row].ticket == ticket.count
        })
    }

    pub(super) fn known_slot(
        &self,
        address: Address,
        kind: Kind,
        target: TargetId,
    ) -> Result<u32, Error> {
        let slot = self.known(address, kind).find(target.0).map(|it| it.slot);
        slot.ok_or_else(|| Error::UnknownTarget(self.names.shared(kind), target))
    }
}
