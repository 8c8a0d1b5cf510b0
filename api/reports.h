/* The small text outputs of a compilation. Each function appends to `text`. */
#ifndef HLSLC_API_REPORTS_H
#define HLSLC_API_REPORTS_H

#include "api/command.h"

void report_c_array(Arena *arena, Text *text, const Command *command, const Words *words);

/* A rule that both Make and Ninja read, then an empty one for each path from the index `first_phony` on. Returns an
 * error's text if it cannot hold a path, or else NULL. */
const char *report_rule(Arena *arena, Text *text, const char *target, const Strings *paths, uint32_t first_phony);

void report_includes(Arena *arena, Text *text, const Context *context);
void report_times(Arena *arena, Text *text, const Context *context, bool ran_spirv_opt);

#endif
