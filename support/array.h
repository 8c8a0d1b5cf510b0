/* Growing arrays in an arena, and the small macros for loops and tables. A zeroed array is empty. */
#ifndef HLSLC_SUPPORT_ARRAY_H
#define HLSLC_SUPPORT_ARRAY_H

#include "support/arena.h"

#define COUNT(table) (sizeof(table) / sizeof((table)[0]))
#define MINIMUM(a, b) ((a) < (b) ? (a) : (b))
#define MAXIMUM(a, b) ((a) > (b) ? (a) : (b))

#define ARRAY(T)                                                                                                       \
    struct {                                                                                                           \
        T *items;                                                                                                      \
        uint32_t count, capacity;                                                                                      \
    }

typedef ARRAY(uint32_t) Words;

/* Returns a copy of the first `count` items with room for `wanted`; the rest is zero. */
void *array_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t wanted, size_t item_size);

#define ARRAY_RESERVE(arena, array, wanted)                                                                            \
    ((wanted) > (array)->capacity                                                                                      \
         ? (void)((array)->items = array_grow((arena), (array)->items, (array)->count, &(array)->capacity, (wanted),   \
                                              sizeof(*(array)->items)))                                                \
         : (void)0)

/* Computing the item must not grow the same array. */
#define ARRAY_PUSH(arena, array, ...)                                                                                  \
    (ARRAY_RESERVE(arena, array, (size_t)(array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__),          \
     (void)(array)->count++)

/* Moves the items to memory of their own, with some room to grow, so that the array that this is a copy of stays. */
#define ARRAY_DETACH(arena, array)                                                                                     \
    ((array)->capacity = 0, ARRAY_RESERVE(arena, array, (size_t)(array)->count + (array)->count / 4 + 1))

#define ARRAY_LAST(array) ((array)->items[(array)->count - 1])

/* FOR_ARRAY (i, &array) visits every index, also those that the body adds. */
#define FOR_ARRAY(index, array) for (uint32_t index = 0; index < (array)->count; index++)

/* FOR_LIST (const Node, node, first) follows `next`. */
#define FOR_LIST(T, node, first) for (T *node = (first); node; node = node->next)

/* Sets `found` to the last index below `count` for which `holds`, which is true of a prefix; or to 0. */
#define FIND_LAST(found, count, index, holds)                                                                          \
    for (uint32_t width = (count); width > 1; width -= width / 2) {                                                    \
        uint32_t index = (found) + width / 2;                                                                          \
        if (holds)                                                                                                     \
            (found) = (index);                                                                                         \
    }

#endif
