/* Statements. */
#include "codegen/lower/code.h"

static SpvSelectionControlMask selection_control(const Stmt *stmt)
{
    if (stmt->hint == HINT_FLATTEN)
        return SpvSelectionControlFlattenMask;
    return stmt->hint == HINT_BRANCH ? SpvSelectionControlDontFlattenMask : SpvSelectionControlMaskNone;
}

static SpvLoopControlMask loop_control(const Stmt *stmt)
{
    if (stmt->hint == HINT_UNROLL)
        return SpvLoopControlUnrollMask;
    return stmt->hint == HINT_KEEP_LOOP ? SpvLoopControlDontUnrollMask : SpvLoopControlMaskNone;
}

static void lower_if(Lowering *l, const Stmt *stmt)
{
    IrValue condition = lower_value(l, stmt->value);
    uint64_t known = 0;
    if (ir_constant_bits(l->module, condition, &known)) {
        lower_statements(l, known ? stmt->body : stmt->other);
        return;
    }
    ir_begin_if(l->builder, condition, selection_control(stmt));
    lower_statements(l, stmt->body);
    if (stmt->other) {
        ir_begin_else(l->builder);
        lower_statements(l, stmt->other);
    }
    ir_end_if(l->builder);
}

static void lower_loop(Lowering *l, const Stmt *stmt)
{
    ir_begin_loop(l->builder, loop_control(stmt));
    if (stmt->kind == STMT_LOOP && stmt->value) {
        lower_statements(l, stmt->other);
        ir_break_unless(l->builder, lower_value(l, stmt->value));
    }
    lower_statements(l, stmt->body);
    ir_begin_continuing(l->builder);
    l->builder->location = stmt->location;
    if (stmt->kind == STMT_LOOP && stmt->step)
        lower_place(l, stmt->step);
    ir_end_loop(l->builder, stmt->kind == STMT_DO ? lower_value(l, stmt->value) : 0);
}

static void lower_switch(Lowering *l, const Stmt *stmt)
{
    IrValue selector = lower_value(l, stmt->value);
    FOR_LIST (const Stmt, hoisted, stmt->other)
        variable_hoist(l, hoisted->variable);
    ir_begin_switch(l->builder, selector, selection_control(stmt));
    lower_statements(l, stmt->body);
    ir_end_switch(l->builder);
}

static void return_query(Lowering *l, const Expr *query)
{
    Place place = lower_place(l, query);
    if (place.kind == PLACE_POINTER && ir_type_of(l->module, place.value) == lower_result_type(l, l->code->function))
        ir_return(l->builder, place.value);
    else
        LOWER_ERROR(l, "only a ray query in a local variable can be returned");
}

static void lower_return(Lowering *l, const Stmt *stmt)
{
    const Declared *result = &l->code->function->declared;
    if (result->type->holds & HOLDS_RAY_QUERY) {
        return_query(l, stmt->value);
        return;
    }
    IrValue value = stmt->value ? lower_value(l, stmt->value) : 0;
    if (result->type->kind == TYPE_VOID)
        value = 0;
    else if (result->modifiers & MODIFIER_PRECISE)
        value = value_precise(l, value);
    ir_return(l->builder, value);
}

void lower_discard(Lowering *l)
{
    if (lower_require_stage(l, 1u << STAGE_PIXEL, "discard"))
        ir_emit(l->builder, SpvOpKill, NULL, NULL, 0);
}

static void lower_statement(Lowering *l, const Stmt *stmt)
{
    switch ((StmtKind)stmt->kind) {
    case STMT_BLOCK:
        lower_statements(l, stmt->body);
        break;
    case STMT_EXPRESSION:
        lower_place(l, stmt->value);
        break;
    case STMT_VARIABLE:
        variable_declare_local(l, stmt->variable);
        break;
    case STMT_IF:
        lower_if(l, stmt);
        break;
    case STMT_LOOP:
    case STMT_DO:
        lower_loop(l, stmt);
        break;
    case STMT_SWITCH:
        lower_switch(l, stmt);
        break;
    case STMT_CASE:
        ir_case(l->builder, stmt->value ? lower_value(l, stmt->value) : 0);
        break;
    case STMT_BREAK:
        ir_break(l->builder);
        break;
    case STMT_CONTINUE:
        ir_continue(l->builder);
        break;
    case STMT_DISCARD:
        lower_discard(l);
        break;
    case STMT_RETURN:
        lower_return(l, stmt);
        break;
    }
}

void lower_statements(Lowering *l, const Stmt *list)
{
    FOR_LIST (const Stmt, stmt, list) {
        context_check_stack(l->context, stmt->location);
        l->builder->location = stmt->location;
        if (ir_is_reachable(l->builder) || stmt->kind == STMT_CASE || stmt->kind == STMT_BLOCK)
            lower_statement(l, stmt);
    }
}
