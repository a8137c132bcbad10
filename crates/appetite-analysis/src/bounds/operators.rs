//! What each operator of an expression may give, when its operands are only bounded.

use super::Bounds;
use appetite::internals::{Binary, Unary};
use std::f64::consts::TAU;

/// How far the library's `exp` and `ln` may stray from being monotonic, as a share of their result.
pub(super) const SLACK: f64 = 1e-6;
/// The same for `^`, whose error grows with the logarithm of its result.
const POWER_SLACK: f64 = 3e-4;
/// More than twice the error of the library's `sin` and `cos`, for angles up to the next.
const SINE_SLACK: f64 = 1e-6;
const LARGEST_ANGLE: f64 = 1e5;
/// Below this, numbers lose their precision.
pub(super) const IMPRECISE: f64 = f32::MIN_POSITIVE as f64;

impl Bounds {
    pub fn unary(self, operator: Unary) -> Self {
        self.flushed().unary_of_flushed(operator)
    }

    fn unary_of_flushed(self, operator: Unary) -> Self {
        let apply = |value| operator.apply(value);
        if let Some(value) = self.single() {
            return Self::exactly(apply(value));
        }
        let not_negative = || self.within(-0.0, f32::INFINITY).or_nan(self.low < 0.0);
        let numbers = match operator {
            Unary::Negate => self.through(apply),
            Unary::Not => Self::truth(self.may_hold(), self.may_be_zero()),
            Unary::Abs => Self::union(self.by_sign().map(|part| part.through(apply))),
            Unary::Sqrt => not_negative().through(apply),
            Unary::Ln => not_negative().through(apply).loosened(SLACK, 0.0),
            Unary::Floor => self.through(apply),
            Unary::Sin => self.wave(apply, 0.25),
            Unary::Cos => self.wave(apply, 0.0),
            Unary::Exp => {
                let [below, above] = self
                    .by_sign()
                    .map(|part| part.through(apply).loosened(SLACK, IMPRECISE));
                below.within(0.0, 1.0).or(above.within(1.0, f32::INFINITY))
            }
        };
        numbers.or_nan(self.nan)
    }

    /// Bounds a binary operator. Of the comparisons only `<` is precise, so the graph writes the rest with `<`.
    pub fn binary(self, operator: Binary, other: Self) -> Self {
        let a = self.flushed();
        let b = other.flushed();
        if let (Some(a), Some(b)) = (a.single(), b.single()) {
            return Self::exactly(operator.apply(a, b));
        }
        let numbers = match operator {
            Binary::And => {
                let nan = a.nan && (b.nan || b.may_hold()) || b.nan && a.may_hold();
                let may_fail = a.may_be_zero() || b.may_be_zero();
                return Self::truth(may_fail, a.may_hold() && b.may_hold()).or_nan(nan);
            }
            Binary::Or => {
                let not = |side: Self| side.unary(Unary::Not);
                return not(not(a).binary(Binary::And, not(b)));
            }
            _ if !a.has_numbers() || !b.has_numbers() => Self::NOTHING,
            Binary::Less => Self::truth(a.high >= b.low, a.low < b.high),
            Binary::Add | Binary::Subtract => a.corners(operator, b),
            Binary::Multiply => a.corners(operator, b).or_nan(
                a.may_be_zero() && b.may_be_infinite() || a.may_be_infinite() && b.may_be_zero(),
            ),
            Binary::Divide => Self::union(b.by_sign().map(|part| a.corners(operator, part)))
                .or_nan(a.may_be_zero() && b.may_be_zero()),
            Binary::Power => a.power(b),
            Binary::Modulo => a.modulo(b),
            Binary::Min | Binary::Max => {
                // Between two zeros the first is picked, whatever their signs.
                let picked = a.corners(operator, b);
                match picked.may_be_zero() {
                    true => picked.or(a.within(-0.0, 0.0)).or(b.within(-0.0, 0.0)),
                    false => picked,
                }
            }
            Binary::LessOrEqual
            | Binary::Greater
            | Binary::GreaterOrEqual
            | Binary::Equal
            | Binary::NotEqual => Self::UNIT,
        };
        numbers.or_nan(a.nan || b.nan)
    }

    /// `if(self, yes, no)`
    pub fn branch(self, yes: Self, no: Self) -> Self {
        let taken = [(self.may_hold(), yes), (self.may_be_zero(), no)];
        Self::union(taken.map(|(may, side)| if may { side } else { Self::NOTHING }))
            .or_nan(self.nan)
    }

    pub fn holds(self) -> Self {
        Self::truth(!self.surely_holds(), self.may_hold())
    }

    pub fn is_finite(self) -> Self {
        let finite = self.within(f32::MIN, f32::MAX);
        Self::truth(self.nan || self.may_be_infinite(), finite.has_numbers())
    }

    pub(super) fn union(parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().fold(Self::NOTHING, Self::or)
    }

    /// Bounds an operator that is monotonic in each operand.
    fn corners(self, operator: Binary, other: Self) -> Self {
        self.corners_of(|a, b| operator.apply(a, b), other)
    }

    pub(super) fn corners_of(self, function: impl Fn(f32, f32) -> f32, other: Self) -> Self {
        if !self.has_numbers() || !other.has_numbers() {
            return Self::NOTHING;
        }
        let corner = |a, b| match function(a, b) {
            // Beside such a corner as ∞ - ∞ or 0 × ∞, anything can happen.
            value if f32::is_nan(value) => Self::EVERY_NUMBER.or_nan(true),
            value => Self::new(value, value),
        };
        let side = |a| corner(a, other.low).or(corner(a, other.high));
        side(self.low).or(side(self.high))
    }

    /// Bounds a sine wave whose crest is at this fraction of a turn.
    fn wave(self, apply: impl Fn(f32) -> f32, crest: f64) -> Self {
        if self.size() > LARGEST_ANGLE {
            return Self::new(-1.0, 1.0).or_nan(self.may_be_infinite());
        }
        let [from, to] = [self.low, self.high].map(|end| f64::from(end) / TAU);
        let passed = [(crest, 1.0), (crest + 0.5, -1.0)]
            .into_iter()
            .filter(|(turn, _)| (from - turn).ceil() <= to - turn);
        let extremes = Self::union(passed.map(|(_, height)| Self::exactly(height)));
        let ends = self.through(apply).loosened(0.0, SINE_SLACK);
        ends.or(extremes).within(-1.0, 1.0)
    }

    fn modulo(self, divisor: Self) -> Self {
        // Within the library's remainder, a tiny quotient is not flushed.
        let times = self.binary(Binary::Divide, divisor).through(f32::floor);
        let rest = self.binary(Binary::Subtract, times.binary(Binary::Multiply, divisor));
        // The library mends only a rest that is not between 0 and the divisor.
        if 0.0 <= rest.low && rest.high < divisor.low || divisor.high < rest.low && rest.high <= 0.0
        {
            return rest;
        }
        let low = if divisor.low < 0.0 {
            divisor.low.next_up()
        } else {
            0.0
        };
        let high = if divisor.high > 0.0 {
            divisor.high.next_down()
        } else {
            0.0
        };
        let nan = self.may_be_infinite() || divisor.may_be_infinite() || divisor.may_be_zero();
        Self::new(low, high).or_nan(nan)
    }

    fn power(self, exponent: Self) -> Self {
        let fixed = exponent.single();
        let whole = fixed.map(|exponent| exponent.floor() == exponent);
        // Such powers are multiplied out, or are a square root, so they are monotonic.
        let exact = fixed.is_some_and(|it| it == 0.5 || whole == Some(true) && it.abs() < 32.0);
        let size = |base: Self| {
            let size = base.unary(Unary::Abs).corners(Binary::Power, exponent);
            match exact {
                true => size,
                false => size
                    .loosened(POWER_SLACK, IMPRECISE)
                    .within(0.0, f32::INFINITY),
            }
        };
        let [negative, positive] = self.by_sign();
        let signed = |size: Self| size.through(|size| -size);
        let of_negative = match whole {
            Some(true) if fixed.is_some_and(|exponent| (exponent % 2.0).abs() == 1.0) => {
                signed(size(negative))
            }
            Some(true) => size(negative),
            Some(false) => {
                let real = [-0.0, f32::NEG_INFINITY].map(|base| size(negative.within(base, base)));
                Self::union(real).or_nan(self.low < 0.0)
            }
            None => size(negative)
                .or(signed(size(negative)))
                .or_nan(self.low < 0.0),
        };
        size(positive).or(of_negative)
    }
}
