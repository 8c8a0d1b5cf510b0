/* Memory that is handed out zeroed and freed all at once. */
#ifndef HLSLC_SUPPORT_ARENA_H
#define HLSLC_SUPPORT_ARENA_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ARENA_ALIGNMENT = 8 };

/* The value with which an exhausted arena jumps. */
enum { ARENA_EXHAUSTED = 2 };

typedef struct ArenaChunk ArenaChunk;

typedef struct Arena {
    char *cursor;
    size_t room; /* zeroed bytes at the cursor */
    ArenaChunk *chunks, *current;
    size_t reserved;       /* bytes taken from the system */
    size_t given_away;     /* those of them that went to arena_split */
    jmp_buf *on_exhausted; /* allocation never returns failure: it jumps here */
} Arena;

void *arena_alloc_with_more_room(Arena *arena, size_t size);

static inline void *arena_alloc(Arena *arena, size_t size)
{
    if (size >= arena->room)
        return arena_alloc_with_more_room(arena, size);
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    void *memory = arena->cursor;
    arena->cursor += size;
    arena->room -= size;
    return memory;
}

void *arena_copy(Arena *arena, const void *source, size_t size);
char *arena_string(Arena *arena, const char *text, size_t length);
void arena_free(Arena *arena);

/* Returns an arena with all that has been allocated so far. This one goes on in the rest of its last chunk, until
 * arena_leave_chunk, so what it allocates meanwhile lives no longer than that arena. */
Arena arena_split(Arena *arena);
void arena_leave_chunk(Arena *arena);

bool arena_holds(const Arena *arena, const void *object);

/* Of all its bytes, for asserting that they stay as they are. */
uint64_t arena_checksum(const Arena *arena);

/* Where size_t has 32 bits, the product can overflow. */
static inline void *arena_alloc_array(Arena *arena, uint64_t count, size_t item_size)
{
    uint64_t size = count * item_size;
    return arena_alloc(arena, size == (size_t)size ? (size_t)size : SIZE_MAX);
}

#define ARENA_NEW(arena, T) ((T *)arena_alloc((arena), sizeof(T)))
#define ARENA_ARRAY(arena, T, count) ((T *)arena_alloc_array((arena), (count), sizeof(T)))

#endif
