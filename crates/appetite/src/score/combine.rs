//! From an action's considerations to one number.

use super::stage::Register;
use crate::definition::Combine;
use crate::lanes::{Lanes, Row};

/// The combined score, and where a consideration is NaN. When `hopeful`, such a one counts as 1.
#[inline(always)]
pub(super) fn combine<L: Lanes>(
    rule: Combine,
    lanes: L,
    considerations: &[Register],
    rows: &[Row],
    at: usize,
    hopeful: bool,
) -> (L, L::Mask) {
    let (zero, one) = (lanes.splat(0.0), lanes.splat(1.0));
    let count = considerations.len() as f32;
    let mut unknown = lanes.mask(0);
    macro_rules! fold {
        ($start:expr, |$total:ident, $score:ident| $next:expr) => {{
            let mut $total = $start;
            for &register in considerations {
                let mut $score = lanes.load(&rows[register], at);
                if hopeful {
                    unknown = unknown | $score.is_nan();
                    $score = L::select($score.is_nan(), one, $score);
                }
                $total = $next;
            }
            $total
        }};
    }
    // Every rule makes 1 of no considerations, and leaves a single one as it is.
    let combined = match if count < 2.0 { Combine::Product } else { rule } {
        Combine::Product => fold!(one, |product, score| product * score),
        Combine::Compensated => {
            let share = lanes.splat(1.0 - 1.0 / count);
            fold!(one, |product, score| product
                * (score + score * (one - score) * share))
        }
        Combine::Geomean => {
            let mean = (fold!(zero, |sum, score| sum + score.ln()) / lanes.splat(count)).exp();
            // Rounding in `ln` and `exp` could put the true mean a hair above the hoped one.
            L::select(unknown, mean * lanes.splat(1.001), mean).lowered_to(one)
        }
        Combine::Min => fold!(one, |lowest, score| lowest
            .lowered_to(score)
            .unless_nan(score)),
        Combine::Mean => fold!(zero, |sum, score| sum + score) / lanes.splat(count),
        Combine::Max => fold!(zero, |highest, score| highest
            .raised_to(score)
            .unless_nan(score)),
    };
    (combined, if hopeful { unknown } else { combined.is_nan() })
}
