//! What a world's map calls its targets, so that explanations can use the same names.

use appetite::{Brain, Grid, TargetId};
use appetite_sandbox::{Simulation, point_name, with_target_names};
use std::collections::HashMap;
use std::sync::Arc;

/// A smaller id was given by hand: as a point's, it would lie at the very end of the grid.
const LEAST_POINT: u64 = 1 << 26;

#[derive(Clone, Default)]
pub struct TargetNames {
    /// By kind and id. Empty for a recording, or a situation that is set up by hand.
    places: Arc<HashMap<String, HashMap<TargetId, String>>>,
    grids: HashMap<String, Grid>,
}

impl TargetNames {
    pub fn of(simulation: &Simulation) -> Self {
        let crowd = simulation.crowd();
        let kinds = crowd.brains().flat_map(|brain| brain.kinds());
        let kinds = kinds.map(|kind| {
            let ids = crowd.targets(kind.name()).into_iter().flatten();
            let name = |id| Some((id, simulation.world().target_name(kind.name(), id)?));
            (kind.name().into(), ids.filter_map(name).collect())
        });
        Self {
            places: Arc::new(kinds.collect()),
            grids: HashMap::new(),
        }
    }

    /// Also names the points of a brain's grids, by their positions.
    pub fn with_grids_of(mut self, brain: &Brain) -> Self {
        let grids = brain
            .kinds()
            .filter_map(|it| Some((it.name().into(), it.grid()?)));
        self.grids = grids.collect();
        self
    }

    fn get(&self, kind: &str, id: TargetId) -> Option<String> {
        match self.grids.get(kind) {
            Some(&grid) => point_name(kind, grid, id).filter(|_| id.get() >= LEAST_POINT),
            None => self.places.get(kind)?.get(&id).cloned(),
        }
    }

    /// A target's name, or else its kind and id.
    pub fn title(&self, kind: &str, id: TargetId) -> String {
        self.get(kind, id).unwrap_or_else(|| format!("{kind} {id}"))
    }

    /// The text with `eat (bakery)` in place of `eat (food 3)`.
    pub fn apply(&self, text: &str) -> String {
        with_target_names(text, |kind, id| self.get(kind, id))
    }
}
