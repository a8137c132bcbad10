//! What one agent thought, over a whole run.

use super::reel::{Reel, Sample};
use super::thought::Thought;
use crate::world::World;
use appetite::{Action, AgentId, Crowd, Event, Reason};
use std::time::Duration;

const THOUGHTS: usize = 1024;
/// Changes are worth more than regular thoughts, so thinning spares them for longer.
const CHANGES_FOR_A_THOUGHT: usize = 4;
/// Each dither has two thoughts.
const BYTES_FOR_A_DITHER_THOUGHT: usize = super::BYTES_FOR_DITHERS / (2 * super::Film::DITHERS);

/// One agent's thoughts: at even intervals, and whenever its action or its step changed.
#[derive(Debug)]
pub struct Track {
    agent: AgentId,
    thoughts: Reel<Thought>,
    changes: Vec<(Duration, Thought)>,
    bytes_for_changes: usize,
    first_missed: Option<Duration>,
    dither_times: Vec<Duration>,
    dither_thoughts: Vec<(Duration, Thought)>,
    has_changed: bool,
    last_end: Option<(Action, Reason)>,
}

impl Track {
    /// Its thoughts at even intervals, over the whole run.
    pub fn thoughts(&self) -> &Reel<Thought> {
        &self.thoughts
    }

    /// Its thought at each tick in which it had an event, up to [`Track::first_missed`].
    pub fn changes(&self) -> impl ExactSizeIterator<Item = (Duration, &Thought)> {
        self.changes.iter().map(|(time, thought)| (*time, thought))
    }

    /// Its thoughts as it left and returned in each dither that the film follows. Thinning drops these last.
    pub fn dither_thoughts(&self) -> impl Iterator<Item = (Duration, &Thought)> {
        let thoughts = self.dither_thoughts.iter();
        thoughts.map(|(time, thought)| (*time, thought))
    }

    /// When the room for changes ran out, if it did.
    pub fn first_missed(&self) -> Option<Duration> {
        self.first_missed
    }

    pub(super) fn new(agent: AgentId, bytes: usize, dither_times: Vec<Duration>) -> Self {
        Self {
            agent,
            thoughts: Reel::new(THOUGHTS, bytes / 2),
            changes: Vec::new(),
            bytes_for_changes: bytes / 2,
            first_missed: None,
            dither_times,
            dither_thoughts: Vec::new(),
            has_changed: false,
            last_end: None,
        }
    }

    pub(super) fn record(&mut self, event: Event) {
        if event.agent() == self.agent {
            self.has_changed = true;
            if let Some(reason) = event.moment().reason() {
                self.last_end = Some((event.action(), reason));
            }
        }
    }

    pub(super) fn shoot(&mut self, now: Duration, crowd: &Crowd, world: &(impl World + ?Sized)) {
        let has_changed = std::mem::take(&mut self.has_changed);
        let is_change = has_changed && self.first_missed.is_none();
        let is_dither = has_changed && self.dither_times.contains(&now);
        let is_due = self.thoughts.wants(now);
        if let Ok(agent) = crowd.agent(self.agent)
            && (is_change || is_dither || is_due)
        {
            let thought = Thought::of(agent, self.last_end, crowd, world);
            if is_change {
                self.keep_change(now, &thought);
            }
            if is_dither && thought.bytes() <= BYTES_FOR_A_DITHER_THOUGHT {
                self.dither_thoughts.push((now, thought.clone()));
            }
            if is_due {
                self.thoughts.push(now, thought);
            }
        }
    }

    pub(super) fn thin(&mut self) -> bool {
        let has_thinned = self.thoughts.thin();
        let spared = self.thoughts.iter().skip(1).len() * CHANGES_FOR_A_THOUGHT;
        let Some(&(time, _)) = self.changes.get(spared) else {
            return has_thinned || self.thin_dither_thoughts();
        };
        self.first_missed = Some(time);
        self.changes.truncate(spared);
        true
    }

    fn thin_dither_thoughts(&mut self) -> bool {
        let count = self.dither_thoughts.len();
        self.dither_thoughts.truncate(count / 2);
        count > 0
    }

    fn keep_change(&mut self, now: Duration, thought: &Thought) {
        match self.bytes_for_changes.checked_sub(thought.bytes()) {
            Some(left) if self.changes.len() < THOUGHTS * CHANGES_FOR_A_THOUGHT => {
                self.bytes_for_changes = left;
                self.changes.push((now, thought.clone()));
            }
            _ => self.first_missed = Some(now),
        }
    }
}
