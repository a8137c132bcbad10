//! The goals of one kind. Each agent's lie side by side, in the order of their slots, so that it can look at them all at once.

use super::fields::FieldTable;
use crate::hash::Map;
use crate::lanes::prefetch_all;
use crate::store::clone_in_place;
use crate::time::Nanos;
use std::ops::Range;

/// A goal's place is also the row of its fields. It changes whenever its agent gains or loses a goal.
#[derive(Default)]
pub(crate) struct Goals {
    spans: Map<u64, Span>,
    entries: Vec<Goal>,
    /// Each goal's entry in its slot's list of owners.
    links: Vec<u32>,
    pub fields: FieldTable,
    /// For each power of two, the starts of the unused stretches of that length.
    free: Vec<Vec<u32>>,
}

clone_in_place!(Goals {
    spans,
    entries,
    links,
    fields,
    free
});

#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
    /// 0, or a power of two.
    room: u32,
    /// When the agent last looked, on its clock.
    looked: Nanos,
}

/// As much of a goal as a look reads, in half a cache line. The rest is with its [owner](super::owners::Owner).
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Goal {
    pub slot: u32,
    /// NaN for none.
    pub(super) position: [f32; 3],
    pub awareness: f32,
    /// When it was last seen, heard or set, on the agent's clock. What was told can be from before that began.
    pub(super) sensed: Nanos,
    pub seen: bool,
    /// The shared target under it has been removed. The goal is not known, and goes at the next tick unless that target is back.
    pub set_aside: bool,
    pub(super) has_capacity: bool,
    /// It was not there at its agent's last look, so its owner has the time to count from.
    pub(super) has_own_time: bool,
}

impl Goal {
    /// One that has not begun to age.
    #[inline]
    pub(super) fn new(slot: u32) -> Self {
        Self {
            slot,
            position: [f32::NAN; 3],
            awareness: 1.0,
            sensed: Nanos::MIN,
            seen: false,
            set_aside: false,
            has_capacity: false,
            has_own_time: false,
        }
    }

    #[inline]
    pub fn position(&self) -> Option<[f32; 3]> {
        (!self.position[0].is_nan()).then_some(self.position)
    }

    /// With no position, it stays where it is.
    #[inline]
    pub fn move_to(&mut self, position: Option<[f32; 3]>) {
        if let Some(position) = position {
            self.position = position;
        }
    }

    #[inline]
    pub fn is_aging(&self) -> bool {
        self.sensed != Nanos::MIN
    }

    #[inline]
    pub fn age(&self, clock: Nanos) -> Nanos {
        if self.is_aging() {
            clock - self.sensed
        } else {
            0
        }
    }

    /// For a goal of an agent whose brain has no memories of its kind.
    pub fn stop_aging(&mut self) {
        (self.sensed, self.awareness, self.seen) = (Nanos::MIN, 1.0, false);
    }
}

impl Span {
    #[inline]
    fn places(self) -> Range<u32> {
        self.start..self.start + self.len
    }
}

impl Goals {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    #[inline]
    pub fn places(&self, agent: u64) -> Range<u32> {
        self.spans.get(&agent).map_or(0..0, |span| span.places())
    }

    #[inline]
    pub fn place(&self, agent: u64, slot: u32) -> Option<u32> {
        self.place_among(self.places(agent), slot)
    }

    #[inline]
    pub fn place_among(&self, places: Range<u32>, slot: u32) -> Option<u32> {
        let goals = self.at(places.clone());
        let index = goals.binary_search_by_key(&slot, |goal| goal.slot).ok()?;
        Some(places.start + index as u32)
    }

    /// `None` for [`TargetRef::ABSENT`](crate::choose::TargetRef::ABSENT).
    #[inline]
    pub fn get(&self, place: u32) -> Option<&Goal> {
        self.entries.get(place as usize)
    }

    #[inline]
    pub fn at(&self, places: Range<u32>) -> &[Goal] {
        &self.entries[places.start as usize..places.end as usize]
    }

    /// With their links, and the table of their fields.
    #[inline]
    pub(super) fn at_mut(&mut self, places: Range<u32>) -> (&mut [Goal], &[u32], &mut FieldTable) {
        (
            &mut self.entries[places.start as usize..places.end as usize],
            &self.links,
            &mut self.fields,
        )
    }

    #[inline]
    pub(super) fn link(&self, place: u32) -> u32 {
        self.links[place as usize]
    }

    pub(super) fn last_look(&self, agent: u64) -> Nanos {
        self.spans.get(&agent).map_or(0, |span| span.looked)
    }

    /// Notes an agent's look. Gives its places, and the time of the look before.
    #[inline]
    pub(super) fn note_look(&mut self, agent: u64, clock: Nanos) -> (Range<u32>, Nanos) {
        let span = self.spans.get_mut(&agent);
        span.map_or((0..0, clock), |span| {
            (span.places(), std::mem::replace(&mut span.looked, clock))
        })
    }

    /// Fetches some goals into the cache, ahead of their use.
    #[inline]
    pub fn prefetch(&self, places: Range<u32>) {
        prefetch_all(self.at(places.clone()));
        self.fields.prefetch_rows(places);
    }

    /// Every goal's agent and place, in no order that a result may depend on.
    pub fn all(&self) -> impl Iterator<Item = (u64, u32)> {
        let spans = self.spans.iter();
        spans.flat_map(|(&agent, span)| span.places().map(move |place| (agent, place)))
    }

    /// Adds goals that an agent lacks, each with its link and no fields, highest slot first. `fill` is told the place of each.
    pub(super) fn insert(
        &mut self,
        agent: u64,
        new: impl ExactSizeIterator<Item = (Goal, u32)>,
        mut fill: impl FnMut(&mut Self, u32),
    ) {
        let old = self.spans.get(&agent).copied().unwrap_or_default();
        let span = self.resize(agent, old, old.len + new.len() as u32);
        let mut from = span.start + old.len;
        let mut to = span.start + span.len;
        for (goal, link) in new {
            let lower = self
                .at(span.start..from)
                .partition_point(|it| it.slot < goal.slot);
            let higher = span.start + lower as u32..from;
            from = higher.start;
            to -= higher.len() as u32;
            self.copy(higher, to);
            to -= 1;
            self[to] = goal;
            self.links[to as usize] = link;
            self.fields.clear(to);
            fill(self, to);
        }
    }

    /// Drops those of an agent's goals, from a place on, that `keep` refuses.
    pub(super) fn retain_from(
        &mut self,
        agent: u64,
        first: u32,
        mut keep: impl FnMut(&Goal) -> bool,
    ) {
        let Some(&span) = self.spans.get(&agent) else {
            return;
        };
        let first = first.max(span.start);
        let mut end = first;
        let mut kept_from = first;
        for place in first..=span.places().end {
            if place == span.places().end || !keep(&self[place]) {
                self.copy(kept_from..place, end);
                end += place - kept_from;
                kept_from = place + 1;
            }
        }
        self.resize(agent, span, end - span.start);
    }

    /// Moves an agent's goals if they have too little room, or far too much.
    fn resize(&mut self, agent: u64, old: Span, len: u32) -> Span {
        let mut span = Span { len, ..old };
        if len > old.room || len <= old.room / 4 {
            span.room = if len == 0 { 0 } else { len.next_power_of_two() };
            span.start = self.allocate(span.room);
            self.copy(old.start..old.start + len.min(old.len), span.start);
            if let Some(class) = old.room.checked_ilog2() {
                self.free[class as usize].push(old.start);
            }
        }
        match len {
            0 => self.spans.remove(&agent),
            _ => self.spans.insert(agent, span),
        };
        span
    }

    fn allocate(&mut self, room: u32) -> u32 {
        let Some(class) = room.checked_ilog2().map(|it| it as usize) else {
            return 0;
        };
        self.free.resize(self.free.len().max(class + 1), Vec::new());
        self.free[class].pop().unwrap_or_else(|| {
            let start = self.entries.len() as u32;
            self.entries.resize((start + room) as usize, Goal::new(0));
            self.links.resize(self.entries.len(), 0);
            self.fields.make_room(start + room);
            start
        })
    }

    pub fn add_column(&mut self) {
        self.fields.add_column();
        self.fields.make_room(self.entries.len() as u32);
    }

    #[inline]
    fn copy(&mut self, from: Range<u32>, to: u32) {
        if from.start != to {
            self.entries
                .copy_within(from.start as usize..from.end as usize, to as usize);
            self.links
                .copy_within(from.start as usize..from.end as usize, to as usize);
            self.fields.copy_rows(from, to);
        }
    }
}

impl std::ops::Index<u32> for Goals {
    type Output = Goal;

    #[inline]
    fn index(&self, place: u32) -> &Goal {
        &self.entries[place as usize]
    }
}

impl std::ops::IndexMut<u32> for Goals {
    #[inline]
    fn index_mut(&mut self, place: u32) -> &mut Goal {
        &mut self.entries[place as usize]
    }
}
