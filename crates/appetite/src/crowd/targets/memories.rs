//! What a look does to one agent's memories of a kind.

use super::goals::Goal;
use super::kind::KindStore;
use super::survey::Survey;
use crate::lanes::{BLOCK, Bits, Lanes, Row, each, has};
use crate::time::{self, Nanos};

/// The shared targets around some agents, and which of them one agent has in sight.
#[derive(Default)]
pub(crate) struct Sightings {
    pub survey: Survey,
    /// For each batch of the survey: the lanes in sight, and their `notice`.
    pub in_sight: Vec<Bits>,
    pub notices: Vec<Row>,
    /// After a look: the slots that were not `seen` before.
    pub newly_seen: Vec<u32>,
    /// For each slot, one more than its place in the survey, or else 0.
    marks: Vec<u32>,
    /// Slots and places in the survey.
    new: Vec<(u32, usize)>,
}

impl Sightings {
    /// Replaces the survey. Nothing is in sight then.
    pub fn resurvey(&mut self, store: &KindStore, survey: impl FnOnce(&mut Survey)) {
        for (batch, count) in self.survey.batches() {
            batch.slots[..count]
                .iter()
                .for_each(|&slot| self.marks[slot as usize] = 0);
        }
        self.survey.clear();
        survey(&mut self.survey);
        self.marks
            .resize(self.marks.len().max(store.slots.places().len()), 0);
        self.in_sight.clear();
        for ((batch, count), first) in self.survey.batches().zip((1..).step_by(BLOCK)) {
            batch.slots[..count]
                .iter()
                .zip(first..)
                .for_each(|(&slot, mark)| self.marks[slot as usize] = mark);
            self.in_sight.push(0);
        }
        self.notices
            .resize(self.notices.len().max(self.in_sight.len()), Row::ZERO);
    }

    /// Takes the target of a slot out of sight. Gives its place in the survey, if it was in sight.
    #[inline(always)]
    pub fn take(&mut self, slot: u32) -> Option<usize> {
        let place = self.marks.get(slot as usize)?.wrapping_sub(1) as usize;
        let lanes = self.in_sight.get_mut(place / BLOCK)?;
        let was_in_sight = has(*lanes, place % BLOCK);
        *lanes &= !(1 << (place % BLOCK));
        was_in_sight.then_some(place)
    }

    #[inline(always)]
    fn refresh(&self, goal: &mut Goal, place: usize, seconds: f32, clock: Nanos) {
        if goal.awareness < 1.0 {
            let notice = self.notices[place / BLOCK].0[place % BLOCK];
            let gain = if notice > 0.0 { seconds / notice } else { 1.0 };
            goal.awareness = 1.0.lowered_to(goal.awareness + gain);
        }
        goal.sensed = clock;
        goal.seen = true;
        goal.move_to(self.survey.target(place).1);
    }
}

pub(crate) struct Look {
    pub agent: u64,
    pub clock: Nanos,
    pub forget: Nanos,
    /// The slot on which the agent runs an action with `consumes`.
    pub kept: Option<u32>,
}

impl KindStore {
    /// Refreshes the memories of what is in sight, and lets the others fade. Says whether any was forgotten.
    pub fn look(&mut self, look: &Look, sightings: &mut Sightings) -> bool {
        sightings.newly_seen.clear();
        let is_kept = |goal: &Goal| {
            goal.seen
                || !time::is_over(look.forget, look.clock - goal.sensed)
                || look.kept == Some(goal.slot)
        };
        let forget = time::reading(look.forget);
        let mut has_forgotten = false;
        let (places, last_look) = self.goals.note_look(look.agent, look.clock);
        let usual_seconds = time::reading(look.clock - last_look);
        let (goals, links, fields) = self.goals.at_mut(places.clone());
        for (goal, row) in goals.iter_mut().zip(places) {
            let seconds = match goal.has_own_time || !goal.is_aging() {
                true => first_look(goal, self.owners[links[row as usize]].looked, look.clock),
                false => usual_seconds,
            };
            let Some(place) = sightings.take(goal.slot) else {
                goal.seen = false;
                goal.awareness = 0.0.raised_to(goal.awareness - seconds / forget);
                has_forgotten |= !is_kept(goal);
                continue;
            };
            if !goal.seen {
                sightings.newly_seen.push(goal.slot);
            }
            sightings.refresh(goal, place, seconds, look.clock);
            fields.take_given(row, &self.shared_fields, goal.slot);
        }
        if has_forgotten {
            self.retain_goals(look.agent, 0, is_kept);
        }
        if sightings.in_sight.iter().any(|&lanes| lanes != 0) {
            self.remember(look, sightings);
        }
        has_forgotten
    }

    /// Makes a memory of each target that is left in sight.
    fn remember(&mut self, look: &Look, sightings: &mut Sightings) {
        sightings.new.clear();
        for (lanes, first) in sightings.in_sight.iter_mut().zip((0..).step_by(BLOCK)) {
            let places = each(std::mem::take(lanes)).map(|lane| first + lane);
            sightings
                .new
                .extend(places.map(|place| (sightings.survey.target(place).0, place)));
        }
        sightings.new.sort_unstable_by_key(|&(slot, _)| !slot);
        sightings
            .newly_seen
            .extend(sightings.new.iter().map(|&(slot, _)| slot));
        let memories = sightings.new.iter().map(|&(slot, place)| {
            let mut goal = Goal {
                awareness: 0.0,
                ..Goal::new(slot)
            };
            sightings.refresh(&mut goal, place, 0.0, look.clock);
            goal
        });
        let shared = std::mem::take(&mut self.shared_fields);
        self.add_goals(look.agent, memories, |goals, place| {
            let slot = goals[place].slot;
            goals.fields.take_given(place, &shared, slot);
        });
        self.shared_fields = shared;
        self.goals.note_look(look.agent, look.clock);
    }

    /// Gives a new memory what the shared target has, if there is one. `agent_at` is where the agent of its id is.
    pub fn copy_shared(&mut self, place: u32, agent_at: impl FnOnce() -> Option<[f32; 3]>) {
        let slot = self.goals[place].slot;
        if let Some(shared) = self.slots[slot].shared {
            let position = self.goals[place]
                .position()
                .or(self.position(shared, agent_at));
            self.goals[place].move_to(position);
            self.goals
                .fields
                .take_given(place, &self.shared_fields, slot);
        }
    }
}

/// For a goal that has not been looked at since it was `made`: the seconds since then. One that was not aging begins to.
#[cold]
#[inline(never)]
fn first_look(goal: &mut Goal, made: Nanos, clock: Nanos) -> f32 {
    goal.has_own_time = false;
    if goal.is_aging() {
        return time::reading(clock - made);
    }
    goal.sensed = clock;
    0.0
}
