#include "frontend/parser/shortcut/reader.h"

static const bool is_postfix[UINT8_MAX + 1] = {[TOKEN_DOT] = true,
                                               [TOKEN_LEFT_PAREN] = true,
                                               [TOKEN_LEFT_BRACKET] = true,
                                               [TOKEN_INCREMENT] = true,
                                               [TOKEN_DECREMENT] = true};

/* For an argument or a right operand, which is often one name. */
__attribute__((always_inline)) static inline AstExpr *read_inner(Parser *parser, unsigned least_level, unsigned depth)
{
    Token *token = parser->stream.cursor;
    if (token->kind != TOKEN_NAME || token + 1 == parser->stream.end || is_postfix[token[1].kind] ||
        binary_precedences[token[1].kind] >= least_level || !is_plain_value(parser, token->name))
        return read_expr(parser, least_level, depth);
    parser->stream.cursor = token + 1;
    return syntax_word(parser, NULL, *token);
}

bool read_arguments(Parser *parser, AstExpr **list, unsigned depth)
{
    if (pass_if(parser, TOKEN_RIGHT_PAREN))
        return true;
    do {
        if (!(*list = read_inner(parser, PRECEDENCE_ASSIGNMENT, depth)))
            return false;
        list = &(*list)->next;
    } while (pass_if(parser, TOKEN_COMMA));
    return pass_if(parser, TOKEN_RIGHT_PAREN);
}

/* Starts after the type's name. */
static AstExpr *read_construction(Parser *parser, Token type, unsigned depth)
{
    AstExpr *construct = syntax_construct(parser, syntax_plain_type(parser, type), NULL);
    return pass_if(parser, TOKEN_LEFT_PAREN) && read_arguments(parser, &construct->right, depth) ? construct : NULL;
}

static inline AstExpr *read_word(Parser *parser, unsigned depth)
{
    Token word = pass(parser);
    if (!is_plain_value(parser, word.name) && !is_contextual_value(parser, word.name)) {
        const Keyword *keyword = token_keyword(parser, &word);
        if (keyword && keyword->kind == TOKEN_BOOL)
            return syntax_leaf(parser, (Token){TOKEN_BOOL, .location = word.location, .number = keyword->value});
        NameClass name_class = class_of(parser, word.name);
        if (name_class == NAME_TYPE)
            return read_construction(parser, word, depth);
        if (keyword || (name_class != NAME_VALUE && name_class != NAME_VALUE_TEMPLATE) ||
            next_kind(parser) == TOKEN_LESS)
            return NULL;
    }
    return syntax_word(parser, NULL, word);
}

static AstExpr *read_parenthesized(Parser *parser, unsigned depth)
{
    Token opening = pass(parser);
    if (next_kind(parser) == TOKEN_NAME && class_of(parser, parser->stream.cursor->name) == NAME_TYPE) {
        Token type = pass(parser);
        if (pass_if(parser, TOKEN_RIGHT_PAREN)) {
            AstExpr *operand = read_expr(parser, PRECEDENCE_PREFIX, depth);
            return operand ? syntax_typed_expr(parser, AST_CAST, opening, syntax_plain_type(parser, type), operand)
                           : NULL;
        }
        parser->stream.cursor--;
    }
    AstExpr *inner = read_expr(parser, PRECEDENCE_ASSIGNMENT, depth);
    if (!inner || !pass_if(parser, TOKEN_RIGHT_PAREN))
        return NULL;
    inner->flags |= AST_PARENTHESIZED;
    return inner;
}

static inline AstExpr *read_operand(Parser *parser, unsigned depth)
{
    uint8_t kind = next_kind(parser);
    if (kind == TOKEN_NAME)
        return read_word(parser, depth);
    if (kind == TOKEN_NUMBER)
        return syntax_number(parser, pass(parser));
    if (kind == TOKEN_LEFT_PAREN)
        return read_parenthesized(parser, depth);
    if (!syntax_is_prefix(kind))
        return NULL;
    Token operation = pass(parser);
    AstExpr *operand = read_expr(parser, PRECEDENCE_PREFIX, depth);
    return operand ? syntax_prefix(parser, operation, operand) : NULL;
}

static inline AstExpr *read_member(Parser *parser, AstExpr *object)
{
    if (next_kind(parser) != TOKEN_NAME)
        return NULL;
    Token member = pass(parser);
    if (word_bits(parser, member.name) & WORD_KEYWORD && !is_contextual_value(parser, member.name))
        return NULL;
    if (next_kind(parser) == TOKEN_LESS && may_name_member_template(parser, member.name))
        return NULL;
    return syntax_word(parser, object, member);
}

static inline AstExpr *read_postfixes(Parser *parser, AstExpr *expr, unsigned depth)
{
    while (expr && is_postfix[next_kind(parser)]) {
        Token postfix = pass(parser);
        if (postfix.kind == TOKEN_DOT) {
            expr = read_member(parser, expr);
        } else if (postfix.kind == TOKEN_LEFT_PAREN) {
            expr = syntax_expr(parser, AST_CALL, expr->location, expr, NULL);
            if (!read_arguments(parser, &expr->right, depth))
                return NULL;
        } else if (postfix.kind == TOKEN_LEFT_BRACKET) {
            expr = syntax_expr(parser, AST_INDEX, postfix.location, expr, NULL);
            if (!(expr->right = read_expr(parser, PRECEDENCE_ASSIGNMENT, depth)) ||
                !pass_if(parser, TOKEN_RIGHT_BRACKET))
                return NULL;
        } else {
            expr = syntax_postfix(parser, postfix, expr);
        }
    }
    return expr;
}

AstExpr *read_expr(Parser *parser, unsigned least_level, unsigned depth)
{
    if (++depth > DEEPEST_NESTING)
        return NULL;
    AstExpr *left = read_postfixes(parser, read_operand(parser, depth), depth);
    for (unsigned level; left && (level = binary_precedences[next_kind(parser)]) >= least_level;) {
        Token operation = pass(parser);
        AstExpr *right = read_inner(parser, level + (level > PRECEDENCE_ASSIGNMENT), depth);
        if (!right)
            return NULL;
        if (level > PRECEDENCE_ASSIGNMENT) {
            left = syntax_binary(parser, operation, left, right);
        } else if (operation.kind != TOKEN_QUESTION) {
            left = syntax_assign(parser, operation, left, right);
        } else {
            left = syntax_expr(parser, AST_CONDITIONAL, operation.location, left, right);
            if (!pass_if(parser, TOKEN_COLON) || !(right->next = read_expr(parser, PRECEDENCE_ASSIGNMENT, depth)))
                return NULL;
        }
    }
    return left;
}

AstExpr *read_expression(Parser *parser, unsigned depth)
{
    AstExpr *left = read_expr(parser, PRECEDENCE_ASSIGNMENT, depth);
    while (left && next_kind(parser) == TOKEN_COMMA) {
        Token comma = pass(parser);
        AstExpr *right = read_expr(parser, PRECEDENCE_ASSIGNMENT, depth);
        left = right ? syntax_binary(parser, comma, left, right) : NULL;
    }
    return left;
}
