//! Proves a brain's `[[expect]]`s.

mod region;
mod rivals;
mod shares;

pub use region::ExpectedRegion;
pub use rivals::Rival;
pub use shares::Share;

use crate::case::Case;
use crate::prover::{Effort, Quantity, Region};
use appetite::internals::{Definition, Expectation, ExpectedOption, ListedExpectation};
use appetite::{Brain, Mistake};
use std::collections::HashSet;
use std::fmt;

/// The most steps for one expectation, and for all those of a brain.
const EFFORT_EACH: u64 = 30_000_000;
const EFFORT_IN_ALL: u64 = 300_000_000;

/// Once an expectation has failed, the search for more rivals gets this fraction of those steps on top.
const PART_FOR_RIVALS: u64 = 5;

/// How much work [`prove_one`] may do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The most steps for a verdict. By default, as many as [`prove`] allows one expectation.
    pub steps: u64,
    /// The most rivals to find. By default, all.
    pub rivals: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            steps: EFFORT_EACH,
            rivals: usize::MAX,
        }
    }
}

/// What came of one `[[expect]]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proof {
    /// The expectation's `name`, or else its number in its file, as in `expectation 2`.
    pub name: String,
    /// The included file that it is written in. `None` if it is the brain's own.
    pub inherited_from: Option<String>,
    /// The line of its file on which it begins.
    pub line: usize,
    /// Whether it holds.
    pub verdict: Verdict,
    /// One for each entry of its `sometimes`.
    pub shares: Vec<Share>,
    /// The steps that it took.
    pub steps: u64,
}

/// Whether an expectation holds.
#[derive(Clone, Debug, PartialEq)]
#[allow(
    clippy::large_enum_variant,
    reason = "a brain has few, and programs match on `case`"
)]
pub enum Verdict {
    /// The expectation holds in every situation of its region.
    Proved,
    /// The expectation fails in one situation, as the real scorer confirms.
    #[non_exhaustive]
    Fails {
        /// The situation, in numbers as round as could be found.
        case: Case,
        /// The action that is chosen there, or can be drawn. `None` if nothing is.
        choice: Option<String>,
        /// Whether the action is drawn so seldom that no seed was found to show it, though `explain` gives its chance.
        is_rare: bool,
        /// Each option that is chosen somewhere and should not be, the above first. Empty if only a `sometimes` is missed.
        rivals: Vec<Rival>,
        /// Whether it is proved that there is no other rival.
        has_all_rivals: bool,
    },
    /// Neither could be shown within the effort allowed.
    #[non_exhaustive]
    Undecided {
        /// The values whose ranges cost the most, as `given` spells them.
        narrow: Vec<String>,
        /// The mistake of an inherited expectation that makes no sense in this brain, and so was not tried.
        mistake: Option<Box<Mistake>>,
    },
}

/// Tries to prove each of a brain's expectations: its own in file order, and then those that it inherits.
///
/// The verdicts are the same on every run, since the effort is counted in steps and not in time.
///
/// A step bounds one operation of the brain once. An expectation gets 30 million, a brain 300
/// million, and the search for more rivals a fifth of that on top.
///
/// A proof bounds every score over a part of the region, and halves the part while a doubt is left.
/// It holds for every `f32` there, with rounding, NaN, ties and draws as the scorer has them. It
/// covers only what the expectation describes:
///
/// - The agent has no past but `running`, `step`, `elapsed` and `since`. Nothing is barred,
///   `since_target` is infinite, and `claimants` is 0 unless it is given.
/// - Unless several are named, there is at most one target of each kind, or as many as one option
///   takes with its needs. If the kind is given, they are all there.
/// - An open `distance` is within the farthest `within` of the kind's actions and needs, or within
///   1,000,000. A grid has one point in reach, unless it is too coarse or given as `false`.
/// - Unless `needs_met` says otherwise, needs are filled from those targets, and every guest
///   accepts.
/// - Inputs and fields, measured or not, are within their ranges, and a range from 0 leaves out -0.
///   Flags, whole numbers and named values have only their declared values.
/// - `ahead` and `awareness` take their whole ranges. `seen` is 0 in a kind with no `sight`, or if
///   `age` is given above 0. `age` is 0 for a target that is seen, and otherwise up to `forget`, or
///   up to 1,000,000 if the running action `consumes` the target.
/// - `choose` fails if nothing is chosen, unless it is `[]`. With `variety`, all that can be drawn
///   counts as chosen.
///
/// A `sometimes` is proved once the parts that surely win add up to its share, within a millionth.
/// It fails if the parts that may win are too few, or if an estimate from up to 10,000 random
/// situations is five standard deviations short. Open values are spread evenly, and an open kind
/// has a target half of the time, at [the distances that a map covers](crate::map()). With a
/// `where`, the share is of the part that passes it.
///
/// ```
/// use appetite_analysis::{Verdict, prove};
///
/// let brain = "inputs.threat = [0, 1]
///              actions.flee.consider.threat = 'rising'
///              actions.work.weight = 0.4
///              expect = [{ given.threat = [0.3, 1], choose = 'flee' }]".parse()?;
/// let Verdict::Fails { case, .. } = &prove(&brain)[0].verdict else { panic!() };
/// assert!(case.input("threat").unwrap() < 0.4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn prove(brain: &Brain) -> Vec<Proof> {
    let mut effort = Effort(EFFORT_IN_ALL);
    let mut for_rivals = Effort(EFFORT_IN_ALL / PART_FOR_RIVALS);
    let proofs = Expectation::list(brain).into_iter().map(|listed| {
        effort.lend(EFFORT_EACH, |effort| {
            for_rivals.lend(EFFORT_EACH / PART_FOR_RIVALS, |for_rivals| {
                proof(brain, listed, usize::MAX, [effort, for_rivals])
            })
        })
    });
    proofs.collect()
}

/// Tries to prove one expectation, by its place in the list that [`prove`] gives.
///
/// # Panics
///
/// If the brain has no such expectation.
pub fn prove_one(brain: &Brain, place: usize, limits: Limits) -> Proof {
    let listed = Expectation::list(brain).swap_remove(place);
    let efforts = [
        &mut Effort(limits.steps),
        &mut Effort(limits.steps / PART_FOR_RIVALS),
    ];
    proof(brain, listed, limits.rivals, efforts)
}

/// Proves every expectation of a brain, in a game's own tests.
///
/// # Panics
///
/// With the situations that show it, unless every expectation of the brain is proved.
#[track_caller]
pub fn assert_proved(brain: &Brain) {
    let unproved = prove(brain).into_iter().filter(|proof| !proof.is_proved());
    let lines = String::from_iter(unproved.map(|proof| format!("\n  {proof}")));
    assert!(
        lines.is_empty(),
        "the brain {:?} is not as expected:{lines}",
        brain.name()
    );
}

fn undecided(narrow: Vec<String>) -> Verdict {
    Verdict::Undecided {
        narrow,
        mistake: None,
    }
}

fn proof(
    brain: &Brain,
    listed: ListedExpectation,
    most_rivals: usize,
    [effort, for_rivals]: [&mut Effort; 2],
) -> Proof {
    let before = effort.0.saturating_add(for_rivals.0);
    let (verdict, shares) = match listed.checked {
        Ok(expectation) => {
            let of_choices = rivals::verdict(brain, expectation, most_rivals, effort, for_rivals);
            let (mut of_shares, shares) = shares::verdict(brain, expectation, effort);
            if let Verdict::Fails { has_all_rivals, .. } = &mut of_shares {
                *has_all_rivals = of_choices == Verdict::Proved;
            }
            let worse = match (&of_choices, &of_shares) {
                (Verdict::Proved, _) | (Verdict::Undecided { .. }, Verdict::Fails { .. }) => {
                    of_shares
                }
                _ => of_choices,
            };
            (worse, shares)
        }
        Err(mistake) => {
            let verdict = Verdict::Undecided {
                narrow: Vec::new(),
                mistake: Some(Box::new(mistake.clone())),
            };
            (verdict, Vec::new())
        }
    };
    Proof {
        name: listed.name,
        inherited_from: listed.inherited_from.map(String::from),
        line: listed.line,
        verdict,
        shares,
        steps: before - effort.0.saturating_add(for_rivals.0),
    }
}

/// The first few of the quantities that cost the most, by name.
fn names(region: &Region, hardest: Vec<Quantity>) -> Vec<String> {
    let names = hardest.into_iter().filter_map(|it| region.name(it));
    let mut seen = HashSet::new();
    let names = names.filter(|name| seen.insert(name.clone()));
    names.take(4).collect()
}

/// An option as the expectation spells it: `heal`, or `heal:far`.
pub(crate) fn spelling(
    brain: &Definition,
    expectation: &Expectation,
    option: ExpectedOption,
) -> String {
    let action = &brain.actions[option.action];
    let targets = action.kind.and_then(|kind| expectation.targets_of(kind));
    let target = targets.zip(option.target);
    match target.and_then(|(targets, place)| targets[place].name.as_ref()) {
        Some(name) => format!("{}:{name}", action.name),
        None => action.name.clone(),
    }
}

impl Proof {
    /// Whether its verdict is [`Verdict::Proved`].
    pub fn is_proved(&self) -> bool {
        self.verdict == Verdict::Proved
    }
}

impl Verdict {
    /// `proved`, `fails` or `undecided`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Fails { .. } => "fails",
            Self::Undecided { .. } => "undecided",
        }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:?} ", self.name)?;
        if let Some(file) = &self.inherited_from {
            write!(formatter, "of {file:?} ")?;
        }
        let shares = self.shares.iter().filter(|share| !share.is_proved());
        let shares = shares.map(|share| share.to_string().escape_debug().to_string());
        match &self.verdict {
            Verdict::Proved => write!(formatter, "is proved"),
            Verdict::Fails { rivals, .. } => {
                let rivals = rivals.iter().map(|rival| {
                    let verb = if rival.is_rare { "can draw" } else { "chooses" };
                    let option = match rival.choice {
                        Some(_) => format!("{:?}", rival.option),
                        None => "nothing".into(),
                    };
                    match rival.case.flags().join(" ") {
                        flags if flags.is_empty() => format!("it {verb} {option} by default"),
                        flags => format!("it {verb} {option} with {}", flags.escape_debug()),
                    }
                });
                write!(
                    formatter,
                    "fails: {}",
                    Vec::from_iter(rivals.chain(shares)).join("; ")
                )
            }
            Verdict::Undecided { .. } if shares.clone().next().is_some() => {
                write!(
                    formatter,
                    "is undecided: {}",
                    Vec::from_iter(shares).join("; ")
                )
            }
            Verdict::Undecided {
                mistake: Some(mistake),
                ..
            } => {
                write!(formatter, "has a mistake: {}", mistake.message())
            }
            Verdict::Undecided { narrow, .. } if narrow.is_empty() => {
                write!(formatter, "is undecided: give more values in `given`")
            }
            Verdict::Undecided { narrow, .. } => write!(
                formatter,
                "is undecided: narrow {}",
                narrow.join(", ").escape_debug()
            ),
        }
    }
}
