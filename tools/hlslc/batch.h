/* --batch: running a list of jobs on several threads. */
#ifndef HLSLC_TOOLS_HLSLC_BATCH_H
#define HLSLC_TOOLS_HLSLC_BATCH_H

#include "tools/hlslc/stamps.h"

/* What the program's command line asks for. */
typedef struct Invocation {
    Strings arguments; /* those for the compiler */
    const char *list_path;
    unsigned thread_count;
    bool force, watch;
    bool is_dxc; /* the program is called by that name */
} Invocation;

/* Returns whether every job succeeded. Leaves in `stamps` each file that matters to a job. */
bool batch_run(const Invocation *invocation, Stamps *stamps);

#endif
