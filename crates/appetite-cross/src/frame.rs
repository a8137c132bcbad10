//! What a crowd tells the game in one frame, and its hash.

use crate::Result;
use appetite::{Crowd, Event, Explanation, TickReport};
use std::fmt::{self, Debug, Write};

/// All that came of one frame.
pub struct Frame {
    /// The events, whose scores come from the vector paths.
    pub events: Vec<Event>,
    /// A few agents' explanations, which also have the scores of the options that lost.
    pub explanations: Vec<Explanation>,
    report: TickReport,
}

impl Frame {
    pub(crate) fn collect(
        crowd: &mut Crowd,
        report: TickReport,
        explained: impl IntoIterator<Item = u64>,
    ) -> Result<Self> {
        let events = crowd.drain_events().collect();
        let explain = |agent| Ok(crowd.agent(agent)?.explain());
        Ok(Self {
            events,
            explanations: explained.into_iter().map(explain).collect::<Result<_>>()?,
            report,
        })
    }

    /// Covers every number bit for bit, except that all NaNs are one.
    pub(crate) fn hash(&self, crowd: &Crowd) -> Hash {
        let mut hash = Hash::new();
        for event in &self.events {
            hash.add((event.moment(), event.agent(), crowd.name(event.action())));
            hash.add((event.kind().map(|kind| crowd.name(kind)), event.target()));
            hash.add((event.step_index(), event.is_resumed()));
            hash.add(event.score().map(f32::to_bits));
            hash.add((event.exit_reason(), crowd.leader(event)));
            hash.add(crowd.position(event));
            for picks in crowd.needs(event) {
                hash.add((crowd.name(picks.label), picks.targets));
            }
        }
        for invalid in crowd.invalid() {
            hash.add((invalid.agent(), crowd.name(invalid.action())));
            hash.add((invalid.target(), invalid.value()));
        }
        hash.add((&self.explanations, self.report, crowd.state_hash()));
        hash
    }

    /// Tickets are hashed apart, because loading a save changes them.
    pub(crate) fn tickets(&self) -> Hash {
        let mut hash = Hash::new();
        for event in &self.events {
            hash.add(event.ticket().count());
        }
        hash
    }
}

/// FNV-1a over `Debug` text, which spells each float exactly and is the same at any pointer width.
pub(crate) struct Hash(u64);

impl Hash {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn add(&mut self, value: impl Debug) {
        write!(self, "{value:?};").expect("hashing cannot fail");
    }
}

impl Write for Hash {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        Ok(())
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}
