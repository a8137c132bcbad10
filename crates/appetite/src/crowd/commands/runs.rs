//! Reporting on an agent's run, and overruling its choices.

use crate::choose::{Choice, TargetRef};
use crate::command::Command;
use crate::crowd::agents::Address;
use crate::crowd::state::State;
use crate::crowd::{Crowd, Entry};
use crate::error::Error;
use crate::event::{Outcome, Reason};
use crate::ids::{Action, AgentId, Key, Kind, TargetId, Ticket};

/// Runs and turns
impl Crowd {
    /// Reports that a step is over. Does nothing, and says `false`, if the ticket is no longer current.
    pub fn finish(&mut self, ticket: Ticket, outcome: Outcome) -> bool {
        let current = self.state.agents.find(ticket.agent.0).filter(|&address| {
            let (table, row) = self.state.agents.at(address);
            table.running(row).is_some() && table.records[row].ticket == ticket.count
        });
        let Some(address) = current else { return false };
        self.state.may_unlock(address, |state| {
            state.command(address, |runner, row| match outcome {
                Outcome::Done => runner.advance(row),
                Outcome::Failed => runner.end(row, Reason::Failed),
            });
        });
        self.note(Entry::Finish(ticket, outcome));
        true
    }

    /// Starts an option, whatever blocks it. The agent makes no choices until it ends.
    ///
    /// Give a target, which the agent must know, if and only if the action takes one.
    pub fn order(
        &mut self,
        agent: impl Into<AgentId>,
        action: impl Key<Action>,
        target: Option<TargetId>,
    ) -> Result<(), Error> {
        let state = &mut self.state;
        let action = state.names.resolve(&action)?;
        let (agent, address) = state.locate(agent)?;
        let place = state.place_of(address, action)?;
        let slot = match (
            state.agents.at(address).0.binding.actions[place].label.kind,
            target,
        ) {
            (Some(kind), Some(target)) => state.known_slot(address, kind, target)?,
            (Some(_), None) => return Err(Error::TargetNeeded(state.names.shared(action))),
            (None, Some(_)) => return Err(Error::TargetNotTaken(state.names.shared(action))),
            (None, None) => TargetRef::ABSENT,
        };
        let choice = Choice {
            action: place as u16,
            slot,
            score: 0.0,
            priority: 0.0,
            luck: 1.0,
        };
        state.command(address, |runner, row| {
            runner.end(row, Reason::Overridden);
            runner.start(row, choice);
            runner.table.ordered.set(row, true);
        });
        self.record(|crowd| Command::Order {
            agent,
            action: crowd.name(action),
            target,
        });
        Ok(())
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
        let link = known.link_to(slot);
        state.targets.claim_further(agent.0, kind, slot, link);
        self.record(|crowd| Command::Claim {
            agent,
            kind: crowd.name(kind),
            id,
        });
        Ok(())
    }

    /// Ends the running option, if there is one. It may well be chosen again.
    pub fn cancel(&mut self, agent: impl Into<AgentId>) -> Result<(), Error> {
        let (agent, address) = self.state.locate(agent)?;
        self.state
            .command(address, |runner, row| runner.end(row, Reason::Cancelled));
        self.record(|_| Command::Cancel { agent });
        Ok(())
    }

    /// Keeps the running option from being interrupted, or stops doing so. The lock goes when the option ends.
    pub fn lock(&mut self, agent: impl Into<AgentId>, on: bool) -> Result<(), Error> {
        let (agent, address) = self.state.locate(agent)?;
        self.state.may_unlock(address, |state| {
            let (table, row) = state.agents.at_mut(address);
            table.locked.set(row, on && table.running(row).is_some());
        });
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
        self.state.agents.wake(address);
        let (table, row) = self.state.agents.at_mut(address);
        if !table.turns.urgent.get(row) {
            table.turns.urgent.set(row, true);
            table.turns.queued.set(row, false);
        }
        self.record(|_| Command::Wake { agent });
        Ok(())
    }
}

impl State {
    /// Makes a change that may unlock an agent. That wakes it, and lets a lost target or a switch end its run.
    fn may_unlock(&mut self, address: Address, change: impl FnOnce(&mut Self)) {
        let was_locked = self.agents.tables[address.table()].is_locked(address.row());
        change(self);
        let (table, row) = self.agents.at_mut(address);
        table.recheck.set(row, true);
        if was_locked && !table.is_locked(row) {
            self.agents.wake(address);
        }
    }

    fn known_slot(&self, address: Address, kind: Kind, target: TargetId) -> Result<u32, Error> {
        let slot = self.known(address, kind).find(target.0);
        slot.ok_or_else(|| Error::UnknownTarget(self.names.shared(kind), target))
    }
}
