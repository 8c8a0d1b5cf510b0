#include "support/word_map.h"

#include <stdbool.h>

struct WordMapEntry {
    WordMapValue value;
    uint32_t hash, length;
    uint32_t key[];
};

/* Keys often count up in their last word. A run of them gets neighbouring slots, and so few cache misses; probing steps
 * past a whole run. */
enum { RUN = 16, PROBE_STEP = RUN + 1 };

static uint32_t hash_words(const WordMap *map, const uint32_t *key, size_t length)
{
    const uint64_t multiplier = 0x9e3779b97f4a7c15u;
    uint64_t hash = length;
    uint32_t last = length ? key[length - 1] : 0;
    for (size_t i = 0; i + 1 < length; i++)
        hash = ((hash << 29 | hash >> 35) ^ key[i]) * multiplier;
    hash = ((hash << 29 | hash >> 35) ^ last / RUN) * multiplier;
    return ((uint32_t)(hash >> 32) + last % RUN) & ~map->ignored_hash_bits;
}

static inline bool has_key(const WordMapEntry *entry, uint32_t hash, const uint32_t *key, size_t length)
{
    if (entry->hash != hash || entry->length != length)
        return false;
    uint32_t difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= entry->key[i] ^ key[i];
    return !difference;
}

static inline WordMapEntry **find_slot(const WordMap *map, uint32_t hash, const uint32_t *key, size_t length)
{
    for (uint32_t i = hash;; i += PROBE_STEP) {
        WordMapEntry **slot = &map->slots[i & (map->capacity - 1)];
        if (!*slot || has_key(*slot, hash, key, length))
            return slot;
    }
}

static void grow(Arena *arena, WordMap *map)
{
    WordMap old = *map;
    map->capacity = old.capacity ? old.capacity * (old.capacity < 512 ? 4 : 2) : 32;
    map->slots = ARENA_ARRAY(arena, WordMapEntry *, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        WordMapEntry *entry = old.slots[i];
        __builtin_prefetch(old.slots[(i + 16) & (old.capacity - 1)]);
        if (!entry)
            continue;
        uint32_t place = entry->hash;
        while (map->slots[place & (map->capacity - 1)])
            place += PROBE_STEP;
        map->slots[place & (map->capacity - 1)] = entry;
    }
    arena_recycle(arena, old.slots, old.capacity * sizeof(WordMapEntry *));
}

WordMapValue *word_map_find(const WordMap *map, const uint32_t *key, size_t length)
{
    WordMapEntry *entry = map->count ? *find_slot(map, hash_words(map, key, length), key, length) : NULL;
    return entry ? &entry->value : NULL;
}

WordMapValue *word_map_entry(Arena *arena, WordMap *map, const uint32_t *key, size_t length)
{
    if (map->count >= map->capacity / 2)
        grow(arena, map);
    uint32_t hash = hash_words(map, key, length);
    WordMapEntry **slot = find_slot(map, hash, key, length);
    if (!*slot) {
        WordMapEntry *entry = arena_alloc(arena, sizeof(WordMapEntry) + length * sizeof *key);
        entry->hash = hash;
        entry->length = (uint32_t)length;
        for (size_t i = 0; i < length; i++)
            entry->key[i] = key[i];
        *slot = entry;
        map->count++;
    }
    return &(*slot)->value;
}
