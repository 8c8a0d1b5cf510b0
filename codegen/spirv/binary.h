/* Reading and copying the words of an emitted module. */
#ifndef HLSLC_CODEGEN_SPIRV_BINARY_H
#define HLSLC_CODEGEN_SPIRV_BINARY_H

#include "codegen/ir/enumerants.h"
#include "support/array.h"

#include <stdbool.h>

enum { BOUND_POSITION = 3, HEADER_WORDS = 5 };

static inline SpvOp op_of(const uint32_t *instruction)
{
    return (SpvOp)(instruction[0] & SpvOpCodeMask);
}

static inline uint32_t length_of(const uint32_t *instruction)
{
    return instruction[0] >> SpvWordCountShift;
}

#define FOR_INSTRUCTIONS(word, words)                                                                                  \
    for (const uint32_t *word = (words).items + HEADER_WORDS; word < (words).items + (words).count;                    \
         word += length_of(word))

/* Whether its instructions can be walked. */
static inline bool spirv_is_well_formed(Words words)
{
    size_t position = HEADER_WORDS;
    while (position < words.count && length_of(&words.items[position]))
        position += length_of(&words.items[position]);
    return position == words.count;
}

static inline void append_words(Arena *arena, Words *to, const uint32_t *words, uint32_t count)
{
    ARRAY_RESERVE(arena, to, (size_t)to->count + count);
    for (uint32_t i = 0; i < count; i++)
        to->items[to->count++] = words[i];
}

static inline Words copy_header(Arena *arena, Words words)
{
    Words result = {0};
    ARRAY_RESERVE(arena, &result, words.count);
    append_words(arena, &result, words.items, HEADER_WORDS);
    return result;
}

static inline bool *marks_by_id(Arena *arena, Words words)
{
    return ARENA_ARRAY(arena, bool, words.items[BOUND_POSITION]);
}

#endif
