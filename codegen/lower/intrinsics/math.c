/* Intrinsics that compute each component on its own. */
#include "codegen/lower/intrinsics/intrinsics.h"

IrValue intrinsic_op(Invocation *call)
{
    return ir_emit(call->l->builder, call->data[0], result_type(call), call->values, call->count);
}

/* A datum of 0 is the identity, as for `abs` of an unsigned number. */
IrValue intrinsic_glsl(Invocation *call)
{
    enum GLSLstd450 op = datum_for(call, call->types[0]);
    if (call->l->options->finite_math_only && (op == GLSLstd450NMin || op == GLSLstd450NMax))
        op = op == GLSLstd450NMin ? GLSLstd450FMin : GLSLstd450FMax;
    return op ? ir_glsl(call->l->builder, op, result_type(call), call->values, call->count) : call->values[0];
}

/* An instruction whose second result goes to the `out` argument. */
static IrValue split_number(Invocation *call, enum GLSLstd450 op, const Type *second)
{
    Lowering *l = call->l;
    IrValue pair = GLSL(l, op, pair_type(l, result_type(call), ir_type(l, second)), call->values[0]);
    call->values[1] = lower_convert(l, ir_extract(l->builder, pair, 1), second, call->types[1]);
    return ir_extract(l->builder, pair, 0);
}

IrValue intrinsic_frexp(Invocation *call)
{
    return split_number(call, GLSLstd450FrexpStruct, reshaped(call->l, call->result, SCALAR_INT));
}

IrValue intrinsic_modf(Invocation *call)
{
    return split_number(call, GLSLstd450ModfStruct, call->result);
}

IrValue intrinsic_ldexp(Invocation *call)
{
    Lowering *l = call->l;
    IrValue power = GLSL(l, GLSLstd450Exp2, result_type(call), call->values[1]);
    return operator_binary(l, OPERATOR_MULTIPLY, call->result, call->values[0], power);
}

IrValue intrinsic_log10(Invocation *call)
{
    const double log10_of_2 = 0.30102999566398120;
    Lowering *l = call->l;
    IrValue log2 = GLSL(l, GLSLstd450Log2, result_type(call), call->values[0]);
    return operator_binary(l, OPERATOR_MULTIPLY, call->result, log2, numeric_constant(l, call->result, log10_of_2));
}

IrValue intrinsic_mad(Invocation *call)
{
    Lowering *l = call->l;
    if (scalar_is_float(call->result->scalar))
        return ir_glsl(l->builder, GLSLstd450Fma, result_type(call), call->values, call->count);
    IrValue product = operator_binary(l, OPERATOR_MULTIPLY, call->result, call->values[0], call->values[1]);
    return operator_binary(l, OPERATOR_ADD, call->result, product, call->values[2]);
}

IrValue intrinsic_rcp(Invocation *call)
{
    Lowering *l = call->l;
    return operator_binary(l, OPERATOR_DIVIDE, call->result, numeric_constant(l, call->result, 1), call->values[0]);
}

IrValue intrinsic_saturate(Invocation *call)
{
    Lowering *l = call->l;
    IrValue zero = numeric_constant(l, call->result, 0);
    return GLSL(l, GLSLstd450FClamp, result_type(call), call->values[0], zero, numeric_constant(l, call->result, 1));
}

IrValue intrinsic_sign(Invocation *call)
{
    Lowering *l = call->l;
    const Type *type = call->types[0];
    if (scalar_is_integer(type->scalar) && !scalar_is_signed(type->scalar)) {
        const Type *bools = reshaped(l, type, SCALAR_BOOL);
        return lower_convert(l, lower_convert(l, call->values[0], type, bools), bools, call->result);
    }
    enum GLSLstd450 op = scalar_is_float(type->scalar) ? GLSLstd450FSign : GLSLstd450SSign;
    return lower_convert(l, GLSL(l, op, ir_type(l, type), call->values[0]), type, call->result);
}

IrValue intrinsic_sincos(Invocation *call)
{
    Lowering *l = call->l;
    call->values[1] = GLSL(l, GLSLstd450Sin, ir_type(l, call->types[0]), call->values[0]);
    call->values[2] = GLSL(l, GLSLstd450Cos, ir_type(l, call->types[0]), call->values[0]);
    return 0;
}

IrValue intrinsic_isfinite(Invocation *call)
{
    Lowering *l = call->l;
    IrValue is_nan = EMIT(l, SpvOpIsNan, result_type(call), call->values[0]);
    IrValue is_infinite = EMIT(l, SpvOpIsInf, result_type(call), call->values[0]);
    return operator_unary(l, OPERATOR_NOT, call->result,
                          operator_binary(l, OPERATOR_OR, call->result, is_nan, is_infinite));
}

/* A normal number's exponent is neither all zeros nor all ones. */
IrValue intrinsic_isnormal(Invocation *call)
{
    Lowering *l = call->l;
    bool is_half = call->types[0]->width == 16;
    const Type *bits = reshaped(l, call->result, is_half ? SCALAR_UINT16 : SCALAR_UINT);
    IrValue mask = numeric_bits(l, bits, is_half ? 0x7c00 : 0x7f800000);
    IrValue exponent = operator_binary(l, OPERATOR_BIT_AND, bits, numeric_bitcast(l, call->values[0], bits), mask);
    IrValue has_one = operator_binary(l, OPERATOR_NOT_EQUAL, bits, exponent, numeric_bits(l, bits, 0));
    IrValue has_zero = operator_binary(l, OPERATOR_NOT_EQUAL, bits, exponent, mask);
    return operator_binary(l, OPERATOR_AND, call->result, has_one, has_zero);
}

IrValue intrinsic_reduce(Invocation *call)
{
    Lowering *l = call->l;
    const Type *type = call->types[0];
    IrValue value = call->values[0];
    if (is_grid(type)) {
        value = ir_extract(l->builder, call->values[0], 0);
        for (unsigned i = 1; i < type->rows; i++)
            value =
                EMIT(l, call->data[1], ir_type_of(l->module, value), value, ir_extract(l->builder, call->values[0], i));
    }
    return type->leaf_count == 1 ? value : EMIT(l, call->data[0], result_type(call), value);
}
