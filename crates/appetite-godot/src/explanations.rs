//! Explanations as dictionaries, with the game's own objects in place of ids.

use crate::convert::{by_name, dictionary, label, list};
use appetite::{Brain, ExplainedMeasure, ExplainedOption, ExplainedSight, Explanation, TargetId};
use godot::prelude::*;

/// Gives what stands for a target in scripts, by its kind and id.
pub type TargetValue<'a> = &'a dyn Fn(&str, TargetId) -> Variant;

pub fn choice(explanation: &Explanation, brain: &Brain, target: TargetValue) -> VarDictionary {
    let target_of = |action: &str, id: Option<TargetId>| {
        let kind = brain.action(action).and_then(|action| action.target());
        let value = kind.zip(id).map(|(kind, id)| target(kind.name(), id));
        value.unwrap_or_default()
    };
    let or_null = |number: Option<f32>| number.map_or(Variant::nil(), |number| number.to_variant());
    let measures = |all: &[ExplainedMeasure]| list(all.iter().map(|it| measure(it, target)));
    let row = |option: &ExplainedOption| {
        let color = brain
            .action(&option.action)
            .and_then(|action| action.meta()?.get("color")?.as_str());
        let considerations = option.considerations.iter();
        let object = target_of(&option.action, option.target);
        dictionary! {
            action: option.action,
            kind: option.kind.as_deref().unwrap_or_default(),
            target: object,
            target_name: label(&object),
            score: or_null(option.score),
            competes: or_null(option.competes),
            priority: or_null(option.priority),
            weight: or_null(option.weight),
            running: option.running,
            held: option.held,
            chance: or_null(option.chance),
            chosen: explanation.is_chosen(option),
            blocked: option.blocked.map_or("", |blocked| blocked.name()),
            because: option.because.as_deref().unwrap_or_default(),
            seconds_left: option.time_left.map_or(0.0, |time| time.as_secs_f64()),
            failures: option.failures.unwrap_or(0),
            color: color.unwrap_or_default(),
            considerations: list(considerations.map(|it| dictionary! { label: it.label, value: it.value, x: it.x, score: it.score })),
            measures: measures(&option.measures),
        }
    };
    // The library knows targets by number, and a person knows them by name.
    let mut summary = explanation.summary.clone();
    for option in &explanation.options {
        let name = label(&target_of(&option.action, option.target));
        if !name.is_empty() {
            // A position has its own brackets.
            let bare = name.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
            let title = format!("{} ({})", option.action, bare.unwrap_or(&name));
            summary = summary.replace(&option.title(), &title);
        }
    }
    let choice = explanation.choice.as_ref().map(
        |it| dictionary! { action: it.action, target: target_of(&it.action, it.target), score: it.score },
    );
    let grids = brain.kinds().filter_map(|kind| {
        let grid = kind.grid()?;
        Some((
            kind.name(),
            dictionary! { spacing: grid.spacing(), plane: grid.plane() },
        ))
    });
    dictionary! {
        grids: by_name(grids),
        summary: summary,
        choice: choice.map_or(Variant::nil(), |choice| choice.to_variant()),
        options: list(explanation.options.iter().map(row)),
        measures: measures(&explanation.measures),
        sights: list(explanation.sights.iter().map(|it| sight(it, target))),
    }
}

pub fn sight(sight: &ExplainedSight, target: TargetValue) -> VarDictionary {
    let object = target(&sight.kind, sight.target);
    let title = format!("{} {}", sight.kind, sight.target);
    dictionary! {
        summary: sight.to_string().replacen(&title, &label(&object), 1),
        kind: sight.kind,
        target: object,
        distance: sight.distance,
        unseen: sight.unseen.map_or("", |unseen| unseen.name()),
        because: sight.because,
    }
}

fn measure(measure: &ExplainedMeasure, target: TargetValue) -> VarDictionary {
    let contributor = |&(id, term): &(TargetId, f32)| {
        dictionary! { target: target(&measure.over, id), value: term }
    };
    dictionary! {
        name: measure.name,
        over: measure.over,
        value: measure.value,
        count: measure.count as i64,
        contributors: list(measure.contributors.iter().map(contributor)),
    }
}
