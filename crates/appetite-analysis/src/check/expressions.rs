//! The warnings about one expression: a clause that cannot matter, a number in the wrong units, and NaN.

use super::Checker;
use super::site::{Owner, Site, sites};
use crate::case::format_number;
use crate::landmarks::{compared, is_comparison, tested_operands};
use crate::prover::{Answer, Effort, Sought, search_expression};
use appetite::internals::{Binary, Node, Percept, Range, Term, Unary};
use std::collections::HashSet;

/// The most steps for one question, and for all questions on a brain's expressions. These checks have an effort of their own, so
/// that a brain too large for the other checks still gets them.
const EFFORT_EACH: u64 = 200_000;
const EFFORT_IN_ALL: u64 = 20_000_000;

/// A number in this range looks like a share. A smaller number is more likely a tolerance around 0.
const SHARES: std::ops::Range<f32> = 0.05..1.0;
/// A share is taken for a mistake if the input's range runs from 0 to at least this.
const WIDE: f32 = 50.0;

struct ExpressionChecker<'a, 'b> {
    checker: &'b mut Checker<'a>,
    effort: Effort,
    endless_actions: &'b [usize],
    /// The formulas that were found to give NaN, by their places among the brain's curves.
    nan_curves: HashSet<usize>,
}

/// `endless_actions` are known to have an `until` that never holds.
pub(super) fn check(checker: &mut Checker, endless_actions: &[usize]) {
    let sites = sites(checker.brain);
    let mut expression_checker = ExpressionChecker {
        checker,
        effort: Effort(EFFORT_IN_ALL),
        endless_actions,
        nan_curves: HashSet::new(),
    };
    for site in sites {
        expression_checker.nan(&site);
        expression_checker.clauses(&site);
    }
}

impl ExpressionChecker<'_, '_> {
    fn search(&mut self, site: &Site, node: usize, sought: Sought) -> Answer<Vec<(Term, f32)>> {
        let brain = self.checker.definition;
        let mut answer = Answer::Nowhere;
        // `since` is infinite until an action's first use, and no halving of an interval gets there.
        let reads_since = site.expression.terms().any(Term::reads_last_use);
        for is_unused in [true, false].into_iter().filter(|&it| reads_since || !it) {
            let bounds = |term| site.bounds(term, is_unused);
            match self.effort.lend(EFFORT_EACH, |effort| {
                search_expression(
                    brain,
                    site.kind(),
                    site.expression,
                    node,
                    sought,
                    &bounds,
                    effort,
                )
            }) {
                Answer::At(values) => return Answer::At(values),
                Answer::Unknown(hardest) => answer = Answer::Unknown(hardest),
                Answer::Empty | Answer::Nowhere => {}
            }
        }
        self.checker.checkup.complete &= matches!(answer, Answer::Nowhere);
        answer
    }

    fn nan(&mut self, site: &Site) {
        let nodes = &site.expression.nodes;
        let calls_nan_curve = nodes.iter().any(
            |node| matches!(node, Node::Curve { curve, .. } if self.nan_curves.contains(curve)),
        );
        if nodes.len() == 1 || calls_nan_curve {
            return;
        }
        let whole = nodes.len() - 1;
        let Answer::At(values) = self.search(site, whole, Sought::Nan) else {
            return;
        };
        let values = values.into_iter().map(|(term, value)| {
            let value = if value.is_finite() {
                format_number(value)
            } else {
                "infinite".into()
            };
            format!("`{}` is {value}", site.spelling(term))
        });
        let place = match Vec::from_iter(values).join(" and ") {
            values if values.is_empty() => values,
            values => format!(" where {values}"),
        };
        let message = format!("{} is not a number (NaN){place}", site.text(whole));
        let help = match site.owner {
            Owner::Formula(curve) => {
                self.nan_curves.insert(curve);
                "x runs from 0 to 1, and NaN rules an option out: keep what goes into `sqrt`, `ln` and `^` from being negative, as in `max(x - 0.5, 0)`, and 0 from meeting an infinity"
            }
            _ => {
                "guard that case, as in `if(b > 0, a / b, 0)` or `sqrt(max(a, 0))`, or narrow the declared range"
            }
        };
        self.checker
            .warn("not-a-number", &site.path(), &message, help);
    }

    /// Names the smallest clauses that always or never hold, and not the larger clauses that follow from them.
    fn clauses(&mut self, site: &Site) {
        let nodes = &site.expression.nodes;
        let mut is_clause = Vec::from_iter(nodes.iter().map(|&node| gives_truth(node)));
        is_clause[nodes.len() - 1] |= site.is_condition();
        for operand in nodes.iter().copied().flat_map(tested_operands) {
            is_clause[operand] = true;
        }
        let mut varies = vec![false; nodes.len()];
        let mut is_settled = vec![false; nodes.len()];
        for (place, &node) in nodes.iter().enumerate() {
            varies[place] = matches!(node, Node::Read(_)) || operands(node).any(|it| varies[it]);
            is_settled[place] = operands(node).any(|it| is_settled[it]);
            if is_clause[place] && !is_settled[place] {
                // A clause of constants alone is a switch that was set on purpose.
                is_settled[place] = !varies[place] || self.is_constant(site, place);
                if !is_settled[place] {
                    self.wrong_units(site, place);
                }
            }
        }
    }

    fn is_constant(&mut self, site: &Site, clause: usize) -> bool {
        let code = "constant-condition";
        if self.checker.allows(code, site.about) {
            return false;
        }
        let mut is_impossible =
            |sought| matches!(self.search(site, clause, sought), Answer::Nowhere);
        let never_holds = is_impossible(Sought::True);
        if !never_holds && !is_impossible(Sought::NotTrue) {
            return false;
        }
        let is_whole = clause == site.expression.nodes.len() - 1;
        // `empty-expectation` and `until-unreachable` already report these keys.
        let is_reported_elsewhere = match site.key {
            "where" => matches!(site.owner, Owner::Expectation(_)),
            "until" => site
                .about
                .action
                .is_some_and(|it| self.endless_actions.contains(&it)),
            _ => false,
        };
        if never_holds && is_whole && is_reported_elsewhere {
            return true;
        }
        let adverb = if never_holds { "never" } else { "always" };
        let message = format!(
            "{} {adverb} holds within the declared ranges",
            site.text(clause)
        );
        let help = help_for_constant(site, clause);
        self.checker.warn(code, &site.path(), &message, &help);
        true
    }

    fn wrong_units(&mut self, site: &Site, clause: usize) {
        let Some((term, number)) = compared(site.expression, clause) else {
            return;
        };
        let Some(Range { low: 0.0, high }) = site.variable(term).map(|it| it.range) else {
            return;
        };
        if high < WIDE || !SHARES.contains(&number) {
            return;
        }
        let name = site.spelling(term);
        // To five digits, so that 0.3 of 100 is not 30.000002.
        let amount = format!("{:.4e}", number * high)
            .parse()
            .unwrap_or(number * high);
        let [number, high, amount] = [number, high, amount].map(format_number);
        let message = format!(
            "{} looks like a share, but `{name}` runs from 0 to {high}",
            site.text(clause)
        );
        let help =
            format!("expressions are in the game's own units: {number} of that range is {amount}");
        self.checker
            .warn("wrong-units", &site.path(), &message, &help);
    }
}

fn help_for_constant(site: &Site, clause: usize) -> String {
    let compared = compared(site.expression, clause).map(|(term, _)| term);
    let term = site.expression.nodes[clause].as_term().or(compared);
    let range = term.and_then(|term| site.variable(term)).map(|it| it.range);
    match (term, range) {
        (Some(term), Some(Range { low, high })) => {
            let name = site.spelling(term);
            let [low, high] = [low, high].map(format_number);
            format!("`{name}` runs from {low} to {high}: compare with a value in those units, or mend its range")
        }
        (Some(Term::X), _) => "x is a share of the range: 0 at its start, 1 at its end".into(),
        (Some(term), _) if term.reads_progress() && site.key == "when" => {
            "`when` is asked only before an action starts, when `running` and `elapsed` are 0: use `require` or `until`".into()
        }
        (Some(Term::Percept(Percept::Ahead)), _) => {
            "`ahead` is a cosine: 1 straight ahead, 0 to the side and -1 behind; and `sight` asks only of what is in its cone".into()
        }
        (Some(Term::Percept(Percept::Awareness)), _) => "`awareness` runs from 0 to 1, and stops there: test for full awareness with `>= 1`".into(),
        (Some(Term::Percept(Percept::Age)), _) => {
            "`age` is in seconds, from 0 until the memory is forgotten: compare with less than the kind's `forget`".into()
        }
        (Some(Term::Distance), _) if matches!(site.owner, Owner::Senses(_)) => {
            "`sight` asks only of targets within its `range`: compare with a distance from 0 to that".into()
        }
        (Some(Term::Distance), _) if matches!(site.owner, Owner::Measure(..)) => {
            "a measure counts only targets that are `within` reach: compare with a distance from 0 to that".into()
        }
        (Some(Term::Distance), _) if site.key == "when" => {
            "`when` is asked only of targets that are `within` reach: compare with a distance from 0 to that".into()
        }
        _ => "mend its numbers or its `and` and `or`, or remove it".into(),
    }
}

fn gives_truth(node: Node) -> bool {
    match node {
        Node::Unary(Unary::Not, _) | Node::Binary(Binary::And | Binary::Or, ..) => true,
        Node::Binary(operator, ..) => is_comparison(operator),
        _ => false,
    }
}

fn operands(node: Node) -> impl Iterator<Item = usize> {
    let operands = match node {
        Node::Number(_) | Node::Read(_) => [None; 3],
        Node::Unary(_, operand) | Node::Curve { operand, .. } => [Some(operand), None, None],
        Node::Binary(_, left, right) => [Some(left), Some(right), None],
        Node::If(condition, yes, no) => [condition, yes, no].map(Some),
    };
    operands.into_iter().flatten()
}
