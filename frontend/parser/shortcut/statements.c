#include "frontend/parser/shortcut/reader.h"

/* Reads an expression, unless `end` comes first, and then `end`. */
static bool read_optional(Parser *parser, AstExpr **value, uint8_t end, unsigned depth)
{
    return (next_kind(parser) == end || (*value = read_expression(parser, depth))) && pass_if(parser, end);
}

static AstStmt *read_declaration(Parser *parser, AstAttribute *attributes)
{
    AstType *type = read_type(parser);
    AstDecl *variables = type ? read_variables(parser, (Typed){type, attributes}) : NULL;
    return variables ? syntax_declaration_stmt(parser, variables) : NULL;
}

static AstStmt *read_evaluation(Parser *parser, unsigned depth)
{
    AstExpr *value = read_expression(parser, depth);
    return value && pass_if(parser, TOKEN_SEMICOLON) ? syntax_stmt(parser, AST_EXPRESSION, value->location, value)
                                                     : NULL;
}

static AstStmt *read_block(Parser *parser, unsigned depth)
{
    AstStmt *block = syntax_stmt(parser, AST_BLOCK, pass(parser).location, NULL);
    for (AstStmt **link = &block->body; next_kind(parser) != TOKEN_RIGHT_BRACE; link = &(*link)->next) {
        if (!may_nest(parser, depth) || !(*link = read_statement(parser, depth + 1)))
            return NULL;
    }
    block->end = pass(parser).location;
    return block;
}

/* ---- Each of these starts after a keyword, and fills in the statement ---- */

static bool read_condition(Parser *parser, AstStmt *statement, unsigned depth)
{
    return pass_if(parser, TOKEN_LEFT_PAREN) && (statement->value = read_expression(parser, depth)) &&
           pass_if(parser, TOKEN_RIGHT_PAREN);
}

static bool read_guarded(Parser *parser, AstStmt *statement, unsigned depth)
{
    return may_nest(parser, depth) && read_condition(parser, statement, depth) &&
           (statement->body = read_statement(parser, depth + 1));
}

static bool read_if(Parser *parser, AstStmt *statement, unsigned depth)
{
    if (!read_guarded(parser, statement, depth))
        return false;
    if (next_keyword(parser) != TOKEN_ELSE)
        return true;
    pass(parser);
    return (statement->other = read_statement(parser, depth + 1)) != NULL;
}

static bool read_for(Parser *parser, AstStmt *loop, unsigned depth)
{
    if (!may_nest(parser, depth) || !pass_if(parser, TOKEN_LEFT_PAREN))
        return false;
    if (!pass_if(parser, TOKEN_SEMICOLON) &&
        !(loop->other = declaration_follows(parser) ? read_declaration(parser, NULL) : read_evaluation(parser, depth)))
        return false;
    return read_optional(parser, &loop->value, TOKEN_SEMICOLON, depth) &&
           read_optional(parser, &loop->step, TOKEN_RIGHT_PAREN, depth) &&
           (loop->body = read_statement(parser, depth + 1));
}

static bool read_case(Parser *parser, AstStmt *label, unsigned depth)
{
    return (label->value = read_expr(parser, PRECEDENCE_ASSIGNMENT, depth)) && pass_if(parser, TOKEN_COLON);
}

static AstStmt *read_keyword_statement(Parser *parser, const Keyword *keyword, unsigned depth)
{
    AstStmt *statement = syntax_stmt(parser, AST_EMPTY, pass(parser).location, NULL);
    bool is_read = false;
    switch (keyword->kind) {
    case TOKEN_RETURN:
        statement->kind = AST_RETURN;
        is_read = read_optional(parser, &statement->value, TOKEN_SEMICOLON, depth);
        break;
    case TOKEN_IF:
        statement->kind = AST_IF;
        is_read = read_if(parser, statement, depth);
        break;
    case TOKEN_FOR:
        statement->kind = AST_FOR;
        is_read = read_for(parser, statement, depth);
        break;
    case TOKEN_WHILE:
    case TOKEN_SWITCH:
        statement->kind = keyword->kind == TOKEN_WHILE ? AST_WHILE : AST_SWITCH;
        is_read = read_guarded(parser, statement, depth);
        break;
    case TOKEN_CASE:
        statement->kind = AST_CASE;
        is_read = read_case(parser, statement, depth);
        break;
    case TOKEN_DEFAULT:
        statement->kind = AST_DEFAULT;
        is_read = pass_if(parser, TOKEN_COLON);
        break;
    case TOKEN_JUMP:
        statement->kind = (AstStmtKind)keyword->value;
        is_read = pass_if(parser, TOKEN_SEMICOLON);
        break;
    default:
        break;
    }
    return is_read ? statement : NULL;
}

static inline AstStmt *read_action(Parser *parser, unsigned depth)
{
    const Keyword *keyword = token_keyword(parser, parser->stream.cursor);
    if (keyword && keyword->kind != TOKEN_CONTEXTUAL)
        return read_keyword_statement(parser, keyword, depth);
    if (next_kind(parser) == TOKEN_LEFT_BRACE)
        return read_block(parser, depth);
    if (next_kind(parser) == TOKEN_SEMICOLON)
        return syntax_stmt(parser, AST_EMPTY, pass(parser).location, NULL);
    return read_evaluation(parser, depth);
}

AstStmt *read_statement(Parser *parser, unsigned depth)
{
    AstAttribute *attributes = NULL;
    if (!read_attributes(parser, &attributes))
        return NULL;
    if (declaration_follows(parser))
        return read_declaration(parser, attributes);
    AstStmt *action = read_action(parser, depth);
    if (action)
        action->attributes = attributes;
    return action;
}
