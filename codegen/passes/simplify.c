/* The simplifier's walk. It takes each list apart and links what survives into a new one. An old phi is treated as a
 * variable that its feeds assign, so folding a branch or copying a loop's body needs no repair: the phis are made anew.
 *
 * Needs: passes_find_variables just before. Leaves: dead code, and operands that name replaced loop phis.
 * Cost: linear, but that a loop's body is scanned once for each loop around it.
 */
#include "codegen/passes/simplifier.h"

static void simplify_list(Simplifier *simplifier, IrNode *list);

Simplifier *simplifier_create(IrModule *module)
{
    Simplifier *simplifier = ARENA_NEW(module->arena, Simplifier);
    simplifier->module = module;
    simplifier->arena = module->arena;
    simplifier->is_strict = module->context->options->ieee_strict;
    return simplifier;
}

void simplify_append(Simplifier *simplifier, IrNode *node)
{
    node->scope = simplifier->scope;
    node->scratch = 0;
    simplifier->link = ir_insert(simplifier->link, node);
}

static IrValue simplify_value(Simplifier *simplifier, IrNode *node)
{
    IrValue folded = node->traits & OP_REMOVABLE ? fold_instruction(simplifier, node) : 0;
    return folded ? folded : number_instruction(simplifier, node);
}

IrValue simplify_new(Simplifier *simplifier, uint32_t op, const IrType *type, const IrValue *operands, size_t count)
{
    context_check_stack(simplifier->module->context, simplifier->location);
    return simplify_value(simplifier,
                          ir_node_create(simplifier->module, op, type, operands, count, simplifier->location));
}

IrValue simplify_extract(Simplifier *simplifier, IrValue composite, uint32_t index)
{
    IrValue known = fold_known_member(simplifier->module, composite, index);
    const IrType *type = ir_member_type(ir_type_of(simplifier->module, composite), index);
    return known ? known : simplify_new(simplifier, SpvOpCompositeExtract, type, IR_LIST(composite, IR_LITERAL(index)));
}

IrValue simplify_access(Simplifier *simplifier, IrValue pointer, IrValue index)
{
    return simplify_new(simplifier, SpvOpAccessChain, ir_access_type(simplifier->module, pointer, index),
                        IR_LIST(pointer, index));
}

IrValue simplify_load(Simplifier *simplifier, IrValue pointer)
{
    return simplify_new(simplifier, SpvOpLoad, ir_type_of(simplifier->module, pointer)->element->logical, &pointer, 1);
}

static Slot *slot_of_phi(const Simplifier *simplifier, IrValue name)
{
    return simplifier->old_phis.items[ir_node(simplifier->module, name)->scratch];
}

/* Declares the slots of the phis that begin a list, with their values on entry if they have any. */
static void declare_phis(Simplifier *simplifier, const IrNode *list)
{
    for (; list && list->op == SpvOpPhi; list = list->next) {
        Slot *slot = slot_of_phi(simplifier, list->detail);
        ssa_declare(simplifier, slot);
        if (list->count)
            ssa_write(simplifier, slot, ir_resolve(simplifier->module, list->operands[0]));
    }
}

static IrNode *join_lists(IrNode *first, IrNode *second)
{
    *ir_list_end(&first) = second;
    return first;
}

/* Empties a region and sends the output there. Returns what it held. */
static IrNode *enter_region(Simplifier *simplifier, IrNode **region, bool is_reachable)
{
    IrNode *list = *region;
    *region = NULL;
    simplifier->link = region;
    simplifier->is_reachable = is_reachable;
    return list;
}

static void simplify_path(Simplifier *simplifier, IrNode *list, Join *end)
{
    Scope scope = ssa_open_scope(simplifier);
    simplify_list(simplifier, list);
    if (simplifier->is_reachable)
        ssa_add_edge(simplifier, end);
    ssa_close_scope(simplifier, scope);
}

static void end_construct(Simplifier *simplifier, IrNode *node, Join *join)
{
    simplifier->link = &node->next;
    simplifier->location = node->location;
    simplifier->is_reachable = join->edges.count != 0;
    if (simplifier->is_reachable)
        ssa_merge(simplifier, join);
    else
        simplify_append(simplifier,
                        ir_node_create(simplifier->module, SpvOpUnreachable, NULL, NULL, 0, node->location));
}

/* Moves simplified code out of its construct, which has left the output. */
static void hoist(Simplifier *simplifier, IrNode *list)
{
    for (IrNode *next; list; list = next) {
        next = list->next;
        simplify_append(simplifier, list);
    }
}

static void normalize_condition(const Simplifier *simplifier, IrNode *node)
{
    const IrNode *condition = ir_operand(simplifier->module, node, 0);
    if (condition->op == SpvOpLogicalNot) {
        IrNode *first = node->regions[0];
        node->regions[0] = node->regions[1];
        node->regions[1] = first;
        node->operands[0] = condition->operands[0];
    }
}

/* Like the functions for the other constructs, returns what is left to simplify in the list. */
static IrNode *simplify_if(Simplifier *simplifier, IrNode *node, IrNode *rest)
{
    normalize_condition(simplifier, node);
    const IrNode *condition = ir_operand(simplifier->module, node, 0);
    if (condition->op == SpvOpConstant)
        return join_lists(node->regions[!condition->bits], rest);
    /* When one arm jumps away, the other can follow the if, where its values dominate more. */
    for (int arm = 0; arm < 2; arm++) {
        if (node->regions[!arm] && ir_is_terminated(node->regions[arm])) {
            rest = join_lists(node->regions[!arm], rest);
            node->regions[!arm] = NULL;
            break;
        }
    }
    IrNode **link = simplifier->link;
    simplify_append(simplifier, node);
    Join join = ssa_begin_join(simplifier);
    for (int arm = 0; arm < 2; arm++) {
        simplifier->location = node->location;
        simplify_path(simplifier, enter_region(simplifier, &node->regions[arm], true), &join);
    }
    if (join.edges.count == 2)
        join.condition = condition->id;
    if (!join.condition || !select_is_better(simplifier, node, &join)) {
        end_construct(simplifier, node, &join);
        return rest;
    }
    *link = NULL;
    simplifier->link = link;
    simplifier->location = node->location;
    for (int arm = 0; arm < 2; arm++) {
        passes_drop_notes(&node->regions[arm]);
        hoist(simplifier, node->regions[arm]);
    }
    join.uses_selects = true;
    ssa_merge(simplifier, &join);
    return rest;
}

static IrNode *simplify_block(Simplifier *simplifier, IrNode *node, IrNode *rest)
{
    IrNode **link = simplifier->link;
    simplify_append(simplifier, node);
    Join join = ssa_begin_join(simplifier), *outer = simplifier->break_join;
    simplifier->break_join = &join;
    simplify_path(simplifier, enter_region(simplifier, &node->regions[0], true), &join);
    simplifier->break_join = outer;
    if (join.edges.count != 1 || join.edges.items[0].scope != join.first_scope) {
        end_construct(simplifier, node, &join);
        return rest;
    }
    /* The only way out is the block's end, so it need not be one. */
    *join.edges.items[0].link = NULL;
    *link = NULL;
    simplifier->link = link;
    simplifier->is_reachable = true;
    hoist(simplifier, node->regions[0]);
    ssa_merge(simplifier, &join);
    return rest;
}

static IrNode *dissolve_block(Simplifier *simplifier, IrNode *node, IrNode *rest)
{
    if (blocks_remove_breaks(simplifier->module->context, &node->regions[0]))
        return join_lists(node->regions[0], rest);
    return simplify_block(simplifier, node, rest);
}

/* Makes a switch on a constant the block that runs from the chosen case on. */
static void choose_case(const Simplifier *simplifier, IrNode *node, uint64_t selector)
{
    IrNode *chosen = NULL, *body = NULL, **end = &body;
    FOR_LIST (IrNode, label, node->regions[0]) {
        bool is_default = !label->detail;
        bool matches = !is_default && ir_node(simplifier->module, label->detail)->bits == selector;
        if (matches || (is_default && !chosen))
            chosen = label;
    }
    FOR_LIST (IrNode, label, chosen) {
        *end = label->regions[0];
        if (ir_is_terminated(*end))
            break;
        end = ir_list_end(end);
    }
    ir_node_change_op(node, IR_OP_BLOCK);
    node->count = 0;
    node->regions[0] = body;
}

static void simplify_cases(Simplifier *simplifier, IrNode *node)
{
    Join start = {0};
    FOR_LIST (IrNode, label, node->regions[0]) {
        IrNode *body = enter_region(simplifier, &label->regions[0], true);
        Join next = ssa_begin_join(simplifier);
        next.is_from_entry = true;
        ssa_add_edge(simplifier, &next);
        Scope scope = ssa_open_scope(simplifier);
        if (start.edges.count > 1)
            ssa_merge(simplifier, &start);
        simplifier->location = node->location;
        simplify_list(simplifier, body);
        if (simplifier->is_reachable && !label->next) {
            simplify_list(simplifier, ir_node_create(simplifier->module, IR_OP_BREAK, NULL, NULL, 0, node->location));
        } else if (simplifier->is_reachable) {
            ssa_add_edge(simplifier, &next);
        }
        ssa_close_scope(simplifier, scope);
        start = next;
    }
}

static IrNode *simplify_switch(Simplifier *simplifier, IrNode *node, IrNode *rest)
{
    FOR_LIST (const IrNode, label, node->regions[0])
        declare_phis(simplifier, label->regions[0]);
    uint64_t selector = 0;
    if (ir_constant_bits(simplifier->module, node->operands[0], &selector) || !node->regions[0]->next) {
        choose_case(simplifier, node, selector);
        return dissolve_block(simplifier, node, rest);
    }
    simplify_append(simplifier, node);
    Join join = ssa_begin_join(simplifier), *outer = simplifier->break_join;
    simplifier->break_join = &join;
    simplify_cases(simplifier, node);
    simplifier->break_join = outer;
    end_construct(simplifier, node, &join);
    return rest;
}

/* Gives each slot that the loop may change a phi, at the start of the output. */
static void begin_iteration(Simplifier *simplifier, Slots slots, uint32_t old_phi_count)
{
    FOR_ARRAY (i, &slots) {
        Slot *slot = slots.items[i];
        IrNode *phi = ssa_create_phi(simplifier, slot->type, ssa_read(simplifier, slot), slot->flags);
        simplify_append(simplifier, phi);
        if (i < old_phi_count)
            ssa_declare(simplifier, slot);
        ssa_write(simplifier, slot, phi->id);
    }
    number_clobber(simplifier);
}

static void end_iteration(Simplifier *simplifier, Slots slots, IrNode *phi)
{
    for (uint32_t i = 0; i < slots.count; i++, phi = phi->next) {
        IrValue value = simplifier->is_reachable ? ssa_read(simplifier, slots.items[i]) : phi->id;
        if (value == phi->id || value == phi->operands[0]) {
            phi->replacement = phi->operands[0];
            simplifier->is_promising = true;
        } else {
            simplify_append(simplifier, ssa_create_feed(simplifier, phi, value));
        }
    }
    simplifier->is_promising |= !simplifier->is_reachable;
}

static void simplify_iteration(Simplifier *simplifier, IrNode *loop, IrNode *body)
{
    IrNode *continuing = loop->regions[1];
    declare_phis(simplifier, continuing);
    if (!blocks_has_jump(simplifier->module->context, body, IR_OP_CONTINUE)) {
        simplify_list(simplifier, body);
        enter_region(simplifier, &loop->regions[1], simplifier->is_reachable);
    } else {
        Join join = ssa_begin_join(simplifier), *outer = simplifier->continue_join;
        simplifier->continue_join = &join;
        simplify_path(simplifier, body, &join);
        simplifier->continue_join = outer;
        enter_region(simplifier, &loop->regions[1], join.edges.count != 0);
        if (simplifier->is_reachable)
            ssa_merge(simplifier, &join);
    }
    simplify_list(simplifier, continuing);
}

static IrNode *simplify_loop(Simplifier *simplifier, IrNode *node, IrNode *rest)
{
    declare_phis(simplifier, node->regions[0]);
    if (unroll_single_pass(simplifier, node))
        return dissolve_block(simplifier, node, rest);
    if (unroll_loop(simplifier, node))
        return simplify_block(simplifier, node, rest);
    Slots slots = {0};
    for (const IrNode *phi = node->regions[0]; phi && phi->op == SpvOpPhi; phi = phi->next)
        ARRAY_PUSH(simplifier->arena, &slots, slot_of_phi(simplifier, phi->detail));
    uint32_t old_phi_count = slots.count;
    variables_changed_in(simplifier, node, &slots);

    simplify_append(simplifier, node);
    Join join = ssa_begin_join(simplifier), *outer = simplifier->break_join;
    join.hides_values = node->detail & SpvLoopControlUnrollMask;
    simplifier->break_join = &join;
    Scope scope = ssa_open_scope(simplifier);
    IrNode *body = enter_region(simplifier, &node->regions[0], true);
    begin_iteration(simplifier, slots, old_phi_count);
    simplify_iteration(simplifier, node, body);
    end_iteration(simplifier, slots, node->regions[0]);
    ssa_close_scope(simplifier, scope);
    simplifier->break_join = outer;
    end_construct(simplifier, node, &join);
    return rest;
}

static IrNode *simplify_construct(Simplifier *simplifier, IrNode *node, IrNode *rest)
{
    context_check_stack(simplifier->module->context, node->location);
    declare_phis(simplifier, rest);
    switch (node->op) {
    case IR_OP_IF:
        return simplify_if(simplifier, node, rest);
    case IR_OP_LOOP:
        return simplify_loop(simplifier, node, rest);
    case IR_OP_SWITCH:
        return simplify_switch(simplifier, node, rest);
    default:
        return dissolve_block(simplifier, node, rest);
    }
}

static void simplify_node(Simplifier *simplifier, IrNode *node)
{
    if (node->op == SpvOpPhi) {
        node->replacement = ssa_read(simplifier, slot_of_phi(simplifier, node->detail));
    } else if (node->op == IR_OP_FEED) {
        ssa_write(simplifier, slot_of_phi(simplifier, node->detail), node->operands[0]);
    } else if (node->traits & OP_TERMINATOR) {
        if (node->op == IR_OP_BREAK || node->op == IR_OP_CONTINUE)
            ssa_add_edge(simplifier, node->op == IR_OP_BREAK ? simplifier->break_join : simplifier->continue_join);
        simplify_append(simplifier, node);
        simplifier->is_reachable = false;
    } else if (node->op == IR_OP_NOTE) {
        variables_simplify_note(simplifier, node);
    } else if (!variables_simplify(simplifier, node)) {
        IrValue value = simplify_value(simplifier, node);
        node->replacement = value == node->id ? 0 : value;
    }
}

static void simplify_list(Simplifier *simplifier, IrNode *list)
{
    while (list && simplifier->is_reachable) {
        IrNode *node = list;
        list = node->next;
        if (simplifier->waiting.count)
            notes_catch_up(simplifier, node->location);
        simplifier->location = node->location;
        ir_resolve_operands(simplifier->module, node);
        if (node->traits & OP_CONSTRUCT)
            list = simplify_construct(simplifier, node, list);
        else
            simplify_node(simplifier, node);
    }
}

bool passes_simplify(Simplifier *simplifier, IrFunction *function)
{
    simplifier->is_open.count = simplifier->waiting.count = 0;
    ARRAY_PUSH(simplifier->arena, &simplifier->is_open, true);
    simplifier->is_promising = simplifier->has_arrays = false;
    number_reset(simplifier);
    simplify_list(simplifier, enter_region(simplifier, &function->body, true));
    return simplifier->is_promising;
}
