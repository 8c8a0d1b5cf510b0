/* Calls of users' functions.
 *
 * HLSL copies arguments in and out. We pass the argument's own memory wherever no program could tell, and always for
 * objects and for `out` arguments in groupshared, static or buffer memory, so that atomics and barriers in the callee
 * act on the real variable, and no copy undoes what other threads store.
 */
#include "codegen/lower/code.h"

typedef struct Argument {
    const Expr *expr;
    Place place;
    bool copies_out;
} Argument;

static bool is_output(const Lowering *l, const Function *function, const Expr *call, uint32_t index)
{
    if (index < function->has_object)
        return variable_is(l->program, function->parameters[0], VARIABLE_WRITTEN);
    return call->operands[index]->kind == EXPR_REFERENCE;
}

/* Parameters may be other names for any memory. */
static bool may_overlap(const Expr *a, const Expr *b)
{
    const Variable *x = expr_root(a), *y = expr_root(b);
    if (x == y)
        return true;
    if ((x && x->storage == STORAGE_LOCAL) || (y && y->storage == STORAGE_LOCAL))
        return false;
    return (x && x->storage == STORAGE_PARAMETER) || (y && y->storage == STORAGE_PARAMETER);
}

static bool other_argument_writes(const Lowering *l, const Expr *call, uint32_t index)
{
    for (uint32_t i = 0; i < call->count; i++) {
        if (i != index && is_output(l, call->function, call, i) &&
            may_overlap(call->operands[i], call->operands[index]))
            return true;
    }
    return false;
}

static bool later_argument_has_effects(const Expr *call, uint32_t index)
{
    while (++index < call->count) {
        const Expr *argument = call->operands[index];
        if (argument->kind == EXPR_REFERENCE)
            argument = argument->operands[0];
        if (argument->flags & EXPR_HAS_EFFECTS)
            return true;
    }
    return false;
}

static SpvStorageClass storage_of(Lowering *l, const Place *place)
{
    return ir_type_of(l->module, place->value)->storage;
}

/* Whether the memory of an `in` argument keeps its contents until the call returns. */
static bool stays_unchanged(Lowering *l, const Expr *call, uint32_t index, const Place *place)
{
    const Variable *root = expr_root(call->operands[index]);
    SpvStorageClass storage = storage_of(l, place);
    if (storage == SpvStorageClassUniformConstant || (root && root->storage != STORAGE_PARAMETER && root->is_const) ||
        (!root && call->operands[index]->flags & EXPR_IS_READ_ONLY))
        return true;
    if (storage == SpvStorageClassTaskPayloadWorkgroupEXT &&
        variable_is(l->program, call->function->parameters[index], VARIABLE_TASK_PAYLOAD))
        return true; /* DispatchMesh sends the variable itself */
    unsigned harmful = storage == SpvStorageClassPrivate ? EFFECT_WRITES_STATIC : EFFECT_WRITES_SHARED;
    if (storage != SpvStorageClassFunction && function_definition(l->program, call->function)->effects & harmful)
        return false;
    return !other_argument_writes(l, call, index) && !later_argument_has_effects(call, index);
}

static Passed pass_input(Lowering *l, const Expr *call, uint32_t index, const Place *place)
{
    const Type *type = place->type;
    if (!type->holds && type->kind == TYPE_STRUCT) /* some drivers cannot pass an empty struct by value */
        return (Passed){.pointer = ir_local(l->builder, ir_type(l, type), NULL)};
    bool is_written = variable_is(l->program, call->function->parameters[index], VARIABLE_WRITTEN);
    bool is_aggregate = type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT ||
                        type_is_class(type, CLASS_CONSTANT_BUFFER) || type_is_class(type, CLASS_PATCH);
    if (place->kind == PLACE_PART && !place->part->step_count && !is_written && is_aggregate)
        return (Passed){.managed = place->part->variable};
    if (place->kind == PLACE_POINTER &&
        (type->holds & HOLDS_RAY_QUERY || (is_aggregate && !is_written && stays_unchanged(l, call, index, place))))
        return (Passed){.pointer = place->value};
    return (Passed){.value = place_load(l, place)};
}

static bool passes_in_place(Lowering *l, const Expr *call, uint32_t index, const Place *place)
{
    if (place->kind != PLACE_POINTER || place->is_precise || place->type != call->operands[index]->type)
        return false;
    SpvStorageClass storage = storage_of(l, place);
    if (index < call->function->has_object || place->type->holds & HOLDS_RAY_QUERY)
        return true;
    if (storage == SpvStorageClassFunction)
        return !other_argument_writes(l, call, index) && !later_argument_has_effects(call, index);
    return ir_is_address(l->module, place->value);
}

static Passed pass_output(Lowering *l, const Expr *call, uint32_t index, Argument *argument)
{
    const Place *place = &argument->place;
    const Expr *expr = argument->expr;
    unsigned copies = expr->kind == EXPR_REFERENCE ? expr->flags : EXPR_COPIES_IN | EXPR_COPIES_OUT;
    if (place->kind == PLACE_PART && !place->part->step_count && place->part->variable->storage == STORAGE_PARAMETER)
        return (Passed){.managed = place->part->variable};
    if (!(copies & (EXPR_COPIES_IN | EXPR_COPIES_OUT))) {
        IrValue pointer = lower_address(l, place, &argument->copies_out);
        argument->copies_out &= !(expr->operands[0]->flags & EXPR_IS_READ_ONLY);
        return (Passed){.pointer = pointer};
    }
    if (copies & EXPR_COPIES_OUT && passes_in_place(l, call, index, place))
        return (Passed){.pointer = place->value};
    argument->copies_out = copies & EXPR_COPIES_OUT;
    if (!(copies & EXPR_COPIES_IN))
        return (Passed){.pointer = ir_local(l->builder, ir_type(l, expr->type), NULL)};
    IrValue value = lower_convert_argument(l, place_load(l, place), place->type, expr->type);
    return (Passed){.pointer = place_spill(l, value, NULL)};
}

static Passed pass(Lowering *l, const Expr *call, uint32_t index, Argument *argument)
{
    const Function *function = call->function;
    const Expr *expr = argument->expr;
    bool is_read_only = expr->flags & EXPR_IS_READ_ONLY || argument->place.kind == PLACE_VALUE;
    if (is_output(l, function, call, index) && !(index < function->has_object && is_read_only))
        return pass_output(l, call, index, argument);
    if (index < function->has_object && argument->place.kind == PLACE_POINTER &&
        !variable_is(l->program, function->parameters[0], VARIABLE_WRITTEN))
        return (Passed){.pointer = argument->place.value};
    return pass_input(l, call, index, &argument->place);
}

IrValue lower_call(Lowering *l, const Expr *call)
{
    Argument *arguments = ARENA_ARRAY(l->arena, Argument, call->count);
    Passed *passed = ARENA_ARRAY(l->arena, Passed, call->count);
    for (uint32_t i = 0; i < call->count; i++) {
        const Expr *expr = call->operands[i];
        if (type_is_numeric(expr->type) && expr->kind != EXPR_REFERENCE) {
            passed[i].value = lower_value(l, expr);
            continue;
        }
        arguments[i] = (Argument){.expr = expr, .place = lower_place(l, expr)};
        passed[i] = pass(l, call, i, &arguments[i]);
    }
    IrValue result = lower_invoke(l, call->function, passed);
    for (uint32_t i = 0; i < call->count; i++) {
        const Argument *argument = &arguments[i];
        if (argument->copies_out)
            place_store(l, &argument->place,
                        lower_convert_argument(l, ir_load(l->builder, passed[i].pointer), argument->expr->type,
                                               argument->place.type));
    }
    return result;
}
