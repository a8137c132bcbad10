/* Preloaded into a program, this has its CPU read and write subnormal numbers as 0, as some engines do. */
#include <float.h>
#include <stdlib.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

__attribute__((constructor)) static void flush_to_zero(void) {
#ifdef __x86_64__
    const unsigned flush_results = 1u << 15, flush_operands = 1u << 6;
    _mm_setcsr(_mm_getcsr() | flush_results | flush_operands);
#else
    __builtin_aarch64_set_fpcr(__builtin_aarch64_get_fpcr() | 1u << 24);
#endif
    volatile float least = FLT_MIN;
    volatile float half = least / 2;
    if (half != 0) {
        abort();
    }
}
