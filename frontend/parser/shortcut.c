/* A short cut past the automaton, whose tables cost more for each token than all of lexing does.
 *
 * It reads the plainest expressions, statements and variables by recursive descent, builds what the grammar would, and
 * hands that over as one token. At anything else it gives up, having taken nothing and declared nothing. So grammar.y
 * alone defines the language and finds the errors. */
#include "frontend/parser/syntax.h"
#include "frontend/precedence.h"

/* Giving up this early also bounds how often a token is read again. */
enum { DEEPEST_NESTING = 48 };

/* Parser.stream.cursor is the next token. */
static inline uint8_t next_kind(const Parser *parser)
{
    return parser->stream.cursor->kind;
}

static inline Token pass(Parser *parser)
{
    Token token = *parser->stream.cursor;
    if (++parser->stream.cursor == parser->stream.end)
        stream_extend(parser);
    return token;
}

static inline bool pass_if(Parser *parser, uint8_t kind)
{
    if (next_kind(parser) != kind)
        return false;
    pass(parser);
    return true;
}

static inline bool is_plain_value(Parser *parser, Name *name)
{
    return (word_bits(parser, name) & ~WORD_GLOBAL_VALUE) == WORD_EXAMINED && !parser->vk_is_open;
}

/* A keyword counts as a value. */
static inline NameClass class_of(Parser *parser, Name *name)
{
    if (is_plain_value(parser, name))
        return NAME_VALUE;
    if (name->keyword == WORD_PLAIN_TYPE && !parser->vk_is_open)
        return NAME_TYPE;
    return name->keyword & WORD_KEYWORD ? NAME_VALUE : scope_look_up(parser, name, false).name_class;
}

/* ---- Expressions. Each function returns NULL to give up. ---- */

static AstExpr *read_expr(Parser *parser, unsigned least_level, unsigned depth);

/* Starts after the `(`. */
static bool read_arguments(Parser *parser, AstExpr **list, unsigned depth)
{
    if (pass_if(parser, TOKEN_RIGHT_PAREN))
        return true;
    do {
        if (!(*list = read_expr(parser, PRECEDENCE_ASSIGNMENT, depth)))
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
    if (!is_plain_value(parser, word.name)) {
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
    return syntax_name(parser, syntax_segment(parser, word));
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
    if (next_kind(parser) != TOKEN_NAME || word_bits(parser, parser->stream.cursor->name) & WORD_KEYWORD)
        return NULL;
    Token member = pass(parser);
    if (next_kind(parser) == TOKEN_LESS && may_name_member_template(parser, member.name))
        return NULL;
    return syntax_member(parser, object, syntax_segment(parser, member));
}

static inline AstExpr *read_postfixes(Parser *parser, AstExpr *expr, unsigned depth)
{
    while (expr) {
        if (pass_if(parser, TOKEN_DOT)) {
            expr = read_member(parser, expr);
        } else if (pass_if(parser, TOKEN_LEFT_PAREN)) {
            expr = syntax_expr(parser, AST_CALL, expr->location, expr, NULL);
            if (!read_arguments(parser, &expr->right, depth))
                return NULL;
        } else if (next_kind(parser) == TOKEN_LEFT_BRACKET) {
            expr = syntax_expr(parser, AST_INDEX, pass(parser).location, expr, NULL);
            if (!(expr->right = read_expr(parser, PRECEDENCE_ASSIGNMENT, depth)) ||
                !pass_if(parser, TOKEN_RIGHT_BRACKET))
                return NULL;
        } else if (next_kind(parser) == TOKEN_INCREMENT || next_kind(parser) == TOKEN_DECREMENT) {
            expr = syntax_postfix(parser, pass(parser), expr);
        } else {
            break;
        }
    }
    return expr;
}

static AstExpr *read_expr(Parser *parser, unsigned least_level, unsigned depth)
{
    if (++depth > DEEPEST_NESTING)
        return NULL;
    AstExpr *left = read_postfixes(parser, read_operand(parser, depth), depth);
    for (unsigned level; left && (level = binary_precedences[next_kind(parser)]) >= least_level;) {
        Token operation = pass(parser);
        AstExpr *right = read_expr(parser, level + (level > PRECEDENCE_ASSIGNMENT), depth);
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

static bool ends_item(uint8_t kind)
{
    return kind == TOKEN_COMMA || kind == TOKEN_RIGHT_PAREN;
}

/* A lone name in parentheses may be an undeclared type, which is for the classifier to guess. */
static AstExpr *read_whole_expr(Parser *parser)
{
    AstExpr *expr = read_expr(parser, PRECEDENCE_ASSIGNMENT, 0);
    uint8_t kind = next_kind(parser);
    if (!expr || (kind == TOKEN_RIGHT_PAREN && parser->stream.cursor == parser->stream.next + 1))
        return NULL;
    return ends_item(kind) || kind == TOKEN_SEMICOLON || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE
               ? expr
               : NULL;
}

/* ---- Statements and variables ---- */

static AstStmt *read_statement(Parser *parser)
{
    const Keyword *keyword = token_keyword(parser, parser->stream.cursor);
    Location keyword_location = keyword && keyword->kind == TOKEN_RETURN ? pass(parser).location : 0;
    AstExpr *value = read_expr(parser, PRECEDENCE_ASSIGNMENT, 0);
    if (!value || !pass_if(parser, TOKEN_SEMICOLON))
        return NULL;
    return keyword_location ? syntax_stmt(parser, AST_RETURN, keyword_location, value)
                            : syntax_stmt(parser, AST_EXPRESSION, value->location, value);
}

static bool starts_variable(Parser *parser, const Token *token)
{
    const Keyword *keyword = token_keyword(parser, token);
    if (keyword)
        return keyword->kind == TOKEN_MODIFIER;
    return token->kind == TOKEN_NAME && class_of(parser, token->name) == NAME_TYPE;
}

/* The name hides nothing, so it can wait to be declared until the initializer has been read. */
static AstDecl *read_variable(Parser *parser, bool is_parameter)
{
    Modifiers modifiers = 0;
    for (const Keyword *keyword; (keyword = token_keyword(parser, parser->stream.cursor)); pass(parser)) {
        if (keyword->kind != TOKEN_MODIFIER)
            return NULL;
        modifiers |= keyword->value;
    }
    if (next_kind(parser) != TOKEN_NAME || class_of(parser, parser->stream.cursor->name) != NAME_TYPE)
        return NULL;
    Token type = pass(parser);
    if (next_kind(parser) != TOKEN_NAME || !is_plain_value(parser, parser->stream.cursor->name))
        return NULL;
    Token name = pass(parser);
    AstExpr *initializer = NULL;
    if (pass_if(parser, TOKEN_ASSIGN) && !(initializer = read_expr(parser, PRECEDENCE_ASSIGNMENT, 0)))
        return NULL;
    if (is_parameter ? !ends_item(next_kind(parser)) : !pass_if(parser, TOKEN_SEMICOLON))
        return NULL;
    Typed typed = syntax_typed((Prefix){modifiers, NULL}, syntax_plain_type(parser, type));
    AstDeclarator *declarator = syntax_declarator(parser, syntax_segment(parser, name), NULL);
    declarator->initializer = initializer;
    return syntax_variables(parser, typed, declarator).declaration;
}

/* Takes what has been read, so that giving up on what follows does not undo it. */
static void keep(Parser *parser, Token *last)
{
    parser->stream.next = parser->stream.cursor;
    *last = parser->stream.next[-1];
}

static AstStmt *read_statements(Parser *parser, Token *last)
{
    AstStmt *first = NULL;
    for (AstStmt **link = &first; next_kind(parser) == TOKEN_NAME && !parser->context->error_count;
         link = &(*link)->next) {
        if (starts_variable(parser, parser->stream.cursor)) {
            AstDecl *variable = read_variable(parser, false);
            *link = variable ? syntax_declaration_stmt(parser, variable) : NULL;
        } else {
            *link = read_statement(parser);
        }
        if (!*link)
            break;
        keep(parser, last);
    }
    return first;
}

static AstDecl *read_parameters(Parser *parser, Token *last)
{
    AstDecl *first = NULL;
    for (AstDecl **link = &first; (*link = read_variable(parser, true)); link = &(*link)->next) {
        keep(parser, last);
        if (!pass_if(parser, TOKEN_COMMA))
            break;
    }
    return first;
}

/* What may come after the previous token. Elsewhere an expression could be an operand of what came before. */
static uint8_t choose_terminal(Parser *parser, uint8_t previous)
{
    const Automaton *automaton = parser->automaton;
    bool ends_statement = previous == TOKEN_RIGHT_BRACE || previous == TOKEN_RIGHT_PAREN || previous == TOKEN_ELSE;
    if (ends_statement || previous == TOKEN_SEMICOLON || previous == TOKEN_LEFT_BRACE) {
        if (parser->scope->kind == SCOPE_BLOCK && automaton_shifts(automaton, TOKEN_READ_STATEMENTS))
            return TOKEN_READ_STATEMENTS;
        uint8_t kind = starts_variable(parser, parser->stream.next) ? TOKEN_READ_VARIABLE : TOKEN_READ_STATEMENT;
        if (automaton_shifts(automaton, kind))
            return kind;
    } else if (parser->scope->kind == SCOPE_PARAMETERS && automaton_shifts(automaton, TOKEN_READ_PARAMETERS)) {
        return TOKEN_READ_PARAMETERS;
    }
    return !ends_statement && automaton_shifts(automaton, TOKEN_READ_EXPRESSION) ? TOKEN_READ_EXPRESSION : TOKEN_END;
}

static void *read_one(Parser *parser, uint8_t kind, Token *last)
{
    void *syntax = NULL;
    if (kind == TOKEN_READ_STATEMENT)
        syntax = read_statement(parser);
    else if (kind == TOKEN_READ_EXPRESSION)
        syntax = read_whole_expr(parser);
    else if (kind == TOKEN_READ_VARIABLE)
        syntax = read_variable(parser, false);
    if (syntax)
        keep(parser, last);
    return syntax;
}

uint8_t shortcut_take(Parser *parser, uint8_t previous, Token *token)
{
    if (parser->open_angles || parser->after_definition || parser->names_are_plain || parser->context->error_count)
        return TOKEN_END;
    uint8_t kind = choose_terminal(parser, previous);
    parser->stream.cursor = parser->stream.next;
    if (kind == TOKEN_READ_STATEMENTS)
        parser->read_syntax = read_statements(parser, token);
    else if (kind == TOKEN_READ_PARAMETERS)
        parser->read_syntax = read_parameters(parser, token);
    else
        parser->read_syntax = read_one(parser, kind, token);
    return parser->read_syntax ? kind : TOKEN_END;
}
