/* Reading the list of jobs that --batch names, and expanding its permutations. */
#ifndef HLSLC_TOOLS_HLSLC_JOB_LIST_H
#define HLSLC_TOOLS_HLSLC_JOB_LIST_H

#include "tools/hlslc/job.h"

typedef struct Job {
    Strings arguments;
    uint32_t line;
    const char *choices; /* such as " with A=0 B=1", or empty */
    bool is_dxc;         /* its line starts with dxc, or names no compiler while the program is called so */
} Job;

typedef struct BadLine {
    uint32_t line;
    const char *fault;
} BadLine;

typedef struct JobList {
    ARRAY(Job) jobs;
    ARRAY(BadLine) bad_lines;
} JobList;

/* Every job starts with the `common` arguments. */
JobList job_list_parse(Arena *arena, const char *text, const Strings *common, bool is_dxc);

#endif
