/* Files as one task sees them: an open document's text, or else what is on disk. */
#ifndef HLSLC_TOOLS_LSP_SOURCES_H
#define HLSLC_TOOLS_LSP_SOURCES_H

#include "tools/lsp/server.h"

/* There is one for each file, however many paths lead to it. */
typedef struct Source {
    const char *path;
    Document *document; /* or NULL */
    Stamp stamp;
    bool exists;
    bool has_mark;    /* the client's text starts with a byte-order mark, which `text` leaves out */
    const char *text; /* UTF-8; NULL until source_read */
    uint32_t size;
    TextIndex index;         /* empty until a position is needed */
    const struct Unit *unit; /* NULL until unit_of_source */
} Source;

typedef ARRAY(Source *) SourceList;

Source *source_at(Task *task, const char *path);

/* Whether the path leads to the source. Most paths are ruled out without asking the file system. */
bool source_is_at(Task *task, const Source *source, const char *path);

/* Returns the source. A file that is missing or cannot be read is empty, and no longer `exists`. */
Source *source_read(Task *task, Source *source);

/* The offset at which a line starts, or else the end. */
uint32_t source_line_start(Task *task, Source *source, uint32_t line);
LineColumn source_position_of(Task *task, Source *source, uint32_t offset);
uint32_t source_offset_of(Task *task, Source *source, LineColumn position);

/* For a task's tables that are keyed by text. */
WordMapValue *task_entry(Task *task, WordMap *map, const char *key);

void inputs_store(Task *task, Inputs *inputs, const char *key, const SourceList *sources);
bool inputs_are_current(Task *task, const Inputs *inputs, const char *key);
bool inputs_hold(Task *task, const Inputs *inputs, const Source *source);
void inputs_clear(Inputs *inputs);

#endif
