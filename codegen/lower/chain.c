/* Chains of `else if` and of `?:`. Validators and drivers are slow on deep code, so a long chain is cut into short
 * ones that follow each other, each under a flag that the last `else` of the one before sets. */
#include "codegen/lower/code.h"

enum { DEEPEST_CHAIN = 16 };

static void set_pending(Lowering *l, const Chain *chain, bool value)
{
    ir_store(l->builder, chain->is_pending, numeric_bits(l, numeric(l, SCALAR_BOOL, 1), value));
}

Chain chain_begin(Lowering *l, uint32_t length)
{
    Chain chain = {0};
    if (length > DEEPEST_CHAIN) {
        chain.is_pending = ir_local(l->builder, ir_type_simple(l->module, IR_BOOL), NULL);
        set_pending(l, &chain, false);
    }
    return chain;
}

void chain_if(Lowering *l, Chain *chain, IrValue condition, SpvSelectionControlMask control)
{
    ir_begin_if(l->builder, condition, control);
    chain->depth++;
}

void chain_else(Lowering *l, Chain *chain)
{
    ir_begin_else(l->builder);
    if (!chain->is_pending || chain->depth < DEEPEST_CHAIN)
        return;
    set_pending(l, chain, true);
    chain_end(l, chain);
    chain_if(l, chain, ir_load(l->builder, chain->is_pending), SpvSelectionControlMaskNone);
    set_pending(l, chain, false);
}

void chain_end(Lowering *l, Chain *chain)
{
    for (; chain->depth; chain->depth--)
        ir_end_if(l->builder);
}
