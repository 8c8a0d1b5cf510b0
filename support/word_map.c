#include "support/word_map.h"

#include "support/array.h"

#include <stdbool.h>

struct WordMapEntry {
    WordMapValue value;
    uint32_t length, generation;
    uint32_t key[];
};

/* Keys often count up in their last word. A run of them gets neighbouring slots, and so few cache misses; probing steps
 * past a whole run. */
enum { RUN = 16, PROBE_STEP = RUN + 1 };

enum { FIRST_CAPACITY = 16, HIGHEST_LOAD_PERCENT = 62 };

/* A small table grows fourfold, since it is soon outgrown. */
enum { SMALL_CAPACITY = 512 };

/* Never 0, which marks a free slot. */
static uint32_t hash_words(const WordMap *map, const uint32_t *key, size_t length)
{
    const uint64_t multiplier = 0x9e3779b97f4a7c15u;
    uint64_t hash = length;
    uint32_t last = length ? key[length - 1] : 0;
    for (size_t i = 0; i + 1 < length; i++)
        hash = ((hash << 29 | hash >> 35) ^ key[i]) * multiplier;
    hash = ((hash << 29 | hash >> 35) ^ last / RUN) * multiplier;
    return (((uint32_t)(hash >> 32) + last % RUN) & ~map->ignored_hash_bits) | 1u << 31;
}

static inline bool has_key(const WordMapEntry *entry, const uint32_t *key, size_t length)
{
    if (entry->length != length)
        return false;
    uint32_t difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= entry->key[i] ^ key[i];
    return !difference;
}

/* The slots' hashes follow the slots, so that neither a probe nor growing need read another key's entry. */
static uint32_t *hashes_of(const WordMap *map)
{
    return (uint32_t *)(map->slots + map->capacity);
}

static size_t size_of_slots(const WordMap *map)
{
    return map->capacity * (sizeof(WordMapEntry *) + sizeof(uint32_t));
}

static inline uint32_t find_slot(const WordMap *map, uint32_t hash, const uint32_t *key, size_t length)
{
    const uint32_t *hashes = hashes_of(map), mask = map->capacity - 1;
    uint32_t i = hash & mask;
    while (hashes[i] && (hashes[i] != hash || !has_key(map->slots[i], key, length)))
        i = (i + PROBE_STEP) & mask;
    return i;
}

static void grow(Arena *arena, WordMap *map)
{
    WordMap old = *map;
    uint32_t growth = old.capacity < SMALL_CAPACITY ? 4 : 2;
    map->capacity = MAXIMUM(old.capacity * growth, FIRST_CAPACITY);
    map->slots = arena_alloc(arena, size_of_slots(map));
    uint32_t *hashes = hashes_of(map), mask = map->capacity - 1;
    for (uint32_t i = 0; i < old.capacity; i++) {
        uint32_t hash = hashes_of(&old)[i], place = hash & mask;
        if (!hash)
            continue;
        while (hashes[place])
            place = (place + PROBE_STEP) & mask;
        hashes[place] = hash;
        map->slots[place] = old.slots[i];
    }
}

const WordMapValue *word_map_find(const WordMap *map, const uint32_t *key, size_t length)
{
    if (!map->count)
        return NULL;
    uint32_t slot = find_slot(map, hash_words(map, key, length), key, length);
    return hashes_of(map)[slot] ? &map->slots[slot]->value : NULL;
}

WordMapValue *word_map_entry(Arena *arena, WordMap *map, const uint32_t *key, size_t length)
{
    if (map->count >= (uint64_t)map->capacity * HIGHEST_LOAD_PERCENT / 100)
        grow(arena, map);
    uint32_t hash = hash_words(map, key, length), slot = find_slot(map, hash, key, length);
    WordMapEntry *known = map->slots[slot];
    if (known && known->generation == map->generation)
        return &known->value;
    WordMapEntry *entry = arena_alloc(arena, sizeof *entry + length * sizeof *key);
    entry->length = (uint32_t)length;
    entry->generation = map->generation;
    for (size_t i = 0; i < length; i++)
        entry->key[i] = key[i];
    if (known)
        entry->value = known->value;
    hashes_of(map)[slot] = hash;
    map->slots[slot] = entry;
    map->count += !known;
    return &entry->value;
}

void word_map_detach(Arena *arena, WordMap *map)
{
    map->slots = arena_copy(arena, map->slots, size_of_slots(map));
    map->generation++;
}
