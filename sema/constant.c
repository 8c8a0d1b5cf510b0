/* Arithmetic on constants, in the width that the GPU would use. */
#include "sema/checker.h"
#include "support/floats.h"

#include <math.h>

static Scalar make_real(double value, const Type *type)
{
    if (type->width == 16)
        value = floats_from_half(floats_to_half(value));
    else if (type->width == 32)
        value = fabs(value) >= 0x1.ffffffp127 ? copysign(INFINITY, value) : (float)value;
    return (Scalar){.kind = type->scalar, .real = value};
}

static Scalar make_integer(uint64_t value, const Type *type)
{
    if (type->width < 64) {
        uint64_t sign = (uint64_t)1 << (type->width - 1);
        value &= 2 * sign - 1;
        if (scalar_is_signed(type->scalar))
            value = (value ^ sign) - sign;
    }
    return (Scalar){.kind = type->scalar, .integer = value};
}

static Scalar make_bool(bool value)
{
    return (Scalar){.kind = SCALAR_BOOL, .integer = value};
}

/* A value that does not fit gives the nearest that does, as Direct3D specifies. */
static Scalar truncate_real(double value, const Type *to)
{
    bool is_signed = scalar_is_signed(to->scalar);
    uint64_t largest = UINT64_MAX >> (64 - to->width + is_signed);
    double limit = ldexp(1, to->width - is_signed);
    if (value >= limit)
        return make_integer(largest, to);
    if (is_signed && value <= -limit)
        return make_integer(~largest, to);
    if (isnan(value) || (!is_signed && value < 0))
        return make_integer(0, to);
    return make_integer(is_signed ? (uint64_t)(int64_t)value : (uint64_t)value, to);
}

Scalar scalar_convert(Scalar value, const Type *to)
{
    bool is_real = scalar_is_float(value.kind);
    if (to->scalar == SCALAR_BOOL)
        return make_bool(is_real ? value.real != 0 : value.integer != 0);
    if (!scalar_is_float(to->scalar))
        return is_real ? truncate_real(value.real, to) : make_integer(value.integer, to);
    if (is_real)
        return make_real(value.real, to);
    return make_real(scalar_is_signed(value.kind) ? (double)(int64_t)value.integer : (double)value.integer, to);
}

Scalar scalar_unary(Operator op, Scalar value, const Type *type)
{
    switch (op) {
    case OPERATOR_NEGATE:
        return scalar_is_float(type->scalar) ? make_real(-value.real, type) : make_integer(0 - value.integer, type);
    case OPERATOR_NOT:
        return make_bool(!value.integer);
    case OPERATOR_COMPLEMENT:
        return make_integer(~value.integer, type);
    default:
        return value;
    }
}

static bool compare(Operator op, Scalar left, Scalar right)
{
    bool less = left.integer < right.integer, equal = left.integer == right.integer;
    if (scalar_is_float(left.kind)) {
        if (isnan(left.real) || isnan(right.real))
            return op == OPERATOR_NOT_EQUAL;
        less = left.real < right.real;
        equal = left.real == right.real;
    } else if (scalar_is_signed(left.kind)) {
        less = (int64_t)left.integer < (int64_t)right.integer;
    }
    const bool results[] = {less, !less && !equal, less || equal, !less, equal, !equal};
    return results[op - OPERATOR_LESS];
}

static double real_operation(Operator op, double a, double b)
{
    switch (op) {
    case OPERATOR_ADD:
        return a + b;
    case OPERATOR_SUBTRACT:
        return a - b;
    case OPERATOR_MULTIPLY:
        return a * b;
    case OPERATOR_DIVIDE:
        return a / b;
    default:
        return fmod(a, b);
    }
}

static uint64_t divide(bool wants_remainder, bool is_signed, uint64_t a, uint64_t b)
{
    if (!is_signed)
        return wants_remainder ? a % b : a / b;
    if (b == UINT64_MAX) /* the lowest number over -1 overflows in C */
        return wants_remainder ? 0 : 0 - a;
    return (uint64_t)(wants_remainder ? (int64_t)a % (int64_t)b : (int64_t)a / (int64_t)b);
}

static uint64_t integer_operation(Operator op, uint64_t a, uint64_t b, const Type *type)
{
    bool is_signed = scalar_is_signed(type->scalar);
    unsigned shift = (unsigned)b & (type->width - 1u);
    switch (op) {
    case OPERATOR_ADD:
        return a + b;
    case OPERATOR_SUBTRACT:
        return a - b;
    case OPERATOR_MULTIPLY:
        return a * b;
    case OPERATOR_DIVIDE:
    case OPERATOR_REMAINDER:
        return divide(op == OPERATOR_REMAINDER, is_signed, a, b);
    case OPERATOR_SHIFT_LEFT:
        return a << shift;
    case OPERATOR_SHIFT_RIGHT:
        return is_signed && (int64_t)a < 0 ? ~(~a >> shift) : a >> shift;
    case OPERATOR_BIT_AND:
    case OPERATOR_AND:
        return a & b;
    case OPERATOR_BIT_XOR:
        return a ^ b;
    default:
        return a | b;
    }
}

bool scalar_binary(Operator op, Scalar left, Scalar right, const Type *type, Scalar *result)
{
    if (operator_compares(op))
        *result = make_bool(compare(op, left, right));
    else if (scalar_is_float(type->scalar))
        *result = make_real(real_operation(op, left.real, right.real), type);
    else if ((op == OPERATOR_DIVIDE || op == OPERATOR_REMAINDER) && !right.integer)
        return false;
    else
        *result = make_integer(integer_operation(op, left.integer, right.integer, type), type);
    return true;
}
