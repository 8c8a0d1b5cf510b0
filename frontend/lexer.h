/* Cuts text into preprocessing tokens. It reports nothing: a fault becomes a token of its own. */
#ifndef HLSLC_FRONTEND_LEXER_H
#define HLSLC_FRONTEND_LEXER_H

#include "frontend/token.h"

typedef struct Lexer {
    const char *cursor, *text, *end; /* there is a zero byte at `end` */
    Arena *arena;
    NameTable *names;
    Location start;     /* of `text` */
    uint8_t next_flags; /* what is already known of the next token */
    bool in_directive;  /* the end of the line is TOKEN_END, and is not passed */
    bool reads_wide;    /* may be set if wide_bytes_work */
} Lexer;

Lexer lexer_open(Arena *arena, NameTable *names, const char *text, size_t size, Location start);

/* Gives TOKEN_END at the end, as often as it is asked. */
void lexer_next(Lexer *lexer, Token *token);

/* Returns the end of the preprocessing number that starts here. */
const char *lexer_number_end(const char *cursor);

/* Returns the size of the backslash and line break at `text`, or 0. */
size_t lexer_splice_size(const char *text);

/* ---- These need 64 zero bytes after the text, and a table of names that is not empty ---- */

/* A faster lexer_next. */
void lexer_next_padded(Lexer *lexer, Token *token);

/* Reads plain tokens outside a directive, up to `limit` or the first other token, and returns their end. They and
 * the next token may lack TOKEN_FLAG_SPACE, which means nothing to the parser. */
Token *lexer_read_plain(Lexer *lexer, Token *token, const Token *limit);

/* Leaves the current line, and stops before the next `#` that starts a line or at the end of the text. */
void lexer_skip_to_directive(Lexer *lexer);

/* Returns the line break or the end of the text that ends the line, passing over comments and line splices. */
const char *lexer_line_end(const char *cursor, const char *end);

#endif
