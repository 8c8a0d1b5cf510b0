/* The inside of a SourceCache, and the reading of files that it shares with uncached compilations. */
#ifndef HLSLC_SUPPORT_SOURCE_CACHE_H
#define HLSLC_SUPPORT_SOURCE_CACHE_H

#include "support/platform.h"
#include "support/source_map.h"

/* Turns a file's bytes, which FILE_PADDING zeros follow, into UTF-8 with the same padding. */
void source_decode(Arena *arena, FileContents *contents);

/* Reads and decodes a file, or returns what doing so gave before. Returns 0 or an errno value. */
int source_cache_read(SourceCache *cache, const char *path, FileContents *contents, CachedFile **cached);

/* Builds something from a file's text alone, such as its tokens. */
typedef const void *SourceDigester(Arena *arena, const char *text, uint32_t size);

/* Calls `digest` at most once for each file. Returns NULL when memory runs out. */
const void *source_cache_digest(SourceCache *cache, CachedFile *file, SourceDigester *digest);

#endif
