//! Shows a block of a crowd's agents to the chooser.

use super::block::AgentBlock;
use super::invitation::is_ordered_to;
use crate::choose::{
    self, Accepted, Around, BlockScene, IDLE, Invitation, OrderRef, Progress, Refusal, Scene,
    Scratch, Search, Senses, Shortlists, TargetRef, Tier, Wait,
};
use crate::crowd::agents::{Address, NEVER, Scope, Table};
use crate::crowd::brains::binding::InputStorage;
use crate::crowd::senses::Observer;
use crate::crowd::state::State;
use crate::crowd::targets::{Askers, Finder, KnownKind, KnownTargets};
use crate::expr::Percept;
use crate::lanes::{BLOCK, Bits, Row, Simd, each, those};
use crate::time::Nanos;
use std::cell::{OnceCell, RefCell};

pub(crate) struct View<'a> {
    pub state: &'a State,
    pub table: &'a Table,
    pub agents: &'a AgentBlock,
    pub simd: Simd,
    /// The agents that have any cooldown still running.
    pub may_be_cooling: OnceCell<Bits>,
    pub finder: RefCell<&'a mut Finder>,
    /// Buffers for asking another agent whether it accepts.
    pub guest: RefCell<&'a mut Option<Box<(Scratch, Finder)>>>,
}

impl View<'_> {
    /// The agents that run an order which has a priority.
    fn under_yielding_orders(&self) -> Bits {
        self.agents.differing(&self.table.jobs.order_priorities)
    }

    /// The targets that a search is among, as seen from where it measures.
    #[inline]
    fn searcher(&self, lane: usize, search: Search) -> KnownTargets<'_> {
        let known = |kind| self.known_kind(kind).to(self.agents.row(lane));
        let origin = search
            .from
            .and_then(|(kind, id, slot)| known(kind).position_of(id, slot));
        known(search.kind).seen_from(origin)
    }

    #[inline]
    fn known_kind(&self, kind: usize) -> KnownKind<'_> {
        self.state
            .known_kind(self.agents.table, self.table.binding.kinds[kind].handle)
    }

    #[inline]
    fn observer(&self, lane: usize, kind: usize) -> Observer<'_> {
        Observer::new(self.state, self.address(lane), kind, self.simd)
    }

    fn clock(&self, row: usize) -> Nanos {
        self.table.clock(row, self.state.schedule.now)
    }

    pub(super) fn address(&self, lane: usize) -> Address {
        Address::new(self.agents.table, self.agents.row(lane))
    }
}

impl Scene for View<'_> {
    fn count(&self) -> usize {
        self.agents.count
    }

    fn present(&self) -> Bits {
        self.agents.present
    }

    fn agent(&self, lane: usize) -> u64 {
        self.table.records[self.agents.row(lane)].id
    }

    fn input(&self, lane: usize, input: usize) -> f32 {
        match self.table.binding.inputs[input].1 {
            InputStorage::Measured => self.measure(1 << lane, input).0[lane],
            _ => self
                .state
                .read_input(self.table, self.agents.row(lane), input),
        }
    }

    fn measure(&self, lanes: Bits, input: usize) -> Row {
        let measures = &mut self.finder.borrow_mut().measures;
        *measures.input(
            self.state,
            self.simd,
            |lane| self.address(lane),
            lanes,
            input,
        )
    }

    fn columns<'a>(&'a self, spare: &'a mut Vec<Row>) -> &'a [Row] {
        if let Some(block) = self.agents.block {
            return self.table.input_block(block);
        }
        spare.resize(
            spare.len().max(self.table.binding.defaults.len()),
            Row::ZERO,
        );
        for (lane, &row) in self.agents.picked[..self.agents.count].iter().enumerate() {
            let row = row as usize;
            for (gathered, column) in spare.iter_mut().zip(self.table.input_block(row / BLOCK)) {
                gathered.0[lane] = column.0[row % BLOCK];
            }
        }
        spare
    }

    fn upcoming(&self) -> &[Row] {
        let next = self
            .agents
            .block
            .map(|block| block + 1)
            .filter(|&next| next < self.table.blocks());
        next.map_or(&[], |next| self.table.input_block(next))
    }

    fn dice(&self, lane: usize) -> f32 {
        let record = &self.table.records[self.agents.row(lane)];
        choose::dice(self.state.seed, record.id, record.starts)
    }

    fn running(&self, actions: &mut [u16; BLOCK]) {
        let all = &self.table.actions;
        let count = self.agents.count;
        match self.agents.block {
            Some(block) => actions[..count].copy_from_slice(&all[block * BLOCK..][..count]),
            None => actions
                .iter_mut()
                .zip(&self.agents.picked[..count])
                .for_each(|(action, &row)| *action = all[row as usize]),
        }
        actions[count..].fill(IDLE);
        if !self.table.links.is_unused() {
            each(self.agents.present).for_each(|lane| self.state.prefetch_run(self.address(lane)));
        }
    }

    fn running_target(&self, lane: usize) -> TargetRef {
        let kind = self
            .table
            .running(self.agents.row(lane))
            .and_then(|(place, _)| self.table.binding.actions[place].label.kind);
        kind.map_or(TargetRef::NOTHING, |kind| {
            self.state.known(self.address(lane), kind).running_target()
        })
    }

    fn progress(&self, lane: usize) -> Progress {
        let table = self.table;
        let row = self.agents.row(lane);
        let clock = self.clock(row);
        let failing_since = table.failing_since.get(row);
        Progress {
            step: table.steps.get(row).into(),
            elapsed: clock - table.records[row].started,
            luck: table.lucks.get(row),
            // Adding 0 turns -0 into 0, as a column that is not in use does.
            priority: table.priorities.get(row) + 0.0,
            failing_for: if failing_since == NEVER {
                0
            } else {
                clock - failing_since
            },
        }
    }

    fn may_be_lucky(&self) -> bool {
        !self.table.lucks.is_unused()
    }

    fn commanded(&self) -> Bits {
        let ordered = self.agents.flags(&self.table.ordered) & !self.under_yielding_orders();
        self.agents.flags(&self.table.locked) | ordered | self.exiting()
    }

    fn exiting(&self) -> Bits {
        self.agents.differing(&self.table.jobs.exits)
    }

    fn with_orders(&self) -> Bits {
        self.agents.flags(&self.table.jobs.has_orders) | self.under_yielding_orders()
    }

    fn order(&self, lane: usize) -> Option<OrderRef> {
        let address = self.address(lane);
        let row = address.row();
        if self.table.ordered.get(row) {
            return Some(OrderRef {
                is_running: true,
                priority: self.table.jobs.order_priorities.get(row),
                action: Some(self.table.actions[row].into()),
                to_start: None,
            });
        }
        let order = self.state.jobs.orders.first(self.agent(lane))?;
        Some(OrderRef {
            is_running: false,
            priority: order.priority,
            action: self.table.binding.action_places.get(order.label.action),
            to_start: self.state.target_of_order(address),
        })
    }

    fn claimants(&self, lane: usize, kind: usize, slot: u32) -> u32 {
        let kind = self.table.binding.kinds[kind].handle;
        let holds = self.state.known(self.address(lane), kind).holds(slot);
        self.state.targets[kind].claimants(slot, self.agent(lane), holds)
    }

    fn since_target(&self, lane: usize, action: usize, target: u64) -> Option<Nanos> {
        let label = self.table.binding.actions[action].label;
        let visits = &self.state.jobs.visits;
        let time = visits.time(self.agent(lane), label.action, (label.kind?, target))?;
        Some(self.clock(self.agents.row(lane)) - time)
    }

    fn hopeless(&self, lanes: Bits, search: Search) -> Bits {
        let kind = self.known_kind(search.kind);
        those(if kind.has_any(search) { 0 } else { lanes }, |lane| {
            !kind.to(self.agents.row(lane)).may_find_its_own(search)
        })
    }

    fn is_pick_barred(&self, lane: usize, action: usize, kind: usize, target: u64) -> bool {
        let binding = &self.table.binding;
        let scope = Scope::pick(
            binding.actions[action].label.action,
            binding.kinds[kind].handle,
            target,
        );
        let clock = self.clock(self.agents.row(lane));
        self.state
            .agents
            .bars
            .wait(self.agent(lane), scope, clock)
            .is_some()
    }

    fn is_in_party(&self, lane: usize) -> bool {
        self.state.jobs.parties.of(self.agent(lane)).is_some()
    }

    fn ordered_guests(
        &self,
        lane: usize,
        (action, need): (usize, usize),
        target: TargetRef,
        search: Search,
        found: &mut Vec<TargetRef>,
    ) {
        let bound = &self.table.binding.actions[action];
        let target = bound.label.kind.map(|kind| (kind, target.id));
        let known = self.searcher(lane, search);
        let agents = self.state.jobs.orders.agents_on(target);
        let helpers = agents
            .filter(|&it| is_ordered_to(self.state, it, bound.needs[need].invites_to, target));
        let helpers = helpers.filter_map(|helper| known.find(helper));
        found.extend(helpers.filter(|helper| known.has_room(helper.slot)));
        found.sort_unstable_by_key(TargetRef::order);
    }

    fn invite(
        &self,
        lane: usize,
        invitation: &Invitation,
        senses: Option<&mut Senses>,
    ) -> Result<Option<Accepted>, Refusal> {
        self.ask(lane, invitation, senses).map(Some)
    }

    fn failing(&self) -> Bits {
        self.agents.differing(&self.table.failing_since)
    }

    fn disabled(&self, lanes: &mut [Bits]) {
        let table = self.table;
        for ((lanes, flipped), action) in lanes
            .iter_mut()
            .zip(&table.flipped)
            .zip(&table.binding.actions)
        {
            *lanes = self.agents.flags(flipped) ^ if action.enabled_at_first { 0 } else { !0 };
        }
    }

    fn is_on(&self, lane: usize, action: usize, group: Option<usize>) -> bool {
        let switches = &self.table.binding.actions[action].switches;
        let switch = switches[group.unwrap_or(switches.len() - 1)];
        self.state.agents.switch(self.address(lane), switch) == Some(true)
    }

    #[inline(always)]
    fn since(&self, lane: usize, action: usize) -> Option<Nanos> {
        let row = self.agents.row(lane);
        let last_use = self.table.last_uses[action].get(row);
        (last_use != NEVER).then(|| self.clock(row) - last_use)
    }

    fn cooldown(&self, lane: usize, action: usize) -> Nanos {
        self.table.cooldown(self.agents.row(lane), action)
    }

    fn cooling(&self, place: usize) -> Bits {
        let now = self.state.schedule.now;
        let lanes = *self.may_be_cooling.get_or_init(|| {
            those(self.agents.present, |lane| {
                let row = self.agents.row(lane);
                self.table.cooling_until.get(row) > self.table.clock(row, now)
            })
        });
        those(lanes, |lane| self.cooldown_left(lane, place).is_some())
    }

    fn may_be_barred(&self) -> Bits {
        let column = &self.table.barred_until;
        let lanes = if column.is_unused() {
            0
        } else {
            self.agents.present
        };
        those(lanes, |lane| {
            column.get(self.agents.row(lane)) > self.clock(self.agents.row(lane))
        })
    }

    fn bar(&self, lane: usize, action: usize, target: Option<u64>) -> Option<Wait> {
        let scope = self.table.binding.actions[action].scope(target);
        let clock = self.clock(self.agents.row(lane));
        self.state.agents.bars.wait(self.agent(lane), scope, clock)
    }

    fn nearby(&self, lane: usize, search: Search, found: &mut Vec<TargetRef>) {
        let known = self.searcher(lane, search);
        match search.bars_of.filter(|_| known.of.is_indexed) {
            Some(action) => {
                let unbarred = &mut self.finder.borrow_mut().unbarred;
                unbarred.nearby(self.simd, &known, action, search, found);
            }
            None => known.nearby(self.simd, search, found),
        }
    }

    fn fields(
        &self,
        lane: usize,
        targets: &[TargetRef],
        kind: usize,
        field: usize,
        values: &mut [f32],
    ) {
        if self.table.brain().kinds[kind].fields[field]
            .measure
            .is_none()
        {
            return self
                .state
                .read_fields(self.table, targets, kind, field, values);
        }
        let measures = &mut self.finder.borrow_mut().measures;
        let owner = || self.observer(lane, kind);
        measures.fields(owner, self.address(lane), (kind, field), targets, values);
    }

    fn percepts(
        &self,
        lane: usize,
        targets: &[TargetRef],
        kind: usize,
        percept: Percept,
        values: &mut [f32],
    ) {
        let observer = self.observer(lane, kind);
        for (value, &target) in values.iter_mut().zip(targets) {
            *value = observer.percept(target, percept);
        }
    }

    fn together(&self) -> Option<&dyn BlockScene> {
        Some(self)
    }
}

impl BlockScene for View<'_> {
    fn running_targets(&self, action: usize, lanes: Bits, targets: &mut Tier) {
        if let Some(kind) = self.table.binding.actions[action].label.kind {
            let known = self.state.known_kind(self.agents.table, kind);
            for lane in each(lanes) {
                targets.set(lane, known.to(self.agents.row(lane)).running_target());
            }
        }
    }

    fn targets(&self, kind: usize, lanes: Bits, slots: &[u32; BLOCK], targets: &mut Tier) {
        let known = self.known_kind(kind);
        for lane in each(lanes) {
            targets.set(lane, known.to(self.agents.row(lane)).target(slots[lane]));
        }
    }

    fn nearby(
        &self,
        lanes: Bits,
        search: Search,
        within: &Row,
        around: Around,
        lists: &mut Shortlists,
    ) -> Bits {
        let mut askers = Askers {
            kind: self.known_kind(search.kind),
            lanes,
            rows: std::array::from_fn(|lane| self.agents.row(lane) as u32),
            origins: None,
            within,
            near_own_target: !0,
        };
        let mut origins;
        match around {
            Around::Agents(None) => {}
            Around::Agents(Some(running)) => {
                askers.near_own_target = those(running.lanes, |lane| {
                    running.distances.0[lane] <= within.0[lane]
                });
            }
            Around::Targets(kind, targets) => {
                let known = self.known_kind(kind);
                origins = [None; BLOCK];
                for lane in each(lanes) {
                    let slot = targets.slot(lane);
                    origins[lane] = known
                        .to(self.agents.row(lane))
                        .position_of(known.store.slots[slot].id, slot);
                }
                askers.origins = Some(&origins);
            }
        }
        let finder = &mut self.finder.borrow_mut();
        finder.nearby(self.simd, &askers, search, lists)
    }

    fn fields(&self, targets: &Tier, kind: usize, field: usize, values: &mut Row) {
        let (store, column, declared) = self.state.field(self.table, kind, field);
        store.read_tier(targets, column, declared, values);
    }

    fn is_open_to_all(&self, search: Search, slot: u32) -> bool {
        self.known_kind(search.kind).is_open_to_all(search, slot)
    }

    fn percepts(&self, targets: &Tier, kind: usize, percept: Percept, values: &mut Row) {
        for lane in each(targets.lanes) {
            values.0[lane] = self
                .observer(lane, kind)
                .percept(targets.get(self, Some(kind), lane), percept);
        }
    }

    fn target_id(&self, kind: usize, slot: u32) -> u64 {
        self.state.targets[self.table.binding.kinds[kind].handle].slots[slot].id
    }
}
