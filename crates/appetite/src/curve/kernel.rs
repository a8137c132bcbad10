//! A curve's shape, prepared for sampling.

use super::pieces::Pieces;
use super::{Finish, Range, Shape};
use crate::lanes::{Lanes, TINY, math};
use std::f32::consts::LOG2_E;

/// Powers up to this many halves are cheaper, and closer, by multiplying than through logarithms.
const MOST_HALVES: f32 = 16.0;

#[derive(Clone, Debug)]
pub enum Kernel {
    /// y = x, for an x that is known to be in 0..1.
    Line,
    /// Clamps the result of a formula, which the program computes as it does any other expression.
    Clamp,
    /// x to the power of half this number.
    HalfPower(u32),
    Power(f32),
    Logistic(Logistic),
    Bell {
        center: f32,
        width: f32,
    },
    Step(f32),
    Lines(Pieces<2>),
    Cubics(Pieces<4>),
}

#[derive(Clone, Debug)]
pub struct Logistic {
    midpoint: f32,
    /// The steepness, as a factor for a power of two.
    rate: f32,
    lowest: f32,
    scale: f32,
}

impl Kernel {
    pub fn new(shape: &Shape) -> Self {
        match *shape {
            Shape::Line => Self::Line,
            Shape::Formula(_) => Self::Clamp,
            Shape::Power(power) if (power * 2.0).fract() == 0.0 && power * 2.0 <= MOST_HALVES => {
                Self::HalfPower((power * 2.0) as u32)
            }
            Shape::Power(power) => Self::Power(power),
            Shape::Logistic {
                steepness,
                midpoint,
            } => Self::Logistic(Logistic::new(steepness, midpoint)),
            Shape::Bell { center, width } => Self::Bell { center, width },
            Shape::Step(edge) => Self::Step(edge),
            Shape::Points(ref points) => Self::Lines(Pieces::straight(points)),
            Shape::Smooth(ref points) => Self::Cubics(Pieces::smooth(points)),
            Shape::Keys(ref keys) => Self::Cubics(Pieces::keyed(keys)),
        }
    }

    /// Takes an x in 0..1 and gives a y in 0..1, or NaN for NaN.
    #[inline(always)]
    pub fn sample<L: Lanes>(&self, x: L) -> L {
        let (zero, one) = (x.splat(0.0), x.splat(1.0));
        match *self {
            Self::Line => x,
            Self::Clamp => within_unit(x),
            Self::HalfPower(halves) => {
                let mut y = if halves % 2 == 1 { x.sqrt() } else { x };
                for _ in 0..(halves - 1) / 2 {
                    y = y * x;
                }
                y
            }
            Self::Power(power) => (x.ln() * x.splat(power)).exp(),
            Self::Logistic(ref logistic) => {
                ((logistic.raw(x) - x.splat(logistic.lowest)) * x.splat(logistic.scale)).unit()
            }
            Self::Bell { center, width } => {
                let widths = ((x - x.splat(center)) / x.splat(width)).abs();
                let near = widths.lowered_to(x.splat(5.0));
                let (numerator, denominator) =
                    math::exp2_fraction(near * near * x.splat(-0.5 * LOG2_E));
                L::select(near.less(widths), zero, numerator / denominator)
            }
            Self::Step(edge) => L::select(x.less(x.splat(edge)), zero, one).unless_nan(x),
            Self::Lines(ref pieces) => pieces.sample(x),
            Self::Cubics(ref pieces) => pieces.sample(x),
        }
    }
}

impl Logistic {
    fn new(steepness: f32, midpoint: f32) -> Self {
        let rate = -steepness * LOG2_E;
        let mut logistic = Self {
            midpoint,
            rate,
            lowest: 0.0,
            scale: 1.0,
        };
        // Measuring the ends with the very code that samples makes them exactly 0 and, once clamped, 1.
        logistic.lowest = logistic.raw(0.0);
        let rise = logistic.raw(1.0) - logistic.lowest;
        logistic.scale = 1.0 / rise;
        while rise * logistic.scale < 1.0 {
            logistic.scale = logistic.scale.next_up();
        }
        logistic
    }

    #[inline(always)]
    fn raw<L: Lanes>(&self, x: L) -> L {
        let mut exponent = (x - x.splat(self.midpoint)) * x.splat(self.rate);
        if self.rate < -120.0 {
            exponent = exponent
                .raised_to(x.splat(-120.0))
                .lowered_to(x.splat(120.0));
        }
        let (numerator, denominator) = math::exp2_fraction(exponent);
        denominator / (numerator + denominator)
    }
}

impl Finish {
    #[inline(always)]
    pub fn apply<L: Lanes>(self, mut y: L) -> L {
        if self.invert {
            y = y.splat(1.0) - y;
        }
        if self.floor != 0.0 {
            // However 1 - floor rounds, adding floor to it rounds to exactly 1.
            y = y.splat(self.floor) + y.splat(1.0 - self.floor) * y;
        }
        y
    }
}

impl Range {
    #[inline(always)]
    pub fn normalize<L: Lanes>(self, value: L) -> L {
        self.scale(if self.is_narrow() {
            value.flushed()
        } else {
            value
        })
    }

    /// Whether a subnormal value could give an x that is not tiny.
    #[inline(always)]
    pub(crate) fn is_narrow(self) -> bool {
        (self.high - self.low).abs() < 1e-7
    }

    /// As `normalize`, for a range that is not narrow or a value that is flushed.
    #[inline(always)]
    pub(crate) fn scale<L: Lanes>(self, value: L) -> L {
        within_unit(if self == Self::UNIT {
            value
        } else {
            (value - value.splat(self.low)) / value.splat(self.high - self.low)
        })
    }
}

/// Clamped to 0..1, with a plain 0 for -0 and for anything tiny. A NaN stays.
#[inline(always)]
fn within_unit<L: Lanes>(x: L) -> L {
    L::select(x.less(x.splat(TINY)), x.splat(0.0), x).lowered_to(x.splat(1.0))
}
