//! Variety: a draw among the options that are nearly as good as the best.

use super::rules::Candidate;
use crate::definition::Definition;
use crate::hash::mix;

/// The winner and its luck. `options` holds the eligible ones that are not running, and is left
/// holding the pool.
#[inline(always)]
pub(super) fn draw<'a>(
    first: &'a Candidate,
    options: &'a mut Vec<Candidate>,
    brain: &Definition,
    dice: impl FnOnce() -> f32,
) -> (&'a Candidate, f32) {
    if first.running || brain.variety == 0.0 {
        options.clear();
        return (first, 1.0);
    }
    draw_from_pool(first, options, brain, dice())
}

fn draw_from_pool<'a>(
    first: &'a Candidate,
    options: &'a mut Vec<Candidate>,
    brain: &Definition,
    dice: f32,
) -> (&'a Candidate, f32) {
    options.retain(|option| is_in_pool(option, first, brain));
    if let Some(top) = brain.top.filter(|&top| top < options.len()) {
        options.select_nth_unstable_by(top, |a, b| b.compare(a));
        options.truncate(top);
    }
    options.sort_unstable_by_key(Candidate::file_order);

    let mark = f64::from(dice) * weighed(options).map(|(_, weight)| weight).sum::<f64>();
    let mut sum = 0.0;
    let drawn = weighed(options).find(|(_, weight)| {
        sum += weight;
        sum > mark
    });
    let winner = drawn.map_or(first, |(option, _)| option);

    let mut luck = first.score / winner.score;
    while winner.score * luck < first.score {
        luck = luck.next_up();
    }
    (winner, luck)
}

#[inline]
pub(super) fn is_in_pool(option: &Candidate, first: &Candidate, brain: &Definition) -> bool {
    brain.variety > 0.0
        && option.rank.priority == first.rank.priority
        && option.rank.competes >= (1.0 - brain.variety) * first.rank.competes
}

/// An action's options share its weight, so that fifty berries do not outvote one bed.
pub(super) fn weighed(pool: &[Candidate]) -> impl Iterator<Item = (&Candidate, f64)> {
    pool.chunk_by(|a, b| a.action == b.action)
        .flat_map(|siblings| {
            let share = siblings.len() as f64;
            siblings
                .iter()
                .map(move |option| (option, f64::from(option.score) / share))
        })
}

/// A number in 0..1 that depends on no other agent, and on nothing but these.
pub(crate) fn dice(seed: u64, agent: u64, starts: u64) -> f32 {
    (mix(mix(mix(seed) ^ agent) ^ starts) >> 40) as f32 / (1 << 24) as f32
}
