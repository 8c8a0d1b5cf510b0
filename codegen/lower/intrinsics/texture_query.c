/* Asking a texture for its size, its level of detail and its sample positions. */
#include "codegen/lower/intrinsics/intrinsics.h"

IrValue texture_image(Lowering *l, IrValue texture)
{
    const IrType *type = ir_type_of(l->module, texture);
    return type->kind == IR_SAMPLED_IMAGE ? EMIT(l, SpvOpImage, type->element, texture) : texture;
}

uint32_t texture_coordinate_position(const Invocation *call)
{
    return type_has_flag(call->types[0], OBJECT_COMBINED) ? 1 : 2;
}

IrValue texture_sampled_image(Invocation *call)
{
    Lowering *l = call->l;
    if (type_has_flag(call->types[0], OBJECT_COMBINED))
        return call->values[0];
    const IrType *type = ir_type_sampled_image(l->module, ir_type_of(l->module, call->values[0]));
    return EMIT(l, SpvOpSampledImage, type, call->values[0], call->values[1]);
}

IrValue intrinsic_query_level(Invocation *call)
{
    Lowering *l = call->l;
    IrValue levels = EMIT(l, SpvOpImageQueryLod, ir_type(l, numeric(l, SCALAR_FLOAT, 2)), texture_sampled_image(call),
                          call->values[texture_coordinate_position(call)]);
    return ir_extract(l->builder, levels, call->data[0]);
}

IrValue intrinsic_texture_dimensions(Invocation *call)
{
    Lowering *l = call->l;
    const ObjectInfo *object = call->types[0]->object;
    bool is_multisampled = object->flags & OBJECT_MULTISAMPLED;
    bool has_levels = !is_multisampled && !(object->flags & OBJECT_WRITABLE) && object->dimension != DIMENSION_BUFFER;
    const Type *sizes = numeric(l, SCALAR_UINT, object_coordinates(object) - (object->dimension == DIMENSION_CUBE));
    uint32_t next = call->values[1] ? 2 : 1;
    IrValue image = texture_image(l, call->values[0]);
    IrValue level = call->values[1] ? call->values[1] : uint_constant(l, 0);
    IrValue size = has_levels ? EMIT(l, SpvOpImageQuerySizeLod, ir_type(l, sizes), image, level)
                              : EMIT(l, SpvOpImageQuerySize, ir_type(l, sizes), image);
    for (unsigned i = 0; i < sizes->leaf_count; i++)
        call->values[next++] = numeric_component(l, size, sizes, i);
    if (next < call->count)
        call->values[next] = EMIT(l, is_multisampled ? SpvOpImageQuerySamples : SpvOpImageQueryLevels,
                                  ir_type(l, sizes->element), image);
    return 0;
}

/* The standard sample locations, in sixteenths of a pixel from its centre. Those for n samples start at index n. */
static const int16_t sample_positions[32][2] = {
    {0, 0},   {0, 0},  {4, 4},   {-4, -4}, {-2, -6}, {6, -2}, {-6, 2},  {2, 6},  {1, -3}, {-1, 3},  {5, 1},
    {-3, -5}, {-5, 5}, {-7, -1}, {3, 7},   {7, -7},  {1, 1},  {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5},
    {5, 3},   {3, -5}, {-2, 6},  {0, -7},  {-4, -6}, {-6, 4}, {-8, 0},  {7, -4}, {6, 7},  {-7, -8},
};

IrValue intrinsic_sample_position(Invocation *call)
{
    Lowering *l = call->l;
    const Type *word = numeric(l, SCALAR_UINT, 1), *boolean = numeric(l, SCALAR_BOOL, 1);
    Scalar leaves[COUNT(sample_positions) * 2];
    for (size_t i = 0; i < COUNT(leaves); i++) {
        int sixteenths = sample_positions[i / 2][i % 2];
        leaves[i] = (Scalar){.kind = SCALAR_FLOAT, .real = sixteenths / 16.0};
    }
    const Type *table_type = type_array(l->program->types, call->result, COUNT(sample_positions));
    IrValue table = place_spill(l, aggregate_constant(l, table_type, leaves), NULL);
    IrValue count = EMIT(l, SpvOpImageQuerySamples, ir_type(l, word), texture_image(l, call->values[0]));
    IrValue sample = numeric_bitcast(l, call->values[1], word);
    IrValue is_standard = operator_binary(l, OPERATOR_LESS_EQUAL, word, count, uint_constant(l, 16));
    IrValue exists =
        operator_binary(l, OPERATOR_AND, boolean, is_standard, operator_binary(l, OPERATOR_LESS, word, sample, count));
    IrValue index = EMIT(l, SpvOpSelect, ir_type(l, word), exists,
                         operator_binary(l, OPERATOR_ADD, word, count, sample), uint_constant(l, 0));
    return ir_load(l->builder, ir_access(l->builder, table, index));
}
