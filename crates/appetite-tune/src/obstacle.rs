//! Why an expectation is left unproved.

use appetite::internals::{Definition, Expectation, quoted};
use appetite::{Brain, Mistake};
use appetite_analysis::internals::{Contradiction, shared_situation};
use appetite_analysis::{Case, Limits, Verdict, prove_one};

/// What stands in the way of one expectation. Expectations go by their places in the list that `prove` gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Obstacle {
    /// What sort of thing it is.
    pub kind: ObstacleKind,
    /// The expectation that is left unproved.
    pub left: usize,
    /// That one, and those that it cannot hold with, in file order. Without any one of them, the others can.
    pub expectations: Vec<usize>,
    /// A situation that they share, or else one in which that expectation fails.
    pub case: Option<Case>,
    /// What is wrong, in whole sentences.
    pub message: String,
    /// What the designer can do.
    pub help: &'static str,
}

/// What sort of thing an [`Obstacle`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObstacleKind {
    /// No brain could meet all of the expectations.
    Contradiction,
    /// What should be chosen is blocked by something that tuning never changes.
    Blocked,
    /// No edit was found that meets all of the expectations and lets no action vanish.
    Conflict,
    /// The prover could not settle it.
    Undecided,
    /// It is inherited, and makes no sense in this brain.
    Mistake,
    /// The effort ran out first, or the search was stopped.
    Unfinished,
}

impl ObstacleKind {
    /// The word for it in the docs and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Contradiction => "contradiction",
            Self::Blocked => "blocked",
            Self::Conflict => "conflict",
            Self::Undecided => "undecided",
            Self::Mistake => "mistake",
            Self::Unfinished => "unfinished",
        }
    }

    fn help(self) -> &'static str {
        match self {
            Self::Contradiction => {
                "Narrow a `given` until they share no situation, or let one of them allow more."
            }
            Self::Blocked => {
                "Tuning never loosens a condition. Loosen it yourself, or narrow the expectation's `given`: `given.KIND = {}` says that there is a target."
            }
            Self::Conflict => {
                "Narrow a `given`, keep less, or give an action a consideration that tells the situations apart."
            }
            Self::Undecided => "`appetite test` names the values to narrow.",
            Self::Mistake => {
                "Mend it where it is written, or put its `name` in this brain's `waive`."
            }
            Self::Unfinished => "Allow more effort, or accept these edits and tune again.",
        }
    }
}

impl Obstacle {
    fn new(kind: ObstacleKind, left: usize, message: String) -> Self {
        Self {
            kind,
            left,
            expectations: vec![left],
            case: None,
            message,
            help: kind.help(),
        }
    }

    pub(crate) fn contradiction(left: usize, contradiction: &Contradiction) -> Self {
        let message = format!("{}.", contradiction.message);
        Self {
            expectations: contradiction.expectations.clone(),
            case: Some(contradiction.case.clone()),
            ..Self::new(ObstacleKind::Contradiction, left, message)
        }
    }

    pub(crate) fn blocked(
        brain: &Brain,
        left: usize,
        names: &[String],
        expectation: &Expectation,
        case: &Case,
    ) -> Self {
        let actions = &Definition::of(brain).actions;
        let rows = brain.explain(case).map_or(Vec::new(), |it| it.options);
        let wanted = rows.iter().filter(|row| {
            let action = actions.iter().position(|it| it.name == row.action);
            let mut options = expectation.choose.iter().flatten();
            options.any(|it| {
                Some(it.action) == action
                    && (row.target.is_none() || it.covers(it.action, row.target))
            })
        });
        let reasons = wanted.take(3).map(|row| {
            let because = row
                .because
                .as_deref()
                .unwrap_or("the running action is locked");
            format!(" {} is blocked: {because}.", quoted(&row.action))
        });
        let name = quoted(&names[left]);
        let message = format!(
            "{name} asks for what cannot be chosen.{}",
            String::from_iter(reasons)
        );
        Self {
            case: Some(case.brief(brain)),
            ..Self::new(ObstacleKind::Blocked, left, message)
        }
    }

    pub(crate) fn conflict(
        brain: &Brain,
        left: usize,
        names: &[String],
        others: Vec<usize>,
        vanishing: &[&str],
    ) -> Self {
        let mut message = format!("No edit was found that proves {}", quoted(&names[left]));
        if !others.is_empty() {
            let others = Vec::from_iter(others.iter().map(|&it| quoted(&names[it])));
            message += &format!(" along with {}", others.join(" and "));
        }
        if !vanishing.is_empty() {
            let actions = Vec::from_iter(vanishing.iter().map(|it| quoted(it)));
            message += &format!(" without making {} all but vanish", actions.join(" or "));
        }
        let mut expectations = [others, vec![left]].concat();
        expectations.sort_unstable();
        let failure = || match prove_one(brain, left, Limits::default()).verdict {
            Verdict::Fails { case, .. } => Some(case.brief(brain)),
            _ => None,
        };
        let shared = (expectations.len() > 1).then(|| shared_situation(brain, &expectations));
        Self {
            case: shared.flatten().or_else(failure),
            expectations,
            ..Self::new(ObstacleKind::Conflict, left, message + ".")
        }
    }

    pub(crate) fn undecided(left: usize, names: &[String]) -> Self {
        let name = quoted(&names[left]);
        let message = format!("The prover could not settle {name}, whatever edit was tried.");
        Self::new(ObstacleKind::Undecided, left, message)
    }

    pub(crate) fn mistake(left: usize, names: &[String], mistake: &Mistake) -> Self {
        let message = format!(
            "{} has a mistake: {}.",
            quoted(&names[left]),
            mistake.message()
        );
        Self::new(ObstacleKind::Mistake, left, message)
    }

    pub(crate) fn unfinished(left: usize, names: &[String]) -> Self {
        let message = format!(
            "The search stopped before it had mended {}.",
            quoted(&names[left])
        );
        Self::new(ObstacleKind::Unfinished, left, message)
    }
}
