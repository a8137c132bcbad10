//! One agent's choice with nothing left out: every option, and every value behind it.

use super::Chooser;
use super::draw::{draw, weighed};
use super::fault::Fault;
use super::needs::{Lack, Refusal};
use super::reader::OptionRef;
use super::rules::{Blocked, Candidate, Condition};
use super::scene::{Search, Wait};
use crate::expr::Expr;
use crate::lanes::{Lanes, each, has};
use crate::score::DecidingClause;
use crate::time::Nanos;

pub(crate) struct Examination {
    /// In file order, then by target id.
    pub options: Vec<Examined>,
    pub choice: Option<Candidate>,
    /// The agent is locked or runs an order with no priority, so its choice is what it runs.
    pub bound: bool,
    /// No option wins over the agent's order. If that waits, there is no `choice`.
    pub order_wins: bool,
    /// For each action that has no option: its place, and the count of targets too far and full.
    pub without_target: Vec<(usize, [usize; 2])>,
    /// For each action, its switches that are off: `None` for its own, or else a place among its groups.
    pub switched_off: Vec<Vec<Option<usize>>>,
}

pub(crate) struct Examined {
    pub candidate: Candidate,
    pub weight: f32,
    /// The value, x and score of each consideration.
    pub considerations: Vec<[f32; 3]>,
    /// The share of draws that it would win, if it is in the pool.
    pub chance: Option<f32>,
    pub cause: Option<Cause>,
    /// Why its `until` is NaN, if it is.
    pub nan_until: Option<Fault>,
}

/// What exactly blocks an option.
pub(crate) enum Cause {
    Clause(DecidingClause),
    Fault(Fault),
    Wait(Wait),
    /// What is left of a cooldown, and its length.
    Cooldown(Nanos, Nanos),
    /// With those who declined, by id.
    Lack(Lack, Vec<(u64, Refusal)>),
}

impl Chooser<'_, '_> {
    /// Examines the agent in the first lane.
    pub fn examine(&mut self) -> Examination {
        self.prepare();
        let bound = has(self.bound(), 0);
        let running = self.scratch.sweep.running_action(0).map(|action| {
            let option = self.running_option(0, action);
            self.judge_one(&option, true)
        });
        let still_an_option = running.filter(|running| {
            let Candidate { action, target, .. } = *running;
            !target.is_gone() || self.brain.actions[action].is_detached(self.scene.progress(0).step)
        });

        let mut options: Vec<_> = still_an_option.into_iter().collect();
        let mut without_target = Vec::new();
        for action in 0..self.brain.actions.len() {
            let before = options.len();
            self.each_batch(
                0,
                action,
                running.as_ref(),
                true,
                |chooser, targets, lanes| {
                    let batch = &chooser.scratch.batch;
                    let action = (action, &chooser.brain.actions[action]);
                    options.extend(
                        each(lanes).map(|index| batch.judge(index, action, targets[index], None)),
                    );
                },
            );
            if options.len() == before
                && still_an_option.is_none_or(|running| running.action != action)
            {
                without_target.push((action, self.count_passed_over(action)));
            }
        }
        options.sort_unstable_by_key(Candidate::file_order);

        for option in options
            .iter_mut()
            .filter(|it| it.blocked.is_none() && !it.running)
        {
            if self
                .fill(&OptionRef::new(0, option.action, option.target), false)
                .is_err()
            {
                option.blocked = Some(Blocked::Needs);
            }
        }

        let order = self.order_in_force(0).filter(|_| !bound);
        let eligible = options.iter().copied().filter(|option| {
            option.blocked.is_none() && !bound && order.is_none_or(|order| order.yields_to(option))
        });
        let mut pool = eligible.clone().filter(|option| !option.running).collect();
        let first = eligible.max_by(Candidate::compare);
        let winner =
            first.map(|first| *draw(&first, &mut pool, self.brain, || self.scene.dice(0)).0);
        let order_wins = order.is_some() && winner.is_none();
        let total: f64 = weighed(&pool).map(|(_, weight)| weight).sum();
        let mut chances = weighed(&pool).peekable();
        let options = options.into_iter().map(|option| {
            let chance =
                chances.next_if(|(drawable, _)| drawable.file_order() == option.file_order());
            self.look_into(option, chance.map(|(_, weight)| (weight / total) as f32))
        });
        Examination {
            options: options.collect(),
            choice: if bound || order_wins && order.is_some_and(|it| it.is_running) {
                running
            } else {
                winner
            },
            bound,
            order_wins,
            without_target,
            switched_off: (0..self.brain.actions.len())
                .map(|action| self.switched_off(action))
                .collect(),
        }
    }

    fn switched_off(&self, action: usize) -> Vec<Option<usize>> {
        let groups = (0..self.brain.actions[action].groups.len()).map(Some);
        let switches = std::iter::once(None).chain(groups);
        switches
            .filter(|&group| !self.scene.is_on(0, action, group))
            .collect()
    }

    fn count_passed_over(&mut self, action: usize) -> [usize; 2] {
        let action = &self.brain.actions[action];
        let mut known = Vec::new();
        if let Some(kind) = action.kind {
            self.scene
                .nearby(0, Search::everywhere(kind, false), &mut known);
        }
        let within = action.within.unwrap_or(f32::INFINITY);
        let too_far = known
            .iter()
            .filter(|target| target.distance > within)
            .count();
        [too_far, known.len() - too_far]
    }

    fn look_into(&mut self, candidate: Candidate, chance: Option<f32>) -> Examined {
        let Candidate {
            action: place,
            target,
            running,
            ..
        } = candidate;
        let option = OptionRef {
            lane: 0,
            action: place,
            target,
            running,
        };
        let action = &self.brain.actions[place];
        let considerations = action.considerations.iter().map(|consideration| {
            let value = self.resolve(&option, &consideration.input);
            let (x, score) = self.calculator().0.consider(consideration, value);
            let score = score.flushed();
            [value, x, score]
        });
        let considerations = considerations.collect();
        let until = Some(Condition::Until).filter(|_| !target.is_gone());
        Examined {
            candidate,
            weight: self.resolve(&option, &action.weight),
            considerations,
            chance,
            cause: self.cause(&option, &candidate),
            nan_until: until.and_then(|until| self.diagnose(&option, Some(until))),
        }
    }

    fn cause(&mut self, option: &OptionRef, candidate: &Candidate) -> Option<Cause> {
        let action = &self.brain.actions[option.action];
        let condition = match candidate.blocked? {
            Blocked::When => Condition::When,
            Blocked::Require => Condition::Require,
            Blocked::Until => Condition::Until,
            Blocked::Invalid => return self.diagnose(option, None).map(Cause::Fault),
            Blocked::Cooldown => {
                let left = self.scene.cooldown_left(0, option.action)?;
                return Some(Cause::Cooldown(left, self.scene.cooldown(0, option.action)));
            }
            Blocked::Needs => {
                let lack = self.fill(option, false).err()?;
                return Some(Cause::Lack(lack, self.scratch.needs.refusals.clone()));
            }
            Blocked::Retry => {
                let bars = [None, Some(option.target.id)]
                    .map(|target| self.scene.bar(0, option.action, target));
                return bars.into_iter().max()?.map(Cause::Wait);
            }
            _ => return None,
        };
        match self.diagnose(option, Some(condition)) {
            Some(fault) => Some(Cause::Fault(fault)),
            None => Some(self.deciding_clause(option, condition.of(action)?)),
        }
    }

    fn deciding_clause(&mut self, option: &OptionRef, condition: &Expr) -> Cause {
        self.resolve(option, condition);
        let kind = self.brain.actions[option.action].kind;
        Cause::Clause(self.calculator().0.deciding_clause(condition, kind))
    }
}
