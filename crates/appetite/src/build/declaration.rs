//! Builders for `[decide]`, inputs and target kinds.

use super::draft::{Draft, flag, meta_setter, number, setters, span, text, unsetters};
use crate::definition::Combine;
use crate::file::COMBINES;
use crate::file::tree::Value;

/// The `[decide]` table.
#[derive(Clone, Debug)]
#[must_use]
pub struct DecideBuilder(pub(super) Draft);

impl DecideBuilder {
    setters! {
        /// The time between an agent's regular turns. 0 is every tick; the default is 0.25.
        interval(seconds: impl Into<f64>) => number;
        /// Draws among the options within this fraction of the best score. 0 to 1; the default is 0.
        variety(fraction: impl Into<f64>) => number;
        /// With `variety`, draws among at most this many options.
        top(count: u32) => number;
        /// How considerations make one number. The default is their product.
        combine(combine: Combine) => combine_name;
        /// Multiplies the running option's score. At least 1; the default is 1.25.
        commitment(factor: impl Into<f64>) => number;
        /// An option must score more than this. The default is 0.
        threshold(score: impl Into<f64>) => number;
        /// How long an option is barred after it failed or timed out. The default is 1.
        retry(seconds: impl Into<f64>) => number;
    }
    unsetters!(without_top => "top");
}

pub(super) fn combine_name(combine: Combine) -> Value {
    let known = COMBINES.iter().find(|(_, known)| *known == combine);
    text(known.map_or("", |(name, _)| name))
}

/// An input, or a field of a target kind.
#[derive(Clone, Debug)]
#[must_use]
pub struct InputBuilder(pub(super) Draft);

impl InputBuilder {
    setters! {
        /// Its usual values, in the game's units. The default is 0 to 1.
        range(low: impl Into<f64>, high: impl Into<f64>) => span;
        /// Its value until the game sets one. The default is the low end of its range.
        default(value: impl Into<f64>) => number;
        /// Whether it is fetched from the game only when it could change the choice.
        lazy(lazy: bool) => flag;
        /// Whether the whole crowd has one value for it. Not for a field or a lazy input.
        shared(shared: bool) => flag;
    }
    meta_setter!();
}

/// A kind of target.
#[derive(Clone, Debug)]
#[must_use]
pub struct KindBuilder(pub(super) Draft);

impl KindBuilder {
    /// Declares a number that each target carries, by its range.
    pub fn field(self, name: &str, low: impl Into<f64>, high: impl Into<f64>) -> Self {
        Self(self.0.set_in("fields", name, span(low, high)))
    }

    /// Declares a field that has more than a range.
    pub fn field_with(self, name: &str, build: impl FnOnce(InputBuilder) -> InputBuilder) -> Self {
        let field = build(InputBuilder(Draft::default()));
        Self(self.0.set_in("fields", name, field.0.into()))
    }

    setters! {
        /// How many agents may claim one target. The default is no limit.
        capacity(count: u32) => number;
        /// Targets farther away than this are not considered.
        within(distance: impl Into<f64>) => number;
        /// Only this many of the nearest usable targets are considered.
        nearest(count: u32) => number;
        /// Whether its ids are the ids of agents.
        agents(agents: bool) => flag;
    }
    meta_setter!();
    unsetters!(without_capacity => "capacity", without_within => "within", without_nearest => "nearest");
}
