//! What a crowd tells whoever records it.

use super::report::{TickOptions, TickReport};
use super::sensor::{Sense, Sensed};
use super::target::Target;
use super::{Crowd, Unbar};
use crate::brain::Brain;
use crate::event::{Event, Outcome};
use crate::ids::{Action, AgentId, BrainId, Input, Kind, Switch, TargetId, Ticket};
use crate::save::Save;
use crate::time::Nanos;
use std::io;
use std::time::Duration;

pub(crate) trait Journal: Send + Sync {
    /// An entry that writes a value comes before the crowd has changed, so that the old value can be
    /// compared. Any other comes after.
    fn note(&mut self, crowd: &Crowd, entry: Entry);
    /// Why it has stopped writing, if it has.
    fn error(&self) -> Option<&io::Error>;
    #[cfg(feature = "script")]
    fn close(self: Box<Self>) -> io::Result<()>;
}

/// Whether writing a value would change nothing.
pub(crate) fn is_same(old: Option<f32>, new: f32) -> bool {
    old.is_some_and(|old| old.to_bits() == new.to_bits() || old.is_nan() && new.is_nan())
}

/// A command that was accepted.
#[cfg_attr(
    not(feature = "script"),
    allow(dead_code, reason = "only scripts record")
)]
pub(crate) enum Entry<'a> {
    Set(AgentId, Input, f32),
    SetShared(Input, f32),
    SetPosition(AgentId, [f32; 3]),
    SetTarget(Target<'a>),

    Seed(u64),
    AddBrain(&'a Brain),
    RemoveBrain(BrainId),
    Reload(&'a Brain),
    Spawn(AgentId, BrainId),
    Swap(AgentId, BrainId),
    Despawn(AgentId),
    RemoveTargets(Kind, Option<TargetId>, Option<AgentId>),
    Tick {
        dt: Duration,
        budget: Option<usize>,
        sensed: &'a [(Sensed, f32)],
        events: &'a [Event],
    },
    Finish(Ticket, Outcome),
    Order(AgentId, Action, Option<TargetId>),
    Claim(AgentId, Kind, TargetId),
    Cancel(AgentId),
    Lock(AgentId, bool),
    Pause(AgentId, bool),
    Wake(AgentId),
    Enable(AgentId, Switch, bool),
    Bar(AgentId, Action, Option<TargetId>, Duration),
    Unbar(Unbar),
    Withdraw(AgentId, Action, bool),
    ResetCooldown(AgentId, Action),
    Load(&'a Save),
    /// The whole state has been replaced, with no event.
    Restore,
}

impl Crowd {
    #[inline(always)]
    pub(super) fn note(&mut self, entry: Entry) {
        if self.journal.is_some() {
            self.note_on_record(entry);
        }
    }

    #[cold]
    fn note_on_record(&mut self, entry: Entry) {
        if let Some(mut journal) = self.journal.take() {
            journal.note(self, entry);
            self.journal = Some(journal);
        }
    }

    pub(super) fn tick_on_record(&mut self, dt: Nanos, options: TickOptions) -> TickReport {
        let mark = self.state.events.mark();
        let budget = options.budget;
        let mut sensed = Vec::new();
        let mut sensor = options.sensor.map(|sensor| {
            |sense: Sense| {
                let value = sensor(sense);
                sensed.extend(
                    (!is_same(Some(sense.last_set()), value)).then_some((sense.sensed(), value)),
                );
                value
            }
        });
        let options = TickOptions {
            budget,
            sensor: sensor.as_mut().map(|sensor| sensor as _),
            #[cfg(feature = "threads")]
            threads: options.threads,
        };
        let report = self.ticker.tick(&mut self.state, dt, options);
        let dt = Duration::from_nanos(dt.unsigned_abs());
        let events: Vec<_> = self
            .state
            .events
            .since(mark, &self.state.names.labels)
            .collect();
        self.note(Entry::Tick {
            dt,
            budget,
            sensed: &sensed,
            events: &events,
        });
        let recording_failed = self
            .journal
            .as_ref()
            .is_some_and(|journal| journal.error().is_some());
        TickReport {
            recording_failed,
            ..report
        }
    }
}
