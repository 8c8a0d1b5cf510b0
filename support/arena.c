#include "support/arena.h"

#include "support/platform.h"

#include <stdlib.h>
#include <string.h>

struct ArenaChunk {
    ArenaChunk *next;
    char *memory;
    uint64_t size;
};

/* Untouched pages cost nothing, but each fault does, so an arena moves to huge pages once it has spent about what one
 * costs. */
#define FIRST_CHUNK ((size_t)640 << 10)
#define LARGEST_CHUNK ((size_t)32 << 20)
#define MEMORY_LIMIT ((size_t)1536 << 20)

/* A chunk is cleared a little ahead of the cursor, since most of it may never be used. */
enum { CLEARING_STEP = 4096 };

/* AddressSanitizer sees an overrun only at the end of a block of the C library's. */
#ifdef HLSLC_FUZZING
enum { GUARD_EACH_ALLOCATION = 1 };
#else
enum { GUARD_EACH_ALLOCATION = 0 };
#endif

static char *add_chunk(Arena *arena, size_t size)
{
    size_t slack = size >= HUGE_PAGE_SIZE ? HUGE_PAGE_SIZE : 0;
    ArenaChunk *chunk = NULL;
    if (size <= MEMORY_LIMIT - arena->reserved)
        chunk = malloc(sizeof(ArenaChunk) + slack + size);
    if (!chunk)
        longjmp(*arena->on_exhausted, ARENA_EXHAUSTED);
    char *memory = (char *)(chunk + 1);
    if (slack) {
        memory += -(uintptr_t)memory % HUGE_PAGE_SIZE;
        platform_prefer_huge_pages(memory, size);
    }
    *chunk = (ArenaChunk){arena->chunks, memory, size};
    arena->chunks = chunk;
    arena->reserved += size;
    return memory;
}

static size_t next_chunk_size(const Arena *arena)
{
    if (arena->reserved < FIRST_CHUNK)
        return FIRST_CHUNK;
    return MINIMUM((arena->reserved / HUGE_PAGE_SIZE + 2) * HUGE_PAGE_SIZE, LARGEST_CHUNK);
}

void *arena_alloc_with_more_room(Arena *arena, size_t size)
{
    if (size >= arena->room + arena->uncleared) {
        size_t chunk_size = next_chunk_size(arena);
        if (size > chunk_size / 2 || GUARD_EACH_ALLOCATION)
            return memset(add_chunk(arena, size), 0, size);
        arena->cursor = add_chunk(arena, chunk_size);
        arena->room = 0;
        arena->uncleared = chunk_size;
    }
    size_t more = MINIMUM(((size - arena->room) / CLEARING_STEP + 1) * CLEARING_STEP, arena->uncleared);
    memset(arena->cursor + arena->room, 0, more);
    arena->room += more;
    arena->uncleared -= more;
    return arena_alloc(arena, size);
}

void *arena_copy(Arena *arena, const void *source, size_t size)
{
    void *copy = arena_alloc(arena, size);
    if (size)
        memcpy(copy, source, size);
    return copy;
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    return copy;
}

void arena_free(Arena *arena)
{
    for (ArenaChunk *chunk = arena->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        free(chunk);
    }
    *arena = (Arena){.on_exhausted = arena->on_exhausted};
}

bool arena_holds(const Arena *arena, const void *object)
{
    FOR_LIST (const ArenaChunk, chunk, arena->chunks) {
        if ((uintptr_t)object - (uintptr_t)chunk->memory < chunk->size)
            return true;
    }
    return false;
}

uint64_t arena_checksum(const Arena *arena)
{
    uint64_t sum = 0;
    FOR_LIST (const ArenaChunk, chunk, arena->chunks) {
        for (size_t i = 0; i < chunk->size; i++)
            sum = sum * 0x100000001b3u + (uint8_t)chunk->memory[i];
    }
    return sum;
}
