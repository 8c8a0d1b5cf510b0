/* The end of every compilation: its status, diagnostics, dependencies and reports. */
#include "api/compilation.h"
#include "api/reports.h"
#include "support/diagnostics.h"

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
    bool terminal = !to_file && compilation->request.flags & HLSLC_COLOR_TERMINAL;
    bool colored = command->color == COLOR_ALWAYS || (command->color == COLOR_AUTOMATIC && terminal);
    Text messages = {0};
    diag_render(arena, &messages, all.items, command->format, colored);
    result_set_diagnostics(compilation->result, all.items, &messages);
    if (to_file && !command->failed)
        compilation_add_text(compilation, HLSLC_OUTPUT_MESSAGES, &messages);
}

/* Only now is every file that the source includes known. A failed command has no outputs, not even that of -Fe. */
static void refuse_overwrites(Compilation *compilation, Arena *scratch)
{
    if (!(compilation->request.flags & HLSLC_COMMAND_LINE) || !compilation->sources_ready)
        return;
    const char *fault = compilation_find_overwrite(compilation, scratch);
    if (!fault)
        return;
    compilation->late_error = fault;
    compilation->command.failed = true;
    result_fail(compilation->result, HLSLC_ERROR_ARGUMENTS);
}

void compilation_close(Compilation *compilation)
{
    const Context *context = &compilation->context;
    const Command *command = &compilation->command;
    Arena *arena = &compilation->closing_arena;
    Text includes = {0}, times = {0};
    Arena *scratch = compilation->result->status == HLSLC_ERROR_MEMORY ? arena : &compilation->context.arena;
    refuse_overwrites(compilation, scratch);
    if (!compilation->result->status && (command->failed || context->error_count || compilation->late_error))
        result_fail(compilation->result, command->failed ? HLSLC_ERROR_ARGUMENTS : HLSLC_ERROR_SOURCE);
    add_diagnostics(compilation);
    Strings dependencies = compilation_dependencies(compilation, scratch);
    Strings missing = compilation_missing_files(compilation, scratch);
    result_set_paths(compilation->result, &compilation->result->dependencies, &dependencies);
    result_set_paths(compilation->result, &compilation->result->missing_files, &missing);
    if (!compilation->sources_ready || command->failed)
        return;
    if (context->dump.count)
        compilation_add_text(compilation, HLSLC_OUTPUT_DUMP, &context->dump);
    if (command->wanted[HLSLC_OUTPUT_INCLUDES]) {
        report_includes(arena, &includes, context);
        compilation_add_text(compilation, HLSLC_OUTPUT_INCLUDES, &includes);
    }
    if (command->options.time_report) {
        report_times(arena, &times, context, compilation->generated.ran_spirv_opt);
        compilation_add_text(compilation, HLSLC_OUTPUT_TIMES, &times);
    }
}
