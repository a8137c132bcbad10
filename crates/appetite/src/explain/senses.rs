//! Why a target is not seen, and what a measure is made of.

use crate::ids::TargetId;
use std::fmt;

/// Whether an agent would see a shared target if it looked now.
///
/// It displays as a sentence, such as `intruder 9 is not in sight: it is 24 away, and the agent sees 20`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExplainedSight {
    /// The name of the target's kind.
    pub kind: String,
    /// The target's id.
    pub target: TargetId,
    /// To where the target truly is.
    pub distance: f32,
    /// `None` if it is in sight.
    pub unseen: Option<Unseen>,
    /// The same in words. For a target in sight: how soon the agent is fully aware of it.
    pub because: String,
}

/// Why a target is not in sight. Where several apply, the first listed here gets the blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unseen {
    /// It is beyond `range`.
    TooFar,
    /// It is beyond `near`, and not within `angle`.
    OutsideCone,
    /// `when` does not hold.
    When,
}

/// A measured input or field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExplainedMeasure {
    /// The name of the input or the field.
    pub name: String,
    /// The name of the kind that it is measured over.
    pub over: String,
    /// What it comes to.
    pub value: f32,
    /// How many targets count.
    pub count: usize,
    /// Up to three targets that contribute most, each with its term, the greatest contribution first.
    pub contributors: Vec<(TargetId, f32)>,
}

impl Unseen {
    /// The word for it in the docs and in JSON, such as `too_far`.
    pub fn name(self) -> &'static str {
        match self {
            Self::TooFar => "too_far",
            Self::OutsideCone => "outside_cone",
            Self::When => "when",
        }
    }
}

impl fmt::Display for ExplainedSight {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            kind,
            target,
            because,
            ..
        } = self;
        let not = if self.unseen.is_some() { "not " } else { "" };
        write!(formatter, "{kind} {target} is {not}in sight: {because}")
    }
}

impl fmt::Display for ExplainedMeasure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            name,
            over,
            value,
            count,
            ..
        } = self;
        write!(formatter, "{name} is {value}, over {count} {over:?}")?;
        for (place, (target, term)) in self.contributors.iter().enumerate() {
            let separator = if place == 0 { ':' } else { ',' };
            write!(formatter, "{separator} {term} from {over} {target}")?;
        }
        Ok(())
    }
}
