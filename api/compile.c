/* The library's entry points: runs a request, and gathers what it leaves behind into a result. */
#include "api/cache.h"
#include "api/compilation.h"
#include "api/pipeline.h"
#include "frontend/frontend.h"

#include <stdlib.h>
#include <string.h>

#define QUOTED(token) #token
#define VERSION_TEXT(major, minor, patch) QUOTED(major) "." QUOTED(minor) "." QUOTED(patch)

/* The size of hlslc_request in the first release. */
#define OLDEST_REQUEST_SIZE (offsetof(hlslc_request, flags) + sizeof(uint64_t))

const char *hlslc_version(void)
{
    return VERSION_TEXT(HLSLC_VERSION_MAJOR, HLSLC_VERSION_MINOR, HLSLC_VERSION_PATCH);
}

static const char *recorded_command_line(Compilation *compilation)
{
    const Command *command = &compilation->command;
    Text text = {0};
    for (uint32_t i = 0; command->options.debug_tool && i < command->arguments.count; i++)
        text_printf(&compilation->context.arena, &text, "%s%s", i ? " " : "", command->arguments.items[i]);
    return text.items;
}

static void compile_source(Compilation *compilation)
{
    hlslc_cache *cache = compilation->request.cache;
    if (cache && !compilation->command.options.dump_stages)
        compilation->shelf = shelf_enter(&cache->headers);
    compilation->generated = pipeline_compile(&compilation->context, &compilation->request, compilation->shelf,
                                              recorded_command_line(compilation));
    if (!compilation->context.error_count && !compilation->command.options.syntax_only)
        compilation_add_module(compilation);
}

static void preprocess_source(Compilation *compilation)
{
    bool wants_text = compilation->command.wanted[HLSLC_OUTPUT_PREPROCESSED];
    Text text = {0};
    frontend_preprocess(&compilation->context, wants_text ? &text : NULL);
    context_end_stage(&compilation->context, "preprocess");
    if (wants_text)
        compilation_add_text(compilation, HLSLC_OUTPUT_PREPROCESSED, &text);
}

static void run_request(Compilation *compilation)
{
    Command *command = &compilation->command;
    command_parse(&compilation->context.arena, command, &compilation->request);
    if (command->failed)
        return;
    if (command->help || command->version) {
        compilation_add_help(compilation);
        return;
    }
    if (compilation->request.flags & HLSLC_REFUSE_DXIL && command->compiles && !command->spirv) {
        command->failed = true;
        compilation->late_error = "without -spirv, dxc makes DXIL; this is hlslc, which makes only SPIR-V";
        return;
    }
    context_end_stage(&compilation->context, NULL);
    compilation_open_source(compilation);
    if (command->compiles)
        compile_source(compilation);
    else
        preprocess_source(compilation);
    if (command->wanted[HLSLC_OUTPUT_DEPENDENCIES])
        compilation_add_dependency_rule(compilation);
}

static void refuse_request(Compilation *compilation)
{
    compilation->command.failed = true;
    compilation->late_error = "the request is malformed; start from HLSLC_REQUEST_INIT";
}

static void inspect_module(Compilation *compilation)
{
    const hlslc_request *request = &compilation->request;
    bool *wanted = compilation->command.wanted;
    wanted[HLSLC_OUTPUT_LISTING] = true;
    wanted[HLSLC_OUTPUT_REFLECTION] = request->flags & HLSLC_WANT_REFLECTION;
    wanted[HLSLC_OUTPUT_HOST_HEADER] = request->flags & HLSLC_WANT_HOST_HEADER;
    compilation_describe_module(compilation, request->source,
                                request->source ? request->source_size / sizeof(uint32_t) : 0);
}

/* Fatal errors and exhausted memory both land here. */
static void run_guarded(Compilation *compilation, void (*step)(Compilation *))
{
    switch (setjmp(compilation->context.bail)) {
    case 0:
        step(compilation);
        break;
    case ARENA_EXHAUSTED:
        result_fail(compilation->result, HLSLC_ERROR_MEMORY);
        compilation->late_error = "out of memory";
        break;
    default:
        result_fail(compilation->result, HLSLC_ERROR_SOURCE);
    }
}

static hlslc_result *run(const hlslc_request *request, void (*step)(Compilation *))
{
    Compilation compilation = {.request = *request, .result = calloc(1, sizeof(hlslc_result))};
    if (!compilation.result)
        return NULL;
    context_init(&compilation.context, &compilation.command.options);
    compilation.closing_arena.on_exhausted = compilation.result->on_exhausted = &compilation.context.bail;
    run_guarded(&compilation, step);
    run_guarded(&compilation, compilation_close);
    arena_free(&compilation.closing_arena);
    arena_free(&compilation.context.arena);
    if (compilation.shelf)
        shelf_leave(compilation.shelf);
    compilation.result->on_exhausted = NULL;
    return compilation.result;
}

hlslc_result *hlslc_compile(const hlslc_request *request)
{
    hlslc_request whole = HLSLC_REQUEST_INIT;
    if (!request || request->struct_size < OLDEST_REQUEST_SIZE || (request->argument_count && !request->arguments))
        return run(&whole, refuse_request);
    memcpy(&whole, request, MINIMUM(request->struct_size, sizeof whole));
    return run(&whole, run_request);
}

hlslc_result *hlslc_inspect(const uint32_t *words, size_t word_count, uint64_t flags)
{
    hlslc_request request = {.source = words, .source_size = word_count * sizeof *words, .flags = flags};
    return run(&request, inspect_module);
}
