/* Diagnostics come from an ordinary compile with the server's cache, in the compiler's JSON format. Each open document
 * is shown those of its job that lie in it, or that it leads to. */
#include "tools/lsp/units.h"
#include "tools/lsp/values.h"

#include <ctype.h>
#include <string.h>

enum { SEVERITY_OF_ERROR = 1, SEVERITY_OF_WARNING = 2 };

typedef struct Report {
    Task *task;
    const Unit *unit;
    Source *source; /* the document's */
} Report;

static uint32_t number_at(json_t *object, const char *path)
{
    return (uint32_t)json_integer_value(value_at(object, path));
}

static const char *message_of(json_t *diagnostic)
{
    return json_string_value(value_at(diagnostic, "message"));
}

static Span whole_line(Task *task, Source *source, uint32_t line)
{
    uint32_t start = source_line_start(task, source, line - 1);
    start += (uint32_t)strspn(source->text + start, " \t");
    return (Span){source->path, start, start + (uint32_t)strcspn(source->text + start, "\r\n")};
}

/* The word, the name of a file or else the character at the offset. */
static uint32_t token_end(const Source *source, uint32_t offset)
{
    const char *text = source->text + offset, *end = text;
    if (*text == '"' || (*text == '<' && text[strcspn(text, "> \r\n")] == '>')) {
        end += 1 + strcspn(text + 1, "\">\r\n");
        return (uint32_t)(end - source->text) + (*end == '"' || *end == '>');
    }
    while (isalnum((unsigned char)*end) || *end == '_' || *end & 0x80)
        end++;
    return (uint32_t)(end - source->text) + (end == text && !strchr("\r\n", *text));
}

/* Of a diagnostic, a note or a step among includes. The path is NULL if it lies in no file. */
static Span span_of(const Report *report, json_t *place)
{
    Task *task = report->task;
    const char *name = json_string_value(value_at(place, "file"));
    Source *source = name ? source_at(task, path_join(&task->arena, report->unit->folder, name)) : NULL;
    if (!source || !source_read(task, source)->exists)
        return (Span){0};
    if (!value_at(place, "column"))
        return whole_line(task, source, number_at(place, "line"));
    const json_t *range = value_at(place, "range");
    uint32_t line = source_line_start(task, source, number_at(place, "line") - 1);
    uint32_t caret = MINIMUM(line + number_at(place, "column") - 1, source->size);
    if (!range)
        return (Span){source->path, caret, token_end(source, caret)};
    return (Span){source->path, line + (uint32_t)json_integer_value(json_array_get(range, 0)) - 1,
                  line + (uint32_t)json_integer_value(json_array_get(range, 1)) - 1};
}

/* The last of the places that lies in the document. */
static Span span_in_document(const Report *report, const json_t *places)
{
    for (size_t i = json_array_size(places); i--;) {
        Span span = span_of(report, json_array_get(places, i));
        if (span.path == report->source->path)
            return span;
    }
    return (Span){0};
}

static json_t *create_diagnostic(Task *task, Span span, int severity, const char *message)
{
    return json_pack("{so si ss so}", "range", value_of_range(task, span), "severity", severity, "source", "hlslc",
                     "message", value_of_text(message));
}

static void add_related(Task *task, json_t *related, Span span, const char *message)
{
    json_array_append_new(related, json_pack("{so ss}", "location", value_of_location(task, span), "message", message));
}

/* Where the document shows a diagnostic that lies elsewhere: at the code that instantiates a template or calls a
 * function, or else at the #include. One with no place belongs to the job's source. */
static Span stand_in(const Report *report, json_t *diagnostic, Span own, bool is_error)
{
    bool is_source = source_is_at(report->task, report->source, report->unit->path);
    Span span = is_source ? span_in_document(report, value_at(diagnostic, "notes")) : (Span){0};
    if (!span.path && is_error)
        span = span_in_document(report, value_at(diagnostic, "included_from"));
    return !span.path && !own.path && is_source ? whole_line(report->task, report->source, 1) : span;
}

/* NULL if it does not concern the document. */
static json_t *convert(const Report *report, json_t *diagnostic)
{
    Task *task = report->task;
    bool is_error = !strcmp(json_string_value(value_at(diagnostic, "severity")), "error");
    Span own = span_of(report, diagnostic);
    Span span = own.path == report->source->path ? own : stand_in(report, diagnostic, own, is_error);
    if (!span.path)
        return NULL;
    const char *message = message_of(diagnostic);
    json_t *related = json_array(), *notes = value_at(diagnostic, "notes");
    if (own.path && own.path != span.path) {
        add_related(task, related, own, message);
        message =
            text_format(&task->arena, "in %s:%u: %s", path_file_name(own.path), number_at(diagnostic, "line"), message);
    }
    for (size_t i = 0; i < json_array_size(notes); i++) {
        Span place = span_of(report, json_array_get(notes, i));
        add_related(task, related, place.path ? place : span, message_of(json_array_get(notes, i)));
    }
    json_t *converted = create_diagnostic(task, span, is_error ? SEVERITY_OF_ERROR : SEVERITY_OF_WARNING, message);
    if (value_at(diagnostic, "warning"))
        json_object_set(converted, "code", value_at(diagnostic, "warning"));
    if (json_array_size(related))
        json_object_set(converted, "relatedInformation", related);
    json_decref(related);
    return converted;
}

static void publish(Task *task, const Source *source, json_t *diagnostics)
{
    json_t *params = json_pack("{so so}", "uri", value_of_uri(task, source), "diagnostics", diagnostics);
    if (source->document)
        json_object_set_new(params, "version", json_integer(source->document->version));
    transport_notify("textDocument/publishDiagnostics", params);
}

static void publish_found(const Report *report, const json_t *found)
{
    json_t *diagnostics = json_array();
    for (size_t i = 0; i < json_array_size(found); i++) {
        json_t *converted = convert(report, json_array_get(found, i));
        if (converted)
            json_array_append_new(diagnostics, converted);
    }
    publish(report->task, report->source, diagnostics);
}

static void publish_faults(Task *task, Project *project)
{
    Source *list = source_at(task, project->path);
    json_t *diagnostics = json_array();
    FOR_ARRAY (i, &project->faults) {
        ListFault fault = project->faults.items[i];
        json_array_append_new(
            diagnostics, create_diagnostic(task, whole_line(task, list, fault.line), SEVERITY_OF_ERROR, fault.message));
    }
    publish(task, list, diagnostics);
    project->has_new_faults = false;
}

/* With no job list to say so, a file that names 16-bit types gets them. */
static bool adopts_16bit_types(Task *task, const Unit *unit, const hlslc_result *result)
{
    Source *source = source_at(task, unit->path);
    if (unit->is_listed || !source->document || source->document->needs_16bit_types ||
        !strstr(hlslc_result_messages(result), "needs -enable-16bit-types"))
        return false;
    source->document->needs_16bit_types = true;
    source->unit = NULL;
    return true;
}

static void check(Task *task, Source *source, const Unit *unit)
{
    Document *document = source->document;
    Reading reading = {.task = task, .unit = unit};
    hlslc_result *result = unit_check(&reading);
    bool is_repeated = adopts_16bit_types(task, unit, result);
    json_t *messages = json_loads(hlslc_result_messages(result), 0, NULL);
    hlslc_result_free(result);
    document->is_hosted = !source_is_at(task, source, unit->path);
    bool has_let_go = document->is_hosted && inputs_hold(task, unit->inputs, source);
    inputs_store(task, unit->inputs, unit->key, &reading.sources);
    has_let_go &= !inputs_hold(task, unit->inputs, source);
    if (!is_repeated && !has_let_go) {
        publish_found(&(Report){task, unit, source}, value_at(messages, "diagnostics"));
        /* A client asks for the inactive text after each edit, and must be told when another file may change it. */
        if (task->server->client.refreshes_tokens && document->checked_edit == document->edit)
            transport_ask("workspace/semanticTokens/refresh", NULL);
        document->checked_edit = document->edit;
        inputs_store(task, &document->checked, unit->key, &reading.sources);
    }
    json_decref(messages);
}

bool diagnostics_refresh(Task *task, Document *document)
{
    Source *source = source_at(task, document->path);
    const Unit *unit = document_is_job_list(document) ? NULL : unit_for(task, source);
    if (!unit || inputs_are_current(task, &document->checked, unit->key))
        return false;
    check(task, source, unit);
    return true;
}

bool diagnostics_refresh_any(Task *task)
{
    FOR_LIST (Document, document, task->server->documents) {
        if (diagnostics_refresh(task, document))
            return true;
    }
    FOR_LIST (Project, project, task->server->projects) {
        project_refresh(task, project);
        if (project->has_new_faults)
            publish_faults(task, project);
    }
    return false;
}
