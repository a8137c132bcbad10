//! Tries a candidate on seeds that no search has run.

use super::candidate::Candidate;
use super::loss::spare_seeds;
use super::runs::{Halt, Runner, Sample};
use appetite_sandbox::{Outcome, Scenario, SeedReadings};

const TEST_SEEDS: usize = Scenario::SEEDS as usize;
const MOST_NEW_SEEDS: usize = 180;

/// A candidate's runs: first on the seeds that a test takes, and then on new ones.
#[derive(Clone)]
pub(super) struct Verdict {
    pub candidate: Candidate,
    pub samples: Vec<Sample>,
}

impl Verdict {
    /// Stops early once the candidate is sure not to hold.
    pub fn reach(candidate: Candidate, runner: &Runner) -> Result<Self, Halt> {
        let batches = (runner.budget() / 40).min(MOST_NEW_SEEDS) / TEST_SEEDS;
        let all = TEST_SEEDS * (1 + batches.max(1));
        let mut verdict = Self {
            candidate,
            samples: Vec::new(),
        };
        let mut seeds = Vec::from_iter(0..Scenario::SEEDS);
        while verdict.samples.len() < all {
            let samples = runner.run(&[&verdict.candidate], &seeds)?;
            verdict.samples.extend(samples.into_iter().flatten());
            let has_failed =
                |it: &Outcome| it.seeds.len() - it.met() > all - it.expectation.needed(all);
            if !verdict.holds_in_a_test(runner) || verdict.outcomes(runner).iter().any(has_failed) {
                break;
            }
            seeds = runner.new_seeds(TEST_SEEDS);
        }
        Ok(verdict)
    }

    pub fn holds(&self, runner: &Runner) -> bool {
        self.holds_in_a_test(runner) && self.outcomes(runner).iter().all(Outcome::holds)
    }

    /// Whether it holds by so much that it will on other seeds too.
    pub fn has_margin(&self, runner: &Runner) -> bool {
        self.holds(runner) && misses_few(runner, &self.samples, 0)
    }

    /// If the test's own seeds fail, there are no others.
    pub fn outcomes(&self, runner: &Runner) -> Vec<Outcome> {
        outcomes(runner, &self.samples)
    }

    fn holds_in_a_test(&self, runner: &Runner) -> bool {
        outcomes(runner, &self.samples[..TEST_SEEDS])
            .iter()
            .all(Outcome::holds)
    }
}

/// Whether each expectation is met with a margin, but for `slack` more seeds.
pub(super) fn misses_few(runner: &Runner, samples: &[Sample], slack: usize) -> bool {
    outcomes(runner, samples).iter().all(|outcome| {
        samples.len() - outcome.met() <= spare_seeds(&outcome.expectation, samples.len()) + slack
    })
}

fn outcomes(runner: &Runner, samples: &[Sample]) -> Vec<Outcome> {
    let expectations = runner.scenario.expectations().iter().enumerate();
    let outcomes = expectations.map(|(index, expectation)| {
        let seeds = samples.iter().map(|sample| SeedReadings {
            seed: sample.seed,
            readings: sample.readings[index].clone(),
        });
        Outcome {
            expectation: expectation.clone(),
            seeds: seeds.collect(),
        }
    });
    outcomes.collect()
}
