/* Typing calls of intrinsics. */
#ifndef HLSLC_SEMA_INTRINSIC_H
#define HLSLC_SEMA_INTRINSIC_H

#include "sema/expressions.h"
#include "sema/intrinsic_table.h"

enum { MOST_INTRINSIC_PARAMETERS = 10 };

/* A row's types for one call. */
typedef struct IntrinsicMatch {
    const Intrinsic *row;
    Cost cost; /* COST_IMPOSSIBLE when no row fits */
    const Type *result;
    bool is_literal; /* so that `h * sqrt(2.0)` has the type of `h` */
    const Type *types[MOST_INTRINSIC_PARAMETERS];
    char modes[MOST_INTRINSIC_PARAMETERS];
} IntrinsicMatch;

/* Chooses among `first` and the rows of the same name that follow it. The result may lie in `storage`. */
const IntrinsicMatch *intrinsic_match(Checker *c, const Intrinsic *first, const Call *call, IntrinsicMatch *storage);
Expr *intrinsic_call(Checker *c, const IntrinsicMatch *match, const Call *call);

/* In literal_call.c. Takes a match that `is_literal`, and returns NULL unless the result is known. */
Expr *literal_call_fold(Checker *c, const IntrinsicMatch *match, const Call *call);

/* Adds a note for each of those rows. */
void intrinsic_note_candidates(Checker *c, const Intrinsic *first, const Call *call);

#endif
