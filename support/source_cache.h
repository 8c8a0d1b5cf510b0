/* The inside of a SourceCache, and the reading of files that it shares with uncached compilations. */
#ifndef HLSLC_SUPPORT_SOURCE_CACHE_H
#define HLSLC_SUPPORT_SOURCE_CACHE_H

#include "support/platform.h"
#include "support/source_map.h"

/* Turns a file's bytes into UTF-8. A zero byte follows the contents, before and after. */
void source_decode(Arena *arena, FileContents *contents);

/* Reads and decodes a file, or returns what doing so gave before. Returns 0 or an errno value. */
int source_cache_read(SourceCache *cache, const char *path, FileContents *contents);

/* The cache also keeps up to 64 MiB of keys, for whatever need be done only once: then it keeps no more. */
bool source_cache_has_key(SourceCache *cache, Words key);
void source_cache_add_key(SourceCache *cache, Words key);

#endif
