/* An editor asks about every name, also those that checking has no need to look up: the name of a namespace that is
 * opened again, and those in code that is wrong or half typed. */
#include "sema/observe.h"

#include "sema/declarations.h"
#include "sema/expressions.h"
#include "sema/resolve.h"
#include "sema/template.h"

static void observe_repeated_name(Checker *c, const AstPath *path, SymbolKind kind)
{
    const Symbol *earlier = path && !path_is_qualified(path) ? symbols_own(c->symbols, c->at.scope, path->name) : NULL;
    if (!earlier || earlier->kind != kind || path->has_arguments)
        return;
    OBSERVE(c->context, SIGHTING_NAME, path->location, path->name, .symbol = earlier, .scope = c->at.scope);
    OBSERVE(c->context, SIGHTING_REDECLARATION, path->location, path->name, .other = earlier->location);
}

void observe_definition(Checker *c, const AstDecl *decl)
{
    observe_repeated_name(c, decl->path, SYMBOL_TYPE);
}

void observe_correction(Checker *c, const AstPath *segment, const Symbol *symbol)
{
    Observer *observer = c->context->observer;
    uint32_t i = observer->sightings.count - 1;
    while (observer->sightings.items[i].location != segment->location) /* built-ins may have been declared since */
        i--;
    observer->sightings.items[i].symbol = symbol;
}

/* Its parameters belong to no scope, and get symbols that nothing finds. */
static void observe_prototype(Checker *c, const AstDecl *decl)
{
    FOR_LIST (const AstDecl, parameter, decl->members) {
        const AstPath *path = parameter->declarators ? parameter->declarators->path : NULL;
        if (path)
            symbols_add(c->symbols, symbols_create_scope(c->symbols, SCOPE_BLOCK, c->at.scope), path->name,
                        SYMBOL_ERROR, path->location);
    }
}

static void check_fragments(Checker *c, const AstStmt *fragments);

/* Declares nothing, since the struct's fields are settled apart. */
static void check_field_fragment(Checker *c, const AstDecl *decl)
{
    const Type *type = resolve_type(c, decl->type, NULL);
    FOR_LIST (const AstDeclarator, declarator, decl->declarators) {
        resolve_dimensions(c, type, declarator->dimensions);
        if (declarator->initializer)
            check_initializer(c, declarator->initializer, c->types->error);
    }
}

static void check_template_fragments(Checker *c, const AstDecl *head)
{
    Position outside = c->at;
    context_check_stack(c->context, head->location);
    c->at.scope = arguments_bind(c, &(Pattern){.parameters = head->parameters}, (TemplateArguments){0}, outside.scope);
    c->at.is_pattern = true;
    check_fragments(c, head->members->fragments);
    c->at = outside;
}

/* The pieces that the parser saved of a statement or a declaration with a syntax error. */
static void check_fragments(Checker *c, const AstStmt *fragments)
{
    if (c->at.scope->kind == SCOPE_BLOCK) {
        check_statements(c, fragments);
        return;
    }
    FOR_LIST (const AstStmt, fragment, fragments) {
        const AstDecl *decl = fragment->kind == AST_DECLARATION ? fragment->declaration : NULL;
        if (fragment->kind == AST_EXPRESSION)
            check_unevaluated(c, fragment->value);
        else if (decl && decl->kind == AST_TEMPLATE)
            check_template_fragments(c, decl);
        else if (decl && c->at.scope->kind == SCOPE_NAMESPACE)
            check_declaration(c, decl, NULL);
        else if (decl && decl->kind == AST_VARIABLES)
            check_field_fragment(c, decl);
    }
}

void observe_declaration(Checker *c, const AstDecl *decl)
{
    c->context->observer->program = c->program;
    c->context->observer->symbols = c->symbols;
    if (decl->kind == AST_BAD_DECL) {
        c->context->observer->has_skipped_code = true;
        check_fragments(c, decl->fragments);
    } else if (decl->kind == AST_FUNCTION && !decl->body) {
        observe_prototype(c, decl);
    } else if (decl->kind == AST_NAMESPACE) {
        observe_repeated_name(c, decl->path, SYMBOL_NAMESPACE);
    } else if (decl->kind == AST_TEMPLATE && decl->members && template_struct_of(decl->members)) {
        observe_repeated_name(c, template_declared_path(decl), SYMBOL_TEMPLATE);
    } else if (decl->kind == AST_VARIABLES && decl->type->modifiers & MODIFIER_TYPEDEF) {
        FOR_LIST (const AstDeclarator, declarator, decl->declarators)
            observe_repeated_name(c, declarator->path, SYMBOL_TYPE);
    }
}

void observe_callee(Checker *c, const AstExpr *callee, Expr *object)
{
    if (callee->kind != AST_NAME && callee->kind != AST_MEMBER)
        return;
    bool failed = false, *outer = c->at.failed;
    const AstPath *last = path_last(callee->path);
    TemplateArgument argument;
    c->at.failed = &failed;
    if (object)
        access_member(c, object, callee->path);
    else
        resolve_path(c, callee->path, &last);
    FOR_LIST (const AstArgument, written, last->arguments)
        arguments_check_one(c, written, &argument);
    c->at.failed = outer;
}
