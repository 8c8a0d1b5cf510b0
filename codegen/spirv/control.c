/* Functions and their blocks. The validator's time grows with the number of blocks, so none is opened without need. */
#include "codegen/spirv/emitter.h"

/* A block where paths meet. */
typedef struct Join {
    SpvId label;
    const IrNode *phis; /* the list that its phis begin */
    Words edges;        /* for each path: the block that it leaves, then a value for each phi */
    uint32_t edge_count;
} Join;

typedef struct Loop {
    const IrNode *node;
    SpvId header;
    Join merge, continuing;
    uint32_t declaration; /* where OpLoopMerge stands in the code; 0 while the header is still open */
    SpvId plain_block;    /* the latest block that only a conditional exit leads to */
    bool is_in_continuing;
} Loop;

#define FOR_PHIS(phi, first) for (const IrNode *phi = (first); phi && phi->op == SpvOpPhi; phi = phi->next)

static void emit_list(Emitter *emitter, const IrNode *list);

static void open_block(Emitter *emitter, SpvId label)
{
    spirv_write(emitter, SECTION_CODE, SpvOpLabel, &label, 1);
    emitter->block = label;
    emitter->last_line = 0;
}

static void close_block(Emitter *emitter, SpvOp op, const uint32_t *words, size_t count)
{
    spirv_write(emitter, SECTION_CODE, op, words, count);
    emitter->block = 0;
}

static Join new_join(Emitter *emitter, const IrNode *phis)
{
    return (Join){.label = spirv_new_id(emitter), .phis = phis};
}

static SpvId fed_value(Emitter *emitter, const IrNode *phi)
{
    SpvId id = spirv_emitted(emitter, phi)->other;
    spirv_emitted(emitter, phi)->other = 0;
    return id ? id : spirv_undefined(emitter, phi->type);
}

/* Records a path from the current block, with what has been fed, or with the phis' own values on entry. */
static SpvId add_edge(Emitter *emitter, Join *join, bool is_entry)
{
    join->edge_count++;
    if (!join->phis || join->phis->op != SpvOpPhi)
        return join->label;
    ARRAY_PUSH(emitter->arena, &join->edges, emitter->block);
    FOR_PHIS (phi, join->phis) {
        SpvId id = is_entry ? spirv_value(emitter, phi->operands[0]) : fed_value(emitter, phi);
        ARRAY_PUSH(emitter->arena, &join->edges, id);
    }
    return join->label;
}

static void open_join(Emitter *emitter, const Join *join)
{
    open_block(emitter, join->label);
    uint32_t stride = join->edge_count ? join->edges.count / join->edge_count : 0, column = 0;
    FOR_PHIS (phi, join->phis) {
        uint32_t base = emitter->pending.count;
        bool varies = false;
        column++;
        for (uint32_t row = 0; row < join->edges.count; row += stride) {
            spirv_push(emitter, join->edges.items[row + column]);
            spirv_push(emitter, join->edges.items[row]);
            varies |= join->edges.items[row + column] != join->edges.items[column];
        }
        SpvId id = join->edges.count ? join->edges.items[column] : spirv_undefined(emitter, phi->type);
        if (varies) {
            id = spirv_compute_pushed(emitter, SpvOpPhi, phi->type, base);
            spirv_decorate_result(emitter, phi, id);
        }
        emitter->pending.count = base;
        spirv_emitted(emitter, phi)->id = id;
    }
}

/* A loop's header holds the start of its body, up to the first branch. Returns whether this closes the header. */
static bool declare_loop(Emitter *emitter)
{
    Loop *loop = emitter->loop;
    spirv_line_of_branch(emitter);
    if (!loop || loop->declaration)
        return false;
    loop->declaration = emitter->sections[SECTION_CODE].count;
    spirv_write(emitter, SECTION_CODE, SpvOpLoopMerge,
                WORDS(loop->merge.label, loop->continuing.label, loop->node->detail & ~IR_LOOP_HAD_CONTINUE));
    return true;
}

static void leave_loop_header(Emitter *emitter)
{
    if (declare_loop(emitter)) {
        SpvId label = spirv_new_id(emitter);
        close_block(emitter, SpvOpBranch, &label, 1);
        open_block(emitter, label);
        spirv_line_of_branch(emitter);
    }
}

static void branch_to(Emitter *emitter, Join *join)
{
    if (!emitter->block)
        return;
    declare_loop(emitter);
    close_block(emitter, SpvOpBranch, WORDS(add_edge(emitter, join, false)));
}

static const IrNode *skip_feeds(const IrNode *list)
{
    while (list && list->op == IR_OP_FEED)
        list = list->next;
    return list;
}

static void feed(Emitter *emitter, const IrNode *list)
{
    for (; list && (list->op == IR_OP_FEED || list->op == IR_OP_NOTE); list = list->next) {
        if (list->op == IR_OP_FEED)
            emitter->values[list->detail].other = spirv_value(emitter, list->operands[0]);
    }
}

static bool only_jumps(const IrNode *list, IrOp op)
{
    list = skip_feeds(list);
    return list && list->op == op;
}

/* An if that only leaves or continues a loop is a bare conditional branch. The last one of a continuing part is the
 * loop's back edge. */
static bool emit_loop_exit(Emitter *emitter, const IrNode *node)
{
    Loop *loop = emitter->loop;
    uint32_t arm = node->regions[0] ? 0 : 1;
    if (!loop || node->regions[!arm] || emitter->break_target != &loop->merge)
        return false;
    bool leaves = only_jumps(node->regions[arm], IR_OP_BREAK);
    if (!leaves && !only_jumps(node->regions[arm], IR_OP_CONTINUE))
        return false;
    if (!leaves)
        leave_loop_header(emitter);
    declare_loop(emitter);
    feed(emitter, node->regions[arm]);
    SpvId targets[2];
    targets[arm] = add_edge(emitter, leaves ? &loop->merge : &loop->continuing, false);
    targets[!arm] = loop->is_in_continuing ? loop->header : spirv_new_id(emitter);
    SpvId condition = spirv_value(emitter, node->operands[0]);
    loop->plain_block = loop->is_in_continuing ? emitter->block : targets[!arm];
    close_block(emitter, SpvOpBranchConditional, WORDS(condition, targets[0], targets[1]));
    if (loop->is_in_continuing)
        feed(emitter, node->next);
    else
        open_block(emitter, targets[!arm]);
    return true;
}

static void emit_if(Emitter *emitter, const IrNode *node)
{
    if (emit_loop_exit(emitter, node))
        return;
    leave_loop_header(emitter);
    Join merge = new_join(emitter, node->next);
    SpvId targets[2] = {0};
    uint32_t bare = skip_feeds(node->regions[1]) ? 0 : 1;
    if (!skip_feeds(node->regions[bare])) {
        feed(emitter, node->regions[bare]);
        targets[bare] = add_edge(emitter, &merge, false);
    }
    for (uint32_t arm = 0; arm < 2; arm++)
        targets[arm] = targets[arm] ? targets[arm] : spirv_new_id(emitter);
    SpvId condition = spirv_value(emitter, node->operands[0]);
    spirv_write(emitter, SECTION_CODE, SpvOpSelectionMerge, WORDS(merge.label, node->detail));
    close_block(emitter, SpvOpBranchConditional, WORDS(condition, targets[0], targets[1]));
    for (uint32_t arm = 0; arm < 2; arm++) {
        if (targets[arm] != merge.label) {
            open_block(emitter, targets[arm]);
            emitter->location = node->location;
            emit_list(emitter, node->regions[arm]);
            branch_to(emitter, &merge);
        }
    }
    open_join(emitter, &merge);
}

static void emit_block(Emitter *emitter, const IrNode *node)
{
    leave_loop_header(emitter);
    Join merge = new_join(emitter, node->next), *outer = emitter->break_target;
    SpvId body = spirv_new_id(emitter);
    SpvId selector = spirv_scalar(emitter, ir_type_int(emitter->module, 32, false), 0);
    spirv_write(emitter, SECTION_CODE, SpvOpSelectionMerge, WORDS(merge.label, SpvSelectionControlMaskNone));
    close_block(emitter, SpvOpSwitch, WORDS(selector, body));
    open_block(emitter, body);
    emitter->break_target = &merge;
    emit_list(emitter, node->regions[0]);
    branch_to(emitter, &merge);
    emitter->break_target = outer;
    open_join(emitter, &merge);
}

static void push_case_label(Emitter *emitter, IrValue label)
{
    const IrNode *constant = ir_node(emitter->module, label);
    uint64_t bits = constant->bits;
    unsigned width = constant->type->width;
    if (constant->type->is_signed && width < 32 && bits >> (width - 1))
        bits |= UINT64_MAX << width;
    for (unsigned shift = 0; shift < width; shift += 32)
        spirv_push(emitter, (uint32_t)(bits >> shift));
}

/* Writes OpSwitch, and returns a join for each case that has a block. Empty cases share the next one's. */
static Join *begin_switch(Emitter *emitter, const IrNode *node, Join *merge)
{
    ARRAY(Join) joins = {0};
    uint32_t base = emitter->pending.count, labels = 0;
    spirv_push(emitter, spirv_value(emitter, node->operands[0]));
    spirv_push(emitter, merge->label);
    for (const IrNode *first = node->regions[0], *last; first; first = last->next) {
        for (last = first; !last->regions[0];)
            last = last->next;
        Join join = new_join(emitter, last->regions[0]);
        add_edge(emitter, &join, true);
        ARRAY_PUSH(emitter->arena, &joins, join);
        for (const IrNode *label = first; label != last->next; label = label->next) {
            if (label->detail) {
                spirv_check_limit(emitter, ++labels, MOST_CASES, "cases in a switch");
                push_case_label(emitter, label->detail);
                spirv_push(emitter, join.label);
            } else {
                emitter->pending.items[base + 1] = join.label;
            }
        }
    }
    spirv_write(emitter, SECTION_CODE, SpvOpSelectionMerge, WORDS(merge->label, node->detail));
    spirv_compute_pushed(emitter, SpvOpSwitch, NULL, base);
    emitter->block = 0;
    return joins.items;
}

static void emit_switch(Emitter *emitter, const IrNode *node)
{
    leave_loop_header(emitter);
    Join merge = new_join(emitter, node->next), *outer = emitter->break_target;
    Join *join = begin_switch(emitter, node, &merge);
    emitter->break_target = &merge;
    FOR_LIST (const IrNode, label, node->regions[0]) {
        if (!label->regions[0])
            continue;
        branch_to(emitter, join);
        open_join(emitter, join++);
        emitter->location = node->location;
        emit_list(emitter, label->regions[0]);
    }
    branch_to(emitter, &merge);
    emitter->break_target = outer;
    open_join(emitter, &merge);
}

/* Returns where the phis begin in the code. Their second paths are filled in at the back edge. */
static uint32_t open_loop_header(Emitter *emitter, const Loop *loop)
{
    SpvId entry = emitter->block;
    close_block(emitter, SpvOpBranch, &loop->header, 1);
    open_block(emitter, loop->header);
    uint32_t start = emitter->sections[SECTION_CODE].count;
    FOR_PHIS (phi, loop->node->regions[0]) {
        SpvId id =
            spirv_compute(emitter, SpvOpPhi, phi->type, WORDS(spirv_value(emitter, phi->operands[0]), entry, 0, 0));
        spirv_emitted(emitter, phi)->id = id;
        spirv_decorate_result(emitter, phi, id);
    }
    return start;
}

static void enter_continuing(Emitter *emitter, Loop *loop)
{
    const IrNode *phis = loop->continuing.phis;
    bool has_phis = phis && phis->op == SpvOpPhi;
    if (emitter->block && emitter->block == loop->plain_block && !loop->continuing.edge_count && !has_phis) {
        /* The body's last block is the only way on, so it can be the continue target itself. */
        emitter->sections[SECTION_CODE].items[loop->declaration + 2] = emitter->block;
    } else {
        branch_to(emitter, &loop->continuing);
        open_join(emitter, &loop->continuing);
    }
    loop->is_in_continuing = true;
}

/* Returns the block that branches back, which SPIR-V wants even in a loop that never repeats. */
static SpvId emit_continuing(Emitter *emitter, Loop *loop)
{
    emitter->continuing_depth++;
    emitter->location = loop->node->location;
    emit_list(emitter, loop->node->regions[1]);
    emitter->continuing_depth--;
    if (!emitter->block)
        return loop->plain_block;
    SpvId block = emitter->block;
    spirv_line_of_branch(emitter);
    close_block(emitter, SpvOpBranch, &loop->header, 1);
    return block;
}

static void emit_loop(Emitter *emitter, const IrNode *node)
{
    enum { PHI_WORDS = 7, BACK_VALUE = 5, BACK_BLOCK = 6 };
    leave_loop_header(emitter);
    Loop loop = {.node = node, .header = spirv_new_id(emitter)}, *outer_loop = emitter->loop;
    loop.merge = new_join(emitter, node->next);
    loop.continuing = new_join(emitter, node->regions[1]);
    Join *outer_target = emitter->break_target;
    uint32_t position = open_loop_header(emitter, &loop);
    emitter->loop = &loop;
    emitter->break_target = &loop.merge;
    emit_list(emitter, node->regions[0]);
    enter_continuing(emitter, &loop);
    SpvId back = emit_continuing(emitter, &loop);
    FOR_PHIS (phi, node->regions[0]) {
        SpvId id = fed_value(emitter, phi);
        emitter->sections[SECTION_CODE].items[position + BACK_VALUE] = id;
        emitter->sections[SECTION_CODE].items[position + BACK_BLOCK] = back;
        position += PHI_WORDS;
    }
    emitter->loop = outer_loop;
    emitter->break_target = outer_target;
    open_join(emitter, &loop.merge);
}

static void emit_break(Emitter *emitter)
{
    Loop *loop = emitter->loop;
    if (!loop || !loop->is_in_continuing || emitter->break_target != &loop->merge) {
        branch_to(emitter, emitter->break_target);
        return;
    }
    SpvId never = spirv_scalar(emitter, ir_type_simple(emitter->module, IR_BOOL), false);
    loop->plain_block = emitter->block;
    close_block(emitter, SpvOpBranchConditional, WORDS(never, loop->header, add_edge(emitter, &loop->merge, false)));
}

static void emit_construct(Emitter *emitter, const IrNode *node)
{
    context_check_stack(emitter->context, node->location);
    spirv_line(emitter, node->location);
    spirv_check_limit(emitter, ++emitter->depth, DEEPEST_CONSTRUCT, "nested branches and loops");
    if (node->op == IR_OP_IF)
        emit_if(emitter, node);
    else if (node->op == IR_OP_LOOP)
        emit_loop(emitter, node);
    else if (node->op == IR_OP_SWITCH)
        emit_switch(emitter, node);
    else
        emit_block(emitter, node);
    emitter->depth--;
    emitter->location = node->location;
}

static void emit_list(Emitter *emitter, const IrNode *list)
{
    for (const IrNode *node = list; node && emitter->block; node = node->next) {
        if (node->traits & OP_CONSTRUCT) {
            emit_construct(emitter, node);
        } else if (node->op == IR_OP_FEED) {
            emitter->values[node->detail].other = spirv_value(emitter, node->operands[0]);
        } else if (node->op == IR_OP_NOTE) {
            spirv_note(emitter, node);
        } else if (node->op == IR_OP_BREAK) {
            emit_break(emitter);
        } else if (node->op == IR_OP_CONTINUE) {
            branch_to(emitter, &emitter->loop->continuing);
        } else if (node->op == SpvOpUnreachable && emitter->continuing_depth) {
            return; /* every block of a continuing part must lead to its end, even one that nothing reaches */
        } else if (node->traits & OP_TERMINATOR) {
            leave_loop_header(emitter);
            spirv_instruction(emitter, node);
            emitter->block = 0;
        } else if (node->op != SpvOpPhi && node->op != SpvOpVariable) {
            spirv_instruction(emitter, node);
        }
    }
}

static void declare_local(Emitter *emitter, const IrNode *node, const uint32_t *words, size_t count)
{
    emitter->location = node->location;
    SpvId id = spirv_compute(emitter, node->op, node->type, words, count);
    spirv_emitted(emitter, node)->id = id;
    spirv_name(emitter, id, node->name);
    spirv_mark_aliased(emitter, node->type, id);
    spirv_raw_decorations(emitter, id, NULL, ir_raw_decorations(emitter->module, node->id));
    if (node->flags & IR_RELAXED)
        spirv_decorate_result(emitter, node, id);
}

void spirv_function(Emitter *emitter, const IrFunction *function)
{
    emitter->location = function->node->location;
    SpvId id = spirv_value(emitter, function->node->id);
    SpvId result = spirv_type(emitter, function->node->type), signature = spirv_function_type(emitter, function);
    uint32_t control = function->flags & IR_FUNCTION_NO_INLINE ? SpvFunctionControlDontInlineMask : 0;
    spirv_name(emitter, id, function->name);
    spirv_raw_decorations(emitter, id, NULL, ir_raw_decorations(emitter->module, function->node->id));
    if (function->flags & IR_FUNCTION_EXPORT) {
        uint32_t start = emitter->sections[SECTION_DECORATIONS].count;
        spirv_require(emitter, SpvCapabilityLinkage);
        spirv_write_text(emitter, SECTION_DECORATIONS, SpvOpDecorate, WORDS(id, SpvDecorationLinkageAttributes),
                         function->name);
        spirv_extend(emitter, SECTION_DECORATIONS, start, WORDS(SpvLinkageTypeExport));
    }
    spirv_write(emitter, SECTION_CODE, SpvOpFunction, WORDS(result, id, control, signature));
    for (uint32_t i = 0; i < function->parameter_count; i++)
        declare_local(emitter, function->parameters[i], NULL, 0);
    open_block(emitter, spirv_new_id(emitter));
    const IrNodes *variables = &emitter->uses[function->index].variables;
    spirv_check_limit(emitter, variables->count, MOST_LOCALS, "local variables in a function");
    FOR_ARRAY (i, variables)
        declare_local(emitter, variables->items[i], WORDS(SpvStorageClassFunction));
    if (emitter->info)
        spirv_describe_function(emitter, function);
    emit_list(emitter, function->body);
    if (emitter->block)
        close_block(emitter, SpvOpUnreachable, NULL, 0);
    spirv_write(emitter, SECTION_CODE, SpvOpFunctionEnd, NULL, 0);
    spirv_check_limit(emitter, emitter->bound, MOST_IDS, "ids");
}
