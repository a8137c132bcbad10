//! Finds the one change that does the most for its cost.

use super::board::{Board, Constraint, Purpose};
use super::draft::{Clause, Draft, LineId};
use super::sample::Sample;
use crate::NumberKind;
use crate::numbers::round::awkwardness;
use appetite::internals::mix;
use std::collections::{BTreeMap, BTreeSet};

/// The most conditions that a clause is grown to. Past that, only all of an expectation's are tried.
const LONGEST_CLAUSE: usize = 3;
/// A number is tried at the first values that make these parts of all the progress that it can.
const PROGRESS: [f32; 3] = [0.5, 0.85, 1.0];

/// Steers a search away from the way that it went before.
#[derive(Clone, Default)]
pub(super) struct Bias {
    /// Makes some lines seem cheaper and some dearer. 0 leaves them as they are.
    pub seed: u64,
    pub banned: Option<LineId>,
    /// The only lines that may change.
    pub only: Option<BTreeSet<LineId>>,
}

/// The search for one change that helps one constraint.
pub(super) struct Moves<'a, 'b> {
    board: &'b Board<'a>,
    bias: &'b Bias,
    focus: &'b Constraint,
    missed: Vec<&'b Sample>,
    /// The constraints that are violated come first, as only they can gain.
    order: Vec<&'b Constraint>,
    violated: usize,
    cost: f32,
    best: Option<(f32, Draft)>,
}

impl Bias {
    fn allows(&self, line: LineId) -> bool {
        self.banned != Some(line) && self.only.as_ref().is_none_or(|it| it.contains(&line))
    }

    fn factor(&self, line: LineId) -> f32 {
        let id = match line {
            LineId::Numbers(number) => 2 * number,
            LineId::When(action) => 2 * action + 1,
        };
        match self.seed {
            0 => 1.0,
            seed => 0.6 + (mix(mix(seed) ^ id as u64) % 100) as f32 / 100.0,
        }
    }
}

impl<'a, 'b> Moves<'a, 'b> {
    /// The best draft that is one change away, and whether it gains more than it breaks.
    /// `None` if no change helps the constraint at all.
    pub fn best(board: &'b Board<'a>, focus: usize, bias: &'b Bias) -> Option<(Draft, bool)> {
        let focus = &board.constraints[focus];
        let counts = |it: &&Constraint| it.is_active || it.purpose.expectation().is_none();
        let mut order = Vec::from_iter(board.constraints.iter().filter(counts));
        order.sort_by_key(|constraint| !constraint.is_violated());
        let mut moves = Self {
            board,
            bias,
            focus,
            missed: focus.samples.iter().filter(|it| it.miss > 0.0).collect(),
            violated: order.iter().filter(|it| it.is_violated()).count(),
            order,
            cost: board.editable.cost(&board.draft),
            best: None,
        };
        let [offenders, wanted] = involved(board, focus);
        let actions = offenders.union(&wanted);
        let numbers = actions.flat_map(|&action| &board.editable.numbers_of[action]);
        for &number in BTreeSet::from_iter(numbers) {
            let actions = &board.editable.numbers[number].actions;
            let is_direct =
                !focus.is_only_against || actions.iter().any(|it| offenders.contains(it));
            moves.change_number(number, is_direct);
        }
        for &action in &offenders {
            moves.add_clause(action);
        }
        for clause in (board.draft.clauses.iter()).filter(|it| wanted.contains(&it.action)) {
            moves.relax_clause(clause);
        }
        moves.best.map(|(worth, draft)| (draft, worth > 0.0))
    }

    fn change_number(&mut self, place: usize, is_direct: bool) {
        let editable = &self.board.editable;
        let line = editable.line_of(place);
        if !self.bias.allows(line) {
            return;
        }
        let number = &editable.numbers[place];
        let draft = &self.board.draft;
        let now = editable.value(draft, place);
        let with = |value: f32| editable.with_value(draft, place, value);
        let excess = self.focus.excess(self.focus.missed);
        let values = number.values().iter().copied();
        let up = Vec::from_iter(values.clone().filter(|&value| value > now));
        let down = Vec::from_iter(values.filter(|&value| value < now).rev());
        let mut found = Vec::new();
        for values in [up, down].iter().filter(|it| !it.is_empty()) {
            let mut known = BTreeMap::new();
            let mut progress = |value: f32| {
                let progress = || excess - self.excess(&with(value));
                *known.entry(value.to_bits()).or_insert_with(progress)
            };
            // Most numbers help more the farther they go, but not those of a bell.
            let [middle, last] = [values.len() / 2, values.len() - 1];
            let is_past_peak = progress(values[middle]) > progress(values[last]);
            let end = if is_past_peak { middle } else { last };
            let most = progress(values[end]);
            for part in PROGRESS.into_iter().filter(|_| most > 0.0) {
                let first = values[..end].partition_point(|&it| progress(it) < part * most);
                found.extend(rounder(number.kind, &values[first..]));
            }
        }
        found.extend((!found.is_empty() && now != number.value).then_some(number.value));
        found.sort_by(f32::total_cmp);
        found.dedup();
        for value in found {
            let mut draft = with(value);
            if is_direct {
                draft.indirect.remove(&place);
            } else if now == number.value {
                draft.indirect.insert(place);
            }
            self.offer(draft, line);
        }
    }

    /// Grows a clause by the condition that does the least damage, for as long as that pays.
    fn add_clause(&mut self, action: usize) {
        let editable = &self.board.editable;
        let line = LineId::When(action);
        let Some(expectation) = self.focus.purpose.expectation() else {
            return;
        };
        if !editable.takes_clauses[action] || !self.bias.allows(line) {
            return;
        }
        let all = self.readable(action, editable.conditions.of[expectation].iter().copied());
        let mut chosen = BTreeSet::new();
        let mut worth = f32::NEG_INFINITY;
        for _ in 0..LONGEST_CLAUSE {
            let mut best = None;
            let mut to_beat = f32::NEG_INFINITY;
            for &condition in all.difference(&chosen) {
                let conditions = chosen.iter().copied().chain([condition]).collect();
                let draft = self.with_clause(None, action, conditions);
                if let Some(worth) = self.worth(&draft, line, to_beat) {
                    (to_beat, best) = (worth, Some((condition, draft)));
                }
            }
            let Some((condition, draft)) = best.filter(|_| to_beat > worth || worth <= 0.0) else {
                break;
            };
            chosen.insert(condition);
            worth = to_beat;
            self.offer(draft, line);
        }
        if worth <= 0.0 && all.len() > chosen.len() {
            self.offer(self.with_clause(None, action, all), line);
        }
    }

    /// A clause that is in the way can go, or block less.
    fn relax_clause(&mut self, clause: &Clause) {
        let line = LineId::When(clause.action);
        let mut without = self.board.draft.clone();
        without.clauses.remove(clause);
        self.offer(without, line);
        let regions = self.board.editable.conditions.of.iter();
        let sources = regions.filter(|own| clause.conditions.iter().all(|it| own.contains(it)));
        let more = self.readable(clause.action, sources.flatten().copied());
        for &condition in more.difference(&clause.conditions) {
            let conditions = clause
                .conditions
                .iter()
                .copied()
                .chain([condition])
                .collect();
            self.offer(
                self.with_clause(Some(clause), clause.action, conditions),
                line,
            );
        }
    }

    fn readable(&self, action: usize, conditions: impl Iterator<Item = usize>) -> BTreeSet<usize> {
        let editable = &self.board.editable;
        let kind = editable.definition.actions[action].kind;
        let can_read = |&it: &usize| {
            editable.conditions.all[it]
                .kind
                .is_none_or(|it| Some(it) == kind)
        };
        conditions.filter(can_read).collect()
    }

    fn with_clause(
        &self,
        old: Option<&Clause>,
        action: usize,
        conditions: BTreeSet<usize>,
    ) -> Draft {
        let mut draft = self.board.draft.clone();
        draft.clauses.retain(|clause| Some(clause) != old);
        draft.clauses.insert(Clause { action, conditions });
        draft
    }

    /// The focus's excess under another draft, but for the samples that are met now.
    fn excess(&self, draft: &Draft) -> f32 {
        let samples = self.missed.iter().copied();
        let trial = self.board.trial(draft);
        (self.focus).excess(self.board.missed_among(self.focus, samples, &trial))
    }

    fn offer(&mut self, draft: Draft, line: LineId) {
        let to_beat = self.best.as_ref().map_or(f32::NEG_INFINITY, |it| it.0);
        if let Some(worth) = self.worth(&draft, line, to_beat) {
            self.best = Some((worth, draft));
        }
    }

    /// What a draft gains for each line that it costs. `None` unless it helps the focus and beats `to_beat`.
    fn worth(&mut self, draft: &Draft, line: LineId, to_beat: f32) -> Option<f32> {
        let editable = &self.board.editable;
        let helps = self.excess(draft) < self.focus.excess(self.focus.missed);
        let trial = (helps && editable.keeps_directions(draft)).then(|| self.board.trial(draft))?;
        let mut gain = 0.0;
        let mut cost = editable.cost(draft) - self.cost;
        let mut worth = 0.0;
        for place in 0..self.order.len() {
            let constraint = self.order[place];
            let missed = self.board.missed(constraint, &trial);
            gain += constraint.violation(constraint.missed) - constraint.violation(missed);
            cost += constraint.harm(missed) - constraint.harm(constraint.missed);
            worth = match gain > 0.0 {
                true => gain / (cost.max(0.0) + 0.2) / self.bias.factor(line),
                false => gain - 0.01 * cost.max(0.0),
            };
            if place + 1 >= self.violated && worth <= to_beat {
                // What has sunk one draft is likely to sink the next.
                self.order[self.violated.min(place)..=place].rotate_right(1);
                return None;
            }
        }
        Some(worth)
    }
}

/// The actions that win where a constraint is missed, and those that are wanted there.
pub(super) fn involved(board: &Board, constraint: &Constraint) -> [BTreeSet<usize>; 2] {
    let mut offenders = BTreeSet::new();
    let mut wanted = BTreeSet::new();
    for sample in constraint.samples.iter().filter(|it| it.miss > 0.0) {
        let mut options = sample.options.iter();
        // Where the one action that is asked for has no option, nothing can be done.
        if matches!(constraint.purpose, Purpose::Share(..)) && !options.any(|it| it.is_wanted) {
            continue;
        }
        let contest = board.contest(sample, &sample.ranks);
        offenders.extend(contest.offenders().map(|it| sample.options[it].action));
        let options = sample.options.iter().filter(|it| it.is_wanted);
        wanted.extend(options.map(|option| option.action));
    }
    [offenders, wanted]
}

/// The first of some values, and the first that are rounder. A priority is roundest when it is whole.
pub(super) fn rounder(kind: NumberKind, values: &[f32]) -> impl Iterator<Item = f32> {
    let first = |most: f32| values.iter().copied().find(|&it| awkwardness(it) <= most);
    let whole = values.iter().copied().find(|it| it.fract() == 0.0);
    let round = [f32::INFINITY, 1.0, 0.5, 0.0].into_iter().filter_map(first);
    round.chain(whole.filter(|_| kind == NumberKind::Priority))
}
