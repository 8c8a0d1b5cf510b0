/* Deducing template arguments, by matching the written form of a type against a real one. */
#include "sema/expressions.h"
#include "sema/resolve.h"
#include "sema/template.h"

typedef struct Deduction {
    Checker *c;
    const Pattern *pattern;
    TemplateArguments arguments;
    uint32_t fixed; /* how many of the first arguments were written */
} Deduction;

static int parameter_named(const Pattern *pattern, const AstPath *path)
{
    int position = 0;
    if (!path || path_is_qualified(path) || path->has_arguments)
        return -1;
    FOR_LIST (const AstTemplateParameter, parameter, pattern->parameters) {
        if (parameter->name == path->name)
            return position;
        position++;
    }
    return -1;
}

static bool same_argument(TemplateArgument a, TemplateArgument b)
{
    return a.is_value == b.is_value && a.is_const == b.is_const &&
           (a.is_value ? a.value == b.value : a.type->plain == b.type->plain);
}

static bool assign(Deduction *d, int position, TemplateArgument actual)
{
    if (position < 0 || (uint32_t)position < d->fixed)
        return true;
    TemplateArgument *known = &d->arguments.items[position];
    if (!known->type)
        *known = actual;
    return same_argument(*known, actual);
}

static bool match_value(Deduction *d, const AstExpr *written, TemplateArgument actual)
{
    return written->kind != AST_NAME || assign(d, parameter_named(d->pattern, written->path), actual);
}

static TemplateArgument number(Checker *c, uint64_t value)
{
    return (TemplateArgument){scalar_type(c, SCALAR_INT64), value, .is_value = true};
}

static bool match_type(Deduction *d, const AstType *written, const Type *actual, bool is_const);

static bool match_arguments(Deduction *d, const AstArgument *written, TemplateArguments actual)
{
    for (uint32_t i = 0; written && i < actual.count; i++, written = written->next) {
        if (!actual.items[i].type)
            continue;
        if (written->value ? !match_value(d, written->value, actual.items[i])
                           : !actual.items[i].is_value &&
                                 !match_type(d, written->type, actual.items[i].type, actual.items[i].is_const))
            return false;
    }
    return true;
}

static const Symbol *find_quietly(Deduction *d, const AstPath *path)
{
    Checker *c = d->c;
    Position outside = c->at;
    bool failed = false;
    c->at.scope = d->pattern->scope;
    c->at.failed = &failed;
    const Symbol *symbol = resolve_path(c, path, &path);
    c->at = outside;
    return symbol;
}

static bool match_instance(Deduction *d, const AstPath *segment, const Template *template, const Type *actual)
{
    for (; actual->kind == TYPE_STRUCT; actual = actual->fields->declared.type) {
        if (actual->record->template == template)
            return match_arguments(d, segment->arguments, actual->record->arguments);
        if (!actual->field_count || !actual->fields->is_base)
            break;
    }
    return true;
}

static bool match_alias(Deduction *d, const AstPath *segment, const Template *alias, const Type *actual)
{
    Deduction inner = {.c = d->c, .pattern = &alias->primary, .arguments.count = alias->parameter_count};
    inner.arguments.items = ARENA_ARRAY(d->c->arena, TemplateArgument, alias->parameter_count + 1);
    return match_type(&inner, alias->primary.decl->type, actual, false) &&
           match_arguments(d, segment->arguments, inner.arguments);
}

/* A form that does not fit deduces nothing; the conversion of the argument decides later. */
static bool match_template(Deduction *d, const AstPath *path, const Type *actual)
{
    const AstPath *segment = path_last(path);
    const Symbol *symbol = segment->has_arguments ? find_quietly(d, path) : NULL;
    TemplateArgument parts[] = {{.type = actual->element}, number(d->c, actual->rows), number(d->c, actual->columns)};
    if (!symbol)
        return true;
    if (symbol->kind == SYMBOL_TEMPLATE && symbol->template->primary.decl->kind == AST_ALIAS)
        return match_alias(d, segment, symbol->template, actual);
    if (symbol->kind == SYMBOL_TEMPLATE)
        return match_instance(d, segment, symbol->template, actual);
    if (symbol->kind == SYMBOL_TYPE && symbol->type->record && symbol->type->record->template)
        return match_instance(d, segment, symbol->type->record->template, actual);
    if (symbol->kind == SYMBOL_MATRIX && actual->kind == TYPE_MATRIX)
        return match_arguments(d, segment->arguments, (TemplateArguments){parts, 3});
    if (symbol->kind == SYMBOL_VECTOR && actual->kind == TYPE_VECTOR)
        parts[1] = parts[2];
    else if (symbol->kind == SYMBOL_OBJECT && actual->object == symbol->object)
        parts[1] = number(d->c, actual->length);
    else
        return true;
    return match_arguments(d, segment->arguments, (TemplateArguments){parts + !actual->element, 2});
}

/* Strips the dimensions from `*actual`. */
static bool match_dimensions(Deduction *d, const AstDimension *written, const Type **actual)
{
    for (; written; written = written->next) {
        if ((*actual)->kind != TYPE_ARRAY)
            return false;
        if (written->length && !match_value(d, written->length, number(d->c, (*actual)->length)))
            return false;
        *actual = (*actual)->element;
    }
    return true;
}

static bool match_type(Deduction *d, const AstType *written, const Type *actual, bool is_const)
{
    context_check_stack(d->c->context, written->location);
    if (!match_dimensions(d, written->dimensions, &actual))
        return false;
    int position = parameter_named(d->pattern, written->path);
    if (position >= 0)
        return assign(
            d, position,
            (TemplateArgument){.type = actual, .is_const = is_const && !(written->modifiers & MODIFIER_CONST)});
    return !written->path || match_template(d, written->path, actual);
}

Function *deduce_function(Checker *c, Template *template, const AstPath *segment, const Type *const *types,
                          uint32_t count, const Type *result, Location location)
{
    Deduction d = {.c = c, .pattern = &template->primary};
    if (!instance_written_arguments(c, template, segment, &d.arguments))
        return NULL;
    while (d.fixed < d.arguments.count && d.arguments.items[d.fixed].type)
        d.fixed++;
    const AstDecl *parameter = template->primary.decl->members;
    for (uint32_t i = 0; i < count; i++, parameter = parameter->next) {
        const Type *type = convert_settled_type(c, types[i]);
        if (!parameter ||
            !match_dimensions(&d, parameter->declarators ? parameter->declarators->dimensions : NULL, &type) ||
            !match_type(&d, parameter->type, type, false))
            return NULL;
    }
    if (result && !match_type(&d, template->primary.decl->type, result->plain, false))
        return NULL;
    for (TemplateArgument *each = d.arguments.items; each < d.arguments.items + d.arguments.count; each++) {
        if (each->type && each->type->kind == TYPE_PARTIAL) {
            report_error(c, template->primary.decl->location, "a descriptor heap cannot be a template's argument");
            return NULL;
        }
    }
    return instance_function(c, template, d.arguments, location);
}

bool deduce_specialization(Checker *c, const Template *template, const Pattern *pattern, const AstPath *written,
                           TemplateArguments arguments, TemplateArguments *deduced)
{
    Deduction d = {.c = c, .pattern = pattern};
    FOR_LIST (const AstTemplateParameter, parameter, pattern->parameters)
        d.arguments.count++;
    d.arguments.items = ARENA_ARRAY(c->arena, TemplateArgument, d.arguments.count + 1);
    if (!match_arguments(&d, written->arguments, arguments))
        return false;
    Template own = {.name = template->name, .parameter_count = d.arguments.count, .primary = *pattern};
    own.first_parameters = pattern->parameters;
    Position outside = c->at;
    bool failed = false;
    TemplateArguments again = {0};
    c->at.failed = &failed;
    bool fits = instance_finish_arguments(c, &own, d.arguments, written->location);
    c->at.scope = fits ? instance_scope(c, pattern, d.arguments, pattern->scope) : c->at.scope;
    fits = fits && instance_written_arguments(c, template, written, &again) &&
           instance_finish_arguments(c, template, again, written->location) && !failed;
    c->at = outside;
    for (uint32_t i = 0; fits && i < arguments.count; i++)
        fits = same_argument(again.items[i], arguments.items[i]);
    *deduced = d.arguments;
    return fits;
}

/* A parameter counts for nothing where it first appears, and everything else that is written counts for one. */
typedef struct Tally {
    const Pattern *pattern;
    uint64_t seen;
    uint32_t total;
} Tally;

static void tally_type(Tally *tally, const AstType *type);

static void tally_arguments(Tally *tally, const AstArgument *arguments);

static void tally_path(Tally *tally, const AstPath *path)
{
    int position = parameter_named(tally->pattern, path);
    uint64_t bit = position < 0 ? 0 : (uint64_t)1 << position % 64;
    tally->total += !bit || tally->seen & bit;
    tally->seen |= bit;
    if (path && position < 0) /* `float3` is as special as `vector<float, 3>` */
        tally->total += path_last(path)->arguments ? 0 : 3;
    if (path)
        tally_arguments(tally, path_last(path)->arguments);
}

static void tally_arguments(Tally *tally, const AstArgument *arguments)
{
    FOR_LIST (const AstArgument, argument, arguments) {
        tally->total += argument->type && argument->type->modifiers & MODIFIER_CONST;
        if (argument->type)
            tally_type(tally, argument->type);
        else
            tally_path(tally, argument->value->kind == AST_NAME ? argument->value->path : NULL);
    }
}

static void tally_dimensions(Tally *tally, const AstDimension *dimensions)
{
    FOR_LIST (const AstDimension, dimension, dimensions) {
        tally->total++;
        if (dimension->length)
            tally_path(tally, dimension->length->kind == AST_NAME ? dimension->length->path : NULL);
    }
}

static void tally_type(Tally *tally, const AstType *type)
{
    tally_path(tally, type->path);
    tally_dimensions(tally, type->dimensions);
}

uint32_t deduce_specificity(const Pattern *pattern, const AstPath *written)
{
    Tally tally = {.pattern = pattern};
    if (written)
        tally_arguments(&tally, written->arguments);
    FOR_LIST (const AstDecl, parameter, written ? NULL : pattern->decl->members) {
        tally_type(&tally, parameter->type);
        tally_dimensions(&tally, parameter->declarators ? parameter->declarators->dimensions : NULL);
    }
    return tally.total;
}
