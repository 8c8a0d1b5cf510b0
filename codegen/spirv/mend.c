#include "codegen/spirv/mend.h"

Words spirv_with_extensions(Arena *arena, Words words, Words donor)
{
    Words result = copy_header(arena, words);
    FOR_INSTRUCTIONS (word, words) {
        if (donor.count && op_of(word) != SpvOpCapability) {
            FOR_INSTRUCTIONS (given, donor)
                append_words(arena, &result, given, op_of(given) == SpvOpExtension ? length_of(given) : 0);
            donor.count = 0;
        }
        append_words(arena, &result, word, op_of(word) == SpvOpExtension ? 0 : length_of(word));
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
