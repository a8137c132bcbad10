//! The targets of one kind, as one agent knows them.

use super::Targets;
use super::classes::EVERY_TARGET;
use super::goal::Flag;
use super::kind::{KindStore, TargetData, UNLIMITED};
use super::node::distance;
use super::search::Query;
use super::shortlist::Shortlist;
use super::tree::Tree;
use crate::choose::{Search, TargetRef};
use crate::crowd::agents::{Agents, RunTarget, Table};
use crate::crowd::brains::binding::BoundKind;
use crate::crowd::state::State;
use crate::grid::Grid;
use crate::ids::Kind;
use crate::lanes::Simd;
use crate::time::Nanos;

/// What all the agents of one table have in common.
#[derive(Clone, Copy)]
pub(crate) struct KnownKind<'a> {
    pub(super) agents: &'a Agents,
    targets: &'a Targets,
    pub(super) table: &'a Table,
    pub(super) now: Nanos,
    pub(super) kind: Kind,
    pub store: &'a KindStore,
    /// `None` if their brain does not declare the kind.
    bound: Option<&'a BoundKind>,
    pub has_sight: bool,
    /// The agents know the shared targets, and find them in the index: the kind has neither `sight` nor `grid`.
    pub is_indexed: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct KnownTargets<'a> {
    pub of: KnownKind<'a>,
    pub(super) row: usize,
    /// The link of its running option, if that is to a target of this kind.
    own_link: Option<RunTarget>,
    /// Its running option takes a place.
    claims: bool,
    /// Where distances are measured from, if not from the agent.
    origin: Option<[f32; 3]>,
}

/// Where a search finds the shared targets that have a position.
pub(super) enum Source<'a> {
    Tree,
    /// Slots in the order of their distances from a point, which the agent has `moved` away from.
    List {
        targets: &'a [(u32, f32)],
        is_all: bool,
        moved: f32,
    },
}

impl<'a> KnownKind<'a> {
    #[inline(always)]
    pub fn new(state: &'a State, table: usize, kind: Kind) -> Self {
        let State {
            agents, targets, ..
        } = state;
        let table = &agents.tables[table];
        let bound = table.binding.kind(kind);
        let has_sight = bound.is_some_and(|it| it.has_sight);
        Self {
            agents,
            targets,
            table,
            now: state.schedule.now,
            kind,
            store: &targets[kind],
            bound,
            has_sight,
            is_indexed: !has_sight && targets[kind].grid().is_none(),
        }
    }

    #[inline(always)]
    pub fn to(self, row: usize) -> KnownTargets<'a> {
        let table = self.table;
        let action = table.binding.actions.get(usize::from(table.actions[row]));
        let action = action.filter(|action| action.label.kind == Some(self.kind));
        KnownTargets {
            of: self,
            row,
            own_link: action.map(|_| table.links.get(row)),
            claims: action.is_some_and(|action| action.claims),
            origin: None,
        }
    }

    /// Whether a search could find a shared target that its agent does not hold, from somewhere.
    #[inline]
    pub fn has_any(&self, search: Search) -> bool {
        let class = self.class(search).unwrap_or(EVERY_TARGET);
        self.store.grid().is_some()
            || !self.has_sight
                && (self.store.placed.has_class(class) || self.store.placeless.has_class(class))
    }

    /// Whether a search with no bound would find the target of this slot for any agent, as the shared target is.
    #[inline]
    pub fn is_open_to_all(&self, search: Search, slot: u32) -> bool {
        let store = self.store;
        let is_in = |class: u32| {
            store.slots[slot].shared.is_some() && store.slots[slot].classes >> class & 1 != 0
        };
        self.is_indexed
            && !store.of_agents
            && store.goals.is_empty()
            && store.slots.places().contains(&slot)
            && self.class(search).is_some_and(is_in)
    }

    /// The kind's own `within`, or 0 if it has none.
    pub(super) fn within(&self) -> f32 {
        let place = self.table.binding.kind_places.get(self.kind);
        place
            .and_then(|place| self.table.brain().kinds[place].within)
            .unwrap_or(0.0)
    }

    /// Whether any agent holds a place apart from its run's own.
    #[inline]
    pub(super) fn has_further_links(&self) -> bool {
        self.targets.further.len() > 0
    }

    /// The class of the targets to search among. `None` if no class knows which have room.
    #[inline]
    pub(super) fn class(&self, search: Search) -> Option<u32> {
        let own = search
            .filter
            .and_then(|it| self.table.binding.filter_classes[it]);
        own.or_else(|| match search.needs_room {
            true => self.bound?.class_with_room,
            false => Some(EVERY_TARGET),
        })
    }
}

impl KnownTargets<'_> {
    #[inline(always)]
    pub fn agent(&self) -> u64 {
        self.of.table.records[self.row].id
    }

    #[inline(always)]
    pub fn position(&self) -> [f32; 3] {
        self.origin
            .unwrap_or_else(|| self.of.table.positions.get(self.row))
    }

    /// Measures distances from another point.
    pub fn seen_from(self, origin: Option<[f32; 3]>) -> Self {
        Self { origin, ..self }
    }

    /// Where the agent knows a target to be.
    pub fn position_of(&self, id: u64, slot: u32) -> Option<[f32; 3]> {
        self.locate(id, self.data(slot)?.0)
    }

    /// The same, given what the agent knows of it.
    #[inline(always)]
    pub fn locate(&self, id: u64, data: TargetData) -> Option<[f32; 3]> {
        let store = self.of.store;
        match store.grid() {
            _ if self.of.is_indexed => store.position(data, || self.of.agents.position(id)),
            Some(grid) => grid.position(id, self.of.table.positions.get(self.row)),
            None => data.position,
        }
    }

    /// A target, if the agent knows it.
    pub fn find(&self, id: u64) -> Option<TargetRef> {
        let store = self.of.store;
        let slot = store.slot(id).or(store
            .grid()
            .filter(|_| Grid::has(id))
            .map(|_| TargetRef::ABSENT))?;
        let (data, goal) = self.data(slot)?;
        Some(self.see_as(id, slot, data, goal))
    }

    /// What the agent knows of a slot, and the place of its goal there.
    #[inline(always)]
    pub fn data(&self, slot: u32) -> Option<(TargetData, u32)> {
        let goals = &self.of.store.goals;
        let goal = (!goals.is_empty()).then(|| goals.place(self.agent(), slot));
        self.data_given(slot, goal.flatten())
    }

    /// The target of the running option, known or not.
    #[inline(always)]
    pub fn running_target(&self) -> TargetRef {
        self.own_link
            .map_or(TargetRef::NOTHING, |own| self.target(own.slot))
    }

    /// The target of a slot, known or not.
    #[inline(always)]
    pub fn target(&self, slot: u32) -> TargetRef {
        match self.data(slot) {
            Some((data, goal)) => self.see(slot, data, goal),
            None => TargetRef {
                id: self.of.store.slots[slot].id,
                distance: f32::NAN,
                slot,
                goal: TargetRef::ABSENT,
            },
        }
    }

    #[inline(always)]
    pub fn has_room(&self, slot: u32) -> bool {
        self.data(slot)
            .is_some_and(|(data, _)| self.has_room_given(slot, data))
    }

    /// The target has room for the agent while it has fewer claims than this, the agent's own included.
    #[inline(always)]
    pub fn most_claims(&self, slot: u32) -> u32 {
        self.data(slot).map_or(0, |(data, _)| {
            self.capacity(data).saturating_add(self.holds(slot).into())
        })
    }

    pub(super) fn own_id(&self) -> Option<u64> {
        Some(self.of.store.slots[self.own_link?.slot].id)
    }

    pub fn nearby(&self, simd: Simd, search: Search, found: &mut Vec<TargetRef>) {
        self.search(simd, search, None, Source::Tree, found);
    }

    /// Whether a search could find a goal, or a target that the agent holds, from somewhere.
    #[inline]
    pub fn may_find_its_own(&self, search: Search) -> bool {
        let class = self.of.class(search).unwrap_or(EVERY_TARGET);
        let mut has_one = self.has_goals();
        self.each_held_outside(class, search, |_| has_one = true);
        has_one
    }

    /// Says whether the source was enough to be sure.
    pub(super) fn search(
        &self,
        simd: Simd,
        search: Search,
        is_barred: Option<&dyn Fn(u64) -> bool>,
        source: Source,
        found: &mut Vec<TargetRef>,
    ) -> bool {
        let store = self.of.store;
        if let Some(grid) = store.grid() {
            self.list_points(simd, grid, search, found);
            simd.run(found.len(), Shortlist::holding(found, search));
            return true;
        }
        let mut shortlist = Shortlist::new(found, search);
        let goals = store.goals.places(self.agent());
        for goal in goals.clone() {
            if let Some(target) = self.usable(search, store.goals.location(goal).slot, Some(goal)) {
                shortlist.offer(target);
            }
        }
        if self.of.has_sight {
            simd.run(shortlist.len(), shortlist);
            return true;
        }
        let has_goals = !goals.is_empty();
        let has_goal_on =
            |slot| has_goals && store.goals.place_among(goals.clone(), slot).is_some();
        let class = self.of.class(search);
        self.each_held_outside(class.unwrap_or(EVERY_TARGET), search, |target| {
            if !has_goal_on(target.slot) {
                shortlist.offer(target);
            }
        });

        let skip = |id, slot| {
            self.is_self(id)
                || has_goal_on(slot)
                || class.is_none() && !self.has_room(slot)
                || is_barred.is_some_and(|is_barred| is_barred(id))
        };
        let may_skip = store.of_agents || has_goals || class.is_none() || is_barred.is_some();
        let class = class.unwrap_or(EVERY_TARGET);
        let mut walk = |tree: &Tree, from| {
            if !tree.is_empty() {
                simd.run_narrow(Query {
                    tree,
                    from,
                    class,
                    shortlist: &mut shortlist,
                    skip: may_skip.then_some(&skip),
                });
            }
            true
        };
        walk(&store.placeless, [0.0; 3]);
        let is_sure = match source {
            Source::Tree => walk(&store.placed, self.position()),
            Source::List {
                targets,
                is_all,
                moved,
            } => {
                let is_cut_off = targets.iter().any(|&(slot, distance)| {
                    let target = &store.slots[slot];
                    if let Some(data) = target.shared
                        && target.classes >> class & 1 != 0
                        && store.placed.place_of(0, slot).is_some()
                        && !skip(target.id, slot)
                    {
                        shortlist.offer(self.see(slot, data, TargetRef::ABSENT));
                        shortlist.tighten(0.0);
                    }
                    // The slack is for rounding, even that of squares too small or too large for a float.
                    1.001 * (shortlist.reach() + moved) + 1e-15 < distance.min(1e18)
                });
                is_cut_off || is_all
            }
        };
        simd.run(shortlist.len(), shortlist);
        is_sure
    }

    /// Visits the targets that the agent is linked to, and that a class lacks though a search must find them.
    ///
    /// A class knows only how full a target is for a newcomer, and the running option counts whatever its `when` says.
    #[inline(always)]
    pub(super) fn each_held_outside(
        &self,
        class: u32,
        search: Search,
        mut visit: impl FnMut(TargetRef),
    ) {
        let mut consider = |slot| {
            if self.of.store.slots[slot].classes >> class & 1 == 0 {
                self.usable(search, slot, None)
                    .into_iter()
                    .for_each(&mut visit);
            }
        };
        self.own_link.into_iter().for_each(|own| consider(own.slot));
        if !self.of.has_further_links() {
            return;
        }
        for ((kind, slot), _) in self.of.targets.further.of(self.agent()) {
            if kind == self.of.kind && self.own_link.is_none_or(|own| own.slot != slot) {
                consider(slot);
            }
        }
    }

    #[inline]
    pub(super) fn has_goals(&self) -> bool {
        !self.of.store.goals.places(self.agent()).is_empty()
    }

    /// A target, if the agent knows it and finds what room it needs there.
    #[inline(always)]
    fn usable(&self, search: Search, slot: u32, goal: Option<u32>) -> Option<TargetRef> {
        let (data, goal) = self.data_given(slot, goal)?;
        (!search.needs_room || self.has_room_given(slot, data)).then(|| self.see(slot, data, goal))
    }

    /// Whether the agent's running option takes a place on a slot.
    #[inline]
    pub fn has_own_claim(&self, slot: u32) -> bool {
        self.claims && self.own_link.is_some_and(|own| own.slot == slot)
    }

    /// Whether the agent counts among a slot's claims.
    #[inline]
    pub fn holds(&self, slot: u32) -> bool {
        let further = &self.of.targets.further;
        self.has_own_claim(slot)
            || further.len() > 0 && further.place(self.agent(), (self.of.kind, slot)).is_some()
    }

    #[inline(always)]
    pub(super) fn data_given(&self, slot: u32, goal: Option<u32>) -> Option<(TargetData, u32)> {
        if !self.of.is_indexed {
            return self.memory_or_point(slot, goal);
        }
        let target = &self.of.store.slots[slot];
        match goal {
            _ if self.is_self(target.id) => None,
            Some(place) => {
                let store = self.of.store;
                (!store.goals[place].has(Flag::SetAside))
                    .then(|| (store.goal_data(place).over(target.shared), place))
            }
            None => Some((target.shared?, TargetRef::ABSENT)),
        }
    }

    #[inline(never)]
    fn memory_or_point(&self, slot: u32, goal: Option<u32>) -> Option<(TargetData, u32)> {
        if slot == TargetRef::ABSENT {
            return Some((TargetData::default(), TargetRef::ABSENT));
        }
        let store = self.of.store;
        let target = &store.slots[slot];
        let goal = goal.filter(|&place| !store.goals[place].has(Flag::SetAside));
        let own = goal.map(|place| store.goal_data(place)).unwrap_or_default();
        let data = TargetData {
            position: own.position,
            ..own.over(target.shared)
        };
        let is_known = match self.of.has_sight {
            true => goal.is_some() && !self.is_self(target.id),
            false => Grid::has(target.id),
        };
        is_known.then_some((data, goal.unwrap_or(TargetRef::ABSENT)))
    }

    #[inline(always)]
    fn capacity(&self, data: TargetData) -> u32 {
        let capacity = data.capacity.or(self.of.bound.map(|kind| kind.capacity));
        capacity.unwrap_or(UNLIMITED)
    }

    #[inline(always)]
    fn has_room_given(&self, slot: u32, data: TargetData) -> bool {
        let (claims, capacity) = (self.of.store.claims(slot), self.capacity(data));
        claims < capacity || claims == capacity && self.holds(slot)
    }

    #[inline(always)]
    fn see(&self, slot: u32, data: TargetData, goal: u32) -> TargetRef {
        self.see_as(self.of.store.slots[slot].id, slot, data, goal)
    }

    #[inline(always)]
    fn see_as(&self, id: u64, slot: u32, data: TargetData, goal: u32) -> TargetRef {
        let position = self.locate(id, data);
        let distance = position.map_or(0.0, |position| distance(self.position(), position));
        TargetRef {
            id,
            distance,
            slot,
            goal,
        }
    }

    #[inline]
    fn is_self(&self, id: u64) -> bool {
        self.of.store.of_agents && id == self.agent()
    }
}
