/* Remembers how each file looked when one run first asked. That tells both which jobs are up to date, and when
 * --watch must start another run. */
#ifndef HLSLC_TOOLS_HLSLC_STAMPS_H
#define HLSLC_TOOLS_HLSLC_STAMPS_H

#include "support/names.h"
#include "tools/hlslc/job.h"

/* One spelling of a path, whether or not a file is there. */
typedef struct StampedFile {
    const char *path;
    const char *stamp;   /* NULL until it has been looked at */
    uint32_t index;      /* in Stamps.files */
    struct Place *place; /* the batch's */
} StampedFile;

typedef ARRAY(StampedFile *) StampedFiles;

typedef struct Stamps {
    Arena *arena;
    NameTable paths;
    StampedFiles files; /* in the order of `paths` */
    int64_t started;    /* when the run began */
} Stamps;

Stamps stamps_start(Arena *arena);

StampedFile *stamps_file(Stamps *stamps, const char *path);

/* Returns text that changes whenever the file does. A file that has changed since the run began may have been read in
 * either state, so its stamp matches none that is taken later. */
const char *stamps_of_input(Stamps *stamps, StampedFile *file);

/* Stamps and appends each file that a compilation read or looked for. Returns whether the stamps vouch for what it
 * found, which they cannot for a device, or for a file that has come or gone meanwhile. */
bool stamps_of_inputs(Stamps *stamps, const hlslc_result *result, StampedFiles *inputs);

/* Whether a regular file was there when it was last looked at. */
bool stamps_found(const StampedFile *file);

/* Looks anew at a file that the run has written. Returns false if it is no regular file. */
bool stamps_renew(Stamps *stamps, StampedFile *file);

/* The stamp of the running program. */
const char *stamps_of_program(Arena *arena);

/* Returns once a file differs from its stamp. */
void stamps_wait_for_change(const Stamps *stamps);

#endif
