/* URIs and paths. A path here is absolute, has forward slashes and no `.` or `..`, and any drive letter in lower case.
 * A URI that names no file, such as that of an unsaved buffer, is its own path. */
#ifndef HLSLC_TOOLS_LSP_PATHS_H
#define HLSLC_TOOLS_LSP_PATHS_H

#include "support/text.h"

const char *path_of_uri(Arena *arena, const char *uri);
const char *path_to_uri(Arena *arena, const char *path);

/* `folder` is empty or ends in a slash, and counts only if `name` is relative. */
const char *path_join(Arena *arena, const char *folder, const char *name);

/* Up to and with the last slash, and what follows it. */
const char *path_folder(Arena *arena, const char *path);
const char *path_file_name(const char *path);

bool path_is_absolute(const char *path);

#endif
