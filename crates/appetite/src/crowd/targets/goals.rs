//! The goals of one kind. Each agent's lie side by side, in the order of their slots, so that it can look at them all at once.

use super::fields::FieldTable;
use super::kind::TargetData;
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
    pub fields: FieldTable,
    /// For each power of two, the starts of the unused stretches of that length.
    free: Vec<Vec<u32>>,
}

clone_in_place!(Goals {
    spans,
    entries,
    fields,
    free
});

#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
    /// 0, or a power of two.
    room: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Goal {
    pub slot: u32,
    /// Its entry in the slot's list of owners.
    pub link: u32,
    pub data: TargetData,
    pub trace: Trace,
    /// The shared target under it has been removed. The goal is not known, and goes at the next tick unless that target is back.
    pub set_aside: bool,
}

/// What makes a goal a memory. Times are on the agent's clock.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Trace {
    /// When it was last seen, heard or set. What was told can be from before the agent's clock began.
    pub sensed: Nanos,
    /// When it was last looked at, or else made.
    pub looked: Nanos,
    pub awareness: f32,
    pub seen: bool,
}

impl Default for Trace {
    /// That of a goal which has not begun to age.
    fn default() -> Self {
        Self {
            awareness: 1.0,
            ..Self::new(Nanos::MIN)
        }
    }
}

impl Trace {
    #[inline]
    pub fn new(clock: Nanos) -> Self {
        Self {
            sensed: clock,
            looked: clock,
            awareness: 0.0,
            seen: false,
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

    /// Gives it an age, which starts the aging of a goal from before its kind had `forget`.
    #[inline]
    pub fn set_age(&mut self, age: Nanos, clock: Nanos) {
        if !self.is_aging() {
            self.looked = clock;
        }
        self.sensed = clock - age;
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

    /// With the table of their fields.
    #[inline]
    pub(super) fn at_mut(&mut self, places: Range<u32>) -> (&mut [Goal], &mut FieldTable) {
        (
            &mut self.entries[places.start as usize..places.end as usize],
            &mut self.fields,
        )
    }

    /// Fetches an agent's goals into the cache, ahead of their use.
    #[inline]
    pub fn prefetch(&self, agent: u64) {
        let places = self.places(agent);
        prefetch_all(self.at(places.clone()));
        self.fields.prefetch_rows(places);
    }

    /// Every goal's agent and place, in no order that a result may depend on.
    pub fn all(&self) -> impl Iterator<Item = (u64, u32)> {
        let spans = self.spans.iter();
        spans.flat_map(|(&agent, span)| span.places().map(move |place| (agent, place)))
    }

    /// Adds goals that an agent lacks, with no fields, highest slot first. `fill` is told the place of each.
    pub(super) fn insert(
        &mut self,
        agent: u64,
        new: impl ExactSizeIterator<Item = Goal>,
        mut fill: impl FnMut(&mut Self, u32),
    ) {
        let old = self.spans.get(&agent).copied().unwrap_or_default();
        let span = self.resize(agent, old, old.len + new.len() as u32);
        let mut from = span.start + old.len;
        let mut to = span.start + span.len;
        for goal in new {
            let lower = self
                .at(span.start..from)
                .partition_point(|it| it.slot < goal.slot);
            let higher = span.start + lower as u32..from;
            from = higher.start;
            to -= higher.len() as u32;
            self.copy(higher, to);
            to -= 1;
            self[to] = goal;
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
        let mut end = first.max(span.start);
        let mut kept_from = end;
        for place in end..=span.places().end {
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
            self.entries
                .resize((start + room) as usize, Goal::default());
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
