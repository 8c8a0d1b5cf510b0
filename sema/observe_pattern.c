/* Checking a template with no arguments stops at the first thing that depends on them, as `T` does in `Pair<T, Light>`.
 * For an observer, this looks up the other names too. It instantiates nothing and reports nothing. */
#include "sema/observe.h"

#include "sema/resolve.h"
#include "sema/template.h"

static void observe_expression(Checker *c, const AstExpr *ast);

/* NULL if the members are not known without an instance. */
static Scope *known_members(const Symbol *symbol, const AstPath *segment)
{
    if (!symbol || segment->has_arguments)
        return NULL;
    if (symbol->kind == SYMBOL_NAMESPACE)
        return symbol->members;
    return symbol->kind == SYMBOL_TYPE && symbol->type->record ? symbol->type->record->scope : NULL;
}

static void observe_path(Checker *c, const AstPath *path)
{
    Scope *scope = path->from_global ? c->symbols->global : NULL;
    FOR_LIST (const AstPath, segment, path) {
        const Symbol *symbol = scope ? symbols_member(c->symbols, scope, segment->name, c->at.scope->horizon)
                                     : symbols_lookup(c->symbols, c->at.scope, segment->name);
        OBSERVE(c->context, scope ? SIGHTING_QUALIFIED_NAME : SIGHTING_NAME, segment->location, segment->name,
                .symbol = symbol, .scope = scope ? scope : c->at.scope);
        scope = known_members(symbol, segment);
        if (!scope)
            break;
    }
    observe_arguments(c, path);
}

static void observe_type(Checker *c, const AstType *ast)
{
    if (!ast)
        return;
    context_check_stack(c->context, ast->location);
    if (ast->path)
        observe_path(c, ast->path);
    observe_expression(c, ast->type_of);
    FOR_LIST (const AstDimension, dimension, ast->dimensions)
        observe_expression(c, dimension->length);
}

static void observe_expression(Checker *c, const AstExpr *ast)
{
    if (!ast)
        return;
    context_check_stack(c->context, ast->location);
    switch ((AstExprKind)ast->kind) {
    case AST_NAME:
        observe_path(c, ast->path);
        break;
    case AST_MEMBER:
        observe_expression(c, ast->left);
        observe_arguments(c, ast->path);
        break;
    case AST_CAST:
    case AST_SIZEOF:
        observe_type(c, ast->type);
        observe_expression(c, ast->left);
        break;
    case AST_UNARY:
    case AST_BINARY:
    case AST_ASSIGN:
    case AST_CONDITIONAL:
    case AST_CALL:
    case AST_INDEX:
    case AST_CONSTRUCT:
    case AST_LIST:
        observe_type(c, ast->kind == AST_CONSTRUCT ? ((const AstConstruct *)ast)->type : NULL);
        observe_expression(c, ast->left);
        FOR_LIST (const AstExpr, operand, ast->right)
            observe_expression(c, operand);
        break;
    default:
        break;
    }
}

void observe_arguments(Checker *c, const AstPath *path)
{
    FOR_LIST (const AstPath, segment, path) {
        FOR_LIST (const AstArgument, argument, segment->arguments) {
            observe_type(c, argument->type);
            observe_expression(c, argument->value);
        }
    }
}

void observe_template_head(Checker *c, const AstTemplateParameter *parameters, const AstDecl *decl)
{
    FOR_LIST (const AstTemplateParameter, parameter, parameters) {
        observe_type(c, parameter->type);
        observe_type(c, parameter->default_type);
        observe_expression(c, parameter->default_value);
    }
    observe_arguments(c, decl->kind == AST_STRUCT ? decl->path : template_declared_path(decl));
}
