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
pub(crate) const UNLIMITED: u32 = u32::MAX - 1;

#[derive(Default)]
pub(crate) struct KindStore {
    /// Some brain says that its ids are agents' ids.
    pub of_agents: bool,
    /// The field of each column, and how many brains declare it now.
    pub columns: Vec<(Field, i32)>,
    pub slots: Slab<Slot>,
    slot_of: Map<u64, u32>,
    pub shared_fields: Sheet,
    /// By agent and slot.
    pub goals: Lists<u64, u32, Goal>,
    /// The same, by slot and agent.
    goal_owners: Lists<u32, u64, ()>,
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
    goal_owners,
    goal_fields,
    ties,
    placed,
    placeless,
});

/// One id. It outlives its target for as long as anybody has a goal on it or is tied to it.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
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

#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub facts: Facts,
    /// The shared target under it has been removed. The goal is not known, and goes at the next tick unless that target is back.
    pub set_aside: bool,
}

/// All that binds one agent to one slot.
#[derive(Clone, Copy)]
pub(crate) struct Tie {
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
                self.columns.push((field, 0));
                self.shared_fields.add_column();
                self.goal_fields.add_column();
                self.columns.len() - 1
            })
    }

    #[inline]
    pub fn declared_column(&self, field: Field) -> Option<usize> {
        self.columns
            .iter()
            .position(|&(known, brains)| known == field && brains > 0)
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
        if old.is_none() {
            self.set_goals_aside(slot, false);
        }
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
        let old = self.goals.get(agent, slot).filter(|goal| !goal.set_aside);
        let facts = facts.over(old.map(|goal| goal.facts));
        let goal = self.goals.insert(
            agent,
            slot,
            Goal {
                facts,
                set_aside: false,
            },
        );
        if old.is_none() {
            self.goal_owners.insert(slot, agent, ());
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

    /// Removes the shared target, if there is one, and sets all goals aside. Says whether there were any.
    ///
    /// Calls `affected` with each agent that is tied to the slot.
    pub fn clear_slot(&mut self, slot: u32, mut affected: impl FnMut(u64)) -> bool {
        self.slots[slot].shared = None;
        self.shared_fields.row_mut(slot).fill(None);
        self.placed.remove(slot);
        self.placeless.remove(slot);
        self.set_goals_aside(slot, true);
        self.ties_to(slot).for_each(|tie| affected(tie.agent));
        self.close_if_unused(slot);
        self.has_goals_on(slot)
    }

    fn set_goals_aside(&mut self, slot: u32, set_aside: bool) {
        for (agent, ()) in self.goal_owners.of(slot) {
            if let Some(goal) = self.goals.get_mut(agent, slot) {
                goal.set_aside = set_aside;
            }
        }
    }

    /// Removes the goals that were set aside on a slot, which may have been closed since.
    pub fn discard_goals_set_aside(&mut self, slot: u32) {
        if !self.has_goals_on(slot) {
            return;
        }
        self.goal_owners.retain_of(slot, |agent, ()| {
            let set_aside = self
                .goals
                .get(agent, slot)
                .is_some_and(|goal| goal.set_aside);
            if set_aside {
                self.goals.remove(agent, slot);
            }
            !set_aside
        });
        self.close_if_unused(slot);
    }

    #[inline]
    fn has_goals_on(&self, slot: u32) -> bool {
        self.goal_owners.places(slot).next().is_some()
    }

    /// The ids of the shared targets.
    pub fn shared_ids(&self) -> impl Iterator<Item = u64> {
        let slots = self.slots.places().map(|slot| &self.slots[slot]);
        slots
            .filter(|slot| slot.shared.is_some())
            .map(|slot| slot.id)
    }

    /// The ids of an agent's goals, those that are set aside too.
    pub fn goal_ids(&self, agent: u64) -> impl Iterator<Item = u64> {
        self.goals.of(agent).map(|(slot, _)| self.slots[slot].id)
    }

    /// The agents that have a goal on an id.
    pub fn goal_owners(&self, id: u64) -> impl Iterator<Item = u64> {
        let owners = self
            .slot(id)
            .into_iter()
            .flat_map(|slot| self.goal_owners.of(slot));
        owners.map(|(agent, ())| agent)
    }

    pub fn remove_goal(&mut self, agent: u64, slot: u32) {
        if self.goals.remove(agent, slot).is_some() {
            self.goal_owners.remove(slot, agent);
            self.close_if_unused(slot);
        }
    }

    pub fn remove_goals(&mut self, agent: u64) {
        while let Some((slot, _)) = self.goals.pop(agent) {
            self.goal_owners.remove(slot, agent);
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
        let slot = tie.slot;
        let change = i32::from(tie.claims()) - i32::from(claimed);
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
        if shared.is_none() && ties == Head::EMPTY && !self.has_goals_on(slot) {
            self.slot_of.remove(&id);
            self.slots.remove(slot);
        }
    }
}
