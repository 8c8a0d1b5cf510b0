/* The protocol's common values, to and from JSON. */
#ifndef HLSLC_TOOLS_LSP_VALUES_H
#define HLSLC_TOOLS_LSP_VALUES_H

#include "tools/lsp/sources.h"

/* A byte that is not UTF-8 is taken for Latin-1, in which some files have their comments. */
json_t *value_of_text(const char *text);

json_t *value_of_uri(Task *task, const Source *source);
json_t *value_of_range(Task *task, Span span);
json_t *value_of_location(Task *task, Span span);

/* Follows a path such as "textDocument.uri". NULL if nothing is there. */
json_t *value_at(json_t *object, const char *path);

/* False if the value is not a position. */
bool value_read_position(json_t *value, LineColumn *position);

#endif
