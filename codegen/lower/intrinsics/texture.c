/* Sampling, gathering, reading and writing textures. */
#include "codegen/lower/intrinsics/intrinsics.h"

/* An image instruction as it is put together. Optional operands must be added in the order of their mask bits. */
typedef struct ImageAccess {
    Lowering *l;
    SpvOp op;
    const Type *texel; /* what the instruction returns */
    IrValue operands[10];
    unsigned count, mask_position;
} ImageAccess;

static void add(ImageAccess *access, IrValue operand)
{
    access->operands[access->count++] = operand;
}

static void add_optional(ImageAccess *access, SpvImageOperandsMask bit, IrValue operand)
{
    if (!access->mask_position) {
        access->mask_position = access->count;
        add(access, IR_LITERAL(0));
    }
    access->operands[access->mask_position] |= bit;
    add(access, operand);
}

/* Images hold 32-bit or 64-bit numbers, whatever HLSL makes of them. */
static const Type *stored_texel(Lowering *l, IrValue image, unsigned count)
{
    const IrType *component = ir_type_of(l->module, image)->element;
    if (component->kind == IR_IMAGE)
        component = component->element;
    if (component->kind == IR_FLOAT)
        return numeric(l, component->width == 64 ? SCALAR_DOUBLE : SCALAR_FLOAT, count);
    if (component->width == 64)
        return numeric(l, component->is_signed ? SCALAR_INT64 : SCALAR_UINT64, count);
    return numeric(l, component->is_signed ? SCALAR_INT : SCALAR_UINT, count);
}

static SpvOp sparse_form(SpvOp op)
{
    static const uint16_t forms[][2] = {
        {SpvOpImageSampleImplicitLod, SpvOpImageSparseSampleImplicitLod},
        {SpvOpImageSampleExplicitLod, SpvOpImageSparseSampleExplicitLod},
        {SpvOpImageSampleDrefImplicitLod, SpvOpImageSparseSampleDrefImplicitLod},
        {SpvOpImageSampleDrefExplicitLod, SpvOpImageSparseSampleDrefExplicitLod},
        {SpvOpImageFetch, SpvOpImageSparseFetch},
        {SpvOpImageGather, SpvOpImageSparseGather},
        {SpvOpImageDrefGather, SpvOpImageSparseDrefGather},
    };
    for (size_t i = 0; i < COUNT(forms); i++) {
        if (forms[i][0] == op)
            return forms[i][1];
    }
    return SpvOpImageSparseRead;
}

/* `status` is NULL, or gets the residency code. */
static IrValue emit_access(const ImageAccess *access, IrValue *status)
{
    Lowering *l = access->l;
    const IrType *type = ir_type(l, access->texel);
    if (status)
        type = pair_type(l, ir_type(l, numeric(l, SCALAR_UINT, 1)), type);
    IrValue value =
        ir_emit(l->builder, status ? sparse_form(access->op) : access->op, type, access->operands, access->count);
    if (status) {
        *status = ir_extract(l->builder, value, 0);
        value = ir_extract(l->builder, value, 1);
    }
    return value;
}

static IrValue finish(const ImageAccess *access, const Type *result, IrValue *status)
{
    Lowering *l = access->l;
    uint32_t flags = lower_relax(l, result->is_relaxed && !status);
    IrValue value = lower_convert_argument(l, emit_access(access, status), access->texel, result);
    l->builder->flags = flags;
    return value;
}

static IrValue *status_argument(Invocation *call)
{
    return call->expr->operands[call->count - 1]->kind == EXPR_REFERENCE ? &call->values[call->count - 1] : NULL;
}

static uint32_t input_count(Invocation *call)
{
    return call->count - (status_argument(call) ? 1 : 0);
}

/* Starts with the sampled image, the coordinate, and the reference of a comparison. Returns the next argument. */
static uint32_t begin_sampling(Invocation *call, ImageAccess *access)
{
    uint32_t next = texture_coordinate_position(call);
    add(access, texture_sampled_image(call));
    add(access, call->values[next++]);
    if (call->data[2] == WITH_REFERENCE)
        add(access, call->values[next++]);
    return next;
}

IrValue intrinsic_sample(Invocation *call)
{
    Lowering *l = call->l;
    unsigned level = call->data[1];
    bool compares = call->data[2] == WITH_REFERENCE;
    bool is_explicit = level == WITH_LEVEL || level == WITH_LEVEL_ZERO || level == WITH_GRADIENTS;
    ImageAccess access = {.l = l, .texel = stored_texel(l, call->values[0], compares ? 1 : 4)};
    if (compares)
        access.op = is_explicit ? SpvOpImageSampleDrefExplicitLod : SpvOpImageSampleDrefImplicitLod;
    else
        access.op = is_explicit ? SpvOpImageSampleExplicitLod : SpvOpImageSampleImplicitLod;
    if (!is_explicit)
        lower_require_stage(l, GROUP_STAGES | 1u << STAGE_PIXEL, call->name);
    uint32_t next = begin_sampling(call, &access), end = input_count(call);
    if (level == WITH_LEVEL_ZERO)
        add_optional(&access, SpvImageOperandsLodMask, numeric_constant(l, numeric(l, SCALAR_FLOAT, 1), 0));
    else if (level == WITH_BIAS || level == WITH_LEVEL)
        add_optional(&access, level == WITH_BIAS ? SpvImageOperandsBiasMask : SpvImageOperandsLodMask,
                     call->values[next++]);
    for (unsigned axis = 0; level == WITH_GRADIENTS && axis < 2; axis++)
        add_optional(&access, SpvImageOperandsGradMask, call->values[next++]);
    if (next < end && call->types[0]->object->dimension != DIMENSION_CUBE)
        add_optional(&access, SpvImageOperandsOffsetMask, call->values[next++]);
    if (next < end)
        add_optional(&access, SpvImageOperandsMinLodMask, call->values[next]);
    return finish(&access, call->result, status_argument(call));
}

static bool is_constant_expression(Context *context, const Expr *expr)
{
    context_check_stack(context, expr->location);
    if (expr->kind == EXPR_VARIABLE)
        return expr->variable->value;
    bool is_constant = expr->kind != EXPR_CALL && expr->kind != EXPR_INTRINSIC && !(expr->flags & EXPR_HAS_EFFECTS);
    for (uint32_t i = 0; is_constant && i < expr->count; i++)
        is_constant = is_constant_expression(context, expr->operands[i]);
    return is_constant;
}

/* Each component comes from a gather of its own. The status is the first that is not resident. */
static IrValue gather_four_times(Invocation *call, const ImageAccess *common, const IrValue offsets[4])
{
    Lowering *l = call->l;
    IrValue components[4], *status = status_argument(call), code = 0;
    for (uint32_t i = 0; i < COUNT(components); i++) {
        ImageAccess access = *common;
        add_optional(&access, SpvImageOperandsOffsetMask, offsets[i]);
        components[i] = ir_extract(l->builder, emit_access(&access, status ? &code : NULL), i);
        if (status && i) {
            IrValue is_resident = EMIT(l, SpvOpImageSparseTexelsResident, ir_type_simple(l->module, IR_BOOL), *status);
            code = EMIT(l, SpvOpSelect, ir_type_of(l->module, code), is_resident, code, *status);
        }
        if (status)
            *status = code;
    }
    return lower_convert(l, numeric_build(l, common->texel, components), common->texel, call->result);
}

IrValue intrinsic_gather(Invocation *call)
{
    Lowering *l = call->l;
    bool compares = call->data[2] == WITH_REFERENCE;
    ImageAccess access = {.l = l, .op = compares ? SpvOpImageDrefGather : SpvOpImageGather};
    access.texel = stored_texel(l, call->values[0], 4);
    uint32_t next = begin_sampling(call, &access), offsets = input_count(call) - next;
    if (!compares)
        add(&access, ir_constant_int(l->module, call->data[0]));
    /* ConstOffsets takes other texels than four gathers do. So the source decides, as in DXC, and never the passes. */
    for (uint32_t i = 0; offsets > 1 && i < offsets; i++) {
        if (!is_constant_expression(l->context, call->expr->operands[next + i]))
            return gather_four_times(call, &access, call->values + next);
    }
    if (offsets == 1) {
        add_optional(&access, SpvImageOperandsOffsetMask, call->values[next]);
    } else if (offsets) {
        const Type *array = type_array(l->program->types, call->types[next], offsets);
        add_optional(&access, SpvImageOperandsConstOffsetsMask,
                     aggregate_construct(l, array, call->values + next, offsets));
    }
    return finish(&access, call->result, status_argument(call));
}

/* `level` is the mip level or the sample; 0 stands for the first. */
static ImageAccess begin_reading(Lowering *l, const Type *type, IrValue image, IrValue coordinate, IrValue level,
                                 IrValue offset)
{
    const ObjectInfo *object = type->object;
    bool is_read = object->flags & OBJECT_WRITABLE || object->dimension == DIMENSION_SUBPASS;
    ImageAccess access = {.l = l, .op = is_read ? SpvOpImageRead : SpvOpImageFetch, .texel = stored_texel(l, image, 4)};
    level = level ? level : uint_constant(l, 0);
    add(&access, texture_image(l, image));
    add(&access, coordinate);
    if (!is_read && object->dimension != DIMENSION_BUFFER && !(object->flags & OBJECT_MULTISAMPLED))
        add_optional(&access, SpvImageOperandsLodMask, level);
    if (offset)
        add_optional(&access, SpvImageOperandsOffsetMask, offset);
    if (object->flags & OBJECT_MULTISAMPLED)
        add_optional(&access, SpvImageOperandsSampleMask, level);
    return access;
}

IrValue intrinsic_texture_load(Invocation *call)
{
    Lowering *l = call->l;
    const Type *type = call->types[0];
    unsigned count = object_coordinates(type->object);
    IrValue coordinate = call->values[1], level = 0;
    uint32_t next = 2;
    if (type->object->flags & OBJECT_MULTISAMPLED) {
        level = call->values[next++];
    } else if (call->types[1]->leaf_count > count) {
        level = ir_extract(l->builder, coordinate, count);
        coordinate = lower_convert(l, coordinate, call->types[1], numeric(l, SCALAR_INT, count));
    }
    ImageAccess access =
        begin_reading(l, type, call->values[0], coordinate, level, next < input_count(call) ? call->values[next] : 0);
    return finish(&access, call->result, status_argument(call));
}

IrValue intrinsic_subpass_load(Invocation *call)
{
    Lowering *l = call->l;
    const char *problem = lower_stage_problem(l, 1u << STAGE_PIXEL, call->name);
    if (problem)
        return invocation_refuse(call, problem);
    ImageAccess access =
        begin_reading(l, call->types[0], call->values[0], numeric_bits(l, numeric(l, SCALAR_INT, 2), 0),
                      call->count > 1 ? call->values[1] : 0, 0);
    return finish(&access, call->result, NULL);
}

IrValue texel_load(Lowering *l, const Place *texel)
{
    ImageAccess access =
        begin_reading(l, texel->parent->type, place_load(l, texel->parent), texel->value, texel->level, 0);
    return finish(&access, texel->type, NULL);
}

void texel_store(Lowering *l, const Place *texel, IrValue value)
{
    IrValue image = place_load(l, texel->parent);
    value = lower_convert_argument(l, value, texel->type, stored_texel(l, image, texel->type->leaf_count));
    EMIT(l, SpvOpImageWrite, NULL, image, texel->value, value);
}
