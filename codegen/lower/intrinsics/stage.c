/* Intrinsics of the pixel, geometry and mesh stages, and those that speak to the driver. */
#include "codegen/lower/intrinsics/intrinsics.h"

enum { PIXEL_STAGE = 1u << STAGE_PIXEL };

/* Vulkan has derivatives of 32-bit floats only. */
IrValue intrinsic_derivative(Invocation *call)
{
    Lowering *l = call->l;
    const Type *floats = reshaped(l, call->result, SCALAR_FLOAT);
    IrValue value = lower_convert(l, call->values[0], call->result, floats);
    return lower_convert(l, EMIT(l, call->data[0], ir_type(l, floats), value), floats, call->result);
}

IrValue intrinsic_clip(Invocation *call)
{
    Lowering *l = call->l;
    const Type *type = call->types[0];
    if (!lower_require_stage(l, PIXEL_STAGE, call->name))
        return 0;
    IrValue is_negative = operator_binary(l, OPERATOR_LESS, type, call->values[0], numeric_constant(l, type, 0));
    if (type->leaf_count > 1)
        is_negative = EMIT(l, SpvOpAny, ir_type_simple(l->module, IR_BOOL), is_negative);
    ir_begin_if(l->builder, is_negative, SpvSelectionControlMaskNone);
    lower_discard(l);
    ir_end_if(l->builder);
    return 0;
}

IrValue intrinsic_helper_lane(Invocation *call)
{
    Lowering *l = call->l;
    if (l->entry && l->entry->stage != STAGE_PIXEL)
        return numeric_bits(l, call->result, false);
    return interface_is_helper(l, call->expr->location);
}

IrValue intrinsic_attribute_at_vertex(Invocation *call)
{
    const char *problem = lower_stage_problem(call->l, PIXEL_STAGE, call->name);
    if (problem)
        return invocation_refuse(call, problem);
    return ir_attribute_at_vertex(call->l->builder, call->values[0], call->values[1]);
}

IrValue intrinsic_interpolate(Invocation *call)
{
    enum { STEPS_IN_PIXEL = 16 };
    IrBuilder *builder = call->l->builder;
    IrModule *module = call->l->module;
    enum GLSLstd450 op = (enum GLSLstd450)call->data[0];
    const char *problem = lower_stage_problem(call->l, PIXEL_STAGE, call->name);
    if (problem)
        return invocation_refuse(call, problem);
    IrValue operand = op == GLSLstd450InterpolateAtCentroid ? 0 : call->values[1];
    if (op == GLSLstd450InterpolateAtOffset) {
        const IrType *pair = ir_type_vector(module, ir_type_float(module, 32), 2);
        IrValue steps = ir_emit(builder, SpvOpConvertSToF, pair, &operand, 1);
        operand =
            ir_emit(builder, SpvOpFMul, pair, IR_LIST(steps, ir_constant_number(module, pair, 1.0 / STEPS_IN_PIXEL)));
    }
    return ir_interpolate(builder, op, call->values[0], operand);
}

IrValue intrinsic_non_uniform(Invocation *call)
{
    return ir_non_uniform(call->l->builder, call->values[0]);
}

/* Evaluates its own arguments, since it takes any number. */
IrValue intrinsic_printf(Invocation *call)
{
    Lowering *l = call->l;
    const Expr *expr = call->expr;
    IrValue *operands = ARENA_ARRAY(l->arena, IrValue, expr->count);
    operands[0] = ir_string(l->module, expr->operands[0]->string->text);
    for (uint32_t i = 1; i < expr->count; i++)
        operands[i] = lower_value(l, expr->operands[i]);
    ir_printf(l->builder, operands, expr->count);
    return 0;
}

IrValue intrinsic_debug_break(Invocation *call)
{
    ir_debug_break(call->l->builder);
    return 0;
}

IrValue intrinsic_read_clock(Invocation *call)
{
    uint64_t scope = 0;
    if (ir_constant_bits(call->l->module, call->values[0], &scope) &&
        (scope == SpvScopeDevice || scope == SpvScopeSubgroup))
        return EMIT(call->l, SpvOpReadClockKHR, result_type(call), call->values[0]);
    LOWER_ERROR(call->l, "'vk::%s' needs the constant vk::DeviceScope or vk::SubgroupScope", call->name);
    return invocation_abandon(call);
}

IrValue intrinsic_staged(Invocation *call)
{
    return lower_require_stage(call->l, call->data[1], call->name) ? intrinsic_op(call) : invocation_abandon(call);
}

/* A payload that is not the entry point's payload variable is copied there, once all threads' stores are in. */
IrValue intrinsic_dispatch_mesh(Invocation *call)
{
    Lowering *l = call->l;
    const SpvStorageClass storage = SpvStorageClassTaskPayloadWorkgroupEXT;
    const Place *place = &call->places[3];
    const IrType *pointer = ir_type_pointer(l->module, storage, ir_type(l, place->type));
    IrValue *payload = &l->code->task_payload, group = uint_constant(l, SpvScopeWorkgroup);
    if (!lower_require_stage(l, call->data[1], call->name))
        return 0;
    if (!*payload)
        *payload = ir_global(l->module, storage, pointer->element, "payload", 0, call->expr->operands[3]->location);
    if (ir_type_of(l->module, *payload) != pointer) {
        LOWER_ERROR(l, "every call of '%s' must pass a payload of the same type", call->name);
        return 0;
    }
    EMIT(l, SpvOpControlBarrier, NULL, group, group,
         uint_constant(l, GROUP_MEMORY | SpvMemorySemanticsAcquireReleaseMask));
    if (place->kind != PLACE_POINTER || ir_type_of(l->module, place->value) != pointer)
        ir_store(l->builder, *payload, place_load(l, place));
    return EMIT(l, SpvOpEmitMeshTasksEXT, NULL, call->values[0], call->values[1], call->values[2], *payload);
}

IrValue intrinsic_emit_vertex(Invocation *call)
{
    Lowering *l = call->l;
    if (!lower_require_stage(l, 1u << STAGE_GEOMETRY, call->name))
        return 0;
    interface_append(l, call->types[0], place_load(l, &call->places[0]), call->values[1], call->expr->location);
    return 0;
}

IrValue intrinsic_end_primitive(Invocation *call)
{
    if (!lower_require_stage(call->l, 1u << STAGE_GEOMETRY, call->name))
        return 0;
    interface_restart_strip(call->l, call->types[0], place_load(call->l, &call->places[0]), call->expr->location);
    return 0;
}
