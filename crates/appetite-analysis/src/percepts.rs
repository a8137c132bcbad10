//! `ahead`, `awareness`, `age`, `seen` and `claimants`, which a case gives among its target's fields.

use crate::landmarks::choice_terms;
use appetite::internals::{Definition, Kind, Percept, Term};
use std::collections::BTreeSet;

/// For each kind, the percepts that a choice can depend on.
pub(crate) fn read_by(brain: &Definition) -> Vec<BTreeSet<Percept>> {
    let mut read = vec![BTreeSet::new(); brain.kinds.len()];
    for action in &brain.actions {
        for term in choice_terms(action) {
            if let (Term::Percept(percept), Some(kind)) = (term, action.kind) {
                read[kind].insert(percept);
            }
        }
    }
    read
}

/// A percept's name among the fields of a target.
pub(crate) fn key(kind: &Kind, percept: Percept) -> String {
    key_of_built_in(kind, percept.name())
}

pub(crate) fn claimants_key(kind: &Kind) -> String {
    key_of_built_in(kind, "claimants")
}

fn key_of_built_in(kind: &Kind, name: &str) -> String {
    match has_field(kind, name) {
        true => format!("perceived.{name}"),
        false => name.into(),
    }
}

/// The claimants that are given among a target's fields, as a count.
pub(crate) fn claimants(kind: &Kind, fields: &[(String, f32)]) -> f32 {
    let is_it =
        |key: &str| key == "perceived.claimants" || key == "claimants" && !has_field(kind, key);
    let given = fields.iter().rfind(|(key, _)| is_it(key));
    given.map_or(0.0, |&(_, count)| count as u32 as f32)
}

/// The percept that a name among the fields of a target stands for.
pub(crate) fn named(kind: &Kind, key: &str) -> Option<Percept> {
    let percept = Percept::named(key.strip_prefix("perceived.").unwrap_or(key))?;
    (!has_field(kind, key) && kind.range_of(percept).is_some()).then_some(percept)
}

/// The last value that is given for a percept.
pub(crate) fn given(kind: &Kind, percept: Percept, fields: &[(String, f32)]) -> Option<f32> {
    let mut fields = fields.iter();
    let (_, value) = fields.rfind(|(key, _)| named(kind, key) == Some(percept))?;
    Some(*value)
}

/// Whether `age` can pass `forget`, as it does while an action with `consumes` runs.
pub(crate) fn may_outlast_forget(brain: &Definition, kind: usize) -> bool {
    let mut actions = brain.actions.iter();
    brain.kinds[kind].forget.is_some() && actions.any(|it| it.consumes && it.kind == Some(kind))
}

fn has_field(kind: &Kind, name: &str) -> bool {
    kind.fields.iter().any(|field| field.name == name)
}
