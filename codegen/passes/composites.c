/* Folds the instructions that build and take apart composites. Each component of a new vector is traced to where it was
 * computed, and the vector is then built from there in one instruction, if one will do.
 *
 * Cost: constant for each instruction.
 */
#include "codegen/passes/simplifier.h"

enum { MOST_LANES = 4, LONGEST_TRACE = 12 };

/* A component is known as a scalar, as part of a vector, or as both. An undefined one is neither. */
typedef struct Lane {
    IrValue scalar, vector;
    uint32_t index;
} Lane;

static Lane trace_scalar(const IrModule *module, IrValue value)
{
    const IrNode *node = ir_node(module, value);
    if (node->op == SpvOpCompositeExtract && ir_operand(module, node, 0)->type->kind == IR_VECTOR)
        return (Lane){value, node->operands[0], IR_LITERAL_WORD(node->operands[1])};
    return (Lane){.scalar = node->op == SpvOpUndef ? 0 : value};
}

/* The operand that gives a vector its component `*index`, which becomes an index into that operand; or 0. */
static IrValue step_back(const IrModule *module, const IrNode *node, uint32_t *index)
{
    if (node->op == SpvOpCompositeInsert)
        return node->operands[IR_LITERAL_WORD(node->operands[2]) != *index];
    if (node->op == SpvOpVectorShuffle)
        *index = IR_LITERAL_WORD(node->operands[*index + 2]);
    else if (node->op != SpvOpCompositeConstruct && node->op != SpvOpConstantComposite)
        return 0;
    for (uint32_t i = 0;; i++) {
        uint32_t width = ir_lane_count(ir_operand(module, node, i)->type);
        if (*index < width)
            return node->operands[i];
        *index -= width;
    }
}

static Lane trace(const IrModule *module, const IrNode *node, uint32_t index)
{
    for (int steps = 0; node->type->kind == IR_VECTOR; steps++) {
        IrValue source = steps < LONGEST_TRACE ? step_back(module, node, &index) : 0;
        if (!source)
            return node->op == SpvOpUndef ? (Lane){0} : (Lane){0, node->id, index};
        node = ir_node(module, source);
    }
    return trace_scalar(module, node->id);
}

IrValue fold_splat(IrModule *module, IrValue vector)
{
    const IrNode *node = ir_node(module, vector);
    if (node->op != SpvOpCompositeConstruct && node->op != SpvOpConstantComposite)
        return 0;
    for (uint32_t i = 0; i < node->count; i++) {
        if (node->operands[i] != node->operands[0])
            return 0;
    }
    return node->type->kind == IR_VECTOR && node->count == node->type->count ? node->operands[0] : 0;
}

IrValue fold_known_member(IrModule *module, IrValue composite, uint32_t index)
{
    const IrNode *node = ir_node(module, composite);
    if (node->traits & OP_CONSTANT || node->op == SpvOpUndef)
        return ir_constant_member(module, composite, index);
    return node->op == SpvOpCompositeConstruct && node->count == node->type->count ? node->operands[index] : 0;
}

static IrValue fold_extract(Simplifier *simplifier, IrNode *node)
{
    IrModule *module = simplifier->module;
    uint32_t index = IR_LITERAL_WORD(node->operands[1]);
    const IrNode *base = ir_operand(module, node, 0);
    IrValue known = fold_known_member(module, base->id, index);
    if (known)
        return known;
    if (base->type->kind == IR_VECTOR) {
        Lane lane = trace(module, base, index);
        if (lane.scalar || !lane.vector)
            return lane.scalar ? lane.scalar : ir_undefined(module, node->type);
        node->operands[0] = lane.vector;
        node->operands[1] = IR_LITERAL(lane.index);
    } else if (base->op == SpvOpCompositeInsert && base->operands[2] == node->operands[1]) {
        return base->operands[0];
    } else if (base->op == SpvOpLoad && base->type->holds & IR_HOLDS_RESOURCE &&
               ir_is_read_only(module, base->operands[0])) {
        return simplify_load(simplifier,
                             simplify_access(simplifier, base->operands[0], ir_constant_int(module, (int32_t)index)));
    }
    return 0;
}

static IrValue add_unfolded(Simplifier *simplifier, const IrNode *old, SpvOp op, const IrValue *operands, size_t count)
{
    IrNode *node = ir_node_create(simplifier->module, op, old->type, operands, count, old->location);
    node->flags = old->flags;
    return number_instruction(simplifier, node);
}

/* The constant components, with the first of them wherever there is none; or 0. */
static IrValue gather_constants(IrModule *module, const IrType *type, const Lane *lanes)
{
    IrValue members[MOST_LANES] = {0}, filler = 0;
    for (uint32_t i = type->count; i-- > 0;) {
        if (lanes[i].scalar && ir_is_constant(module, lanes[i].scalar))
            filler = members[i] = lanes[i].scalar;
    }
    for (uint32_t i = 0; i < type->count; i++)
        members[i] = members[i] ? members[i] : filler;
    return filler ? ir_constant_composite(module, type, members) : 0;
}

static IrValue build_by_shuffle(Simplifier *simplifier, const IrNode *node, const Lane *lanes)
{
    IrModule *module = simplifier->module;
    uint32_t count = node->type->count;
    for (uint32_t i = 0; i < count; i++) {
        if (!lanes[i].vector && lanes[i].scalar && !ir_is_constant(module, lanes[i].scalar))
            return 0;
    }
    IrValue constants = gather_constants(module, node->type, lanes), operands[2 + MOST_LANES] = {0};
    bool is_identity = true;
    for (uint32_t i = 0; i < count; i++) {
        IrValue source = lanes[i].vector || !lanes[i].scalar ? lanes[i].vector : constants;
        uint32_t index = lanes[i].vector ? lanes[i].index : i, side = operands[0] && operands[0] != source;
        operands[2 + i] = IR_LITERAL(0);
        if (!source)
            continue;
        if (operands[side] && operands[side] != source)
            return 0;
        operands[side] = source;
        operands[2 + i] = IR_LITERAL(side ? index + ir_type_of(module, operands[0])->count : index);
        is_identity &= !side && index == i;
    }
    if (!operands[0])
        return ir_undefined(module, node->type);
    if (is_identity && ir_type_of(module, operands[0]) == node->type)
        return operands[0];
    operands[1] = operands[1] ? operands[1] : operands[0];
    return add_unfolded(simplifier, node, SpvOpVectorShuffle, operands, 2 + count);
}

/* How many components from `first` on are a whole vector, in order; or 0. */
static uint32_t whole_vector_at(const IrModule *module, const Lane *lanes, uint32_t first, uint32_t count)
{
    uint32_t width = lanes[first].vector ? ir_type_of(module, lanes[first].vector)->count : 0;
    for (uint32_t i = 0; i < width; i++) {
        if (first + i >= count || lanes[first + i].vector != lanes[first].vector || lanes[first + i].index != i)
            return 0;
    }
    return width;
}

static IrValue build_by_construct(Simplifier *simplifier, const IrNode *node, const Lane *lanes)
{
    IrValue operands[MOST_LANES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->type->count;) {
        uint32_t width = whole_vector_at(simplifier->module, lanes, i, node->type->count);
        if (!width && lanes[i].vector && !lanes[i].scalar)
            return 0;
        IrValue operand = width ? lanes[i].vector : lanes[i].scalar;
        operands[count++] = operand ? operand : ir_undefined(simplifier->module, node->type->element);
        i += MAXIMUM(width, 1);
    }
    return add_unfolded(simplifier, node, SpvOpCompositeConstruct, operands, count);
}

static IrValue fold_vector(Simplifier *simplifier, const IrNode *node)
{
    Lane lanes[MOST_LANES] = {{0}};
    for (uint32_t i = 0; i < node->type->count; i++)
        lanes[i] = trace(simplifier->module, node, i);
    IrValue built = build_by_shuffle(simplifier, node, lanes);
    return built ? built : build_by_construct(simplifier, node, lanes);
}

/* A composite that is put together from all the members of another is that other. */
static IrValue fold_aggregate(IrModule *module, const IrNode *node)
{
    IrValue whole = 0;
    uint32_t undefined = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        const IrNode *member = ir_operand(module, node, i);
        undefined += member->op == SpvOpUndef;
        if (member->op == SpvOpUndef)
            continue;
        if (member->op != SpvOpCompositeExtract || member->operands[1] != IR_LITERAL(i) ||
            (whole && whole != member->operands[0]))
            return 0;
        whole = member->operands[0];
    }
    if (undefined == node->count)
        return ir_undefined(module, node->type);
    return !undefined && ir_type_of(module, whole) == node->type ? whole : 0;
}

static IrValue fold_dynamic(Simplifier *simplifier, const IrNode *node)
{
    uint64_t index = 0;
    IrValue vector = node->operands[0];
    if (!ir_constant_bits(simplifier->module, node->operands[node->count - 1], &index) ||
        index >= ir_type_of(simplifier->module, vector)->count)
        return 0;
    if (node->op == SpvOpVectorExtractDynamic)
        return simplify_extract(simplifier, vector, (uint32_t)index);
    return simplify_new(simplifier, SpvOpCompositeInsert, node->type,
                        IR_LIST(node->operands[1], vector, IR_LITERAL(index)));
}

IrValue fold_composite(Simplifier *simplifier, IrNode *node)
{
    if (node->op == SpvOpCompositeExtract)
        return fold_extract(simplifier, node);
    if (node->op == SpvOpVectorExtractDynamic || node->op == SpvOpVectorInsertDynamic)
        return fold_dynamic(simplifier, node);
    if (node->type->kind == IR_VECTOR)
        return fold_vector(simplifier, node);
    return node->op == SpvOpCompositeConstruct ? fold_aggregate(simplifier->module, node) : 0;
}
