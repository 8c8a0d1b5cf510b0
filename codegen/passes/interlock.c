/* Pixels that overlap wait for each other in an interlocked section. This narrows it from the whole entry point to the
 * outermost instructions and constructs from the first that touches a writable resource to the last.
 *
 * Needs: a section that opens the function, with a barrier just inside each end. Cost: linear.
 */
#include "codegen/passes/host.h"

typedef struct Search {
    const IrModule *module;
    bool has_access;
} Search;

static void find_access(void *state, IrNode *node)
{
    Search *search = state;
    if (node->op == SpvOpLoad || node->op == SpvOpStore) {
        SpvStorageClass storage = ir_operand(search->module, node, 0)->type->storage;
        search->has_access |= (storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer) &&
                              !ir_is_read_only(search->module, node->operands[0]);
    } else if (node->op != SpvOpDemoteToHelperInvocation) {
        bool has_effect = !(node->traits & (OP_REMOVABLE | OP_CONSTRUCT | OP_TERMINATOR));
        search->has_access |= has_effect || node->op == SpvOpImageRead || node->op == SpvOpImageSparseRead;
    }
}

static bool holds_access(IrModule *module, IrNode *node)
{
    Search search = {.module = module};
    find_access(&search, node);
    for (int i = 0; node->traits & OP_CONSTRUCT && i < 2; i++)
        ir_walk(module, node->regions[i], find_access, &search);
    return search.has_access;
}

/* Unlinks the two instructions at `link`, and returns the first. */
static IrNode *take_pair(IrNode **link)
{
    IrNode *first = *link;
    *link = first->next->next;
    return first;
}

static void put_pair(IrNode **link, IrNode *first)
{
    first->next->next = *link;
    *link = first;
}

static void narrow(IrModule *module, IrNode **start)
{
    IrNode **first = NULL, **after_last = NULL, **link = &(*start)->next->next;
    for (; *link && (*link)->next && (*link)->next->op != SpvOpEndInvocationInterlockEXT; link = &(*link)->next) {
        bool is_access = holds_access(module, *link);
        if (is_access && !first)
            first = link;
        if (is_access || (link == after_last && (*link)->op == SpvOpPhi))
            after_last = &(*link)->next;
    }
    if (!first || !*link || !(*link)->next) /* nothing is left to order, or every pixel is discarded */
        return;
    put_pair(after_last, take_pair(link));
    if (first != &(*start)->next->next)
        put_pair(first, take_pair(start));
}

void passes_narrow_interlocks(IrModule *module)
{
    FOR_ARRAY (i, &module->entry_points) {
        IrNode **link = &ir_node(module, module->entry_points.items[i].function)->function->body;
        while (*link && ((*link)->op == SpvOpVariable || (*link)->op == IR_OP_NOTE))
            link = &(*link)->next;
        if (*link && (*link)->op == SpvOpBeginInvocationInterlockEXT)
            narrow(module, link);
    }
}
