#include "support/bytes.h"

#ifdef WIDE_BYTES_TARGET
#include <cpuid.h>

bool wide_bytes_work(void)
{
    enum { HAS_AVX = bit_OSXSAVE | bit_AVX, HAS_EXTENSIONS = bit_AVX2 | bit_BMI | bit_BMI2, SAVES_VECTORS = 6 };
    unsigned a = 0, b = 0, c = 0, d = 0;
    __cpuid(1, a, b, c, d);
    if ((c & HAS_AVX) != HAS_AVX)
        return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & SAVES_VECTORS) != SAVES_VECTORS)
        return false;
    /* A processor with XSAVE has leaves up to 13. */
    __cpuid_count(7, 0, a, b, c, d);
    return (b & HAS_EXTENSIONS) == HAS_EXTENSIONS;
}
#else
bool wide_bytes_work(void)
{
    return false;
}
#endif
