//! What a brain's own text says about the values that it reads.

use super::scorer::expressions;
use crate::prover::{FAR, reach};
use appetite::internals::{Action, Binary, Definition, Node, Term, Unary};

/// How far distances go when a brain names none.
const USUAL_HORIZON: f32 = 100.0;

/// The numbers that an action sets beside each value: in a comparison, or as a consideration's range.
pub(crate) fn landmarks(action: &Action) -> Vec<(Term, f32)> {
    let mut found = Vec::from_iter(action.within.map(|within| (Term::Distance, within)));
    for consideration in &action.considerations {
        if let Some(term) = consideration.input.as_term() {
            found
                .extend([consideration.range.low, consideration.range.high].map(|end| (term, end)));
        }
    }
    for expression in expressions(action) {
        for node in &expression.nodes {
            use Binary::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
            if let Node::Binary(operator, left, right) = *node
                && let Less | LessOrEqual | Greater | GreaterOrEqual | Equal | NotEqual = operator
                && let (Node::Read(term), Node::Number(number))
                | (Node::Number(number), Node::Read(term)) =
                    (expression.nodes[left], expression.nodes[right])
            {
                found.push((term, number));
            }
        }
    }
    found
}

/// For each kind, how far off it is worth putting a target: as far as its actions look, or where
/// one has no limit, twice the farthest distance that they name. It is 0 if no action takes the kind.
pub(crate) fn horizons(brain: &Definition) -> Vec<f32> {
    let mut named = vec![0.0_f32; brain.kinds.len()];
    for action in &brain.actions {
        for (term, distance) in landmarks(action) {
            if let (Term::Distance, Some(kind)) = (term, action.kind) {
                named[kind] = named[kind].max(distance.min(FAR));
            }
        }
    }
    let horizon = |(reach, named): (Option<f32>, f32)| {
        reach.unwrap_or(if named > 0.0 {
            2.0 * named
        } else {
            USUAL_HORIZON
        })
    };
    reach(brain).into_iter().zip(named).map(horizon).collect()
}

/// Whether these actions read a value, and only ever to ask if it is true.
pub(crate) fn is_flag<'a>(actions: impl Iterator<Item = &'a Action>, term: Term) -> bool {
    let (mut reads, mut tests) = (0, 0);
    for action in actions {
        reads += action.terms().filter(|&read| read == term).count();
        let whole = action.conditions();
        tests += whole.filter(|it| it.as_term() == Some(term)).count();
        for expression in expressions(action) {
            let test = |operand: usize| usize::from(expression.nodes[operand] == Node::Read(term));
            for node in &expression.nodes {
                tests += match *node {
                    Node::Unary(Unary::Not, operand) | Node::If(operand, ..) => test(operand),
                    Node::Binary(Binary::And | Binary::Or, left, right) => test(left) + test(right),
                    _ => 0,
                };
            }
        }
    }
    reads > 0 && reads == tests
}
