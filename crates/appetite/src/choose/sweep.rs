//! The first pass: every action for a whole block, one agent to a lane.

use super::Chooser;
use super::reader::Subject;
use super::rules::{Blocked, Candidate, Findings, Judge, Rank, Standing, is_cooling};
use super::scene::{Scene, Seen};
use crate::definition::Definition;
use crate::expr::Term;
use crate::lanes::{BLOCK, Bits, Lanes, Row, Work, each, has, those};
use crate::score::{Programs, Stage};
use crate::time;

/// What the sweep keeps for the second pass.
#[derive(Default)]
pub(super) struct Sweep {
    /// For each action, the agents that run it.
    pub running: Vec<Bits>,
    pub verdicts: Vec<Verdict>,
    pub may_be_barred: Bits,
    lucks: Row,
    /// Each agent's best option among those that the sweep settled.
    best_action: Row,
    best_priority: Row,
    best_competes: Row,
}

/// One action, for every lane.
#[derive(Clone, Default)]
pub(super) struct Verdict {
    standing: Standing,
    /// Where it is eligible, or may yet turn out to be.
    pub eligible: Bits,
    /// Where the score and priority are only upper bounds.
    pub open: Bits,
    /// Only kept up to date where `invalid` has a bit.
    findings: Findings,
    invalid: Bits,
    score: Row,
    priority: Row,
}

/// Where the sweep left each agent.
#[derive(Default)]
pub(super) struct Outline {
    /// Taking a turn, and neither locked nor under an order.
    pub choosing: Bits,
    /// Some settled option is eligible.
    pub led: Bits,
    /// The best settled option is the running one.
    pub kept: Bits,
    /// The running option is settled, and not eligible.
    pub lapsed: Bits,
    /// The running option is settled, and its `require` fails.
    pub failing: Bits,
    /// Some option is not settled.
    pub open: Bits,
    invalid: Bits,
}

impl Chooser<'_, '_> {
    pub(super) fn sweep(&mut self) -> Outline {
        self.prepare();
        let choosing = self.scene.present() & !self.scene.commanded() & !self.take_standings();
        let scratch = &mut *self.scratch;
        let work = SweepWork {
            block: Block {
                brain: self.brain,
                programs: self.programs,
                scene: self.scene,
                sensing: self.senses.is_some(),
            },
            rows: &mut scratch.rows,
            sweep: &mut scratch.sweep,
        };
        let outline = Outline {
            choosing,
            ..self.simd.run(self.scene.count(), work)
        };
        if outline.invalid & choosing != 0 {
            self.report_swept_faults(choosing);
        }
        outline
    }

    /// Where a running option's `until` holds, and where the sweep cannot tell.
    pub(super) fn test_until(&mut self, action: usize, stage: &Stage) -> (Bits, Bits) {
        let block = Block {
            brain: self.brain,
            programs: self.programs,
            scene: self.scene,
            sensing: self.senses.is_some(),
        };
        block.load(
            stage,
            action,
            self.scratch.sweep.running[action],
            &mut self.scratch.rows,
        );
        let findings = self
            .judge_loaded(action, stage, Standing::default(), self.scene.count(), true)
            .findings;
        (findings.until_holds, findings.doubtful_condition)
    }

    /// Fills in each action's standing, and gives the agents whose action or step is locked.
    #[inline]
    pub(super) fn take_standings(&mut self) -> Bits {
        let (scene, sweep) = (self.scene, &mut self.scratch.sweep);
        let (present, may_be_barred) = (scene.present(), scene.may_be_barred());
        sweep.may_be_barred = may_be_barred;
        let mut locked = 0;
        for (place, action) in self.brain.actions.iter().enumerate() {
            let running = sweep.running[place];
            let mut standing = Standing {
                running,
                disabled: scene.disabled(place),
                ..Standing::default()
            };
            if self.programs.features[place].tenacious {
                for lane in each(running & present) {
                    let progress = scene.progress(lane);
                    standing.add_progress(lane, action, &progress);
                    locked |= Bits::from(action.is_locked(progress.step)) << lane;
                }
            }
            if action.cooldown > 0 {
                standing.cooling =
                    those(present, |lane| is_cooling(action, scene.since(lane, place)));
            }
            if action.kind.is_some() {
                // The sweep bounds the options that are not running. The running one is judged apart.
                standing = Standing {
                    running: 0,
                    held: 0,
                    excused: 0,
                    ..standing
                };
            } else {
                standing.barred = those(may_be_barred, |lane| scene.is_barred(lane, place, 0));
            }
            sweep.verdicts[place].standing = standing;
        }
        scene.lucks(&mut sweep.lucks);
        locked
    }

    #[cold]
    fn report_swept_faults(&mut self, choosing: Bits) {
        for action in 0..self.brain.actions.len() {
            let Verdict {
                standing,
                findings,
                invalid,
                ..
            } = self.scratch.sweep.verdicts[action];
            for lane in each(invalid & choosing) {
                if standing.blocked(&findings, lane) == Some(Blocked::Invalid) {
                    let running = has(standing.running, lane);
                    self.report_fault(&Subject {
                        lane,
                        action,
                        target: Seen::NOTHING,
                        running,
                    });
                }
            }
        }
    }
}

impl Sweep {
    #[inline]
    pub fn prepare(&mut self, actions: usize, scene: &dyn Scene) {
        if self.verdicts.len() < actions {
            self.verdicts.resize(actions, Verdict::default());
        }
        self.running.clear();
        self.running.resize(actions, 0);
        scene.running_actions(&mut self.running);
    }

    pub fn disabled(&self, action: usize) -> Bits {
        self.verdicts[action].standing.disabled
    }

    /// The best settled option of an agent that has one.
    #[inline]
    pub fn leader(&self, lane: usize) -> Candidate {
        let mut leader = self.candidate(self.best_action.0[lane].to_bits() as usize, lane);
        leader.rank.competes = self.best_competes.0[lane];
        leader
    }

    /// An eligible option, or a bound, as it competes when it is not running.
    #[inline]
    pub fn candidate(&self, action: usize, lane: usize) -> Candidate {
        let verdict = &self.verdicts[action];
        let score = verdict.score.0[lane];
        Candidate {
            action,
            target: Seen::NOTHING,
            score,
            rank: Rank {
                priority: verdict.priority.0[lane],
                competes: score,
            },
            blocked: None,
            running: has(verdict.standing.running, lane),
            held: false,
            invalid: false,
            failing: false,
        }
    }
}

#[derive(Clone, Copy)]
struct Block<'a> {
    brain: &'a Definition,
    programs: &'a Programs,
    scene: &'a dyn Scene,
    sensing: bool,
}

impl Block<'_> {
    /// Fills the rows that a stage reads. What is not known for the whole block is NaN.
    fn load(&self, stage: &Stage, action: usize, running: Bits, rows: &mut [Row]) {
        let scene = self.scene;
        for &(term, register) in &stage.loads {
            let row = &mut rows[register];
            match term {
                Term::Input(input) if !(self.sensing && self.brain.inputs[input].lazy) => {
                    scene.inputs(input, row)
                }
                Term::Input(_) | Term::Field(_) | Term::Distance | Term::X => {
                    *row = Row([f32::NAN; BLOCK])
                }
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
                        row.0[lane] = scene
                            .since(lane, action)
                            .map_or(f32::INFINITY, time::reading);
                    }
                }
            }
        }
    }
}

struct SweepWork<'a> {
    block: Block<'a>,
    rows: &'a mut [Row],
    sweep: &'a mut Sweep,
}

impl Work for SweepWork<'_> {
    type Output = Outline;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Outline {
        let Self { block, rows, sweep } = self;
        let count = block.scene.count().min(BLOCK);
        let mut outline = Outline::default();
        sweep.best_priority = Row([f32::NEG_INFINITY; BLOCK]);
        for (place, action) in block.brain.actions.iter().enumerate() {
            let (stage, verdict) = (&block.programs.together[place], &mut sweep.verdicts[place]);
            let standing = &verdict.standing;
            if !stage.loads.is_empty() {
                block.load(stage, place, standing.running, rows);
            }
            stage.run(lanes, count, &block.programs.kernels, rows);

            let targeted = action.kind.is_some();
            let hopeful = targeted || block.sensing && block.programs.features[place].lazy;
            let judge = Judge {
                action,
                stage,
                standing,
                lucks: &sweep.lucks,
                hopeful,
            };
            let (mut findings, mut eligible, mut open) = (Findings::default(), 0, 0);
            let (mut at, mut won) = (0, 0);
            while at < count {
                let (score, rank) = judge.judge(lanes, rows, at, &mut findings);
                score.store(&mut verdict.score, at);
                rank.priority.store(&mut verdict.priority, at);
                eligible = standing.eligible(&findings);
                open = if targeted {
                    !0
                } else {
                    findings.doubtful_condition | findings.doubtful_score
                };

                let best = Rank {
                    priority: lanes.load(&sweep.best_priority, at),
                    competes: lanes.load(&sweep.best_competes, at),
                };
                let wins = rank.beats(best, lanes.mask(standing.running >> at))
                    & lanes.mask((eligible & !open) >> at);
                let label = lanes.splat(f32::from_bits(place as u32));
                L::select(wins, label, lanes.load(&sweep.best_action, at))
                    .store(&mut sweep.best_action, at);
                L::select(wins, rank.priority, best.priority).store(&mut sweep.best_priority, at);
                L::select(wins, rank.competes, best.competes).store(&mut sweep.best_competes, at);
                won |= L::bits(wins) << at;
                at += L::WIDTH;
            }

            let running = sweep.running[place];
            outline.led |= won;
            outline.kept = outline.kept & !won | running & won;
            outline.lapsed |= running & !open & !eligible;
            outline.failing |= running & !open & findings.require_fails;
            outline.open |= open & (eligible | running);
            outline.invalid |= findings.invalid;
            (verdict.eligible, verdict.open, verdict.invalid) = (eligible, open, findings.invalid);
            if findings.invalid != 0 {
                verdict.findings = findings;
            }
        }
        outline
    }
}
