/* Moving a value to or from untyped bytes, in the packed layout of `sizeof`. */
#include "codegen/lower/intrinsics/intrinsics.h"

static IrValue member_of(Lowering *l, IrValue whole, uint32_t index)
{
    return whole ? ir_extract(l->builder, whole, index) : 0;
}

static IrValue transfer_matrix(const Transfer *transfer, const Type *type, uint32_t offset, IrValue value)
{
    Lowering *l = transfer->l;
    bool by_rows = l->options->legacy_buffer_matrix_order;
    IrValue components[16];
    for (unsigned i = 0; i < type->leaf_count; i++) {
        unsigned index = by_rows ? i : i % type->rows * type->columns + i / type->rows;
        components[index] = transfer->move(transfer, type->element, offset + i * type->packing.alignment,
                                           value ? numeric_component(l, value, type, index) : 0);
    }
    return value ? 0 : numeric_build(l, type, components);
}

IrValue transfer_value(const Transfer *transfer, const Type *type, uint32_t offset, IrValue value)
{
    Lowering *l = transfer->l;
    if (type_is_numeric(type))
        return is_grid(type) ? transfer_matrix(transfer, type, offset, value) : transfer->move(transfer, type->plain, offset, value);
    uint32_t parts = type->kind == TYPE_ARRAY ? type->length : type->field_count, count = 0;
    IrValue *members = ARENA_ARRAY(l->arena, IrValue, parts + 1);
    uint64_t position = 0;
    for (uint32_t i = 0; i < parts; i++) {
        if (type->kind == TYPE_STRUCT && !field_is_first(&type->fields[i]))
            continue;
        const Type *member = type->kind == TYPE_ARRAY ? type->element : type->fields[i].declared.type;
        position = packing_align(position, member->packing.alignment);
        members[count] = transfer_value(transfer, member, offset + (uint32_t)position, member_of(l, value, count));
        position += member->packing.size;
        count++;
    }
    return value ? 0 : aggregate_construct(l, type->plain, members, count);
}
