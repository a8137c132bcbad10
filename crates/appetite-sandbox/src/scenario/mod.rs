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

use crate::{Expectation, Setup, SetupError, Simulation};
use appetite::{Brain, BrainError};
pub(crate) use demos::{COLONY, GATHERER, NEEDS, STEALTH, VILLAGE};
use plan::Plan;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// A world as a file describes it. The manual's `scenario-file.md` has every key.
#[derive(Clone, Debug)]
pub struct Scenario(Arc<Plan>);

impl Scenario {
    /// How long a run lasts in a world that does not say.
    pub const LENGTH: Duration = Duration::from_secs(600);

    /// Whether a file is meant as a scenario, and not as a brain. It may still have mistakes.
    pub fn is_at(path: &Path) -> bool {
        let is_scenario = read::FORMAT.load(path, |root, _| Some(root.is_scenario()));
        is_scenario.unwrap_or(false)
    }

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

    /// What should happen in a run, in file order.
    pub fn expectations(&self) -> &[Expectation] {
        &self.0.expectations
    }

    /// How long a run lasts, unless it is told otherwise.
    pub fn length(&self) -> Duration {
        self.0.length
    }

    /// The agents' brains, each once.
    pub fn brains(&self) -> Vec<&Brain> {
        let mut brains = Vec::<&Brain>::new();
        for role in &self.0.roles {
            if brains.iter().all(|known| known.name() != role.brain.name()) {
                brains.push(&role.brain);
            }
        }
        brains
    }

    /// Starts the scenario's world.
    pub fn start(&self, setup: &Setup) -> Result<Simulation, SetupError> {
        play::start(&self.0, setup)
    }
}
