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

/* The if that is all of this one's else, or NULL. */
static const Stmt *next_in_chain(const Stmt *stmt)
{
    const Stmt *other = stmt->other;
    while (other && !other->next && other->kind == STMT_BLOCK)
        other = other->body;
    return other && !other->next && other->kind == STMT_IF ? other : NULL;
}

static void lower_if(Lowering *l, const Stmt *first)
{
    uint32_t length = 0;
    for (const Stmt *stmt = first; stmt; stmt = next_in_chain(stmt))
        length++;
    Chain chain = chain_begin(l, length);
    const Stmt *rest = NULL;
    for (const Stmt *stmt = first; stmt; stmt = next_in_chain(stmt)) {
        l->builder->location = stmt->location;
        IrValue condition = lower_value(l, stmt->value);
        uint64_t holds = 0;
        bool is_known = ir_constant_bits(l->module, condition, &holds);
        rest = holds ? stmt->body : stmt->other;
        if (holds)
            break;
        if (is_known)
            continue;
        chain_if(l, &chain, condition, selection_control(stmt));
        lower_statements(l, stmt->body);
        if (stmt->other)
            chain_else(l, &chain);
    }
    lower_statements(l, rest);
    chain_end(l, &chain);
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
