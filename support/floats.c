#include "support/floats.h"

#include "support/array.h"

#include <math.h>

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00, HALF_FRACTION_BITS = 10, HALF_BIAS = 15 };

double floats_from_half(uint16_t bits)
{
    int exponent = (bits & HALF_INFINITY) >> HALF_FRACTION_BITS, fraction = bits & ((1 << HALF_FRACTION_BITS) - 1);
    double magnitude = fraction ? NAN : INFINITY;
    if ((bits & HALF_INFINITY) != HALF_INFINITY)
        magnitude = ldexp(exponent ? fraction + (1 << HALF_FRACTION_BITS) : fraction,
                          MAXIMUM(exponent, 1) - HALF_BIAS - HALF_FRACTION_BITS);
    return bits & HALF_SIGN ? -magnitude : magnitude;
}

uint16_t floats_to_half(double value)
{
    uint32_t sign = signbit(value) ? HALF_SIGN : 0;
    double magnitude = fabs(value);
    if (!(magnitude < 0x1p16))
        return (uint16_t)(sign | (isnan(value) ? HALF_NAN : HALF_INFINITY));
    int exponent = MAXIMUM(ilogb(magnitude), 1 - HALF_BIAS);
    double scaled = ldexp(magnitude, HALF_FRACTION_BITS - exponent);
    uint32_t significand = (uint32_t)scaled;
    significand += significand & 1 ? scaled - significand >= 0.5 : scaled - significand > 0.5;
    /* The significand's leading bit, and any carry out of it, add to the exponent field. */
    return (uint16_t)(sign | (((uint32_t)(exponent + HALF_BIAS - 1) << HALF_FRACTION_BITS) + significand));
}

typedef union FloatBits {
    float single;
    uint32_t single_bits;
    double wide;
    uint64_t wide_bits;
} FloatBits;

double floats_from_bits(uint64_t bits, unsigned width)
{
    if (width == 16)
        return floats_from_half((uint16_t)bits);
    return width == 32 ? (FloatBits){.single_bits = (uint32_t)bits}.single : (FloatBits){.wide_bits = bits}.wide;
}

/* C leaves the conversion of a value beyond float's range undefined. */
static float to_single(double value)
{
    const double rounds_to_infinity = 0x1.ffffffp127;
    return (float)(fabs(value) >= rounds_to_infinity ? copysign(INFINITY, value) : value);
}

uint64_t floats_to_bits(double value, unsigned width)
{
    if (width == 16)
        return floats_to_half(value);
    return width == 32 ? (FloatBits){.single = to_single(value)}.single_bits : (FloatBits){.wide = value}.wide_bits;
}

double floats_round(double value, unsigned width)
{
    return floats_from_bits(floats_to_bits(value, width), width);
}
