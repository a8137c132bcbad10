//! What jobs add to a crowd: waiting orders, parties, the picks of needs, and last uses by target.
//!
//! All of it is kept by agent id, and is empty in a crowd that uses none of it.

mod details;
mod orders;
mod parties;
mod picks;
mod visits;

pub(crate) use details::StartDetails;
pub(crate) use orders::{MOST_ORDERS, Orders, Waiting};
pub(crate) use parties::Parties;
pub use picks::Picks;
pub(crate) use visits::{MOST_VISITS, Visits};

use crate::hash::Map;
use crate::ids::{Kind, Need};
use crate::store::clone_in_place;

#[derive(Default)]
pub(crate) struct Jobs {
    pub orders: Orders,
    pub parties: Parties,
    pub visits: Visits,
    /// The labels that a run started with, where they are not its action's: a guest has none, and brains change.
    pub other_labels: Map<u64, Vec<(Need, Kind)>>,
    /// The agents that accept no invitation for the rest of this tick.
    pub engaged: Map<u64, Engagement>,
}
clone_in_place!(Jobs {
    orders,
    parties,
    visits,
    other_labels,
    engaged
});

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Engagement {
    /// The game has yet to apply what the agent's last run did.
    SitsOut,
    JoinedParty,
    /// One of its orders was started or dropped.
    Ordered,
}

impl Jobs {
    /// Whether any agent's change of option may have more to it than an end and a start.
    #[inline]
    pub fn are_in_use(&self) -> bool {
        !self.orders.is_empty() || !self.parties.is_empty()
    }
}
