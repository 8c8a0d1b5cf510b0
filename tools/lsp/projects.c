/* Job lists, in the format of --batch. Their paths start from the list's folder. */
#include "api/command.h"
#include "support/command_line.h"
#include "tools/hlslc/job_list.h"
#include "tools/lsp/units.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RESPONSE_FILES = 256 };

typedef struct ListReader {
    Task *task;
    Project *project;
    const char *folder;
    SourceList sources;
    uint32_t line, response_files; /* of the job that is being read */
} ListReader;

static const char *keep(Project *project, const char *text)
{
    return arena_string(&project->arena, text, strlen(text));
}

static void add_fault(ListReader *reader, uint32_t line, const char *message)
{
    Project *project = reader->project;
    if (!project->faults.count || ARRAY_LAST(&project->faults).line != line) /* once for all permutations */
        ARRAY_PUSH(&project->arena, &project->faults, (ListFault){line, keep(project, message)});
}

static Source *read_file(ListReader *reader, const char *name)
{
    Task *task = reader->task;
    Source *source = source_read(task, source_at(task, path_join(&task->arena, reader->folder, name)));
    bool is_new = true;
    FOR_ARRAY (i, &reader->sources)
        is_new &= reader->sources.items[i] != source;
    if (is_new)
        ARRAY_PUSH(&task->arena, &reader->sources, source);
    return source;
}

/* The compiler would look for a response file in the server's own folder. */
static bool expand_arguments(ListReader *reader, const Strings *written, Strings *arguments)
{
    Arena *arena = &reader->task->arena;
    FOR_ARRAY (i, written) {
        const char *argument = written->items[i];
        if (*argument != '@') {
            ARRAY_PUSH(arena, arguments, argument);
            continue;
        }
        const Source *file = read_file(reader, argument + 1);
        Strings inner = {0};
        if (!file->exists || ++reader->response_files > MOST_RESPONSE_FILES ||
            !command_line_split(arena, file->text, &inner)) {
            add_fault(reader, reader->line, text_format(arena, "cannot read the response file '%s'", argument + 1));
            return false;
        }
        if (!expand_arguments(reader, &inner, arguments))
            return false;
    }
    return true;
}

static void add_job(ListReader *reader, const Job *job)
{
    Project *project = reader->project;
    Arena *arena = &reader->task->arena;
    Strings arguments = {0};
    reader->line = job->line;
    reader->response_files = 0;
    ARRAY_PUSH(arena, &arguments, "-fsyntax-only"); /* so that a line needs no profile */
    if (!expand_arguments(reader, &job->arguments, &arguments))
        return;
    Command command = {0};
    command_parse(arena, &command, &(hlslc_request){.arguments = arguments.items, .argument_count = arguments.count});
    for (uint32_t i = 0; command.failed && i < command.diagnostics.count; i++) {
        if (command.diagnostics.items[i].severity == SEVERITY_ERROR)
            add_fault(reader, job->line, command.diagnostics.items[i].message);
    }
    if (command.failed || !command.compiles)
        return;
    Strings flags = {0};
    FOR_ARRAY (i, &command.options.shaping_flags)
        ARRAY_PUSH(&project->arena, &flags, keep(project, command.options.shaping_flags.items[i]));
    Unit unit = unit_create(&project->arena, reader->folder, keep(project, command.options.source_path), flags);
    unit.inputs = ARENA_NEW(&project->arena, Inputs);
    unit.is_listed = true;
    ARRAY_PUSH(&project->arena, &project->units, unit);
}

static void clear(Project *project)
{
    FOR_ARRAY (i, &project->units)
        inputs_clear(project->units.items[i].inputs);
    inputs_clear(&project->inputs);
    arena_free(&project->arena);
    *project =
        (Project){project->next, project->path, .has_new_faults = project->has_new_faults || project->faults.count};
}

void project_refresh(Task *task, Project *project)
{
    if (inputs_are_current(task, &project->inputs, project->path))
        return;
    FOR_LIST (Document, document, task->server->documents) {
        document->host = NULL;
        document->has_sought_host = false;
    }
    clear(project);
    project->arena.on_exhausted = &task->server->on_exhausted;
    ListReader reader = {task, project, .folder = path_folder(&project->arena, project->path)};
    JobList list = job_list_parse(&task->arena, read_file(&reader, project->path)->text, &(Strings){0}, false);
    FOR_ARRAY (i, &list.bad_lines)
        add_fault(&reader, list.bad_lines.items[i].line, list.bad_lines.items[i].fault);
    FOR_ARRAY (i, &list.jobs)
        add_job(&reader, &list.jobs.items[i]);
    project->has_new_faults |= project->faults.count > 0;
    inputs_store(task, &project->inputs, project->path, &reader.sources);
    task->server->needs_check = true;
}

static Project *project_at(Task *task, const char *path)
{
    FOR_LIST (Project, project, task->server->projects) {
        if (!strcmp(project->path, path))
            return project;
    }
    size_t size = strlen(path) + 1;
    Project *project = task_allocate(task, sizeof(Project) + size);
    *project = (Project){task->server->projects, .path = memcpy(project + 1, path, size)};
    return task->server->projects = project;
}

Project *project_of(Task *task, const char *path)
{
    for (size_t length = strlen(path); length; length--) {
        if (path[length - 1] != '/')
            continue;
        const char *list = text_format(&task->arena, "%.*s" JOB_LIST_NAME, (int)length, path);
        if (source_at(task, list)->exists) {
            Project *project = project_at(task, list);
            project_refresh(task, project);
            return project;
        }
    }
    return NULL;
}

void project_free(Project *project)
{
    clear(project);
    free(project);
}
