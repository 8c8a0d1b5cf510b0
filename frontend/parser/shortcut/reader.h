/* A short cut past the automaton, whose tables cost more for each token than all of lexing does.
 *
 * It reads the plainest expressions, statements and declarations, builds what the grammar would (code by way of
 * steps), and hands that over as one token. At anything else it gives up, having taken nothing and declared nothing. So
 * grammar.y alone defines the language and finds the errors.
 *
 * Each name that it reads a declaration of hides nothing. So it opens no scope for a block, and declaring can wait. */
#ifndef HLSLC_FRONTEND_PARSER_SHORTCUT_READER_H
#define HLSLC_FRONTEND_PARSER_SHORTCUT_READER_H

#include "frontend/parser/syntax.h"
#include "frontend/precedence.h"

/* Giving up this early also bounds how often a token is read again, and how many wait in the stream. */
enum { DEEPEST_NESTING = 48, LONGEST_CONSTRUCT = 2048 };

/* Reads on when Parser.stream.cursor has reached the end. There is always room for the steps of all waiting tokens, so
 * both the tokens and the steps may move. */
void shortcut_extend(Parser *parser);

/* Returns true, so that it can stand in a chain of conditions. */
static inline bool put(Parser *parser, Step step)
{
    *parser->steps.next++ = step;
    return true;
}

/* Ends the list of steps, and starts another in its memory. */
static inline const Step *finish_steps(Parser *parser)
{
    *parser->steps.next = (Step){.kind = STEP_END};
    return parser->steps.next = parser->steps.first;
}

/* Parser.stream.cursor is the next token. */
static inline uint8_t next_kind(const Parser *parser)
{
    return parser->stream.cursor->kind;
}

ALWAYS_INLINE Token pass(Parser *parser)
{
    Token token = *parser->stream.cursor;
    if (++parser->stream.cursor == parser->stream.end)
        shortcut_extend(parser);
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

static inline bool is_plain_type(const Parser *parser, const Name *name)
{
    return name->keyword == WORD_PLAIN_TYPE && !parser->vk_is_open;
}

static inline bool next_is_value(Parser *parser)
{
    const Token *token = parser->stream.cursor;
    return token->kind == TOKEN_NAME &&
           (is_plain_value(parser, token->name) || is_contextual_value(parser, token->name));
}

static inline bool next_is_name(Parser *parser)
{
    return next_kind(parser) == TOKEN_NAME && !next_keyword(parser);
}

/* A keyword counts as a value. */
static inline NameClass class_of(Parser *parser, Name *name)
{
    if (is_plain_value(parser, name))
        return NAME_VALUE;
    if (is_plain_type(parser, name))
        return NAME_TYPE;
    return name->keyword & WORD_KEYWORD ? NAME_VALUE : scope_look_up(parser, name, false).name_class;
}

/* Each function returns NULL or false to give up. */

/* ---- expressions.c and statements.c, which add to Parser.steps ---- */

bool read_expression(Parser *parser, bool with_commas);

/* An expression or a braced list. */
bool read_initializer(Parser *parser, unsigned depth);

/* Starts after the `(`. */
bool read_arguments(Parser *parser, uint8_t *count);

/* With its modifiers. */
bool read_type(Parser *parser);

bool read_statement(Parser *parser, unsigned depth);

/* ---- declarations.c, which builds trees and expects no steps to be waiting ---- */

AstExpr *build_expression(Parser *parser);

/* Attributes, modifiers and a type. */
bool build_typed(Parser *parser, Typed *typed);

/* Starts after the type, and reads the `;` too. */
AstDecl *build_variables(Parser *parser, Typed typed);

AstDecl *build_parameter(Parser *parser);

/* Starts after the result's type. Once it has read it all, it declares the function and opens its scope. */
AstDecl *build_function_head(Parser *parser, Typed typed);

#endif
