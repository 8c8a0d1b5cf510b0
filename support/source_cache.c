#include "support/source_cache.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct CachedFile {
    int error;
    FileContents contents;
} CachedFile;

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

void source_cache_clear(SourceCache *cache)
{
    arena_free(&cache->arena);
    *cache = (SourceCache){.mutex = cache->mutex, .arena = cache->arena};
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

int source_cache_read(SourceCache *cache, const char *path, FileContents *contents)
{
    const CachedFile *volatile file = NULL;
    platform_mutex_lock(cache->mutex);
    if (!setjmp(cache->on_exhausted))
        file = find_or_read(cache, path);
    platform_mutex_unlock(cache->mutex);
    if (!file)
        return ENOMEM;
    *contents = file->contents;
    return file->error;
}
