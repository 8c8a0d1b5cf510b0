#include "api/pipeline.h"

#include "codegen/lower/lower.h"
#include "frontend/frontend.h"
#include "sema/sema.h"
#include "support/diagnostics.h"
#include "support/source_cache.h"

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
    SourceCache *cache = (SourceCache *)request->cache;
    Words key = cache ? validation_key(context, words) : (Words){0};
    if (cache && source_cache_has_key(cache, key))
        return;
    const char *complaint = codegen_validate(&context->arena, context->options, words.items, words.count);
    if (complaint)
        diag_error(context, 0, "%s", complaint);
    else if (cache)
        source_cache_add_key(cache, key);
    context_end_stage(context, "validate");
}

Generated pipeline_compile(Context *context, const hlslc_request *request, const char *command_line)
{
    sema_declare_builtin_names(context);
    const AstDecl *globals = frontend_parse(context, sema_classify_builtin);
    context_end_stage(context, "parse");

    Program *program = sema_check(context, globals);
    context_end_stage(context, "check");
    if (context->error_count)
        return (Generated){0};

    IrModule *module = lower_program(context, program);
    context_end_stage(context, "lower");
    if (context->error_count)
        return (Generated){0};

    Generated generated = codegen_generate(module, command_line);
    generated.program = program;
    if (generated.needs_validation)
        validate(context, request, generated.words);
    return generated;
}
