/* Diagnostics as text, in Clang's form, in MSVC's, or as JSON. */
#include "support/diagnostics_report.h"

#include "support/encoding.h"
#include "support/json.h"

#include <string.h>

enum { TAB_WIDTH = 8, EXCERPT_WIDTH = 240 };

#define BOLD "\033[1m"
#define GREEN "\033[1;32m"
#define PLAIN "\033[0m"

static const struct {
    char name[8], colour[8];
} severities[] = {
    [SEVERITY_NOTE] = {"note", "\033[1;36m"},
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEVERITY_ERROR] = {"error", "\033[1;31m"},
};

typedef struct Renderer {
    Arena *arena;
    Text *output;
    bool msvc, colour;
} Renderer;

static void put(const Renderer *renderer, const char *text)
{
    text_put(renderer->arena, renderer->output, text);
}

static void set_colour(const Renderer *renderer, const char *code)
{
    if (renderer->colour)
        put(renderer, code);
}

/* Appends one character, or <XX> for a byte that a terminal must not see. Returns the bytes used. */
static size_t put_character(const Renderer *renderer, const char *text, size_t room, size_t *width)
{
    size_t size = encoding_read_utf8(text, room, NULL);
    unsigned char byte = (unsigned char)*text;
    if (size && byte >= ' ' && byte != 0x7f) {
        text_append(renderer->arena, renderer->output, text, size);
        *width = 1;
        return size;
    }
    text_printf(renderer->arena, renderer->output, "<%02X>", byte);
    *width = 4;
    return 1;
}

static void put_safely(const Renderer *renderer, const char *text)
{
    for (size_t room = strlen(text), width, used; room; text += used, room -= used) {
        used = 1;
        if (*text == '\n' || *text == '\t')
            text_append(renderer->arena, renderer->output, text, 1);
        else
            used = put_character(renderer, text, room, &width);
    }
}

/* Appends the source line, or the part of a long one around the caret, and the marks below it. */
static void put_excerpt(const Renderer *renderer, const Diagnostic *diagnostic)
{
    const char *line = diagnostic->source_line;
    size_t length = diagnostic->source_line_length, caret = MINIMUM(diagnostic->column - 1, length);
    size_t start = length > EXCERPT_WIDTH && caret > EXCERPT_WIDTH / 2 ? caret - EXCERPT_WIDTH / 2 : 0;
    size_t end = MINIMUM(length, start + EXCERPT_WIDTH), count = 0, width;
    char marks[(EXCERPT_WIDTH + 1) * TAB_WIDTH];
    if (start) {
        put(renderer, "...");
        memset(marks, ' ', count = 3);
    }
    for (size_t i = start, used; i < end; i += used, count += width) {
        used = 1;
        width = TAB_WIDTH - count % TAB_WIDTH;
        if (line[i] == '\t')
            text_append(renderer->arena, renderer->output, "        ", width);
        else
            used = put_character(renderer, line + i, length - i, &width);
        memset(marks + count, i + 1 >= diagnostic->first_column && i + 1 < diagnostic->end_column ? '~' : ' ', width);
        if (caret >= i && caret < i + used)
            marks[count] = '^';
    }
    if (caret == length)
        marks[count++] = '^';
    while (count && marks[count - 1] == ' ')
        count--;
    put(renderer, end < length ? "...\n" : "\n");
    set_colour(renderer, GREEN);
    text_append(renderer->arena, renderer->output, marks, count);
    set_colour(renderer, PLAIN);
    put(renderer, "\n");
}

static bool same_chain(const IncludeStep *a, const IncludeStep *b)
{
    for (; a && b; a = a->next, b = b->next) {
        if (a->line != b->line || strcmp(a->path, b->path) != 0)
            return false;
    }
    return a == b;
}

static void put_chain(const Renderer *renderer, const IncludeStep *chain)
{
    FOR_LIST (const IncludeStep, step, chain) {
        put(renderer, "In file included from ");
        put_safely(renderer, step->path);
        text_printf(renderer->arena, renderer->output, renderer->msvc ? "(%u):\n" : ":%u:\n", step->line);
    }
}

static void put_diagnostic(const Renderer *renderer, const Diagnostic *diagnostic)
{
    if (diagnostic->path) {
        set_colour(renderer, BOLD);
        put_safely(renderer, diagnostic->path);
        if (diagnostic->line)
            text_printf(renderer->arena, renderer->output, renderer->msvc ? "(%u,%u)" : ":%u:%u", diagnostic->line,
                        diagnostic->column);
        put(renderer, ": ");
    }
    set_colour(renderer, severities[diagnostic->severity].colour);
    text_printf(renderer->arena, renderer->output, "%s: ", severities[diagnostic->severity].name);
    set_colour(renderer, diagnostic->severity == SEVERITY_NOTE ? PLAIN : PLAIN BOLD);
    put_safely(renderer, diagnostic->message);
    if (diagnostic->warning_name)
        text_printf(renderer->arena, renderer->output, " [%s-W%s]",
                    diagnostic->severity == SEVERITY_ERROR ? "-Werror," : "", diagnostic->warning_name);
    set_colour(renderer, PLAIN);
    put(renderer, "\n");
    if (diagnostic->source_line)
        put_excerpt(renderer, diagnostic);
}

static void put_json_string(const Renderer *renderer, const char *key, const char *text)
{
    text_printf(renderer->arena, renderer->output, "\"%s\": ", key);
    json_put_string(renderer->arena, renderer->output, text);
}

/* Leaves the object open. */
static void put_json_fields(const Renderer *renderer, const Diagnostic *diagnostic)
{
    text_printf(renderer->arena, renderer->output, "{\"severity\": \"%s\", ", severities[diagnostic->severity].name);
    put_json_string(renderer, "message", diagnostic->message);
    if (diagnostic->warning_name)
        text_printf(renderer->arena, renderer->output, ", \"warning\": \"%s\"", diagnostic->warning_name);
    if (!diagnostic->path)
        return;
    put(renderer, ", ");
    put_json_string(renderer, "file", diagnostic->path);
    text_printf(renderer->arena, renderer->output, ", \"line\": %u, \"column\": %u", diagnostic->line,
                diagnostic->column);
    if (diagnostic->first_column != diagnostic->end_column)
        text_printf(renderer->arena, renderer->output, ", \"range\": [%u, %u]", diagnostic->first_column,
                    diagnostic->end_column);
    FOR_LIST (const IncludeStep, step, diagnostic->included_from) {
        put(renderer, step == diagnostic->included_from ? ", \"included_from\": [{" : ", {");
        put_json_string(renderer, "file", step->path);
        text_printf(renderer->arena, renderer->output, ", \"line\": %u}%s", step->line, step->next ? "" : "]");
    }
}

/* One line, so that the reports of several jobs can share a stream. */
static void put_json(const Renderer *renderer, const Diagnostic *list)
{
    put(renderer, "{\"version\": 1, \"diagnostics\": [");
    while (list) {
        put_json_fields(renderer, list);
        put(renderer, ", \"notes\": [");
        const char *separator = "";
        for (list = list->next; list && list->severity == SEVERITY_NOTE; list = list->next, separator = ", ") {
            put(renderer, separator);
            put_json_fields(renderer, list);
            put(renderer, "}");
        }
        put(renderer, list ? "]}, " : "]}");
    }
    put(renderer, "]}\n");
}

void diag_render(Arena *arena, Text *output, const Diagnostic *list, DiagnosticFormat format, bool colour)
{
    Renderer renderer = {arena, output, format == DIAGNOSTICS_MSVC, colour};
    if (format == DIAGNOSTICS_JSON) {
        put_json(&renderer, list);
        return;
    }
    const IncludeStep *shown = NULL;
    FOR_LIST (const Diagnostic, diagnostic, list) {
        if (diagnostic->severity != SEVERITY_NOTE && !same_chain(shown, diagnostic->included_from))
            put_chain(&renderer, shown = diagnostic->included_from);
        put_diagnostic(&renderer, diagnostic);
    }
}
