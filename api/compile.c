/* The library's entry points: runs a request, and gathers what it leaves behind into a result. */
#include "api/pipeline.h"
#include "api/reflect/reflect.h"
#include "api/reports.h"
#include "api/result.h"
#include "frontend/frontend.h"
#include "support/diagnostics.h"
#include "support/platform.h"
#include "support/source_map.h"

#include <stdlib.h>
#include <string.h>

#define QUOTED(token) #token
#define VERSION_TEXT(major, minor, patch) QUOTED(major) "." QUOTED(minor) "." QUOTED(patch)

/* The size of hlslc_request in the first release. */
#define OLDEST_REQUEST_SIZE (offsetof(hlslc_request, flags) + sizeof(uint64_t))

typedef struct Compilation {
    hlslc_request request;
    Command command;
    Context context;
    Arena closing_arena; /* for the diagnostics, which must come out even when the context's arena is exhausted */
    hlslc_result *result;
    Generated generated;
    bool sources_ready, has_dependencies, lends_words;
    const char *late_error; /* one that concerns no place in the source */
} Compilation;

const char *hlslc_version(void)
{
    return VERSION_TEXT(HLSLC_VERSION_MAJOR, HLSLC_VERSION_MINOR, HLSLC_VERSION_PATCH);
}

hlslc_cache *hlslc_cache_create(void)
{
    return (hlslc_cache *)source_cache_create();
}

void hlslc_cache_free(hlslc_cache *cache)
{
    if (cache)
        source_cache_destroy((SourceCache *)cache);
}

static void add_text(Compilation *compilation, hlslc_output_kind kind, const Text *text)
{
    result_add_output(compilation->result, kind, compilation->command.paths[kind], text->items, text->count);
}

static const char *without_leading_dot(const char *path)
{
    while (!strncmp(path, "./", 2) && path[2] != '/')
        path += 2;
    return path;
}

static bool load_through_callback(void *user, const char *path, const void **bytes, size_t *size)
{
    Compilation *compilation = user;
    const hlslc_request *request = &compilation->request;
    const char *source_path = compilation->command.options.source_path;
    if (request->source && !strcmp(without_leading_dot(path), without_leading_dot(source_path))) {
        *bytes = request->source;
        *size = request->source_size;
        return true;
    }
    if (!(request->flags & HLSLC_EXACT_PATHS))
        path = source_simplify_path(&compilation->context.arena, path);
    return request->include(request->include_user_data, path, bytes, size) != 0;
}

static void open_source(Compilation *compilation)
{
    Context *context = &compilation->context;
    hlslc_request *request = &compilation->request;
    source_init(context, (SourceAccess){request->include ? load_through_callback : NULL, compilation,
                                        (SourceCache *)request->cache});
    compilation->sources_ready = true;
    if (request->source) {
        source_open_main_memory(context, request->source, request->source_size);
    } else if (compilation->command.standard_input) {
        FileContents contents;
        int error = platform_read_file(&context->arena, NULL, &contents);
        if (error)
            diag_fatal(context, 0, "cannot read standard input: %s", platform_error_text(&context->arena, error));
        source_open_main_memory(context, contents.data, contents.size);
    } else {
        source_open_main_file(context);
    }
}

static Strings list_dependencies(Compilation *compilation, Arena *arena)
{
    const Command *command = &compilation->command;
    Strings paths = {0};
    for (uint32_t i = command->standard_input; i < source_file_count(&compilation->context); i++)
        ARRAY_PUSH(arena, &paths, without_leading_dot(source_file(&compilation->context, i)->path));
    FOR_ARRAY (i, &command->response_files)
        ARRAY_PUSH(arena, &paths, command->response_files.items[i]);
    return paths;
}

static void record_dependencies(Compilation *compilation, Arena *arena)
{
    if (compilation->has_dependencies)
        return;
    Strings paths = list_dependencies(compilation, arena);
    result_set_dependencies(compilation->result, &paths);
    compilation->has_dependencies = true;
}

static const char *recorded_command_line(Compilation *compilation)
{
    const Command *command = &compilation->command;
    Text text = {0};
    for (uint32_t i = 0; command->options.debug_tool && i < command->arguments.count; i++)
        text_printf(&compilation->context.arena, &text, "%s%s", i ? " " : "", command->arguments.items[i]);
    return text.items;
}

/* Adds the outputs that are made from the module's words alone. */
static void describe_module(Compilation *compilation, const uint32_t *words, size_t count)
{
    const Command *command = &compilation->command;
    Arena *arena = &compilation->context.arena;
    Text listing = {0}, json = {0}, header = {0};
    if (command->wanted[HLSLC_OUTPUT_LISTING]) {
        if (!codegen_disassemble(arena, words, count, &listing)) {
            compilation->late_error = text_format(arena, "cannot disassemble the module: %s", listing.items);
            return;
        }
        add_text(compilation, HLSLC_OUTPUT_LISTING, &listing);
    }
    if (!command->wanted[HLSLC_OUTPUT_REFLECTION] && !command->wanted[HLSLC_OUTPUT_HOST_HEADER])
        return;
    const Reflection *reflection = reflect_module(arena, words, count);
    if (!reflection) {
        compilation->late_error = "cannot reflect a malformed module";
        return;
    }
    if (command->wanted[HLSLC_OUTPUT_REFLECTION]) {
        reflect_write_json(arena, &json, reflection);
        add_text(compilation, HLSLC_OUTPUT_REFLECTION, &json);
    }
    if (command->wanted[HLSLC_OUTPUT_HOST_HEADER]) {
        reflect_write_host_header(arena, &header, reflection, command->host_prefix ? command->host_prefix : "");
        add_text(compilation, HLSLC_OUTPUT_HOST_HEADER, &header);
    }
}

static void validate(Compilation *compilation)
{
    const hlslc_result *result = compilation->result;
    compilation->generated.needs_validation = false;
    compilation->late_error =
        codegen_validate(&compilation->context.arena, &compilation->command.options, result->words, result->word_count);
    context_end_stage(&compilation->context, "validate");
}

/* Whether the module and its dependencies are all that there is to report. */
static bool is_silent(const Compilation *compilation)
{
    const Command *command = &compilation->command;
    const Context *context = &compilation->context;
    for (int kind = 0; kind < OUTPUT_KIND_COUNT; kind++) {
        if (command->wanted[kind] && kind != HLSLC_OUTPUT_MODULE && kind != HLSLC_OUTPUT_DEPENDENCIES)
            return false;
    }
    return !command->diagnostics.count && !diag_list(context) && !context->dump.count && !command->options.time_report;
}

/* The validator needs about as much memory as the compilation did, so a silent one frees its own first. */
static void free_and_validate(Compilation *compilation)
{
    record_dependencies(compilation, &compilation->context.arena);
    compilation->sources_ready = false;
    arena_free(&compilation->context.arena);
    validate(compilation);
}

static void compile_source(Compilation *compilation)
{
    const Command *command = &compilation->command;
    hlslc_result *result = compilation->result;
    compilation->generated = pipeline_compile(&compilation->context, recorded_command_line(compilation));
    const Words *words = &compilation->generated.words;
    if (compilation->context.error_count)
        return;
    compilation->lends_words =
        compilation->request.flags & REQUEST_IS_SHORT_LIVED && !compilation->generated.needs_validation;
    result_set_words(result, words, compilation->lends_words);
    if (compilation->generated.needs_validation && !is_silent(compilation))
        validate(compilation);
    if (compilation->late_error)
        return;
    if (command->wanted[HLSLC_OUTPUT_MODULE])
        result_add_output(result, HLSLC_OUTPUT_MODULE, command->paths[HLSLC_OUTPUT_MODULE], result->words,
                          result->word_count * sizeof(uint32_t));
    if (command->wanted[HLSLC_OUTPUT_C_ARRAY]) {
        Text array = {0};
        report_c_array(&compilation->context.arena, &array, command, words);
        add_text(compilation, HLSLC_OUTPUT_C_ARRAY, &array);
    }
    describe_module(compilation, words->items, words->count);
}

static void preprocess_source(Compilation *compilation)
{
    bool wants_text = compilation->command.wanted[HLSLC_OUTPUT_PREPROCESSED];
    Text text = {0};
    frontend_preprocess(&compilation->context, wants_text ? &text : NULL);
    context_end_stage(&compilation->context, "preprocess");
    if (wants_text)
        add_text(compilation, HLSLC_OUTPUT_PREPROCESSED, &text);
}

static void add_dependency_rule(Compilation *compilation)
{
    Arena *arena = &compilation->context.arena;
    Strings paths = list_dependencies(compilation, arena);
    Text rule = {0};
    const char *unwritable = report_dependencies(arena, &rule, &compilation->command, &paths);
    if (unwritable)
        compilation->late_error =
            text_format(arena, "a dependency file cannot hold the line break in '%s'", unwritable);
    add_text(compilation, HLSLC_OUTPUT_DEPENDENCIES, &rule);
}

static void add_help(Compilation *compilation)
{
    Arena *arena = &compilation->context.arena;
    Text text = {0};
    if (compilation->command.help)
        command_write_help(arena, &text);
    else
        text_printf(arena, &text, "hlslc %s (%s)\n", hlslc_version(), codegen_tools_version());
    add_text(compilation, HLSLC_OUTPUT_HELP, &text);
}

static void run_request(Compilation *compilation)
{
    Command *command = &compilation->command;
    command_parse(&compilation->context.arena, command, &compilation->request);
    if (command->failed)
        return;
    if (command->help || command->version) {
        add_help(compilation);
        return;
    }
    context_end_stage(&compilation->context, NULL);
    open_source(compilation);
    if (command->compiles)
        compile_source(compilation);
    else
        preprocess_source(compilation);
    if (command->wanted[HLSLC_OUTPUT_DEPENDENCIES])
        add_dependency_rule(compilation);
    if (compilation->generated.needs_validation && !compilation->late_error)
        free_and_validate(compilation);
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
    describe_module(compilation, request->source, request->source ? request->source_size / sizeof(uint32_t) : 0);
}

static bool has_color_terminal(uint64_t flags)
{
    if (!(flags & REQUEST_DETECTS_COLOR))
        return flags & HLSLC_COLOR_TERMINAL;
    const char *no_color = getenv("NO_COLOR");
    return !(no_color && *no_color) && platform_is_terminal(STREAM_ERRORS);
}

static void add_diagnostics(Compilation *compilation)
{
    Arena *arena = &compilation->closing_arena;
    const Command *command = &compilation->command;
    ARRAY(Diagnostic) all = {0};
    FOR_ARRAY (i, &command->diagnostics)
        ARRAY_PUSH(arena, &all, command->diagnostics.items[i]);
    FOR_LIST (const Diagnostic, diagnostic, compilation->sources_ready ? diag_list(&compilation->context) : NULL)
        ARRAY_PUSH(arena, &all, *diagnostic);
    if (compilation->late_error)
        ARRAY_PUSH(arena, &all, (Diagnostic){.severity = SEVERITY_ERROR, .message = compilation->late_error});
    FOR_ARRAY (i, &all)
        all.items[i].next = i + 1 < all.count ? &all.items[i + 1] : NULL;

    bool to_file = command->wanted[HLSLC_OUTPUT_MESSAGES];
    bool terminal = all.count && !to_file && has_color_terminal(compilation->request.flags);
    Text messages = {0};
    diag_render(arena, &messages, all.items, command->format,
                command->color == COLOR_ALWAYS || (command->color == COLOR_AUTOMATIC && terminal));
    result_set_diagnostics(compilation->result, all.items, &messages);
    if (to_file && !command->failed)
        add_text(compilation, HLSLC_OUTPUT_MESSAGES, &messages);
}

/* Adds what is reported even when the compilation has failed. */
static void close_compilation(Compilation *compilation)
{
    const Context *context = &compilation->context;
    const Command *command = &compilation->command;
    Arena *arena = &compilation->closing_arena;
    Text includes = {0}, times = {0};
    if (!compilation->result->status && (command->failed || context->error_count || compilation->late_error))
        result_fail(compilation->result, command->failed ? HLSLC_ERROR_ARGUMENTS : HLSLC_ERROR_SOURCE);
    add_diagnostics(compilation);
    bool exhausted = compilation->result->status == HLSLC_ERROR_MEMORY;
    record_dependencies(compilation, exhausted ? arena : &compilation->context.arena);
    if (!compilation->sources_ready)
        return;
    if (context->dump.count)
        add_text(compilation, HLSLC_OUTPUT_DUMP, &context->dump);
    if (command->wanted[HLSLC_OUTPUT_INCLUDES]) {
        report_includes(arena, &includes, context);
        add_text(compilation, HLSLC_OUTPUT_INCLUDES, &includes);
    }
    if (command->options.time_report) {
        report_times(arena, &times, context, compilation->generated.ran_spirv_opt);
        add_text(compilation, HLSLC_OUTPUT_TIMES, &times);
    }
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
    run_guarded(&compilation, close_compilation);
    arena_free(&compilation.closing_arena);
    if (compilation.lends_words)
        compilation.result->inherited = compilation.context.arena;
    else
        arena_free(&compilation.context.arena);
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
