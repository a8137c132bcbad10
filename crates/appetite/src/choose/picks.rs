//! Needs for many agents at once: one agent to a lane, and a tier of possible picks at a time.
//!
//! All of this only spares single searches, and is for needs that are [independent](crate::score::Features).

use super::Chooser;
use super::reader::OptionRef;
use super::rules::{Blockers, Condition};
use super::scene::{Around, BlockScene};
use super::shortlists::{Shortlists, Tier};
use super::sweep::Block;
use crate::expr::Term;
use crate::lanes::{BLOCK, Bits, Row, each, those};

/// How many of the latest picks are tried for the next agents.
const SAMPLES: usize = 8;

/// How many more than `count` a need looks for, since others may be served first.
const SPARE: usize = 1;

#[derive(Default)]
pub(super) struct BlockPicks {
    /// The options' own targets.
    targets: Tier,
    lists: Shortlists,
    /// Each with the places of its action and its need. They may be stale, or another brain's.
    samples: Vec<((usize, usize), u32)>,
    /// For each need of the last action that was asked about, its tiers: nearest first.
    candidates: Vec<Candidates>,
}

/// For some agents, a target that could be picked.
struct Candidates {
    need: usize,
    lanes: Bits,
    slots: Row,
}

impl BlockPicks {
    /// One agent's candidates, need by need and nearest first, each as the place of its need and a slot.
    #[inline]
    pub fn candidates(&self, lane: usize) -> impl Iterator<Item = (u8, u32)> {
        let tiers = self.candidates.iter();
        let tiers = tiers.filter(move |tier| tier.lanes >> lane & 1 != 0);
        tiers.map(move |tier| (tier.need as u8, tier.slots.0[lane].to_bits()))
    }
}

impl Chooser<'_, '_> {
    /// Those of these agents whose best option, which is of this action, can have its needs.
    ///
    /// Which targets they take is settled when they are served. Until then any will do, so those that
    /// others have found are tried before a search.
    pub(super) fn supplied(
        &mut self,
        scene: &dyn BlockScene,
        action: usize,
        lanes: Bits,
        columns: &[Row],
    ) -> Bits {
        let mut picks = std::mem::take(&mut self.scratch.picks).unwrap_or_default();
        self.read_targets(
            scene,
            action,
            lanes,
            &self.scratch.sweep.best.slots,
            &mut picks.targets,
        );
        let mut supplied = lanes & !self.scratch.sweep.may_be_barred;
        for place in 0..self.brain.actions[action].needs.len() {
            supplied = self.met_by_samples(scene, (action, place), supplied, &mut picks, columns);
        }
        let rest = lanes & !supplied;
        if self.is_worth_a_block(rest) {
            supplied |= self.list_candidates(scene, action, rest, &mut picks, columns);
            for lane in each(rest) {
                let found = picks
                    .candidates
                    .iter()
                    .filter(|it| it.lanes >> lane & 1 != 0);
                let found = found.map(|it| ((action, it.need), it.slots.0[lane].to_bits()));
                found.for_each(|sample| add_sample(&mut picks.samples, sample));
            }
        }
        let kind = self.brain.actions[action].kind;
        supplied |= those(lanes & !supplied, |lane| {
            let option = OptionRef::new(lane, action, picks.targets.get(scene, kind, lane));
            let is_filled = self.fill(&option, false).is_ok();
            for supply in &self.scratch.needs.supplies {
                let need = supply.need.map_or(0, usize::from);
                add_sample(&mut picks.samples, ((action, need), supply.target.slot));
            }
            is_filled
        });
        self.scratch.picks = Some(picks);
        supplied
    }

    /// For agents who are soon to be served, each with the slot of its option's target. Leaves what each could
    /// pick in [`Scratch::candidates`](super::Scratch::candidates).
    pub fn foresee_picks(&mut self, action: usize, slots: &[u32; BLOCK]) {
        let mut picks = std::mem::take(&mut self.scratch.picks).unwrap_or_default();
        picks.candidates.clear();
        if let Some(scene) = self.scene.together() {
            self.prepare();
            let mut spare = std::mem::take(&mut self.scratch.columns);
            let columns = self.scene.columns(&mut spare);
            let lanes = self.scene.present();
            self.read_targets(scene, action, lanes, slots, &mut picks.targets);
            self.list_candidates(scene, action, lanes, &mut picks, columns);
            self.scratch.columns = spare;
        }
        self.scratch.picks = Some(picks);
    }

    fn read_targets(
        &self,
        scene: &dyn BlockScene,
        action: usize,
        lanes: Bits,
        slots: &[u32; BLOCK],
        targets: &mut Tier,
    ) {
        targets.clear();
        if let Some(kind) = self.brain.actions[action].kind {
            scene.targets(kind, lanes, slots, targets);
            for routine in self.programs.needs[action].iter().flatten() {
                targets.read_fields(scene, kind, routine);
            }
        }
    }

    fn met_by_samples(
        &mut self,
        scene: &dyn BlockScene,
        (action, place): (usize, usize),
        lanes: Bits,
        picks: &mut BlockPicks,
        columns: &[Row],
    ) -> Bits {
        let need = &self.brain.actions[action].needs[place];
        if need.within.is_some() || need.count > 1 {
            return 0;
        }
        let search = self.search_for_need(action, place);
        let mut unmet = lanes;
        for &(owner, slot) in picks.samples.iter().rev() {
            if unmet != 0 && owner == (action, place) && scene.is_open_to_all(search, slot) {
                picks.lists.clear();
                let tier = picks.lists.tier_mut(0);
                tier.lanes = unmet;
                tier.slots = Row([f32::from_bits(slot); BLOCK]);
                unmet &= !self
                    .passing(scene, (action, place), &picks.targets, tier, columns)
                    .0;
            }
        }
        lanes & !unmet
    }

    /// Lists the nearest targets that each agent could pick. Gives the agents for whom every need has enough.
    fn list_candidates(
        &mut self,
        scene: &dyn BlockScene,
        action: usize,
        lanes: Bits,
        picks: &mut BlockPicks,
        columns: &[Row],
    ) -> Bits {
        let definition = &self.brain.actions[action];
        let mut supplied = lanes & !self.scratch.sweep.may_be_barred;
        picks.candidates.clear();
        for (place, need) in definition.needs.iter().enumerate() {
            let mut search = self.search_for_need(action, place);
            search.limit = search
                .limit
                .max(need.count + SPARE)
                .min(Shortlists::LONGEST / 2);
            let around = match definition.kind.filter(|_| !need.from_agent) {
                Some(kind) => Around::Targets(kind, &picks.targets),
                None => Around::Agents(None),
            };
            picks.lists.clear();
            let within = Row([search.within; BLOCK]);
            let mut looking = scene.nearby(supplied, search, &within, around, &mut picks.lists);
            // For each count up to what is wanted, the agents who have found more than that.
            let mut more_than = [0; Shortlists::LONGEST + SPARE];
            let more_than = &mut more_than[..need.count + SPARE];
            for tier in picks.lists.tiers_mut() {
                tier.lanes &= looking;
                if tier.lanes == 0 {
                    break;
                }
                let (passing, unknown) =
                    self.passing(scene, (action, place), &picks.targets, tier, columns);
                picks.candidates.push(Candidates {
                    need: place,
                    lanes: passing,
                    slots: tier.slots,
                });
                more_than.iter_mut().fold(passing, |carry, more| {
                    std::mem::replace(more, *more | carry) & passing
                });
                looking &= !(unknown | more_than[need.count + SPARE - 1]);
            }
            supplied &= more_than[need.count - 1];
        }
        supplied
    }

    /// The agents who could pick their target of a tier, and those for whom only a single choice can tell.
    fn passing(
        &mut self,
        scene: &dyn BlockScene,
        (action, place): (usize, usize),
        targets: &Tier,
        picks: &Tier,
        columns: &[Row],
    ) -> (Bits, Bits) {
        let definition = &self.brain.actions[action];
        let kind = definition.needs[place].kind;
        let mut lanes = picks.lanes;
        if definition.kind == Some(kind) {
            lanes = those(lanes, |lane| picks.slot(lane) != targets.slot(lane));
        }
        let Some(routine) = &self.programs.needs[action][place] else {
            return (lanes, 0);
        };
        let rows = &mut self.scratch.rows;
        let block = Block::new(self.brain, self.programs, self.scene, &None);
        block.load(routine, action, 0, Some(targets), rows);
        for &(term, register) in &routine.loads {
            if let Term::Pick { field, .. } = term {
                scene.fields(picks, kind, field.into(), &mut rows[register]);
            }
        }
        self.scratch.batch.reset(routine, Blockers::default());
        self.judge_loaded(action, routine, columns, self.scene.count(), false);
        let verdict = &self.scratch.batch;
        let unknown = verdict.nan_conditions[Condition::When as usize];
        (lanes & !verdict.blockers.when_fails, lanes & unknown)
    }
}

fn add_sample(samples: &mut Vec<((usize, usize), u32)>, sample: ((usize, usize), u32)) {
    if samples.len() == SAMPLES {
        samples.remove(0);
    }
    samples.push(sample);
}
