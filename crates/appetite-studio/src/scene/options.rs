//! The options of an explanation, in the order in which they are shown.

use appetite::{ExplainedOption, Explanation};
use appetite_analysis::ranked;
use std::collections::HashSet;

/// The best option of each action, from the choice down.
pub fn best_options(explanation: &Explanation) -> impl Iterator<Item = &ExplainedOption> {
    let mut actions = HashSet::new();
    let options = ranked(explanation).into_iter();
    options.filter(move |option| actions.insert(&option.action))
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
