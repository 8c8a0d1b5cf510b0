/* Running the front end with an observer, and guarding the queries against its fatal errors. */
#include "api/analysis/state.h"
#include "api/front.h"

#include <stdlib.h>

static void run_front_end(Analysis *a)
{
    Compilation *compilation = &a->compilation;
    if (setjmp(a->context->bail))
        return;
    command_parse(a->arena, &compilation->command, &compilation->request);
    if (compilation->command.failed || !compilation->command.compiles)
        return;
    compilation_open_source(compilation);
    front_check(a->context, NULL);
    a->is_finished = true;
}

/* A cbuffer's name lies in no scope. */
static void sight_buffers(Analysis *a)
{
    const Program *program = a->observer.program;
    for (uint32_t i = 0; program && i < program->uniforms.count; i++) {
        Variable *buffer = program->uniforms.items[i];
        const Declared *declared = &buffer->declared;
        if (buffer->storage != STORAGE_BUFFER)
            continue;
        Symbol symbol = {.name = declared->name, .location = declared->location, .kind = SYMBOL_VARIABLE};
        symbol.variable = buffer;
        OBSERVE(a->context, SIGHTING_DECLARATION, declared->location, declared->name,
                .symbol = arena_copy(a->arena, &symbol, sizeof symbol));
    }
}

static bool finish(Analysis *a, const AnalysisRequest *request)
{
    if (setjmp(a->context->bail))
        return false;
    sight_buffers(a);
    files_identify(a, request);
    a->first_size = a->arena->reserved;
    return true;
}

Analysis *analysis_create(const AnalysisRequest *request)
{
    Analysis *a = calloc(1, sizeof *a);
    if (!a)
        return NULL;
    a->compilation.request = request->compile;
    a->compilation.request.cache = NULL;
    a->context = &a->compilation.context;
    a->arena = &a->context->arena;
    context_init(a->context, &a->compilation.command.options);
    a->context->observer = &a->observer;
    run_front_end(a);
    if (finish(a, request))
        return a;
    analysis_free(a);
    return NULL;
}

void analysis_free(Analysis *analysis)
{
    if (analysis)
        arena_free(analysis->arena);
    free(analysis);
}

uint32_t analysis_error_count(const Analysis *analysis)
{
    return analysis->context->error_count;
}

bool analysis_is_partial(const Analysis *analysis)
{
    return !analysis->is_finished || analysis->observer.has_skipped_code || analysis->context->lacks_include;
}

bool analysis_is_bloated(const Analysis *analysis)
{
    enum { GROWTH_ALLOWED = 16 << 20 };
    return analysis->arena->reserved > 2 * analysis->first_size + GROWTH_ALLOWED; /* lexemes may double it */
}

Spans analysis_definitions(Analysis *analysis, Cursor cursor)
{
    if (setjmp(analysis->context->bail))
        return (Spans){0};
    return find_definitions(analysis, cursor);
}

Hover analysis_hover(Analysis *analysis, Cursor cursor)
{
    if (setjmp(analysis->context->bail))
        return (Hover){0};
    return find_hover(analysis, cursor);
}

Subject analysis_subject(Analysis *analysis, Cursor cursor)
{
    if (setjmp(analysis->context->bail))
        return (Subject){0};
    return find_subject(analysis, cursor);
}

Mentions analysis_mentions(Analysis *analysis, const Subject *subject)
{
    if (setjmp(analysis->context->bail)) {
        analysis->is_finished = false;
        return (Mentions){0};
    }
    return find_mentions(analysis, subject);
}

CallHelp analysis_call_help(Analysis *analysis, Cursor cursor)
{
    if (setjmp(analysis->context->bail))
        return (CallHelp){0};
    return find_call_help(analysis, cursor);
}

Outline analysis_outline(Analysis *analysis, const char *path)
{
    if (setjmp(analysis->context->bail))
        return (Outline){0};
    AnalysedFile *file = file_named(analysis, path);
    return file ? find_outline(analysis, file) : (Outline){0};
}

Spans analysis_inactive_text(Analysis *analysis, const char *path)
{
    if (setjmp(analysis->context->bail))
        return (Spans){0};
    const AnalysedFile *file = file_named(analysis, path);
    return file ? file_inactive_text(analysis, file) : (Spans){0};
}
