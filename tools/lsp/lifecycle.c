/* The start and the end of a session: what the client can do, and what the server offers. */
#include "tools/lsp/units.h"
#include "tools/lsp/values.h"

#include <string.h>

static const char *const encoding_names[ENCODING_COUNT] = {
    [ENCODING_UTF16] = "utf-16", [ENCODING_UTF8] = "utf-8", [ENCODING_UTF32] = "utf-32"};

static const char capabilities[] = "{"
                                   "\"textDocumentSync\": {\"openClose\": true, \"change\": 2, \"save\": true},"
                                   "\"definitionProvider\": true,"
                                   "\"referencesProvider\": true,"
                                   "\"documentHighlightProvider\": true,"
                                   "\"renameProvider\": true,"
                                   "\"hoverProvider\": true,"
                                   "\"completionProvider\": {\"triggerCharacters\": [\".\", \":\", \"[\"]},"
                                   "\"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\"]},"
                                   "\"documentSymbolProvider\": true,"
                                   "\"semanticTokensProvider\": {\"full\": true,"
                                   "    \"legend\": {\"tokenTypes\": [\"comment\"], \"tokenModifiers\": []}},"
                                   "\"workspace\": {"
                                   "    \"workspaceFolders\": {\"supported\": true, \"changeNotifications\": true}}"
                                   "}";

/* The index among `known` of the first string in the list that is there, or 0. */
static size_t choose(const json_t *list, const char *const *known, size_t count)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *offered = json_string_value(json_array_get(list, i));
        for (size_t j = 0; offered && j < count; j++) {
            if (!strcmp(offered, known[j]))
                return j;
        }
    }
    return 0;
}

/* NULL if the value is no URI. */
static json_t *root_of_uri(Task *task, const json_t *uri)
{
    if (!json_is_string(uri))
        return NULL;
    const char *path = path_of_uri(&task->arena, json_string_value(uri));
    return json_string_nocheck(*path_file_name(path) ? text_format(&task->arena, "%s/", path) : path);
}

static void add_roots(Task *task, const json_t *folders)
{
    for (size_t i = 0; i < json_array_size(folders); i++)
        json_array_append_new(task->server->client.roots,
                              root_of_uri(task, value_at(json_array_get(folders, i), "uri")));
}

json_t *handle_initialize(Task *task)
{
    static const char *const formats[] = {"plaintext", "markdown"};
    if (!json_is_object(task->params))
        return task_fail(task, ERROR_INVALID_PARAMS, "'initialize' needs parameters");
    json_t *can = value_at(task->params, "capabilities"), *text = value_at(can, "textDocument");
    Client *client = &task->server->client;
    *client = (Client){
        .encoding = (Encoding)choose(value_at(can, "general.positionEncodings"), encoding_names, ENCODING_COUNT),
        .reads_markdown = choose(value_at(text, "hover.contentFormat"), formats, COUNT(formats)),
        .nests_symbols = json_is_true(value_at(text, "documentSymbol.hierarchicalDocumentSymbolSupport")),
        .takes_label_offsets =
            json_is_true(value_at(text, "signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport")),
        .refreshes_tokens = json_is_true(value_at(can, "workspace.semanticTokens.refreshSupport")),
        .watches_files = json_is_true(value_at(can, "workspace.didChangeWatchedFiles.dynamicRegistration")),
        .roots = json_array(),
    };
    add_roots(task, value_at(task->params, "workspaceFolders"));
    if (!json_array_size(client->roots))
        json_array_append_new(client->roots, root_of_uri(task, value_at(task->params, "rootUri")));
    task->server->phase = PHASE_RUNNING;

    json_t *offered = json_loads(capabilities, 0, NULL);
    json_object_set_new(offered, "positionEncoding", json_string(encoding_names[client->encoding]));
    if (json_is_true(value_at(text, "rename.prepareSupport")))
        json_object_set_new(offered, "renameProvider", json_pack("{sb}", "prepareProvider", true));
    return json_pack("{so s{ss ss}}", "capabilities", offered, "serverInfo", "name", "hlslc-lsp", "version",
                     hlslc_version());
}

/* Without this, a change on disk is noticed at the next edit, save or request. */
json_t *handle_initialized(Task *task)
{
    const char *method = "workspace/didChangeWatchedFiles";
    if (task->server->client.watches_files)
        transport_ask("client/registerCapability",
                      json_pack("{s[{ss ss s{s[{ss} {ss}]}}]}", "registrations", "id", method, "method", method,
                                "registerOptions", "watchers", "globPattern", "**/" JOB_LIST_NAME, "globPattern",
                                "**/*.{hlsl,hlsli,h,inc,fx,fxh,cginc,ush,rsp}"));
    return NULL;
}

json_t *handle_folders_changed(Task *task)
{
    json_t *roots = task->server->client.roots, *removed = value_at(task->params, "event.removed");
    for (size_t i = 0; i < json_array_size(removed); i++) {
        json_t *root = root_of_uri(task, value_at(json_array_get(removed, i), "uri"));
        for (size_t j = json_array_size(roots); j--;) {
            if (json_equal(root, json_array_get(roots, j)))
                json_array_remove(roots, j);
        }
        json_decref(root);
    }
    add_roots(task, value_at(task->params, "event.added"));
    return NULL;
}

json_t *handle_shutdown(Task *task)
{
    task->server->phase = PHASE_SHUT_DOWN;
    return NULL;
}
