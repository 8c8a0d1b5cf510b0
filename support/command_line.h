/* Splitting text into arguments, for response files and job lists. */
#ifndef HLSLC_SUPPORT_COMMAND_LINE_H
#define HLSLC_SUPPORT_COMMAND_LINE_H

#include "support/options.h"

/* Returns the file's text as UTF-8 with no byte-order mark, or NULL with `error` set to an errno value. A zero
 * character, which would hide the rest, is EILSEQ. */
char *command_line_read_file(Arena *arena, const char *path, int *error);

/* White space separates arguments, except between double or single quotes. A backslash is an ordinary character unless
 * it leads up to a double quote, so Windows paths need no escaping. A line that starts with # is a comment. Returns
 * false if a quote is left open. */
bool command_line_split(Arena *arena, const char *text, Strings *arguments);

#endif
