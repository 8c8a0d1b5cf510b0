/* Memory that is handed out zeroed and freed all at once. */
#ifndef HLSLC_SUPPORT_ARENA_H
#define HLSLC_SUPPORT_ARENA_H

#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>

enum { ARENA_ALIGNMENT = 8, ARENA_SMALLEST_RECYCLED = 512, ARENA_SPARE_LISTS = 12 };

/* A huge page is cleared long before most of it is used, and has left the caches by then. */
enum { ARENA_PREFETCH_DISTANCE = 2048 };

/* The value with which an exhausted arena jumps. */
enum { ARENA_EXHAUSTED = 2 };

typedef struct ArenaChunk ArenaChunk;
typedef struct ArenaSpare ArenaSpare;

typedef struct Arena {
    char *cursor;
    size_t room;
    char *frontier;  /* the end of what is mapped of the newest chunk */
    size_t unmapped; /* the rest of that chunk */
    ArenaChunk *chunks;
    size_t reserved;       /* bytes taken from the system */
    jmp_buf *on_exhausted; /* allocation never returns failure: it jumps here */

    ArenaSpare *spares[ARENA_SPARE_LISTS]; /* recycled blocks, by the logarithm of their size */
} Arena;

void *arena_alloc_slow(Arena *arena, size_t size);

static inline void *arena_take_room(Arena *arena, size_t size)
{
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    void *memory = arena->cursor;
    __builtin_prefetch((void *)((uintptr_t)memory + ARENA_PREFETCH_DISTANCE), 1);
    arena->cursor += size;
    arena->room -= size;
    return memory;
}

static inline void *arena_alloc(Arena *arena, size_t size)
{
    if (size >= ARENA_SMALLEST_RECYCLED || size >= arena->room)
        return arena_alloc_slow(arena, size);
    return arena_take_room(arena, size);
}

/* Lets later allocations use memory that nothing needs any more, since fresh pages cost more than most work on them
 * does. */
void arena_recycle(Arena *arena, void *memory, size_t size);

void *arena_copy(Arena *arena, const void *source, size_t size);
char *arena_string(Arena *arena, const char *text, size_t length);
void arena_free(Arena *arena);

#define ARENA_NEW(arena, T) ((T *)arena_alloc((arena), sizeof(T)))
#define ARENA_ARRAY(arena, T, count) ((T *)arena_alloc((arena), sizeof(T) * (size_t)(count)))

#endif
