//! Our own `exp`, `ln`, `pow`, sine and remainder, since each system's differ in their last bits.

use super::{Lanes, TINY};
use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_PI, LOG2_E};

const EXPONENT_BIAS: u32 = 127;
/// Adding 1.5 × 2²³ rounds a small number to a whole one, and leaves that in the lowest bits.
/// With the bias added too, those bits are the exponent of that power of two.
const ROUNDER: f32 = 12_582_912.0 + EXPONENT_BIAS as f32;

/// ln 2 in two parts. The first has few bits, so its product with an exponent is exact.
const LN_2_HIGH: f32 = 355.0 / 512.0;
const LN_2_LOW: f32 = -2.121_944_4e-4;

/// 2ᵗ as a numerator and a denominator, for t in -120..120: within 7e-7 of its value, and exactly 1 at 0.
///
/// This is much cheaper than [`exp`] for a curve that has to divide anyway.
#[inline(always)]
pub(crate) fn exp2_fraction<L: Lanes>(t: L) -> (L, L) {
    // A Padé approximant, with its two constants fitted for the least worst error over -0.5..0.5.
    const EVEN: f32 = 25.038_986;
    const ODD: f32 = 8.677_797;
    let rounded = t + t.splat(ROUNDER);
    let rest = t - (rounded - t.splat(ROUNDER));
    let even = rest * rest + t.splat(EVEN);
    let odd = rest * t.splat(ODD);
    ((even + odd) * rounded.shift_into_exponent(), even - odd)
}

#[inline(always)]
pub(super) fn exp<L: Lanes>(value: L) -> L {
    const TAYLOR: [f32; 6] = [1. / 2., 1. / 6., 1. / 24., 1. / 120., 1. / 720., 1. / 5040.];
    let rounder = value.splat(ROUNDER);
    // Beyond these the result is 0 or ∞ anyway.
    let value = value
        .raised_to(value.splat(-105.0))
        .lowered_to(value.splat(89.0));
    let whole = (value * value.splat(LOG2_E) + rounder) - rounder;
    let rest = (value - whole * value.splat(LN_2_HIGH)) - whole * value.splat(LN_2_LOW);
    let near_one = (polynomial(rest, TAYLOR) * (rest * rest) + rest) + value.splat(1.0);
    // Scaling in two halves reaches the subnormal numbers and ∞, which no one exponent can name.
    let half = whole * value.splat(0.5) + rounder;
    let other_half = (whole - (half - rounder)) + rounder;
    near_one * half.shift_into_exponent() * other_half.shift_into_exponent()
}

/// A tiny value counts as 0.
#[inline(always)]
pub(super) fn ln<L: Lanes>(value: L) -> L {
    const SERIES: [f32; 4] = [2. / 3., 2. / 5., 2. / 7., 2. / 9.];
    const TWO_TO_23: f32 = 8_388_608.0;
    let one = value.splat(1.0);

    // Split it into 2 ^ exponent × mantissa, with the mantissa between √½ and √2.
    let offset = 1f32.to_bits() - FRAC_1_SQRT_2.to_bits();
    let mantissa = value.extract(offset, 0, 0x7F_FFFF, FRAC_1_SQRT_2.to_bits());
    let exponent = value.extract(offset, 23, 0xFF, TWO_TO_23.to_bits())
        - value.splat(TWO_TO_23 + EXPONENT_BIAS as f32);

    // ln m = 2 atanh((m - 1) / (m + 1))
    let ratio = (mantissa - one) / (mantissa + one);
    let square = ratio * ratio;
    let small = polynomial(square, SERIES) * (square * ratio) + exponent * value.splat(LN_2_LOW);
    let result = (small + (ratio + ratio)) + exponent * value.splat(LN_2_HIGH);

    let result = L::select(value.is_finite(), result, value);
    let result = L::select(
        value.less(value.splat(TINY)),
        value.splat(f32::NEG_INFINITY),
        result,
    );
    L::select(
        value.at_most(value.splat(-TINY)),
        value.splat(f32::NAN),
        result,
    )
}

/// `base ^ exponent`, with the special cases of C's `pow`, except that a NaN always passes through.
#[inline(always)]
pub(super) fn pow<L: Lanes>(base: L, exponent: L) -> L {
    let (zero, one, half) = (base.splat(0.0), base.splat(1.0), base.splat(0.5));
    let size = base.abs();
    let whole = exponent.floor().equals(exponent);

    // Designers compare the likes of 2 ^ 3 and 9 ^ 0.5 for equality, so those must come out exact.
    let mut product = one;
    let mut square = size;
    let mut left = exponent.abs();
    for _ in 0..5 {
        let halved = (left * half).floor();
        product = product * L::select((halved + halved).less(left), square, one);
        square = square * square;
        left = halved;
    }
    let product = L::select(exponent.less(zero), one / product.flushed(), product);
    let result = L::select(
        whole & left.equals(zero),
        product,
        (exponent * size.ln()).exp(),
    );
    let result = L::select(exponent.equals(half), size.sqrt(), result);
    let result = L::select(size.equals(one), one, result);

    // Dividing tells -0 from 0.
    let negative = base.less(zero) | (one / base).less(zero);
    let odd = whole & (exponent * half).floor().less(exponent * half);
    let result = L::select(negative & odd, result * base.splat(-1.0), result);
    let imaginary = base.less(zero) & base.is_finite() & !whole;
    L::select(
        imaginary | base.is_nan() | exponent.is_nan(),
        base.splat(f32::NAN),
        result,
    )
}

/// The sine of an angle plus a whole number of quarter turns: within 2e-7 for angles up to 100,000, and never beyond ±1.
#[inline(always)]
pub(super) fn sine<L: Lanes>(angle: L, quarters: f32) -> L {
    /// π / 2 in parts. All but the last have 8 bits, so their products with up to 2¹⁶ quarter turns are exact.
    const QUARTER_TURN: [f32; 4] = [
        201.0 / 128.0,
        253.0 / 524_288.0,
        85.0 / 67_108_864.0,
        9.920_936e-10,
    ];
    const SINE: [f32; 4] = [-1. / 6., 1. / 120., -1. / 5040., 1. / 362_880.];
    const COSINE: [f32; 5] = [1., -1. / 2., 1. / 24., -1. / 720., 1. / 40_320.];
    let (one, half) = (angle.splat(1.0), angle.splat(0.5));
    let turned = (angle * angle.splat(FRAC_2_PI) + half).floor();
    let mut rest = angle;
    for part in QUARTER_TURN {
        rest = rest - turned * angle.splat(part);
    }
    let rest = rest.raised_to(angle.splat(-1.0)).lowered_to(one);
    let square = rest * rest;

    let quarter = turned + angle.splat(quarters);
    let half_turn = (quarter * half).floor();
    let size = L::select(
        (half_turn + half_turn).less(quarter),
        polynomial(square, COSINE),
        polynomial(square, SINE) * (square * rest) + rest,
    );
    let is_negative = (half_turn * half).floor().less(half_turn * half);
    L::select(is_negative, angle.splat(0.0) - size, size)
}

/// The remainder, from 0 up to `b`, which is left out. Exact for whole numbers below 2²³.
#[inline(always)]
pub(super) fn modulo<L: Lanes>(a: L, b: L) -> L {
    let zero = a.splat(0.0);
    let rest = a - (a / b).floor() * b;
    // Rounding can put it just outside, at either end.
    let is_opposed = |rest: L| rest.less(zero) & zero.less(b) | zero.less(rest) & b.less(zero);
    let rest = L::select(is_opposed(rest), rest + b, rest);
    L::select(is_opposed(rest) | b.abs().at_most(rest.abs()), zero, rest)
}

/// Coefficients go from the constant upward.
#[inline(always)]
fn polynomial<L: Lanes, const N: usize>(x: L, coefficients: [f32; N]) -> L {
    let mut sum = x.splat(coefficients[N - 1]);
    for index in (0..N - 1).rev() {
        sum = sum * x + x.splat(coefficients[index]);
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    fn between(low: f32, high: f32) -> impl Iterator<Item = f32> {
        (0..=100_000).map(move |step| low + (high - low) * (step as f32 / 100_000.0))
    }

    #[track_caller]
    fn check(got: f32, want: f64, tolerance: f64) {
        let error = (f64::from(got) - want).abs();
        assert!(
            error <= tolerance * want.abs() + 2e-45,
            "{got} is not {want}"
        );
    }

    #[test]
    fn each_function_is_close_to_its_definition() {
        for x in between(-120.0, 120.0) {
            let (numerator, denominator) = exp2_fraction(x);
            check(numerator / denominator, f64::from(x).exp2(), 7e-7);
        }
        for x in between(-104.0, 88.7) {
            check(exp(x), f64::from(x).exp(), 2e-7);
        }
        for x in between(-99.0, 127.9)
            .map(f32::exp2)
            .chain(between(0.5, 2.0))
        {
            check(ln(x), f64::from(x).ln(), 3e-7);
        }
        for (base, exponent) in between(0.01, 100.0).zip(between(-9.0, 9.0)) {
            check(
                pow(base, exponent),
                f64::from(base).powf(exponent.into()),
                1e-5,
            );
        }
    }

    #[test]
    fn sines_are_close_and_bounded() {
        for x in between(-7.0, 7.0).chain(between(-1e5, 1e5)) {
            let (sin, cos) = f64::from(x).sin_cos();
            assert!((f64::from(sine(x, 0.0)) - sin).abs() < 2e-7, "sin({x})");
            assert!((f64::from(sine(x, 1.0)) - cos).abs() < 2e-7, "cos({x})");
        }
        for x in between(0.0, 127.9).map(f32::exp2) {
            assert!(
                sine(x, 0.0).abs() <= 1.0 && sine(-x, 1.0).abs() <= 1.0,
                "{x}"
            );
        }
        assert_eq!([sine(0.0, 0.0), sine(0.0, 1.0)], [0.0, 1.0]);
        assert!(sine(f32::INFINITY, 0.0).is_nan() && sine(f32::NAN, 1.0).is_nan());
    }

    /// Proofs about `logistic` and `bell` curves rest on this.
    #[test]
    #[ignore = "tries every f32, which takes minutes: `cargo xtask test math` runs it"]
    fn exp2_fraction_is_close_everywhere() {
        for size in (0..=120_f32.to_bits()).map(f32::from_bits) {
            for x in [size, -size] {
                let (numerator, denominator) = exp2_fraction(x);
                check(numerator / denominator, f64::from(x).exp2(), 1e-6);
            }
        }
    }

    #[test]
    fn special_values_are_exact() {
        const INFINITY: f32 = f32::INFINITY;
        assert_eq!(
            [0.0, -INFINITY, 89.0, INFINITY].map(exp),
            [1.0, 0.0, INFINITY, INFINITY]
        );
        assert_eq!(
            [1.0, 0.0, -0.0, 1e-31, -1e-40, INFINITY].map(ln),
            [0.0, -INFINITY, -INFINITY, -INFINITY, -INFINITY, INFINITY]
        );
        assert!(
            [ln(-1.0), ln(-INFINITY), ln(f32::NAN), exp(f32::NAN)]
                .iter()
                .all(|v| v.is_nan())
        );
        assert_eq!(
            [pow(2.0, 3.0), pow(9.0, 0.5), pow(2.0, -2.0)],
            [8.0, 3.0, 0.25]
        );
        for v in between(-7.0, 1e3) {
            assert_eq!([pow(v, 1.0), pow(v, 2.0)], [v, v * v]);
        }
        assert!(pow(1.0, f32::NAN).is_nan() && pow(f32::NAN, 0.0).is_nan());
    }

    #[test]
    fn pow_has_the_special_cases_of_c() {
        let sizes = [0.0, 0.25, 0.5, 1.0, 2.0, 3.0, 33.0, 1e30, f32::INFINITY];
        let values = || sizes.iter().flat_map(|&size| [size, -size]);
        for (base, exponent) in values().flat_map(|base| values().map(move |e| (base, e))) {
            let got = pow(base, exponent);
            let want = base.powf(exponent);
            if want.is_normal() {
                check(got, want.into(), 1e-5);
            } else {
                assert_eq!(
                    format!("{got:?}"),
                    format!("{want:?}"),
                    "{base} ^ {exponent}"
                );
            }
        }
    }
}
