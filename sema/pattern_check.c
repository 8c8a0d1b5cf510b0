/* Checks each template once with no arguments, so that one that is never used still has its errors reported.
 *
 * The parameters, and the members of the template's own structs, get the error type, which silences all that depends
 * on them. This comes after the program's own code is settled, and leaves nothing in it. */
#include "sema/declarations.h"
#include "sema/expressions.h"
#include "sema/observe.h"
#include "sema/resolve.h"
#include "sema/template.h"

static void declare_dependent(Checker *c, const AstPath *path)
{
    if (path)
        symbols_add(c->symbols, c->at.scope, path_last(path)->name, SYMBOL_ERROR, path->location);
}

static void declare_names(Checker *c, const AstDecl *decl)
{
    context_check_stack(c->context, decl->location);
    if (decl->kind == AST_TEMPLATE) {
        declare_names(c, decl->members);
        return;
    }
    declare_dependent(c, decl->path);
    FOR_LIST (const AstDeclarator, declarator, decl->declarators)
        declare_dependent(c, declarator->path);
    if (decl->kind == AST_VARIABLES && decl->type->definition)
        declare_names(c, decl->type->definition);
    FOR_LIST (const AstDecl, member, decl->kind == AST_STRUCT && !decl->path ? decl->members : NULL)
        declare_names(c, member);
}

static void check_variables_of(Checker *c, const AstDecl *decl)
{
    const Type *common = resolve_type(c, decl->type, NULL);
    FOR_LIST (const AstDeclarator, declarator, decl->declarators) {
        const Type *type = resolve_dimensions(c, common, declarator->dimensions);
        if (declarator->initializer)
            check_initializer(c, declarator->initializer, type->kind == TYPE_PARTIAL ? c->types->error : type);
    }
}

/* `record` is the ordinary struct that a member template belongs to, or NULL. */
static void check_member(Checker *c, const AstDecl *decl, Record *record)
{
    Scope *outside = c->at.scope;
    context_check_stack(c->context, decl->location);
    if (c->context->observer)
        observe_declaration(c, decl);
    if (decl->kind == AST_TEMPLATE && !(decl->flags & AST_INSTANTIATION)) {
        c->at.scope = arguments_bind(c, &(Pattern){.parameters = decl->parameters}, (TemplateArguments){0}, outside);
        if (c->context->observer)
            observe_template_head(c, decl->parameters, decl->members);
        check_member(c, decl->members, record);
        c->at.scope = outside;
    } else if (decl->kind == AST_FUNCTION) {
        Function *function = function_create(c, decl, record);
        if (decl->body)
            function_check_body(c, function);
    } else if (decl->kind == AST_STRUCT) {
        pattern_check_definition(c, decl);
    } else if (decl->kind == AST_VARIABLES) {
        check_variables_of(c, decl);
    } else if (decl->kind == AST_ALIAS) {
        resolve_type(c, decl->type, NULL);
    } else if (decl->kind == AST_STATIC_ASSERT) {
        check_declaration(c, decl, NULL);
    }
}

void pattern_check_definition(Checker *c, const AstDecl *decl)
{
    Position outside = c->at;
    if (outside.scope->kind == SCOPE_BLOCK)
        declare_names(c, decl);
    if (decl->kind != AST_STRUCT)
        return;
    Scope *members = symbols_create_scope(c->symbols, SCOPE_RECORD, outside.scope);
    FOR_LIST (const AstArgument, base, decl->bases) {
        const Type *type = resolve_complete_type(c, base->type);
        if (type->kind == TYPE_STRUCT)
            symbols_open(c->symbols, members, type->record->scope, base->type->location);
    }
    c->at.scope = members;
    c->at.body = NULL;
    declare_dependent(c, decl->path);
    FOR_LIST (const AstDecl, member, decl->members)
        declare_names(c, member);
    FOR_LIST (const AstDecl, member, decl->members)
        check_member(c, member, NULL);
    c->at = outside;
}

void pattern_check_all(Checker *c)
{
    Position outside = c->at;
    Variables statics = c->program->statics;
    c->program->statics = (Variables){0};
    FOR_ARRAY (i, &c->patterns) {
        const Pattern *pattern = c->patterns.items[i];
        diag_enter_section(c->context, pattern->section);
        c->at = (Position){.is_lazy = true, .is_pattern = true};
        c->at.scope = arguments_bind(c, pattern, (TemplateArguments){0}, pattern->home);
        if (c->context->observer)
            observe_template_head(c, pattern->parameters, pattern->decl);
        check_member(c, pattern->decl, pattern->home->record);
    }
    diag_enter_section(c->context, c->section);
    c->program->statics = statics;
    c->at = outside;
}
