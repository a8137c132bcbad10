//! What blocks an option, and which of two wins. Each rule is written once, for any number of lanes.

use super::Choice;
use super::scene::{Progress, TargetRef};
use crate::definition::Action;
use crate::expr::Expr;
use crate::lanes::{Bits, Lanes, Row, each, has};
use crate::score::{Routine, Scores};
use crate::time;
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
    /// The option or its whole action is barred, after failures or by the game.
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
    /// The action starts only by invitation or by order. Only `Disabled` is blamed before it.
    Invited,
    /// Its partner or one of its needs cannot be had.
    Needs,
}

/// For one action, the lanes in which each cause blocks an option. The score is judged apart.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Blockers {
    pub disabled: Bits,
    pub uninvited: Bits,
    pub cooling: Bits,
    pub action_barred: Bits,
    pub target_barred: Bits,
    pub when_fails: Bits,
    pub require_fails: Bits,
    pub until_holds: Bits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Condition {
    When,
    Require,
    Until,
}

/// What a routine's results say about one action, lane by lane.
#[derive(Clone, Default)]
pub(super) struct Verdict {
    pub blockers: Blockers,
    /// A condition is not known yet, and was given the benefit of the doubt.
    pub doubtful_condition: Bits,
    /// The score or priority is not known yet, and was taken at its highest.
    pub doubtful_score: Bits,
    /// The lanes whose option could start, or may yet turn out to. A sweep that settles the action leaves this empty.
    pub eligible: Bits,
    /// Where the score or a condition is NaN.
    pub faulty: Bits,
    /// For each [`Condition`]: where it is NaN.
    pub nan_conditions: [Bits; 3],
    /// The priority, unless that differs from lane to lane.
    pub priority: Option<f32>,
    pub priorities: Row,
    pub scores: Row,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rank<L> {
    pub priority: L,
    /// The score, with commitment and luck if the option is running.
    pub competes: L,
}

/// Whether an option can compete, and with what.
pub(super) struct Standing {
    pub rank: Rank<f32>,
    pub eligible: bool,
    held: bool,
    blockers: Blockers,
}

/// One option of one agent, once it is judged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub action: usize,
    pub target: TargetRef,
    /// NaN if it is invalid.
    pub score: f32,
    pub rank: Rank<f32>,
    pub blocked: Option<Blocked>,
    pub running: bool,
    pub held: bool,
    /// The action's `require` fails, whether or not its grace is over.
    pub failing: bool,
    /// The option counts toward `nearest`.
    pub usable: bool,
    /// A lazy value is still unknown, so the option is judged at its best.
    pub doubtful: bool,
    /// A condition that bears on it, and is NaN.
    pub nan_condition: Option<Condition>,
}

impl Condition {
    pub fn of(self, action: &Action) -> Option<&Expr> {
        match self {
            Self::When => action.when.as_ref(),
            Self::Require => action.require.as_ref(),
            Self::Until => action.until.as_ref(),
        }
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::When => "when",
            Self::Require => "require",
            Self::Until => "until",
        }
    }
}

impl Blockers {
    /// What is to blame, for an option that is not eligible.
    #[inline]
    fn blame(&self, lane: usize, score: f32) -> Blocked {
        let in_order = [
            (Blocked::Disabled, self.disabled),
            (Blocked::Invited, self.uninvited),
            (Blocked::Cooldown, self.cooling),
            (Blocked::Retry, self.action_barred | self.target_barred),
            (Blocked::When, self.when_fails),
            (Blocked::Require, self.require_fails),
            (Blocked::Until, self.until_holds),
        ];
        match in_order.into_iter().find(|(_, lanes)| has(*lanes, lane)) {
            Some((cause, _)) => cause,
            None if score.is_nan() => Blocked::Invalid,
            None => Blocked::Threshold,
        }
    }

    /// The lanes in which any cause applies.
    #[inline(always)]
    pub fn any(&self) -> Bits {
        self.disabled | self.uninvited | self.cooling | self.action_barred | !self.usable()
    }

    /// The options that count toward `nearest`.
    #[inline(always)]
    pub fn usable(&self) -> Bits {
        !(self.target_barred | self.when_fails | self.require_fails | self.until_holds)
    }

    /// The causes that can stop an option that is already running.
    #[inline(always)]
    fn to_going_on(self, in_grace: bool) -> Self {
        let require_fails = if in_grace { 0 } else { self.require_fails };
        Self {
            disabled: self.disabled,
            require_fails,
            ..Self::default()
        }
    }
}

/// The lanes whose score is above the threshold. A NaN never is.
#[inline(always)]
pub(super) fn clears<L: Lanes>(action: &Action, score: L) -> L::Mask {
    score.splat(action.threshold).less(score)
}

impl Verdict {
    /// Starts afresh, with what the agents' past says.
    #[inline(always)]
    pub fn reset(&mut self, routine: &Routine, blockers: Blockers) {
        (self.blockers, self.priority) = (blockers, routine.fixed_priority());
        (
            self.doubtful_condition,
            self.doubtful_score,
            self.eligible,
            self.faulty,
        ) = (0, 0, 0, 0);
        self.nan_conditions = [0; 3];
    }

    /// Takes in the lanes from `at`, once the routine has run.
    ///
    /// When `optimistic`, a NaN may stand for a value that is not known yet.
    #[inline(always)]
    pub fn read<L: Lanes>(
        &mut self,
        lanes: L,
        routine: &Routine,
        rows: &[Row],
        at: usize,
        optimistic: bool,
    ) -> Scores<L> {
        macro_rules! test {
            ($register:expr, $condition:ident, $obstacle:ident, |$holds:ident| $applies:expr) => {
                if let Some(register) = $register {
                    let value = lanes.load(&rows[register], at);
                    let ($holds, nan) = (value.holds(), L::bits(value.is_nan()));
                    let unknown = if optimistic { nan } else { 0 };
                    self.blockers.$obstacle |= (L::bits($applies) & !unknown) << at;
                    self.doubtful_condition |= unknown << at;
                    self.note_nan(Condition::$condition, (nan & !unknown) << at);
                }
            };
        }
        test!(routine.when, When, when_fails, |holds| !holds);
        test!(routine.require, Require, require_fails, |holds| !holds);
        test!(routine.until, Until, until_holds, |holds| holds);

        let scores = routine.scores(lanes, rows, at, optimistic);
        scores.score.store(&mut self.scores, at);
        if self.priority.is_none() {
            scores.priority.store(&mut self.priorities, at);
        }
        if optimistic {
            self.doubtful_score |= L::bits(scores.assumed) << at;
        } else if L::any(scores.score.is_nan()) {
            self.faulty |= L::bits(scores.score.is_nan()) << at;
        }
        scores
    }

    #[inline(always)]
    pub fn doubtful(&self) -> Bits {
        self.doubtful_condition | self.doubtful_score
    }

    #[inline(always)]
    pub fn note_nan(&mut self, condition: Condition, lanes: Bits) {
        self.nan_conditions[condition as usize] |= lanes;
        self.faulty |= lanes;
    }

    /// The condition that is NaN, unless something that is blamed earlier makes that moot.
    /// A running option's `until` is tested before the choice, so it is left out here.
    #[inline(always)]
    fn nan_condition(
        &self,
        lane: usize,
        blocked: Option<Blocked>,
        running: bool,
    ) -> Option<Condition> {
        if !has(self.faulty, lane) {
            return None;
        }
        let condition = match blocked {
            Some(Blocked::When) => Condition::When,
            Some(Blocked::Require) => Condition::Require,
            None | Some(Blocked::Threshold) if running => Condition::Require,
            None | Some(Blocked::Threshold) => Condition::Until,
            _ => return None,
        };
        has(self.nan_conditions[condition as usize], lane).then_some(condition)
    }

    /// The lanes with the highest score, among these eligible lanes.
    #[inline(always)]
    pub fn highest(&self, lanes: Bits) -> Bits {
        // The bits of a positive number rise as it does, and integers are quicker to compare.
        let (mut top, mut highest) = (0, 0);
        for lane in each(lanes) {
            let score = self.scores.0[lane].to_bits();
            highest = std::hint::select_unpredictable(score > top, 0, highest)
                | Bits::from(score >= top) << lane;
            top = top.max(score);
        }
        highest
    }

    /// How a lane's option ranks, if it is not running.
    #[inline(always)]
    pub fn rank(&self, lane: usize) -> Rank<f32> {
        Rank {
            priority: self.priority.unwrap_or(self.priorities.0[lane]),
            competes: self.scores.0[lane],
        }
    }

    /// As `rank`, for the lanes from `at`.
    #[inline(always)]
    pub fn ranks<L: Lanes>(&self, lanes: L, at: usize) -> Rank<L> {
        Rank {
            priority: match self.priority {
                Some(priority) => lanes.splat(priority),
                None => lanes.load(&self.priorities, at),
            },
            competes: lanes.load(&self.scores, at),
        }
    }

    /// A lane's option as it would compete if it were eligible, and not running.
    #[inline(always)]
    pub fn challenger(&self, lane: usize, action: usize, target: TargetRef) -> Candidate {
        Candidate {
            action,
            target,
            score: self.scores.0[lane],
            rank: self.rank(lane),
            blocked: None,
            running: false,
            held: false,
            failing: has(self.blockers.require_fails, lane),
            usable: true,
            doubtful: has(self.doubtful(), lane),
            nan_condition: None,
        }
    }

    /// How a lane's option stands, if it is the running one. `progress` may be left out where there is
    /// no hold, no grace and no luck.
    #[inline(always)]
    pub fn incumbent(&self, lane: usize, action: &Action, progress: Option<&Progress>) -> Standing {
        let score = self.scores.0[lane];
        let mut rank = self.rank(lane);
        let held = progress.is_some_and(|progress| action.is_held(progress.step, progress.elapsed));
        let in_grace =
            progress.is_some_and(|progress| !time::is_over(action.grace, progress.failing_for));
        let blockers = self.blockers.to_going_on(in_grace);
        rank.competes =
            progress.map_or(score, |progress| score * progress.luck) * action.commitment;
        if held {
            let priority = if rank.priority.is_finite() {
                rank.priority
            } else {
                progress.map_or(0.0, |progress| progress.priority)
            };
            rank = Rank {
                priority,
                competes: f32::INFINITY,
            };
        }
        let eligible =
            !has(blockers.any(), lane) & (held | clears(action, score * action.commitment));
        Standing {
            rank,
            eligible,
            held,
            blockers,
        }
    }

    /// Judges one lane. It has `progress` if it is the running option.
    #[inline(always)]
    pub fn judge(
        &self,
        lane: usize,
        (place, action): (usize, &Action),
        target: TargetRef,
        progress: Option<&Progress>,
    ) -> Candidate {
        let option = self.challenger(lane, place, target);
        let Standing {
            rank,
            eligible,
            held,
            blockers,
        } = match progress {
            Some(_) => self.incumbent(lane, action, progress),
            None => {
                let eligible = !has(self.blockers.any(), lane) && clears(action, option.score);
                Standing {
                    rank: option.rank,
                    eligible,
                    held: false,
                    blockers: self.blockers,
                }
            }
        };
        let blocked = if eligible {
            None
        } else {
            Some(blockers.blame(lane, option.score))
        };
        Candidate {
            rank,
            blocked,
            running: progress.is_some(),
            held,
            usable: has(blockers.usable(), lane),
            nan_condition: self.nan_condition(lane, blocked, progress.is_some()),
            ..option
        }
    }
}

impl<L: Lanes> Rank<L> {
    #[inline(always)]
    pub fn beats(self, other: Self) -> L::Mask {
        other.priority.less(self.priority)
            | other.priority.equals(self.priority) & self.outscores(other)
    }

    #[inline(always)]
    pub fn ties(self, other: Self) -> L::Mask {
        self.priority.equals(other.priority) & self.competes.equals(other.competes)
    }

    /// As `beats`, for options of one priority.
    #[inline(always)]
    pub fn outscores(self, other: Self) -> L::Mask {
        other.competes.less(self.competes)
    }
}

/// A rank for each lane.
impl Rank<Row> {
    /// Puts every lane below any option.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.priority.0.fill(f32::NEG_INFINITY);
        self.competes.0.fill(0.0);
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Rank<f32> {
        self.load(0.0, lane)
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, rank: Rank<f32>) {
        self.store_where(true, rank, lane);
    }

    #[inline(always)]
    pub fn load<L: Lanes>(&self, lanes: L, at: usize) -> Rank<L> {
        Rank {
            priority: lanes.load(&self.priority, at),
            competes: lanes.load(&self.competes, at),
        }
    }

    #[inline(always)]
    pub fn store_where<L: Lanes>(&mut self, mask: L::Mask, rank: Rank<L>, at: usize) {
        let old = self.load(rank.competes, at);
        L::select(mask, rank.priority, old.priority).store(&mut self.priority, at);
        L::select(mask, rank.competes, old.competes).store(&mut self.competes, at);
    }
}

impl Candidate {
    /// Something to rank options against, which is no option itself.
    pub fn standing_in(action: usize, rank: Rank<f32>, running: bool) -> Self {
        Self {
            rank,
            running,
            ..Verdict::default().challenger(0, action, TargetRef::NOTHING)
        }
    }

    #[inline(always)]
    pub fn choice(&self, luck: f32) -> Choice {
        Choice {
            action: self.action as u16,
            slot: self.target.slot,
            score: self.score,
            priority: self.rank.priority,
            luck,
        }
    }

    /// Ties go to the running option, then to file order, then to the lowest target id.
    #[inline(always)]
    pub fn beats(&self, other: &Self) -> bool {
        let wins_a_tie =
            || (!self.running, self.file_order()) < (!other.running, other.file_order());
        self.rank.beats(other.rank) || !other.rank.beats(self.rank) && wins_a_tie()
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
            Self::Invited => "invited",
            Self::Needs => "needs",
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
