/* Skimming proves that checking a function's body would report nothing, at a fraction of the cost.
 *
 * Most functions of an engine's headers are never reached, so their errors matter and their trees do not. The skimmer
 * runs through a body's steps and keeps only a sketch of each value. What an operation makes of its operands' sketches
 * it learns from the real checker, in a trial on stand-ins, and remembers. At any doubt it gives up, and the body is
 * checked at once. Otherwise that waits until the function is reached (postponed.c), so code is only ever made from
 * the real checker's tree. */
#ifndef HLSLC_SEMA_SKIM_SKIMMER_H
#define HLSLC_SEMA_SKIM_SKIMMER_H

#include "frontend/steps.h"
#include "sema/checker.h"

/* All that the checker's verdict on an operand depends on, but for a constant's value. 0 stands for giving up. */
typedef uint32_t Sketch;

/* Its lowest bits are EXPR_PLACE_FLAGS. */
enum {
    SKETCH_CONSTANT = 1 << 2, /* an EXPR_CONSTANT */
    SKETCH_VARIES = 1 << 3,   /* `evaluate` would fail; with neither flag it may or may not */
    SKETCH_OUTPUT_SHIFT = 4,  /* which `out` parameter it is part of, from 1 */
    SKETCH_OUTPUTS = 15,
    SKETCH_TYPE_SHIFT = 8,
    SKETCH_LARGEST_ID = 1 << 22 /* of a type, a name or an overload */
};

enum { MOST_LABELS = 64 };

typedef struct Verdicts {
    struct Verdict *slots;
    uint32_t capacity, count;
} Verdicts;

/* The statement that a `break` leaves. */
typedef struct Target {
    bool is_left, has_default;
    uint32_t local_count, label_count;
    uint32_t labels[MOST_LABELS];
} Target;

typedef struct Skimmer {
    Checker *c;
    Verdicts verdicts;
    uint32_t warning_period; /* in which those hold */
    Words sketches;          /* by a name's id: the local variable of that name, or 0. No local hides another. */
    Words locals;            /* the ids of the names in scope */
    Words stack;             /* of operands, empty between statements */
    Sketch literals[STEP_BOOL - STEP_INTEGER + 1][LITERAL_NOT_DECIMAL]; /* by kind and flags, or 0 */

    /* Of the body being skimmed */
    Sketch *top; /* the first free place on the stack */
    Sketch object;
    const Type *result;
    uint32_t written; /* a bit for each `out` parameter */
    uint32_t loops;
    Target *target, *open_switch; /* the latter only where a label may stand */
    bool is_reachable;
    bool has_doubt; /* the checker would report something */
} Skimmer;

static inline Sketch sketch_of(const Type *type, unsigned flags)
{
    return type->kind == TYPE_ERROR || type->kind >= TYPE_STRING ? 0 : type->plain->index << SKETCH_TYPE_SHIFT | flags;
}

static inline const Type *sketch_type(const Skimmer *s, Sketch sketch)
{
    return s->c->types->by_index.items[sketch >> SKETCH_TYPE_SHIFT];
}

static inline Sketch sketch_variable(const Variable *variable)
{
    return sketch_of(variable->declared.type, EXPR_IS_PLACE | (variable->is_const ? EXPR_IS_READ_ONLY : 0) |
                                                  (variable->value ? 0 : SKETCH_VARIES));
}

/* ---- trials.c ---- */

typedef struct Trial {
    Sketch result;
    uint16_t written;
    bool holds_everywhere; /* in the rest of the program */
} Trial;

/* Has the checker check one step, whose operands are these. */
Trial trial_run(Skimmer *s, const Step *step, const Sketch *operands);

/* Whether a braced list of these items initializes a variable of the type. */
bool trial_list(Skimmer *s, const Type *type, const Sketch *items, size_t count, Location location);

/* Takes a STEP_TYPE, and adds a typedef's `const`. Returns a complete type or NULL. */
const Type *trial_type(Skimmer *s, const Step *step, Modifiers *modifiers);

/* Whether a statement of this kind takes the attribute. */
bool trial_hint(Skimmer *s, const Step *attribute, AstStmtKind kind);

/* ---- expressions.c ---- */

/* Skims up to the first step that is no expression's, and returns that or NULL. */
const Step *skim_expressions(Skimmer *s, const Step *step);

bool skim_conversion(Skimmer *s, Sketch value, const Type *to, Location location);

/* Whether the expression that ends with this step is a literal or a global constant from 0 to INT32_MAX. */
bool skim_known_integer(Skimmer *s, const Step *step, uint32_t *value);

/* The type that a step's name stands for, if it is a complete one; else NULL. */
const Type *skim_named_type(Skimmer *s, const Step *step, Modifiers *modifiers);

/* ---- statements.c ---- */

bool skim_body(Skimmer *s, const Function *function, const Steps *steps);

#endif
