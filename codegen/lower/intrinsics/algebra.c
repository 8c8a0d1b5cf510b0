/* Products of vectors and matrices. A SPIR-V matrix's columns are the HLSL rows, so operands change sides. */
#include "codegen/lower/intrinsics/intrinsics.h"

static IrValue dot(Lowering *l, const Type *type, IrValue a, IrValue b)
{
    if (type->leaf_count > 1 && scalar_is_float(type->scalar))
        return EMIT(l, SpvOpDot, ir_type(l, type->element), a, b);
    IrValue products = operator_binary(l, OPERATOR_MULTIPLY, type, a, b);
    IrValue sum = numeric_component(l, products, type, 0);
    for (unsigned i = 1; i < type->leaf_count; i++)
        sum = operator_binary(l, OPERATOR_ADD, type->element, sum, numeric_component(l, products, type, i));
    return sum;
}

IrValue intrinsic_dot(Invocation *call)
{
    return dot(call->l, call->types[0], call->values[0], call->values[1]);
}

IrValue intrinsic_dot2add(Invocation *call)
{
    Lowering *l = call->l;
    const Type *floats = numeric(l, SCALAR_FLOAT, 2);
    IrValue a = lower_convert(l, call->values[0], call->types[0], floats);
    IrValue b = lower_convert(l, call->values[1], call->types[1], floats);
    return operator_binary(l, OPERATOR_ADD, call->result, dot(l, floats, a, b), call->values[2]);
}

IrValue intrinsic_dot4add(Invocation *call)
{
    Lowering *l = call->l;
    IrValue product = EMIT(l, call->data[0], result_type(call), call->values[0], call->values[1],
                           IR_LITERAL(SpvPackedVectorFormatPackedVectorFormat4x8Bit));
    return operator_binary(l, OPERATOR_ADD, call->result, product, call->values[2]);
}

IrValue intrinsic_determinant(Invocation *call)
{
    if (!is_grid(call->types[0]))
        return call->values[0];
    return GLSL(call->l, GLSLstd450Determinant, result_type(call), call->values[0]);
}

IrValue intrinsic_transpose(Invocation *call)
{
    Lowering *l = call->l;
    const Type *type = call->types[0];
    if (!is_grid(type))
        return call->values[0];
    if (scalar_is_float(type->scalar))
        return EMIT(l, SpvOpTranspose, result_type(call), call->values[0]);
    IrValue components[16];
    for (unsigned i = 0; i < type->leaf_count; i++)
        components[i % type->columns * type->rows + i / type->columns] = numeric_component(l, call->values[0], type, i);
    return numeric_build(l, call->result, components);
}

/* For integers, and for shapes that SPIR-V has no matrix for. */
static IrValue multiply_by_components(Invocation *call, unsigned rows, unsigned inner, unsigned columns)
{
    Lowering *l = call->l;
    const Type *scalar = call->result->element;
    IrValue a[16] = {0}, b[16] = {0}, result[16] = {0};
    for (unsigned i = 0; i < rows * inner; i++)
        a[i] = numeric_component(l, call->values[0], call->types[0], i);
    for (unsigned i = 0; i < inner * columns; i++)
        b[i] = numeric_component(l, call->values[1], call->types[1], i);
    for (unsigned i = 0; i < rows * columns; i++) {
        for (unsigned k = 0; k < inner; k++) {
            IrValue product =
                operator_binary(l, OPERATOR_MULTIPLY, scalar, a[i / columns * inner + k], b[k * columns + i % columns]);
            result[i] = k ? operator_binary(l, OPERATOR_ADD, scalar, result[i], product) : product;
        }
    }
    return numeric_build(l, call->result, result);
}

IrValue intrinsic_mul(Invocation *call)
{
    Lowering *l = call->l;
    const Type *a = call->types[0], *b = call->types[1];
    IrValue x = call->values[0], y = call->values[1];
    if (a->kind == TYPE_SCALAR || b->kind == TYPE_SCALAR)
        return b->kind == TYPE_SCALAR ? operator_scale(l, a, x, y) : operator_scale(l, b, y, x);
    unsigned columns = b->kind == TYPE_MATRIX ? b->columns : 1;
    if (a->rows == 1 && columns == 1)
        return dot(l, a, x, y);
    if (!scalar_is_float(a->scalar) || a->columns == 1)
        return multiply_by_components(call, a->rows, a->columns, columns);
    if (a->rows == 1)
        return EMIT(l, SpvOpMatrixTimesVector, result_type(call), y, x);
    SpvOp op = columns == 1 ? SpvOpVectorTimesMatrix : SpvOpMatrixTimesMatrix;
    return EMIT(l, op, result_type(call), y, x);
}

IrValue intrinsic_dst(Invocation *call)
{
    Lowering *l = call->l;
    const Type *scalar = call->result->element;
    IrValue result[4] = {numeric_constant(l, scalar, 1), ir_extract(l->builder, call->values[0], 1)};
    result[1] = operator_binary(l, OPERATOR_MULTIPLY, scalar, result[1], ir_extract(l->builder, call->values[1], 1));
    result[2] = ir_extract(l->builder, call->values[0], 2);
    result[3] = ir_extract(l->builder, call->values[1], 3);
    return numeric_build(l, call->result, result);
}

IrValue intrinsic_lit(Invocation *call)
{
    Lowering *l = call->l;
    const Type *scalar = call->types[0];
    const IrType *type = ir_type(l, scalar);
    IrValue zero = numeric_constant(l, scalar, 0), one = numeric_constant(l, scalar, 1);
    IrValue diffuse = GLSL(l, GLSLstd450FMax, type, call->values[0], zero);
    IrValue least = GLSL(l, GLSLstd450FMin, type, call->values[0], call->values[1]);
    IrValue is_dark = operator_binary(l, OPERATOR_LESS, scalar, least, zero);
    IrValue power = GLSL(l, GLSLstd450Pow, type, call->values[1], call->values[2]);
    return numeric_build(l, call->result,
                         (IrValue[]){one, diffuse, EMIT(l, SpvOpSelect, type, is_dark, zero, power), one});
}
