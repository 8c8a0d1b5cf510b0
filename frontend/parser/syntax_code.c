/* Statements and expressions. */
#include "frontend/literals.h"
#include "frontend/parser/syntax.h"
#include "frontend/precedence.h"

AstStmt *syntax_stmt(Parser *parser, AstStmtKind kind, Location location, AstExpr *value)
{
    AstStmt *statement = SYNTAX_NEW(parser, AstStmt);
    statement->kind = kind;
    statement->location = location;
    statement->value = value;
    return statement;
}

AstStmt *syntax_declaration_stmt(Parser *parser, AstDecl *declaration)
{
    AstStmt *statement = syntax_stmt(parser, AST_DECLARATION, declaration->location, NULL);
    statement->declaration = declaration;
    return statement;
}

AstStmt *syntax_skipped_stmt(Parser *parser, AstDecl *skipped)
{
    return skipped->declarators ? syntax_declaration_stmt(parser, skipped)
                                : syntax_stmt(parser, AST_BAD_STMT, skipped->location, NULL);
}

AstStmt *syntax_nested_function(Parser *parser, AstDecl *function)
{
    diag_error(parser->context, function->location, "a function cannot be defined inside another; is a '}' missing?");
    parser->recovery.lacks_brace = true;
    scope_close(parser);
    AstDecl *skipped = syntax_new_declaration(parser, AST_BAD_DECL, function->location);
    skipped->declarators = function->declarators;
    return syntax_declaration_stmt(parser, skipped);
}

AstStmt *syntax_attributed(Parser *parser, Prefix prefix, AstStmt *statement)
{
    if (prefix.modifiers)
        diag_error(parser->context, statement->location, "expected a type after the modifiers");
    statement->attributes = syntax_attributes_of(prefix);
    return statement;
}

void syntax_close_block(Parser *parser, AstStmt *block, AstStmt *statements, Location end)
{
    AstStmt **link = &block->body;
    while (*link)
        link = &(*link)->next;
    *link = statements;
    block->end = end;
    scope_close(parser);
}

AstStmt *syntax_condition(Parser *parser, Typed typed, AstDeclarator *declarator, AstExpr *initializer)
{
    declarator->initializer = initializer;
    return syntax_declaration_stmt(parser, syntax_variables(parser, typed, declarator).declaration);
}

AstStmt *syntax_control(AstStmtKind kind, Token keyword, AstStmt *condition, AstStmt *body)
{
    condition->kind = kind;
    condition->location = keyword.location;
    condition->body = body;
    return condition;
}

AstStmt *syntax_for(Parser *parser, Location location, AstStmt *start, AstExpr *condition, AstExpr *step)
{
    AstStmt *loop = syntax_stmt(parser, AST_FOR, location, condition);
    loop->other = start;
    loop->step = step;
    return loop;
}

/* ---- Expressions ---- */

AstExpr *syntax_expr(Parser *parser, AstExprKind kind, Location location, AstExpr *left, AstExpr *right)
{
    AstExpr *expr = SYNTAX_NEW(parser, AstExpr);
    expr->kind = (uint8_t)kind;
    expr->location = location;
    expr->left = left;
    expr->right = right;
    return expr;
}

AstExpr *syntax_number(Parser *parser, Token token)
{
    Step value;
    literal_read(parser->context, &token, &value);
    return step_new_literal(syntax_memory(parser), &value);
}

AstExpr *syntax_leaf(Parser *parser, Token token)
{
    AstExpr *leaf = syntax_expr(parser, token.kind == TOKEN_THIS ? AST_THIS : AST_BAD_EXPR, token.location, NULL, NULL);
    if (token.kind == TOKEN_STRING) {
        leaf->kind = AST_STRING;
        leaf->string = token.name;
    } else if (token.kind == TOKEN_BOOL) {
        leaf->kind = AST_BOOL;
        leaf->integer = token.number;
    }
    return leaf;
}

AstExpr *syntax_word(Parser *parser, AstExpr *object, Token name)
{
    Step word = step_of(STEP_NAME, 0, name);
    return step_new_word(syntax_memory(parser), &word, object);
}

AstExpr *syntax_name(Parser *parser, AstPath *path)
{
    AstExpr *name = syntax_expr(parser, AST_NAME, path->location, NULL, NULL);
    name->path = path;
    return name;
}

AstExpr *syntax_member(Parser *parser, AstExpr *object, AstPath *path)
{
    AstExpr *member = syntax_expr(parser, AST_MEMBER, path->location, object, NULL);
    member->path = path;
    return member;
}

AstExpr *syntax_construct(Parser *parser, AstType *type, AstExpr *arguments)
{
    AstConstruct *construct = SYNTAX_NEW(parser, AstConstruct);
    construct->expr = (AstExpr){.kind = AST_CONSTRUCT, .location = type->location, .right = arguments};
    construct->type = type;
    return &construct->expr;
}

AstExpr *syntax_typed_expr(Parser *parser, AstExprKind kind, Token token, AstType *type, AstExpr *operand)
{
    AstExpr *expr = syntax_expr(parser, kind, token.location, operand, NULL);
    expr->type = type;
    return expr;
}

static AstExpr *with_operator(AstExpr *expr, uint8_t operation)
{
    expr->op = operation;
    return expr;
}

AstExpr *syntax_prefix(Parser *parser, Token operation, AstExpr *operand)
{
    return with_operator(syntax_expr(parser, AST_UNARY, operation.location, operand, NULL),
                         token_operators[operation.kind].prefix);
}

AstExpr *syntax_postfix(Parser *parser, Token operation, AstExpr *operand)
{
    return with_operator(syntax_expr(parser, AST_UNARY, operation.location, operand, NULL),
                         token_operators[operation.kind].postfix);
}

AstExpr *syntax_binary(Parser *parser, Token operation, AstExpr *left, AstExpr *right)
{
    return with_operator(syntax_expr(parser, AST_BINARY, operation.location, left, right),
                         token_operators[operation.kind].binary);
}

AstExpr *syntax_assign(Parser *parser, Token operation, AstExpr *left, AstExpr *right)
{
    return with_operator(syntax_expr(parser, AST_ASSIGN, operation.location, left, right),
                         assignment_operator(&operation));
}
