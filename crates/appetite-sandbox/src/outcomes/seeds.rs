//! Runs a scenario on many seeds at once.

use super::{Outcome, SeedReadings};
use crate::{Scenario, Setup, SetupError};
use rayon::prelude::*;
use std::time::Duration;

type GoOn<'a> = &'a (dyn Fn() -> bool + Sync);

impl Scenario {
    /// How many seeds a test takes, unless it is told otherwise.
    pub const SEEDS: u64 = 20;
    /// How often [`test`](Self::test) asks in each run whether to go on.
    pub const PARTS: u32 = 100;

    /// Runs some seeds, from that of `setup` on, and gives an outcome for each expectation.
    ///
    /// The runs are shared among all cores, which changes no result. `None` if `go_on` said to stop.
    pub fn test(
        &self,
        setup: &Setup,
        seeds: u64,
        length: Duration,
        go_on: GoOn,
    ) -> Result<Option<Vec<Outcome>>, SetupError> {
        let run = |index: u64| {
            let setup = Setup {
                seed: setup.seed.wrapping_add(index),
                ..setup.clone()
            };
            self.read_run(&setup, length, go_on)
        };
        let runs: Vec<_> = (0..seeds).into_par_iter().map(run).collect();
        let Some(runs) = runs.into_iter().collect::<Result<Option<Vec<_>>, _>>()? else {
            return Ok(None);
        };
        let expectations = self.expectations().iter().enumerate();
        let outcomes = expectations.map(|(index, expectation)| Outcome {
            expectation: expectation.clone(),
            seeds: runs.iter().map(|run| run[index].clone()).collect(),
        });
        Ok(Some(outcomes.collect()))
    }

    /// One run's readings for each expectation.
    fn read_run(
        &self,
        setup: &Setup,
        length: Duration,
        go_on: GoOn,
    ) -> Result<Option<Vec<SeedReadings>>, SetupError> {
        let mut simulation = self.start(setup)?;
        for part in 1..=Self::PARTS {
            if !go_on() {
                return Ok(None);
            }
            simulation.run_until(length * part / Self::PARTS)?;
        }
        let report = simulation.report();
        let expectations = self.expectations().iter();
        let readings = expectations.map(|it| it.read(setup.seed, &report));
        Ok(Some(readings.collect()))
    }
}
