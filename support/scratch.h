/* Zeroed memory for small nodes that can be used again and again, and so stays in the cache. A zeroed one is empty. */
#ifndef HLSLC_SUPPORT_SCRATCH_H
#define HLSLC_SUPPORT_SCRATCH_H

#include "support/array.h"

typedef struct Scratch {
    char *cursor, *limit;
    char *start;          /* of what has been handed out from the first block in use */
    ARRAY(char *) blocks; /* those in use, then the free ones, which are cleared when they are taken */
    uint32_t first, end;  /* the blocks in use */
    char *run;            /* memory for further blocks */
    uint32_t run_left;    /* in blocks */
} Scratch;

void *scratch_alloc_slow(Arena *arena, Scratch *scratch, size_t size);

/* `size` is a multiple of ARENA_ALIGNMENT. A node that is larger than a block is not reused. */
static inline void *scratch_alloc(Arena *arena, Scratch *scratch, size_t size)
{
    char *memory = scratch->cursor;
    if ((uintptr_t)memory + size > (uintptr_t)scratch->limit)
        return scratch_alloc_slow(arena, scratch, size);
    scratch->cursor = memory + size;
    return memory;
}

/* For a walk: nodes lie mostly in the order of the code, but too unevenly for the processor to see it. */
static inline void scratch_prefetch(const void *node)
{
    enum { DISTANCE = 2560, LINE = 64 };
    __builtin_prefetch((const void *)((uintptr_t)node + DISTANCE));
    __builtin_prefetch((const void *)((uintptr_t)node + DISTANCE + LINE));
}

/* Takes back what was handed out since the last call of either function. */
void scratch_recycle(Scratch *scratch);

/* Lets it last as long as the arena instead. */
void scratch_keep(Scratch *scratch);

size_t scratch_free_size(const Scratch *scratch);

/* Gives the arena every block to recycle, kept ones too. */
void scratch_release(Arena *arena, Scratch *scratch);

#endif
