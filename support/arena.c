#include "support/arena.h"

#include "support/platform.h"

#include <stdlib.h>
#include <string.h>

struct ArenaChunk {
    ArenaChunk *next;
    char *memory;
    size_t size, cleared;
};

/* Page faults are the cost that matters, so an arena moves to huge pages once it has spent about what one costs. Small
 * chunks double in size, and large ones add a quarter. */
#define FIRST_CHUNK ((size_t)40 << 10)
#define MOST_IN_SMALL_PAGES ((size_t)256 << 10)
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

static ArenaChunk *add_chunk(Arena *arena, size_t size)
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
    *chunk = (ArenaChunk){arena->chunks, memory, size, 0};
    arena->chunks = chunk;
    arena->reserved += size;
    return chunk;
}

static size_t next_chunk_size(const Arena *arena)
{
    if (arena->reserved < MOST_IN_SMALL_PAGES)
        return (arena->reserved / FIRST_CHUNK + 1) * FIRST_CHUNK;
    return MINIMUM((arena->reserved / 4 / HUGE_PAGE_SIZE + 1) * HUGE_PAGE_SIZE, LARGEST_CHUNK);
}

static void *clear_more(ArenaChunk *chunk, size_t size)
{
    chunk->cleared += size;
    return memset(chunk->memory + chunk->cleared - size, 0, size);
}

static size_t uncleared(const ArenaChunk *chunk)
{
    return chunk ? chunk->size - chunk->cleared : 0;
}

void *arena_alloc_with_more_room(Arena *arena, size_t size)
{
    if (size >= arena->room + uncleared(arena->current)) {
        size_t chunk_size = next_chunk_size(arena);
        if (size > chunk_size / 2 || GUARD_EACH_ALLOCATION)
            return clear_more(add_chunk(arena, size), size);
        arena->current = add_chunk(arena, chunk_size);
        arena->cursor = arena->current->memory;
        arena->room = 0;
    }
    size_t more = MINIMUM(((size - arena->room) / CLEARING_STEP + 1) * CLEARING_STEP, uncleared(arena->current));
    clear_more(arena->current, more);
    arena->room += more;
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

void arena_leave_chunk(Arena *arena)
{
    arena->current = NULL;
    arena->cursor = NULL;
    arena->room = 0;
}

Arena arena_split(Arena *arena)
{
    Arena part = {.chunks = arena->chunks, .reserved = arena->reserved - arena->given_away};
    arena->given_away = arena->reserved;
    ArenaChunk *last = arena->current, *rest = last ? malloc(sizeof *rest) : NULL;
    arena->chunks = arena->current = rest;
    if (rest) {
        size_t used = (size_t)(arena->cursor - last->memory);
        *rest = (ArenaChunk){NULL, arena->cursor, last->size - used, last->cleared - used};
        last->size = last->cleared = used;
    } else {
        arena_leave_chunk(arena);
    }
    return part;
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
        for (size_t i = 0; i < chunk->cleared; i += sizeof(uint64_t)) {
            uint64_t word = 0;
            memcpy(&word, chunk->memory + i, MINIMUM(sizeof word, chunk->cleared - i));
            sum = sum * 0x100000001b3u + word;
        }
    }
    return sum;
}
