//! Finds the world that `appetite run` is asked for.

use crate::failure::Failure;
use appetite_sandbox::{Demo, Scenario, Setup, Simulation};
use std::path::Path;

pub fn help() -> String {
    let demos = Demo::ALL.map(|demo| format!("\n  {:15}{}", demo.name(), demo.about()));
    format!("A scenario file, or one of the demos:{}", demos.concat())
}

/// A demo's name wins over a file's, which can then be given as `./village`.
pub fn start(world: &Path, setup: &Setup) -> Result<Simulation, Failure> {
    if let Some(demo) = world.to_str().and_then(Demo::named) {
        return Ok(demo.start(setup)?);
    }
    if world.extension().is_none() && !world.exists() {
        let (name, demos) = (world.display(), Demo::ALL.map(Demo::name).join(", "));
        return Err(Failure::Usage(format!(
            "there is no demo or file `{name}`: name a scenario file, or one of {demos}"
        )));
    }
    Ok(Scenario::load(world)?.start(setup)?)
}
