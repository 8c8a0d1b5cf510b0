/* Warnings that follow control flow: a missing return, an unwritten `out` parameter, a read before any write. */
#include "sema/declarations.h"
#include "sema/expressions.h"

enum { FALLS_THROUGH = 1 << 0, BREAKS = 1 << 1, CONTINUES = 1 << 2, HAS_DEFAULT = 1 << 3 };

static unsigned exits_of_list(Checker *c, const Stmt *list, unsigned exits);

static bool is_always(Checker *c, const Expr *condition, bool truth)
{
    const Scalar *value = condition ? evaluate(c, condition) : NULL;
    if (condition && condition->op == (truth ? OPERATOR_OR : OPERATOR_AND) &&
        is_always(c, condition->operands[1], truth))
        return true;
    return !condition || (value && value->integer == truth);
}

/* How control can leave a statement. `reached` is FALLS_THROUGH if it can enter at the top, else 0. */
static unsigned exits_of(Checker *c, const Stmt *stmt, unsigned reached)
{
    context_check_stack(c->context, stmt->location);
    if (stmt->kind == STMT_BLOCK)
        return exits_of_list(c, stmt->body, reached);
    if (stmt->kind == STMT_CASE)
        return FALLS_THROUGH | (stmt->value ? 0 : HAS_DEFAULT);
    if (!reached || stmt->kind == STMT_RETURN)
        return 0;
    if (stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE)
        return stmt->kind == STMT_BREAK ? BREAKS : CONTINUES;
    if (stmt->kind == STMT_EXPRESSION || stmt->kind == STMT_VARIABLE || stmt->kind == STMT_DISCARD)
        return FALLS_THROUGH;
    unsigned inside = exits_of_list(c, stmt->body, stmt->kind == STMT_SWITCH ? 0 : FALLS_THROUGH);
    if (stmt->kind == STMT_IF)
        return (is_always(c, stmt->value, false) ? 0 : inside) |
               (is_always(c, stmt->value, true) ? 0 : exits_of_list(c, stmt->other, FALLS_THROUGH));
    if (stmt->kind == STMT_SWITCH) {
        bool may_skip_all = !(inside & HAS_DEFAULT) && !stmt->is_exhaustive;
        bool ends = inside & (FALLS_THROUGH | BREAKS) || may_skip_all;
        return (inside & CONTINUES) | (ends ? FALLS_THROUGH : 0);
    }
    bool is_tested = stmt->kind == STMT_LOOP || inside & (FALLS_THROUGH | CONTINUES);
    return inside & BREAKS || (is_tested && !is_always(c, stmt->value, true)) ? FALLS_THROUGH : 0;
}

static unsigned exits_of_list(Checker *c, const Stmt *list, unsigned exits)
{
    FOR_LIST (const Stmt, stmt, list)
        exits = (exits & ~(unsigned)FALLS_THROUGH) | exits_of(c, stmt, exits & FALLS_THROUGH);
    return exits;
}

static bool may_reach_end(Checker *c, const Stmt *body)
{
    const Stmt *last = body->body;
    while (last && last->next)
        last = last->next;
    return !(last && last->kind == STMT_RETURN) && exits_of(c, body, FALLS_THROUGH) & FALLS_THROUGH;
}

/* Follows the source order, in which any earlier write counts, and so does any write in an enclosing loop. */
typedef struct Writes {
    Checker *c;
    bool *is_set; /* by variable index */
    bool reports;
} Writes;

static void visit_expr(Writes *w, const Expr *expr);

static void visit_target(Writes *w, const Expr *place)
{
    const Variable *root = expr_root(place);
    if (!root || !storage_is_automatic(root->storage)) {
        visit_expr(w, place);
        return;
    }
    for (; place->kind != EXPR_VARIABLE; place = place->operands[0]) {
        if (place->count > 1)
            visit_expr(w, place->operands[1]);
    }
    w->is_set[root->index] = true;
}

static void visit_expr(Writes *w, const Expr *expr)
{
    context_check_stack(w->c->context, expr->location);
    if (expr->kind == EXPR_VARIABLE && storage_is_automatic(expr->variable->storage) && !expr->variable->value &&
        w->reports && !w->is_set[expr->variable->index]) {
        report_warning(w->c, WARNING_UNINITIALIZED, expr->location, "'%s' is read before anything is written to it",
                       expr->variable->declared.name->text);
        w->is_set[expr->variable->index] = true;
    }
    bool only_writes = (expr->kind == EXPR_ASSIGN && !expr->op) || expr->kind == EXPR_REFERENCE;
    bool has_target = only_writes || (expr->kind == EXPR_CALL && expr->function->has_object);
    for (uint32_t i = has_target; i < expr->count; i++)
        visit_expr(w, expr->operands[i]);
    if (has_target)
        visit_target(w, expr->operands[0]);
}

static void visit_list(Writes *w, const Stmt *list);

static void visit_parts(Writes *w, const Stmt *stmt)
{
    if (stmt->kind == STMT_LOOP)
        visit_list(w, stmt->other);
    if (stmt->value)
        visit_expr(w, stmt->value);
    visit_list(w, stmt->body);
    if (stmt->kind == STMT_IF)
        visit_list(w, stmt->other);
    if (stmt->kind == STMT_LOOP && stmt->step)
        visit_expr(w, stmt->step);
}

static void visit_list(Writes *w, const Stmt *list)
{
    FOR_LIST (const Stmt, stmt, list) {
        context_check_stack(w->c->context, stmt->location);
        if (stmt->kind == STMT_VARIABLE && stmt->variable->storage == STORAGE_LOCAL) {
            const Variable *variable = stmt->variable;
            if (variable->initializer)
                visit_expr(w, variable->initializer);
            w->is_set[variable->index] |= variable->initializer || !(variable->declared.type->holds & HOLDS_NUMBER);
        }
        if ((stmt->kind == STMT_LOOP || stmt->kind == STMT_DO) && w->reports)
            visit_parts(&(Writes){w->c, w->is_set, false}, stmt);
        visit_parts(w, stmt);
    }
}

static bool must_write(const Variable *parameter)
{
    const Modifiers mesh = MODIFIER_VERTICES | MODIFIER_INDICES | MODIFIER_PRIMITIVES;
    return (parameter->declared.modifiers & (MODIFIER_IN | MODIFIER_OUT | mesh)) == MODIFIER_OUT &&
           parameter->declared.type->holds & HOLDS_NUMBER;
}

void flow_check(Checker *c, const Function *function)
{
    const Declared *declared = &function->declared;
    const Definition definition = *function_definition(c->program, function);
    if (type_has_value(declared->type) && may_reach_end(c, definition.body))
        report_warning(c, WARNING_RETURN_TYPE, definition.end, "'%s' can reach its end without returning a value",
                       declared->name->text);
    Writes writes = {.c = c, .reports = diag_warning_enabled(c->context, WARNING_UNINITIALIZED, declared->location)};
    bool has_suspect = false;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        has_suspect |=
            must_write(function->parameters[i]) && !variable_is(c->program, function->parameters[i], VARIABLE_WRITTEN);
    if (!has_suspect && !writes.reports)
        return;
    writes.is_set = ARENA_ARRAY(c->arena, bool, definition.variable_count + 1);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        writes.is_set[i] = !must_write(function->parameters[i]);
    visit_list(&writes, definition.body);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->parameters[i];
        bool is_scalar =
            parameter->declared.type->kind == TYPE_SCALAR && !function->facts->instantiation; /* all that DXC sees */
        if (!writes.is_set[i] && !variable_is(c->program, parameter, VARIABLE_WRITTEN) && parameter->declared.name)
            report_warning(c, is_scalar ? WARNING_PARAMETER_USAGE : WARNING_UNINITIALIZED, parameter->declared.location,
                           "the 'out' parameter '%s' is never written", parameter->declared.name->text);
    }
}
