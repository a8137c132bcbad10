//! One situation, with the options that some edit could make win there.

use super::condition::{Test, value_in};
use super::draft::Editable;
use super::scoring::Scoring;
use crate::numbers::{self, literal};
use appetite::internals::{Definition, Table, Value};
use appetite::{Blocked, Brain, ExplainedOption, Explanation, TargetId};
use appetite_analysis::Case;
use std::collections::HashMap;
use std::rc::Rc;

pub(super) struct Sample {
    /// In the order in which they win ties.
    pub options: Vec<Contender>,
    /// Those of the options, under the present draft.
    pub ranks: Vec<Rank>,
    pub allows_nothing: bool,
    /// How far the present draft is from what is wanted. 0 if it is met.
    pub miss: f32,
    /// The place and rank of a wanted option that wins outright, if one does.
    pub winner: Option<(usize, Rank)>,
    /// A bit for each action that has an option, by its place modulo 64.
    pub actions: u64,
}

/// An option that nothing but its score or a new clause can block.
pub(super) struct Contender {
    pub action: usize,
    pub is_wanted: bool,
    pub is_running: bool,
    pub is_held: bool,
    /// The parts of the weight and the priority that come from an expression.
    pub weight: f32,
    pub priority: f32,
    /// What each consideration reads.
    pub values: Box<[f32]>,
    /// [`Scoring::combined`], in the brain as it is.
    pub combined: (f32, u8),
    /// Whether each of the expectations' conditions holds for it.
    pub conditions: Rc<[bool]>,
}

/// An option that is blocked ranks below all others.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Rank {
    pub priority: f32,
    /// For an option that is blocked, minus the number of its considerations that are 0.
    pub competes: f32,
}

impl Rank {
    pub const OUT: Self = Self::blocked(u8::MAX);

    pub const fn eligible(priority: f32, competes: f32) -> Self {
        Self { priority, competes }
    }

    pub const fn blocked(vetoes: u8) -> Self {
        Self::eligible(f32::NEG_INFINITY, -(vetoes as f32))
    }

    pub fn is_eligible(self) -> bool {
        self.competes > 0.0
    }
}

/// Who wins among a sample's options, at some ranks. This repeats the library's rules of choosing.
#[derive(Clone, Copy)]
pub(super) struct Contest<'a> {
    pub brain: &'a Definition,
    pub options: &'a [Contender],
    pub ranks: &'a [Rank],
}

impl Contest<'_> {
    /// The first of the options that are wanted, or else of those that are not.
    pub fn best(self, is_wanted: bool) -> Option<usize> {
        let mut best = None;
        for (place, option) in self.options.iter().enumerate() {
            let beats = |best: usize| self.ranks[place] > self.ranks[best];
            if option.is_wanted == is_wanted && best.is_none_or(beats) {
                best = Some(place);
            }
        }
        best
    }

    /// Whether an option could be chosen or drawn, were its only rivals those on the side of `best`.
    pub fn withstands(self, place: usize, best: Option<usize>) -> bool {
        let rank = self.ranks[place];
        let is_ahead =
            |other: usize| self.ranks[other] > rank || self.ranks[other] == rank && other < place;
        let Some(best) = best.filter(|&best| is_ahead(best)) else {
            return rank.is_eligible();
        };
        let has_room = |top| {
            let side = self.options[best].is_wanted;
            let rivals = self.options.iter().enumerate();
            let rivals = rivals.filter(|(_, it)| it.is_wanted == side && !it.is_running);
            rivals.filter(|&(other, _)| is_ahead(other)).count() < top
        };
        self.brain.variety > 0.0
            && rank.is_eligible()
            && !(self.options[place].is_running || self.options[best].is_running)
            && rank.priority == self.ranks[best].priority
            && rank.competes >= (1.0 - self.brain.variety) * self.ranks[best].competes
            && self.brain.top.is_none_or(has_room)
    }

    /// The options that are not wanted, and that no wanted one shuts out.
    pub fn offenders(self) -> impl Iterator<Item = usize> {
        let best = self.best(true);
        let unwanted = (0..self.options.len()).filter(move |&it| !self.options[it].is_wanted);
        unwanted.filter(move |&place| self.withstands(place, best))
    }

    /// How many things must change before only wanted options can be chosen.
    pub fn faults(self, allows_nothing: bool) -> f32 {
        let best = self.best(true).map_or(Rank::OUT, |it| self.ranks[it]);
        let lack = match allows_nothing || best.is_eligible() {
            true => 0.0,
            false => 1.0 - best.competes.max(-4.0) / 2.0,
        };
        self.offenders().count() as f32 + lack
    }

    /// Whether some wanted option is chosen, or can be drawn.
    pub fn is_won(self) -> bool {
        let wanted = self.best(true);
        wanted.is_some_and(|wanted| self.withstands(wanted, self.best(false)))
    }
}

/// Makes samples from the real scorer's explanations.
pub(super) struct Reader<'a> {
    places: HashMap<&'a str, usize>,
    /// Each action's scoring, in the brain as it is.
    scorings: Vec<Scoring<'a>>,
    /// A brain in which no score hides an unmet need, and with an action for each `where`.
    probe: Option<Brain>,
}

impl<'a> Reader<'a> {
    pub fn new(editable: &Editable<'a>, scorings: Vec<Scoring<'a>>) -> Self {
        let actions = &editable.definition.actions;
        let mut layer = String::new();
        for action in actions.iter().filter(|action| action.has_needs()) {
            let name = Table::key(&action.name);
            layer += &format!("[actions.{name}]\nweight = 1\nthreshold = 0\n");
            for consideration in &action.considerations {
                layer += &format!("consider.{} = false\n", Table::key(&consideration.label));
            }
        }
        for (place, condition) in editable.conditions.all.iter().enumerate() {
            if let Test::Expression(text) = &condition.test {
                let (name, when) = (Table::key(&probe_name(place)), Value::Text(text.clone()));
                layer += &format!("[actions.{name}]\nwhen = {when}\n");
            }
        }
        let probe = (!layer.is_empty()).then(|| editable.brain.with_layer(&layer).ok());
        Self {
            places: actions.iter().map(|it| &*it.name).zip(0..).collect(),
            scorings,
            probe: probe.flatten(),
        }
    }

    pub fn place(&self, action: &str) -> usize {
        self.places[action]
    }

    /// The sample has yet to be ranked.
    pub fn read(
        &self,
        editable: &Editable,
        case: &Case,
        is_wanted: impl Fn(usize, Option<TargetId>) -> bool,
    ) -> Option<Sample> {
        let explanation = editable.brain.explain(case).ok()?;
        let probed = self.probe.as_ref().and_then(|it| it.explain(case).ok());
        let lacks_needs = |row: &ExplainedOption| {
            let mut rows = probed.iter().flat_map(|it| &it.options);
            rows.any(|it| {
                it.blocked == Some(Blocked::Needs)
                    && it.action == row.action
                    && it.target == row.target
            })
        };
        let locked = explanation.options.iter().find(|row| {
            let action = &editable.definition.actions[self.place(&row.action)];
            let mut steps = action.steps.iter();
            let step = steps.position(|step| Some(&step.name) == case.step.as_ref());
            row.running && action.is_locked(step.unwrap_or(0))
        });
        let rows = explanation.options.iter().filter(|row| match locked {
            Some(_) => row.running,
            None => matches!(row.blocked, None | Some(Blocked::Threshold)) && !lacks_needs(row),
        });
        let mut known = HashMap::new();
        let mut options = Vec::from_iter(rows.map(|row| {
            let place = self.place(&row.action);
            let action = &editable.definition.actions[place];
            let values = Box::from_iter(row.considerations.iter().map(|it| it.value));
            let conditions = known.entry((action.kind, row.target));
            let conditions =
                conditions.or_insert_with(|| conditions_at(editable, case, row, &probed));
            let priority = row.priority.filter(|it| it.is_finite());
            Contender {
                action: place,
                is_wanted: is_wanted(place, row.target),
                is_running: row.running,
                is_held: row.held || locked.is_some(),
                weight: match literal(&action.weight) {
                    Some(_) => 1.0,
                    None => row.weight.unwrap_or(0.0) / numbers::weight(action),
                },
                priority: literal(&action.priority).map_or(priority.unwrap_or(0.0), |_| 0.0),
                combined: self.scorings[place].combined(&values),
                values,
                conditions: conditions.clone(),
            }
        }));
        options.sort_by_key(|option| !option.is_running);
        Some(Sample {
            actions: options.iter().fold(0, |bits, it| bits | bit(it.action)),
            options,
            ranks: Vec::new(),
            allows_nothing: false,
            miss: 0.0,
            winner: None,
        })
    }
}

pub(super) fn bit(action: usize) -> u64 {
    1 << (action % 64)
}

fn probe_name(condition: usize) -> String {
    format!("(condition {condition})")
}

fn conditions_at(
    editable: &Editable,
    case: &Case,
    row: &ExplainedOption,
    probed: &Option<Explanation>,
) -> Rc<[bool]> {
    let mut targets = case.targets.iter();
    let target =
        targets.find(|it| Some(&it.kind) == row.kind.as_ref() && Some(it.id) == row.target);
    let conditions = editable.conditions.all.iter().enumerate();
    let holds = conditions.map(|(place, condition)| match &condition.test {
        Test::Value(name, default, values) => {
            let target = condition.kind.and(target);
            values.has(value_in(case, target, name).unwrap_or(*default))
        }
        Test::Expression(_) => {
            let name = probe_name(place);
            let mut rows = probed.iter().flat_map(|it| &it.options);
            rows.any(|it| it.action == name && it.blocked != Some(Blocked::When))
        }
    });
    holds.collect()
}
