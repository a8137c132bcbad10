//! The value that changes along one side of a map.

use super::MapError;
use crate::bounds::Bounds;
use crate::case::{Case, CaseTarget, format_number};
use crate::landmarks::{horizons, is_flag};
use crate::percepts;
use appetite::Brain;
use appetite::internals::{Definition, Percept, Range, Term, Variable};

/// How far an axis of `claimants` goes, in a kind with no `capacity`.
const CLAIMANTS: f32 = 10.0;

/// One side of a [`Map`](super::Map).
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// An input's name, or one such as `food.distance`.
    pub name: String,
    /// The value at the left, or at the bottom.
    pub low: f32,
    /// The value at the right, or at the top.
    pub high: f32,
    /// Whether it is a flag, or the brain only asks if it is true. Then half of the axis is 0, and half is 1.
    pub is_flag: bool,
    /// Whether it has only whole numbers, as a flag has too. Then each gets an equal stretch of the axis.
    pub is_whole: bool,
    /// The names of its values, each of which stands for its index. Empty for a plain number.
    pub values: Vec<String>,
    pub(super) slot: Slot,
    /// Whether the value comes to rest at `high`, as `awareness` does, so that a map must show that very value.
    rests_at_high: bool,
}

/// Where a value is in a case that has all its inputs, in file order.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Slot {
    Input(usize),
    Distance(usize),
    /// A target, and the name of a field or a percept.
    Field(usize, String),
}

impl Axis {
    /// Reads `INPUT`, `KIND.VALUE` or `KIND:ID.VALUE`, for a case that is [filled](Case::filled).
    pub fn named(name: &str, brain: &Brain, case: &Case) -> Result<Self, MapError> {
        let definition = Definition::of(brain);
        let axis = |slot, Range { low, high }, term, kind| {
            let variable = definition.variable(kind, term);
            let is_flag = is_flag(definition, kind, term);
            Self {
                name: name.into(),
                low,
                high,
                is_flag,
                is_whole: is_flag || variable.is_some_and(Variable::is_whole),
                values: variable.map_or(Vec::new(), |it| it.values.clone()),
                slot,
                rests_at_high: term == Term::Percept(Percept::Awareness),
            }
        };
        let Some((owner, value)) = name.rsplit_once('.') else {
            let Some(input) = definition.inputs.iter().position(|it| it.name == name) else {
                return Err(unknown_input(name, brain));
            };
            let range = definition.inputs[input].range;
            return Ok(axis(Slot::Input(input), range, Term::Input(input), None));
        };

        let (owner, value) = match owner.strip_suffix(".perceived") {
            Some(shorter) if brain.kind(owner).is_none() => (shorter, &name[shorter.len() + 1..]),
            _ => (owner, value),
        };
        let target = target(owner, brain, case)?;
        let given = &case.targets[target].kind;
        let kind = definition.kinds.iter().position(|kind| kind.name == *given);
        let kind = kind.expect("`target` has found the kind");
        let declared = &definition.kinds[kind];
        let fields = &declared.fields;
        if let Some(field) = fields.iter().position(|field| field.name == value) {
            let slot = Slot::Field(target, value.into());
            let range = fields[field].range;
            Ok(axis(slot, range, Term::Field(field), Some(kind)))
        } else if value == "distance" {
            let horizon = horizons(definition)[kind];
            let high = if horizon > 0.0 { horizon } else { 1.0 };
            let slot = Slot::Distance(target);
            let range = Range { low: 0.0, high };
            Ok(axis(slot, range, Term::Distance, Some(kind)))
        } else if let Some(percept) = percepts::named(declared, value)
            && let Some(range) = declared.range_of(percept)
        {
            let slot = Slot::Field(target, percepts::key(declared, percept));
            Ok(axis(slot, range, Term::Percept(percept), Some(kind)))
        } else if matches!(value, "claimants" | "perceived.claimants") {
            let high = declared.capacity.map_or(CLAIMANTS, |it| it.max(1) as f32);
            let slot = Slot::Field(target, percepts::claimants_key(declared));
            Ok(Self {
                is_whole: true,
                ..axis(slot, Range { low: 0.0, high }, Term::Claimants, Some(kind))
            })
        } else {
            Err(refusal(brain, with_target(given, &[value])))
        }
    }

    /// The value at a fraction of the way along it.
    pub fn value(&self, fraction: f64) -> f32 {
        Bounds::new(self.low, self.high).along(fraction, self.is_whole)
    }

    /// How far along it a value is. A whole number is at the middle of its stretch.
    pub fn fraction(&self, value: f64) -> f64 {
        let (low, high) = (f64::from(self.low), f64::from(self.high));
        let spare = f64::from(self.is_whole);
        ((value - low + spare / 2.0) / (high - low + spare)).clamp(0.0, 1.0)
    }

    /// Up to six round values, or every named one, each with its fraction of the way along.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        if self.is_flag {
            return vec![(0.25, "false".into()), (0.75, "true".into())];
        } else if !self.values.is_empty() {
            let names = self.values.iter().zip(0_u16..);
            return Vec::from_iter(
                names.map(|(name, index)| (self.fraction(index.into()), name.clone())),
            );
        }
        let (low, high) = (f64::from(self.low), f64::from(self.high));
        let span = high - low;
        let power = 10_f64.powf((span / 5.0).log10().floor());
        let steps = [1.0, 2.0, 2.5, 5.0].map(|digit| digit * power);
        let will_do = |step: &f64| span / step < 5.9 && (!self.is_whole || step.fract() == 0.0);
        let step = steps.into_iter().find(will_do).unwrap_or(10.0 * power);
        // An end such as 0.3 is a little off as an `f32`, and should have its tick all the same.
        let first = (low / step - 1e-4).ceil();
        let last = (high / step + 1e-4).floor();
        let values = (first as i64..=last as i64).map(|count| count as f64 * step);
        let tick = |value: f64| (self.fraction(value), format_number(value as f32));
        values.map(tick).collect()
    }

    /// The fraction of the way along that one of a map's cells stands for.
    pub(super) fn of_cell(&self, cell: usize, cells: usize) -> f64 {
        match self.rests_at_high && cell + 1 == cells {
            true => 1.0,
            false => (cell as f64 + 0.5) / cells as f64,
        }
    }

    pub(super) fn set(&self, case: &mut Case, fraction: f64) {
        *match self.slot {
            Slot::Input(input) => &mut case.inputs[input].1,
            Slot::Distance(target) => &mut case.targets[target].distance,
            Slot::Field(target, ref name) => {
                let fields = &mut case.targets[target].fields;
                // A filled case lacks the percepts that no action reads.
                let place = fields.iter().position(|(given, _)| given == name);
                let place = place.unwrap_or_else(|| {
                    fields.push((name.clone(), 0.0));
                    fields.len() - 1
                });
                &mut fields[place].1
            }
        } = self.value(fraction);
    }
}

/// The place in the case of the one target that `KIND` or `KIND:ID` means.
fn target(owner: &str, brain: &Brain, case: &Case) -> Result<usize, MapError> {
    let numbered = owner.rsplit_once(':');
    let numbered = numbered.and_then(|(kind, id)| Some((kind, Some(id.parse::<u64>().ok()?))));
    // A kind's own name may end in a colon and a number.
    let (kind, id) = numbered
        .filter(|_| brain.kind(owner).is_none())
        .unwrap_or((owner, None));
    if brain.kind(kind).is_none() {
        return Err(refusal(brain, with_target(kind, &[])));
    }
    let targets = case.targets.iter().enumerate();
    let mut meant =
        targets.filter(|(_, it)| it.kind == kind && id.is_none_or(|id| id == it.id.get()));
    let kind = kind.into();
    match (meant.next(), meant.next()) {
        (Some((place, _)), None) => Ok(place),
        (Some((_, first)), Some(_)) => Err(MapError::WhichTarget(kind, first.id)),
        (None, _) => Err(MapError::NoTarget(kind, id.unwrap_or(1).into())),
    }
}

fn unknown_input(name: &str, brain: &Brain) -> MapError {
    let definition = Definition::of(brain);
    let mut kinds = definition.kinds.iter().zip(percepts::read_by(definition));
    let owner = kinds.find(|(kind, read)| {
        let is_sensed = |percept| kind.forget.is_some() || read.contains(&percept);
        name == "distance"
            || kind.fields.iter().any(|it| it.name == name)
            || percepts::named(kind, name).is_some_and(is_sensed)
    });
    match owner {
        Some((kind, _)) => MapError::OfTarget(kind.name.clone(), name.into()),
        None => {
            let mut case = Case::default();
            case.inputs.push((name.into(), 0.0));
            refusal(brain, case)
        }
    }
}

fn with_target(kind: &str, fields: &[&str]) -> Case {
    let mut target = CaseTarget::new(kind, 1, 0.0);
    target.fields = fields.iter().map(|&field| (field.into(), 0.0)).collect();
    Case {
        targets: vec![target],
        ..Case::default()
    }
}

/// The library words the refusal of a name that it does not know, with the nearest that it does.
fn refusal(brain: &Brain, case: Case) -> MapError {
    brain.decide(&case).expect_err("a name is unknown").into()
}
