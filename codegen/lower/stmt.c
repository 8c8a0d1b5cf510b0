/* Statements. */
#include "codegen/lower/code.h"
#include "support/source.h"

static void lower_list(Lowering *l, const Stmt *list);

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
    uint32_t outer = stmt->other ? ir_open_scope(l->builder, stmt->location) : l->builder->scope;
    ir_begin_loop(l->builder, loop_control(stmt));
    if (stmt->kind == STMT_LOOP && stmt->value) {
        lower_list(l, stmt->other);
        ir_break_unless(l->builder, lower_value(l, stmt->value));
    }
    lower_statements(l, stmt->body);
    ir_begin_continuing(l->builder);
    l->builder->location = stmt->location;
    if (stmt->kind == STMT_LOOP && stmt->step)
        lower_place(l, stmt->step);
    ir_end_loop(l->builder, stmt->kind == STMT_DO ? lower_value(l, stmt->value) : 0);
    l->builder->scope = outer;
}

static void lower_switch(Lowering *l, const Stmt *stmt)
{
    IrValue selector = lower_value(l, stmt->value);
    uint32_t outer = ir_open_scope(l->builder, stmt->location);
    FOR_LIST (const Stmt, hoisted, stmt->other) {
        variable_hoist(l, hoisted->variable);
        debug_describe_local(l, hoisted->variable);
    }
    ir_begin_switch(l->builder, selector, selection_control(stmt));
    lower_list(l, stmt->body);
    ir_end_switch(l->builder);
    l->builder->scope = outer;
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
        if (stmt == function_definition(l->program, l->code->function)->body) /* shares the parameters' scope */
            lower_list(l, stmt->body);
        else
            lower_statements(l, stmt->body);
        break;
    case STMT_EXPRESSION:
        lower_place(l, stmt->value);
        break;
    case STMT_VARIABLE:
        variable_declare_local(l, stmt->variable);
        if (!stmt->variable->is_hoisted)
            debug_describe_local(l, stmt->variable);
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
        debug_mark_step(l);
        ir_break(l->builder);
        break;
    case STMT_CONTINUE:
        debug_mark_step(l);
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

/* The variables in the head of a `for`, an `if` or a `switch` stand before it in the list, but end with it. */
static bool is_in_head(const Lowering *l, const Stmt *variable, const Stmt *owner)
{
    if (!owner || (owner->kind == STMT_LOOP && l->options->hlsl_version < 2021))
        return false;
    bool has_head = owner->kind == STMT_LOOP || owner->kind == STMT_IF || owner->kind == STMT_SWITCH;
    return has_head && source_precedes(l->context, owner->location, variable->location);
}

static const Stmt *skip_variables(const Stmt *list)
{
    while (list && list->kind == STMT_VARIABLE)
        list = list->next;
    return list;
}

static void lower_list(Lowering *l, const Stmt *list)
{
    uint32_t scope = l->builder->scope;
    const Stmt *owner = scope ? skip_variables(list) : NULL;
    FOR_LIST (const Stmt, stmt, list) {
        context_check_stack(l->context, stmt->location);
        l->builder->location = stmt->location;
        if (owner && stmt != owner && l->builder->scope == scope && is_in_head(l, stmt, owner))
            ir_open_scope(l->builder, owner->location);
        if (ir_is_reachable(l->builder) || stmt->kind == STMT_CASE || stmt->kind == STMT_BLOCK)
            lower_statement(l, stmt);
        if (stmt == owner) {
            l->builder->scope = scope;
            owner = skip_variables(stmt->next);
        }
    }
}

void lower_statements(Lowering *l, const Stmt *list)
{
    uint32_t outer = l->builder->scope;
    if (outer && list && (list->next || list->kind != STMT_BLOCK))
        ir_open_scope(l->builder, list->location);
    lower_list(l, list);
    l->builder->scope = outer;
}
