//! Each expression of a brain, with where it is written and what its terms may be there.

use super::About;
use crate::bounds::Bounds;
use crate::landmarks::with_kind;
use crate::percepts::may_outlast_forget;
use appetite::Brain;
use appetite::internals::{
    Action, Aggregate, Definition, Expectation, Expr, Measure, Percept, Range, Shape, Term, Unary,
    Variable, quoted,
};

/// Stands for no limit on a time or a distance, and is small enough to have a finite square.
pub(super) const UNLIMITED: f32 = 1e18;
/// More than rounding can widen a cone by, as a cosine.
const CONE_SLACK: f32 = 1e-5;

pub(super) struct Site<'a> {
    brain: &'a Definition,
    pub expression: &'a Expr,
    pub owner: Owner<'a>,
    pub about: About,
    /// The keys that lead to the table that holds the expression.
    table: Vec<String>,
    pub key: &'a str,
    /// The range of the consideration whose `input` this is.
    pub range: Option<Range>,
}

#[derive(Clone, Copy)]
pub(super) enum Owner<'a> {
    /// By its place among the brain's curves.
    Formula(usize),
    Action(&'a Action),
    /// A step or an exit of this action.
    Step(&'a Action),
    /// The `sight` or the `hearing` of the kind at this place.
    Senses(usize),
    Measure(&'a Variable, &'a Measure),
    Expectation(&'a Expectation),
}

/// The formulas of named curves come before the expressions that may call them.
pub(super) fn sites(brain: &Brain) -> Vec<Site<'_>> {
    let definition = Definition::of(brain);
    let site = |expression, owner, about, table: &[&str], key| Site {
        brain: definition,
        expression,
        owner,
        about,
        table: table.iter().map(|&key| key.into()).collect(),
        key,
        range: None,
    };
    let top = About::default();
    let mut sites = Vec::new();
    for (place, curve) in definition.curves.iter().enumerate() {
        if let (Shape::Formula(formula), Some(name)) = (&curve.shape, &curve.name) {
            let owner = Owner::Formula(place);
            sites.push(site(formula, owner, top, &["curves", name], "formula"));
        }
    }
    for (place, action) in definition.actions.iter().enumerate() {
        let about = About::action(place);
        let owner = Owner::Action(action);
        let table = ["actions", &action.name];
        for (key, expression) in action.keyed_expressions(definition) {
            sites.push(site(expression, owner, about, &table, key));
        }
        for need in &action.needs {
            let table = ["actions", &action.name, "needs", &need.label];
            sites.extend(
                need.when
                    .iter()
                    .map(|when| site(when, owner, about, &table, "when")),
            );
        }
        for (keys, key, time) in step_times(action) {
            let keys = Vec::from_iter(table.into_iter().chain(keys.iter().map(String::as_str)));
            sites.push(site(time, Owner::Step(action), about, &keys, key));
        }
        for consideration in &action.considerations {
            let table = ["actions", &action.name, "consider", &consideration.label];
            sites.push(Site {
                range: Some(consideration.range),
                ..site(&consideration.input, owner, about, &table, "input")
            });
            let curve = &definition.curves[consideration.curve];
            if let (Shape::Formula(formula), None) = (&curve.shape, &curve.name) {
                let owner = Owner::Formula(consideration.curve);
                sites.push(site(formula, owner, about, &table, "formula"));
            }
        }
    }
    for (table, owner, key, expression) in sense_expressions(definition) {
        let about = About::at(&table, definition);
        sites.push(site(expression, owner, about, &table, key));
    }
    for (place, listed) in Expectation::list(brain).into_iter().enumerate() {
        if let Ok(expectation) = listed.checked
            && let Some(condition) = &expectation.condition
        {
            let owner = Owner::Expectation(expectation);
            let table = ["expect", &place.to_string()];
            sites.push(site(condition, owner, top, &table, "where"));
        }
    }
    sites
}

/// The times of an action's steps and exits that are expressions, each with the keys from the action to its table, and its own.
fn step_times(action: &Action) -> Vec<(Vec<String>, &'static str, &Expr)> {
    let mut tables = Vec::from_iter(
        (action.exit.iter()).map(|exit| (vec!["exit".into()], [&exit.seconds, &exit.timeout])),
    );
    for (number, step) in action.steps.iter().enumerate() {
        let keys = vec!["steps".into(), number.to_string()];
        if let Some(exit) = step.exit.as_ref().filter(|_| step.exit != action.exit) {
            let keys = [&keys[..], &["exit".into()]].concat();
            tables.push((keys, [&exit.seconds, &exit.timeout]));
        }
        tables.push((keys, [&step.seconds, &step.timeout]));
    }
    let mut found = Vec::new();
    for (keys, times) in tables {
        for (key, time) in ["seconds", "timeout"].into_iter().zip(times) {
            let expression = time.as_ref().and_then(|time| time.expression());
            found.extend(expression.map(|expression| (keys.clone(), key, expression)));
        }
    }
    found
}

/// The expressions of sight, hearing and measures, each with the keys that lead to its table, and its own.
fn sense_expressions(brain: &Definition) -> Vec<(Vec<&str>, Owner<'_>, &'static str, &Expr)> {
    let mut found = Vec::new();
    let mut variables =
        Vec::from_iter(brain.inputs.iter().map(|it| (vec!["inputs", &it.name], it)));
    for (place, kind) in brain.kinds.iter().enumerate() {
        let owner = Owner::Senses(place);
        found.push((vec!["targets", &kind.name], owner, "hearing", &kind.hearing));
        if let Some(sight) = &kind.sight {
            let when = sight.when.as_ref().map(|when| ("when", when));
            for (key, expression) in [("range", &sight.range), ("notice", &sight.notice)]
                .into_iter()
                .chain(when)
            {
                found.push((vec!["targets", &kind.name, "sight"], owner, key, expression));
            }
        }
        let fields = kind.fields.iter();
        variables.extend(fields.map(|it| (vec!["targets", &kind.name, "fields", &it.name], it)));
    }
    for (table, variable) in variables {
        let Some(measure) = &variable.measure else {
            continue;
        };
        let owner = Owner::Measure(variable, measure);
        let key = match measure.aggregate {
            Aggregate::Sum => "sum",
            Aggregate::Min => "min",
            Aggregate::Max => "max",
        };
        found.extend(
            measure
                .condition
                .iter()
                .map(|it| (table.clone(), owner, "where", it)),
        );
        found.push((table, owner, key, &measure.term));
    }
    found
}

impl Site<'_> {
    pub fn path(&self) -> Vec<&str> {
        self.path_to(self.key)
    }

    /// The path of a key in the same table.
    pub fn path_to<'a>(&'a self, key: &'a str) -> Vec<&'a str> {
        let table = self.table.iter().map(String::as_str);
        table.chain([key]).collect()
    }

    /// Each term that an agent reads here, with the kind that it is read of.
    pub fn reads(&self) -> impl Iterator<Item = (Option<usize>, Term)> {
        let terms = self.expression.terms();
        let terms = terms.filter(|_| !matches!(self.owner, Owner::Expectation(_)));
        terms.map(|term| with_kind(self.kind(), term))
    }

    pub fn is_condition(&self) -> bool {
        matches!(self.key, "when" | "require" | "until" | "where")
    }

    /// One of the expression's nodes, as a message shows it.
    pub fn text(&self, node: usize) -> String {
        let Expr { text, spans, .. } = self.expression;
        quoted(text.get(spans[node].clone()).unwrap_or(text))
    }

    /// The kind of the target whose values it reads.
    pub fn kind(&self) -> Option<usize> {
        match self.owner {
            Owner::Action(action) | Owner::Step(action) => action.kind,
            Owner::Senses(kind) => Some(kind),
            Owner::Measure(_, measure) => Some(measure.over),
            Owner::Formula(_) | Owner::Expectation(_) => None,
        }
    }

    pub fn variable(&self, term: Term) -> Option<&Variable> {
        self.brain.variable(self.kind(), term)
    }

    pub fn spelling(&self, term: Term) -> String {
        self.brain.spelling_for_kind(self.kind(), term)
    }

    /// All that a term may be here. `is_unused` says that the action has never been used.
    pub fn bounds(&self, term: Term, is_unused: bool) -> Bounds {
        if let Some(variable) = self.variable(term) {
            let Range { low, high } = variable.range;
            return Bounds::new(low, high).or(self.beyond_range(variable, term));
        }
        let is_before_start = self.key == "when";
        match term {
            _ if term.reads_progress() && is_before_start => Bounds::exactly(0.0),
            _ if term.reads_last_use() && is_unused => Bounds::exactly(f32::INFINITY),
            Term::Distance => Bounds::new(0.0, self.reach().unwrap_or(UNLIMITED)),
            Term::Elapsed | Term::Since => Bounds::new(0.0, UNLIMITED),
            Term::SinceTarget | Term::Claimants => Bounds::new(0.0, UNLIMITED),
            Term::Percept(percept) => self.percept_bounds(percept).unwrap_or(Bounds::UNIT),
            Term::Running | Term::X | Term::Input(_) | Term::Field(_) | Term::Pick { .. } => {
                Bounds::UNIT
            }
        }
    }

    /// How far off a target can be when the expression is asked of it.
    fn reach(&self) -> Option<f32> {
        match self.owner {
            Owner::Action(action) if self.key == "when" => action.within,
            Owner::Senses(kind) => Some(
                self.brain.kinds[kind]
                    .sight
                    .as_ref()?
                    .range
                    .as_number()?
                    .max(0.0),
            ),
            Owner::Measure(_, measure) => measure.within,
            _ => None,
        }
    }

    fn percept_bounds(&self, percept: Percept) -> Option<Bounds> {
        let place = self.kind()?;
        let kind = &self.brain.kinds[place];
        let Range { low, high } = kind.range_of(percept)?;
        Some(match (percept, self.owner, &kind.sight) {
            (Percept::Age, ..) if may_outlast_forget(self.brain, place) => {
                Bounds::new(low, UNLIMITED)
            }
            (Percept::Ahead, Owner::Senses(_), Some(sight)) if sight.near == 0.0 => {
                let edge = Bounds::exactly(sight.angle.to_radians() / 2.0).unary(Unary::Cos);
                Bounds::new(low.max(edge.low - CONE_SLACK), high)
            }
            _ => Bounds::new(low, high),
        })
    }

    /// The values that the brain itself gives a variable, which need not be within its range.
    fn beyond_range(&self, variable: &Variable, term: Term) -> Bounds {
        let default = Bounds::exactly(variable.default);
        let Owner::Expectation(expectation) = self.owner else {
            return default;
        };
        let given = expectation
            .inputs
            .iter()
            .find(|(input, _)| Term::Input(*input) == term);
        given.map_or(default, |&(_, [low, high])| Bounds::new(low, high))
    }
}
