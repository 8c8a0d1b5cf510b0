#include "api/pipeline.h"

#include "api/cache.h"
#include "api/front.h"
#include "codegen/lower/lower.h"
#include "support/diagnostics.h"

#include <string.h>

/* The module, and the options that the validator's verdict depends on. */
static Words validation_key(Context *context, Words words)
{
    const Options *options = context->options;
    Words key = {0};
    ARRAY_RESERVE(&context->arena, &key, (size_t)words.count + 3);
    memcpy(key.items, words.items, words.count * sizeof *words.items);
    key.count = words.count;
    ARRAY_PUSH(&context->arena, &key, options->target);
    ARRAY_PUSH(&context->arena, &key, options->layout);
    ARRAY_PUSH(&context->arena, &key, options->level);
    return key;
}

static void validate(Context *context, const hlslc_request *request, Words words)
{
    size_t size = words.count * sizeof *words.items;
    if (request->earlier_module && request->earlier_module_size == size &&
        !memcmp(request->earlier_module, words.items, size))
        return;
    hlslc_cache *cache = request->cache;
    Words key = cache ? validation_key(context, words) : (Words){0};
    if (cache && key_set_has(&cache->validated, key))
        return;
    const char *complaint = codegen_validate(&context->arena, context->options, words.items, words.count);
    if (complaint)
        diag_error(context, 0, "%s", complaint);
    else if (cache)
        key_set_add(&cache->validated, key);
    context_end_stage(context, "validate");
}

Generated pipeline_compile(Context *context, const hlslc_request *request, Shelf *shelf, const char *command_line)
{
    Program *program = front_check(context, shelf);
    if (context->error_count)
        return (Generated){0};

    IrModule *module = lower_program(context, program);
    context_end_stage(context, "lower");
    if (context->error_count || context->options->syntax_only)
        return (Generated){0};

    Generated generated = codegen_generate(module, command_line);
    generated.program = program;
    if (generated.needs_validation)
        validate(context, request, generated.words);
    return generated;
}
