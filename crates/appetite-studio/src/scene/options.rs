//! The options of an explanation, in the order in which they are shown.

use appetite::{ExplainedOption, Explanation};
use std::cmp::Ordering;

/// The best option of each action, in file order.
pub fn best_options(explanation: &Explanation) -> impl Iterator<Item = &ExplainedOption> {
    let actions = explanation.options.chunk_by(|a, b| a.action == b.action);
    actions.filter_map(|options| options.iter().min_by(|a, b| ranking(explanation, a, b)))
}

/// The choice first, then what is eligible, and then the rest.
pub fn ranking(explanation: &Explanation, a: &ExplainedOption, b: &ExplainedOption) -> Ordering {
    let number = |number: Option<f32>| number.filter(|it| !it.is_nan()).unwrap_or(f32::MIN);
    let rank = |option: &ExplainedOption| {
        let is_eligible = option.blocked.is_none();
        let priority = number(option.priority.filter(|_| is_eligible));
        (
            explanation.is_chosen(option),
            is_eligible,
            priority,
            number(option.competes.or(option.score)),
        )
    };
    rank(b).partial_cmp(&rank(a)).unwrap_or(Ordering::Equal)
}

/// The actions that are chosen or can be drawn, in file order.
pub fn possible_choices(explanation: &Explanation) -> Vec<String> {
    let options = explanation.options.iter();
    let options = options.filter(|it| it.chance.is_some() || explanation.is_chosen(it));
    let mut actions = Vec::from_iter(options.map(|option| option.action.clone()));
    actions.dedup();
    actions
}

/// Whether these actions have the choice among them, or are none where nothing is chosen.
pub fn agree_with(actions: &[String], explanation: &Explanation) -> bool {
    match &explanation.choice {
        Some(choice) => actions.contains(&choice.action),
        None => actions.is_empty(),
    }
}
