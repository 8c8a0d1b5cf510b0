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
    } else {
        memset(scratch->blocks.items[scratch->end], 0, BLOCK_SIZE);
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
    scratch->limit = scratch->blocks.items[scratch->first] + BLOCK_SIZE;
    char *used = scratch->end == scratch->first + 1 ? scratch->cursor : scratch->limit;
    scratch->cursor = memset(scratch->start, 0, (size_t)(used - scratch->start));
    scratch->end = scratch->first + 1;
}

void scratch_keep(Scratch *scratch)
{
    scratch->start = scratch->cursor;
    scratch->first = scratch->end ? scratch->end - 1 : 0;
}

size_t scratch_size(const Scratch *scratch)
{
    return (size_t)scratch->blocks.count * BLOCK_SIZE;
}

size_t scratch_free_size(const Scratch *scratch)
{
    return (size_t)(scratch->blocks.count - scratch->end) * BLOCK_SIZE;
}

void scratch_release(Arena *arena, Scratch *scratch)
{
    char *const *blocks = scratch->blocks.items;
    for (uint32_t first = 0, end = 1; first < scratch->blocks.count; end++) {
        if (end < scratch->blocks.count && blocks[end] == blocks[end - 1] + BLOCK_SIZE)
            continue;
        arena_recycle(arena, blocks[first], (size_t)(end - first) * BLOCK_SIZE);
        first = end;
    }
    *scratch = (Scratch){0};
}
