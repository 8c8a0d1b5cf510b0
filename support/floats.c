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

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 Wide;
#else
typedef uint64_t Wide;
#endif

/* Leaves room to multiply by ten. */
static bool is_small(Wide number)
{
    return !(number >> (8 * sizeof number - 5));
}

bool floats_from_decimal(const char *digits, int count, const char *more, int more_count, int exponent, double *value)
{
    Wide top = 0, bottom = 1, *scaled = exponent < 0 ? &bottom : &top;
    for (int i = 0; i < count + more_count && is_small(top); i++)
        top = top * 10 + (unsigned)((i < count ? digits[i] : more[i - count]) - '0');
    for (int fives = exponent < 0 ? -exponent : exponent; fives && top && is_small(*scaled); fives--)
        *scaled *= 5;
    *value = 0;
    if (!top || !is_small(top) || !is_small(bottom))
        return !top;
    if (!((top | bottom) >> DOUBLE_FRACTION_BITS)) {
        /* Both operands are exact, so the one rounding is correct. */
        *value = (double)(int64_t)top / (double)(int64_t)bottom * floats_power_of_two(exponent);
        return true;
    }
    for (; top >= bottom; bottom *= 2)
        exponent++;
    /* Long division, to more bits than a double has. The last one tells whether anything remains. */
    int64_t quotient = 0;
    for (; !(quotient >> (DOUBLE_FRACTION_BITS + 3)); exponent--) {
        top *= 2;
        quotient = quotient * 2 + (top >= bottom);
        top -= top >= bottom ? bottom : 0;
    }
    *value = (double)(quotient | (top != 0)) * floats_power_of_two(exponent);
    return true;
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
