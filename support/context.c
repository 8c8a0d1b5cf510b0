#include "support/context.h"

#include "support/diagnostics.h"
#include "support/platform.h"

#include <string.h>

/* What recursion may use of CONTEXT_STACK_SIZE. Sanitizers enlarge frames, and their builds have more. */
#if defined(__SANITIZE_ADDRESS__) || defined(HLSLC_SANITIZED)
enum { STACK_BUDGET = 4096 * 1024 };
#else
enum { STACK_BUDGET = 768 * 1024 };
#endif

void context_init(Context *context, const Options *options)
{
    memset(context, 0, sizeof *context);
    context->options = options;
    context->arena.on_exhausted = &context->bail;
    context->stack_floor = STACK_POSITION() - STACK_BUDGET;
}

Name *context_name(Context *context, const char *text)
{
    return names_intern_string(&context->arena, &context->names, text);
}

bool context_has_model(Context *context, unsigned model)
{
    bool has_it = context->options->shader_model >= model;
    if (has_it)
        context->models.lowest = MAXIMUM(context->models.lowest, model);
    else
        context->models.highest = MINIMUM(context->models.highest, model - 1);
    return has_it;
}

void context_stop_sharing(Context *context, const void *object)
{
    context->conflict = object;
    longjmp(*context->on_conflict, 1);
}

void context_end_stage(Context *context, const char *stage)
{
    if (!context->options->time_report)
        return;
    uint64_t time = (uint64_t)platform_now(), spent = time - context->stage_started;
    context->stage_started = time;
    if (!stage)
        return;
    FOR_ARRAY (i, &context->times) {
        if (!strcmp(context->times.items[i].stage, stage)) {
            context->times.items[i].nanoseconds += spent;
            return;
        }
    }
    ARRAY_PUSH(&context->arena, &context->times, (StageTime){stage, spent});
}

bool context_dumps(const Context *context, const char *stage)
{
    const char *list = context->options->dump_stages;
    while (list) {
        size_t length = strcspn(list, ",");
        if (length == strlen(stage) && !memcmp(list, stage, length))
            return true;
        list = list[length] ? list + length + 1 : NULL;
    }
    return false;
}

void context_stack_exhausted(Context *context, Location location)
{
    diag_fatal(context, location, "the program nests too deeply");
}
