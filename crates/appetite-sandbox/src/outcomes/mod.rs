//! What a scenario expects to happen in it, and whether that happens on enough seeds.

mod figure;
mod seeds;

pub use figure::{Figure, Subject};

use crate::report::{Reading, Report};

/// One `[[expect]]` of a scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    /// Its `name`, or else its number in the file, as in `expectation 2`.
    pub name: String,
    /// Where it begins in the scenario's file, from 1.
    pub line: usize,
    /// The share of the seeds that must meet it.
    pub passes: f64,
    /// The kinds of agent that it is about. Empty for all.
    pub agents: Vec<String>,
    /// A seed meets the expectation if it meets all of these. Never empty.
    pub figures: Vec<Figure>,
}

/// How an expectation fared on some seeds.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// What was expected.
    pub expectation: Expectation,
    /// In the order of the seeds.
    pub seeds: Vec<SeedReadings>,
}

/// What one run made of an expectation's figures.
#[derive(Clone, Debug, PartialEq)]
pub struct SeedReadings {
    /// The run's seed.
    pub seed: u64,
    /// One for each figure. `None` if the run gave the figure no value.
    pub readings: Vec<Option<Reading>>,
}

/// How a figure varies from seed to seed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// The lowest value of any agent on any seed.
    pub lowest: f64,
    /// The middle one of the seeds' means.
    pub median: f64,
    /// The highest value of any agent on any seed.
    pub highest: f64,
}

impl Expectation {
    pub(crate) const PASSES: f64 = 0.9;

    /// How many of some seeds must meet the expectation.
    pub fn needed(&self, seeds: usize) -> usize {
        // 0.55 × 100 is a little over 55 in floating point.
        let needed = (self.passes * seeds as f64 - 1e-9).ceil();
        (needed as usize).max(1)
    }

    fn read(&self, seed: u64, report: &Report) -> SeedReadings {
        let readings = self.figures.iter().map(|figure| figure.read(report));
        SeedReadings {
            seed,
            readings: readings.collect(),
        }
    }
}

impl Outcome {
    /// Whether enough seeds meet the expectation.
    pub fn holds(&self) -> bool {
        self.met() >= self.needed()
    }

    /// How many seeds meet the expectation.
    pub fn met(&self) -> usize {
        self.seeds.len() - self.failing_seeds().len()
    }

    /// How many seeds must meet the expectation.
    pub fn needed(&self) -> usize {
        self.expectation.needed(self.seeds.len())
    }

    /// The seeds that miss any figure.
    pub fn failing_seeds(&self) -> Vec<u64> {
        let failing = self.seeds.iter().filter(|seed| {
            let mut readings = self.expectation.figures.iter().zip(&seed.readings);
            !readings.all(|(figure, &reading)| figure.is_met(reading))
        });
        failing.map(|seed| seed.seed).collect()
    }

    /// How many seeds meet the figure at this index.
    pub fn figure_met(&self, figure: usize) -> usize {
        let is_met =
            |seed: &&SeedReadings| self.expectation.figures[figure].is_met(seed.readings[figure]);
        self.seeds.iter().filter(is_met).count()
    }

    /// The spread of the figure at this index. `None` if no seed gave it a value.
    pub fn spread(&self, figure: usize) -> Option<Spread> {
        let readings = self.seeds.iter().filter_map(|seed| seed.readings[figure]);
        let all = Reading::pooled(readings.clone().map(|reading| (reading, 1)))?;
        let mut means = Vec::from_iter(readings.map(|reading| reading.mean));
        means.sort_by(f64::total_cmp);
        Some(Spread {
            lowest: all.lowest,
            median: means[(means.len() - 1) / 2],
            highest: all.highest,
        })
    }
}
