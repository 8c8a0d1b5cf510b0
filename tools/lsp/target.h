/* What a request is about: a file, perhaps a place in it, and the job in which it is checked. */
#ifndef HLSLC_TOOLS_LSP_TARGET_H
#define HLSLC_TOOLS_LSP_TARGET_H

#include "tools/lsp/units.h"
#include "tools/lsp/values.h"

typedef struct Target {
    Source *source;
    Cursor cursor;
    const Unit *unit;
    Analysis *analysis; /* the server's */
} Target;

enum { WITH_POSITION = 1 << 0, WITH_ANALYSIS = 1 << 1 };

/* Returns false after failing the task. The file need not be open. */
bool target_read(Task *task, unsigned parts, Target *target);

#endif
