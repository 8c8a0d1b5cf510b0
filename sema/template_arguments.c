/* The arguments of templates: checking those that are written, adding defaults, and binding parameters to them. */
#include "sema/expressions.h"
#include "sema/observe.h"
#include "sema/resolve.h"
#include "sema/template.h"

static void bind(Checker *c, Scope *scope, const AstTemplateParameter *parameter, TemplateArgument argument)
{
    static const uint8_t kinds[] = {[ARGUMENT_UNKNOWN] = SYMBOL_ERROR,
                                    [ARGUMENT_TYPE] = SYMBOL_TYPE,
                                    [ARGUMENT_VALUE] = SYMBOL_CONSTANT,
                                    [ARGUMENT_TEMPLATE] = SYMBOL_TEMPLATE};
    if (!parameter->name)
        return;
    Symbol *symbol = symbols_add(c->symbols, scope, parameter->name, kinds[argument.kind], parameter->location);
    if (argument.kind == ARGUMENT_VALUE) {
        symbol->constant = expr_constant(c, argument.type, (Scalar){.integer = argument.value}, parameter->location);
    } else if (argument.kind == ARGUMENT_TEMPLATE) {
        symbol->template = argument.template;
    } else if (argument.kind == ARGUMENT_TYPE) {
        symbol->type = argument.type;
        symbol->type_modifiers =
            argument.qualifiers | (argument.type != argument.type->plain ? MODIFIER_ORDER_BY_ARGUMENT : 0);
    }
}

static Scope *create_scope(Checker *c, const Pattern *pattern, Scope *parent)
{
    Scope *scope = symbols_create_scope(c->symbols, SCOPE_TEMPLATE, parent);
    scope->horizon = MAXIMUM(scope->horizon, pattern->horizon);
    return scope;
}

Scope *arguments_bind(Checker *c, const Pattern *pattern, TemplateArguments arguments, Scope *parent)
{
    Scope *scope = create_scope(c, pattern, parent);
    uint32_t i = 0;
    FOR_LIST (const AstTemplateParameter, parameter, pattern->parameters)
        bind(c, scope, parameter, i < arguments.count ? arguments.items[i++] : (TemplateArgument){0});
    return scope;
}

Template *arguments_template_of(Checker *c, const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_TEMPLATE)
        return symbol->template;
    if (symbol->kind == SYMBOL_VECTOR || symbol->kind == SYMBOL_MATRIX || symbol->kind == SYMBOL_OBJECT)
        return builtin_as_template(c, symbol->kind, symbol->object);
    /* Inside a struct template, its name is both the instance and the template. */
    bool is_own_name = symbol->kind == SYMBOL_TYPE && symbol->type->record && symbol->name == symbol->type->name;
    return is_own_name ? symbol->type->record->template : NULL;
}

static bool is_only_a_template(const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_OBJECT)
        return symbol->object->arguments != ARGUMENTS_NONE && symbol->object->class != CLASS_TEXTURE;
    return symbol->kind == SYMBOL_TEMPLATE;
}

static bool check_value(Checker *c, const Expr *expr, TemplateArgument *argument)
{
    int64_t value = 0;
    bool is_constant = evaluate_integer(c, expr, "a template argument", &value);
    *argument = (TemplateArgument){ARGUMENT_VALUE, scalar_type(c, SCALAR_INT64), .value = (uint64_t)value};
    return is_constant;
}

static bool check_type(Checker *c, const AstType *ast, TemplateArgument *argument)
{
    Modifiers modifiers = ast->modifiers;
    const Type *type = resolve_type(c, ast, &modifiers);
    if (type->kind == TYPE_PARTIAL)
        type = resolve_completed(c, type, ast->location);
    *argument = (TemplateArgument){ARGUMENT_TYPE, type, .qualifiers = modifiers & ARGUMENT_QUALIFIERS};
    return type->kind != TYPE_ERROR;
}

/* The parser may have taken a dependent name for a value, whatever it turns out to be. */
static bool check_name(Checker *c, const AstArgument *ast, const AstPath *path, TemplateArgument *argument)
{
    const AstPath *last = NULL;
    const Symbol *symbol = resolve_path(c, path, &last);
    if (!symbol)
        return false;
    Template *template = last->has_arguments ? NULL : arguments_template_of(c, symbol);
    if (template && is_only_a_template(symbol)) {
        *argument = (TemplateArgument){ARGUMENT_TEMPLATE, .template = template};
        return true;
    }
    if (ast->value && symbol->kind != SYMBOL_TYPE)
        return check_value(c, expr_of_symbol(c, symbol, last), argument);
    AstType as_type = {.path = (AstPath *)path, .location = path->location};
    bool is_valid = check_type(c, ast->type ? ast->type : &as_type, argument);
    argument->template = template;
    return is_valid;
}

bool arguments_check_one(Checker *c, const AstArgument *ast, TemplateArgument *argument)
{
    if (ast->value)
        return ast->value->kind == AST_NAME ? check_name(c, ast, ast->value->path, argument)
                                            : check_value(c, check_expr(c, ast->value), argument);
    const AstPath *path = ast->type->path;
    bool may_be_template = path && !path_last(path)->has_arguments && !ast->type->dimensions;
    return may_be_template ? check_name(c, ast, path, argument) : check_type(c, ast->type, argument);
}

bool arguments_check(Checker *c, const AstPath *segment, TemplateArguments *written)
{
    const AstArgument *list = segment ? segment->arguments : NULL;
    *written = (TemplateArguments){0};
    FOR_LIST (const AstArgument, ast, list)
        written->count++;
    TemplateArgument *next = written->items = ARENA_ARRAY(c->arena, TemplateArgument, written->count);
    FOR_LIST (const AstArgument, ast, list) {
        if (!arguments_check_one(c, ast, next++)) {
            if (c->context->observer)
                observe_arguments(c, segment);
            return false;
        }
    }
    return true;
}

static bool convert_value(Checker *c, const AstTemplateParameter *parameter, TemplateArgument *argument)
{
    const Type *type = resolve_type(c, parameter->type, NULL);
    if (type->kind == TYPE_ERROR)
        return false;
    if ((type->kind != TYPE_SCALAR && type->kind != TYPE_ENUM) || scalar_is_float(type->scalar)) {
        report_error(c, parameter->location, "a template parameter cannot have the type '%s'", spell(c, type));
        return false;
    }
    argument->value = scalar_convert((Scalar){.kind = SCALAR_INT64, .integer = argument->value}, type).integer;
    argument->type = type;
    return true;
}

static bool fit_to_parameter(Checker *c, const AstTemplateParameter *parameter, TemplateArgument *argument,
                             Location location)
{
    static const char nouns[][12] = {
        [ARGUMENT_TYPE] = "type", [ARGUMENT_VALUE] = "value", [ARGUMENT_TEMPLATE] = "template"};
    const char *name = parameter->name ? parameter->name->text : "";
    ArgumentKind wanted = parameter->type ? ARGUMENT_VALUE : ARGUMENT_TYPE;
    if (parameter->is_template)
        wanted = ARGUMENT_TEMPLATE;
    if (wanted == ARGUMENT_TEMPLATE && argument->template)
        *argument = (TemplateArgument){ARGUMENT_TEMPLATE, .template = argument->template};
    else
        argument->template = NULL;
    if (argument->kind == wanted)
        return wanted != ARGUMENT_VALUE || convert_value(c, parameter, argument);
    if (argument->kind == ARGUMENT_UNKNOWN)
        report_error(c, location, "no argument for the template parameter '%s'", name);
    else
        report_error(c, location, "the template parameter '%s' needs a %s", name, nouns[wanted]);
    return false;
}

static bool has_default(const AstTemplateParameter *parameter)
{
    return parameter->default_type || parameter->default_value;
}

/* Leaves the argument unknown if there is no default. */
static bool add_default(Checker *c, const Template *template, const AstTemplateParameter *parameter,
                        const AstTemplateParameter *first, TemplateArguments earlier)
{
    Scope *outside = c->at.scope;
    if (!has_default(parameter)) { /* the first declaration may give the parameters other names */
        parameter = first;
        c->at.scope = arguments_bind(c, &template->first, earlier, template->first.scope);
    }
    AstArgument ast = {.type = parameter->default_type, .value = parameter->default_value};
    bool is_valid = !has_default(parameter) || arguments_check_one(c, &ast, &earlier.items[earlier.count]);
    c->at.scope = outside;
    return is_valid;
}

bool arguments_finish(Checker *c, const Template *template, TemplateArguments *arguments, Location location)
{
    uint32_t count = template->primary.parameter_count;
    if (arguments->count > count) {
        report_error(c, location, "too many template arguments for '%s'", template->name->text);
        return false;
    }
    TemplateArgument *items = ARENA_ARRAY(c->arena, TemplateArgument, count);
    bool needs_scope = false;
    for (uint32_t i = 0; i < count; i++) {
        items[i] = i < arguments->count ? arguments->items[i] : items[i];
        needs_scope |= items[i].kind == ARGUMENT_VALUE || items[i].kind == ARGUMENT_UNKNOWN;
    }
    *arguments = (TemplateArguments){items, count};
    Scope *outside = c->at.scope;
    if (needs_scope)
        c->at.scope = create_scope(c, &template->primary, template->primary.scope);
    const AstTemplateParameter *parameter = template->primary.parameters, *first = template->first.parameters;
    bool is_valid = true;
    for (uint32_t i = 0; is_valid && i < count; i++, parameter = parameter->next, first = first->next) {
        if (items[i].kind == ARGUMENT_UNKNOWN)
            is_valid = add_default(c, template, parameter, first, (TemplateArguments){items, i});
        is_valid = is_valid && fit_to_parameter(c, parameter, &items[i], location);
        if (is_valid && needs_scope && i + 1 < count)
            bind(c, c->at.scope, parameter, items[i]);
    }
    c->at.scope = outside;
    return is_valid;
}

static bool converts_to(TemplateArgument from, TemplateArgument to)
{
    return scalar_convert((Scalar){.kind = SCALAR_INT64, .integer = from.value}, to.type).integer == to.value;
}

bool arguments_are_same(TemplateArgument a, TemplateArgument b)
{
    if (a.kind == ARGUMENT_TEMPLATE || b.kind == ARGUMENT_TEMPLATE)
        return a.template == b.template;
    if (a.kind != b.kind || a.qualifiers != b.qualifiers)
        return false;
    /* A value that has not met its parameter yet is 64 bits wide. */
    return a.kind == ARGUMENT_VALUE ? converts_to(a, b) || converts_to(b, a) : a.type->plain == b.type->plain;
}
