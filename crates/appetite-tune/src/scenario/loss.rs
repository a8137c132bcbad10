//! How far some runs are from what the scenario expects, as one number for the search to lower.
//!
//! It keeps to arithmetic and square roots, so that every system ranks candidates alike.

use super::runs::{Runner, Sample, mean, mean_share};
use appetite_sandbox::{Expectation, Figure, Reading, Scenario, Subject};

/// What it costs to miss a figure at all, on top of the distance.
const MISS: f64 = 0.3;
/// How far inside its range a figure is still drawn inward, in scales. This is what leaves a margin.
const SOFTNESS: f64 = 0.2;
/// An action has all but vanished once it keeps less than this of its time.
pub(super) const VANISHED: f64 = 0.25;
/// How many more of the starts may be dithers or churn.
const MORE_WASTE: f64 = 0.03;

pub(super) struct Loss<'a> {
    expectations: &'a [Expectation],
    /// For each expectation, for each of its figures.
    gauges: Vec<Vec<Gauge>>,
    /// Each action's share before any edit, or the most that the scenario allows if that is less.
    shares: Vec<f64>,
    waste: f64,
}

/// Measures a reading against one figure.
struct Gauge {
    /// The ends of the figure's range that a run could pass.
    low: Option<f64>,
    high: Option<f64>,
    /// The values that a reading can have.
    limits: [f64; 2],
    /// A distance that counts as large.
    scale: f64,
}

impl<'a> Loss<'a> {
    /// `before` are runs of the brains as they are.
    pub fn new(runner: &Runner<'a>, before: &[Sample]) -> Self {
        let expectations = runner.scenario.expectations();
        let gauge = |figure| Gauge::new(figure, runner.scenario);
        let share = |(index, action): (usize, &String)| {
            let figures = expectations.iter().flat_map(|it| &it.figures);
            let own =
                figures.filter(|it| matches!(&it.subject, Subject::Share(name) if name == action));
            own.fold(mean_share(before, index), |share, it| {
                share.min(*it.range.end())
            })
        };
        Self {
            expectations,
            gauges: expectations
                .iter()
                .map(|it| it.figures.iter().map(gauge).collect())
                .collect(),
            shares: runner.actions.iter().enumerate().map(share).collect(),
            waste: mean(before.iter().map(|sample| sample.waste)),
        }
    }

    pub fn of(&self, samples: &[Sample]) -> f64 {
        let misses = (0..self.expectations.len()).map(|index| self.miss(index, samples));
        let shares = self.shares.iter().enumerate();
        let drift = shares.map(|(index, before)| (mean_share(samples, index) - before).abs());
        misses.sum::<f64>() + self.harm(samples) + 0.1 * drift.sum::<f64>()
    }

    /// Above 0 if an action has all but vanished, or the agents waste more of their starts.
    pub fn harm(&self, samples: &[Sample]) -> f64 {
        let shares = self
            .shares
            .iter()
            .enumerate()
            .filter(|(_, before)| **before > 0.0);
        let vanished = shares.map(|(index, before)| {
            let kept = mean_share(samples, index) / before;
            // A few runs say little of an action that is rare anyway.
            (1.0 - kept / VANISHED).max(0.0) * (before / 0.01).min(1.0)
        });
        let waste = mean(samples.iter().map(|sample| sample.waste));
        vanished.sum::<f64>() + 3.0 * (waste - self.waste - MORE_WASTE).max(0.0)
    }

    fn miss(&self, index: usize, samples: &[Sample]) -> f64 {
        let expectation = &self.expectations[index];
        let of_sample = |sample: &Sample| {
            let gauges = expectation.figures.iter().zip(&self.gauges[index]);
            let losses = gauges
                .zip(&sample.readings[index])
                .map(|((figure, gauge), &reading)| {
                    let missed = if figure.is_met(reading) { 0.0 } else { MISS };
                    missed + reading.map_or(1.0, |reading| gauge.loss(reading))
                });
            losses.sum::<f64>()
        };
        let mut losses = Vec::from_iter(samples.iter().map(of_sample));
        losses.sort_by(f64::total_cmp);
        losses.truncate(samples.len() - spare_seeds(expectation, samples.len()));
        mean(losses.into_iter())
    }
}

/// How many of some seeds may miss an expectation that is met with a margin.
///
/// That is 1 in 40 where 1 in 10 may fail, and then 36 of 40 new seeds meet it 99 times in 100.
pub(super) fn spare_seeds(expectation: &Expectation, seeds: usize) -> usize {
    let may_fail = 1.0 - expectation.passes;
    let spare = (may_fail / 4.0).max(may_fail - 0.2);
    (spare * seeds as f64 + 1e-9) as usize
}

impl Gauge {
    fn new(figure: &Figure, scenario: &Scenario) -> Self {
        let (low, high) = figure.range.clone().into_inner();
        let limits = match &figure.subject {
            Subject::Share(_) | Subject::Nothing => [0.0, 1.0],
            Subject::StartsPerMinute | Subject::Counter(_) => [0.0, f64::INFINITY],
            Subject::Input(name) => {
                let declared = scenario
                    .brains()
                    .into_iter()
                    .filter_map(|it| it.input(name));
                let ends = declared.flat_map(|it| [*it.range().start(), *it.range().end()]);
                let ends = Vec::from_iter(ends.map(f64::from));
                [f64::min, f64::max].map(|pick| ends.iter().copied().reduce(pick).unwrap_or(0.0))
            }
        };
        let low = Some(low).filter(|&low| low > limits[0]);
        let high = Some(high).filter(|&high| high < limits[1]);
        let size = high.or(low).unwrap_or(1.0).abs();
        let usual = match figure.subject {
            Subject::Share(_) | Subject::Nothing => (size / 2.0).clamp(0.02, 0.2),
            Subject::StartsPerMinute | Subject::Counter(_) => (size / 3.0).max(1.0),
            Subject::Input(_) => (limits[1] - limits[0]) / 4.0,
        };
        let width = low.zip(high).map_or(usual, |(low, high)| high - low);
        Self {
            low,
            high,
            limits,
            scale: width.min(usual).max(usual / 10.0),
        }
    }

    fn loss(&self, reading: Reading) -> f64 {
        let [least, most] = self.limits;
        // An input that reaches the end of its range cannot show how bad things are, but its mean can.
        let beyond =
            |is_pinned: bool, depth: f64| if is_pinned { depth.max(0.0) / 2.0 } else { 0.0 };
        let is_spread = reading.lowest < reading.highest && most.is_finite();
        let below = self.low.map(|low| {
            low - reading.lowest + beyond(is_spread && reading.lowest <= least, most - reading.mean)
        });
        let above = self.high.map(|high| {
            reading.highest - high
                + beyond(is_spread && reading.highest >= most, reading.mean - least)
        });
        let losses = below.into_iter().chain(above).map(|distance| {
            let outside = distance / self.scale;
            let hinge = (outside + (outside * outside + SOFTNESS * SOFTNESS).sqrt()) / 2.0;
            // One figure that is far off must not drown out the others.
            (1.0 + 2.0 * hinge).sqrt() - 1.0
        });
        losses.sum()
    }
}
