#include "tools/lsp/units.h"

#include <string.h>

Unit unit_create(Arena *arena, const char *folder, const char *name, Strings flags)
{
    Text key = {0};
    text_printf(arena, &key, "%s\n%s", folder, name);
    FOR_ARRAY (i, &flags)
        text_printf(arena, &key, "\n%s", flags.items[i]);
    return (Unit){folder, name, path_join(arena, folder, name), flags, .key = key.items};
}

static Source *source_named(Reading *reading, const char *name)
{
    return source_at(reading->task, path_join(&reading->task->arena, reading->unit->folder, name));
}

static int load_file(void *user, const char *name, const void **data, size_t *size)
{
    Reading *reading = user;
    Source *source = source_read(reading->task, source_named(reading, name));
    ARRAY_PUSH(&reading->task->arena, &reading->sources, source);
    *data = source->text;
    *size = source->size;
    return source->exists;
}

static const char *identify_file(void *user, const char *name)
{
    return source_named(user, name)->path;
}

/* A listed job must have its entry point, as in a build. Places are those of the text, whatever #line says. */
static AnalysisRequest request_with(Reading *reading, const char *last_flag)
{
    Arena *arena = &reading->task->arena;
    const Unit *unit = reading->unit;
    Strings arguments = {0};
    if (unit->is_listed)
        ARRAY_PUSH(arena, &arguments, "-Emain");
    FOR_ARRAY (i, &unit->flags)
        ARRAY_PUSH(arena, &arguments, unit->flags.items[i]);
    ARRAY_PUSH(arena, &arguments, "-fsyntax-only");
    ARRAY_PUSH(arena, &arguments, "-ignore-line-directives");
    ARRAY_PUSH(arena, &arguments, last_flag);
    hlslc_request request = HLSLC_REQUEST_INIT;
    request.arguments = arguments.items;
    request.argument_count = arguments.count;
    request.source_name = unit->name;
    request.include = load_file;
    request.include_user_data = reading;
    request.cache = reading->task->server->cache;
    return (AnalysisRequest){request, identify_file};
}

AnalysisRequest unit_request(Reading *reading)
{
    return request_with(reading, "-fdiagnostics-format=json");
}

hlslc_result *unit_check(Reading *reading)
{
    AnalysisRequest request = unit_request(reading);
    return hlslc_compile(&request.compile);
}

void unit_scan(Task *task, const Unit *unit)
{
    if (inputs_are_current(task, unit->inputs, unit->key))
        return;
    Reading reading = {.task = task, .unit = unit};
    AnalysisRequest request = request_with(&reading, "-M");
    hlslc_result_free(hlslc_compile(&request.compile));
    inputs_store(task, unit->inputs, unit->key, &reading.sources);
}

Analysis *unit_analysis(Task *task, const Unit *unit)
{
    Server *server = task->server;
    if (server->analysis && !analysis_is_bloated(server->analysis) &&
        inputs_are_current(task, &server->analysis_inputs, unit->key))
        return server->analysis;
    analysis_free(server->analysis);
    server->analysis = NULL;
    inputs_clear(&server->analysis_inputs);
    Reading reading = {.task = task, .unit = unit};
    AnalysisRequest request = unit_request(&reading);
    server->analysis = analysis_create(&request);
    inputs_store(task, &server->analysis_inputs, unit->key, &reading.sources);
    return server->analysis;
}
