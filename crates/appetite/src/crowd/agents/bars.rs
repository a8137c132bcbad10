//! Options that failed, and are barred for a while.

use crate::ids::Action;
use crate::store::{Lists, clone_in_place};
use crate::time::{self, Nanos};

/// A failure this many times `retry` after the last bar ran out starts afresh.
const MEMORY: Nanos = 60;
/// The longest bar, in times `retry`.
const LONGEST: Nanos = 1024;

/// An action, and its target's id or else 0.
pub(in crate::crowd) type Attempt = (Action, u64);

#[derive(Default)]
pub(in crate::crowd) struct Bars {
    pub by_agent: Lists<u64, Attempt, Bar>,
    /// How many the last purge left.
    survivors: usize,
}
clone_in_place!(Bars {
    by_agent,
    survivors
});

/// On the agent's clock.
#[derive(Clone, Copy, Debug)]
pub(in crate::crowd) struct Bar {
    pub until: Nanos,
    pub length: Nanos,
}

impl Bar {
    pub fn is_forgotten(self, retry: Nanos, clock: Nanos) -> bool {
        time::is_over(MEMORY * retry, clock - self.until)
    }
}

impl Bars {
    /// Bars an option that has just failed, and says until when.
    pub fn raise(&mut self, agent: u64, attempt: Attempt, retry: Nanos, clock: Nanos) -> Nanos {
        let last = self
            .by_agent
            .get(agent, attempt)
            .filter(|bar| !bar.is_forgotten(retry, clock));
        let length = last.map_or(retry, |last| (2 * last.length).min(LONGEST * retry));
        self.by_agent.insert(
            agent,
            attempt,
            Bar {
                until: clock + length,
                length,
            },
        );
        clock + length
    }

    #[inline]
    pub fn is_barred(&self, agent: u64, attempt: Attempt, clock: Nanos) -> bool {
        self.by_agent
            .get(agent, attempt)
            .is_some_and(|bar| !time::is_over(bar.until, clock))
    }

    /// Drops the forgotten ones whenever their number has doubled, so a long game does not grow.
    pub fn purge(&mut self, is_forgotten: impl Fn(u64, Action, Bar) -> bool) {
        if self.by_agent.len() > 2 * self.survivors + 16 {
            self.by_agent
                .retain(|agent, (action, _), bar| !is_forgotten(agent, action, bar));
            self.survivors = self.by_agent.len();
        }
    }
}
