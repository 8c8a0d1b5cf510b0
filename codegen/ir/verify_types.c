/* The types that instructions require of their operands. Image, atomic, wave, ray, matrix and extended instructions are
 * left to SPIR-V's validator. */
#include "codegen/ir/module.h"

/* Of an instruction whose operands and result all have the same number of components. */
typedef struct Signature {
    IrTypeKind result, operands; /* their components */
    uint32_t count;
    bool mixes_widths;
} Signature;

/* clang-format off */
static Signature signature_of(uint32_t op)
{
    switch (op) {
    case SpvOpIAdd: case SpvOpISub: case SpvOpIMul: case SpvOpUDiv: case SpvOpSDiv: case SpvOpUMod: case SpvOpSRem:
    case SpvOpSMod: case SpvOpBitwiseAnd: case SpvOpBitwiseOr: case SpvOpBitwiseXor:
        return (Signature){IR_INT, IR_INT, 2, false};
    case SpvOpShiftLeftLogical: case SpvOpShiftRightLogical: case SpvOpShiftRightArithmetic:
        return (Signature){IR_INT, IR_INT, 2, true};
    case SpvOpFAdd: case SpvOpFSub: case SpvOpFMul: case SpvOpFDiv: case SpvOpFRem: case SpvOpFMod:
        return (Signature){IR_FLOAT, IR_FLOAT, 2, false};
    case SpvOpLogicalAnd: case SpvOpLogicalOr: case SpvOpLogicalEqual: case SpvOpLogicalNotEqual:
        return (Signature){IR_BOOL, IR_BOOL, 2, false};
    case SpvOpIEqual: case SpvOpINotEqual: case SpvOpULessThan: case SpvOpSLessThan: case SpvOpULessThanEqual:
    case SpvOpSLessThanEqual: case SpvOpUGreaterThan: case SpvOpSGreaterThan: case SpvOpUGreaterThanEqual:
    case SpvOpSGreaterThanEqual:
        return (Signature){IR_BOOL, IR_INT, 2, false};
    case SpvOpFOrdEqual: case SpvOpFOrdNotEqual: case SpvOpFOrdLessThan: case SpvOpFOrdLessThanEqual:
    case SpvOpFOrdGreaterThan: case SpvOpFOrdGreaterThanEqual: case SpvOpFUnordEqual: case SpvOpFUnordNotEqual:
    case SpvOpFUnordLessThan: case SpvOpFUnordLessThanEqual: case SpvOpFUnordGreaterThan:
    case SpvOpFUnordGreaterThanEqual:
        return (Signature){IR_BOOL, IR_FLOAT, 2, false};
    case SpvOpSNegate: case SpvOpNot: case SpvOpBitReverse: return (Signature){IR_INT, IR_INT, 1, false};
    case SpvOpFNegate: return (Signature){IR_FLOAT, IR_FLOAT, 1, false};
    case SpvOpLogicalNot: return (Signature){IR_BOOL, IR_BOOL, 1, false};
    case SpvOpIsNan: case SpvOpIsInf: return (Signature){IR_BOOL, IR_FLOAT, 1, false};
    case SpvOpUConvert: case SpvOpSConvert: case SpvOpBitCount: return (Signature){IR_INT, IR_INT, 1, true};
    case SpvOpFConvert: return (Signature){IR_FLOAT, IR_FLOAT, 1, true};
    case SpvOpConvertFToU: case SpvOpConvertFToS: return (Signature){IR_INT, IR_FLOAT, 1, true};
    case SpvOpConvertUToF: case SpvOpConvertSToF: return (Signature){IR_FLOAT, IR_INT, 1, true};
    default: return (Signature){0};
    }
}
/* clang-format on */

static const IrType *operand_type(const IrModule *module, const IrNode *node, uint32_t index)
{
    return ir_type_of(module, ir_resolve(module, node->operands[index]));
}

/* Until legalization ends, an image with a declared format may stand for one of another format. */
static bool agree(const IrType *a, const IrType *b)
{
    while (a != b && a->kind == b->kind && a->kind != IR_IMAGE && a->element) {
        if (a->count != b->count || a->storage != b->storage)
            return false;
        a = a->element;
        b = b->element;
    }
    return a == b || (a->kind == IR_IMAGE && b->kind == IR_IMAGE);
}

static bool fits_signature(const IrModule *module, const IrNode *node, Signature signature)
{
    if (node->count != signature.count || ir_scalar_type(node->type)->kind != signature.result)
        return false;
    const IrType *model = signature.result == IR_BOOL ? operand_type(module, node, 0) : node->type;
    for (uint32_t i = 0; i < node->count; i++) {
        const IrType *type = operand_type(module, node, i), *component = ir_scalar_type(type);
        if (component->kind != signature.operands || ir_lane_count(type) != ir_lane_count(node->type))
            return false;
        if (!signature.mixes_widths && component->width != ir_scalar_type(model)->width)
            return false;
    }
    return true;
}

static bool points_to(const IrType *pointer, const IrType *value)
{
    return pointer->kind == IR_POINTER && agree(pointer->element->logical, value);
}

static bool has_member(const IrType *composite, IrValue literal, const IrType *member)
{
    uint32_t index = IR_LITERAL_WORD(literal);
    if (!ir_is_aggregate(composite) && composite->kind != IR_VECTOR)
        return false;
    bool is_open = composite->kind == IR_ARRAY && !composite->count;
    return (is_open || index < composite->count) && agree(ir_member_type(composite, index), member);
}

static bool fits_construct(const IrModule *module, const IrNode *node)
{
    bool is_vector = node->type->kind == IR_VECTOR;
    uint32_t filled = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        const IrType *part = operand_type(module, node, i);
        if (!has_member(node->type, IR_LITERAL(filled), is_vector ? ir_scalar_type(part) : part))
            return false;
        filled += is_vector ? ir_lane_count(part) : 1;
    }
    return filled == node->type->count;
}

static bool fits_shuffle(const IrModule *module, const IrNode *node)
{
    const IrType *first = operand_type(module, node, 0), *second = operand_type(module, node, 1);
    bool are_vectors = node->type->kind == IR_VECTOR && first->kind == IR_VECTOR && second->kind == IR_VECTOR;
    return are_vectors && first->element == node->type->element && second->element == first->element &&
           node->count == 2 + node->type->count;
}

static bool fits_select(const IrModule *module, const IrNode *node)
{
    const IrType *condition = operand_type(module, node, 0);
    bool is_lanewise =
        ir_scalar_type(condition)->kind == IR_BOOL && ir_lane_count(condition) == ir_lane_count(node->type);
    return (condition->kind == IR_BOOL || is_lanewise) && agree(operand_type(module, node, 1), node->type) &&
           agree(operand_type(module, node, 2), node->type);
}

static bool fits_call(const IrModule *module, const IrNode *node)
{
    const IrFunction *callee = ir_operand(module, node, 0)->function;
    if (node->count != callee->parameter_count + 1 || !agree(node->type, callee->node->type))
        return false;
    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        if (!agree(operand_type(module, node, i + 1), callee->parameters[i]->type))
            return false;
    }
    return true;
}

bool ir_is_well_typed(const IrModule *module, const IrFunction *function, const IrNode *node)
{
    Signature signature = signature_of(node->op);
    if (signature.count)
        return fits_signature(module, node, signature);
    switch (node->op) {
    case SpvOpLoad:
        return points_to(operand_type(module, node, 0), node->type);
    case SpvOpStore:
        return points_to(operand_type(module, node, 0), operand_type(module, node, 1));
    case SpvOpAccessChain:
        return operand_type(module, node, 0)->kind == IR_POINTER && operand_type(module, node, 1)->kind == IR_INT;
    case SpvOpSelect:
        return fits_select(module, node);
    case SpvOpFunctionCall:
        return fits_call(module, node);
    case SpvOpReturn:
        return function->node->type->kind == IR_VOID;
    case SpvOpReturnValue:
        return agree(operand_type(module, node, 0), function->node->type);
    case SpvOpPhi:
    case SpvOpCopyObject:
        return !node->count || agree(operand_type(module, node, 0), node->type);
    case IR_OP_FEED:
        return agree(operand_type(module, node, 0), ir_type_of(module, node->detail));
    case SpvOpCompositeConstruct:
        return fits_construct(module, node);
    case SpvOpCompositeExtract:
        return has_member(operand_type(module, node, 0), node->operands[1], node->type);
    case SpvOpCompositeInsert:
        return agree(operand_type(module, node, 1), node->type) &&
               has_member(node->type, node->operands[2], operand_type(module, node, 0));
    case SpvOpVectorShuffle:
        return fits_shuffle(module, node);
    case IR_OP_IF:
        return operand_type(module, node, 0)->kind == IR_BOOL;
    case IR_OP_SWITCH:
        return operand_type(module, node, 0)->kind == IR_INT;
    default:
        return true;
    }
}
