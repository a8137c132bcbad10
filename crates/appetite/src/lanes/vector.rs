//! [`Lanes`] for the CPU's own vectors, and for several of them side by side.

use super::{Bits, Lanes, Row, first, inlined};
use fearless_simd::prelude::*;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Not, Sub};

/// One vector register.
#[derive(Clone, Copy)]
pub(super) struct Vector<S: Simd>(S::f32s, S);

/// Two values that go through every operation together. Their instructions interleave, which hides
/// latency and spreads the cost of reading the program over more lanes.
#[derive(Clone, Copy)]
pub(super) struct Pair<T>(pub T, pub T);

impl<S: Simd> Vector<S> {
    inlined! {
        pub fn zero(simd: S) -> Self { Self(S::f32s::splat(simd, 0.0), simd) }
        fn with(self, values: S::f32s) -> Self { Self(values, self.1) }
    }
}

macro_rules! lane_by_lane {
    ($($trait:ident $method:ident),*) => {$(
        impl<T: $trait<Output = T>> $trait for Pair<T> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}
lane_by_lane!(Add add, Sub sub, Mul mul, Div div, BitAnd bitand, BitOr bitor);

impl<T: Not<Output = T>> Not for Pair<T> {
    type Output = Self;
    inlined! {
        fn not(self) -> Self { Self(!self.0, !self.1) }
    }
}

macro_rules! arithmetic {
    ($($trait:ident $method:ident),*) => {$(
        impl<S: Simd> $trait for Vector<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.with(self.0.$method(other.0))
            }
        }
    )*};
}
arithmetic!(Add add, Sub sub, Mul mul, Div div);

/// On x86 `a.max(b)` is exactly `if a > b { a } else { b }`, in one instruction. Other CPUs treat NaN
/// and signed zeros differently, so there it takes a comparison and a selection.
const MAX_IS_A_SELECTION: bool = cfg!(target_arch = "x86_64");

impl<S: Simd> Lanes for Vector<S> {
    type Mask = S::mask32s;
    const WIDTH: usize = S::f32s::LEN;

    inlined! {
        fn enable<T>(self, function: impl FnOnce(Self) -> T) -> T {
            let simd = self.1;
            simd.vectorize(#[inline(always)] move || function(Self::zero(simd)))
        }
        fn splat(self, value: f32) -> Self { self.with(S::f32s::splat(self.1, value)) }
        fn load<const N: usize>(self, row: &Row<N>, at: usize) -> Self {
            self.with(S::f32s::from_slice(self.1, &row.0[at..at + Self::WIDTH]))
        }
        fn store<const N: usize>(self, row: &mut Row<N>, at: usize) { self.0.store_slice(&mut row.0[at..at + Self::WIDTH]) }
        fn mask(self, bits: Bits) -> Self::Mask { S::mask32s::from_bitmask(self.1, bits & first(Self::WIDTH)) }
        fn bits(mask: Self::Mask) -> Bits { mask.to_bitmask() }
        fn less(self, other: Self) -> Self::Mask { self.0.simd_lt(other.0) }
        fn at_most(self, other: Self) -> Self::Mask { self.0.simd_le(other.0) }
        fn equals(self, other: Self) -> Self::Mask { self.0.simd_eq(other.0) }
        fn select(mask: Self::Mask, yes: Self, no: Self) -> Self { yes.with(mask.select(yes.0, no.0)) }
        fn raised_to(self, floor: Self) -> Self {
            if MAX_IS_A_SELECTION {
                self.with(floor.0.max(self.0))
            } else {
                Self::select(self.less(floor), floor, self)
            }
        }
        fn lowered_to(self, ceiling: Self) -> Self {
            if MAX_IS_A_SELECTION {
                self.with(ceiling.0.min(self.0))
            } else {
                Self::select(ceiling.less(self), ceiling, self)
            }
        }
        fn abs(self) -> Self { self.with(self.0.abs()) }
        fn sqrt(self) -> Self { self.with(self.0.sqrt()) }
        fn floor(self) -> Self { self.with(self.0.floor()) }
        fn shift_into_exponent(self) -> Self {
            let bits: S::u32s = self.0.bitcast();
            self.with((bits << 23).bitcast())
        }
        fn extract(self, add: u32, shift: u32, keep: u32, base: u32) -> Self {
            let bits: S::u32s = self.0.bitcast();
            self.with(((((bits + add) >> shift) & keep) + base).bitcast())
        }
    }
}

impl<L: Lanes> Lanes for Pair<L> {
    type Mask = Pair<L::Mask>;
    const WIDTH: usize = 2 * L::WIDTH;

    inlined! {
        fn enable<T>(self, function: impl FnOnce(Self) -> T) -> T {
            self.0.enable(#[inline(always)] move |half| function(Self(half, half)))
        }
        fn exp(self) -> Self { Self(self.0.exp(), self.1.exp()) }
        fn ln(self) -> Self { Self(self.0.ln(), self.1.ln()) }
        fn sine(self, quarters: f32) -> Self { Self(self.0.sine(quarters), self.1.sine(quarters)) }
        fn modulo(self, divisor: Self) -> Self { Self(self.0.modulo(divisor.0), self.1.modulo(divisor.1)) }
        fn pow(self, exponent: Self) -> Self { Self(self.0.pow(exponent.0), self.1.pow(exponent.1)) }
        fn splat(self, value: f32) -> Self {
            let half = self.0.splat(value);
            Self(half, half)
        }
        fn load<const N: usize>(self, row: &Row<N>, at: usize) -> Self { Self(self.0.load(row, at), self.0.load(row, at + L::WIDTH)) }
        fn store<const N: usize>(self, row: &mut Row<N>, at: usize) {
            self.0.store(row, at);
            self.1.store(row, at + L::WIDTH);
        }
        fn mask(self, bits: Bits) -> Self::Mask { Pair(self.0.mask(bits), self.0.mask(bits >> L::WIDTH)) }
        fn bits(mask: Self::Mask) -> Bits { L::bits(mask.0) | L::bits(mask.1) << L::WIDTH }
        fn any(mask: Self::Mask) -> bool { L::any(mask.0 | mask.1) }
        fn less(self, other: Self) -> Self::Mask { Pair(self.0.less(other.0), self.1.less(other.1)) }
        fn at_most(self, other: Self) -> Self::Mask { Pair(self.0.at_most(other.0), self.1.at_most(other.1)) }
        fn equals(self, other: Self) -> Self::Mask { Pair(self.0.equals(other.0), self.1.equals(other.1)) }
        fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
            Self(L::select(mask.0, yes.0, no.0), L::select(mask.1, yes.1, no.1))
        }
        fn raised_to(self, floor: Self) -> Self { Self(self.0.raised_to(floor.0), self.1.raised_to(floor.1)) }
        fn lowered_to(self, ceiling: Self) -> Self { Self(self.0.lowered_to(ceiling.0), self.1.lowered_to(ceiling.1)) }
        fn abs(self) -> Self { Self(self.0.abs(), self.1.abs()) }
        fn sqrt(self) -> Self { Self(self.0.sqrt(), self.1.sqrt()) }
        fn floor(self) -> Self { Self(self.0.floor(), self.1.floor()) }
        fn shift_into_exponent(self) -> Self {
            Self(self.0.shift_into_exponent(), self.1.shift_into_exponent())
        }
        fn extract(self, add: u32, shift: u32, keep: u32, base: u32) -> Self {
            Self(self.0.extract(add, shift, keep, base), self.1.extract(add, shift, keep, base))
        }
    }
}
