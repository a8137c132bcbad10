//! Local search: from any draft to one that meets every constraint, and from there to a cheaper one.

use super::Solver;
use super::draft::{Draft, LineId};
use super::moves::{Bias, Moves, rounder};
use appetite::internals::mix;
use std::collections::BTreeSet;

/// A constraint that still cannot be met at this urgency is given up.
const MOST_URGENCY: f32 = 256.0;
/// The most times that one draft goes back and forth between the search and the prover.
const MOST_ROUNDS: usize = 80;
/// A repair may pass its ceiling by this much, since polishing wins some of it back.
const LEEWAY: f32 = 2.0;
/// A smaller saving is not worth another proof.
const LEAST_SAVING: f32 = 0.02;

impl Solver<'_> {
    /// Edits the draft until the prover accepts it. Gives up if it would cost more than `ceiling`.
    pub(super) fn settle(&mut self, bias: &Bias, ceiling: f32) -> bool {
        for _ in 0..MOST_ROUNDS {
            if !self.repair(bias, ceiling + LEEWAY) {
                return false;
            }
            self.polish();
            if self.cost() >= ceiling || !self.may_go_on() {
                return false;
            } else if self.verify() {
                return true;
            } else if std::mem::take(&mut self.is_stuck) {
                return false;
            }
        }
        false
    }

    /// Makes the best change for one constraint after another, until all samples are met.
    /// A constraint that no change can help without breaking others grows more urgent, until one is worth it.
    pub(super) fn repair(&mut self, bias: &Bias, ceiling: f32) -> bool {
        let constraints = &mut self.board.constraints;
        constraints.iter_mut().for_each(|it| it.urgency = 1.0);
        let violated = constraints.iter().filter(|it| it.is_violated()).count();
        for _ in 0..40 + 15 * violated {
            let Some(focus) = self.focus(bias) else {
                return true;
            };
            if !self.may_go_on() || self.board.editable.cost(&self.board.draft) > ceiling {
                return false;
            }
            match Moves::best(&self.board, focus, bias) {
                Some((draft, true)) => self.board.set_draft(draft),
                Some(_) if self.board.constraints[focus].urgency < MOST_URGENCY => {
                    self.board.constraints[focus].urgency *= 2.0;
                }
                _ => return false,
            }
        }
        false
    }

    /// The most urgent constraint that is violated.
    fn focus(&self, bias: &Bias) -> Option<usize> {
        let constraints = &self.board.constraints;
        let violated = (0..constraints.len()).filter(|&it| constraints[it].is_violated());
        violated.max_by_key(|&it| (constraints[it].urgency as u32, mix(bias.seed ^ it as u64)))
    }

    /// Drops what is not needed, and makes each number as mild and as round as the samples allow.
    pub(super) fn polish(&mut self) {
        while self.may_go_on() {
            let before = self.board.cost();
            for line in self.board.editable.lines(&self.board.draft) {
                self.take_cheapest([self.board.editable.only(&self.board.draft, |it| it != line)]);
            }
            for clause in self.board.draft.clauses.clone() {
                let mut without = self.board.draft.clone();
                without.clauses.remove(&clause);
                let shorter = clause.conditions.iter().map(|condition| {
                    let mut shorter = clause.clone();
                    shorter.conditions.remove(condition);
                    let mut draft = without.clone();
                    (draft.clauses).extend((!shorter.conditions.is_empty()).then_some(shorter));
                    draft
                });
                self.take_cheapest(Vec::from_iter(shorter.chain([without.clone()])));
            }
            for number in self.board.draft.values.clone().into_keys() {
                self.take_cheapest(self.milder(number));
            }
            if self.board.cost() > before - LEAST_SAVING {
                return;
            }
        }
    }

    /// Drafts with a number as near its old value as will do, or a little farther and rounder.
    fn milder(&self, number: usize) -> Vec<Draft> {
        let editable = &self.board.editable;
        let with = |value: f32| editable.with_value(&self.board.draft, number, value);
        let old = editable.numbers[number].value;
        let now = editable.value(&self.board.draft, number);
        let mut values = Vec::from(editable.numbers[number].values());
        if now < old {
            values.reverse();
        }
        let [start, end] = [old, now].map(|value| values.iter().position(|&it| it == value));
        let (start, end) = (start.unwrap_or(0), end.unwrap_or(0));
        let fails = |&value: &f32| self.board.cost_below(&with(value), f32::INFINITY).is_none();
        let first = start + values[start..end].partition_point(fails);
        let mut found = Vec::from_iter(rounder(editable.numbers[number].kind, &values[first..]));
        found.dedup();
        found
            .into_iter()
            .filter(|&it| it != now)
            .map(with)
            .collect()
    }

    fn take_cheapest(&mut self, drafts: impl IntoIterator<Item = Draft>) {
        let mut ceiling = self.board.cost();
        let mut cheapest = None;
        for draft in drafts {
            if let Some(cost) = self.board.cost_below(&draft, ceiling) {
                (ceiling, cheapest) = (cost, Some(draft));
            }
        }
        if let Some(draft) = cheapest {
            self.board.set_draft(draft);
        }
    }

    /// Takes a few lines back and mends what breaks in another way, until that has long stopped paying.
    /// The present draft must be a proved one.
    pub(super) fn improve(&mut self, steps: u64) {
        let deadline = self.board.steps.get().saturating_add(steps);
        let mut best = (self.board.draft.clone(), self.cost());
        let mut fruitless = 0;
        for seed in 1.. {
            let lines = Vec::from_iter(self.board.editable.lines(&best.0));
            let is_late = self.board.steps.get() > deadline;
            if lines.is_empty() || fruitless > 4 * lines.len() || is_late || !self.may_go_on() {
                break;
            }
            let line = lines[seed as usize % lines.len()];
            // Each pass over the lines goes about it in one of four ways.
            let pass = seed as usize / lines.len();
            let gone = match pass % 2 {
                0 => self.fellows(&best.0, line),
                _ => BTreeSet::from([line, lines[mix(seed) as usize % lines.len()]]),
            };
            let bias = Bias {
                seed,
                banned: (pass % 4 < 2).then_some(line),
                only: None,
            };
            (self.board).set_draft(self.board.editable.only(&best.0, |it| !gone.contains(&it)));
            fruitless += 1;
            if self.settle(&bias, best.1 - LEAST_SAVING) {
                (best, fruitless) = ((self.board.draft.clone(), self.cost()), 0);
            }
            self.board.set_draft(best.0.clone());
        }
    }

    /// A line, with the others that some constraint needs along with it.
    fn fellows(&self, draft: &Draft, line: LineId) -> BTreeSet<LineId> {
        let editable = &self.board.editable;
        let served = |line| self.board.broken_by(&editable.only(draft, |it| it != line));
        let own = served(line);
        let is_fellow = |&other: &LineId| served(other).iter().any(|it| own.contains(it));
        let fellows = editable.lines(draft).into_iter().filter(is_fellow);
        fellows.chain([line]).collect()
    }
}
