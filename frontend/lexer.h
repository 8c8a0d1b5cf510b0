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
} Lexer;

Lexer lexer_open(Arena *arena, NameTable *names, const char *text, size_t size, Location start);

/* Gives TOKEN_END at the end, as often as it is asked. */
void lexer_next(Lexer *lexer, Token *token);

/* Leaves the current line, and stops before the next `#` that starts a line or at the end of the text. */
void lexer_skip_to_directive(Lexer *lexer);

/* Returns the line break or the end of the text that ends the line, passing over comments and line splices. */
const char *lexer_line_end(const char *cursor, const char *end);

#endif
