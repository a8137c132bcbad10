//! Scores one action as a draft would have it, with no brain to build.
//!
//! This repeats the library's way of combining scores. A slip here costs time and proves nothing,
//! since each draft is put to the prover as a real brain.

use super::draft::{Draft, Editable};
use super::sample::{Contender, Rank};
use crate::NumberKind;
use crate::numbers::{Site, literal};
use appetite::internals::{Consideration, Finish, Kernel, Range, Shape, Unary, compensate, weigh};
use appetite::{Brain, Combine};

#[derive(Clone)]
pub(super) struct Scoring<'a> {
    /// The weight, or the factor of one that is an expression.
    pub weight: f32,
    threshold: f32,
    /// The priority, or what is added to one that is an expression.
    priority: f32,
    commitment: f32,
    combine: Combine,
    responses: Vec<Response<'a>>,
    /// Whether any response differs from the brain's own.
    has_new_curves: bool,
    /// The conditions of each new clause.
    clauses: Vec<Vec<usize>>,
}

/// From a consideration's value to its score.
#[derive(Clone)]
struct Response<'a> {
    range: Range,
    curve: Curve<'a>,
    finish: Finish,
}

#[derive(Clone)]
enum Curve<'a> {
    Shaped(Kernel, Finish),
    /// Only the brain can work a formula out.
    Formula(&'a Brain, Consideration),
}

impl<'a> Scoring<'a> {
    pub fn new(editable: &Editable<'a>, draft: &Draft, place: usize) -> Self {
        let action = &editable.definition.actions[place];
        let numbers = editable.numbers_of[place].iter();
        let changed = Vec::from_iter(numbers.filter_map(|number| {
            let value = *draft.values.get(number)?;
            let number = &editable.numbers[*number];
            Some((number.site, number.kind, value))
        }));
        let new = |site: Site, kind: NumberKind| {
            let found = changed.iter().find(|it| (it.0, it.1) == (site, kind));
            found.map(|it| it.2)
        };
        let responses = action.considerations.iter().enumerate();
        let responses =
            responses.map(|(index, it)| Response::new(editable, (place, index), it, new));
        let clauses = draft.clauses.iter().filter(|clause| clause.action == place);
        let own = |kind| new(Site::Action(place), kind);
        Self {
            weight: own(NumberKind::Weight).unwrap_or(crate::numbers::weight(action)),
            threshold: own(NumberKind::Threshold).unwrap_or(action.threshold),
            priority: (own(NumberKind::Priority).or(literal(&action.priority))).unwrap_or(0.0),
            commitment: action.commitment,
            combine: action.combine,
            responses: responses.collect(),
            has_new_curves: changed.iter().any(|it| !matches!(it.0, Site::Action(_))),
            clauses: Vec::from_iter(clauses.map(|it| it.conditions.iter().copied().collect())),
        }
    }

    /// `margin` multiplies the score of an option that is not wanted.
    pub fn rank(&self, option: &Contender, margin: f32) -> Rank {
        self.rank_with(self.weight, option, margin)
    }

    pub fn rank_with(&self, weight: f32, option: &Contender, margin: f32) -> Rank {
        let priority = option.priority + self.priority;
        let denies = |clause: &Vec<usize>| clause.iter().all(|&it| option.conditions[it]);
        if option.is_held {
            return Rank::eligible(priority, f32::INFINITY);
        } else if !option.is_running && self.clauses.iter().any(denies) {
            return Rank::OUT;
        }
        let (combined, vetoes) = match self.has_new_curves {
            true => self.combined(&option.values),
            false => option.combined,
        };
        let mut competes = weigh(combined, option.weight * weight);
        if option.is_running {
            competes *= self.commitment;
        }
        if !option.is_wanted {
            competes *= margin;
        }
        match competes > self.threshold {
            true => Rank::eligible(priority, competes),
            false => Rank::blocked(vetoes),
        }
    }

    /// The considerations' combined score at these values, and how many of them are 0.
    pub fn combined(&self, values: &[f32]) -> (f32, u8) {
        let count = values.len();
        let mut vetoes = 0;
        let scores = self.responses.iter().zip(values);
        let scores = scores.map(|(response, &value)| response.score(value));
        let scores = scores.inspect(|&score| vetoes += u8::from(score == 0.0));
        let combined = match self.combine {
            _ if count <= 1 => scores.product(),
            Combine::Compensated => scores.map(|score| compensate(score, count)).product(),
            Combine::Geomean => {
                let logarithms = scores.map(|score| Unary::Ln.apply(score));
                Unary::Exp.apply(logarithms.sum::<f32>() / count as f32)
            }
            Combine::Min => scores.fold(1.0, f32::min),
            Combine::Mean => scores.sum::<f32>() / count as f32,
            Combine::Max => scores.fold(0.0, f32::max),
            _ => scores.product(),
        };
        (combined, vetoes)
    }
}

impl<'a> Response<'a> {
    fn new(
        editable: &Editable<'a>,
        (action, index): (usize, usize),
        consideration: &Consideration,
        new: impl Fn(Site, NumberKind) -> Option<f32>,
    ) -> Self {
        let curve = &editable.definition.curves[consideration.curve];
        let own = |kind| new(Site::Consideration(action, index), kind);
        let shared = |kind| new(Site::Curve(consideration.curve), kind);
        let kinds = [NumberKind::RangeStart, NumberKind::RangeEnd];
        let [low, high] = match (kinds.map(own), kinds.map(shared)) {
            ([None, None], ends @ ([Some(_), _] | [_, Some(_)]))
                if !editable.has_own_range(action, consideration) =>
            {
                ends
            }
            (ends, _) => ends,
        };
        let either = |kind| own(kind).or(shared(kind));
        let kernel = match (&curve.shape, either(NumberKind::Power)) {
            (_, Some(power)) => Kernel::new(&Shape::Power(power)),
            (
                &Shape::Logistic {
                    steepness,
                    midpoint,
                },
                _,
            ) => Kernel::new(&Shape::Logistic {
                steepness,
                midpoint: either(NumberKind::Midpoint).unwrap_or(midpoint),
            }),
            (shape, _) => Kernel::new(shape),
        };
        let with_floor = |finish: Finish, floor: Option<f32>| Finish {
            floor: floor.unwrap_or(finish.floor),
            ..finish
        };
        let unfinished = || Consideration {
            finish: Finish::default(),
            ..consideration.clone()
        };
        Self {
            range: Range {
                low: low.unwrap_or(consideration.range.low),
                high: high.unwrap_or(consideration.range.high),
            },
            curve: match curve.shape {
                Shape::Formula(_) => Curve::Formula(editable.brain, unfinished()),
                _ => Curve::Shaped(kernel, with_floor(curve.finish, shared(NumberKind::Floor))),
            },
            finish: with_floor(consideration.finish, own(NumberKind::Floor)),
        }
    }

    fn score(&self, value: f32) -> f32 {
        let x = self.range.normalize(value);
        self.finish.apply(match &self.curve {
            Curve::Shaped(kernel, finish) => finish.apply(kernel.sample(x)),
            Curve::Formula(brain, consideration) => consideration.response(brain, x),
        })
    }
}
