//! What blocks an option, and which of two wins. Each rule is written once, for any number of lanes.

use super::scene::{Progress, Seen};
use crate::definition::{Action, Hold};
use crate::lanes::{Bits, Lanes, Row, has};
use crate::score::Stage;
use crate::time::{self, Nanos};
use std::cmp::Ordering;
use std::fmt;

/// Why an option cannot be chosen. Where several apply, the first listed here gets the blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blocked {
    /// The action's switch, or that of one of its groups, is off.
    Disabled,
    /// The action was last used less than `cooldown` ago.
    Cooldown,
    /// The option is barred after a failure.
    Retry,
    /// `when` does not hold.
    When,
    /// `require` does not hold.
    Require,
    /// `until` holds already.
    Until,
    /// A consideration is NaN, or the weight or priority is not finite.
    Invalid,
    /// The score is not above `threshold`.
    Threshold,
    /// The action takes a target, and there is none to consider.
    NoTarget,
}

/// What the agents' past says about one action, lane by lane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Standing {
    pub running: Bits,
    pub held: Bits,
    /// Running, with time left in its `grace`.
    pub excused: Bits,
    pub disabled: Bits,
    pub cooling: Bits,
    pub barred: Bits,
}

/// What a stage's results say about one action, lane by lane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Findings {
    pub when_fails: Bits,
    pub require_fails: Bits,
    pub until_holds: Bits,
    pub invalid: Bits,
    pub too_low: Bits,
    /// A condition is not known yet, and was given the benefit of the doubt.
    pub doubtful_condition: Bits,
    /// The score or priority is not known yet, and was taken at its highest.
    pub doubtful_score: Bits,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rank<L> {
    pub priority: L,
    /// The score that it competes with.
    pub competes: L,
}

/// One option of one agent, once it is judged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub action: usize,
    pub target: Seen,
    pub score: f32,
    pub rank: Rank<f32>,
    pub blocked: Option<Blocked>,
    pub running: bool,
    pub held: bool,
    pub invalid: bool,
    /// Its `require` fails, whether or not that blocks it yet.
    pub failing: bool,
}

/// Judges the options of one action, once its stage has run.
pub(super) struct Judge<'a> {
    pub action: &'a Action,
    pub stage: &'a Stage,
    pub standing: &'a Standing,
    pub lucks: &'a Row,
    /// Whether a NaN may stand for a value that is not known yet.
    pub hopeful: bool,
}

impl Judge<'_> {
    /// Gives the score and rank of the lanes from `at`, and adds to the findings.
    #[inline(always)]
    pub fn judge<L: Lanes>(
        &self,
        lanes: L,
        rows: &[Row],
        at: usize,
        findings: &mut Findings,
    ) -> (L, Rank<L>) {
        let Self {
            action,
            stage,
            standing,
            hopeful,
            ..
        } = *self;
        for (condition, wanted, found) in [
            (stage.when, true, &mut findings.when_fails),
            (stage.require, true, &mut findings.require_fails),
            (stage.until, false, &mut findings.until_holds),
        ] {
            let Some(register) = condition else { continue };
            let value = lanes.load(&rows[register], at);
            let unknown = if hopeful { L::bits(value.is_nan()) } else { 0 };
            let against = if wanted {
                !value.holds()
            } else {
                value.holds()
            };
            *found |= (L::bits(against) & !unknown) << at;
            findings.doubtful_condition |= unknown << at;
        }

        let scores = stage.scores(lanes, rows, at, hopeful);
        let invalid = L::bits(scores.invalid) << at;
        if hopeful {
            findings.doubtful_score |= invalid;
        } else {
            findings.invalid |= invalid;
        }

        let score = scores.score;
        let (mut against_threshold, mut rank) = (
            score,
            Rank {
                priority: scores.priority,
                competes: score,
            },
        );
        if standing.running != 0 {
            let (running, commitment) = (
                lanes.mask(standing.running >> at),
                lanes.splat(action.commitment),
            );
            against_threshold = L::select(running, score * commitment, score);
            rank.competes = L::select(
                running,
                score * lanes.load(self.lucks, at) * commitment,
                score,
            );
        }
        if standing.held != 0 {
            let held = lanes.mask(standing.held >> at);
            rank.competes = L::select(held, lanes.splat(f32::INFINITY), rank.competes);
            rank.priority = L::select(
                held & !rank.priority.is_finite(),
                lanes.splat(0.0),
                rank.priority,
            );
        }
        findings.too_low |= L::bits(against_threshold.at_most(lanes.splat(action.threshold))) << at;
        (score, rank)
    }
}

impl Standing {
    /// Notes how the running option of one lane stands.
    pub fn add_progress(&mut self, lane: usize, action: &Action, progress: &Progress) {
        let step_holds = action
            .steps
            .get(progress.step)
            .is_some_and(|step| step.hold || step.detached);
        let action_holds = match action.hold {
            Hold::Never => false,
            Hold::For(time) => !time::is_over(time, progress.elapsed),
            Hold::Always => true,
        };
        self.held |= Bits::from(step_holds || action_holds) << lane;
        self.excused |= Bits::from(!time::is_over(action.grace, progress.failing_for)) << lane;
    }

    /// Where each cause blocks, in the order of blame.
    #[inline(always)]
    fn blame(&self, findings: &Findings) -> [(Blocked, Bits); 8] {
        let starting = !self.running;
        [
            (Blocked::Disabled, self.disabled),
            (Blocked::Cooldown, self.cooling & starting),
            (Blocked::Retry, self.barred & starting),
            (Blocked::When, findings.when_fails & starting),
            (Blocked::Require, findings.require_fails & !self.excused),
            (Blocked::Until, findings.until_holds & starting),
            (Blocked::Invalid, findings.invalid & !self.held),
            (Blocked::Threshold, findings.too_low & !self.held),
        ]
    }

    #[inline(always)]
    pub fn eligible(&self, findings: &Findings) -> Bits {
        !self
            .blame(findings)
            .iter()
            .fold(0, |blocked, (_, lanes)| blocked | lanes)
    }

    pub fn blocked(&self, findings: &Findings, lane: usize) -> Option<Blocked> {
        self.blame(findings)
            .into_iter()
            .find(|(_, lanes)| has(*lanes, lane))
            .map(|(cause, _)| cause)
    }

    /// The options that count toward `nearest`.
    pub fn usable(&self, findings: &Findings) -> Bits {
        let [_, _, retry, when, require, until, ..] = self.blame(findings);
        !(retry.1 | when.1 | require.1 | until.1)
    }
}

pub(super) fn is_cooling(action: &Action, since: Option<Nanos>) -> bool {
    since.is_some_and(|since| !time::is_over(action.cooldown, since))
}

impl<L: Lanes> Rank<L> {
    #[inline(always)]
    pub fn beats(self, other: Self, wins_a_tie: L::Mask) -> L::Mask {
        let outscores =
            other.competes.less(self.competes) | other.competes.equals(self.competes) & wins_a_tie;
        other.priority.less(self.priority) | other.priority.equals(self.priority) & outscores
    }
}

impl Candidate {
    /// Ties go to the running option, then to file order, then to the lowest target id.
    #[inline]
    pub fn beats(&self, other: &Self) -> bool {
        let wins_a_tie = (!self.running, self.file_order()) < (!other.running, other.file_order());
        self.rank.beats(other.rank, wins_a_tie)
    }

    /// `Greater` if this one wins.
    pub fn compare(&self, other: &Self) -> Ordering {
        self.beats(other).cmp(&other.beats(self))
    }

    pub fn file_order(&self) -> (usize, u64) {
        (self.action, self.target.id)
    }
}

impl Blocked {
    /// The word for it in the docs and in JSON, such as `no_target`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Disabled => "disabled",
            Self::Cooldown => "cooldown",
            Self::Retry => "retry",
            Self::When => "when",
            Self::Require => "require",
            Self::Until => "until",
            Self::Invalid => "invalid",
            Self::Threshold => "threshold",
            Self::NoTarget => "no_target",
        }
    }
}

impl fmt::Display for Blocked {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}
