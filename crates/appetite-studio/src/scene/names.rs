//! What a world's map calls its targets, so that explanations can use the same names.

use appetite::TargetId;
use appetite_sandbox::{Simulation, with_target_names};
use std::collections::HashMap;

/// By kind and id. Empty for a recording, or a situation that is set up by hand.
#[derive(Default)]
pub struct TargetNames(HashMap<String, HashMap<TargetId, String>>);

impl TargetNames {
    pub fn of(simulation: &Simulation) -> Self {
        let crowd = simulation.crowd();
        let kinds = crowd.brains().flat_map(|brain| brain.kinds());
        let kinds = kinds.map(|kind| {
            let ids = crowd.targets(kind.name()).into_iter().flatten();
            let name = |id| Some((id, simulation.world().target_name(kind.name(), id)?));
            (kind.name().into(), ids.filter_map(name).collect())
        });
        Self(kinds.collect())
    }

    pub fn get(&self, kind: &str, id: TargetId) -> Option<String> {
        self.0.get(kind)?.get(&id).cloned()
    }

    /// The text with `eat (bakery)` in place of `eat (food 3)`.
    pub fn apply(&self, text: &str) -> String {
        with_target_names(text, |kind, id| self.get(kind, id))
    }
}
