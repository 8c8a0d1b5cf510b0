#include "codegen/spirv/tools.h"

#include "codegen/codegen.h"
#include "codegen/ir/enumerants.h"
#include "codegen/spirv/optimizer.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_WORDS = 5 };

static spv_target_env environment_of(TargetEnv target)
{
    static const spv_target_env environments[] = {
        [TARGET_VULKAN_1_0] = SPV_ENV_VULKAN_1_0,
        [TARGET_VULKAN_1_1] = SPV_ENV_VULKAN_1_1,
        [TARGET_VULKAN_1_1_SPIRV_1_4] = SPV_ENV_VULKAN_1_1_SPIRV_1_4,
        [TARGET_UNIVERSAL_1_5] = SPV_ENV_UNIVERSAL_1_5,
        [TARGET_VULKAN_1_2] = SPV_ENV_VULKAN_1_2,
        [TARGET_VULKAN_1_3] = SPV_ENV_VULKAN_1_3,
#ifdef HLSLC_VALIDATES_VULKAN_1_4
        [TARGET_VULKAN_1_4] = SPV_ENV_VULKAN_1_4,
#else
        [TARGET_VULKAN_1_4] = SPV_ENV_VULKAN_1_3,
#endif
    };
    return environments[target];
}

/* Moves the library's memory into the arena. An exhausted arena jumps, so `release` runs on that path too. */
static void *take(Arena *arena, const void *data, size_t size, void (*release)(void *), void *owner)
{
    jmp_buf exhausted, *outer = arena->on_exhausted;
    arena->on_exhausted = &exhausted;
    if (setjmp(exhausted)) {
        arena->on_exhausted = outer;
        release(owner);
        longjmp(*outer, ARENA_EXHAUSTED);
    }
    void *copy = arena_string(arena, data, size);
    arena->on_exhausted = outer;
    release(owner);
    return copy;
}

static void release_diagnostic(void *diagnostic)
{
    spvDiagnosticDestroy(diagnostic);
}

static void release_text(void *text)
{
    spvTextDestroy(text);
}

static const char *take_diagnostic(Arena *arena, spv_diagnostic diagnostic)
{
    if (!diagnostic)
        longjmp(*arena->on_exhausted, ARENA_EXHAUSTED);
    size_t length = strlen(diagnostic->error);
    while (length && diagnostic->error[length - 1] == '\n')
        length--;
    return take(arena, diagnostic->error, length, release_diagnostic, diagnostic);
}

const char *spirv_validate(Context *context, Words words, bool before_legalization)
{
    LayoutFlag layout = context->options->layout;
    spv_target_env environment = environment_of(context->options->target);
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetBeforeHlslLegalization(options, before_legalization);
    spvValidatorOptionsSetScalarBlockLayout(options, layout == LAYOUT_FLAG_DX || layout == LAYOUT_FLAG_SCALAR);
    spvValidatorOptionsSetRelaxBlockLayout(options, layout != LAYOUT_FLAG_GL);
    spvValidatorOptionsSetFriendlyNames(options, false);
    spv_const_binary_t binary = {words.items, words.count};
    spv_diagnostic diagnostic = NULL;
    bool is_valid = spirv_guarded_validate(environment, options, &binary, &diagnostic) == SPV_SUCCESS;
    if (!is_valid) {
        /* Friendly names cost a quarter of the time, so only a failure pays for them. */
        spvDiagnosticDestroy(diagnostic);
        diagnostic = NULL;
        spvValidatorOptionsSetFriendlyNames(options, true);
        spirv_guarded_validate(environment, options, &binary, &diagnostic);
    }
    spvValidatorOptionsDestroy(options);
    if (!is_valid)
        return take_diagnostic(&context->arena, diagnostic);
    spvDiagnosticDestroy(diagnostic);
    return NULL;
}

/* The run of instructions with this opcode that begins at `position`; returns where it ends. */
static uint32_t skip_instructions(Words words, uint32_t position, SpvOp op)
{
    while (position < words.count && (words.items[position] & SpvOpCodeMask) == op)
        position += words.items[position] >> SpvWordCountShift;
    return position;
}

const char *spirv_beyond_validator(const Options *options, Words words)
{
#ifdef HLSLC_VALIDATES_VULKAN_1_4
    (void)options;
    (void)words;
#else
    uint32_t end = skip_instructions(words, HEADER_WORDS, SpvOpCapability);
    for (uint32_t i = HEADER_WORDS; i < end; i += 2) {
        if (words.items[i + 1] == SPV_CAPABILITY_QUAD_CONTROL)
            return "SPV_KHR_quad_control";
    }
    if (options->maximal_reconvergence)
        return "-fspv-enable-maximal-reconvergence";
    if (options->target == TARGET_VULKAN_1_4)
        return "-fspv-target-env=vulkan1.4";
#endif
    return NULL;
}

const char *spirv_run_passes(Context *context, Words *words, const char *const *passes, size_t count)
{
    const Options *options = context->options;
    OptimizerJob job = {.environment = environment_of(options->target),
                        .passes = passes,
                        .pass_count = count,
                        .preserve_bindings = options->preserve_bindings,
                        .preserve_interface = options->preserve_interface,
                        .words = words->items,
                        .count = words->count};
    if (!spirv_optimizer_run(&job))
        return text_format(&context->arena, "%s", job.complaint[0] ? job.complaint : "no reason was given");
    words->items = take(&context->arena, job.words, job.count * sizeof(uint32_t), free, job.words);
    words->count = words->capacity = (uint32_t)job.count;
    return NULL;
}

static void append_words(Arena *arena, Words *to, Words from, uint32_t begin, uint32_t end)
{
    ARRAY_RESERVE(arena, to, (size_t)to->count + end - begin);
    for (uint32_t i = begin; i < end; i++)
        to->items[to->count++] = from.items[i];
}

/* Returns `words` with the OpExtension instructions of `donor` for its own. An empty donor has none. */
static Words with_extensions(Arena *arena, Words words, Words donor)
{
    uint32_t begin = skip_instructions(words, HEADER_WORDS, SpvOpCapability);
    uint32_t donor_begin = skip_instructions(donor, HEADER_WORDS, SpvOpCapability);
    Words result = {0};
    append_words(arena, &result, words, 0, begin);
    append_words(arena, &result, donor, donor_begin, skip_instructions(donor, donor_begin, SpvOpExtension));
    append_words(arena, &result, words, skip_instructions(words, begin, SpvOpExtension), words.count);
    return result;
}

/* The validator lets through some local variables, phis and selects that hold resources. Drivers do not. */
static bool holds_resources_locally(Arena *arena, Words words)
{
    enum { BOUND_POSITION = 3 };
    bool *holds = ARENA_ARRAY(arena, bool, words.items[BOUND_POSITION]); /* for a local pointer: its pointee */
    for (uint32_t at = HEADER_WORDS, length; at < words.count; at += length) {
        const uint32_t *word = &words.items[at];
        uint32_t op = word[0] & SpvOpCodeMask;
        length = word[0] >> SpvWordCountShift;
        if (op == SpvOpTypeImage || op == SpvOpTypeSampler || op == SpvOpTypeSampledImage ||
            op == SpvOpTypeAccelerationStructureKHR)
            holds[word[1]] = true;
        else if (op == SpvOpTypePointer && (word[2] == SpvStorageClassFunction || word[2] == SpvStorageClassPrivate))
            holds[word[1]] = holds[word[3]];
        else if (op == SpvOpTypePointer)
            holds[word[1]] = word[2] != SpvStorageClassPhysicalStorageBuffer;
        for (uint32_t i = 2; (op == SpvOpTypeArray || op == SpvOpTypeStruct) && i < length; i++)
            holds[word[1]] |= holds[word[i]];
        bool is_local =
            op == SpvOpVariable && (word[3] == SpvStorageClassFunction || word[3] == SpvStorageClassPrivate);
        if ((is_local || op == SpvOpPhi || op == SpvOpSelect || op == SpvOpCompositeConstruct) && holds[word[1]])
            return true;
    }
    return false;
}

const char *spirv_legalize(Context *context, Words *words)
{
    const char *const dead_code = "--eliminate-dead-code-aggressive";
    const char *const passes[] = {
        "--remove-dont-inline",
        "--wrap-opkill",
        "--eliminate-dead-branches",
        "--merge-return",
        "--inline-entry-points-exhaustive",
        "--eliminate-dead-functions",
        "--private-to-local",
        "--fix-storage-class",
        "--eliminate-local-single-block",
        "--eliminate-local-single-store",
        dead_code,
        "--scalar-replacement=0",
        "--eliminate-local-single-block",
        "--eliminate-local-single-store",
        dead_code,
        "--ssa-rewrite",
        dead_code,
        "--ccp",
        "--loop-unroll",
        "--eliminate-dead-branches",
        "--simplify-instructions",
        dead_code,
        "--copy-propagate-arrays",
        "--vector-dce",
        "--eliminate-dead-inserts",
        "--reduce-load-size",
        dead_code,
    };
    /* Given an extension that they do not know, these passes report success and do nothing. */
    Words bare = with_extensions(&context->arena, *words, (Words){0});
    const char *complaint = spirv_run_passes(context, &bare, passes, COUNT(passes));
    if (complaint)
        return complaint;
    *words = with_extensions(&context->arena, bare, *words);
    return holds_resources_locally(&context->arena, *words) ? "resources remain in local variables" : NULL;
}

bool codegen_disassemble(Arena *arena, const uint32_t *words, size_t count, Text *listing)
{
    spv_const_binary_t binary = {words, count};
    spv_text text = NULL;
    spv_diagnostic diagnostic = NULL;
    bool is_readable = spirv_guarded_disassemble(&binary, &text, &diagnostic) == SPV_SUCCESS;
    if (is_readable)
        spvDiagnosticDestroy(diagnostic);
    text_put(arena, listing,
             is_readable ? take(arena, text->str, text->length, release_text, text)
                         : take_diagnostic(arena, diagnostic));
    return is_readable;
}

const char *codegen_tools_version(void)
{
    return spvSoftwareVersionDetailsString();
}
