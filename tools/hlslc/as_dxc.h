/* What the program does under the name dxc, where a command without -spirv is meant for Direct3D. */
#ifndef HLSLC_TOOLS_HLSLC_AS_DXC_H
#define HLSLC_TOOLS_HLSLC_AS_DXC_H

#include "tools/hlslc/job.h"

#define REAL_DXC "dxc-real" PROGRAM_SUFFIX

/* Whether the path's last part is `name`, with or without .exe, in any letter case. */
bool is_program_named(const char *path, const char *name);

/* Becomes the real DXC, if that lies beside the program. Returns 0 if it does not, and else an errno value. */
int hand_over_to_dxc(Arena *arena, char **arguments);

#endif
