//! One agent's decisions, over a whole run.

use super::decision::Decision;
use super::series::{Sample, TimeSeries};
use crate::world::World;
use appetite::{Action, AgentId, Crowd, Event, Reason};
use std::time::Duration;

const DECISIONS: usize = 1024;
/// Changes are worth more than regular decisions, so thinning spares them for longer.
const CHANGES_PER_DECISION: usize = 4;
/// Each dither has two decisions.
const BYTES_FOR_A_DITHER_DECISION: usize = super::BYTES_FOR_DITHERS / (2 * super::Film::DITHERS);

/// One agent's decisions: at even intervals, and whenever its action or its step changed.
#[derive(Debug)]
pub struct Track {
    agent: AgentId,
    decisions: TimeSeries<Decision>,
    changes: Vec<(Duration, Decision)>,
    bytes_for_changes: usize,
    first_missed: Option<Duration>,
    dither_times: Vec<Duration>,
    dither_decisions: Vec<(Duration, Decision)>,
    has_changed: bool,
    last_end: Option<(Action, Reason)>,
}

impl Track {
    /// The decisions at even intervals, over the whole run.
    pub fn decisions(&self) -> &TimeSeries<Decision> {
        &self.decisions
    }

    /// The decision at each tick in which the agent had an event, up to [`Track::first_missed`].
    pub fn changes(&self) -> impl ExactSizeIterator<Item = (Duration, &Decision)> {
        self.changes
            .iter()
            .map(|(time, decision)| (*time, decision))
    }

    /// The decisions at both ends of each dither that the film follows. Thinning drops these last.
    pub fn dither_decisions(&self) -> impl Iterator<Item = (Duration, &Decision)> {
        let decisions = self.dither_decisions.iter();
        decisions.map(|(time, decision)| (*time, decision))
    }

    /// When the room for changes ran out, if it did.
    pub fn first_missed(&self) -> Option<Duration> {
        self.first_missed
    }

    pub(super) fn new(agent: AgentId, bytes: usize, dither_times: Vec<Duration>) -> Self {
        Self {
            agent,
            decisions: TimeSeries::new(DECISIONS, bytes / 2),
            changes: Vec::new(),
            bytes_for_changes: bytes / 2,
            first_missed: None,
            dither_times,
            dither_decisions: Vec::new(),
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

    pub(super) fn sample(&mut self, now: Duration, crowd: &Crowd, world: &dyn World) {
        let has_changed = std::mem::take(&mut self.has_changed);
        let is_change = has_changed && self.first_missed.is_none();
        let is_dither = has_changed && self.dither_times.contains(&now);
        let is_due = self.decisions.wants(now);
        if let Ok(agent) = crowd.agent(self.agent)
            && (is_change || is_dither || is_due)
        {
            let decision = Decision::of(agent, self.last_end, crowd, world);
            if is_change {
                self.keep_change(now, &decision);
            }
            if is_dither && decision.bytes() <= BYTES_FOR_A_DITHER_DECISION {
                self.dither_decisions.push((now, decision.clone()));
            }
            if is_due {
                self.decisions.push(now, decision);
            }
        }
    }

    pub(super) fn thin(&mut self) -> bool {
        let has_thinned = self.decisions.thin();
        let spared = self.decisions.iter().skip(1).len() * CHANGES_PER_DECISION;
        let Some(&(time, _)) = self.changes.get(spared) else {
            return has_thinned || self.thin_dither_decisions();
        };
        self.first_missed = Some(time);
        self.changes.truncate(spared);
        true
    }

    fn thin_dither_decisions(&mut self) -> bool {
        let count = self.dither_decisions.len();
        self.dither_decisions.truncate(count / 2);
        count > 0
    }

    fn keep_change(&mut self, now: Duration, decision: &Decision) {
        match self.bytes_for_changes.checked_sub(decision.bytes()) {
            Some(left) if self.changes.len() < DECISIONS * CHANGES_PER_DECISION => {
                self.bytes_for_changes = left;
                self.changes.push((now, decision.clone()));
            }
            _ => self.first_missed = Some(now),
        }
    }
}
