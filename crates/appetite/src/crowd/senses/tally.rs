//! Puts the terms of a measure together, with the same bits in whatever order they come.

use crate::definition::Aggregate;
use crate::lanes::{Lanes, each};

/// How many exponents share a bin. With the 24 bits of a float, that leaves room for 2³² terms.
const SPAN: u32 = 8;
const BINS: usize = 256 / SPAN as usize;

/// How many terms a quick sum takes at a time.
const STRIDE: usize = 8;

/// A sum that loses nothing until it is read.
#[derive(Clone, Copy, Default)]
pub(super) struct ExactSum {
    bins: [i64; BINS],
    /// A bit for each bin that is in use.
    used: u32,
    /// The sum of the terms that are not finite.
    unbounded: f32,
}

impl ExactSum {
    #[inline(always)]
    pub fn add(&mut self, term: f32) {
        if !term.is_finite() {
            return self.unbounded += term;
        }
        let bits = term.to_bits();
        let exponent = bits >> 23 & 0xFF;
        let digits = i64::from(bits & 0x7F_FFFF | u32::from(exponent > 0) << 23);
        let exponent = exponent.max(1);
        let bin = (exponent / SPAN) as usize % BINS;
        self.bins[bin] += (if term < 0.0 { -digits } else { digits }) << (exponent % SPAN);
        self.used |= 1 << bin;
    }

    /// Gives the sum, and starts afresh.
    #[inline]
    pub fn take(&mut self) -> f32 {
        let mut sum = f64::from(std::mem::take(&mut self.unbounded));
        for bin in each(std::mem::take(&mut self.used).into()) {
            // The last digit of a float is worth 2 to the power of its exponent's bits, less 150.
            let unit = f64::from_bits((bin as u64 * u64::from(SPAN) + 1023 - 150) << 52);
            sum += std::mem::take(&mut self.bins[bin % BINS]) as f64 * unit;
        }
        sum as f32
    }
}

/// The sizes of some terms, which tell whether an `f64` can add them up with no rounding.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    /// The bits of the largest, and one less than those of the smallest that is not 0.
    largest: u32,
    smallest: u32,
}

impl Sizes {
    pub const NONE: Self = Self {
        largest: 0,
        smallest: u32::MAX,
    };

    #[inline(always)]
    pub fn with(self, terms: &[f32]) -> Self {
        terms.iter().fold(self, |sizes, term| Self {
            largest: sizes.largest.max(term.abs().to_bits()),
            smallest: sizes.smallest.min(term.abs().to_bits().wrapping_sub(1)),
        })
    }

    /// The same bits as [`ExactSum`] gives for the first `count` of some of the terms, or `None` if an addition might round.
    ///
    /// The terms must go on to a multiple of [`STRIDE`].
    #[inline(always)]
    pub fn sum(self, terms: &[f32], count: usize) -> Option<f32> {
        let spread = (self.largest >> 23).saturating_sub(self.smallest >> 23);
        let carries = usize::BITS - count.leading_zeros();
        let has_room = spread + carries <= f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
        if !has_room || self.largest >= f32::INFINITY.to_bits() {
            return None;
        }
        let mut sums = [0.0; STRIDE];
        let mut left = count as i32;
        for terms in &terms.as_chunks::<STRIDE>().0[..count.div_ceil(STRIDE)] {
            for ((sum, &term), lane) in sums.iter_mut().zip(terms).zip(0..) {
                *sum += f64::from(if lane < left { term } else { 0.0 });
            }
            left -= STRIDE as i32;
        }
        let [a, b, c, d] = [0, 1, 2, 3].map(|lane| sums[lane] + sums[lane + 4]);
        Some(((a + c) + (b + d)) as f32)
    }
}

impl Aggregate {
    /// Puts one more term into whichever of the two this aggregate uses.
    #[inline(always)]
    pub(super) fn include(self, term: f32, extreme: &mut f32, sum: &mut ExactSum) {
        match self {
            Self::Sum => sum.add(term),
            _ => *extreme = self.extend(*extreme, term),
        }
    }

    /// For `min` and `max`: what any term replaces.
    #[inline(always)]
    pub(super) fn start(self) -> f32 {
        if self == Self::Min {
            f32::INFINITY
        } else {
            f32::NEG_INFINITY
        }
    }

    /// For `min` and `max`: the extreme so far, with one more term. A NaN stays.
    #[inline(always)]
    pub(super) fn extend<L: Lanes>(self, extreme: L, term: L) -> L {
        let extreme = if self == Self::Min {
            extreme.lowered_to(term)
        } else {
            extreme.raised_to(term)
        };
        extreme.unless_nan(term)
    }
}

#[cfg(test)]
mod tests {
    use super::{ExactSum, STRIDE, Sizes};
    use crate::hash::mix;

    #[test]
    fn a_quick_sum_is_the_exact_one_or_none() {
        let quick = |terms: &[f32]| {
            let padded = [terms, &[1.0; STRIDE]].concat();
            Sizes::NONE.with(terms).sum(&padded, terms.len())
        };
        let mut quick_ones = 0;
        for seed in 0..4_000 {
            let draw = |place| mix(seed * 1_000 + place);
            let (count, spread) = (1 + draw(997) % 200, 1 + draw(998) % 40);
            let lowest = draw(999) % (257 - spread);
            let terms = Vec::from_iter((0..count).map(draw).map(|bits| {
                let exponent = (lowest + (bits >> 32) % spread) as u32;
                f32::from_bits(bits as u32 & !(0xFF << 23) | exponent << 23)
            }));
            let mut exact = ExactSum::default();
            terms.iter().for_each(|&term| exact.add(term));
            if let Some(sum) = quick(&terms) {
                assert_eq!(sum.to_bits(), exact.take().to_bits(), "seed {seed}");
                quick_ones += 1;
            }
        }
        assert!((2_000..3_000).contains(&quick_ones), "{quick_ones}");
        assert_eq!(quick(&[1e30, 1.0, -1e30]), None);
        assert_eq!(quick(&[f32::INFINITY]), None);
    }

    #[test]
    fn a_sum_is_exact_in_any_order() {
        let tiny = f32::from_bits(3);
        let cases: [(&[f32], f32); 5] = [
            (&[1e30, 1.0, -1e30, 0.25], 1.25),
            (&[16_777_216.0, 1.0, 1.0, 1.0, 1.0], 16_777_220.0),
            (&[tiny, tiny, -0.0], 2.0 * tiny),
            (&[f32::MAX, f32::MAX, -f32::MAX], f32::MAX),
            (&[f32::INFINITY, -f32::MAX, -f32::MAX], f32::INFINITY),
        ];
        let mut sum = ExactSum::default();
        for (terms, wanted) in cases {
            for first in 0..terms.len() {
                let turned = terms[first..].iter().chain(&terms[..first]);
                turned.for_each(|&term| sum.add(term));
                assert_eq!(sum.take(), wanted, "{terms:?}");
            }
        }
    }
}
