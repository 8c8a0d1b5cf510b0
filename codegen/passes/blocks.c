/* Turns a block with a few early breaks into nested ifs: what follows an arm that breaks moves into the other arm,
 * until every break comes last and can go. The nesting is bounded, since the validator is slow on deep code.
 *
 * Cost: linear, times that bound.
 */
#include "codegen/passes/simplifier.h"

enum { DEEPEST_NESTING = 6 };

static bool holds_jump(Context *context, const IrNode *node, IrOp jump)
{
    bool is_transparent =
        node->op == IR_OP_IF || (jump == IR_OP_CONTINUE && node->traits & OP_CONSTRUCT && node->op != IR_OP_LOOP);
    if (!is_transparent)
        return node->op == jump;
    context_check_stack(context, node->location);
    return blocks_has_jump(context, node->regions[0], jump) || blocks_has_jump(context, node->regions[1], jump);
}

bool blocks_has_jump(Context *context, const IrNode *list, IrOp jump)
{
    FOR_LIST (const IrNode, node, list) {
        if (holds_jump(context, node, jump))
            return true;
    }
    return false;
}

typedef struct Nesting {
    Context *context;
    IrNode **breaks[2 << DEEPEST_NESTING]; /* their links */
    uint32_t break_count;
} Nesting;

/* Whatever this does before it fails keeps the meaning. */
static bool nest(Nesting *nesting, IrNode **link, uint32_t depth)
{
    while (*link && !holds_jump(nesting->context, *link, IR_OP_BREAK))
        link = &(*link)->next;
    IrNode *node = *link;
    if (!node)
        return true;
    if (node->op == IR_OP_BREAK) {
        nesting->breaks[nesting->break_count++] = link;
        return true;
    }
    if (depth == DEEPEST_NESTING)
        return false;
    bool ends[] = {ir_is_terminated(node->regions[0]), ir_is_terminated(node->regions[1])};
    if (!ends[0] && !ends[1]) {
        IrNode *next = ir_skip_notes(node->next);
        if (next && next->op != IR_OP_BREAK)
            return false;
        node->next = next; /* the paths that break must not pass the notes */
    }
    if (!ends[0] && !ends[1] && node->next)
        nesting->breaks[nesting->break_count++] = &node->next;
    else if (!ends[0] || !ends[1])
        *ir_list_end(&node->regions[ends[0]]) = node->next;
    if (ends[0] || ends[1])
        node->next = NULL;
    return nest(nesting, &node->regions[0], depth + 1) && nest(nesting, &node->regions[1], depth + 1);
}

bool blocks_remove_breaks(Context *context, IrNode **body)
{
    Nesting nesting = {.context = context};
    if (!nest(&nesting, body, 0))
        return false;
    for (uint32_t i = 0; i < nesting.break_count; i++)
        *nesting.breaks[i] = NULL;
    return true;
}
