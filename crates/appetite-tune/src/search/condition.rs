//! What the expectations give, as conditions that a new clause in a `when` can deny.

use appetite::internals::{Definition, Expectation, Gap, GivenTarget, Percept, Term, Variable};
use appetite_analysis::internals::is_flag;
use appetite_analysis::{Case, CaseTarget};

/// Something that holds all over the region of some expectation.
#[derive(Clone, Debug)]
pub(super) struct Condition {
    /// The kind of target that it reads. Only an action of that kind can have it.
    pub kind: Option<usize>,
    /// Its opposite, as an expression spells it.
    pub denial: String,
    pub test: Test,
    /// The value that it compares with a number, if it does.
    pub compared: Option<Term>,
}

impl Condition {
    /// Whether a part of a `when` says less than the denial does, as `distance > 5` does beside `distance > 7`.
    pub fn tightens(&self, part: &str) -> bool {
        let bound = || {
            let (start, _) = self.denial.rsplit_once(' ')?;
            let rest = part.strip_prefix(start)?.trim_start_matches('=');
            rest.trim().parse::<f32>().ok()
        };
        match self.test {
            Test::Value(_, _, Values::AtLeast(low)) => bound().is_some_and(|it| it >= low),
            Test::Value(_, _, Values::AtMost(high)) => bound().is_some_and(|it| it <= high),
            _ => false,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Test {
    /// A value of the agent or its target, by its name in a case, with its default.
    Value(String, f32, Values),
    /// A `where`.
    Expression(String),
}

#[derive(Clone, Debug)]
pub(super) enum Values {
    AtLeast(f32),
    AtMost(f32),
    NotZero,
    OneOf(Vec<f32>),
}

/// The conditions of all expectations, each once.
#[derive(Default)]
pub(super) struct Conditions {
    pub all: Vec<Condition>,
    /// For each expectation, the places of its own.
    pub of: Vec<Vec<usize>>,
}

/// A value that an expectation gives, and an action could read.
struct Subject<'a> {
    kind: Option<usize>,
    term: Term,
    name: &'a str,
    range: [f32; 2],
    default: f32,
}

impl Conditions {
    pub fn new(brain: &Definition, expectations: &[Option<&Expectation>]) -> Self {
        let mut conditions = Self::default();
        for expectation in expectations {
            let found = expectation.map_or(Vec::new(), |it| of_expectation(brain, it));
            let mut places = Vec::from_iter(found.into_iter().map(|it| conditions.place(it)));
            places.dedup();
            conditions.of.push(places);
        }
        conditions
    }

    fn place(&mut self, new: Condition) -> usize {
        let mut all = self.all.iter();
        let known = all.position(|it| it.kind == new.kind && it.denial == new.denial);
        known.unwrap_or_else(|| {
            self.all.push(new);
            self.all.len() - 1
        })
    }
}

impl Values {
    pub fn has(&self, value: f32) -> bool {
        match self {
            Self::AtLeast(least) => value >= *least,
            Self::AtMost(most) => value <= *most,
            Self::NotZero => value != 0.0,
            Self::OneOf(values) => values.contains(&value),
        }
    }
}

/// The value of this name that a case gives the agent, or else one of its targets.
pub(super) fn value_in(case: &Case, target: Option<&CaseTarget>, name: &str) -> Option<f32> {
    let Some(target) = target else {
        return case.input(name);
    };
    let field = target.fields.iter().rfind(|(key, _)| key == name);
    (field.map(|&(_, value)| value)).or((name == DISTANCE).then_some(target.distance))
}

/// No field can have this name.
const DISTANCE: &str = "the distance";

fn of_expectation(brain: &Definition, expectation: &Expectation) -> Vec<Condition> {
    let mut found = Vec::new();
    for &(input, given) in &expectation.inputs {
        let subject = Subject::declared(None, Term::Input(input), &brain.inputs[input]);
        found.extend(subject.conditions(brain, given, gaps(&expectation.gaps, input)));
    }
    for (kind, targets) in &expectation.targets {
        found.extend(targets.iter().flat_map(|it| of_target(brain, *kind, it)));
    }
    found.extend(expectation.condition.iter().map(|condition| Condition {
        kind: None,
        denial: format!("not ({})", condition.text.trim()),
        test: Test::Expression(condition.text.clone()),
        compared: None,
    }));
    found
}

fn of_target(brain: &Definition, kind: usize, target: &GivenTarget) -> Vec<Condition> {
    let mut found = Vec::new();
    for &(field, given) in &target.fields {
        let variable = &brain.kinds[kind].fields[field];
        let subject = Subject::declared(Some(kind), Term::Field(field), variable);
        found.extend(subject.conditions(brain, given, gaps(&target.gaps, field)));
    }
    let reach = brain.kinds[kind].within.unwrap_or(f32::INFINITY);
    let percepts = target.percepts.iter().filter_map(|&(percept, given)| {
        let range = brain.kinds[kind].range_of(percept)?;
        let has_namesake = |it: &Variable| Percept::named(&it.name) == Some(percept);
        let range = [range.low, range.high];
        let built_in = (Term::Percept(percept), percept.name(), range, given);
        (!brain.kinds[kind].fields.iter().any(has_namesake)).then_some(built_in)
    });
    let distance = (target.distance).map(|it| (Term::Distance, DISTANCE, [0.0, reach], it));
    let claimants =
        (target.claimants).map(|it| (Term::Claimants, "claimants", [0.0, f32::MAX], it));
    for (term, name, range, given) in percepts.chain(distance).chain(claimants) {
        let spelling = brain.spelling_for_kind(Some(kind), term);
        if brain.inputs.iter().all(|input| input.name != spelling) {
            let default = Percept::named(name).map_or(0.0, Percept::default);
            let subject = Subject {
                kind: Some(kind),
                term,
                name,
                range,
                default,
            };
            found.extend(subject.conditions(brain, given, Vec::new()));
        }
    }
    found
}

fn gaps(gaps: &[Gap], variable: usize) -> Vec<f32> {
    let own = gaps.iter().filter(|gap| gap.variable == variable);
    own.map(|gap| gap.value).collect()
}

impl<'a> Subject<'a> {
    fn declared(kind: Option<usize>, term: Term, variable: &'a Variable) -> Self {
        Self {
            kind,
            term,
            name: &variable.name,
            range: [variable.range.low, variable.range.high],
            default: variable.default,
        }
    }

    /// A range makes a condition of each end that leaves something out.
    fn conditions(&self, brain: &Definition, given: [f32; 2], gaps: Vec<f32>) -> Vec<Condition> {
        let [low, high] = given;
        let spelling = brain.spelling_for_kind(self.kind, self.term);
        let variable = brain.variable(self.kind, self.term);
        let names = variable.map_or(&[][..], |it| &it.values);
        let is_flag = is_flag(brain, self.kind, self.term)
            || self.range == [0.0, 1.0] && !is_read(brain, self.kind, self.term);
        let mut found = Vec::new();
        if !names.is_empty() {
            let is_given = |value: &f32| (low..=high).contains(value) && !gaps.contains(value);
            let values = (0..names.len()).map(|index| index as f32);
            let values = Vec::from_iter(values.filter(is_given));
            let each = values
                .iter()
                .map(|&it| format!("{spelling}.{}", names[it as usize]));
            let denial = match &Vec::from_iter(each)[..] {
                [one] => format!("not {one}"),
                several => format!("not ({})", several.join(" or ")),
            };
            found.extend((values.len() < names.len()).then_some((denial, Values::OneOf(values))));
        } else if is_flag && given == [0.0; 2] {
            found.push((spelling, Values::OneOf(vec![0.0])));
        } else if is_flag && given == [1.0; 2] {
            found.push((format!("not {spelling}"), Values::NotZero));
        } else {
            if low > self.range[0] {
                found.push((format!("{spelling} < {low}"), Values::AtLeast(low)));
            }
            if high < self.range[1] {
                found.push((format!("{spelling} > {high}"), Values::AtMost(high)));
            }
        }
        let condition = |(denial, values)| Condition {
            kind: self.kind,
            denial,
            compared: matches!(values, Values::AtLeast(_) | Values::AtMost(_)).then_some(self.term),
            test: Test::Value(self.name.into(), self.default, values),
        };
        found.into_iter().map(condition).collect()
    }
}

fn is_read(brain: &Definition, kind: Option<usize>, term: Term) -> bool {
    let mut actions = brain.actions.iter();
    actions.any(|action| action.reads(term) && kind.is_none_or(|_| action.kind == kind))
}
