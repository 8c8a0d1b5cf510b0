/* What shaders most often fold of <math.h>, on the x87, whose longer fractions leave a double right to its last bit or
 * nearly. glibc's own functions are chosen for the processor as it starts. */
#include "tools/hlslc/early/early.h"

#include <math.h>

/* The x87 knows pi to 66 bits, which is too few for large angles. */
#define LARGEST_ANGLE 1024.0

double early_nearbyint(double x)
{
    long double value = x;
    __asm__("frndint" : "+t"(value));
    return (double)value;
}

double early_floor(double x)
{
    double nearest = early_nearbyint(x);
    return nearest > x ? nearest - 1 : nearest;
}

double early_ceil(double x)
{
    return -early_floor(-x);
}

double early_trunc(double x)
{
    return x < 0 ? early_ceil(x) : early_floor(x);
}

double early_fmod(double x, double y)
{
    enum { IS_PARTIAL = 1 << 10 };
    long double rest = x, divisor = y;
    for (;;) {
        unsigned short status = 0;
        __asm__("fprem\n\tfnstsw" : "+t"(rest), "=a"(status) : "u"(divisor));
        if (!(status & IS_PARTIAL))
            return (double)rest;
    }
}

double early_log2(double x)
{
    long double value = x;
    __asm__("fyl2x" : "+t"(value) : "u"(1.0L) : "st(1)");
    return (double)value;
}

double early_exp2(double x)
{
    if (__builtin_isinf(x))
        return x > 0 ? x : 0;
    long double whole = early_nearbyint(x), value = x - whole;
    __asm__("f2xm1" : "+t"(value));
    value += 1;
    __asm__("fscale" : "+t"(value) : "u"(whole));
    return (double)value;
}

double early_sin(double x)
{
    long double value = x;
    if (__builtin_fabs(x) > LARGEST_ANGLE) {
        early_start_library();
        return sin(x);
    }
    __asm__("fsin" : "+t"(value));
    return (double)value;
}

double early_cos(double x)
{
    long double value = x;
    if (__builtin_fabs(x) > LARGEST_ANGLE) {
        early_start_library();
        return cos(x);
    }
    __asm__("fcos" : "+t"(value));
    return (double)value;
}
