/* Statements and expressions. */
#include "frontend/literals.h"
#include "frontend/parser/syntax.h"

/* By token kind. */
static const struct {
    uint8_t binary, prefix, postfix;
} token_operators[] = {
    [TOKEN_PLUS] = {.binary = OPERATOR_ADD, .prefix = OPERATOR_PLUS},
    [TOKEN_MINUS] = {.binary = OPERATOR_SUBTRACT, .prefix = OPERATOR_NEGATE},
    [TOKEN_STAR] = {.binary = OPERATOR_MULTIPLY},
    [TOKEN_SLASH] = {.binary = OPERATOR_DIVIDE},
    [TOKEN_PERCENT] = {.binary = OPERATOR_REMAINDER},
    [TOKEN_SHIFT_LEFT] = {.binary = OPERATOR_SHIFT_LEFT},
    [TOKEN_SHIFT_RIGHT] = {.binary = OPERATOR_SHIFT_RIGHT},
    [TOKEN_AMPERSAND] = {.binary = OPERATOR_BIT_AND},
    [TOKEN_BAR] = {.binary = OPERATOR_BIT_OR},
    [TOKEN_CARET] = {.binary = OPERATOR_BIT_XOR},
    [TOKEN_LESS] = {.binary = OPERATOR_LESS},
    [TOKEN_GREATER] = {.binary = OPERATOR_GREATER},
    [TOKEN_LESS_EQUAL] = {.binary = OPERATOR_LESS_EQUAL},
    [TOKEN_GREATER_EQUAL] = {.binary = OPERATOR_GREATER_EQUAL},
    [TOKEN_EQUAL] = {.binary = OPERATOR_EQUAL},
    [TOKEN_NOT_EQUAL] = {.binary = OPERATOR_NOT_EQUAL},
    [TOKEN_AND] = {.binary = OPERATOR_AND},
    [TOKEN_OR] = {.binary = OPERATOR_OR},
    [TOKEN_COMMA] = {.binary = OPERATOR_COMMA},
    [TOKEN_NOT] = {.prefix = OPERATOR_NOT},
    [TOKEN_TILDE] = {.prefix = OPERATOR_COMPLEMENT},
    [TOKEN_INCREMENT] = {.prefix = OPERATOR_PRE_INCREMENT, .postfix = OPERATOR_POST_INCREMENT},
    [TOKEN_DECREMENT] = {.prefix = OPERATOR_PRE_DECREMENT, .postfix = OPERATOR_POST_DECREMENT},
};

/* By an assignment's first character. */
static const uint8_t assignment_operators[] = {
    ['='] = OPERATOR_NONE,    ['+'] = OPERATOR_ADD,       ['-'] = OPERATOR_SUBTRACT,   ['*'] = OPERATOR_MULTIPLY,
    ['/'] = OPERATOR_DIVIDE,  ['%'] = OPERATOR_REMAINDER, ['<'] = OPERATOR_SHIFT_LEFT, ['>'] = OPERATOR_SHIFT_RIGHT,
    ['&'] = OPERATOR_BIT_AND, ['|'] = OPERATOR_BIT_OR,    ['^'] = OPERATOR_BIT_XOR,
};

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
    return skipped->declarators || skipped->fragments ? syntax_declaration_stmt(parser, skipped)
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
    block->body = statements;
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
    AstExpr *literal = SYNTAX_NEW(parser, AstExpr);
    literal_read(parser->context, &token, literal);
    return literal;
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
                         assignment_operators[(uint8_t)operation.text[0]]);
}
