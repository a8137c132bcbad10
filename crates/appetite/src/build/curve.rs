//! Builders for named curves and for considerations.

use super::draft::{expression, number, text};
use super::{ConsiderationBuilder, CurveBuilder, Expression};

impl ConsiderationBuilder {
    /// What the consideration reads. By default, what its label names.
    pub fn input(self, input: impl Into<Expression>) -> Self {
        Self(self.0.set("input", expression(input)))
    }

    /// Uses a named curve, such as the built-in `rising` or `falling`.
    pub fn curve(self, name: &str) -> Self {
        Self(self.0.set("curve", text(name)))
    }
}

macro_rules! shapes_of_two_numbers {
    ($($builder:ident),+) => {$(
        impl $builder {
            /// Shapes the curve as an S. A file's defaults are 10 and 0.5.
            pub fn logistic(self, steepness: impl Into<f64>, midpoint: impl Into<f64>) -> Self {
                let draft = self.0.set_in("logistic", "steepness", number(steepness));
                Self(draft.set_in("logistic", "midpoint", number(midpoint)))
            }

            /// Shapes the curve as a bell. A file's defaults are 0.5 and 0.15.
            pub fn bell(self, center: impl Into<f64>, width: impl Into<f64>) -> Self {
                let draft = self.0.set_in("bell", "center", number(center));
                Self(draft.set_in("bell", "width", number(width)))
            }
        }
    )+};
}

shapes_of_two_numbers!(CurveBuilder, ConsiderationBuilder);
