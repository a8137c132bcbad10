//! One way of editing the brain, and what it costs a designer to accept it.

use super::condition::Conditions;
use super::when::with_clauses;
use crate::numbers::line_of;
use crate::numbers::round::awkwardness;
use crate::text::{child, path};
use crate::{Edit, Keep, Number, NumberKind};
use appetite::Brain;
use appetite::internals::{Consideration, Definition, Expectation, Term, Value, Written};
use std::collections::{BTreeMap, BTreeSet};

/// Costs are counted in lines. A clause costs this much on top of its line, so a number is tried first.
const CLAUSE: f32 = 0.8;
/// For each `or` in a clause.
const ALTERNATIVE: f32 = 0.3;
/// For comparing a value that the action does not read. A region often gives one only to keep other actions out.
const UNRELATED: f32 = 1.0;
/// For raising some other action, to meet a `never`. A reader could hardly tell what that line is for.
const INDIRECT: f32 = 1.2;

/// All that may be edited in a brain.
pub(super) struct Editable<'a> {
    pub brain: &'a Brain,
    pub definition: &'a Definition,
    pub numbers: Vec<Number>,
    /// For each action, the numbers that bear on it.
    pub numbers_of: Vec<Vec<usize>>,
    /// For each action, whether its `when` may have another clause.
    pub takes_clauses: Vec<bool>,
    pub conditions: Conditions,
    /// For each number, the first that shares its line.
    firsts: Vec<usize>,
}

/// The new values of some numbers, and the new clauses.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Draft {
    pub values: BTreeMap<usize, f32>,
    pub clauses: BTreeSet<Clause>,
    /// The numbers that were changed for an expectation that says nothing of their actions.
    pub indirect: BTreeSet<usize>,
}

/// Keeps an action from starting where all of some conditions hold.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Clause {
    pub action: usize,
    pub conditions: BTreeSet<usize>,
}

/// A line of the brain's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LineId {
    /// By the first number on it.
    Numbers(usize),
    /// By its action.
    When(usize),
}

impl<'a> Editable<'a> {
    pub fn new(brain: &'a Brain, keep: &Keep, expectations: &[Option<&Expectation>]) -> Self {
        let definition = Definition::of(brain);
        let numbers = crate::numbers(brain, keep);
        let mut numbers_of = vec![Vec::new(); definition.actions.len()];
        let mut firsts = Vec::new();
        for (place, number) in numbers.iter().enumerate() {
            for &action in &number.actions {
                numbers_of[action].push(place);
            }
            let shares_line = place > 0 && numbers[place - 1].path == number.path;
            firsts.push(if shares_line {
                firsts[place - 1]
            } else {
                place
            });
        }
        let whens = definition.actions.iter();
        let whens = whens.map(|action| path(&["actions", &action.name, "when"]));
        Self {
            takes_clauses: whens.map(|when| !keep.covers(brain, &when)).collect(),
            conditions: Conditions::new(definition, expectations),
            brain,
            definition,
            numbers,
            numbers_of,
            firsts,
        }
    }

    pub fn value(&self, draft: &Draft, number: usize) -> f32 {
        let value = draft.values.get(&number).copied();
        value.unwrap_or(self.numbers[number].value)
    }

    pub fn with_value(&self, draft: &Draft, number: usize, value: f32) -> Draft {
        let mut draft = draft.clone();
        match value == self.numbers[number].value {
            true => draft.values.remove(&number),
            false => draft.values.insert(number, value),
        };
        draft
    }

    /// Whether a consideration takes no range from its named curve.
    pub fn has_own_range(&self, action: usize, consideration: &Consideration) -> bool {
        let line = line_of(&self.definition.actions[action], consideration);
        Written::of(self.brain)
            .get(&child(&line, "range"))
            .is_some()
    }

    /// Whether the two ends of each range are still in their old order.
    pub fn keeps_directions(&self, draft: &Draft) -> bool {
        let mut pairs = draft.values.iter().zip(draft.values.iter().skip(1));
        pairs.all(|((&first, start), (&second, end))| {
            let [a, b] = [first, second].map(|number| &self.numbers[number]);
            let is_range = a.kind == NumberKind::RangeStart && a.path == b.path;
            !is_range || (end - start) / (b.value - a.value) > 0.0
        })
    }

    pub fn line_of(&self, number: usize) -> LineId {
        LineId::Numbers(self.firsts[number])
    }

    /// The lines that a draft edits.
    pub fn lines(&self, draft: &Draft) -> BTreeSet<LineId> {
        let of_numbers = draft.values.keys().map(|&number| self.line_of(number));
        let of_clauses = draft.clauses.iter().map(|it| LineId::When(it.action));
        of_numbers.chain(of_clauses).collect()
    }

    /// The draft with only some of its lines.
    pub fn only(&self, draft: &Draft, is_kept: impl Fn(LineId) -> bool) -> Draft {
        let mut draft = draft.clone();
        (draft.values).retain(|&number, _| is_kept(self.line_of(number)));
        (draft.clauses).retain(|clause| is_kept(LineId::When(clause.action)));
        draft
    }

    /// The actions that two drafts treat differently.
    pub fn differences(&self, a: &Draft, b: &Draft) -> BTreeSet<usize> {
        let numbers = a.values.keys().chain(b.values.keys());
        let numbers = numbers.filter(|number| a.values.get(number) != b.values.get(number));
        let of_numbers = numbers.flat_map(|&number| &self.numbers[number].actions);
        let clauses = a.clauses.symmetric_difference(&b.clauses);
        (of_numbers.copied().chain(clauses.map(|it| it.action))).collect()
    }

    /// One for each line, and more for each change that is not gentle or not round.
    pub fn cost(&self, draft: &Draft) -> f32 {
        let values = draft.values.iter();
        let of_numbers = values.map(|(&number, &value)| cost_of(&self.numbers[number], value));
        let of_clauses = draft.clauses.iter().map(|it| self.cost_of_clause(it));
        let indirect = draft
            .indirect
            .iter()
            .filter(|it| draft.values.contains_key(it));
        let extras = of_numbers
            .chain(of_clauses)
            .chain(indirect.map(|_| INDIRECT));
        self.lines(draft).len() as f32 + extras.sum::<f32>()
    }

    fn cost_of_clause(&self, clause: &Clause) -> f32 {
        let action = &self.definition.actions[clause.action];
        let conditions = clause.conditions.iter();
        let compared = conditions.filter_map(|&it| self.conditions.all[it].compared);
        let unrelated = compared.filter(|&term| term != Term::Distance && !action.reads(term));
        let alternatives = clause.conditions.len() - 1;
        CLAUSE + ALTERNATIVE * alternatives as f32 + UNRELATED * unrelated.count() as f32
    }

    pub fn edits(&self, draft: &Draft) -> Vec<Edit> {
        let lines = self.lines(draft).into_iter();
        lines.filter_map(|line| self.edit(draft, line)).collect()
    }

    pub fn edit(&self, draft: &Draft, line: LineId) -> Option<Edit> {
        let draft = self.only(draft, |it| it == line);
        let LineId::When(action) = line else {
            let values = draft.values.iter();
            let changed = Vec::from_iter(values.map(|(&it, &value)| (&self.numbers[it], value)));
            return crate::edits(self.brain, &changed).pop();
        };
        let action = &self.definition.actions[action];
        let clauses = draft.clauses.iter().map(|clause| {
            Vec::from_iter(clause.conditions.iter().map(|&it| &self.conditions.all[it]))
        });
        let new = with_clauses(action.when.as_ref(), &Vec::from_iter(clauses));
        let path = path(&["actions", &action.name, "when"]);
        Some(Edit {
            old: Written::of(self.brain).get(&path).cloned(),
            new: Value::Text(new),
            path,
        })
    }
}

/// What a new value costs on top of its line.
pub(super) fn cost_of(number: &Number, value: f32) -> f32 {
    let distance = (value - number.value).abs();
    let of_change = match number.kind {
        _ if value == number.value => return 0.0,
        NumberKind::Weight => {
            let doublings = doublings(number.value, value);
            0.1 * doublings + 0.4 * (doublings - 2.0).max(0.0)
        }
        NumberKind::Power => 0.15 + 0.3 * doublings(number.value, value),
        NumberKind::Floor | NumberKind::Midpoint => 0.15 + 1.5 * distance,
        NumberKind::RangeStart | NumberKind::RangeEnd => {
            let values = number.values();
            0.15 + 0.8 * distance / (values[values.len() - 1] - values[0])
        }
        NumberKind::Threshold => 0.35,
        NumberKind::Priority => 0.4 + 0.1 * distance.min(5.0) + 0.4 * value.fract().abs(),
    };
    let awkwardness = awkwardness(value);
    let further_actions = (number.actions.len() - 1).min(3) as f32;
    of_change * (1.0 + further_actions) + 0.3 * awkwardness * awkwardness.min(1.0)
}

/// Nearly the binary logarithm of the ratio of two numbers. The system's own would differ between systems.
fn doublings(old: f32, new: f32) -> f32 {
    let old = if old > 0.0 { old } else { 1.0 };
    let ratio = (new / old).max(old / new);
    (ratio.to_bits() - 1.0_f32.to_bits()) as f32 / (1 << 23) as f32
}
