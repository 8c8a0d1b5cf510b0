/* --batch: running a list of jobs on several threads. */
#ifndef HLSLC_TOOLS_HLSLC_BATCH_H
#define HLSLC_TOOLS_HLSLC_BATCH_H

#include "tools/hlslc/invocation.h"
#include "tools/hlslc/stamps.h"

/* Returns whether every job succeeded. Leaves in `stamps` each file that matters to a job, and in the cache no
 * file's contents. */
bool batch_run(const Invocation *invocation, hlslc_cache *cache, Stamps *stamps);

#endif
