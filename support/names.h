/* Interned identifiers: equal text is one object, so names compare by address. */
#ifndef HLSLC_SUPPORT_NAMES_H
#define HLSLC_SUPPORT_NAMES_H

#include "support/array.h"

#include <stdbool.h>

/* A name never changes once the built-ins are marked. Each stage keeps what it means in a table by `id`. */
typedef struct Name {
    uint32_t id; /* from 1; dense and in order of first appearance, unless its table has a lender */
    uint32_t length;
    uint16_t intrinsic; /* sema's: one more than the first row of that name, or 0 */
    uint8_t keyword;    /* the parser's: likewise */
    bool is_builtin;    /* sema's: a row of its other tables has the name */
    char text[];        /* ends with a zero byte */
} Name;

/* Returns the object that a name has elsewhere, or NULL for the table to make its own. */
typedef Name *NameLender(void *user, const char *text, size_t length);

typedef struct NameSlot {
    uint32_t hash, index; /* the index is 0 in a free slot */
} NameSlot;

/* A zeroed table is empty. */
typedef struct NameTable {
    NameSlot *slots;
    uint32_t capacity;
    uint32_t last_id;    /* of the names that the table has made; a lender keeps it above its own */
    ARRAY(Name *) names; /* entry 0 is NULL */
    NameLender *lend;
    void *lender;
} NameTable;

Name *names_intern(Arena *arena, NameTable *table, const char *text, size_t length);
Name *names_intern_string(Arena *arena, NameTable *table, const char *text);

/* Returns NULL if the table does not have the name. */
Name *names_find(const NameTable *table, const char *text, size_t length);

#endif
