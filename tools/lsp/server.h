/* The state of the language server, and of one message.
 *
 * The server keeps little: the open documents, the job lists, the compiler's cache and the latest analysis. It is never
 * told what to invalidate. Whatever it has computed lists the files that it was made from, and is made again when one
 * of those has another stamp. */
#ifndef HLSLC_TOOLS_LSP_SERVER_H
#define HLSLC_TOOLS_LSP_SERVER_H

#include "api/analysis.h"
#include "support/word_map.h"
#include "tools/lsp/paths.h"
#include "tools/lsp/positions.h"
#include "tools/lsp/transport.h"

#define JOB_LIST_NAME "hlslc.jobs"

/* Differs between any two states of a file. It is all zero for a file that is not there. */
typedef struct Stamp {
    uint64_t edit; /* of an open document */
    uint64_t size, inode;
    int64_t modified;
} Stamp;

typedef struct Input {
    const char *path;
    Stamp stamp;
} Input;

/* The files that one job has read or has looked for. A zeroed one has never been filled. */
typedef struct Inputs {
    Input *items; /* one allocation, with the strings */
    uint32_t count;
    const char *key; /* the job's */
} Inputs;

typedef struct Document {
    struct Document *next;
    char *uri, *path, *text;
    uint32_t size;
    json_int_t version;
    uint64_t edit, checked_edit;
    Inputs checked;          /* by the compile whose diagnostics the client has */
    Inputs own_inputs;       /* when it is compiled by itself, without a line in a job list */
    const struct Unit *host; /* a listed job that was found to include it */
    bool has_sought_host;
    bool is_hosted; /* when last checked, it was part of another file's job */
    bool needs_16bit_types;
} Document;

typedef struct Client {
    Encoding encoding;
    bool reads_markdown, nests_symbols, takes_label_offsets, refreshes_tokens, watches_files;
    json_t *roots; /* the paths of the workspace's folders, each with a final slash */
} Client;

typedef enum Phase { PHASE_STARTING, PHASE_RUNNING, PHASE_SHUT_DOWN } Phase;

typedef struct Server {
    Phase phase;
    Client client;
    Document *documents; /* the one that was edited last comes first */
    struct Project *projects;
    uint64_t edits;
    bool needs_check; /* some document's diagnostics may be out of date */
    hlslc_cache *cache;
    Analysis *analysis;
    Inputs analysis_inputs;
    jmp_buf on_exhausted;
} Server;

/* The work for one message, or for one round of diagnostics. It sees each file in one state throughout. */
typedef struct Task {
    Server *server;
    Arena arena;
    WordMap sources, identities;
    bool knows_documents;
    json_t *params;
    ErrorCode error_code;
    const char *error; /* or NULL */
} Task;

/* Returns the process's exit status. */
int server_run(void);

/* Makes the request's answer an error. Returns NULL, for convenience. */
json_t *task_fail(Task *task, ErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4);

/* As malloc, but fails as an exhausted arena does. */
void *task_allocate(Task *task, size_t size);

/* ---- The handlers. One for a request returns its result, where NULL stands for null. ---- */

/* lifecycle.c */
json_t *handle_initialize(Task *task);
json_t *handle_initialized(Task *task);
json_t *handle_shutdown(Task *task);
json_t *handle_folders_changed(Task *task);

/* documents.c */
json_t *handle_open(Task *task);
json_t *handle_change(Task *task);
json_t *handle_close(Task *task);
json_t *handle_files_changed(Task *task);
Document *document_at(const Server *server, const char *path);
bool document_is_job_list(const Document *document);
void document_free(Document *document);

/* diagnostics.c: each checks one document whose diagnostics are out of date, or else returns false. A check may show
 * that the document belongs to another job, and leave it out of date. */
bool diagnostics_refresh(Task *task, Document *document);
bool diagnostics_refresh_any(Task *task);

/* queries.c */
json_t *handle_definition(Task *task);
json_t *handle_hover(Task *task);
json_t *handle_completion(Task *task);
json_t *handle_signature_help(Task *task);
json_t *handle_highlight(Task *task);

/* structure.c */
json_t *handle_document_symbols(Task *task);
json_t *handle_semantic_tokens(Task *task);

/* references.c */
json_t *handle_references(Task *task);

/* rename.c */
json_t *handle_prepare_rename(Task *task);
json_t *handle_rename(Task *task);

#endif
