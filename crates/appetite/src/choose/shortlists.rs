//! The targets that one search found for a block of agents.

use super::scene::{BlockScene, TargetRef};
use crate::expr::Term;
use crate::lanes::{BLOCK, Bits, Lanes, Row, has};
use crate::score::Routine;

/// A list for each agent, kept as tiers: every agent's first target, then every agent's second.
#[derive(Default)]
pub(crate) struct Shortlists {
    /// Those past `len` are spare.
    tiers: Vec<Tier>,
    len: usize,
}

/// One target for each of some agents.
pub(crate) struct Tier {
    pub lanes: Bits,
    pub distances: Row,
    /// The bits of each slot, so that vectors can compare them.
    pub slots: Row,
    /// The agents that have a goal on their target, and those whose target is gone.
    pub with_goal: Bits,
    pub gone: Bits,
    /// Only those of `with_goal` are written.
    pub goals: [u32; BLOCK],
    /// The fields and percepts that have been read, and their values. Rows past the last field are spare.
    fields: Vec<Term>,
    values: Vec<Row>,
}

impl Shortlists {
    pub const LONGEST: usize = 64;

    #[inline]
    pub fn tiers(&self) -> &[Tier] {
        &self.tiers[..self.len]
    }

    #[inline]
    pub fn tiers_mut(&mut self) -> &mut [Tier] {
        &mut self.tiers[..self.len]
    }

    /// Opens the tier, if it is the next.
    #[inline]
    pub fn tier_mut(&mut self, rank: usize) -> &mut Tier {
        if rank == self.len {
            self.len += 1;
            self.tiers
                .resize_with(self.tiers.len().max(self.len), Tier::default);
            self.tiers[rank].clear();
        }
        &mut self.tiers[rank]
    }

    /// Fills one agent's empty list.
    #[inline]
    pub fn set(&mut self, lane: usize, targets: &[TargetRef]) {
        for (rank, &target) in targets.iter().enumerate() {
            self.tier_mut(rank).set(lane, target);
        }
    }

    /// Empties the lists of some agents, who have no goals in them.
    pub fn remove(&mut self, lanes: Bits) {
        self.tiers.iter_mut().for_each(|tier| tier.lanes &= !lanes);
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl Tier {
    #[inline]
    pub fn set(&mut self, lane: usize, target: TargetRef) {
        self.lanes |= 1 << lane;
        self.distances.0[lane] = target.distance;
        self.slots.0[lane] = f32::from_bits(target.slot);
        self.gone |= Bits::from(target.is_gone()) << lane;
        self.goals[lane] = target.goal;
        self.with_goal |= Bits::from(target.goal != TargetRef::ABSENT) << lane;
    }

    /// With no kind, the agent's action takes no target.
    pub fn get(&self, scene: &dyn BlockScene, kind: Option<usize>, lane: usize) -> TargetRef {
        kind.map_or(TargetRef::NOTHING, |kind| TargetRef {
            id: scene.target_id(kind, self.slot(lane)),
            distance: self.distances.0[lane],
            slot: self.slot(lane),
            goal: if has(self.with_goal, lane) {
                self.goals[lane]
            } else {
                TargetRef::ABSENT
            },
        })
    }

    #[inline]
    pub fn slot(&self, lane: usize) -> u32 {
        self.slots.0[lane].to_bits()
    }

    /// Reads those of a routine's fields and percepts that have not been read.
    #[inline]
    pub fn read_fields(&mut self, scene: &dyn BlockScene, kind: usize, routine: &Routine) {
        for &(term, _) in &routine.loads {
            if matches!(term, Term::Field(_) | Term::Percept(_)) && !self.fields.contains(&term) {
                let mut values = std::mem::take(&mut self.values);
                values.resize(values.len().max(self.fields.len() + 1), Row::ZERO);
                let row = &mut values[self.fields.len()];
                match term {
                    Term::Field(field) => scene.fields(self, kind, field, row),
                    Term::Percept(percept) => scene.percepts(self, kind, percept, row),
                    _ => {}
                }
                self.fields.push(term);
                self.values = values;
            }
        }
    }

    #[inline]
    pub fn field(&self, term: Term) -> Option<&Row> {
        Some(&self.values[self.fields.iter().position(|&it| it == term)?])
    }

    pub fn forget_fields(&mut self) {
        self.fields.clear();
    }

    /// The lanes from `at` that have the same slot in both tiers.
    #[inline(always)]
    pub fn same_slots<L: Lanes>(&self, other: &Self, lanes: L, at: usize) -> L::Mask {
        // The smallest floats may compare as 0.
        let base = f32::MIN_POSITIVE.to_bits();
        let own = lanes.load(&self.slots, at).extract(0, 0, !0, base);
        own.equals(lanes.load(&other.slots, at).extract(0, 0, !0, base))
    }

    pub fn clear(&mut self) {
        self.lanes = 0;
        self.with_goal = 0;
        self.gone = 0;
        self.forget_fields();
    }
}

impl Default for Tier {
    fn default() -> Self {
        Self {
            lanes: 0,
            distances: Row::ZERO,
            slots: Row::ZERO,
            gone: 0,
            with_goal: 0,
            goals: [0; BLOCK],
            fields: Vec::new(),
            values: Vec::new(),
        }
    }
}
