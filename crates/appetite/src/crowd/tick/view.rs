//! Shows a block of a crowd's agents to the chooser.

use super::block::AgentBlock;
use crate::choose::{
    self, BlockScene, IDLE, Progress, Scene, Search, Shortlists, TargetRef, Tier, Wait,
};
use crate::crowd::agents::{Address, NEVER, Table};
use crate::crowd::brains::binding::InputStorage;
use crate::crowd::state::State;
use crate::crowd::targets::{Askers, Finder, KindStore};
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
}

impl View<'_> {
    fn clock(&self, row: usize) -> Nanos {
        self.table.clock(row, self.state.schedule.now)
    }

    /// A field's store, its column there, and its default.
    fn field(&self, kind: usize, field: usize) -> (&KindStore, usize, f32) {
        let bound = &self.table.binding.kinds[kind];
        let default = self.table.brain().kinds[kind].fields[field].default;
        (
            &self.state.targets[bound.handle],
            bound.fields[field].1,
            default,
        )
    }

    fn address(&self, lane: usize) -> Address {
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
        match self.table.binding.inputs[input] {
            (_, InputStorage::Column(column)) => self.table.input(self.agents.row(lane), column),
            (handle, InputStorage::Shared) => self.state.shared.get(handle).unwrap_or(f32::NAN),
        }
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
        self.agents.flags(&self.table.locked) | self.agents.flags(&self.table.ordered)
    }

    fn failing(&self) -> Bits {
        let column = &self.table.failing_since;
        let lanes = if column.is_unused() {
            0
        } else {
            self.agents.present
        };
        those(lanes, |lane| column.get(self.agents.row(lane)) != NEVER)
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

    fn cooling(&self, place: usize) -> Bits {
        let action = &self.table.brain().actions[place];
        let now = self.state.schedule.now;
        let lanes = *self.may_be_cooling.get_or_init(|| {
            those(self.agents.present, |lane| {
                let row = self.agents.row(lane);
                self.table.cooling_until.get(row) > self.table.clock(row, now)
            })
        });
        those(lanes, |lane| action.is_cooling(self.since(lane, place)))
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
        let kind = self.table.binding.kinds[search.kind].handle;
        let known = self.state.known(self.address(lane), kind);
        match search.bars_of {
            Some(action) => {
                let unbarred = &mut self.finder.borrow_mut().unbarred;
                unbarred.nearby(self.simd, &known, action, search, found);
            }
            None => known.nearby(self.simd, search, found),
        }
    }

    fn fields(&self, targets: &[TargetRef], kind: usize, field: usize, values: &mut [f32]) {
        let (store, column, default) = self.field(kind, field);
        store.read_fields(targets, column, default, values);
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

    fn nearby(
        &self,
        lanes: Bits,
        search: Search,
        within: &Row,
        running_targets: &Tier,
        lists: &mut Shortlists,
    ) -> Bits {
        let kind = self.table.binding.kinds[search.kind].handle;
        let askers = Askers {
            kind: self.state.known_kind(self.agents.table, kind),
            lanes,
            rows: std::array::from_fn(|lane| self.agents.row(lane) as u32),
            within,
            near_own_target: those(running_targets.lanes, |lane| {
                running_targets.distances.0[lane] <= within.0[lane]
            }),
        };
        let finder = &mut self.finder.borrow_mut();
        finder.nearby(self.simd, &askers, search, lists)
    }

    fn fields(&self, targets: &Tier, kind: usize, field: usize, values: &mut Row) {
        let (store, column, default) = self.field(kind, field);
        store.read_tier(targets, column, default, values);
    }

    fn target_id(&self, kind: usize, slot: u32) -> u64 {
        self.state.targets[self.table.binding.kinds[kind].handle].slots[slot].id
    }
}
