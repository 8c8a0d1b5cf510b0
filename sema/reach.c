/* What the entry points reach, and what each reached function may write.
 *
 * Calls are followed with a stack of our own, since call chains may be far deeper than expressions. A function's
 * effects are final once all its callees' are; a callee that is still on the stack is recursion.
 */
#include "sema/declarations.h"
#include "sema/intrinsic.h"

/* A function that has been met, or a static variable's initializer. */
typedef struct Visit {
    const Function *function; /* NULL for an initializer */
    Progress progress;
    uint8_t effects;
    uint32_t calls_done;
    ARRAY(const Expr *) calls;
} Visit;

typedef struct Reach {
    Checker *c;
    Program *program;
    Visit **visits; /* by Function.index; NULL until it is met */
    Visit *walked;  /* whose body is being walked */
    ARRAY(Visit *) stack;
    Variables statics; /* reached, with initializers that are still to be walked */
} Reach;

static void note_write(Visit *visit, const Expr *place)
{
    const Variable *root = expr_root(place);
    if (root && root->storage == STORAGE_STATIC)
        visit->effects |= EFFECT_WRITES_STATIC;
    else if (!root || root->storage == STORAGE_GROUPSHARED)
        visit->effects |= EFFECT_WRITES_SHARED;
}

static void require_flat(Reach *r, const Expr *argument)
{
    const Variable *variable = argument->kind == EXPR_VARIABLE ? argument->variable : NULL;
    if (variable && variable->storage == STORAGE_PARAMETER && type_is_numeric(argument->type) &&
        !(variable->declared.modifiers & MODIFIER_NOINTERPOLATION))
        report_error(r->c, argument->location, "'%s' must be 'nointerpolation' to be passed here",
                     variable->declared.name->text);
}

static void note_call(Reach *r, const Expr *call)
{
    ARRAY_PUSH(r->c->arena, &r->walked->calls, call);
    for (uint32_t i = 0; i < call->count; i++) {
        if (call->function->parameters[i]->declared.modifiers & MODIFIER_NOINTERPOLATION)
            require_flat(r, call->operands[i]);
    }
}

/* A parameter passes the mark on to its arguments, so that a groupshared variable is found through any calls. */
static void note_payload(Reach *r, const Expr *argument)
{
    if (argument->kind == EXPR_REFERENCE)
        argument = argument->operands[0];
    Variable *variable = argument->kind == EXPR_VARIABLE ? argument->variable : NULL;
    if (variable && (variable->storage == STORAGE_GROUPSHARED || variable->storage == STORAGE_PARAMETER))
        variable_mark(r->program, variable, VARIABLE_TASK_PAYLOAD);
}

static void note_intrinsic(Reach *r, const Expr *expr)
{
    if (intrinsic_row(expr->intrinsic)->role == ROLE_AT_VERTEX)
        require_flat(r, expr->operands[0]);
    if (intrinsic_row(expr->intrinsic)->role == ROLE_DISPATCH)
        note_payload(r, expr->operands[expr->count - 1]);
    if (expr->flags & EXPR_HAS_EFFECTS)
        r->walked->effects |= EFFECT_WRITES_SHARED;
}

static void reach_variable(Reach *r, Variable *variable)
{
    if (variable->storage == STORAGE_STATIC && variable->initializer && !variable->value &&
        !variable_is(r->program, variable, VARIABLE_REACHED))
        ARRAY_PUSH(r->c->arena, &r->statics, variable);
    variable_mark(r->program, variable, VARIABLE_REACHED);
}

static void walk_expr(Reach *r, const Expr *expr)
{
    context_check_stack(r->c->context, expr->location);
    if (expr->kind == EXPR_VARIABLE)
        reach_variable(r, expr->variable);
    else if (expr->kind == EXPR_CALL)
        note_call(r, expr);
    else if (expr->kind == EXPR_INTRINSIC)
        note_intrinsic(r, expr);
    else if (expr->kind == EXPR_INSTRUCTION)
        r->walked->effects |= EFFECT_WRITES_STATIC | EFFECT_WRITES_SHARED;
    else if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_INCREMENT || expr->flags & EXPR_COPIES_OUT)
        note_write(r->walked, expr->operands[0]);
    for (uint32_t i = 0; i < expr->count; i++)
        walk_expr(r, expr->operands[i]);
}

static void walk_list(Reach *r, const Stmt *list)
{
    FOR_LIST (const Stmt, stmt, list) {
        context_check_stack(r->c->context, stmt->location);
        if (stmt->kind == STMT_VARIABLE && stmt->variable->initializer && !stmt->variable->value) {
            variable_mark(r->program, stmt->variable, VARIABLE_REACHED);
            walk_expr(r, stmt->variable->initializer);
        }
        if (stmt->kind == STMT_LOOP && stmt->step)
            walk_expr(r, stmt->step);
        if (stmt->value)
            walk_expr(r, stmt->value);
        walk_list(r, stmt->body);
        if (stmt->kind != STMT_SWITCH)
            walk_list(r, stmt->other);
    }
}

static Visit *begin_visit(Reach *r, const Function *function)
{
    Visit *visit = r->walked = ARENA_NEW(r->c->arena, Visit);
    visit->function = function;
    visit->progress = PROGRESS_STARTED;
    ARRAY_PUSH(r->c->arena, &r->stack, visit);
    return visit;
}

static void begin_function(Reach *r, const Function *function)
{
    r->visits[function->index] = begin_visit(r, function);
    walk_list(r, function_definition(r->program, function)->body);
}

/* Whether a method changes its object is known only once it has been walked. */
static void finish_call(Reach *r, Visit *caller, const Expr *call)
{
    const Function *callee = call->function;
    caller->effects |= r->visits[callee->index]->effects;
    for (uint32_t i = 0; i < call->count; i++) {
        if (variable_is(r->program, callee->parameters[i], VARIABLE_TASK_PAYLOAD))
            note_payload(r, call->operands[i]);
    }
    if (!callee->has_object || !variable_is(r->program, callee->parameters[0], VARIABLE_WRITTEN) ||
        call->operands[0]->flags & EXPR_IS_READ_ONLY)
        return;
    const Variable *root = expr_root(call->operands[0]);
    if (root)
        variable_mark(r->program, root, VARIABLE_WRITTEN);
    note_write(caller, call->operands[0]);
}

static void follow_calls(Reach *r)
{
    while (r->stack.count) {
        Visit *caller = ARRAY_LAST(&r->stack);
        if (caller->calls_done == caller->calls.count) {
            caller->progress = PROGRESS_DONE;
            if (caller->function)
                function_definition(r->program, caller->function)->effects = caller->effects;
            r->stack.count--;
            continue;
        }
        const Expr *call = caller->calls.items[caller->calls_done];
        const Function *callee = call->function;
        if (!r->visits[callee->index]) {
            if (!function_definition(r->program, callee)->body) {
                report_error(r->c, call->location, "'%s' is declared but not defined", spell_function(r->c, callee));
                report_note(r->c, callee->declared.location, "it is declared here");
            }
            begin_function(r, callee);
            continue;
        }
        if (r->visits[callee->index]->progress == PROGRESS_STARTED) {
            report_error(r->c, callee->declared.location, "'%s' is recursive, which HLSL does not allow",
                         callee->declared.name->text);
            report_note(r->c, call->location, "this call leads back to it");
        }
        finish_call(r, caller, call);
        caller->calls_done++;
    }
}

static void reach_function(Reach *r, const Function *function)
{
    if (function && !r->visits[function->index])
        begin_function(r, function);
    follow_calls(r);
}

static void follow_initializers(Reach *r)
{
    FOR_ARRAY (i, &r->statics) {
        begin_visit(r, NULL);
        walk_expr(r, r->statics.items[i]->initializer);
        follow_calls(r);
    }
}

/* A static member that is defined outside its struct is listed twice, and is initialized at its definition. */
static void keep_reached_statics(Checker *c)
{
    Variables *statics = &c->program->statics;
    bool *is_kept = ARENA_ARRAY(c->arena, bool, c->program->variable_count + 1);
    uint32_t first = statics->count;
    for (uint32_t i = statics->count; i--;) {
        Variable *variable = statics->items[i];
        if (variable_is(c->program, variable, VARIABLE_REACHED) && !is_kept[variable->index])
            statics->items[--first] = variable;
        is_kept[variable->index] = true;
    }
    if (first)
        *statics = (Variables){statics->items + first, statics->count - first, statics->count - first};
}

void reach_program(Checker *c)
{
    Program *program = c->program;
    Reach r = {c, program, .visits = ARENA_ARRAY(c->arena, Visit *, program->definitions.count)};
    FOR_ARRAY (i, &program->entry_points) {
        reach_function(&r, program->entry_points.items[i].function);
        reach_function(&r, program->entry_points.items[i].patch_constant_function);
    }
    FOR_ARRAY (i, &program->exports)
        reach_function(&r, program->exports.items[i]);
    FOR_ARRAY (i, &program->statics) { /* an initializer that does something runs even if the variable is unused */
        Variable *variable = program->statics.items[i];
        const Expr *value = variable->is_local_static ? NULL : variable->initializer;
        if (value && (value->flags & EXPR_HAS_EFFECTS || value->type->holds & HOLDS_OBJECT))
            reach_variable(&r, variable);
    }
    follow_initializers(&r);
    keep_reached_statics(c);
}
