//! What an action's conditions say about where its targets need be looked for.
//!
//! All of this only spares work. A target that it leaves out could not have been chosen, nor counted toward `nearest`.

use super::Calculator;
use crate::definition::{Action, Combine, Consideration, Definition, Need, Variable};
use crate::expr::{Binary, Expr, Node, Term, Unary};
use crate::hash::Map;
use crate::lanes::Lanes;

/// The searches of a brain. Actions that look for the same targets share one.
#[derive(Debug, Default)]
pub(crate) struct Lookups {
    pub all: Vec<Lookup>,
    /// For each action, a place in `all`.
    pub of_action: Vec<Option<usize>>,
    /// For each lookup.
    pub actions: Vec<Vec<usize>>,
    /// For each need of each action.
    pub of_needs: Vec<Vec<NeedLookup>>,
    pub filters: Vec<Filter>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Lookup {
    /// A place in [`Lookups::filters`].
    pub filter: usize,
    pub nearest: Option<usize>,
    /// `within`, or less where every farther target is blocked or scores 0.
    pub within: f32,
    /// Further bounds on the distance, which differ from agent to agent. NaN bounds nothing.
    pub reaches: Vec<Expr>,
    /// Some condition can block a target that is in reach and passes the filter.
    pub may_pass_over: bool,
    /// The action, if a bound reads its last use.
    owner: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NeedLookup {
    /// A place in [`Lookups::filters`].
    pub filter: usize,
    /// The need's `when` can fail for a target that passes the filter.
    pub may_pass_over: bool,
}

/// Which targets of a kind are worth finding, whoever asks.
#[derive(Debug, PartialEq)]
pub(crate) struct Filter {
    pub kind: usize,
    pub needs_room: bool,
    /// These read nothing but fields that are neither lazy nor measured.
    pub clauses: Vec<Clause>,
}

/// A part of a condition that can block an option by itself.
#[derive(Debug, PartialEq)]
pub(crate) struct Clause {
    pub expression: Expr,
    /// True for a part of an `until`, and false for one of a `when` or a `require`.
    blocks_if: bool,
}

impl Clause {
    /// A NaN rules nothing out, so that a choice meets it and reports it.
    pub fn rules_out(&self, value: f32) -> bool {
        !value.is_nan() && value.holds() == self.blocks_if
    }

    /// Whether this is one comparison of the distance, so that its bound says all.
    fn is_only_a_bound(&self) -> bool {
        let nodes = &self.expression.nodes;
        matches!(nodes.last(), Some(Node::Binary(operator, ..)) if ordering(*operator).is_some())
    }
}

impl Filter {
    fn of(need: &Need, brain: &Definition) -> Self {
        let mut clauses = split(need.when.as_ref(), false);
        let is_known_field = |term| {
            matches!(term, Term::Pick { .. })
                && brain.variable(None, term).is_some_and(Variable::is_plain)
                && has_classes(brain, need.kind)
        };
        clauses.retain(|clause| clause.expression.terms().all(is_known_field));
        for node in clauses.iter_mut().flat_map(|it| &mut it.expression.nodes) {
            if let Node::Read(Term::Pick { field, .. }) = *node {
                *node = Node::Read(Term::Field(field.into()));
            }
        }
        Self {
            kind: need.kind,
            needs_room: true,
            clauses,
        }
    }
}

impl Lookups {
    pub fn new(calculator: &mut Calculator) -> Self {
        let mut lookups = Self::default();
        for place in 0..calculator.brain.actions.len() {
            let lookup = Lookup::new(place, calculator, &mut lookups.filters);
            let lookup = lookup.map(|lookup| intern(&mut lookups.all, lookup));
            lookups.actions.resize(lookups.all.len(), Vec::new());
            lookup.inspect(|&lookup| lookups.actions[lookup].push(place));
            lookups.of_action.push(lookup);
            let needs = calculator.brain.actions[place].needs.iter();
            let filters = needs.map(|need| {
                let filter = Filter::of(need, calculator.brain);
                NeedLookup {
                    may_pass_over: filter.clauses.len() < split(need.when.as_ref(), false).len(),
                    filter: intern(&mut lookups.filters, filter),
                }
            });
            lookups.of_needs.push(filters.collect());
        }
        lookups
    }
}

/// Whether a kind's targets are found in the index, and not among memories or points.
fn has_classes(brain: &Definition, kind: usize) -> bool {
    brain.kinds[kind].sight.is_none() && brain.kinds[kind].grid.is_none()
}

/// The place of an item in a list, which it joins if it is new.
fn intern<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter()
        .position(|known| *known == item)
        .unwrap_or_else(|| {
            list.push(item);
            list.len() - 1
        })
}

impl Lookup {
    /// `None` for an action that takes no target.
    fn new(place: usize, calculator: &mut Calculator, filters: &mut Vec<Filter>) -> Option<Self> {
        let brain = calculator.brain;
        let action = &brain.actions[place];
        let mut filter = Filter {
            kind: action.kind?,
            needs_room: action.claim,
            clauses: Vec::new(),
        };
        let mut lookup = Self {
            filter: 0,
            nearest: action.nearest,
            owner: None,
            within: scoring_reach(action, calculator),
            reaches: Vec::new(),
            may_pass_over: false,
        };
        let has_classes = has_classes(brain, filter.kind);
        let is_known_field = |term| {
            matches!(term, Term::Field(_))
                && has_classes
                && brain
                    .variable(action.kind, term)
                    .is_some_and(Variable::is_plain)
        };
        let conditions = [
            (&action.when, false),
            (&action.require, false),
            (&action.until, true),
        ];
        for clause in conditions
            .into_iter()
            .flat_map(|(it, blocks_if)| split(it.as_ref(), blocks_if))
        {
            let terms = || clause.expression.terms();
            if terms().next().is_some() && terms().all(is_known_field) {
                filter.clauses.push(clause);
            } else if terms().any(Term::needs_target) {
                let bound = bound(brain, action, &clause);
                lookup.may_pass_over |= bound.is_none() || !clause.is_only_a_bound();
                match bound {
                    Some(bound) if bound.terms().all(Term::reads_progress) => {
                        let reach = calculator.evaluate(&bound, &|_| Some(0.0)).number;
                        lookup.within = narrowed(lookup.within, reach);
                    }
                    _ => lookup.reaches.extend(bound),
                }
            }
        }
        let reads_last_use = |bound: &Expr| bound.terms().any(Term::reads_last_use);
        lookup.owner = lookup.reaches.iter().any(reads_last_use).then_some(place);
        lookup.filter = intern(filters, filter);
        Some(lookup)
    }
}

/// A reach, shortened to a bound. It is never NaN, negative or -0.
#[inline]
pub(crate) fn narrowed(reach: f32, bound: f32) -> f32 {
    reach.lowered_to(bound).raised_to(0.0) + 0.0
}

/// `within`, or the end of a range past which a consideration of the distance vetoes.
fn scoring_reach(action: &Action, calculator: &mut Calculator) -> f32 {
    let vetoes = (action.considerations.iter())
        .filter(|it| is_veto(action, it, Term::Distance, f32::INFINITY, calculator));
    let ends = vetoes.map(|it| it.range.low.max(it.range.high));
    ends.fold(action.within.unwrap_or(f32::INFINITY), narrowed)
}

/// Whether the consideration reads just this term, and rules the option out at this value of it.
fn is_veto(
    action: &Action,
    consideration: &Consideration,
    term: Term,
    value: f32,
    calculator: &mut Calculator,
) -> bool {
    let zero_vetoes = match action.combine {
        Combine::Product | Combine::Compensated | Combine::Geomean | Combine::Min => true,
        Combine::Mean | Combine::Max => false,
    };
    zero_vetoes
        && consideration.input.as_term() == Some(term)
        && calculator.consider(consideration, value).1 == 0.0
}

/// The lazy values that an action reads once, and that keep its option from starting when they are 0, as a line of sight does.
pub(super) fn lazy_vetoes(action: &Action, calculator: &mut Calculator) -> Vec<Term> {
    let brain = calculator.brain;
    let clauses = [&action.when, &action.require].map(|it| split(it.as_ref(), false));
    let mut reads = Map::<Term, usize>::default();
    for term in action.terms().filter(|&it| brain.is_lazy(action, it)) {
        *reads.entry(term).or_default() += 1;
    }
    let is_required = |term| {
        clauses
            .iter()
            .flatten()
            .any(|it| it.expression.as_term() == Some(term))
    };
    let mut is_considered = |term| {
        let mut considerations = action.considerations.iter();
        considerations.any(|it| is_veto(action, it, term, 0.0, calculator))
    };
    let read_once = action.terms().filter(|it| reads.get(it) == Some(&1));
    read_once
        .filter(|&it| is_required(it) || is_considered(it))
        .collect()
}

/// The sides of each `and` of a condition that must hold, or of each `or` of one that must not.
fn split(condition: Option<&Expr>, blocks_if: bool) -> Vec<Clause> {
    let joiner = if blocks_if { Binary::Or } else { Binary::And };
    let nodes = condition.map_or(&[][..], |it| &it.nodes);
    let mut pending = Vec::from_iter(nodes.len().checked_sub(1));
    let mut clauses = Vec::new();
    while let Some(node) = pending.pop() {
        match nodes[node] {
            Node::Binary(operator, a, b) if operator == joiner => pending.extend([b, a]),
            _ => clauses.push(Clause {
                expression: part(nodes, node),
                blocks_if,
            }),
        }
    }
    clauses
}

/// An expression for the distance beyond which a clause is sure to block. It reads nothing lazy, and nothing of a target.
fn bound(brain: &Definition, action: &Action, clause: &Clause) -> Option<Expr> {
    let mut nodes = clause.expression.nodes.clone();
    let is_distance = |node: usize| clause.expression.nodes[node] == Node::Read(Term::Distance);
    let mut add = |node| {
        nodes.push(node);
        nodes.len() - 1
    };
    let [nowhere, anywhere] = [f32::NEG_INFINITY, f32::INFINITY].map(|it| add(Node::Number(it)));
    // For each node: whether the agent alone decides it, and the distances beyond which it is sure to be false and true.
    let mut of_agent: Vec<bool> = Vec::new();
    let mut beyond: Vec<[Option<usize>; 2]> = Vec::new();
    for (place, &node) in clause.expression.nodes.iter().enumerate() {
        of_agent.push(match node {
            Node::Read(term) => !term.needs_target() && !brain.is_lazy(action, term),
            mut node => node.operands().all(|operand| of_agent[*operand]),
        });
        beyond.push(match node {
            _ if of_agent[place] => [(anywhere, nowhere), (nowhere, anywhere)]
                .map(|(yes, no)| Some(add(Node::If(place, yes, no)))),
            Node::Unary(Unary::Not, a) => [beyond[a][1], beyond[a][0]],
            Node::Binary(operator @ (Binary::And | Binary::Or), a, b) => {
                [false, true].map(|to_be| {
                    let sides = [a, b].map(|side| beyond[side][usize::from(to_be)]);
                    match (sides, to_be == (operator == Binary::Or)) {
                        ([Some(a), Some(b)], true) => Some(add(Node::Binary(Binary::Min, a, b))),
                        ([Some(a), Some(b)], false) => Some(add(Node::Binary(Binary::Max, a, b))),
                        ([a, b], one_decides) => a.or(b).filter(|_| one_decides),
                    }
                })
            }
            Node::Binary(operator, a, b) => match ordering(operator) {
                Some(less) if is_distance(a) && of_agent[b] => {
                    [less, !less].map(|it| it.then_some(b))
                }
                Some(less) if is_distance(b) && of_agent[a] => {
                    [!less, less].map(|it| it.then_some(a))
                }
                _ => [None; 2],
            },
            _ => [None; 2],
        });
    }
    let reads_distance = clause.expression.terms().any(|term| term == Term::Distance);
    let root = beyond.last()?[usize::from(clause.blocks_if)].filter(|_| reads_distance)?;
    Some(part(&nodes, root))
}

/// For an operator that compares sizes: whether it holds when its left side is the less.
fn ordering(operator: Binary) -> Option<bool> {
    match operator {
        Binary::Less | Binary::LessOrEqual => Some(true),
        Binary::Greater | Binary::GreaterOrEqual => Some(false),
        _ => None,
    }
}

/// One node and all that it uses, as an expression with no text.
fn part(nodes: &[Node], root: usize) -> Expr {
    let mut used = std::collections::BTreeSet::from([root]);
    let mut places = Vec::new();
    while let Some(place) = used.pop_last() {
        used.extend({ nodes[place] }.operands().map(|operand| *operand));
        places.push(place);
    }
    places.reverse();
    let renumbered = places.iter().map(|&place| {
        let mut node = nodes[place];
        for operand in node.operands() {
            *operand = places.partition_point(|place| place < operand);
        }
        node
    });
    Expr {
        text: String::new(),
        nodes: renumbered.collect(),
        spans: Vec::new(),
    }
}
