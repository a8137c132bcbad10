//! Each expression of a brain, with where it is written and what its terms may be there.

use super::About;
use crate::bounds::Bounds;
use appetite::Brain;
use appetite::internals::{
    Action, Definition, Expectation, Expr, Range, Shape, Term, Variable, quoted,
};

/// Stands for no limit on a time or a distance, and is small enough to have a finite square.
const UNLIMITED: f32 = 1e18;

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

impl Site<'_> {
    pub fn path(&self) -> Vec<&str> {
        let table = self.table.iter().map(String::as_str);
        table.chain([self.key]).collect()
    }

    pub fn is_condition(&self) -> bool {
        matches!(self.key, "when" | "require" | "until" | "where")
    }

    /// One of the expression's nodes, as a message shows it.
    pub fn text(&self, node: usize) -> String {
        let Expr { text, spans, .. } = self.expression;
        quoted(text.get(spans[node].clone()).unwrap_or(text))
    }

    pub fn action(&self) -> Option<&Action> {
        match self.owner {
            Owner::Action(action) => Some(action),
            Owner::Formula(_) | Owner::Expectation(_) => None,
        }
    }

    pub fn kind(&self) -> Option<usize> {
        self.action()?.kind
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
        let within = self.action().and_then(|action| action.within);
        match term {
            _ if term.reads_progress() && is_before_start => Bounds::exactly(0.0),
            _ if term.reads_last_use() && is_unused => Bounds::exactly(f32::INFINITY),
            Term::Distance if is_before_start => Bounds::new(0.0, within.unwrap_or(UNLIMITED)),
            Term::Distance | Term::Elapsed | Term::Since => Bounds::new(0.0, UNLIMITED),
            Term::SinceTarget | Term::Claimants => Bounds::new(0.0, UNLIMITED),
            Term::Percept(_) => Bounds::new(-1.0, UNLIMITED),
            Term::Running | Term::X | Term::Input(_) | Term::Field(_) | Term::Pick { .. } => {
                Bounds::UNIT
            }
        }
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
