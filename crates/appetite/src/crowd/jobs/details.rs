//! The picks and the leader of each start that has any. They are too large for an event.

use super::Picks;
use crate::hash::Map;
use crate::ids::{AgentId, Kind, Need, TargetId, Ticket};
use crate::store::clone_in_place;

#[derive(Default)]
pub(crate) struct StartDetails {
    leaders: Map<Ticket, AgentId>,
    /// Where each start's rows begin and end.
    spans: Map<Ticket, (usize, usize)>,
    /// A row with no target opens each label.
    rows: Vec<(Need, Kind, Option<TargetId>)>,
}
clone_in_place!(StartDetails {
    leaders,
    spans,
    rows
});

impl StartDetails {
    pub fn note_leader(&mut self, start: Ticket, leader: Option<u64>) {
        self.leaders
            .extend(leader.map(|leader| (start, AgentId(leader))));
    }

    pub fn note_need(
        &mut self,
        start: Ticket,
        label: Need,
        kind: Kind,
        picks: impl Iterator<Item = u64>,
    ) {
        let first = self.rows.len();
        self.rows.push((label, kind, None));
        self.rows
            .extend(picks.map(|id| (label, kind, Some(TargetId(id)))));
        self.spans.entry(start).or_insert((first, first)).1 = self.rows.len();
    }

    pub fn leader(&self, start: Ticket) -> Option<AgentId> {
        self.leaders.get(&start).copied()
    }

    pub fn needs(&self, start: Ticket) -> Vec<Picks> {
        let (first, end) = self.spans.get(&start).copied().unwrap_or_default();
        let labels = self.rows[first..end].chunk_by(|_, next| next.2.is_some());
        let picks = labels.map(|rows| Picks {
            label: rows[0].0,
            kind: rows[0].1,
            targets: rows.iter().filter_map(|row| row.2).collect(),
        });
        picks.collect()
    }

    #[inline]
    pub fn clear(&mut self) {
        self.leaders.clear();
        self.spans.clear();
        self.rows.clear();
    }
}
