//! The targets and goals of one kind, and the agents that are tied to them.

use super::leaf::Entry;
use super::sheet::Sheet;
use super::tree::Tree;
use crate::choose::Seen;
use crate::hash::Map;
use crate::ids::Field;
use crate::lanes::{Lanes, prefetch};
use crate::store::{Chains, Head, Lists, Slab, clone_in_place};

/// A capacity that always has room.
pub(in crate::crowd) const UNLIMITED: u32 = u32::MAX - 1;

#[derive(Default)]
pub(in crate::crowd) struct KindStore {
    /// Some brain says that its ids are agents' ids.
    pub of_agents: bool,
    /// The field of each column, and whether some brain declares it now.
    pub columns: Vec<(Field, bool)>,
    pub slots: Slab<Slot>,
    slot_of: Map<u64, u32>,
    pub shared_fields: Sheet,
    /// By agent and slot.
    pub goals: Lists<u64, u32, Facts>,
    /// The same, by slot and agent.
    dreamers: Lists<u32, u64, ()>,
    pub goal_fields: Sheet,
    pub ties: Chains<Tie>,
    pub(super) placed: Tree,
    /// Targets with no position: all at the origin, and searched from there.
    pub(super) placeless: Tree,
}
clone_in_place!(KindStore {
    of_agents,
    columns,
    slots,
    slot_of,
    shared_fields,
    goals,
    dreamers,
    goal_fields,
    ties,
    placed,
    placeless,
});

/// One id. It outlives its target for as long as anybody has a goal on it or is tied to it.
#[derive(Clone, Copy)]
pub(in crate::crowd) struct Slot {
    pub id: u64,
    pub shared: Option<Facts>,
    pub claims: u32,
    pub ties: Head,
}

/// What the game has said of a target or a goal, besides its fields.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    pub position: Option<[f32; 3]>,
    pub capacity: Option<u32>,
}

/// All that binds one agent to one slot.
#[derive(Clone, Copy)]
pub(in crate::crowd) struct Tie {
    pub agent: u64,
    pub slot: u32,
    /// Its running option has this target, and claims it.
    pub own_claim: bool,
    /// By the `claim` command.
    pub further_claim: bool,
}

impl Facts {
    /// These, laid over older or more general ones.
    #[inline]
    pub fn over(self, under: Option<Self>) -> Self {
        let under = under.unwrap_or_default();
        Self {
            position: self.position.or(under.position),
            capacity: self.capacity.or(under.capacity),
        }
    }
}

impl Tie {
    #[inline]
    pub fn claims(&self) -> bool {
        self.own_claim || self.further_claim
    }
}

impl Slot {
    /// The lowest capacity in a brain under which a newcomer finds room on the shared target.
    #[inline]
    pub fn need(&self) -> u32 {
        match self.shared.and_then(|facts| facts.capacity) {
            Some(capacity) if self.claims < capacity => 0,
            Some(_) => u32::MAX,
            None => self.claims + 1,
        }
    }
}

impl KindStore {
    pub fn column_for(&mut self, field: Field) -> usize {
        self.columns
            .iter()
            .position(|(known, _)| *known == field)
            .unwrap_or_else(|| {
                self.columns.push((field, false));
                self.shared_fields.add_column();
                self.goal_fields.add_column();
                self.columns.len() - 1
            })
    }

    #[inline]
    pub fn declared_column(&self, field: Field) -> Option<usize> {
        self.columns
            .iter()
            .position(|column| *column == (field, true))
    }

    #[inline]
    pub fn slot(&self, id: u64) -> Option<u32> {
        self.slot_of.get(&id).copied()
    }

    pub fn open_slot(&mut self, id: u64) -> u32 {
        let empty = Slot {
            id,
            shared: None,
            claims: 0,
            ties: Head::EMPTY,
        };
        *self
            .slot_of
            .entry(id)
            .or_insert_with(|| self.slots.insert(empty))
    }

    /// Adds or updates a shared target, and gives the row of its fields. `agent_at` is where the agent of this id is.
    pub fn put_target(
        &mut self,
        id: u64,
        facts: Facts,
        agent_at: impl FnOnce() -> Option<[f32; 3]>,
    ) -> u32 {
        let slot = self.open_slot(id);
        let old = self.slots[slot].shared;
        self.slots[slot].shared = Some(facts.over(old));
        if old.is_none() || facts.position.is_some() {
            self.index(slot, agent_at);
        } else if facts.capacity.is_some() {
            self.reconsider(slot);
        }
        slot
    }

    /// Adds or updates a goal, and gives the row of its fields.
    pub fn put_goal(&mut self, agent: u64, id: u64, facts: Facts) -> u32 {
        let slot = self.open_slot(id);
        let old = self.goals.get(agent, slot);
        let goal = self.goals.insert(agent, slot, facts.over(old));
        if old.is_none() {
            self.dreamers.insert(slot, agent, ());
            self.goal_fields.row_mut(goal).fill(None);
        }
        goal
    }

    pub fn sheet_mut(&mut self, of_goals: bool) -> &mut Sheet {
        if of_goals {
            &mut self.goal_fields
        } else {
            &mut self.shared_fields
        }
    }

    /// Removes the shared target, if there is one, and all goals. Calls `affected` with each agent tied to it.
    pub fn clear_slot(&mut self, slot: u32, mut affected: impl FnMut(u64)) {
        self.slots[slot].shared = None;
        self.shared_fields.row_mut(slot).fill(None);
        self.placed.remove(slot);
        self.placeless.remove(slot);
        while let Some((agent, ())) = self.dreamers.pop(slot) {
            self.goals.remove(agent, slot);
        }
        self.ties_to(slot).for_each(|tie| affected(tie.agent));
        self.close_if_unused(slot);
    }

    pub fn remove_goal(&mut self, agent: u64, slot: u32) {
        if self.goals.remove(agent, slot).is_some() {
            self.dreamers.remove(slot, agent);
            self.close_if_unused(slot);
        }
    }

    pub fn remove_goals(&mut self, agent: u64) {
        while let Some((slot, _)) = self.goals.pop(agent) {
            self.dreamers.remove(slot, agent);
            self.close_if_unused(slot);
        }
    }

    /// Files a shared target where it now is.
    pub fn index(&mut self, slot: u32, agent_at: impl FnOnce() -> Option<[f32; 3]>) {
        let Slot {
            id,
            shared: Some(facts),
            ..
        } = self.slots[slot]
        else {
            return;
        };
        let position = self.position(facts, agent_at);
        let (tree, other) = match position {
            Some(_) => (&mut self.placed, &mut self.placeless),
            None => (&mut self.placeless, &mut self.placed),
        };
        other.remove(slot);
        tree.put(Entry {
            position: position.unwrap_or_default(),
            id,
            slot,
            need: self.slots[slot].need(),
        });
    }

    #[inline]
    pub fn position(
        &self,
        facts: Facts,
        agent_at: impl FnOnce() -> Option<[f32; 3]>,
    ) -> Option<[f32; 3]> {
        facts
            .position
            .or_else(|| self.of_agents.then(agent_at).flatten())
    }

    /// A goal's value lies over the shared target's.
    #[inline]
    pub fn field(&self, slot: u32, goal: u32, column: usize) -> Option<f32> {
        let own = if goal == Seen::ABSENT {
            None
        } else {
            self.goal_fields.get(goal, column)
        };
        own.or_else(|| self.shared_fields.get(slot, column))
    }

    /// One field of each target, or NaN for one that is gone.
    #[inline]
    pub fn read_fields(&self, targets: &[Seen], column: usize, default: f32, values: &mut [f32]) {
        for (value, target) in values.iter_mut().zip(targets) {
            let given = self.field(target.slot, target.goal, column);
            *value = given.unwrap_or(default).unless_nan(target.distance);
        }
    }

    /// For a slot that is about to be looked at.
    #[inline]
    pub fn prefetch(&self, slot: u32) {
        prefetch(&self.slots[slot]);
        self.shared_fields.prefetch(slot);
    }

    pub fn ties_to(&self, slot: u32) -> impl Iterator<Item = Tie> {
        self.ties
            .places(self.slots[slot].ties)
            .map(|tie| self.ties[tie])
    }

    #[inline]
    pub fn tie(&mut self, tie: Tie) -> u32 {
        let place = self.ties.push(&mut self.slots[tie.slot].ties, tie);
        self.count_claims(tie.slot, tie.claims().into());
        place
    }

    pub fn retie(&mut self, place: u32, change: impl FnOnce(&mut Tie)) {
        let tie = &mut self.ties[place];
        let claimed = tie.claims();
        change(tie);
        let (slot, change) = (tie.slot, i32::from(tie.claims()) - i32::from(claimed));
        self.count_claims(slot, change);
    }

    #[inline]
    pub fn untie(&mut self, place: u32) {
        let slot = self.ties[place].slot;
        let tie = self.ties.remove(&mut self.slots[slot].ties, place);
        self.count_claims(slot, -i32::from(tie.claims()));
        self.close_if_unused(slot);
    }

    #[inline]
    fn count_claims(&mut self, slot: u32, change: i32) {
        if change != 0 {
            self.slots[slot].claims = self.slots[slot].claims.wrapping_add_signed(change);
            self.reconsider(slot);
        }
    }

    #[inline]
    fn reconsider(&mut self, slot: u32) {
        let need = self.slots[slot].need();
        self.placed.set_need(slot, need);
        self.placeless.set_need(slot, need);
    }

    #[inline]
    fn close_if_unused(&mut self, slot: u32) {
        let Slot {
            id, shared, ties, ..
        } = self.slots[slot];
        if shared.is_none() && ties == Head::EMPTY && self.dreamers.places(slot).next().is_none() {
            self.slot_of.remove(&id);
            self.slots.remove(slot);
        }
    }
}
