//! What a crowd tells whoever records it.

use crate::brain::Brain;
use crate::command::Command;
use crate::crowd::Crowd;
use crate::crowd::tick::report::{TickOptions, TickReport};
use crate::crowd::tick::sensor::{Sense, Sensed};
use crate::crowd::{Stimulus, Target};
use crate::event::{Event, Outcome};
use crate::ids::{AgentId, BrainId, Input, Ticket};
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
    SetFacing(AgentId, [f32; 3]),
    SetTarget(Target<'a>),
    Emit(Stimulus<'a>),

    Command(Command<'a>),
    AddBrain(&'a Brain),
    Reload(&'a Brain),
    Spawn(AgentId, BrainId),
    Tick {
        dt: Duration,
        budget: Option<usize>,
        sensed: &'a [(Sensed, f32)],
        events: &'a [Event],
    },
    Finish(Ticket, Outcome),
    Load {
        save: &'a Save,
        keeps_others: bool,
    },
    /// The whole state has been replaced, with no event.
    Restore,
}

impl Crowd {
    #[inline(always)]
    pub(crate) fn note(&mut self, entry: Entry) {
        if self.journal.is_some() {
            self.note_on_record(entry);
        }
    }

    /// Notes a command that has been carried out. It is only put together if the crowd is being recorded.
    #[inline]
    pub(crate) fn record(&mut self, command: impl FnOnce(&Self) -> Command<'_>) {
        if let Some(mut journal) = self.journal.take() {
            journal.note(self, Entry::Command(command(self)));
            self.journal = Some(journal);
        }
    }

    #[cold]
    fn note_on_record(&mut self, entry: Entry) {
        if let Some(mut journal) = self.journal.take() {
            journal.note(self, entry);
            self.journal = Some(journal);
        }
    }

    pub(crate) fn tick_on_record(&mut self, dt: Nanos, options: TickOptions) -> TickReport {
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
        let dt = crate::time::to_duration(dt);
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
