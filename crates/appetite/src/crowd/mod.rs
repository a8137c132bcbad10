//! The crowd: a front on parts that each own their data.

mod agent;
mod agents;
mod binding;
mod commands;
mod events;
mod lineup;
mod names;
mod report;
mod runner;
mod schedule;
mod sensor;
mod state;
mod target;
mod targets;
mod tick;

pub use agent::AgentView;
pub use report::{Invalid, TickOptions, TickReport};
pub use sensor::Sense;
pub use target::{Target, TargetView};

use crate::brain::Brain;
use crate::error::Error;
use crate::event::{Event, Outcome, Reason};
use crate::ids::{
    Action, AgentId, BrainId, Field, Handle, Input, Key, Kind, Position, Switch, TargetId, Ticket,
};
use crate::lanes::Simd;
use agents::Seat;
use state::State;
use std::time::Duration;
use tick::Ticker;

/// Brains, agents and targets that are ticked together.
///
/// The game owns the world and performs the actions; the crowd owns the decisions. The game writes
/// inputs, calls [`tick`](Self::tick), and reads events. Commands take effect at once, and one that
/// is refused changes nothing. Wherever a [`Handle`] goes, its name goes too.
///
/// ```
/// use appetite::{Crowd, Moment, Outcome};
/// use std::time::Duration;
///
/// let mut crowd = Crowd::new(0);
/// let cat = crowd.add_brain("inputs.hunger = [0, 1]\nactions.eat.consider.hunger = 'rising'".parse()?)?;
/// crowd.spawn(7, cat)?;
/// crowd.set(7, "hunger", 0.8)?;
/// crowd.tick(Duration::from_millis(16))?;
///
/// let event = crowd.next_event().unwrap();
/// assert_eq!((event.moment(), crowd.name(event.action())), (Moment::Start, "eat"));
/// crowd.finish(event.ticket(), Outcome::Done);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Crowd {
    state: State,
    ticker: Ticker,
}

/// Setting up
impl Crowd {
    /// An empty crowd. The seed decides the draws of brains that have `variety`.
    pub fn new(seed: u64) -> Self {
        Self {
            state: State {
                seed,
                ..State::default()
            },
            ..Self::default()
        }
    }

    /// Sets the seed for later draws.
    pub fn set_seed(&mut self, seed: u64) {
        self.state.seed = seed;
    }

    /// Adds a brain under its name, which must not be in use.
    pub fn add_brain(&mut self, brain: Brain) -> Result<BrainId, Error> {
        self.state.add_brain(brain)
    }

    /// Looks a name up once, so that later calls need not: `let eat: Action = crowd.handle("eat")?`.
    pub fn handle<H: Handle>(&self, name: &str) -> Result<H, Error> {
        self.state.names.resolve(&name)
    }

    /// The handle of an input.
    pub fn input(&self, name: &str) -> Result<Input, Error> {
        self.handle(name)
    }

    /// The handle of an action.
    pub fn action(&self, name: &str) -> Result<Action, Error> {
        self.handle(name)
    }

    /// The name that a handle stands for.
    #[inline]
    pub fn name(&self, handle: impl Handle) -> &str {
        self.state.names.name(handle)
    }

    /// The vector instructions that it scores with.
    pub fn simd(&self) -> Simd {
        self.ticker.simd
    }

    /// Scores with other instructions than the fastest. The results are the same.
    pub fn set_simd(&mut self, simd: Simd) {
        self.ticker.simd = simd;
    }
}

/// Telling it about the world
impl Crowd {
    /// Adds an agent: awake, at the origin, with default inputs. An id in use is refused.
    pub fn spawn(
        &mut self,
        agent: impl Into<AgentId>,
        brain: impl Key<BrainId>,
    ) -> Result<(), Error> {
        let table = self.state.table_of(&brain)?;
        commands::spawn(&mut self.state, agent.into(), table)
    }

    /// Ends an agent's action, and forgets the agent, its goals, and it as a target. Does nothing if it is not there.
    pub fn despawn(&mut self, agent: impl Into<AgentId>) {
        commands::despawn(&mut self.state, agent.into());
    }

    /// Writes an agent's input, which wakes nobody. Its present brain need not have the input, if any ever has.
    #[inline]
    pub fn set(
        &mut self,
        agent: impl Into<AgentId>,
        input: impl Key<Input>,
        value: f32,
    ) -> Result<(), Error> {
        let seat = self.state.agents.seat(agent.into())?;
        let input = self.state.own_input(seat.table(), &input)?;
        self.state.agents.set_input(seat, input, value);
        Ok(())
    }

    /// Writes an input of every agent, much faster than one by one.
    #[inline]
    pub fn set_all(
        &mut self,
        input: impl Key<Input>,
        mut value: impl FnMut(AgentId) -> f32,
    ) -> Result<(), Error> {
        let tables = self.state.agents.tables.iter().enumerate();
        for (table, _) in tables.filter(|(_, table)| table.len() > 0) {
            self.state.own_input(table, &input)?;
        }
        let input = self.state.names.resolve(&input)?;
        self.state
            .agents
            .set_everybody(input, |id| value(AgentId(id)));
        Ok(())
    }

    /// Writes an input that is declared `shared`, for the whole crowd.
    pub fn set_shared(&mut self, input: impl Key<Input>, value: f32) -> Result<(), Error> {
        let input = self.state.shared_input(&input)?;
        self.state.shared.set(input, value);
        Ok(())
    }

    /// Moves an agent, which wakes nobody.
    #[inline]
    pub fn set_position(
        &mut self,
        agent: impl Into<AgentId>,
        position: impl Into<Position>,
    ) -> Result<(), Error> {
        let (agent, position) = (agent.into(), commands::check_position(position.into())?);
        let (table, row) = self.state.agents.at_mut(self.state.agents.seat(agent)?);
        table.positions.set(row, position);
        self.state.targets.follow(agent.0, position);
        Ok(())
    }

    /// Adds or updates a target, or one agent's goal.
    pub fn set_target(
        &mut self,
        target: Target<impl Key<Kind>, impl Key<Field>>,
    ) -> Result<(), Error> {
        commands::set_target(&mut self.state, &target).map(drop)
    }

    /// Removes a shared target, and the goals that lie over it. Removing what is not there is fine.
    ///
    /// Actions on it end at the next tick, unless it is back by then.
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

    pub(crate) fn remove(
        &mut self,
        kind: &impl Key<Kind>,
        id: Option<TargetId>,
        agent: Option<AgentId>,
    ) -> Result<(), Error> {
        let kind = self.state.names.resolve(kind)?;
        commands::remove_targets(&mut self.state, kind, id, agent)
    }
}

/// Ticking
impl Crowd {
    /// Advances the clocks by up to 1e6 s, and lets every agent that is due take its turn.
    pub fn tick(&mut self, dt: Duration) -> Result<TickReport, Error> {
        self.tick_with(dt, TickOptions::new())
    }

    /// A tick with a budget or a sensor.
    pub fn tick_with(&mut self, dt: Duration, options: TickOptions) -> Result<TickReport, Error> {
        let dt = tick::check_length(&self.state, dt)?;
        Ok(self.ticker.tick(&mut self.state, dt, options))
    }

    /// Takes the oldest event. Commands may be given between two calls, and add their own events.
    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        self.state.events.next()
    }

    /// Takes all events, oldest first. Any that the iterator is not asked for are dropped.
    #[inline]
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.state.events.drain()
    }
}

/// Steering an agent
impl Crowd {
    /// Reports that a step is over. Does nothing, and says `false`, if the ticket is no longer current.
    pub fn finish(&mut self, ticket: Ticket, outcome: Outcome) -> bool {
        commands::finish(&mut self.state, ticket, outcome)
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
        let action = self.state.names.resolve(&action)?;
        commands::order(&mut self.state, agent.into(), action, target)
    }

    /// Takes a place on a further target until the running option ends, as a hauler reserves a shelf.
    pub fn claim(
        &mut self,
        agent: impl Into<AgentId>,
        kind: impl Key<Kind>,
        target: impl Into<TargetId>,
    ) -> Result<(), Error> {
        let kind = self.state.names.resolve(&kind)?;
        commands::claim(&mut self.state, agent.into(), kind, target.into())
    }

    /// Ends the running option, if there is one. It may well be chosen again.
    pub fn cancel(&mut self, agent: impl Into<AgentId>) -> Result<(), Error> {
        let seat = self.state.agents.seat(agent.into())?;
        self.state
            .command(seat, |runner, row| runner.end(row, Reason::Cancelled));
        Ok(())
    }

    /// Keeps the running option from being interrupted, or stops doing so. The lock goes when the option ends.
    pub fn lock(&mut self, agent: impl Into<AgentId>, on: bool) -> Result<(), Error> {
        let seat = self.state.agents.seat(agent.into())?;
        commands::lock(&mut self.state, seat, on);
        Ok(())
    }

    /// Stops or restarts an agent's clock and turns. It keeps its action and its claims.
    pub fn pause(&mut self, agent: impl Into<AgentId>, on: bool) -> Result<(), Error> {
        let seat = self.state.agents.seat(agent.into())?;
        commands::pause(&mut self.state, seat, on);
        Ok(())
    }

    /// Gives an agent a turn in the next tick, ahead of any queue.
    pub fn wake(&mut self, agent: impl Into<AgentId>) -> Result<(), Error> {
        let seat = self.state.agents.seat(agent.into())?;
        commands::wake(&mut self.state, seat);
        Ok(())
    }

    /// Sets an agent's switch for an action or a group, and wakes the agent.
    pub fn enable(
        &mut self,
        agent: impl Into<AgentId>,
        switch: impl Key<Switch>,
        on: bool,
    ) -> Result<(), Error> {
        let (seat, switch) = (
            self.state.agents.seat(agent.into())?,
            self.state.names.resolve(&switch)?,
        );
        commands::enable(&mut self.state, seat, switch, on);
        Ok(())
    }
}

/// Questions
impl Crowd {
    /// For questions about one agent: what it is doing, its inputs, and why it chooses as it does.
    pub fn agent(&self, agent: impl Into<AgentId>) -> Result<AgentView<'_>, Error> {
        Ok(self.view(self.state.agents.seat(agent.into())?))
    }

    /// Every agent, in an order that is the same on every run.
    pub fn agents(&self) -> impl Iterator<Item = AgentView<'_>> {
        self.state.agents.seats().map(|seat| self.view(seat))
    }

    /// One of its brains.
    pub fn brain(&self, brain: impl Key<BrainId>) -> Result<&Brain, Error> {
        Ok(&self.state.agents.tables[self.state.table_of(&brain)?]
            .binding
            .brain)
    }

    /// Its brains, in the order in which they were added.
    pub fn brains(&self) -> impl ExactSizeIterator<Item = &Brain> {
        self.state
            .agents
            .tables
            .iter()
            .map(|table| &table.binding.brain)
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

    /// Who has a place on a target, by id. Claims on goals count, as do those on a target that is gone.
    pub fn claimants(
        &self,
        kind: impl Key<Kind>,
        id: impl Into<TargetId>,
    ) -> Result<Vec<AgentId>, Error> {
        let store = &self.state.targets[self.state.names.resolve(&kind)?];
        let ties = store
            .slot(id.into().0)
            .into_iter()
            .flat_map(|slot| store.ties_to(slot));
        let mut claimants: Vec<_> = ties
            .filter(|tie| tie.claims())
            .map(|tie| AgentId(tie.agent))
            .collect();
        claimants.sort_unstable();
        Ok(claimants)
    }

    /// Replaces `agents` with those that the next tick of this length will find due, by id, so that
    /// a game can update just their inputs.
    pub fn due(&self, dt: Duration, agents: &mut Vec<AgentId>) -> Result<(), Error> {
        tick::foresee(&self.state, tick::check_length(&self.state, dt)?, agents);
        Ok(())
    }

    /// The invalid options that the last tick met. It skips what cannot win, so there may be more.
    pub fn invalid(&self) -> &[Invalid] {
        &self.ticker.invalid
    }

    /// The bytes that the event queue keeps, for counting memory. It grows to fit the busiest tick.
    pub fn event_queue_bytes(&self) -> usize {
        self.state.events.bytes()
    }

    fn view(&self, seat: Seat) -> AgentView<'_> {
        AgentView {
            state: &self.state,
            seat,
            simd: self.ticker.simd,
        }
    }

    /// Refuses what `set` would refuse for an agent of this brain, so that a script can set all or nothing.
    pub(crate) fn check_input(&self, brain: BrainId, input: &str) -> Result<Input, Error> {
        self.state.own_input(self.state.table_of(&brain)?, &input)
    }
}

impl std::fmt::Debug for Crowd {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let brains: Vec<_> = self.brains().map(Brain::name).collect();
        let mut fields = formatter.debug_struct("Crowd");
        fields
            .field("brains", &brains)
            .field("agents", &self.state.agents.len())
            .finish_non_exhaustive()
    }
}
