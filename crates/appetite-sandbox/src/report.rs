//! What a simulation's agents did.

use crate::dithers::Dither;
use crate::timeline::Timeline;
use crate::world::{Fact, Title};
use appetite::Reason;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

/// A summary of a simulation, whatever its world.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// What to call the world and its agents.
    pub title: Title,
    /// What the world counted for itself.
    pub facts: Vec<Fact>,
    /// How many agents there are.
    pub agents: usize,
    /// How much of the world's time has passed.
    pub length: Duration,
    /// Every action of every brain, started or not, in file order.
    pub actions: Vec<ActionReport>,
    /// The part of all agents' time in which no action ran. With the actions' shares, it makes 1.
    pub nothing_share: f64,
    /// Every input of every brain, in file order.
    pub inputs: Vec<InputReport>,
    /// How many starts were dithers.
    pub dithers: u64,
    /// The first dithers, up to [`Dither::KEPT`].
    pub first_dithers: Vec<Dither>,
    /// How the first agent began. `None` if there are no agents.
    pub timeline: Option<Timeline>,
}

/// How one action went, over all agents.
#[derive(Clone, Debug, PartialEq)]
pub struct ActionReport {
    /// The action's name.
    pub name: String,
    /// How often the action started.
    pub starts: u64,
    /// The action's share of all agents' time, from 0 to 1.
    pub share: f64,
    /// The middle length of the runs that have ended, or the shorter of the middle two.
    pub median: Option<Duration>,
    /// How often the action ended for each reason.
    pub ends: BTreeMap<Reason, u64>,
    /// How many orders for the action were dropped before they could start.
    pub dropped: u64,
}

/// How far one input went, over all agents.
#[derive(Clone, Debug, PartialEq)]
pub struct InputReport {
    /// The input's name.
    pub name: String,
    /// The range that the brain declares.
    pub range: RangeInclusive<f32>,
    /// The names of its values, each of which stands for its index. Empty for a plain number, or if brains differ on them.
    pub values: Vec<String>,
    /// The lowest and highest values at any tick. `None` if the input was never a number.
    pub extremes: Option<RangeInclusive<f32>>,
}

impl Report {
    /// The action of this name.
    pub fn action(&self, name: &str) -> Option<&ActionReport> {
        self.actions.iter().find(|action| action.name == name)
    }

    /// The value of the world's fact of this name.
    pub fn fact(&self, name: &str) -> Option<f64> {
        let fact = self.facts.iter().find(|fact| fact.name == name)?;
        Some(fact.value)
    }

    /// How many starts there were in all.
    pub fn starts(&self) -> u64 {
        self.actions.iter().map(|action| action.starts).sum()
    }
}
