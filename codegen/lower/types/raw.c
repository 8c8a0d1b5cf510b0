#include "codegen/lower/types/raw.h"

#include "codegen/lower/types/layout.h"
#include "sema/tree.h"
#include "support/floats.h"

const IrNeed *raw_needs(TypeMap *map, const Attribute *attributes)
{
    const IrNeed *needs = NULL;
    FOR_LIST (const Attribute, attribute, attributes) {
        if (attribute->kind != ATTRIBUTE_VK_EXT_CAPABILITY && attribute->kind != ATTRIBUTE_VK_EXT_EXTENSION)
            continue;
        needs = ir_add_need(map->module, (IrNeed){needs, attribute->string, (SpvCapability)attribute->integers[0],
                                                  attribute->location});
    }
    return needs;
}

/* `value` is a constant as sema holds it, which for a float is a double. */
static uint64_t bits_of(const Type *type, uint64_t value)
{
    return scalar_is_float(type->scalar) ? floats_to_bits((Scalar){.integer = value}.real, type->width) : value;
}

static void put_number(TypeMap *map, Words *operands, const Type *type, uint64_t value)
{
    uint64_t bits = bits_of(type, value);
    ir_raw_word(map->module, operands, (uint32_t)bits);
    if (type->width == 64)
        ir_raw_word(map->module, operands, (uint32_t)(bits >> 32));
}

void raw_literal(TypeMap *map, Words *operands, const Expr *literal)
{
    if (literal->kind == EXPR_STRING)
        ir_raw_text(map->module, operands, literal->string->text);
    else
        put_number(map, operands, literal->type, literal->integer);
}

static IrValue constant_id(TypeMap *map, const Type *type, uint64_t value)
{
    return ir_constant(map->module, logical_type(map, type), bits_of(type, value));
}

static SpvOp decorating_op(AttributeKind kind)
{
    if (kind == ATTRIBUTE_VK_EXT_DECORATE_ID)
        return SpvOpDecorateId;
    if (kind == ATTRIBUTE_VK_EXT_DECORATE_STRING)
        return SpvOpDecorateString;
    return kind == ATTRIBUTE_VK_EXT_DECORATE ? SpvOpDecorate : SpvOpNop;
}

static const IrRawDecoration *decorations_of(TypeMap *map, const Attribute *attributes, bool of_field)
{
    const IrRawDecoration *list = NULL;
    FOR_LIST (const Attribute, attribute, attributes) {
        IrRawDecoration decoration = {list, decorating_op(attribute->kind), attribute->location, {0}};
        if (decoration.op == SpvOpNop || (of_field && attribute->integers[0] == SpvDecorationOffset))
            continue;
        ir_raw_word(map->module, &decoration.operands, (uint32_t)attribute->integers[0]);
        for (uint32_t i = 0; i < attribute->operand_count; i++) {
            const Expr *operand = attribute->operands[i];
            if (decoration.op != SpvOpDecorateId) {
                raw_literal(map, &decoration.operands, operand);
                continue;
            }
            IrValue id = operand->kind == EXPR_CONSTANT ? constant_id(map, operand->type, operand->integer)
                                                        : map->specialized_length(map->owner, operand);
            ARRAY_PUSH(map->arena, &decoration.operands, id);
        }
        list = arena_copy(map->arena, &decoration, sizeof decoration);
    }
    return list;
}

const IrRawDecoration *raw_decorations(TypeMap *map, const Attribute *attributes)
{
    return decorations_of(map, attributes, false);
}

void raw_describe(TypeMap *map, IrValue target, const Declared *declared)
{
    ir_need(map->module, raw_needs(map, declared->attributes));
    ir_decorate_raw(map->module, target, raw_decorations(map, declared->attributes));
}

const IrRawDecoration *raw_describe_field(TypeMap *map, const Declared *field)
{
    ir_need(map->module, raw_needs(map, field->attributes));
    return annotation_find(field, AST_SEMANTIC) ? NULL : decorations_of(map, field->attributes, true);
}

const Attribute *raw_find_decoration(const Declared *declared, SpvDecoration decoration)
{
    FOR_LIST (const Attribute, attribute, declared->attributes) {
        if (attribute->kind == ATTRIBUTE_VK_EXT_DECORATE && attribute->integers[0] == decoration &&
            attribute->operand_count)
            return attribute;
    }
    return NULL;
}

/* The IR's own type, where that asks for a capability or must be the very type that references have. */
static const IrType *known_type(TypeMap *map, const SpirvType *spirv)
{
    if (spirv->opcode == SpvOpTypeAccelerationStructureKHR && !spirv->operands.count)
        return ir_type_simple(map->module, IR_ACCELERATION_STRUCTURE);
    if (spirv->opcode == SpvOpTypeRayQueryKHR && !spirv->operands.count)
        return ir_type_simple(map->module, IR_RAY_QUERY);
    const SpirvOperand *operands = spirv->operands.items;
    if (spirv->opcode != SpvOpTypePointer || spirv->operands.count != 2 || operands[0].kind != OPERAND_LITERAL ||
        operands[1].kind != OPERAND_TYPE)
        return NULL;
    SpvStorageClass storage = (SpvStorageClass)operands[0].value;
    bool is_laid_out = storage == SpvStorageClassPhysicalStorageBuffer || storage == SpvStorageClassStorageBuffer ||
                       storage == SpvStorageClassUniform || storage == SpvStorageClassPushConstant;
    const Type *pointee = operands[1].type;
    return ir_type_pointer(map->module, storage,
                           is_laid_out ? layout_in_storage(map, pointee).type : logical_type(map, pointee));
}

const IrType *raw_type(TypeMap *map, const Type *type)
{
    const SpirvType *spirv = type->spirv;
    IrRaw raw = {.opcode = spirv->opcode, .location = spirv->location, .needs = raw_needs(map, spirv->attributes)};
    context_check_stack(map->context, raw.location);
    if (!spirv->opcode)
        diag_error(map->context, raw.location, "no function with 'vk::ext_type_def' is called to define '%s'",
                   type_spelling(map->context, type));
    const IrType *same = known_type(map, spirv);
    for (uint32_t i = 0; !same && i < spirv->operands.count; i++) {
        const SpirvOperand *operand = &spirv->operands.items[i];
        if (operand->kind == OPERAND_TYPE) {
            ir_raw_type_id(map->module, &raw.operands, logical_type(map, operand->type));
        } else if (operand->kind == OPERAND_LITERAL) {
            put_number(map, &raw.operands, operand->type, operand->value);
        } else {
            IrValue id = constant_id(map, operand->type, operand->value);
            ARRAY_PUSH(map->arena, &raw.operands, id);
        }
    }
    return ir_type_raw(map->module, &raw, same);
}
