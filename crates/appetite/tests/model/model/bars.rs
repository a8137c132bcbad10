//! What one agent holds against its options: the bars of failures and of the game, and rests.

use std::collections::BTreeMap;

use super::{Key, Nanos, is_over, nanos};
use crate::brain::{Brain, Name};
use crate::script::Id;

/// An action, and its target or a pick. With none, an action that takes one is meant as a whole.
type Attempt = (Name, Option<Key>);

#[derive(Clone, Default)]
pub struct Bars {
    by_failures: BTreeMap<Attempt, Bar>,
    /// Apart from the bars of options, even on the same target.
    on_picks: BTreeMap<Attempt, Bar>,
    /// The game's bars, and rests.
    others: BTreeMap<Attempt, Bar>,
    failures_since_done: BTreeMap<Name, u32>,
}

#[derive(Clone, Copy, Default)]
struct Bar {
    since: Nanos,
    length: Nanos,
    tried: Nanos,
    failures: u32,
}

impl Bar {
    fn is_remembered(self, retry: Nanos, clock: Nanos) -> bool {
        !is_over(self.length + 60 * (retry + self.tried), clock - self.since)
    }
}

impl Bars {
    /// Bars the option, or in its place the pick that the failed step led to.
    pub fn fail(
        &mut self,
        option: Attempt,
        pick: Option<Key>,
        retry: Nanos,
        lasted: Nanos,
        since: Nanos,
    ) {
        if retry == 0 {
            return;
        }
        let (bars, barred) = match pick {
            Some(_) => (&mut self.on_picks, (option.0, pick)),
            None => (&mut self.by_failures, option),
        };
        let tried = if barred.1.is_some() { lasted } else { 0 };
        let (length, failures) = match bars.get(&barred) {
            Some(last) if last.is_remembered(retry, since) => (
                (2 * (last.length + tried)).min(1024 * (retry + tried)),
                last.failures + 1,
            ),
            _ => (retry, 1),
        };
        bars.insert(
            barred,
            Bar {
                since,
                length,
                tried,
                failures,
            },
        );

        if barred.1.is_some() {
            let count = self.failures_since_done.entry(option.0).or_default();
            *count += 1;
            if count.is_multiple_of(16) {
                let length = retry * 2_i64.saturating_pow(*count / 16 - 1).min(32);
                let there = self.others.get(&(option.0, None));
                if there.is_none_or(|bar| bar.since + bar.length < since + length) {
                    self.others.insert(
                        (option.0, None),
                        Bar {
                            since,
                            length,
                            tried: 0,
                            failures: *count,
                        },
                    );
                }
            }
        }
    }

    pub fn succeed(&mut self, option: Attempt, picks: &[Key]) {
        for pick in picks {
            self.on_picks.remove(&(option.0, Some(*pick)));
        }
        self.by_failures.remove(&option);
        self.failures_since_done.remove(option.0);
    }

    pub fn set(&mut self, option: Attempt, length: Nanos, since: Nanos) {
        self.others.insert(
            option,
            Bar {
                since,
                length,
                ..Bar::default()
            },
        );
    }

    pub fn lift(&mut self, brain: &Brain, kind: Option<Name>, id: Option<Id>) {
        let is_meant = |(action, target): Attempt| match (kind, id) {
            (Some(kind), Some(id)) => target == Some((kind, id)),
            (Some(kind), None) => match target {
                Some(key) => key.0 == kind,
                None => (brain.action(action)).is_some_and(|it| it.target == Some(kind)),
            },
            (None, _) => true,
        };
        self.by_failures.retain(|option, _| !is_meant(*option));
        self.on_picks.retain(|option, _| !is_meant(*option));
        self.others.retain(|option, _| !is_meant(*option));
        self.failures_since_done
            .retain(|action, _| !is_meant((action, None)));
    }

    /// Whether there was anything to lift.
    pub fn lift_failures_on(&mut self, key: Key) -> bool {
        let before = self.by_failures.len() + self.on_picks.len();
        for bars in [&mut self.by_failures, &mut self.on_picks] {
            bars.retain(|(_, target), _| *target != Some(key));
        }
        self.by_failures.len() + self.on_picks.len() < before
    }

    /// The time left of the longer bar of either sort, and the failures that led to it.
    pub fn on(&self, option: Attempt, clock: Nanos) -> Option<(Nanos, u32)> {
        let both = self
            .by_failures
            .get(&option)
            .into_iter()
            .chain(self.others.get(&option));
        let running = both.filter(|bar| !is_over(bar.length, clock - bar.since));
        running
            .map(|bar| (bar.since + bar.length - clock, bar.failures))
            .max()
    }

    pub fn is_on_pick(&self, action: Name, pick: Key, clock: Nanos) -> bool {
        (self.on_picks.get(&(action, Some(pick))))
            .is_some_and(|bar| !is_over(bar.length, clock - bar.since))
    }

    pub fn change_brain(&mut self, old: &Brain, new: &Brain, clock: Nanos) {
        let stays = |name| {
            old.action(name)
                .filter(|old| new.action(name).is_some_and(|new| new.target == old.target))
        };
        // A longer `retry` does not bring back a failure that was already forgotten.
        for bars in [&mut self.by_failures, &mut self.on_picks] {
            bars.retain(|(name, _), bar| {
                stays(name).is_some_and(|old| bar.is_remembered(nanos(old.retry), clock))
            });
        }
        self.others.retain(|(name, _), _| stays(name).is_some());
        self.failures_since_done
            .retain(|name, _| stays(name).is_some());
    }
}
