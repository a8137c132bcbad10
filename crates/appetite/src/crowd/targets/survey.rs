//! All the targets around a point, laid out for vectors. Sight, hearing and measures start from this.

use super::classes::EVERY_TARGET;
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
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            slots: [0; BLOCK],
            goals: [0; BLOCK],
            positions: [Row::ZERO; 3],
            placeless: 0,
        }
    }
}

impl Batch {
    #[inline(always)]
    pub fn position(&self, lane: usize) -> Option<[f32; 3]> {
        let [x, y, z] = &self.positions;
        (self.placeless >> lane & 1 == 0).then_some([x.0[lane], y.0[lane], z.0[lane]])
    }

    /// The way from a point to each of the targets from `at`, and its length.
    #[inline(always)]
    pub fn ways<L: Lanes>(&self, lanes: L, at: usize, from: [f32; 3]) -> ([L; 3], L) {
        let [x, y, z] = &self.positions;
        let way = [
            lanes.load(x, at) - lanes.splat(from[0]),
            lanes.load(y, at) - lanes.splat(from[1]),
            lanes.load(z, at) - lanes.splat(from[2]),
        ];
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

    /// Each with how many targets it has.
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
    /// Surveys the shared targets around the agent, known to it or not.
    pub fn survey_shared(&self, simd: Simd, reach: f32, survey: &mut Survey) {
        survey.clear();
        self.add_shared(simd, reach, 0..0, survey);
    }

    /// Surveys the targets that the agent knows.
    pub fn survey(&self, simd: Simd, reach: f32, survey: &mut Survey) {
        let store = self.of.store;
        let places = store.goals.places(self.agent());
        survey.clear();
        if self.of.has_sight {
            let own = self.own_slot();
            for (place, goal) in places.map(|place| (place, &store.goals[place])) {
                if !goal.set_aside && goal.slot != own {
                    survey.push(goal.slot, place, goal.data.position);
                }
            }
            return;
        }
        for (place, slot) in places.clone().map(|place| (place, store.goals[place].slot)) {
            if let Some((data, _)) = self.data_given(slot, Some(place)) {
                survey.push(slot, place, self.locate(store.slots[slot].id, data));
            }
        }
        self.add_shared(simd, reach, places, survey);
    }

    /// Leaves out those that lie under these goals.
    fn add_shared(&self, simd: Simd, reach: f32, goals: std::ops::Range<u32>, survey: &mut Survey) {
        let store = self.of.store;
        let own = self.own_slot();
        let skip = |slot| {
            slot == own
                || !goals.is_empty() && store.goals.place_among(goals.clone(), slot).is_some()
        };
        survey.add(simd, &store.placed, Some(self.position()), reach, skip);
        survey.add(simd, &store.placeless, None, 0.0, skip);
    }

    /// The agent's own slot, in a kind of agents.
    #[inline]
    fn own_slot(&self) -> u32 {
        let store = self.of.store;
        let slot = store.of_agents.then(|| store.slot(self.agent()));
        slot.flatten().unwrap_or(TargetRef::ABSENT)
    }
}
