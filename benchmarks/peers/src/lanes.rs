//! The few operations that the op list needs.
#![forbid(unsafe_code)]

use fearless_simd::prelude::*;
use std::ops::{Add, Div, Mul, Sub};

pub trait Lanes: Copy {
    type F: Copy
        + Add<Output = Self::F>
        + Sub<Output = Self::F>
        + Mul<Output = Self::F>
        + Div<Output = Self::F>;
    const N: usize;
    fn splat(self, x: f32) -> Self::F;
    fn load(self, from: &[f32]) -> Self::F;
    fn store(self, x: Self::F, to: &mut [f32]);
    fn sqrt(self, x: Self::F) -> Self::F;
    /// `max` and `min` differ between CPUs for NaN, and between +0 and -0.
    fn max(self, a: Self::F, b: Self::F) -> Self::F;
    fn min(self, a: Self::F, b: Self::F) -> Self::F;
    /// The maximum, for `old >= 0` that is stored back where it came from.
    #[inline(always)]
    fn raise(self, old: Self::F, new: Self::F) -> Self::F {
        self.max(new, old)
    }
    fn if_greater(self, a: Self::F, b: Self::F, yes: Self::F, no: Self::F) -> Self::F;
    /// Adds the low bits of `n` to the exponent of `x`.
    fn add_to_exponent(self, x: Self::F, n: Self::F) -> Self::F;
}

macro_rules! inlined {
    ($($item:item)*) => { $(#[inline(always)] $item)* };
}

macro_rules! fearless_lanes {
    ($name:ident, $f:ty) => {
        #[derive(Clone, Copy)]
        pub struct $name<S>(pub S);

        impl<S: Simd> Lanes for $name<S> {
            type F = $f;
            const N: usize = <$f>::LEN;
            inlined! {
                fn splat(self, x: f32) -> $f { <$f>::splat(self.0, x) }
                fn load(self, from: &[f32]) -> $f { <$f>::from_slice(self.0, &from[..Self::N]) }
                fn store(self, x: $f, to: &mut [f32]) { x.store_slice(&mut to[..Self::N]) }
                fn sqrt(self, x: $f) -> $f { x.sqrt() }
                fn max(self, a: $f, b: $f) -> $f { a.max(b) }
                fn min(self, a: $f, b: $f) -> $f { a.min(b) }
                fn if_greater(self, a: $f, b: $f, yes: $f, no: $f) -> $f { a.simd_gt(b).select(yes, no) }
                fn add_to_exponent(self, x: $f, n: $f) -> $f { <$f>::from_bits(x.to_bits() + (n.to_bits() << 23)) }
            }
        }
    };
}

fearless_lanes!(Sixteen, fearless_simd::f32x16<S>);
