//! Strips a situation of what played no part in a choice.

use super::Choice;
use super::agent::needs_met;
use crate::case::Case;
use crate::percepts;
use crate::ranking::ranked;
use appetite::internals::Definition;
use appetite::{Blocked, Brain};
use std::collections::BTreeSet;

/// Whether an option is chosen and how it stands, and the same of the best option of each action that comes before it.
type Story = Vec<(String, bool, Option<Blocked>, [Option<u32>; 2])>;

/// Keeps at least one target of each kind that has any. With no `option`, the story is that nothing is chosen.
pub(super) fn essence(brain: &Brain, mut case: Case, option: Option<Choice>) -> Case {
    let definition = Definition::of(brain);
    let Ok(explanation) = brain.explain(&case) else {
        return case;
    };
    // That one word stands for all the targets that needs would take.
    case.needs_met.extend(needs_met(definition, &explanation));
    let own = option.and_then(|(action, id)| {
        Some((
            &definition.kinds[definition.actions[action].kind?].name,
            id?,
        ))
    });
    let mut few = case.with_best_targets(brain);
    let is_missing =
        |it: &&crate::CaseTarget| own == Some((&it.kind, it.id)) && !few.targets.contains(it);
    let missing = case.targets.iter().find(is_missing).cloned();
    few.targets.extend(missing);
    for kind in &definition.kinds {
        if few.targets.iter().all(|it| it.kind != kind.name) {
            let all = case.targets.iter().filter(|it| it.kind == kind.name);
            few.targets.extend(
                all.min_by(|a, b| a.distance.total_cmp(&b.distance))
                    .cloned(),
            );
        }
    }

    let story = |case: &Case| story(brain, case, option);
    let told = story(&case);
    let mut attempt = |change: &dyn Fn(&mut Case)| {
        let mut simpler = case.clone();
        change(&mut simpler);
        if story(&simpler) == told {
            case = simpler;
        }
    };
    attempt(&|case| case.targets.clone_from(&few.targets));
    attempt(&|case| case.elapsed = 0.0);
    attempt(&|case| case.step = None);
    attempt(&|case| (case.running, case.step, case.elapsed) = (None, None, 0.0));
    for (name, _) in &few.since {
        attempt(&|case| case.since.retain(|it| it.0 != *name));
    }
    for (name, _) in &few.switches {
        attempt(&|case| case.switches.retain(|it| it.0 != *name));
    }
    for (kind, target) in definition.kinds.iter().flat_map(|kind| {
        few.targets
            .iter()
            .filter(|it| it.kind == kind.name)
            .map(move |it| (kind, it))
    }) {
        let is_it = |it: &crate::CaseTarget| it.kind == target.kind && it.id == target.id;
        attempt(&|case| {
            if case
                .targets
                .iter()
                .filter(|it| it.kind == kind.name)
                .count()
                > 1
            {
                case.targets.retain(|it| !is_it(it));
            }
        });
        attempt(&|case| {
            for target in case.targets.iter_mut().filter(|it| is_it(it)) {
                target
                    .fields
                    .retain(|it| it.0 != percepts::claimants_key(kind));
            }
        });
    }
    case.filled(brain)
}

fn story(brain: &Brain, case: &Case, option: Option<Choice>) -> Option<Story> {
    let explanation = brain.explain(case).ok()?;
    let option =
        option.map(|(action, target)| (&Definition::of(brain).actions[action].name, target));
    let mut story = Story::new();
    let mut actions = BTreeSet::new();
    let mut is_ahead = true;
    for row in ranked(&explanation) {
        let is_it = option == Some((&row.action, row.target));
        let is_possible = row.chance.is_some() || is_ahead && row.blocked.is_none();
        if is_it || is_possible && actions.insert(&row.action) {
            let numbers = [row.score, row.competes].map(|it| it.map(f32::to_bits));
            story.push((
                row.title(),
                explanation.is_chosen(row),
                row.blocked,
                numbers,
            ));
        }
        is_ahead &= !is_it;
    }
    Some(story)
}
