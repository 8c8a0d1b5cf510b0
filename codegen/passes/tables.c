/* Local arrays of resources cannot stay in memory. Where one is still indexed by a variable, the access becomes a chain
 * of selects over its elements. The simplifier turns that into a choice of index if they come from one global array.
 *
 * Needs: the simplifier before and after. Cost: for each such access, the size of its array.
 */
#include "codegen/passes/passes.h"

enum { LARGEST_TABLE = 256 };

typedef struct Expansion {
    IrModule *module;
    IrNode **link;
    Location location;
    bool has_expanded;
} Expansion;

static IrValue add(Expansion *expansion, SpvOp op, const IrType *type, const IrValue *operands, size_t count)
{
    IrNode *node = ir_node_create(expansion->module, op, type, operands, count, expansion->location);
    expansion->link = ir_insert(expansion->link, node);
    return node->id;
}

/* The innermost step of a chain that indexes a local array of resources by a variable, or NULL. */
static const IrNode *find_variable_step(const IrModule *module, IrValue pointer)
{
    const IrNode *found = NULL, *node = ir_node(module, pointer);
    for (; node->op == SpvOpAccessChain; node = ir_operand(module, node, 0)) {
        const IrType *table = ir_operand(module, node, 0)->type->element;
        if (table->holds & IR_HOLDS_RESOURCE && table->leaves <= LARGEST_TABLE &&
            !ir_is_constant(module, node->operands[1]))
            found = node;
    }
    return node->op == SpvOpVariable ? found : NULL;
}

static IrValue with_index(Expansion *expansion, const IrNode *pointer, const IrNode *step, IrValue index)
{
    if (pointer == step)
        return add(expansion, SpvOpAccessChain, step->type, IR_LIST(step->operands[0], index));
    IrValue base = with_index(expansion, ir_operand(expansion->module, pointer, 0), step, index);
    return add(expansion, SpvOpAccessChain, pointer->type, IR_LIST(base, pointer->operands[1]));
}

/* The access itself is left as a copy of the chosen value, which for a store is dead. */
static void expand(Expansion *expansion, IrNode *access, const IrNode *step)
{
    IrModule *module = expansion->module;
    const IrNode *pointer = ir_operand(module, access, 0), *index = ir_operand(module, step, 1);
    const IrType *type = pointer->type->element, *boolean = ir_type_simple(module, IR_BOOL);
    IrValue chosen = 0;
    for (uint32_t i = 0; i < ir_operand(module, step, 0)->type->element->count; i++) {
        IrValue position = ir_constant(module, index->type, i);
        IrValue element = with_index(expansion, pointer, step, position);
        IrValue value = add(expansion, SpvOpLoad, type, &element, 1);
        IrValue matches = add(expansion, SpvOpIEqual, boolean, IR_LIST(index->id, position));
        if (access->op == SpvOpLoad) {
            chosen = chosen ? add(expansion, SpvOpSelect, type, IR_LIST(matches, value, chosen)) : value;
        } else {
            chosen = add(expansion, SpvOpSelect, type, IR_LIST(matches, access->operands[1], value));
            add(expansion, SpvOpStore, NULL, IR_LIST(element, chosen));
        }
    }
    ir_turn_into_copy(module, access, chosen);
    expansion->has_expanded = true;
}

static void expand_list(Expansion *expansion, IrNode **link)
{
    for (IrNode *node; (node = *link) != NULL; link = &node->next) {
        context_check_stack(expansion->module->context, node->location);
        for (int i = 0; node->traits & OP_CONSTRUCT && i < 2; i++)
            expand_list(expansion, &node->regions[i]);
        bool is_access = node->op == SpvOpLoad || node->op == SpvOpStore;
        const IrNode *step = is_access ? find_variable_step(expansion->module, node->operands[0]) : NULL;
        if (step) {
            expansion->link = link;
            expansion->location = node->location;
            expand(expansion, node, step);
        }
    }
}

bool passes_expand_resource_tables(IrModule *module, IrFunction *function)
{
    Expansion expansion = {.module = module};
    expand_list(&expansion, &function->body);
    return expansion.has_expanded;
}
