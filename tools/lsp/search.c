#include "tools/lsp/search.h"

#include <stdlib.h>
#include <string.h>

/* How many jobs a quick search spends on a file for the sake of tokens that none has checked so far. */
enum { MOST_VISITS = 8 };

typedef struct SearchedFile {
    uint32_t id;
    bool is_known, has_name; /* whether its text has the subject's name, once that is known */
    bool has_subject;
    uint32_t visits, unchecked;
} SearchedFile;

static SearchedFile *searched_file(Search *search, const Source *source)
{
    WordMapValue *entry = task_entry(search->task, &search->files, source->path);
    if (!entry->pointer)
        entry->pointer =
            arena_copy(&search->task->arena, &(SearchedFile){.id = search->files.count}, sizeof(SearchedFile));
    return entry->pointer;
}

static bool has_name(Search *search, Source *source)
{
    SearchedFile *file = searched_file(search, source);
    if (!file->is_known)
        file->has_name = strstr(source_read(search->task, source)->text, search->subject.name);
    file->is_known = true;
    return file->has_name;
}

Search search_begin(Task *task, const Subject *subject)
{
    Search search = {task, .subject = {subject->kind, .name = text_format(&task->arena, "%s", subject->name)}};
    FOR_ARRAY (i, &subject->declarations) {
        Span span = subject->declarations.items[i];
        const Source *source = source_at(task, span.path);
        searched_file(&search, source)->has_subject = true;
        ARRAY_PUSH(&task->arena, &search.subject.declarations, (Span){source->path, span.start, span.end});
    }
    return search;
}

static void add_mention(Search *search, Mention mention)
{
    Arena *arena = &search->task->arena;
    const Source *source = source_at(search->task, mention.span.path);
    SearchedFile *file = searched_file(search, source);
    uint32_t key[] = {file->id, mention.span.start, mention.meanings & MEANS_PASTED};
    WordMapValue *entry = word_map_entry(arena, &search->by_place, key, COUNT(key));
    mention.span.path = source->path;
    if (!entry->number) {
        ARRAY_PUSH(arena, &search->mentions, (Mention){mention.span, 0});
        entry->number = search->mentions.count;
        file->unchecked++;
    }
    Mention *known = &search->mentions.items[entry->number - 1];
    if (mention.meanings & ~known->meanings & MEANS_DECLARATION)
        ARRAY_PUSH(arena, &search->subject.declarations, mention.span);
    file->unchecked -= !known->meanings && mention.meanings;
    file->has_subject |= (mention.meanings & MEANS_SUBJECT) != 0;
    known->meanings |= mention.meanings;
}

void search_visit(Search *search, const Unit *unit, Analysis *analysis)
{
    Mentions mentions = analysis_mentions(analysis, &search->subject);
    FOR_ARRAY (i, &mentions.list)
        add_mention(search, mentions.list.items[i]);
    ARRAY_PUSH(&search->task->arena, &search->visited, unit);
    search->error_count += analysis_error_count(analysis);
    if (mentions.flag)
        search->flag = mentions.flag;
    if (!search->partial && analysis_is_partial(analysis))
        search->partial = unit;
}

void search_analyse(Search *search, const Unit *unit)
{
    Reading reading = {.task = search->task, .unit = unit};
    AnalysisRequest request = unit_request(&reading);
    Analysis *analysis = analysis_create(&request);
    if (!analysis)
        longjmp(search->task->server->on_exhausted, ARENA_EXHAUSTED);
    search_visit(search, unit, analysis);
    analysis_free(analysis);
}

/* ---- The other jobs ---- */

typedef struct Candidate {
    const Unit *unit;
    SourceList sources;
    bool is_visited;
} Candidate;

typedef struct Candidates {
    ARRAY(Candidate) list;
    WordMap keys, covered; /* the units that are listed, and the files that they read */
} Candidates;

static void count_visit(Search *search, Candidate *candidate)
{
    candidate->is_visited = true;
    FOR_ARRAY (i, &candidate->sources)
        searched_file(search, candidate->sources.items[i])->visits++;
}

static void add_candidate(Search *search, Candidates *candidates, const Unit *unit)
{
    Task *task = search->task;
    if (task_entry(task, &candidates->keys, unit->key)->number++)
        return;
    Inputs unkept = {0};
    Unit scanned = *unit;
    scanned.inputs = unit->inputs ? unit->inputs : &unkept;
    unit_scan(task, &scanned);
    Candidate candidate = {.unit = unit};
    FOR_ARRAY (i, scanned.inputs) {
        Source *source = source_at(task, scanned.inputs->items[i].path);
        if (source->exists)
            ARRAY_PUSH(&task->arena, &candidate.sources, source);
        task_entry(task, &candidates->covered, source->path)->number = true;
    }
    inputs_clear(&unkept);
    ARRAY_PUSH(&task->arena, &candidates->list, candidate);
}

static void add_unless_covered(Search *search, Candidates *candidates, Source *source)
{
    if (!task_entry(search->task, &candidates->covered, source->path)->number && has_name(search, source))
        add_candidate(search, candidates, unit_of_source(search->task, source));
}

static Candidates find_candidates(Search *search, const Source *start)
{
    Task *task = search->task;
    Candidates candidates = {0};
    FOR_ARRAY (i, &search->visited) {
        add_candidate(search, &candidates, search->visited.items[i]);
        count_visit(search, &ARRAY_LAST(&candidates.list));
    }
    FOR_LIST (Project, project, task->server->projects) {
        project_refresh(task, project);
        FOR_ARRAY (i, &project->units)
            add_candidate(search, &candidates, &project->units.items[i]);
    }
    FOR_LIST (const Document, document, task->server->documents) {
        if (!document->is_hosted && !document_is_job_list(document))
            add_candidate(search, &candidates, unit_of_source(task, source_at(task, document->path)));
    }
    SourceList shaders = search->subject.kind == SUBJECT_LOCAL ? (SourceList){0} : folder_shaders(task, start);
    FOR_ARRAY (i, &shaders)
        add_unless_covered(search, &candidates, shaders.items[i]);
    return candidates;
}

static bool is_worth_visit(Search *search, const Candidate *candidate, bool is_exhaustive)
{
    bool sees_subject = false, may_add = is_exhaustive;
    FOR_ARRAY (i, &candidate->sources) {
        const SearchedFile *file = searched_file(search, candidate->sources.items[i]);
        sees_subject |= file->has_subject;
        may_add |= file->visits ? file->unchecked && file->visits < MOST_VISITS
                                : has_name(search, candidate->sources.items[i]);
    }
    return sees_subject && may_add;
}

static bool has_unchecked(const Search *search)
{
    bool found = false;
    FOR_ARRAY (i, &search->mentions)
        found |= !search->mentions.items[i].meanings;
    return found;
}

void search_spread(Search *search, const Source *start, bool is_exhaustive)
{
    SubjectKind kind = search->subject.kind;
    if (kind == SUBJECT_BUILT_IN || (kind == SUBJECT_LOCAL && !has_unchecked(search)))
        return;
    Candidates candidates = find_candidates(search, start);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_ARRAY (i, &candidates.list) {
            Candidate *candidate = &candidates.list.items[i];
            if (candidate->is_visited || !is_worth_visit(search, candidate, is_exhaustive))
                continue;
            search_analyse(search, candidate->unit);
            count_visit(search, candidate);
            has_grown = true;
        }
    }
}

static int compare_mentions(const void *left, const void *right)
{
    const Span *a = &((const Mention *)left)->span, *b = &((const Mention *)right)->span;
    return a->path != b->path ? strcmp(a->path, b->path) : (a->start > b->start) - (a->start < b->start);
}

/* A macro knows no scope. If its name has no other use, the tokens in unchecked text are the macro too. */
void search_finish(Search *search)
{
    bool is_only_macro = search->subject.kind == SUBJECT_MACRO;
    FOR_ARRAY (i, &search->mentions)
        is_only_macro &= !(search->mentions.items[i].meanings & MEANS_OTHER);
    for (uint32_t i = 0; is_only_macro && i < search->mentions.count; i++)
        search->mentions.items[i].meanings |= MEANS_SUBJECT;
    if (search->mentions.count)
        qsort(search->mentions.items, search->mentions.count, sizeof(Mention), compare_mentions);
}
