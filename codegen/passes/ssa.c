/* SSA construction, for structured control flow. Each slot holds its current value. A scope (an arm, a case, a loop)
 * logs its first change to each outer slot in a trail, which tells what a path has changed and undoes it afterwards.
 * Where paths meet, only the slots that some path changed are looked at.
 *
 * Cost: for each join, its paths times the slots that they change.
 */
#include "codegen/passes/simplifier.h"

Scope ssa_open_scope(Simplifier *simplifier)
{
    Scope scope = {simplifier->scope, simplifier->trail.count};
    simplifier->scope = simplifier->is_open.count;
    ARRAY_PUSH(simplifier->arena, &simplifier->is_open, true);
    return scope;
}

void ssa_close_scope(Simplifier *simplifier, Scope scope)
{
    while (simplifier->trail.count > scope.trail_mark) {
        const Change *change = &simplifier->trail.items[--simplifier->trail.count];
        change->slot->value = change->value;
        change->slot->scope = change->scope;
        if (change->slot->watches)
            notes_touch(simplifier, change->slot);
    }
    simplifier->is_open.items[simplifier->scope] = false;
    simplifier->scope = scope.outer;
}

bool ssa_is_visible(const Simplifier *simplifier, IrValue value)
{
    return simplifier->is_open.items[ir_node(simplifier->module, value)->scope];
}

void ssa_declare(Simplifier *simplifier, Slot *slot)
{
    slot->value = 0;
    slot->born = slot->scope = simplifier->scope;
}

void ssa_write(Simplifier *simplifier, Slot *slot, IrValue value)
{
    if (slot->scope != simplifier->scope)
        ARRAY_PUSH(simplifier->arena, &simplifier->trail, (Change){slot, slot->value, slot->scope});
    slot->scope = simplifier->scope;
    slot->value = value && ir_node(simplifier->module, value)->op == SpvOpUndef ? 0 : value;
    if (slot->watches)
        notes_touch(simplifier, slot);
}

IrValue ssa_read(Simplifier *simplifier, const Slot *slot)
{
    return slot->value ? ir_resolve(simplifier->module, slot->value) : ir_undefined(simplifier->module, slot->type);
}

Join ssa_begin_join(const Simplifier *simplifier)
{
    return (Join){.trail_mark = simplifier->trail.count, .first_scope = simplifier->is_open.count};
}

void ssa_add_edge(Simplifier *simplifier, Join *join)
{
    Change *changes = ARENA_ARRAY(simplifier->arena, Change, simplifier->trail.count - join->trail_mark);
    uint32_t count = 0;
    for (uint32_t i = join->trail_mark; i < simplifier->trail.count; i++) {
        Slot *slot = simplifier->trail.items[i].slot;
        if (slot->born < join->first_scope)
            changes[count++] = (Change){.slot = slot, .value = slot->value};
    }
    ARRAY_PUSH(simplifier->arena, &join->edges, (Edge){simplifier->link, changes, count, simplifier->scope});
}

IrNode *ssa_create_phi(Simplifier *simplifier, const IrType *type, IrValue on_entry, uint32_t flags)
{
    IrNode *phi = ir_node_create(simplifier->module, SpvOpPhi, type, &on_entry, on_entry != 0, simplifier->location);
    phi->detail = phi->id;
    phi->flags = flags;
    phi->scope = simplifier->scope;
    return phi;
}

IrNode *ssa_create_feed(Simplifier *simplifier, const IrNode *phi, IrValue value)
{
    IrNode *feed = ir_node_create(simplifier->module, IR_OP_FEED, NULL, &value, 1, simplifier->location);
    feed->detail = phi->id;
    return feed;
}

/* `row` holds a value for each edge, and one word more, so that it can serve as a key. */
static IrValue add_phi(Simplifier *simplifier, Join *join, const IrType *type, IrValue *row, uint32_t flags)
{
    uint32_t count = join->edges.count;
    row[count] = join->stamp << 1 | (flags != 0);
    WordMapValue *known = word_map_entry(simplifier->arena, &simplifier->phis, row, count + 1);
    if (known->number)
        return known->number;
    IrNode *phi = ssa_create_phi(simplifier, type, join->is_from_entry ? row[0] : 0, flags);
    for (uint32_t i = join->is_from_entry; i < count; i++) {
        Edge *edge = &join->edges.items[i];
        edge->link = ir_insert(edge->link, ssa_create_feed(simplifier, phi, row[i]));
    }
    bool is_last = simplifier->link == join->phi_link;
    join->phi_link = ir_insert(join->phi_link, phi);
    if (is_last)
        simplifier->link = join->phi_link;
    known->number = phi->id;
    return phi->id;
}

static IrValue merge_row(Simplifier *simplifier, Join *join, const IrType *type, IrValue *row, uint32_t flags);

/* Whether all the values are reached from one global by the same steps, with indices of the same types. */
static bool are_alike(const Simplifier *simplifier, IrValue first, IrValue second)
{
    const IrNode *a = ir_node(simplifier->module, first), *b = ir_node(simplifier->module, second);
    if (a->op != b->op || a->type != b->type)
        return false;
    bool is_read_only_load = a->op == SpvOpLoad && ir_is_read_only(simplifier->module, a->operands[0]);
    if (a->op == SpvOpAccessChain) {
        bool is_member = ir_operand(simplifier->module, a, 0)->type->element->kind == IR_STRUCT;
        bool have_one_type = ir_operand(simplifier->module, a, 1)->type == ir_operand(simplifier->module, b, 1)->type;
        if (!have_one_type || (is_member && a->operands[1] != b->operands[1]))
            return false;
    } else if (!is_read_only_load && a->op != SpvOpImage) {
        return a == b && a->op == IR_OP_GLOBAL;
    }
    return are_alike(simplifier, a->operands[0], b->operands[0]);
}

/* Vulkan has no phi of resources. Elements of one array are merged by their indices and accessed again. */
static IrValue merge_resources(Simplifier *simplifier, Join *join, const IrValue *row, const IrNode *model)
{
    uint32_t count = join->edges.count;
    for (uint32_t i = 0; i < count; i++) {
        if (row[i] && !are_alike(simplifier, row[i], model->id))
            return 0;
    }
    IrValue operands[2] = {0}, *inner = ARENA_ARRAY(simplifier->arena, IrValue, count + 1);
    for (uint32_t j = 0; j < model->count; j++) {
        for (uint32_t i = 0; i < count; i++)
            inner[i] = row[i] ? ir_node(simplifier->module, row[i])->operands[j] : 0;
        operands[j] = merge_row(simplifier, join, ir_operand(simplifier->module, model, j)->type, inner, 0);
    }
    return simplify_new(simplifier, model->op, model->type, operands, model->count);
}

static bool are_bool_constants(const Simplifier *simplifier, const IrType *type, const IrValue *row)
{
    return type->kind == IR_BOOL && ir_is_constant(simplifier->module, row[0]) &&
           ir_is_constant(simplifier->module, row[1]);
}

static IrValue merge_row(Simplifier *simplifier, Join *join, const IrType *type, IrValue *row, uint32_t flags)
{
    IrValue some = 0;
    bool varies = false, has_gaps = false;
    FOR_ARRAY (i, &join->edges) {
        row[i] = row[i] ? ir_resolve(simplifier->module, row[i]) : 0;
        if (row[i] && type->holds & IR_HOLDS_RESOURCE && ir_node(simplifier->module, row[i])->op == SpvOpUndef)
            row[i] = 0;
        varies |= some && row[i] && row[i] != some;
        has_gaps |= !row[i];
        some = row[i] ? row[i] : some;
    }
    /* A value that arrives on every path dominates the join, wherever it is defined. */
    if (!some || (!varies && (ssa_is_visible(simplifier, some) || (!has_gaps && !join->hides_values))))
        return some;
    if (type->holds & IR_HOLDS_RESOURCE) {
        const IrNode *model = ir_node(simplifier->module, some);
        IrValue merged = merge_resources(simplifier, join, row, model);
        if (merged)
            return merged;
        type = model->type;
    }
    FOR_ARRAY (i, &join->edges)
        row[i] = row[i] ? row[i] : ir_undefined(simplifier->module, type);
    if (join->uses_selects || (join->condition && are_bool_constants(simplifier, type, row)))
        return simplify_new(simplifier, SpvOpSelect, type, IR_LIST(join->condition, row[0], row[1]));
    return add_phi(simplifier, join, type, row, flags);
}

IrValue ssa_select_resource(Simplifier *simplifier, IrValue condition, IrValue yes, IrValue no)
{
    Join join = {.edges.count = 2, .condition = condition, .uses_selects = true};
    return merge_resources(simplifier, &join, (const IrValue[]){yes, no}, ir_node(simplifier->module, yes));
}

static Slots changed_slots(Simplifier *simplifier, const Join *join)
{
    Slots slots = {0};
    simplifier->stamp++;
    FOR_ARRAY (i, &join->edges) {
        const Edge *edge = &join->edges.items[i];
        for (uint32_t j = 0; j < edge->count; j++) {
            Slot *slot = edge->changes[j].slot;
            if (slot->stamp != simplifier->stamp) {
                slot->stamp = simplifier->stamp;
                slot->row = slots.count;
                ARRAY_PUSH(simplifier->arena, &slots, slot);
            }
        }
    }
    return slots;
}

void ssa_merge(Simplifier *simplifier, Join *join)
{
    Slots slots = changed_slots(simplifier, join);
    size_t width = (size_t)join->edges.count + 1;
    IrValue *rows = ARENA_ARRAY(simplifier->arena, IrValue, slots.count * width);
    FOR_ARRAY (i, &join->edges) {
        const Edge *edge = &join->edges.items[i];
        FOR_ARRAY (j, &slots)
            rows[j * width + i] = slots.items[j]->value;
        for (uint32_t j = 0; j < edge->count; j++)
            rows[edge->changes[j].slot->row * width + i] = edge->changes[j].value;
    }
    join->phi_link = simplifier->link;
    join->stamp = simplifier->stamp;
    FOR_ARRAY (i, &slots) {
        Slot *slot = slots.items[i];
        ssa_write(simplifier, slot, merge_row(simplifier, join, slot->type, rows + i * width, slot->flags));
    }
}
