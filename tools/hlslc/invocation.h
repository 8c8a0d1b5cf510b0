/* The program's own flags, which it takes out of its command line. */
#ifndef HLSLC_TOOLS_HLSLC_INVOCATION_H
#define HLSLC_TOOLS_HLSLC_INVOCATION_H

#include "tools/hlslc/job.h"

typedef struct Invocation {
    Strings arguments; /* those for the compiler */
    Strings appended;  /* those that follow each job's own, as they are */
    const char *list_path, *depfile_path;
    unsigned thread_count;
    bool force, watch;
    bool is_dxc; /* the program is called by that name */
} Invocation;

/* `arguments` starts with the program's name, and ends with NULL. Reports a misuse, and then returns false. */
bool invocation_read(Arena *arena, Invocation *invocation, char **arguments);

#endif
