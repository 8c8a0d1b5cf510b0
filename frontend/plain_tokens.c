/* The lexer's short cut, which reads runs of the commonest tokens with few branches. Whatever it is unsure of, it
 * leaves to the scanner in lexer.re, which alone defines the tokens. */
#include "frontend/lexer.h"

enum {
    STARTS_NAME = 1 << 0,
    STARTS_NUMBER = 1 << 1,
    IS_SPACE = 1 << 2,
    /* A token may go on if the first character's `continued_by` and the next one's `traits` share one of these. */
    IN_OPERATOR = 1 << 3,
    IN_FRACTION = 1 << 4,
    IN_RARE_NAME = 1 << 5
};

typedef struct Character {
    uint8_t kind, traits, continued_by, unused;
} Character;

#define ALONE(kind)                                                                                                    \
    {                                                                                                                  \
        TOKEN_##kind, 0, 0, 0                                                                                          \
    }
#define OPERATOR(kind, traits)                                                                                         \
    {                                                                                                                  \
        TOKEN_##kind, traits, IN_OPERATOR, 0                                                                           \
    }

/* clang-format off */
static const Character characters[256] = {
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
    ['.'] = {TOKEN_DOT, IN_FRACTION, IN_FRACTION, 0},
    ['\\'] = {.traits = IN_OPERATOR | IN_FRACTION | IN_RARE_NAME},
    ['$'] = {.traits = IN_RARE_NAME},
    [0x80 ... 0xff] = {.traits = IN_RARE_NAME},
    ['0' ... '9'] = {.traits = STARTS_NUMBER | IN_FRACTION},
    ['a' ... 'z'] = {.traits = STARTS_NAME}, ['A' ... 'Z'] = {.traits = STARTS_NAME}, ['_'] = {.traits = STARTS_NAME},
    [' '] = {.traits = IS_SPACE},  ['\t'] = {.traits = IS_SPACE},
    ['\n'] = {.traits = IS_SPACE}, ['\r'] = {.traits = IS_SPACE},
};
/* clang-format on */

static const Character *character_at(const char *cursor)
{
    return &characters[(unsigned char)*cursor];
}

static unsigned name_run(Bytes bytes)
{
    return mask_ones(bytes_mask(bytes_within(bytes | 0x20, 'a', 'z') | (bytes == '_') | bytes_within(bytes, '0', '9')));
}

/* Returns NULL where the scanner must decide. */
static inline Name *read_name(Lexer *lexer, const char *first, size_t *size)
{
    Bytes bytes = bytes_load(first);
    size_t length = name_run(bytes);
    for (size_t run = length; run == sizeof(Bytes); length += run)
        run = name_run(bytes_load(first + length));
    if (length > LONGEST_TOKEN || character_at(first + length)->traits & IN_RARE_NAME)
        return NULL;
    *size = length;
    return length < sizeof(Bytes) ? names_intern_short(lexer->arena, lexer->names, bytes_first(bytes, length), length)
                                  : names_intern_padded(lexer->arena, lexer->names, first, length);
}

/* Passes at most 16 bytes. */
static inline const char *pass_space(const char *cursor, unsigned *flags)
{
    Bytes bytes = bytes_load(cursor);
    unsigned breaks = bytes_mask((bytes == '\n') | (bytes == '\r'));
    unsigned length = mask_ones(breaks | bytes_mask((bytes == ' ') | (bytes == '\t')));
    *flags |= mask_zeros(breaks) < length ? TOKEN_SPACING : TOKEN_FLAG_SPACE;
    return cursor + length;
}

/* Returns the line break, or NULL for a comment with a backslash or a zero byte. */
static const char *line_comment_end(const char *cursor)
{
    for (unsigned run = sizeof(Bytes); run == sizeof(Bytes); cursor += run) {
        Bytes bytes = bytes_load(cursor);
        run = mask_zeros(bytes_mask((bytes == '\n') | (bytes == '\r')) | bytes_mask((bytes == '\\') | (bytes == 0)));
    }
    return character_at(cursor)->traits & IS_SPACE ? cursor : NULL;
}

/* Stops before a token that it is unsure of, and unless `takes_one`, before one that is not plain. */
__attribute__((always_inline)) static inline Token *read_common_tokens(Lexer *lexer, Token *token, const Token *limit,
                                                                       unsigned more_flags, bool takes_one)
{
    const char *cursor = lexer->cursor, *end = NULL;
    const uintptr_t origin = (uintptr_t)lexer->text - lexer->start;
    for (unsigned flags = lexer->next_flags;;) {
        size_t spaces = *cursor == ' ';
        cursor += spaces;
        flags |= (unsigned)spaces * TOKEN_FLAG_SPACE;
        const Character *first = character_at(cursor);
        size_t size = 1;
        uint8_t kind = first->kind;
        token->text = cursor;
        if (first->traits & STARTS_NAME) {
            token->name = read_name(lexer, cursor, &size);
            kind = token->name && (takes_one || !name_may_be_macro(token->name)) ? TOKEN_NAME : TOKEN_END;
        } else if (kind && !(first->continued_by & character_at(cursor + 1)->traits)) {
            /* A whole token. */
        } else if (first->traits & IS_SPACE && !(takes_one && lexer->in_directive)) {
            cursor = pass_space(cursor, &flags);
            continue;
        } else if (first->traits & STARTS_NUMBER) {
            size = (size_t)(lexer_number_end(cursor) - cursor);
            kind = size <= LONGEST_TOKEN && cursor[size] != '\\' ? TOKEN_NUMBER : TOKEN_END;
        } else if (cursor[0] == '/' && cursor[1] == '/' && (end = line_comment_end(cursor))) {
            cursor = end;
            flags |= TOKEN_FLAG_SPACE;
            continue;
        } else {
            kind = TOKEN_END;
        }
        if (kind != TOKEN_END) {
            token->kind = kind;
            token->flags = (uint8_t)(flags | more_flags);
            token->length = (uint16_t)size;
            token->location = (Location)((uintptr_t)cursor - origin);
            token++;
            cursor += size;
            flags = 0;
        }
        if (kind == TOKEN_END || takes_one || token == limit) {
            lexer->cursor = cursor;
            lexer->next_flags = (uint8_t)flags;
            return token;
        }
    }
}

void lexer_next_padded(Lexer *lexer, Token *token)
{
    if (read_common_tokens(lexer, token, NULL, 0, true) == token)
        lexer_next(lexer, token);
}

Token *lexer_read_plain(Lexer *lexer, Token *token, const Token *limit, uint8_t flags)
{
    while (token < limit && (token = read_common_tokens(lexer, token, limit, flags, false)) < limit &&
           *lexer->cursor != '#') {
        if (character_at(lexer->cursor)->traits & STARTS_NAME && token->name)
            break;
        const char *cursor = lexer->cursor;
        uint8_t next_flags = lexer->next_flags;
        lexer_next(lexer, token);
        if (!token_is_plain(token)) {
            lexer->cursor = cursor;
            lexer->next_flags = next_flags;
            break;
        }
        token++->flags |= flags;
    }
    return token;
}
