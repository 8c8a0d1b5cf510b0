/* A 64-bit atomic needs a pointer to a 64-bit integer, and a byte address buffer holds 32-bit words. So such a buffer
 * gets a second variable, of 64-bit words, at the same binding.
 *
 * Needs: each view traced to its global. Leaves: dead code. Cost: linear.
 */
#include "codegen/passes/passes.h"

static IrValue wide_global(IrModule *module, IrNode *narrow)
{
    if (narrow->global->wide_view)
        return narrow->global->wide_view;
    const IrType *type = narrow->type->element;
    type = type->kind == IR_STRUCT ? module->wide_block : ir_type_array(module, module->wide_block, type->length);
    ir_decorate(module, narrow->id, SpvDecorationAliased, NULL, 0);
    IrValue wide = ir_global(module, narrow->type->storage, type, narrow->global->name,
                             narrow->global->flags & IR_GLOBAL_VOLATILE, narrow->location);
    ir_node(module, wide)->global->decorations = narrow->global->decorations;
    narrow->global->wide_view = wide;
    return wide;
}

static void resolve_view(void *module, IrNode *node)
{
    if (node->op != IR_OP_WIDE_VIEW)
        return;
    const IrNode *block = ir_operand(module, node, 0);
    IrValue wide = wide_global(module, ir_pointer_root(module, block->id));
    if (block->op == SpvOpAccessChain) {
        IrNode *element =
            ir_node_create(module, SpvOpAccessChain, node->type, IR_LIST(wide, block->operands[1]), node->location);
        ir_insert(&node->next, element);
        wide = element->id;
    }
    node->replacement = wide;
}

void passes_resolve_views(IrModule *module, IrFunction *function)
{
    ir_walk(module, function->body, resolve_view, module);
}
