//! Why a command or a question was refused.

use crate::file::{listed, nearest, quoted};
use crate::ids::{AgentId, TargetId};
use std::fmt;
use std::sync::Arc;

/// A refused command, which has changed nothing.
#[derive(Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its description")]
pub enum Error {
    #[error("there is no agent {0}: it was never spawned, or has been despawned")]
    UnknownAgent(AgentId),
    #[error("there is already an agent {0}: despawn it first, or pick another id")]
    AgentExists(AgentId),
    #[error("the id {} is reserved for \"none\": pick a lower one", u64::MAX)]
    ReservedId,
    #[error(transparent)]
    UnknownName(Box<UnknownName>),
    #[error("no brain of this crowd has the {0} of this handle")]
    UnknownHandle(&'static str),
    #[error("there is already a brain named `{0}`: reload it, or give this one another name")]
    BrainExists(Arc<str>),
    #[error("the brain `{0}` still has agents, {1} in all: despawn or swap them first")]
    BrainInUse(Arc<str>, usize),
    #[error("the input `{0}` is shared: set it for the whole crowd, not for one agent")]
    SharedInput(Arc<str>),
    #[error(
        "the input `{0}` is not shared: set it for one agent, or declare it with `shared = true`"
    )]
    NotShared(Arc<str>),
    #[error("the target kind `{0}` has no field `{1}`: declare it under the kind's `fields`")]
    FieldNotInKind(Arc<str>, Arc<str>),
    #[error("the brain of agent {0} has no `{1}`")]
    NotInBrain(AgentId, Arc<str>),
    #[error("a position must be finite")]
    PositionNotFinite,
    #[error("a facing must be finite, and not all zeros")]
    BadFacing,
    #[error("`{0}` is measured: the crowd works it out, so the game cannot set it")]
    Measured(Arc<str>),
    #[error(
        "no brain remembers a `{0}`, so nobody can hear of one: give that kind `forget` or `sight`"
    )]
    NotRemembered(Arc<str>),
    #[error("the brain of agent {0} has no `sight` for a `{1}`")]
    NoSight(AgentId, Arc<str>),
    #[error("`awareness` must be above 0 and at most 1")]
    BadAwareness,
    #[error("a radius must be a number")]
    BadRadius,
    #[error("the points of the grid `{0}` cannot be moved: leave the position out")]
    PointMoved(Arc<str>),
    #[error(
        "the grid `{0}` has no point with the id {1}: ask for the point that is nearest to a position"
    )]
    NotAPoint(Arc<str>, TargetId),
    #[error(
        "the crowd's brains would disagree on `{0}`: give that kind the same `grid` and `plane` in each. A grid that several brains share cannot be changed by reloading them one by one"
    )]
    GridsDiffer(Arc<str>),
    #[error("the distance of the `{0}` with the id {1} must be 0 or more")]
    NegativeDistance(Arc<str>, TargetId),
    #[error("the action `{0}` needs a target")]
    TargetNeeded(Arc<str>),
    #[error("the action `{0}` takes no target")]
    TargetNotTaken(Arc<str>),
    #[error("the agent knows no `{0}` with the id {1}: add it as a target first")]
    UnknownTarget(Arc<str>, TargetId),
    #[error("the `{0}` with the id {1} has no room")]
    NoRoom(Arc<str>, TargetId),
    #[error("agent {0} is idle, and a claim lasts only as long as an action")]
    Idle(AgentId),
    #[error("agent {0} has 256 orders waiting: let it work some off, or cancel them")]
    TooManyOrders(AgentId),
    #[error("an order's priority must be finite")]
    PriorityNotFinite,
    #[error("a tick lasts from 0 to 1e6 seconds")]
    TickTooLong,
    #[error("a bar lasts from 0 to 1e6 seconds")]
    BarTooLong,
    #[error("this tick would take the clock past 2^62 nanoseconds, about 146 years")]
    EndOfTime,
}

/// The message, since this is what `unwrap` and a `main` that fails print.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// A name that no brain declares, and what may have been meant.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("there is no {noun} `{name}`: {help}")]
pub struct UnknownName {
    noun: &'static str,
    name: String,
    help: String,
}

impl UnknownName {
    /// The name as it was given.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Error {
    #[cold]
    pub(crate) fn unknown<'a>(
        noun: &'static str,
        name: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        let help = match nearest(name, known.clone()) {
            Some(nearest) => format!("did you mean {}?", quoted(nearest)),
            None if known.clone().next().is_none() => "none is declared".into(),
            None => format!("pick from {}", listed(known)),
        };
        Self::UnknownName(Box::new(UnknownName {
            noun,
            name: name.into(),
            help,
        }))
    }
}
