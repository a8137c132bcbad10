//! Runs candidates on all cores, and counts the effort.

use super::candidate::Candidate;
use appetite_sandbox::{Figure, Reading, Report, Scenario, Setup, SetupError};
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The seeds below this one are left to tests.
const FIRST_SEED: u64 = 1_000_000;

/// Why a search has no result.
pub(super) enum Halt {
    Stopped,
    Refused(SetupError),
}

/// All that tuning keeps of one run.
#[derive(Clone)]
pub(super) struct Sample {
    pub seed: u64,
    /// For each expectation, for each of its figures.
    pub readings: Vec<Vec<Option<Reading>>>,
    /// For each of [`Runner::actions`].
    pub shares: Vec<f64>,
    /// The share of the starts that were dithers or churn.
    pub waste: f64,
}

pub(super) struct Runner<'a> {
    pub scenario: &'a Scenario,
    pub actions: Vec<String>,
    agents: Option<u64>,
    effort: u64,
    steps_per_run: u64,
    go_on: &'a (dyn Fn(f64) -> bool + Sync),
    spent: AtomicU64,
    runs: AtomicU64,
    next_seed: AtomicU64,
}

impl<'a> Runner<'a> {
    pub fn new(
        scenario: &'a Scenario,
        agents: Option<u64>,
        effort: u64,
        go_on: &'a (dyn Fn(f64) -> bool + Sync),
    ) -> Result<Self, SetupError> {
        let simulation = scenario.start(&Setup {
            agents,
            ..Setup::default()
        })?;
        let report = simulation.report();
        let tick = simulation.world().tick_length();
        let ticks = scenario.length().as_nanos().div_ceil(tick.as_nanos()) as u64;
        // A tick has a cost of its own, and so has a start, which must bound the runs of a tiny world too.
        let steps_per_run = ticks.saturating_mul(report.agents as u64 + 4).max(5_000);
        Ok(Self {
            scenario,
            actions: report.actions.into_iter().map(|it| it.name).collect(),
            agents,
            effort,
            steps_per_run,
            go_on,
            spent: 0.into(),
            runs: 0.into(),
            next_seed: FIRST_SEED.into(),
        })
    }

    /// How many runs the whole effort pays for.
    pub fn budget(&self) -> usize {
        (self.effort / self.steps_per_run) as usize
    }

    pub fn is_spent(&self) -> bool {
        self.spent.load(Relaxed) >= self.effort
    }

    pub fn runs(&self) -> u64 {
        self.runs.load(Relaxed)
    }

    pub fn spend(&self, steps: u64) {
        self.spent.fetch_add(steps, Relaxed);
    }

    /// Seeds that nothing has been run on.
    pub fn new_seeds(&self, count: usize) -> Vec<u64> {
        let first = self.next_seed.fetch_add(count as u64, Relaxed);
        (first..).take(count).collect()
    }

    /// For each candidate, a sample for each seed.
    pub fn run(&self, candidates: &[&Candidate], seeds: &[u64]) -> Result<Vec<Vec<Sample>>, Halt> {
        let of_candidate = |candidate: &&Candidate| {
            let samples = seeds.par_iter().map(|&seed| self.run_one(candidate, seed));
            samples.collect::<Result<Vec<_>, _>>()
        };
        candidates.par_iter().map(of_candidate).collect()
    }

    fn run_one(&self, candidate: &Candidate, seed: u64) -> Result<Sample, Halt> {
        let spent = self.spent.load(Relaxed) as f64 / self.effort.max(1) as f64;
        if !(self.go_on)(spent.min(1.0)) {
            return Err(Halt::Stopped);
        }
        let mut simulation = self
            .scenario
            .start(&Setup {
                brains: candidate.brains.clone(),
                agents: self.agents,
                ..Setup::seeded(seed)
            })
            .map_err(Halt::Refused)?;
        let ran = simulation.run_until(self.scenario.length());
        ran.map_err(|error| Halt::Refused(error.into()))?;
        self.runs.fetch_add(1, Relaxed);
        self.spend(self.steps_per_run);
        Ok(self.sample(seed, &simulation.report()))
    }

    fn sample(&self, seed: u64, report: &Report) -> Sample {
        let read = |figures: &[Figure]| figures.iter().map(|it| it.read(report)).collect();
        let churned: u64 = report.churn.iter().map(|churn| churn.runs).sum();
        Sample {
            seed,
            readings: self
                .scenario
                .expectations()
                .iter()
                .map(|it| read(&it.figures))
                .collect(),
            shares: report.actions.iter().map(|action| action.share).collect(),
            waste: (report.dithers + churned) as f64 / report.starts().max(1) as f64,
        }
    }
}

impl Sample {
    /// A guess at what two changes give together, from what each gave alone on the seed of `self`.
    pub fn with_both(&self, one: &Self, other: &Self) -> Self {
        let sum = |base: f64, one: f64, other: f64| one + other - base;
        let mut both = self.clone();
        let alone = one
            .readings
            .iter()
            .flatten()
            .zip(other.readings.iter().flatten());
        for (reading, (&one, &other)) in both.readings.iter_mut().flatten().zip(alone) {
            *reading = reading
                .zip(one.zip(other))
                .map(|(base, (one, other))| Reading {
                    lowest: sum(base.lowest, one.lowest, other.lowest),
                    highest: sum(base.highest, one.highest, other.highest),
                    mean: sum(base.mean, one.mean, other.mean),
                });
        }
        for (index, share) in both.shares.iter_mut().enumerate() {
            *share = sum(*share, one.shares[index], other.shares[index]).max(0.0);
        }
        both.waste = one.waste.max(other.waste);
        both
    }
}

pub(super) fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1);
    values.sum::<f64>() / count as f64
}

pub(super) fn mean_share(samples: &[Sample], action: usize) -> f64 {
    mean(samples.iter().map(|sample| sample.shares[action]))
}
