/* Remembers how each file looked when one run first asked. That tells both which jobs are up to date, and when
 * --watch must start another run. */
#ifndef HLSLC_TOOLS_HLSLC_STAMPS_H
#define HLSLC_TOOLS_HLSLC_STAMPS_H

#include "support/names.h"
#include "tools/hlslc/job.h"

typedef struct Stamps {
    Arena *arena;
    NameTable paths;
    Strings texts;   /* by the id of the path */
    int64_t started; /* when the run began */
} Stamps;

Stamps stamps_start(Arena *arena);

/* Returns text that changes whenever the file does. A file that has changed since the run began may have been read in
 * either state, so its stamp matches none that is taken later. */
const char *stamps_of_input(Stamps *stamps, const char *path);

/* Looks at a file that the run has just written. */
const char *stamps_of_output(Stamps *stamps, const char *path);

/* The stamp of the running program. */
const char *stamps_of_program(Arena *arena);

/* Compiles a failed job again to learn every path that it tries, since creating one of them may mend it. */
Strings stamps_paths_tried(Arena *arena, const Strings *arguments);

/* Returns once a file differs from its stamp. */
void stamps_wait_for_change(const Stamps *stamps);

#endif
