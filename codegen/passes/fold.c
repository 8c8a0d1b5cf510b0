/* Algebraic identities. Floats are never reassociated, and under `precise` or -Gis they keep the sign of zero, NaN and
 * infinity too.
 *
 * Cost: constant for each instruction.
 */
#include "codegen/passes/simplifier.h"
#include "support/floats.h"

typedef enum Special { OTHER, ZERO, ONE, ALL_ONES } Special;

typedef struct Identity {
    uint16_t op;
    uint8_t neutral;   /* a right operand that leaves the left one as it is */
    uint8_t absorbing; /* one that is itself the result */
    bool is_idempotent, associates;
} Identity;

static const Identity identities[] = {
    {SpvOpIAdd, ZERO, OTHER, false, true},
    {SpvOpISub, ZERO, OTHER, false, false},
    {SpvOpIMul, ONE, ZERO, false, true},
    {SpvOpUDiv, ONE, OTHER, false, false},
    {SpvOpSDiv, ONE, OTHER, false, false},
    {SpvOpBitwiseAnd, ALL_ONES, ZERO, true, true},
    {SpvOpBitwiseOr, ZERO, ALL_ONES, true, true},
    {SpvOpBitwiseXor, ZERO, OTHER, false, true},
    {SpvOpShiftLeftLogical, ZERO, OTHER, false, false},
    {SpvOpShiftRightLogical, ZERO, OTHER, false, false},
    {SpvOpShiftRightArithmetic, ZERO, OTHER, false, false},
    {SpvOpLogicalAnd, ONE, ZERO, true, false},
    {SpvOpLogicalOr, ZERO, ONE, true, false},
    {SpvOpLogicalEqual, ONE, OTHER, false, false},
    {SpvOpLogicalNotEqual, ZERO, OTHER, false, false},
    {SpvOpFAdd, ZERO, OTHER, false, false},
    {SpvOpFSub, ZERO, OTHER, false, false},
    {SpvOpFMul, ONE, ZERO, false, false},
    {SpvOpFDiv, ONE, OTHER, false, false},
    {SpvOpVectorTimesScalar, ONE, ZERO, false, false},
};

static const uint16_t opposites[][2] = {
    {SpvOpIEqual, SpvOpINotEqual},
    {SpvOpULessThan, SpvOpUGreaterThanEqual},
    {SpvOpUGreaterThan, SpvOpULessThanEqual},
    {SpvOpSLessThan, SpvOpSGreaterThanEqual},
    {SpvOpSGreaterThan, SpvOpSLessThanEqual},
};

static Special classify(IrModule *module, IrValue value)
{
    const IrNode *node = ir_node(module, value);
    if (node->op == SpvOpConstantComposite && fold_splat(module, value))
        node = ir_operand(module, node, 0);
    if (node->op != SpvOpConstant)
        return OTHER;
    if (!node->bits)
        return ZERO;
    if (node->type->kind == IR_FLOAT)
        return floats_from_bits(node->bits, node->type->width) == 1 ? ONE : OTHER;
    if (node->bits == 1)
        return ONE;
    return node->bits == UINT64_MAX >> (64 - node->type->width) ? ALL_ONES : OTHER;
}

/* SPIR-V lets an integer result differ from its operands in signedness. */
static IrValue as_type(Simplifier *simplifier, IrValue value, const IrType *type)
{
    return ir_type_of(simplifier->module, value) == type ? value
                                                         : simplify_new(simplifier, SpvOpBitcast, type, &value, 1);
}

static IrValue apply_identity(Simplifier *simplifier, IrNode *node, const Identity *identity)
{
    IrModule *module = simplifier->module;
    IrValue left = node->operands[0], right = node->operands[1];
    Special special = classify(module, right);
    if ((special != OTHER && special == identity->neutral) || (left == right && identity->is_idempotent))
        return as_type(simplifier, left, node->type);
    if (special != OTHER && special == identity->absorbing)
        return special == ZERO ? ir_constant_null(module, node->type) : as_type(simplifier, right, node->type);
    const IrNode *inner = ir_node(module, left);
    if (identity->associates && inner->op == node->op && ir_is_constant(module, right) &&
        ir_is_constant(module, inner->operands[1])) {
        IrValue constant = evaluate_instruction(module, node, (const IrValue[]){inner->operands[1], right});
        return simplify_new(simplifier, node->op, node->type, IR_LIST(inner->operands[0], constant));
    }
    return 0;
}

/* A vector times a repeated scalar needs no second vector. */
static IrValue fold_scaling(Simplifier *simplifier, IrNode *node)
{
    for (uint32_t i = 0; node->op == SpvOpFMul && i < 2; i++) {
        IrValue scalar = fold_splat(simplifier->module, node->operands[i]);
        if (scalar && !ir_is_constant(simplifier->module, scalar)) {
            node->operands[0] = node->operands[!i];
            node->operands[1] = scalar;
            ir_node_change_op(node, SpvOpVectorTimesScalar);
        }
    }
    return 0;
}

/* An operation on a constant and a choice between two constants is a choice between its two results. */
static IrValue fold_through_select(Simplifier *simplifier, const IrNode *node)
{
    IrModule *module = simplifier->module;
    const IrNode *select = ir_operand(module, node, 0);
    if (select->op != SpvOpSelect || ir_lane_count(select->type) != ir_lane_count(node->type))
        return 0;
    IrValue results[2], operands[2] = {0, node->operands[node->count - 1]};
    for (uint32_t i = 0; i < 2; i++) {
        operands[0] = select->operands[i + 1];
        bool is_constant =
            ir_is_constant(module, operands[0]) && (node->count == 1 || ir_is_constant(module, operands[1]));
        results[i] = is_constant ? evaluate_instruction(module, node, operands) : 0;
        if (!results[i])
            return 0;
    }
    return simplify_new(simplifier, SpvOpSelect, node->type, IR_LIST(select->operands[0], results[0], results[1]));
}

static IrValue fold_binary(Simplifier *simplifier, IrNode *node)
{
    IrModule *module = simplifier->module;
    if (node->traits & OP_COMMUTES && ir_is_constant(module, node->operands[0])) {
        IrValue constant = node->operands[0];
        node->operands[0] = node->operands[1];
        node->operands[1] = constant;
    }
    bool is_same = node->operands[0] == node->operands[1];
    if (is_same && (node->op == SpvOpISub || node->op == SpvOpBitwiseXor))
        return ir_constant_null(module, node->type);
    bool is_exact = node->traits & OP_CONTRACTS && (simplifier->is_strict || node->flags & IR_PRECISE);
    if (is_exact || (!is_same && !ir_is_constant(module, node->operands[1])))
        return fold_scaling(simplifier, node);
    for (size_t i = 0; i < COUNT(identities); i++) {
        IrValue folded = identities[i].op == node->op ? apply_identity(simplifier, node, &identities[i]) : 0;
        if (folded)
            return folded;
    }
    IrValue folded = fold_through_select(simplifier, node);
    return folded ? folded : fold_scaling(simplifier, node);
}

static IrValue fold_unary(Simplifier *simplifier, IrNode *node)
{
    const IrNode *operand = ir_operand(simplifier->module, node, 0);
    bool undoes_itself = node->op == SpvOpLogicalNot || node->op == SpvOpNot || node->op == SpvOpSNegate ||
                         node->op == SpvOpFNegate || node->op == SpvOpBitcast;
    if (node->op == SpvOpBitcast && operand->type == node->type)
        return operand->id;
    if (undoes_itself && operand->op == node->op)
        return as_type(simplifier, operand->operands[0], node->type);
    for (size_t i = 0; node->op == SpvOpLogicalNot && i < COUNT(opposites); i++) {
        if (operand->op == opposites[i][0] || operand->op == opposites[i][1])
            return simplify_new(simplifier, opposites[i][operand->op == opposites[i][0]], node->type, operand->operands,
                                2);
    }
    return fold_through_select(simplifier, node);
}

static IrValue select_members(Simplifier *simplifier, const IrNode *node)
{
    const IrType *type = node->type;
    IrValue *members = ARENA_ARRAY(simplifier->arena, IrValue, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        IrValue yes = simplify_extract(simplifier, node->operands[1], i);
        IrValue no = simplify_extract(simplifier, node->operands[2], i);
        members[i] =
            simplify_new(simplifier, SpvOpSelect, ir_member_type(type, i), IR_LIST(node->operands[0], yes, no));
    }
    return simplify_new(simplifier, SpvOpCompositeConstruct, type, members, type->count);
}

static IrValue fold_logical_select(Simplifier *simplifier, const IrNode *node)
{
    IrValue condition = node->operands[0], yes = node->operands[1], no = node->operands[2];
    Special first = classify(simplifier->module, yes), second = classify(simplifier->module, no);
    if (second == ZERO || no == condition)
        return simplify_new(simplifier, SpvOpLogicalAnd, node->type, IR_LIST(condition, yes));
    if (first == ONE || yes == condition)
        return simplify_new(simplifier, SpvOpLogicalOr, node->type, IR_LIST(condition, no));
    return first == ZERO && second == ONE ? simplify_new(simplifier, SpvOpLogicalNot, node->type, &condition, 1) : 0;
}

static IrValue fold_select(Simplifier *simplifier, IrNode *node)
{
    IrModule *module = simplifier->module;
    IrValue splat = fold_splat(module, node->operands[0]), yes = node->operands[1], no = node->operands[2];
    if (splat)
        node->operands[0] = splat;
    const IrNode *condition = ir_operand(module, node, 0);
    if (condition->op == SpvOpConstant)
        return condition->bits ? yes : no;
    if (yes == no || ir_node(module, no)->op == SpvOpUndef)
        return yes;
    if (ir_node(module, yes)->op == SpvOpUndef)
        return no;
    if (condition->type == node->type) {
        IrValue folded = fold_logical_select(simplifier, node);
        if (folded)
            return folded;
    }
    if (condition->op == SpvOpLogicalNot)
        return simplify_new(simplifier, SpvOpSelect, node->type, IR_LIST(condition->operands[0], no, yes));
    if (node->type->kind == IR_STRUCT || (node->type->kind == IR_ARRAY && node->type->holds & IR_HOLDS_RESOURCE))
        return select_members(simplifier, node);
    return node->type->holds & IR_HOLDS_RESOURCE ? ssa_select_resource(simplifier, condition->id, yes, no) : 0;
}

/* The constant that a pointer into a constant table points to, or 0. */
static IrValue constant_at(IrModule *module, const IrNode *pointer)
{
    if (pointer->op != SpvOpAccessChain)
        return pointer->op == IR_OP_GLOBAL ? pointer->global->initializer : 0;
    uint64_t index = 0;
    if (!ir_constant_bits(module, pointer->operands[1], &index))
        return 0;
    IrValue whole = constant_at(module, ir_operand(module, pointer, 0));
    return whole && index < ir_type_of(module, whole)->count ? ir_constant_member(module, whole, (uint32_t)index) : 0;
}

static IrValue fold_load(Simplifier *simplifier, IrNode *node)
{
    IrModule *module = simplifier->module;
    const IrNode *pointer = ir_operand(module, node, 0);
    node->type = pointer->type->element->logical;
    if (pointer->type->storage == SpvStorageClassPrivate && constant_at(module, pointer))
        return constant_at(module, pointer);
    /* Components of a vector that never changes share one load of it. */
    if (pointer->op != SpvOpAccessChain || ir_operand(module, pointer, 0)->type->element->kind != IR_VECTOR ||
        !ir_is_constant(module, pointer->operands[1]) || !ir_is_read_only(module, pointer->id))
        return 0;
    IrValue vector = simplify_load(simplifier, pointer->operands[0]);
    return simplify_new(simplifier, SpvOpVectorExtractDynamic, node->type, IR_LIST(vector, pointer->operands[1]));
}

/* The pointer may have been replaced by one with another storage class, layout or image format. */
static void fold_access(IrModule *module, IrNode *node)
{
    SpvStorageClass storage = ir_operand(module, node, 0)->type->storage;
    bool is_local = storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate;
    if (is_local && ir_marked_constant(module, node->operands[1]))
        node->operands[1] = ir_marked_constant(module, node->operands[1]);
    const IrNode *index = ir_operand(module, node, 1);
    if (index->op == SpvOpBitcast && ir_operand(module, index, 0)->type->kind == IR_INT)
        node->operands[1] = index->operands[0];
    else if (index->op == SpvOpConstant && !index->type->is_signed && index->bits <= INT32_MAX)
        node->operands[1] = ir_constant_int(module, (int32_t)index->bits);
    const IrType *base = ir_operand(module, node, 0)->type;
    uint32_t member = base->element->kind == IR_STRUCT ? (uint32_t)index->bits : 0;
    if (base->storage != node->type->storage || ir_member_type(base->element, member) != node->type->element)
        node->type = ir_access_type(module, node->operands[0], node->operands[1]);
}

static bool share_binding(const IrModule *module, const IrNode *first, const IrNode *second)
{
    static const SpvDecoration kinds[] = {SpvDecorationDescriptorSet, SpvDecorationBinding};
    if (first->op != SpvOpLoad || second->op != SpvOpLoad)
        return false;
    const IrNode *a = ir_operand(module, first, 0), *b = ir_operand(module, second, 0);
    for (size_t i = 0; a->op == IR_OP_GLOBAL && b->op == IR_OP_GLOBAL && i < COUNT(kinds); i++) {
        const IrDecoration *of_a = ir_find_decoration(a, kinds[i]), *of_b = ir_find_decoration(b, kinds[i]);
        if (!of_a || !of_b || of_a->words[0] != of_b->words[0])
            return false;
    }
    return a->op == IR_OP_GLOBAL && b->op == IR_OP_GLOBAL;
}

/* A combined image sampler that is taken apart and put together again is itself. */
static IrValue fold_sampled_image(IrModule *module, IrNode *node)
{
    const IrNode *image = ir_operand(module, node, 0);
    if (node->type->element != image->type)
        node->type = ir_type_sampled_image(module, image->type);
    bool is_combined =
        image->op == SpvOpImage && share_binding(module, ir_operand(module, image, 0), ir_operand(module, node, 1));
    return is_combined ? image->operands[0] : 0;
}

/* An atomic needs the image's own pointer, not that of a local that holds it. */
static void fold_texel_pointer(Simplifier *simplifier, IrNode *node)
{
    const IrNode *image = ir_operand(simplifier->module, node, 0);
    if (image->op == SpvOpLoad && image->type->kind == IR_IMAGE)
        node->operands[0] = image->operands[0];
}

static IrValue fold_glsl(Simplifier *simplifier, const IrNode *node)
{
    const IrNode *operand = ir_operand(simplifier->module, node, 0);
    bool clamps = node->detail == GLSLstd450FClamp || node->detail == GLSLstd450NClamp;
    if (clamps && operand->op == SpvOpExtInst && operand->detail == node->detail &&
        operand->operands[1] == node->operands[1] && operand->operands[2] == node->operands[2])
        return operand->id;
    Special weight = node->detail == GLSLstd450FMix && !simplifier->is_strict && !(node->flags & IR_PRECISE)
                         ? classify(simplifier->module, node->operands[2])
                         : OTHER;
    return weight == OTHER ? 0 : node->operands[weight == ONE];
}

static bool has_constant_operands(const IrModule *module, const IrNode *node)
{
    for (uint32_t i = 0; i < node->count; i++) {
        if (!IR_IS_LITERAL(node->operands[i]) && !ir_is_constant(module, node->operands[i]))
            return false;
    }
    return true;
}

/* A constant keeps its NonUniform mark, as a divergent branch may yet choose between it and another. Arithmetic on it
 * folds all the same, and passes the mark on. */
static IrValue fold_marked_constants(Simplifier *simplifier, const IrNode *node)
{
    IrModule *module = simplifier->module;
    IrValue operands[4];
    if (node->count > COUNT(operands) || node->op == SpvOpCopyObject)
        return 0;
    for (uint32_t i = 0; i < node->count; i++) {
        operands[i] =
            IR_IS_LITERAL(node->operands[i]) ? node->operands[i] : ir_marked_constant(module, node->operands[i]);
        if (!operands[i])
            return 0;
    }
    IrValue constant = evaluate_instruction(module, node, operands);
    if (!constant || node->type->kind == IR_BOOL)
        return constant;
    IrNode *mark = ir_node_create(module, SpvOpCopyObject, node->type, &constant, 1, node->location);
    mark->flags = IR_NON_UNIFORM;
    return number_instruction(simplifier, mark);
}

IrValue fold_instruction(Simplifier *simplifier, IrNode *node)
{
    IrModule *module = simplifier->module;
    IrValue constant = 0;
    if (node->traits & OP_REPEATABLE && has_constant_operands(module, node))
        constant = evaluate_instruction(module, node, node->operands);
    else if (node->traits & OP_REPEATABLE && module->has_non_uniform)
        constant = fold_marked_constants(simplifier, node);
    if (constant)
        return constant;
    switch (node->op) {
    case SpvOpCompositeExtract:
    case SpvOpCompositeInsert:
    case SpvOpCompositeConstruct:
    case SpvOpVectorShuffle:
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic:
        return fold_composite(simplifier, node);
    case SpvOpSelect:
        return fold_select(simplifier, node);
    case SpvOpLoad:
        return fold_load(simplifier, node);
    case SpvOpAccessChain:
        fold_access(module, node);
        return 0;
    case SpvOpSampledImage:
        return fold_sampled_image(module, node);
    case SpvOpImageTexelPointer:
        fold_texel_pointer(simplifier, node);
        return 0;
    case SpvOpCopyObject:
        return node->flags & IR_NON_UNIFORM && ir_operand(module, node, 0)->op != SpvOpCopyObject ? 0
                                                                                                  : node->operands[0];
    case SpvOpExtInst:
        return fold_glsl(simplifier, node);
    default:
        break;
    }
    if (!(node->traits & OP_LANEWISE) || node->count > 2)
        return 0;
    return node->count == 1 ? fold_unary(simplifier, node) : fold_binary(simplifier, node);
}
