//! Adding and removing goals, which keeps each slot's list of owners in step.

use super::goals::{Goal, Goals};
use super::kind::{KindStore, TargetData};
use crate::store::Head;
use crate::time::Nanos;

/// An agent that has a goal on a slot, and what is seldom read of that goal.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    agent: u64,
    capacity: u32,
    /// When a memory was made, or else last looked at.
    pub looked: Nanos,
}

impl KindStore {
    /// Adds or updates a goal. Gives its place, and whether it is new.
    pub fn put_goal(&mut self, agent: u64, id: u64, data: TargetData) -> (u32, bool) {
        let slot = self.open_slot(id);
        let old = self.goals.place(agent, slot);
        let is_new = old.is_none_or(|place| self.goals[place].set_aside);
        let mut place = old.unwrap_or(0);
        if old.is_none() {
            self.add_goals(agent, [Goal::new(slot)].into_iter(), |_, new| place = new);
        } else if is_new {
            self.goals[place] = Goal::new(slot);
            self.goals.fields.clear(place);
        }
        self.goals[place].move_to(data.position);
        if let Some(capacity) = data.capacity {
            self.goals[place].has_capacity = true;
            self.owners[self.goals.link(place)].capacity = capacity;
        }
        (place, is_new)
    }

    #[inline]
    pub fn goal_data(&self, place: u32) -> TargetData {
        let goal = &self.goals[place];
        TargetData {
            position: goal.position(),
            capacity: goal
                .has_capacity
                .then(|| self.owners[self.goals.link(place)].capacity),
        }
    }

    /// Gives a memory an age. One that had not begun to age counts as made now.
    pub fn set_age(&mut self, place: u32, age: Nanos, clock: Nanos) {
        if !self.goals[place].is_aging() {
            self.set_last_look(place, clock);
        }
        self.goals[place].sensed = clock - age;
    }

    /// When one of an agent's memories was last looked at, or else made.
    pub fn last_look(&self, agent: u64, place: u32) -> Nanos {
        match self.goals[place].has_own_time {
            true => self.owners[self.goals.link(place)].looked,
            false => self.goals.last_look(agent),
        }
    }

    pub fn set_last_look(&mut self, place: u32, time: Nanos) {
        self.goals[place].has_own_time = true;
        self.owners[self.goals.link(place)].looked = time;
    }

    /// As [`Goals::insert`].
    pub(super) fn add_goals(
        &mut self,
        agent: u64,
        new: impl ExactSizeIterator<Item = Goal>,
        fill: impl FnMut(&mut Goals, u32),
    ) {
        let owner = Owner {
            agent,
            capacity: 0,
            looked: 0,
        };
        let new = new.map(|goal| {
            (
                goal,
                self.owners.push(&mut self.slots[goal.slot].owners, owner),
            )
        });
        self.goals.insert(agent, new, fill);
    }

    pub fn remove_goal(&mut self, agent: u64, slot: u32) {
        if let Some(place) = self.goals.place(agent, slot) {
            self.retain_goals(agent, place, |goal| goal.slot != slot);
        }
    }

    /// A memory that is `seen` stays.
    pub fn consume_goal(&mut self, agent: u64, slot: u32) {
        if self
            .goals
            .place(agent, slot)
            .is_some_and(|place| !self.goals[place].seen)
        {
            self.remove_goal(agent, slot);
        }
    }

    pub fn remove_goals(&mut self, agent: u64) {
        self.retain_goals(agent, 0, |_| false);
    }

    /// As [`Goals::retain_from`].
    pub(super) fn retain_goals(&mut self, agent: u64, first: u32, keep: impl Fn(&Goal) -> bool) {
        for place in self.goals.places(agent).filter(|&place| place >= first) {
            let goal = self.goals[place];
            if !keep(&goal) {
                self.owners
                    .remove(&mut self.slots[goal.slot].owners, self.goals.link(place));
                self.close_if_unused(goal.slot);
            }
        }
        self.goals.retain_from(agent, first, keep);
    }

    /// Changes each goal on a slot, and removes those for which `keep` then says `false`.
    pub fn edit_goals_on(&mut self, slot: u32, mut keep: impl FnMut(u64, &mut Goal) -> bool) {
        let mut next = self.slots[slot].owners.first();
        while let Some(link) = next {
            next = self.owners.after(link);
            let agent = self.owners[link].agent;
            if let Some(place) = self.goals.place(agent, slot)
                && !keep(agent, &mut self.goals[place])
            {
                self.remove_goal(agent, slot);
            }
        }
    }

    #[inline]
    pub(super) fn has_goals_on(&self, slot: u32) -> bool {
        self.slots[slot].owners != Head::EMPTY
    }

    /// The ids of an agent's goals, those that are set aside too.
    pub fn goal_ids(&self, agent: u64) -> impl Iterator<Item = u64> {
        let places = self.goals.places(agent);
        places.map(|place| self.slots[self.goals[place].slot].id)
    }

    /// The agents that have a goal on an id.
    pub fn goal_owners(&self, id: u64) -> impl Iterator<Item = u64> {
        let first = self
            .slot(id)
            .map_or(Head::EMPTY, |slot| self.slots[slot].owners);
        self.owners
            .places(first)
            .map(|link| self.owners[link].agent)
    }
}
