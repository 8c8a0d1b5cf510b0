/* Skimming expressions. */
#include "sema/skim/verdicts.h"

/* For an operation that only reads numbers, it is all the same where they lie. */
#define EVERY_BIT UINT32_MAX
#define VALUE_BITS (~(Sketch)(EXPR_PLACE_FLAGS | SKETCH_OUTPUTS << SKETCH_OUTPUT_SHIFT))

bool skim_conversion(Skimmer *s, Sketch value, const Type *to, Location location)
{
    if (value >> SKETCH_TYPE_SHIFT == to->plain->index)
        return true;
    Sketch operands[] = {sketch_of(to, EXPR_IS_PLACE | SKETCH_VARIES), value};
    return operands[0] &&
           verdict_for(s, &(Step){STEP_ASSIGN, .count = 2, .location = location}, 0, operands, 2, EVERY_BIT);
}

/* ---- Names ---- */

/* For a name that is no local variable's. */
ALWAYS_INLINE const Symbol *look_up(Skimmer *s, Name *name)
{
    name->is_relied_on = true;
    const Symbol *symbol = symbols_only_global(s->c, name);
    return symbol ? symbol : symbols_lookup(s->c, name);
}

ALWAYS_INLINE Sketch sketch_field(Sketch object, const Field *field)
{
    unsigned kept = object & ((1u << SKETCH_TYPE_SHIFT) - 1);
    return sketch_of(field->declared.type, kept | field_read_only_flag(field));
}

static Sketch skim_outer_name(Skimmer *s, const Step *step)
{
    const Symbol *symbol = look_up(s, step->name);
    if (symbol && symbol->kind == SYMBOL_VARIABLE)
        return sketch_variable(symbol->variable);
    if (symbol && symbol->kind == SYMBOL_FIELD && s->object && symbol->scope->record->type == sketch_type(s, s->object))
        return sketch_field(s->object, symbol->field);
    return symbol && symbol->kind != SYMBOL_TEMPLATE ? trial_run(s, step, NULL).result : 0;
}

const Type *skim_named_type(Skimmer *s, const Step *step, Modifiers *modifiers)
{
    const Symbol *symbol = look_up(s, step->name);
    if (symbol && symbol->kind == SYMBOL_TYPE && !symbol->is_const_type && type_is_complete(symbol->type) &&
        !(step->kind == STEP_TYPE && step->count))
        return symbol->type;
    Step alone = {STEP_TYPE, step->op, .location = step->location, .name = step->name};
    return trial_type(s, step->kind == STEP_TYPE ? step : &alone, modifiers);
}

bool skim_known_integer(Skimmer *s, const Step *step, uint32_t *value)
{
    uint64_t known = step->kind == STEP_INTEGER ? step->integer : UINT64_MAX;
    const Symbol *symbol =
        step->kind == STEP_NAME && !s->sketches.items[step->name->id] ? look_up(s, step->name) : NULL;
    if (symbol && symbol->kind == SYMBOL_CONSTANT && scalar_is_integer(symbol->constant->type->scalar))
        known = symbol->constant->integer;
    const Variable *variable = symbol && symbol->kind == SYMBOL_VARIABLE ? symbol->variable : NULL;
    if (variable && variable->value && variable->storage == STORAGE_STATIC &&
        variable->declared.type->kind == TYPE_SCALAR && scalar_is_integer(variable->declared.type->scalar))
        known = variable->value->integer;
    *value = (uint32_t)known;
    return known <= INT32_MAX;
}

/* ---- Operations ---- */

/* The type of a small literal depends only on its kind and its flags. */
ALWAYS_INLINE Sketch skim_literal(Skimmer *s, const Step *step)
{
    bool is_usual = step->op < COUNT(*s->literals) && (step->kind != STEP_INTEGER || step->integer <= INT32_MAX);
    Sketch unusual = 0, *known = is_usual ? &s->literals[step->kind - STEP_INTEGER][step->op] : &unusual;
    if (!*known)
        *known = sketch_of(scalar_type(s->c, literal_scalar_kind(s->c, step->kind, step->op, step->integer)),
                           SKETCH_CONSTANT);
    return *known;
}

ALWAYS_INLINE Sketch skim_member(Skimmer *s, const Step *step, const Sketch *object)
{
    const Type *type = sketch_type(s, *object);
    Scope *scope = type->kind == TYPE_STRUCT ? type->record->scope : NULL;
    const Symbol *symbol = scope ? symbols_own(s->c, scope, step->name) : NULL;
    if (symbol && symbol->kind == SYMBOL_FIELD && symbol->scope == scope)
        return sketch_field(*object, symbol->field);
    return verdict_for(s, step, step->name->id, object, 1, EVERY_BIT);
}

/* Integer constants are not folded if the divisor is zero, in a type that may be as narrow as 16 bits. */
static bool surely_folds(Skimmer *s, const Step *step, Sketch result)
{
    uint32_t divisor = 0;
    return (step->op != OPERATOR_DIVIDE && step->op != OPERATOR_REMAINDER) ||
           scalar_is_float(sketch_type(s, result)->scalar) ||
           (skim_known_integer(s, step - 1, &divisor) && divisor % (UINT16_MAX + 1));
}

ALWAYS_INLINE Sketch skim_binary(Skimmer *s, const Step *step, const Sketch *operands)
{
    Sketch result = verdict_for(s, step, step->op, operands, 2, VALUE_BITS);
    return result & SKETCH_CONSTANT && !surely_folds(s, step, result) ? 0 : result;
}

static Sketch skim_index(Skimmer *s, const Step *step, const Sketch *operands)
{
    uint32_t bound = operands[1] & SKETCH_VARIES ? 0 : access_index_bound(sketch_type(s, operands[0])), index = 0;
    if (bound && (!skim_known_integer(s, step - 1, &index) || index >= bound))
        return 0;
    return verdict_for(s, step, 0, operands, 2, EVERY_BIT);
}

static Sketch verdict_for_many(Skimmer *s, const Step *step, uint32_t detail, const Sketch *operands)
{
    return verdict_for(s, step, detail, operands, step->count, EVERY_BIT);
}

/* Tells the counts apart, so that the commonest need no loops. */
ALWAYS_INLINE Sketch verdict_for_any(Skimmer *s, const Step *step, uint32_t detail, const Sketch *operands)
{
    if (step->count == 1)
        return verdict_for(s, step, detail, operands, 1, EVERY_BIT);
    if (step->count == 2)
        return verdict_for(s, step, detail, operands, 2, EVERY_BIT);
    return verdict_for_many(s, step, detail, operands);
}

/* A global function's name and its newest overload stand for all its overloads. */
ALWAYS_INLINE Sketch skim_call(Skimmer *s, const Step *step, const Sketch *operands)
{
    Name *name = step->name;
    const Symbol *symbol = s->sketches.items[name->id] ? NULL : look_up(s, name);
    if (!symbol || symbol->kind != SYMBOL_FUNCTIONS)
        return 0;
    if (symbol != name->symbol)
        return trial_run(s, step, operands).result;
    return verdict_for_any(s, step, symbol->overloads ? symbol->overloads->order * 2 + 1 : name->id * 2, operands);
}

static Sketch skim_conversion_to(Skimmer *s, const Step *named, const Step *step, const Sketch *operands)
{
    const Type *type = skim_named_type(s, named, NULL);
    return type ? verdict_for_any(s, step, type->index, operands) : 0;
}

const Step *skim_expressions(Skimmer *s, const Step *step)
{
    for (Sketch *top = s->top, sketch = 0;; step++) {
        switch (step->kind) {
        case STEP_NAME:
            sketch = s->sketches.items[step->name->id];
            sketch = sketch ? sketch : skim_outer_name(s, step);
            break;
        case STEP_INTEGER:
        case STEP_FLOAT:
        case STEP_BOOL:
            sketch = skim_literal(s, step);
            break;
        case STEP_MEMBER:
            sketch = skim_member(s, step, top -= 1);
            break;
        case STEP_BINARY:
            sketch = skim_binary(s, step, top -= 2);
            break;
        case STEP_ASSIGN:
            sketch = verdict_for(s, step, step->op, top -= 2, 2, EVERY_BIT);
            break;
        case STEP_UNARY:
        case STEP_CONDITIONAL:
            sketch = verdict_for_any(s, step, step->op, top -= step->count);
            break;
        case STEP_INDEX:
            sketch = skim_index(s, step, top -= 2);
            break;
        case STEP_CALL:
            sketch = skim_call(s, step, top -= step->count);
            break;
        case STEP_METHOD:
            sketch = verdict_for_any(s, step, step->name->id, top -= step->count);
            break;
        case STEP_CONSTRUCT:
            sketch = skim_conversion_to(s, step, step, top -= step->count);
            break;
        case STEP_CAST:
            sketch = skim_conversion_to(s, step - 1, step, top -= 1);
            break;
        case STEP_CAST_TYPE:
        case STEP_LIST: /* whose items stay on the stack, since inner braces mean nothing */
            continue;
        default:
            s->top = top;
            return step;
        }
        if (!sketch)
            return NULL;
        *top++ = sketch;
    }
}
