//! The first pass: every action for a whole block, one agent to a lane.
//!
//! The sweep finds each agent's best option as if none were running. If the best is the running option, nothing
//! more needs doing, since running can only help an option.

use super::Chooser;
use super::fetched::{Fetched, Lazy, Senses};
use super::rules::{Blockers, Candidate, Rank, Verdict, clears};
use super::scene::{IDLE, Scene, TargetRef};
use super::shortlists::Tier;
use crate::definition::{Action, Definition};
use crate::expr::Term;
use crate::lanes::{BLOCK, Bits, Lanes, Row, Work, each, has, spans, those};
use crate::score::{Programs, Routine, Scores};
use crate::time;

const UNKNOWN: Row = Row([f32::NAN; BLOCK]);

/// What the sweep keeps for the second pass.
pub(super) struct Sweep {
    /// The place of each agent's running action.
    pub running: [u16; BLOCK],
    /// For each action, the agents that take a turn and run it. Only kept for a brain that needs it.
    pub runners: Vec<Bits>,
    /// For each action.
    pub verdicts: Vec<Verdict>,
    /// For each action, the agents for whom it is switched off.
    pub disabled: Vec<Bits>,
    pub may_be_barred: Bits,
    pub best: Best,
}

/// Each agent's best option among those that are settled.
#[derive(Clone)]
pub(super) struct Best {
    action: Row,
    pub rank: Rank<Row>,
    /// Only for an action that takes a target.
    pub slots: [u32; BLOCK],
}

/// Where the sweep left each agent.
#[derive(Default)]
pub(super) struct SweepResult {
    /// Taking a turn, and neither locked nor under an order.
    pub choosing: Bits,
    /// The best settled option is the running one, or there is neither.
    pub keeps_running: Bits,
    /// Some option is not settled: it has a target, or wants a lazy value.
    pub open: Bits,
    /// Some settled option is invalid, or has a condition that is NaN.
    pub invalid: Bits,
}

impl Chooser<'_, '_> {
    /// For the `thorough` agents, any option may matter, even one that another is sure to beat.
    #[inline]
    pub(super) fn sweep(&mut self, thorough: Bits) -> SweepResult {
        self.prepare();
        let choosing = self.scene.present() & !self.bound();
        if !self.programs.senses.measuring.is_empty() {
            self.measure_what_matters(choosing, thorough);
        }
        SweepResult {
            choosing,
            ..self.score_actions(false)
        }
    }

    /// Sweeps once without the measured inputs, and works out those that could change a choice.
    ///
    /// Where it leaves an action in doubt, that cannot win, and counts as switched off.
    #[inline(never)]
    fn measure_what_matters(&mut self, choosing: Bits, thorough: Bits) {
        self.score_actions(true);
        let sweep = &mut self.scratch.sweep;
        for (place, inputs) in &self.programs.senses.measuring {
            let verdict = &sweep.verdicts[*place];
            let could_win = those(choosing & verdict.doubtful() & verdict.eligible, |lane| {
                self.brain.variety > 0.0 || !sweep.leader_rank(lane).beats(verdict.rank(lane))
            });
            let wanted = could_win | choosing & sweep.runners[*place] | thorough;
            inputs
                .iter()
                .for_each(|&input| _ = self.scene.measure(wanted, input));
            sweep.disabled[*place] |= verdict.doubtful() & !wanted;
        }
    }

    #[inline]
    fn score_actions(&mut self, lacks_measures: bool) -> SweepResult {
        let work = SweepWork {
            block: Block::new(self.brain, self.programs, self.scene, &self.senses),
            columns: self.scene.columns(&mut self.scratch.columns),
            rows: &mut self.scratch.rows,
            sweep: &mut self.scratch.sweep,
            lacks_measures,
        };
        self.simd.run(self.scene.count(), work)
    }

    /// Among the agents that run an action: where its `until` holds, and where the sweep cannot tell.
    pub(super) fn test_until(
        &mut self,
        action: usize,
        routine: &Routine,
        columns: &[Row],
    ) -> (Bits, Bits) {
        let block = Block::new(self.brain, self.programs, self.scene, &self.senses);
        let scratch = &mut *self.scratch;
        let running = scratch.sweep.runners[action] & !self.scene.exiting();
        if running == 0 {
            return (0, 0);
        }
        block.load(routine, action, running, None, &mut scratch.rows);
        self.scratch.batch.reset(routine, Blockers::default());
        self.judge_loaded(action, routine, columns, self.scene.count(), true);
        let verdict = &self.scratch.batch;
        (
            verdict.blockers.until_holds & running,
            verdict.doubtful_condition & running,
        )
    }

    /// The agents that make no choice: those that are locked, or under an order.
    #[inline]
    pub(super) fn bound(&self) -> Bits {
        let mut bound = self.scene.commanded();
        for &place in &self.programs.locking {
            let runners = self.scratch.sweep.runners[place];
            bound |= those(runners, |lane| {
                self.brain.actions[place].is_locked(self.scene.progress(lane).step)
            });
        }
        bound
    }

    /// Judges an option that has no target, or bounds an action that has, by what the sweep found.
    #[inline(always)]
    pub(super) fn swept(&self, lane: usize, action: usize, running: bool) -> Candidate {
        let progress = running.then(|| self.scene.progress(lane));
        self.scratch.sweep.verdicts[action].judge(
            lane,
            (action, &self.brain.actions[action]),
            TargetRef::NOTHING,
            progress.as_ref(),
        )
    }

    #[cold]
    pub(super) fn report_swept_faults(&mut self, lanes: Bits) {
        for (lane, action) in each(lanes)
            .flat_map(|lane| (0..self.brain.actions.len()).map(move |action| (lane, action)))
        {
            let running = self.scratch.sweep.running_action(lane) == Some(action);
            if has(self.scratch.sweep.verdicts[action].faulty, lane) {
                self.report_if_faulty(lane, &self.swept(lane, action, running));
            }
        }
    }
}

impl Default for Sweep {
    fn default() -> Self {
        Self {
            running: [IDLE; BLOCK],
            runners: Vec::new(),
            verdicts: Vec::new(),
            disabled: Vec::new(),
            may_be_barred: 0,
            best: Best {
                action: Row::ZERO,
                rank: Rank::default(),
                slots: [0; BLOCK],
            },
        }
    }
}

impl Sweep {
    #[inline]
    pub fn prepare(&mut self, programs: &Programs, scene: &dyn Scene) {
        let actions = programs.together.len();
        if self.verdicts.len() < actions {
            self.verdicts.resize(actions, Verdict::default());
            self.disabled.resize(actions, 0);
        }
        scene.running(&mut self.running);
        if programs.needs_runners {
            self.runners.clear();
            self.runners.resize(actions, 0);
            for lane in each(scene.present()) {
                if let Some(action) = self.running_action(lane) {
                    self.runners[action] |= 1 << lane;
                }
            }
        }
        scene.disabled(&mut self.disabled[..actions]);
        self.may_be_barred = scene.may_be_barred();
    }

    #[inline]
    pub fn running_action(&self, lane: usize) -> Option<usize> {
        (self.running[lane] != IDLE).then_some(self.running[lane].into())
    }

    /// The action of an agent's best settled option, if any is eligible.
    #[inline]
    pub fn leader(&self, lane: usize) -> Option<usize> {
        let action = self.best.action.0[lane].to_bits() as u16;
        (action != IDLE).then_some(action.into())
    }

    #[inline(always)]
    pub fn leader_rank(&self, lane: usize) -> Rank<f32> {
        self.best.rank.get(lane)
    }
}

impl Best {
    pub fn restore(&mut self, lane: usize, earlier: &Self) {
        self.action.0[lane] = earlier.action.0[lane];
        self.rank.set(lane, earlier.rank.get(lane));
        self.slots[lane] = earlier.slots[lane];
    }

    /// Lets an action challenge after its turn in the sweep, for some agents.
    #[inline(always)]
    pub fn challenge_late<L: Lanes>(
        &mut self,
        lanes: L,
        place: usize,
        ranks: &Rank<Row>,
        among: Bits,
        slot: impl Fn(usize) -> u32,
    ) {
        let mut won = 0;
        for at in spans::<L>(BLOCK) {
            let (rank, best) = (ranks.load(lanes, at), self.rank.load(lanes, at));
            let (action, leader) = (
                lanes.splat(label(place as u16)),
                lanes.load(&self.action, at),
            );
            let wins = lanes.mask(among >> at)
                & lanes.splat(0.0).less(rank.competes)
                & (rank.beats(best) | rank.ties(best) & action.less(leader));
            self.rank.store_where(wins, rank, at);
            L::select(wins, action, leader).store(&mut self.action, at);
            won |= L::bits(wins) << at;
        }
        for lane in each(won).map(|lane| lane % BLOCK) {
            self.slots[lane] = slot(lane);
        }
    }

    /// Actions come in file order, so the earlier one keeps a tie.
    #[inline(always)]
    fn challenge<L: Lanes>(
        &mut self,
        at: usize,
        (place, action): (usize, &Action),
        scores: Scores<L>,
        excluded: Bits,
        ranked: bool,
    ) {
        let lanes = scores.score;
        let mut rank = Rank {
            priority: scores.priority,
            competes: scores.score,
        };
        if excluded != 0 {
            rank.competes = L::select(lanes.mask(excluded >> at), lanes.splat(0.0), rank.competes);
        }
        let mut best = Rank {
            competes: lanes.load(&self.rank.competes, at),
            ..rank
        };
        // Loaded apart from its store, or the two become a masked store, which some CPUs are slow at.
        let leader = lanes.load(&self.action, at);
        // Each branch does its own stores. A mask that outlives a branch leaves the vector unit, which is slow.
        macro_rules! replace_where {
            ($wins:expr) => {
                L::select($wins, rank.competes, best.competes).store(&mut self.rank.competes, at);
                L::select($wins, lanes.splat(label(place as u16)), leader)
                    .store(&mut self.action, at);
            };
        }
        if ranked {
            best.priority = lanes.load(&self.rank.priority, at);
            let wins = clears(action, rank.competes) & rank.beats(best);
            replace_where!(wins);
            L::select(wins, rank.priority, best.priority).store(&mut self.rank.priority, at);
        } else {
            let wins = clears(action, rank.competes) & rank.outscores(best);
            replace_where!(wins);
        }
    }
}

/// An action's place in the low bits of an ordinary number, so that vectors can carry and compare it.
#[inline(always)]
fn label(action: u16) -> f32 {
    f32::from_bits(1f32.to_bits() | u32::from(action))
}

#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub brain: &'a Definition,
    pub programs: &'a Programs,
    pub scene: &'a dyn Scene,
    /// What the sensor has answered so far, if there is one.
    fetched: Option<&'a Fetched>,
}

impl<'a> Block<'a> {
    #[inline(always)]
    pub fn new(
        brain: &'a Definition,
        programs: &'a Programs,
        scene: &'a dyn Scene,
        senses: &'a Option<&mut Senses>,
    ) -> Self {
        let fetched = senses.as_ref().map(|senses| &*senses.fetched);
        Self {
            brain,
            programs,
            scene,
            fetched,
        }
    }

    /// Fills the rows that a routine loads. What is not known for the whole block is NaN.
    pub fn load(
        &self,
        routine: &Routine,
        action: usize,
        running: Bits,
        targets: Option<&Tier>,
        rows: &mut [Row],
    ) {
        let scene = self.scene;
        for &(term, register) in &routine.loads {
            let row = &mut rows[register];
            let used = &mut row.0[..scene.count()];
            match term {
                Term::Input(input) if self.brain.inputs[input].shared => {
                    used.fill(scene.input(0, input))
                }
                Term::Input(input) if self.brain.inputs[input].measure.is_some() => {
                    *row = scene.measure(0, input)
                }
                Term::Input(input) => {
                    for lane in each(scene.present()) {
                        used[lane] = match self.fetched {
                            Some(fetched) => {
                                let agent = scene.agent(lane);
                                fetched
                                    .get(Lazy::Input { agent, input })
                                    .unwrap_or(f32::NAN)
                            }
                            None => scene.input(lane, input),
                        };
                    }
                }
                Term::Distance => *row = targets.map_or(UNKNOWN, |targets| targets.distances),
                Term::Field(_) | Term::Percept(_) => {
                    *row = *targets.and_then(|it| it.field(term)).unwrap_or(&UNKNOWN)
                }
                Term::X | Term::SinceTarget | Term::Claimants | Term::Pick { .. } => *row = UNKNOWN,
                Term::Running => {
                    *row = Row::ZERO;
                    each(running).for_each(|lane| row.0[lane] = 1.0);
                }
                Term::Elapsed => {
                    *row = Row::ZERO;
                    each(running)
                        .for_each(|lane| row.0[lane] = time::reading(scene.progress(lane).elapsed));
                }
                Term::Since => {
                    for lane in each(scene.present()) {
                        used[lane] = scene
                            .since(lane, action)
                            .map_or(f32::INFINITY, time::reading);
                    }
                }
            }
        }
    }

    /// Adds the blockers that come from the agents' past.
    fn add_waits(&self, place: usize, may_be_barred: Bits, blockers: &mut Blockers) {
        let scene = self.scene;
        let action = &self.brain.actions[place];
        if action.has_cooldown() {
            blockers.cooling = scene.cooling(place);
        }
        blockers.action_barred =
            those(may_be_barred, |lane| scene.bar(lane, place, None).is_some());
    }
}

struct SweepWork<'a> {
    block: Block<'a>,
    columns: &'a [Row],
    rows: &'a mut [Row],
    sweep: &'a mut Sweep,
    lacks_measures: bool,
}

impl Work for SweepWork<'_> {
    type Output = SweepResult;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> SweepResult {
        let Self {
            block,
            columns,
            rows,
            sweep,
            lacks_measures,
        } = self;
        let count = block.scene.count().min(BLOCK);
        let programs = block.programs;

        // All at once, these would hold up the loads that are needed now.
        let upcoming = block.scene.upcoming();
        let mut upcoming = upcoming.chunks(upcoming.len() / programs.together.len() + 1);
        for at in spans::<L>(count) {
            lanes.splat(label(IDLE)).store(&mut sweep.best.action, at);
            lanes
                .splat(programs.common_priority.unwrap_or(f32::NEG_INFINITY))
                .store(&mut sweep.best.rank.priority, at);
            lanes.splat(0.0).store(&mut sweep.best.rank.competes, at);
        }

        let mut swept = SweepResult::default();
        let ranked = programs.common_priority.is_none();
        for (place, (action, routine)) in block
            .brain
            .actions
            .iter()
            .zip(&programs.together)
            .enumerate()
        {
            // Needs are looked up only for an option that would win, so their action is left open as one with a target is.
            let targeted = action.kind.is_some() || action.has_needs();
            let features = programs.features[place];
            if !routine.loads.is_empty() {
                // An action with a target is bounded for the options that are not running.
                let running = if features.reads_progress && !targeted {
                    sweep.runners[place]
                } else {
                    0
                };
                block.load(routine, place, running, None, rows);
            }
            upcoming
                .next()
                .unwrap_or_default()
                .iter()
                .for_each(Row::prefetch);
            routine.run(lanes, count, &programs.kernels, columns, rows);

            let verdict = &mut sweep.verdicts[place];
            verdict.reset(
                routine,
                Blockers {
                    disabled: sweep.disabled[place],
                    uninvited: if action.invited { !0 } else { 0 },
                    ..Blockers::default()
                },
            );
            if features.remembers_use || sweep.may_be_barred != 0 {
                block.add_waits(place, sweep.may_be_barred, &mut verdict.blockers);
            }
            for at in spans::<L>(count) {
                if targeted
                    || block.fetched.is_some() && features.lazy
                    || lacks_measures && features.measures
                {
                    let scores = verdict.read(lanes, routine, rows, at, true);
                    verdict.eligible |=
                        L::bits(clears(action, scores.score)) << at & !verdict.blockers.any();
                    verdict.doubtful_score |= if targeted { !0 } else { 0 };
                    if !targeted {
                        let excluded = verdict.blockers.any() | verdict.doubtful();
                        sweep
                            .best
                            .challenge(at, (place, action), scores, excluded, ranked);
                    }
                } else {
                    let scores = verdict.read(lanes, routine, rows, at, false);
                    sweep.best.challenge(
                        at,
                        (place, action),
                        scores,
                        verdict.blockers.any(),
                        ranked,
                    );
                }
            }
            swept.open |= verdict.doubtful() & verdict.eligible;
            swept.invalid |= verdict.faulty;
        }

        let mut running = Row::ZERO;
        for (lane, &action) in running.0.iter_mut().zip(&sweep.running) {
            *lane = label(action);
        }
        for at in spans::<L>(count) {
            swept.keeps_running |= L::bits(
                lanes
                    .load(&running, at)
                    .equals(lanes.load(&sweep.best.action, at)),
            ) << at;
        }
        swept
    }
}
