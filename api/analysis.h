/* What an editor asks about a shader. An analysis is one run of the front end that notes what each name means and
 * outlives checking. It takes any text, however broken. This interface is internal, and serves hlslc-lsp.
 *
 * All that a query returns lives as long as its analysis. A query that runs into a limit returns nothing. */
#ifndef HLSLC_API_ANALYSIS_H
#define HLSLC_API_ANALYSIS_H

#include "api/hlslc.h"
#include "support/options.h"

typedef struct Analysis Analysis;

typedef struct AnalysisRequest {
    hlslc_request compile; /* with -fsyntax-only, and an include callback that also supplies the source */

    /* Turns a path that the callback was given into the one name by which queries know the file. */
    const char *(*identify)(void *include_user_data, const char *path);
} AnalysisRequest;

/* Returns NULL when memory runs out. The request is not used afterwards. */
Analysis *analysis_create(const AnalysisRequest *request);
void analysis_free(Analysis *analysis);

uint32_t analysis_error_count(const Analysis *analysis);

/* Whether some code was not read, or only in pieces: after a syntax error, a missing include or a fatal error. */
bool analysis_is_partial(const Analysis *analysis);

/* Whether queries have made it so much larger that it is better made again. */
bool analysis_is_bloated(const Analysis *analysis);

/* Offsets count the bytes of a file's text, as UTF-8 with no byte-order mark. */
typedef struct Cursor {
    const char *path;
    uint32_t offset;
} Cursor;

typedef struct Span {
    const char *path; /* NULL for nowhere */
    uint32_t start, end;
} Span;

typedef ARRAY(Span) Spans;

typedef enum NameKind {
    NAME_KIND_VARIABLE,
    NAME_KIND_CONSTANT,
    NAME_KIND_FIELD,
    NAME_KIND_FUNCTION,
    NAME_KIND_METHOD,
    NAME_KIND_TYPE,
    NAME_KIND_STRUCT,
    NAME_KIND_ENUM,
    NAME_KIND_ENUMERATOR,
    NAME_KIND_TEMPLATE_PARAMETER,
    NAME_KIND_NAMESPACE,
    NAME_KIND_BUFFER,
    NAME_KIND_MACRO,
    NAME_KIND_KEYWORD,
    NAME_KIND_COUNT
} NameKind;

/* ---- About one name ---- */

/* A name in a template or a macro may have several. */
Spans analysis_definitions(Analysis *analysis, Cursor cursor);

typedef struct Hover {
    Span word;
    Strings code;        /* declarations in HLSL; none if nothing is known */
    Strings facts;       /* sentences on bindings and layout */
    const char *comment; /* or NULL */
} Hover;

Hover analysis_hover(Analysis *analysis, Cursor cursor);

/* ---- The uses of one thing, over the analyses of several jobs ---- */

typedef enum SubjectKind {
    SUBJECT_NONE,
    SUBJECT_GLOBAL,
    SUBJECT_MEMBER,
    SUBJECT_LOCAL,
    SUBJECT_MACRO,
    SUBJECT_FILE,
    SUBJECT_BUILT_IN
} SubjectKind;

typedef struct Subject {
    SubjectKind kind;
    const char *name;
    Span word;          /* at the cursor */
    Spans declarations; /* by which another analysis finds the same thing; a macro is found by its name */
} Subject;

Subject analysis_subject(Analysis *analysis, Cursor cursor);

/* Bits: what a token with the subject's name has been seen to mean. With none, it lies in code that was not checked,
 * and could mean the subject. */
enum {
    MEANS_SUBJECT = 1 << 0,
    MEANS_OTHER = 1 << 1,
    MEANS_DECLARATION = 1 << 2, /* of the subject */
    MEANS_PASTED = 1 << 3       /* the token is not the name, but a macro that makes it with `##` */
};

typedef struct Mention {
    Span span;
    unsigned meanings;
} Mention;

typedef struct Mentions {
    ARRAY(Mention) list;
    const char *flag; /* of the command line, if that names the subject: "-D" or "-E" */
} Mentions;

Mentions analysis_mentions(Analysis *analysis, const Subject *subject);

/* ---- While typing ---- */

typedef struct Completion {
    const char *label;
    const char *detail; /* or NULL */
    NameKind kind;
    bool is_near; /* declared in a function or a struct */
} Completion;

typedef struct Completions {
    Analysis *analysis; /* which holds the list, and is the caller's to free; or NULL */
    ARRAY(Completion) list;
    bool is_general;    /* all names in scope, and not the few that fit a special place */
    bool is_incomplete; /* typing on would bring more */
} Completions;

/* All that may stand at the cursor, whatever has been typed of it. This runs an analysis of its own. `text` is that of
 * the cursor's file. */
Completions analysis_complete(const AnalysisRequest *request, Cursor cursor, const char *text, uint32_t size);

typedef struct Prototype {
    const char *label;
    const char *comment; /* or NULL */
    Spans parameters;    /* within the label */
} Prototype;

typedef struct CallHelp {
    ARRAY(Prototype) prototypes;
    uint32_t best, argument; /* the indices of the likeliest prototype, and of the argument at the cursor */
} CallHelp;

CallHelp analysis_call_help(Analysis *analysis, Cursor cursor);

/* ---- About one file ---- */

typedef ARRAY(struct OutlineEntry) Outline;

typedef struct OutlineEntry {
    const char *name;
    NameKind kind;
    Span whole, word;
    Outline members;
} OutlineEntry;

Outline analysis_outline(Analysis *analysis, const char *path);

/* The whole lines that are skipped each time that the file is included, in order. */
Spans analysis_inactive_text(Analysis *analysis, const char *path);

#endif
