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
    uint16_t keyword;           /* the parser's */
    uint8_t preprocessor_word;  /* the preprocessor's */
    bool searched_builtins : 1; /* sema's */
    bool is_relied_on : 1;      /* sema's: a skimmed body may use it as other than a local's name */
    char text[];                /* ends with zero bytes, up to a multiple of 16 */
} Name;

/* It repeats the name's text, since a name that has not lately been met may lie far from the processor. */
typedef struct RecentName {
    char text[sizeof(Bytes)];
    Name *name;
} RecentName;

/* Short names that have lately been met. */
typedef struct NameCache {
    RecentName *slots;
    size_t mask;
} NameCache;

enum { NAME_CACHE_BITS = 10 };

typedef struct NameTable {
    uint32_t *slots; /* a name's id, and above the capacity's bits some of its hash, so a probe reads no other name */
    NameCache recent;
    uint32_t capacity;
    ARRAY(Name *) by_id; /* entry 0 is NULL */
} NameTable;

Name *names_intern(Arena *arena, NameTable *table, const char *text, size_t length);

/* The same, for a text after which 16 more bytes can be read. */
Name *names_intern_padded(Arena *arena, NameTable *table, const char *text, size_t length);

/* Recycles the cache, once few more names will be read. */
void names_shrink_cache(Arena *arena, NameTable *table);

/* ---- The cache, for a table that is not empty. `text` is a name's first 16 bytes, padded with zeros. ---- */

static inline RecentName *name_cache_slot(NameCache cache, Bytes text)
{
    typedef uint64_t Halves __attribute__((vector_size(sizeof text)));
    Halves halves = (Halves)text;
    halves += (Halves){halves[1], halves[0]};
    return &cache.slots[halves[0] * 0x9e3779b97f4a7c15u >> (64 - NAME_CACHE_BITS) & cache.mask];
}

static inline bool recent_name_matches(const RecentName *recent, Bytes text)
{
    return bytes_mask(bytes_load(recent->text) == text) == 0xffff;
}

/* The name has no zero byte. Long ones are not kept. */
static inline void names_remember(NameTable *table, Name *name)
{
    Bytes text = bytes_load(name->text);
    RecentName *recent = name_cache_slot(table->recent, text);
    if (name->length < sizeof(Bytes)) {
        memcpy(recent->text, &text, sizeof text);
        recent->name = name;
    }
}

/* Returns NULL unless the name has lately been remembered. */
static inline Name *names_recent(const NameTable *table, Bytes text)
{
    const RecentName *recent = name_cache_slot(table->recent, text);
    return recent_name_matches(recent, text) ? recent->name : NULL;
}

#endif
