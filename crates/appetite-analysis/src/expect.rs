//! Proves a brain's `[[expect]]`s.

use crate::case::Case;
use crate::prover::{Answer, Effort, Question, Region};
use appetite::internals::{Definition, Expectation};
use appetite::{Brain, Mistake};
use std::collections::HashSet;
use std::fmt;

/// The most steps for one expectation, and for all those of a brain.
const EFFORT_EACH: u64 = 30_000_000;
const EFFORT_IN_ALL: u64 = 300_000_000;

/// How many seeds are tried for one that draws the wrong action.
const SEEDS: u64 = 10_000;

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
}

/// Whether an expectation holds.
#[derive(Clone, Debug, PartialEq)]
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
    let proofs = Expectation::list(brain).into_iter().map(|listed| Proof {
        name: listed.name,
        inherited_from: listed.inherited_from.map(String::from),
        line: listed.line,
        verdict: match listed.checked {
            Ok(expectation) => {
                effort.lend(EFFORT_EACH, |effort| verdict(brain, expectation, effort))
            }
            Err(mistake) => Verdict::Undecided {
                narrow: Vec::new(),
                mistake: Some(Box::new(mistake.clone())),
            },
        },
    });
    proofs.collect()
}

/// Proves every expectation of a brain, in a game's own tests.
///
/// # Panics
///
/// With the situations that show it, unless every expectation of the brain is proved.
#[track_caller]
pub fn assert_proved(brain: &Brain) {
    let unproved = prove(brain)
        .into_iter()
        .filter(|proof| proof.verdict != Verdict::Proved);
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

fn verdict(brain: &Brain, expectation: &Expectation, effort: &mut Effort) -> Verdict {
    let definition = Definition::of(brain);
    if !effort.spend(definition.actions.len() + definition.kinds.len()) {
        return undecided(Vec::new());
    }
    let region = Region::expected(definition, expectation);
    let question = Question::breaks(definition, expectation);
    match region.search(&question, effort) {
        Answer::Empty | Answer::Nowhere => Verdict::Proved,
        Answer::At(case) => {
            confirm(brain, &question, case, effort).unwrap_or(undecided(Vec::new()))
        }
        Answer::Unknown(hardest) => {
            let names = hardest
                .into_iter()
                .filter_map(|quantity| region.name(quantity));
            let mut seen = HashSet::new();
            let names = names.filter(|name| seen.insert(name.clone()));
            undecided(names.take(4).collect())
        }
    }
}

/// Asks the real scorer. Where there is a draw, it looks for a seed that draws the wrong action.
fn confirm(
    brain: &Brain,
    question: &Question,
    mut case: Case,
    effort: &mut Effort,
) -> Option<Verdict> {
    let definition = Definition::of(brain);
    let is_sought = |name: &str| {
        definition
            .actions
            .iter()
            .zip(&question.actions)
            .any(|(action, &sought)| sought && action.name == name)
    };
    let explanation = brain.explain(&case).ok()?;
    if explanation
        .choice
        .as_ref()
        .map_or(question.idle, |choice| is_sought(&choice.action))
    {
        let choice = explanation.choice.map(|choice| choice.action);
        return Some(Verdict::Fails {
            case,
            choice,
            is_rare: false,
        });
    }
    let mut pool = explanation
        .options
        .iter()
        .filter(|option| option.chance.is_some());
    let rare = pool.find(|option| is_sought(&option.action))?;
    let steps = 100
        + explanation
            .options
            .iter()
            .map(|option| 5 + 5 * option.considerations.len())
            .sum::<usize>();
    for seed in (1..SEEDS).take_while(|_| effort.spend(steps)) {
        case.seed = seed;
        if brain
            .decide(&case)
            .ok()?
            .is_some_and(|choice| choice.action == rare.action)
        {
            break;
        }
        case.seed = 0;
    }
    Some(Verdict::Fails {
        is_rare: case.seed == 0,
        case,
        choice: Some(rare.action.clone()),
    })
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
        match &self.verdict {
            Verdict::Proved => write!(formatter, "is proved"),
            Verdict::Fails {
                case,
                choice,
                is_rare,
            } => {
                let verb = if *is_rare { "can draw" } else { "chooses" };
                let choice = choice
                    .as_ref()
                    .map_or("nothing".into(), |action| format!("{action:?}"));
                write!(
                    formatter,
                    "fails: it {verb} {choice} with {}",
                    case.flags().join(" ").escape_debug()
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
