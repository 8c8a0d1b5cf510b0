/* Pointers into memory at a device address. */
#include "codegen/spirv/emitter.h"

/* Vulkan wants every access aligned to its largest scalar at least. */
static uint32_t largest_scalar(const IrType *type)
{
    if (type->kind == IR_POINTER)
        return sizeof(uint64_t);
    uint32_t size =
        type->kind == IR_STRUCT || !type->element ? MAXIMUM(type->width / 8u, 1) : largest_scalar(type->element);
    for (uint32_t i = 0; type->kind == IR_STRUCT && i < type->count; i++) {
        uint32_t member = largest_scalar(type->members[i].type);
        size = MAXIMUM(size, member);
    }
    return size;
}

/* A number whose lowest bit the address is sure to be a multiple of. */
static uint32_t known_multiple(Emitter *emitter, const IrNode *pointer)
{
    if (pointer->op != SpvOpAccessChain)
        return pointer->op == SpvOpConvertUToPtr && pointer->detail ? pointer->detail : 1;
    context_check_stack(emitter->context, pointer->location);
    const IrNode *parent = ir_operand(emitter->module, pointer, 0), *index = ir_operand(emitter->module, pointer, 1);
    const IrType *whole = parent->type->element;
    if (whole->kind == IR_STRUCT)
        return known_multiple(emitter, parent) | whole->members[index->bits].offset;
    if (whole->kind != IR_ARRAY || whole->columns)
        return 1;
    return known_multiple(emitter, parent) | whole->stride * (index->op == SpvOpConstant ? (uint32_t)index->bits : 1);
}

void spirv_align_access(Emitter *emitter, const IrNode *pointer, uint32_t position)
{
    if (pointer->type->storage != SpvStorageClassPhysicalStorageBuffer || emitter->pending.count > position)
        return;
    uint32_t multiple = known_multiple(emitter, pointer), scalar = largest_scalar(pointer->type->element);
    spirv_push(emitter, SpvMemoryAccessAlignedMask);
    spirv_push(emitter, MAXIMUM(multiple & (0 - multiple), scalar));
}

bool spirv_casts_as_loaded(const IrModule *module, const IrNode *node)
{
    const IrType *stored =
        node->op == SpvOpConvertUToPtr ? spirv_converting_load(module, ir_operand(module, node, 0)) : NULL;
    return stored && stored->kind == IR_POINTER && stored->element == node->type->element;
}

SpvId spirv_pointer_cast(Emitter *emitter, const IrNode *node)
{
    const IrNode *operand = ir_operand(emitter->module, node, 0);
    if (spirv_casts_as_loaded(emitter->module, node))
        return spirv_emitted(emitter, operand)->other;
    bool has_words = operand->type->kind == IR_VECTOR || node->type->kind == IR_VECTOR;
    return spirv_compute(emitter, has_words ? SpvOpBitcast : node->op, node->type,
                         WORDS(spirv_value(emitter, operand->id)));
}

static bool is_physical(const IrType *type)
{
    while (type->kind == IR_ARRAY || (type->kind == IR_RAW && type->element))
        type = type->element;
    return type->kind == IR_POINTER && type->storage == SpvStorageClassPhysicalStorageBuffer;
}

void spirv_mark_aliased(Emitter *emitter, const IrType *type, SpvId id)
{
    if (is_physical(type))
        spirv_decorate(emitter, id, SpvDecorationAliased);
    else if (type->kind == IR_POINTER && is_physical(type->element))
        spirv_decorate(emitter, id, SpvDecorationAliasedPointer);
}
