//! How a tick can be varied, and what it reports.

use super::sensor::{Sense, Sensor};
use crate::brain::Brain;
use crate::choose::Fault;
use crate::ids::{Action, AgentId, TargetId};
use std::fmt;

/// Options for [`Crowd::tick_with`](crate::Crowd::tick_with).
///
/// ```
/// # use std::time::Duration;
/// # let mut crowd = appetite::Crowd::new(0);
/// use appetite::{Sense, TickOptions};
///
/// let guard = "inputs.sees_player = { lazy = true }\nactions.attack.when = 'sees_player'";
/// let guard = crowd.add_brain(guard.parse()?)?;
/// (0..500).try_for_each(|agent| crowd.spawn(agent, guard))?;
///
/// let mut cast_ray = |sense: Sense| f32::from(sense.agent().get() == 3);
/// let options = TickOptions::new().budget(100).sensor(&mut cast_ray);
/// assert_eq!(crowd.tick_with(Duration::from_millis(16), options)?.turns, 100);
/// assert_eq!(crowd.next_event().unwrap().agent().get(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct TickOptions<'a> {
    pub(crate) budget: Option<usize>,
    pub(crate) sensor: Option<&'a mut Sensor<'a>>,
    #[cfg(feature = "threads")]
    pub(crate) threads: Option<&'a crate::crowd::Threads>,
}

impl<'a> TickOptions<'a> {
    /// The options of a plain tick.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets only this many due agents take their turn. The others stay due.
    ///
    /// Those given a `wake` command go first, then those who have waited longest, then the lowest ids.
    pub fn budget(self, turns: usize) -> Self {
        Self {
            budget: Some(turns),
            ..self
        }
    }

    /// Answers for lazy inputs and fields, in place of the values last set.
    ///
    /// It is asked at most once for each agent and target, only when the answer could change
    /// something, and always on the calling thread.
    pub fn sensor(self, sensor: &'a mut (impl FnMut(Sense) -> f32 + 'a)) -> Self {
        Self {
            sensor: Some(sensor),
            ..self
        }
    }

    /// Shares the choosing among threads, where there is enough of it. The events are the same, in the same order.
    ///
    /// Agents whose brain has lazy values stay on the calling thread if there is a sensor. Needs the feature `threads`.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: &'a crate::crowd::Threads) -> Self {
        Self {
            threads: Some(threads),
            ..self
        }
    }
}

impl fmt::Debug for TickOptions<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("TickOptions")
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}

/// What one tick did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TickReport {
    /// How many agents took a turn.
    pub turns: usize,
    /// How many lazy values were fetched.
    pub sensed: usize,
    /// How many invalid options were met. [`Crowd::invalid`](crate::Crowd::invalid) lists the first 1,000.
    pub invalid: usize,
    /// The crowd is being recorded, and the recording has stopped short. `Crowd::recording_error` says why.
    pub recording_failed: bool,
}

/// An option that could not be judged: a consideration or a condition was NaN, or its weight or priority was not finite.
///
/// It displays as the cause, such as `its consideration "hunger" is NaN, because hunger is NaN`.
#[derive(Clone, Debug)]
pub struct Invalid {
    pub(crate) brain: Brain,
    pub(crate) action: Action,
    pub(crate) fault: Fault,
}

impl Invalid {
    /// Whose option it was.
    pub fn agent(&self) -> AgentId {
        AgentId(self.fault.agent)
    }

    /// The option's action.
    pub fn action(&self) -> Action {
        self.action
    }

    /// The option's target, if the action takes one.
    pub fn target(&self) -> Option<TargetId> {
        self.brain.definition().actions[self.fault.action]
            .kind
            .map(|_| TargetId(self.fault.target))
    }

    /// The value at fault.
    pub fn value(&self) -> f32 {
        self.fault.value
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.fault.describe(self.brain.definition()))
    }
}
