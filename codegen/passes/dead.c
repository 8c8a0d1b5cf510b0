/* Dead code elimination.
 *
 * Marks every instruction with an effect, then everything that a marked instruction uses or is nested in, and unlinks
 * the rest. A store to a local variable counts only once the variable is read, a feed once its phi is used, and a jump
 * once its construct is needed. Marks are kept for each component, so what fills only unused ones goes too.
 * A note loses a value that goes, or keeps those of its members that stay.
 *
 * Keeps: instruction order. Cost: linear in operands.
 */
#include "codegen/passes/passes.h"

#define EVERYTHING UINT32_MAX

/* An if that has shrunk to this many instructions may become selects in another round. */
enum { SMALL_IF = 12 };

/* Found by a node's `scratch`. Entry 0 stands for the function. */
typedef struct Life {
    IrNode *node;
    uint32_t parent;
    uint32_t first_follower, next_follower; /* followers live when their leader does */
    uint32_t used;                          /* a bit for each component or member, modulo 32 */
} Life;

struct Liveness {
    IrModule *module;
    ARRAY(Life) lives;
    uint32_t unvisited; /* marking goes backwards, and has yet to reach the lives below this */
    Words work, feeds;
    Words gaps; /* dead instructions that filled unused components of live ones */
    bool has_shrunk_construct;
    bool *is_spoiled; /* by life, for notes: a component that no code uses will lose its value */
};

typedef struct Targets {
    uint32_t parent, of_break, of_continue;
} Targets;

Liveness *liveness_create(IrModule *module)
{
    Liveness *liveness = ARENA_NEW(module->arena, Liveness);
    liveness->module = module;
    return liveness;
}

static void use(Liveness *liveness, uint32_t index, uint32_t bits)
{
    Life *life = &liveness->lives.items[index];
    if (index >= liveness->unvisited && bits & ~life->used)
        ARRAY_PUSH(liveness->module->arena, &liveness->work, index);
    life->used |= bits;
}

static const IrNode *local_operand(const Liveness *liveness, const IrNode *node, uint32_t index)
{
    const IrNode *operand = IR_IS_LITERAL(node->operands[index]) ? NULL : ir_operand(liveness->module, node, index);
    return operand && !(operand->traits & OP_MODULE) && operand->op != SpvOpFunctionParameter ? operand : NULL;
}

static void use_operand(Liveness *liveness, const IrNode *node, uint32_t index, uint32_t bits)
{
    const IrNode *operand = local_operand(liveness, node, index);
    if (operand)
        use(liveness, operand->scratch, bits);
}

static void follow(Liveness *liveness, uint32_t follower, uint32_t leader)
{
    Life *lives = liveness->lives.items;
    lives[follower].next_follower = lives[leader].first_follower;
    lives[leader].first_follower = follower;
}

static void classify_store(Liveness *liveness, const IrNode *store)
{
    const IrNode *root = ir_pointer_root(liveness->module, store->operands[0]);
    if (root->op != SpvOpVariable)
        use(liveness, store->scratch, EVERYTHING);
    else if (ir_operand(liveness->module, store, 1)->op != SpvOpUndef)
        follow(liveness, store->scratch, root->scratch);
}

/* A loop that reads coherent memory may be waiting for another invocation, and must stay. */
static bool may_wait(const Liveness *liveness, const IrNode *node, Targets targets)
{
    if (!targets.of_continue || (node->op != SpvOpLoad && node->op != SpvOpImageRead))
        return false;
    const IrNode *load = node->op == SpvOpLoad ? node : ir_operand(liveness->module, node, 0);
    return load->op == SpvOpLoad && ir_is_volatile(liveness->module, load->operands[0]);
}

static void classify(Liveness *liveness, const IrNode *node, Targets targets)
{
    bool is_endless = node->op == IR_OP_LOOP && node->next && node->next->op == SpvOpUnreachable;
    if (node->op == IR_OP_FEED)
        ARRAY_PUSH(liveness->module->arena, &liveness->feeds, node->scratch);
    else if (node->op == SpvOpStore)
        classify_store(liveness, node);
    else if (node->op == IR_OP_BREAK || node->op == IR_OP_CONTINUE)
        follow(liveness, node->scratch, node->op == IR_OP_BREAK ? targets.of_break : targets.of_continue);
    else if (node->op == IR_OP_CASE || node->op == SpvOpUnreachable)
        follow(liveness, node->scratch, targets.parent);
    else if (!(node->traits & (OP_REMOVABLE | OP_CONSTRUCT)) || is_endless)
        use(liveness, node->scratch, EVERYTHING);
    else if (may_wait(liveness, node, targets))
        use(liveness, targets.of_continue, EVERYTHING);
}

static void survey(Liveness *liveness, IrNode *list, Targets targets)
{
    FOR_LIST (IrNode, node, list) {
        ir_resolve_operands(liveness->module, node);
        node->scratch = liveness->lives.count;
        ARRAY_PUSH(liveness->module->arena, &liveness->lives, (Life){.node = node, .parent = targets.parent});
        classify(liveness, node, targets);
        if (!(node->traits & OP_CONSTRUCT))
            continue;
        context_check_stack(liveness->module->context, node->location);
        Targets inner = {node->scratch,
                         node->op == IR_OP_IF || node->op == IR_OP_CASE ? targets.of_break : node->scratch,
                         node->op == IR_OP_LOOP ? node->scratch : targets.of_continue};
        survey(liveness, node->regions[0], inner);
        survey(liveness, node->regions[1], inner);
    }
}

static uint32_t bit(uint32_t index)
{
    return 1u << index % 32;
}

static void use_construct_operands(Liveness *liveness, const IrNode *node, uint32_t used)
{
    for (uint32_t i = 0, lane = 0; i < node->count; i++) {
        uint32_t width = node->type->kind == IR_VECTOR ? ir_lane_count(ir_operand(liveness->module, node, i)->type) : 1;
        uint32_t bits = used >> lane % 32 & (bit(width) - 1);
        use_operand(liveness, node, i, width == 1 && bits ? EVERYTHING : bits);
        lane += width;
    }
}

static void use_shuffle_operands(Liveness *liveness, const IrNode *node, uint32_t used)
{
    uint32_t width = ir_operand(liveness->module, node, 0)->type->count;
    for (uint32_t i = 2; i < node->count; i++) {
        uint32_t lane = IR_LITERAL_WORD(node->operands[i]);
        if (used & bit(i - 2))
            use_operand(liveness, node, lane >= width, bit(lane >= width ? lane - width : lane));
    }
}

/* Integer division is left whole, since an unused component must still not divide by zero. */
static bool passes_lanes_to(const Liveness *liveness, const IrNode *node, uint32_t index)
{
    if (node->op == SpvOpPhi || node->op == IR_OP_FEED)
        return true;
    if (!(node->traits & OP_LANEWISE) || node->type->kind != IR_VECTOR ||
        !(node->traits & OP_CHEAP || node->op == SpvOpExtInst))
        return false;
    return ir_lane_count(ir_operand(liveness->module, node, index)->type) == node->type->count;
}

static void use_operands(Liveness *liveness, const IrNode *node, uint32_t used)
{
    if (node->op == SpvOpCompositeExtract) {
        use_operand(liveness, node, 0, bit(node->operands[1]));
    } else if (node->op == SpvOpCompositeInsert && node->type->kind == IR_VECTOR) {
        use_operand(liveness, node, 0, used & bit(node->operands[2]) ? EVERYTHING : 0);
        use_operand(liveness, node, 1, used & ~bit(node->operands[2]) & (bit(node->type->count) - 1));
    } else if (node->op == SpvOpCompositeConstruct) {
        use_construct_operands(liveness, node, used);
    } else if (node->op == SpvOpVectorShuffle) {
        use_shuffle_operands(liveness, node, used);
    } else {
        for (uint32_t i = 0; i < node->count; i++)
            use_operand(liveness, node, i, passes_lanes_to(liveness, node, i) ? used : EVERYTHING);
    }
}

static void pass_on(Liveness *liveness, const Life *life)
{
    use(liveness, life->parent, EVERYTHING);
    for (uint32_t i = life->first_follower; i; i = liveness->lives.items[i].next_follower)
        use(liveness, i, life->used);
    if (life->node)
        use_operands(liveness, life->node, life->used);
}

/* Users mostly come after what they use, so one backward sweep does nearly all, in the order of memory. */
static void mark(Liveness *liveness)
{
    const Life *lives = liveness->lives.items;
    Words *work = &liveness->work;
    for (liveness->unvisited = liveness->lives.count; liveness->unvisited || work->count;) {
        uint32_t index = work->count ? work->items[--work->count] : --liveness->unvisited;
        if (lives[index].used)
            pass_on(liveness, &lives[index]);
    }
}

/* ---- Notes ---- */

/* Without optimization a variable stays for its note's sake, and so do the stores to it. */
static void keep_noted_variables(Liveness *liveness)
{
    for (uint32_t i = 1; i < liveness->lives.count; i++) {
        IrNode *node = liveness->lives.items[i].node;
        if (node->op == IR_OP_NOTE)
            ir_resolve_note(liveness->module, node);
        const IrNode *root = ir_notes_pointer(node) ? ir_node(liveness->module, node->detail) : NULL;
        if (root && root->op == SpvOpVariable && !(root->type->element->holds & IR_HOLDS_RESOURCE))
            use(liveness, root->scratch, EVERYTHING);
    }
}

static bool is_intact(const Liveness *liveness, const IrNode *value)
{
    if (value->traits & OP_MODULE || value->op == SpvOpFunctionParameter)
        return true;
    const Life *life = value->scratch < liveness->lives.count ? &liveness->lives.items[value->scratch] : NULL;
    return life && life->node == value && life->used && !liveness->is_spoiled[value->scratch];
}

static bool will_be_spoiled(const Liveness *liveness, const Life *life)
{
    const IrNode *node = life->node;
    uint32_t count = node->type ? node->type->count : 0, all = count < 32 ? bit(count) - 1 : EVERYTHING;
    if ((life->used & all) == all)
        return false;
    if (node->op == SpvOpPhi || (node->op == SpvOpCompositeInsert && !(life->used & bit(node->operands[2]))))
        return true;
    for (uint32_t i = 0; i < node->count; i++) {
        const IrNode *operand = local_operand(liveness, node, i);
        if (operand && !is_intact(liveness, operand))
            return true;
    }
    return false;
}

static void settle_note(const Liveness *liveness, IrNode *note)
{
    ir_resolve_note(liveness->module, note);
    const IrNode *value = ir_node(liveness->module, note->detail);
    if (!value || is_intact(liveness, value))
        return;
    note->detail = 0;
    if (value->op != SpvOpCompositeConstruct || value->count != value->type->count)
        return;
    for (uint32_t i = value->count; i-- > 0;) {
        ir_insert(&note->next, ir_note_for_member(liveness->module, note, i, value->operands[i]));
        settle_note(liveness, note->next);
    }
}

static void settle_notes(Liveness *liveness)
{
    liveness->is_spoiled = ARENA_ARRAY(liveness->module->arena, bool, liveness->lives.count);
    for (uint32_t i = 1; i < liveness->lives.count; i++) {
        const Life *life = &liveness->lives.items[i];
        if (life->node->op == IR_OP_NOTE)
            settle_note(liveness, life->node);
        else
            liveness->is_spoiled[i] = will_be_spoiled(liveness, life);
    }
}

/* A region that does nothing, or only jumps, needs no block, and notes must not give it one. */
static void drop_lone_notes(IrNode **region)
{
    const IrNode *first = ir_skip_notes(*region);
    if (!first || first->op == IR_OP_FEED || first->op == IR_OP_BREAK || first->op == IR_OP_CONTINUE)
        passes_drop_notes(region);
}

/* ---- Sweeping ---- */

static bool survives(Liveness *liveness, IrNode *node)
{
    uint32_t used = liveness->lives.items[node->scratch].used;
    if (!used)
        return false;
    ir_resolve_operands(liveness->module, node);
    bool may_have_gaps =
        node->op == SpvOpCompositeInsert || node->op == SpvOpCompositeConstruct || node->op == SpvOpVectorShuffle;
    for (uint32_t i = 0; may_have_gaps && i < node->count; i++) {
        const IrNode *operand = local_operand(liveness, node, i);
        if (operand && !liveness->lives.items[operand->scratch].used) {
            ARRAY_PUSH(liveness->module->arena, &liveness->gaps, operand->scratch);
            node->operands[i] = ir_undefined(liveness->module, operand->type);
        }
    }
    if (node->op == SpvOpCompositeInsert && node->type->kind == IR_VECTOR && !(used & bit(node->operands[2])))
        node->replacement = node->operands[1];
    return !node->replacement;
}

/* Returns how many instructions of the list remain, and adds to `removed` how many do not. */
static uint32_t sweep(Liveness *liveness, IrNode **link, uint32_t *removed)
{
    uint32_t kept = 0;
    for (IrNode *node; (node = *link) != NULL;) {
        if (node->op == IR_OP_NOTE) {
            link = &node->next;
            continue;
        }
        if (!survives(liveness, node)) {
            ++*removed;
            *link = node->next;
            continue;
        }
        if (node->traits & OP_CONSTRUCT) {
            uint32_t inner_removed = 0, size = sweep(liveness, &node->regions[0], &inner_removed);
            size += sweep(liveness, &node->regions[1], &inner_removed);
            for (int i = 0; i < 2 && liveness->module->debug && !ir_keeps_variables(liveness->module); i++)
                drop_lone_notes(&node->regions[i]);
            bool may_fold = node->op == IR_OP_BLOCK || (node->op == IR_OP_IF && size <= SMALL_IF);
            liveness->has_shrunk_construct |= inner_removed && may_fold;
        }
        kept++;
        link = &node->next;
    }
    return kept;
}

static void keep_declared(const IrNode *node)
{
    SpvStorageClass storage = node->op == IR_OP_GLOBAL ? node->type->storage : SpvStorageClassMax;
    if (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
        storage == SpvStorageClassStorageBuffer)
        node->global->stays_declared = true;
}

/* DXC often misses that a component is unused, so reflection still finds the resources that only fed it. They stay
 * declared here too, which asks nothing of a pipeline. */
static void keep_resources_of_gaps(Liveness *liveness)
{
    Words *work = &liveness->gaps;
    while (work->count) {
        Life *life = &liveness->lives.items[work->items[--work->count]];
        if (life->used)
            continue;
        life->used = EVERYTHING;
        ARRAY_PUSH(liveness->module->arena, work, life->parent);
        for (uint32_t i = life->first_follower; i; i = liveness->lives.items[i].next_follower)
            ARRAY_PUSH(liveness->module->arena, work, i);
        for (uint32_t i = 0; i < life->node->count; i++) {
            const IrNode *operand = local_operand(liveness, life->node, i);
            if (operand)
                ARRAY_PUSH(liveness->module->arena, work, operand->scratch);
            else if (!IR_IS_LITERAL(life->node->operands[i]))
                keep_declared(ir_operand(liveness->module, life->node, i));
        }
    }
}

bool passes_remove_dead_code(Liveness *liveness, IrFunction *function)
{
    liveness->lives.count = liveness->feeds.count = 0;
    liveness->has_shrunk_construct = false;
    liveness->unvisited = UINT32_MAX;
    if (!liveness->lives.capacity) /* about half of the nodes survive the simplifier */
        ARRAY_RESERVE(liveness->module->arena, &liveness->lives, liveness->module->nodes.count / 2);
    ARRAY_PUSH(liveness->module->arena, &liveness->lives, (Life){0});
    use(liveness, 0, EVERYTHING);
    survey(liveness, function->body, (Targets){0});
    FOR_ARRAY (i, &liveness->feeds) {
        const IrNode *feed = liveness->lives.items[liveness->feeds.items[i]].node;
        follow(liveness, feed->scratch, ir_node(liveness->module, feed->detail)->scratch);
    }
    if (ir_keeps_variables(liveness->module))
        keep_noted_variables(liveness);
    mark(liveness);
    if (liveness->module->debug)
        settle_notes(liveness);
    uint32_t removed = 0;
    sweep(liveness, &function->body, &removed);
    keep_resources_of_gaps(liveness);
    return liveness->has_shrunk_construct;
}
