/* Which files each job of a list last read and wrote, and how they looked then. Losing a ledger only costs time. */
#ifndef HLSLC_TOOLS_HLSLC_LEDGER_H
#define HLSLC_TOOLS_HLSLC_LEDGER_H

#include "tools/hlslc/stamps.h"

typedef struct Ledger {
    Stamps *stamps;
    const char *path;
    NameTable jobs;  /* the keys of the last run */
    Strings records; /* by the id of the key: its files */
    Text next;       /* what this run leaves for the next */
} Ledger;

/* With `forget`, no job is up to date. */
void ledger_open(Ledger *ledger, Stamps *stamps, const char *path, bool forget);

/* Whether a job with these arguments succeeded last time, and none of its files has changed. Keeps its record if so. */
bool ledger_keep_if_current(Ledger *ledger, const Strings *arguments, Strings *outputs);

/* Records a job that has succeeded and written its files. */
void ledger_add(Ledger *ledger, const Strings *arguments, const hlslc_result *result);

void ledger_save(Ledger *ledger);

#endif
