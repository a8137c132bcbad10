//! The builders for inputs and target kinds.

use super::draft::{Draft, number, range, text};
use super::{InputBuilder, KindBuilder};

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

impl InputBuilder {
    /// The value until the game sets one. By default, the low end of the range.
    pub fn default(self, value: impl Into<f64>) -> Self {
        Self(self.0.set("default", number(value)))
    }

    /// Which of its `values` it has until the game sets one. By default, the first.
    pub fn default_named(self, name: &str) -> Self {
        Self(self.0.set("default", text(name)))
    }
}
