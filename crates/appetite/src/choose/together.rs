//! The second pass, for many agents at once: one agent to a lane, and a tier of their targets at a time.
//!
//! It settles the actions that need no lazy value and no draw. Whatever is unusual, such as a bar or a NaN,
//! is left open for the agent to deliberate on. Either way the choice is the same, as are the fetches and the faults.

use super::rules::{Blockers, Rank, Verdict, clears};
use super::scene::{Around, BlockScene, Search};
use super::shortlists::{Shortlists, Tier};
use super::sweep::{Best, Block};
use super::{Changes, Chooser};
use crate::lanes::{BLOCK, Bits, Lanes, Row, Work, each, has, spans, those};

/// Scoring a block's tiers costs about as much as deliberating for one agent in this many.
const WORTH_A_BLOCK: usize = 16;
/// Where conditions can pass over targets, this many times `nearest` are found, which is usually enough.
const SURPLUS: usize = 3;

/// What this pass keeps for one block.
#[derive(Default)]
pub(super) struct Together {
    /// How each agent's running option competes. Below anything, where there is none or it has lapsed.
    incumbents: Rank<Row>,
    running_targets: Tier,
    /// For each of the brain's lookups.
    searches: Vec<Searched>,
}

#[derive(Default)]
struct Searched {
    /// `None` until some action needs it.
    search: Option<Search>,
    /// The agents whose targets are in the lists.
    listed: Bits,
    lists: Shortlists,
}

impl Together {
    /// Visits the kind and slot of each target that an agent looked at because it had room.
    #[inline]
    pub fn each_target_with_room(&self, lane: usize, mut visit: impl FnMut(usize, u32)) {
        for searched in &self.searches {
            if let Some(search) = searched.search.filter(|search| search.needs_room) {
                let tiers = searched.lists.tiers().iter();
                for tier in tiers.take_while(|tier| has(tier.lanes, lane)) {
                    visit(search.kind, tier.slot(lane));
                }
            }
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.searches.iter_mut().for_each(|it| it.search = None);
    }
}

impl Chooser<'_, '_> {
    /// Settles what it can for these agents, and says for which of them that makes the whole choice.
    #[inline(never)]
    pub(super) fn choose_together(&mut self, lanes: Bits, changes: &mut Changes) -> Bits {
        let Some(scene) = self
            .scene
            .together()
            .filter(|_| self.is_worth_a_block(lanes))
        else {
            return 0;
        };
        let mut spare = std::mem::take(&mut self.scratch.columns);
        let columns = self.scene.columns(&mut spare);
        let (lanes, lapsed) = self.judge_incumbents(scene, lanes, columns);
        let unbarred = lanes & !self.scratch.sweep.may_be_barred;
        for &place in &self.programs.targeted {
            let mut wanted = self.could_win(place, unbarred);
            let has_needs = self.brain.actions[place].has_needs();
            if has_needs {
                let lacking = self.lacking_supplies(wanted, place);
                self.scratch.sweep.verdicts[place].eligible &= !lacking;
                wanted &= !lacking;
            }
            if self.is_worth_a_block(wanted)
                && self.can_start_together(place)
                && let Some(lookup) = self.search_together(scene, place, unbarred)
            {
                match has_needs {
                    true => self.settle_action_with_needs(scene, place, lookup, wanted, columns),
                    false => self.settle_action(scene, place, lookup, wanted, columns),
                }
            }
        }
        self.scratch.columns = spare;

        let places = 0..self.brain.actions.len();
        let chosen = places.fold(lanes, |lanes, place| lanes & !self.could_win(place, lanes));
        let (sweep, incumbents) = (&self.scratch.sweep, &self.scratch.together.incumbents);
        let beaten = those(chosen, |lane| {
            sweep.leader(lane).is_some() & sweep.leader_rank(lane).beats(incumbents.get(lane))
        });
        changes.lapsed |= chosen & lapsed;
        changes.swept |= chosen & lapsed | beaten;
        chosen
    }

    fn can_score_together(&self, action: usize) -> bool {
        !self.is_lazy(action) && !self.programs.features[action].is_solitary
    }

    fn can_start_together(&self, action: usize) -> bool {
        self.can_score_together(action) && self.programs.features[action].has_independent_needs
    }

    pub(super) fn is_worth_a_block(&self, lanes: Bits) -> bool {
        lanes.count_ones() as usize > 1 + self.scene.count() / WORTH_A_BLOCK
    }

    /// Ranks the running options. Gives the agents for whom that was plain, and those whose option has lapsed.
    fn judge_incumbents(
        &mut self,
        scene: &dyn BlockScene,
        mut lanes: Bits,
        columns: &[Row],
    ) -> (Bits, Bits) {
        self.scratch.together.incumbents.reset();
        self.scratch.together.running_targets.clear();
        let needs_progress = self.programs.needs_progress || self.scene.may_be_lucky();
        let mut lapsed = 0;
        for (place, action) in self.brain.actions.iter().enumerate() {
            let runners = lanes & self.scratch.sweep.runners[place];
            if runners == 0 {
                continue;
            }
            let verdict = if action.kind.is_none() {
                &self.scratch.sweep.verdicts[place]
            } else if !self.can_score_together(place) {
                lanes &= !runners;
                continue;
            } else {
                self.judge_running_targets(scene, place, runners, columns);
                &self.scratch.batch
            };
            let unusual = verdict.doubtful() | verdict.faulty | verdict.blockers.require_fails;
            lanes &= !(runners & unusual);
            for lane in each(runners & !unusual) {
                let progress = needs_progress.then(|| self.scene.progress(lane));
                let incumbent = verdict.incumbent(lane, action, progress.as_ref());
                if incumbent.eligible {
                    self.scratch.together.incumbents.set(lane, incumbent.rank);
                } else {
                    lapsed |= 1 << lane;
                }
            }
        }
        (lanes, lapsed)
    }

    /// Leaves the verdict in `batch`.
    fn judge_running_targets(
        &mut self,
        scene: &dyn BlockScene,
        place: usize,
        runners: Bits,
        columns: &[Row],
    ) {
        let scratch = &mut *self.scratch;
        let targets = &mut scratch.together.running_targets;
        scene.running_targets(place, runners, targets);
        let routine = &self.programs.across[place];
        targets.forget_fields();
        // The tier also has the targets of earlier actions, which may be of other kinds.
        let all = std::mem::replace(&mut targets.lanes, runners);
        self.brain.actions[place]
            .kind
            .inspect(|&kind| targets.read_fields(scene, kind, routine));
        targets.lanes = all;
        let block = Block::new(self.brain, self.programs, self.scene, &None);
        block.load(routine, place, runners, Some(targets), &mut scratch.rows);
        let blockers = Blockers {
            disabled: scratch.sweep.disabled[place],
            ..Blockers::default()
        };
        scratch.batch.reset(routine, blockers);
        self.judge_loaded(place, routine, columns, self.scene.count(), false);
    }

    /// Those of these agents for whom an action is open, and not ruled out by its bound.
    #[inline]
    fn could_win(&self, place: usize, lanes: Bits) -> Bits {
        let verdict = &self.scratch.sweep.verdicts[place];
        let open = lanes & verdict.doubtful() & verdict.eligible;
        if open == 0 {
            return 0;
        }
        let work = CouldWin {
            bound: verdict,
            leaders: &self.scratch.sweep.best.rank,
            incumbents: &self.scratch.together.incumbents,
        };
        open & self.simd.run(BLOCK, work)
    }

    /// Lets each agent's best option of an action challenge its leader, and closes the action for it.
    fn settle_action(
        &mut self,
        scene: &dyn BlockScene,
        place: usize,
        lookup: usize,
        lanes: Bits,
        columns: &[Row],
    ) {
        let scratch = &mut *self.scratch;
        let searched = &mut scratch.together.searches[lookup];
        let Some(search) = searched.search else {
            return;
        };
        for tier in searched.lists.tiers_mut() {
            tier.read_fields(scene, search.kind, &self.programs.across[place]);
        }
        let work = Tiers {
            scene,
            block: Block::new(self.brain, self.programs, self.scene, &None),
            place,
            search,
            lanes: lanes & searched.listed,
            tiers: searched.lists.tiers(),
            runners: scratch.sweep.runners[place],
            running_targets: &scratch.together.running_targets,
            columns,
            rows: &mut scratch.rows,
            verdict: &mut scratch.batch,
            leaders: &mut scratch.sweep.best,
        };
        let settled = self.simd.run(self.scene.count(), work);
        scratch.sweep.verdicts[place].eligible &= !settled;
    }

    /// The action stays open for an agent that would start it, and cannot have its best option's needs.
    fn settle_action_with_needs(
        &mut self,
        scene: &dyn BlockScene,
        place: usize,
        lookup: usize,
        lanes: Bits,
        columns: &[Row],
    ) {
        let before = self.scratch.sweep.best.clone();
        self.settle_action(scene, place, lookup, lanes, columns);
        let (sweep, incumbents) = (&self.scratch.sweep, &self.scratch.together.incumbents);
        let starters = those(lanes, |lane| {
            sweep.leader(lane) == Some(place) && sweep.leader_rank(lane).beats(incumbents.get(lane))
        });
        let lacking = starters & !self.supplied(scene, place, starters, columns);
        self.scratch.sweep.verdicts[place].eligible |= lacking;
        each(lacking).for_each(|lane| self.scratch.sweep.best.restore(lane, &before));
    }

    /// Makes an action's search, unless that is done, for all of these agents who may need it. Gives its lookup.
    fn search_together(
        &mut self,
        scene: &dyn BlockScene,
        place: usize,
        lanes: Bits,
    ) -> Option<usize> {
        let lookups = &self.programs.lookups;
        let number = lookups.of_action[place]?;
        let searches = &mut self.scratch.together.searches;
        searches.resize_with(searches.len().max(number + 1), Searched::default);
        if searches[number].search.is_some() {
            return Some(number);
        }

        let lookup = &lookups.all[number];
        let mut search = self.search_for(place)?;
        if let Some(nearest) = lookup.nearest {
            let surplus = if lookup.may_pass_over { SURPLUS } else { 1 };
            search.limit = nearest.saturating_mul(surplus).min(Shortlists::LONGEST / 2);
            if search.limit < nearest {
                return None;
            }
        }
        let sharers = lookups.actions[number]
            .iter()
            .filter(|&&it| self.can_start_together(it));
        let lanes = sharers.fold(0, |wanted, &it| {
            wanted | self.could_win(it, lanes & !wanted)
        });
        let mut within = Row([search.within; BLOCK]);
        for lane in each(if lookup.reaches.is_empty() { 0 } else { lanes }) {
            within.0[lane] = self.reach(lane, place);
        }
        let together = &mut self.scratch.together;
        let searched = &mut together.searches[number];
        searched.search = Some(search);
        searched.lists.clear();
        searched.listed = scene.nearby(
            lanes,
            search,
            &within,
            Around::Agents(Some(&together.running_targets)),
            &mut searched.lists,
        );
        Some(number)
    }
}

struct CouldWin<'a> {
    bound: &'a Verdict,
    leaders: &'a Rank<Row>,
    incumbents: &'a Rank<Row>,
}

impl Work for CouldWin<'_> {
    type Output = Bits;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Bits {
        let mut could_win = 0;
        for at in spans::<L>(BLOCK) {
            let bound = self.bound.ranks(lanes, at);
            // An earlier action would win a tie with the leader, but nothing wins one with the running option.
            let stands = bound.beats(self.incumbents.load(lanes, at))
                & !self.leaders.load(lanes, at).beats(bound);
            could_win |= L::bits(stands) << at;
        }
        could_win
    }
}

/// Scores one action on each tier. Gives the agents for whom that settles it.
struct Tiers<'a> {
    scene: &'a dyn BlockScene,
    block: Block<'a>,
    place: usize,
    search: Search,
    lanes: Bits,
    tiers: &'a [Tier],
    runners: Bits,
    running_targets: &'a Tier,
    columns: &'a [Row],
    rows: &'a mut [Row],
    verdict: &'a mut Verdict,
    leaders: &'a mut Best,
}

impl Work for Tiers<'_> {
    type Output = Bits;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Bits {
        let Self {
            block,
            place,
            tiers,
            rows,
            verdict,
            ..
        } = self;
        let action = &block.brain.actions[place];
        let routine = &block.programs.across[place];
        let count = block.scene.count();
        let mut settled = self.lanes;
        let mut quota = Quota::new(self.lanes, action.nearest);
        let mut best = Rank::<Row>::default();
        let mut best_tiers = Row::ZERO;
        best.reset();

        for (rank, tier) in tiers.iter().enumerate() {
            let present = tier.lanes & quota.unmet;
            if present == 0 {
                break;
            }
            block.load(routine, place, 0, Some(tier), rows);
            routine.run(lanes, count, &block.programs.kernels, self.columns, rows);
            verdict.reset(routine, Blockers::default());
            let (mut ongoing, mut tied) = (0, 0);
            for at in spans::<L>(count) {
                let scores = verdict.read(lanes, routine, rows, at, false);
                ongoing |=
                    L::bits(tier.same_slots(self.running_targets, lanes, at)) << at & self.runners;
                let others = present & verdict.blockers.usable() & !ongoing;
                let option = Rank {
                    priority: scores.priority,
                    competes: scores.score,
                };
                let eligible = lanes.mask(others >> at) & clears(action, scores.score);
                let so_far = best.load(lanes, at);
                let wins = eligible & option.beats(so_far);
                best.store_where(wins, option, at);
                let rank = lanes.splat(rank as f32);
                L::select(wins, rank, lanes.load(&best_tiers, at)).store(&mut best_tiers, at);
                if L::any(eligible & option.ties(so_far)) {
                    tied |= L::bits(eligible & option.ties(so_far)) << at;
                }
            }
            quota.count(present & (verdict.blockers.usable() | ongoing));
            for lane in each(tied) {
                let id = |tier: &Tier| self.scene.target_id(self.search.kind, tier.slot(lane));
                if id(tier) < id(&tiers[best_tiers.0[lane] as usize]) {
                    best_tiers.0[lane] = rank as f32;
                }
            }
            settled &= !(verdict.faulty & present);
        }

        // A list that is full may have been cut short of a target that these agents want.
        let last = tiers.get(self.search.limit - 1);
        settled &= !(quota.unmet & last.map_or(0, |tier| tier.lanes));
        let slot = |lane: usize| tiers[best_tiers.0[lane] as usize].slot(lane);
        self.leaders
            .challenge_late(lanes, place, &best, settled, slot);
        settled
    }
}

/// Counts each agent's usable targets up to `nearest`, in binary: a word for each digit.
struct Quota {
    digits: [Bits; Self::DIGITS],
    unmet: Bits,
}

impl Quota {
    const DIGITS: usize = Shortlists::LONGEST.ilog2() as usize + 1;

    /// Each count starts where it will overflow on reaching `nearest`.
    #[inline(always)]
    fn new(lanes: Bits, nearest: Option<usize>) -> Self {
        let start = nearest.unwrap_or(0).wrapping_neg() as Bits;
        Self {
            digits: std::array::from_fn(|digit| if has(start, digit) { !0 } else { 0 }),
            unmet: lanes,
        }
    }

    #[inline(always)]
    fn count(&mut self, mut carry: Bits) {
        for digit in &mut self.digits {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        self.unmet &= !carry;
    }
}
