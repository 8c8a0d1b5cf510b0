#include "support/scratch.h"

#include <string.h>

enum { BLOCK_SIZE = 3072 };

/* The blocks of a large scratch lie in runs, so that a walk's prefetches stay in it. */
static void add_block(Arena *arena, Scratch *scratch)
{
    enum { BLOCKS_PER_EXTRA = 32, LONGEST_RUN = 12 };
    if (!scratch->run_left) {
        uint32_t length = MINIMUM(1 + scratch->blocks.count / BLOCKS_PER_EXTRA, LONGEST_RUN);
        scratch->run = arena_alloc(arena, (size_t)length * BLOCK_SIZE);
        scratch->run_left = length;
    }
    ARRAY_PUSH(arena, &scratch->blocks, scratch->run);
    scratch->run += BLOCK_SIZE;
    scratch->run_left--;
}

void *scratch_alloc_slow(Arena *arena, Scratch *scratch, size_t size)
{
    if (size > BLOCK_SIZE)
        return arena_alloc(arena, size);
    if (scratch->end == scratch->blocks.count)
        add_block(arena, scratch);
    else
        memset(scratch->blocks.items[scratch->end], 0, BLOCK_SIZE);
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
