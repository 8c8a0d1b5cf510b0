/* Splits local aggregates and keeps their parts in slots. A variable is a tree of parts. A part stays in memory only if
 * it is indexed by a value that is not constant, or its address goes elsewhere than to a load or a store; the rest of
 * the variable is split from it. So do the parts that change in a construct with so many exits that their phis would
 * be far larger than the code.
 *
 * Cost: linear in the accesses, where a whole load or store counts once for each part.
 */
#include "codegen/passes/simplifier.h"

enum { LONGEST_SPLIT_ARRAY = 1024, LARGEST_EAGER_SPLIT = 1 << 16 };

/* A join is crowded when it has this many paths, and this many parts change on the way. */
enum { CROWDED_PATHS = 128, CROWDED_PARTS = 128 };

/* Each inlined call that takes a split variable notes all of its parts. Beyond this many, such variables are not shown.
 */
enum { MOST_NOTED_LEAVES = 1 << 18 };

typedef enum PartKind {
    PART_INSIDE, /* a member of a slot or of memory; also any part whose variable has not been met */
    PART_SLOT,
    PART_SPLIT,
    PART_MEMORY
} PartKind;

typedef struct Part {
    Slot slot;
    struct Part *parent, **members;
    uint32_t position; /* in its parent */
    uint32_t number;   /* in Simplifier.parts */
    IrValue memory;
    PartKind kind;
    bool is_pinned;   /* to memory */
    bool wants_split; /* a member is written or pinned */
} Part;

static Part *create_part(Simplifier *simplifier, const IrType *type, Part *parent, uint32_t position)
{
    Part *part = ARENA_NEW(simplifier->arena, Part);
    part->slot.type = type;
    part->parent = parent;
    part->position = position;
    part->number = simplifier->parts.count;
    ARRAY_PUSH(simplifier->arena, &simplifier->parts, part);
    return part;
}

static Part *member_of(Simplifier *simplifier, Part *part, uint32_t index)
{
    const IrType *type = part->slot.type;
    if (!part->members)
        part->members = ARENA_ARRAY(simplifier->arena, Part *, type->count);
    if (!part->members[index])
        part->members[index] = create_part(simplifier, ir_member_type(type, index), part, index);
    return part->members[index];
}

/* A pointer to a vector's component has the vector's part. */
static Part *part_of(const Simplifier *simplifier, const IrNode *pointer)
{
    bool has_part = pointer->op == SpvOpVariable || pointer->op == SpvOpAccessChain;
    return has_part ? simplifier->parts.items[pointer->scratch] : NULL;
}

static void split_ancestors(const Part *part)
{
    for (Part *outer = part->parent; outer; outer = outer->parent)
        outer->wants_split = true;
}

static void pin(Part *part)
{
    part->is_pinned = true;
    split_ancestors(part);
}

/* The part to which a note points, if any. A vector's component is none. */
static Part *noted_part(const Simplifier *simplifier, IrNode *note)
{
    ir_resolve_note(simplifier->module, note);
    const IrNode *pointer = ir_notes_pointer(note) ? ir_node(simplifier->module, note->detail) : NULL;
    Part *part = pointer ? part_of(simplifier, pointer) : NULL;
    if (!part || part->slot.type == pointer->type->element)
        return part;
    note->detail = 0;
    return NULL;
}

static void pin_all_but_resources(Simplifier *simplifier, Part *part)
{
    const IrType *type = part->slot.type;
    if (!(type->holds & IR_HOLDS_RESOURCE))
        pin(part);
    for (uint32_t i = 0; !part->is_pinned && type->kind == IR_STRUCT && i < type->count; i++)
        pin_all_but_resources(simplifier, member_of(simplifier, part, i));
}

static uint32_t find_accessed_part(Simplifier *simplifier, const IrNode *access)
{
    Part *base = part_of(simplifier, ir_operand(simplifier->module, access, 0));
    if (!base || base->slot.type->kind == IR_VECTOR)
        return base ? base->number : 0;
    const IrType *type = base->slot.type;
    uint64_t index = 0;
    if (ir_constant_bits(simplifier->module, access->operands[1], &index) && index < type->count &&
        (type->kind == IR_STRUCT || type->leaves <= LONGEST_SPLIT_ARRAY))
        return member_of(simplifier, base, (uint32_t)index)->number;
    pin(base);
    return 0;
}

static void survey_node(void *state, IrNode *node)
{
    Simplifier *simplifier = state;
    ir_resolve_operands(simplifier->module, node);
    if (node->replacement) {
        node->scratch = 0;
    } else if (node->op == SpvOpVariable) {
        node->scratch = create_part(simplifier, node->type->element, NULL, 0)->number;
    } else if (node->op == SpvOpAccessChain) {
        node->scratch = find_accessed_part(simplifier, node);
    } else if (node->op == IR_OP_BREAK || node->op == IR_OP_CONTINUE) {
        simplifier->jump_count++;
    } else if (node->op == SpvOpPhi) {
        Slot *slot = ARENA_NEW(simplifier->arena, Slot);
        *slot = (Slot){.type = node->type, .flags = node->flags};
        node->scratch = simplifier->old_phis.count;
        ARRAY_PUSH(simplifier->arena, &simplifier->old_phis, slot);
    } else if (node->op == IR_OP_NOTE) {
        Part *part = ir_keeps_variables(simplifier->module) ? noted_part(simplifier, node) : NULL;
        if (part && !part->parent)
            pin_all_but_resources(simplifier, part);
    } else if (node->op != SpvOpLoad && node->op != SpvOpImageTexelPointer &&
               !(node->traits & OP_LANEWISE && node->op != SpvOpSelect)) {
        for (uint32_t i = 0; i < node->count; i++) {
            Part *part =
                IR_IS_LITERAL(node->operands[i]) ? NULL : part_of(simplifier, ir_operand(simplifier->module, node, i));
            if (part && node->op == SpvOpStore && i == 0)
                split_ancestors(part);
            else if (part)
                pin(part);
        }
    }
}

typedef struct Crowd {
    Simplifier *simplifier;
    ARRAY(Part *) parts; /* from outside the construct, that it changes */
    uint64_t leaves;
} Crowd;

static void join_crowd(void *state, IrNode *node)
{
    Crowd *crowd = state;
    Simplifier *simplifier = crowd->simplifier;
    if (node->op == SpvOpVariable && node->scratch)
        part_of(simplifier, node)->slot.stamp = simplifier->stamp;
    Part *part = node->op == SpvOpStore ? part_of(simplifier, ir_operand(simplifier->module, node, 0)) : NULL;
    if (!part || part->slot.type->holds & IR_HOLDS_RESOURCE)
        return;
    for (const Part *outer = part; outer; outer = outer->parent) {
        if (outer->slot.stamp == simplifier->stamp)
            return;
    }
    part->slot.stamp = simplifier->stamp;
    crowd->leaves += part->slot.type->leaves;
    ARRAY_PUSH(simplifier->arena, &crowd->parts, part);
}

static void pin_if_crowded(Simplifier *simplifier, IrNode *construct)
{
    Crowd crowd = {.simplifier = simplifier};
    simplifier->stamp++;
    for (int i = 0; i < 2; i++)
        ir_walk(simplifier->module, construct->regions[i], join_crowd, &crowd);
    for (uint32_t i = 0; crowd.leaves >= CROWDED_PARTS && i < crowd.parts.count; i++)
        pin(crowd.parts.items[i]);
}

/* Adds the list's jumps to the counts of the constructs that they leave. */
static void pin_crowds(Simplifier *simplifier, IrNode *list, uint32_t *breaks, uint32_t *continues)
{
    FOR_LIST (IrNode, node, list) {
        *breaks += node->op == IR_OP_BREAK;
        *continues += node->op == IR_OP_CONTINUE;
        if (!(node->traits & OP_CONSTRUCT))
            continue;
        context_check_stack(simplifier->module->context, node->location);
        uint32_t own = 0;
        bool catches = node->op != IR_OP_IF && node->op != IR_OP_CASE;
        for (int i = 0; i < 2; i++)
            pin_crowds(simplifier, node->regions[i], catches ? &own : breaks,
                       node->op == IR_OP_LOOP ? &own : continues);
        if (own >= CROWDED_PATHS)
            pin_if_crowded(simplifier, node);
    }
}

bool passes_find_variables(Simplifier *simplifier, IrFunction *function)
{
    simplifier->parts.count = simplifier->old_phis.count = simplifier->jump_count = 0;
    ARRAY_PUSH(simplifier->arena, &simplifier->parts, NULL);
    ir_walk(simplifier->module, function->body, survey_node, simplifier);
    if (simplifier->jump_count >= CROWDED_PATHS && simplifier->parts.count > 1)
        pin_crowds(simplifier, function->body, &(uint32_t){0}, &(uint32_t){0});
    for (uint32_t i = 1; i < simplifier->parts.count; i++) {
        const Part *part = simplifier->parts.items[i];
        if (!part->parent && !part->is_pinned)
            return true;
    }
    return false;
}

bool passes_left_variables(const Simplifier *simplifier)
{
    return simplifier->has_arrays;
}

/* Vulkan has no phi of an array of resources, and choices.c takes them one by one. */
static bool splits_eagerly(const IrType *type)
{
    if (type->kind == IR_ARRAY && type->holds & IR_HOLDS_RESOURCE)
        return !(type->holds & IR_HOLDS_OPEN_ARRAY) && type->leaves <= LONGEST_SPLIT_ARRAY;
    return type->kind == IR_STRUCT && type->leaves <= LARGEST_EAGER_SPLIT;
}

static void declare_part(Simplifier *simplifier, Part *part, const IrNode *variable)
{
    const IrType *type = part->slot.type;
    if (part->is_pinned) {
        const IrType *pointer = ir_type_pointer(simplifier->module, SpvStorageClassFunction, type);
        IrNode *memory = ir_node_create(simplifier->module, SpvOpVariable, pointer, NULL, 0, variable->location);
        memory->name = variable->name;
        memory->flags = variable->flags;
        simplify_append(simplifier, memory);
        simplifier->has_arrays = true;
        part->kind = PART_MEMORY;
        part->memory = memory->id;
    } else if (part->wants_split || splits_eagerly(type)) {
        context_check_stack(simplifier->module->context, variable->location);
        part->kind = PART_SPLIT;
        for (uint32_t i = 0; i < type->count; i++)
            declare_part(simplifier, member_of(simplifier, part, i), variable);
    } else {
        part->kind = PART_SLOT;
        part->slot.flags = variable->flags & IR_RELAXED;
        ssa_declare(simplifier, &part->slot);
    }
}

static IrValue load_part(Simplifier *simplifier, Part *part)
{
    const IrType *type = part->slot.type;
    switch (part->kind) {
    case PART_SLOT:
        return ssa_read(simplifier, &part->slot);
    case PART_MEMORY:
        return simplify_load(simplifier, part->memory);
    case PART_SPLIT: {
        IrValue *members = ARENA_ARRAY(simplifier->arena, IrValue, type->count);
        for (uint32_t i = 0; i < type->count; i++)
            members[i] = load_part(simplifier, part->members[i]);
        return simplify_new(simplifier, SpvOpCompositeConstruct, type, members, type->count);
    }
    default:
        return part->parent ? simplify_extract(simplifier, load_part(simplifier, part->parent), part->position)
                            : ir_undefined(simplifier->module, type);
    }
}

static void store_part(Simplifier *simplifier, Part *part, IrValue value)
{
    if (part->kind == PART_SLOT)
        ssa_write(simplifier, &part->slot, value);
    else if (part->kind == PART_MEMORY)
        simplify_new(simplifier, SpvOpStore, NULL, IR_LIST(part->memory, value));
    for (uint32_t i = 0; part->kind == PART_SPLIT && i < part->slot.type->count; i++)
        store_part(simplifier, part->members[i], simplify_extract(simplifier, value, i));
}

static void simplify_load_or_store(Simplifier *simplifier, IrNode *node, const IrNode *pointer, Part *part)
{
    const IrType *type = part->slot.type;
    bool is_component = pointer->type->element != type;
    if (node->op == SpvOpStore && !is_component) {
        store_part(simplifier, part, node->operands[1]);
        return;
    }
    IrValue value = load_part(simplifier, part);
    if (node->op == SpvOpStore)
        store_part(simplifier, part,
                   simplify_new(simplifier, SpvOpVectorInsertDynamic, type,
                                IR_LIST(value, node->operands[1], pointer->operands[1])));
    else if (is_component)
        node->replacement =
            simplify_new(simplifier, SpvOpVectorExtractDynamic, type->element, IR_LIST(value, pointer->operands[1]));
    else
        node->replacement = value;
}

/* A pointer to a slot leaves the output, and keeps its part for its users. One to memory is replaced by a real one. */
bool variables_simplify(Simplifier *simplifier, IrNode *node)
{
    if (node->op == SpvOpImageTexelPointer && part_of(simplifier, ir_operand(simplifier->module, node, 0))) {
        /* The operand becomes the image itself, which folding traces to its global. */
        node->operands[0] = load_part(simplifier, part_of(simplifier, ir_operand(simplifier->module, node, 0)));
        return false;
    }
    if (node->op != SpvOpVariable) {
        if (node->op != SpvOpAccessChain && node->op != SpvOpLoad && node->op != SpvOpStore)
            return false;
        const IrNode *pointer = ir_operand(simplifier->module, node, 0);
        Part *base = part_of(simplifier, pointer);
        if (!base)
            return false;
        if (node->op != SpvOpAccessChain) {
            simplify_load_or_store(simplifier, node, pointer, base);
            if (simplifier->waiting.count)
                notes_catch_up(simplifier, simplifier->location);
            return true;
        }
    }
    Part *part = part_of(simplifier, node);
    if (!part)
        return true; /* a copy that has been forwarded */
    if (node->op == SpvOpVariable)
        declare_part(simplifier, part, node);
    if (part->kind == PART_MEMORY)
        node->replacement = part->memory;
    return true;
}

static void note_part(Simplifier *simplifier, Part *part, IrNode *note)
{
    if (part->kind == PART_SLOT) {
        notes_watch(simplifier, &part->slot, note);
    } else if (part->kind == PART_SPLIT) {
        for (uint32_t i = 0; i < part->slot.type->count; i++)
            note_part(simplifier, part->members[i], ir_note_for_member(simplifier->module, note, i, 0));
    } else {
        note->detail = part->kind == PART_MEMORY ? part->memory : 0;
        simplify_append(simplifier, note);
    }
}

void variables_simplify_note(Simplifier *simplifier, IrNode *note)
{
    Part *part = noted_part(simplifier, note);
    if (part && part->kind == PART_SPLIT) {
        simplifier->noted_leaves += part->slot.type->leaves;
        note->detail = simplifier->noted_leaves > MOST_NOTED_LEAVES ? 0 : note->detail;
    }
    if (!part || !note->detail) {
        simplify_append(simplifier, note);
        return;
    }
    note_part(simplifier, part, note);
    notes_catch_up(simplifier, simplifier->location);
}

typedef struct LoopScan {
    Simplifier *simplifier;
    Slots *slots;
} LoopScan;

static void add_slots(const LoopScan *scan, Part *part)
{
    Simplifier *simplifier = scan->simplifier;
    if (part->slot.stamp == simplifier->stamp)
        return;
    part->slot.stamp = simplifier->stamp;
    if (part->kind == PART_SLOT)
        ARRAY_PUSH(simplifier->arena, scan->slots, &part->slot);
    for (uint32_t i = 0; part->kind == PART_SPLIT && i < part->slot.type->count; i++)
        add_slots(scan, part->members[i]);
}

static void scan_node(void *state, IrNode *node)
{
    const LoopScan *scan = state;
    Simplifier *simplifier = scan->simplifier;
    if (node->op == SpvOpVariable && node->scratch)
        part_of(simplifier, node)->kind = PART_INSIDE;
    Part *part = node->op == SpvOpStore ? part_of(simplifier, ir_operand(simplifier->module, node, 0)) : NULL;
    const Part *variable = part;
    while (variable && variable->parent)
        variable = variable->parent;
    if (variable && variable->kind != PART_INSIDE)
        add_slots(scan, part);
}

void variables_changed_in(Simplifier *simplifier, IrNode *loop, Slots *slots)
{
    LoopScan scan = {simplifier, slots};
    simplifier->stamp++;
    for (int i = 0; i < 2 && simplifier->parts.count > 1; i++)
        ir_walk(simplifier->module, loop->regions[i], scan_node, &scan);
}
