/* Evaluates an intrinsic's arguments, runs its row's handler, and stores its outputs. */
#include "codegen/ir/enumerants.h"
#include "codegen/lower/intrinsics/intrinsics.h"
#include "sema/intrinsic_table.h"

#include <string.h>

#define GL(name) GLSLstd450##name
#define OP(name) SpvOp##name
#define WAVE(name) SpvOpGroupNonUniform##name
#define QUERY_OP(name) SpvOpRayQuery##name##KHR
#define HIT(name) SpvOpRayQueryGetIntersection##name##KHR
#define BUILTIN(name) SpvBuiltIn##name
#define COMPARE_EXCHANGE SpvOpAtomicCompareExchange
#define IN(stage) (1u << STAGE_##stage)
#define IN_TRACING (IN(RAY_GENERATION) | IN(CLOSEST_HIT) | IN(MISS))
#define IN_CALLING (IN_TRACING | IN(CALLABLE))
#define IN_HIT (IN(INTERSECTION) | IN(ANY_HIT) | IN(CLOSEST_HIT))
#define IN_RAY (IN_HIT | IN(MISS))
#define IN_RAY_STAGES (IN_RAY | IN_CALLING)

static const struct {
    Handler *handler;
    uint16_t data[3];
} rows[] = {
#define INTRINSIC(owners, name, result, parameters, elements, shapes, role, handler, ...)                              \
    {intrinsic_##handler, {__VA_ARGS__}},
#include "sema/intrinsics.def"
#include "sema/methods.def"
#undef INTRINSIC
};

static bool is_output(const Invocation *call, uint32_t index)
{
    return call->expr->operands[index]->flags & EXPR_COPIES_OUT;
}

IrValue invocation_abandon(Invocation *call)
{
    Lowering *l = call->l;
    for (uint32_t i = 0; i < call->count; i++) {
        if (is_output(call, i))
            call->values[i] = ir_undefined(l->module, ir_type(l, call->types[i]));
    }
    return result_type(call) ? ir_undefined(l->module, result_type(call)) : 0;
}

IrValue invocation_refuse(Invocation *call, const char *problem)
{
    Lowering *l = call->l;
    for (uint32_t i = 0; i < call->count; i++) {
        if (is_output(call, i))
            call->values[i] = ir_refuse(l->builder, ir_type(l, call->types[i]), problem);
    }
    return ir_refuse(l->builder, result_type(call), problem);
}

IrValue intrinsic_unsupported(Invocation *call)
{
    LOWER_ERROR(call->l, "'%s' is not supported for SPIR-V", call->name);
    return invocation_abandon(call);
}

const IrType *pair_type(Lowering *l, const IrType *first, const IrType *second)
{
    uint32_t key[] = {first->index, second->index};
    WordMapValue *slot = word_map_entry(l->arena, &l->code->pair_types, key, COUNT(key));
    IrMember members[] = {{.type = first}, {.type = second}};
    if (!slot->pointer)
        slot->pointer = (void *)ir_type_struct(l->module, NULL, members, COUNT(members), IR_NOT_BLOCK, NULL);
    return slot->pointer;
}

static bool is_matrix(const Type *type)
{
    return type->kind == TYPE_MATRIX && is_grid(type);
}

static bool works_by_rows(const Invocation *call, const Intrinsic *row)
{
    return call->count && is_matrix(call->types[0]) && row->shapes == SHAPES_ANY &&
           (call->result->kind == TYPE_VOID || is_matrix(call->result)) && !strpbrk(row->parameters, "G@");
}

static IrValue run_by_rows(Handler *handler, Invocation *call)
{
    Lowering *l = call->l;
    unsigned count = call->types[0]->rows;
    IrValue results[4] = {0}, outputs[MOST_ARGUMENTS][4];
    for (unsigned r = 0; r < count; r++) {
        Invocation part = *call;
        part.result = is_matrix(call->result) ? row_type(l, call->result) : call->result;
        for (uint32_t i = 0; i < call->count; i++) {
            if (!is_matrix(call->types[i]))
                continue;
            part.types[i] = row_type(l, call->types[i]);
            part.values[i] = call->values[i] ? ir_extract(l->builder, call->values[i], r) : 0;
        }
        results[r] = handler(&part);
        for (uint32_t i = 0; i < call->count; i++)
            outputs[i][r] = part.values[i];
    }
    for (uint32_t i = 0; i < call->count; i++) {
        if (is_output(call, i))
            call->values[i] = aggregate_construct(l, call->types[i], outputs[i], count);
    }
    return is_matrix(call->result) ? aggregate_construct(l, call->result, results, count) : 0;
}

static void evaluate_arguments(Invocation *call, bool has_object)
{
    Lowering *l = call->l;
    for (uint32_t i = 0; i < call->count; i++) {
        const Expr *argument = call->expr->operands[i];
        Place *place = &call->places[i];
        call->types[i] = argument->type;
        call->values[i] = 0;
        if (argument->kind != EXPR_REFERENCE && i >= has_object) {
            call->values[i] = lower_value(l, argument);
            *place = place_of_value(argument->type, call->values[i]);
            continue;
        }
        *place = lower_place(l, argument);
        if (argument->flags & EXPR_COPIES_IN || type_is_class(argument->type, CLASS_TEXTURE))
            call->values[i] = lower_convert_argument(l, place_load(l, place), place->type, argument->type);
    }
}

IrValue lower_intrinsic(Lowering *l, const Expr *expr)
{
    const Intrinsic *row = intrinsic_row(expr->intrinsic);
    Handler *handler = rows[expr->intrinsic].handler;
    Invocation call;
    call.l = l;
    call.expr = expr;
    call.name = row->name;
    call.data = rows[expr->intrinsic].data;
    call.result = expr->type;
    call.count = row->shapes == SHAPES_VARIADIC ? 0 : expr->count;
    evaluate_arguments(&call, intrinsic_is_method(row));
    IrValue result = works_by_rows(&call, row) ? run_by_rows(handler, &call) : handler(&call);
    for (uint32_t i = 0; i < call.count; i++) {
        if (is_output(&call, i))
            place_store(l, &call.places[i],
                        lower_convert_argument(l, call.values[i], call.types[i], call.places[i].type));
    }
    return result;
}
