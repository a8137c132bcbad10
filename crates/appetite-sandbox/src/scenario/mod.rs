//! A world that a designer writes as a file.

use crate::demo::{Demo, files};
use crate::{Setup, SetupError, Simulation};

pub(crate) const VILLAGE: Demo = Demo {
    name: "village",
    about: "Villagers work, eat, sleep, and run from a roaming threat",
    files: files!("village": "villager.toml", "grazer.toml", "feaster.toml"),
    start: crate::village::start,
};

pub(crate) const GATHERER: Demo = Demo {
    name: "gatherer",
    about: "Gatherers haul wood between four buildings",
    files: files!("gatherer": "gatherer.toml"),
    start: |_| unimplemented!(),
};

pub(crate) const NEEDS: Demo = Demo {
    name: "needs",
    about: "The lowest of four needs wins, if any is low enough",
    files: files!("needs": "needs.toml"),
    start: |_| unimplemented!(),
};

/// A world as a file describes it.
#[derive(Clone, Debug)]
pub struct Scenario;

impl Scenario {
    /// Reads a scenario, and the brains that it names.
    pub fn load(_path: impl AsRef<std::path::Path>) -> Result<Self, appetite::BrainError> {
        unimplemented!()
    }

    /// Its world at the first moment.
    pub fn start(&self, _setup: &Setup) -> Result<Simulation, SetupError> {
        unimplemented!()
    }
}
