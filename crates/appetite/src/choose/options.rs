//! Finds and judges the options that one agent has for one action, one option to a lane.

use super::Chooser;
use super::reader::{Reader, Subject};
use super::rules::{Candidate, Findings, Judge, Rank, Standing, is_cooling};
use super::scene::{Search, Seen};
use crate::curve::Kernel;
use crate::expr::Term;
use crate::lanes::{BLOCK, Bits, Lanes, Row, Work, first, has, those};
use crate::score::Stage;

/// Up to a block of options of one action, judged.
#[derive(Clone, Default)]
pub(super) struct Batch {
    standing: Standing,
    pub findings: Findings,
    lucks: Row,
    score: Row,
    priority: Row,
    competes: Row,
}

/// A judged option. If it is `doubtful`, it is judged at its best, for want of a lazy value.
#[derive(Clone, Copy)]
pub(super) struct Judged {
    pub candidate: Candidate,
    pub doubtful: bool,
    /// Whether it counts toward `nearest`.
    pub usable: bool,
}

impl Chooser<'_, '_> {
    /// Calls `visit` with each option of an action, except the running one.
    ///
    /// With `everything`, all lazy values are fetched. Without, blocked options are left out,
    /// unless they are invalid.
    pub(super) fn each_option(
        &mut self,
        lane: usize,
        place: usize,
        running: Option<&Judged>,
        everything: bool,
        mut visit: impl FnMut(&mut Self, Judged),
    ) {
        let action = &self.brain.actions[place];
        let running = running.filter(|running| running.candidate.action == place);
        let subject = |target| Subject {
            lane,
            action: place,
            target,
            running: false,
        };
        let Some(kind) = action.kind else {
            if running.is_none() {
                let judged = self.judge_one(&subject(Seen::NOTHING), everything);
                visit(self, judged);
            }
            return;
        };

        let mut left = action.nearest.unwrap_or(usize::MAX);
        let within = action.within.unwrap_or(f32::INFINITY);
        let mut search = Search {
            kind,
            within,
            limit: left,
            needs_room: action.claim,
        };
        let mut done = 0;
        loop {
            self.search(lane, search);
            while done < self.scratch.nearby.len() {
                // No batch goes past where `nearest` could stop, so nothing is fetched in vain.
                let batch = done..self.scratch.nearby.len().min(done + left.min(BLOCK));
                let nearby = std::mem::take(&mut self.scratch.nearby);
                let targets = &nearby[batch.clone()];
                let ongoing = running.map_or(0, |running| {
                    those(first(targets.len()), |index| {
                        targets[index].id == running.candidate.target.id
                    })
                });
                let others = first(targets.len()) & !ongoing;
                self.judge_batch(&subject(Seen::NOTHING), targets, everything);
                if action.nearest.is_some()
                    && self.settle_conditions(&subject(Seen::NOTHING), targets, others)
                {
                    self.judge_batch(&subject(Seen::NOTHING), targets, everything);
                }

                let Batch {
                    standing, findings, ..
                } = self.scratch.batch;
                let counted = standing.usable(&findings) & others
                    | if running.is_some_and(|running| running.usable) {
                        ongoing
                    } else {
                        0
                    };
                left -= counted.count_ones() as usize;
                let wanted = if everything {
                    !0
                } else {
                    standing.eligible(&findings) | findings.invalid
                };
                for index in crate::lanes::each(others & wanted) {
                    let judged = self.scratch.batch.judged(&subject(targets[index]), index);
                    visit(self, judged);
                }
                self.scratch.nearby = nearby;
                done = batch.end;
                if left == 0 {
                    return;
                }
            }
            if done < search.limit {
                return;
            }
            search.limit = search.limit.saturating_mul(4);
        }
    }

    /// Judges an option from what is known, or with `everything` from all that there is to know.
    pub(super) fn judge_one(&mut self, option: &Subject, everything: bool) -> Judged {
        self.judge_batch(option, &[option.target], everything);
        self.scratch.batch.judged(option, 0)
    }

    /// Judges an option that no lazy value can change any more, so that a NaN is a true one.
    pub(super) fn judge_for_good(&mut self, option: &Subject) -> Judged {
        self.load_and_judge(option, &[option.target], false);
        self.scratch.batch.judged(option, 0)
    }

    /// Actions often look for the same targets, so the last search is kept.
    fn search(&mut self, lane: usize, search: Search) {
        if self.scratch.searched.replace(search) != Some(search) {
            self.scene.nearby(lane, search, &mut self.scratch.nearby);
        }
    }

    /// `nearest` counts by the conditions, so it cannot leave them in doubt. Says if any was.
    fn settle_conditions(&mut self, option: &Subject, targets: &[Seen], lanes: Bits) -> bool {
        let Batch {
            standing, findings, ..
        } = self.scratch.batch;
        let doubtful = findings.doubtful_condition & standing.usable(&findings) & lanes;
        let action = &self.brain.actions[option.action];
        for index in crate::lanes::each(doubtful) {
            let option = Subject {
                target: targets[index],
                ..*option
            };
            for (condition, wanted) in [
                (&action.when, true),
                (&action.require, true),
                (&action.until, false),
            ] {
                if condition
                    .as_ref()
                    .is_some_and(|condition| self.resolve(&option, condition).holds() != wanted)
                {
                    break;
                }
            }
        }
        doubtful != 0
    }

    fn judge_batch(&mut self, option: &Subject, targets: &[Seen], everything: bool) {
        let lazy = self.senses.is_some() && self.programs.features[option.action].lazy;
        if lazy && everything {
            for &(term, _) in &self.programs.apart[option.action].loads {
                for &target in targets {
                    self.fetch(&Subject { target, ..*option }, term);
                }
            }
        }
        let hopeful = lazy && !everything;
        self.load_and_judge(option, targets, hopeful);
        if hopeful {
            self.dispel_idle_doubts(option, targets);
        }
    }

    /// A `when` or `require` that is NaN whatever is fetched does not hold, and is not in doubt.
    fn dispel_idle_doubts(&mut self, option: &Subject, targets: &[Seen]) {
        let action = &self.brain.actions[option.action];
        let doubtful = self.scratch.batch.findings.doubtful_condition & first(targets.len());
        let [when, require] = [&action.when, &action.require].map(|condition| {
            condition.as_ref().map_or(0, |condition| {
                those(doubtful, |index| {
                    self.evaluate(
                        &Subject {
                            target: targets[index],
                            ..*option
                        },
                        condition,
                    )
                    .is_nan_for_good()
                })
            })
        });
        self.scratch.batch.findings.when_fails |= when;
        self.scratch.batch.findings.require_fails |= require;
    }

    fn load_and_judge(&mut self, option: &Subject, targets: &[Seen], hopeful: bool) {
        let Subject {
            lane,
            action: place,
            running,
            ..
        } = *option;
        let (scene, action, stage) = (
            self.scene,
            &self.brain.actions[place],
            &self.programs.apart[place],
        );
        let fetched = self.senses.as_ref().map(|senses| &*senses.fetched);
        let reader = Reader {
            brain: self.brain,
            scene,
            fetched,
        };
        for &(term, register) in &stage.loads {
            let row = &mut self.scratch.rows[register].0[..targets.len()];
            if let Term::Field(_) | Term::Distance = term {
                for (value, &target) in row.iter_mut().zip(targets) {
                    *value = reader
                        .read(&Subject { target, ..*option }, term)
                        .unwrap_or(f32::NAN);
                }
            } else {
                row.fill(reader.read(option, term).unwrap_or(f32::NAN));
            }
        }

        let everywhere = |yes: bool| if yes { !0 } else { 0 };
        let mut standing = Standing {
            disabled: everywhere(has(self.scratch.sweep.disabled(place), lane)),
            ..Standing::default()
        };
        if running {
            let progress = scene.progress(lane);
            standing.running = 1;
            standing.add_progress(0, action, &progress);
            self.scratch.batch.lucks.0[0] = progress.luck;
        } else {
            standing.cooling =
                everywhere(action.cooldown > 0 && is_cooling(action, scene.since(lane, place)));
            if has(self.scratch.sweep.may_be_barred, lane) {
                standing.barred = those(first(targets.len()), |index| {
                    scene.is_barred(lane, place, targets[index].id)
                });
            }
        }
        self.judge_loaded(place, stage, standing, targets.len(), hopeful);
    }

    /// Runs a stage whose rows are loaded, and judges its first `count` lanes.
    pub(super) fn judge_loaded(
        &mut self,
        action: usize,
        stage: &Stage,
        standing: Standing,
        count: usize,
        hopeful: bool,
    ) -> &Batch {
        let Batch {
            lucks,
            score,
            priority,
            competes,
            ..
        } = &mut self.scratch.batch;
        let work = BatchWork {
            judge: Judge {
                action: &self.brain.actions[action],
                stage,
                standing: &standing,
                lucks,
                hopeful,
            },
            count,
            kernels: &self.programs.kernels,
            rows: &mut self.scratch.rows,
            results: [score, priority, competes],
        };
        self.scratch.batch.findings = self.simd.run(count, work);
        self.scratch.batch.standing = standing;
        &self.scratch.batch
    }
}

impl Batch {
    #[inline]
    fn judged(&self, option: &Subject, lane: usize) -> Judged {
        let Self {
            standing, findings, ..
        } = self;
        let eligible = has(standing.eligible(findings), lane);
        let candidate = Candidate {
            action: option.action,
            target: option.target,
            score: self.score.0[lane],
            rank: Rank {
                priority: self.priority.0[lane],
                competes: self.competes.0[lane],
            },
            blocked: if eligible {
                None
            } else {
                standing.blocked(findings, lane)
            },
            running: option.running,
            held: has(standing.held, lane),
            invalid: has(findings.invalid, lane),
            failing: has(findings.require_fails, lane),
        };
        let doubtful = has(findings.doubtful_condition | findings.doubtful_score, lane);
        Judged {
            candidate,
            doubtful,
            usable: has(standing.usable(findings), lane),
        }
    }
}

struct BatchWork<'a> {
    judge: Judge<'a>,
    count: usize,
    kernels: &'a [Kernel],
    rows: &'a mut [Row],
    results: [&'a mut Row; 3],
}

impl Work for BatchWork<'_> {
    type Output = Findings;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Findings {
        let Self {
            judge,
            count,
            kernels,
            rows,
            results: [scores, priorities, competes],
        } = self;
        judge.stage.run(lanes, count, kernels, rows);
        let (mut findings, mut at) = (Findings::default(), 0);
        while at < count.min(BLOCK) {
            let (score, rank) = judge.judge(lanes, rows, at, &mut findings);
            score.store(scores, at);
            rank.priority.store(priorities, at);
            rank.competes.store(competes, at);
            at += L::WIDTH;
        }
        findings
    }
}
