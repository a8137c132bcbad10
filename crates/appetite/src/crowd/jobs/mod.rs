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
use crate::store::{Lists, clone_in_place};

#[derive(Default)]
pub(crate) struct Jobs {
    pub orders: Orders,
    pub parties: Parties,
    pub visits: Visits,
    /// The labels that each run started with, with their places and kinds. The picks are among the agent's further claims.
    pub labels: Lists<u64, Need, (u8, Kind)>,
    /// The agents that accept no invitation for the rest of this tick.
    pub engaged: Map<u64, Engagement>,
}
clone_in_place!(Jobs {
    orders,
    parties,
    visits,
    labels,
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
        !self.orders.is_empty() || !self.parties.is_empty() || self.labels.len() > 0
    }
}
