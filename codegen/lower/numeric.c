/* Scalars, vectors and matrices: taking them apart, building them, and converting them. */
#include "codegen/lower/code.h"

#include <string.h>

IrValue numeric_splat(Lowering *l, IrValue scalar, const Type *type)
{
    if (type->leaf_count == 1)
        return scalar;
    IrValue part = is_grid(type) ? numeric_splat(l, scalar, row_type(l, type)) : scalar;
    IrValue parts[] = {part, part, part, part};
    return ir_emit(l->builder, SpvOpCompositeConstruct, ir_type(l, type), parts,
                   is_grid(type) ? type->rows : type->leaf_count);
}

IrValue numeric_constant(Lowering *l, const Type *type, double value)
{
    return numeric_splat(l, ir_constant_number(l->module, ir_type(l, type->element), value), type);
}

IrValue numeric_bits(Lowering *l, const Type *type, uint64_t bits)
{
    return numeric_splat(l, ir_constant(l->module, ir_type(l, type->element), bits), type);
}

IrValue numeric_component(Lowering *l, IrValue value, const Type *type, unsigned index)
{
    if (is_grid(type))
        return EMIT(l, SpvOpCompositeExtract, ir_type(l, type->element), value, IR_LITERAL(index / type->columns),
                    IR_LITERAL(index % type->columns));
    return type->leaf_count == 1 ? value : ir_extract(l->builder, value, index);
}

IrValue numeric_build(Lowering *l, const Type *type, const IrValue *components)
{
    if (type->leaf_count == 1)
        return components[0];
    if (!is_grid(type))
        return ir_emit(l->builder, SpvOpCompositeConstruct, ir_type(l, type), components, type->leaf_count);
    IrValue rows[4];
    for (size_t i = 0; i < type->rows; i++)
        rows[i] = numeric_build(l, row_type(l, type), components + i * type->columns);
    return ir_emit(l->builder, SpvOpCompositeConstruct, ir_type(l, type), rows, type->rows);
}

IrValue numeric_bitcast(Lowering *l, IrValue value, const Type *to)
{
    const IrType *type = ir_type(l, to);
    return ir_type_of(l->module, value) == type ? value : EMIT(l, SpvOpBitcast, type, value);
}

static IrValue convert_integer(Lowering *l, IrValue value, const Type *from, const Type *to)
{
    const IrType *type = ir_type(l, to);
    if (from->width == to->width)
        return EMIT(l, SpvOpBitcast, type, value);
    if (scalar_is_signed(from->scalar) || to->width < from->width)
        return EMIT(l, SpvOpSConvert, type, value);
    const IrType *widened = ir_type_vector(l->module, ir_type_int(l->module, to->width, false), to->leaf_count);
    return numeric_bitcast(l, EMIT(l, SpvOpUConvert, widened, value), to);
}

/* A constant is converted here, so that a literal's own width asks for no capability. */
static IrValue convert_constant(Lowering *l, uint64_t bits, const Type *from, const Type *to)
{
    if (scalar_is_float(from->scalar)) {
        double real = 0;
        memcpy(&real, &bits, sizeof real);
        Scalar converted = scalar_convert((Scalar){.kind = SCALAR_DOUBLE, .real = real}, to);
        return aggregate_constant(l, to, &converted);
    }
    if (scalar_is_signed(from->scalar) && from->width < 64 && bits >> (from->width - 1))
        bits |= UINT64_MAX << from->width;
    if (!scalar_is_float(to->scalar))
        return ir_constant(l->module, ir_type(l, to), to->scalar == SCALAR_BOOL ? bits != 0 : bits);
    return numeric_constant(l, to, scalar_is_signed(from->scalar) ? (double)(int64_t)bits : (double)bits);
}

/* Between types of one shape. */
static IrValue convert_components(Lowering *l, IrValue value, const Type *from, const Type *to)
{
    const IrType *type = ir_type(l, to);
    uint64_t bits = 0;
    if (ir_type_of(l->module, value) == type)
        return value;
    if (is_grid(to)) {
        IrValue rows[4];
        for (unsigned i = 0; i < to->rows; i++)
            rows[i] = convert_components(l, ir_extract(l->builder, value, i), row_type(l, from), row_type(l, to));
        return ir_emit(l->builder, SpvOpCompositeConstruct, type, rows, to->rows);
    }
    if ((!scalar_is_float(from->scalar) || from->width == 64) && ir_constant_bits(l->module, value, &bits))
        return convert_constant(l, bits, from, to);
    if (to->scalar == SCALAR_BOOL)
        return operator_binary(l, OPERATOR_NOT_EQUAL, from, value, numeric_constant(l, from, 0));
    if (from->scalar == SCALAR_BOOL)
        return EMIT(l, SpvOpSelect, type, value, numeric_constant(l, to, 1), numeric_constant(l, to, 0));
    if (scalar_is_float(from->scalar) && scalar_is_float(to->scalar))
        return EMIT(l, SpvOpFConvert, type, value);
    if (scalar_is_float(from->scalar))
        return EMIT(l, scalar_is_signed(to->scalar) ? SpvOpConvertFToS : SpvOpConvertFToU, type, value);
    if (scalar_is_float(to->scalar))
        return EMIT(l, scalar_is_signed(from->scalar) ? SpvOpConvertSToF : SpvOpConvertUToF, type, value);
    return convert_integer(l, value, from, to);
}

static IrValue first_components(Lowering *l, IrValue vector, const Type *from, const Type *to)
{
    if (to->leaf_count == from->leaf_count)
        return vector;
    if (to->leaf_count == 1)
        return ir_extract(l->builder, vector, 0);
    IrValue operands[] = {vector, vector, IR_LITERAL(0), IR_LITERAL(1), IR_LITERAL(2)};
    return ir_emit(l->builder, SpvOpVectorShuffle, ir_type(l, to), operands, 2 + to->leaf_count);
}

/* Between types with the same components, of which `to` has no more. */
static IrValue reshape(Lowering *l, IrValue value, const Type *from, const Type *to)
{
    IrValue parts[16];
    if (from->rows == to->rows && from->columns == to->columns)
        return value;
    if (!is_grid(from) && !is_grid(to))
        return first_components(l, value, from, to);
    if (is_grid(from) && is_grid(to)) {
        for (unsigned i = 0; i < to->rows; i++)
            parts[i] = first_components(l, ir_extract(l->builder, value, i), row_type(l, from), row_type(l, to));
        return ir_emit(l->builder, SpvOpCompositeConstruct, ir_type(l, to), parts, to->rows);
    }
    bool keeps_corner = from->kind == TYPE_MATRIX && to->kind == TYPE_MATRIX;
    for (unsigned i = 0; i < to->leaf_count; i++)
        parts[i] =
            numeric_component(l, value, from, keeps_corner ? i / to->columns * from->columns + i % to->columns : i);
    return numeric_build(l, to, parts);
}

IrValue lower_convert(Lowering *l, IrValue value, const Type *from, const Type *to)
{
    if (from->leaf_count == 1)
        return numeric_splat(l, convert_components(l, value, from->element, to->element), to);
    const Type *middle = reshaped(l, to, from->scalar);
    return convert_components(l, reshape(l, value, from, middle), middle, to);
}
