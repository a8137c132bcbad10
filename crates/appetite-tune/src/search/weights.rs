//! The fewest weights that meet every expectation, none changed by more than four times. This search is exact.
//!
//! Each sample asks that some wanted option beat each of the others. If two sets of weights both do that,
//! so does the larger of each pair. So there is a greatest solution, which is found by starting every free
//! weight at its highest and lowering offenders. Where that fails, it names the fixed weights that were in the
//! way. One of those has to be freed, and the search tries each.

use super::Solver;
use super::board::{Board, Constraint, Purpose};
use super::draft::{Draft, cost_of};
use super::moves::{Bias, involved};
use super::sample::{Rank, Sample, bit};
use crate::NumberKind;
use std::collections::{BTreeMap, BTreeSet};

/// Four times, and a little more for a number that was rounded.
const WIDEST_SCALE: f32 = 4.1;
/// How many sets of the least size are compared for their harm.
const MOST_COMPARED: usize = 6;
const MOST_ROUNDS: usize = 200;

type Actions = BTreeSet<usize>;

/// For each action whose weight may change, that number's place and its values in ascending order.
struct Weights(BTreeMap<usize, (usize, Vec<f32>)>);

/// The values that each free weight may still take.
type Domains<'a> = BTreeMap<usize, &'a [f32]>;

impl Solver<'_> {
    /// Leaves the draft at such weights, if it finds some that are proved.
    pub(super) fn mend_by_weights(&mut self, steps: u64) -> bool {
        let deadline = self.board.steps.get().saturating_add(steps);
        let weights = Weights::new(&self.board);
        let mut size = 0;
        let mut last = None;
        for _ in 0..MOST_ROUNDS {
            // A counterexample seldom rules out the set that was tried, but only its values.
            let again = last
                .take()
                .and_then(|free| Some((self.try_set(&weights, &free).ok()?, free)));
            let mut found = Vec::from_iter(again);
            while found.is_empty() {
                if size > weights.0.len() || self.is_past(deadline) {
                    return false;
                }
                let mut search = Branch {
                    free: Actions::new(),
                    fixed: Actions::new(),
                    size,
                    deadline,
                };
                let may_grow = self.branch(&weights, &mut search, &mut found);
                if found.is_empty() && !may_grow {
                    return false;
                }
                size += usize::from(found.is_empty());
            }
            let cheapest = found.into_iter().min_by(|a, b| a.0.1.total_cmp(&b.0.1));
            let Some(((draft, _), free)) = cheapest else {
                return false;
            };
            self.board.set_draft(draft);
            if self.verify() {
                return true;
            } else if std::mem::take(&mut self.is_stuck) {
                return false;
            }
            last = Some(free);
        }
        false
    }

    fn is_past(&mut self, deadline: u64) -> bool {
        !self.may_go_on() || self.board.steps.get() > deadline
    }

    /// Finds sets of the branch's size. Returns whether a larger set might do.
    fn branch(
        &mut self,
        weights: &Weights,
        branch: &mut Branch,
        found: &mut Vec<((Draft, f32), Actions)>,
    ) -> bool {
        if found.len() == MOST_COMPARED || self.is_past(branch.deadline) {
            return true;
        }
        let blamed = match self.try_set(weights, &branch.free) {
            Ok(draft) => {
                found.push((draft, branch.free.clone()));
                return true;
            }
            Err(blamed) => &blamed - &branch.fixed,
        };
        match weights.fewest_more(&self.board, branch, &blamed) {
            None => return false,
            Some(more) if branch.free.len() + more > branch.size => return true,
            Some(_) => {}
        }
        let mut may_grow = false;
        for &action in &blamed {
            branch.free.insert(action);
            may_grow |= self.branch(weights, branch, found);
            branch.free.remove(&action);
            // Every set with this weight has now been tried.
            branch.fixed.insert(action);
        }
        branch.fixed = &branch.fixed - &blamed;
        may_grow
    }

    /// The gentlest values for some weights, with their cost; or else other weights, of which one must change too.
    fn try_set(&mut self, weights: &Weights, free: &Actions) -> Result<(Draft, f32), Actions> {
        let editable = &self.board.editable;
        let mut domains = weights.lower(&self.board, weights.domains(free))?;
        let mut draft = Draft::default();
        for &action in free {
            let number = weights.0[&action].0;
            let cost = |value: f32| cost_of(&editable.numbers[number], value);
            let mut values = Vec::from_iter(domains[&action].chunks(1));
            values.sort_by(|a, b| cost(a[0]).total_cmp(&cost(b[0])));
            // The highest value is known to do, and any value does that is above one that does.
            let mut too_low = 0.0;
            for value in values {
                let mut narrowed = domains.clone();
                narrowed.insert(action, value);
                match (value[0] > too_low).then(|| weights.lower(&self.board, narrowed)) {
                    Some(Ok(narrowed)) => {
                        domains = narrowed;
                        draft = editable.with_value(&draft, number, value[0]);
                        break;
                    }
                    _ => too_low = value[0].max(too_low),
                }
            }
        }
        // A `sometimes` has no greatest solution, so it is left to the local search.
        let lines = free.iter().map(|it| editable.line_of(weights.0[it].0));
        let bias = Bias {
            only: Some(lines.collect()),
            ..Bias::default()
        };
        self.board.set_draft(draft);
        let violated = self.board.constraints.iter().filter(|it| it.is_violated());
        let blamed = violated.flat_map(|it| involved(&self.board, it)).flatten();
        let blamed = Actions::from_iter(blamed.filter(|it| weights.0.contains_key(it)));
        let is_met = self.repair(&bias, f32::INFINITY) && weights.have(&self.board.draft);
        match is_met {
            true => Ok((self.board.draft.clone(), self.board.cost())),
            false => Err(&blamed - free),
        }
    }
}

/// A part of the search.
struct Branch {
    free: Actions,
    /// The weights that must stay as they are.
    fixed: Actions,
    size: usize,
    deadline: u64,
}

impl Weights {
    fn new(board: &Board) -> Self {
        let numbers = board.editable.numbers.iter().enumerate();
        let weights = numbers.filter(|(_, it)| it.kind == NumberKind::Weight && it.value > 0.0);
        let weights = weights.map(|(place, number)| {
            let reach = number.value / WIDEST_SCALE..=number.value * WIDEST_SCALE;
            let values = number.values().iter().filter(|it| reach.contains(it));
            (number.actions[0], (place, values.copied().collect()))
        });
        Self(weights.collect())
    }

    fn domains(&self, free: &Actions) -> Domains<'_> {
        free.iter().map(|&it| (it, &*self.0[&it].1)).collect()
    }

    /// Whether a draft's values are all within reach.
    fn have(&self, draft: &Draft) -> bool {
        let mut weights = self.0.values();
        weights.all(|(number, values)| {
            draft
                .values
                .get(number)
                .is_none_or(|it| values.contains(it))
        })
    }

    /// At least how many more weights must be freed: one for each of several blames that share none. `None` if none will do.
    fn fewest_more(&self, board: &Board, branch: &Branch, blamed: &Actions) -> Option<usize> {
        let mut free = branch.free.clone();
        let mut blamed = blamed.clone();
        let mut count = 0;
        loop {
            if blamed.is_empty() {
                return None;
            }
            free.append(&mut blamed);
            count += 1;
            match self.lower(board, self.domains(&free)) {
                Ok(_) => return Some(count),
                Err(more) => blamed = &more - &branch.fixed,
            }
        }
    }

    /// Lowers the top of each domain until the tops meet every sample. If they cannot, it blames some weights that are not free.
    fn lower<'a>(&self, board: &Board, domains: Domains<'a>) -> Result<Domains<'a>, Actions> {
        let actions = 0..board.scorings.len();
        let number = |action| crate::numbers::weight(&board.editable.definition.actions[action]);
        let top = |action| domains.get(&action).map(|values| values[values.len() - 1]);
        let is_fixed = |it: &usize| self.0.contains_key(it) && !domains.contains_key(it);
        let mut lowering = Lowering {
            board,
            weights: actions
                .clone()
                .map(|it| top(it).unwrap_or(number(it)))
                .collect(),
            blames: actions
                .map(|it| [it].into_iter().filter(is_fixed).collect())
                .collect(),
            domains,
            ranks: Vec::new(),
        };
        let is_choice = |it: &&Constraint| it.is_active && matches!(it.purpose, Purpose::Choice(_));
        let mut changed = u64::MAX;
        while changed != 0 {
            let pending = std::mem::take(&mut changed);
            for constraint in board.constraints.iter().filter(is_choice) {
                // The counterexamples come last, and are the most likely to fail.
                for sample in constraint.samples.iter().rev() {
                    if sample.actions & pending != 0 {
                        changed |= lowering.meet(sample, constraint.margin)?;
                    }
                }
            }
        }
        Ok(lowering.domains)
    }
}

struct Lowering<'a, 'b> {
    board: &'b Board<'b>,
    domains: Domains<'a>,
    /// Each action's weight, which is the top of its domain if it is free.
    weights: Vec<f32>,
    /// For each action, the weights that are not free and that keep its own from being higher.
    blames: Vec<Actions>,
    ranks: Vec<Rank>,
}

impl Lowering<'_, '_> {
    /// Lowers a sample's offenders, and returns their bits.
    fn meet(&mut self, sample: &Sample, margin: f32) -> Result<u64, Actions> {
        let mut changed = 0;
        loop {
            self.rank(sample, margin);
            let contest = self.board.contest(sample, &self.ranks);
            let Some(place) = contest.offenders().next() else {
                return match contest.faults(sample.allows_nothing) > 0.0 {
                    true => Err(self.blame(sample, |_| true)),
                    false => Ok(changed),
                };
            };
            let action = sample.options[place].action;
            let rank = self.ranks[place];
            let values = self.domains.get(&action).copied().unwrap_or_default();
            let count = values[..values.len().saturating_sub(1)].partition_point(|&value| {
                self.weights[action] = value;
                self.rank(sample, margin);
                let contest = self.board.contest(sample, &self.ranks);
                !contest.withstands(place, contest.best(true))
            });
            // A weight is of no help to an option that would still lose at its highest.
            let lowest = match values.get(count) {
                Some(value) => value / values[values.len() - 1] * rank.competes,
                None => rank.competes,
            };
            let could_win = |best: Rank| {
                best.priority > rank.priority
                    || best.priority == rank.priority && best.competes >= lowest * 0.999
            };
            let mut blame = self.blame(sample, could_win);
            if count == 0 {
                blame.extend(self.blames[action].iter().filter(|_| values.is_empty()));
                return Err(blame);
            }
            self.blames[action].append(&mut blame);
            self.domains.insert(action, &values[..count]);
            self.weights[action] = values[count - 1];
            changed |= bit(action);
        }
    }

    fn rank(&mut self, sample: &Sample, margin: f32) {
        self.board.spend(2 * sample.options.len());
        let ranks = sample.options.iter().map(|option| {
            let scoring = &self.board.scorings[option.action];
            scoring.rank_with(self.weights[option.action], option, margin)
        });
        self.ranks.clear();
        self.ranks.extend(ranks);
    }

    /// What holds down the wanted options that would do if they had their highest weights.
    fn blame(&self, sample: &Sample, would_do: impl Fn(Rank) -> bool) -> Actions {
        let wanted = sample.options.iter().filter(|option| {
            let highest = WIDEST_SCALE
                * crate::numbers::weight(&self.board.editable.definition.actions[option.action]);
            let rank = || self.board.scorings[option.action].rank_with(highest, option, 1.0);
            option.is_wanted && rank().is_eligible() && would_do(rank())
        });
        wanted
            .flat_map(|it| &self.blames[it.action])
            .copied()
            .collect()
    }
}
