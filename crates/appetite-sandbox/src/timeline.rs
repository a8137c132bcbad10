//! What one agent did, run by run.

use appetite::{AgentId, Reason};
use std::time::Duration;

/// One agent's first few minutes.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    /// Whose it is.
    pub agent: AgentId,
    /// The places in [`Report::actions`](crate::Report::actions) of those that its brain has.
    pub actions: Vec<usize>,
    /// The runs that started before [`Timeline::LENGTH`], in order.
    pub spans: Vec<Span>,
}

/// One run of an action, from its start to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// The action's place in [`Report::actions`](crate::Report::actions).
    pub action: usize,
    /// When it started.
    pub start: Duration,
    /// When it ended, and why. `None` if it is still running.
    pub end: Option<(Duration, Reason)>,
    /// The score that it started with.
    pub score: Option<f32>,
    /// The agent's inputs at the start, in the order of [`Report::inputs`](crate::Report::inputs).
    /// `None` for one that it lacks, or that is lazy and was not fetched.
    pub inputs: Vec<Option<f32>>,
}

impl Timeline {
    /// How much is kept, however long the simulation.
    pub const LENGTH: Duration = Duration::from_secs(240);

    pub(crate) fn new(agent: AgentId) -> Self {
        Self {
            agent,
            actions: Vec::new(),
            spans: Vec::new(),
        }
    }

    pub(crate) fn follows(&self, agent: AgentId, now: Duration) -> bool {
        agent == self.agent && now < Self::LENGTH
    }

    pub(crate) fn end(&mut self, agent: AgentId, now: Duration, reason: Reason) {
        if let Some(span) = self.spans.last_mut().filter(|_| agent == self.agent) {
            // If it has an end already, this one is of a run that started too late to be kept.
            span.end.get_or_insert((now, reason));
        }
    }
}
