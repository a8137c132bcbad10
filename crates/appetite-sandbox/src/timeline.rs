//! What one agent did, run by run.

use appetite::{AgentId, Reason};
use std::time::Duration;

/// One agent's first few minutes.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    /// The agent.
    pub agent: AgentId,
    /// The indices in [`Report::actions`](crate::Report::actions) of the actions of the agent's brain.
    pub actions: Vec<usize>,
    /// The runs that started before [`Timeline::LENGTH`], in order.
    pub spans: Vec<Span>,
}

/// One run of an action, from its start to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// The action's index in [`Report::actions`](crate::Report::actions).
    pub action: usize,
    /// When the run started.
    pub start: Duration,
    /// When the run ended, and why. `None` if it is still under way.
    pub end: Option<(Duration, Reason)>,
    /// The score at the start.
    pub score: Option<f32>,
    /// The agent's inputs at the start, in the order of [`Report::inputs`](crate::Report::inputs).
    /// `None` for an input that the agent lacks, or that is lazy and was not fetched.
    pub inputs: Vec<Option<f32>>,
}

impl Timeline {
    /// How much is kept, however long the simulation.
    pub const LENGTH: Duration = Duration::from_secs(240);

    pub(crate) fn follows(&self, agent: AgentId, now: Duration) -> bool {
        agent == self.agent && now < Self::LENGTH
    }

    pub(crate) fn end(&mut self, agent: AgentId, now: Duration, reason: Reason) {
        if let Some(span) = self.spans.last_mut().filter(|_| agent == self.agent) {
            // If the span has ended already, this end belongs to a run that started too late to be kept.
            span.end.get_or_insert((now, reason));
        }
    }
}
