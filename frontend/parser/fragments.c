#include "frontend/parser/fragments.h"

#include "frontend/parser/syntax.h"

void fragments_keep_statement(Parser *parser, AstStmt *statement)
{
    if (!parser->context->observer || !statement)
        return;
    statement->next = parser->recovery.fragments;
    parser->recovery.fragments = statement;
}

void fragments_keep_expressions(Parser *parser, AstExpr *list)
{
    FOR_LIST (AstExpr, expr, parser->context->observer ? list : NULL) {
        context_check_stack(parser->context, expr->location);
        if (expr->kind == AST_LIST)
            fragments_keep_expressions(parser, expr->right);
        else
            fragments_keep_statement(parser, syntax_stmt(parser, AST_EXPRESSION, expr->location, expr));
    }
}

void fragments_keep_variables(Parser *parser, AstDecl *declaration)
{
    if (parser->context->observer && declaration)
        fragments_keep_statement(parser, syntax_declaration_stmt(parser, declaration));
}

void fragments_keep_type(Parser *parser, AstType *type)
{
    if (parser->context->observer && type)
        fragments_keep_variables(parser, syntax_declaration(parser, AST_VARIABLES, (Typed){type, NULL}));
}

void fragments_keep_types_of(Parser *parser, const AstDecl *list)
{
    FOR_LIST (const AstDecl, declaration, list)
        fragments_keep_type(parser, declaration->type);
}

void fragments_keep_arguments(Parser *parser, const AstArgument *list)
{
    FOR_LIST (const AstArgument, argument, list) {
        fragments_keep_type(parser, argument->type);
        fragments_keep_expressions(parser, argument->value);
    }
}

void fragments_keep_path(Parser *parser, AstPath *path)
{
    if (parser->context->observer && path)
        fragments_keep_expressions(parser, syntax_name(parser, path));
}

/* The token that did not fit may be the name that was to follow. */
void fragments_keep_qualifier(Parser *parser, const Qualifier *qualifier)
{
    if (!parser->context->observer)
        return;
    bool has_name = parser->token.kind == TOKEN_NAME;
    fragments_keep_path(parser, has_name ? syntax_qualified(qualifier, syntax_segment(parser, parser->token))
                                         : qualifier->first);
}

void fragments_enclose(Parser *parser, AstDecl *head, AstDecl *skipped)
{
    if (!skipped->fragments)
        return;
    head->members = arena_copy(&parser->context->arena, skipped, sizeof *skipped);
    skipped->fragments = syntax_declaration_stmt(parser, head);
}

FragmentScan fragments_begin_scan(Parser *parser)
{
    FragmentScan scan = {.tail = &parser->recovery.fragments, .last_kind = parser->previous.kind};
    while (*scan.tail)
        scan.tail = &(*scan.tail)->next;
    return scan;
}

static void extend_run(Parser *parser, FragmentScan *scan, AstPath *segment)
{
    AstExpr **value = &scan->run->value;
    if (scan->last_kind == TOKEN_DOT) {
        *value = syntax_member(parser, *value, segment);
        return;
    }
    AstPath *last = (*value)->path;
    while (last->next)
        last = last->next;
    last->next = segment;
}

/* A name straight after another is being declared, and does not mean what it would outside. */
void fragments_scan(Parser *parser, FragmentScan *scan, const Token *token)
{
    if (!parser->context->observer)
        return;
    bool is_name = token->kind == TOKEN_NAME && !token_keyword(parser, token);
    bool is_part = scan->last_kind == TOKEN_DOT || scan->last_kind == TOKEN_COLON_COLON ||
                   scan->last_kind == TOKEN_SCOPE || scan->last_kind == TOKEN_GLOBAL;
    if (is_name && is_part && scan->run) {
        extend_run(parser, scan, syntax_segment(parser, *token));
    } else if (is_name && !is_part && !scan->follows_name) {
        AstExpr *name = syntax_name(parser, syntax_segment(parser, *token));
        scan->run = *scan->tail = syntax_stmt(parser, AST_EXPRESSION, token->location, name);
        scan->tail = &scan->run->next;
    } else if (token->kind != TOKEN_DOT && token->kind != TOKEN_COLON_COLON) {
        scan->run = NULL;
    }
    scan->last_kind = token->kind;
    scan->follows_name = is_name;
}
