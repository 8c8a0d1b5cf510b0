/* Asking the real checker about one operation. While a body is skimmed, its errors and warnings only raise a doubt. */
#include "sema/skim/skimmer.h"

enum { MOST_STAND_INS = 64 };

/* An operand that earns every report which a real one of this sketch could. Its variable's index is its `out`
 * parameter. A constant is not zero, so that it can divide, and is a fraction where it can be. */
static Step stand_in(Skimmer *s, Sketch sketch, Location location, Variable **variable)
{
    Checker *c = s->c;
    const Type *type = sketch_type(s, sketch);
    Expr *expr = NULL;
    *variable = NULL;
    if (sketch & SKETCH_CONSTANT) {
        Scalar value = scalar_is_float(type->scalar) ? (Scalar){.real = 0.5} : (Scalar){.integer = 1};
        expr = expr_constant(c, type, value, location);
    } else {
        *variable = body_alloc(c, sizeof(Variable));
        (*variable)->declared.name = c->at.body->function->declared.name;
        (*variable)->declared.type = type;
        (*variable)->index = sketch >> SKETCH_OUTPUT_SHIFT & SKETCH_OUTPUTS;
        expr = expr_variable(c, *variable, location);
        expr->flags = sketch & EXPR_PLACE_FLAGS;
    }
    return (Step){STEP_STAND_IN, .location = location, .integer = (uintptr_t)expr};
}

/* Recycles what the trial has built, and returns whether it was silent. */
static bool end_trial(Skimmer *s)
{
    scratch_recycle(&s->c->scratch);
    scratch_recycle(&s->c->syntax);
    return !s->has_doubt && !s->c->context->error_count;
}

static bool result_varies(const Expr *result, const Sketch *operands, uint32_t count)
{
    bool is_lazy = result->kind == EXPR_CONDITIONAL || result->kind == EXPR_LOGICAL;
    Sketch all = 0;
    for (uint32_t i = 0; i < (is_lazy ? 1 : count); i++)
        all |= operands[i];
    return all & SKETCH_VARIES || result->flags & EXPR_HAS_EFFECTS || (result->kind == EXPR_INTRINSIC && !count);
}

static Sketch sketch_result(const Expr *result, const Sketch *operands, uint32_t count)
{
    if (result->kind == EXPR_CONSTANT)
        return sketch_of(result->type, SKETCH_CONSTANT);
    const Variable *root = expr_root(result);
    if (root && root->storage > STORAGE_PARAMETER) /* a static member, whatever the object was */
        return result->kind == EXPR_VARIABLE ? sketch_variable(root) : 0;
    unsigned output = root && root->storage == STORAGE_LOCAL ? root->index : 0;
    return sketch_of(result->type, (result->flags & EXPR_PLACE_FLAGS) | output << SKETCH_OUTPUT_SHIFT |
                                       (result_varies(result, operands, count) ? SKETCH_VARIES : 0));
}

/* Which function is chosen may depend on the place of the call, and on what is declared later. */
static bool may_differ_elsewhere(const Skimmer *s, const Step *step, const Sketch *operands, const Expr *result)
{
    if (step->kind != STEP_CALL)
        return result->kind == EXPR_CALL && step->kind != STEP_METHOD;
    for (uint32_t i = 0; i < step->count; i++) {
        const Record *record = sketch_type(s, operands[i])->record;
        if (record && (!record->scope || record->scope->parent != s->c->global))
            return true;
    }
    return false;
}

Trial trial_run(Skimmer *s, const Step *step, const Sketch *operands)
{
    Checker *c = s->c;
    Step steps[MOST_STAND_INS + 3], *next = steps;
    Variable *variables[MOST_STAND_INS];
    if (step->count > MOST_STAND_INS)
        return (Trial){0};
    for (uint32_t i = 0; i < step->count; i++)
        *next++ = stand_in(s, operands[i], step->location, &variables[i]);
    if (step->kind == STEP_CAST)
        *next++ = step[-1];
    next[0] = *step;
    next[1] = (Step){.kind = STEP_END};
    const Expr *result = check_expr(c, steps_to_expr(c->arena, &c->syntax, steps));
    Sketch sketch = sketch_result(result, operands, step->count);
    uint32_t written = 0;
    for (uint32_t i = 0; i < step->count; i++)
        written |= variables[i] && variables[i]->is_written ? 1u << variables[i]->index : 0;
    s->written |= written;
    bool holds_everywhere = !may_differ_elsewhere(s, step, operands, result);
    return (Trial){end_trial(s) ? sketch : 0, (uint16_t)written, holds_everywhere};
}

bool trial_list(Skimmer *s, const Type *type, const Sketch *items, size_t count, Location location)
{
    Checker *c = s->c;
    Step steps[MOST_STAND_INS + 2];
    Variable *variable = NULL;
    if (count > MOST_STAND_INS)
        return false;
    for (size_t i = 0; i < count; i++)
        steps[i] = stand_in(s, items[i], location, &variable);
    steps[count] = (Step){STEP_LIST, .location = location, .integer = count};
    steps[count + 1] = (Step){.kind = STEP_END};
    bool failed = expr_failed(check_initializer(c, steps_to_expr(c->arena, &c->syntax, steps), type));
    return end_trial(s) && !failed;
}

const Type *trial_type(Skimmer *s, const Step *step, Modifiers *modifiers)
{
    Checker *c = s->c;
    const AstType *ast = steps_to_type(c->arena, &c->syntax, step);
    FOR_LIST (const AstArgument, argument, ast->path->arguments) {
        if (argument->type)
            argument->type->path->name->is_relied_on = true;
    }
    const Type *type = resolve_completed(c, resolve_type(c, ast, modifiers), step->location);
    return end_trial(s) && type->kind != TYPE_ERROR ? type : NULL;
}

bool trial_hint(Skimmer *s, const Step *attribute, AstStmtKind kind)
{
    const Step *argument = attribute - attribute->count;
    if (attribute->count > 1 || (attribute->count && (argument->kind != STEP_INTEGER || argument->integer > INT32_MAX)))
        return false;
    AstExpr literal = {.kind = AST_INTEGER, .flags = argument->op, .integer = argument->integer};
    AstAttribute ast = {.name = attribute->name, .location = attribute->location};
    ast.arguments = attribute->count ? &literal : NULL;
    unsigned subject = kind == AST_IF ? ON_IF : kind == AST_SWITCH ? ON_SWITCH : ON_LOOP;
    check_attributes(s->c, &ast, subject, NULL);
    return end_trial(s);
}
