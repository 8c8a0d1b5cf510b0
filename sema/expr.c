/* Expressions: the nodes, literals and names, and the dispatch to the other kinds. */
#include "sema/expressions.h"
#include "sema/resolve.h"
#include "sema/template.h"

Expr *expr_create(Checker *c, ExprKind kind, const Type *type, Location location, Expr *const *operands, uint32_t count)
{
    Expr *expr = arena_alloc(c->arena, sizeof(Expr) + count * sizeof(Expr *));
    expr->kind = (uint8_t)kind;
    expr->count = count;
    expr->location = location;
    expr->type = type->plain;
    unsigned flags = 0;
    for (uint32_t i = 0; i < count; i++)
        flags |= (expr->operands[i] = operands[i])->flags;
    expr->flags = flags & EXPR_HAS_EFFECTS;
    return expr;
}

Expr *expr_constant(Checker *c, const Type *type, Scalar value, Location location)
{
    Expr *expr = expr_create(c, EXPR_CONSTANT, type, location, NULL, 0);
    expr->integer = value.integer;
    return expr;
}

Expr *expr_variable(Checker *c, Variable *variable, Location location)
{
    Expr *expr = expr_create(c, EXPR_VARIABLE, variable->declared.type, location, NULL, 0);
    c->dependent_uses += variable->is_dependent;
    expr->variable = variable;
    expr->flags = EXPR_IS_PLACE | (variable->is_const ? EXPR_IS_READ_ONLY : 0);
    return expr;
}

Expr *expr_this(Checker *c, Location location)
{
    const Function *function = c->at.body ? c->at.body->function : NULL;
    return function && function->has_object ? expr_variable(c, function->parameters[0], location) : NULL;
}

Variable *expr_root(const Expr *place)
{
    for (;; place = place->operands[0]) {
        bool is_part = place->kind == EXPR_FIELD || place->kind == EXPR_SWIZZLE || place->kind == EXPR_INDEX ||
                       place->kind == EXPR_CONTENTS || place->kind == EXPR_REFERENCE;
        bool yields_target =
            (place->kind == EXPR_ASSIGN || place->kind == EXPR_INCREMENT) && place->flags & EXPR_IS_PLACE;
        if (!is_part && !yields_target)
            return place->kind == EXPR_VARIABLE ? place->variable : NULL;
    }
}

bool expr_write(Checker *c, Expr *place, Location location)
{
    if (expr_failed(place))
        return false;
    Variable *root = expr_root(place);
    if ((place->flags & (EXPR_IS_PLACE | EXPR_IS_READ_ONLY)) == EXPR_IS_PLACE) {
        if (root && !c->at.is_unevaluated && !c->at.is_pattern)
            variable_mark(c->program, root, VARIABLE_WRITTEN);
        return true;
    }
    if (!(place->flags & EXPR_IS_PLACE))
        report_error(c, location, "this expression cannot be written to");
    else if (!root)
        report_error(c, location, "cannot write to a read-only resource");
    else if (root->storage == STORAGE_UNIFORM)
        report_error(c, location, "cannot write to '%s': a global that is not static is constant",
                     root->declared.name->text);
    else
        report_error(c, location, "cannot write to the constant '%s'", root->declared.name->text);
    report_range(c, place);
    if (root && place->flags & EXPR_IS_PLACE)
        report_note(c, root->declared.location, "it is declared here");
    return false;
}

/* Up to HLSL 2021 `l` means nothing. A number that needs 64 bits gets them whatever its suffix. */
static ScalarKind integer_kind(const Checker *c, uint8_t flags, uint64_t value)
{
    bool is_unsigned = flags & (LITERAL_UNSIGNED | LITERAL_CHARACTER), is_legacy = c->options->hlsl_version <= 2021;
    if (is_legacy && !is_unsigned && !(flags & (LITERAL_LONG | LITERAL_LONG_LONG)))
        return SCALAR_LITERAL_INT;
    if (!(flags & (is_legacy ? LITERAL_LONG_LONG : LITERAL_LONG | LITERAL_LONG_LONG))) {
        if (!is_unsigned && value <= INT32_MAX)
            return SCALAR_INT;
        if ((is_unsigned || flags & LITERAL_NOT_DECIMAL) && value <= UINT32_MAX)
            return SCALAR_UINT;
    }
    return is_unsigned || value > INT64_MAX ? SCALAR_UINT64 : SCALAR_INT64;
}

static ScalarKind float_kind(const Checker *c, uint8_t flags)
{
    if (flags & LITERAL_HALF)
        return c->types->has_16bit ? SCALAR_HALF : SCALAR_FLOAT;
    if (flags & LITERAL_LONG)
        return SCALAR_DOUBLE;
    return flags & LITERAL_FLOAT || c->options->hlsl_version > 2021 ? SCALAR_FLOAT : SCALAR_LITERAL_FLOAT;
}

static Expr *check_float(Checker *c, const AstExpr *ast)
{
    const Type *type = scalar_type(c, float_kind(c, ast->flags));
    return expr_constant(c, type, scalar_convert((Scalar){.kind = SCALAR_DOUBLE, .real = ast->real}, type),
                         ast->location);
}

static Expr *check_integer(Checker *c, const AstExpr *ast)
{
    ScalarKind kind = ast->kind == AST_BOOL ? SCALAR_BOOL : integer_kind(c, ast->flags, ast->integer);
    return expr_constant(c, scalar_type(c, kind), (Scalar){.integer = ast->integer}, ast->location);
}

static bool belongs_to_other_function(const Checker *c, const Symbol *symbol)
{
    const Variable *variable = symbol->variable;
    if (!storage_is_automatic(variable->storage) || variable->value)
        return false;
    for (const Scope *scope = c->at.scope; scope && scope->kind == SCOPE_BLOCK; scope = scope->parent) {
        if (scope == symbol->scope)
            return false;
    }
    return true;
}

static Expr *own_field(Checker *c, const Symbol *symbol, Location location)
{
    Expr *object = expr_this(c, location);
    object = object ? convert_to_base(c, object, symbol->scope->record->type) : NULL;
    if (!object && c->at.is_unevaluated) /* `sizeof(S::field)` */
        object = expr_create(c, EXPR_CONSTRUCT, symbol->scope->record->type, location, NULL, 0);
    if (!object)
        return c->at.is_pattern ? c->error
                                : report_error(c, location, "the field '%s' needs an object", symbol->name->text);
    return access_field(c, object, symbol->field, location);
}

static Expr *named_variable(Checker *c, const Symbol *symbol, Location location)
{
    bool is_in_local_struct = !c->at.body || c->at.body->function->facts->record;
    if (is_in_local_struct && !c->at.is_unevaluated && belongs_to_other_function(c, symbol))
        return report_error(c, location, "'%s' belongs to the enclosing function", symbol->name->text);
    if (symbol->variable->is_undefined)
        instance_define_variable(c, symbol);
    if (symbol->variable->is_undefined && !c->at.is_unevaluated)
        ARRAY_PUSH(c->arena, &c->undefined_members, (MemberUse){symbol, location});
    return expr_variable(c, symbol->variable, location);
}

Expr *expr_of_symbol(Checker *c, const Symbol *symbol, const AstPath *segment)
{
    Location location = segment->location;
    switch (symbol->kind) {
    case SYMBOL_VARIABLE:
        return named_variable(c, symbol, location);
    case SYMBOL_FIELD:
        return own_field(c, symbol, location);
    case SYMBOL_CONSTANT:
    case SYMBOL_HEAP: {
        Expr *copy = ARENA_NEW(c->arena, Expr);
        *copy = *symbol->constant;
        copy->location = location;
        return copy;
    }
    case SYMBOL_TEMPLATE: {
        if (symbol->template->builtin)
            return report_error(c, location, "'%s' is not a value", symbol->name->text);
        const Symbol *instance = instance_symbol(c, symbol->template, segment);
        return instance ? expr_of_symbol(c, instance, segment) : c->error;
    }
    case SYMBOL_ERROR:
        return c->error;
    case SYMBOL_FUNCTIONS:
        return report_error(c, location, "the function '%s' must be called", symbol->name->text);
    case SYMBOL_IGNORED:
        return report_error(c, location, "'%s' is an object of the effect framework, which is not supported",
                            symbol->name->text);
    default:
        return report_error(c, location, "'%s' is not a value", symbol->name->text);
    }
}

static Expr *check_name(Checker *c, const AstExpr *ast)
{
    const AstPath *last = NULL;
    const Symbol *symbol = resolve_path(c, ast->path, &last);
    return symbol ? expr_of_symbol(c, symbol, last) : c->error;
}

/* Where the parser could not know, a name that turns out to be a type. NULL for any other expression. */
static const Type *named_type(Checker *c, const AstExpr *ast)
{
    const AstPath *last = NULL;
    if (ast->kind != AST_NAME)
        return NULL;
    const Symbol *symbol = resolve_path(c, ast->path, &last);
    if (!symbol)
        return c->types->error;
    return symbol->kind == SYMBOL_TYPE ? resolve_completed(c, symbol->type, ast->location) : NULL;
}

static Expr *check_sizeof(Checker *c, const AstExpr *ast)
{
    const Type *type = ast->type ? resolve_complete_type(c, ast->type) : named_type(c, ast->left);
    if (!type)
        type = check_unevaluated(c, ast->left)->type;
    if (type->kind == TYPE_ERROR)
        return c->error;
    bool is_sized = type_is_storable(type) && !(type_is_numeric(type) && scalar_is_literal(type->scalar));
    if (!is_sized || type->holds & (HOLDS_OBJECT | HOLDS_SIZELESS | HOLDS_UNSIZED_ARRAY | HOLDS_SPECIALIZED_ARRAY))
        return report_error(c, ast->location, "the size of '%s' is not known when compiling", spell(c, type));
    Scalar size = {.kind = SCALAR_UINT, .integer = type->packing.size};
    return expr_constant(c, scalar_type(c, SCALAR_UINT), size, ast->location);
}

static Expr *check_cast(Checker *c, const AstExpr *ast)
{
    const Type *type = resolve_complete_type(c, ast->type);
    if (ast->left->kind == AST_LIST)
        return check_initializer(c, ast->left, type);
    return convert_explicit(c, check_expr(c, ast->left), type, ast->location);
}

static Expr *check_index(Checker *c, const AstExpr *ast)
{
    Expr *object = check_expr(c, ast->left);
    return access_index(c, object, check_expr(c, ast->right), ast->location);
}

static Expr *check_string(Checker *c, const AstExpr *ast)
{
    Expr *expr = expr_create(c, EXPR_STRING, c->types->string, ast->location, NULL, 0);
    expr->string = ast->string;
    return expr;
}

Expr *check_expr(Checker *c, const AstExpr *ast)
{
    context_check_stack(c->context, ast->location);
    switch ((AstExprKind)ast->kind) {
    case AST_INTEGER:
    case AST_BOOL:
        return check_integer(c, ast);
    case AST_FLOAT:
        return check_float(c, ast);
    case AST_STRING:
        return check_string(c, ast);
    case AST_NAME:
        return check_name(c, ast);
    case AST_THIS: {
        Expr *object = expr_this(c, ast->location);
        if (!object && c->at.is_pattern)
            return c->error;
        return object ? object : report_error(c, ast->location, "'this' is used outside a method");
    }
    case AST_UNARY:
        return check_unary(c, ast);
    case AST_BINARY:
        return check_binary(c, ast);
    case AST_ASSIGN:
        return check_assign(c, ast);
    case AST_CONDITIONAL:
        return check_conditional(c, ast);
    case AST_CALL:
        return check_call(c, ast);
    case AST_INDEX:
        return check_index(c, ast);
    case AST_MEMBER:
        return access_member(c, check_expr(c, ast->left), ast->path);
    case AST_CAST:
        return check_cast(c, ast);
    case AST_CONSTRUCT:
        return check_construct(c, (const AstConstruct *)ast);
    case AST_LIST:
        return report_error(c, ast->location, "a braced list can only initialize a variable");
    case AST_SIZEOF:
        return check_sizeof(c, ast);
    default:
        return c->error;
    }
}

Expr *check_unevaluated(Checker *c, const AstExpr *ast)
{
    bool was_unevaluated = c->at.is_unevaluated;
    c->at.is_unevaluated = true;
    Expr *expr = check_expr(c, ast);
    c->at.is_unevaluated = was_unevaluated;
    return expr;
}

Expr *check_discarded(Checker *c, const AstExpr *ast)
{
    Expr *expr = convert_settled(c, check_expr(c, ast));
    if (expr->type->kind == TYPE_PARTIAL)
        return report_error(c, expr->location, "this expression is incomplete: it must be indexed or converted");
    return expr;
}
