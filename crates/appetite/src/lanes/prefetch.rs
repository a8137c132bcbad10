//! Asks for memory ahead of its use.

/// Starts to bring the cache line of a value in, and does not wait for it. On other CPUs than x86-64 it does nothing.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    prefetch_address(value);
}

/// The same for any address. One that is out of bounds does no harm, as nothing is read.
#[inline(always)]
pub fn prefetch_address<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(_sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        hint(sse2, _address.cast());
    }
}
