//! What a brain's own text says about the values that it reads.

use crate::prover::{FAR, reach};
use appetite::internals::{
    Action, Binary, Definition, Expr, Kind, Node, Percept, Range, Term, Unary,
};

/// How far distances go when a brain names none.
const USUAL_HORIZON: f32 = 100.0;

/// An action's conditions, with those of its needs.
fn conditions(action: &Action) -> impl Iterator<Item = &Expr> {
    let of_needs = action.needs.iter().filter_map(|need| need.when.as_ref());
    action.conditions().chain(of_needs)
}

/// All that a choice can depend on, which leaves out the action's times.
fn choice_expressions(action: &Action) -> impl Iterator<Item = &Expr> {
    conditions(action).chain(action.factors())
}

pub(crate) fn choice_terms(action: &Action) -> impl Iterator<Item = Term> {
    choice_expressions(action).flat_map(Expr::terms)
}

/// A term with the kind that it is read of, so that a field is the same whether an action reads it or a need.
pub(crate) fn with_kind(kind: Option<usize>, term: Term) -> (Option<usize>, Term) {
    match term {
        Term::Pick { kind, field } => (Some(kind.into()), Term::Field(field.into())),
        _ => (kind.filter(|_| term.needs_target()), term),
    }
}

/// The numbers that an action sets beside each value: in a comparison, or as a consideration's range.
pub(crate) fn landmarks(action: &Action) -> Vec<(Term, f32)> {
    let mut found = Vec::from_iter(action.within.map(|within| (Term::Distance, within)));
    for consideration in &action.considerations {
        if let Some(term) = consideration.input.as_term() {
            found
                .extend([consideration.range.low, consideration.range.high].map(|end| (term, end)));
        }
    }
    for expression in choice_expressions(action) {
        found.extend((0..expression.nodes.len()).filter_map(|node| compared(expression, node)));
    }
    found
}

/// The term and the number of a node such as `health < 30`.
pub(crate) fn compared(expression: &Expr, node: usize) -> Option<(Term, f32)> {
    let Node::Binary(operator, left, right) = expression.nodes[node] else {
        return None;
    };
    match (expression.nodes[left], expression.nodes[right]) {
        (Node::Read(term), Node::Number(number)) | (Node::Number(number), Node::Read(term)) => {
            is_comparison(operator).then_some((term, number))
        }
        _ => None,
    }
}

pub(crate) fn is_comparison(operator: Binary) -> bool {
    use Binary::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
    matches!(
        operator,
        Less | LessOrEqual | Greater | GreaterOrEqual | Equal | NotEqual
    )
}

/// For each kind, how far off it is worth putting a target: as far as its actions look, or where
/// one has no limit, twice the farthest distance that they or its `sight` name. It is 0 if no action takes the kind.
pub(crate) fn horizons(brain: &Definition) -> Vec<f32> {
    let sight_range = |kind: &Kind| kind.sight.as_ref()?.range.as_number();
    let ranges = brain.kinds.iter().map(sight_range);
    let mut named = Vec::from_iter(ranges.map(|range| range.unwrap_or(0.0).min(FAR)));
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

/// How often a value is read, and how many of those reads only ask if it is true.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reads {
    pub all: usize,
    pub truth_tests: usize,
}

impl Reads {
    /// Whether the value is read, and only ever to ask if it is true.
    pub fn is_flag(self) -> bool {
        self.all > 0 && self.all == self.truth_tests
    }
}

/// Whether an input, or a value of this kind, is a flag, or runs from 0 to 1 and is only ever asked if it is true.
pub(crate) fn is_flag(brain: &Definition, kind: Option<usize>, term: Term) -> bool {
    let Some(variable) = brain.variable(kind, term) else {
        return term == Term::Percept(Percept::Seen);
    };
    let mut reads = Reads::default();
    for action in &brain.actions {
        let is_it = |read: &Term| with_kind(action.kind, *read) == (kind, term);
        reads.all += choice_terms(action).filter(is_it).count();
        reads.truth_tests += truth_tests(action).filter(is_it).count();
    }
    variable.flag || !variable.is_whole() && variable.range == Range::UNIT && reads.is_flag()
}

/// A term for each time that an action asks if it is true, as in `not armed` or `armed == false`.
pub(crate) fn truth_tests(action: &Action) -> impl Iterator<Item = Term> {
    let parts = choice_expressions(action).flat_map(|expression| {
        let nodes = &expression.nodes;
        let is_boolean = |place: usize| matches!(nodes[place], Node::Number(0.0 | 1.0));
        let compared = nodes.iter().filter_map(move |node| match *node {
            Node::Binary(Binary::Equal | Binary::NotEqual, a, b) if is_boolean(b) => Some(a),
            Node::Binary(Binary::Equal | Binary::NotEqual, a, b) if is_boolean(a) => Some(b),
            _ => None,
        });
        let tested = nodes
            .iter()
            .copied()
            .flat_map(tested_operands)
            .chain(compared);
        tested.filter_map(|place| nodes[place].as_term())
    });
    conditions(action).filter_map(Expr::as_term).chain(parts)
}

/// The operands that a node takes as true or false.
pub(crate) fn tested_operands(node: Node) -> impl Iterator<Item = usize> {
    let operands = match node {
        Node::Unary(Unary::Not, operand) | Node::If(operand, ..) => [Some(operand), None],
        Node::Binary(Binary::And | Binary::Or, left, right) => [Some(left), Some(right)],
        _ => [None; 2],
    };
    operands.into_iter().flatten()
}
