//! Random brains such as a designer might write, and expectations that hold in any given brain.

use appetite::Brain;
use appetite::internals::{Definition, Table, Variable, mix};
use appetite_analysis::{ExpectedRegion, Limits, Verdict, prove_one};
use std::collections::BTreeSet;

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = mix(self.0.wrapping_add(1));
        (self.0 >> 8) as usize % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A line that is there once in `count` times.
    fn maybe(&mut self, count: usize, key: &str, values: &[&str]) -> String {
        let line = format!("{key} = {}\n", self.pick(values));
        if self.one_in(count) { line } else { "".into() }
    }
}

const DECLARATIONS: &str = "
inputs.a = [0, 100]
inputs.b = [0, 100]
inputs.c = [0, 1]
inputs.n = { range = [0, 5], whole = true }
inputs.f = 'flag'
inputs.mode.values = ['calm', 'wary', 'wild']
constants.base = 0.4
groups = { day = true, night = false }
curves.low = { invert = true, power = 2 }
targets.k = { within = 20, fields.q = [0, 10] }
";

const SHAPES: [&str; 10] = [
    "power = 1",
    "power = 2",
    "power = 0.5",
    "invert = true",
    "invert = true, floor = 0.3",
    "curve = 'low'",
    "logistic.midpoint = 0.4",
    "bell.width = 0.3",
    "points = [[0.2, 0.1], [0.7, 1]]",
    "formula = 'x * (2 - x)'",
];

const WEIGHTS: [&str; 12] = [
    "0.1",
    "0.25",
    "0.3",
    "0.5",
    "0.6",
    "0.75",
    "0.83",
    "1.2",
    "2",
    "'base'",
    "'0.5 + c'",
    "'0.6 * if(f, 1, 0.5)'",
];

pub fn brain(dice: &mut Dice) -> String {
    let mut text = DECLARATIONS.to_owned();
    text += &dice.maybe(5, "decide.variety", &["0.1", "0.3"]);
    text += &dice.maybe(2, "decide.top", &["2", "3"]);
    text += &dice.maybe(8, "decide.threshold", &["0.02"]);
    text += "actions.idle.weight = 0.05\n";
    for action in 0..3 + dice.below(9) {
        text += &format!("[actions.x{action}]\n");
        let mut inputs = vec!["a", "b", "c", "n"];
        if dice.one_in(3) {
            text += "target = 'k'\n";
            inputs.extend(["distance", "target.q"]);
        }
        for label in 0..1 + dice.below(3) {
            let (input, shape) = (dice.pick(&inputs), dice.pick(&SHAPES));
            text += &format!("consider.c{label} = {{ input = '{input}', {shape} }}\n");
        }
        if !dice.one_in(4) {
            text += &format!("weight = {}\n", dice.pick(&WEIGHTS));
        }
        let combines = ["'compensated'", "'geomean'", "'min'", "'mean'", "'max'"];
        text += &dice.maybe(4, "combine", &combines);
        text += &dice.maybe(
            3,
            "when",
            &["'f'", "'not f'", "'a > 30'", "'n > 1 or mode.wild'"],
        );
        text += &dice.maybe(8, "priority", &["1", "'b > 80'", "'f'"]);
        text += &dice.maybe(6, "threshold", &["0.1", "0.3"]);
        text += &dice.maybe(8, "groups", &["['day']", "['night']"]);
        text += &dice.maybe(8, "commitment", &["1", "2"]);
        text += &dice.maybe(12, "hold", &["true"]);
    }
    text
}

/// The brain with up to this many more expectations, all proved.
pub fn with_expectations(brain: &Brain, dice: &mut Dice, count: usize) -> Brain {
    let limits = Limits {
        steps: 200_000,
        rivals: 1,
    };
    let tries = (0..4 * count).filter_map(|_| {
        let region = region(Definition::of(brain), dice);
        let text = region.clone() + &demand(&brain.with_layer(&region).ok()?, dice)?;
        let proof = prove_one(&brain.with_layer(&text).ok()?, 0, limits);
        (proof.verdict == Verdict::Proved).then_some(text)
    });
    let text = String::from_iter(tries.take(count));
    brain.with_layer(&text).unwrap()
}

fn region(brain: &Definition, dice: &mut Dice) -> String {
    let openness = dice.pick(&[2, 5, 20]);
    let mut text = "[[expect]]\n".to_owned();
    for input in &brain.inputs {
        if !dice.one_in(openness) {
            text += &format!("given.{} = {}\n", input.name, given(input, dice));
        }
    }
    let running = (dice.one_in(5)).then(|| &brain.actions[dice.below(brain.actions.len())]);
    for (place, kind) in brain.kinds.iter().enumerate() {
        let key = format!("given.{}", Table::key(&kind.name));
        if dice.one_in(3) && running.is_none_or(|it| it.kind != Some(place)) {
            text += &format!("{key} = false\n");
        } else if !dice.one_in(openness) {
            let names = if dice.one_in(6) {
                &[".p", ".r"][..]
            } else {
                &[""]
            };
            for name in names {
                let near = dice.below(10);
                text += &format!(
                    "{key}{name}.distance = [{near}, {}]\n",
                    near + dice.below(4)
                );
                for field in &kind.fields {
                    text += &format!("{key}{name}.{} = {}\n", field.name, given(field, dice));
                }
            }
        }
    }
    for group in &brain.groups {
        text += &dice.maybe(4, &format!("given.{}", group.name), &["true", "false"]);
    }
    text + &running.map_or("".into(), |it| format!("running = {:?}\n", it.name))
}

fn given(variable: &Variable, dice: &mut Dice) -> String {
    if !variable.values.is_empty() {
        return format!("{:?}", variable.values[dice.below(variable.values.len())]);
    }
    let (low, high) = (variable.range.low, variable.range.high);
    let start = dice.below(11);
    let ends = [start, (start + dice.below(4)).min(10)];
    let ends = ends.map(|tenths| low + (high - low) * tenths as f32 / 10.0);
    match variable.is_whole() {
        true => format!("{:?}", ends.map(f32::round)),
        false => format!("{ends:?}"),
    }
}

/// Something that seems to be so in the region of the brain's first expectation.
fn demand(brain: &Brain, dice: &mut Dice) -> Option<String> {
    let cases = ExpectedRegion::of(brain, 0)?.corners(12);
    let explanations = cases.iter().filter_map(|case| brain.explain(case).ok());
    let mut winners = BTreeSet::new();
    let mut losers = BTreeSet::new();
    for explanation in explanations {
        for option in explanation.options.iter().filter(|it| it.blocked.is_none()) {
            match explanation.is_chosen(option) || option.chance.is_some() {
                true => winners.insert(option.action.clone()),
                false => losers.insert(option.action.clone()),
            };
        }
    }
    let losers = Vec::from_iter(losers.difference(&winners));
    Some(match dice.below(8) {
        0 => format!("sometimes = {{ {:?} = 0.3 }}\n", winners.first()?),
        1 | 2 if !losers.is_empty() => format!("never = {:?}\n", dice.pick(&losers)),
        _ => format!("choose = {:?}\n", Vec::from_iter(winners)),
    })
}
