/* The loop: one message at a time, on one thread. Diagnostics wait while more messages do, so a burst of edits is
 * checked once. The document that was edited last gets them before any request is answered; the others, which may be
 * many after an edit of a header, hold up only the requests that search all jobs. */
#include "support/platform.h"
#include "tools/lsp/units.h"
#include "tools/lsp/values.h"

#include <stdlib.h>
#include <string.h>

typedef json_t *Handler(Task *task);

typedef enum MethodKind { METHOD_NOTIFICATION, METHOD_REQUEST, METHOD_SEARCH } MethodKind;

typedef struct Method {
    const char *name;
    MethodKind kind;
    Handler *handler;
} Method;

static const Method methods[] = {
    {"initialize", METHOD_REQUEST, handle_initialize},
    {"initialized", METHOD_NOTIFICATION, handle_initialized},
    {"shutdown", METHOD_REQUEST, handle_shutdown},
    {"textDocument/didOpen", METHOD_NOTIFICATION, handle_open},
    {"textDocument/didChange", METHOD_NOTIFICATION, handle_change},
    {"textDocument/didClose", METHOD_NOTIFICATION, handle_close},
    {"textDocument/didSave", METHOD_NOTIFICATION, handle_files_changed},
    {"workspace/didChangeWatchedFiles", METHOD_NOTIFICATION, handle_files_changed},
    {"workspace/didChangeWorkspaceFolders", METHOD_NOTIFICATION, handle_folders_changed},
    {"textDocument/definition", METHOD_REQUEST, handle_definition},
    {"textDocument/references", METHOD_SEARCH, handle_references},
    {"textDocument/documentHighlight", METHOD_REQUEST, handle_highlight},
    {"textDocument/prepareRename", METHOD_REQUEST, handle_prepare_rename},
    {"textDocument/rename", METHOD_SEARCH, handle_rename},
    {"textDocument/hover", METHOD_REQUEST, handle_hover},
    {"textDocument/completion", METHOD_REQUEST, handle_completion},
    {"textDocument/signatureHelp", METHOD_REQUEST, handle_signature_help},
    {"textDocument/documentSymbol", METHOD_REQUEST, handle_document_symbols},
    {"textDocument/semanticTokens/full", METHOD_REQUEST, handle_semantic_tokens},
};

json_t *task_fail(Task *task, ErrorCode code, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&task->arena, &message, format, arguments);
    va_end(arguments);
    task->error_code = code;
    task->error = message.items;
    return NULL;
}

void *task_allocate(Task *task, size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        longjmp(task->server->on_exhausted, ARENA_EXHAUSTED);
    return memory;
}

static json_t *run_guarded(Task *task, Handler *handler)
{
    task->arena.on_exhausted = &task->server->on_exhausted;
    if (setjmp(task->server->on_exhausted)) {
        task->error_code = ERROR_INTERNAL;
        task->error = "out of memory";
        return NULL;
    }
    return handler(task);
}

/* `id` is NULL for a notification, whose failure can only be logged. */
static void run_task(Server *server, Handler *handler, json_t *params, json_t *id)
{
    enum { MESSAGE_TYPE_ERROR = 1 };
    Task task = {.server = server, .params = params};
    json_t *result = run_guarded(&task, handler);
    if (id && task.error)
        transport_refuse(id, task.error_code, task.error);
    else if (id)
        transport_answer(id, result);
    else if (task.error)
        transport_notify("window/logMessage",
                         json_pack("{si so}", "type", MESSAGE_TYPE_ERROR, "message", value_of_text(task.error)));
    arena_free(&task.arena);
}

/* A failure leaves `needs_check` clear, so that it is not tried again for ever. */
static json_t *check_while_idle(Task *task)
{
    bool has_more = true;
    do {
        task->server->needs_check = false;
        has_more = diagnostics_refresh_any(task);
    } while (has_more && !platform_input_is_waiting());
    task->server->needs_check = has_more;
    return NULL;
}

static json_t *check_all(Task *task)
{
    while (diagnostics_refresh_any(task))
        continue;
    task->server->needs_check = false;
    return NULL;
}

static json_t *check_latest(Task *task)
{
    while (task->server->documents && diagnostics_refresh(task, task->server->documents))
        task->server->needs_check = true; /* whatever has changed may concern the others too */
    return NULL;
}

static const Method *find_method(const char *name, bool is_request)
{
    for (size_t i = 0; i < COUNT(methods); i++) {
        if ((methods[i].kind != METHOD_NOTIFICATION) == is_request && !strcmp(methods[i].name, name))
            return &methods[i];
    }
    return NULL;
}

static void serve_request(Server *server, const char *name, json_t *params, json_t *id)
{
    const Method *method = find_method(name, true);
    bool starts = method && method->handler == handle_initialize;
    if (server->phase == PHASE_STARTING && !starts) {
        transport_refuse(id, ERROR_NOT_INITIALIZED, "the first request must be 'initialize'");
    } else if (server->phase == PHASE_SHUT_DOWN) {
        transport_refuse(id, ERROR_INVALID_REQUEST, "the server has been shut down");
    } else if (server->phase == PHASE_RUNNING && starts) {
        transport_refuse(id, ERROR_INVALID_REQUEST, "the server is initialized already");
    } else if (!method) {
        transport_refuse(id, ERROR_METHOD_NOT_FOUND, "hlslc-lsp has no such request");
    } else {
        run_task(server, method->kind == METHOD_SEARCH ? check_all : check_latest, NULL, NULL);
        run_task(server, method->handler, params, id);
        platform_return_freed_memory(); /* an analysis leaves holes of many megabytes */
    }
}

/* Returns false for `exit`. */
static bool serve(Server *server, json_t *message)
{
    json_t *id = json_object_get(message, "id"), *params = json_object_get(message, "params");
    const char *name = json_string_value(json_object_get(message, "method"));
    bool has_valid_id = json_is_string(id) || json_is_number(id);
    if (!name && id && (json_object_get(message, "result") || json_object_get(message, "error")))
        return true; /* an answer */
    if (!name || (id && !has_valid_id)) {
        transport_refuse(has_valid_id ? id : NULL, ERROR_INVALID_REQUEST,
                         "a message must be an object with a method, and any id a number or a string");
    } else if (id) {
        serve_request(server, name, params, id);
    } else if (server->phase == PHASE_RUNNING && find_method(name, false)) {
        run_task(server, find_method(name, false)->handler, params, NULL);
    }
    return !name || id || strcmp(name, "exit") != 0;
}

static void free_server(Server *server)
{
    for (Document *next; server->documents; server->documents = next) {
        next = server->documents->next;
        document_free(server->documents);
    }
    for (Project *next; server->projects; server->projects = next) {
        next = server->projects->next;
        project_free(server->projects);
    }
    analysis_free(server->analysis);
    inputs_clear(&server->analysis_inputs);
    hlslc_cache_free(server->cache);
    json_decref(server->client.roots);
}

int server_run(void)
{
    Server server = {.cache = hlslc_cache_create()};
    setvbuf(stdin, NULL, _IONBF, 0); /* so that what is waiting can be seen */
    for (bool goes_on = true; goes_on;) {
        if (server.needs_check && server.phase == PHASE_RUNNING && !platform_input_is_waiting())
            run_task(&server, check_while_idle, NULL, NULL);
        json_t *message = transport_receive();
        if (!message && server.phase == PHASE_RUNNING)
            run_task(&server, check_all, NULL, NULL);
        goes_on = message && serve(&server, message);
        json_decref(message);
    }
    free_server(&server);
    return server.phase == PHASE_SHUT_DOWN ? EXIT_SUCCESS : EXIT_FAILURE;
}
