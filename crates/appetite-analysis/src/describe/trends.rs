//! Which way an expression goes with each value that it reads, found by trying them.

use super::words::{Words, list};
use crate::bounds::Bounds;
use crate::landmarks::horizons;
use crate::prover::{Quantity, graph_of};
use appetite::internals::{Expr, Term, mix};

/// How many random points each value is moved at.
const TRIES: u64 = 200;
/// An expression with more values than this is left as it is written.
const MOST_TERMS: usize = 16;
/// The seconds, or the claimants, that are tried.
const MOST_TIME: f32 = 600.0;

/// As in `higher as mana rises and as health falls`. With `rises` false, it is about the expression's negative.
pub(super) fn trends(words: Words, expression: &Expr, rises: bool) -> Option<String> {
    let mut terms = Vec::new();
    for term in expression.terms() {
        if !terms.contains(&term) {
            terms.push(term);
        }
    }
    if terms.len() > MOST_TERMS {
        return None;
    }
    let horizon = words.kind.map_or(1.0, |kind| horizons(words.brain)[kind]);
    let bounds = |term| {
        let range = match term {
            Term::Percept(percept) => words
                .kind
                .and_then(|it| words.brain.kinds[it].range_of(percept)),
            _ => words.brain.variable(words.kind, term).map(|it| it.range),
        };
        match (range, term) {
            (Some(range), _) => Bounds::new(range.low, range.high),
            (_, Term::Distance) => Bounds::new(0.0, horizon),
            (_, Term::Running) => Bounds::UNIT,
            _ => Bounds::new(0.0, MOST_TIME),
        }
    };
    let (graph, parts) = graph_of(words.brain, words.kind, expression, &bounds);
    let value = |term: Term, seed: u64| {
        let place = terms.iter().position(|it| *it == term).unwrap_or(0) as u64;
        let fraction = (mix(mix(seed) ^ place) >> 11) as f64 / (1_u64 << 53) as f64;
        let is_whole = words.read(term).is_a_test
            || words
                .brain
                .variable(words.kind, term)
                .is_some_and(|it| it.is_whole());
        // Most of what a time does, it does early on.
        let has_no_range = bounds(term).high == MOST_TIME;
        bounds(term).along(
            if has_no_range {
                fraction.powi(4)
            } else {
                fraction
            },
            is_whole,
        )
    };
    let points = Vec::from_iter(
        (0..=TRIES).map(|seed| Vec::from_iter(terms.iter().map(|&term| value(term, seed)))),
    );
    let result = |point: &[f32]| {
        let at = |quantity| {
            terms
                .iter()
                .position(|&it| Quantity::Term(it) == quantity)
                .map_or(0.0, |it| point[it])
        };
        graph.at(at)[parts[parts.len() - 1]].low
    };

    let [mut rising, mut falling, mut tests, mut mixed] = [const { Vec::new() }; 4];
    for (place, &term) in terms.iter().enumerate() {
        let [mut up, mut down] = [false; 2];
        for pair in points.windows(2) {
            let mut moved = pair[0].clone();
            moved[place] = pair[1][place];
            let slope = (result(&moved) - result(&pair[0])) * (moved[place] - pair[0][place]);
            let slope = if rises { slope } else { -slope };
            up |= slope.is_finite() && slope > 0.0;
            down |= slope.is_finite() && slope < 0.0;
        }
        let phrase = words.read(term);
        let has_names = words
            .brain
            .variable(words.kind, term)
            .is_some_and(|it| !it.values.is_empty());
        match (up, down) {
            (false, false) => {}
            _ if has_names || up == down => mixed.push(phrase.noun),
            _ if phrase.is_a_test => tests.push(if up { phrase.holds } else { phrase.fails }),
            (true, _) => rising.push(phrase.noun),
            (false, _) => falling.push(phrase.noun),
        }
    }
    let moving = |nouns: Vec<String>, verb: &str| {
        (!nouns.is_empty()).then(|| format!("as {} {verb}", list(nouns, "or")))
    };
    let when = (!tests.is_empty()).then(|| format!("when {}", list(tests, "or")));
    let ways = Vec::from_iter(
        [moving(rising, "rises"), moving(falling, "falls"), when]
            .into_iter()
            .flatten(),
    );
    let higher = (!ways.is_empty()).then(|| format!("higher {}", ways.join(", and ")));
    let varies =
        (!mixed.is_empty()).then(|| format!("higher or lower with {}", list(mixed, "and")));
    let both = Vec::from_iter(higher.into_iter().chain(varies));
    (!both.is_empty()).then(|| both.join(", and "))
}
