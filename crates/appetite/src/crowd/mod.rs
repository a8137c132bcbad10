//! The crowd: a front on parts that each own their data.

mod agent;
mod agents;
mod binding;
mod brains;
mod change;
mod commands;
mod contest;
mod events;
mod journal;
mod lineup;
mod names;
mod pack;
mod questions;
mod queue;
mod report;
mod runner;
mod schedule;
mod sensor;
mod state;
mod steering;
mod target;
mod targets;
#[cfg(feature = "threads")]
mod threads;
mod tick;
mod unpack;
mod view;
mod workbench;

pub use agent::AgentView;
pub use change::Snapshot;
pub(crate) use journal::{Entry, Journal};
pub use report::{Invalid, TickOptions, TickReport};
pub use sensor::Sense;
pub use steering::Unbar;
pub use target::{Pursued, Target, TargetView};
#[cfg(feature = "threads")]
pub use threads::Threads;
#[cfg(feature = "script")]
pub(crate) use {
    journal::is_same,
    sensor::{Sensed, What},
};

use crate::brain::Brain;
use crate::error::Error;
use crate::event::Event;
use crate::ids::{Action, AgentId, BrainId, Field, Handle, Input, Key, Kind, Position, TargetId};
use crate::lanes::Simd;

use binding::Home;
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
    pub(crate) journal: Option<Box<dyn Journal>>,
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
        self.note(Entry::Seed(seed));
    }

    /// Adds a brain under its name, which must not be in use.
    pub fn add_brain(&mut self, brain: Brain) -> Result<BrainId, Error> {
        let id = self.state.add_brain(brain.clone())?;
        self.note(Entry::AddBrain(&brain));
        Ok(id)
    }

    /// Removes a brain, which must have no agents. Its name is then free, and its targets stay.
    pub fn remove_brain(&mut self, brain: impl Key<BrainId>) -> Result<(), Error> {
        let id = self.state.remove_brain(&brain)?;
        self.note(Entry::RemoveBrain(id));
        Ok(())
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
    ///
    /// If the id was another agent's, bars on that one are lifted, and runs that still pursue it end.
    pub fn spawn(
        &mut self,
        agent: impl Into<AgentId>,
        brain: impl Key<BrainId>,
    ) -> Result<(), Error> {
        let agent = agent.into();
        let table = self.state.table_of(&brain)?;
        commands::spawn(&mut self.state, agent, table)?;
        self.note(Entry::Spawn(
            agent,
            self.state.agents.tables[table].binding.id,
        ));
        Ok(())
    }

    /// Ends an agent's action, and forgets the agent, its goals, and it as a target. Does nothing if it is not there.
    pub fn despawn(&mut self, agent: impl Into<AgentId>) {
        let agent = agent.into();
        if let Some(seat) = self.state.agents.find(agent.0) {
            commands::despawn(&mut self.state, seat, agent);
            self.note(Entry::Despawn(agent));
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
        self.set_seated(agent, self.state.agents.seat(agent)?, input, value)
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
        let seat = self.state.agents.seat(agent)?;
        let mut refusal = None;
        for (input, value) in values {
            if let Err(error) = self.set_seated(agent, seat, input, value) {
                refusal.get_or_insert(error);
            }
        }
        refusal.map_or(Ok(()), Err)
    }

    #[inline(always)]
    fn set_seated(
        &mut self,
        agent: AgentId,
        seat: agents::Seat,
        input: impl Key<Input>,
        value: f32,
    ) -> Result<(), Error> {
        let (table, row) = self.state.agents.at_mut(seat);
        // A handle that has a column needs no more checking.
        if let (Ok(input), None) = (input.handle_or_name(), &self.journal)
            && let Some(Home::Column(column)) = table.binding.homes.get(input)
        {
            *table.input_mut(row, column) = value;
            self.state.ever_set.insert(input);
            return Ok(());
        }
        let input = self
            .state
            .own_input(&self.state.agents.at(seat).0.binding, &input)?;
        self.note(Entry::Set(agent, input, value));
        self.state.agents.set_input(seat, input, value);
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
        let position = commands::check_position(position.into())?;
        let seat = self.state.agents.seat(agent)?;
        self.note(Entry::SetPosition(agent, position));
        let (table, row) = self.state.agents.at_mut(seat);
        table.positions.set(row, position);
        self.state.targets.follow(agent.0, position);
        Ok(())
    }

    /// Adds or updates a target, or one agent's goal.
    pub fn set_target(
        &mut self,
        target: Target<impl Key<Kind>, impl Key<Field>>,
    ) -> Result<(), Error> {
        let kind = commands::check_target(&self.state, &target)?;
        if self.journal.is_some() {
            let resolve =
                |(field, value): &(_, f32)| Ok((self.state.names.resolve(field)?, *value));
            let fields: Vec<_> = target
                .fields
                .iter()
                .map(resolve)
                .collect::<Result<_, Error>>()?;
            let Target {
                id,
                agent,
                position,
                capacity,
                ..
            } = target;
            self.note(Entry::SetTarget(Target {
                kind,
                id,
                agent,
                position,
                capacity,
                fields: &fields,
            }));
        }
        commands::set_target(&mut self.state, kind, &target)
    }

    /// Removes a shared target, and the goals that lie over it. Removing what is not there is fine.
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
        let owners = sorted_ids(self.state.targets[kind].goal_owners(id.0));
        owners
            .into_iter()
            .try_for_each(|agent: AgentId| self.remove_goal(agent, kind, id))
    }

    pub(crate) fn remove(
        &mut self,
        kind: &impl Key<Kind>,
        id: Option<TargetId>,
        agent: Option<AgentId>,
    ) -> Result<(), Error> {
        let kind = self.state.names.resolve(kind)?;
        id.map(|id| commands::check_id(id.0)).transpose()?;
        commands::remove_targets(&mut self.state, kind, id, agent)?;
        self.note(Entry::RemoveTargets(kind, id, agent));
        Ok(())
    }
}

/// Ticking
impl Crowd {
    /// Advances the clocks by up to 1e6 s, and lets every agent that is due take its turn.
    pub fn tick(&mut self, dt: Duration) -> Result<TickReport, Error> {
        self.tick_with(dt, TickOptions::new())
    }

    /// A tick with a budget, a sensor or threads.
    pub fn tick_with(&mut self, dt: Duration, options: TickOptions) -> Result<TickReport, Error> {
        let length = tick::check_length(&self.state, dt)?;
        Ok(match self.journal {
            None => self.ticker.tick(&mut self.state, length, options),
            Some(_) => self.tick_on_record(length, options),
        })
    }

    /// Leaves a tick half done, so the crowd is good only for questions afterward.
    #[cfg(all(feature = "script", feature = "internals"))]
    pub(crate) fn tick_up_to_choosing(
        &mut self,
        dt: Duration,
        mut options: TickOptions,
    ) -> Result<(), Error> {
        let length = tick::check_length(&self.state, dt)?;
        self.ticker.lead_up(&mut self.state, length, &mut options);
        Ok(())
    }

    /// Takes the oldest event. Commands may be given between two calls, and add their own events.
    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        self.state.events.next(&self.state.names.labels)
    }

    /// Takes all events, oldest first. Any that the iterator is not asked for are dropped.
    #[inline]
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.state.events.drain(&self.state.names.labels)
    }
}

/// The order in which ids are stored differs after a load, so none is given out in that order.
fn sorted_ids<Id: From<u64> + Ord>(ids: impl Iterator<Item = u64>) -> Vec<Id> {
    let mut ids = Vec::from_iter(ids.map(Id::from));
    ids.sort_unstable();
    ids.dedup();
    ids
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
