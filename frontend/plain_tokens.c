/* The short cut for one token. */
#include "frontend/plain_tokens.h"

#define ALONE(kind)                                                                                                    \
    {                                                                                                                  \
        TOKEN_##kind, 0, 0                                                                                             \
    }
#define OPERATOR(kind, traits)                                                                                         \
    {                                                                                                                  \
        TOKEN_##kind, traits, IN_OPERATOR                                                                              \
    }

/* clang-format off */
const Character lexer_characters[256] = {
    ['('] = ALONE(LEFT_PAREN),   [')'] = ALONE(RIGHT_PAREN),
    ['['] = ALONE(LEFT_BRACKET), [']'] = ALONE(RIGHT_BRACKET),
    ['{'] = ALONE(LEFT_BRACE),   ['}'] = ALONE(RIGHT_BRACE),
    [','] = ALONE(COMMA),        [';'] = ALONE(SEMICOLON),
    ['+'] = OPERATOR(PLUS, IN_OPERATOR),      ['-'] = OPERATOR(MINUS, IN_OPERATOR),
    ['*'] = OPERATOR(STAR, IN_OPERATOR),      ['/'] = OPERATOR(SLASH, IN_OPERATOR),
    ['&'] = OPERATOR(AMPERSAND, IN_OPERATOR), ['|'] = OPERATOR(BAR, IN_OPERATOR),
    ['<'] = OPERATOR(LESS, IN_OPERATOR),      ['>'] = OPERATOR(GREATER, IN_OPERATOR),
    ['='] = OPERATOR(ASSIGN, IN_OPERATOR),    [':'] = OPERATOR(COLON, IN_OPERATOR),
    ['?'] = OPERATOR(QUESTION, 0),            ['!'] = OPERATOR(NOT, 0),
    ['.'] = {TOKEN_DOT, IN_FRACTION, IN_FRACTION},
    ['\\'] = {.traits = IN_OPERATOR | IN_FRACTION | IN_RARE_NAME},
    ['#'] = {.traits = IS_HASH},
    ['$'] = {.traits = IN_RARE_NAME},
    [0x80 ... 0xff] = {.traits = IN_RARE_NAME},
    ['0' ... '9'] = {.traits = STARTS_NUMBER | IN_FRACTION},
    ['a' ... 'z'] = {.traits = STARTS_NAME}, ['A' ... 'Z'] = {.traits = STARTS_NAME}, ['_'] = {.traits = STARTS_NAME},
    [' '] = {.traits = IS_SPACE}, ['\t'] = {.traits = IS_SPACE},
    ['\n'] = {.traits = IS_SPACE}, ['\r'] = {.traits = IS_SPACE},
};
/* clang-format on */

static size_t name_run(Bytes bytes)
{
    return mask_ones(bytes_mask(ARE_IN_NAME(bytes)));
}

__attribute__((noinline)) Name *lexer_read_name(Lexer *lexer, const char *first)
{
    size_t length = 0;
    for (size_t run = sizeof(Bytes); run == sizeof(Bytes); length += run)
        run = name_run(bytes_load(first + length));
    if (length > LONGEST_TOKEN || character_at(first + length)->traits & IN_RARE_NAME)
        return NULL;
    Name *name = names_intern_padded(lexer->arena, lexer->names, first, length);
    if (!name_may_be_predefined(name))
        names_remember(lexer->names, name);
    return name;
}

/* Passes at most 16 bytes. */
static inline const char *pass_space(const char *cursor, unsigned *flags)
{
    Bytes bytes = bytes_load(cursor);
    unsigned breaks = bytes_line_breaks(bytes);
    unsigned length = mask_ones(breaks | bytes_mask((bytes == ' ') | (bytes == '\t')));
    *flags |= mask_zeros(breaks) < length ? TOKEN_SPACING : TOKEN_FLAG_SPACE;
    return cursor + length;
}

static inline void finish_token(Lexer *lexer, Token *token, uint8_t kind, const char *first, size_t size)
{
    token->kind = kind;
    token->flags = lexer->next_flags;
    token->length = (uint16_t)size;
    token->location = lexer->start + (Location)(first - lexer->text);
    bool has_blank = first[size] == ' ' && kind != TOKEN_END;
    lexer->cursor = first + size + has_blank;
    lexer->next_flags = kind == TOKEN_END ? lexer->next_flags : has_blank * TOKEN_FLAG_SPACE;
}

__attribute__((noinline)) static void read_new_name(Lexer *lexer, Token *token)
{
    if ((token->name = lexer_read_name(lexer, lexer->cursor)))
        finish_token(lexer, token, TOKEN_NAME, lexer->cursor, token->name->length);
    else
        lexer_next(lexer, token);
}

void lexer_next_padded(Lexer *lexer, Token *token)
{
    const char *cursor = lexer->cursor;
    const Character *first = character_at(cursor);
    size_t size = 0;
    if (first->traits & IS_SPACE && !lexer->in_directive) {
        unsigned flags = lexer->next_flags;
        first = character_at(lexer->cursor = cursor = pass_space(cursor, &flags));
        lexer->next_flags = (uint8_t)flags;
    }
    token->text = cursor;
    if (first->traits & STARTS_NAME) {
        Bytes bytes = bytes_load(cursor);
        size = name_run(bytes);
        token->name = names_recent(lexer->names, bytes_first(bytes, size));
        if (token->name && !(character_at(cursor + size)->traits & IN_RARE_NAME))
            finish_token(lexer, token, TOKEN_NAME, cursor, size);
        else
            read_new_name(lexer, token);
    } else if (stands_alone(first, cursor)) {
        finish_token(lexer, token, first->kind, cursor, 1);
    } else if (lexer->in_directive && (*cursor == '\n' || *cursor == '\r')) {
        lexer->next_flags |= TOKEN_SPACING;
        finish_token(lexer, token, TOKEN_END, cursor, 0);
    } else if (*cursor == '#' && !(character_at(cursor + 1)->traits & (IS_HASH | IN_RARE_NAME))) {
        finish_token(lexer, token, TOKEN_HASH, cursor, 1);
    } else if (first->traits & STARTS_NUMBER && (size = number_size(cursor))) {
        finish_token(lexer, token, TOKEN_NUMBER, cursor, size);
    } else {
        lexer_next(lexer, token);
    }
}
