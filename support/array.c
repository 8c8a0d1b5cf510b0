#include "support/array.h"

#include <string.h>

void *array_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t wanted, size_t item_size)
{
    size_t room = MAXIMUM(MAXIMUM(wanted, 4), (size_t)*capacity * 2);
    void *grown = room > UINT32_MAX ? arena_alloc(arena, SIZE_MAX) : arena_alloc_array(arena, room, item_size);
    if (count)
        memcpy(grown, items, count * item_size);
    *capacity = (uint32_t)room;
    return grown;
}
