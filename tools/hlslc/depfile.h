/* --depfile: one rule that tells a build tool when to run a batch again. */
#ifndef HLSLC_TOOLS_HLSLC_DEPFILE_H
#define HLSLC_TOOLS_HLSLC_DEPFILE_H

#include "tools/hlslc/job.h"

/* The rule's target is the file itself. Reports a failure, and then returns false. */
bool depfile_write(Arena *arena, const char *path, const Strings *inputs);

#endif
