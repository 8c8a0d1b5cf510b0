/* A short cut past the automaton, whose tables cost more for each token than all of lexing does.
 *
 * It reads the plainest expressions, statements and declarations by recursive descent, builds what the grammar would,
 * and hands that over as one token. At anything else it gives up, having taken nothing and declared nothing. So
 * grammar.y alone defines the language and finds the errors.
 *
 * Each name that it reads a declaration of hides nothing. So it opens no scope for a block, and declaring can wait. */
#ifndef HLSLC_FRONTEND_PARSER_SHORTCUT_READER_H
#define HLSLC_FRONTEND_PARSER_SHORTCUT_READER_H

#include "frontend/parser/syntax.h"
#include "frontend/precedence.h"

/* Giving up this early also bounds how often a token is read again, and how many wait in the stream. */
enum { DEEPEST_NESTING = 48, LONGEST_CONSTRUCT = 2048 };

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

/* Returns TOKEN_END for any other token. */
static inline uint8_t next_keyword(Parser *parser)
{
    const Keyword *keyword = token_keyword(parser, parser->stream.cursor);
    return keyword ? keyword->kind : TOKEN_END;
}

static inline bool ends_item(uint8_t kind)
{
    return kind == TOKEN_COMMA || kind == TOKEN_RIGHT_PAREN;
}

/* Whether a construct that holds others may go on. */
static inline bool may_nest(const Parser *parser, unsigned depth)
{
    const TokenStream *stream = &parser->stream;
    return depth < DEEPEST_NESTING && stream->cursor - stream->next < LONGEST_CONSTRUCT &&
           stream->cursor >= stream->given_up;
}

static inline bool is_plain_value(Parser *parser, Name *name)
{
    return (word_bits(parser, name) & ~WORD_GLOBAL_VALUE) == WORD_EXAMINED && !parser->vk_is_open;
}

/* A word such as `center` is a modifier only before another name, and nothing that is read here has two in a row. */
static inline bool is_contextual_value(const Parser *parser, const Name *name)
{
    unsigned index = name->keyword & WORD_KEYWORD;
    return index && keywords[index - 1].kind == TOKEN_CONTEXTUAL && !(name->keyword & WORD_DECLARED) &&
           !parser->vk_is_open;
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

/* Each function returns NULL or false to give up. */

/* ---- expressions.c ---- */

AstExpr *read_expr(Parser *parser, unsigned least_level, unsigned depth);

/* With commas. */
AstExpr *read_expression(Parser *parser, unsigned depth);

/* Starts after the `(`. */
bool read_arguments(Parser *parser, AstExpr **list, unsigned depth);

/* ---- declarations.c ---- */

/* Reads none or more. */
bool read_attributes(Parser *parser, AstAttribute **list);

/* Whether a modifier or a type comes next. */
bool declaration_follows(Parser *parser);

/* With its modifiers. */
AstType *read_type(Parser *parser);

/* Starts after the type, and reads the `;` too. */
AstDecl *read_variables(Parser *parser, Typed typed);

AstDecl *read_parameter(Parser *parser);

/* Starts after the result's type. Once it has read it all, it declares the function and opens its scope. */
AstDecl *read_function_head(Parser *parser, Typed typed);

/* ---- statements.c ---- */

AstStmt *read_statement(Parser *parser, unsigned depth);

#endif
