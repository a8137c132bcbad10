//! Finds and judges the options that one agent has for one action, one option to a lane.

use super::Chooser;
use super::reader::{OptionRef, Reader};
use super::rules::{Blockers, Candidate, Condition, Verdict, clears};
use super::scene::{Search, TargetRef};
use crate::curve::Kernel;
use crate::definition::Action;
use crate::lanes::{BLOCK, Bits, Lanes, Row, Work, each, first, has, spans, those};
use crate::score::{Routine, narrowed};

impl Chooser<'_, '_> {
    /// Judges an action's options a batch at a time. `visit` is given each batch's targets, and the
    /// lanes that are not the running option. With `everything`, all lazy values are fetched.
    #[inline]
    pub(super) fn each_batch(
        &mut self,
        lane: usize,
        place: usize,
        running: Option<&Candidate>,
        everything: bool,
        mut visit: impl FnMut(&mut Self, &[TargetRef], Bits),
    ) {
        let action = &self.brain.actions[place];
        let running = running.filter(|running| running.action == place);
        let option = OptionRef::new(lane, place, TargetRef::NOTHING);
        let Some(mut search) = self.search_for(place) else {
            if running.is_none() {
                self.judge_batch(&option, &[TargetRef::NOTHING], everything);
                visit(self, &[TargetRef::NOTHING], 1);
            }
            return;
        };

        let mut nearby = std::mem::take(&mut self.scratch.nearby);
        let mut left = search.limit;
        let mut done = 0;
        if everything {
            // An explanation lists the options that are blocked too.
            search.within = action.within.unwrap_or(f32::INFINITY);
            search.filter = None;
        } else {
            search.within = self.reach(lane, place);
            search.bars_of = has(self.scratch.sweep.may_be_barred, lane).then_some(place);
        }
        loop {
            // Actions often look for the same targets, so the last search is kept.
            if self.scratch.searched.replace(search) != Some(search) {
                self.scene.nearby(lane, search, &mut nearby);
            }
            while left > 0 && done < nearby.len() {
                // No batch goes past where `nearest` could stop, so nothing is fetched in vain.
                let targets = &nearby[done..nearby.len().min(done + left.min(BLOCK))];
                let ongoing = running.and_then(|running| {
                    targets
                        .iter()
                        .position(|target| target.id == running.target.id)
                });
                let others = first(targets.len()) & !ongoing.map_or(0, |index| 1 << index);
                self.judge_batch(&option, targets, everything);
                if action.nearest.is_some() {
                    if self.scratch.batch.doubtful_condition != 0
                        && self.settle_conditions(&option, targets, others)
                    {
                        self.judge_batch(&option, targets, everything);
                    }
                    left -= (self.scratch.batch.blockers.usable() & others).count_ones() as usize;
                    left -= usize::from(
                        ongoing.is_some() && running.is_some_and(|running| running.usable),
                    );
                }
                visit(self, targets, others);
                done += targets.len();
            }
            if left == 0 || done < search.limit {
                break;
            }
            search.limit = search.limit.saturating_mul(4);
        }
        self.scratch.nearby = nearby;
    }

    /// `None` for an action that takes no target.
    #[inline]
    pub(super) fn search_for(&self, place: usize) -> Option<Search> {
        let lookups = &self.programs.lookups;
        let lookup = &lookups.all[lookups.of_action[place]?];
        let filter = &lookups.filters[lookup.filter];
        let nearest = lookup.nearest.unwrap_or(usize::MAX);
        Some(Search {
            kind: filter.kind,
            within: lookup.within,
            limit: nearest,
            unordered: nearest,
            needs_room: filter.needs_room,
            filter: Some(lookup.filter),
            bars_of: None,
            from: None,
        })
    }

    /// How far an agent need look for an action's targets.
    #[inline]
    pub(super) fn reach(&mut self, lane: usize, action: usize) -> f32 {
        let option = OptionRef::new(lane, action, TargetRef::NOTHING);
        let lookups = &self.programs.lookups;
        let Some(lookup) = lookups.of_action[action].map(|it| &lookups.all[it]) else {
            return 0.0;
        };
        lookup.reaches.iter().fold(lookup.within, |reach, bound| {
            narrowed(reach, self.evaluate(&option, bound).number)
        })
    }

    /// Whether an action reads a value that has to be fetched.
    #[inline]
    pub(super) fn is_lazy(&self, action: usize) -> bool {
        self.senses.is_some() && self.programs.features[action].lazy
    }

    /// Judges an option from what is known, or with `everything` from all that there is to know.
    #[inline(always)]
    pub(super) fn judge_one(&mut self, option: &OptionRef, everything: bool) -> Candidate {
        self.judge_batch(option, &[option.target], everything);
        self.only_candidate(option)
    }

    /// Judges an option that no lazy value can change any more, so that a NaN is a true one.
    pub(super) fn judge_finally(&mut self, option: &OptionRef) -> Candidate {
        self.load_and_judge(option, &[option.target], false);
        let mut judged = self.only_candidate(option);
        // A condition can still be NaN for want of a value that was not worth fetching.
        let action = &self.brain.actions[option.action];
        judged.nan_condition = judged.nan_condition.filter(|condition| {
            condition
                .of(action)
                .is_some_and(|it| self.evaluate(option, it).is_nan_for_good())
        });
        judged
    }

    #[inline(always)]
    fn only_candidate(&mut self, option: &OptionRef) -> Candidate {
        if option.target.is_gone() {
            // The target's fields read as NaN, which must not end a run that is meant to outlive it.
            let batch = &mut self.scratch.batch;
            batch.blockers.require_fails &= !batch.nan_conditions[Condition::Require as usize];
        }
        let progress = option.running.then(|| self.scene.progress(option.lane));
        let action = (option.action, &self.brain.actions[option.action]);
        self.scratch
            .batch
            .judge(0, action, option.target, progress.as_ref())
    }

    /// `nearest` counts by the conditions, so it cannot leave them in doubt. Says if any was.
    fn settle_conditions(
        &mut self,
        option: &OptionRef,
        targets: &[TargetRef],
        lanes: Bits,
    ) -> bool {
        let batch = &self.scratch.batch;
        let doubtful = batch.doubtful_condition & batch.blockers.usable() & lanes;
        let action = &self.brain.actions[option.action];
        for index in each(doubtful) {
            let option = OptionRef {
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

    #[inline(always)]
    fn judge_batch(&mut self, option: &OptionRef, targets: &[TargetRef], everything: bool) {
        let lazy = self.is_lazy(option.action);
        if lazy && everything {
            self.fetch_everything(option, targets);
        }
        self.load_and_judge(option, targets, lazy && !everything);
        if self.scratch.batch.doubtful_condition != 0 {
            self.settle_nan_conditions(option, targets);
        }
    }

    #[cold]
    fn fetch_everything(&mut self, option: &OptionRef, targets: &[TargetRef]) {
        for &(term, _) in &self.programs.apart[option.action].loads {
            for &target in targets {
                self.fetch(&OptionRef { target, ..*option }, term);
            }
        }
    }

    /// A `when` or `require` that is NaN whatever is fetched does not hold, and is not in doubt.
    fn settle_nan_conditions(&mut self, option: &OptionRef, targets: &[TargetRef]) {
        let action = &self.brain.actions[option.action];
        let doubtful = self.scratch.batch.doubtful_condition & first(targets.len());
        let [when, require] = [&action.when, &action.require].map(|condition| {
            condition.as_ref().map_or(0, |condition| {
                those(doubtful, |index| {
                    self.evaluate(
                        &OptionRef {
                            target: targets[index],
                            ..*option
                        },
                        condition,
                    )
                    .is_nan_for_good()
                })
            })
        });
        let batch = &mut self.scratch.batch;
        batch.blockers.when_fails |= when;
        batch.blockers.require_fails |= require;
        batch.note_nan(Condition::When, when);
        batch.note_nan(Condition::Require, require);
        batch.eligible &= !(when | require);
    }

    fn load_and_judge(&mut self, option: &OptionRef, targets: &[TargetRef], optimistic: bool) {
        let OptionRef {
            lane,
            action: place,
            running,
            ..
        } = *option;
        let scene = self.scene;
        let action = &self.brain.actions[place];
        let routine = &self.programs.apart[place];
        let fetched = self.senses.as_ref().map(|senses| &*senses.fetched);
        let reader = Reader {
            brain: self.brain,
            scene,
            fetched,
            pick: None,
        };
        for (term, register) in &routine.loads {
            reader.fill(option, targets, term, &mut self.scratch.rows[*register]);
        }

        let everywhere = |yes: bool| if yes { !0 } else { 0 };
        let sweep = &self.scratch.sweep;
        let mut blockers = Blockers {
            disabled: everywhere(has(sweep.disabled[place], lane)),
            ..Blockers::default()
        };
        if !running {
            blockers.cooling =
                everywhere(action.has_cooldown() && scene.cooldown_left(lane, place).is_some());
            blockers.uninvited = everywhere(action.invited && !self.scratch.is_invited);
            if has(sweep.may_be_barred, lane) {
                blockers.action_barred = everywhere(scene.bar(lane, place, None).is_some());
                if action.kind.is_some() {
                    blockers.target_barred = those(first(targets.len()), |index| {
                        scene.bar(lane, place, Some(targets[index].id)).is_some()
                    });
                }
            }
        }
        self.scratch.batch.reset(routine, blockers);
        self.judge_loaded(place, routine, &[], targets.len(), optimistic);
    }

    /// Runs a routine whose rows are loaded, and judges its first `count` lanes.
    #[inline(always)]
    pub(super) fn judge_loaded(
        &mut self,
        action: usize,
        routine: &Routine,
        columns: &[Row],
        count: usize,
        optimistic: bool,
    ) {
        let work = BatchWork {
            action: &self.brain.actions[action],
            routine,
            count,
            optimistic,
            kernels: &self.programs.kernels,
            columns,
            rows: &mut self.scratch.rows,
            verdict: &mut self.scratch.batch,
        };
        self.simd.run(count, work);
    }
}

struct BatchWork<'a> {
    action: &'a Action,
    routine: &'a Routine,
    count: usize,
    optimistic: bool,
    kernels: &'a [Kernel],
    columns: &'a [Row],
    rows: &'a mut [Row],
    verdict: &'a mut Verdict,
}

impl Work for BatchWork<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self {
            action,
            routine,
            count,
            optimistic,
            kernels,
            columns,
            rows,
            verdict,
        } = self;
        routine.run(lanes, count, kernels, columns, rows);
        for at in spans::<L>(count) {
            let scores = verdict.read(lanes, routine, rows, at, optimistic);
            verdict.eligible |= L::bits(clears(action, scores.score)) << at;
        }
        verdict.eligible &= !verdict.blockers.any();
    }
}
