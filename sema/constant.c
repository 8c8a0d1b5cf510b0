/* HLSL's operators and conversions on constants, in terms of support/arithmetic.h. */
#include "sema/tree.h"
#include "support/arithmetic.h"

static const Arithmetic operations[OPERATOR_COUNT] = {
    [OPERATOR_ADD] = ARITHMETIC_ADD,
    [OPERATOR_SUBTRACT] = ARITHMETIC_SUBTRACT,
    [OPERATOR_MULTIPLY] = ARITHMETIC_MULTIPLY,
    [OPERATOR_DIVIDE] = ARITHMETIC_DIVIDE,
    [OPERATOR_REMAINDER] = ARITHMETIC_REMAINDER,
    [OPERATOR_SHIFT_LEFT] = ARITHMETIC_SHIFT_LEFT,
    [OPERATOR_SHIFT_RIGHT] = ARITHMETIC_SHIFT_RIGHT,
    [OPERATOR_BIT_AND] = ARITHMETIC_AND,
    [OPERATOR_BIT_OR] = ARITHMETIC_OR,
    [OPERATOR_BIT_XOR] = ARITHMETIC_XOR,
    [OPERATOR_AND] = ARITHMETIC_AND,
    [OPERATOR_OR] = ARITHMETIC_OR,
};

static const uint8_t comparisons[OPERATOR_COUNT] = {
    [OPERATOR_LESS] = ORDER_LESS,
    [OPERATOR_GREATER] = ORDER_GREATER,
    [OPERATOR_LESS_EQUAL] = ORDER_LESS | ORDER_EQUAL,
    [OPERATOR_GREATER_EQUAL] = ORDER_GREATER | ORDER_EQUAL,
    [OPERATOR_EQUAL] = ORDER_EQUAL,
    [OPERATOR_NOT_EQUAL] = ORDER_LESS | ORDER_GREATER | ORDER_NONE,
};

static Scalar make_real(double value, const Type *type)
{
    return (Scalar){.kind = type->scalar, .real = floats_round(value, type->width)};
}

static Scalar make_integer(uint64_t value, const Type *type)
{
    return (Scalar){.kind = type->scalar,
                    .integer = arithmetic_wrap(value, type->width, scalar_is_signed(type->scalar))};
}

static Scalar make_bool(bool value)
{
    return (Scalar){.kind = SCALAR_BOOL, .integer = value};
}

Scalar scalar_convert(Scalar value, const Type *to)
{
    bool is_real = scalar_is_float(value.kind);
    if (to->scalar == SCALAR_BOOL)
        return make_bool(is_real ? value.real != 0 : value.integer != 0);
    if (scalar_is_float(to->scalar) && is_real)
        return make_real(value.real, to);
    if (scalar_is_float(to->scalar))
        return make_real(arithmetic_to_float(value.integer, scalar_is_signed(value.kind), to->width), to);
    if (is_real)
        return make_integer(arithmetic_to_integer(value.real, to->width, scalar_is_signed(to->scalar)).bits, to);
    return make_integer(value.integer, to);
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

static Order order_of(Scalar left, Scalar right)
{
    if (scalar_is_float(left.kind))
        return arithmetic_order_floats(left.real, right.real);
    return arithmetic_order_integers(left.integer, right.integer, scalar_is_signed(left.kind));
}

bool scalar_binary(Operator op, Scalar left, Scalar right, const Type *type, Scalar *result)
{
    bool is_signed = scalar_is_signed(type->scalar);
    if (operator_compares(op))
        *result = make_bool(comparisons[op] & order_of(left, right));
    else if (scalar_is_float(type->scalar))
        *result = make_real(arithmetic_on_floats(operations[op], left.real, right.real, type->width), type);
    else if ((op == OPERATOR_DIVIDE || op == OPERATOR_REMAINDER) && !right.integer)
        return false;
    else
        *result = make_integer(
            arithmetic_on_integers(operations[op], left.integer, right.integer, type->width, is_signed).bits, type);
    return true;
}
