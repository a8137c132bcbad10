//! Random brains and regions, full of ties, edges and NaN.

use appetite::internals::mix;
use appetite_analysis::{Case, CaseTarget};
use std::fmt::Write;

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = mix(self.0);
        (self.0 >> 8) as usize % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn tenth(&mut self) -> f32 {
        self.below(11) as f32 / 10.0
    }

    pub fn stretch(&mut self, [low, high]: [f32; 2]) -> [f32; 2] {
        let mut ends = [0; 2].map(|_| low + (high - low) * self.tenth());
        ends.sort_by(f32::total_cmp);
        [[low, high], ends, ends, [ends[0]; 2]][self.below(4)]
    }

    /// Often at an end, or at a round number, or one step from those.
    pub fn within(&mut self, [low, high]: [f32; 2]) -> f32 {
        let round = (low + (high - low) * self.tenth()) * 10.0;
        let round = [low, high, round.round() / 10.0][self.below(3)];
        let any = low + (high - low) * (self.below(1 << 24) as f32 / (1 << 24) as f32);
        self.pick(&[
            round,
            round,
            round.next_up(),
            round.next_down(),
            any,
            any,
            any,
        ])
        .clamp(low, high)
            + 0.0
    }
}

pub const INPUTS: [(&str, [f32; 2]); 5] = [
    ("a", [0.0, 1.0]),
    ("b", [0.0, 1.0]),
    ("c", [0.0, 100.0]),
    ("d", [-2.0, 2.0]),
    (WHOLE, [-2.0, 3.0]),
];

/// The input that is declared whole.
pub const WHOLE: &str = "n";

/// The values of a target that actions take. `m` is measured, and the rest after `f` are percepts.
pub const OF_TARGET: [(&str, [f32; 2]); 6] = [
    ("f", [0.0, 1.0]),
    ("m", [0.0, 2.0]),
    ("ahead", [-1.0, 1.0]),
    ("awareness", [0.0, 1.0]),
    ("age", [0.0, 5.0]),
    ("seen", [0.0, 1.0]),
];

/// The nearest value that an input or a target's value can have.
pub fn possible(input: &str, value: f32) -> f32 {
    if input == WHOLE || input == "seen" {
        value.round() + 0.0
    } else {
        value
    }
}

/// Gives its text, and how many actions it has. Those with odd numbers take a target.
pub fn brain(dice: &mut Dice) -> (String, usize) {
    let mut text = String::from("groups.g = true\n");
    text += "targets.k = { fields = { f = [0, 1], m = { range = [0, 2], over = 'p' } }, within = 10, sight.range = 10 }\n";
    // Only needs take this kind. One of its targets is enough for some, and others want more.
    text += "targets.p = { fields.f = [0, 1], within = 10, agents = true }\n";
    for (name, range) in INPUTS {
        let whole = name == WHOLE;
        let over = if name == "c" { ", over = 'k'" } else { "" };
        writeln!(
            text,
            "inputs.{name} = {{ range = {range:?}, whole = {whole}{over} }}"
        )
        .unwrap();
    }
    writeln!(text, "curves.named = {{ {} }}", shape(dice)).unwrap();
    if dice.one_in(3) {
        let variety = dice.pick(&[0.1, 0.5, 1.0]);
        let top = dice.pick(&[1, 2, 9]);
        writeln!(text, "decide = {{ variety = {variety}, top = {top} }}").unwrap();
    }
    let count = 2 + dice.below(4);
    let mut considered = Vec::<String>::new();
    for action in 0..count {
        let targeted = action % 2 == 1;
        writeln!(
            text,
            "[actions.x{action}]{}",
            if targeted { "\ntarget = 'k'" } else { "" }
        )
        .unwrap();
        for label in 0..dice.below(4) {
            let input = expression(dice, 2, targeted);
            let after = dice.pick(&["", "", ", invert = true", ", floor = 0.3"]);
            let range = dice.pick(&["[0, 1]", "[0, 1]", "[1, 0]", "[-1, 3]"]);
            let fresh = format!(
                "{{ input = '{input}', range = {range}, {}{after} }}",
                shape(dice)
            );
            // Shared considerations make ties.
            let shared = !considered.is_empty() && dice.one_in(3);
            let consideration = if shared {
                considered[dice.below(considered.len())].clone()
            } else {
                fresh
            };
            writeln!(text, "consider.c{label} = {consideration}").unwrap();
            considered.extend((!targeted).then_some(consideration));
        }
        let settings = [
            (2, format!("weight = {}", dice.pick(&[0.1, 0.5, 0.5, 2.0]))),
            (
                3,
                format!(
                    "combine = '{}'",
                    dice.pick(&["compensated", "geomean", "min", "mean", "max"])
                ),
            ),
            (
                4,
                format!(
                    "priority = '{}'",
                    if dice.one_in(2) {
                        "1".into()
                    } else {
                        expression(dice, 2, targeted)
                    }
                ),
            ),
            (5, format!("threshold = {}", dice.tenth())),
            (5, format!("when = '{}'", condition(dice, targeted))),
            (5, format!("require = '{}'", condition(dice, targeted))),
            (5, format!("until = '{}'", condition(dice, targeted))),
            (
                8,
                dice.pick(&[
                    "hold = true",
                    "hold = 1",
                    "locked = true",
                    "grace = 1",
                    "commitment = 1",
                ])
                .into(),
            ),
            (
                6,
                dice.pick(&[
                    "cooldown = 1",
                    "cooldown = 'a - 0.5'",
                    "steps = ['s', 't']",
                    "cooldown = 1\nsteps = [{ name = 's', spends = true }, 't']",
                    "groups = ['g']",
                ])
                .into(),
            ),
            (
                8,
                dice.pick(&["invited = true", "exit = 'e'", "timeout = '1 + b'"])
                    .into(),
            ),
            (4, need(dice, "one", targeted)),
            (8, need(dice, "other", targeted)),
            (
                if targeted { 3 } else { usize::MAX },
                dice.pick(&["within = 4", "nearest = 1", "consumes = true"])
                    .into(),
            ),
        ];
        for (place, (rarity, setting)) in settings.into_iter().enumerate() {
            if dice.one_in(rarity) {
                writeln!(text, "{setting}").unwrap();
            } else if place == 0 && dice.one_in(3) {
                writeln!(text, "weight = '{}'", expression(dice, 2, targeted)).unwrap();
            }
        }
    }
    (text, count)
}

fn need(dice: &mut Dice, label: &str, targeted: bool) -> String {
    let more = dice.pick(&["", "", ", count = 2", ", within = 4", ", action = 'x0'"]);
    let when = match dice.one_in(2) {
        true => format!("{label}.f > {}", expression(dice, 0, targeted)),
        false => "true".into(),
    };
    format!("needs.{label} = {{ kind = 'p', when = '{when}'{more} }}")
}

/// How many targets an expectation has of the kind that needs take.
pub fn most_picks(brain: &appetite::Brain) -> usize {
    let picks = |action: appetite::ActionInfo| action.needs().map(|need| need.count()).sum();
    brain.actions().map(picks).fold(1, usize::max)
}

/// Adds up to this many targets of the kind that needs take.
pub fn add_picks(dice: &mut Dice, case: &mut Case, most: usize) {
    for id in 1..=most as u64 {
        if !dice.one_in(4) {
            let mut pick = CaseTarget::new("p", id, dice.within([0.0, 10.0]));
            pick.fields.push(("f".into(), dice.within([0.0, 1.0])));
            case.targets.push(pick);
        }
    }
}

fn shape(dice: &mut Dice) -> String {
    let [y, z, w] = [0; 3].map(|_| dice.tenth());
    match dice.below(10) {
        0 => format!("power = {}", dice.pick(&[0.5, 2.0, 2.3])),
        1 => format!(
            "logistic = {{ midpoint = {y}, steepness = {} }}",
            dice.pick(&[2, 10, 150])
        ),
        2 => format!(
            "bell = {{ center = {y}, width = {} }}",
            dice.pick(&[0.01, 0.2])
        ),
        3 => format!("step = {y}"),
        4 => format!("points = [[0.2, {y}], [0.5, {z}], [0.5, {w}], [0.9, 0]]"),
        5 => format!("smooth = [[0, {y}], [0.4, {z}], [1, {w}]]"),
        6 => format!("keys = [[0, {y}, 0, 3], [0.7, {z}, -4, 0]]"),
        7 => format!(
            "formula = '{}'",
            dice.pick(&["4 * x * (1 - x)", "sqrt(x - 0.2)", "0.5", "1 - exp(-3 * x)"])
        ),
        _ => "power = 1".into(),
    }
}

fn expression(dice: &mut Dice, depth: usize, targeted: bool) -> String {
    if depth == 0 || dice.one_in(2) {
        let own = [
            "a",
            "a",
            "b",
            "b",
            "(c / 100)",
            "d",
            "n",
            "0.5",
            "running",
            "min(since, 1)",
        ];
        return if targeted && dice.one_in(2) {
            dice.pick(&[
                "target.f",
                "target.f",
                "(distance / 10)",
                "(distance / 10)",
                "target.m",
                "ahead",
                "awareness",
                "(age / 5)",
                "(age / 5)",
                "seen",
                "seen",
                "claimants",
                "min(since_target, 1)",
            ])
        } else {
            dice.pick(&own)
        }
        .into();
    }
    let [x, y] = [0; 2].map(|_| expression(dice, depth - 1, targeted));
    match dice.below(6) {
        0 => format!(
            "{}({x})",
            dice.pick(&[
                "abs", "sqrt", "exp", "ln", "named", "-", "floor", "sin", "cos"
            ])
        ),
        1 => format!("{}({x}, {y})", dice.pick(&["min", "max", "mod"])),
        2 => format!("if({}, {x}, {y})", comparison(dice, targeted)),
        _ => format!(
            "({x} {} {y})",
            dice.pick(&["+", "-", "-", "*", "*", "/", "^"])
        ),
    }
}

fn comparison(dice: &mut Dice, targeted: bool) -> String {
    let other = if dice.one_in(3) {
        expression(dice, 0, targeted)
    } else {
        dice.tenth().to_string()
    };
    format!(
        "{} {} {other}",
        expression(dice, 1, targeted),
        dice.pick(&["<", "<", "<=", ">", ">", ">=", "==", "!="])
    )
}

fn condition(dice: &mut Dice, targeted: bool) -> String {
    let [x, y] = [0; 2].map(|_| comparison(dice, targeted));
    [
        format!("{x} and {y}"),
        format!("{x} or not ({y})"),
        expression(dice, 1, targeted),
        x.clone(),
        x,
    ][dice.below(5)]
    .clone()
}

type Test = fn(f32, f32) -> bool;

pub struct Region {
    inputs: [[f32; 2]; 5],
    /// If the target is given: whether it is there, and its distance and field.
    target: Option<(bool, [[f32; 2]; 2])>,
    /// A percept that is given too, if the target is.
    percept: Option<(&'static str, [f32; 2])>,
    group: bool,
    /// Over `a` and `b`.
    condition: (&'static str, Test),
    running: Option<usize>,
}

impl Region {
    pub fn new(dice: &mut Dice, actions: usize) -> Self {
        let conditions: [(_, Test); 3] = [
            ("a < b", |a, b| a < b),
            ("a >= b", |a, b| a >= b),
            ("a + b < 1", |a, b| a + b < 1.0),
        ];
        let running = dice.one_in(3).then(|| dice.below(actions));
        let present = running.is_some() || !dice.one_in(4);
        let (name, range) = dice.pick(&OF_TARGET[2..]);
        let percept = (name, dice.stretch(range).map(|end| possible(name, end)));
        let target = (running.is_some() || !dice.one_in(3)).then(|| {
            (
                present,
                [dice.stretch([0.0, 12.0]), dice.stretch([0.0, 1.0])],
            )
        });
        Self {
            inputs: INPUTS.map(|(name, range)| dice.stretch(range).map(|end| possible(name, end))),
            target,
            percept: (target.is_some() && !dice.one_in(3)).then_some(percept),
            group: !dice.one_in(4),
            condition: if dice.one_in(4) {
                dice.pick(&conditions)
            } else {
                ("true", |_, _| true)
            },
            running,
        }
    }

    /// The beginning of an expectation over it.
    pub fn toml(&self) -> String {
        let mut text = format!(
            "[[expect]]\ngiven.g = {}\nwhere = '{}'\n",
            self.group, self.condition.0
        );
        for ((name, _), range) in INPUTS.iter().zip(self.inputs) {
            writeln!(text, "given.{name} = {range:?}").unwrap();
        }
        text += &match self.target {
            Some((true, [distance, field])) => {
                let percept = self.percept.map_or(String::new(), |(name, range)| {
                    format!(", {name} = {range:?}")
                });
                format!("given.k = {{ distance = {distance:?}, f = {field:?}{percept} }}\n")
            }
            Some(_) => "given.k = false\n".into(),
            None => String::new(),
        };
        text + &self
            .running
            .map_or(String::new(), |action| format!("running = 'x{action}'\n"))
    }

    /// `None` if it falls outside the `where`.
    pub fn sample(&self, dice: &mut Dice) -> Option<Case> {
        let (present, ranges) = self
            .target
            .unwrap_or((!dice.one_in(3), [[0.0, 10.0], [0.0, 1.0]]));
        let mut case = Case::default();
        let inputs = INPUTS.iter().zip(self.inputs);
        case.inputs.extend(
            inputs.map(|((name, _), range)| (name.to_string(), possible(name, dice.within(range)))),
        );
        case.targets
            .extend(present.then(|| target(dice, 1, ranges, self.percept)));
        case.switches
            .extend((!self.group).then(|| ("g".into(), false)));
        case.running = self.running_option();
        self.has(&case).then_some(case)
    }

    pub fn has(&self, case: &Case) -> bool {
        let has = |[low, high]: [f32; 2], value| (low..=high).contains(&value);
        let values = INPUTS.map(|(name, _)| case.input(name).unwrap());
        let own = Vec::from_iter(case.targets.iter().filter(|it| it.kind == "k"));
        let targets_fit = match (self.target, &own[..]) {
            (None | Some((false, _)), []) => true,
            (None, [target]) => {
                has([0.0, 10.0], target.distance) && has([0.0, 1.0], target.fields[0].1)
            }
            (Some((true, [distance, field])), [target]) => {
                has(distance, target.distance) && has(field, target.fields[0].1)
            }
            _ => false,
        };
        self.inputs
            .into_iter()
            .zip(values)
            .all(|(range, value)| has(range, value))
            && case
                .inputs
                .iter()
                .all(|(name, value)| possible(name, *value) == *value)
            && targets_fit
            && own.iter().all(|target| self.has_percepts_of(target))
            && self.condition.1(values[0], values[1])
            && case.switches.is_empty() == self.group
            && case.running == self.running_option()
    }

    fn has_percepts_of(&self, target: &CaseTarget) -> bool {
        let value = |name| Some(target.fields.iter().find(|it| it.0 == name)?.1);
        let is_as_given = |(name, [low, high]): (_, [f32; 2])| {
            value(name).is_some_and(|it| (low..=high).contains(&it))
        };
        let is_possible = match value("seen") {
            Some(1.0) => value("age").is_none_or(|age| age == 0.0),
            Some(0.0) | None => true,
            Some(_) => false,
        };
        is_possible && self.percept.is_none_or(is_as_given)
    }

    fn running_option(&self) -> Option<(String, Option<appetite::TargetId>)> {
        self.running
            .map(|action| (format!("x{action}"), (action % 2 == 1).then(|| 1.into())))
    }
}

pub fn target(
    dice: &mut Dice,
    id: u64,
    [distance, field]: [[f32; 2]; 2],
    percept: Option<(&str, [f32; 2])>,
) -> CaseTarget {
    let mut target = CaseTarget::new("k", id, dice.within(distance));
    target.fields.push(("f".into(), dice.within(field)));
    for &(name, usual) in &OF_TARGET[1..] {
        let range = percept.filter(|it| it.0 == name).map_or(usual, |it| it.1);
        target
            .fields
            .push((name.into(), possible(name, dice.within(range))));
    }
    // What is seen has no age. Of the two, the one that is not given makes way.
    if let [.., (_, age), (_, seen @ 1.0)] = &mut target.fields[..] {
        match percept {
            Some(("age", [least, _])) if least > 0.0 => *seen = 0.0,
            _ => *age = 0.0,
        }
    }
    target
}
