#include "support/source_cache.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct CachedFile {
    int error;
    FileContents contents;
    const void *digest;
};

struct SourceCache {
    Mutex *mutex;
    Arena arena;
    jmp_buf on_exhausted; /* set by whoever holds the mutex */
    NameTable paths;
    ARRAY(CachedFile *) files; /* by the path's id */
};

SourceCache *source_cache_create(void)
{
    SourceCache *cache = calloc(1, sizeof *cache);
    if (!cache)
        return NULL;
    cache->arena.on_exhausted = &cache->on_exhausted;
    cache->mutex = platform_mutex_create();
    if (cache->mutex)
        return cache;
    free(cache);
    return NULL;
}

void source_cache_destroy(SourceCache *cache)
{
    if (!cache)
        return;
    arena_free(&cache->arena);
    platform_mutex_free(cache->mutex);
    free(cache);
}

static CachedFile *find_or_read(SourceCache *cache, const char *path)
{
    uint32_t id = names_intern(&cache->arena, &cache->paths, path, strlen(path))->id;
    while (cache->files.count <= id)
        ARRAY_PUSH(&cache->arena, &cache->files, NULL);
    if (!cache->files.items[id]) {
        CachedFile *file = ARENA_NEW(&cache->arena, CachedFile);
        file->error = platform_read_file(&cache->arena, path, &file->contents);
        if (!file->error)
            source_decode(&cache->arena, &file->contents);
        cache->files.items[id] = file;
    }
    return cache->files.items[id];
}

int source_cache_read(SourceCache *cache, const char *path, FileContents *contents, CachedFile **cached)
{
    *cached = NULL;
    platform_mutex_lock(cache->mutex);
    if (!setjmp(cache->on_exhausted))
        *cached = find_or_read(cache, path);
    platform_mutex_unlock(cache->mutex);
    if (!*cached)
        return ENOMEM;
    *contents = (*cached)->contents;
    return (*cached)->error;
}

const void *source_cache_digest(SourceCache *cache, CachedFile *file, SourceDigester *digest)
{
    platform_mutex_lock(cache->mutex);
    if (!file->digest) {
        if (!setjmp(cache->on_exhausted))
            file->digest = digest(&cache->arena, file->contents.data, (uint32_t)file->contents.size);
    }
    const void *result = file->digest;
    platform_mutex_unlock(cache->mutex);
    return result;
}
