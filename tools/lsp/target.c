#include "tools/lsp/target.h"

bool target_read(Task *task, unsigned parts, Target *target)
{
    const char *uri = json_string_value(value_at(task->params, "textDocument.uri"));
    LineColumn position = {0};
    if (!uri || (parts & WITH_POSITION && !value_read_position(value_at(task->params, "position"), &position))) {
        task_fail(task, ERROR_INVALID_PARAMS, "the request needs a document%s",
                  parts & WITH_POSITION ? " and a position" : "");
        return false;
    }
    Source *source = source_read(task, source_at(task, path_of_uri(&task->arena, uri)));
    if (!source->exists) {
        task_fail(task, ERROR_INVALID_PARAMS, "'%s' is not open, and cannot be read", uri);
        return false;
    }
    *target =
        (Target){source, {source->path, source_offset_of(task, source, position)}, .unit = unit_for(task, source)};
    if (parts & WITH_ANALYSIS && !(target->analysis = unit_analysis(task, target->unit)))
        longjmp(task->server->on_exhausted, ARENA_EXHAUSTED);
    return true;
}
