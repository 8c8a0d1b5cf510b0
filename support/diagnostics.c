/* Collects diagnostics. Each is resolved to a file, line and column as it is reported, so that reading the list needs
 * neither the sources nor more memory. */
#include "support/diagnostics.h"

#include "support/diagnostics_policy.h"
#include "support/diagnostics_report.h"
#include "support/source_map.h"

#include <string.h>

enum { ERROR_LIMIT = 50, WARNING_LIMIT = 1000, CHAIN_NOTE_LIMIT = 8 };

typedef enum LogKind { LOG_WARNING, LOG_NOTE, LOG_RANGE, LOG_PRAGMA } LogKind;

typedef struct LogEntry {
    LogKind kind;
    Location location;
    const char *text;
    union {
        Warning warning;
        Location last;
        WarningAction action;
    };
    uint32_t section;
} LogEntry;

typedef struct Diagnostics {
    Diagnostic *first, *last;
    Diagnostic *latest;     /* what diag_range underlines; NULL if it was dropped */
    Diagnostic *note_place; /* what the next note follows; NULL to drop it */
    Location latest_location;
    uint32_t warning_count, section;
    WordMap reported;
    WarningPolicy policy;
    ARRAY(LogEntry) log;
} Diagnostics;

static Diagnostics *diagnostics_of(Context *context)
{
    if (!context->diagnostics) {
        context->diagnostics = ARENA_NEW(&context->arena, Diagnostics);
        warning_policy_init(&context->diagnostics->policy, context->options);
    }
    return context->diagnostics;
}

static void add_to_log(Context *context, LogEntry entry)
{
    entry.section = context->diagnostics->section;
    ARRAY_PUSH(&context->arena, &context->diagnostics->log, entry);
}

static const IncludeStep *include_chain(Context *context, const Inclusion *inclusion)
{
    const IncludeStep *chain = NULL;
    for (; inclusion->includer; inclusion = inclusion->includer) {
        SourcePosition position = source_position(context, inclusion->included_at);
        IncludeStep step = {chain, position.path, position.line};
        chain = arena_copy(&context->arena, &step, sizeof step);
    }
    return chain;
}

static void locate(Context *context, Diagnostic *diagnostic, Location location)
{
    SourcePosition position = source_position(context, location);
    location = source_file_location(context, location);
    const Inclusion *inclusion = source_inclusion(context, location);
    const LoadedFile *file = inclusion->file;
    uint32_t index = source_line_index(context, inclusion->file, location - inclusion->start);
    uint32_t start = file->line_starts.items[index];
    uint32_t end = index + 1 < file->line_starts.count ? file->line_starts.items[index + 1] : file->file.size;
    while (end > start && (file->file.text[end - 1] == '\n' || file->file.text[end - 1] == '\r'))
        end--;
    diagnostic->path = position.path;
    diagnostic->line = position.line;
    diagnostic->column = position.column;
    diagnostic->source_line = file->file.text + start;
    diagnostic->source_line_length = end - start;
    diagnostic->included_from = include_chain(context, inclusion);
}

static Diagnostic *insert(Context *context, Diagnostic *after, Severity severity, Location location, const char *text)
{
    Diagnostics *diagnostics = context->diagnostics;
    Diagnostic *diagnostic = ARENA_NEW(&context->arena, Diagnostic);
    diagnostic->severity = severity;
    diagnostic->message = text;
    diagnostic->section = diagnostics->section;
    if (location)
        locate(context, diagnostic, location);
    Diagnostic **link = after ? &after->next : &diagnostics->first;
    diagnostic->next = *link;
    *link = diagnostic;
    if (!diagnostic->next)
        diagnostics->last = diagnostic;
    return diagnostic;
}

/* The notes run from the outermost macro inwards. Of a long chain, the innermost are kept. Returns the last note, or
 * the diagnostic itself. */
static Diagnostic *add_macro_notes(Context *context, Diagnostic *diagnostic, Location location)
{
    Diagnostic *last = diagnostic;
    for (unsigned count = 0; location >= FIRST_MACRO_LOCATION && count < CHAIN_NOTE_LIMIT; count++) {
        const Expansion *expansion = source_expansion(context, location);
        Diagnostic *note = insert(context, diagnostic, SEVERITY_NOTE, expansion->body + (location - expansion->start),
                                  text_format(&context->arena, "expanded from macro '%s'", expansion->macro->text));
        last = count ? last : note;
        location = expansion->used_at;
    }
    return last;
}

/* What a new report follows; NULL if it comes first. */
static Diagnostic *section_end(const Diagnostics *diagnostics)
{
    Diagnostic *end = NULL;
    for (Diagnostic *each = diagnostics->first; each && each->section <= diagnostics->section; each = each->next)
        end = each;
    return end;
}

static void drop(Diagnostics *diagnostics)
{
    diagnostics->latest = diagnostics->note_place = NULL;
}

static _Noreturn void stop_at_error_limit(Context *context)
{
    Diagnostic *last = context->diagnostics->last;
    insert(context, last, SEVERITY_ERROR, 0, "too many errors; stopping now")->fatal = true;
    longjmp(context->bail, CONTEXT_FATAL);
}

/* Returns NULL for a repeat. */
static PRINTF_LIKE(4, 0) Diagnostic *report(Context *context, Severity severity, Location location, const char *format,
                                            va_list arguments)
{
    Diagnostics *diagnostics = diagnostics_of(context);
    if (context->observer) { /* an analysis only counts the errors, so that no number of them stops it */
        context->error_count += severity == SEVERITY_ERROR;
        return NULL;
    }
    Text text = {0};
    text_vprintf(&context->arena, &text, format, arguments);
    if (location >= FIRST_MACRO_LOCATION && !source_expansion(context, location)->body)
        location = source_expansion(context, location)->used_at; /* see source_alias */
    uint32_t key[] = {location, severity, names_intern(&context->arena, &context->names, text.items, text.count)->id};
    drop(diagnostics);
    if (word_map_entry(&context->arena, &diagnostics->reported, key, COUNT(key))->number++)
        return NULL;
    if (severity == SEVERITY_WARNING)
        diagnostics->warning_count++;
    else if (context->error_count++ >= ERROR_LIMIT)
        stop_at_error_limit(context);
    diagnostics->latest = insert(context, section_end(diagnostics), severity, location, text.items);
    diagnostics->latest_location = location;
    diagnostics->note_place = add_macro_notes(context, diagnostics->latest, location);
    return diagnostics->latest;
}

void diag_error(Context *context, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(context, SEVERITY_ERROR, location, format, arguments);
    va_end(arguments);
}

void diag_fatal(Context *context, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = report(context, SEVERITY_ERROR, location, format, arguments);
    va_end(arguments);
    if (diagnostic)
        diagnostic->fatal = true;
    longjmp(context->bail, CONTEXT_FATAL);
}

/* SEVERITY_NOTE stands for a warning that is not shown. */
static Severity warning_severity(Context *context, Warning warning, Location location)
{
    Diagnostics *diagnostics = diagnostics_of(context);
    const WarningState *state = warning_policy_at(context, &diagnostics->policy, location);
    if (!state->enabled[warning] || context->options->no_warnings)
        return SEVERITY_NOTE;
    if (state->is_error[warning])
        return SEVERITY_ERROR;
    return diagnostics->warning_count < WARNING_LIMIT ? SEVERITY_WARNING : SEVERITY_NOTE;
}

bool diag_warning_enabled(Context *context, Warning warning, Location location)
{
    return warning_severity(context, warning, location) != SEVERITY_NOTE;
}

void diag_enter_section(Context *context, uint32_t section)
{
    diagnostics_of(context)->section = section;
}

void diag_warning(Context *context, Warning warning, Location location, const char *format, ...)
{
    Severity severity = warning_severity(context, warning, location);
    if (severity == SEVERITY_NOTE) {
        drop(context->diagnostics);
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *diagnostic = report(context, severity, location, format, arguments);
    va_end(arguments);
    if (!diagnostic)
        return;
    diagnostic->warning_name = warning_name(warning);
    add_to_log(context, (LogEntry){LOG_WARNING, location, diagnostic->message, .warning = warning});
}

void diag_note(Context *context, Location location, const char *format, ...)
{
    Diagnostics *diagnostics = diagnostics_of(context);
    diagnostics->latest = NULL;
    if (!diagnostics->note_place)
        return;
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&context->arena, &text, format, arguments);
    va_end(arguments);
    diagnostics->note_place = insert(context, diagnostics->note_place, SEVERITY_NOTE, location, text.items);
    diagnostics->latest = diagnostics->note_place;
    diagnostics->latest_location = location;
    add_to_log(context, (LogEntry){LOG_NOTE, location, .text = text.items});
}

static bool is_word_byte(char c)
{
    return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || (c & 0x80);
}

/* Close enough for an underline: a word, a number, a string, `++` or `--`, or else one byte. */
static uint32_t token_width(const char *text, uint32_t room)
{
    uint32_t width = 1;
    if (text[0] == '"') {
        while (width < room && text[width++] != '"')
            continue;
        return width;
    }
    if (text[0] == '+' || text[0] == '-')
        return 1 + (text[1] == text[0]);
    bool is_number = text[0] == '.' || (text[0] >= '0' && text[0] <= '9');
    while ((is_number || is_word_byte(text[0])) && width < room &&
           (is_word_byte(text[width]) || (is_number && text[width] == '.')))
        width++;
    return width;
}

void diag_range(Context *context, Location first, Location last)
{
    Diagnostic *diagnostic = diagnostics_of(context)->latest;
    if (!diagnostic || !diagnostic->source_line || !first || !last)
        return;
    add_to_log(context, (LogEntry){LOG_RANGE, first, .last = last});
    Location line = source_file_location(context, context->diagnostics->latest_location) - (diagnostic->column - 1);
    uint32_t length = diagnostic->source_line_length;
    first = source_file_location(context, first);
    last = source_file_location(context, last);
    if (first > last || last < line || first >= line + length)
        return;
    uint32_t start = first < line ? (uint32_t)strspn(diagnostic->source_line, " \t") : first - line;
    uint32_t end = last - line;
    end = end < length ? end + token_width(diagnostic->source_line + end, length - end) : length;
    diagnostic->first_column = MINIMUM(start, end) + 1;
    diagnostic->end_column = end + 1;
}

void diag_pragma(Context *context, Location location, WarningAction action, const char *name)
{
    warning_policy_apply(&context->arena, &diagnostics_of(context)->policy, location, action, name);
    add_to_log(context, (LogEntry){LOG_PRAGMA, location, name, .action = action});
}

uint32_t diag_log_size(const Context *context)
{
    return context->diagnostics ? context->diagnostics->log.count : 0;
}

DiagnosticLog diag_log_since(Context *context, uint32_t first)
{
    const Diagnostics *diagnostics = diagnostics_of(context);
    uint32_t count = diagnostics->log.count - first;
    return (DiagnosticLog){count ? diagnostics->log.items + first : NULL, count, diagnostics->section};
}

void diag_replay(Context *context, DiagnosticLog log)
{
    for (uint32_t i = 0; i < log.count; i++) {
        const LogEntry *entry = &log.entries[i];
        diag_enter_section(context, entry->section);
        switch (entry->kind) {
        case LOG_WARNING:
            diag_warning(context, entry->warning, entry->location, "%s", entry->text);
            break;
        case LOG_NOTE:
            diag_note(context, entry->location, "%s", entry->text);
            break;
        case LOG_RANGE:
            diag_range(context, entry->location, entry->last);
            break;
        case LOG_PRAGMA:
            diag_pragma(context, entry->location, entry->action, entry->text);
            break;
        }
    }
    diag_enter_section(context, log.last_section);
}

const Diagnostic *diag_list(const Context *context)
{
    return context->diagnostics ? context->diagnostics->first : NULL;
}
