//! A world that a designer writes as a file.
//!
//! `read` turns the file into a `plan`, `fit` checks a brain against the plan, and `play` runs the plan.
//! `draft` writes a first file for a brain.

mod asked;
mod demos;
mod draft;
mod fit;
mod plan;
mod play;
mod read;

use crate::{Setup, SetupError, Simulation};
use appetite::{Brain, BrainError};
pub(crate) use demos::{COLONY, GATHERER, NEEDS, STEALTH, VILLAGE};
use plan::Plan;
use std::path::Path;
use std::sync::Arc;

/// A world as a file describes it. The manual's `scenarios.md` has every key.
#[derive(Clone, Debug)]
pub struct Scenario(Arc<Plan>);

impl Scenario {
    /// Reads a scenario, and the brains that it names. The error holds the mistakes of all these files.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, BrainError> {
        let path = path.as_ref();
        let folder = path.parent().unwrap_or(path);
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let plan = read::FORMAT.load(path, |root, report| {
            read::plan(root, report, &name, &|file| Brain::load(folder.join(file)))
        })?;
        Ok(Self(plan.into()))
    }

    /// Like [`load`](Self::load), for an editor's text of the file. `load_brain` gets each path as the text gives it.
    pub fn parse_with(
        path: &Path,
        text: &str,
        load_brain: &dyn Fn(&str) -> Result<Brain, BrainError>,
    ) -> Result<Self, BrainError> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let plan = read::FORMAT.parse(&path.to_string_lossy(), text, |root, report| {
            read::plan(root, report, &name, load_brain)
        })?;
        Ok(Self(plan.into()))
    }

    /// The text of a scenario that runs a brain. `path` leads from the scenario's folder to the brain's file.
    pub fn draft(brain: &Brain, path: &str) -> String {
        draft::scenario(brain, path)
    }

    /// Starts the scenario's world.
    pub fn start(&self, setup: &Setup) -> Result<Simulation, SetupError> {
        play::start(&self.0, setup)
    }
}
