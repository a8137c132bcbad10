//! Random brains. Their numbers are mostly quarters, so that ties and edges are hit all the time.

use std::collections::BTreeMap;

use super::{ACTIONS, Arithmetic, FIELDS, GROUPS, GUEST_ACTIONS, INPUTS, KINDS, Size, Style};
use crate::brain::{Action, Brain, Consideration, Input, Kind, Name, Seconds, Shape, Step, Time};
use crate::expr::{Expr, Term};
use crate::random::Random;

const QUARTERS: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
pub const TIMES: [Seconds; 6] = [0.1, 0.25, 0.5, 1.0, 1.0, 3.0];
pub const REACHES: [f32; 5] = [1.0, 2.0, 3.0, 5.0, 8.0];
const COUNTS: [usize; 6] = [1, 1, 2, 3, 5, 20];
const STEPS: [Name; 3] = ["go", "use", "rest"];
const COMBINES: [&str; 5] = ["compensated", "min", "mean", "max", "geomean"];

const INEXACT_SHAPES: [&str; 12] = [
    "power = 0.3",
    "power = 7.5",
    "logistic = {}",
    "logistic = { steepness = 60, midpoint = 0.3 }",
    "bell = {}",
    "bell = { center = 1, width = 0.4 }",
    "points = [[0.1, 0.9], [0.5, 0.2], [0.5, 0.7], [0.8, 1.2]]",
    "smooth = [[0, 0], [0.3, 0.8], [0.6, 0.1], [1, 1]]",
    "keys = [[0, 0.2, 0, 5], [0.5, 0.5, -2, 1], [1, 0.4, -3, 0]]",
    "formula = 'ln(1 + 9 * x) / ln(10)'",
    "formula = 'sqrt(x - 0.2)'",
    "curve = 'hump'",
];

const INEXACT_CALLS: [&str; 13] = [
    "abs(#)",
    "sqrt(#)",
    "exp(-(#))",
    "ln(#)",
    "((#) ^ 2)",
    "((#) ^ 1.7)",
    "((#) ^ -3)",
    "(0.3 ^ (#))",
    "(1 / (#))",
    "clamp(#, 0.1, 0.9)",
    "hump(#)",
    "ramp(#)",
    "falling(#)",
];

pub fn brain(mut random: Random, name: Name, style: Style) -> Brain {
    let has_jobs = style.has_jobs;
    let brain = Brain {
        name,
        interval: random.pick(&[0.0, 0.0, 0.0, 0.1, 0.25, 0.25, 0.3, 1.0, 7.0]),
        variety: (random.maybe("variety", 0.8, &[0.25, 0.5, 0.75, 1.0])).unwrap_or(0.0),
        top: random.maybe("top", 0.5, &COUNTS),
        inputs: BTreeMap::new(),
        groups: BTreeMap::new(),
        kinds: BTreeMap::new(),
        actions: Vec::new(),
    };
    let mut author = Author {
        random,
        style,
        brain,
        kind: None,
        scope: None,
    };
    author.declare();
    if style.has_senses {
        author.add_senses();
    }
    for (index, name) in ACTIONS.iter().enumerate() {
        let odds = if has_jobs && GUEST_ACTIONS.contains(name) {
            0.9
        } else {
            0.6
        };
        if index == 0 || author.random.chance(odds) {
            let mut action = author.action(index);
            if has_jobs {
                author.add_jobs(&mut action);
            }
            let place = author.random.below(author.brain.actions.len() + 1);
            author.brain.actions.insert(place, action);
        }
    }
    author.brain
}

pub struct Author {
    pub random: Random,
    pub style: Style,
    pub brain: Brain,
    /// The target kind of the action that is being written.
    pub kind: Option<Name>,
    /// All that the expression being written can read, unless it is an action's.
    pub scope: Option<Vec<Term>>,
}

impl Author {
    fn declare(&mut self) {
        for name in INPUTS {
            if name == INPUTS[0] || self.random.chance(0.8) {
                let odds = if name == "night" { 0.9 } else { 0.05 };
                let shared = self.random.uses("shared", odds);
                let input = self.input(shared);
                self.brain.inputs.insert(name, input);
            }
        }
        for name in GROUPS {
            if let Some(on) = self.random.maybe("groups", 0.8, &[true, true, false]) {
                self.brain.groups.insert(name, on);
            }
        }
        let has_targets = self.style.has_jobs || self.style.has_senses || self.random.chance(0.8);
        for name in KINDS {
            if has_targets
                && self
                    .random
                    .chance(if self.style.has_jobs { 0.92 } else { 0.8 })
            {
                let kind = self.kind(name);
                self.brain.kinds.insert(name, kind);
            }
        }
    }

    pub fn input(&mut self, shared: bool) -> Input {
        let ranges = [[0.0, 1.0], [0.0, 1.0], [0.0, 2.0], [-1.0, 1.0], [0.0, 0.75]];
        Input {
            range: self.random.pick(&ranges),
            default: self.random.pick(&QUARTERS),
            lazy: !shared && self.random.uses("lazy", 0.5),
            shared,
            measure: None,
            values: Vec::new(),
            mark: None,
        }
    }

    fn kind(&mut self, name: Name) -> Kind {
        let mut fields = BTreeMap::new();
        for field in FIELDS {
            if self.random.chance(0.7) {
                fields.insert(field, self.input(false));
            }
        }
        let random = &mut self.random;
        // The model is too slow to score hundreds of targets for every agent of most worlds.
        let odds_of_limit = match self.style.size {
            Size::Large if self.style.has_jobs => 0.9,
            Size::Large => 0.7,
            Size::Small | Size::Crowded => 0.4,
        };
        Kind {
            fields,
            capacity: random
                .chance(0.6)
                .then(|| random.pick(&[1, 1, 1, 1, 2, 2, 3, 0])),
            within: random.chance(odds_of_limit).then(|| random.pick(&REACHES)),
            nearest: random.chance(odds_of_limit).then(|| random.pick(&COUNTS)),
            agents: (name == "friend") != random.chance(0.05),
            sight: None,
            forget: None,
            hearing: Expr::Number(1.0),
            grid: None,
        }
    }

    /// An action mostly has the same kind and steps in every brain, so that it survives a change.
    fn action(&mut self, index: usize) -> Action {
        let usual = if self.random.chance(0.9) {
            index
        } else {
            self.random.below(ACTIONS.len())
        };
        let kind = [Some(0), None, Some(1), Some(2), None, Some(0), None][usual];
        let kind = kind.or(self
            .random
            .uses("more targets", 0.6)
            .then_some(usual % KINDS.len()));
        // Such a guest can be on its leader.
        let is_on_friends =
            self.style.has_jobs && ACTIONS[index] == "sing" && self.random.chance(0.4);
        let kind = if is_on_friends { Some(2) } else { kind };
        self.kind = (kind.map(|kind| KINDS[kind])).filter(|it| self.brain.kinds.contains_key(it));
        let step_count = [2, 0, 0, 1, 0, 3, 2][usual];

        let count = self.random.pick(&[0, 1, 1, 1, 2, 2, 3, 5]);
        let considerations = (0..count).map(|_| self.consideration()).collect();
        let weight = self.amount("weight", 1.0, &[0.25, 0.5, 0.5, 0.8, 2.0, 1.25, 0.0, -1.0]);
        let priority = self.amount("priority", 0.0, &[1.0, 1.0, 2.0, 0.5, -1.0]);
        let [when, require, until] = ["when", "require", "until"]
            .map(|key| self.random.uses(key, 0.35).then(|| self.condition(2)));

        let Author { random, brain, .. } = self;
        let has_target = self.kind.is_some();
        // The model is too slow for hundreds of points.
        let spacing = self.kind.and_then(|it| Some(brain.kinds[it].grid?.spacing));
        let combines = &COMBINES[..if self.style.arithmetic == Arithmetic::Exact {
            4
        } else {
            5
        }];
        let has_steps = self.style.has_jobs || random.uses("steps", 1.0);
        let steps = STEPS[..if has_steps { step_count } else { 0 }].iter();
        Action {
            name: ACTIONS[index],
            considerations,
            combine: random.maybe("combine", 0.5, combines).unwrap_or("product"),
            weight,
            priority,
            commitment: random.pick(&[1.0, 1.0, 1.25, 1.25, 1.5, 2.0]),
            threshold: (random.maybe("threshold", 0.3, &[0.125, 0.25, 0.5])).unwrap_or(0.0),
            when,
            grace: (random.maybe("grace", 0.6, &TIMES)).unwrap_or(0.0),
            require,
            until,
            target: self.kind,
            claim: !(has_target && random.uses("claim", 0.3)),
            within: (random.maybe("within", 0.2, &REACHES))
                .filter(|reach| has_target && spacing.is_none_or(|it| *reach <= 5.0 * it)),
            nearest: random.maybe("nearest", 0.2, &COUNTS).filter(|_| has_target),
            hold: random.maybe("hold", 0.25, &[Seconds::INFINITY, 0.0, 0.5, 1.0]),
            timeout: random.maybe("timeout", 0.35, &TIMES).map(Time::Plain),
            cooldown: Time::Plain(random.maybe("cooldown", 0.4, &TIMES).unwrap_or(0.0)),
            retry: (random.maybe("retry", 0.6, &[0.0, 0.01, 0.25, 0.5, 3.0])).unwrap_or(1.0),
            steps: Vec::from_iter(steps.map(|name| Step {
                name,
                hold: random.uses("held step", 0.2),
                locked: random.uses("locked step", 0.2),
                detached: has_target && random.uses("detached step", 0.3),
                spends: random.uses("spending step", 0.3),
                ..Step::default()
            })),
            locked: random.uses("locked", 0.1),
            groups: (brain.groups.keys().copied().filter(|_| random.chance(0.25))).collect(),
            enabled: !random.uses("enabled", 0.1),
            exit: None,
            needs: Vec::new(),
            partner: None,
            invited: false,
            consumes: false,
        }
    }

    fn consideration(&mut self) -> Consideration {
        let input = if self.random.uses("expressions", 0.3) {
            self.number(2)
        } else {
            Expr::Term(self.term())
        };
        let needs_range = match input {
            Expr::Term(Term::Distance) => self
                .kind
                .is_some_and(|it| self.brain.kinds[it].within.is_none()),
            Expr::Term(term) => matches!(
                term,
                Term::Elapsed | Term::Since | Term::SinceTarget | Term::Claimants
            ),
            _ => false,
        };
        let ranges = [
            [0.0, 4.0],
            [4.0, 0.0],
            [0.0, 10.0],
            [1.0, -1.0],
            [0.25, 0.75],
        ];
        let is_inexact = self.is_inexact();
        let random = &mut self.random;
        Consideration {
            input,
            range: (needs_range || random.chance(0.15)).then(|| random.pick(&ranges)),
            shape: match random.below(8) {
                _ if is_inexact => Shape::Inexact(random.pick(&INEXACT_SHAPES)),
                0 | 1 => Shape::Square,
                2 => Shape::Step(random.pick(&QUARTERS)),
                _ => Shape::Linear,
            },
            invert: random.chance(0.4),
            floor: random.pick(&[0.0, 0.0, 0.0, 0.125, 0.25, 0.5]),
        }
    }

    fn is_inexact(&mut self) -> bool {
        self.style.arithmetic == Arithmetic::Any && self.random.chance(0.5)
    }

    /// A weight or a priority.
    fn amount(&mut self, key: &'static str, default: f32, numbers: &[f32]) -> Expr {
        if self.random.uses("infinite amounts", 0.1) {
            // With a veto this makes 0 × ∞, which must not upset the order of the other options.
            return Expr::binary("/", Expr::Number(0.5), self.divisor());
        }
        match self.random.maybe(key, 0.45, numbers) {
            Some(_) if self.random.uses("computed amounts", 0.5) => self.number(2),
            number => Expr::Number(number.unwrap_or(default)),
        }
    }

    /// A bare term that is not measured: the design leaves the sign of min(0, -0) open.
    fn divisor(&mut self) -> Expr {
        let term = self.term();
        match self.brain.declared(term, self.kind) {
            Some(input) if input.measure.is_some() => Expr::Number(2.0),
            _ => Expr::Term(term),
        }
    }

    pub fn inputs(&self, is_fit: impl Fn(&Input) -> bool) -> Vec<Term> {
        let inputs = self.brain.inputs.iter().filter(|(_, input)| is_fit(input));
        inputs.map(|(name, _)| Term::Input(name)).collect()
    }

    /// One that has named values is tested for its first and its last.
    pub fn fields(&self, kind: Name, is_fit: impl Fn(&Input) -> bool) -> Vec<Term> {
        let fields = self.brain.kinds[kind].fields.iter();
        let terms = |(&name, field): (&Name, &Input)| match field.values[..] {
            [first, .., last] => vec![Term::Is(name, first), Term::Is(name, last)],
            _ => vec![Term::Field(name)],
        };
        fields
            .filter(|(_, it)| is_fit(it))
            .flat_map(terms)
            .collect()
    }

    fn term(&mut self) -> Term {
        if let Some(terms) = &self.scope {
            return self.random.pick(terms);
        }
        if let Some(term) = self.percept() {
            return term;
        }
        let fields = self.kind.map(|kind| self.fields(kind, |_| true));
        let Author { random, brain, .. } = self;
        for (name, term) in [
            ("claimants", Term::Claimants),
            ("since_target", Term::SinceTarget),
        ] {
            if self.style.has_jobs && self.kind.is_some() && random.uses(name, 0.18) {
                return term;
            }
        }
        if let Some(mut terms) = fields.filter(|_| random.chance(0.5)) {
            terms.push(Term::Distance);
            return random.pick(&terms);
        }
        for (name, term) in [
            ("running", Term::Running),
            ("elapsed", Term::Elapsed),
            ("since", Term::Since),
        ] {
            if random.uses(name, 0.08) {
                return term;
            }
        }
        Term::Input(
            random
                .any(brain.inputs.keys().copied())
                .expect("one is declared"),
        )
    }

    pub fn number(&mut self, depth: usize) -> Expr {
        let Some(depth) = depth.checked_sub(1) else {
            return Expr::Term(self.term());
        };
        if self.is_inexact() {
            return Expr::Inexact(
                self.random.pick(&INEXACT_CALLS),
                Box::new(self.number(depth)),
            );
        }
        let operator = self.random.pick(&["+", "-", "*", "min", "max"]);
        let constant = Expr::Number(self.random.pick(&[0.0, 0.25, 0.5, 1.0, 2.0, -1.0, 1e-20]));
        match self.random.below(8) {
            0 => Expr::Term(self.term()),
            1 => self.condition(depth),
            2 => Expr::If(Box::new([
                self.condition(depth),
                self.number(depth),
                constant,
            ])),
            3 => Expr::If(Box::new([
                self.condition(0),
                self.number(0),
                self.number(depth),
            ])),
            4 => Expr::binary("/", self.number(depth), self.divisor()),
            5 => Expr::binary(operator, constant, self.number(depth)),
            _ => Expr::binary(operator, self.number(depth), self.number(depth)),
        }
    }

    pub fn condition(&mut self, depth: usize) -> Expr {
        let comparison = self
            .random
            .pick(&["<", "<=", ">", ">=", "<", ">", "==", "!="]);
        let edge = Expr::Number(self.random.pick(&[0.25, 0.5, 0.5, 0.75, 1.0, 2.0]));
        match self.random.below(if depth == 0 { 4 } else { 10 }) {
            0 if self.random.chance(0.3) => self.number(0),
            0..=4 => Expr::binary(comparison, self.number(0), edge),
            5 => Expr::binary(comparison, self.number(depth - 1), self.number(0)),
            6 => Expr::Not(Box::new(self.condition(depth - 1))),
            _ => {
                let logic = self.random.pick(&["and", "or"]);
                Expr::binary(logic, self.condition(depth - 1), self.condition(depth - 1))
            }
        }
    }
}
