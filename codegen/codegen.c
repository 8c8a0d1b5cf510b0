#include "codegen/codegen.h"

#include "codegen/passes/host.h"
#include "codegen/spirv/emit.h"
#include "codegen/spirv/tools.h"

typedef struct Job {
    IrModule *module;
    Context *context;
    const char *command_line;
    Generated result;
    Origins origins;
    bool is_validated;
} Job;

static void emit(Job *job)
{
    passes_spread_non_uniform(job->module);
    job->result.words = spirv_emit(job->module, job->command_line, &job->origins);
    context_end_stage(job->context, "emit");
}

/* Returns whether spirv-opt made the emitted module legal. */
static bool try_spirv_opt(Job *job)
{
    /* It has no limits of its own, and takes seconds at this size. */
    enum { LARGEST_MODULE = 60000 };
    if (!spirv_has_tools() || passes_inlined_size(job->module) > LARGEST_MODULE)
        return false;
    job->result.ran_spirv_opt = true;
    job->is_validated = !spirv_legalize(job->context, &job->result.words) &&
                        !spirv_validate(&job->context->arena, job->context->options, job->result.words, false, NULL);
    context_end_stage(job->context, "spirv-opt");
    return job->is_validated;
}

/* spirv-opt's legalization is no help here, since it would leave the arrays whole. */
static void flatten(Job *job, Illegality *illegal)
{
    if (illegal->message) {
        illegal->is_beyond_spirv_opt = true;
        return;
    }
    passes_flatten_resource_arrays(job->module);
    context_end_stage(job->context, "flatten");
#ifndef NDEBUG
    ir_verify(job->module, "flatten");
#endif
}

static void optimize(Job *job)
{
    Illegality illegal = passes_optimize(job->module);
    passes_narrow_interlocks(job->module);
    Illegality derivative = passes_form_quads(job->module);
    if (derivative.message && !illegal.is_beyond_spirv_opt)
        illegal = derivative;
    if (passes_have_arrays_to_flatten(job->module))
        flatten(job, &illegal);
    if (!illegal.is_beyond_spirv_opt)
        emit(job);
    if (!illegal.message || job->context->error_count || (!illegal.is_beyond_spirv_opt && try_spirv_opt(job)))
        return;
    diag_error(job->context, illegal.location, "%s", illegal.message);
    if (!illegal.is_beyond_spirv_opt && !spirv_has_tools())
        diag_note(job->context, illegal.location, "spirv-opt might help, but this hlslc was built without SPIRV-Tools");
}

/* Our own passes step in only where spirv-opt cannot help. */
static void legalize(Job *job)
{
    Illegality illegal = passes_find_illegal(job->module);
    /* spirv-opt would turn every variable into values, and remove those that it can. */
    if (illegal.message && job->module->debug) {
        job->module->debug->keeps_variables = !job->context->options->optimizer_passes.count;
        illegal.is_beyond_spirv_opt = true;
    }
    if (!illegal.is_beyond_spirv_opt) {
        emit(job);
        if (!illegal.message || job->context->error_count || try_spirv_opt(job))
            return;
    }
    optimize(job);
}

/* Only here is it still known which line wrote which instruction. */
static void validate_inline_spirv(Job *job)
{
    Context *context = job->context;
    uint32_t position = 0;
    const char *complaint = spirv_validate(&context->arena, context->options, job->result.words,
                                           context->options->level == LEVEL_LOWER, &position);
    if (complaint)
        diag_error(context, spirv_blame(&job->origins, job->result.words, position),
                   "the shader's inline SPIR-V is invalid: %s", complaint);
    job->is_validated = true;
    context_end_stage(context, "validate");
}

static void run_users_passes(Job *job)
{
    const char *complaint = spirv_run_users_passes(job->context, &job->result.words);
    if (complaint)
        diag_error(job->context, 0, "spirv-opt failed for -Oconfig: %s", complaint);
    job->result.ran_spirv_opt = true;
    job->is_validated = false;
    context_end_stage(job->context, "spirv-opt");
}

/* Whether a level that does not optimize must, since the module is right only once dead code and indices are known. */
static bool needs_passes(IrModule *module)
{
    bool flattens = module->context->options->level != LEVEL_LOWER && passes_have_arrays_to_flatten(module);
    return module->needs_passes || flattens || spirv_has_straddling(module);
}

Generated codegen_generate(IrModule *module, const char *command_line)
{
    Job job = {.module = module, .context = module->context, .command_line = command_line};
    const Options *options = job.context->options;
    if (context_dumps(job.context, "lower"))
        ir_dump(module, "lower");
#ifndef NDEBUG
    ir_verify(module, "lower");
#endif
    passes_spread_precise(module);
    if (options->level == LEVEL_OPTIMIZE || needs_passes(module) || passes_form_quads(module).message)
        optimize(&job);
    else if (options->level == LEVEL_LEGALIZE)
        legalize(&job);
    else
        emit(&job);
    bool has_raw = module->has_raw || job.origins.count;
    if (has_raw && !options->skip_validation && !job.is_validated && !job.context->error_count)
        validate_inline_spirv(&job);
    if (options->optimizer_passes.count && !job.context->error_count)
        run_users_passes(&job);
    if (job.context->error_count)
        job.result.words = (Words){0};
    else
        job.result.needs_validation = !options->skip_validation && !job.is_validated;
    return job.result;
}

const char *codegen_validate(Arena *arena, const Options *options, const uint32_t *words, size_t count)
{
    Words module = {(uint32_t *)words, (uint32_t)count, (uint32_t)count};
    const char *complaint = spirv_validate(arena, options, module, options->level == LEVEL_LOWER, NULL);
    if (!complaint)
        return NULL;
    if (options->optimizer_passes.count)
        return text_format(arena, "the SPIR-V is invalid after the passes of -Oconfig: %s", complaint);
    return text_format(arena, "this is a bug in hlslc, please report it: the generated SPIR-V is invalid: %s",
                       complaint);
}
