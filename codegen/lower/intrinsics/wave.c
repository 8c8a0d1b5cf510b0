/* Wave and quad operations. */
#include "codegen/lower/intrinsics/intrinsics.h"

static IrValue subgroup(const Lowering *l)
{
    return uint_constant(l, SpvScopeSubgroup);
}

IrValue intrinsic_wave_builtin(Invocation *call)
{
    Lowering *l = call->l;
    const char *problem = call->data[1] ? lower_stage_problem(l, call->data[1], call->name) : NULL;
    if (problem)
        return invocation_refuse(call, problem);
    if (l->options->target == TARGET_VULKAN_1_0)
        LOWER_ERROR(l, "'%s' needs -fspv-target-env=vulkan1.1 or later", call->name);
    return ir_load(l->builder, interface_builtin(l, call->data[0], result_type(call), call->expr->location));
}

IrValue intrinsic_wave(Invocation *call)
{
    Lowering *l = call->l;
    IrValue operands[] = {subgroup(l), call->count ? call->values[0] : 0, call->count > 1 ? call->values[1] : 0};
    SpvOp op = call->data[0];
    /* Before SPIR-V 1.5 a quad's lane must be a constant, so any other is found among the wave's. */
    if (op == SpvOpGroupNonUniformQuadBroadcast && !ir_is_constant(l->module, operands[2]) &&
        l->options->target < TARGET_UNIVERSAL_1_5) {
        const IrType *type = result_type(call);
        IrValue result = EMIT(l, op, type, operands[0], operands[1], uint_constant(l, 0));
        for (uint32_t lane = 1; lane < 4; lane++) {
            IrValue other = EMIT(l, op, type, operands[0], operands[1], uint_constant(l, lane));
            IrValue is_lane = operator_binary(l, OPERATOR_EQUAL, call->types[1], operands[2], uint_constant(l, lane));
            result = EMIT(l, SpvOpSelect, type, is_lane, other, result);
        }
        return result;
    }
    return ir_emit(l->builder, op, result_type(call), operands, call->count + 1);
}

IrValue intrinsic_wave_all_equal(Invocation *call)
{
    Lowering *l = call->l;
    IrValue results[4];
    for (unsigned i = 0; i < call->result->leaf_count; i++)
        results[i] = EMIT(l, SpvOpGroupNonUniformAllEqual, ir_type(l, call->result->element), subgroup(l),
                          numeric_component(l, call->values[0], call->types[0], i));
    return numeric_build(l, call->result, results);
}

IrValue intrinsic_wave_count_bits(Invocation *call)
{
    Lowering *l = call->l;
    const Type *mask = numeric(l, SCALAR_UINT, 4);
    IrValue ballot = EMIT(l, SpvOpGroupNonUniformBallot, ir_type(l, mask), subgroup(l), call->values[0]);
    if (call->count > 1)
        ballot = operator_binary(l, OPERATOR_BIT_AND, mask, ballot, call->values[1]);
    return EMIT(l, SpvOpGroupNonUniformBallotBitCount, result_type(call), subgroup(l), IR_LITERAL(call->data[0]),
                ballot);
}

IrValue intrinsic_wave_match(Invocation *call)
{
    Lowering *l = call->l;
    const Type *type = call->types[0];
    if (!is_grid(type))
        return EMIT(l, SpvOpGroupNonUniformPartitionNV, result_type(call), call->values[0]);
    IrValue lanes = 0;
    for (unsigned i = 0; i < type->rows; i++) {
        IrValue row =
            EMIT(l, SpvOpGroupNonUniformPartitionNV, result_type(call), ir_extract(l->builder, call->values[0], i));
        lanes = i ? operator_binary(l, OPERATOR_BIT_AND, call->result, lanes, row) : row;
    }
    return lanes;
}

IrValue intrinsic_wave_reduce(Invocation *call)
{
    return EMIT(call->l, datum_for(call, call->result), result_type(call), subgroup(call->l),
                IR_LITERAL(SpvGroupOperationReduce), call->values[0]);
}

IrValue intrinsic_wave_scan(Invocation *call)
{
    bool is_partitioned = call->count > 1;
    SpvGroupOperation operation =
        is_partitioned ? SpvGroupOperationPartitionedExclusiveScanNV : SpvGroupOperationExclusiveScan;
    IrValue operands[] = {subgroup(call->l), IR_LITERAL(operation), call->values[0],
                          is_partitioned ? call->values[1] : 0};
    return ir_emit(call->l->builder, datum_for(call, call->result), result_type(call), operands, call->count + 2);
}

static IrValue quad_swap(Invocation *call, IrValue value, uint32_t direction)
{
    return EMIT(call->l, SpvOpGroupNonUniformQuadSwap, result_type(call), subgroup(call->l), value,
                uint_constant(call->l, direction));
}

IrValue intrinsic_quad_swap(Invocation *call)
{
    return quad_swap(call, call->values[0], call->data[0]);
}

/* Swaps are undefined where a lane of the quad is inactive, so they serve only when the extension is left out. */
IrValue intrinsic_quad_vote(Invocation *call)
{
    if (options_allow_extension(call->l->options, "SPV_KHR_quad_control"))
        return EMIT(call->l, call->data[1], result_type(call), call->values[0]);
    IrValue value = call->values[0];
    for (uint32_t direction = 0; direction < 2; direction++)
        value = EMIT(call->l, call->data[0], result_type(call), value, quad_swap(call, value, direction));
    return value;
}
