/* Recording what a header reads and does, so that another compilation can have its effects without reading it.
 *
 * All of this happens at the parser's pauses. The caller keeps what the parser and the checker have made of the header;
 * a record has the rest: macros, files, locations and diagnostics. Compilations that exchange records must get their
 * names from one lender, and their included files' locations from another. */
#ifndef HLSLC_FRONTEND_RECORDING_H
#define HLSLC_FRONTEND_RECORDING_H

#include "frontend/frontend.h"

typedef struct HeaderRecord HeaderRecord;

typedef enum Boundary {
    BOUNDARY_TOKEN,        /* there is something for the parser, if only the end of the source */
    BOUNDARY_HEADER_START, /* the caller must enter the header or replay it */
    BOUNDARY_HEADER_END    /* the caller must leave it */
} Boundary;

void recording_start(Preprocessor *preprocessor);
void recording_stop(Preprocessor *preprocessor);

/* Runs directives up to the next boundary. */
Boundary recording_advance(Preprocessor *preprocessor);

/* Whether a header is open that may yet give a record. */
bool recording_is_under_way(const Preprocessor *preprocessor);

/* Whether no token and no diagnostic has come since the last record was made or replayed. Only then can a header be
 * recorded or replayed, since what else comes before it is all known to the preprocessor. */
bool recording_is_settled(const Preprocessor *preprocessor);

/* The path of the header that is about to start. */
const char *recording_pending_path(const Preprocessor *preprocessor);

/* Records the header if there is a `label`, which comes back with the record. */
void recording_enter_header(Preprocessor *preprocessor, const void *label);

/* Returns NULL if the header was not recorded, or has done something that a record cannot repeat. The record points
 * into the context's arena, and into the records that came before. */
const HeaderRecord *recording_leave_header(Preprocessor *preprocessor, const void **label);

typedef enum Replay {
    REPLAY_DONE,
    REPLAY_DIFFERS, /* here the header would read something else */
    REPLAY_STALE    /* one of its files has another text now */
} Replay;

/* Has the effects of the header that is about to start, if it would do what the record says. The record must have
 * begun after the same tokens and diagnostics, under the same options. Otherwise nothing has happened, but for
 * look-ups of files that reading the header will make too. */
Replay recording_replay(Preprocessor *preprocessor, const HeaderRecord *record);

#endif
