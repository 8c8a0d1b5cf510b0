/* The library's own parser tells what it does not know, so no list of that is kept. An unknown type stands in as an
 * empty struct and an unknown value as OpUndef of its type, which leaves their users checked. Anything else that is
 * unknown (a capability, a mode, a decoration, an instruction with no result) is left out. A new instruction comes with
 * a new capability, so without one it is a mistake, and stays for the validator to report.
 *
 * Only features that the library knows, but under rules that have since been relaxed, need code of their own here.
 */
#include "codegen/spirv/newer.h"

#include "codegen/ir/ops.h"
#include "codegen/spirv/tools.h"

#include <string.h>

/* ---- Validating ---- */

typedef struct Copy {
    Arena *arena;
    Words words;
    Words probe;      /* a header and one instruction */
    bool *is_type;    /* by id */
    bool *is_foreign; /* likewise: an unknown type, a pointer to one, or a value of either */
    bool has_mesh_stage, has_unknown_capability, is_in_function;
} Copy;

static bool is_known(Copy *copy, const uint32_t *word)
{
    SpvOp op = op_of(word);
    bool needs_earlier_instructions =
        op == SpvOpConstant || op == SpvOpSpecConstant || op == SpvOpSwitch || op == SpvOpExtInst;
    if (needs_earlier_instructions)
        return true;
    copy->probe.count = HEADER_WORDS;
    append_words(copy->arena, &copy->probe, word, length_of(word));
    return spirv_can_parse(copy->arena, copy->probe);
}

/* Older validators allow derivatives in compute shaders, but not in mesh or amplification shaders. */
static bool breaks_older_rule(const Copy *copy, const uint32_t *word)
{
    bool groups_threads = op_of(word) == SpvOpExecutionMode && (word[2] == SpvExecutionModeDerivativeGroupQuadsNV ||
                                                                word[2] == SpvExecutionModeDerivativeGroupLinearNV);
    return copy->has_mesh_stage && (groups_threads || ir_op_traits(op_of(word)) & OP_DERIVATIVE);
}

/* Renames, in place, to what an older validator accepts under the same rules. */
static void rename_for_older(const Copy *copy, uint32_t *word)
{
    static const char newer[36] = "SPV_KHR_compute_shader_derivatives", older[36] = "SPV_NV_compute_shader_derivatives";
    if (op_of(word) == SpvOpExtension && length_of(word) == 1 + sizeof newer / sizeof *word &&
        !memcmp(word + 1, newer, sizeof newer))
        memcpy(word + 1, older, sizeof older);
    if (copy->has_mesh_stage && op_of(word) == SpvOpDecorate && word[2] == SpvDecorationBuiltIn &&
        word[3] == SpvBuiltInPrimitiveShadingRateKHR)
        word[3] = SpvBuiltInLayer;
}

static bool precedes_declarations(SpvOp op)
{
    return op == SpvOpCapability || op == SpvOpExecutionMode || op == SpvOpExecutionModeId || op == SpvOpDecorate ||
           op == SpvOpDecorateId || op == SpvOpDecorateString || op == SpvOpMemberDecorate ||
           op == SpvOpMemberDecorateString;
}

/* An instruction that begins with a type has a result. Any other among the declarations declares a type. */
static void add_stand_in(Copy *copy, const uint32_t *word)
{
    if (precedes_declarations(op_of(word)) || length_of(word) < 2 || word[1] >= copy->probe.items[BOUND_POSITION])
        return;
    if (copy->is_type[word[1]] && length_of(word) > 2)
        append_words(copy->arena, &copy->words,
                     (const uint32_t[]){SpvOpUndef | 3 << SpvWordCountShift, word[1], word[2]}, 3);
    else if (!copy->is_in_function)
        append_words(copy->arena, &copy->words, (const uint32_t[]){SpvOpTypeStruct | 2 << SpvWordCountShift, word[1]},
                     2);
}

/* In every declaration that is no type, the first operand is a type that has been seen. */
static void note_instruction(Copy *copy, const uint32_t *word, bool *is_declaring)
{
    SpvOp op = op_of(word);
    copy->has_mesh_stage |=
        op == SpvOpEntryPoint && (word[1] == SpvExecutionModelMeshEXT || word[1] == SpvExecutionModelTaskEXT);
    copy->is_in_function |= op == SpvOpFunction;
    *is_declaring |= op >= SpvOpTypeVoid && op <= SpvOpTypeForwardPointer;
    if (*is_declaring && !copy->is_in_function && op != SpvOpLine && length_of(word) > 1 &&
        word[1] < copy->probe.items[BOUND_POSITION])
        copy->is_type[word[1]] = true;
}

static bool is_foreign(const Copy *copy, const uint32_t *word, uint32_t position)
{
    return position < length_of(word) && word[position] < copy->probe.items[BOUND_POSITION] &&
           copy->is_foreign[word[position]];
}

/* Known instructions take new types too: OpFAdd adds cooperative matrices. */
static bool works_on_foreign(const Copy *copy, const uint32_t *word)
{
    SpvOp op = op_of(word);
    if (op == SpvOpStore)
        return is_foreign(copy, word, 1);
    bool computes = op == SpvOpLoad || op == SpvOpAccessChain ||
                    (op >= SpvOpCompositeConstruct && op <= SpvOpCopyObject) ||
                    (op >= SpvOpConvertFToU && op <= SpvOpMatrixTimesScalar);
    return computes && (is_foreign(copy, word, 1) || is_foreign(copy, word, 3));
}

static void note_foreign(Copy *copy, const uint32_t *word, bool stood_in)
{
    SpvOp op = op_of(word);
    uint32_t result = 0;
    if (op == SpvOpTypePointer ? is_foreign(copy, word, 3)
                               : stood_in && !copy->is_in_function && !precedes_declarations(op))
        result = 1;
    else if (copy->is_in_function && op != SpvOpStore && op != SpvOpLine &&
             (is_foreign(copy, word, 1) || (stood_in && op == SpvOpAccessChain)))
        result = 2;
    if (result && result < length_of(word) && word[result] < copy->probe.items[BOUND_POSITION])
        copy->is_foreign[word[result]] = true;
}

/* Of a capability, a mode or a decoration. Every validator knows the core's. */
static bool names_extension_enumerant(const uint32_t *word)
{
    enum { FIRST_OF_EXTENSIONS = 4096 };
    SpvOp op = op_of(word);
    uint32_t position = op == SpvOpCapability ? 1 : 2 + (op == SpvOpMemberDecorate || op == SpvOpMemberDecorateString);
    return position < length_of(word) && word[position] >= FIRST_OF_EXTENSIONS;
}

static bool needs_stand_in(Copy *copy, const uint32_t *word)
{
    if (is_known(copy, word))
        return breaks_older_rule(copy, word) || works_on_foreign(copy, word);
    copy->has_unknown_capability |= op_of(word) == SpvOpCapability && names_extension_enumerant(word);
    return copy->has_unknown_capability || (precedes_declarations(op_of(word)) && names_extension_enumerant(word));
}

Words spirv_with_stand_ins(Arena *arena, Words words, Words *positions)
{
    Copy copy = {.arena = arena,
                 .words = copy_header(arena, words),
                 .probe = copy_header(arena, words),
                 .is_type = marks_by_id(arena, words),
                 .is_foreign = marks_by_id(arena, words)};
    bool is_declaring = false;
    FOR_INSTRUCTIONS (word, words) {
        uint32_t start = copy.words.count;
        bool stands_in = needs_stand_in(&copy, word);
        if (!stands_in) {
            append_words(arena, &copy.words, word, length_of(word));
            rename_for_older(&copy, copy.words.items + copy.words.count - length_of(word));
        } else {
            add_stand_in(&copy, word);
        }
        if (copy.words.count > start)
            ARRAY_PUSH(arena, positions, (uint32_t)(word - words.items));
        note_foreign(&copy, word, stands_in);
        note_instruction(&copy, word, &is_declaring);
    }
    return copy.words;
}

/* ---- Listing ---- */

/* Each disguise is for OpenCL's kernels only, and has the operands of what it hides. */
static const struct {
    SpvOp op;
    uint32_t position; /* of the enumerant's word; 0 for the opcode itself */
    uint32_t value, disguise;
    char name[32], disguise_name[32];
} disguises[] = {
    {SpvOpCapability, 1, SPV_CAPABILITY_QUAD_CONTROL, SpvCapabilityLiteralSampler, "QuadControlKHR", "LiteralSampler"},
    {SpvOpExecutionMode, 2, SPV_MODE_MAXIMALLY_RECONVERGES, SpvExecutionModeContractionOff, "MaximallyReconvergesKHR",
     "ContractionOff"},
    {SpvOpExecutionMode, 2, SPV_MODE_QUAD_DERIVATIVES, SpvExecutionModeInitializer, "QuadDerivativesKHR",
     "Initializer"},
    {SpvOpExecutionMode, 2, SPV_MODE_REQUIRE_FULL_QUADS, SpvExecutionModeFinalizer, "RequireFullQuadsKHR", "Finalizer"},
    {SPV_OP_QUAD_ALL, 0, SPV_OP_QUAD_ALL, SpvOpIsFinite, "OpGroupNonUniformQuadAllKHR", "OpIsFinite"},
    {SPV_OP_QUAD_ANY, 0, SPV_OP_QUAD_ANY, SpvOpIsNormal, "OpGroupNonUniformQuadAnyKHR", "OpIsNormal"},
};

Words spirv_disguised(Arena *arena, Words words)
{
    uint32_t *copy = arena_copy(arena, words.items, words.count * sizeof *copy);
    FOR_INSTRUCTIONS (word, words) {
        for (size_t i = 0; i < COUNT(disguises); i++) {
            uint32_t position = disguises[i].position;
            if (op_of(word) == disguises[i].op && position < length_of(word) &&
                (!position || word[position] == disguises[i].value))
                copy[word - words.items + position] ^= disguises[i].value ^ disguises[i].disguise;
        }
    }
    return (Words){copy, words.count, words.count};
}

void spirv_put_undisguised(Arena *arena, Text *listing, const char *disguised)
{
    bool is_quoted = false;
    for (const char *word = disguised; *word;) {
        size_t length = *word == '\\' && word[1] ? 2 : MAXIMUM(strcspn(word, " \n\"\\"), 1);
        const char *name = NULL;
        is_quoted ^= *word == '"';
        for (size_t i = 0; !is_quoted && i < COUNT(disguises); i++) {
            if (strlen(disguises[i].disguise_name) == length && !strncmp(word, disguises[i].disguise_name, length))
                name = disguises[i].name;
        }
        text_printf(arena, listing, "%.*s", (int)(name ? strlen(name) : length), name ? name : word);
        word += length;
    }
}
