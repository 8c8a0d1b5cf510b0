/* From the compiler's locations to places in the files that the user edits. */
#include "api/analysis/state.h"
#include "frontend/lexer.h"
#include "support/source_map.h"

#include <string.h>

AnalysedFile *file_named(const Analysis *a, const char *path)
{
    for (uint32_t i = 0; i < a->file_count; i++) {
        if (!strcmp(a->files[i]->path, path))
            return a->files[i];
    }
    return NULL;
}

void files_identify(Analysis *a, const AnalysisRequest *request)
{
    uint32_t count = source_file_count(a->context);
    a->files = ARENA_ARRAY(a->arena, AnalysedFile *, count);
    for (; a->file_count < count; a->file_count++) {
        const SourceFile *source = source_file(a->context, a->file_count);
        const char *path =
            request->identify(request->compile.include_user_data, source_simplify_path(a->arena, source->path));
        AnalysedFile *file = file_named(a, path);
        if (!file) {
            file = ARENA_NEW(a->arena, AnalysedFile);
            *file = (AnalysedFile){arena_string(a->arena, path, strlen(path)), .source = source};
        }
        a->files[a->file_count] = file;
    }
}

static AnalysedFile *file_of(const Analysis *a, const Inclusion *inclusion)
{
    uint32_t index = inclusion->file->file.index;
    return index < a->file_count ? a->files[index] : NULL;
}

Spot spot_of_use(const Analysis *a, Location location)
{
    location = source_file_location(a->context, location);
    if (!location)
        return (Spot){0};
    const Inclusion *inclusion = source_inclusion(a->context, location);
    AnalysedFile *file = file_of(a, inclusion);
    return file ? (Spot){file, MINIMUM(location - inclusion->start, file->source->size)} : (Spot){0};
}

static bool is_name_byte(char c)
{
    return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
}

bool spot_spells(Spot spot, const Name *name)
{
    const char *text = spot.file ? spot.file->source->text + spot.offset : "";
    return !strncmp(text, name->text, name->length) && !is_name_byte(text[name->length]);
}

Spot spot_of_name(const Analysis *a, Location location, const Name *name)
{
    Location written = location;
    while (written >= FIRST_MACRO_LOCATION) {
        const Expansion *expansion = source_expansion(a->context, written);
        written = expansion->body ? expansion->body + (written - expansion->start) : expansion->used_at;
    }
    Spot spot = spot_of_use(a, written);
    return written == location || spot_spells(spot, name) ? spot : spot_of_use(a, location);
}

const Lexemes *file_lexemes(Analysis *a, AnalysedFile *file)
{
    if (!file->lexemes.text)
        file->lexemes = lexemes_read(a->arena, &a->context->names, file->source->text, file->source->size,
                                     file_inactive_text(a, file));
    return &file->lexemes;
}

const Lexeme *spot_lexeme(Analysis *a, Spot spot)
{
    const Lexemes *lexemes = file_lexemes(a, spot.file);
    const Lexeme *lexeme = lexemes_before(lexemes, spot.offset + 1);
    return lexeme < lexemes->first ? lexemes->first : lexeme;
}

Span spot_span(Analysis *a, Spot spot)
{
    const Lexeme *lexeme = spot_lexeme(a, spot);
    return (Span){spot.file->path, lexeme->start, lexeme->end};
}

/* ---- Inactive text ---- */

/* From the line after one directive, up to the line of the other or to the end of the file. */
static Span skipped_lines(const AnalysedFile *file, uint32_t from, uint32_t to)
{
    const char *text = file->source->text, *start = lexer_line_end(text + from, text + file->source->size);
    start += *start == '\r';
    start += *start == '\n';
    while (to && to < file->source->size && text[to - 1] != '\n' && text[to - 1] != '\r')
        to--;
    return (Span){file->path, (uint32_t)(start - text), to};
}

static Spans skipped_in(Analysis *a, const AnalysedFile *file, const Inclusion *inclusion)
{
    Spans spans = {0};
    FOR_ARRAY (i, &a->observer.sightings) {
        const Sighting *sighting = &a->observer.sightings.items[i];
        uint32_t from = sighting->location - inclusion->start;
        if (sighting->kind != SIGHTING_INACTIVE || from > file->source->size)
            continue;
        Span span = skipped_lines(file, from, sighting->other - inclusion->start);
        if (span.start < span.end)
            ARRAY_PUSH(a->arena, &spans, span);
    }
    return spans;
}

static Spans intersect(Arena *arena, Spans x, Spans y)
{
    Spans both = {0};
    for (uint32_t i = 0, j = 0; i < x.count && j < y.count;) {
        Span span = {x.items[i].path, MAXIMUM(x.items[i].start, y.items[j].start),
                     MINIMUM(x.items[i].end, y.items[j].end)};
        if (span.start < span.end)
            ARRAY_PUSH(arena, &both, span);
        if (x.items[i].end == span.end)
            i++;
        else
            j++;
    }
    return both;
}

Spans file_inactive_text(Analysis *a, const AnalysedFile *file)
{
    Spans spans = {0};
    ARRAY_PUSH(a->arena, &spans, (Span){file->path, 0, file->source->size});
    const Sources *sources = a->context->sources;
    for (uint32_t i = 0; spans.count && i < sources->inclusions.count; i++) {
        if (file_of(a, sources->inclusions.items[i]) == file)
            spans = intersect(a->arena, spans, skipped_in(a, file, sources->inclusions.items[i]));
    }
    return spans;
}
