/* Chooses what to read from the place in the grammar, and takes from the stream what has been read. */
#include "frontend/parser/shortcut/reader.h"

static bool shifts(const Parser *parser, uint8_t kind)
{
    return automaton_shifts(parser->automaton, kind);
}

/* Takes what has been read, so that giving up on what follows does not undo it. */
static void keep(Parser *parser, Token *last)
{
    parser->stream.next = parser->stream.cursor;
    *last = parser->stream.next[-1];
}

/* Each function below sets Parser.read_syntax, and returns its terminal or TOKEN_END. */

static uint8_t take(Parser *parser, Token *last, uint8_t kind, void *syntax)
{
    if (!(parser->read_syntax = syntax))
        return TOKEN_END;
    keep(parser, last);
    return kind;
}

/* A lone name in parentheses may be an undeclared type, which is for the classifier to guess. */
static uint8_t take_expression(Parser *parser, Token *last)
{
    AstExpr *expr = read_expr(parser, PRECEDENCE_ASSIGNMENT, 0);
    uint8_t kind = next_kind(parser);
    if (kind == TOKEN_RIGHT_PAREN && parser->stream.cursor == parser->stream.next + 1)
        return TOKEN_END;
    bool is_whole =
        ends_item(kind) || kind == TOKEN_SEMICOLON || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE;
    return take(parser, last, TOKEN_READ_EXPRESSION, is_whole ? expr : NULL);
}

static AstStmt *keep_statements(Parser *parser, Token *last)
{
    AstStmt *first = NULL;
    for (AstStmt **link = &first;
         next_kind(parser) != TOKEN_RIGHT_BRACE && !parser->context->error_count && (*link = read_statement(parser, 0));
         link = &(*link)->next)
        keep(parser, last);
    return first;
}

static uint8_t take_statements(Parser *parser, Token *last)
{
    return (parser->read_syntax = keep_statements(parser, last)) ? TOKEN_READ_STATEMENTS : TOKEN_END;
}

/* Takes a function's body, or as much of it as it can. */
static uint8_t take_body(Parser *parser, Token *last)
{
    AstStmt *block = parser->read_syntax = syntax_stmt(parser, AST_BLOCK, pass(parser).location, NULL);
    keep(parser, last);
    block->body = keep_statements(parser, last);
    if (parser->stream.next->kind != TOKEN_RIGHT_BRACE)
        return TOKEN_READ_BLOCK_START;
    block->end = pass(parser).location;
    return take(parser, last, TOKEN_READ_BLOCK, block);
}

static uint8_t take_parameters(Parser *parser, Token *last)
{
    AstDecl *first = NULL;
    for (AstDecl **link = &first; (*link = read_parameter(parser)); link = &(*link)->next) {
        keep(parser, last);
        if (!pass_if(parser, TOKEN_COMMA))
            break;
    }
    return (parser->read_syntax = first) ? TOKEN_READ_PARAMETERS : TOKEN_END;
}

/* Outside functions: variables, or the head of a function. */
static uint8_t take_declaration(Parser *parser, Token *last)
{
    Typed typed = {0};
    if (!read_attributes(parser, &typed.attributes) || !(typed.type = read_type(parser)) ||
        next_kind(parser) != TOKEN_NAME)
        return TOKEN_END;
    pass(parser);
    bool is_function = next_kind(parser) == TOKEN_LEFT_PAREN;
    parser->stream.cursor--;
    if (is_function)
        return take(parser, last, TOKEN_READ_FUNCTION_HEAD, read_function_head(parser, typed));
    AstDecl *variables = read_variables(parser, typed);
    FOR_LIST (const AstDeclarator, declarator, variables ? variables->declarators : NULL)
        syntax_declare(parser, declarator->path, NAME_VALUE, NULL);
    return take(parser, last, TOKEN_READ_VARIABLES, variables);
}

/* What may come after the previous token. Elsewhere an expression could be an operand of what came before. */
static uint8_t take_construct(Parser *parser, uint8_t previous, Token *last)
{
    const SyntaxScope *scope = parser->scope;
    bool ends_statement = previous == TOKEN_RIGHT_BRACE || previous == TOKEN_RIGHT_PAREN || previous == TOKEN_ELSE ||
                          previous == TOKEN_DEFERRED_BODY;
    bool starts_statement = ends_statement || previous == TOKEN_SEMICOLON || previous == TOKEN_LEFT_BRACE;
    if (scope->kind == SCOPE_PARAMETERS) {
        if (next_kind(parser) == TOKEN_LEFT_BRACE)
            return !scope->is_in_struct && shifts(parser, TOKEN_READ_BLOCK) ? take_body(parser, last) : TOKEN_END;
        if (shifts(parser, TOKEN_READ_PARAMETERS))
            return take_parameters(parser, last);
    } else if (starts_statement && scope->kind == SCOPE_BLOCK) {
        if (shifts(parser, TOKEN_READ_STATEMENTS))
            return take_statements(parser, last);
        if (shifts(parser, TOKEN_READ_STATEMENT))
            return take(parser, last, TOKEN_READ_STATEMENT, read_statement(parser, 0));
    } else if (starts_statement && scope->kind <= SCOPE_STRUCT && shifts(parser, TOKEN_READ_VARIABLES)) {
        return take_declaration(parser, last);
    }
    return !ends_statement && shifts(parser, TOKEN_READ_EXPRESSION) ? take_expression(parser, last) : TOKEN_END;
}

uint8_t shortcut_take(Parser *parser, uint8_t previous, Token *token)
{
    TokenStream *stream = &parser->stream;
    if (parser->open_angles || parser->after_definition || parser->names_are_plain || parser->context->error_count)
        return TOKEN_END;
    stream->cursor = stream->next;
    uint8_t kind = take_construct(parser, previous, token);
    stream->given_up = MAXIMUM(stream->given_up, stream->cursor);
    return kind;
}
