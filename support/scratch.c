#include "support/scratch.h"

#include <string.h>

enum { BLOCK_SIZE = 3072 };

void *scratch_alloc_slow(Arena *arena, Scratch *scratch, size_t size)
{
    if (size > BLOCK_SIZE)
        return arena_alloc(arena, size);
    if (scratch->end == scratch->blocks.count) {
        char *block = arena_alloc(arena, BLOCK_SIZE);
        ARRAY_PUSH(arena, &scratch->blocks, block);
    }
    scratch->cursor = scratch->blocks.items[scratch->end++];
    scratch->limit = scratch->cursor + BLOCK_SIZE;
    if (!scratch->start)
        scratch->start = scratch->cursor;
    return scratch_alloc(arena, scratch, size);
}

void scratch_recycle(Scratch *scratch)
{
    if (scratch->cursor == scratch->start)
        return;
    for (uint32_t i = scratch->first; i < scratch->end; i++) {
        char *from = i == scratch->first ? scratch->start : scratch->blocks.items[i];
        char *to = i + 1 == scratch->end ? scratch->cursor : scratch->blocks.items[i] + BLOCK_SIZE;
        memset(from, 0, (size_t)(to - from));
    }
    scratch->end = scratch->first + 1;
    scratch->cursor = scratch->start;
    scratch->limit = scratch->blocks.items[scratch->first] + BLOCK_SIZE;
}

void scratch_keep(Scratch *scratch)
{
    scratch->start = scratch->cursor;
    scratch->first = scratch->end ? scratch->end - 1 : 0;
}
