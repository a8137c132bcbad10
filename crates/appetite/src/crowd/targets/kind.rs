//! The targets and goals of one kind, and the agents that are linked to them.

use super::classes::{ClassList, Conditions};
use super::fields::FieldTable;
use super::goal::Flag;
use super::goals::Goals;
use super::node::Classes;
use super::owners::{Owner, Unsettled};
use super::points::Slotted;
use super::tree::Tree;
use crate::choose::{TargetRef, Tier};
use crate::crowd::brains::values::ValueList;
use crate::definition::Variable;
use crate::grid::Grid;
use crate::hash::Map;
use crate::ids::Field;
use crate::lanes::{Lanes, Row, each, prefetch};
use crate::store::{Chains, Head, Shards, Slab, clone_in_place};
use crate::values::translate;

/// A capacity that always has room.
pub(crate) const UNLIMITED: u32 = u32::MAX - 1;

#[derive(Default)]
pub(crate) struct KindStore {
    /// Some brain says that this kind's ids are agents' ids.
    pub of_agents: bool,
    /// The field of each column, and how many brains declare it now, other than as a measure.
    pub columns: Vec<(Field, i32)>,
    /// For each column. Empty for a plain number.
    pub value_lists: Vec<ValueList>,
    pub slots: Slab<Slot>,
    slot_of: Shards<u32>,
    pub shared_fields: FieldTable,
    pub goals: Goals,
    /// For each slot, the agents that have a goal on it.
    pub(super) owners: Chains<Owner>,
    pub(super) unsettled: Unsettled,
    /// Some agent has had a goal on its own id.
    pub may_have_own_goals: bool,
    /// Every brain that declares the kind has this.
    grid: Option<Grid>,
    pub(super) slotted: Slotted,
    /// The slots to close at the end of the tick, unless they are in use by then.
    doubtful_slots: Vec<u32>,
    pub links: Chains<Link>,
    are_claimants_frozen: bool,
    /// By how much each slot's claims have changed since they were frozen: one agent's, or everybody's.
    claim_changes: Map<(u32, Option<u64>), i32>,
    pub classes: ClassList,
    pub(super) placed: Tree,
    /// Targets with no position: all at the origin, and searched from there.
    pub(super) placeless: Tree,
}
clone_in_place!(KindStore {
    of_agents,
    columns,
    value_lists,
    slots,
    slot_of,
    shared_fields,
    goals,
    owners,
    unsettled,
    may_have_own_goals,
    grid,
    slotted,
    doubtful_slots,
    links,
    are_claimants_frozen,
    claim_changes,
    classes,
    placed,
    placeless,
});

/// The record of one id. It outlives the shared target for as long as any agent has a goal or a link there.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Slot {
    pub id: u64,
    pub shared: Option<TargetData>,
    pub claims: u32,
    pub links: Head,
    pub(super) owners: Head,
    /// The classes whose conditions the shared target passes, and those of them that it has room for too.
    passed: Classes,
    pub(super) classes: Classes,
}

/// What the game has said of a target or a goal, besides its fields.
#[derive(Clone, Copy, Default)]
pub(crate) struct TargetData {
    pub position: Option<[f32; 3]>,
    pub capacity: Option<u32>,
}

/// Where a field is kept, and how one brain reads it.
#[derive(Clone, Copy)]
pub(crate) struct FieldColumn {
    pub number: usize,
    pub has_sight: bool,
    pub is_lazy: bool,
}

/// One agent's use of one slot: as the target of its run, or as a [further](super::Further) place.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub agent: u64,
    pub slot: u32,
    pub claims: bool,
}

impl TargetData {
    /// These values, with the gaps filled from older or shared values.
    #[inline]
    pub fn over(self, under: Option<Self>) -> Self {
        let under = under.unwrap_or_default();
        Self {
            position: self.position.or(under.position),
            capacity: self.capacity.or(under.capacity),
        }
    }
}

impl Slot {
    /// The lowest capacity in a brain under which a newcomer finds room on the shared target.
    #[inline]
    fn need(&self) -> u32 {
        match self.shared.and_then(|data| data.capacity) {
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
                self.value_lists.push(ValueList::default());
                self.shared_fields.add_column();
                self.goals.add_column();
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
        self.slot_of.get(id)
    }

    /// An agent's own slot, in a kind of agents. A right guess spares looking it up.
    #[inline]
    pub fn own_slot(&self, agent: u64, guess: u32) -> u32 {
        match self.slots.get(guess) {
            _ if !self.of_agents => TargetRef::ABSENT,
            Some(slot) if slot.id == agent && slot.shared.is_some() => guess,
            _ => self.slot(agent).unwrap_or(TargetRef::ABSENT),
        }
    }

    pub fn open_slot(&mut self, id: u64) -> u32 {
        self.slot(id).unwrap_or_else(|| {
            let slot = self.slots.insert(Slot {
                id,
                shared: None,
                claims: 0,
                links: Head::EMPTY,
                owners: Head::EMPTY,
                passed: !0,
                classes: 0,
            });
            self.slot_of.insert(id, slot);
            self.grid.inspect(|_| self.slotted.toggle(id));
            slot
        })
    }

    pub(super) fn open_point(&mut self, id: u64) -> u32 {
        let slot = self.open_slot(id);
        self.doubtful_slots.push(slot);
        slot
    }

    #[inline]
    pub fn close_doubtful_slots(&mut self) {
        while let Some(slot) = self.doubtful_slots.pop() {
            if self.slot(self.slots[slot].id) == Some(slot) {
                self.close_if_unused(slot);
            }
        }
    }

    #[inline]
    pub fn grid(&self) -> Option<Grid> {
        self.grid
    }

    pub fn set_grid(&mut self, grid: Option<Grid>) {
        if std::mem::replace(&mut self.grid, grid).is_some() != grid.is_some() {
            for slot in self.slots.places() {
                if self.slot(self.slots[slot].id) == Some(slot) {
                    self.slotted.toggle(self.slots[slot].id);
                }
            }
        }
    }

    /// How many agents claim a target. A point with no slot has none.
    #[inline(always)]
    pub fn claims(&self, slot: u32) -> u32 {
        if slot == TargetRef::ABSENT {
            0
        } else {
            self.slots[slot].claims
        }
    }

    /// Counts a user of a class of targets, and gives its number. `None` if there are too many classes.
    pub fn acquire_class(&mut self, capacity: u32, conditions: Option<Conditions>) -> Option<u32> {
        let (class, is_new) = self.classes.acquire(capacity, conditions)?;
        if is_new {
            self.slots.places().for_each(|slot| self.classify(slot));
        }
        Some(class)
    }

    /// Adds or updates a shared target, and gives the row of its fields. `agent_at` is where the agent of this id is.
    ///
    /// Once the fields are written, it must be [classified](Self::classify).
    pub fn put_target(
        &mut self,
        id: u64,
        data: TargetData,
        agent_at: impl FnOnce() -> Option<[f32; 3]>,
    ) -> u32 {
        let slot = self.open_slot(id);
        let old = self.slots[slot].shared;
        self.slots[slot].shared = Some(data.over(old));
        if old.is_none() {
            self.edit_goals_on(slot, |_, goal| {
                goal.set(Flag::SetAside, false);
                true
            });
        }
        if old.is_none() || data.position.is_some() {
            self.index(slot, agent_at);
        }
        slot
    }

    /// Works out which classes a shared target is in.
    pub fn classify(&mut self, slot: u32) {
        if self.slots[slot].shared.is_some() {
            let fields = &self.shared_fields;
            self.slots[slot].passed = self.classes.passed(|column, declared| {
                Some(declared.read(fields.get(slot, column)?, &self.value_lists[column]))
            });
            self.reconsider(slot);
        }
    }

    pub fn fields_mut(&mut self, of_goals: bool) -> &mut FieldTable {
        if of_goals {
            &mut self.goals.fields
        } else {
            &mut self.shared_fields
        }
    }

    /// Removes the shared target, if there is one, and sets aside all goals but the memories that are not `seen`. Says whether there were any.
    pub fn clear_slot(&mut self, slot: u32, remembers: impl Fn(u64) -> bool) -> bool {
        self.slots[slot].shared = None;
        self.shared_fields.clear(slot);
        self.placed.remove(slot);
        self.placeless.remove(slot);
        self.edit_goals_on(slot, |agent, goal| {
            if goal.has(Flag::Seen) || !remembers(agent) {
                goal.set(Flag::SetAside, true);
            }
            true
        });

        self.close_if_unused(slot);
        self.has_goals_on(slot)
    }

    /// Removes the goals that were set aside on a slot, which may have been closed since.
    pub fn discard_goals_set_aside(&mut self, slot: u32) {
        self.edit_goals_on(slot, |_, goal| !goal.has(Flag::SetAside));
    }

    /// The ids of the shared targets.
    pub fn shared_ids(&self) -> impl Iterator<Item = u64> {
        let slots = self.slots.places().map(|slot| &self.slots[slot]);
        slots
            .filter(|slot| slot.shared.is_some())
            .map(|slot| slot.id)
    }

    /// Files a shared target where it now is.
    pub fn index(&mut self, slot: u32, agent_at: impl FnOnce() -> Option<[f32; 3]>) {
        let Slot {
            id,
            shared: Some(data),
            classes,
            ..
        } = self.slots[slot]
        else {
            return;
        };
        let position = self.position(data, agent_at);
        let (tree, other) = match position {
            Some(_) => (&mut self.placed, &mut self.placeless),
            None => (&mut self.placeless, &mut self.placed),
        };
        other.remove(slot);
        tree.put(slot, id, position.unwrap_or_default(), classes);
    }

    #[inline]
    pub fn position(
        &self,
        data: TargetData,
        agent_at: impl FnOnce() -> Option<[f32; 3]>,
    ) -> Option<[f32; 3]> {
        data.position
            .or_else(|| self.of_agents.then(agent_at).flatten())
    }

    /// A goal's value lies over the shared target's. In a kind with `sight`, a memory has only its own, but for a lazy one.
    #[inline(always)]
    pub fn field(&self, slot: u32, goal: u32, column: FieldColumn) -> Option<f32> {
        let shared = || self.shared_fields.get(slot, column.number);
        let own = || self.goals.fields.get(goal, column.number);
        match goal {
            TargetRef::ABSENT if slot == TargetRef::ABSENT => None,
            TargetRef::ABSENT => shared(),
            _ if !column.has_sight => own().or_else(shared),
            _ if column.is_lazy && self.slots[slot].shared.is_some() => shared(),
            _ => own(),
        }
    }

    /// A field as one brain reads it.
    #[inline(always)]
    pub fn read_field(
        &self,
        slot: u32,
        goal: u32,
        column: FieldColumn,
        declared: &Variable,
    ) -> f32 {
        let given = self.field(slot, goal, column);
        given.map_or(declared.default, |value| {
            declared.read(value, &self.value_lists[column.number])
        })
    }

    /// One field of each target, or NaN for one that is gone.
    #[inline]
    pub fn read_fields(
        &self,
        targets: &[TargetRef],
        column: FieldColumn,
        declared: &Variable,
        values: &mut [f32],
    ) {
        for (value, target) in values.iter_mut().zip(targets) {
            *value = self
                .read_field(target.slot, target.goal, column, declared)
                .unless_nan(target.distance);
        }
    }

    /// As `read_fields`, for a tier of targets.
    #[inline]
    pub fn read_tier(
        &self,
        targets: &Tier,
        column: FieldColumn,
        declared: &Variable,
        values: &mut Row,
    ) {
        let list = &self.value_lists[column.number];
        let is_listed_apart = !declared.values.is_empty() && declared.values != **list;
        let default =
            translate(declared.default, &declared.values, list).unwrap_or(declared.default);
        self.shared_fields
            .gather(&targets.slots, column.number, default, values);
        for lane in each(targets.with_goal & targets.lanes) {
            values.0[lane] = self
                .field(targets.slot(lane), targets.goals[lane], column)
                .unwrap_or(default);
        }
        for lane in each(if is_listed_apart { targets.lanes } else { 0 }) {
            values.0[lane] = declared.read(values.0[lane], list);
        }
        for lane in each(targets.gone) {
            values.0[lane] = f32::NAN;
        }
    }

    /// Fetches a slot into the cache, ahead of its use.
    #[inline]
    pub fn prefetch(&self, slot: u32) {
        prefetch(&self.slots[slot]);
        self.shared_fields.prefetch(slot);
    }

    /// The first of two stages that fetch what a change of claims touches.
    #[inline]
    pub fn prefetch_slot(&self, slot: u32) {
        prefetch(&self.slots[slot]);
        self.placed
            .levels()
            .first()
            .inspect(|it| it.prefetch_place(slot));
    }

    #[inline]
    pub fn prefetch_claims(&self, slot: u32) {
        self.slots[slot]
            .links
            .first()
            .inspect(|&it| self.links.prefetch(it));
        self.placed
            .levels()
            .first()
            .inspect(|it| it.prefetch_classes(slot));
    }

    pub fn links_to(&self, slot: u32) -> impl Iterator<Item = Link> {
        self.links
            .places(self.slots[slot].links)
            .map(|link| self.links[link])
    }

    /// A link that claims `counts`, unless another of its agent's on the slot does.
    #[inline]
    pub fn link(&mut self, link: Link, counts: bool) -> u32 {
        let place = self.links.push(&mut self.slots[link.slot].links, link);
        self.count_claims(link, i32::from(counts & link.claims));
        place
    }

    #[inline]
    pub fn unlink(&mut self, place: u32, counts: bool) {
        let slot = self.links[place].slot;
        let link = self.links.remove(&mut self.slots[slot].links, place);
        self.count_claims(link, -i32::from(counts & link.claims));
        self.close_if_unused(slot);
    }

    pub fn freeze_claimants(&mut self, is_frozen: bool) {
        self.are_claimants_frozen = is_frozen;
        self.claim_changes.clear();
    }

    /// How many other agents claim a slot, given whether this one does now.
    pub fn claimants(&self, slot: u32, agent: u64, holds: bool) -> u32 {
        let change = |agent| self.claim_changes.get(&(slot, agent)).copied().unwrap_or(0);
        let others = self.claims(slot) - u32::from(holds);
        others.saturating_add_signed(change(Some(agent)) - change(None))
    }

    #[inline]
    fn count_claims(&mut self, Link { agent, slot, .. }: Link, change: i32) {
        if change == 0 {
            return;
        }
        self.slots[slot].claims = self.slots[slot].claims.wrapping_add_signed(change);
        self.reconsider(slot);
        if self.are_claimants_frozen {
            for whose in [Some(agent), None] {
                *self.claim_changes.entry((slot, whose)).or_default() += change;
            }
        }
    }

    #[inline]
    fn reconsider(&mut self, slot: u32) {
        let target = &mut self.slots[slot];
        let classes = target.passed & self.classes.with_room(target.need());
        let toggled = std::mem::replace(&mut target.classes, classes) ^ classes;
        if toggled != 0 {
            self.placed.toggle_classes(slot, toggled);
            self.placeless.toggle_classes(slot, toggled);
        }
    }

    #[inline]
    pub(super) fn close_if_unused(&mut self, slot: u32) {
        let Slot {
            id, shared, links, ..
        } = self.slots[slot];
        if shared.is_some() || links != Head::EMPTY || self.has_goals_on(slot) {
            return;
        }
        if self.grid.is_some() {
            // A point's frozen count of claimants is kept by its slot.
            if self.are_claimants_frozen {
                return self.doubtful_slots.push(slot);
            }
            self.slotted.toggle(id);
        }
        self.slot_of.remove(id);
        self.slots.remove(slot);
    }
}
