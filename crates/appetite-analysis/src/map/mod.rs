//! Which action wins over two values, with the rest held still.

mod axis;
mod color;
mod notes;
mod shapes;
mod svg;
mod sweep;

pub use axis::Axis;
pub use color::{action_color, usual_color};
pub use sweep::{Stretch, sweep};

use crate::case::Case;
use crate::scorer::Scorer;
use appetite::internals::Definition;
use appetite::{Brain, TargetId};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The most steps for one map.
const EFFORT: u64 = 150_000_000;

/// Which action wins in each cell of a grid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// The brain's name.
    pub brain: String,
    /// From left to right.
    pub x: Axis,
    /// From bottom to top.
    pub y: Axis,
    /// Rows from the top down, each from the left. A cell shows the choice at its middle, but the last along `awareness` that at 1.
    pub rows: Vec<Vec<MapCell>>,
    /// Whatever wins in some cell, with the greatest share first.
    pub winners: Vec<Winner>,
    /// The kinds that some action takes, and of which no target was given.
    pub missing_kinds: Vec<String>,
    /// Sentences to go below the picture: what was held still, what is left out, and if it is coarse.
    pub notes: Vec<String>,
}

/// One cell of a [`Map`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapCell {
    /// What ranks first, as a place in [`Map::winners`].
    pub winner: usize,
    /// Whether `variety` may draw another action instead.
    pub is_draw: bool,
}

/// One entry of a [`Map`]'s legend.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Winner {
    /// `None` where nothing is eligible.
    pub action: Option<String>,
    /// Of all the cells, from 0 to 1.
    pub share: f64,
    /// Red, green and blue: its `meta.color`, or one from a palette.
    pub color: [u8; 3],
}

/// Why a map cannot be drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The brain does not know a name, or refuses the situation.
    #[error(transparent)]
    Brain(#[from] appetite::Error),
    /// Both axes are this value.
    #[error("both axes are `{0}`: name two different values")]
    SameAxis(String),
    /// An axis needs a target of this kind and id.
    #[error("an axis needs a target of the kind `{0}`")]
    NoTarget(String, TargetId),
    /// An axis names a kind that has several targets, such as this one.
    #[error("several targets are of the kind `{0}`: say which, as in `{0}:{id}.distance`", id = .1.get())]
    WhichTarget(String, TargetId),
    /// An axis names a value of this kind as if it were an input.
    #[error("`{1}` belongs to a target: write `{0}.{1}`")]
    OfTarget(String, String),
}

/// Finds what wins over two values, in a grid of `[columns, rows]`, or a coarser one for a large brain.
///
/// An axis is an input, or a value of one of the case's targets: `food.distance`, `food:7.quality`, `intruder.awareness`.
///
/// An axis covers its declared range. A distance goes up to the largest `within` of the actions and
/// needs that take the kind. If one has no limit, it goes to twice the farthest distance that they
/// or the kind's `sight` name, or to 100. A target is taken as known, so no cone of sight shows.
///
/// The effort is 150 million steps, about one for each operation of the brain.
///
/// ```
/// let brain = "inputs = { hunger = [0, 100], fatigue = [0, 100] }
///              actions.eat.consider.hunger = 'rising'
///              actions.sleep = { when = 'fatigue > 75', priority = 1 }".parse()?;
/// let map = appetite_analysis::map(&brain, ["hunger", "fatigue"], &Default::default(), [40, 40])?;
/// assert_eq!((map.winners[0].name(), map.winners[0].share), ("eat", 0.75));
/// assert!(map.to_svg().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn map(brain: &Brain, axes: [&str; 2], case: &Case, size: [usize; 2]) -> Result<Map, MapError> {
    brain.decide(case)?;
    let scorer = Scorer::new(brain);
    let mut case = case.filled(brain);
    let [x, y] = axes.map(|name| Axis::named(name, brain, &case));
    let [x, y] = [x?, y?];
    if x.slot == y.slot {
        return Err(MapError::SameAxis(x.name));
    }

    let affordable = (EFFORT / scorer.cost_of(&case)) as f64;
    let scale = (affordable / (size[0] as f64 * size[1] as f64))
        .sqrt()
        .min(1.0);
    let [columns, rows] = size.map(|cells| ((cells as f64 * scale) as usize).max(2));
    let mut firsts = Vec::with_capacity(columns * rows);
    for row in (0..rows).rev() {
        y.set(&mut case, y.of_cell(row, rows));
        for column in 0..columns {
            x.set(&mut case, x.of_cell(column, columns));
            let odds = scorer.odds(&case)?;
            firsts.push((odds.first, odds.chances.len() > 1));
        }
    }

    let (winners, places) = legend(scorer.definition, &firsts);
    let cell = |&(first, is_draw): &(Option<usize>, bool)| MapCell {
        winner: places[&first],
        is_draw,
    };
    let (missing_kinds, left_out) = notes::left_out(scorer.definition, &case);
    let notes = [
        notes::held(&case, [&x.slot, &y.slot]),
        left_out,
        notes::remembered(scorer.definition, &case),
        notes::bad_colors(scorer.definition),
        (scale < 1.0).then(|| {
            format!("The brain is large, so the effort allows only {columns} by {rows} cells.")
        }),
    ];
    Ok(Map {
        brain: brain.name().into(),
        x,
        y,
        rows: Vec::from_iter(
            firsts
                .chunks(columns)
                .map(|row| row.iter().map(cell).collect()),
        ),
        winners,
        missing_kinds,
        notes: notes.into_iter().flatten().collect(),
    })
}

impl Map {
    /// The share of cells in which `variety` draws among several actions.
    pub fn drawn_share(&self) -> f64 {
        let cells = self.rows.iter().flatten();
        cells.clone().filter(|cell| cell.is_draw).count() as f64 / cells.count() as f64
    }
}

impl Winner {
    /// The action's name, or words for none.
    pub fn name(&self) -> &str {
        self.action.as_deref().unwrap_or("(nothing)")
    }

    /// Whether text on its color should be light.
    pub fn is_dark(&self) -> bool {
        let [red, green, blue] = self.color.map(f32::from);
        0.3 * red + 0.59 * green + 0.11 * blue < 135.0
    }
}

/// The winners, and where each action is among them.
fn legend(
    brain: &Definition,
    firsts: &[(Option<usize>, bool)],
) -> (Vec<Winner>, BTreeMap<Option<usize>, usize>) {
    let mut counts = BTreeMap::new();
    for &(first, _) in firsts {
        *counts.entry(first).or_insert(0_usize) += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    // If there are enough colors to go round, an action has the same one in every map.
    let has_enough = brain.actions.len() <= color::PALETTE.len();
    let winners = counts
        .iter()
        .enumerate()
        .map(|(rank, &(first, count))| Winner {
            action: first.map(|place| brain.actions[place].name.clone()),
            share: count as f64 / firsts.len() as f64,
            color: first.map_or(color::NOTHING, |place| {
                let own = color::own(brain.actions[place].meta.as_ref()).and_then(Result::ok);
                own.unwrap_or(usual_color(if has_enough { place } else { rank }))
            }),
        });
    let places = counts.iter().map(|&(first, _)| first).zip(0..);
    (winners.collect(), places.collect())
}
