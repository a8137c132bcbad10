//! Where two brains choose differently, and how often.

mod edits;
mod example;
mod pair;
mod situations;
mod space;

pub use edits::{Edit, EditKind};
pub use situations::Situations;

use crate::case::Case;
use crate::prover::Effort;
use appetite::Brain;
use pair::{Move, Pair};
use space::Meaning;
use std::collections::BTreeMap;

/// Enough samples for a margin of half a percent.
const SAMPLES: u64 = 40_000;
const SAMPLES_FOR_EACH_PROBE: u64 = 5;

/// The most steps for the samples.
const EFFORT: u64 = 200_000_000;

/// How many changes get an example: this many of the largest, and as many of the rare.
const EXAMPLES: usize = 6;

/// How the first choices of two brains differ.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diff {
    /// The share of situations in which they choose different actions, from 0 to 1.
    /// With `variety`, a situation counts by how much chance moves.
    pub changed: f64,
    /// The largest first. Their shares add up to `changed`.
    pub changes: Vec<Change>,
    /// How many situations the shares are measured on.
    pub samples: u64,
    /// False if the effort allowed fewer samples than usual.
    pub complete: bool,
    /// For each kind, the farthest that its target was put.
    pub distances: Vec<(String, f32)>,
    /// The kinds that are grids, whose target is always there. Any other is there half of the time.
    pub grids: Vec<String>,
    /// How the brains differ as written.
    pub edits: Vec<Edit>,
}

/// One action giving way to another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// What the old brain chooses. `None` is nothing at all.
    pub from: Option<String>,
    /// What the new brain chooses.
    pub to: Option<String>,
    /// Of all situations. It is 0 for a rare change, found only at an exact value or with a switch set.
    pub share: f64,
    /// The six largest changes have one, and so do the first six rare ones.
    pub example: Option<Example>,
}

/// One situation in which the scorer has confirmed a [`Change`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Example {
    /// As much of it as the old brain knows of. If a seed was found that draws the change, it has that.
    pub old: Case,
    /// The same for the new brain.
    pub new: Case,
    /// The chance of [`Change::from`] in the old brain and the new: 1 and 0, without `variety`.
    pub from_chances: [f64; 2],
    /// The same for [`Change::to`].
    pub to_chances: [f64; 2],
}

/// What the samples have shown of one move.
#[derive(Default)]
struct Tally {
    total: f64,
    /// The most chance that moved at one point, and that point's index.
    clearest: (f64, u64),
}

/// Compares what a new, idle agent would choose, over all that either brain declares.
///
/// The seed picks 40,000 samples, or as many as 200 million steps allow.
///
/// - An input or field is spread evenly over the range that covers both brains'. Flags, whole
///   numbers and named values take each value equally often, and a brain that lacks a name gets its
///   default.
/// - A value from 0 to 1 that is only tested for truth is 0 or 1. If it is also read as an amount,
///   it is 0 a quarter of the time, and 1 a quarter.
/// - One target of each kind is there half of the time, with as many copies as an option's needs
///   can take, at [the distances that a map covers](crate::map()). A grid that both brains have
///   always has one point. Every guest accepts.
/// - `awareness` is 1 half of the time. So is `seen` in a kind with `sight`, and `age` is then 0.
/// - Switches are as each brain starts them, and actions go by name.
///
/// Another 8,000 situations try the ends of ranges, defaults, numbers that values are compared
/// with, far targets and switches. A change found only there is rare, and has no share. This is a
/// search, and not a proof.
///
/// ```
/// let old: appetite::Brain = "inputs.hunger = [0, 100]
///                             actions.eat.consider.hunger = 'rising'
///                             actions.work.weight = 0.5".parse()?;
/// let new = old.with_layer("actions.work.weight = 0.7")?;
/// let diff = appetite_analysis::diff(&old, &new, 0);
/// assert!((diff.changed - 0.2).abs() < diff.margin());
/// assert_eq!(diff.changes[0].to.as_deref(), Some("work"));
/// # Ok::<(), appetite::BrainError>(())
/// ```
pub fn diff(old: &Brain, new: &Brain, seed: u64) -> Diff {
    let pair = Pair::new([old, new], seed);
    let sample = |index| pair.space.sample(index);
    let probe = |index| pair.space.probe(index);
    let (samples, common) = tally(&pair, sample, SAMPLES, Effort(EFFORT));
    let fewer = |many: u64| many / SAMPLES_FOR_EACH_PROBE;
    let (_, mut rare) = tally(&pair, probe, fewer(SAMPLES), Effort(fewer(EFFORT)));
    rare.retain(|found, _| !common.contains_key(found));

    let mut changes = changes(&pair, common, sample, 1.0 / samples as f64);
    // Summing nothing would give -0, and rounding could give more than 1.
    let changed = changes.iter().fold(0.0, |sum, it| sum + it.share).min(1.0);
    changes.extend(self::changes(&pair, rare, probe, 0.0));
    let distances = pair
        .space
        .dimensions
        .iter()
        .filter_map(|it| match it.meaning {
            Meaning::Distance(kind) => Some((kind.into(), it.high)),
            _ => None,
        });
    let grids = pair
        .space
        .dimensions
        .iter()
        .filter_map(|it| match it.meaning {
            Meaning::Present(kind) if it.low == 1.0 => Some(kind.into()),
            _ => None,
        });
    Diff {
        grids: grids.collect(),
        changed,
        changes,
        samples,
        complete: samples == SAMPLES,
        distances: distances.collect(),
        edits: edits::edits([old, new]),
    }
}

impl Diff {
    /// How far off a share may be. Random samples would be within it 19 times in 20, and even ones do better.
    pub fn margin(&self) -> f64 {
        1.0 / (self.samples as f64).sqrt()
    }
}

/// Tries up to `most` points, and says how many the effort allowed.
fn tally<'a>(
    pair: &Pair<'a>,
    point: impl Fn(u64) -> Vec<f32>,
    most: u64,
    mut effort: Effort,
) -> (u64, BTreeMap<Move<'a>, Tally>) {
    let mut index = 0;
    let mut tallies = BTreeMap::<_, Tally>::new();
    while index < most && effort.spend(pair.cost as usize) {
        for (found, amount) in pair.moves(&point(index)) {
            // Two large pools make a great many moves.
            effort.spend(30);
            let tally = tallies.entry(found).or_default();
            tally.total += amount;
            if amount > tally.clearest.0 {
                tally.clearest = (amount, index);
            }
        }
        index += 1;
    }
    (index, tallies)
}

/// `weight` is the share that each point stands for.
fn changes<'a>(
    pair: &Pair<'a>,
    tallies: BTreeMap<Move<'a>, Tally>,
    point: impl Fn(u64) -> Vec<f32>,
    weight: f64,
) -> Vec<Change> {
    let mut tallies = Vec::from_iter(tallies);
    tallies.sort_by(|(_, a), (_, b)| b.total.total_cmp(&a.total));
    let change = |(rank, (found, tally)): (usize, (Move<'a>, Tally))| {
        let [from, to] = found;
        let (amount, index) = tally.clearest;
        let example = || example::example(pair, found, point(index), amount);
        Change {
            from: from.map(String::from),
            to: to.map(String::from),
            share: tally.total * weight,
            example: (rank < EXAMPLES).then(example),
        }
    };
    tallies.into_iter().enumerate().map(change).collect()
}
