/* Enums. */
#include "sema/declarations.h"
#include "sema/expressions.h"
#include "sema/resolve.h"

static const Type *underlying_type(Checker *c, const AstDecl *decl)
{
    const Type *type = decl->type ? resolve_type(c, decl->type, NULL) : scalar_type(c, SCALAR_INT);
    if (type->kind == TYPE_SCALAR && !scalar_is_float(type->scalar))
        return type;
    if (type->kind != TYPE_ERROR)
        report_error(c, decl->type->location, "an enum must be based on an integer type, not '%s'", spell(c, type));
    return scalar_type(c, SCALAR_INT);
}

static Record *declare_enum(Checker *c, const AstDecl *decl)
{
    Name *name = decl->path ? path_last(decl->path)->name : NULL;
    const Symbol *previous = name ? symbols_own(c->symbols, c->at.scope, name) : NULL;
    if (previous && previous->kind == SYMBOL_TYPE && previous->type->kind == TYPE_ENUM &&
        !(decl->flags & AST_HAS_BODY && previous->type->record->scope->count))
        return previous->type->record;
    const Type *underlying = underlying_type(c, decl);
    Record *record = record_create(c, TYPE_ENUM, name);
    Type *type = record->type;
    uint32_t index = type->index;
    *type = *underlying;
    type->kind = TYPE_ENUM;
    type->index = index;
    type->plain = type;
    type->name = name;
    type->record = record;
    record_open(c, record);
    record->progress = PROGRESS_DONE;
    record->is_scoped_enum = decl->flags & AST_CLASS;
    if (name)
        declare_symbol(c, name, SYMBOL_TYPE, decl->path->location)->type = type;
    return record;
}

const Type *check_enum(Checker *c, const AstDecl *decl)
{
    if (c->options->hlsl_version < 2017)
        report_error(c, decl->location, "enums need HLSL 2017");
    Record *record = declare_enum(c, decl);
    context_will_change(c->context, record);
    const Type *type = record->type;
    Scope *outside = c->at.scope;
    uint64_t next = 0;
    FOR_LIST (const AstDeclarator, declarator, decl->declarators) {
        int64_t written = 0;
        c->at.scope = record->scope;
        if (declarator->initializer &&
            evaluate_integer(c, check_expr(c, declarator->initializer), "an enumerator", &written))
            next = (uint64_t)written;
        Scalar value = scalar_convert((Scalar){.kind = SCALAR_INT64, .integer = next++}, type);
        /* Inside the braces an enumerator is a plain integer, so that later ones can compute with it. */
        Expr *constant = expr_constant(c, type->element, value, declarator->location);
        declare_symbol(c, declarator->path->name, SYMBOL_CONSTANT, declarator->location)->constant = constant;
        c->at.scope = outside;
        if (!record->is_scoped_enum)
            declare_symbol(c, declarator->path->name, SYMBOL_CONSTANT, declarator->location)->constant = constant;
    }
    FOR_LIST (const Symbol, symbol, record->scope->symbols) {
        if (symbol->kind == SYMBOL_CONSTANT)
            ((Expr *)symbol->constant)->type = type;
    }
    return type;
}
