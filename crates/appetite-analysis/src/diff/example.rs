//! Turns a point at which two brains differ into a situation that is short to write and easy to read.

use super::Example;
use super::pair::{Move, Pair};
use super::space::Meaning;
use crate::prover::{Effort, rounder_values};
use std::ops::Range;

/// How many seeds to try for a draw that goes both ways.
const SEEDS: u64 = 200;
/// The most steps for one example.
const EFFORT: u64 = 10_000_000;

struct Simplifier<'a, 'b> {
    pair: &'b Pair<'a>,
    wanted: Move<'a>,
    /// The least chance that must still move.
    least: f64,
    /// The simplest point so far at which the scorer has confirmed the move.
    point: Vec<f32>,
    effort: &'b mut Effort,
}

/// `amount` is how much chance moves at the point.
pub(super) fn example<'a>(
    pair: &Pair<'a>,
    wanted: Move<'a>,
    point: Vec<f32>,
    amount: f64,
) -> Example {
    let effort = &mut Effort(EFFORT);
    let least = amount / 2.0;
    let mut simplifier = Simplifier {
        pair,
        wanted,
        least,
        point,
        effort,
    };
    // Two passes, as a value may have mattered only because of a value that comes later.
    for _ in 0..2 {
        simplifier.reset_to_defaults(0..pair.space.dimensions.len());
        simplifier.round_values();
    }
    let point = &simplifier.point;
    let chances = pair.chances(&simplifier.point);
    let mut cases = pair.space.cases(point);
    let seed = (0..SEEDS)
        .take_while(|_| effort.spend(pair.cost as usize))
        .find(|&seed| {
            (0..2).all(|side| {
                cases[side].seed = seed;
                let choice = pair.scorers[side].brain.decide(&cases[side]).ok().flatten();
                choice.as_ref().map(|choice| &*choice.action) == wanted[side]
            })
        });
    for case in &mut cases {
        case.seed = seed.unwrap_or(0);
    }
    let [old, new] = cases;
    let old = old.with_value_names(pair.scorers[0].definition);
    let new = new.with_value_names(pair.scorers[1].definition);
    let [from_chances, to_chances] = wanted.map(|action| chances[&action]);
    Example {
        old,
        new,
        from_chances,
        to_chances,
    }
}

impl Simplifier<'_, '_> {
    /// Resets all of these values at once if the move still shows, and otherwise tries each half, so that a thousand idle inputs cost little.
    fn reset_to_defaults(&mut self, places: Range<usize>) {
        let mut point = self.point.clone();
        for place in places.clone() {
            point[place] = self.pair.space.dimensions[place].default;
        }
        if !self.adopt(point) && places.len() > 1 && self.effort.0 > 0 {
            let middle = places.start.midpoint(places.end);
            self.reset_to_defaults(places.start..middle);
            self.reset_to_defaults(middle..places.end);
        }
    }

    fn round_values(&mut self) {
        for (place, dimension) in self.pair.space.dimensions.iter().enumerate() {
            let value = self.point[place];
            let has_digits = !matches!(dimension.meaning, Meaning::Present(_) | Meaning::Switch(_));
            if has_digits && value != dimension.default && self.effort.0 > 0 {
                let range = dimension.low..=dimension.high;
                let mut rounder = rounder_values(value).filter(|it| range.contains(it));
                rounder.any(|rounder| {
                    let mut point = self.point.clone();
                    point[place] = rounder;
                    self.adopt(point)
                });
            }
        }
    }

    /// Moves to a point if the difference shows there too.
    fn adopt(&mut self, point: Vec<f32>) -> bool {
        let is_wanted =
            |&(found, amount): &(Move, f64)| found == self.wanted && amount >= self.least;
        let shows = point == self.point
            || self.effort.spend(self.pair.cost as usize)
                && self.pair.moves(&point).iter().any(is_wanted);
        if shows {
            self.point = point;
        }
        shows
    }
}
