/* Interned identifiers: equal text is one object, so names compare by address. */
#ifndef HLSLC_SUPPORT_NAMES_H
#define HLSLC_SUPPORT_NAMES_H

#include "support/array.h"

/* Each stage keeps the name's current meaning here, which makes a look-up one load. */
typedef struct Name {
    struct Macro *macro;          /* the preprocessor's */
    struct SyntaxBinding *syntax; /* the parser's */
    struct Symbol *symbol;        /* sema's */
    uint32_t id;                  /* dense, from 1, in order of first appearance */
    uint32_t hash, length;
    uint16_t keyword;          /* the parser's */
    uint8_t preprocessor_word; /* the preprocessor's */
    uint8_t searched_builtins; /* sema's */
    char text[];               /* ends with a zero byte */
} Name;

typedef struct NameTable {
    uint32_t *slots; /* ids; 0 is empty */
    uint32_t capacity;
    ARRAY(Name *) by_id; /* entry 0 is NULL */
} NameTable;

Name *names_intern(Arena *arena, NameTable *table, const char *text, size_t length);

#endif
