//! Gathers the targets within reach of each of a block of agents.
//!
//! All the agents go down the tree together, a level at a time. So no branch depends on a distance,
//! and each node is fetched into the cache well before it is read.

use super::node::{FAN, Level, Place, Probe};
use super::tree::Tree;
use crate::choose::{Shortlists, TargetRef};
use crate::lanes::{BLOCK, Bits, Lanes, Row, Work, each};

/// The most targets that one agent can gather, and the most nodes that it can visit on a level.
pub(super) const MOST: usize = Shortlists::LONGEST;
/// How many visits go through each stage together. Their nodes fit in the fastest cache.
const BATCH: usize = 32;
/// How many visits ahead their nodes are fetched.
const AHEAD: usize = 12;

/// Row `n` has each agent's `n`th find.
pub(super) struct Finds {
    /// As bits.
    pub slots: [Row; MOST],
    /// The squares of the distances.
    pub squares: [Row; MOST],
    pub counts: [u8; BLOCK],
}

/// Adds to the finds. Gives the agents that met too many nodes or targets.
pub(super) struct Gather<'a> {
    pub tree: &'a Tree,
    pub lanes: Bits,
    pub probes: &'a [Probe; BLOCK],
    /// Where each agent is in the tree itself, in a kind of agents.
    pub own_places: Option<&'a [Place; BLOCK]>,
    pub finds: &'a mut Finds,
    /// Room for the visits of two levels.
    pub visits: &'a mut [Vec<Visit>; 2],
}

/// One agent's look at one node.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    node: u32,
    agent: u32,
}

/// What a batch of visits has found.
struct Batch {
    squares: [Row<FAN>; BATCH],
    children: [[u32; FAN]; BATCH],
    near: [u16; BATCH],
    /// With room to write a whole byte's past the end.
    hits: [Hit; BATCH * FAN + 8],
}

/// An entry that is within reach. Its low half says where it is in the batch, and its high half where it goes in the finds.
#[derive(Clone, Copy)]
struct Hit(u32);

impl Work for Gather<'_> {
    type Output = Bits;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Bits {
        let [visits, next_visits] = self.visits;
        visits.clear();
        visits.extend(each(self.lanes).map(|agent| Visit {
            node: self.tree.root,
            agent: agent as u32,
        }));
        let mut crowded = 0;
        let mut batch = Batch {
            squares: [Row([0.0; FAN]); BATCH],
            children: [[0; FAN]; BATCH],
            near: [0; BATCH],
            hits: [Hit(0); _],
        };
        let Some((leaves, branches)) = self.tree.levels().split_first() else {
            return 0;
        };

        for level in branches.iter().rev() {
            let mut counts = [0; BLOCK];
            next_visits.clear();
            for (start, batched) in (0..).step_by(BATCH).zip(visits.chunks(BATCH)) {
                batch.measure::<L, false>(lanes, level, &visits[start..], self.probes);
                let hits = batch.list_hits(batched, &mut counts, &mut crowded);
                next_visits.extend(batch.hits[..hits].iter().map(|hit| Visit {
                    node: batch.children[hit.visit()][hit.lane()],
                    agent: hit.agent() as u32,
                }));
            }
            if crowded != 0 {
                next_visits.retain(|visit| crowded >> visit.agent & 1 == 0);
            }
            std::mem::swap(visits, next_visits);
        }

        let finds = self.finds;
        for (start, batched) in (0..).step_by(BATCH).zip(visits.chunks(BATCH)) {
            batch.measure::<L, true>(lanes, leaves, &visits[start..], self.probes);
            if let Some(own_places) = self.own_places {
                for (visit, near) in batched.iter().zip(&mut batch.near) {
                    let own = own_places[visit.agent()];
                    *near &= !(u16::from(own.node() == visit.node) << own.lane());
                }
            }
            let hits = batch.list_hits(batched, &mut finds.counts, &mut crowded);
            for hit in &batch.hits[..hits] {
                let slot = batch.children[hit.visit()][hit.lane()];
                finds.slots[hit.earlier()].0[hit.agent()] = f32::from_bits(slot);
                finds.squares[hit.earlier()].0[hit.agent()] =
                    batch.squares[hit.visit()].0[hit.lane()];
            }
        }
        crowded
    }
}

impl Finds {
    /// The slot and the distance of each of an agent's finds.
    #[inline]
    pub fn of(&self, agent: usize) -> impl Iterator<Item = (u32, f32)> {
        let rows = self
            .slots
            .iter()
            .zip(&self.squares)
            .take(self.counts[agent].into());
        rows.map(move |(slots, squares)| (slots.0[agent].to_bits(), squares.0[agent].sqrt()))
    }

    /// Adds a target that an agent knows of apart from the tree. Says whether there was room.
    #[inline]
    pub fn add(&mut self, agent: usize, target: TargetRef) -> bool {
        let row = usize::from(self.counts[agent]);
        if row < MOST {
            self.slots[row].0[agent] = f32::from_bits(target.slot);
            // The root of a rounded square is the very number.
            self.squares[row].0[agent] = target.distance * target.distance;
            self.counts[agent] += 1;
        }
        row < MOST
    }
}

impl Visit {
    #[inline(always)]
    fn agent(self) -> usize {
        self.agent as usize % BLOCK
    }
}

impl Batch {
    /// Measures for the first batch of these visits.
    #[inline(always)]
    fn measure<L: Lanes, const LEAVES: bool>(
        &mut self,
        lanes: L,
        level: &Level,
        visits: &[Visit],
        probes: &[Probe; BLOCK],
    ) {
        let is_large = level.is_large();
        for (at, visit) in visits.iter().take(BATCH).enumerate() {
            if let Some(later) = visits.get(at + AHEAD).filter(|_| is_large) {
                level.prefetch::<LEAVES>(later.node);
            }
            let (probe, squares) = (&probes[visit.agent()], &mut self.squares[at]);
            self.near[at] = level.near::<L, LEAVES>(lanes, visit.node, probe, squares) as u16;
            self.children[at] = *level.children(visit.node);
        }
    }

    /// Lists the entries that are near, and counts them for each agent. Says how many there are.
    #[inline(always)]
    fn list_hits(
        &mut self,
        visits: &[Visit],
        counts: &mut [u8; BLOCK],
        crowded: &mut Bits,
    ) -> usize {
        let mut hits = 0;
        for (number, visit) in visits.iter().take(BATCH).enumerate() {
            let near = self.near[number];
            let count = &mut counts[visit.agent()];
            let mut earlier = usize::from(*count);
            if earlier + near.count_ones() as usize > MOST {
                *crowded |= 1 << visit.agent();
                continue;
            }
            for (half, byte) in near.to_le_bytes().into_iter().enumerate() {
                let Hit(first) = Hit::new(number, 8 * half, earlier, visit.agent());
                let room = &mut self.hits[hits % (BATCH * FAN)..][..8];
                for (hit, offset) in room.iter_mut().zip(&Hit::OF_BYTE[usize::from(byte)]) {
                    *hit = Hit(first + offset.0);
                }
                hits += byte.count_ones() as usize;
                earlier += byte.count_ones() as usize;
            }
            *count = earlier as u8;
        }
        hits
    }
}

impl Hit {
    /// For each byte, the hits of its set bits. Writing eight at a time leaves no branch to mispredict.
    const OF_BYTE: &[[Self; 8]; 256] = &{
        let mut hits = [[Self(0); 8]; 256];
        let mut byte = 0;
        while byte < hits.len() {
            let (mut left, mut earlier) = (byte, 0);
            while left != 0 {
                hits[byte][earlier] = Self::new(0, left.trailing_zeros() as usize, earlier, 0);
                left &= left - 1;
                earlier += 1;
            }
            byte += 1;
        }
        hits
    };

    /// `earlier` is how many hits the agent had before.
    #[inline(always)]
    const fn new(visit: usize, lane: usize, earlier: usize, agent: usize) -> Self {
        Self(((earlier * BLOCK + agent) << 16 | (visit * FAN + lane)) as u32)
    }

    #[inline(always)]
    fn lane(self) -> usize {
        self.0 as usize % FAN
    }

    #[inline(always)]
    fn visit(self) -> usize {
        self.0 as usize / FAN % BATCH
    }

    #[inline(always)]
    fn agent(self) -> usize {
        (self.0 >> 16) as usize % BLOCK
    }

    #[inline(always)]
    fn earlier(self) -> usize {
        (self.0 >> 16) as usize / BLOCK % MOST
    }
}
