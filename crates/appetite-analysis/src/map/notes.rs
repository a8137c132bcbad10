//! What a reader needs to know that the picture cannot show.

use super::axis::Slot;
use super::color;
use crate::case::{Case, format_number};
use appetite::internals::Definition;
use std::collections::BTreeSet;

/// The most items that one note lists.
const LISTED: usize = 24;

/// Everything in the case but the axes.
pub(super) fn held(case: &Case, axes: [&Slot; 2]) -> Option<String> {
    let mut held = Vec::new();
    let mut hold = |slot, name: String, value: String| {
        if !axes.contains(&&slot) {
            held.push(format!("{name}={value}"));
        }
    };
    for (place, (name, value)) in case.inputs.iter().enumerate() {
        hold(
            Slot::Input(place),
            name.clone(),
            case.spelling(None, name, *value),
        );
    }
    for (place, target) in case.targets.iter().enumerate() {
        let name = |value: &str| format!("{}:{}.{value}", target.kind, target.id.get());
        hold(
            Slot::Distance(place),
            name("distance"),
            format_number(target.distance),
        );
        for (field_name, value) in &target.fields {
            let value = case.spelling(Some(&target.kind), field_name, *value);
            hold(
                Slot::Field(place, field_name.clone()),
                name(field_name),
                value,
            );
        }
    }
    for (switch, on) in &case.switches {
        held.push(format!("{switch} {}", if *on { "on" } else { "off" }));
    }
    held.extend(
        case.running
            .iter()
            .map(|(action, _)| format!("running {action}")),
    );
    Some(format!("Held fixed: {}.", listed(held)?))
}

/// The kinds that actions want and the case lacks, and a note of those actions.
pub(super) fn left_out(brain: &Definition, case: &Case) -> (Vec<String>, Option<String>) {
    let mut kinds = BTreeSet::new();
    let mut actions = Vec::new();
    for action in &brain.actions {
        let wanted = action.needs.iter().map(|need| need.kind).chain(action.kind);
        let is_absent = |&kind: &usize| {
            case.targets
                .iter()
                .all(|it| it.kind != brain.kinds[kind].name)
        };
        let absent = Vec::from_iter(wanted.filter(is_absent));
        if !absent.is_empty() {
            kinds.extend(absent);
            actions.push(action.name.clone());
        }
    }
    let kinds = kinds.into_iter().map(|kind| brain.kinds[kind].name.clone());
    let note = listed(actions).map(|actions| format!("Out for want of a target: {actions}."));
    (kinds.collect(), note)
}

/// A reader may well expect to find the cone in a map of `distance` and `ahead`.
pub(super) fn remembered(brain: &Definition, case: &Case) -> Option<String> {
    let with_sight = brain.kinds.iter().filter(|kind| kind.sight.is_some());
    let given = with_sight.filter(|kind| case.targets.iter().any(|it| it.kind == kind.name));
    let kinds = listed(given.map(|kind| kind.name.clone()).collect())?;
    Some(format!(
        "Taken as remembered, whatever its `sight` says: {kinds}."
    ))
}

pub(super) fn bad_colors(brain: &Definition) -> Option<String> {
    let bad = brain
        .actions
        .iter()
        .filter(|it| color::own(it.meta.as_ref()) == Some(Err(())));
    let names = listed(bad.map(|action| action.name.clone()).collect())?;
    Some(format!(
        "The meta.color of {names} is ignored: write one such as \"#e69f00\" or \"orange\"."
    ))
}

fn listed(mut items: Vec<String>) -> Option<String> {
    if items.len() > LISTED {
        let more = items.drain(LISTED..).count();
        items.push(format!("and {more} more"));
    }
    (!items.is_empty()).then(|| items.join(", "))
}
