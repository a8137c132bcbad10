//! Interval arithmetic on `f32`, as the library computes it.
//!
//! Rounding keeps an operation monotonic, so the library's own results at the ends of an interval
//! bound all results between. Only its approximations, such as `exp`, need any slack.

mod operators;
mod response;
#[cfg(test)]
mod tests;

pub(crate) use response::Response;

use appetite::internals::{TINY, flushed};
use std::cmp::{max_by, min_by};

/// Every number from `low` to `high`, with -0 just below 0, and perhaps NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub low: f32,
    pub high: f32,
    pub nan: bool,
}

impl Bounds {
    const NOTHING: Self = Self::new(f32::INFINITY, f32::NEG_INFINITY);
    const EVERY_NUMBER: Self = Self::new(f32::NEG_INFINITY, f32::INFINITY);
    const NAN: Self = Self::NOTHING.or_nan(true);
    pub const UNIT: Self = Self::new(0.0, 1.0);

    pub const fn new(low: f32, high: f32) -> Self {
        let nan = false;
        Self { low, high, nan }
    }

    pub fn exactly(value: f32) -> Self {
        match value.is_nan() {
            true => Self::NAN,
            false => Self::new(value, value),
        }
    }

    /// The bounds of a condition that may be false, true, both or neither.
    pub fn truth(may_fail: bool, may_hold: bool) -> Self {
        match may_fail || may_hold {
            true => Self::new(f32::from(!may_fail), f32::from(may_hold)),
            false => Self::NOTHING,
        }
    }

    /// The value, if the bounds hold only one.
    pub fn single(self) -> Option<f32> {
        match self.nan {
            true => (!self.has_numbers()).then_some(f32::NAN),
            false => (self.low.to_bits() == self.high.to_bits()).then_some(self.low),
        }
    }

    pub fn has_numbers(self) -> bool {
        self.low <= self.high
    }

    /// Whether a condition with these bounds may hold. NaN does not.
    pub fn may_hold(self) -> bool {
        self.low <= -TINY || self.high >= TINY
    }

    pub fn surely_holds(self) -> bool {
        !self.nan && !self.may_be_zero()
    }

    pub fn may_be_zero(self) -> bool {
        self.low < TINY && -TINY < self.high
    }

    /// As an operator reads them.
    pub fn flushed(self) -> Self {
        Self::new(flushed(self.low), flushed(self.high)).or_nan(self.nan)
    }

    fn may_be_infinite(self) -> bool {
        self.low == f32::NEG_INFINITY || self.high == f32::INFINITY
    }

    /// The width, which is always finite so that two widths can be compared.
    pub fn width(self) -> f64 {
        let [low, high] = [self.low, self.high].map(|end| end.clamp(f32::MIN, f32::MAX));
        (f64::from(high) - f64::from(low)).max(0.0)
    }

    /// The largest absolute value within the bounds. Always finite.
    pub fn size(self) -> f64 {
        self.low.abs().max(self.high.abs()).min(f32::MAX).into()
    }

    pub const fn or_nan(self, nan: bool) -> Self {
        let nan = self.nan || nan;
        Self { nan, ..self }
    }

    /// The smallest bounds that hold both.
    pub fn or(self, other: Self) -> Self {
        Self {
            low: min_by(self.low, other.low, f32::total_cmp),
            high: max_by(self.high, other.high, f32::total_cmp),
            nan: self.nan || other.nan,
        }
    }

    /// The part of the bounds from `low` to `high`, without NaN.
    fn within(self, low: f32, high: f32) -> Self {
        let low = max_by(self.low, low, f32::total_cmp);
        let high = min_by(self.high, high, f32::total_cmp);
        match low.total_cmp(&high).is_le() {
            true => Self::new(low, high),
            false => Self::NOTHING,
        }
    }

    /// The value at a fraction of the way. Whole numbers each get an equal stretch of it.
    pub fn along(self, fraction: f64, is_whole: bool) -> f32 {
        let low = f64::from(self.low);
        match is_whole {
            true => ((low + fraction * (self.width() + 1.0)).floor() as f32).min(self.high),
            false => (low + fraction * self.width()) as f32,
        }
    }

    /// Cuts the bounds just after a value below `high`. Gives the end of the lower part, and the start of the upper.
    pub fn cut_after(self, value: f32, is_whole: bool) -> [f32; 2] {
        if !is_whole {
            return [value, after(value)];
        }
        let below = value.min(self.high.next_down()).floor();
        // Adding 0 turns -0 into 0.
        [below, below.next_up().ceil()].map(|end| end + 0.0)
    }

    /// The share of the bounds that lies below a cut.
    pub fn share_below(self, [below, above]: [f32; 2], is_whole: bool) -> f64 {
        let edge = f64::from(below).midpoint(above.into()) - f64::from(self.low);
        match is_whole {
            true => (edge + 0.5) / (self.width() + 1.0),
            false if self.width() > 0.0 => edge / self.width(),
            false => 0.5,
        }
    }

    /// The negative part of the bounds, with -0, and the rest.
    fn by_sign(self) -> [Self; 2] {
        [
            self.within(f32::NEG_INFINITY, -0.0),
            self.within(0.0, f32::INFINITY),
        ]
    }

    /// The image under a monotonic function.
    pub fn through(self, function: impl Fn(f32) -> f32) -> Self {
        if !self.has_numbers() {
            return self;
        }
        let [low, high] = [self.low, self.high].map(|end| Self::exactly(function(end)));
        low.or(high).or_nan(self.nan)
    }

    /// Widens each end, by a share of that end's size and by `least` more.
    fn loosened(self, share: f64, least: f64) -> Self {
        if !self.has_numbers() {
            return self;
        }
        let moved = |end: f32, direction: f64| {
            let end = f64::from(end.clamp(f32::MIN, f32::MAX));
            (end + direction * (end.abs() * share + least)) as f32
        };
        self.or(Self::new(moved(self.low, -1.0), moved(self.high, 1.0)))
    }
}

/// Counts the `f32`s in order, so that a search can halve any interval in 32 steps.
pub(crate) fn rank(value: f32) -> i64 {
    let size = i64::from(value.abs().to_bits());
    if value.is_sign_negative() {
        !size
    } else {
        size
    }
}

/// The number halfway between two others, by [`rank`]. It is below `high`.
pub(crate) fn halfway(low: f32, high: f32) -> f32 {
    match (rank(low) + rank(high)) >> 1 {
        rank @ 0.. => f32::from_bits(rank as u32),
        rank => -f32::from_bits(!rank as u32),
    }
}

/// The very next number. Unlike [`f32::next_up`], this goes from -0 to 0.
pub(crate) fn after(value: f32) -> f32 {
    if rank(value) == -1 {
        0.0
    } else {
        value.next_up()
    }
}
