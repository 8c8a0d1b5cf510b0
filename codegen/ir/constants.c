#include "codegen/ir/module.h"

#include "support/floats.h"

#include <math.h>
#include <string.h>

enum { KEY_HEAD = 3, SHORT_KEY = KEY_HEAD + 16 };

static IrValue intern(IrModule *module, SpvOp op, uint32_t detail, const IrType *type, const IrValue *operands,
                      size_t count)
{
    uint32_t short_key[SHORT_KEY];
    size_t length = KEY_HEAD + count;
    uint32_t *key = length <= SHORT_KEY ? short_key : ARENA_ARRAY(module->arena, uint32_t, length);
    key[0] = op;
    key[1] = detail;
    key[2] = type->index;
    for (size_t i = 0; i < count; i++)
        key[KEY_HEAD + i] = operands[i];
    WordMapValue *entry = word_map_entry(module->arena, &module->constants, key, length);
    if (!entry->number) {
        IrNode *node = ir_node_create(module, op, type, operands, count, 0);
        node->detail = detail;
        entry->number = node->id;
    }
    return entry->number;
}

static uint64_t cut_to_width(const IrType *type, uint64_t bits)
{
    if (type->kind == IR_BOOL)
        return bits != 0;
    return type->width < 64 ? bits & (((uint64_t)1 << type->width) - 1) : bits;
}

IrValue ir_constant(IrModule *module, const IrType *type, uint64_t bits)
{
    bits = cut_to_width(type, bits);
    const uint32_t key[] = {SpvOpConstant, type->index, (uint32_t)(bits >> 32), (uint32_t)bits};
    WordMapValue *entry = word_map_entry(module->arena, &module->constants, key, COUNT(key));
    if (!entry->number) {
        IrNode *node = ir_node_create(module, SpvOpConstant, type, NULL, 0, 0);
        node->bits = bits;
        entry->number = node->id;
    }
    return entry->number;
}

IrValue ir_constant_uint(IrModule *module, uint32_t value)
{
    return ir_constant(module, ir_type_int(module, 32, false), value);
}

IrValue ir_constant_int(IrModule *module, int32_t value)
{
    return ir_constant(module, ir_type_int(module, 32, true), (uint32_t)value);
}

IrValue ir_constant_composite(IrModule *module, const IrType *type, const IrValue *members)
{
    return intern(module, SpvOpConstantComposite, 0, type, members, type->count);
}

IrValue ir_constant_number(IrModule *module, const IrType *type, double value)
{
    if (type->kind == IR_VECTOR || type->kind == IR_MATRIX) {
        IrValue member = ir_constant_number(module, type->element, value);
        return ir_constant_composite(module, type, (const IrValue[]){member, member, member, member});
    }
    if (type->kind == IR_ARRAY) {
        IrValue member = ir_constant_number(module, type->element, value);
        IrValue *members = ARENA_ARRAY(module->arena, IrValue, type->count);
        for (uint32_t i = 0; i < type->count; i++)
            members[i] = member;
        return ir_constant_composite(module, type, members);
    }
    if (type->kind == IR_FLOAT)
        return ir_constant(module, type, floats_to_bits(value, type->width));
    if (type->kind == IR_BOOL)
        return ir_constant(module, type, value != 0);
    if (!(value >= -0x1p63 && value < 0x1p64))
        return ir_constant(module, type, value > 0 ? UINT64_MAX : 0);
    return ir_constant(module, type, value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value);
}

IrValue ir_constant_null(IrModule *module, const IrType *type)
{
    if (ir_has_lanes(type) || type->kind == IR_MATRIX)
        return ir_constant_number(module, type, 0);
    /* A resource has no null value; it reads as one that was never assigned. */
    if (type->holds & (IR_HOLDS_RESOURCE | IR_HOLDS_RAY_QUERY) && !ir_is_aggregate(type))
        return ir_undefined(module, type);
    return intern(module, SpvOpConstantNull, 0, type, NULL, 0);
}

IrValue ir_undefined(IrModule *module, const IrType *type)
{
    return intern(module, SpvOpUndef, 0, type, NULL, 0);
}

IrValue ir_string(IrModule *module, const char *text)
{
    IrNode *node = ir_node_create(module, SpvOpString, ir_type_simple(module, IR_VOID), NULL, 0, 0);
    node->name = arena_string(module->arena, text, strlen(text));
    return node->id;
}

bool ir_constant_bits(const IrModule *module, IrValue value, uint64_t *bits)
{
    const IrNode *node = ir_node(module, value);
    if (node->op != SpvOpConstant)
        return false;
    *bits = node->bits;
    return true;
}

bool ir_is_constant(const IrModule *module, IrValue value)
{
    return ir_node(module, value)->traits & OP_CONSTANT;
}

IrValue ir_constant_member(IrModule *module, IrValue composite, uint32_t index)
{
    const IrNode *node = ir_node(module, composite);
    if (node->op == SpvOpConstantComposite)
        return node->operands[index];
    const IrType *type = ir_member_type(node->type, index);
    return node->op == SpvOpUndef ? ir_undefined(module, type) : ir_constant_null(module, type);
}

IrValue ir_constant_construct(IrModule *module, const IrType *type, const IrValue *operands, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!ir_is_constant(module, operands[i]))
            return 0;
    }
    if (count == type->count)
        return ir_constant_composite(module, type, operands);
    IrValue lanes[4] = {0};
    uint32_t filled = 0;
    for (size_t i = 0; i < count; i++) {
        const IrNode *part = ir_node(module, operands[i]);
        for (uint32_t lane = 0; lane < ir_lane_count(part->type) && filled < COUNT(lanes); lane++)
            lanes[filled++] = part->op == SpvOpConstantComposite ? part->operands[lane] : part->id;
    }
    return type->kind == IR_VECTOR && filled == type->count ? ir_constant_composite(module, type, lanes) : 0;
}

IrValue ir_spec_constant(IrModule *module, const IrType *type, uint64_t default_bits, uint32_t id, const char *name)
{
    IrNode *node = ir_node_create(module, SpvOpSpecConstant, type, NULL, 0, 0);
    node->global = ARENA_NEW(module->arena, IrGlobal);
    *node->global = (IrGlobal){.name = name, .flags = IR_GLOBAL_KEEP, .default_bits = cut_to_width(type, default_bits)};
    ARRAY_PUSH(module->arena, &module->globals, node);
    ir_decorate(module, node->id, SpvDecorationSpecId, &id, 1);
    return node->id;
}

IrValue ir_spec_operation(IrModule *module, SpvOp op, const IrType *type, const IrValue *operands, size_t count)
{
    if (op == SpvOpCompositeConstruct)
        return intern(module, SpvOpSpecConstantComposite, 0, type, operands, count);
    return intern(module, SpvOpSpecConstantOp, op, type, operands, count);
}
