//! A new value for one line of a brain.

use crate::text::{Change, Path, child};
use appetite::internals::{Table, Value};
use appetite::{Brain, BrainError};

/// A new value for a key of an action, a consideration or a named curve.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edit {
    /// Such as `actions.heal.weight`, `actions.heal.consider.hurt` or `curves.near`.
    pub path: Path,
    /// What the brain has there, if anything.
    pub old: Option<Value>,
    /// What it is to have.
    pub new: Value,
}

impl Edit {
    /// The changes to the text. A table that is written already changes only where it differs.
    pub fn changes(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        differences(&self.path, self.old.as_ref(), &self.new, &mut changes);
        changes
    }

    /// The header that the line stands under, such as `[actions.heal]`.
    pub fn section(&self) -> String {
        format!("[{}]", dotted(&self.path[..self.depth()]))
    }

    /// The line as it was, under its [`section`](Self::section).
    pub fn old_line(&self) -> Option<String> {
        self.old.as_ref().map(|old| self.line(old))
    }

    /// The line as it is to be.
    pub fn new_line(&self) -> String {
        self.line(&self.new)
    }

    /// The path as TOML spells it.
    pub fn key(&self) -> String {
        dotted(&self.path)
    }

    fn line(&self, value: &Value) -> String {
        format!("{} = {value}", dotted(&self.path[self.depth()..]))
    }

    fn depth(&self) -> usize {
        1 + usize::from(self.path[0] == "actions")
    }
}

/// The text of a layer that makes these edits. It has no `include`.
pub fn layer(edits: &[Edit]) -> String {
    let mut sections = Vec::<(String, String)>::new();
    for edit in edits {
        let header = edit.section();
        let line = edit.new_line() + "\n";
        match sections.iter_mut().find(|(known, _)| *known == header) {
            Some((_, lines)) => *lines += &line,
            None => sections.push((header, line)),
        }
    }
    let section = |(header, lines)| format!("\n{header}\n{lines}");
    sections.into_iter().map(section).collect()
}

/// The brain after some edits, with its name and its expectations.
pub fn with_edits(brain: &Brain, edits: &[Edit]) -> Result<Brain, BrainError> {
    let name = Value::Text(brain.name().into());
    brain.with_layer(&format!("name = {name}\n{}", layer(edits)))
}

fn dotted(keys: &[String]) -> String {
    Vec::from_iter(keys.iter().map(|key| Table::key(key))).join(".")
}

fn differences(path: &[String], old: Option<&Value>, new: &Value, changes: &mut Vec<Change>) {
    match (old, new) {
        (Some(Value::Table(old)), Value::Table(new)) => {
            for entry in &new.0 {
                let old = old.get(&entry.key).map(|it| &it.item.value);
                differences(&child(path, &entry.key), old, &entry.item.value, changes);
            }
        }
        (Some(old), _) if old.to_string() == new.to_string() => {}
        _ => changes.push(Change::Set(path.into(), new.clone())),
    }
}
