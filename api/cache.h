/* The inside of an hlslc_cache. */
#ifndef HLSLC_API_CACHE_H
#define HLSLC_API_CACHE_H

#include "api/hlslc.h"
#include "api/shelf.h"
#include "support/word_map.h"

/* Keys for whatever need be done only once. When they reach a bound, all are dropped. */
typedef struct KeySet {
    Mutex *mutex;
    Arena arena;
    jmp_buf on_exhausted; /* set by whoever holds the mutex */
    WordMap keys;
} KeySet;

struct hlslc_cache {
    SourceCache *files;
    Shelves headers;
    KeySet validated;
};

bool key_set_has(KeySet *set, Words key);
void key_set_add(KeySet *set, Words key);

#endif
