/* Interned identifiers: equal text is one object, so names compare by address. */
#ifndef HLSLC_SUPPORT_NAMES_H
#define HLSLC_SUPPORT_NAMES_H

#include "support/array.h"
#include "support/bytes.h"

#include <stdbool.h>

/* Each stage keeps the name's current meaning here, which makes a look-up one load. */
typedef struct Name {
    struct SyntaxBinding *syntax; /* the parser's */
    struct Symbol *symbol;        /* sema's: the global one */
    struct Symbol *inner_symbol;  /* the newest in any other scope, which may be gone */
    struct Macro *macro;          /* the preprocessor's */
    uint32_t inner_scope;         /* the id of inner_symbol's scope */
    uint32_t id;                  /* dense, from 1, in order of first appearance */
    uint32_t length;
    uint16_t keyword;          /* the parser's */
    uint8_t preprocessor_word; /* the preprocessor's */
    uint8_t searched_builtins; /* sema's */
    char text[];               /* ends with zero bytes, up to a multiple of 16 */
} Name;

typedef struct NameTable {
    uint32_t *slots; /* a name's id, and above the capacity's bits some of its hash, so a probe reads no other name */
    Name **recent;   /* a cache of short names, which stays near the processor */
    uint32_t capacity, recent_capacity;
    ARRAY(Name *) by_id; /* entry 0 is NULL */
} NameTable;

Name *names_intern(Arena *arena, NameTable *table, const char *text, size_t length);

/* The same, for a text after which 16 more bytes can be read. */
Name *names_intern_padded(Arena *arena, NameTable *table, const char *text, size_t length);

Name *names_intern_short_slow(Arena *arena, NameTable *table, Bytes text, size_t length, uint32_t hash);

static inline uint32_t names_mix(uint32_t hash, Bytes bytes)
{
    uint64_t words[2];
    memcpy(words, &bytes, sizeof words);
    uint64_t mixed = (words[0] + hash) * 0x9e3779b97f4a7c15u + words[1] * 0xc2b2ae3d27d4eb4fu;
    return (uint32_t)(mixed >> 32);
}

/* The high bits of a product are the well mixed ones. */
static inline uint32_t names_first_slot(uint32_t capacity, uint32_t hash)
{
    return (uint32_t)((uint64_t)hash * capacity >> 32);
}

/* The quick way for fewer than 16 bytes, padded with zeros, in a table that is not empty. */
static inline Name *names_intern_short(Arena *arena, NameTable *table, Bytes text, size_t length)
{
    uint32_t hash = names_mix(0, text);
    Name *name = table->recent[names_first_slot(table->recent_capacity, hash)];
    bool is_recent = name && bytes_mask(bytes_load(name->text) == text) == 0xffff && name->length == length;
    return is_recent ? name : names_intern_short_slow(arena, table, text, length, hash);
}

#endif
