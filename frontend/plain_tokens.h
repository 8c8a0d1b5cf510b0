/* The lexer's short cuts, which read the commonest tokens with few branches. Whatever they are unsure of, they leave to
 * the scanner in lexer.re, which alone defines the tokens. */
#ifndef HLSLC_FRONTEND_PLAIN_TOKENS_H
#define HLSLC_FRONTEND_PLAIN_TOKENS_H

#include "frontend/lexer.h"

enum {
    STARTS_NAME = 1 << 0,
    STARTS_NUMBER = 1 << 1,
    IS_SPACE = 1 << 2,
    /* A token may go on if the first character's `continued_by` and the next one's `traits` share one of these. */
    IN_OPERATOR = 1 << 3,
    IN_FRACTION = 1 << 4,
    IN_RARE_NAME = 1 << 5,
    IS_HASH = 1 << 6,
    IN_NUMBER = STARTS_NAME | IN_FRACTION | IS_HASH
};

typedef struct Character {
    _Alignas(4) uint8_t kind;
    uint8_t traits, continued_by;
} Character;

extern const Character lexer_characters[256];

static inline const Character *character_at(const char *cursor)
{
    return &lexer_characters[(unsigned char)*cursor];
}

static inline bool stands_alone(const Character *first, const char *cursor)
{
    return first->kind && !(first->continued_by & character_at(cursor + 1)->traits);
}

/* Each takes a vector of bytes, of any size. */
#define ARE_IN_NAME(bytes) (BYTES_WITHIN((bytes) | 0x20, 'a', 'z') + ((bytes) == '_') + BYTES_WITHIN(bytes, '0', '9'))
#define ARE_SPACE(bytes) (BYTES_WITHIN(bytes, '\t', '\r') + ((bytes) == ' '))

/* Reads digits and points, and then perhaps an `f` or a `u`. Returns 0 where the scanner must decide. */
static inline size_t number_size(const char *first)
{
    Bytes bytes = bytes_load(first);
    size_t size = mask_ones(bytes_mask(BYTES_WITHIN(bytes, '0', '9') | (bytes == '.')));
    size += (first[size] == 'f') | (first[size] == 'u');
    return character_at(first + size)->traits & IN_NUMBER ? 0 : size;
}

/* Returns NULL where the scanner must decide. */
Name *lexer_read_name(Lexer *lexer, const char *first);

#endif
