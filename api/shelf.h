/* Where a cache keeps frozen headers, for compilations on any threads.
 *
 * The compilations that use one shelf get their names and their included files' locations from it, so that what one of
 * them has made means the same to the others. A shelf that is full is replaced with an empty one, and is freed when its
 * last compilation ends. */
#ifndef HLSLC_API_SHELF_H
#define HLSLC_API_SHELF_H

#include "frontend/recording.h"
#include "sema/sema.h"
#include "support/diagnostics_policy.h"
#include "support/platform.h"
#include "support/source.h"

typedef struct Shelf Shelf;

typedef struct Shelves {
    Mutex *mutex;
    Shelf *current; /* NULL until one is needed */
} Shelves;

/* The parser and the checker at a pause; both are NULL before the first token. Equal addresses mean the same tokens and
 * diagnostics so far. */
typedef struct Checkpoint {
    const Parser *parser;
    const Checker *checker;
} Checkpoint;

/* The options that the front end reads, but for the shader model and those that reach it as macros or files. */
typedef struct Dialect {
    unsigned hlsl_version;
    bool has_16bit_types, ignores_line_directives, expands_as_legacy, has_no_warnings;
    WarningState warnings;
} Dialect;

/* Where and how a header is about to be read. */
typedef struct HeaderKey {
    const Checkpoint *before;
    const char *path;
    Dialect dialect;
} HeaderKey;

typedef ARRAY(struct FrozenHeader *) FrozenHeaders;

/* What reading one header came to. It owns all that its compilation had allocated since the one before. */
typedef struct FrozenHeader {
    HeaderKey key;
    ModelRange models;
    const HeaderRecord *record;
    const Checkpoint *after;
    FrozenHeaders needs; /* those that its compilation had used, and that it may point into */

    /* The shelf's */
    Arena arena;
    struct FrozenHeader *next;
    uint64_t serial; /* from 1 */
    bool is_dropped;
    uint64_t checksum;
} FrozenHeader;

/* Returns the current shelf, which keeps all that it has until shelf_leave. NULL if memory runs out. */
Shelf *shelf_enter(Shelves *shelves);
void shelf_leave(Shelf *shelf);
void shelf_free(Shelf *shelf);

/* Marks the keywords and the built-ins, with which every table of names starts. */
void shelf_declare_names(Arena *arena, NameTable *names);

/* Returns NULL if the name is not there and cannot be added. */
Name *shelf_name(Shelf *shelf, const char *text, size_t length, bool may_add);
uint32_t shelf_last_name_id(Shelf *shelf);
Location shelf_locations(Shelf *shelf, uint32_t count);

/* The next header with this key, oldest first; `previous` is NULL for the first. NULL after the last. */
FrozenHeader *shelf_find(Shelf *shelf, const HeaderKey *key, const FrozenHeader *previous);

/* Takes over all that the arena has allocated. Returns NULL, and takes nothing, if memory runs out. */
FrozenHeader *shelf_add(Shelf *shelf, const FrozenHeader *contents, Arena *arena);

/* It will not be found again, nor will those that need it. */
void shelf_drop(Shelf *shelf, FrozenHeader *header);

/* The serial of the header that holds the object, or 0. */
uint64_t shelf_holder(Shelf *shelf, const void *object);

#endif
