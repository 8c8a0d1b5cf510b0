#include "codegen/spirv/mend.h"

#include <string.h>

enum { BOUND_POSITION = 3, HEADER_WORDS = 5 };

static SpvOp op_of(const uint32_t *instruction)
{
    return (SpvOp)(instruction[0] & SpvOpCodeMask);
}

static uint32_t length_of(const uint32_t *instruction)
{
    return instruction[0] >> SpvWordCountShift;
}

#define FOR_INSTRUCTIONS(word, words)                                                                                  \
    for (const uint32_t *word = (words).items + HEADER_WORDS; word < (words).items + (words).count;                    \
         word += length_of(word))

static void append(Arena *arena, Words *to, const uint32_t *words, uint32_t count)
{
    ARRAY_RESERVE(arena, to, (size_t)to->count + count);
    for (uint32_t i = 0; i < count; i++)
        to->items[to->count++] = words[i];
}

static Words copy_header(Arena *arena, Words words)
{
    Words result = {0};
    ARRAY_RESERVE(arena, &result, words.count);
    append(arena, &result, words.items, HEADER_WORDS);
    return result;
}

/* Corrects the length of the last instruction, which begins at `start`. */
static void end_instruction(Words *words, uint32_t start)
{
    words->items[start] = op_of(&words->items[start]) | (words->count - start) << SpvWordCountShift;
}

static bool *marks_by_id(Arena *arena, Words words)
{
    return ARENA_ARRAY(arena, bool, words.items[BOUND_POSITION]);
}

bool spirv_declares_capability(Words words, SpvCapability capability)
{
    FOR_INSTRUCTIONS (word, words) {
        if (op_of(word) != SpvOpCapability || word[1] == capability)
            return op_of(word) == SpvOpCapability;
    }
    return false;
}

Words spirv_with_extensions(Arena *arena, Words words, Words donor)
{
    Words result = copy_header(arena, words);
    FOR_INSTRUCTIONS (word, words) {
        if (donor.count && op_of(word) != SpvOpCapability) {
            FOR_INSTRUCTIONS (given, donor)
                append(arena, &result, given, op_of(given) == SpvOpExtension ? length_of(given) : 0);
            donor.count = 0;
        }
        append(arena, &result, word, op_of(word) == SpvOpExtension ? 0 : length_of(word));
    }
    return result;
}

Words spirv_with_older_extension_name(Arena *arena, Words words)
{
    static const char newer[36] = "SPV_KHR_compute_shader_derivatives", older[36] = "SPV_NV_compute_shader_derivatives";
    FOR_INSTRUCTIONS (word, words) {
        if (op_of(word) != SpvOpCapability && op_of(word) != SpvOpExtension)
            break;
        if (length_of(word) == 1 + sizeof newer / sizeof *word && !memcmp(word + 1, newer, sizeof newer)) {
            uint32_t *copy = arena_copy(arena, words.items, words.count * sizeof *word);
            memcpy(copy + (word + 1 - words.items), older, sizeof older);
            return (Words){copy, words.count, words.count};
        }
    }
    return words;
}

static bool is_resource(const uint32_t *word)
{
    return op_of(word) == SpvOpVariable &&
           (word[3] == SpvStorageClassUniformConstant || word[3] == SpvStorageClassUniform ||
            word[3] == SpvStorageClassStorageBuffer);
}

Words spirv_with_resources_listed(Arena *arena, Words words, bool are_listed)
{
    Words result = copy_header(arena, words), resources = {0};
    bool *is_marked = marks_by_id(arena, words);
    FOR_INSTRUCTIONS (word, words) {
        if (is_resource(word)) {
            is_marked[word[2]] = true;
            ARRAY_PUSH(arena, &resources, word[2]);
        }
    }
    FOR_INSTRUCTIONS (word, words) {
        uint32_t start = result.count, head = op_of(word) == SpvOpEntryPoint ? 4 : length_of(word);
        while (op_of(word) == SpvOpEntryPoint && word[head - 1] >> 24)
            head++; /* the name goes on */
        append(arena, &result, word, head);
        for (uint32_t i = head; i < length_of(word); i++)
            append(arena, &result, &word[i], !is_marked[word[i]]);
        if (op_of(word) == SpvOpEntryPoint && are_listed)
            append(arena, &result, resources.items, resources.count);
        end_instruction(&result, start);
    }
    return result;
}

Words spirv_with_plain_handle_loads(Arena *arena, Words words)
{
    enum { PLAIN_LOAD_WORDS = 4 };
    Words result = copy_header(arena, words);
    bool *is_image = marks_by_id(arena, words);
    FOR_INSTRUCTIONS (word, words) {
        uint32_t start = result.count;
        if (op_of(word) == SpvOpTypeImage)
            is_image[word[1]] = true;
        append(arena, &result, word,
               op_of(word) == SpvOpLoad && is_image[word[1]] ? PLAIN_LOAD_WORDS : length_of(word));
        end_instruction(&result, start);
    }
    return result;
}

static bool is_local(uint32_t storage)
{
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate;
}

bool spirv_holds_resources_locally(Arena *arena, Words words)
{
    bool *holds = marks_by_id(arena, words); /* of a local pointer: whether its pointee does */
    FOR_INSTRUCTIONS (word, words) {
        SpvOp op = op_of(word);
        if (op == SpvOpTypeImage || op == SpvOpTypeSampler || op == SpvOpTypeSampledImage ||
            op == SpvOpTypeAccelerationStructureKHR)
            holds[word[1]] = true;
        else if (op == SpvOpTypePointer)
            holds[word[1]] = is_local(word[2]) ? holds[word[3]] : word[2] != SpvStorageClassPhysicalStorageBuffer;
        for (uint32_t i = 2; (op == SpvOpTypeArray || op == SpvOpTypeStruct) && i < length_of(word); i++)
            holds[word[1]] |= holds[word[i]];
        bool may_hold = op == SpvOpPhi || op == SpvOpSelect || op == SpvOpCompositeConstruct ||
                        (op == SpvOpVariable && is_local(word[3]));
        if (may_hold && holds[word[1]])
            return true;
    }
    return false;
}
