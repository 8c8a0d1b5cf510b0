#include "support/arena.h"

#include "support/platform.h"

#include <stdlib.h>
#include <string.h>

struct ArenaChunk {
    ArenaChunk *next;
    size_t size;
};

struct ArenaSpare {
    ArenaSpare *next;
    size_t size;
};

/* Chunks are large enough for the C library to map them, which makes zeroing free and untouched pages costless. Page
 * faults are then the cost that matters. So the first chunk is mapped several pages at a time, and an arena moves to
 * huge pages once it has spent about what one costs. */
#define FIRST_CHUNK ((size_t)320 << 10)
#define FIRST_STEP ((size_t)40 << 10)
#define MAPPING_UNIT ((size_t)4 << 10)
#define CACHE_LINE ((size_t)64)
#define LARGEST_CHUNK ((size_t)32 << 20)
#define MEMORY_LIMIT ((size_t)1536 << 20)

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
        chunk = calloc(1, sizeof(ArenaChunk) + slack + size);
    if (!chunk)
        longjmp(*arena->on_exhausted, ARENA_EXHAUSTED);
    *chunk = (ArenaChunk){arena->chunks, size};
    arena->chunks = chunk;
    arena->reserved += size;
    char *memory = (char *)(chunk + 1);
    if (slack) {
        memory += -(uintptr_t)memory % HUGE_PAGE_SIZE;
        platform_prefer_huge_pages(memory, size);
    }
    return memory;
}

static size_t next_chunk_size(const Arena *arena)
{
    if (arena->reserved < FIRST_CHUNK)
        return FIRST_CHUNK;
    return MINIMUM((arena->reserved / HUGE_PAGE_SIZE + 2) * HUGE_PAGE_SIZE, LARGEST_CHUNK);
}

/* Few shaders need less than the first step. A call costs about as much as a page, so later steps grow slowly. */
static size_t mapping_step(const Arena *arena, size_t needed)
{
    size_t mapped = FIRST_CHUNK - arena->unmapped, wanted = mapped ? 2 * MAPPING_UNIT + mapped / 10 : FIRST_STEP - 1;
    return MINIMUM((MAXIMUM(needed, wanted) / MAPPING_UNIT + 1) * MAPPING_UNIT, arena->unmapped);
}

static size_t spare_list(size_t size)
{
    return MINIMUM(63 - (size_t)__builtin_clzll(size / ARENA_SMALLEST_RECYCLED), ARENA_SPARE_LISTS - 1);
}

static void add_spare(Arena *arena, void *memory, size_t size)
{
    if (size < ARENA_SMALLEST_RECYCLED || GUARD_EACH_ALLOCATION)
        return;
    ArenaSpare *spare = memory, **list = &arena->spares[spare_list(size)];
    *spare = (ArenaSpare){*list, size};
    *list = spare;
}

void arena_recycle(Arena *arena, void *memory, size_t size)
{
#ifndef NDEBUG
    /* So that the tests notice any later use. */
    if (size)
        memset(memory, 0xa5, size);
#endif
    add_spare(arena, memory, size - size % ARENA_ALIGNMENT);
}

/* Looks only at the first block of each list. Returns NULL if none is large enough. */
static void *take_spare(Arena *arena, size_t size)
{
    for (size_t i = spare_list(size); i < ARENA_SPARE_LISTS; i++) {
        ArenaSpare *spare = arena->spares[i];
        if (!spare || spare->size < size)
            continue;
        size += -size % ARENA_ALIGNMENT;
        arena->spares[i] = spare->next;
        add_spare(arena, (char *)spare + size, spare->size - size);
        return memset(spare, 0, size);
    }
    return NULL;
}

/* Makes the smallest spare block the room, for allocations that are smaller than any. */
static bool use_spare_as_room(Arena *arena)
{
    for (size_t i = 0; i < ARENA_SPARE_LISTS; i++) {
        if (arena->spares[i]) {
            arena->room = MINIMUM(arena->spares[i]->size, MAPPING_UNIT);
            arena->cursor = take_spare(arena, arena->room);
            return true;
        }
    }
    return false;
}

static void move_room(Arena *arena, char *cursor)
{
    add_spare(arena, arena->cursor, arena->room);
    arena->cursor = arena->frontier = cursor;
    arena->room = 0;
}

void *arena_alloc_slow(Arena *arena, size_t size)
{
    void *spare = size >= ARENA_SMALLEST_RECYCLED ? take_spare(arena, size) : NULL;
    if (spare)
        return spare;
    for (size_t i = 0; arena->reserved > FIRST_CHUNK && i < MINIMUM(size, ARENA_PREFETCH_DISTANCE); i += CACHE_LINE)
        __builtin_prefetch((void *)((uintptr_t)arena->cursor + size + ARENA_PREFETCH_DISTANCE - i), 1);
    if (size < arena->room || (size < ARENA_SMALLEST_RECYCLED && use_spare_as_room(arena)))
        return arena_take_room(arena, size);
    if ((uintptr_t)arena->cursor + arena->room != (uintptr_t)arena->frontier)
        move_room(arena, arena->frontier);
    /* A large file or array foretells a large program. */
    if (size >= arena->room + arena->unmapped || size > FIRST_CHUNK / 8) {
        size_t chunk_size = next_chunk_size(arena);
        if (size > chunk_size / 2 || GUARD_EACH_ALLOCATION)
            return add_chunk(arena, size);
        move_room(arena, add_chunk(arena, chunk_size));
        arena->unmapped = chunk_size == FIRST_CHUNK ? chunk_size : 0;
        arena->room = chunk_size - arena->unmapped;
        arena->frontier += arena->room;
    }
    if (size >= arena->room) {
        size_t step = mapping_step(arena, size - arena->room);
        platform_map_ahead(arena->frontier, step);
        arena->room += step;
        arena->frontier += step;
        arena->unmapped -= step;
    }
    return arena_take_room(arena, size);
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
