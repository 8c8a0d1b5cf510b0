/* A hash map whose keys are runs of 32-bit words. Keys are compared whole, and any run is a valid key. */
#ifndef HLSLC_SUPPORT_WORD_MAP_H
#define HLSLC_SUPPORT_WORD_MAP_H

#include "support/arena.h"

typedef struct WordMapEntry WordMapEntry;

/* A zeroed map is empty. */
typedef struct WordMap {
    WordMapEntry **slots;
    uint32_t count, capacity;
    uint32_t generation;        /* entries of an earlier one belong to the map that this is a copy of */
    uint32_t ignored_hash_bits; /* tests set these so that every key collides */
} WordMap;

/* An entry holds a number or a pointer, as its map's owner chooses. */
typedef union WordMapValue {
    uint32_t number;
    void *pointer;
} WordMapValue;

/* Returns NULL when the key is absent. */
const WordMapValue *word_map_find(const WordMap *map, const uint32_t *key, size_t length);

/* Returns the key's value, adding a zeroed one when it is absent. The address stays valid as the map grows. */
WordMapValue *word_map_entry(Arena *arena, WordMap *map, const uint32_t *key, size_t length);

/* Gives a copy of a map slots of its own. Nothing that is then done to the copy changes the original. */
void word_map_detach(Arena *arena, WordMap *map);

#endif
