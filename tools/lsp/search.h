/* Finding the mentions of one thing in every job that can see it. */
#ifndef HLSLC_TOOLS_LSP_SEARCH_H
#define HLSLC_TOOLS_LSP_SEARCH_H

#include "tools/lsp/target.h"

typedef ARRAY(const Unit *) Units;

typedef struct Search {
    Task *task;
    Subject subject;
    ARRAY(Mention) mentions; /* one for each token, with what all jobs have seen it mean */
    WordMap by_place;        /* one more than the index of each */
    WordMap files;           /* of SearchedFile, by path */
    Units visited;
    const char *flag;    /* as in Mentions */
    const Unit *partial; /* a job that could not be read whole, or NULL */
    uint32_t error_count;
} Search;

/* Starts a search. The subject is copied. */
Search search_begin(Task *task, const Subject *subject);

/* Adds what one job's analysis finds. */
void search_visit(Search *search, const Unit *unit, Analysis *analysis);
void search_analyse(Search *search, const Unit *unit);

/* Goes on from the jobs that have been visited to the others: those of the job lists and of the open documents, and
 * the shaders in the folder that no job reads. Unless it `is_exhaustive`, it passes over a job whose files have all
 * been searched as part of others. */
void search_spread(Search *search, const Source *start, bool is_exhaustive);

/* Ends a search, and puts the mentions in order. */
void search_finish(Search *search);

/* folders.c: the shaders and headers around the file, the shaders first. */
SourceList folder_shaders(Task *task, const Source *source);

#endif
