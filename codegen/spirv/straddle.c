/* The default layout, which is DXC's, keeps a vector from crossing a 16-byte boundary only relative to its own struct.
 * Vulkan counts from the start of the buffer, so a nested struct can break its rule. The host relies on the offsets, so
 * such a buffer is refused. This finds no more than the validator would, and says where.
 */
#include "codegen/spirv/emitter.h"

enum { BOUNDARY = 16 };

static const IrMember *find_straddler(const IrType *type, uint32_t start);

static const IrMember *find_in_struct(const IrType *type, uint32_t start)
{
    for (const IrMember *member = type->members; member < type->members + type->count; member++) {
        const IrType *inner = member->type;
        uint32_t offset = (start + member->offset) % BOUNDARY;
        if (inner->kind == IR_VECTOR && offset && offset + inner->count * inner->element->width / 8 > BOUNDARY)
            return member;
        const IrMember *found = find_straddler(inner, offset);
        if (found)
            return found;
    }
    return NULL;
}

static const IrMember *find_straddler(const IrType *type, uint32_t start)
{
    if (type->kind == IR_STRUCT)
        return find_in_struct(type, start);
    if (type->kind != IR_ARRAY && type->kind != IR_RUNTIME_ARRAY)
        return NULL;
    const IrMember *found = find_straddler(type->element, start);
    for (uint32_t i = 1; !found && i < type->count && i * type->stride % BOUNDARY; i++)
        found = find_straddler(type->element, start + i * type->stride);
    return found;
}

static const IrMember *find_behind(const Options *options, const IrType *pointer)
{
    SpvStorageClass storage = pointer->storage;
    bool is_buffer = storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
                     storage == SpvStorageClassPushConstant || storage == SpvStorageClassShaderRecordBufferKHR ||
                     storage == SpvStorageClassPhysicalStorageBuffer;
    if (!is_buffer || options->layout != LAYOUT_FLAG_NONE || options->skip_validation)
        return NULL;
    return find_straddler(pointer->element, 0);
}

bool spirv_has_straddling(const IrModule *module)
{
    FOR_ARRAY (i, &module->globals) {
        if (find_behind(module->context->options, module->globals.items[i]->type))
            return true;
    }
    return false;
}

void spirv_check_straddling(Emitter *emitter, const IrType *pointer)
{
    const IrMember *member = find_behind(emitter->options, pointer);
    if (member)
        diag_error(emitter->context, emitter->location,
                   "in this buffer, '%s' crosses a 16-byte boundary, which Vulkan forbids; pad the struct that holds "
                   "it, or use -fvk-use-gl-layout or -fvk-use-scalar-layout",
                   member->name ? member->name : "");
}
