//! Arithmetic on one number or on many at once, with the same bits either way.
//!
//! Each kernel is written once, generic over [`Lanes`]. Every operation here is exactly rounded and
//! none is fused, so a lane's result never depends on the width, or on the CPU.
//!
//! Nor does it depend on whether the game has the CPU flush subnormal numbers to zero. Whatever
//! reads a number that could be subnormal first takes anything below [`TINY`] for 0.

pub(crate) mod math;
mod prefetch;
mod simd;
mod vector;

pub(crate) use prefetch::prefetch;
pub use prefetch::prefetch_address;
pub use simd::Simd;
pub(crate) use simd::Work;

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Not, Sub};

/// How many agents, or options, are scored together: as many as a [`Bits`] has room for.
pub(crate) const BLOCK: usize = 64;

/// A number smaller than this counts as 0. Adding a subnormal number to any other changes nothing,
/// and no difference of two others is subnormal.
pub const TINY: f32 = 1e-30;

/// One yes or no for each lane of a block.
pub(crate) type Bits = u64;

/// One value for each lane of a block, or of something narrower.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Row<const N: usize = BLOCK>(pub [f32; N]);

impl Row {
    pub const ZERO: Self = Self([0.0; BLOCK]);

    #[inline(always)]
    pub fn prefetch(&self) {
        self.0.as_chunks::<16>().0.iter().for_each(prefetch);
    }
}

impl Default for Row {
    fn default() -> Self {
        Self::ZERO
    }
}

/// The bits of the first `count` lanes.
#[inline(always)]
pub(crate) fn first(count: usize) -> Bits {
    Bits::MAX.checked_shr((BLOCK - count) as u32).unwrap_or(0)
}

/// The first lane of each vector that it takes to cover `count` lanes, of which there is at least one.
#[inline(always)]
pub(crate) fn spans<L: Lanes>(count: usize) -> impl Iterator<Item = usize> {
    let vectors = count.div_ceil(L::WIDTH).clamp(1, BLOCK / L::WIDTH);
    (0..vectors).map(|vector| vector * L::WIDTH)
}

#[inline(always)]
pub(crate) fn has(bits: Bits, lane: usize) -> bool {
    bits >> lane & 1 != 0
}

/// The lanes whose bit is set, in rising order.
#[inline(always)]
pub(crate) fn each(mut bits: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// The lanes of `bits` that pass the test.
#[inline(always)]
pub(crate) fn those(bits: Bits, mut test: impl FnMut(usize) -> bool) -> Bits {
    each(bits).fold(0, |kept, lane| kept | Bits::from(test(lane)) << lane)
}

/// An `f32`, or a vector of them.
///
/// A vector can only be made from another vector, which proves that the CPU supports it.
/// That is why `splat`, `load` and `mask` take a `self` whose value they ignore.
pub trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// Divides [`BLOCK`].
    const WIDTH: usize;

    /// Calls a function that is not inlined, and lets it use this CPU's vectors all the same.
    /// It is given a new value to make others with, which saves carrying one over.
    fn enable<T>(self, function: impl FnOnce(Self) -> T) -> T;

    fn splat(self, value: f32) -> Self;
    fn load<const N: usize>(self, row: &Row<N>, at: usize) -> Self;
    fn store<const N: usize>(self, row: &mut Row<N>, at: usize);
    /// From the lowest `WIDTH` bits.
    fn mask(self, bits: Bits) -> Self::Mask;
    fn bits(mask: Self::Mask) -> Bits;

    /// Quicker than `bits` for several vectors.
    #[inline(always)]
    fn any(mask: Self::Mask) -> bool {
        Self::bits(mask) != 0
    }

    fn less(self, other: Self) -> Self::Mask;
    fn at_most(self, other: Self) -> Self::Mask;
    fn equals(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// Raised to `floor` where it is below. A NaN stays.
    fn raised_to(self, floor: Self) -> Self;
    /// Lowered to `ceiling` where it is above. A NaN stays.
    fn lowered_to(self, ceiling: Self) -> Self;

    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    fn floor(self) -> Self;
    /// Reads the bits as an integer `n`, and gives the number with the bits `n << 23`.
    fn shift_into_exponent(self) -> Self;
    /// Reads the bits as an integer `n`, and gives the number with the bits `((n + add) >> shift & keep) + base`.
    fn extract(self, add: u32, shift: u32, keep: u32, base: u32) -> Self;

    // These are long, so they are compiled once for each set of instructions, not at each use.

    fn exp(self) -> Self {
        self.enable(
            #[inline(always)]
            |_| math::exp(self),
        )
    }

    fn ln(self) -> Self {
        self.enable(
            #[inline(always)]
            |_| math::ln(self),
        )
    }

    /// The sine, this many quarter turns further on.
    fn sine(self, quarters: f32) -> Self {
        self.enable(
            #[inline(always)]
            |_| math::sine(self, quarters),
        )
    }

    fn modulo(self, divisor: Self) -> Self {
        self.enable(
            #[inline(always)]
            |_| math::modulo(self, divisor),
        )
    }

    fn pow(self, exponent: Self) -> Self {
        self.enable(
            #[inline(always)]
            |_| math::pow(self, exponent),
        )
    }

    #[inline(always)]
    fn is_nan(self) -> Self::Mask {
        !self.equals(self)
    }

    #[inline(always)]
    fn is_finite(self) -> Self::Mask {
        self.abs().less(self.splat(f32::INFINITY))
    }

    /// Whether it counts as true: neither 0, tiny nor NaN.
    #[inline(always)]
    fn holds(self) -> Self::Mask {
        self.splat(TINY).at_most(self.abs())
    }

    /// This, or a 0 of its sign where it is below [`TINY`].
    #[inline(always)]
    fn flushed(self) -> Self {
        let is_tiny = self.abs().less(self.splat(TINY));
        Self::select(is_tiny, self * self.splat(0.0), self)
    }

    /// Clamped to 0..1. A NaN stays.
    #[inline(always)]
    fn unit(self) -> Self {
        self.raised_to(self.splat(0.0)).lowered_to(self.splat(1.0))
    }

    /// This, or NaN where `source` is.
    #[inline(always)]
    fn unless_nan(self, source: Self) -> Self {
        Self::select(source.is_nan(), source, self)
    }
}

/// Puts `#[inline(always)]` on every function. Vector instructions are only emitted for code that
/// is inlined into the function that `Simd::run` enables them for.
macro_rules! inlined {
    ($($function:item)*) => { $(#[inline(always)] $function)* };
}
pub(crate) use inlined;

impl Lanes for f32 {
    type Mask = bool;
    const WIDTH: usize = 1;

    inlined! {
        fn enable<T>(self, function: impl FnOnce(Self) -> T) -> T { function(0.0) }
        fn splat(self, value: f32) -> Self { value }
        fn load<const N: usize>(self, row: &Row<N>, at: usize) -> Self { row.0[at] }
        fn store<const N: usize>(self, row: &mut Row<N>, at: usize) { row.0[at] = self }
        fn mask(self, bits: Bits) -> bool { bits & 1 != 0 }
        fn bits(mask: bool) -> Bits { mask.into() }
        fn less(self, other: Self) -> bool { self < other }
        fn at_most(self, other: Self) -> bool { self <= other }
        fn equals(self, other: Self) -> bool { self == other }
        fn select(mask: bool, yes: Self, no: Self) -> Self { if mask { yes } else { no } }
        fn raised_to(self, floor: Self) -> Self { if self < floor { floor } else { self } }
        fn lowered_to(self, ceiling: Self) -> Self { if ceiling < self { ceiling } else { self } }
        fn abs(self) -> Self { f32::abs(self) }
        fn sqrt(self) -> Self { f32::sqrt(self) }
        fn floor(self) -> Self { f32::floor(self) }
        fn shift_into_exponent(self) -> Self {
            Self::from_bits(self.to_bits() << 23)
        }
        fn extract(self, add: u32, shift: u32, keep: u32, base: u32) -> Self {
            Self::from_bits((self.to_bits().wrapping_add(add) >> shift & keep) + base)
        }
    }
}
