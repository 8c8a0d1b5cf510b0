/* Where a compilation's source comes from, and which files it has read. */
#include "api/cache.h"
#include "api/compilation.h"
#include "support/diagnostics.h"
#include "support/platform.h"
#include "support/source_map.h"

#include <string.h>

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

void compilation_open_source(Compilation *compilation)
{
    Context *context = &compilation->context;
    hlslc_request *request = &compilation->request;
    source_init(context, (SourceAccess){request->include ? load_through_callback : NULL, compilation,
                                        request->cache ? request->cache->files : NULL});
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

Strings compilation_dependencies(Compilation *compilation, Arena *arena)
{
    const Command *command = &compilation->command;
    Strings paths = {0};
    for (uint32_t i = command->standard_input; i < source_file_count(&compilation->context); i++)
        ARRAY_PUSH(arena, &paths, without_leading_dot(source_file(&compilation->context, i)->path));
    /* Those that __has_include found, and nothing included. */
    const Sources *sources = compilation->context.sources;
    for (uint32_t i = 0; sources && i < sources->look_ups.count; i++) {
        const LoadedFile *file = sources->look_ups.items[i].file;
        if (file && file->file.index == UINT32_MAX)
            ARRAY_PUSH(arena, &paths, without_leading_dot(file->file.path));
    }
    FOR_ARRAY (i, &command->response_files)
        ARRAY_PUSH(arena, &paths, command->response_files.items[i]);
    return paths;
}

Strings compilation_missing_files(Compilation *compilation, Arena *arena)
{
    const Sources *sources = compilation->context.sources;
    Strings paths = {0};
    for (uint32_t i = 0; sources && i < sources->look_ups.count; i++) {
        if (!sources->look_ups.items[i].file)
            ARRAY_PUSH(arena, &paths, without_leading_dot(sources->look_ups.items[i].path));
    }
    return paths;
}
