//! The options of an explanation, best first.

use appetite::{ExplainedOption, Explanation};
use std::cmp::Ordering;

/// An explanation's options: the choice, then those that are eligible from the best down, and then the rest by score.
pub fn ranked(explanation: &Explanation) -> Vec<&ExplainedOption> {
    let number = |number: Option<f32>| number.filter(|it| !it.is_nan()).unwrap_or(f32::MIN);
    let rank = |option: &ExplainedOption| {
        let is_eligible = option.blocked.is_none();
        (
            explanation.is_chosen(option),
            is_eligible,
            number(option.priority.filter(|_| is_eligible)),
            number(option.competes.or(option.score)),
        )
    };
    let mut options = Vec::from_iter(&explanation.options);
    options.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(Ordering::Equal));
    options
}
