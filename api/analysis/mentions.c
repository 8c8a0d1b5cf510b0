/* Which tokens mean the same thing as one of them. */
#include "api/analysis/state.h"
#include "support/platform.h"

#include <string.h>

static WordMapValue *slot_of(Analysis *a, WordMap *map, Spot spot)
{
    uint32_t key[] = {spot.file ? spot.file->source->index : UINT32_MAX, spot.offset};
    return word_map_entry(a->arena, map, key, COUNT(key));
}

/* Extends a set of declarations to all that are of the same thing. A token that declares is one with all else that it
 * means: so a prototype is one with its definition, and `using a::b` with that `b`. */
static void join_declarations(Analysis *a, const Meanings *meanings, WordMap *joined)
{
    WordMap declaring = {0};
    FOR_ARRAY (i, meanings)
        slot_of(a, &declaring, meanings->items[i].token)->number |= sighting_declares(meanings->items[i].sighting);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_ARRAY (i, meanings) {
            const Meaning *meaning = &meanings->items[i];
            if (!meaning->token.file || !meaning->origin.file || sighting_is_macro(meaning->sighting) ||
                !slot_of(a, &declaring, meaning->token)->number)
                continue;
            WordMapValue *token = slot_of(a, joined, meaning->token), *origin = slot_of(a, joined, meaning->origin);
            has_grown |= token->number != origin->number;
            token->number = origin->number |= token->number;
        }
    }
}

static Span include_span(Analysis *a, const Sighting *include)
{
    Spot spot = spot_of_use(a, include->location);
    const Lexeme *last = spot_lexeme(a, spot);
    Span span = spot_span(a, spot);
    while (last[1].directive && last[1].directive == last->directive)
        last++;
    span.end = last->end;
    return span;
}

static SubjectKind kind_of(const Meaning *meaning)
{
    const Symbol *symbol = sighting_symbol(meaning->sighting);
    const Scope *scope = symbol ? symbol->scope : NULL;
    if (sighting_is_macro(meaning->sighting))
        return SUBJECT_MACRO;
    if (!meaning->origin.file)
        return SUBJECT_BUILT_IN;
    if (meaning->function)
        return meaning->function->facts->record || meaning->function->facts->scope->kind == SCOPE_RECORD
                   ? SUBJECT_MEMBER
                   : SUBJECT_GLOBAL;
    if (!scope || scope->kind == SCOPE_NAMESPACE)
        return SUBJECT_GLOBAL;
    if (scope->kind != SCOPE_RECORD)
        return SUBJECT_LOCAL;
    bool is_seen_outside = symbol->is_builtin || symbol->kind == SYMBOL_CONSTANT; /* its own name, or an enumerator */
    return is_seen_outside ? SUBJECT_GLOBAL : SUBJECT_MEMBER;
}

static Subject file_subject(Analysis *a, const Sighting *include)
{
    const char *path = a->files[include->file->index]->path;
    Subject subject = {SUBJECT_FILE, path + platform_folder_length(path), .word = include_span(a, include)};
    ARRAY_PUSH(a->arena, &subject.declarations, (Span){path, 0, 0});
    return subject;
}

Subject find_subject(Analysis *a, Cursor cursor)
{
    Meanings here = meanings_at(a, cursor);
    if (!here.count) {
        const Sighting *include = meanings_include_at(a, cursor);
        return include ? file_subject(a, include) : (Subject){0};
    }
    Subject subject = {SUBJECT_BUILT_IN, here.items->sighting->name->text, .word = spot_span(a, here.items->token)};
    WordMap seen = {0};
    FOR_ARRAY (i, &here) {
        const Meaning *meaning = &here.items[i];
        if (meaning->sighting->kind != SIGHTING_REDECLARATION)
            subject.kind = MINIMUM(subject.kind, kind_of(meaning)); /* the one that is seen most widely */
        if (meaning->origin.file && !slot_of(a, &seen, meaning->origin)->number++)
            ARRAY_PUSH(a->arena, &subject.declarations, spot_span(a, meaning->origin));
    }
    return subject;
}

static Mentions find_includes(Analysis *a, const char *path)
{
    Mentions mentions = {0};
    const AnalysedFile *file = file_named(a, path);
    FOR_ARRAY (i, &a->observer.sightings) {
        const Sighting *include = &a->observer.sightings.items[i];
        if (include->kind == SIGHTING_INCLUDE && include->file->index < a->file_count &&
            a->files[include->file->index] == file && spot_of_use(a, include->location).file)
            ARRAY_PUSH(a->arena, &mentions.list, (Mention){include_span(a, include), MEANS_SUBJECT});
    }
    return mentions;
}

static bool means_subject(Analysis *a, const Meaning *meaning, const Subject *subject, WordMap *joined)
{
    if (sighting_is_macro(meaning->sighting) || subject->kind == SUBJECT_MACRO)
        return sighting_is_macro(meaning->sighting) && subject->kind == SUBJECT_MACRO;
    if (!meaning->origin.file)
        return subject->kind == SUBJECT_BUILT_IN;
    return slot_of(a, joined, meaning->origin)->number;
}

static const char *naming_flag(const Analysis *a, const Meaning *meaning)
{
    const Options *options = a->context->options;
    if (meaning->sighting->kind == SIGHTING_MACRO_DEFINITION && !meaning->token.file)
        return "-D";
    bool is_entry = meaning->function && options->stage != STAGE_LIBRARY && !*meaning->function->qualifier &&
                    !strcmp(meaning->sighting->name->text, options->entry_point);
    return is_entry ? "-E" : NULL;
}

/* Adds each token of the file that has the name, with what `seen` says of it. */
static void add_tokens(Analysis *a, Mentions *mentions, AnalysedFile *file, const Subject *subject, WordMap *seen)
{
    if (strlen(file->source->text) == file->source->size && !strstr(file->source->text, subject->name))
        return;
    const Name *name = context_name(a->context, subject->name);
    const Lexemes *lexemes = file_lexemes(a, file);
    for (const Lexeme *each = lexemes->first; each < lexemes->end; each++) {
        if (each->name != name)
            continue;
        unsigned meanings = slot_of(a, seen, (Spot){file, each->start})->number;
        if (meanings || unchecked_could_mean(a, file, each, subject))
            ARRAY_PUSH(a->arena, &mentions->list, (Mention){{file->path, each->start, each->end}, meanings});
    }
}

Mentions find_mentions(Analysis *a, const Subject *subject)
{
    if (subject->kind == SUBJECT_FILE)
        return find_includes(a, subject->declarations.items->path);
    const Name *name = context_name(a->context, subject->name);
    Meanings meanings = meanings_of_name(a, name);
    WordMap joined = {0}, seen = {0};
    FOR_ARRAY (i, &subject->declarations) {
        Span span = subject->declarations.items[i];
        slot_of(a, &joined, (Spot){file_named(a, span.path), span.start})->number = true;
    }
    join_declarations(a, &meanings, &joined);

    Mentions mentions = {0};
    FOR_ARRAY (i, &meanings) {
        const Meaning *meaning = &meanings.items[i];
        bool is_ours = means_subject(a, meaning, subject, &joined);
        unsigned bits =
            !is_ours ? MEANS_OTHER : MEANS_SUBJECT | (sighting_declares(meaning->sighting) ? MEANS_DECLARATION : 0);
        if (is_ours && !mentions.flag)
            mentions.flag = naming_flag(a, meaning);
        if (spot_spells(meaning->token, name))
            slot_of(a, &seen, meaning->token)->number |= bits;
        else if (is_ours && meaning->token.file)
            ARRAY_PUSH(a->arena, &mentions.list, (Mention){spot_span(a, meaning->token), bits | MEANS_PASTED});
    }
    for (uint32_t i = 0; i < a->file_count; i++) {
        if (a->files[i]->source->index == i)
            add_tokens(a, &mentions, a->files[i], subject, &seen);
    }
    return mentions;
}
