//! All the targets around a point, laid out for vectors. Sight, hearing and measures start from this.

use super::classes::EVERY_TARGET;
use super::goals::Goal;
use super::known::KnownTargets;
use super::node::{FAN, Probe, squared_length, squared_reach};
use super::tree::Tree;
use crate::choose::TargetRef;
use crate::lanes::{BLOCK, Bits, Lanes, Row, Simd, Work, each};

/// It may also hold some that are farther than was asked for, and they are in no order that a result may depend on.
#[derive(Default)]
pub(crate) struct Survey {
    /// Those past `len` targets are spare.
    batches: Vec<Batch>,
    len: usize,
    /// Room for the nodes of two levels.
    nodes: [Vec<u32>; 2],
}

pub(crate) struct Batch {
    pub slots: [u32; BLOCK],
    pub goals: [u32; BLOCK],
    pub positions: [Row; 3],
    /// Those that are at distance 0 from everything.
    pub placeless: Bits,
    /// The lanes that have a target.
    pub present: Bits,
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            slots: [0; BLOCK],
            goals: [0; BLOCK],
            positions: [Row::ZERO; 3],
            placeless: 0,
            present: 0,
        }
    }
}

impl Batch {
    #[inline(always)]
    pub fn position(&self, lane: usize) -> Option<[f32; 3]> {
        let [x, y, z] = &self.positions;
        (self.placeless >> lane & 1 == 0).then_some([x.0[lane], y.0[lane], z.0[lane]])
    }

    /// The way from a point to each of the positions from `at`.
    #[inline(always)]
    pub fn ways_from<L: Lanes>(&self, lanes: L, at: usize, from: [f32; 3]) -> [L; 3] {
        let [x, y, z] = &self.positions;
        [
            lanes.load(x, at) - lanes.splat(from[0]),
            lanes.load(y, at) - lanes.splat(from[1]),
            lanes.load(z, at) - lanes.splat(from[2]),
        ]
    }

    /// The same, with the distance of each target.
    #[inline(always)]
    pub fn ways<L: Lanes>(&self, lanes: L, at: usize, from: [f32; 3]) -> ([L; 3], L) {
        let way = self.ways_from(lanes, at, from);
        let length = squared_length(way).sqrt();
        (
            way,
            L::select(lanes.mask(self.placeless >> at), lanes.splat(0.0), length),
        )
    }
}

impl Survey {
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// The batch and the lane of each.
    #[inline]
    pub fn targets(&self) -> impl Iterator<Item = (&Batch, usize)> {
        self.batches()
            .flat_map(|(batch, _)| each(batch.present).map(move |lane| (batch, lane)))
    }

    /// By the number of its batch times [`BLOCK`], plus its lane.
    #[inline(always)]
    pub fn target(&self, place: usize) -> (u32, Option<[f32; 3]>) {
        let batch = &self.batches[place / BLOCK];
        (batch.slots[place % BLOCK], batch.position(place % BLOCK))
    }

    /// Replaces the targets with one agent's memories, which begin at this place, but for those to `skip`.
    #[inline]
    fn hold_memories(&mut self, memories: &[Goal], first: u32, skip: impl Fn(&Goal) -> bool) {
        self.len = memories.len();
        for (number, memories) in memories.chunks(BLOCK).enumerate() {
            self.open_batch(number);
            let batch = &mut self.batches[number];
            let (mut present, mut placeless) = (0, 0);
            for (lane, memory) in (0..BLOCK).zip(memories) {
                let [x, y, z] = &mut batch.positions;
                [x.0[lane], y.0[lane], z.0[lane]] = memory.position;
                batch.slots[lane] = memory.slot;
                batch.goals[lane] = first + (number * BLOCK + lane) as u32;
                placeless |= Bits::from(memory.position().is_none()) << lane;
                present |= Bits::from(!skip(memory)) << lane;
            }
            (batch.present, batch.placeless) = (present, placeless);
        }
    }

    /// Each with how many of its lanes are in use.
    #[inline]
    pub fn batches(&self) -> impl Iterator<Item = (&Batch, usize)> {
        let starts = (0..self.len).step_by(BLOCK);
        self.batches
            .iter()
            .zip(starts.map(|start| BLOCK.min(self.len - start)))
    }

    #[inline(always)]
    pub fn push(&mut self, slot: u32, goal: u32, position: Option<[f32; 3]>) {
        let (number, lane) = (self.len / BLOCK, self.len % BLOCK);
        if lane == 0 {
            self.open_batch(number);
        }
        let batch = &mut self.batches[number];
        batch.present |= 1 << lane;
        batch.slots[lane] = slot;
        batch.goals[lane] = goal;
        batch.placeless |= Bits::from(position.is_none()) << lane;
        for (row, coordinate) in batch.positions.iter_mut().zip(position.unwrap_or_default()) {
            row.0[lane] = coordinate;
        }
        self.len += 1;
    }

    #[inline(never)]
    fn open_batch(&mut self, number: usize) {
        self.batches
            .resize_with(self.batches.len().max(number + 1), Batch::default);
        self.batches[number].placeless = 0;
        self.batches[number].present = 0;
    }

    /// Adds a tree's entries that are within reach of a point, but for those to `skip`. With no point, they have no position.
    #[inline]
    pub fn add(
        &mut self,
        simd: Simd,
        tree: &Tree,
        from: Option<[f32; 3]>,
        reach: f32,
        skip: impl Fn(u32) -> bool,
    ) {
        if !tree.is_empty() {
            simd.run_narrow(Walk {
                tree,
                from,
                reach,
                skip,
                survey: self,
            });
        }
    }
}

/// Goes down the tree a level at a time, so that the nodes of a level are fetched into the cache together.
struct Walk<'a, F> {
    tree: &'a Tree,
    from: Option<[f32; 3]>,
    reach: f32,
    skip: F,
    survey: &'a mut Survey,
}

impl<F: Fn(u32) -> bool> Work for Walk<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let probe = Probe {
            from: self.from.unwrap_or_default(),
            squared_reach: squared_reach(self.reach),
            class: EVERY_TARGET,
        };
        let Some((leaves, branches)) = self.tree.levels().split_first() else {
            return;
        };
        let [mut nodes, mut next] = std::mem::take(&mut self.survey.nodes);
        let mut squares = Row([0.0; FAN]);
        nodes.clear();
        nodes.push(self.tree.root);
        for level in branches.iter().rev() {
            next.clear();
            for &node in &nodes {
                let near = level.near::<L, false>(lanes, node, &probe, &mut squares);
                each(near).for_each(|lane| next.push(level.children(node)[lane % FAN]));
            }
            std::mem::swap(&mut nodes, &mut next);
        }
        nodes.iter().for_each(|&leaf| leaves.prefetch::<true>(leaf));
        for &leaf in &nodes {
            let [x, y, z] = leaves.lows(leaf);
            let slots = leaves.children(leaf);
            for lane in each(leaves.near::<L, true>(lanes, leaf, &probe, &mut squares))
                .map(|lane| lane % FAN)
            {
                if !(self.skip)(slots[lane]) {
                    let position = self.from.map(|_| [x.0[lane], y.0[lane], z.0[lane]]);
                    self.survey.push(slots[lane], TargetRef::ABSENT, position);
                }
            }
        }
        self.survey.nodes = [nodes, next];
    }
}

impl KnownTargets<'_> {
    /// Surveys the shared targets in reach, known to the agent or not, and even the agent itself.
    pub fn survey_shared(&self, simd: Simd, reach: f32, survey: &mut Survey) {
        survey.clear();
        self.add_shared(simd, reach, |_| false, survey);
    }

    /// Surveys the targets that the agent knows.
    pub fn survey(&self, simd: Simd, reach: f32, survey: &mut Survey) {
        let store = self.of.store;
        let places = store.goals.places(self.agent());
        survey.clear();
        if self.of.has_sight {
            let own = self.own_slot();
            return survey.hold_memories(store.goals.at(places.clone()), places.start, |it| {
                it.set_aside || it.slot == own
            });
        }
        for (place, slot) in places.clone().map(|place| (place, store.goals[place].slot)) {
            if let Some((data, _)) = self.data_given(slot, Some(place)) {
                survey.push(slot, place, self.locate(store.slots[slot].id, data));
            }
        }
        let own = self.own_slot();
        let has_goal =
            |slot| !places.is_empty() && store.goals.place_among(places.clone(), slot).is_some();
        self.add_shared(simd, reach, |slot| slot == own || has_goal(slot), survey);
    }

    fn add_shared(
        &self,
        simd: Simd,
        reach: f32,
        skip: impl Fn(u32) -> bool + Copy,
        survey: &mut Survey,
    ) {
        let store = self.of.store;
        survey.add(simd, &store.placed, Some(self.position()), reach, skip);
        survey.add(simd, &store.placeless, None, 0.0, skip);
    }

    /// The agent's own slot, in a kind of agents.
    #[inline]
    pub fn own_slot(&self) -> u32 {
        let store = self.of.store;
        let slot = store.of_agents.then(|| store.slot(self.agent()));
        slot.flatten().unwrap_or(TargetRef::ABSENT)
    }
}
