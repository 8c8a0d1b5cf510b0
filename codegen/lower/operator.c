/* Operators on numbers. Matrices are computed row by row. */
#include "codegen/lower/code.h"

typedef struct Opcodes {
    uint16_t floats, signed_integers, unsigned_integers, bools;
} Opcodes;

/* `!=` is unordered, so that it stays the opposite of `==` for NaN. */
static const Opcodes opcodes[OPERATOR_COUNT] = {
    [OPERATOR_ADD] = {SpvOpFAdd, SpvOpIAdd, SpvOpIAdd, 0},
    [OPERATOR_SUBTRACT] = {SpvOpFSub, SpvOpISub, SpvOpISub, 0},
    [OPERATOR_MULTIPLY] = {SpvOpFMul, SpvOpIMul, SpvOpIMul, 0},
    [OPERATOR_DIVIDE] = {SpvOpFDiv, SpvOpSDiv, SpvOpUDiv, 0},
    [OPERATOR_REMAINDER] = {SpvOpFRem, SpvOpSRem, SpvOpUMod, 0},
    [OPERATOR_SHIFT_LEFT] = {0, SpvOpShiftLeftLogical, SpvOpShiftLeftLogical, 0},
    [OPERATOR_SHIFT_RIGHT] = {0, SpvOpShiftRightArithmetic, SpvOpShiftRightLogical, 0},
    [OPERATOR_BIT_AND] = {0, SpvOpBitwiseAnd, SpvOpBitwiseAnd, SpvOpLogicalAnd},
    [OPERATOR_BIT_OR] = {0, SpvOpBitwiseOr, SpvOpBitwiseOr, SpvOpLogicalOr},
    [OPERATOR_BIT_XOR] = {0, SpvOpBitwiseXor, SpvOpBitwiseXor, SpvOpLogicalNotEqual},
    [OPERATOR_LESS] = {SpvOpFOrdLessThan, SpvOpSLessThan, SpvOpULessThan, 0},
    [OPERATOR_GREATER] = {SpvOpFOrdGreaterThan, SpvOpSGreaterThan, SpvOpUGreaterThan, 0},
    [OPERATOR_LESS_EQUAL] = {SpvOpFOrdLessThanEqual, SpvOpSLessThanEqual, SpvOpULessThanEqual, 0},
    [OPERATOR_GREATER_EQUAL] = {SpvOpFOrdGreaterThanEqual, SpvOpSGreaterThanEqual, SpvOpUGreaterThanEqual, 0},
    [OPERATOR_EQUAL] = {SpvOpFOrdEqual, SpvOpIEqual, SpvOpIEqual, SpvOpLogicalEqual},
    [OPERATOR_NOT_EQUAL] = {SpvOpFUnordNotEqual, SpvOpINotEqual, SpvOpINotEqual, SpvOpLogicalNotEqual},
    [OPERATOR_AND] = {0, 0, 0, SpvOpLogicalAnd},
    [OPERATOR_OR] = {0, 0, 0, SpvOpLogicalOr},
    [OPERATOR_NEGATE] = {SpvOpFNegate, SpvOpSNegate, SpvOpSNegate, 0},
    [OPERATOR_NOT] = {0, 0, 0, SpvOpLogicalNot},
    [OPERATOR_COMPLEMENT] = {0, SpvOpNot, SpvOpNot, 0},
};

SpvOp operator_opcode(Operator op, ScalarKind kind)
{
    const Opcodes *row = &opcodes[op];
    if (!scalar_is_integer(kind))
        return kind == SCALAR_BOOL ? row->bools : row->floats;
    return scalar_is_signed(kind) ? row->signed_integers : row->unsigned_integers;
}

IrValue operator_unary(Lowering *l, Operator op, const Type *type, IrValue operand)
{
    if (op == OPERATOR_PLUS)
        return operand;
    /* spirv-opt moves an OpSNegate through an unsigned division, which changes the quotient. */
    if (op == OPERATOR_NEGATE && scalar_is_integer(type->scalar) && !scalar_is_signed(type->scalar) && !is_grid(type))
        return EMIT(l, SpvOpISub, ir_type(l, type), numeric_bits(l, type, 0), operand);
    if (!is_grid(type))
        return EMIT(l, operator_opcode(op, type->scalar), ir_type(l, type), operand);
    IrValue rows[4];
    for (unsigned i = 0; i < type->rows; i++)
        rows[i] = operator_unary(l, op, row_type(l, type), ir_extract(l->builder, operand, i));
    return aggregate_construct(l, type, rows, type->rows);
}

/* HLSL takes a shift's count modulo the width, where SPIR-V leaves larger counts undefined. */
static IrValue shift_count(Lowering *l, const Type *type, IrValue count)
{
    uint64_t bits = 0;
    if (ir_constant_bits(l->module, count, &bits))
        return numeric_bits(l, type, bits & (type->width - 1u));
    return EMIT(l, SpvOpBitwiseAnd, ir_type(l, type), count, numeric_bits(l, type, type->width - 1u));
}

IrValue operator_binary(Lowering *l, Operator op, const Type *type, IrValue left, IrValue right)
{
    const Type *result = operator_compares(op) ? reshaped(l, type, SCALAR_BOOL) : type;
    if (is_grid(type)) {
        IrValue rows[4];
        for (unsigned i = 0; i < type->rows; i++) {
            IrValue row = ir_extract(l->builder, left, i);
            rows[i] = operator_binary(l, op, row_type(l, type), row, ir_extract(l->builder, right, i));
        }
        return aggregate_construct(l, result, rows, type->rows);
    }
    if (op == OPERATOR_SHIFT_LEFT || op == OPERATOR_SHIFT_RIGHT)
        right = shift_count(l, type, right);
    return EMIT(l, operator_opcode(op, type->scalar), ir_type(l, result), left, right);
}

IrValue operator_scale(Lowering *l, const Type *type, IrValue value, IrValue factor)
{
    if (type->leaf_count == 1 || !scalar_is_float(type->scalar))
        return operator_binary(l, OPERATOR_MULTIPLY, type, value, numeric_splat(l, factor, type));
    return EMIT(l, is_grid(type) ? SpvOpMatrixTimesScalar : SpvOpVectorTimesScalar, ir_type(l, type), value, factor);
}

IrValue operator_select(Lowering *l, const Type *condition_type, const Type *type, const IrValue operands[3])
{
    if (!is_grid(condition_type))
        return ir_emit(l->builder, SpvOpSelect, ir_type_of(l->module, operands[1]), operands, 3);
    IrValue rows[4], parts[3];
    for (unsigned i = 0; i < type->rows; i++) {
        for (unsigned k = 0; k < COUNT(parts); k++)
            parts[k] = ir_extract(l->builder, operands[k], i);
        rows[i] = operator_select(l, row_type(l, condition_type), row_type(l, type), parts);
    }
    return aggregate_construct(l, type, rows, type->rows);
}
