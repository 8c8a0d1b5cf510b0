#include "api/cache.h"

#include <stdlib.h>

#define MOST_KEY_BYTES ((size_t)64 << 20)

hlslc_cache *hlslc_cache_create(void)
{
    hlslc_cache *cache = calloc(1, sizeof *cache);
    if (!cache)
        return NULL;
    cache->files = source_cache_create();
    cache->headers.mutex = platform_mutex_create();
    cache->validated.mutex = platform_mutex_create();
    cache->validated.arena.on_exhausted = &cache->validated.on_exhausted;
    if (cache->files && cache->headers.mutex && cache->validated.mutex)
        return cache;
    hlslc_cache_free(cache);
    return NULL;
}

void hlslc_cache_free(hlslc_cache *cache)
{
    if (!cache)
        return;
    source_cache_destroy(cache->files);
    shelf_free(cache->headers.current);
    arena_free(&cache->validated.arena);
    if (cache->headers.mutex)
        platform_mutex_free(cache->headers.mutex);
    if (cache->validated.mutex)
        platform_mutex_free(cache->validated.mutex);
    free(cache);
}

void hlslc_cache_forget_files(hlslc_cache *cache)
{
    if (cache)
        source_cache_clear(cache->files);
}

bool key_set_has(KeySet *set, Words key)
{
    platform_mutex_lock(set->mutex);
    bool is_there = word_map_find(&set->keys, key.items, key.count);
    platform_mutex_unlock(set->mutex);
    return is_there;
}

void key_set_add(KeySet *set, Words key)
{
    platform_mutex_lock(set->mutex);
    if (setjmp(set->on_exhausted) == 0) {
        word_map_entry(&set->arena, &set->keys, key.items, key.count);
        if (set->arena.reserved <= MOST_KEY_BYTES) {
            platform_mutex_unlock(set->mutex);
            return;
        }
    }
    arena_free(&set->arena);
    set->keys = (WordMap){0};
    platform_mutex_unlock(set->mutex);
}
