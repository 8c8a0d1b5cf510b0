/* What the entry points reach, and what each reached function may write.
 *
 * Calls are followed with a stack of our own, since call chains may be far deeper than expressions. A function's
 * effects are final once all its callees' are; a callee that is still on the stack is recursion.
 */
#include "sema/declarations.h"
#include "sema/intrinsic.h"

typedef struct Reach {
    Checker *c;
    Function *function; /* whose body is being walked */
    Functions stack;
    Variables statics; /* reached, with initializers that are still to be walked */
} Reach;

static void note_write(Function *function, const Expr *place)
{
    const Variable *root = expr_root(place);
    if (root && root->storage == STORAGE_STATIC)
        function->effects |= EFFECT_WRITES_STATIC;
    else if (!root || root->storage == STORAGE_GROUPSHARED)
        function->effects |= EFFECT_WRITES_SHARED;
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
    ARRAY_PUSH(r->c->arena, &r->function->facts->calls, call);
    for (uint32_t i = 0; i < call->count; i++) {
        if (call->function->parameters[i]->declared.modifiers & MODIFIER_NOINTERPOLATION)
            require_flat(r, call->operands[i]);
    }
}

/* A parameter passes the mark on to its arguments, so that a groupshared variable is found through any calls. */
static void note_payload(const Expr *argument)
{
    if (argument->kind == EXPR_REFERENCE)
        argument = argument->operands[0];
    Variable *variable = argument->kind == EXPR_VARIABLE ? argument->variable : NULL;
    if (variable && (variable->storage == STORAGE_GROUPSHARED || variable->storage == STORAGE_PARAMETER))
        variable->is_task_payload = true;
}

static void note_intrinsic(Reach *r, const Expr *expr)
{
    if (intrinsic_row(expr->intrinsic)->role == ROLE_AT_VERTEX)
        require_flat(r, expr->operands[0]);
    if (intrinsic_row(expr->intrinsic)->role == ROLE_DISPATCH)
        note_payload(expr->operands[expr->count - 1]);
    if (expr->flags & EXPR_HAS_EFFECTS)
        r->function->effects |= EFFECT_WRITES_SHARED;
}

static void reach_variable(Reach *r, Variable *variable)
{
    if (!variable->is_reached && variable->storage == STORAGE_STATIC && variable->initializer && !variable->value)
        ARRAY_PUSH(r->c->arena, &r->statics, variable);
    variable->is_reached = true;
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
        r->function->effects |= EFFECT_WRITES_STATIC | EFFECT_WRITES_SHARED;
    else if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_INCREMENT || expr->flags & EXPR_COPIES_OUT)
        note_write(r->function, expr->operands[0]);
    for (uint32_t i = 0; i < expr->count; i++)
        walk_expr(r, expr->operands[i]);
}

static void walk_list(Reach *r, const Stmt *list)
{
    FOR_LIST (const Stmt, stmt, list) {
        context_check_stack(r->c->context, stmt->location);
        if (stmt->kind == STMT_VARIABLE && stmt->variable->initializer && !stmt->variable->value) {
            stmt->variable->is_reached = true;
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

static void begin_function(Reach *r, Function *function)
{
    function->facts->reached = PROGRESS_STARTED;
    r->function = function;
    walk_list(r, function->body);
    ARRAY_PUSH(r->c->arena, &r->stack, function);
}

/* Whether a method changes its object is known only once it has been walked. */
static void finish_call(Function *caller, const Expr *call)
{
    const Function *callee = call->function;
    caller->effects |= callee->effects;
    for (uint32_t i = 0; i < call->count; i++) {
        if (callee->parameters[i]->is_task_payload)
            note_payload(call->operands[i]);
    }
    if (!callee->has_object || !callee->parameters[0]->is_written || call->operands[0]->flags & EXPR_IS_READ_ONLY)
        return;
    Variable *root = expr_root(call->operands[0]);
    if (root)
        root->is_written = true;
    note_write(caller, call->operands[0]);
}

static void follow_calls(Reach *r, Function *root)
{
    if (root->facts->reached != PROGRESS_NONE)
        return;
    begin_function(r, root);
    while (r->stack.count) {
        Function *caller = ARRAY_LAST(&r->stack);
        FunctionFacts *facts = caller->facts;
        if (facts->calls_done == facts->calls.count) {
            facts->reached = PROGRESS_DONE;
            r->stack.count--;
            continue;
        }
        const Expr *call = facts->calls.items[facts->calls_done];
        Function *callee = call->function;
        if (callee->facts->reached == PROGRESS_NONE) {
            if (!callee->body) {
                report_error(r->c, call->location, "'%s' is declared but not defined", spell_function(r->c, callee));
                report_note(r->c, callee->declared.location, "it is declared here");
            }
            begin_function(r, callee);
            continue;
        }
        if (callee->facts->reached == PROGRESS_STARTED) {
            report_error(r->c, callee->declared.location, "'%s' is recursive, which HLSL does not allow",
                         callee->declared.name->text);
            report_note(r->c, call->location, "this call leads back to it");
        }
        finish_call(caller, call);
        facts->calls_done++;
    }
}

static void follow_initializers(Reach *r)
{
    FOR_ARRAY (i, &r->statics) {
        Stmt stmt = {.kind = STMT_EXPRESSION, .value = r->statics.items[i]->initializer};
        FunctionFacts facts = {0};
        Function initializer = {.body = &stmt, .facts = &facts};
        follow_calls(r, &initializer);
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
        if (variable->is_reached && !is_kept[variable->index])
            statics->items[--first] = variable;
        is_kept[variable->index] = true;
    }
    if (first)
        *statics = (Variables){statics->items + first, statics->count - first, statics->count - first};
}

void reach_program(Checker *c)
{
    Program *program = c->program;
    Reach r = {.c = c};
    FOR_ARRAY (i, &program->entry_points) {
        const EntryPoint *entry = &program->entry_points.items[i];
        follow_calls(&r, (Function *)entry->function);
        if (entry->patch_constant_function)
            follow_calls(&r, (Function *)entry->patch_constant_function);
    }
    FOR_ARRAY (i, &program->exports)
        follow_calls(&r, (Function *)program->exports.items[i]);
    FOR_ARRAY (i, &program->statics) { /* an initializer that does something runs even if the variable is unused */
        Variable *variable = program->statics.items[i];
        const Expr *value = variable->is_local_static ? NULL : variable->initializer;
        if (value && (value->flags & EXPR_HAS_EFFECTS || value->type->holds & HOLDS_OBJECT))
            reach_variable(&r, variable);
    }
    follow_initializers(&r);
    keep_reached_statics(c);
}
