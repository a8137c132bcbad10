//! Proves an expectation's `sometimes`.

use super::{Verdict, spelling, undecided};
use crate::case::Case;
use crate::prover::{Effort, Model, Question, Region, Sampler, share_bounds};
use appetite::Brain;
use appetite::internals::{Definition, Expectation};
use std::fmt;

/// The most situations that an estimate is drawn from.
const SAMPLES: usize = 10_000;
/// The edges of cells are 32-bit numbers, so a share that is short by this fraction of itself is met.
const ROUNDING: f64 = 1e-6;
/// An estimate shows a share to be missed if it is this many standard deviations short.
const DEVIATIONS: f64 = 5.0;

/// In how much of an expectation's region an option wins. It displays as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// As `sometimes` spells it.
    pub option: String,
    /// The least share that is expected, from 0 to 1.
    pub wanted: f64,
    /// The share is proved to be no less than this.
    pub at_least: f64,
    /// The share is proved to be no more than this.
    pub at_most: f64,
    /// The share among random situations, kept within those bounds. It proves nothing.
    pub estimate: f64,
    /// How many situations that was.
    pub samples: usize,
}

impl Share {
    /// Whether it is proved to be as large as is wanted.
    pub fn is_proved(&self) -> bool {
        self.at_least >= self.least_that_will_do()
    }

    /// Whether it is proved to be too small, or the estimate is too far short to be so by chance.
    pub fn is_missed(&self) -> bool {
        let variance = self.wanted * (1.0 - self.wanted) / self.samples as f64;
        let is_far_short = self.estimate < self.least_that_will_do() - DEVIATIONS * variance.sqrt();
        self.is_disproved() || is_far_short && !self.is_proved()
    }

    fn is_disproved(&self) -> bool {
        self.at_most < self.least_that_will_do()
    }

    fn least_that_will_do(&self) -> f64 {
        self.wanted * (1.0 - ROUNDING)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let option = &self.option;
        let wanted = percent(self.wanted, f64::round);
        let estimate = percent(self.estimate, f64::round);
        let least = percent(self.at_least, f64::floor);
        let most = percent(self.at_most, f64::ceil);
        if self.at_most == 0.0 {
            write!(
                formatter,
                "{option} wins nowhere in the region, and {wanted} is wanted"
            )
        } else if self.is_proved() {
            write!(
                formatter,
                "{option} wins in at least {wanted} of the region, and by estimate in {estimate}"
            )
        } else if self.is_disproved() {
            write!(
                formatter,
                "{option} wins in less than the {wanted} of the region that is wanted, and by estimate in {estimate}"
            )
        } else if self.samples == 0 {
            write!(
                formatter,
                "{option} is proved to win in {least} to {most} of the region, and {wanted} is wanted"
            )
        } else {
            write!(
                formatter,
                "{option} wins in about {estimate} of the region, and {wanted} is wanted. That is only an estimate: what is proved is {least} to {most}"
            )
        }
    }
}

/// To three digits.
fn percent(share: f64, round: fn(f64) -> f64) -> String {
    let mut scales = (0..9).map(|decimals| 10_u64.pow(decimals) as f64);
    let scale = scales.find(|scale| share * scale >= 1.0).unwrap_or(1e8);
    format!("{}%", round(share * 100.0 * scale) / scale)
}

pub(super) fn verdict(
    brain: &Brain,
    expectation: &Expectation,
    effort: &mut Effort,
) -> (Verdict, Vec<Share>) {
    let mut verdict = Verdict::Proved;
    let mut shares = Vec::new();
    if expectation.sometimes.is_empty() {
        return (verdict, shares);
    }
    let definition = Definition::of(brain);
    let region = Region::measured(definition, expectation);
    let Some(models) = Model::covering(&region, effort) else {
        return (undecided(Vec::new()), shares);
    };
    for &(option, wanted) in &expectation.sometimes {
        let question = Question::chooses(definition, option);
        let mut share = Share {
            option: spelling(definition, expectation, option),
            wanted,
            at_least: 0.0,
            at_most: 1.0,
            estimate: 0.0,
            samples: 0,
        };
        let part = effort.0 / (expectation.sometimes.len() - shares.len()) as u64;
        let loss = effort.lend(part, |effort| {
            measure(&mut share, &models, &question, effort)
        });
        let failure = loss.filter(|_| share.is_missed()).and_then(|case| {
            let choice = brain.decide(&case).ok()?;
            Some(Verdict::Fails {
                case,
                choice: choice.map(|choice| choice.action),
                is_rare: false,
                rivals: Vec::new(),
                has_all_rivals: false,
            })
        });
        match (failure, &verdict) {
            (_, Verdict::Fails { .. }) => {}
            (Some(failure), _) => verdict = failure,
            (None, _) if !share.is_proved() => verdict = undecided(Vec::new()),
            (None, _) => {}
        }
        shares.push(share);
    }
    (verdict, shares)
}

/// Fills in the share, and gives a situation in which the option loses, if it came upon one.
fn measure(
    share: &mut Share,
    models: &[Model],
    question: &Question,
    effort: &mut Effort,
) -> Option<Case> {
    let mut sampler = Sampler::new(models, question);
    let mut wins = 0;
    let mut loss = None;
    effort.lend(effort.0 / 4, |effort| {
        while share.samples < SAMPLES && effort.spend(1) {
            match sampler.draw(effort) {
                Some((_, true)) => wins += 1,
                Some((point, false)) => _ = loss.get_or_insert(point),
                None => continue,
            }
            share.samples += 1;
        }
    });
    share.estimate = f64::from(wins) / share.samples.max(1) as f64;

    // Where the estimate leaves no hope of a proof, the bounds are only for the report.
    let most = if share.is_missed() {
        effort.0 / 10
    } else {
        effort.0
    };
    let goal = share.least_that_will_do();
    let is_enough = |[least, most]: [f64; 2]| least >= goal || most < goal;
    let bounds = effort.lend(most, |effort| {
        share_bounds(models, question, is_enough, effort)
    });
    [share.at_least, share.at_most] = bounds.unwrap_or([1.0; 2]);
    share.estimate = share.estimate.max(share.at_least).min(share.at_most);
    Some(models[0].region.case(&loss?))
}
