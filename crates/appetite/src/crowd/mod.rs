//! The crowd: a front on parts that each own their data.

mod agents;
mod brains;
mod commands;
mod jobs;
mod journal;
mod questions;
mod runs;
mod saving;
mod senses;
mod state;
mod targets;
mod tick;

pub use commands::{Order, Pursued, Stimulus, Target, Unbar, WaitingOrder};
pub use jobs::Picks;
pub(crate) use jobs::{MOST_ORDERS, MOST_VISITS};
pub(crate) use journal::{Entry, Journal};
pub use questions::{AgentView, Memory, TargetView};
pub use saving::Snapshot;
pub use tick::report::{Invalid, TickOptions, TickReport};
pub use tick::sensor::Sense;
#[cfg(feature = "threads")]
pub use tick::threads::Threads;
#[cfg(feature = "script")]
pub(crate) use {
    journal::is_same,
    tick::sensor::{Sensed, What},
};

use crate::brain::Brain;
use crate::command::Command;
use crate::error::Error;
use crate::event::Event;
use crate::ids::{Action, BrainId, Handle, Input, Key};
use crate::lanes::Simd;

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
        self.record(|_| Command::Seed { value: seed });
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
        self.record(|crowd| Command::RemoveBrain {
            brain: crowd.name(id),
        });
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
        self.ticker
            .begin_tick(&mut self.state, length, &mut options);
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
