/* Reading the diagnostics of a compilation, as data or as text. Neither call allocates from the context's arena or
 * jumps, so both work after a fatal error and after the arena is exhausted. */
#ifndef HLSLC_SUPPORT_DIAGNOSTICS_REPORT_H
#define HLSLC_SUPPORT_DIAGNOSTICS_REPORT_H

#include "support/context.h"

typedef enum Severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

/* A place in the chain of #include lines that led to a file. */
typedef struct IncludeStep {
    const struct IncludeStep *next; /* towards the included file */
    const char *path;
    uint32_t line;
} IncludeStep;

/* A note belongs to the error or warning before it. */
typedef struct Diagnostic {
    struct Diagnostic *next;
    Severity severity;
    bool fatal;
    const char *message;
    const char *warning_name;          /* or NULL; also set on a warning that was made an error */
    const char *path;                  /* NULL when it concerns no place */
    uint32_t line, column;             /* from 1; 0 when it concerns no place */
    uint32_t first_column, end_column; /* the underlined bytes of that line, the end excluded; equal for none */
    const char *source_line;           /* not terminated; or NULL */
    uint32_t source_line_length;
    const IncludeStep *included_from;
    uint32_t section;
} Diagnostic;

/* The first of the list, or NULL. Everything in it lives as long as the context's arena. */
const Diagnostic *diag_list(const Context *context);

typedef enum DiagnosticFormat { DIAGNOSTICS_CLANG, DIAGNOSTICS_MSVC, DIAGNOSTICS_JSON } DiagnosticFormat;

/* Appends the list to `output`, which grows in `arena`. An empty list gives no text, except in JSON. A caller may
 * render diagnostics of its own: only `severity` and `message` must be set. */
void diag_render(Arena *arena, Text *output, const Diagnostic *list, DiagnosticFormat format, bool colour);

#endif
