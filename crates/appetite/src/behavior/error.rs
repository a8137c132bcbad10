//! What can be amiss between a brain and the code that serves it.

use crate::{AgentId, Error};

/// A mistake in what a [`Director`](super::Director) was given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its description")]
pub enum DirectorError {
    #[error(transparent)]
    Crowd(#[from] Error),
    #[error("agent {agent} has no behaviour for `{action}`: add one, or switch the action off")]
    NoBehavior { agent: AgentId, action: String },
    #[error(
        "the behaviour for `{action}` takes a `{wanted}`, and agent {agent} has none for it: \
         add a generator of such payloads for the action's target kind, or take `()`"
    )]
    NoPayload {
        agent: AgentId,
        action: String,
        wanted: &'static str,
    },
    #[error(
        "goals of the kind `{kind}` carry a `{known}`, not a `{given}`: \
         use one type for all the generators and considerations of a kind"
    )]
    MixedPayloads {
        kind: String,
        known: &'static str,
        given: &'static str,
    },
    #[error(
        "no brain has a lazy `{0}`, so nothing would ask for it: declare it with `lazy = true`"
    )]
    NotLazy(String),
}
