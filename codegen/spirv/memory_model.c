/* Vulkan's memory model, by flag or by capability. The model has no Coherent or Volatile decorations: each access says
 * what it needs.
 *
 * All memory that threads share is non-private, so that barriers order it. An access to a `globallycoherent` resource
 * or to groupshared memory also makes its write available, or others' writes visible, by itself.
 */
#include "codegen/spirv/emitter.h"

void spirv_begin_memory_model(Emitter *emitter)
{
    emitter->has_memory_model = emitter->options->vulkan_memory_model || emitter->module->asks_for_memory_model;
    if (!emitter->has_memory_model)
        return;
    spirv_require(emitter, SpvCapabilityVulkanMemoryModel);
    FOR_ARRAY (i, &emitter->module->globals)
        emitter->has_coherent_global |=
            ir_find_decoration(emitter->module->globals.items[i], SpvDecorationCoherent) != NULL;
}

/* Before inlining, a resource in a parameter or a variable may be any of the module's. */
static bool may_be_coherent(const Emitter *emitter, const IrNode *resource)
{
    while (resource->op == SpvOpAccessChain || resource->op == SpvOpLoad || resource->op == SpvOpCopyObject)
        resource = ir_operand(emitter->module, resource, 0);
    if (resource->op != IR_OP_GLOBAL || resource->type->storage == SpvStorageClassPrivate)
        return emitter->has_coherent_global;
    return ir_find_decoration(resource, SpvDecorationCoherent);
}

static void add_to_mask(Emitter *emitter, uint32_t position, uint32_t bits)
{
    if (emitter->pending.count == position)
        spirv_push(emitter, 0);
    emitter->pending.items[position] |= bits;
}

static SpvId constant(Emitter *emitter, uint32_t value)
{
    return spirv_scalar(emitter, ir_type_int(emitter->module, 32, false), value);
}

void spirv_order_access(Emitter *emitter, SpvOp op, const IrNode *pointer, uint32_t base)
{
    SpvStorageClass storage = pointer->type->storage;
    uint32_t position = base + (op == SpvOpStore ? 2 : 1);
    spirv_align_access(emitter, pointer, position);
    if (!emitter->has_memory_model)
        return;
    if (storage == SpvStorageClassInput && ir_is_volatile(emitter->module, pointer->id))
        add_to_mask(emitter, position, SpvMemoryAccessVolatileMask);

    bool is_group = storage == SpvStorageClassWorkgroup;
    bool is_buffer = (storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer) &&
                     !ir_is_read_only(emitter->module, pointer->id);
    if (is_group || is_buffer || storage == SpvStorageClassPhysicalStorageBuffer)
        add_to_mask(emitter, position, SpvMemoryAccessNonPrivatePointerMask);
    if (is_group || (is_buffer && may_be_coherent(emitter, pointer))) {
        add_to_mask(emitter, position,
                    op == SpvOpStore ? SpvMemoryAccessMakePointerAvailableMask : SpvMemoryAccessMakePointerVisibleMask);
        spirv_push(emitter, constant(emitter, is_group ? SpvScopeWorkgroup : SpvScopeQueueFamily));
    }
}

void spirv_order_texel_access(Emitter *emitter, const IrNode *node, uint32_t mask_position)
{
    const IrNode *image = ir_operand(emitter->module, node, 0);
    bool writes = node->op == SpvOpImageWrite, reads = node->op == SpvOpImageRead || node->op == SpvOpImageSparseRead;
    if (!emitter->has_memory_model || !(reads || writes) || image->type->image.dimension == SpvDimSubpassData)
        return;
    add_to_mask(emitter, mask_position, SpvImageOperandsNonPrivateTexelMask);
    if (may_be_coherent(emitter, image)) {
        add_to_mask(emitter, mask_position,
                    writes ? SpvImageOperandsMakeTexelAvailableMask : SpvImageOperandsMakeTexelVisibleMask);
        spirv_push(emitter, constant(emitter, SpvScopeQueueFamily));
    }
}

/* The device scope is a feature of its own there, and a queue family is what HLSL means. */
void spirv_order_scopes(Emitter *emitter, const IrNode *node, uint32_t base)
{
    uint32_t position = node->op != SpvOpMemoryBarrier;
    uint64_t scope = 0;
    bool has_scope = node->traits & OP_ATOMIC || node->op == SpvOpMemoryBarrier || node->op == SpvOpControlBarrier;
    if (emitter->has_memory_model && has_scope && ir_constant_bits(emitter->module, node->operands[position], &scope) &&
        scope == SpvScopeDevice) {
        SpvId id = constant(emitter, SpvScopeQueueFamily);
        emitter->pending.items[base + position] = id;
    }
}

/* The semantics are a barrier's last operand. */
void spirv_order_barrier(Emitter *emitter, const IrNode *node)
{
    uint64_t semantics = 0;
    if (!emitter->has_memory_model || !ir_constant_bits(emitter->module, node->operands[node->count - 1], &semantics) ||
        !(semantics & SpvMemorySemanticsAcquireReleaseMask))
        return;
    SpvId id = constant(emitter,
                        (uint32_t)semantics | SpvMemorySemanticsMakeAvailableMask | SpvMemorySemanticsMakeVisibleMask);
    ARRAY_LAST(&emitter->pending) = id;
}
