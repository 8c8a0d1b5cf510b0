/* The open documents, and the client's edits to them. */
#include "tools/lsp/values.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_DOCUMENT = 256 << 20 };

Document *document_at(const Server *server, const char *path)
{
    FOR_LIST (Document, document, server->documents) {
        if (!strcmp(document->path, path))
            return document;
    }
    return NULL;
}

bool document_is_job_list(const Document *document)
{
    return !strcmp(path_file_name(document->path), JOB_LIST_NAME);
}

void document_free(Document *document)
{
    inputs_clear(&document->checked);
    inputs_clear(&document->own_inputs);
    free(document->text);
    free(document);
}

static void unlink_document(Server *server, const Document *document)
{
    Document **link = &server->documents;
    while (*link != document)
        link = &(*link)->next;
    *link = document->next;
}

/* The open document that the message names, or NULL. */
static Document *named_document(Task *task)
{
    const char *uri = json_string_value(value_at(task->params, "textDocument.uri"));
    return uri ? document_at(task->server, path_of_uri(&task->arena, uri)) : NULL;
}

/* Puts the string in place of the bytes from `start` to `end`. */
static void replace_text(Task *task, Document *document, uint32_t start, uint32_t end, const json_t *string)
{
    size_t length = json_string_length(string), size = document->size - (end - start) + length;
    if (size > LARGEST_DOCUMENT)
        longjmp(task->server->on_exhausted, ARENA_EXHAUSTED);
    char *text = task_allocate(task, size + 1);
    const char *old = document->text ? document->text : "";
    memcpy(text, old, start);
    memcpy(text + start, json_string_value(string), length);
    memcpy(text + start + length, old + end, document->size - end + 1);
    free(document->text);
    document->text = text;
    document->size = (uint32_t)size;
}

static void mark_edited(Task *task, Document *document)
{
    Server *server = task->server;
    unlink_document(server, document);
    document->next = server->documents;
    server->documents = document;
    document->version = json_integer_value(value_at(task->params, "textDocument.version"));
    document->edit = ++server->edits;
    server->needs_check = true;
}

static Document *add_document(Task *task, const char *uri)
{
    const char *path = path_of_uri(&task->arena, uri);
    size_t uri_size = strlen(uri) + 1, path_size = strlen(path) + 1;
    Document *document = task_allocate(task, sizeof(Document) + uri_size + path_size);
    char *room = (char *)(document + 1);
    *document = (Document){task->server->documents, memcpy(room, uri, uri_size),
                           .path = memcpy(room + uri_size, path, path_size)};
    task->server->documents = document;
    return document;
}

json_t *handle_open(Task *task)
{
    const char *uri = json_string_value(value_at(task->params, "textDocument.uri"));
    const json_t *text = value_at(task->params, "textDocument.text");
    if (!uri || !json_is_string(text))
        return task_fail(task, ERROR_INVALID_PARAMS, "the document needs a uri and a text");
    Document *document = named_document(task);
    if (!document)
        document = add_document(task, uri);
    mark_edited(task, document);
    replace_text(task, document, 0, document->size, text);
    return NULL;
}

static bool apply_change(Task *task, Document *document, json_t *change)
{
    const json_t *text = value_at(change, "text"), *range = value_at(change, "range");
    uint32_t start = 0, end = document->size;
    if (range && !json_is_null(range)) {
        LineColumn first, last;
        if (!value_read_position(value_at(change, "range.start"), &first) ||
            !value_read_position(value_at(change, "range.end"), &last))
            return false;
        start = position_to_offset(document->text, document->size, first, task->server->client.encoding);
        end = position_to_offset(document->text, document->size, last, task->server->client.encoding);
    }
    if (!json_is_string(text) || start > end)
        return false;
    replace_text(task, document, start, end, text);
    return true;
}

json_t *handle_change(Task *task)
{
    Document *document = named_document(task);
    if (!document)
        return task_fail(task, ERROR_INVALID_PARAMS, "the document is not open");
    mark_edited(task, document);
    json_t *changes = value_at(task->params, "contentChanges");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        if (!apply_change(task, document, json_array_get(changes, i)))
            return task_fail(task, ERROR_INVALID_PARAMS,
                             "a change needs a text, and a range that runs forward or none");
    }
    return NULL;
}

json_t *handle_close(Task *task)
{
    Document *document = named_document(task);
    if (!document)
        return task_fail(task, ERROR_INVALID_PARAMS, "the document is not open");
    transport_notify("textDocument/publishDiagnostics", json_pack("{ss s[]}", "uri", document->uri, "diagnostics"));
    unlink_document(task->server, document);
    document_free(document);
    task->server->needs_check = true;
    return NULL;
}

/* Stamps tell which files those are. */
json_t *handle_files_changed(Task *task)
{
    FOR_LIST (Document, document, task->server->documents)
        document->has_sought_host = false;
    task->server->needs_check = true;
    return NULL;
}
