//! From an action's considerations to one number.

use super::routine::Register;
use crate::definition::Combine;
use crate::lanes::{Lanes, Row};

/// The combined score. When `optimistic`, a consideration that is NaN counts as 1, and the mask says where.
#[inline(always)]
pub(super) fn combine<L: Lanes>(
    rule: Combine,
    lanes: L,
    considerations: &[Register],
    rows: &[Row],
    at: usize,
    optimistic: bool,
) -> (L, L::Mask) {
    let one = lanes.splat(1.0);
    let mut unknown = lanes.mask(0);
    let Some((&first, others)) = considerations.split_first() else {
        return (one, unknown);
    };
    macro_rules! score {
        ($register:expr) => {{
            let score = lanes.load(&rows[$register], at);
            if optimistic {
                unknown = unknown | score.is_nan();
                L::select(score.is_nan(), one, score)
            } else {
                score
            }
        }};
    }
    macro_rules! fold {
        ($start:expr, |$total:ident, $score:ident| $next:expr) => {{
            let mut $total = $start;
            for &register in others {
                let $score = score!(register);
                $total = $next;
            }
            $total
        }};
    }
    let first = score!(first);
    // Every rule leaves a single score as it is.
    if rule == Combine::Product || others.is_empty() {
        return (fold!(first, |product, score| product * score), unknown);
    }
    let count = considerations.len() as f32;
    let combined = match rule {
        Combine::Product | Combine::Compensated => {
            let count = considerations.len();
            fold!(compensate(first, count), |product, score| product
                * compensate(score, count))
        }
        Combine::Geomean => {
            let mean =
                (fold!(first.ln(), |sum, score| sum + score.ln()) / lanes.splat(count)).exp();
            // Rounding in `ln` and `exp` could put the true mean a hair above its upper bound.
            L::select(unknown, mean * lanes.splat(1.001), mean).lowered_to(one)
        }
        Combine::Min => fold!(first, |lowest, score| lowest
            .lowered_to(score)
            .unless_nan(score)),
        Combine::Mean => {
            fold!(first.flushed(), |sum, score| sum + score.flushed()) / lanes.splat(count)
        }
        Combine::Max => fold!(first, |highest, score| highest
            .raised_to(score)
            .unless_nan(score)),
    };
    (combined, unknown)
}

/// Raises a score, to make up for some of what a product of this many scores loses.
#[inline(always)]
pub fn compensate<L: Lanes>(score: L, count: usize) -> L {
    let share = score.splat(1.0 - 1.0 / count as f32);
    score + score * (score.splat(1.0) - score) * share
}
