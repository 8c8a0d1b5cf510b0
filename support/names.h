/* Interned identifiers: equal text is one object, so names compare by address. */
#ifndef HLSLC_SUPPORT_NAMES_H
#define HLSLC_SUPPORT_NAMES_H

#include "support/array.h"

#include <stdbool.h>

/* Each stage keeps the name's current meaning here, which makes a look-up one load. */
typedef struct Name {
    struct Macro *macro;          /* the preprocessor's */
    struct SyntaxBinding *syntax; /* the parser's */
    struct Symbol *symbol;        /* sema's: the global one */
    struct Symbol *inner_symbol;  /* the newest in any other scope */
    uint32_t inner_scope;         /* the id of inner_symbol's scope */
    uint32_t id;                  /* dense, from 1, in order of first appearance */
    uint32_t length;
    uint16_t keyword;         /* the parser's */
    uint16_t intrinsic;       /* sema's: one more than the first row of that name, or 0 */
    bool is_builtin;          /* sema's: a row of its other tables has the name */
    bool searched_builtins;   /* sema's */
    bool searched_predefined; /* the preprocessor's */
    char text[];              /* ends with a zero byte */
} Name;

typedef struct NameSlot {
    uint32_t hash, id; /* the id is 0 in a free slot */
} NameSlot;

/* A zeroed table is empty. */
typedef struct NameTable {
    NameSlot *slots;
    uint32_t capacity;
    ARRAY(Name *) by_id; /* entry 0 is NULL */
} NameTable;

Name *names_intern(Arena *arena, NameTable *table, const char *text, size_t length);

#endif
