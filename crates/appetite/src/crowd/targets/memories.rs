//! What a look does to one agent's memories of a kind.

use super::goals::{Goal, Trace};
use super::kind::{KindStore, TargetData};
use crate::time::{self, Nanos};

/// What an agent has in sight. It can be used for one look after another.
#[derive(Default)]
pub(crate) struct Sightings {
    pub all: Vec<Sighting>,
    /// After a look: the slots that were not `seen` before.
    pub newly_seen: Vec<u32>,
    /// For each slot, one more than its place in `all`. All 0 between looks.
    marks: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Sighting {
    pub slot: u32,
    pub position: Option<[f32; 3]>,
    pub notice: f32,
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
        let Sightings {
            all,
            newly_seen,
            marks,
        } = sightings;
        marks.resize(marks.len().max(self.slots.places().len()), 0);
        for (sighting, mark) in all.iter().zip(1..) {
            marks[sighting.slot as usize] = mark;
        }
        newly_seen.clear();
        let is_kept = |goal: &Goal| {
            goal.trace.seen
                || !time::is_over(look.forget, look.clock - goal.trace.sensed)
                || look.kept == Some(goal.slot)
        };
        let forget = time::reading(look.forget);
        // Most memories were last looked at together.
        let mut since = (look.clock, 0.0);
        let mut has_forgotten = false;
        let mut known = 0;
        for place in self.goals.places(look.agent) {
            let goal = &mut self.goals[place];
            let trace = &mut goal.trace;
            if !trace.is_aging() {
                trace.set_age(0, look.clock);
            }
            if since.0 != trace.looked {
                since = (trace.looked, time::reading(look.clock - trace.looked));
            }
            trace.looked = look.clock;
            let mark = std::mem::take(&mut marks[goal.slot as usize]);
            let Some(sighting) = all.get(mark.wrapping_sub(1) as usize) else {
                trace.seen = false;
                trace.awareness = (trace.awareness - since.1 / forget).max(0.0);
                has_forgotten |= !is_kept(goal);
                continue;
            };
            if !trace.seen {
                newly_seen.push(goal.slot);
            }
            see(goal, sighting, since.1);
            self.goals
                .fields
                .take_given(place, &self.shared_fields, sighting.slot);
            known += 1;
        }
        if has_forgotten {
            self.retain_goals(look.agent, 0, is_kept);
        }
        if known < all.len() {
            all.retain(|sighting| std::mem::take(&mut marks[sighting.slot as usize]) != 0);
            all.sort_unstable_by_key(|sighting| !sighting.slot);
            newly_seen.extend(all.iter().map(|sighting| sighting.slot));
            self.remember(look, all);
        }
        has_forgotten
    }

    /// Makes a memory of each of these, which have the highest slot first.
    fn remember(&mut self, look: &Look, sightings: &[Sighting]) {
        let memories = sightings.iter().map(|sighting| {
            let mut goal = Goal {
                slot: sighting.slot,
                trace: Trace::new(look.clock),
                ..Goal::default()
            };
            see(&mut goal, sighting, 0.0);
            goal
        });
        let shared = std::mem::take(&mut self.shared_fields);
        self.add_goals(look.agent, memories, |goals, place| {
            let slot = goals[place].slot;
            goals.fields.take_given(place, &shared, slot);
        });
        self.shared_fields = shared;
    }

    /// Gives a new memory what the shared target has, if there is one. `agent_at` is where the agent of its id is.
    pub fn copy_shared(&mut self, place: u32, agent_at: impl FnOnce() -> Option<[f32; 3]>) {
        let Goal { slot, data, .. } = self.goals[place];
        if let Some(shared) = self.slots[slot].shared {
            self.goals[place].data = TargetData {
                position: data.position.or(self.position(shared, agent_at)),
                ..data
            };
            self.goals
                .fields
                .take_given(place, &self.shared_fields, slot);
        }
    }
}

#[inline(always)]
fn see(goal: &mut Goal, sighting: &Sighting, seconds: f32) {
    let trace = &mut goal.trace;
    let gain = if sighting.notice > 0.0 {
        seconds / sighting.notice
    } else {
        1.0
    };
    trace.awareness = (trace.awareness + gain).min(1.0);
    trace.sensed = trace.looked;
    trace.seen = true;
    goal.data.position = sighting.position.or(goal.data.position);
}
