//! Searches one expression by itself, with no choice in view.

use super::Effort;
use super::graph::{Graph, Id, Map};
use super::judge::{Judge, Question};
use super::model::Model;
use super::region::{Quantity, Region};
use super::round::round;
use super::search::Answer;
use crate::bounds::Bounds;
use appetite::internals::{Definition, Expr, Percept, Term, Variable};

/// What a part of an expression is to come to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sought {
    True,
    /// 0 or NaN.
    NotTrue,
    Nan,
}

/// A graph of one expression, with each term within its `bounds`, and the graph's node for each of the expression's.
pub(crate) fn graph_of<'a>(
    brain: &'a Definition,
    kind: Option<usize>,
    expression: &Expr,
    bounds: &dyn Fn(Term) -> Bounds,
) -> (Graph<'a>, Vec<Id>) {
    let mut graph = Graph::new(brain);
    let parts = graph.each_part(expression, &|graph, term| {
        let is_whole = matches!(term, Term::Claimants | Term::Percept(Percept::Seen))
            || brain.variable(kind, term).is_some_and(Variable::is_whole);
        graph.quantity(Quantity::Term(term), bounds(term), is_whole)
    });
    (graph, parts)
}

/// Looks for values of an expression's terms, each within its `bounds`, at which one of its nodes is as sought.
///
/// `kind` is that of the target whose fields it reads.
pub(crate) fn search_expression(
    brain: &Definition,
    kind: Option<usize>,
    expression: &Expr,
    node: usize,
    sought: Sought,
    bounds: &dyn Fn(Term) -> Bounds,
    effort: &mut Effort,
) -> Answer<Vec<(Term, f32)>> {
    if !effort.spend(expression.nodes.len()) {
        return Answer::Unknown(Vec::new());
    }
    let given = expression
        .terms()
        .map(|term| (Quantity::Term(term), bounds(term)));
    let region = Region {
        given: given.collect(),
        ..Region::new(brain, Vec::new())
    };
    let (mut graph, parts) = graph_of(brain, kind, expression, bounds);
    let value = parts[node];
    let holds = graph.holds(value);
    let inside = match sought {
        Sought::True => holds,
        Sought::NotTrue => graph.not(holds),
        Sought::Nan => graph.map(Map::IsNan, value),
    };
    effort.spend(graph.steps);

    // With no options, nothing is chosen anywhere, so any situation inside the model is found.
    let model = Model {
        region: &region,
        graph,
        inside,
        options: Vec::new(),
        top: None,
    };
    let question = Question::idles(brain);
    let mut point = match model.search(&question, effort) {
        Answer::At(point) => point,
        Answer::Unknown(hardest) => return Answer::Unknown(hardest),
        Answer::Empty | Answer::Nowhere => return Answer::Nowhere,
    };
    if sought == Sought::Nan {
        point = round(point, &mut Judge::new(&model, &question), effort);
    }
    let values = region.given.iter().filter_map(|(&quantity, bounds)| {
        let Quantity::Term(term) = quantity else {
            return None;
        };
        let axis = model
            .graph
            .axes
            .iter()
            .position(|axis| axis.quantity == quantity);
        Some((term, axis.map_or(bounds.low, |axis| point[axis])))
    });
    Answer::At(values.collect())
}
