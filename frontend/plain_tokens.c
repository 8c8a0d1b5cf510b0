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
    IN_RARE_NAME = 1 << 5,
    MAY_BE_IN_NUMBER = 1 << 6,
    IN_NUMBER = STARTS_NAME | IN_FRACTION | MAY_BE_IN_NUMBER
};

typedef struct Character {
    uint8_t kind, traits, continued_by;
    bool is_blank;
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
    ['#'] = {.traits = MAY_BE_IN_NUMBER},
    ['$'] = {.traits = IN_RARE_NAME},
    [0x80 ... 0xff] = {.traits = IN_RARE_NAME},
    ['0' ... '9'] = {.traits = STARTS_NUMBER | IN_FRACTION},
    ['a' ... 'z'] = {.traits = STARTS_NAME}, ['A' ... 'Z'] = {.traits = STARTS_NAME}, ['_'] = {.traits = STARTS_NAME},
    [' '] = {.traits = IS_SPACE, .is_blank = true}, ['\t'] = {.traits = IS_SPACE},
    ['\n'] = {.traits = IS_SPACE}, ['\r'] = {.traits = IS_SPACE},
};
/* clang-format on */

static const Character *character_at(const char *cursor)
{
    return &characters[(unsigned char)*cursor];
}

static size_t name_run(Bytes bytes)
{
    return mask_ones(bytes_mask(bytes_within(bytes | 0x20, 'a', 'z') | (bytes == '_') | bytes_within(bytes, '0', '9')));
}

/* Returns NULL where the scanner must decide. */
__attribute__((noinline)) static Name *read_any_name(Lexer *lexer, const char *first)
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

/* Reads digits and points, and then perhaps an `f`. Returns 0 where the scanner must decide. */
static inline size_t number_size(const char *first)
{
    Bytes bytes = bytes_load(first);
    size_t size = mask_ones(bytes_mask(bytes_within(bytes, '0', '9') | (bytes == '.')));
    size += first[size] == 'f';
    return character_at(first + size)->traits & IN_NUMBER ? 0 : size;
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

/* Returns the line break, or NULL for a comment with a backslash or a zero byte. */
static const char *line_comment_end(const char *cursor)
{
    for (;; cursor += sizeof(Bytes)) {
        Bytes bytes = bytes_load(cursor);
        unsigned breaks = bytes_line_breaks(bytes);
        unsigned stops = breaks | bytes_mask((bytes == '\\') | (bytes == 0));
        if (stops)
            return breaks & stops & -stops ? cursor + mask_zeros(stops) : NULL;
    }
}

typedef struct Run {
    const char *cursor;
    Token *token;
    unsigned flags; /* of the next token */
} Run;

/* Also passes one blank after it. */
__attribute__((always_inline)) static inline void
finish_token(Run *run, uint8_t kind, size_t size, const Character *after, uintptr_t origin, unsigned more_flags)
{
    size_t blanks = after->is_blank;
    run->token->kind = kind;
    run->token->flags = (uint8_t)run->flags;
    run->token->length = (uint16_t)size;
    run->token++->location = (Location)((uintptr_t)run->cursor + origin);
    run->cursor += size + blanks;
    run->flags = more_flags + (unsigned)blanks * TOKEN_FLAG_SPACE;
}

/* Stops before a token that it is unsure of, and unless `takes_one`, before one that is not plain. */
__attribute__((always_inline)) static inline Token *read_common_tokens(Lexer *lexer, Token *token, const Token *limit,
                                                                       unsigned more_flags, bool takes_one)
{
    const uintptr_t origin = lexer->start - (uintptr_t)lexer->text;
    Run run = {lexer->cursor, token, lexer->next_flags | more_flags};
    while (takes_one ? run.token == token : run.token != limit) {
        const char *cursor = run.cursor, *end = NULL;
        const Character *first = character_at(cursor), *after = NULL;
        size_t size = 1;
        if (first->traits & STARTS_NAME) {
            Bytes bytes = bytes_load(cursor);
            size = name_run(bytes);
            after = character_at(cursor + size);
            Name *name = names_recent(lexer->names, bytes_first(bytes, size));
            if (!name || after->traits & IN_RARE_NAME || (!takes_one && name->macro)) {
                name = run.token->name = read_any_name(lexer, cursor);
                if (!name || (!takes_one && name_may_be_macro(name)))
                    break;
                size = name->length;
                after = character_at(cursor + size);
            }
            run.token->name = name;
            finish_token(&run, TOKEN_NAME, size, after, origin, more_flags);
        } else if (first->kind && !(first->continued_by & (after = character_at(cursor + 1))->traits)) {
            run.token->text = cursor;
            finish_token(&run, first->kind, 1, after, origin, more_flags);
        } else if (first->traits & IS_SPACE && !(takes_one && lexer->in_directive)) {
            run.cursor = pass_space(cursor, &run.flags);
        } else if (first->traits & STARTS_NUMBER && (size = number_size(cursor))) {
            run.token->text = cursor;
            finish_token(&run, TOKEN_NUMBER, size, character_at(cursor + size), origin, more_flags);
        } else if (cursor[0] == '/' && cursor[1] == '/' && (end = line_comment_end(cursor))) {
            run.cursor = end;
            run.flags |= TOKEN_FLAG_SPACE;
        } else {
            break;
        }
    }
    lexer->cursor = run.cursor;
    lexer->next_flags = (uint8_t)(run.flags & TOKEN_SPACING);
    return run.token;
}

/* Apart from its caller, the loop has registers enough. */
__attribute__((noinline)) static Token *read_run(Lexer *lexer, Token *token, const Token *limit, unsigned flags)
{
    return read_common_tokens(lexer, token, limit, flags, false);
}

void lexer_next_padded(Lexer *lexer, Token *token)
{
    if (read_common_tokens(lexer, token, NULL, 0, true) == token)
        lexer_next(lexer, token);
}

Token *lexer_read_plain(Lexer *lexer, Token *token, const Token *limit, uint8_t flags)
{
    while (token < limit && (token = read_run(lexer, token, limit, flags)) < limit && *lexer->cursor != '#') {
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
