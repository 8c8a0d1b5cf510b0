/* The simplifier rebuilds a function in one walk, in which several passes see each instruction in turn: variables
 * become values (variables.c, ssa.c), values and branches fold (fold.c, composites.c, evaluate.c), equal values become
 * one (number.c), and control flow shrinks (unroll.c, blocks.c, select.c). Each profits at once from the others. */
#ifndef HLSLC_CODEGEN_PASSES_SIMPLIFIER_H
#define HLSLC_CODEGEN_PASSES_SIMPLIFIER_H

#include "codegen/passes/passes.h"

/* The current value of a variable, of a part of one, or of an old phi. Scopes are numbered in order of opening. */
typedef struct Slot {
    const IrType *type;
    IrValue value;  /* 0 is undefined */
    uint32_t born;  /* the scope that declares it */
    uint32_t scope; /* the innermost scope whose changes to it need no further entry in the trail */
    uint32_t stamp, row;
    uint32_t flags; /* for its phis */
    struct Watch *watches;
} Slot;

typedef ARRAY(Slot *) Slots;

typedef struct Change {
    Slot *slot;
    IrValue value;
    uint32_t scope;
} Change;

/* A path into a join: where its feeds go, and the slots that it has changed. */
typedef struct Edge {
    IrNode **link;
    const Change *changes;
    uint32_t count;
    uint32_t scope;
} Edge;

/* A place where paths meet. */
typedef struct Join {
    uint32_t trail_mark, first_scope;
    ARRAY(Edge) edges;
    IrValue condition;  /* of an if: the first edge is taken when it holds */
    bool uses_selects;  /* the if is gone */
    bool is_from_entry; /* the first edge is the construct's own, and gives the phis their operands */
    bool hides_values;  /* of a loop that may yet be unrolled: what is defined in it leaves only through phis */
    IrNode **phi_link;
    uint32_t stamp;
} Join;

typedef struct Scope {
    uint32_t outer, trail_mark;
} Scope;

struct Simplifier {
    IrModule *module;
    Arena *arena;
    bool is_strict; /* -Gis */

    IrNode **link; /* where the output continues */
    bool is_reachable;
    Location location; /* for new instructions */
    bool is_promising; /* of further gains in another round */
    bool has_arrays;   /* in memory */
    uint64_t unrolled, wasted_evaluations;
    bool has_spared_loops, spares_no_loops; /* see unroll.c */
    Join *break_join, *continue_join;

    uint32_t scope;
    ARRAY(bool) is_open; /* by scope */
    ARRAY(Change) trail;
    uint32_t stamp;
    WordMap phis;

    ARRAY(struct Part *) parts; /* by the `scratch` of a pointer into a local variable */
    uint32_t jump_count;        /* of breaks and continues, when the parts were found */
    Slots old_phis;             /* by the `scratch` of a phi */

    ARRAY(struct Watch *) waiting; /* see notes.c */
    WordMap shown_statics;
    uint64_t noted_leaves;
    Location noted_frame;
    bool has_news;

    struct Number *numbers;
    uint32_t number_count, number_capacity;
    uint32_t clock, shared_written, all_written;
};

/* ---- simplify.c ---- */

void simplify_append(Simplifier *simplifier, IrNode *node);

/* Returns a value that equals the instruction's, adding to the output what that takes. */
IrValue simplify_new(Simplifier *simplifier, uint32_t op, const IrType *type, const IrValue *operands, size_t count);
IrValue simplify_extract(Simplifier *simplifier, IrValue composite, uint32_t index);
IrValue simplify_access(Simplifier *simplifier, IrValue pointer, IrValue index);
IrValue simplify_load(Simplifier *simplifier, IrValue pointer);

/* ---- ssa.c ---- */

Scope ssa_open_scope(Simplifier *simplifier);
void ssa_close_scope(Simplifier *simplifier, Scope scope); /* undoes its changes to slots */

/* Whether the value is known to dominate the current place. */
bool ssa_is_visible(const Simplifier *simplifier, IrValue value);

void ssa_declare(Simplifier *simplifier, Slot *slot);
void ssa_write(Simplifier *simplifier, Slot *slot, IrValue value);
IrValue ssa_read(Simplifier *simplifier, const Slot *slot);

/* A join begins before the scopes of its paths open, and merges once they have closed. */
Join ssa_begin_join(const Simplifier *simplifier);
void ssa_add_edge(Simplifier *simplifier, Join *join);
void ssa_merge(Simplifier *simplifier, Join *join);

/* The resource that a scalar condition chooses, as one access with a chosen index; 0 if it is not that. */
IrValue ssa_select_resource(Simplifier *simplifier, IrValue condition, IrValue yes, IrValue no);

IrNode *ssa_create_phi(Simplifier *simplifier, const IrType *type, IrValue on_entry, uint32_t flags);
IrNode *ssa_create_feed(Simplifier *simplifier, const IrNode *phi, IrValue value);

/* ---- variables.c ---- */

/* Returns whether the instruction concerned a local variable, and is dealt with. */
bool variables_simplify(Simplifier *simplifier, IrNode *node);

/* Adds the slots from outside the loop that it may change. */
void variables_changed_in(Simplifier *simplifier, IrNode *loop, Slots *slots);

/* A note about a variable's memory gives way to notes about its parts. */
void variables_simplify_note(Simplifier *simplifier, IrNode *note);

/* ---- notes.c ---- */

void notes_watch(Simplifier *simplifier, Slot *slot, const IrNode *note);

/* Says that a slot with watches has changed. */
void notes_touch(Simplifier *simplifier, const Slot *slot);

/* Adds to the output the notes that are due between the current location and the next. */
void notes_catch_up(Simplifier *simplifier, Location next);

/* ---- fold.c, composites.c, evaluate.c ---- */

/* Each returns a simpler value that equals the instruction's, or 0. They may also rewrite it in place. */
IrValue fold_instruction(Simplifier *simplifier, IrNode *node);
IrValue fold_composite(Simplifier *simplifier, IrNode *node);

/* The member, if it is at hand without a new instruction; else 0. */
IrValue fold_known_member(IrModule *module, IrValue composite, uint32_t index);

/* The scalar that fills a vector, or 0. */
IrValue fold_splat(IrModule *module, IrValue vector);

/* The instruction's value with these constants for its operands, or 0 if that is unknown or undefined. */
IrValue evaluate_instruction(IrModule *module, const IrNode *node, const IrValue *operands);

/* ---- number.c ---- */

void number_reset(Simplifier *simplifier);

/* Returns an equal value that is at hand, or else appends the instruction and returns it. */
IrValue number_instruction(Simplifier *simplifier, IrNode *node);
void number_clobber(Simplifier *simplifier);

/* ---- unroll.c, blocks.c, select.c ---- */

/* Each makes the loop a block, if it can. */
bool unroll_single_pass(Simplifier *simplifier, IrNode *loop);
bool unroll_loop(Simplifier *simplifier, IrNode *loop);

/* Whether a list jumps to the end, or to the continuing part, of the construct around it. */
bool blocks_has_jump(Context *context, const IrNode *list, IrOp jump);

/* Rearranges a block's body so that it needs no break, if a few nested ifs can do that. */
bool blocks_remove_breaks(Context *context, IrNode **body);

/* Whether both arms of a simplified if may as well run always. */
bool select_is_better(const Simplifier *simplifier, const IrNode *node, const Join *join);

#endif
