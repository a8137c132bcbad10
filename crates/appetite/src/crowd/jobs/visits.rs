//! The last use of an action on each target, for `since_target`.

use crate::ids::{Action, Kind};
use crate::store::{Lists, clone_in_place};
use crate::time::Nanos;

/// For each agent and action.
pub(crate) const MOST_VISITS: usize = 256;

type Target = (Kind, u64);

#[derive(Default)]
pub(crate) struct Visits {
    /// Times are on the agent's clock. Each list has the newest first.
    times: Lists<(u64, Action), Target, Nanos>,
    /// The length of each of an agent's lists.
    counts: Lists<u64, Action, usize>,
    by_target: Lists<Target, (u64, Action), ()>,
}
clone_in_place!(Visits {
    times,
    counts,
    by_target
});

impl Visits {
    #[inline]
    pub fn time(&self, agent: u64, action: Action, target: Target) -> Option<Nanos> {
        self.times.get((agent, action), target)
    }

    pub fn note(&mut self, agent: u64, action: Action, target: Target, time: Nanos) {
        self.remove(agent, action, target);
        if self.counts.get(agent, action) == Some(MOST_VISITS)
            && let Some((oldest, _)) = self.times.of((agent, action)).last()
        {
            self.remove(agent, action, oldest);
        }
        self.times.insert((agent, action), target, time);
        self.by_target.insert(target, (agent, action), ());
        let count = self.counts.get(agent, action).unwrap_or(0);
        self.counts.insert(agent, action, count + 1);
    }

    /// For each action, the newest first.
    pub fn of(&self, agent: u64) -> impl Iterator<Item = (Action, Target, Nanos)> {
        self.counts.of(agent).flat_map(move |(action, _)| {
            let times = self.times.of((agent, action));
            times.map(move |(target, time)| (action, target, time))
        })
    }

    pub fn forget_agent(&mut self, agent: u64) {
        while let Some((action, _)) = self.counts.pop(agent) {
            while let Some((target, _)) = self.times.pop((agent, action)) {
                self.by_target.remove(target, (agent, action));
            }
        }
    }

    pub fn forget_target(&mut self, target: Target) {
        while let Some(((agent, action), ())) = self.by_target.pop(target) {
            self.remove(agent, action, target);
        }
    }

    fn remove(&mut self, agent: u64, action: Action, target: Target) {
        if self.times.remove((agent, action), target).is_some() {
            self.by_target.remove(target, (agent, action));
            if let Some(count) = self.counts.get_mut(agent, action) {
                *count -= 1;
            }
        }
    }
}
