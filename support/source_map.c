#include "support/source_map.h"

#include "support/diagnostics.h"

#include <string.h>

Inclusion *source_inclusion_create(Context *context, LoadedFile *file, Inclusion *includer, Location included_at)
{
    Inclusion inclusion = {file, includer, .included_at = included_at, .depth = includer ? includer->depth + 1 : 0};
    return arena_copy(&context->arena, &inclusion, sizeof inclusion);
}

void source_add_inclusion(Context *context, Inclusion *inclusion)
{
    Sources *sources = context->sources;
    uint32_t place = inclusion->serial = sources->inclusions.count;
    ARRAY_PUSH(&context->arena, &sources->inclusions, inclusion);
    for (; place && sources->inclusions.items[place - 1]->start > inclusion->start; place--)
        sources->inclusions.items[place] = sources->inclusions.items[place - 1];
    sources->inclusions.items[place] = inclusion;
    sources->next_in_file = MAXIMUM(sources->next_in_file, inclusion->start + inclusion->file->file.size + 1);
}

Inclusion *source_enter(Context *context, LoadedFile *file, Inclusion *includer, Location included_at)
{
    Sources *sources = context->sources;
    Inclusion *inclusion = source_inclusion_create(context, file, includer, included_at);
    inclusion->start =
        sources->lend && includer ? sources->lend(sources->lender, file->file.size + 1) : sources->next_in_file;
    bool fits = inclusion->start && file->file.size < FIRST_MACRO_LOCATION - inclusion->start;
    if (!fits && context->on_conflict)
        context_stop_sharing(context, NULL);
    if (!fits)
        diag_fatal(context, included_at, "the included files are larger than 2 GiB in all");
    if (sources->lend && file->is_borrowed) {
        file->file.text = arena_string(&context->arena, file->file.text, file->file.size);
        file->is_borrowed = false;
    }
    source_add_inclusion(context, inclusion);
    return inclusion;
}

Location source_expand(Context *context, const Name *macro, Location used_at, Location body, uint32_t size)
{
    Expansions *expansions = &context->sources->expansions;
    Location start = expansions->count ? ARRAY_LAST(expansions).end : FIRST_MACRO_LOCATION;
    if (size >= UINT32_MAX - start)
        diag_fatal(context, used_at, "macros expand to more than 2 GiB in all");
    ARRAY_PUSH(&context->arena, expansions, (Expansion){start, start + size + 1, used_at, body, macro});
    return start;
}

Expansion *source_add_expansions(Context *context, const Expansions *more)
{
    Expansions *expansions = &context->sources->expansions;
    if (!more->count)
        return NULL;
    size_t count = (size_t)expansions->count + more->count;
    ARRAY_RESERVE(&context->arena, expansions, count + count / 4);
    expansions->count = (uint32_t)count;
    return memcpy(expansions->items + count - more->count, more->items, more->count * sizeof *more->items);
}

Location source_alias(Context *context, Location location)
{
    return source_expand(context, context_name(context, ""), location, 0, 0);
}

const Expansion *source_expansion(const Context *context, Location location)
{
    const Sources *sources = context->sources;
    uint32_t found = 0;
    FIND_LAST(found, sources->expansions.count, i, sources->expansions.items[i].start <= location)
    return &sources->expansions.items[found];
}

Inclusion *source_inclusion(const Context *context, Location location)
{
    const Sources *sources = context->sources;
    uint32_t found = 0;
    FIND_LAST(found, sources->inclusions.count, i, sources->inclusions.items[i]->start <= location)
    return sources->inclusions.items[found];
}

Location source_file_location(const Context *context, Location location)
{
    while (location >= FIRST_MACRO_LOCATION)
        location = source_expansion(context, location)->used_at;
    return location;
}

bool source_precedes(const Context *context, Location a, Location b)
{
    a = source_file_location(context, a);
    b = source_file_location(context, b);
    for (;;) {
        const Inclusion *of_a = source_inclusion(context, a), *of_b = source_inclusion(context, b);
        if (of_a == of_b || (!of_a->depth && !of_b->depth))
            return a < b;
        if (of_a->depth > of_b->depth)
            a = of_a->included_at;
        else
            b = of_b->included_at;
    }
}

uint32_t source_line_index(Context *context, LoadedFile *file, uint32_t offset)
{
    Words *starts = &file->line_starts;
    if (!starts->count) {
        const char *text = file->file.text;
        ARRAY_PUSH(&context->arena, starts, 0);
        for (uint32_t i = 0; i < file->file.size; i++) {
            if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n'))
                ARRAY_PUSH(&context->arena, starts, i + 1);
        }
    }
    uint32_t found = 0;
    FIND_LAST(found, starts->count, i, starts->items[i] <= offset)
    return found;
}

SourcePosition source_position(Context *context, Location location)
{
    location = source_file_location(context, location);
    if (!location)
        return (SourcePosition){0};
    const Inclusion *inclusion = source_inclusion(context, location);
    LoadedFile *file = inclusion->file;
    uint32_t offset = MINIMUM(location - inclusion->start, file->file.size);
    uint32_t index = source_line_index(context, file, offset);
    SourcePosition position = {file->is_built_in ? NULL : &file->file, file->file.path, index + 1,
                               offset - file->line_starts.items[index] + 1};
    uint32_t found = 0;
    FIND_LAST(found, inclusion->markers.count, i, inclusion->markers.items[i].offset < offset)
    if (inclusion->markers.count && inclusion->markers.items[found].offset < offset) {
        const LineMarker *marker = &inclusion->markers.items[found];
        position.path = marker->path;
        position.line = marker->line + (index - source_line_index(context, file, marker->offset) - 1);
    }
    return position;
}
