//! All the targets around a point, laid out for vectors. Sight, hearing and measures start from this.

use super::classes::EVERY_TARGET;
use super::known::KnownTargets;
use super::node::{FAN, Probe, squared_length, squared_reach};
use super::tree::Tree;
use crate::choose::TargetRef;
use crate::lanes::{BLOCK, Lanes, Row, Simd, Work, each, those};

/// It may also hold some that are farther than was asked for, and they are in no order that a result may depend on.
#[derive(Default)]
pub(crate) struct Survey {
    /// Those past the first `used` are spare.
    batches: Vec<Batch>,
    used: usize,
    /// Room for the nodes of two levels.
    nodes: [Vec<u32>; 2],
}

pub(crate) struct Batch {
    pub slots: [u32; BLOCK],
    pub goals: [u32; BLOCK],
    /// NaN for those that are at distance 0 from everything.
    pub positions: [Row; 3],
    /// How many lanes have a target. Never 0.
    count: usize,
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            slots: [0; BLOCK],
            goals: [0; BLOCK],
            positions: [Row::ZERO; 3],
            count: 0,
        }
    }
}

impl Batch {
    #[inline(always)]
    pub fn position(&self, lane: usize) -> Option<[f32; 3]> {
        let [x, y, z] = &self.positions;
        (!x.0[lane].is_nan()).then_some([x.0[lane], y.0[lane], z.0[lane]])
    }

    #[inline(always)]
    fn put(&mut self, lane: usize, slot: u32, goal: u32, position: Option<[f32; 3]>) {
        let (lane, [x, y, z]) = (lane % BLOCK, &mut self.positions);
        [x.0[lane], y.0[lane], z.0[lane]] = position.unwrap_or([f32::NAN; 3]);
        (self.slots[lane], self.goals[lane]) = (slot, goal);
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
        (way, L::select(way[0].is_nan(), lanes.splat(0.0), length))
    }
}

impl Survey {
    #[inline]
    pub fn clear(&mut self) {
        self.used = 0;
    }

    /// Each with how many of its lanes are in use.
    #[inline]
    pub fn batches(&self) -> impl ExactSizeIterator<Item = (&Batch, usize)> {
        let batches = self.batches[..self.used].iter();
        batches.map(|batch| (batch, batch.count.min(BLOCK)))
    }

    /// The batch and the lane of each.
    #[inline]
    pub fn targets(&self) -> impl Iterator<Item = (&Batch, usize)> {
        self.batches()
            .flat_map(|(batch, count)| (0..count).map(move |lane| (batch, lane)))
    }

    #[inline(always)]
    fn push(&mut self, slot: u32, goal: u32, position: Option<[f32; 3]>) {
        let batch = self.batch_with_room(1);
        batch.put(batch.count, slot, goal, position);
        batch.count += 1;
    }

    #[inline(always)]
    fn batch_with_room(&mut self, room: usize) -> &mut Batch {
        let last = self.batches[..self.used].last();
        if last.is_none_or(|it| it.count + room > BLOCK) {
            self.open_batch();
        }
        &mut self.batches[self.used - 1]
    }

    #[inline(never)]
    fn open_batch(&mut self) {
        if self.used == self.batches.len() {
            self.batches.push(Batch::default());
        }
        self.batches[self.used].count = 0;
        self.used += 1;
    }

    /// Adds a tree's entries that are within reach of a point, but for those to `skip`. With no point, they have no position.
    #[inline]
    pub fn add(
        &mut self,
        simd: Simd,
        tree: &Tree,
        from: Option<[f32; 3]>,
        reach: f32,
        skip: Option<&dyn Fn(u32) -> bool>,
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
struct Walk<'a> {
    tree: &'a Tree,
    from: Option<[f32; 3]>,
    reach: f32,
    skip: Option<&'a dyn Fn(u32) -> bool>,
    survey: &'a mut Survey,
}

impl Work for Walk<'_> {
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
            let near = leaves.near::<L, true>(lanes, leaf, &probe, &mut squares);
            let near = match &self.skip {
                Some(skip) => those(near, |lane| !skip(slots[lane % FAN])),
                None => near,
            };
            if near == 0 {
                continue;
            }
            let batch = self.survey.batch_with_room(near.count_ones() as usize);
            let mut count = batch.count;
            for lane in each(near).map(|lane| lane % FAN) {
                let position = self.from.map(|_| [x.0[lane], y.0[lane], z.0[lane]]);
                batch.put(count, slots[lane], TargetRef::ABSENT, position);
                count += 1;
            }
            batch.count = count;
        }
        self.survey.nodes = [nodes, next];
    }
}

impl KnownTargets<'_> {
    /// Surveys the shared targets in reach, known to the agent or not, and even the agent itself.
    pub fn survey_shared(&self, simd: Simd, reach: f32, survey: &mut Survey) {
        survey.clear();
        self.add_shared(simd, reach, None, survey);
    }

    /// Surveys the targets that the agent knows.
    pub fn survey(&self, simd: Simd, reach: f32, survey: &mut Survey) {
        let store = self.of.store;
        let places = store.goals.places(self.agent());
        let own = store.own_slot(self.agent(), TargetRef::ABSENT);
        survey.clear();
        if self.of.has_sight {
            for (memory, place) in store.goals.locations(places.clone()).iter().zip(places) {
                if store.goals.is_known(place, own) {
                    survey.push(memory.slot, place, memory.position());
                }
            }
            return;
        }
        for (place, slot) in places
            .clone()
            .map(|place| (place, store.goals.location(place).slot))
        {
            if let Some((data, _)) = self.data_given(slot, Some(place)) {
                survey.push(slot, place, self.locate(store.slots[slot].id, data));
            }
        }
        let skip = |slot| slot == own || store.goals.place_among(places.clone(), slot).is_some();
        let may_skip = store.of_agents || !places.is_empty();
        self.add_shared(simd, reach, may_skip.then_some(&skip), survey);
    }

    fn add_shared(
        &self,
        simd: Simd,
        reach: f32,
        skip: Option<&dyn Fn(u32) -> bool>,
        survey: &mut Survey,
    ) {
        let store = self.of.store;
        survey.add(simd, &store.placed, Some(self.position()), reach, skip);
        survey.add(simd, &store.placeless, None, 0.0, skip);
    }
}
