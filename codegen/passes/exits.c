/* Early exits. The returns of a function that will be inlined, and the continues of a loop that may be unrolled, become
 * breaks out of a block. A break leaves only one construct, so an exit from inside a loop or a switch sets a flag,
 * which is tested after each.
 *
 * Needs: no phis yet. Leaves: one return, at the end; no continue in a loop marked Unroll. Cost: linear, times the
 * nesting of such loops.
 */
#include "codegen/passes/passes.h"

typedef struct Exits {
    IrModule *module;
    bool are_returns;
    IrNode *result, *has_exited, *has_broken; /* variables, made when first needed */
} Exits;

static IrNode **insert(const Exits *exits, IrNode **link, uint32_t op, const IrValue *operands, size_t count,
                       Location location)
{
    return ir_insert(link, ir_node_create(exits->module, op, NULL, operands, count, location));
}

static IrNode *create_variable(IrModule *module, const IrType *type, Location location)
{
    const IrType *pointer = ir_type_pointer(module, SpvStorageClassFunction, type);
    return ir_node_create(module, SpvOpVariable, pointer, NULL, 0, location);
}

static IrNode **set_flag(const Exits *exits, IrNode **link, IrNode **flag, bool value, Location location)
{
    const IrType *boolean = ir_type_simple(exits->module, IR_BOOL);
    if (!*flag)
        *flag = create_variable(exits->module, boolean, location);
    return insert(exits, link, SpvOpStore, IR_LIST((*flag)->id, ir_constant(exits->module, boolean, value)), location);
}

static IrNode **break_if(const Exits *exits, IrNode **link, const IrNode *flag, Location location)
{
    IrNode *load = ir_node_create(exits->module, SpvOpLoad, flag->type->element, &flag->id, 1, location);
    IrNode *test = ir_node_create(exits->module, IR_OP_IF, NULL, &load->id, 1, location);
    insert(exits, &test->regions[0], IR_OP_BREAK, NULL, 0, location);
    return ir_insert(ir_insert(link, load), test);
}

static bool is_exit(const Exits *exits, const IrNode *node)
{
    return exits->are_returns ? node->op == SpvOpReturn || node->op == SpvOpReturnValue : node->op == IR_OP_CONTINUE;
}

static bool is_searched(const Exits *exits, const IrNode *node)
{
    return node->traits & OP_CONSTRUCT && (exits->are_returns || node->op != IR_OP_LOOP);
}

static bool holds_exit(const Exits *exits, const IrNode *node)
{
    context_check_stack(exits->module->context, node->location);
    for (int i = 0; is_searched(exits, node) && i < 2; i++) {
        FOR_LIST (const IrNode, inner, node->regions[i]) {
            if (holds_exit(exits, inner))
                return true;
        }
    }
    return is_exit(exits, node);
}

static void turn_into_break(IrNode *node)
{
    ir_node_change_op(node, IR_OP_BREAK);
    node->count = 0;
}

/* Returns whether the list held an exit. `is_nested` says that a break would stop short of the block. */
static bool rewrite(Exits *exits, IrNode **link, bool is_nested)
{
    bool found = false;
    for (IrNode *node; (node = *link) != NULL;) {
        IrNode **after = &node->next;
        if (is_exit(exits, node)) {
            if (node->count)
                link = insert(exits, link, SpvOpStore, IR_LIST(exits->result->id, node->operands[0]), node->location);
            if (is_nested)
                set_flag(exits, link, &exits->has_exited, true, node->location);
            turn_into_break(node);
            found = true;
        } else if (node->op == IR_OP_BREAK && !is_nested) {
            set_flag(exits, link, &exits->has_broken, true, node->location);
        } else if (is_searched(exits, node)) {
            context_check_stack(exits->module->context, node->location);
            bool catches = node->op != IR_OP_IF && node->op != IR_OP_CASE;
            bool is_left = rewrite(exits, &node->regions[0], is_nested || catches);
            is_left |= rewrite(exits, &node->regions[1], is_nested || catches);
            found |= is_left;
            if (is_left && catches && node->next && node->next->op == SpvOpUnreachable) {
                turn_into_break(node->next);
                break;
            }
            if (is_left && catches)
                after = break_if(exits, after, exits->has_exited, node->location);
        }
        link = after;
    }
    return found;
}

static IrNode **declare_flag(const Exits *exits, IrNode **link, IrNode *flag)
{
    return flag ? set_flag(exits, ir_insert(link, flag), &flag, false, flag->location) : link;
}

static IrNode **find_first_exit(const Exits *exits, IrNode **link)
{
    while (*link && !holds_exit(exits, *link))
        link = &(*link)->next;
    return link;
}

/* Puts the rest of the list into a block, and returns the link after it. */
static IrNode **wrap(Exits *exits, IrNode **link)
{
    IrNode *block = ir_node_create(exits->module, IR_OP_BLOCK, NULL, NULL, 0, (*link)->location);
    block->regions[0] = *link;
    *link = NULL;
    rewrite(exits, &block->regions[0], false);
    link = declare_flag(exits, declare_flag(exits, link, exits->has_exited), exits->has_broken);
    return ir_insert(link, block);
}

void passes_merge_returns(IrModule *module, IrFunction *function)
{
    Exits exits = {.module = module, .are_returns = true};
    IrNode **link = find_first_exit(&exits, &function->body);
    if (!*link || is_exit(&exits, *link))
        return;
    const IrType *type = function->node->type;
    Location location = (*link)->location;
    if (type->kind == IR_VOID) {
        insert(&exits, wrap(&exits, link), SpvOpReturn, NULL, 0, location);
        return;
    }
    exits.result = create_variable(module, type, location);
    link = wrap(&exits, ir_insert(link, exits.result));
    IrNode *load = ir_node_create(module, SpvOpLoad, type, &exits.result->id, 1, location);
    insert(&exits, ir_insert(link, load), SpvOpReturnValue, &load->id, 1, location);
}

static void merge_loop_continues(void *module, IrNode *node)
{
    if (node->op != IR_OP_LOOP || !(node->detail & SpvLoopControlUnrollMask))
        return;
    Exits exits = {.module = module};
    IrNode **link = find_first_exit(&exits, &node->regions[0]);
    if (!*link)
        return;
    node->detail |= IR_LOOP_HAD_CONTINUE;
    link = wrap(&exits, link);
    if (exits.has_broken)
        break_if(&exits, link, exits.has_broken, node->location);
}

void passes_merge_continues(IrModule *module, IrFunction *function)
{
    if (function->had_a_continue)
        ir_walk(module, function->body, merge_loop_continues, module);
}
