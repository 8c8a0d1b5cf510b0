#include "codegen/spirv/tools.h"

#include "codegen/codegen.h"
#include "codegen/spirv/mend.h"
#include "codegen/spirv/newer.h"
#include "codegen/spirv/optimizer.h"

#include <stdlib.h>
#include <string.h>

bool spirv_has_tools(void)
{
    return true;
}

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

/* `diagnostic` is NULL to get only the verdict: the friendly names in a complaint cost a quarter of the time. */
static bool is_valid(const Options *options, Words words, bool before_legalization, spv_diagnostic *diagnostic)
{
    LayoutFlag layout = options->layout;
    spv_target_env environment = environment_of(options->target);
    spv_validator_options rules = spvValidatorOptionsCreate();
    spvValidatorOptionsSetBeforeHlslLegalization(rules, before_legalization);
    spvValidatorOptionsSetScalarBlockLayout(rules, layout == LAYOUT_FLAG_DX || layout == LAYOUT_FLAG_SCALAR);
    spvValidatorOptionsSetRelaxBlockLayout(rules, layout != LAYOUT_FLAG_GL);
    spvValidatorOptionsSetFriendlyNames(rules, diagnostic != NULL);
    spv_const_binary_t binary = {words.items, words.count};
    spv_diagnostic unwanted = NULL;
    spv_result_t result = spirv_guarded_validate(environment, rules, &binary, diagnostic ? diagnostic : &unwanted);
    spvValidatorOptionsDestroy(rules);
    spvDiagnosticDestroy(unwanted);
    return result == SPV_SUCCESS;
}

const char *spirv_validate(Arena *arena, const Options *options, Words words, bool before_legalization,
                           uint32_t *position)
{
    if (is_valid(options, words, before_legalization, NULL))
        return NULL;
    spv_diagnostic diagnostic = NULL;
    Words positions = {0};
    if (is_valid(options, spirv_with_stand_ins(arena, words, &positions), before_legalization, &diagnostic)) {
        spvDiagnosticDestroy(diagnostic);
        return NULL;
    }
    size_t ordinal = diagnostic ? diagnostic->position.index : 0;
    if (position)
        *position = ordinal && ordinal <= positions.count ? positions.items[ordinal - 1] : 0;
    return take_diagnostic(arena, diagnostic);
}

bool spirv_can_parse(Arena *arena, Words words)
{
    spv_result_t result = spirv_guarded_parse(&(spv_const_binary_t){words.items, words.count});
    if (result == SPV_ERROR_OUT_OF_MEMORY)
        longjmp(*arena->on_exhausted, ARENA_EXHAUSTED);
    return result == SPV_SUCCESS;
}

static const char *run_passes(Context *context, Words *words, const char *const *passes, size_t count)
{
    const Options *options = context->options;
    OptimizerJob job = {.environment = environment_of(options->target),
                        .passes = passes,
                        .pass_count = count,
                        .preserve_bindings = options->preserve_bindings,
                        .preserve_interface = options->preserve_interface,
                        .words = words->items,
                        .count = words->count};
    spv_result_t result = spirv_optimizer_run(&job);
    if (result == SPV_ERROR_OUT_OF_MEMORY)
        longjmp(*context->arena.on_exhausted, ARENA_EXHAUSTED);
    if (result != SPV_SUCCESS)
        return text_format(&context->arena, "%s", job.complaint[0] ? job.complaint : "no reason was given");
    words->items = take(&context->arena, job.words, job.count * sizeof(uint32_t), free, job.words);
    words->count = words->capacity = (uint32_t)job.count;
    return NULL;
}

/* Given an extension that they do not know, many passes report success and do nothing. */
static const char *run_without_extensions(Context *context, Words *words, const char *const *passes, size_t count)
{
    Words bare = spirv_with_extensions(&context->arena, *words, (Words){0});
    const char *complaint = run_passes(context, &bare, passes, count);
    if (!complaint)
        *words = spirv_with_extensions(&context->arena, bare, *words);
    return complaint;
}

const char *spirv_run_users_passes(Context *context, Words *words)
{
    const Strings *passes = &context->options->optimizer_passes;
    return run_passes(context, words, passes->items, passes->count);
}

const char *spirv_legalize(Context *context, Words *words)
{
    static const char dead_code[] = "--eliminate-dead-code-aggressive";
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
        "--eliminate-dead-branches",
        "--simplify-instructions",
        dead_code,
        "--copy-propagate-arrays",
        "--vector-dce",
        "--eliminate-dead-inserts",
        "--reduce-load-size",
        dead_code,
    };
    const char *complaint = run_without_extensions(context, words, passes, COUNT(passes));
    if (complaint)
        return complaint;
    return spirv_holds_resources_locally(&context->arena, *words) ? "resources remain in local variables" : NULL;
}

static bool disassemble(Arena *arena, Words words, const char **result)
{
    spv_const_binary_t binary = {words.items, words.count};
    spv_text text = NULL;
    spv_diagnostic diagnostic = NULL;
    if (spirv_guarded_disassemble(&binary, &text, &diagnostic) != SPV_SUCCESS) {
        *result = take_diagnostic(arena, diagnostic);
        return false;
    }
    spvDiagnosticDestroy(diagnostic);
    *result = take(arena, text->str, text->length, release_text, text);
    return true;
}

bool codegen_disassemble(Arena *arena, const uint32_t *words, size_t count, Text *listing)
{
    Words module = {(uint32_t *)words, (uint32_t)count, (uint32_t)count};
    const char *result = NULL, *disguised = NULL;
    bool is_readable = disassemble(arena, module, &result);
    if (!is_readable && spirv_is_well_formed(module) &&
        disassemble(arena, spirv_disguised(arena, module), &disguised)) {
        spirv_put_undisguised(arena, listing, disguised);
        return true;
    }
    text_put(arena, listing, result);
    return is_readable;
}

const char *codegen_tools_version(void)
{
    return spvSoftwareVersionDetailsString();
}
