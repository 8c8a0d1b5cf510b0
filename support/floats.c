#include "support/floats.h"

#include "support/array.h"

#include <math.h>

enum { DOUBLE_FRACTION_BITS = 52, DOUBLE_BIAS = 1023 };
enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00, HALF_FRACTION_BITS = 10, HALF_BIAS = 15 };

typedef union DoubleBits {
    double value;
    uint64_t bits;
} DoubleBits;

double floats_power_of_two(int exponent)
{
    return (DoubleBits){.bits = (uint64_t)(exponent + DOUBLE_BIAS) << DOUBLE_FRACTION_BITS}.value;
}

double floats_from_half(uint16_t bits)
{
    int exponent = (bits & HALF_INFINITY) >> HALF_FRACTION_BITS, fraction = bits & ((1 << HALF_FRACTION_BITS) - 1);
    double magnitude = fraction ? NAN : INFINITY;
    if ((bits & HALF_INFINITY) != HALF_INFINITY)
        magnitude = (exponent ? fraction + (1 << HALF_FRACTION_BITS) : fraction) *
                    floats_power_of_two(MAXIMUM(exponent, 1) - HALF_BIAS - HALF_FRACTION_BITS);
    return bits & HALF_SIGN ? -magnitude : magnitude;
}

uint16_t floats_to_half(double value)
{
    uint32_t sign = signbit(value) ? HALF_SIGN : 0;
    DoubleBits magnitude = {fabs(value)};
    if (!(magnitude.value < 0x1p16))
        return (uint16_t)(sign | (isnan(value) ? HALF_NAN : HALF_INFINITY));
    int exponent = MAXIMUM((int)(magnitude.bits >> DOUBLE_FRACTION_BITS) - DOUBLE_BIAS, 1 - HALF_BIAS);
    double scaled = magnitude.value * floats_power_of_two(HALF_FRACTION_BITS - exponent);
    uint32_t significand = (uint32_t)scaled;
    significand += significand & 1 ? scaled - significand >= 0.5 : scaled - significand > 0.5;
    /* The significand's leading bit, and any carry out of it, add to the exponent field. */
    return (uint16_t)(sign | (((uint32_t)(exponent + HALF_BIAS - 1) << HALF_FRACTION_BITS) + significand));
}
