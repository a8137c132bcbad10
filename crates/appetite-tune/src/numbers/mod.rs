//! The numbers of a brain that tuning may change, and the values that each may take.

mod factor;
pub(crate) mod round;
mod write;

pub use write::edits;

use crate::Keep;
use crate::text::{Path, child, path};
use appetite::Brain;
use appetite::internals::{
    Action, Consideration, Definition, Expr, Node, Range, Shape, Value, Written,
};

/// How many times larger or smaller a weight may become.
const WIDEST_SCALE: f32 = 100.0;

const POWERS: [f32; 13] = [
    0.1, 0.2, 0.25, 0.3, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0,
];

/// A number that tuning may change. It need not be written, as a weight of 1 is not.
#[derive(Clone, Debug)]
pub struct Number {
    /// Which of its line's numbers it is.
    pub kind: NumberKind,
    /// Its line: a key of an action, a consideration or a named curve.
    pub path: Path,
    /// The actions whose choice it bears on, by their places in the file.
    pub actions: Vec<usize>,
    /// For a weight that is an expression, its factor. For such a priority, the 0 that is added to it.
    pub value: f32,
    pub(crate) site: Site,
    values: Vec<f32>,
}

/// What a [`Number`] is to its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the key of that name")]
pub enum NumberKind {
    Weight,
    Threshold,
    Floor,
    Power,
    Midpoint,
    /// The first number of a `range`.
    RangeStart,
    /// The second.
    RangeEnd,
    Priority,
}

/// What a line defines, by places in a [`Definition`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    Action(usize),
    Consideration(usize, usize),
    Curve(usize),
}

impl Number {
    /// The values that it may take, in ascending order. They are round, and its own is among them.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The nearest of its [`values`](Self::values).
    pub fn round(&self, value: f32) -> f32 {
        let distance = |it: &f32| (it - value).abs();
        let values = self.values.iter().copied();
        let nearest = values.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.unwrap_or(self.value)
    }
}

impl NumberKind {
    /// The keys from a consideration or a curve to the number. Empty for an action's own.
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Weight | Self::Threshold | Self::Priority => &[],
            Self::Floor => &["floor"],
            Self::Power => &["power"],
            Self::Midpoint => &["logistic", "midpoint"],
            Self::RangeStart | Self::RangeEnd => &["range"],
        }
    }
}

/// A number's kind, its value, and the others that it may take.
type Choices = (NumberKind, f32, Vec<f32>);

/// The numbers of each action in file order, and then those of the named curves.
pub fn numbers(brain: &Brain, keep: &Keep) -> Vec<Number> {
    let definition = Definition::of(brain);
    let is_kept = |line: &Path, kind: NumberKind| {
        keep.covers(brain, &[line.clone(), path(kind.keys())].concat())
    };
    let mut numbers = Vec::new();
    let mut add = |site, path: &Path, actions: &[usize], (kind, value, mut values): Choices| {
        values.push(value);
        values.sort_by(f32::total_cmp);
        values.dedup();
        if values.len() > 1 && !is_kept(path, kind) {
            numbers.push(Number {
                kind,
                path: path.clone(),
                actions: actions.into(),
                value,
                site,
                values,
            });
        }
    };
    let levels = definition.actions.iter();
    let levels = Vec::from_iter(levels.filter_map(|action| action.priority.as_number()));
    for (place, action) in definition.actions.iter().enumerate() {
        for (key, choices) in of_action(action, &levels) {
            let line = path(&["actions", &action.name, key]);
            add(Site::Action(place), &line, &[place], choices);
        }
        for (index, consideration) in action.considerations.iter().enumerate() {
            let line = line_of(action, consideration);
            for choices in of_consideration(brain, action, consideration) {
                add(Site::Consideration(place, index), &line, &[place], choices);
            }
        }
    }
    for (place, curve) in definition.curves.iter().enumerate() {
        let line = path(&["curves", curve.name.as_deref().unwrap_or_default()]);
        if Written::of(brain).get(&line).is_none() || is_called(definition, place) {
            continue;
        }
        let users = definition.actions.iter().enumerate().flat_map(|(at, it)| {
            let uses = it.considerations.iter().filter(|each| each.curve == place);
            uses.map(move |each| (at, line_of(it, each)))
        });
        let (mut actions, lines): (Vec<_>, Vec<_>) = users.unzip();
        actions.dedup();
        let mut all = Vec::from_iter(of_shape(&curve.shape));
        if !matches!(curve.shape, Shape::Formula(_)) {
            all.push(floor(curve.finish.floor));
        }
        if Written::of(brain).get(&child(&line, "range")).is_some() {
            all.extend(ends(curve.range, None));
        }
        // A change to a curve is a change to each consideration that has it.
        for choices in all {
            if !lines.is_empty() && !lines.iter().any(|line| is_kept(line, choices.0)) {
                add(Site::Curve(place), &line, &actions, choices);
            }
        }
    }
    numbers
}

pub(crate) fn line_of(action: &Action, consideration: &Consideration) -> Path {
    path(&["actions", &action.name, "consider", &consideration.label])
}

/// The number that an expression is, if it is written as one and not as a constant's name.
pub(crate) fn literal(expression: &Expr) -> Option<f32> {
    let is_name = expression.text.trim().parse::<f32>().is_err();
    expression.as_number().filter(|_| !is_name)
}

/// An action's weight, or the factor of one that is an expression.
pub(crate) fn weight(action: &Action) -> f32 {
    literal(&action.weight).unwrap_or_else(|| factor::factor(&action.weight))
}

fn of_action(action: &Action, levels: &[f32]) -> [(&'static str, Choices); 3] {
    let weight = weight(action);
    let usual = if weight > 0.0 { weight } else { 1.0 };
    let [low, high] = [usual / WIDEST_SCALE, usual * WIDEST_SCALE];
    let weights = round::two_digits(low.max(f32::MIN_POSITIVE), high.min(f32::MAX));
    // These undo a doubling or a halving exactly, whatever the digits.
    let weights = weights.chain([0.25, 0.5, 2.0, 4.0].map(|scale| usual * scale));
    let weights = weights.filter(|weight| weight.is_normal());

    let strongest = action.weight.as_number().filter(|it| it.is_normal());
    let strongest = strongest.unwrap_or(usual).abs();
    let thresholds = round::two_digits(strongest / WIDEST_SCALE, strongest);
    let thresholds = thresholds.filter(|&it| round::awkwardness(it) < 1.0);

    let (priority, priorities) = match literal(&action.priority) {
        Some(priority) => (priority, around(levels)),
        None => (0.0, vec![-3.0, -2.0, -1.0, 1.0, 2.0, 3.0]),
    };
    let thresholds = thresholds.chain([0.0]).collect();
    [
        ("weight", (NumberKind::Weight, weight, weights.collect())),
        (
            "threshold",
            (NumberKind::Threshold, action.threshold, thresholds),
        ),
        ("priority", (NumberKind::Priority, priority, priorities)),
    ]
}

/// Each level of priority, and a place just above and just below each.
fn around(levels: &[f32]) -> Vec<f32> {
    let beside = |level: f32| [level - 1.0, level - 0.5, level, level + 0.5, level + 1.0];
    levels.iter().copied().flat_map(beside).collect()
}

fn of_consideration(brain: &Brain, action: &Action, consideration: &Consideration) -> Vec<Choices> {
    let curve = &Definition::of(brain).curves[consideration.curve];
    let has_own_shape = match Written::of(brain).get(&line_of(action, consideration)) {
        Some(Value::Text(name)) => write::is_built_in(brain, name),
        _ => curve.name.is_none(),
    };
    let mut all = Vec::from_iter(of_shape(&curve.shape).filter(|_| has_own_shape));
    all.push(floor(consideration.finish.floor));
    let declared = declared_range(brain, action, consideration);
    all.extend(ends(consideration.range, declared));
    all
}

/// All that a consideration's input is declared to be.
fn declared_range(brain: &Brain, action: &Action, consideration: &Consideration) -> Option<Range> {
    let term = consideration.input.as_term()?;
    Some(Definition::of(brain).variable(action.kind, term)?.range)
}

fn of_shape(shape: &Shape) -> Option<Choices> {
    match *shape {
        Shape::Line => Some((NumberKind::Power, 1.0, POWERS.into())),
        Shape::Power(power) => Some((NumberKind::Power, power, POWERS.into())),
        Shape::Logistic { midpoint, .. } => {
            let midpoints = round::evenly(0.0, 1.0).collect();
            Some((NumberKind::Midpoint, midpoint, midpoints))
        }
        _ => None,
    }
}

/// A floor of 1 would leave nothing of its curve.
fn floor(floor: f32) -> Choices {
    let floors = round::evenly(0.0, 1.0).filter(|&floor| floor <= 0.9);
    (NumberKind::Floor, floor, floors.collect())
}

/// Each end stays on its own side of the other, so that no curve is turned around.
fn ends(range: Range, declared: Option<Range>) -> [Choices; 2] {
    let [near, far] = [range.low.min(range.high), range.low.max(range.high)];
    let width = far - near;
    // Where nothing is declared, a range may grow to twice its width, but not past 0.
    let [least, most] = match declared {
        Some(declared) => [declared.low, declared.high],
        None if near >= 0.0 => [0.0_f32.max(near - width), far + width],
        None => [near - width, far + width],
    };
    let values = round::evenly(near, far).chain(round::evenly(least, most));
    let values = Vec::from_iter(values.filter(|it| it.is_finite()));
    let end = |kind, own: f32, other: f32| {
        let is_apart = |value: &f32| (value - other) / (own - other) >= 0.1;
        (kind, own, values.iter().copied().filter(is_apart).collect())
    };
    [
        end(NumberKind::RangeStart, range.low, range.high),
        end(NumberKind::RangeEnd, range.high, range.low),
    ]
}

/// Whether an expression calls a curve. A change to it could then change a time or a condition.
fn is_called(brain: &Definition, curve: usize) -> bool {
    let of_actions = brain.actions.iter().flat_map(Action::all_expressions);
    let of_expectations = brain.expectations.iter().flat_map(|it| &it.condition);
    let of_senses = brain.kinds.iter().flat_map(|kind| {
        let sight = kind.sight.iter();
        let sight = sight.flat_map(|it| [&it.range, &it.notice].into_iter().chain(&it.when));
        sight.chain([&kind.hearing])
    });
    let fields = brain.kinds.iter().flat_map(|kind| &kind.fields);
    let measures = brain.inputs.iter().chain(fields).flat_map(|it| &it.measure);
    let of_measures = measures.flat_map(|it| it.condition.iter().chain([&it.term]));
    let all = of_actions.chain(of_expectations).chain(of_senses);
    let mut nodes = all.chain(of_measures).flat_map(|it| &it.nodes);
    nodes.any(|node| matches!(*node, Node::Curve { curve: called, .. } if called == curve))
}
