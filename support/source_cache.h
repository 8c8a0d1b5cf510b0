/* The inside of a SourceCache, and the reading of files that it shares with uncached compilations. */
#ifndef HLSLC_SUPPORT_SOURCE_CACHE_H
#define HLSLC_SUPPORT_SOURCE_CACHE_H

#include "support/platform.h"
#include "support/source_map.h"

/* Turns a file's bytes into UTF-8. A zero byte follows the contents, before and after. */
void source_decode(Arena *arena, FileContents *contents);

/* Reads and decodes a file, or returns what doing so gave before. Returns 0 or an errno value. */
int source_cache_read(SourceCache *cache, const char *path, FileContents *contents);

#endif
