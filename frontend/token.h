/* Tokens, from the lexer to the grammar. Their kinds are the grammar's TOKEN_* terminals. */
#ifndef HLSLC_FRONTEND_TOKEN_H
#define HLSLC_FRONTEND_TOKEN_H

#include "frontend/grammar.h"
#include "support/context.h"

enum { TOKEN_END = 0, LONGEST_TOKEN = UINT16_MAX };

enum {
    TOKEN_FLAG_SPACE = 1 << 0, /* white space comes before it */
    TOKEN_FLAG_LINE_START = 1 << 1,
    TOKEN_FLAG_NO_EXPAND = 1 << 2, /* a macro's name that was met within its own expansion */
    TOKEN_FLAG_ROW_MAJOR = 1 << 3, /* the `#pragma pack_matrix` in force */
    TOKEN_FLAG_COLUMN_MAJOR = 1 << 4,
    TOKEN_SPACING = TOKEN_FLAG_SPACE | TOKEN_FLAG_LINE_START
};

typedef struct Token {
    uint8_t kind, flags;
    uint16_t length;
    Location location;
    union {
        Name *name;       /* of TOKEN_NAME, and of what the classifier makes of it */
        const char *text; /* of any other token from the lexer; not terminated */
        void *pointer;
        uint64_t number;
    };
} Token;

typedef ARRAY(Token) Tokens;

/* The `length` bytes of a token that has not been classified. */
static inline const char *token_text(const Token *token)
{
    return token->kind == TOKEN_NAME ? token->name->text : token->text;
}

#endif
