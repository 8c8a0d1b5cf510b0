/* Skimming statements and local variables. A function that returns a step gives up by returning NULL. */
#include "sema/skim/skimmer.h"

/* ---- Variables ---- */

static bool declare(Skimmer *s, const Name *name, Sketch sketch)
{
    Sketch *slot = &s->sketches.items[name->id];
    if (*slot || !sketch)
        return false;
    *slot = sketch;
    s->locals.items[s->locals.count++] = name->id;
    return true;
}

static void forget_locals(Skimmer *s, uint32_t kept)
{
    while (s->locals.count > kept)
        s->sketches.items[s->locals.items[--s->locals.count]] = 0;
}

/* What the variables of one declaration share, and the type of the one that is being declared. */
typedef struct Declaration {
    const Type *common, *type;
    bool is_const;
} Declaration;

/* Returns the type's last step. */
static const Step *begin_declaration(Skimmer *s, const Step *step, Declaration *declaration)
{
    Modifiers modifiers = step->kind == STEP_MODIFIERS ? step++->integer : 0;
    const Type *type = skim_named_type(s, step, &modifiers);
    if (!type || modifiers & ~(MODIFIER_CONST | MODIFIER_STATIC | MODIFIER_PRECISE) || type->kind == TYPE_VOID ||
        type->holds & HOLDS_UNSIZED_ARRAY)
        return NULL;
    const Record *record = type_without_arrays(type)->record;
    *declaration = (Declaration){type, type, modifiers & MODIFIER_CONST};
    return record && record->is_interface ? NULL : step + step->count;
}

/* Takes only one dimension. */
static bool skim_dimension(Skimmer *s, const Step *step, Declaration *declaration)
{
    const Type *element = declaration->common;
    uint32_t length = 0;
    if (!step->count || step[1].kind != STEP_DECLARATOR || !skim_known_integer(s, step - 1, &length) || !length ||
        element->depth >= LIMIT_TYPE_DEPTH || !sketch_of(element, 0))
        return false;
    s->top--;
    declaration->type = resolve_array(s->c, element, length, step->location);
    return true;
}

static bool skim_declarator(Skimmer *s, const Step *step, Declaration *declaration)
{
    unsigned flags = EXPR_IS_PLACE | (declaration->is_const ? EXPR_IS_READ_ONLY : SKETCH_VARIES);
    Sketch sketch = sketch_of(declaration->type, flags);
    declaration->type = declaration->common;
    return declare(s, step->name, sketch);
}

static bool skim_initializer(Skimmer *s, const Step *step)
{
    Sketch *variable = &s->sketches.items[ARRAY_LAST(&s->locals)], *items = s->stack.items;
    const Type *type = sketch_type(s, *variable);
    size_t count = (size_t)(s->top - items);
    s->top = items;
    *variable |= count ? items[0] & SKETCH_VARIES : 0;
    return step[-1].kind == STEP_LIST ? trial_list(s, type, items, count, step[-1].location)
                                      : skim_conversion(s, items[0], type, step[-1].location);
}

/* ---- Statements. Each of these returns the statement's last step. ---- */

static const Step *skim_list(Skimmer *s, const Step *step);

static const Step *skim_scope(Skimmer *s, const Step *step)
{
    uint32_t outer_locals = s->locals.count;
    step = skim_list(s, step);
    forget_locals(s, outer_locals);
    return step;
}

/* No label may lead into it. Afterwards Skimmer.is_reachable tells of its end. */
static const Step *skim_nested(Skimmer *s, const Step *step, bool is_reachable)
{
    Target *open_switch = s->open_switch;
    s->open_switch = NULL;
    s->is_reachable = is_reachable;
    step = skim_scope(s, step);
    s->open_switch = open_switch;
    return step;
}

static bool skim_condition(Skimmer *s)
{
    return type_is_condition(sketch_type(s, *--s->top));
}

static const Step *skim_if(Skimmer *s, const Step *step)
{
    bool is_reachable = s->is_reachable;
    step = skim_condition(s) ? skim_nested(s, step + 1, is_reachable) : NULL;
    if (step && step->op) {
        bool first_goes_on = s->is_reachable;
        step = skim_nested(s, step + 1, is_reachable);
        is_reachable = first_goes_on;
    }
    s->is_reachable |= is_reachable;
    return step;
}

/* Any loop may end. */
static const Step *skim_loop_body(Skimmer *s, const Step *step)
{
    Target *outer = s->target;
    bool is_reachable = s->is_reachable;
    s->target = NULL;
    s->loops++;
    step = skim_nested(s, step, is_reachable);
    s->loops--;
    s->target = outer;
    s->is_reachable = is_reachable;
    return step;
}

static const Step *skim_for(Skimmer *s, const Step *step)
{
    uint32_t outer_locals = s->locals.count;
    if (!(step = skim_list(s, step + 1)) || !(step = skim_expressions(s, step + 1)) || step->kind != STEP_LOOP)
        return NULL;
    s->top -= step->count - step->op;
    if (step->op && !skim_condition(s))
        return NULL;
    step = skim_loop_body(s, step + 1);
    if (s->c->options->hlsl_version >= 2021)
        forget_locals(s, outer_locals);
    return step;
}

__attribute__((noinline)) static const Step *skim_switch(Skimmer *s, const Step *step)
{
    Target own = {.local_count = s->locals.count}, *outer = s->target, *outer_switch = s->open_switch;
    bool is_reachable = s->is_reachable;
    if (!skim_condition(s))
        return NULL;
    s->target = s->open_switch = &own;
    s->is_reachable = false;
    step = skim_scope(s, step + 1);
    s->is_reachable = is_reachable && (s->is_reachable || own.is_left || !own.has_default);
    s->target = outer;
    s->open_switch = outer_switch;
    return step;
}

static bool skim_label(Skimmer *s, const Step *step)
{
    Target *target = s->open_switch;
    uint32_t value = UINT32_MAX;
    if (!target || target->local_count != s->locals.count || target->label_count == MOST_LABELS ||
        (step->count && !skim_known_integer(s, step - 1, &value)))
        return false;
    for (uint32_t i = 0; i < target->label_count; i++) {
        if (target->labels[i] == value)
            return false;
    }
    target->labels[target->label_count++] = value;
    target->has_default |= !step->count;
    s->top -= step->count;
    s->is_reachable = true;
    return true;
}

static bool skim_jump(Skimmer *s, const Step *step)
{
    bool was_reachable = s->is_reachable;
    s->is_reachable = false;
    if (step->op == AST_RETURN && step->count)
        return s->result->kind == TYPE_VOID ? sketch_type(s, *--s->top) == s->result
                                            : skim_conversion(s, *--s->top, s->result, step->location);
    if (step->op == AST_RETURN)
        return s->result->kind == TYPE_VOID;
    if (step->op == AST_CONTINUE || !s->target)
        return s->loops;
    s->target->is_left |= was_reachable;
    return true;
}

static const Step *skim_statement(Skimmer *s, const Step *step)
{
    switch (step->op) {
    case AST_BLOCK:
        return skim_scope(s, step + 1);
    case AST_IF:
        return skim_if(s, step);
    case AST_WHILE:
        return skim_condition(s) ? skim_loop_body(s, step + 1) : NULL;
    case AST_FOR:
        return skim_for(s, step);
    case AST_SWITCH:
        return skim_switch(s, step);
    case AST_CASE:
    case AST_DEFAULT:
        return skim_label(s, step) ? step : NULL;
    case AST_RETURN:
    case AST_BREAK:
    case AST_CONTINUE:
        return skim_jump(s, step) ? step : NULL;
    default:
        s->top -= step->count;
        return step;
    }
}

/* Takes one attribute, on an `if`, a `switch` or a loop. */
static const Step *skim_hinted(Skimmer *s, const Step *attribute)
{
    s->top -= attribute->count;
    const Step *step = skim_expressions(s, attribute + 1);
    bool takes_hints = step && step->kind == STEP_STATEMENT && step_opens_list(step) && step->op != AST_BLOCK;
    return takes_hints && trial_hint(s, attribute, step->op) ? skim_statement(s, step) : NULL;
}

/* Returns the list's STEP_END. */
static const Step *skim_list(Skimmer *s, const Step *step)
{
    for (Declaration declaration = {0};; step++) {
        if (step->kind < STEP_MODIFIERS && !(step = skim_expressions(s, step)))
            return NULL;
        switch (step->kind) {
        case STEP_MODIFIERS:
        case STEP_TYPE:
            step = begin_declaration(s, step, &declaration);
            break;
        case STEP_DIMENSION:
            step = skim_dimension(s, step, &declaration) ? step : NULL;
            break;
        case STEP_DECLARATOR:
            step = skim_declarator(s, step, &declaration) ? step : NULL;
            break;
        case STEP_INITIALIZER:
            step = skim_initializer(s, step) ? step : NULL;
            break;
        case STEP_ATTRIBUTE:
            step = skim_hinted(s, step);
            break;
        case STEP_STATEMENT:
            step = skim_statement(s, step);
            break;
        default:
            return step->kind == STEP_END ? step : NULL;
        }
        if (!step)
            return NULL;
    }
}

/* ---- Functions ---- */

/* Adds to `outputs` a bit for each parameter that must be written. */
static bool declare_parameters(Skimmer *s, const Function *function, uint32_t *outputs)
{
    unsigned output_count = 0;
    s->object = function->has_object ? sketch_variable(function->parameters[0]) : 0;
    for (uint32_t i = function->has_object; i < function->parameter_count; i++) {
        const Variable *parameter = function->parameters[i];
        Sketch sketch = sketch_variable(parameter);
        if (!sketch || !type_is_complete(parameter->declared.type))
            return false;
        if (flow_must_write(parameter)) {
            if (output_count++ == SKETCH_OUTPUTS)
                return false;
            sketch |= output_count << SKETCH_OUTPUT_SHIFT;
            *outputs |= 1u << output_count;
        }
        if (parameter->declared.name && !declare(s, parameter->declared.name, sketch))
            return false;
    }
    return true;
}

bool skim_body(Skimmer *s, const Function *function, const Steps *steps)
{
    Checker *c = s->c;
    ARRAY_RESERVE(c->arena, &s->sketches, c->context->names.by_id.count);
    ARRAY_RESERVE(c->arena, &s->locals, (size_t)steps->count + function->parameter_count);
    ARRAY_RESERVE(c->arena, &s->stack, steps->count);
    s->top = s->stack.items;
    s->result = function->declared.type->plain;
    s->written = 0;
    s->is_reachable = true;
    s->has_doubt = false;
    uint32_t outputs = 0;
    bool is_silent = type_is_complete(s->result) && declare_parameters(s, function, &outputs) &&
                     skim_list(s, steps->items) && !s->has_doubt && !(outputs & ~s->written) &&
                     (s->result->kind == TYPE_VOID || !s->is_reachable);
    forget_locals(s, 0);
    return is_silent;
}
