//! Which action wins along one value, with the rest held still.

use super::{Axis, MapError};
use crate::case::Case;
use crate::scorer::Scorer;
use appetite::Brain;

/// The most steps for one sweep.
const EFFORT: u64 = 5_000_000;
const MOST_SAMPLES: u64 = 200;
/// Enough to place a flip within a millionth of the range, or little more.
const HALVINGS: usize = 12;

/// A part of an [`Axis`] over which one action wins. It ends where the next begins.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stretch {
    /// Where it begins, as a fraction of the way along the axis.
    pub from: f64,
    /// What ranks first there, before any draw. `None` if nothing is eligible.
    pub action: Option<String>,
}

/// Finds where the winner flips along one axis, which is named as for a [`map`](super::map()).
///
/// It tries up to 200 values and closes in on each flip between them, so it can miss a narrower stretch.
///
/// ```
/// let brain = "inputs.hunger = [0, 100]
///              actions.eat.consider.hunger = 'rising'
///              actions.work.weight = 0.3".parse()?;
/// let stretches = appetite_analysis::sweep(&brain, "hunger", &Default::default())?;
/// let winners = stretches.iter().map(|stretch| stretch.action.as_deref());
/// assert!(winners.eq([Some("work"), Some("eat")]));
/// assert!((stretches[1].from - 0.3).abs() < 1e-5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn sweep(brain: &Brain, axis: &str, case: &Case) -> Result<Vec<Stretch>, MapError> {
    brain.decide(case)?;
    let scorer = Scorer::new(brain);
    let mut case = case.filled(brain);
    let axis = Axis::named(axis, brain, &case)?;
    let samples = (EFFORT / scorer.cost_of(&case)).clamp(2, MOST_SAMPLES);
    let mut winner = |fraction: f64| {
        axis.set(&mut case, fraction);
        scorer.odds(&case).map(|odds| odds.first)
    };

    let mut flips = vec![(0.0, winner(0.0)?)];
    for sample in 1..=samples {
        let [mut low, end] = [sample - 1, sample].map(|it| it as f64 / samples as f64);
        let before = flips[flips.len() - 1].1;
        let at_end = winner(end)?;
        if at_end != before {
            let mut high = end;
            for _ in 0..HALVINGS {
                let middle = (low + high) / 2.0;
                match winner(middle)? == before {
                    true => low = middle,
                    false => high = middle,
                }
            }
            flips.push((high, at_end));
        }
    }
    let name = |place: usize| scorer.definition.actions[place].name.clone();
    let stretches = flips.into_iter().map(|(from, first)| Stretch {
        from,
        action: first.map(name),
    });
    Ok(stretches.collect())
}
