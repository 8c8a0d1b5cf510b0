/* Decides when an if becomes selects: when its arms only compute, and little. [branch] forbids it, and [flatten] allows
 * more. Derivatives, wave operations, integer division and reads that a condition may guard never move.
 *
 * Cost: constant for each if, beyond its changed slots.
 */
#include "codegen/passes/simplifier.h"

enum { USUAL_BUDGET = 8, FLATTEN_BUDGET = 48 };

static bool is_safe_load(const IrModule *module, const IrNode *load)
{
    const IrNode *pointer = ir_operand(module, load, 0);
    while (pointer->op == SpvOpAccessChain && ir_is_constant(module, pointer->operands[1]))
        pointer = ir_operand(module, pointer, 0);
    return pointer->op == IR_OP_GLOBAL && ir_is_read_only(module, pointer->id) &&
           (pointer->type->storage == SpvStorageClassInput || pointer->type->storage == SpvStorageClassPushConstant);
}

static bool fits(const IrModule *module, const IrNode *list, int *budget)
{
    FOR_LIST (const IrNode, node, list) {
        bool is_harmless = node->op == SpvOpLoad ? is_safe_load(module, node) : node->traits & OP_CHEAP;
        if (node->op != IR_OP_NOTE && (!is_harmless || --*budget < 0))
            return false;
    }
    return true;
}

static bool can_select(const Edge *edge)
{
    for (uint32_t i = 0; i < edge->count; i++) {
        if (!ir_has_lanes(edge->changes[i].slot->type))
            return false;
    }
    return true;
}

bool select_is_better(const Simplifier *simplifier, const IrNode *node, const Join *join)
{
    if (node->detail & SpvSelectionControlDontFlattenMask)
        return false;
    int budget = node->detail & SpvSelectionControlFlattenMask ? FLATTEN_BUDGET : USUAL_BUDGET;
    return fits(simplifier->module, node->regions[0], &budget) && fits(simplifier->module, node->regions[1], &budget) &&
           can_select(&join->edges.items[0]) && can_select(&join->edges.items[1]);
}
