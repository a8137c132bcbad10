//! Finds the world that `appetite run` is asked for.

use crate::failure::Failure;
use appetite_sandbox::{Demo, Scenario, Setup, SetupError, Simulation};
use std::path::Path;
use std::time::Duration;

pub fn help() -> String {
    let demos = Demo::ALL.map(|demo| format!("\n  {:15}{}", demo.name(), demo.about()));
    format!("A scenario file, or one of the demos:{}", demos.concat())
}

/// A world that can be started more than once. A scenario's files are read only once, so each run is the same.
pub enum World {
    Demo(Demo),
    Scenario(Scenario),
}

impl World {
    /// A demo's name wins over a file's, which can then be given as `./village`.
    pub fn find(world: &Path) -> Result<Self, Failure> {
        if let Some(demo) = world.to_str().and_then(Demo::named) {
            return Ok(Self::Demo(demo));
        }
        if world.extension().is_none() && !world.exists() {
            let name = world.display();
            let demos = Demo::ALL.map(Demo::name).join(", ");
            return Err(Failure::Usage(format!(
                "there is no demo or file `{name}`: name a scenario file, or one of {demos}"
            )));
        }
        Ok(Self::Scenario(Scenario::load(world)?))
    }

    pub fn length(&self) -> Duration {
        match self {
            Self::Demo(_) => Scenario::LENGTH,
            Self::Scenario(scenario) => scenario.length(),
        }
    }

    pub fn start(&self, setup: &Setup) -> Result<Simulation, SetupError> {
        match self {
            Self::Demo(demo) => demo.start(setup),
            Self::Scenario(scenario) => scenario.start(setup),
        }
    }
}
