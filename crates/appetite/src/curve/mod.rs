//! Response curves: from an x in 0..1 to a score in 0..1.
#![allow(
    missing_docs,
    reason = "`internals` shares these, but not with the public"
)]

mod kernel;
mod pieces;

pub use kernel::Kernel;

use crate::expr::Expr;

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// `None` for a shape that is written inside a consideration.
    pub name: Option<String>,
    pub shape: Shape,
    pub finish: Finish,
    /// What normalizes the argument when an expression calls this curve.
    pub range: Range,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// y = x
    Line,
    Power(f32),
    Logistic {
        steepness: f32,
        midpoint: f32,
    },
    Bell {
        center: f32,
        width: f32,
    },
    Step(f32),
    Points(Vec<[f32; 2]>),
    Smooth(Vec<[f32; 2]>),
    /// x, y, slope in, slope out
    Keys(Vec<[f32; 4]>),
    Formula(Expr),
}

/// What happens to a shape's y once it is clamped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Finish {
    pub invert: bool,
    pub floor: f32,
}

/// The values that become x = 0 and x = 1. `high - low` is finite and not 0, but may be negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f32,
    pub high: f32,
}

impl Shape {
    /// A curve or a consideration has at most one of these keys.
#[rustfmt::skip]
    pub const KEYS: [&str; 9] = [
        "curve", "power", "logistic", "bell", "step", "points", "smooth", "keys", "formula",
    ];
    /// The most points or keys in one curve.
    pub const MOST_ENTRIES: usize = 256;
}

impl Range {
    pub const UNIT: Self = Self {
        low: 0.0,
        high: 1.0,
    };
}
