//! Picks the vector instructions for this CPU, at run time.

use super::Lanes;
use super::vector::{Pair, Vector};
use fearless_simd::Level;
use std::fmt;

/// A set of vector instructions that this CPU has. Every set gives the same scores, bit for bit.
///
/// The default is the fastest. The others are there to test and to measure with.
#[derive(Clone, Copy, Debug)]
pub struct Simd(Set);

/// Something to compute with whichever vectors the CPU has.
pub(crate) trait Work {
    type Output;

    /// Must be `#[inline(always)]`, as must all that it calls with an `L`, short of [`Lanes::enable`].
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

/// Each set costs every user compile time, so there is one for each width and no more.
macro_rules! sets {
    ($(#[$cpu:meta] $set:ident $name:literal $detect:ident,)*) => {
        #[derive(Clone, Copy, Debug)]
        enum Set {
            Scalar,
            $(#[$cpu] $set(fearless_simd::$set),)*
        }

        impl Simd {
            /// `scalar`, `sse2`, `avx2`, `avx512`, `neon` or `simd128`.
            pub fn name(self) -> &'static str {
                match self.0 {
                    Set::Scalar => "scalar",
                    $(#[$cpu] Set::$set(_) => $name,)*
                }
            }

            fn detect() -> impl Iterator<Item = Self> {
                let _level = Level::new();
                [Some(Set::Scalar), $(#[$cpu] _level.$detect().map(Set::$set),)*].into_iter().flatten().map(Self)
            }

            /// Runs work over this many lanes.
            #[inline]
            pub(crate) fn run<W: Work>(self, count: usize, work: W) -> W::Output {
                match self.0 {
                    Set::Scalar => one_or_four(0.0, count, work),
                    $(#[$cpu] Set::$set(simd) => one_or_four(Vector::zero(simd), count, work),)*
                }
            }

            /// Runs work one register at a time, so never on more than 16 lanes at once.
            #[inline]
            pub(crate) fn run_narrow<W: Work>(self, work: W) -> W::Output {
                match self.0 {
                    Set::Scalar => enter(0.0, work),
                    $(#[$cpu] Set::$set(simd) => enter(Vector::zero(simd), work),)*
                }
            }
        }
    };
}

sets! {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))] Sse2 "sse2" as_sse2,
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))] Avx2 "avx2" as_avx2,
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))] Avx512 "avx512" as_avx512,
    #[cfg(target_arch = "aarch64")] Neon "neon" as_neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))] WasmSimd128 "simd128" as_wasm_simd128,
}

impl Simd {
    /// Every set that this CPU can run, from no vectors at all to the fastest.
    pub fn available() -> Vec<Self> {
        Self::detect().collect()
    }
}

/// Takes four registers at a time if there are lanes enough, else one.
#[inline]
fn one_or_four<L: Lanes, W: Work>(one: L, count: usize, work: W) -> W::Output {
    if count > 2 * L::WIDTH {
        enter(Pair(Pair(one, one), Pair(one, one)), work)
    } else {
        enter(one, work)
    }
}

#[inline]
fn enter<L: Lanes, W: Work>(lanes: L, work: W) -> W::Output {
    lanes.enable(
        #[inline(always)]
        move |lanes| work.run(lanes),
    )
}

impl Default for Simd {
    fn default() -> Self {
        Self::detect().last().unwrap_or(Self(Set::Scalar))
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}
