//! One consideration, sampled by the library's own scorer.

use crate::text;
use appetite::Brain;
use appetite::internals::{Consideration, Range};

/// The stretches between samples. These are enough to find a bell of the least width.
pub const STRETCHES: usize = 1920;
/// The stretches between the marks on the x axis.
pub const QUARTERS: usize = 4;

pub struct Plot {
    pub title: String,
    /// What the consideration reads.
    pub input: String,
    /// From the lowest value to the highest, even if the range is written the other way round.
    pub scores: Vec<f32>,
    range: Range,
}

/// A mark on the x axis.
pub struct Mark {
    pub value: String,
    pub score: f32,
}

impl Plot {
    pub fn new(title: String, brain: &Brain, consideration: &Consideration) -> Self {
        let Range { low, high } = consideration.range;
        let score = |sample| consideration.response(brain, sample as f32 / STRETCHES as f32);
        let mut scores = Vec::from_iter((0..=STRETCHES).map(score));
        if low > high {
            scores.reverse();
        }
        Self {
            title,
            input: consideration.input.text.trim().into(),
            scores,
            range: Range {
                low: low.min(high),
                high: low.max(high),
            },
        }
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        let Range { low, high } = self.range;
        (0..=QUARTERS).map(move |quarter| Mark {
            value: text::short(low + (high - low) * (quarter as f32 / QUARTERS as f32)),
            score: self.scores[quarter * STRETCHES / QUARTERS],
        })
    }

    /// Explains the gaps that a `formula` can leave.
    pub fn note(&self) -> Option<&'static str> {
        let has_gaps = self.scores.iter().any(|score| score.is_nan());
        has_gaps.then_some("In a gap, the score is NaN.")
    }
}
