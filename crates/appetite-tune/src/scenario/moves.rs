//! The changes that are worth trying next.

use super::candidate::{Changes, Space};
use crate::NumberKind;
use crate::numbers::round::awkwardness;
use appetite_sandbox::{Scenario, Subject};
use std::collections::BTreeSet;

/// How many round values a number moves by. The rounds take these in turn.
const STRIDES: [[usize; 2]; 4] = [[3, 8], [1, 5], [2, 12], [4, 20]];

/// A number's place in the space, and a place among its values.
pub(super) type Move = (usize, usize);

/// Up to `most` changes to one number each. Where there are more, the rounds take turns at the less likely.
pub(super) fn singles(
    space: &Space,
    scenario: &Scenario,
    from: &Changes,
    round: usize,
    most: usize,
) -> Vec<Move> {
    let mut moves = Vec::new();
    for index in 0..space.numbers.len() {
        let place = from.get(&index).copied().unwrap_or(space.origin(index));
        let strides = STRIDES[round % STRIDES.len()];
        let mut places = round_neighbours(space, index, place, &strides);
        if from.contains_key(&index) {
            places.extend(round_neighbours(space, index, place, &[1, 2]));
            places.extend(fine_neighbours(space, index, place));
            places.insert(space.origin(index));
        }
        moves.extend(places.into_iter().map(|place| (index, place)));
    }
    if moves.len() > most {
        moves.sort_by_cached_key(|&(index, _)| {
            let is_weight = space.number(index).kind == NumberKind::Weight;
            let is_named = space.actions_of(index).any(|it| is_named(scenario, it));
            (!from.contains_key(&index), !is_weight, !is_named)
        });
        let rest = &mut moves[most / 2..];
        rest.rotate_left(round * most.div_ceil(2) % rest.len());
        moves.truncate(most);
    }
    moves
}

/// Changes that are smaller than `from`: with a number fewer, or with one that is nearer to what was written.
pub(super) fn simpler(space: &Space, from: &Changes) -> Vec<Changes> {
    let mut simpler = BTreeSet::new();
    for (&index, &place) in from {
        let origin = space.origin(index);
        let places = round_neighbours(space, index, place, &[1, 2, 4, 8]).into_iter();
        let places = places.filter(|it| it.abs_diff(origin) < place.abs_diff(origin));
        simpler.extend(places.chain([origin]).map(|it| space.with(from, index, it)));
    }
    let mut simpler = Vec::from_iter(simpler);
    simpler.retain(|changes| space.size(changes) < space.size(from));
    simpler.sort_by(|a, b| space.size(a).total_cmp(&space.size(b)));
    simpler
}

/// The round values that lie so many from a place, on each side. A stride past the last stops there.
fn round_neighbours(
    space: &Space,
    index: usize,
    place: usize,
    strides: &[usize],
) -> BTreeSet<usize> {
    let values = space.number(index).values();
    let is_round = |place: &usize| awkwardness(values[*place]) < 1.0;
    let below = Vec::from_iter((0..place).rev().filter(is_round));
    let above = Vec::from_iter((place + 1..values.len()).filter(is_round));
    // A short list, such as that of powers, is crossed in as few strides as a long one.
    let shrink = if values.len() < 16 { 2 } else { 1 };
    let reach = |side: &[usize], stride: usize| {
        side.get(stride.div_ceil(shrink) - 1)
            .or(side.last())
            .copied()
    };
    let places = strides
        .iter()
        .flat_map(|&it| [reach(&below, it), reach(&above, it)]);
    places.flatten().collect()
}

/// The values just beside a place, round or not, for a range that is too narrow for any round one.
fn fine_neighbours(space: &Space, index: usize, place: usize) -> impl Iterator<Item = usize> {
    let count = space.number(index).values().len();
    let places = [-2, -1, 1, 2]
        .into_iter()
        .filter_map(move |by| place.checked_add_signed(by));
    places.filter(move |&it| it < count)
}

fn is_named(scenario: &Scenario, action: &str) -> bool {
    let mut figures = scenario.expectations().iter().flat_map(|it| &it.figures);
    figures.any(|it| matches!(&it.subject, Subject::Share(name) if name == action))
}
