/* Replaying a header's record. Preprocessing is a function of the macros that it reads and of the files that it finds.
 * So the macros are compared first, and then the header's steps among files are taken again, in order, for as long as
 * each gives what it gave. */
#include "frontend/preprocessor/journal.h"

/* What was known of a file before a step changed it. */
typedef struct FileMarks {
    LoadedFile *file;
    bool once;
    Name *guard;
} FileMarks;

typedef struct Walk {
    Preprocessor *preprocessor;
    Inclusion *current;
    LoadedFile *found; /* by the latest #include */
    ARRAY(Inclusion *) entered;
    ARRAY(FileMarks) changed;
} Walk;

/* Locations in an expansion are offsets in the body, so its tokens must also lie alike. */
static bool expand_alike(const Macro *a, const Macro *b)
{
    if (!a || !b || a == b)
        return a == b;
    bool is_same = !a->location == !b->location && macros_are_same(a, b);
    for (uint32_t i = 1; is_same && i < a->length; i++)
        is_same = a->body[i].location - a->body->location == b->body[i].location - b->body->location;
    return is_same;
}

static bool starts_alike(Preprocessor *preprocessor, const HeaderRecord *record)
{
    Counters now = journal_counters(preprocessor);
    bool reads_counter = record->after.counter != record->before.counter;
    if ((reads_counter && now.counter != record->before.counter) || now.packing != record->before.packing ||
        record->after.expanded_tokens - record->before.expanded_tokens > EXPANSION_LIMIT - now.expanded_tokens)
        return false;
    FOR_ARRAY (i, &record->reads) {
        MacroValue read = record->reads.items[i];
        if (!expand_alike(read.macro, preprocessor_look_at(preprocessor, read.name)->macro))
            return false;
    }
    return true;
}

static Replay search(Walk *walk, const FileStep *step)
{
    LoadedFile *file =
        preprocessor_search(walk->preprocessor, walk->current, step->search.name, step->search.is_angled);
    if (!file == step->search.is_found || (file && file->error))
        return REPLAY_DIFFERS;
    if (!file || step->kind == STEP_TEST)
        return REPLAY_DONE;
    source_use(walk->preprocessor->context, file, walk->current->depth + 1);
    walk->found = file;
    return file->original->once == step->search.is_once && file->guard == step->search.guard ? REPLAY_DONE
                                                                                             : REPLAY_DIFFERS;
}

static Replay enter(Walk *walk, const FileStep *step)
{
    Preprocessor *preprocessor = walk->preprocessor;
    Context *context = preprocessor->context;
    const SourceFile *file = &walk->found->file;
    bool has_been_entered = source_inclusion(context, step->entry.start)->start == step->entry.start;
    if (has_been_entered || strcmp(file->path, step->entry.path) != 0 ||
        !preprocessor_may_include(preprocessor, walk->current, walk->entered.count))
        return REPLAY_DIFFERS;
    if (file->size != step->entry.size || memcmp(file->text, step->entry.text, file->size) != 0)
        return REPLAY_STALE;
    Location included_at = walk->entered.count ? step->entry.included_at : preprocessor->pending.location;
    walk->current = source_inclusion_create(context, walk->found, walk->current, included_at);
    walk->current->start = step->entry.start;
    ARRAY_PUSH(&context->arena, &walk->entered, walk->current);
    return REPLAY_DONE;
}

static LoadedFile *to_change(Walk *walk, LoadedFile *file)
{
    ARRAY_PUSH(&walk->preprocessor->context->arena, &walk->changed, (FileMarks){file, file->once, file->guard});
    return file;
}

static Replay take_step(Walk *walk, const FileStep *step)
{
    switch (step->kind) {
    case STEP_TEST:
    case STEP_FIND:
        return search(walk, step);
    case STEP_ENTER:
        return enter(walk, step);
    case STEP_ONCE:
        to_change(walk, walk->current->file->original)->once = true;
        break;
    case STEP_LEAVE:
        if (step->exit.guard)
            to_change(walk, walk->current->file)->guard = step->exit.guard;
        walk->current->markers = step->exit.markers;
        walk->current = walk->current->includer;
        break;
    }
    return REPLAY_DONE;
}

static Replay take_steps(Preprocessor *preprocessor, const HeaderRecord *record)
{
    Walk walk = {preprocessor, preprocessor->reader->inclusion, .found = preprocessor->pending.file};
    Replay outcome = REPLAY_DONE;
    for (uint32_t i = 0; outcome == REPLAY_DONE && i < record->steps.count; i++)
        outcome = take_step(&walk, &record->steps.items[i]);
    for (uint32_t i = walk.changed.count; outcome != REPLAY_DONE && i--;) {
        FileMarks marks = walk.changed.items[i];
        marks.file->once = marks.once;
        marks.file->guard = marks.guard;
    }
    for (uint32_t i = 0; outcome == REPLAY_DONE && i < walk.entered.count; i++)
        source_add_inclusion(preprocessor->context, walk.entered.items[i]);
    return outcome;
}

/* A header that is being recorded around this one has read and done the same. */
static void add_to_journal(Preprocessor *preprocessor, const HeaderRecord *record)
{
    FOR_ARRAY (i, &record->reads)
        preprocessor_macro(preprocessor, record->reads.items[i].name);
    FOR_ARRAY (i, &record->steps) {
        FileStep step = record->steps.items[i];
        if (!i)
            step.entry.included_at = preprocessor->pending.location;
        journal_note_step(preprocessor, step);
    }
}

static void add_expansions(Preprocessor *preprocessor, const HeaderRecord *record)
{
    Expansion *added = source_add_expansions(preprocessor->context, &record->expansions);
    FOR_ARRAY (i, &record->outside_expansions) {
        Expansion *expansion = &added[record->outside_expansions.items[i]];
        expansion->body = preprocessor_slot(preprocessor, expansion->macro)->macro->body->location;
    }
}

Replay recording_replay(Preprocessor *preprocessor, const HeaderRecord *record)
{
    Replay outcome = starts_alike(preprocessor, record) ? take_steps(preprocessor, record) : REPLAY_DIFFERS;
    if (outcome != REPLAY_DONE)
        return outcome;
    if (preprocessor->reader->recording)
        add_to_journal(preprocessor, record);
    add_expansions(preprocessor, record);
    FOR_ARRAY (i, &record->effects)
        preprocessor_slot(preprocessor, record->effects.items[i].name)->macro = record->effects.items[i].macro;
    preprocessor->counter += record->after.counter - record->before.counter;
    preprocessor->expanded_tokens += record->after.expanded_tokens - record->before.expanded_tokens;
    preprocessor->packing = record->after.packing;
    diag_replay(preprocessor->context, record->diagnostics);
    preprocessor->pending = (PendingInclude){0};
    journal_settle(preprocessor);
    return REPLAY_DONE;
}
