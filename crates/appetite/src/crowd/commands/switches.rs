//! What an agent may start: its switches, bars and cooldowns.

use super::check_id;
use crate::command::Command;
use crate::crowd::Crowd;
use crate::crowd::agents::{Imposed, Setting};
use crate::error::Error;
use crate::event::Reason;
use crate::ids::{Action, AgentId, Key, Kind, Switch, TargetId};
use crate::time;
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

/// Switches, bars and cooldowns
impl Crowd {
    /// Sets an agent's switch for an action or a group, and wakes the agent.
    pub fn enable(
        &mut self,
        agent: impl Into<AgentId>,
        switch: impl Key<Switch>,
        on: bool,
    ) -> Result<(), Error> {
        let switch = self.state.names.resolve(&switch)?;
        let (agent, address) = self.state.locate(agent)?;
        self.state.agents.set_switch(address, switch, on.into());
        self.record(|crowd| Command::Enable {
            agent,
            name: crowd.name(switch),
            on,
        });
        Ok(())
    }

    /// Takes an action from an agent that can no longer perform it: switches it off, and cancels its run with no exit step.
    ///
    /// With `false`, switches it back on, but only if this is what switched it off.
    pub fn withdraw(
        &mut self,
        agent: impl Into<AgentId>,
        action: impl Key<Action>,
        is_withdrawn: bool,
    ) -> Result<(), Error> {
        let action = self.state.names.resolve(&action)?;
        let switch = self.handle(self.name(action))?;
        let (agent, address) = self.state.locate(agent)?;
        let doing = self.agent(agent)?.doing();
        if is_withdrawn && doing.is_some_and(|run| run.action() == action) {
            self.state
                .command(|state| state.cut_short(address, Reason::Cancelled));
        }
        let agents = &mut self.state.agents;
        if is_withdrawn && agents.switch(address, switch) == Some(true) {
            agents.set_switch(address, switch, Setting::Withdrawn);
        } else if !is_withdrawn && agents.switches.get(agent.0, switch) == Some(Setting::Withdrawn)
        {
            agents.set_switch(address, switch, Setting::On);
        }
        self.record(|crowd| Command::Withdraw {
            agent,
            action: crowd.name(action),
            on: is_withdrawn,
        });
        Ok(())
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
        let state = &mut self.state;
        let (agent, address) = state.locate(agent)?;
        let action = state.names.resolve(&action)?;
        let (table, row) = state.agents.at(address);
        let bound = &table.binding.actions[state.place_of(address, action)?];
        if target.is_some() && bound.label.kind.is_none() {
            return Err(Error::TargetNotTaken(state.names.shared(action)));
        }
        let scope = bound.scope(target.map(|id| check_id(id.0)).transpose()?);
        let until = table.clock(row, state.schedule.now)
            + time::from_duration(length).ok_or(Error::BarTooLong)?;
        state.agents.edit_bar(address, scope, |bar| {
            bar.imposed = Some(Imposed { until, failures: 0 })
        });
        self.record(|crowd| Command::Bar {
            agent,
            action: crowd.name(action),
            target,
            seconds: length,
        });
        Ok(())
    }

    /// Lifts bars, whether failures or the game made them, and forgets those failures. It wakes nobody.
    pub fn unbar(&mut self, bars: Unbar<impl Key<Kind>>) -> Result<(), Error> {
        let Unbar { agent, kind, id } = bars;
        agent
            .map(|agent| self.state.agents.address(agent))
            .transpose()?;
        let kind = kind
            .map(|kind| self.state.names.resolve(&kind))
            .transpose()?;
        let target = id.map(|id| check_id(id.0)).transpose()?;
        self.state
            .agents
            .bars
            .lift(agent.map(AgentId::get), kind, target);
        self.record(|crowd| Command::Unbar {
            agent,
            kind: kind.map(|kind| crowd.name(kind)),
            id,
        });
        Ok(())
    }

    /// Forgets an agent's last use of an action, and wakes the agent. Its present brain need not have the action.
    pub fn reset_cooldown(
        &mut self,
        agent: impl Into<AgentId>,
        action: impl Key<Action>,
    ) -> Result<(), Error> {
        let action = self.state.names.resolve(&action)?;
        let (agent, address) = self.state.locate(agent)?;
        let (table, row) = self.state.agents.at_mut(address);
        if let Some(place) = table.binding.action_places.get(action) {
            table.last_uses[place].take(row);
            table.jobs.cooldowns[place].take(row);
        }
        self.state.agents.spare_uses.remove(agent.0, action);
        self.state.agents.wake(address);
        self.record(|crowd| Command::ResetCooldown {
            agent,
            action: crowd.name(action),
        });
        Ok(())
    }
}
