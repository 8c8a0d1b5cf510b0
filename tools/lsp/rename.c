/* Renaming. Every token that could be the subject must be known to be it, or known not to be, in every job. The edit is
 * then made on a copy and those jobs are analysed again: the same tokens, and no others, must mean the renamed thing.
 */
#include "tools/lsp/search.h"

#include <string.h>

static bool refuse(Task *task, const Subject *subject, const char *reason)
{
    task_fail(task, ERROR_REQUEST_FAILED, "cannot rename '%s': %s", subject->name, reason);
    return false;
}

static const char *place_text(Task *task, Span span)
{
    return text_format(&task->arena, "%s:%u", path_file_name(span.path),
                       source_position_of(task, source_at(task, span.path), span.start).line + 1);
}

static bool read_subject(Task *task, Target *target, Subject *subject)
{
    if (!target_read(task, WITH_POSITION | WITH_ANALYSIS, target))
        return false;
    *subject = analysis_subject(target->analysis, target->cursor);
    if (!subject->kind) {
        task_fail(task, ERROR_REQUEST_FAILED, "there is no name here that the compiler has checked");
        return false;
    }
    if (subject->kind == SUBJECT_FILE)
        return refuse(task, subject, "it is a file");
    return subject->kind != SUBJECT_BUILT_IN || refuse(task, subject, "it is built in");
}

json_t *handle_prepare_rename(Task *task)
{
    Target target;
    Subject subject;
    return read_subject(task, &target, &subject) ? value_of_range(task, subject.word) : NULL;
}

/* What is wrong with renaming the token, or NULL. */
static const char *obstacle(Task *task, Mention mention)
{
    Arena *arena = &task->arena;
    if (mention.meanings & MEANS_PASTED)
        return text_format(arena, "a macro makes the name with '##' at %s", place_text(task, mention.span));
    if (mention.meanings & MEANS_SUBJECT && mention.meanings & MEANS_OTHER)
        return text_format(arena, "at %s the name also means something else, in another instance, expansion or job",
                           place_text(task, mention.span));
    if (!mention.meanings)
        return text_format(arena, "it may be used at %s, in code that no job checks", place_text(task, mention.span));
    return NULL;
}

static bool is_safe(Search *search)
{
    Task *task = search->task;
    const Subject *subject = &search->subject;
    if (search->partial)
        return refuse(task, subject,
                      text_format(&task->arena, "%s has a syntax error or a missing include", search->partial->name));
    if (search->flag)
        return refuse(task, subject, text_format(&task->arena, "a job's %s flag names it", search->flag));
    if (!subject->declarations.count)
        return refuse(task, subject, "no file defines it");
    FOR_ARRAY (i, &search->mentions) {
        if (obstacle(task, search->mentions.items[i]))
            return refuse(task, subject, obstacle(task, search->mentions.items[i]));
    }
    return true;
}

static bool is_identifier(const char *text)
{
    const char *allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return *text && !text[strspn(text, allowed)] && (*text < '0' || *text > '9');
}

static json_t *workspace_edit(Search *search, const char *name)
{
    Task *task = search->task;
    json_t *changes = json_object(), *edits = NULL;
    const char *path = NULL;
    FOR_ARRAY (i, &search->mentions) {
        Mention mention = search->mentions.items[i];
        if (!(mention.meanings & MEANS_SUBJECT))
            continue;
        if (mention.span.path != path) {
            path = mention.span.path;
            json_t *uri = value_of_uri(task, source_at(task, path));
            json_object_set_new(changes, json_string_value(uri), edits = json_array());
            json_decref(uri);
        }
        json_array_append_new(edits,
                              json_pack("{so ss}", "range", value_of_range(task, mention.span), "newText", name));
    }
    return json_pack("{so}", "changes", changes);
}

/* Edits the task's copy of one file, whose mentions are those from `first` up to `end`. Adds the new tokens to
 * `renamed`, and those that declare to the subject. */
static void edit_file(Task *task, const Mention *first, const Mention *end, Subject *subject, Spans *renamed)
{
    Arena *arena = &task->arena;
    Source *source = source_read(task, source_at(task, first->span.path));
    Text text = {0};
    uint32_t copied = 0;
    for (const Mention *mention = first; mention < end; mention++) {
        if (!(mention->meanings & MEANS_SUBJECT))
            continue;
        text_append(arena, &text, source->text + copied, mention->span.start - copied);
        Span span = {source->path, text.count, text.count + (uint32_t)strlen(subject->name)};
        text_put(arena, &text, subject->name);
        copied = mention->span.end;
        ARRAY_PUSH(arena, renamed, span);
        if (mention->meanings & MEANS_DECLARATION)
            ARRAY_PUSH(arena, &subject->declarations, span);
    }
    text_append(arena, &text, source->text + copied, source->size - copied);
    source->text = text.items;
    source->size = text.count;
    source->index = (TextIndex){0};
}

/* The first token that means the subject and is not among the renamed, or the reverse. Both lists are in order. */
static Span first_difference(const Search *after, const Spans *renamed)
{
    uint32_t next = 0;
    FOR_ARRAY (i, &after->mentions) {
        Mention mention = after->mentions.items[i];
        bool is_renamed = next < renamed->count && renamed->items[next].path == mention.span.path &&
                          renamed->items[next].start == mention.span.start;
        unsigned meanings = mention.meanings & (MEANS_SUBJECT | MEANS_OTHER);
        if (meanings != (is_renamed ? MEANS_SUBJECT : MEANS_OTHER))
            return mention.span;
        next += is_renamed;
    }
    return next < renamed->count ? renamed->items[next] : (Span){0};
}

static bool keeps_meaning(Search *before, const char *name)
{
    Task *task = before->task;
    Subject subject = {before->subject.kind, .name = name};
    Spans renamed = {0};
    const Mention *end = before->mentions.items + before->mentions.count;
    for (const Mention *first = before->mentions.items, *last = first; first < end; first = last) {
        while (last < end && last->span.path == first->span.path)
            last++;
        edit_file(task, first, last, &subject, &renamed);
    }
    Search after = search_begin(task, &subject);
    FOR_ARRAY (i, &before->visited)
        search_analyse(&after, before->visited.items[i]);
    search_finish(&after);
    if (after.partial || after.flag || after.error_count > before->error_count)
        return refuse(task, &before->subject, text_format(&task->arena, "with '%s' the code would not compile", name));
    Span difference = first_difference(&after, &renamed);
    return !difference.path ||
           refuse(task, &before->subject,
                  text_format(&task->arena, "'%s' could change the meaning of %s", name, place_text(task, difference)));
}

json_t *handle_rename(Task *task)
{
    const char *name = json_string_value(value_at(task->params, "newName"));
    if (!name || !is_identifier(name))
        return task_fail(task, ERROR_INVALID_PARAMS, "the new name must be an identifier");
    Target target;
    Subject subject;
    if (!read_subject(task, &target, &subject))
        return NULL;
    Search search = search_begin(task, &subject);
    search_visit(&search, target.unit, target.analysis);
    search_spread(&search, target.source, true);
    search_finish(&search);
    if (!is_safe(&search))
        return NULL;
    json_t *edit = workspace_edit(&search, name);
    if (keeps_meaning(&search, name))
        return edit;
    json_decref(edit);
    return NULL;
}
