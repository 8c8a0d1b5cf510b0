#include "tools/hlslc/depfile.h"

#include "api/reports.h"
#include "tools/hlslc/writing.h"

bool depfile_write(Arena *arena, const char *path, const Strings *inputs)
{
    Text rule = {0};
    const char *fault = report_rule(arena, &rule, path, inputs, 0);
    if (fault) {
        program_error("%s", fault);
        return false;
    }
    int error = writing_replace(arena, path, &rule);
    if (error)
        program_error("cannot write '%s': %s", path, platform_error_text(arena, error));
    return !error;
}
