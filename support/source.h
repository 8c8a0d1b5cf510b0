/* Source files, and tracing a Location through includes and macro expansions. */
#ifndef HLSLC_SUPPORT_SOURCE_H
#define HLSLC_SUPPORT_SOURCE_H

#include "support/context.h"

/* ---- Setting up ---- */

/* Supplies a file's bytes, in any encoding that hlslc reads, or returns false if there is no such file. The bytes
 * are copied before the next call. An #include asks for each candidate path in turn, and for no path twice. */
typedef bool SourceLoader(void *user, const char *path, const void **bytes, size_t *size);

/* Holds the text of files on disk for any number of compilations, on any threads. It never notices that a file has
 * changed. It must outlive the contexts that use it. */
typedef struct SourceCache SourceCache;

/* Returns NULL when memory runs out. */
SourceCache *source_cache_create(void);
void source_cache_destroy(SourceCache *cache);

/* No context may be using the cache. */
void source_cache_clear(SourceCache *cache);

typedef struct SourceAccess {
    SourceLoader *load; /* NULL reads the file system */
    void *user;
    SourceCache *cache; /* or NULL; not used with a loader */
} SourceAccess;

/* Call once, after context->bail is set. */
void source_init(Context *context, SourceAccess access);

/* Each opens the main file, under the name options->source_path. A file that cannot be read is a fatal error. */
void source_open_main_file(Context *context);
void source_open_main_memory(Context *context, const void *bytes, size_t size);

/* ---- Files ---- */

typedef struct SourceFile {
    const char *path; /* as it was opened */
    const char *text; /* UTF-8 with no byte-order mark; a zero byte follows */
    uint32_t size;
    uint32_t index; /* in source_file() */
    uint32_t depth; /* of its first #include; 0 for the main file */
} SourceFile;

/* Every file that was read, once each, in order of first use. File 0 is the main file. */
uint32_t source_file_count(const Context *context);
const SourceFile *source_file(const Context *context, uint32_t index);

/* ---- Locations ---- */

typedef struct SourcePosition {
    const SourceFile *file; /* NULL for no place, and for the command line's definitions */
    const char *path;       /* as #line gives it; NULL for no place */
    uint32_t line, column;  /* from 1; the line as #line gives it, the column in bytes */
} SourcePosition;

/* A place in a macro's body resolves to where the outermost macro was used. */
SourcePosition source_position(Context *context, Location location);

/* A new location for the same place, by which its maker can find more about it. Once the source is parsed, each is one
 * more than the last. */
Location source_alias(Context *context, Location location);

/* Whether `a` is read before `b`. */
bool source_precedes(const Context *context, Location a, Location b);

#endif
