//! The goals of one kind. Each agent's lie side by side, in the order of their slots, so that it can look at them all at once.

use super::fields::FieldTable;
use super::goal::{Flag, Goal, Location};
use crate::hash::Map;
use crate::lanes::{prefetch, prefetch_address};
use crate::store::{Slab, clone_in_place};
use crate::time::Nanos;
use std::ops::Range;

/// The lists go on for this many places past the last in use, so that whole vectors can be read from any.
pub(crate) const SPARE: usize = 8;

/// Past this many of an agent's goals, the CPU fetches ahead by itself.
const MOST_PREFETCHED: usize = 128;

/// A goal's place is also the row of its fields. It changes whenever its agent gains or loses a goal.
#[derive(Default)]
pub(crate) struct Goals {
    /// The place in `spans` of each agent that has any goal.
    numbers: Map<u64, u32>,
    spans: Slab<Span>,
    entries: Vec<Goal>,
    locations: Vec<Location>,
    pub fields: FieldTable,
    /// For each power of two, the starts of the unused stretches of that length.
    free: Vec<Vec<u32>>,
}

clone_in_place!(Goals {
    numbers,
    spans,
    entries,
    locations,
    fields,
    free
});

/// An agent, with a guess at the number of its span. A right guess spares a cache miss or two.
#[derive(Clone, Copy)]
pub(crate) struct Whose {
    pub agent: u64,
    guess: u32,
}

impl From<u64> for Whose {
    #[inline]
    fn from(agent: u64) -> Self {
        Guesses::NONE.whose(agent)
    }
}

/// Where an agent's last look found its things of one kind. Nothing keeps these right, so each is checked as it is used.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Guesses {
    pub span: u32,
    pub own_slot: u32,
}

impl Guesses {
    pub const NONE: Self = Self {
        span: u32::MAX,
        own_slot: u32::MAX,
    };

    #[inline]
    pub fn whose(self, agent: u64) -> Whose {
        let guess = self.span;
        Whose { agent, guess }
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Span {
    agent: u64,
    start: u32,
    len: u32,
    /// 0, or a power of two.
    room: u32,
    /// When the agent last looked, on its clock.
    looked: Nanos,
}

/// These places, and as many more as fill the last vector.
#[inline(always)]
pub(crate) fn padded(places: Range<u32>) -> Range<u32> {
    places.start..places.start + places.len().next_multiple_of(SPARE) as u32
}

/// For a list that has four places to a cache line.
#[inline(always)]
fn prefetch_places<T>(list: &[T], places: Range<u32>) {
    let first = list.as_ptr().wrapping_add(places.start as usize);
    prefetch_address(first);
    for vector in 0..places.len().min(MOST_PREFETCHED).div_ceil(SPARE) {
        prefetch_address(first.wrapping_add(vector * SPARE + SPARE / 2));
        prefetch_address(first.wrapping_add(vector * SPARE + SPARE));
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
        self.numbers.is_empty()
    }

    /// The number of an agent's span, if it has any goal.
    #[inline]
    pub fn number(&self, Whose { agent, guess }: Whose) -> Option<u32> {
        match self.spans.get(guess) {
            Some(span) if span.agent == agent && span.len > 0 => Some(guess),
            _ => self.numbers.get(&agent).copied(),
        }
    }

    #[inline]
    pub fn places(&self, whose: impl Into<Whose>) -> Range<u32> {
        let number = self.number(whose.into());
        number.map_or(0..0, |number| self.spans[number].places())
    }

    #[inline]
    pub fn place(&self, agent: u64, slot: u32) -> Option<u32> {
        self.place_among(self.places(agent), slot)
    }

    #[inline]
    pub fn place_among(&self, places: Range<u32>, slot: u32) -> Option<u32> {
        let locations = self.locations(places.clone());
        let index = locations.binary_search_by_key(&slot, |it| it.slot).ok()?;
        Some(places.start + index as u32)
    }

    /// `None` for [`TargetRef::ABSENT`](crate::choose::TargetRef::ABSENT).
    #[inline]
    pub fn get(&self, place: u32) -> Option<&Goal> {
        self.entries.get(place as usize)
    }

    #[inline]
    pub fn location(&self, place: u32) -> &Location {
        &self.locations[place as usize]
    }

    #[inline]
    pub fn location_mut(&mut self, place: u32) -> &mut Location {
        &mut self.locations[place as usize]
    }

    #[inline]
    pub fn locations(&self, places: Range<u32>) -> &[Location] {
        &self.locations[indices(places)]
    }

    /// Whether its agent knows a memory, in a kind with `sight`. Nobody knows its `own` slot.
    #[inline]
    pub fn is_known(&self, place: u32, own: u32) -> bool {
        self.location(place).slot != own && !self[place].has(Flag::SetAside)
    }

    /// With the table of their fields.
    #[inline]
    pub(super) fn at_mut(
        &mut self,
        places: Range<u32>,
    ) -> (&mut [Location], &mut [Goal], &mut FieldTable) {
        let places = indices(places);
        (
            &mut self.locations[places.clone()],
            &mut self.entries[places],
            &mut self.fields,
        )
    }

    pub(super) fn last_look(&self, agent: u64) -> Nanos {
        let number = self.number(agent.into());
        number.map_or(0, |number| self.spans[number].looked)
    }

    /// Notes an agent's look. Gives its places, and the time of the look before.
    #[inline]
    pub(super) fn note_look(&mut self, whose: Whose, clock: Nanos) -> (Range<u32>, Nanos) {
        self.number(whose).map_or((0..0, clock), |number| {
            let span = &mut self.spans[number];
            (span.places(), std::mem::replace(&mut span.looked, clock))
        })
    }

    /// The first of three stages that fetch the goals of a span into the cache. A wrong number does no harm.
    #[inline]
    pub fn prefetch_span(&self, number: u32) {
        self.spans.get(number).into_iter().for_each(prefetch);
    }

    /// The second, which unless `WHOLE` leaves the entries out. A fetch waits for its page to be looked up, but several in a row wait together.
    #[inline]
    pub fn prefetch_pages<const WHOLE: bool>(&self, place: u32) {
        prefetch_address(self.locations.as_ptr().wrapping_add(place as usize));
        self.fields.prefetch(place);
        if WHOLE {
            prefetch_address(self.entries.as_ptr().wrapping_add(place as usize));
        }
    }

    /// The last, for the locations and the fields. Whole vectors of these are read, which go past the last goal.
    #[inline(always)]
    pub fn prefetch(&self, places: Range<u32>) {
        prefetch_places(&self.locations, places.clone());
        let Range { start, end } = padded(places);
        [start, start.midpoint(end), end]
            .into_iter()
            .for_each(|place| self.fields.prefetch(place));
    }

    /// The last, for the rest. A CPU has only so many fetches under way, so this is best done a little later.
    #[inline(always)]
    pub fn prefetch_entries(&self, places: Range<u32>) {
        prefetch_places(&self.entries, places);
    }

    /// Those of a span, whoever it belongs to by now.
    #[inline]
    pub fn places_of_span(&self, number: u32) -> Range<u32> {
        self.spans.get(number).map_or(0..0, |span| span.places())
    }

    /// Every goal's agent and place, in no order that a result may depend on.
    pub fn all(&self) -> impl Iterator<Item = (u64, u32)> {
        let spans = self.numbers.values().map(|&number| self.spans[number]);
        spans.flat_map(|span| span.places().map(move |place| (span.agent, place)))
    }

    /// Adds goals that an agent lacks, with no links or fields yet, highest slot first. `fill` is told the place of each.
    pub(super) fn insert(
        &mut self,
        whose: Whose,
        new: impl ExactSizeIterator<Item = (Location, Goal)>,
        mut fill: impl FnMut(&mut Self, u32),
    ) {
        let number = self.number(whose).unwrap_or_else(|| {
            let number = self.spans.insert(Span {
                agent: whose.agent,
                ..Span::default()
            });
            self.numbers.insert(whose.agent, number);
            number
        });
        let old = self.spans[number];
        let span = self.resize(number, old.len + new.len() as u32);
        let mut from = span.start + old.len;
        let mut to = span.start + span.len;
        for (location, goal) in new {
            let lower = self
                .locations(span.start..from)
                .partition_point(|it| it.slot < location.slot);
            let higher = span.start + lower as u32..from;
            from = higher.start;
            to -= higher.len() as u32;
            self.copy(higher, to);
            to -= 1;
            self[to] = goal;
            *self.location_mut(to) = location;
            self.fields.clear(to);
            fill(self, to);
        }
    }

    /// Drops those of an agent's goals, from a place on, that `keep` refuses given their slots. Lists the slot and the link of each.
    pub(super) fn retain_from(
        &mut self,
        whose: Whose,
        first: u32,
        keep: impl Fn(u32, &Goal) -> bool,
        dropped: &mut Vec<(u32, u32)>,
    ) {
        let Some(number) = self.number(whose) else {
            return;
        };
        let places = self.spans[number].places();
        let mut from = first.max(places.start);
        let mut end = from;
        while from < places.end {
            let rest = indices(from..places.end);
            let rest = self.locations[rest.clone()].iter().zip(&self.entries[rest]);
            let kept = rest.take_while(|(location, goal)| keep(location.slot, goal));
            let next = from + kept.count() as u32;
            self.copy(from..next, end);
            end += next - from;
            if next < places.end {
                dropped.push((self.location(next).slot, self[next].link()));
            }
            from = next + 1;
        }
        self.resize(number, end - places.start);
    }

    /// Moves an agent's goals if they have too little room, or far too much.
    fn resize(&mut self, number: u32, len: u32) -> Span {
        let old = self.spans[number];
        let mut span = Span { len, ..old };
        if len > old.room || len <= old.room / 4 {
            span.room = if len == 0 { 0 } else { len.next_power_of_two() };
            span.start = self.allocate(span.room);
            self.copy(old.start..old.start + len.min(old.len), span.start);
            if let Some(class) = old.room.checked_ilog2() {
                self.free[class as usize].push(old.start);
            }
        }
        self.spans[number] = span;
        if len == 0 {
            self.numbers.remove(&span.agent);
            self.spans.remove(number);
        }
        span
    }

    fn allocate(&mut self, room: u32) -> u32 {
        let Some(class) = room.checked_ilog2().map(|it| it as usize) else {
            return 0;
        };
        self.free.resize(self.free.len().max(class + 1), Vec::new());
        self.free[class].pop().unwrap_or_else(|| {
            let start = self.entries.len().saturating_sub(SPARE);
            let len = start + room as usize + SPARE;
            self.entries.resize(len, Goal::NEW);
            self.locations.resize(len, Location::nowhere(0));
            self.fields.make_room(len as u32);
            start as u32
        })
    }

    pub fn add_column(&mut self) {
        self.fields.add_column();
        self.fields.make_room(self.entries.len() as u32);
    }

    #[inline]
    fn copy(&mut self, from: Range<u32>, to: u32) {
        if from.start != to && !from.is_empty() {
            self.entries.copy_within(indices(from.clone()), to as usize);
            self.locations
                .copy_within(indices(from.clone()), to as usize);
            self.fields.copy_rows(from, to);
        }
    }
}

#[inline(always)]
fn indices(places: Range<u32>) -> Range<usize> {
    places.start as usize..places.end as usize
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
