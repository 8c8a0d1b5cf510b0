/* Reporting errors, warnings and notes. Messages start in lower case and have no full stop. */
#ifndef HLSLC_SUPPORT_DIAGNOSTICS_H
#define HLSLC_SUPPORT_DIAGNOSTICS_H

#include "support/context.h"

typedef enum Warning {
#define WARNING(identifier, name, enabled) WARNING_##identifier,
#include "support/warnings.def"
#undef WARNING
    WARNING_COUNT
} Warning;

/* A second report of the same text at the same location is dropped, with its notes. */
void diag_error(Context *context, Location location, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_warning(Context *context, Warning warning, Location location, const char *format, ...) PRINTF_LIKE(4, 5);

/* Whether the warning would be shown at this location; lets callers skip the analysis behind it. */
bool diag_warning_enabled(Context *context, Warning warning, Location location);

/* The list is in order of sections, and within one in order of reporting. Each global declaration is a section, so
 * that what parsing and checking say of it stands together. */
void diag_enter_section(Context *context, uint32_t section);

/* Belongs to the latest error or warning, and is dropped if that was. */
void diag_note(Context *context, Location location, const char *format, ...) PRINTF_LIKE(3, 4);

/* Underlines from the token at `first` to the end of the token at `last`, in the latest diagnostic. */
void diag_range(Context *context, Location first, Location last);

/* Reports an error and jumps to context->bail. */
_Noreturn void diag_fatal(Context *context, Location location, const char *format, ...) PRINTF_LIKE(3, 4);

/* Fatal, except under -fsyntax-only, which serves editors and so checks as much as it can. */
#define diag_grave(context, ...)                                                                                       \
    ((context)->options->syntax_only ? diag_error(context, __VA_ARGS__) : diag_fatal(context, __VA_ARGS__))

typedef enum WarningAction {
    WARNING_ACTION_PUSH,
    WARNING_ACTION_POP,
    WARNING_ACTION_IGNORE,
    WARNING_ACTION_WARN,
    WARNING_ACTION_ERROR
} WarningAction;

/* Applies a `#pragma dxc diagnostic` to what follows `location`. Call in source order. An unknown name does nothing. */
void diag_pragma(Context *context, Location location, WarningAction action, const char *name);

/* Every warning that is shown, with its notes and ranges, and every pragma is logged, so that a header's can be had
 * again without reading it. */
typedef struct DiagnosticLog {
    const struct LogEntry *entries;
    uint32_t count;
    uint32_t last_section;
} DiagnosticLog;

uint32_t diag_log_size(const Context *context);
DiagnosticLog diag_log_since(Context *context, uint32_t first);
void diag_replay(Context *context, DiagnosticLog log);

#endif
