//! The builders for inputs and target kinds.

use super::draft::{Draft, expression, number, range, text};
use super::{Expression, InputBuilder, KindBuilder, SightBuilder};

impl KindBuilder {
    /// Declares or amends how agents see these targets.
    pub fn sight(self, build: impl FnOnce(SightBuilder) -> SightBuilder) -> Self {
        Self(self.0.edit("sight", |old| build(SightBuilder(old)).0))
    }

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

impl InputBuilder {
    /// With `over`: must hold of a target for it to count. This is the file's `where`.
    pub fn only_where(self, condition: impl Into<Expression>) -> Self {
        Self(self.0.set("where", expression(condition)))
    }

    /// The value until the game sets one. By default, the low end of the range.
    pub fn default(self, value: impl Into<f64>) -> Self {
        Self(self.0.set("default", number(value)))
    }

    /// Which of its `values` it has until the game sets one. By default, the first.
    pub fn default_named(self, name: &str) -> Self {
        Self(self.0.set("default", text(name)))
    }
}
