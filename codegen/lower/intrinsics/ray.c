/* Ray tracing pipelines and ray queries. */
#include "codegen/lower/intrinsics/intrinsics.h"

enum { RAY_FIELDS = 4 };

/* RayDesc's fields are in the order of the instructions' operands. */
static void spread_ray(Lowering *l, IrValue ray, IrValue operands[RAY_FIELDS])
{
    for (uint32_t i = 0; i < RAY_FIELDS; i++)
        operands[i] = ir_extract(l->builder, ray, i);
}

/* Copies the last argument to the variable through which it reaches the other shader. */
static IrValue send(Invocation *call, SpvStorageClass storage)
{
    uint32_t last = call->count - 1;
    if (call->types[last]->kind != TYPE_STRUCT)
        LOWER_ERROR(call->l, "the last argument of '%s' must be a struct", call->name);
    IrValue variable = interface_ray_variable(call->l, storage, call->types[last], call->expr->location);
    ir_store(call->l->builder, variable, call->values[last]);
    return variable;
}

IrValue intrinsic_trace_ray(Invocation *call)
{
    Lowering *l = call->l;
    const IrValue *values = call->values;
    if (!lower_require_stage(l, call->data[1], call->name))
        return invocation_abandon(call);
    IrValue payload = send(call, SpvStorageClassRayPayloadKHR);
    IrValue operands[] = {values[0], values[1], values[2], values[3], values[4], values[5], 0, 0, 0, 0, payload};
    spread_ray(l, values[6], operands + 6);
    ir_emit(l->builder, SpvOpTraceRayKHR, NULL, operands, COUNT(operands));
    call->values[7] = ir_load(l->builder, payload);
    return 0;
}

IrValue intrinsic_call_shader(Invocation *call)
{
    Lowering *l = call->l;
    if (!lower_require_stage(l, call->data[1], call->name))
        return invocation_abandon(call);
    IrValue data = send(call, SpvStorageClassCallableDataKHR);
    EMIT(l, SpvOpExecuteCallableKHR, NULL, call->values[0], data);
    call->values[1] = ir_load(l->builder, data);
    return 0;
}

IrValue intrinsic_report_hit(Invocation *call)
{
    if (!lower_require_stage(call->l, call->data[1], call->name))
        return invocation_abandon(call);
    send(call, SpvStorageClassHitAttributeKHR);
    return EMIT(call->l, SpvOpReportIntersectionKHR, result_type(call), call->values[0], call->values[1]);
}

/* Transforms come as four vectors of three, which is HLSL's 4x3. */
static const IrType *native_type(const Invocation *call)
{
    Lowering *l = call->l;
    return is_grid(call->result) ? ir_type(l, type_numeric(l->program->types, SCALAR_FLOAT, 4, 3)) : result_type(call);
}

static IrValue from_native(const Invocation *call, IrValue value)
{
    return native_type(call) == result_type(call) ? value : EMIT(call->l, SpvOpTranspose, result_type(call), value);
}

IrValue intrinsic_ray_builtin(Invocation *call)
{
    Lowering *l = call->l;
    const char *problem = lower_stage_problem(l, call->data[1], call->name);
    if (problem)
        return invocation_refuse(call, problem);
    IrValue variable = interface_builtin(l, call->data[0], native_type(call), call->expr->location);
    return from_native(call, ir_load(l->builder, variable));
}

static bool has_query(Invocation *call)
{
    if (call->places[0].kind != PLACE_POINTER)
        LOWER_ERROR(call->l, "'%s' needs a ray query that is a variable", call->name);
    call->values[0] = call->places[0].value;
    return call->places[0].kind == PLACE_POINTER;
}

IrValue intrinsic_query_trace(Invocation *call)
{
    Lowering *l = call->l;
    if (!has_query(call))
        return 0;
    IrValue flags =
        operator_binary(l, OPERATOR_BIT_OR, call->types[2], call->values[2], uint_constant(l, call->types[0]->length));
    IrValue operands[4 + RAY_FIELDS] = {call->values[0], call->values[1], flags, call->values[3]};
    spread_ray(l, call->values[4], operands + 4);
    return ir_emit(l->builder, SpvOpRayQueryInitializeKHR, NULL, operands, COUNT(operands));
}

IrValue intrinsic_query(Invocation *call)
{
    return has_query(call) ? intrinsic_op(call) : invocation_abandon(call);
}

IrValue intrinsic_query_not(Invocation *call)
{
    return operator_unary(call->l, OPERATOR_NOT, call->result, intrinsic_query(call));
}

IrValue intrinsic_query_hit(Invocation *call)
{
    if (!has_query(call))
        return invocation_abandon(call);
    IrValue which = uint_constant(call->l, call->data[1]);
    return from_native(call, EMIT(call->l, call->data[0], native_type(call), call->values[0], which));
}
