/* Writing files so that neither a failure nor an interrupt leaves a partial or a temporary one. */
#ifndef HLSLC_TOOLS_HLSLC_WRITING_H
#define HLSLC_TOOLS_HLSLC_WRITING_H

#include "support/platform.h"
#include "support/text.h"

/* From now on, an interrupt waits for the files that are being replaced. */
void writing_start(void);

/* Writes all of the planned files or, as far as the system allows, none. Returns 0, or an errno value with `failed` set
 * to the file's index. */
int writing_commit(Arena *arena, StagedFile *files, uint32_t count, uint32_t *failed);

/* The same for one file. */
int writing_replace(Arena *arena, const char *path, const Text *text);

#endif
