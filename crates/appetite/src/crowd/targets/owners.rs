//! Adding and removing goals, which keeps each slot's list of owners in step.

use super::goals::{Goal, Goals, Trace};
use super::kind::{KindStore, TargetData};
use crate::store::Head;

impl KindStore {
    /// Adds or updates a goal. Gives its place, and whether it is new.
    pub fn put_goal(&mut self, agent: u64, id: u64, data: TargetData) -> (u32, bool) {
        let slot = self.open_slot(id);
        let Some(place) = self.goals.place(agent, slot) else {
            let mut new = 0;
            self.add_goals(
                agent,
                [Goal {
                    slot,
                    data,
                    ..Goal::default()
                }]
                .into_iter(),
                |_, place| new = place,
            );
            return (new, true);
        };
        let goal = &mut self.goals[place];
        let is_new = std::mem::take(&mut goal.set_aside);
        if is_new {
            goal.trace = Trace::default();
            goal.data = data;
            self.goals.fields.clear(place);
        } else {
            goal.data = data.over(Some(goal.data));
        }
        (place, is_new)
    }

    /// As [`Goals::insert`].
    pub(super) fn add_goals(
        &mut self,
        agent: u64,
        new: impl ExactSizeIterator<Item = Goal>,
        fill: impl FnMut(&mut Goals, u32),
    ) {
        let new = new.map(|goal| Goal {
            link: self.owners.push(&mut self.slots[goal.slot].owners, agent),
            ..goal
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
            .is_some_and(|place| !self.goals[place].trace.seen)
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
                    .remove(&mut self.slots[goal.slot].owners, goal.link);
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
            let agent = self.owners[link];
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
        self.owners.places(first).map(|link| self.owners[link])
    }
}
