/* The passes. pipeline.c gives their order, and each file opens with its contract. */
#ifndef HLSLC_CODEGEN_PASSES_PASSES_H
#define HLSLC_CODEGEN_PASSES_PASSES_H

#include "codegen/ir/debug.h"

/* How many instructions inlining, and then unrolling, may add to a module. */
enum { GROWTH_LIMIT = 2000000 };

void passes_spread_precise(IrModule *module);
void passes_spread_non_uniform(IrModule *module);

/* How many instructions the largest function would have with every call inlined. Saturates. */
uint32_t passes_inlined_size(IrModule *module);

/* Something that Vulkan does not allow. */
typedef struct Illegality {
    const char *message; /* NULL if there is nothing */
    Location location;
    bool is_beyond_spirv_opt;
} Illegality;

/* Each prefers what is beyond spirv-opt, then the first. */
Illegality passes_find_illegal(IrModule *module);
Illegality passes_find_illegal_in(IrModule *module, const IrFunction *function);

/* The default level. Returns what it could not make legal. */
Illegality passes_optimize(IrModule *module);

/* ---- The steps of passes_optimize ---- */

void passes_merge_returns(IrModule *module, IrFunction *function);
void passes_merge_continues(IrModule *module, IrFunction *function);
void passes_inline(IrModule *module);
void passes_localize_statics(IrModule *module, IrFunction *function);
void passes_resolve_attributes(IrModule *module, IrFunction *function);
void passes_resolve_views(IrModule *module, IrFunction *function);

/* Once no more paths will be merged, an index that is one constant is uniform after all. Leaves dead code. */
void passes_unmark_constant_indices(IrModule *module, IrFunction *function);

/* Unlinks the notes of a list, but not those of its constructs. */
void passes_drop_notes(IrNode **link);

typedef struct Simplifier Simplifier;
Simplifier *simplifier_create(IrModule *module);

/* Finds the variables that can become values, and returns whether there are any. passes_simplify must follow
 * before any other pass does, if at all. */
bool passes_find_variables(Simplifier *simplifier, IrFunction *function);

/* Whether the last passes_simplify left any variable in memory. */
bool passes_left_variables(const Simplifier *simplifier);

/* Each returns whether another round of simplification is worth while. */
bool passes_simplify(Simplifier *simplifier, IrFunction *function);
bool passes_forward_copies(Simplifier *simplifier, IrFunction *function);

/* Last resorts for a function that is still not legal. Each returns whether the simplifier now has more to do. */
bool passes_insist_on_unrolling(Simplifier *simplifier);
bool passes_expand_resource_tables(IrModule *module, IrFunction *function);
bool passes_expand_resource_choices(IrModule *module, IrFunction *function);

typedef struct Liveness Liveness;
Liveness *liveness_create(IrModule *module);
bool passes_remove_dead_code(Liveness *liveness, IrFunction *function);

/* Returns whether it left dead code behind. */
bool passes_narrow_loads(IrModule *module, IrFunction *function);

#endif
