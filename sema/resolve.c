/* From written names and types to symbols and types. */
#include "sema/resolve.h"
#include "sema/declarations.h"
#include "sema/expressions.h"
#include "sema/observe.h"
#include "sema/template.h"

static bool may_be_replaced(const Symbol *symbol)
{
    bool is_reserved = symbol->kind == SYMBOL_HEAP || symbol->kind == SYMBOL_OBJECT ||
                       (symbol->kind == SYMBOL_TYPE && symbol->type->kind == TYPE_STRUCT && !symbol->scope->record);
    return symbol->kind == SYMBOL_ERROR || (symbol->is_builtin && !is_reserved);
}

Symbol *declare_symbol(Checker *c, Name *name, SymbolKind kind, Location location)
{
    /* A name that a syntax error only seemed to declare must not hide a real one from an editor. */
    if (kind == SYMBOL_ERROR && c->context->observer && symbols_lookup(c->symbols, c->at.scope, name))
        return symbols_lookup(c->symbols, c->at.scope, name);
    Symbol *previous = symbols_own_or_builtin(c->symbols, c->at.scope, name);
    Symbol *symbol = symbols_add(c->symbols, c->at.scope, name, kind, location);
    symbol->earlier = previous;
    if (!previous || may_be_replaced(previous) || kind == SYMBOL_ERROR)
        return symbol;
    bool is_value = kind == SYMBOL_VARIABLE || kind == SYMBOL_FIELD;
    if (!is_value || previous->kind != SYMBOL_TYPE || previous->type->name != name) /* a value may hide its struct */
        report_redefinition(c, name, location, previous->location);
    return symbol;
}

static void report_undeclared(Checker *c, const Scope *scope, const AstPath *segment)
{
    const char *name = segment->name->text;
    Suggestion suggestion = {.written = name};
    if (c->context->lacks_include && (!scope || scope->kind == SCOPE_NAMESPACE)) {
        report_warning(c, WARNING_MISSING_DECLARATION, segment->location,
                       "'%s%s' is not declared, unless by the file that was not found", scope ? scope->qualifier : "",
                       name);
    } else if (scope && scope != c->symbols->global) {
        symbols_suggest(c->symbols, scope, &suggestion);
        report_error(c, segment->location, "no member named '%s%s'%s", scope->qualifier, name,
                     report_suggestion(c, &suggestion));
    } else if (builtin_needs_16bit(segment->name)) {
        report_error(c, segment->location, "'%s' needs -enable-16bit-types", name);
    } else {
        for (const Scope *each = c->at.scope; each; each = each->parent)
            symbols_suggest(c->symbols, each, &suggestion);
        builtin_suggest(&suggestion);
        report_error(c, segment->location, "use of undeclared identifier '%s'%s", name,
                     report_suggestion(c, &suggestion));
    }
}

static Symbol *report_unknown(Checker *c, const Scope *scope, const AstPath *segment)
{
    if (c->at.failed)
        *c->at.failed = true;
    if (c->at.failed || (scope && scope->record && scope->record->has_errors))
        return NULL;
    if (c->at.body)
        c->at.body->is_damaged = true;
    if (c->context->observer) { /* which wants no message, and no name that the source does not declare */
        report_error(c, segment->location, "unknown name");
        return NULL;
    }
    report_undeclared(c, scope, segment);
    Scope *outermost_block = c->at.scope;
    for (Scope *each = c->at.scope; each; each = each->parent)
        outermost_block = each->kind == SCOPE_BLOCK ? each : outermost_block;
    if (!scope) /* one report for each function is enough */
        symbols_add(c->symbols, outermost_block, segment->name, SYMBOL_ERROR, segment->location);
    return NULL;
}

Symbol *resolve_name(Checker *c, Name *name)
{
    Symbol *symbol = symbols_lookup(c->symbols, c->at.scope, name);
    if (symbol && symbol->scope->horizon)
        c->dependent_uses += symbol->kind != SYMBOL_VARIABLE || symbol->scope->kind != SCOPE_BLOCK;
    return symbol;
}

/* `scope` is NULL for an unqualified name. */
static Symbol *find_segment(Checker *c, Scope *scope, const AstPath *segment)
{
    Symbol *symbol =
        scope ? symbols_member(c->symbols, scope, segment->name, c->at.scope->horizon) : resolve_name(c, segment->name);
    OBSERVE(c->context, scope ? SIGHTING_QUALIFIED_NAME : SIGHTING_NAME, segment->location, segment->name,
            .symbol = symbol, .scope = scope ? scope : c->at.scope);
    if (!symbol)
        return report_unknown(c, scope, segment);
    if (symbol->kind == SYMBOL_UNSUPPORTED)
        report_error(c, segment->location, "'%s%s' is not supported", symbol->scope->qualifier, segment->name->text);
    else if (symbol->kind == SYMBOL_AMBIGUOUS)
        report_error(c, segment->location, "'%s' is ambiguous: several namespaces in use declare it",
                     segment->name->text);
    else if (symbol->kind != SYMBOL_ERROR)
        return symbol;
    else if (c->context->observer)
        observe_arguments(c, segment);
    return NULL;
}

static bool is_value(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_FIELD || symbol->kind == SYMBOL_CONSTANT ||
           symbol->kind == SYMBOL_FUNCTIONS || symbol->kind == SYMBOL_HEAP;
}

static Symbol *type_behind(Symbol *symbol)
{
    if (!symbol || !is_value(symbol))
        return symbol;
    Symbol *hidden = symbol->earlier;
    return hidden && hidden->kind == SYMBOL_TYPE && !hidden->is_builtin ? hidden : NULL;
}

/* Where only a type or a namespace makes sense, variables and functions hide nothing. */
static Symbol *look_past_values(Checker *c, Symbol *symbol, const AstPath *segment, bool is_qualified)
{
    Symbol *found = type_behind(symbol);
    for (Scope *scope = is_qualified ? NULL : c->at.scope; scope && !found; scope = scope->parent)
        found = type_behind(symbols_member(c->symbols, scope, symbol->name, c->at.scope->horizon));
    if (found && found != symbol && c->context->observer)
        observe_correction(c, segment, found);
    return found ? found : symbol;
}

static Scope *members_of(Checker *c, Symbol *symbol, const AstPath *segment)
{
    if (symbol->kind == SYMBOL_NAMESPACE)
        return symbol->members;
    const Type *type = resolve_symbol_type(c, symbol, segment);
    if (type->record && type->record->progress == PROGRESS_NONE)
        type = resolve_completed(c, type, segment->location);
    if (type->record)
        return type->record->scope;
    if (type->kind != TYPE_ERROR)
        report_error(c, segment->location, "'%s' has no members to name with '::'", spell(c, type));
    return NULL;
}

Scope *resolve_qualifier(Checker *c, const AstPath *path, const AstPath **last)
{
    Scope *scope = path->from_global ? c->symbols->global : NULL;
    *last = path_last(path);
    for (; path->next; path = path->next) {
        Symbol *symbol = find_segment(c, scope, path);
        scope = symbol ? members_of(c, look_past_values(c, symbol, path, scope), path) : NULL;
        if (!scope)
            return NULL;
    }
    return scope;
}

Symbol *resolve_path(Checker *c, const AstPath *path, const AstPath **last)
{
    *last = path;
    if (!path_is_qualified(path))
        return find_segment(c, NULL, path);
    Scope *scope = resolve_qualifier(c, path, last);
    return scope ? find_segment(c, scope, *last) : NULL;
}

static const Type *instance_type(Checker *c, Template *template, const AstPath *segment, Modifiers *modifiers)
{
    if (template->builtin)
        return builtin_template_type(c, template->builtin, segment);
    const Symbol *instance = instance_symbol(c, template, segment);
    if (instance && modifiers)
        *modifiers |= instance->type_modifiers;
    if (instance && instance->kind == SYMBOL_TYPE)
        return instance->type;
    if (instance)
        report_error(c, segment->location, "'%s' is not a type", segment->name->text);
    return c->types->error;
}

const Type *resolve_symbol_type(Checker *c, const Symbol *symbol, const AstPath *segment)
{
    switch (symbol->kind) {
    case SYMBOL_TYPE:
        if (!segment->has_arguments)
            return symbol->type;
        /* Inside a struct template, its name is both the instance and the template. */
        if (symbol->type->record && symbol->type->record->template)
            return instance_type(c, symbol->type->record->template, segment, NULL);
        return report_error(c, segment->location, "'%s' is not a template", symbol->name->text)->type;
    case SYMBOL_TEMPLATE:
        return instance_type(c, symbol->template, segment, NULL);
    case SYMBOL_OBJECT:
    case SYMBOL_VECTOR:
    case SYMBOL_MATRIX:
        return builtin_template_type(c, symbol, segment);
    case SYMBOL_IGNORED:
        return report_error(c, segment->location, "'%s' is not supported here", symbol->name->text)->type;
    case SYMBOL_ERROR:
        return c->types->error;
    default:
        return report_error(c, segment->location, "'%s' is not a type", symbol->name->text)->type;
    }
}

/* As in C++, a variable or a field gives its declared type, and any other place gives a reference. An `out` parameter
 * is declared as one. */
static Modifiers qualifiers_of(const AstExpr *ast, const Expr *expr)
{
    bool is_name = (ast->kind == AST_NAME || ast->kind == AST_MEMBER) && !(ast->flags & AST_IN_PARENTHESES);
    if (is_name && expr->kind == EXPR_VARIABLE && !(expr->variable->declared.modifiers & MODIFIER_OUT))
        return expr->variable->declared.modifiers & MODIFIER_CONST;
    if (is_name && expr->kind == EXPR_FIELD)
        return expr->field->declared.modifiers & MODIFIER_CONST;
    if (!(expr->flags & EXPR_IS_PLACE))
        return 0;
    return MODIFIER_REFERENCE | (expr->flags & EXPR_IS_READ_ONLY ? MODIFIER_CONST : 0);
}

static const Type *type_of(Checker *c, const AstExpr *ast, Modifiers *modifiers)
{
    const Expr *expr = check_unevaluated(c, ast);
    if (modifiers)
        *modifiers |= qualifiers_of(ast, expr);
    return convert_settled_type(c, expr->type);
}

static const Type *resolve_specifier(Checker *c, const AstType *ast, Modifiers *modifiers)
{
    if (ast->definition && c->context->observer)
        observe_definition(c, ast->definition);
    if (ast->definition)
        return check_definition(c, ast->definition);
    if (ast->type_of)
        return type_of(c, ast->type_of, modifiers);
    const AstPath *last = NULL;
    Symbol *symbol = resolve_path(c, ast->path, &last);
    if (!symbol)
        return c->types->error;
    symbol = look_past_values(c, symbol, last, path_is_qualified(ast->path));
    if (symbol->kind == SYMBOL_TEMPLATE)
        return instance_type(c, symbol->template, last, modifiers);
    if (modifiers)
        *modifiers |= symbol->type_modifiers;
    return resolve_symbol_type(c, symbol, last);
}

static const Type *make_unsigned(Checker *c, const Type *type, Location location)
{
    static const uint8_t counterparts[SCALAR_COUNT] = {
        [SCALAR_MIN16INT] = SCALAR_MIN16UINT, [SCALAR_MIN16UINT] = SCALAR_MIN16UINT,
        [SCALAR_INT16] = SCALAR_UINT16,       [SCALAR_UINT16] = SCALAR_UINT16,
        [SCALAR_INT] = SCALAR_UINT,           [SCALAR_UINT] = SCALAR_UINT,
        [SCALAR_INT64] = SCALAR_UINT64,       [SCALAR_UINT64] = SCALAR_UINT64,
    };
    if (!type_is_numeric(type) || !counterparts[type->scalar])
        return report_error(c, location, "'%s' cannot be unsigned", spell(c, type))->type;
    return type_with_scalar(c->types, type, counterparts[type->scalar]);
}

static const Type *apply_modifiers(Checker *c, const Type *type, Modifiers modifiers, Location location)
{
    const Type *base = type_without_arrays(type);
    Modifiers orientation = modifiers & (MODIFIER_ROW_MAJOR | MODIFIER_COLUMN_MAJOR);
    Modifiers norm = modifiers & (MODIFIER_SNORM | MODIFIER_UNORM);
    if (norm == (MODIFIER_SNORM | MODIFIER_UNORM))
        report_error(c, location, "'snorm' and 'unorm' cannot be used together");
    else if (norm && !(type_is_numeric(base) && scalar_is_float(base->scalar)))
        report_error(c, location, "'snorm' and 'unorm' need a floating-point type, not '%s'", spell(c, type));
    if (modifiers & MODIFIER_UNSIGNED)
        type = make_unsigned(c, type, location);
    if (!orientation)
        return type;
    if (orientation == (MODIFIER_ROW_MAJOR | MODIFIER_COLUMN_MAJOR))
        report_error(c, location, "'row_major' and 'column_major' cannot be used together");
    else if (base->kind != TYPE_MATRIX)
        report_error(c, location, "'row_major' and 'column_major' need a matrix type, not '%s'", spell(c, type));
    return type_oriented(c->types, type,
                         orientation == MODIFIER_ROW_MAJOR ? ORIENTATION_ROW_MAJOR : ORIENTATION_COLUMN_MAJOR);
}

const Type *resolve_pragma_orientation(Checker *c, const Type *type, Modifiers modifiers)
{
    if (!(modifiers & (MODIFIER_PRAGMA_ROW_MAJOR | MODIFIER_PRAGMA_COLUMN_MAJOR)) || type != type->plain)
        return type;
    return type_oriented(c->types, type,
                         modifiers & MODIFIER_PRAGMA_ROW_MAJOR ? ORIENTATION_ROW_MAJOR : ORIENTATION_COLUMN_MAJOR);
}

#define CHANGING_MODIFIERS                                                                                             \
    (MODIFIER_ROW_MAJOR | MODIFIER_COLUMN_MAJOR | MODIFIER_SNORM | MODIFIER_UNORM | MODIFIER_UNSIGNED)

const Type *resolve_type(Checker *c, const AstType *ast, Modifiers *modifiers)
{
    context_check_stack(c->context, ast->location);
    Modifiers carried = 0;
    const Type *type = resolve_specifier(c, ast, &carried);
    if (carried & MODIFIER_REFERENCE && ast->dimensions)
        return report_error(c, ast->location, "an array cannot hold references")->type;
    if (modifiers) /* `const` does nothing to a reference */
        *modifiers = carried | (carried & MODIFIER_REFERENCE ? *modifiers & ~MODIFIER_CONST : *modifiers);
    if (ast->modifiers & CHANGING_MODIFIERS && type->kind != TYPE_ERROR)
        type = apply_modifiers(c, type, ast->modifiers, ast->location);
    return ast->dimensions ? resolve_dimensions(c, type, ast->dimensions) : type;
}

const Type *resolve_completed(Checker *c, const Type *type, Location location)
{
    if (type_is_complete(type))
        return type;
    Record *record = type_without_arrays(type)->record;
    if (!record)
        return report_error(c, location, "'auto' needs a variable with an initializer")->type;
    if (record->template && record->progress == PROGRESS_NONE)
        instance_complete(c, record, location);
    if (record->progress == PROGRESS_DONE)
        return type;
    if (!record->has_errors)
        report_error(c, location, "'%s' is an incomplete type", spell(c, type));
    return c->types->error;
}

const Type *resolve_complete_type(Checker *c, const AstType *ast)
{
    return resolve_completed(c, resolve_type(c, ast, NULL), ast->location);
}

const Type *resolve_array(Checker *c, const Type *element, uint64_t length, Location location)
{
    if (length > LIMIT_TYPE_LEAVES || length * element->part_count > LIMIT_TYPE_LEAVES)
        return report_error(c, location, "the array is too large: the limit is %d components", LIMIT_TYPE_LEAVES)->type;
    return type_array(c->types, element, (uint32_t)length);
}

static const Type *resolve_length(Checker *c, const Type *element, const AstDimension *dimension)
{
    Expr *length = check_expr(c, dimension->length);
    if (expr_failed(length))
        return c->types->error;
    bool is_integer =
        type_is_numeric(length->type) && type_components(length->type) == 1 && !scalar_is_float(length->type->scalar);
    const Scalar *value = is_integer ? evaluate(c, length) : NULL;
    if (!value && is_integer && evaluate_is_specialized(length)) {
        length = convert_number(c, length, scalar_type(c, SCALAR_UINT));
        return type_specialized_array(c->types, element, length);
    }
    if (!value) {
        report_error(c, length->location, "an array's length must be an integer constant");
        evaluate_explain(c, length);
        return c->types->error;
    }
    if (!value->integer || (scalar_is_signed(value->kind) && (int64_t)value->integer < 0))
        return report_error(c, length->location, "an array's length must be positive")->type;
    return resolve_array(c, element, value->integer, length->location);
}

const Type *resolve_dimensions(Checker *c, const Type *element, const AstDimension *dimensions)
{
    if (!dimensions)
        return element;
    Location location = dimensions->location;
    context_check_stack(c->context, location);
    element = resolve_dimensions(c, element, dimensions->next);
    const Record *record = type_without_arrays(element)->record;
    if (!record || record->progress != PROGRESS_STARTED) /* a method may take an array of its own struct */
        element = resolve_completed(c, element, location);
    if (element->kind == TYPE_ERROR)
        return element;
    if (!type_is_storable(element) || type_is_unsized(element))
        return report_error(c, location, "an array cannot have elements of type '%s'", spell(c, element))->type;
    if (element->depth >= LIMIT_TYPE_DEPTH)
        return report_error(c, location, "types nest too deeply: the limit is %d", LIMIT_TYPE_DEPTH)->type;
    return dimensions->length ? resolve_length(c, element, dimensions) : type_array(c->types, element, 0);
}
