//! Builders for `[decide]`, inputs and target kinds.

use super::draft::{Draft, range};

/// The `[decide]` table.
#[derive(Clone, Debug)]
#[must_use]
pub struct DecideBuilder(pub(crate) Draft);

/// An input, or a field of a target kind.
#[derive(Clone, Debug)]
#[must_use]
pub struct InputBuilder(pub(crate) Draft);

/// A kind of target.
#[derive(Clone, Debug)]
#[must_use]
pub struct KindBuilder(pub(crate) Draft);

impl KindBuilder {
    /// Declares a number that each target carries, by its range.
    pub fn field(self, name: &str, low: impl Into<f64>, high: impl Into<f64>) -> Self {
        Self(self.0.set_in("fields", name, range(low, high)))
    }

    /// Declares a field that has more than a range.
    pub fn field_with(self, name: &str, build: impl FnOnce(InputBuilder) -> InputBuilder) -> Self {
        let field = build(InputBuilder(Draft::default()));
        Self(self.0.set_in("fields", name, field.0.into()))
    }
}
