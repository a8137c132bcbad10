//! What the stage keeps of an agent, beside what the crowd does, and must therefore rewind too.

use super::Member;
use crate::convert::{by_name, dictionary, number};
use godot::prelude::*;
use std::collections::BTreeMap;

pub struct Memory {
    /// In seconds.
    step_elapsed: f64,
    given: BTreeMap<String, f32>,
}

impl Memory {
    pub fn of(member: &Member) -> Self {
        let run = member.run.borrow().clone();
        let step_started = run.map(|run| run.bind().facts.step_started);
        Self {
            step_elapsed: step_started.map_or(0.0, |started| member.clock.get() - started),
            given: member.given.borrow().clone(),
        }
    }

    /// The member must have its run from the rewound crowd already.
    pub fn restore(&self, member: &Member) {
        member.given.replace(self.given.clone());
        if let Some(mut run) = member.run.borrow().clone() {
            run.bind_mut().facts.step_started = member.clock.get() - self.step_elapsed;
        }
    }

    pub fn to_row(&self, id: u64) -> VarDictionary {
        let given = self.given.iter().map(|(name, &value)| (&**name, value));
        dictionary! { id: id as i64, step_elapsed: self.step_elapsed, given: by_name(given) }
    }

    pub fn from_row(row: &VarDictionary) -> Self {
        let given: VarDictionary = row.get_or_nil("given").try_to().unwrap_or_default();
        let entry = |(name, value): (Variant, Variant)| Some((name.to_string(), number(&value)?));
        Self {
            step_elapsed: row.get_or_nil("step_elapsed").try_to().unwrap_or(0.0),
            given: given.iter_shared().filter_map(entry).collect(),
        }
    }
}
