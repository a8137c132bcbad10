//! Adding and removing goals, which keeps each slot's list of owners in step.

use super::goal::{Flag, Goal, Location};
use super::kind::{KindStore, TargetData};
use crate::lanes::prefetch;
use crate::store::{Head, clone_in_place};
use crate::time::Nanos;

/// An agent that has a goal on a slot, and what is seldom read of that goal.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    agent: u64,
    capacity: u32,
    /// When a memory was made, or else last looked at.
    pub looked: Nanos,
}

/// The goals that have come and gone since the lists of owners were last [settled](KindStore::settle_owners).
#[derive(Default)]
pub(super) struct Unsettled {
    /// The agent, the slot and the place of each.
    pub added: Vec<(u64, u32, u32)>,
    /// The slot and the link of each.
    pub dropped: Vec<(u32, u32)>,
}
clone_in_place!(Unsettled { added, dropped });

impl KindStore {
    /// Adds or updates a goal. Gives its place, and whether it is new.
    pub fn put_goal(&mut self, agent: u64, id: u64, data: TargetData) -> (u32, bool) {
        let slot = self.open_slot(id);
        let old = self.goals.place(agent, slot);
        let is_new = old.is_none_or(|place| self.goals[place].has(Flag::SetAside));
        let mut place = old.unwrap_or(0);
        if old.is_none() {
            let new = [(Location::nowhere(slot), Goal::NEW)].into_iter();
            self.goals.insert(agent.into(), new, |_, at| place = at);
            self.unsettled.added.push((agent, slot, place));
            self.settle_owners();
        } else if is_new {
            let link = self.goals[place].link();
            *self.goals.location_mut(place) = Location::nowhere(slot);
            self.goals[place] = Goal::NEW;
            self.goals[place].set_link(link);
            self.goals.fields.clear(place);
        }
        self.goals.location_mut(place).move_to(data.position);
        if let Some(capacity) = data.capacity {
            self.goals[place].set(Flag::OwnCapacity, true);
            self.owners[self.goals[place].link()].capacity = capacity;
        }
        (place, is_new)
    }

    #[inline]
    pub fn goal_data(&self, place: u32) -> TargetData {
        let goal = &self.goals[place];
        TargetData {
            position: self.goals.location(place).position(),
            capacity: goal
                .has(Flag::OwnCapacity)
                .then(|| self.owners[self.goals[place].link()].capacity),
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
        match self.goals[place].has(Flag::OwnTime) {
            true => self.owners[self.goals[place].link()].looked,
            false => self.goals.last_look(agent),
        }
    }

    pub fn set_last_look(&mut self, place: u32, time: Nanos) {
        self.goals[place].set(Flag::OwnTime, true);
        self.owners[self.goals[place].link()].looked = time;
    }

    pub fn remove_goal(&mut self, agent: u64, slot: u32) {
        if let Some(place) = self.goals.place(agent, slot) {
            self.retain_goals(agent, place, |of, _| of != slot);
        }
    }

    /// A memory that is `seen` stays.
    pub fn consume_goal(&mut self, agent: u64, slot: u32) {
        if self
            .goals
            .place(agent, slot)
            .is_some_and(|place| !self.goals[place].has(Flag::Seen))
        {
            self.remove_goal(agent, slot);
        }
    }

    pub fn remove_goals(&mut self, agent: u64) {
        self.retain_goals(agent, 0, |_, _| false);
    }

    fn retain_goals(&mut self, agent: u64, first: u32, keep: impl Fn(u32, &Goal) -> bool) {
        let dropped = &mut self.unsettled.dropped;
        self.goals.retain_from(agent.into(), first, keep, dropped);
        self.settle_owners();
    }

    /// Must come before an added goal moves. For many goals at once, the cache misses overlap.
    pub fn settle_owners(&mut self) {
        for &(_, slot, _) in &self.unsettled.added {
            self.slots[slot]
                .owners
                .first()
                .inspect(|&it| self.owners.prefetch(it));
        }
        for &(slot, link) in &self.unsettled.dropped {
            prefetch(&self.slots[slot]);
            self.owners.prefetch(link);
        }
        for (agent, slot, place) in self.unsettled.added.drain(..) {
            let owner = Owner {
                agent,
                capacity: 0,
                looked: 0,
            };
            self.may_have_own_goals |= self.slots[slot].id == agent;
            let link = self.owners.push(&mut self.slots[slot].owners, owner);
            self.goals[place].set_link(link);
        }
        while let Some((slot, link)) = self.unsettled.dropped.pop() {
            self.owners.remove(&mut self.slots[slot].owners, link);
            self.close_if_unused(slot);
        }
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
        places.map(|place| self.slots[self.goals.location(place).slot].id)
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
