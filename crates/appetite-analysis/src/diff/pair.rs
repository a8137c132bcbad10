//! Puts the same situation to two brains, and sees what moves.

use super::space::Space;
use crate::scorer::Scorer;
use appetite::Brain;
use std::collections::BTreeMap;

/// Chances that are closer than this differ only by rounding.
const NOISE: f64 = 1e-5;

/// From what the old brain chooses to what the new one does. `None` is nothing at all.
pub(super) type Move<'a> = [Option<&'a str>; 2];

pub(super) struct Pair<'a> {
    pub scorers: [Scorer<'a>; 2],
    pub space: Space<'a>,
    /// The steps that it takes to ask both brains once.
    pub cost: u64,
}

impl<'a> Pair<'a> {
    pub fn new(brains: [&'a Brain; 2], seed: u64) -> Self {
        let scorers = brains.map(Scorer::new);
        let space = Space::new(scorers.each_ref().map(|it| it.definition), seed);
        let cost = |scorer: &Scorer| scorer.cost(|kind| space.copies[kind]);
        Self {
            cost: scorers.iter().map(cost).sum(),
            space,
            scorers,
        }
    }

    /// The chance of each action that either brain may choose, in the old brain and the new.
    pub fn chances(&self, point: &[f32]) -> BTreeMap<Option<&'a str>, [f64; 2]> {
        let mut chances = BTreeMap::<_, [f64; 2]>::new();
        for (side, case) in self.space.cases(point).iter().enumerate() {
            let scorer = &self.scorers[side];
            let brain = self.scorers[side].definition;
            let odds = scorer
                .odds(case)
                .expect("a case holds only what its brain knows");
            for (action, chance) in odds.chances {
                let name = action.map(|place| &*brain.actions[place].name);
                chances.entry(name).or_default()[side] = chance.into();
            }
        }
        chances
    }

    /// How much chance goes from each action to each other. Without `variety`, it is all or none.
    ///
    /// What an action loses is shared among those that gain, in proportion to their gains.
    pub fn moves(&self, point: &[f32]) -> Vec<(Move<'a>, f64)> {
        let chances = self.chances(point).into_iter();
        let shifts = chances.map(|(action, [old, new])| (action, new - old));
        let (gains, losses): (Vec<_>, Vec<_>) = shifts
            .filter(|(_, shift)| shift.abs() > NOISE)
            .partition(|(_, shift)| *shift > 0.0);
        let gained: f64 = gains.iter().map(|(_, gain)| gain).sum();
        let moves = losses.iter().flat_map(|&(from, loss)| {
            let share = move |&(to, gain): &(_, f64)| ([from, to], -loss * gain / gained);
            gains.iter().map(share)
        });
        moves.collect()
    }
}
