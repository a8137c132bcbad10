//! Bars: options and whole actions that are blocked for a while, after failures or by the game.

use crate::choose::Wait;
use crate::ids::{Action, Kind};
use crate::store::{Lists, clone_in_place};
use crate::time::{self, LONGEST_WAIT, Nanos};

/// Failures are forgotten this many times the cost of an attempt after their bar runs out.
const MEMORY: Nanos = 60;
/// The longest bar, in times the cost of an attempt.
const LONGEST: Nanos = 1024;
/// An action rests each time that it has failed this often, on any targets.
const FAILURES_TO_REST: u32 = 16;
/// How often the length of a rest doubles.
const REST_DOUBLINGS: u32 = 5;

/// What a bar blocks: an action on one target, or with no target the whole action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scope {
    pub action: Action,
    pub kind: Option<Kind>,
    pub target: Option<u64>,
    /// It is barred as a pick for the action's needs, which leaves the option on it alone.
    pub is_pick: bool,
}

/// All that one agent holds against one scope. Times are on the agent's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bar {
    pub backoff: Option<Backoff>,
    pub imposed: Option<Imposed>,
    /// For a whole action that takes a target: its failures since it was last done.
    pub streak: u32,
}

/// The bar that an option's own failures make. It is remembered for some time after it runs out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Backoff {
    pub until: Nanos,
    pub length: Nanos,
    /// How long the last failed run lasted, or 0 if the action takes no target.
    pub tried: Nanos,
    pub failures: u32,
}

/// A bar that the game set, or a rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Imposed {
    pub until: Nanos,
    /// The streak that led to a rest. 0 for the game's bar.
    pub failures: u32,
}

#[derive(Default)]
pub(crate) struct Bars {
    by_agent: Lists<u64, Scope, Bar>,
    /// An index of the bars that have a target, by that target's kind and id.
    by_target: Lists<(Kind, u64), (u64, Scope), ()>,
    /// How many bars the last purge left.
    survivors: usize,
    /// How often bars have been lifted or cut short.
    pub lifts: u64,
}
clone_in_place!(Bars {
    by_agent,
    by_target,
    survivors,
    lifts
});

impl Scope {
    pub fn pick(action: Action, kind: Kind, target: u64) -> Self {
        Self {
            action,
            kind: Some(kind),
            target: Some(target),
            is_pick: true,
        }
    }

    fn whole_action(self) -> Self {
        Self {
            target: None,
            ..self
        }
    }

    fn kind_and_id(self) -> Option<(Kind, u64)> {
        self.kind.zip(self.target)
    }
}

impl Bar {
    /// The bar without the parts that have expired by this time.
    pub fn as_of(self, retry: Nanos, clock: Nanos) -> Self {
        let is_remembered = |backoff: &Backoff| {
            let memory = MEMORY.saturating_mul(retry + backoff.tried);
            !time::is_over(backoff.until.saturating_add(memory), clock)
        };
        Self {
            backoff: self.backoff.filter(is_remembered),
            imposed: self
                .imposed
                .filter(|imposed| !time::is_over(imposed.until, clock)),
            streak: self.streak,
        }
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// When the bar runs out, and how many failures led to it.
    fn end(self) -> Option<(Nanos, u32)> {
        let backoff = self.backoff.map(|it| (it.until, it.failures));
        backoff.max(self.imposed.map(|it| (it.until, it.failures)))
    }

    fn back_off(&mut self, retry: Nanos, tried: Nanos, clock: Nanos) {
        let last = self.as_of(retry, clock).backoff;
        let length = last.map_or(retry, |last| {
            let doubled = (last.length + tried).saturating_mul(2);
            doubled
                .min(LONGEST.saturating_mul(retry + tried))
                .min(LONGEST_WAIT)
        });
        self.backoff = Some(Backoff {
            until: clock + length,
            length,
            tried,
            failures: last.map_or(1, |last| last.failures.saturating_add(1)),
        });
    }

    fn extend_streak(&mut self, retry: Nanos, clock: Nanos) {
        self.streak = self.streak.saturating_add(1);
        if self.streak.is_multiple_of(FAILURES_TO_REST) {
            let earlier_rests = self.streak / FAILURES_TO_REST - 1;
            let until = clock + (retry << earlier_rests.min(REST_DOUBLINGS));
            if self.imposed.is_none_or(|imposed| imposed.until < until) {
                self.imposed = Some(Imposed {
                    until,
                    failures: self.streak,
                });
            }
        }
    }
}

impl Bars {
    /// Bars an option whose run, begun at `started`, has just failed, or a pick in its place. Gives the latest end of what is then barred.
    pub fn fail(
        &mut self,
        agent: u64,
        option: Scope,
        barred: Scope,
        retry: Nanos,
        started: Nanos,
        clock: Nanos,
    ) -> Nanos {
        if retry == 0 {
            return clock;
        }
        if barred.target.is_none() {
            return self.edit(agent, barred, |bar| bar.back_off(retry, 0, clock));
        }
        let rest = self.edit(agent, option.whole_action(), |bar| {
            bar.extend_streak(retry, clock)
        });
        rest.max(self.edit(agent, barred, |bar| {
            bar.back_off(retry, clock - started, clock)
        }))
    }

    /// Forgets the failures of an option that is done, and the streak of its action.
    #[inline]
    pub fn succeed(&mut self, agent: u64, option: Scope) {
        self.edit(agent, option, |bar| bar.backoff = None);
        self.edit(agent, option.whole_action(), |bar| bar.streak = 0);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_agent.len() == 0
    }

    /// Forgets an agent's failures on one target, and lifts the bars that they made.
    pub fn forgive(&mut self, agent: u64, target: (Kind, u64)) {
        let has_failed = |(scope, bar): &(Scope, Bar)| {
            scope.kind_and_id() == Some(target) && bar.backoff.is_some()
        };
        while let Some((scope, _)) = { self.by_agent.of(agent).find(has_failed) } {
            self.edit(agent, scope, |bar| bar.backoff = None);
        }
    }

    /// Changes a bar, which is empty if there was none, and gives the time at which it then runs out.
    pub fn edit(&mut self, agent: u64, scope: Scope, change: impl FnOnce(&mut Bar)) -> Nanos {
        let mut bar = self.by_agent.get(agent, scope).unwrap_or_default();
        let old_end = bar.end();
        change(&mut bar);
        self.lifts += u64::from(bar.end() < old_end);
        if !bar.is_empty() {
            self.by_agent.insert(agent, scope, bar);
            if let Some(target) = scope.kind_and_id() {
                self.by_target.insert(target, (agent, scope), ());
            }
        } else if self.by_agent.remove(agent, scope).is_some() {
            unlist(&mut self.by_target, agent, scope);
        }
        bar.end().map_or(0, |(until, _)| until)
    }

    #[inline]
    pub fn wait(&self, agent: u64, scope: Scope, clock: Nanos) -> Option<Wait> {
        let (until, failures) = self.by_agent.get(agent, scope)?.end()?;
        (!time::is_over(until, clock)).then_some(Wait {
            left: until - clock,
            failures,
        })
    }

    pub fn of(&self, agent: u64) -> impl Iterator<Item = (Scope, Bar)> {
        self.by_agent.of(agent)
    }

    /// Lifts bars and forgets failures: of one agent or all, on one target, a kind or everything.
    pub fn lift(&mut self, agent: Option<u64>, kind: Option<Kind>, id: Option<u64>) {
        let is_meant = |scope: Scope| {
            (kind.is_none() || scope.kind == kind) && (id.is_none() || scope.target == id)
        };
        let before = self.by_agent.len();
        match (agent, kind.zip(id)) {
            (Some(agent), _) => self.by_agent.retain_of(agent, |scope, _| {
                if is_meant(scope) {
                    unlist(&mut self.by_target, agent, scope);
                }
                !is_meant(scope)
            }),
            (None, Some(target)) => {
                while let Some(((agent, scope), ())) = self.by_target.pop(target) {
                    self.by_agent.remove(agent, scope);
                }
            }
            (None, None) => self.remove_where(|_, scope, _| is_meant(scope)),
        }
        self.lifts += u64::from(self.by_agent.len() < before);
    }

    /// Drops expired bars whenever the number of bars has doubled, so a long game does not grow.
    pub fn purge(&mut self, is_spent: impl Fn(u64, Scope, Bar) -> bool) {
        if self.by_agent.len() > 2 * self.survivors + 16 {
            self.remove_where(is_spent);
            self.survivors = self.by_agent.len();
        }
    }

    fn remove_where(&mut self, is_meant: impl Fn(u64, Scope, Bar) -> bool) {
        self.by_agent.retain(|agent, scope, bar| {
            let is_meant = is_meant(agent, scope, bar);
            if is_meant {
                unlist(&mut self.by_target, agent, scope);
            }
            !is_meant
        });
    }
}

fn unlist(by_target: &mut Lists<(Kind, u64), (u64, Scope), ()>, agent: u64, scope: Scope) {
    if let Some(target) = scope.kind_and_id() {
        by_target.remove(target, (agent, scope));
    }
}
