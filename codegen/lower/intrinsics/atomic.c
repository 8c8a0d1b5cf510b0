/* Barriers and atomic operations. */
#include "codegen/lower/intrinsics/intrinsics.h"

/* Hull shaders can wait for each other, but have no group memory. */
static IrValue barrier(Invocation *call, bool waits, bool spans_device, uint32_t memory)
{
    Lowering *l = call->l;
    uint32_t stages = GROUP_STAGES | (spans_device ? 1u << STAGE_HULL : 0);
    if ((waits || !spans_device) && !lower_require_stage(l, stages, call->name))
        return 0;
    IrValue scope = uint_constant(l, spans_device ? SpvScopeDevice : SpvScopeWorkgroup);
    IrValue semantics = uint_constant(l, memory ? memory | SpvMemorySemanticsAcquireReleaseMask : 0);
    if (waits)
        return EMIT(l, SpvOpControlBarrier, NULL, uint_constant(l, SpvScopeWorkgroup), scope, semantics);
    return EMIT(l, SpvOpMemoryBarrier, NULL, scope, semantics);
}

/* The data say whether threads wait, and which device and group memory is ordered. */
IrValue intrinsic_barrier(Invocation *call)
{
    return barrier(call, call->data[0], call->data[1], call->data[1] | call->data[2]);
}

/* The first argument is the kinds of memory, or a resource that stands for its kind. */
IrValue intrinsic_flagged_barrier(Invocation *call)
{
    enum { UAV_MEMORY = 1, GROUP_SHARED_MEMORY = 2, ALL_MEMORY = 15 };
    enum { GROUP_SYNC = 1, GROUP_SCOPE = 2, DEVICE_SCOPE = 4, ALL_SEMANTICS = 7 };
    Lowering *l = call->l;
    uint64_t kinds = UAV_MEMORY, semantics = 0;
    if ((type_is_numeric(call->types[0]) && !ir_constant_bits(l->module, call->values[0], &kinds)) ||
        !ir_constant_bits(l->module, call->values[1], &semantics) || kinds > ALL_MEMORY || semantics > ALL_SEMANTICS) {
        LOWER_ERROR(l, "the flags of '%s' must be constants, from MEMORY_TYPE_FLAG and BARRIER_SEMANTIC_FLAG",
                    call->name);
        return 0;
    }
    if (kinds == ALL_MEMORY && lower_stage_problem(l, GROUP_STAGES, call->name))
        kinds = UAV_MEMORY; /* all that the stage has */
    uint32_t memory = (kinds & UAV_MEMORY ? DEVICE_MEMORY : 0) | (kinds & GROUP_SHARED_MEMORY ? GROUP_MEMORY : 0);
    if (!(semantics & (GROUP_SCOPE | DEVICE_SCOPE)))
        memory &= GROUP_MEMORY;
    if (!memory && !(semantics & GROUP_SYNC))
        return 0;
    return barrier(call, semantics & GROUP_SYNC, semantics & DEVICE_SCOPE && kinds & UAV_MEMORY, memory);
}

IrValue atomic_scope(const Lowering *l, IrValue pointer)
{
    SpvStorageClass storage = ir_type_of(l->module, pointer)->storage;
    bool is_group = storage == SpvStorageClassWorkgroup || storage == SpvStorageClassTaskPayloadWorkgroupEXT;
    return uint_constant(l, is_group ? SpvScopeWorkgroup : SpvScopeDevice);
}

/* The operands start at argument `first`, and the original value goes to the argument after them, if there is one. */
static void perform(Invocation *call, IrValue pointer, const Type *stored, uint32_t first)
{
    Lowering *l = call->l;
    const Type *type = call->types[first];
    SpvOp op = datum_for(call, type);
    IrValue relaxed = uint_constant(l, SpvMemorySemanticsMaskNone), scope = atomic_scope(l, pointer), original = 0;
    IrValue operand = numeric_bitcast(l, call->values[first++], stored);
    if (op == SpvOpAtomicCompareExchange)
        original = EMIT(l, op, ir_type(l, stored), pointer, scope, relaxed, relaxed,
                        numeric_bitcast(l, call->values[first++], stored), operand);
    else
        original = EMIT(l, op, ir_type(l, stored), pointer, scope, relaxed, operand);
    if (first < call->count)
        call->values[first] = numeric_bitcast(l, original, type);
}

static IrValue texel_pointer(Lowering *l, const Place *texel)
{
    const Place *image = texel->parent;
    IrValue variable = image->kind == PLACE_POINTER ? image->value : place_spill(l, place_load(l, image), NULL);
    return EMIT(l, SpvOpImageTexelPointer, ir_type_pointer(l->module, SpvStorageClassImage, ir_type(l, texel->type)),
                variable, texel->value, uint_constant(l, 0));
}

/* 0 if the place is not memory that threads share. */
static IrValue shared_pointer(Lowering *l, const Place *place)
{
    if (place->kind == PLACE_TEXEL)
        return texel_pointer(l, place);
    if (place->kind != PLACE_POINTER)
        return 0;
    SpvStorageClass storage = ir_type_of(l->module, place->value)->storage;
    bool is_shared = storage == SpvStorageClassWorkgroup || storage == SpvStorageClassTaskPayloadWorkgroupEXT ||
                     storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
                     storage == SpvStorageClassPhysicalStorageBuffer;
    return is_shared ? place->value : 0;
}

IrValue intrinsic_atomic(Invocation *call)
{
    IrValue pointer = shared_pointer(call->l, &call->places[0]);
    if (!pointer) {
        LOWER_ERROR(call->l, "'%s' needs groupshared memory, a number in a buffer, or a whole scalar texel",
                    call->name);
        return invocation_abandon(call);
    }
    perform(call, pointer, call->types[1], 1);
    return 0;
}

IrValue intrinsic_byte_atomic(Invocation *call)
{
    const Type *word = numeric(call->l, call->types[2]->width == 64 ? SCALAR_UINT64 : SCALAR_UINT, 1);
    perform(call, byte_buffer_word(call, call->values[1], word->width), word, 2);
    return 0;
}
