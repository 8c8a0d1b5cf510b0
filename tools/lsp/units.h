/* Jobs as the server runs them: which one a file belongs to, and compiling or analysing it from the task's sources. */
#ifndef HLSLC_TOOLS_LSP_UNITS_H
#define HLSLC_TOOLS_LSP_UNITS_H

#include "tools/lsp/sources.h"

/* A line of a job list, or the job that the server makes up for a file that has none. */
typedef struct Unit {
    const char *folder; /* that its relative paths start from */
    const char *name;   /* of its source, as it spells that */
    const char *path;   /* of its source */
    Strings flags;      /* less those that name outputs */
    const char *key;    /* equal for units that compile alike */
    Inputs *inputs;     /* as of its last run; NULL if they are not kept */
    bool is_listed;
} Unit;

/* ---- units.c ---- */

Unit unit_create(Arena *arena, const char *folder, const char *name, Strings flags);

/* Serves a compilation's files, and notes them. */
typedef struct Reading {
    Task *task;
    const Unit *unit;
    SourceList sources; /* also those that were looked for in vain */
} Reading;

/* The request points to `reading`. */
AnalysisRequest unit_request(Reading *reading);

/* Checks the unit. The result's messages are JSON. The caller frees it. */
hlslc_result *unit_check(Reading *reading);

/* Fills the unit's inputs, unless they are current. */
void unit_scan(Task *task, const Unit *unit);

/* The server keeps this analysis until another is asked for. NULL when memory runs out. */
Analysis *unit_analysis(Task *task, const Unit *unit);

/* ---- projects.c ---- */

typedef struct ListFault {
    uint32_t line; /* from 1 */
    const char *message;
} ListFault;

/* One job list. */
typedef struct Project {
    struct Project *next;
    char *path;
    Arena arena;
    Inputs inputs; /* the list and its response files */
    ARRAY(Unit) units;
    ARRAY(ListFault) faults;
    bool has_new_faults; /* or has lost those that the client shows */
} Project;

/* The list in the file's folder or the nearest above, as it is now; or NULL. */
Project *project_of(Task *task, const char *path);

/* Reads the list again if it has changed. */
void project_refresh(Task *task, Project *project);
void project_free(Project *project);

/* ---- hosts.c ---- */

/* The job that has the file as its source. */
const Unit *unit_of_source(Task *task, Source *source);

/* The job in which the file is checked: for a header, one that includes it. */
const Unit *unit_for(Task *task, Source *source);

#endif
