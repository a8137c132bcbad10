//! The commands that report on an agent's run, or overrule its choices.

use super::agents::Seat;
use super::state::State;
use super::{Crowd, Entry, commands};
use crate::error::Error;
use crate::event::Outcome;
use crate::ids::{Action, AgentId, Key, Kind, Switch, TargetId, Ticket};
use std::time::Duration;

/// Which bars [`Crowd::unbar`] lifts.
///
/// ```
/// # let mut crowd = appetite::Crowd::new(0);
/// # let guard = crowd.add_brain("targets.foe = {}\nactions.chase.target = 'foe'".parse()?)?;
/// # crowd.spawn(1, guard)?;
/// use appetite::Unbar;
///
/// crowd.unbar(Unbar::target("foe", 7))?; // A door has opened, so everybody can reach foe 7.
/// crowd.unbar(Unbar::all().of(1))?; // Agent 1 has learned to fly.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Unbar<K = Kind> {
    pub(crate) agent: Option<AgentId>,
    pub(crate) kind: Option<K>,
    pub(crate) id: Option<TargetId>,
}

impl Unbar {
    /// Every bar.
    pub fn all() -> Self {
        Self {
            agent: None,
            kind: None,
            id: None,
        }
    }
}

impl<K: Key<Kind>> Unbar<K> {
    /// The bars of the actions that take this kind of target, those of a whole action included.
    pub fn kind(kind: K) -> Self {
        Self {
            agent: None,
            kind: Some(kind),
            id: None,
        }
    }

    /// The bars on one target. Those of a whole action stay.
    pub fn target(kind: K, id: impl Into<TargetId>) -> Self {
        Self {
            id: Some(id.into()),
            ..Self::kind(kind)
        }
    }

    /// Only those of one agent.
    pub fn of(self, agent: impl Into<AgentId>) -> Self {
        Self {
            agent: Some(agent.into()),
            ..self
        }
    }
}

/// Steering an agent
impl Crowd {
    /// Reports that a step is over. Does nothing, and says `false`, if the ticket is no longer current.
    pub fn finish(&mut self, ticket: Ticket, outcome: Outcome) -> bool {
        let current = commands::finish(&mut self.state, ticket, outcome);
        if current {
            self.note(Entry::Finish(ticket, outcome));
        }
        current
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
        let agent = agent.into();
        let action = self.state.names.resolve(&action)?;
        commands::order(&mut self.state, agent, action, target)?;
        self.note(Entry::Order(agent, action, target));
        Ok(())
    }

    /// Takes a place on a further target until the running option ends, as a hauler reserves a shelf.
    pub fn claim(
        &mut self,
        agent: impl Into<AgentId>,
        kind: impl Key<Kind>,
        target: impl Into<TargetId>,
    ) -> Result<(), Error> {
        let agent = agent.into();
        let kind = self.state.names.resolve(&kind)?;
        let target = target.into();
        commands::claim(&mut self.state, agent, kind, target)?;
        self.note(Entry::Claim(agent, kind, target));
        Ok(())
    }

    /// Ends the running option, if there is one. It may well be chosen again.
    pub fn cancel(&mut self, agent: impl Into<AgentId>) -> Result<(), Error> {
        self.steer(agent.into(), Entry::Cancel, commands::cancel)
    }

    /// Keeps the running option from being interrupted, or stops doing so. The lock goes when the option ends.
    pub fn lock(&mut self, agent: impl Into<AgentId>, on: bool) -> Result<(), Error> {
        let command = |state: &mut State, seat| commands::lock(state, seat, on);
        self.steer(agent.into(), |agent| Entry::Lock(agent, on), command)
    }

    /// Stops or restarts an agent's clock and turns. It keeps its action and its claims.
    pub fn pause(&mut self, agent: impl Into<AgentId>, on: bool) -> Result<(), Error> {
        let command = |state: &mut State, seat| commands::pause(state, seat, on);
        self.steer(agent.into(), |agent| Entry::Pause(agent, on), command)
    }

    /// Gives an agent a turn in the next tick, ahead of any queue.
    pub fn wake(&mut self, agent: impl Into<AgentId>) -> Result<(), Error> {
        self.steer(agent.into(), Entry::Wake, commands::wake)
    }

    /// Sets an agent's switch for an action or a group, and wakes the agent.
    pub fn enable(
        &mut self,
        agent: impl Into<AgentId>,
        switch: impl Key<Switch>,
        on: bool,
    ) -> Result<(), Error> {
        let switch = self.state.names.resolve(&switch)?;
        let command = |state: &mut State, seat| commands::enable(state, seat, switch, on.into());
        self.steer(
            agent.into(),
            |agent| Entry::Enable(agent, switch, on),
            command,
        )
    }

    /// Takes an action from an agent that can no longer perform it: switches it off, and cancels its run.
    ///
    /// With `false`, switches it back on, but only if this is what switched it off.
    pub fn withdraw(
        &mut self,
        agent: impl Into<AgentId>,
        action: impl Key<Action>,
        on: bool,
    ) -> Result<(), Error> {
        let action = self.state.names.resolve(&action)?;
        let switch = self.handle(self.name(action))?;
        let command = |state: &mut State, seat| commands::withdraw(state, seat, action, switch, on);
        self.steer(
            agent.into(),
            |agent| Entry::Withdraw(agent, action, on),
            command,
        )
    }

    /// Keeps an agent from starting an option for up to 1e6 s, or with no target the whole action.
    ///
    /// It replaces an earlier `bar` of the same, and a rest, but not the bar that failures make. It
    /// ends nothing, and the agent need not know the target.
    pub fn bar(
        &mut self,
        agent: impl Into<AgentId>,
        action: impl Key<Action>,
        target: Option<TargetId>,
        length: Duration,
    ) -> Result<(), Error> {
        let agent = agent.into();
        let seat = self.state.agents.seat(agent)?;
        let action = self.state.names.resolve(&action)?;
        commands::bar(&mut self.state, seat, action, target, length)?;
        self.note(Entry::Bar(agent, action, target, length));
        Ok(())
    }

    /// Lifts bars, whether failures or the game made them, and forgets those failures. It wakes nobody.
    pub fn unbar(&mut self, bars: Unbar<impl Key<Kind>>) -> Result<(), Error> {
        let Unbar { agent, kind, id } = bars;
        agent
            .map(|agent| self.state.agents.seat(agent))
            .transpose()?;
        let kind = kind
            .map(|kind| self.state.names.resolve(&kind))
            .transpose()?;
        let target = id.map(|id| commands::check_id(id.0)).transpose()?;
        self.state
            .agents
            .bars
            .lift(agent.map(AgentId::get), kind, target);
        self.note(Entry::Unbar(Unbar { agent, kind, id }));
        Ok(())
    }

    /// Forgets an agent's last use of an action, and wakes the agent. Its present brain need not have the action.
    pub fn reset_cooldown(
        &mut self,
        agent: impl Into<AgentId>,
        action: impl Key<Action>,
    ) -> Result<(), Error> {
        let action = self.state.names.resolve(&action)?;
        let command = |state: &mut State, seat| commands::reset_cooldown(state, seat, action);
        self.steer(
            agent.into(),
            |agent| Entry::ResetCooldown(agent, action),
            command,
        )
    }

    /// Gives a command that needs nothing but an agent that exists.
    pub(super) fn steer(
        &mut self,
        agent: AgentId,
        entry: impl FnOnce(AgentId) -> Entry<'static>,
        command: impl FnOnce(&mut State, Seat),
    ) -> Result<(), Error> {
        let seat = self.state.agents.seat(agent)?;
        command(&mut self.state, seat);
        self.note(entry(agent));
        Ok(())
    }
}
