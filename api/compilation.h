/* One request while it runs. compile.c takes it through the steps that are declared here. */
#ifndef HLSLC_API_COMPILATION_H
#define HLSLC_API_COMPILATION_H

#include "api/result.h"
#include "codegen/codegen.h"

typedef struct Compilation {
    hlslc_request request;
    Command command;
    Context context;
    Arena closing_arena; /* for the diagnostics, which must come out even when the context's arena is exhausted */
    hlslc_result *result;
    struct Shelf *shelf; /* of the cache's headers; it may hold parts of all this, so it is left last */
    Generated generated;
    bool sources_ready;
    const char *late_error; /* one that concerns no place in the source */
} Compilation;

/* inputs.c */

void compilation_open_source(Compilation *compilation);

/* The files that have been read, with the response files. */
Strings compilation_dependencies(Compilation *compilation, Arena *arena);

/* The paths at which a file was looked for in vain. */
Strings compilation_missing_files(Compilation *compilation, Arena *arena);

/* overwrites.c */

/* Returns an error's text if an output would replace a file that was read, or another output; or else NULL. */
const char *compilation_find_overwrite(const Compilation *compilation, Arena *arena);

/* outputs.c */

void compilation_add_text(Compilation *compilation, hlslc_output_kind kind, const Text *text);
void compilation_add_module(Compilation *compilation);

/* Adds the outputs that are made from the module's words alone. */
void compilation_describe_module(Compilation *compilation, const uint32_t *words, size_t count);

void compilation_add_dependency_rule(Compilation *compilation);
void compilation_add_help(Compilation *compilation);

/* closing.c */

/* Settles the status, and adds what is reported even when the compilation has failed. */
void compilation_close(Compilation *compilation);

#endif
