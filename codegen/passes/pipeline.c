#include "codegen/passes/passes.h"

/* Rounds that only polish stop early. Those that turn variables into values may be needed for legality. */
enum { POLISHING_ROUNDS = 5, MOST_ROUNDS = 24, DEEPEST_TABLE = 3 };

static void end_pass(IrModule *module, const char *name)
{
    context_end_stage(module->context, name);
    if (context_dumps(module->context, name))
        ir_dump(module, name);
#ifndef NDEBUG
    ir_verify(module, name);
#endif
}

static void run_rounds(IrModule *module, Simplifier *simplifier, Liveness *liveness, IrFunction *function)
{
    bool is_promising = true, has_forwarded = false;
    for (uint32_t round = 0; round < MOST_ROUNDS; round++) {
        bool is_due = has_forwarded || (is_promising && round < POLISHING_ROUNDS);
        bool has_variables =
            (is_due || passes_left_variables(simplifier)) && passes_find_variables(simplifier, function);
        if (!is_due && !has_variables)
            break;
        is_promising = passes_simplify(simplifier, function);
        end_pass(module, "simplify");
        is_promising |= passes_remove_dead_code(liveness, function);
        end_pass(module, "dead-code");
        has_forwarded = round + 1 < MOST_ROUNDS && passes_forward_copies(simplifier, function);
        end_pass(module, "copies");
    }
}

/* Returns what is still not legal. */
static Illegality finish(IrModule *module, Liveness *liveness, IrFunction *function)
{
    if (passes_narrow_loads(module, function))
        passes_remove_dead_code(liveness, function);
    Illegality illegal = passes_find_illegal_in(module, function);
    end_pass(module, "narrow");
    return illegal;
}

static Illegality optimize_function(IrModule *module, Simplifier *simplifier, Liveness *liveness, IrFunction *function)
{
    passes_localize_statics(module, function);
    end_pass(module, "statics");
    run_rounds(module, simplifier, liveness, function);
    if (module->needs_passes && function->is_entry_point) {
        if (passes_insist_on_unrolling(simplifier))
            run_rounds(module, simplifier, liveness, function);
        passes_resolve_attributes(module, function);
        passes_remove_dead_code(liveness, function);
    }
    Illegality illegal = finish(module, liveness, function);
    if (illegal.message && passes_insist_on_unrolling(simplifier)) {
        run_rounds(module, simplifier, liveness, function);
        illegal = finish(module, liveness, function);
    }
    for (int depth = 0; illegal.message && depth <= DEEPEST_TABLE; depth++) {
        if (!passes_expand_resource_tables(module, function) && !passes_expand_resource_choices(module, function))
            break;
        passes_remove_dead_code(liveness, function);
        run_rounds(module, simplifier, liveness, function);
        illegal = finish(module, liveness, function);
    }
    if (illegal.message || (!module->has_non_uniform && !module->wide_block))
        return illegal;
    passes_unmark_constant_indices(module, function);
    passes_resolve_views(module, function);
    passes_remove_dead_code(liveness, function);
    return illegal;
}

/* A debugger wants the variables in memory, unless the function is legal only once they are values. */
static Illegality legalize_function(IrModule *module, Simplifier *simplifier, Liveness *liveness, IrFunction *function)
{
    Illegality illegal = optimize_function(module, simplifier, liveness, function);
    if (!illegal.message || !ir_keeps_variables(module))
        return illegal;
    module->debug->keeps_variables = false;
    illegal = optimize_function(module, simplifier, liveness, function);
    module->debug->keeps_variables = true;
    return illegal;
}

Illegality passes_optimize(IrModule *module)
{
    passes_inline(module);
    end_pass(module, "inline");
    Simplifier *simplifier = simplifier_create(module);
    Liveness *liveness = liveness_create(module);
    IrFunctions functions = ir_reachable_functions(module);
    Illegality first = {0};
    FOR_ARRAY (i, &functions) {
        Illegality illegal = legalize_function(module, simplifier, liveness, functions.items[i]);
        first = first.message ? first : illegal;
    }
    return first;
}
