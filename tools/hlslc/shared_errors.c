#include "tools/hlslc/shared_errors.h"

#include <string.h>

static bool is_include(const hlslc_result *result, const char *path)
{
    while (path && !strncmp(path, "./", 2)) /* as dependencies are spelled */
        path += 2;
    for (size_t i = 1; path && i < hlslc_result_dependency_count(result); i++) {
        if (!strcmp(hlslc_result_dependency(result, i), path))
            return true;
    }
    return false;
}

const char *shared_errors_key(Arena *arena, const hlslc_result *result)
{
    Text key = {0};
    for (size_t i = 0; i < hlslc_result_diagnostic_count(result); i++) {
        const hlslc_diagnostic *error = hlslc_result_diagnostic(result, i);
        if (error->severity != HLSLC_SEVERITY_ERROR)
            continue;
        if (!is_include(result, error->file))
            return NULL;
        text_printf(arena, &key, "%s:%u:%u: %s\n", error->file, (unsigned)error->line, (unsigned)error->column,
                    error->message);
    }
    return key.items;
}
