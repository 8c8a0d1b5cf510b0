/* Conversions between a value's logical type and its type in laid-out memory. */
#include "codegen/spirv/emitter.h"

/* OpCopyLogical takes arrays and structs that differ only in their decorations. */
static bool match_logically(Emitter *emitter, const IrType *a, const IrType *b)
{
    if (spirv_type(emitter, a) == spirv_type(emitter, b))
        return true;
    if (a->kind != b->kind || a->columns || b->columns || (a->kind != IR_ARRAY && a->kind != IR_STRUCT))
        return false;
    for (uint32_t i = 0; i < (a->kind == IR_STRUCT ? a->count : 1); i++) {
        if (!match_logically(emitter, ir_member_type(a, i), ir_member_type(b, i)))
            return false;
    }
    return true;
}

/* Converts between arrays of rows and of columns. */
static SpvId transpose(Emitter *emitter, SpvId id, const IrType *from, const IrType *to)
{
    SpvId lines[4] = {0}, components[4] = {0};
    const IrType *scalar = from->element->element;
    for (uint32_t i = 0; i < to->count; i++) {
        for (uint32_t j = 0; j < from->count; j++) {
            SpvId component = spirv_compute(emitter, SpvOpCompositeExtract, scalar, WORDS(id, j, i));
            components[j] = spirv_convert(emitter, component, scalar, to->element->element);
        }
        lines[i] = spirv_compute(emitter, SpvOpCompositeConstruct, to->element, components, from->count);
    }
    return spirv_compute(emitter, SpvOpCompositeConstruct, to, lines, to->count);
}

SpvId spirv_convert(Emitter *emitter, SpvId id, const IrType *from, const IrType *to)
{
    enum { MOST_LEAVES = 1 << 18 };
    if (from->columns || to->columns)
        return transpose(emitter, id, from->columns ? from->columns : from, to->columns ? to->columns : to);
    if (from == to || spirv_type(emitter, from) == spirv_type(emitter, to))
        return id;
    if (from->kind == IR_POINTER || to->kind == IR_POINTER)
        return spirv_compute(emitter, SpvOpBitcast, to, &id, 1);
    if (ir_has_lanes(from) && ir_has_lanes(to)) {
        if (ir_scalar_type(to)->kind == IR_BOOL)
            return spirv_compute(emitter, SpvOpINotEqual, to, WORDS(id, spirv_repeated(emitter, from, 0)));
        SpvId one = spirv_repeated(emitter, to, 1);
        return spirv_compute(emitter, SpvOpSelect, to, WORDS(id, one, spirv_repeated(emitter, to, 0)));
    }
    if (to->kind == IR_STRUCT && !to->count) /* some drivers cannot construct a value from nothing */
        return spirv_undefined(emitter, to);
    if (from->leaves > MOST_LEAVES)
        diag_fatal(emitter->context, emitter->location, "this value is too large to copy to or from a buffer whole");
    if (emitter->version >= SPIRV_VERSION(4) && match_logically(emitter, from, to))
        return spirv_compute(emitter, SpvOpCopyLogical, to, &id, 1);
    uint32_t base = emitter->pending.count;
    for (uint32_t i = 0; i < to->count; i++) {
        const IrType *type = ir_member_type(from, i);
        SpvId member = spirv_compute(emitter, SpvOpCompositeExtract, type, WORDS(id, i));
        spirv_push(emitter, spirv_convert(emitter, member, type, ir_member_type(to, i)));
    }
    return spirv_compute_pushed(emitter, SpvOpCompositeConstruct, to, base);
}

SpvId spirv_stored_value(Emitter *emitter, IrValue value, const IrType *stored)
{
    const IrNode *node = ir_node(emitter->module, value);
    if (spirv_stores_as_loaded(emitter->module, node, stored))
        return spirv_emitted(emitter, node)->other;
    if (node->op == SpvOpConstant && node->type->kind == IR_BOOL)
        return spirv_scalar(emitter, stored, node->bits);
    if (!spirv_stores_by_members(node, stored))
        return spirv_convert(emitter, spirv_value(emitter, value), node->type, stored);
    uint32_t base = emitter->pending.count;
    for (uint32_t i = 0; i < node->count; i++)
        spirv_push(emitter, spirv_stored_value(emitter, node->operands[i], ir_member_type(stored, i)));
    return spirv_compute_pushed(emitter, SpvOpCompositeConstruct, stored, base);
}
