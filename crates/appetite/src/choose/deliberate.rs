//! The second pass: one agent follows up what the sweep left open, best bound first, and stops as
//! soon as nothing that is left could change its choice.

use super::Chooser;
use super::draw::{draw, is_in_pool};
use super::options::Judged;
use super::reader::Subject;
use super::rules::{Blocked, Candidate};
use super::sweep::Outline;
use crate::expr::Term;
use crate::lanes::has;
use std::cmp::Ordering;

/// Something that is still to be looked into, ranked as well as it could turn out.
pub(super) struct Lead {
    bound: Candidate,
    /// For one option in doubt, how much had been fetched when it was judged. `None` for a whole action.
    fetches: Option<usize>,
}

impl Chooser<'_, '_> {
    /// The running option if the sweep left it open, and the winner with its luck.
    pub(super) fn deliberate(
        &mut self,
        lane: usize,
        outline: &Outline,
    ) -> (Option<Candidate>, Option<(Candidate, f32)>) {
        let scratch = &mut *self.scratch;
        scratch.agenda.clear();
        scratch.found.clear();
        scratch.searched = None;
        let mut best = has(outline.led, lane).then(|| scratch.sweep.leader(lane));

        let action = self
            .scene
            .running_action(lane)
            .filter(|&action| has(scratch.sweep.verdicts[action].open, lane));
        let running = action.map(|action| self.settle_running(lane, action));
        if let Some(running) = &running {
            self.offer(lane, running.candidate, &mut best);
        }

        for action in 0..self.brain.actions.len() {
            let verdict = &self.scratch.sweep.verdicts[action];
            if has(verdict.eligible, lane) {
                let bound = self.scratch.sweep.candidate(action, lane);
                match (bound.running, has(verdict.open, lane)) {
                    (false, true) if self.matters(&bound, &best) => {
                        self.scratch.agenda.push(Lead {
                            bound,
                            fetches: None,
                        })
                    }
                    (false, false) if self.brain.variety > 0.0 => self.scratch.found.push(bound),
                    _ => {}
                }
            }
        }

        while let Some(Lead { bound, fetches }) = self.scratch.agenda.pop() {
            if self.is_decided(&bound, &best) {
                break;
            }
            if let Some(fetches) = fetches {
                let option = Subject {
                    lane,
                    action: bound.action,
                    target: bound.target,
                    running: false,
                };
                // What was fetched for another option may have lowered this one's hopes too.
                let judged = if fetches < self.fetches() {
                    self.judge_one(&option, false)
                } else {
                    self.look_closer(&option, false)
                };
                self.take_up(lane, judged, &mut best);
            } else {
                self.each_option(
                    lane,
                    bound.action,
                    running.as_ref(),
                    false,
                    |chooser, judged| {
                        chooser.take_up(lane, judged, &mut best);
                    },
                );
            }
        }
        let winner = best.map(|best| {
            draw(best, &mut self.scratch.found, self.brain, || {
                self.scene.dice(lane)
            })
        });
        (running.map(|running| running.candidate), winner)
    }

    /// Whether an option that turned out this well could win, or enter the pool.
    #[inline]
    fn matters(&self, bound: &Candidate, best: &Option<Candidate>) -> bool {
        best.as_ref()
            .is_none_or(|best| bound.beats(best) || is_in_pool(bound, best, self.brain))
    }

    /// Whether the best lead that is left, and so every other, can change nothing.
    fn is_decided(&self, lead: &Candidate, best: &Option<Candidate>) -> bool {
        let Some(best) = best else { return false };
        let pool_is_full = || {
            let ahead = self.scratch.found.iter().filter(|found| found.beats(lead));
            self.brain
                .top
                .is_some_and(|top| ahead.take(top).count() == top)
        };
        !lead.beats(best) && (best.running || !is_in_pool(lead, best, self.brain) || pool_is_full())
    }

    #[inline]
    fn take_up(&mut self, lane: usize, judged: Judged, best: &mut Option<Candidate>) {
        let bound = judged.candidate;
        if !judged.doubtful {
            self.offer(lane, bound, best);
        } else if bound.blocked.is_none() && self.matters(&bound, best) {
            let fetches = Some(self.fetches());
            self.scratch.agenda.push(Lead { bound, fetches });
        }
    }

    /// Lets a settled option compete.
    #[inline]
    fn offer(&mut self, lane: usize, option: Candidate, best: &mut Option<Candidate>) {
        let Candidate {
            action,
            target,
            running,
            ..
        } = option;
        match option.blocked {
            Some(Blocked::Invalid) => self.report_fault(&Subject {
                lane,
                action,
                target,
                running,
            }),
            Some(_) => {}
            None => {
                if self.brain.variety > 0.0 && !running && self.matters(&option, best) {
                    self.scratch.found.push(option);
                }
                if best.as_ref().is_none_or(|best| option.beats(best)) {
                    *best = Some(option);
                }
            }
        }
    }

    /// The running option is settled however it ranks: its grace and the reason for its end depend on it.
    fn settle_running(&mut self, lane: usize, action: usize) -> Judged {
        let option = self.running_option(lane, action);
        if let (Some(require), Some(_)) = (&self.brain.actions[action].require, &self.senses) {
            self.resolve(&option, require);
        }
        let mut judged = self.judge_one(&option, false);
        while judged.doubtful && judged.candidate.blocked.is_none() {
            judged = self.look_closer(&option, judged.candidate.held);
        }
        judged
    }

    /// Fetches one more value for an option that is in doubt, and judges it again.
    fn look_closer(&mut self, option: &Subject, held: bool) -> Judged {
        match self.wanted(option, held) {
            Some(term) => {
                self.fetch(option, term);
                self.judge_one(option, false)
            }
            None => self.judge_for_good(option),
        }
    }

    /// The next lazy value that bears on an option: conditions first, since they can rule it out.
    fn wanted(&mut self, option: &Subject, held: bool) -> Option<Term> {
        let action = &self.brain.actions[option.action];
        if held {
            return self.evaluate(option, &action.priority).wants;
        }
        let mut wanted = None;
        for factor in action.factors() {
            let value = self.evaluate(option, factor);
            if value.is_nan_for_good() {
                return None;
            }
            wanted = wanted.or(value.wants);
        }
        let mut conditions = action.conditions().filter(|_| !option.running);
        conditions
            .find_map(|condition| self.evaluate(option, condition).wants)
            .or(wanted)
    }
}

impl Ord for Lead {
    fn cmp(&self, other: &Self) -> Ordering {
        self.bound.compare(&other.bound)
    }
}

impl PartialOrd for Lead {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Lead {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Lead {}
