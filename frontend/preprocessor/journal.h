/* The inside of frontend/recording.h. While headers are recorded, the preprocessor notes in a journal each macro that
 * it reads and each step that it takes among files. A record is made from a stretch of the journal, so records can
 * nest. */
#ifndef HLSLC_FRONTEND_PREPROCESSOR_JOURNAL_H
#define HLSLC_FRONTEND_PREPROCESSOR_JOURNAL_H

#include "frontend/preprocessor/preprocessor.h"
#include "frontend/recording.h"

typedef enum StepKind {
    STEP_TEST,  /* `search`: __has_include */
    STEP_FIND,  /* `search`: #include, whether or not it enters the file */
    STEP_ENTER, /* `entry` */
    STEP_ONCE,  /* #pragma once */
    STEP_LEAVE  /* `exit` */
} StepKind;

typedef struct FileStep {
    StepKind kind;
    union {
        struct {
            const char *name;
            bool is_angled, is_found;
            bool is_once; /* this and the guard are what was then known of the file */
            const Name *guard;
        } search;
        struct {
            const char *path, *text;
            uint32_t size;
            Location start, included_at;
        } entry;
        struct {
            Name *guard;
            LineMarkers markers;
        } exit;
    };
} FileStep;

typedef ARRAY(FileStep) FileSteps;

/* A name and its macro, or NULL. */
typedef struct MacroValue {
    const Name *name;
    const Macro *macro;
} MacroValue;

typedef ARRAY(MacroValue) MacroValues;

typedef struct MacroRead {
    MacroValue value;
    uint32_t noted_before; /* MacroSlot.noted until this entry */
} MacroRead;

/* The preprocessor's state, other than macros and files. */
typedef struct Counters {
    uint32_t counter, expanded_tokens;
    uint8_t packing;
} Counters;

/* Where the stretch of one header starts. */
typedef struct Recording {
    struct Recording *outer;
    const void *label;
    uint32_t first_read, first_step, first_expansion, first_diagnostic;
    uint32_t serial; /* of its Inclusion */
    Counters counters;
    bool is_spoiled;
} Recording;

typedef struct Journal {
    ARRAY(MacroRead) reads;
    FileSteps steps;

    /* As of the last record that was made or replayed */
    bool has_tokens;
    uint32_t diagnostics, expansions;
} Journal;

struct HeaderRecord {
    MacroValues reads;   /* as they were before the header */
    MacroValues effects; /* as they were after it, where that differs */
    FileSteps steps;     /* from entering it to leaving it */
    Counters before, after;
    Expansions expansions;
    Words outside_expansions; /* the indices of those whose macro was defined before the header */
    DiagnosticLog diagnostics;
};

void journal_note_step(Preprocessor *preprocessor, FileStep step);

/* The headers that are open, or those of them that were entered after `inclusion`, depend on what no record has. */
void journal_spoil(Preprocessor *preprocessor);
void journal_spoil_after(Preprocessor *preprocessor, const Inclusion *inclusion);

Counters journal_counters(const Preprocessor *preprocessor);

/* Takes note that a record has just been made or replayed. */
void journal_settle(Preprocessor *preprocessor);

#endif
