/* Tells which failed jobs were stopped by the same errors in included files. */
#ifndef HLSLC_TOOLS_HLSLC_SHARED_ERRORS_H
#define HLSLC_TOOLS_HLSLC_SHARED_ERRORS_H

#include "api/hlslc.h"
#include "support/text.h"

/* Text that is equal for such results. NULL unless the result has errors, and all of them lie in includes. */
const char *shared_errors_key(Arena *arena, const hlslc_result *result);

#endif
