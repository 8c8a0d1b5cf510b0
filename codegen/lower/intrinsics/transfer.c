/* Moving a value to or from untyped bytes. */
#include "codegen/lower/intrinsics/intrinsics.h"

static IrValue transfer_matrix(const Transfer *transfer, const Type *type, const IrMember *layout, uint32_t offset,
                               IrValue value)
{
    Lowering *l = transfer->l;
    /* SPIR-V's rows are HLSL's columns. */
    bool by_rows = layout ? !(layout->flags & IR_MEMBER_ROW_MAJOR) : l->options->legacy_buffer_matrix_order;
    uint32_t size = type->packing.alignment, stride = size * (by_rows ? type->columns : type->rows);
    if (layout)
        stride = layout->type->kind == IR_MATRIX ? layout->matrix_stride : layout->type->stride;
    IrValue components[16];
    for (unsigned i = 0; i < type->leaf_count; i++) {
        unsigned row = i / type->columns, column = i % type->columns;
        uint32_t position = by_rows ? row * stride + column * size : column * stride + row * size;
        components[i] = transfer->move(transfer, type->element, offset + position,
                                       value ? numeric_component(l, value, type, i) : 0);
    }
    return value ? 0 : numeric_build(l, type, components);
}

IrValue transfer_value(const Transfer *transfer, const Type *type, const IrMember *layout, uint32_t offset,
                       IrValue value)
{
    Lowering *l = transfer->l;
    if (type->kind == TYPE_POINTER)
        return transfer->move(transfer, numeric(l, SCALAR_UINT, 2), offset, value);
    if (type_is_numeric(type) || type->kind == TYPE_SPIRV)
        return is_grid(type) ? transfer_matrix(transfer, type, layout, offset, value)
                             : transfer->move(transfer, type->plain, offset, value);
    bool is_array = type->kind == TYPE_ARRAY;
    uint32_t parts = is_array ? type->length : type->field_count, count = 0, position = 0;
    IrValue *members = ARENA_ARRAY(l->arena, IrValue, parts + 1);
    for (uint32_t i = 0; i < parts; i++) {
        if (!is_array && !field_is_first(&type->fields[i]))
            continue;
        const Type *member = is_array ? type->element : type->fields[i].declared.type;
        IrMember inner = {.offset = (uint32_t)packing_align(position, member->packing.alignment)};
        if (layout && is_array)
            inner = (IrMember){layout->type->element, NULL,          i * layout->type->stride,
                               layout->matrix_stride, layout->flags, NULL};
        else if (layout)
            inner = layout->type->members[count];
        members[count] = transfer_value(transfer, member, layout ? &inner : NULL, offset + inner.offset,
                                        value ? ir_extract(l->builder, value, count) : 0);
        position = inner.offset + (uint32_t)member->packing.size;
        count++;
    }
    return value ? 0 : aggregate_construct(l, type->plain, members, count);
}
