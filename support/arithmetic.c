#include "support/arithmetic.h"

#include <assert.h>
#include <math.h>

uint64_t arithmetic_wrap(uint64_t bits, unsigned width, bool is_signed)
{
    uint64_t sign = (uint64_t)1 << (width - 1);
    bits &= 2 * sign - 1;
    return is_signed ? (bits ^ sign) - sign : bits;
}

static uint64_t largest_integer(unsigned width, bool is_signed)
{
    return UINT64_MAX >> (64 - width + is_signed);
}

static IntegerResult divide(bool wants_remainder, uint64_t a, uint64_t b, unsigned width, bool is_signed)
{
    if (!b)
        return (IntegerResult){false, 0};
    if (!is_signed)
        return (IntegerResult){true, wants_remainder ? a % b : a / b};
    if (a == ~largest_integer(width, true) && (int64_t)b == -1)
        return (IntegerResult){false, wants_remainder ? 0 : a};
    return (IntegerResult){true, (uint64_t)(wants_remainder ? (int64_t)a % (int64_t)b : (int64_t)a / (int64_t)b)};
}

static IntegerResult compute(Arithmetic op, uint64_t a, uint64_t b, unsigned width, bool is_signed)
{
    uint64_t shift = b & (width - 1);
    switch (op) {
    case ARITHMETIC_ADD:
        return (IntegerResult){true, a + b};
    case ARITHMETIC_SUBTRACT:
        return (IntegerResult){true, a - b};
    case ARITHMETIC_MULTIPLY:
        return (IntegerResult){true, a * b};
    case ARITHMETIC_DIVIDE:
    case ARITHMETIC_REMAINDER:
        return divide(op == ARITHMETIC_REMAINDER, a, b, width, is_signed);
    case ARITHMETIC_SHIFT_LEFT:
        return (IntegerResult){shift == b, a << shift};
    case ARITHMETIC_SHIFT_RIGHT:
        return (IntegerResult){shift == b, is_signed && (int64_t)a < 0 ? ~(~a >> shift) : a >> shift};
    case ARITHMETIC_AND:
        return (IntegerResult){true, a & b};
    case ARITHMETIC_OR:
        return (IntegerResult){true, a | b};
    case ARITHMETIC_XOR:
        return (IntegerResult){true, a ^ b};
    }
    return (IntegerResult){false, 0};
}

IntegerResult arithmetic_on_integers(Arithmetic op, uint64_t a, uint64_t b, unsigned width, bool is_signed)
{
    IntegerResult result = compute(op, a, b, width, is_signed);
    result.bits = arithmetic_wrap(result.bits, width, is_signed);
    return result;
}

/* A double has over twice the digits of a float, so rounding its result again gives the correctly rounded float. */
double arithmetic_on_floats(Arithmetic op, double a, double b, unsigned width)
{
    switch (op) {
    case ARITHMETIC_ADD:
        return floats_round(a + b, width);
    case ARITHMETIC_SUBTRACT:
        return floats_round(a - b, width);
    case ARITHMETIC_MULTIPLY:
        return floats_round(a * b, width);
    case ARITHMETIC_DIVIDE:
        return floats_round(a / b, width);
    default:
        assert(op == ARITHMETIC_REMAINDER);
        return floats_round(fmod(a, b), width);
    }
}

Order arithmetic_order_integers(uint64_t a, uint64_t b, bool is_signed)
{
    if (a == b)
        return ORDER_EQUAL;
    bool is_less = is_signed ? (int64_t)a < (int64_t)b : a < b;
    return is_less ? ORDER_LESS : ORDER_GREATER;
}

Order arithmetic_order_floats(double a, double b)
{
    if (isunordered(a, b))
        return ORDER_NONE;
    if (a == b)
        return ORDER_EQUAL;
    return a < b ? ORDER_LESS : ORDER_GREATER;
}

/* By way of a double, a 64-bit integer would round twice. That is harmless for a half, which is infinite long before a
 * double is inexact. */
double arithmetic_to_float(uint64_t integer, bool is_signed, unsigned width)
{
    if (width == 32)
        return is_signed ? (float)(int64_t)integer : (float)integer;
    return floats_round(is_signed ? (double)(int64_t)integer : (double)integer, width);
}

IntegerResult arithmetic_to_integer(double value, unsigned width, bool is_signed)
{
    uint64_t largest = largest_integer(width, is_signed);
    double whole = trunc(value), limit = ldexp(1, (int)width - is_signed), lowest = is_signed ? -limit : 0;
    if (isnan(whole))
        return (IntegerResult){false, 0};
    if (whole >= limit)
        return (IntegerResult){false, largest};
    if (whole < lowest)
        return (IntegerResult){false, is_signed ? ~largest : 0};
    return (IntegerResult){true, is_signed ? (uint64_t)(int64_t)whole : (uint64_t)whole};
}
