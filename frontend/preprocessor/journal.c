/* Keeping the journal, and making records from it. */
#include "frontend/preprocessor/journal.h"

void journal_note_read(Preprocessor *preprocessor, const Name *name)
{
    Journal *journal = preprocessor->journal;
    MacroSlot *slot = preprocessor_slot(preprocessor, name);
    ARRAY_PUSH(&preprocessor->context->arena, &journal->reads, (MacroRead){{name, slot->macro}, slot->noted});
    slot->noted = journal->reads.count;
}

void journal_note_step(Preprocessor *preprocessor, FileStep step)
{
    if (preprocessor->journal)
        ARRAY_PUSH(&preprocessor->context->arena, &preprocessor->journal->steps, step);
}

static void spoil_from(Preprocessor *preprocessor, uint32_t serial)
{
    for (Recording *each = preprocessor->reader->recording; each && each->serial >= serial; each = each->outer)
        each->is_spoiled = true;
}

void journal_spoil(Preprocessor *preprocessor)
{
    spoil_from(preprocessor, 0);
}

void journal_spoil_after(Preprocessor *preprocessor, const Inclusion *inclusion)
{
    spoil_from(preprocessor, inclusion->serial + 1);
}

Counters journal_counters(const Preprocessor *preprocessor)
{
    return (Counters){preprocessor->counter, preprocessor->expanded_tokens, preprocessor->packing};
}

void journal_settle(Preprocessor *preprocessor)
{
    Journal *journal = preprocessor->journal;
    journal->has_tokens = false;
    journal->diagnostics = diag_log_size(preprocessor->context);
    journal->expansions = preprocessor->context->sources->expansions.count;
}

void recording_start(Preprocessor *preprocessor)
{
    preprocessor->journal = ARENA_NEW(&preprocessor->context->arena, Journal);
}

void recording_stop(Preprocessor *preprocessor)
{
    preprocessor->journal = NULL;
    preprocessor->unnoted = 0;
}

bool recording_is_under_way(const Preprocessor *preprocessor)
{
    const Recording *recording = preprocessor->reader->recording;
    while (recording && recording->is_spoiled)
        recording = recording->outer;
    return recording && !preprocessor->context->error_count;
}

bool recording_is_settled(const Preprocessor *preprocessor)
{
    const Journal *journal = preprocessor->journal;
    Context *context = preprocessor->context;
    return !journal->has_tokens && journal->diagnostics == diag_log_size(context) && !context->error_count;
}

/* Those of directives leave nothing behind. Without them, all compilations that are settled alike have the same. */
static void forget_idle_expansions(Preprocessor *preprocessor)
{
    if (recording_is_settled(preprocessor))
        preprocessor->context->sources->expansions.count = preprocessor->journal->expansions;
}

Boundary recording_advance(Preprocessor *preprocessor)
{
    while (!preprocessor_is_expanding(preprocessor)) {
        Token token = preprocessor_peek_in_file(preprocessor);
        if (token.kind == TOKEN_END && preprocessor->reader->includer) {
            forget_idle_expansions(preprocessor);
            return BOUNDARY_HEADER_END;
        }
        if (!token_starts_directive(&token))
            break;
        preprocessor_lex(preprocessor, &token);
        preprocessor_directive(preprocessor);
        if (preprocessor->pending.file) {
            forget_idle_expansions(preprocessor);
            return BOUNDARY_HEADER_START;
        }
    }
    preprocessor->journal->has_tokens = true;
    return BOUNDARY_TOKEN;
}

const char *recording_pending_path(const Preprocessor *preprocessor)
{
    return preprocessor->pending.file->file.path;
}

void recording_enter_header(Preprocessor *preprocessor, const void *label)
{
    Context *context = preprocessor->context;
    const Journal *journal = preprocessor->journal;
    Recording recording = {.outer = preprocessor->reader->recording,
                           .label = label,
                           .first_read = journal->reads.count,
                           .first_step = journal->steps.count,
                           .first_expansion = journal->expansions,
                           .first_diagnostic = journal->diagnostics,
                           .serial = context->sources->inclusions.count,
                           .counters = journal_counters(preprocessor)};
    preprocessor_enter_pending(preprocessor);
    if (!label)
        return;
    preprocessor->reader->recording = arena_copy(&context->arena, &recording, sizeof recording);
    preprocessor->unnoted = recording.first_read + 1;
}

static void add_macros(Preprocessor *preprocessor, const Recording *recording, HeaderRecord *record)
{
    Arena *arena = &preprocessor->context->arena;
    const Journal *journal = preprocessor->journal;
    ARRAY_RESERVE(arena, &record->reads, journal->reads.count - recording->first_read);
    for (uint32_t i = recording->first_read; i < journal->reads.count; i++) {
        MacroRead read = journal->reads.items[i];
        if (read.noted_before > recording->first_read)
            continue;
        ARRAY_PUSH(arena, &record->reads, read.value);
        const Macro *now = preprocessor_slot(preprocessor, read.value.name)->macro;
        if (now != read.value.macro)
            ARRAY_PUSH(arena, &record->effects, (MacroValue){read.value.name, now});
    }
}

static void add_expansions(Context *context, const Recording *recording, HeaderRecord *record)
{
    const Expansions *all = &context->sources->expansions;
    ARRAY_RESERVE(&context->arena, &record->expansions, all->count - recording->first_expansion);
    for (uint32_t i = recording->first_expansion; i < all->count; i++) {
        if (source_inclusion(context, all->items[i].body)->serial < recording->serial)
            ARRAY_PUSH(&context->arena, &record->outside_expansions, record->expansions.count);
        ARRAY_PUSH(&context->arena, &record->expansions, all->items[i]);
    }
}

const HeaderRecord *recording_leave_header(Preprocessor *preprocessor, const void **label)
{
    Context *context = preprocessor->context;
    const Journal *journal = preprocessor->journal;
    const Recording *recording = preprocessor->reader->recording;
    preprocessor_leave_file(preprocessor);
    if (recording == preprocessor->reader->recording || recording->is_spoiled || context->error_count)
        return NULL;
    HeaderRecord *record = ARENA_NEW(&context->arena, HeaderRecord);
    add_macros(preprocessor, recording, record);
    add_expansions(context, recording, record);
    /* The journal only grows, so its items can be pointed to. */
    record->steps = (FileSteps){journal->steps.items + recording->first_step,
                                .count = journal->steps.count - recording->first_step};
    record->before = recording->counters;
    record->after = journal_counters(preprocessor);
    record->diagnostics = diag_log_since(context, recording->first_diagnostic);
    journal_settle(preprocessor);
    *label = recording->label;
    return record;
}
