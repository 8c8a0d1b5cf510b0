/* Which files each job of a list last read and wrote, and how they looked then. Losing a ledger only costs time. */
#ifndef HLSLC_TOOLS_HLSLC_LEDGER_H
#define HLSLC_TOOLS_HLSLC_LEDGER_H

#include "tools/hlslc/stamps.h"

typedef struct JobFiles {
    StampedFiles inputs; /* with those that were looked for in vain */
    StampedFiles outputs;
} JobFiles;

typedef struct LedgerFile {
    const char *stamp, *path;
    StampedFile *now; /* NULL until a job asks */
    bool changed;
} LedgerFile;

typedef struct LedgerKey {
    const Name *name;
    bool uses_input;         /* standard input has no stamp */
    bool uses_response_file; /* so equal arguments may mean other flags */
} LedgerKey;

typedef struct Ledger {
    Stamps *stamps;
    const char *path, *format;
    ARRAY(LedgerFile) files; /* of the last run */
    NameTable jobs;          /* the keys of the last run */
    Strings records;         /* by the id of the key: its files' numbers */
    Text next;               /* the jobs that this run leaves for the next */
} Ledger;

/* With `forget`, no job is up to date. */
void ledger_open(Ledger *ledger, Stamps *stamps, const char *path, bool forget);

/* What stands for a job in the calls below. */
LedgerKey ledger_key(Ledger *ledger, const Strings *arguments);

/* Whether the job succeeded last time, and none of its files has changed. Fills `files` if so. */
bool ledger_is_current(Ledger *ledger, LedgerKey key, JobFiles *files);

/* The path of the first file that the job wrote last time, if its outputs have not changed since; else NULL. */
const char *ledger_earlier_output(Ledger *ledger, LedgerKey key);

/* Records a job whose outputs are up to date. */
void ledger_add(Ledger *ledger, LedgerKey key, const JobFiles *files);

void ledger_save(Ledger *ledger);

#endif
