//! What a look does to one agent's memories of a kind.

use super::fields::FieldTable;
use super::goal::{Flag, Goal, Location};
use super::goals::{SPARE, Whose, padded};
use super::kind::KindStore;
use super::survey::{Batch, Survey};
use crate::lanes::{BLOCK, Bits, Lanes, Row, each, first};
use crate::time::{self, Nanos};
use std::ops::Range;

/// The shared targets around some agents, and which of them one agent has in sight.
#[derive(Default)]
pub(crate) struct Sightings {
    pub survey: Survey,
    /// For each batch of the survey: the lanes in sight, and their `notice` unless it is fixed.
    pub in_sight: Vec<Bits>,
    pub notices: Vec<Row>,
    pub fixed_notice: Option<f32>,
    /// After a look: the slots that were not `seen` before.
    pub newly_seen: Vec<u32>,
    /// For each batch, its targets as their memories are to have them.
    locations: Vec<[Location; BLOCK]>,
    /// What the agent's look adds to its awareness of each target of one batch.
    gains: Row,
    /// For each slot.
    marks: Vec<Mark>,
    /// A bit for each of the agent's memories whose target is in sight.
    refreshed: Vec<Bits>,
    /// The slot, and the place in the survey, of each target in sight that has no memory yet.
    new: Vec<(u32, usize)>,
    /// The last agent's time between two looks, and its reading. Most have the same.
    interval: (Nanos, f32),
}

/// Where a slot was last met. Marks are never cleared: one is right if what it points to has that slot.
#[derive(Clone, Copy, Default)]
struct Mark {
    in_survey: u32,
    among_memories: u32,
}

impl Sightings {
    /// Replaces the survey. Nothing is in sight then.
    pub fn resurvey(&mut self, store: &KindStore, survey: impl FnOnce(&mut Survey)) {
        self.survey.clear();
        survey(&mut self.survey);
        let slots = store.slots.places().len();
        if self.marks.len() < slots {
            self.marks.resize(slots, Mark::default());
        }
        self.in_sight.clear();
        self.in_sight.resize(self.survey.batches().len(), 0);
        if self.notices.len() < self.in_sight.len() {
            self.notices.resize(self.in_sight.len(), Row::ZERO);
            self.locations
                .resize(self.in_sight.len(), [Location::nowhere(0); BLOCK]);
        }
        for (number, (batch, count)) in self.survey.batches().enumerate() {
            let locations = &mut self.locations[number][..count];
            note_surveyed(
                batch,
                number * BLOCK,
                locations,
                &mut self.marks,
                &store.shared_fields,
            );
        }
    }

    #[inline(always)]
    pub fn take_out_of_sight(&mut self, slot: u32) {
        if let Some(place) = self
            .marks
            .get(slot as usize)
            .map(|it| it.in_survey as usize)
            && let Some(lanes) = self.in_sight.get_mut(place / BLOCK)
            && self.locations[place / BLOCK][place % BLOCK].slot == slot
        {
            *lanes &= !(1 << (place % BLOCK));
        }
    }

    #[inline(always)]
    fn seconds_of(&mut self, interval: Nanos) -> f32 {
        if self.interval.0 != interval {
            self.interval = (interval, time::reading(interval));
        }
        self.interval.1
    }

    /// Works out the `gains` of one batch.
    #[inline(always)]
    fn work_out_gains(&mut self, number: usize, seconds: f32) {
        self.gains.0 = match self.fixed_notice {
            Some(notice) => [gain(notice, seconds); BLOCK],
            None => self.notices[number].0.map(|notice| gain(notice, seconds)),
        };
    }

    /// For a memory that is not [watched](Goal::is_watched), whose target has been in sight for so long.
    #[inline(always)]
    fn begin_to_watch(&self, goal: &mut Goal, place: usize, seconds: f32, clock: Nanos) {
        let notice = self.fixed_notice;
        let notice = notice.unwrap_or_else(|| self.notices[place / BLOCK].0[place % BLOCK]);
        goal.notice(gain(notice, seconds), clock);
        goal.set(Flag::Seen, true);
    }
}

/// How much awareness some seconds in sight add.
#[inline(always)]
fn gain(notice: f32, seconds: f32) -> f32 {
    if notice > 0.0 { seconds / notice } else { 1.0 }
}

#[inline]
fn note_surveyed(
    batch: &Batch,
    first: usize,
    locations: &mut [Location],
    marks: &mut [Mark],
    fields: &FieldTable,
) {
    for (lane, location) in (0..BLOCK).zip(locations) {
        let (slot, [x, y, z]) = (batch.slots[lane], &batch.positions);
        *location = Location::new(slot, [x.0[lane], y.0[lane], z.0[lane]]);
        marks[slot as usize].in_survey = (first + lane) as u32;
        fields.prefetch(slot);
    }
}

/// `memories` may go on past the agent's own, so that the loop is seldom of a surprising length. Its own are marked last.
#[inline]
fn mark_memories(memories: &[Location], marks: &mut [Mark]) {
    for (number, memories) in memories.as_chunks::<SPARE>().0.iter().enumerate().rev() {
        for (rank, memory) in memories.iter().enumerate().rev() {
            if let Some(mark) = marks.get_mut(memory.slot as usize) {
                mark.among_memories = (number * SPARE + rank) as u32;
            }
        }
    }
}

pub(crate) struct Look {
    pub whose: Whose,
    pub clock: Nanos,
    pub forget: Nanos,
    pub seconds_to_forget: f32,
    /// The slot on which the agent runs an action with `consumes`.
    pub kept: Option<u32>,
}

impl Look {
    #[inline(always)]
    fn keeps(&self, slot: impl FnOnce() -> u32, goal: &Goal) -> bool {
        !time::is_over(self.forget, self.clock - goal.sensed)
            || goal.has(Flag::Seen)
            || self.kept.is_some_and(|kept| kept == slot())
    }
}

impl KindStore {
    /// Refreshes the memories of what is in sight, and lets the others fade. Says whether any was forgotten.
    ///
    /// [`settle_owners`](Self::settle_owners) must come before anything but another agent's look.
    #[inline(always)]
    pub fn look(&mut self, look: &Look, sightings: &mut Sightings) -> bool {
        sightings.newly_seen.clear();
        sightings.new.clear();
        let (places, last_look) = self.goals.note_look(look.whose, look.clock);
        let seconds = sightings.seconds_of(look.clock - last_look);
        if sightings.refreshed.len() * BLOCK < places.len() {
            sightings.refreshed.resize(places.len().div_ceil(BLOCK), 0);
        }
        mark_memories(
            self.goals.locations(padded(places.clone())),
            &mut sightings.marks,
        );

        for number in 0..sightings.in_sight.len() {
            if sightings.in_sight[number] != 0 {
                self.refresh_batch(look, places.clone(), seconds, sightings, number);
            }
        }
        let first_forgotten = self.fade(look, places, seconds, &mut sightings.refreshed);
        if let Some(first) = first_forgotten {
            self.forget(look, first);
        }
        if !sightings.new.is_empty() {
            self.remember(look, sightings);
        }
        first_forgotten.is_some()
    }

    /// Refreshes the memories of what is in sight in one batch of the survey, and lists what is new.
    #[inline(always)]
    fn refresh_batch(
        &mut self,
        look: &Look,
        places: Range<u32>,
        seconds: f32,
        sightings: &mut Sightings,
        number: usize,
    ) {
        sightings.work_out_gains(number, seconds);
        let (in_sight, targets) = (sightings.in_sight[number], &sightings.locations[number]);
        let (locations, goals, fields) = self.goals.at_mut(places.clone());
        let refresh = match fields.columns() {
            0 => refresh::<0>,
            1 => refresh::<1>,
            2 => refresh::<2>,
            _ => refresh::<ANY>,
        };
        let unsure = refresh(
            (targets, &sightings.gains),
            &sightings.marks,
            locations,
            goals,
            fields.rows_mut(places.clone()),
            &self.shared_fields,
            (in_sight, look.clock, &mut sightings.refreshed),
        );
        for lane in each(unsure) {
            let slot = sightings.locations[number][lane].slot;
            let rank = sightings.marks[slot as usize].among_memories;
            let memory = self.goals.locations(places.clone()).get(rank as usize);
            let in_survey = number * BLOCK + lane;
            if memory.is_none_or(|it| it.slot != slot) {
                sightings.newly_seen.push(slot);
                sightings.new.push((slot, in_survey));
                continue;
            }
            let place = places.start + rank;
            if !self.goals[place].has(Flag::Seen) {
                sightings.newly_seen.push(slot);
            }
            let seconds = self.seconds_unwatched(place, seconds, look.clock);
            sightings.begin_to_watch(&mut self.goals[place], in_survey, seconds, look.clock);
        }
    }

    /// Lets the memories that were not `refreshed` fade, and clears those bits. Gives the first that is to be forgotten.
    #[inline(always)]
    fn fade(
        &mut self,
        look: &Look,
        places: Range<u32>,
        seconds: f32,
        refreshed: &mut [Bits],
    ) -> Option<u32> {
        let mut first_forgotten = None;
        for (word, refreshed) in refreshed[..places.len().div_ceil(BLOCK)]
            .iter_mut()
            .enumerate()
        {
            let start = places.start + (word * BLOCK) as u32;
            let memories = first(BLOCK.min((places.end - start) as usize));
            for place in each(memories & !std::mem::take(refreshed)).map(|it| start + it as u32) {
                let seconds = self.seconds_unwatched(place, seconds, look.clock);
                let goal = &mut self.goals[place];
                goal.set(Flag::Seen, false);
                goal.awareness = 0.0.raised_to(goal.awareness - seconds / look.seconds_to_forget);
                if !look.keeps(|| self.goals.location(place).slot, &self.goals[place]) {
                    first_forgotten.get_or_insert(place);
                }
            }
        }
        first_forgotten
    }

    /// The seconds since a memory was last looked at, or made. Most have the `usual` of their agent.
    #[inline(always)]
    fn seconds_unwatched(&mut self, place: u32, usual: f32, clock: Nanos) -> f32 {
        let goal = &self.goals[place];
        match goal.has(Flag::OwnTime) || !goal.is_aging() {
            true => self.first_look(place, clock),
            false => usual,
        }
    }

    /// For a goal that has not been looked at since it was made: the seconds since then. One that was not aging begins to.
    #[cold]
    fn first_look(&mut self, place: u32, clock: Nanos) -> f32 {
        let made = self.owners[self.goals[place].link()].looked;
        let goal = &mut self.goals[place];
        goal.set(Flag::OwnTime, false);
        if goal.is_aging() {
            return time::reading(clock - made);
        }
        goal.sensed = clock;
        0.0
    }

    #[inline(never)]
    fn forget(&mut self, look: &Look, first: u32) {
        let keep = |slot, goal: &Goal| look.keeps(|| slot, goal);
        let dropped = &mut self.unsettled.dropped;
        self.goals.retain_from(look.whose, first, keep, dropped);
    }

    #[inline(never)]
    fn remember(&mut self, look: &Look, sightings: &mut Sightings) {
        sightings.new.sort_unstable_by_key(|&(slot, _)| !slot);
        let memories = sightings.new.iter().map(|&(_, place)| {
            let mut goal = Goal::NEW;
            goal.awareness = 0.0;
            sightings.begin_to_watch(&mut goal, place, 0.0, look.clock);
            (sightings.locations[place / BLOCK][place % BLOCK], goal)
        });
        self.goals.insert(look.whose, memories, |goals, place| {
            let slot = goals.location(place).slot;
            goals.fields.take_given(place, &self.shared_fields, slot);
            self.unsettled.added.push((look.whose.agent, slot, place));
        });
        self.goals.note_look(look.whose, look.clock);
    }

    /// Gives a new memory what the shared target has, if there is one. `agent_at` is where the agent of its id is.
    pub fn copy_shared(&mut self, place: u32, agent_at: impl FnOnce() -> Option<[f32; 3]>) {
        let slot = self.goals.location(place).slot;
        if let Some(shared) = self.slots[slot].shared {
            let position = self.goals.location(place).position();
            let position = position.or(self.position(shared, agent_at));
            self.goals.location_mut(place).move_to(position);
            self.goals
                .fields
                .take_given(place, &self.shared_fields, slot);
        }
    }
}

/// Stands for a number of columns that has no loop of its own.
const ANY: usize = usize::MAX;

/// Copies the position and fields of each target in sight into its memory, and notes which memories those are.
///
/// Most need no more. Gives the other lanes: those with no memory, and those that were not [watched](Goal::is_watched).
#[inline(never)]
fn refresh<const COLUMNS: usize>(
    (targets, gains): (&[Location; BLOCK], &Row),
    marks: &[Mark],
    locations: &mut [Location],
    goals: &mut [Goal],
    cells: &mut [u32],
    shared_fields: &FieldTable,
    (in_sight, clock, refreshed): (Bits, Nanos, &mut [Bits]),
) -> Bits {
    let columns = if COLUMNS == ANY {
        shared_fields.columns()
    } else {
        COLUMNS
    };
    // With the lengths known, one check of bounds does for all three.
    let goals = &mut goals[..locations.len()];
    let cells = &mut cells[..locations.len() * columns];
    let (mut unsure, mut first_refreshed) = (0, 0);
    for lane in each(in_sight) {
        let target = &targets[lane % BLOCK];
        let rank = marks[target.slot as usize].among_memories as usize;
        if locations.get(rank).is_none_or(|it| it.slot != target.slot) {
            seldom();
            unsure |= 1 << lane;
            continue;
        }
        // Most agents have few enough memories for the bits to stay in a register.
        if rank < BLOCK {
            first_refreshed |= 1 << rank;
        } else {
            seldom();
            refreshed[rank / BLOCK] |= 1 << (rank % BLOCK);
        }
        if goals[rank].is_watched() {
            goals[rank].notice(gains.0[lane % BLOCK], clock);
        } else {
            seldom();
            unsure |= 1 << lane;
        }
        if target.position().is_some() {
            locations[rank] = *target;
        }
        shared_fields.lay_over(
            target.slot,
            &mut cells[rank * columns..(rank + 1) * columns],
        );
    }
    if let Some(word) = refreshed.first_mut() {
        *word |= first_refreshed;
    }
    unsure
}

/// Tells the compiler which way a branch seldom goes.
#[cold]
#[inline]
fn seldom() {}
