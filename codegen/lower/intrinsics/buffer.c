/* Structured buffers, byte address buffers, and memory at a device address. */
#include "codegen/lower/intrinsics/intrinsics.h"
#include "codegen/lower/types/divergence.h"

IrValue buffer_block(Lowering *l, const Place *buffer)
{
    if (buffer->kind == PLACE_PART)
        return interface_buffer(l, buffer->part);
    IrValue value = place_load(l, buffer);
    return buffer->type->object->flags & OBJECT_COUNTER ? ir_extract(l->builder, value, 0) : value;
}

static IrValue first_member(Lowering *l, IrValue block)
{
    return ir_access(l->builder, block, ir_constant_int(l->module, 0));
}

Place buffer_element(Lowering *l, const Place *buffer, IrValue index)
{
    IrValue elements = first_member(l, buffer_block(l, buffer));
    return place_of_pointer(buffer->type->element->plain, ir_access(l->builder, elements, index));
}

/* Vulkan reports residency for images only. */
static bool refuses_status(Invocation *call)
{
    if (call->count > 2)
        LOWER_ERROR(call->l, "the status argument of '%s' is not supported for this kind of buffer", call->name);
    return call->count > 2;
}

IrValue intrinsic_structured_load(Invocation *call)
{
    if (refuses_status(call))
        return invocation_abandon(call);
    Place element = buffer_element(call->l, &call->places[0], call->values[1]);
    return place_load(call->l, &element);
}

IrValue intrinsic_buffer_dimensions(Invocation *call)
{
    Lowering *l = call->l;
    const Type *word = call->types[1];
    IrValue block = buffer_block(l, &call->places[0]);
    IrValue stride = uint_constant(l, ir_type_of(l->module, block)->element->members[0].type->stride);
    call->values[1] = EMIT(l, SpvOpArrayLength, ir_type(l, word), block, IR_LITERAL(0));
    if (call->count > 2)
        call->values[2] = stride;
    else
        call->values[1] = operator_binary(l, OPERATOR_MULTIPLY, word, call->values[1], stride);
    return 0;
}

/* Returns the index of the element that is claimed or given up. */
static IrValue step_counter(Invocation *call, bool increments)
{
    Lowering *l = call->l;
    const Type *type = numeric(l, SCALAR_INT, 1);
    IrValue counter = first_member(l, ir_extract(l->builder, place_load(l, &call->places[0]), 1));
    IrValue step = ir_constant_int(l->module, increments ? 1 : -1);
    IrValue old = EMIT(l, SpvOpAtomicIAdd, ir_type(l, type), counter, atomic_scope(l, counter),
                       uint_constant(l, SpvMemorySemanticsMaskNone), step);
    return increments ? old : operator_binary(l, OPERATOR_ADD, type, old, step);
}

IrValue intrinsic_counter(Invocation *call)
{
    return numeric_bitcast(call->l, step_counter(call, call->data[0]), call->result);
}

IrValue intrinsic_consume(Invocation *call)
{
    Place element = buffer_element(call->l, &call->places[0], step_counter(call, false));
    return place_load(call->l, &element);
}

IrValue intrinsic_append(Invocation *call)
{
    Place element = buffer_element(call->l, &call->places[0], step_counter(call, true));
    place_store(call->l, &element, call->values[1]);
    return 0;
}

static IrValue plus(Lowering *l, ScalarKind kind, IrValue value, uint32_t amount)
{
    const Type *type = numeric(l, kind, 1);
    return amount ? operator_binary(l, OPERATOR_ADD, type, value, numeric_bits(l, type, amount)) : value;
}

static IrValue shifted_down(Lowering *l, IrValue value, uint32_t count)
{
    return operator_binary(l, OPERATOR_SHIFT_RIGHT, numeric(l, SCALAR_UINT, 1), value, uint_constant(l, count));
}

IrValue byte_buffer_word(Invocation *call, IrValue address, unsigned width)
{
    Lowering *l = call->l;
    IrValue block = buffer_block(l, &call->places[0]);
    IrValue words = first_member(l, width == 64 ? ir_wide_view(l->builder, block) : block);
    return ir_access(l->builder, words, shifted_down(l, address, width == 64 ? 3 : 2));
}

static IrValue half_in_word(Lowering *l, IrValue address)
{
    IrValue halves = shifted_down(l, address, 1);
    return operator_binary(l, OPERATOR_BIT_AND, numeric(l, SCALAR_UINT, 1), halves, uint_constant(l, 1));
}

/* Sixteen bits are one half of a word. Another thread may be storing the other half, so a store clears its zeros and
 * sets its ones with atomics. */
static IrValue move_half(const Transfer *transfer, const Type *type, uint32_t offset, IrValue value)
{
    static const struct {
        SpvOp op;
        uint32_t neutral;
    } steps[] = {{SpvOpAtomicAnd, UINT32_MAX}, {SpvOpAtomicOr, 0}};
    Lowering *l = transfer->l;
    const Type *word = numeric(l, SCALAR_UINT, 1), *halves = numeric(l, value ? SCALAR_UINT16 : type->scalar, 2);
    IrValue address = plus(l, SCALAR_UINT, transfer->address, offset), which = half_in_word(l, address);
    IrValue pointer = ir_access(l->builder, transfer->base, shifted_down(l, address, 2));
    if (!value)
        return EMIT(l, SpvOpVectorExtractDynamic, ir_type(l, type),
                    numeric_bitcast(l, ir_load(l->builder, pointer), halves), which);
    value = numeric_bitcast(l, value, halves->element);
    for (size_t i = 0; i < COUNT(steps); i++) {
        IrValue both = EMIT(l, SpvOpVectorInsertDynamic, ir_type(l, halves), numeric_bits(l, halves, steps[i].neutral),
                            value, which);
        EMIT(l, steps[i].op, ir_type(l, word), pointer, atomic_scope(l, pointer),
             uint_constant(l, SpvMemorySemanticsMaskNone), numeric_bitcast(l, both, word));
    }
    return 0;
}

/* Two halves that turn out to fill a word need no atomics. */
static void store_halves(const Transfer *transfer, const Type *type, uint32_t offset, IrValue value)
{
    Lowering *l = transfer->l;
    const Type *word = numeric(l, SCALAR_UINT, 1);
    IrValue address = plus(l, SCALAR_UINT, transfer->address, offset), parts[4] = {0};
    unsigned paired = type->leaf_count / 2 * 2;
    for (unsigned i = 0; i < type->leaf_count; i++)
        parts[i] = ir_extract(l->builder, value, i);
    IrValue is_aligned = operator_binary(l, OPERATOR_EQUAL, word, half_in_word(l, address), uint_constant(l, 0));
    ir_begin_if(l->builder, is_aligned, SpvSelectionControlMaskNone);
    for (unsigned i = 0; i < paired; i += 2) {
        IrValue pointer =
            ir_access(l->builder, transfer->base, plus(l, SCALAR_UINT, shifted_down(l, address, 2), i / 2));
        ir_store(l->builder, pointer,
                 numeric_bitcast(l, numeric_build(l, numeric(l, type->scalar, 2), parts + i), word));
    }
    ir_begin_else(l->builder);
    for (unsigned i = 0; i < paired; i++)
        move_half(transfer, type->element, offset + 2 * i, parts[i]);
    ir_end_if(l->builder);
    if (paired < type->leaf_count)
        move_half(transfer, type->element, offset + 2 * paired, parts[paired]);
}

/* A bool is stored as a uint, and any other number as its bits. */
static IrValue recast(Lowering *l, IrValue value, const Type *from, const Type *to)
{
    bool is_bool = from->scalar == SCALAR_BOOL || to->scalar == SCALAR_BOOL;
    return is_bool ? lower_convert(l, value, from, to) : numeric_bitcast(l, value, to);
}

static IrValue move_words(const Transfer *transfer, const Type *type, uint32_t offset, IrValue value)
{
    Lowering *l = transfer->l;
    IrValue parts[4];
    if (type->kind == TYPE_SPIRV) {
        LOWER_ERROR(l, "a byte address buffer cannot hold a '%s'", type_spelling(l->context, type));
        return ir_undefined(l->module, ir_type(l, type));
    }
    if (value && type->width == 16 && type->leaf_count > 1) {
        store_halves(transfer, type, offset, value);
        return 0;
    }
    if (type->width != 32 && type->leaf_count > 1) {
        for (unsigned i = 0; i < type->leaf_count; i++)
            parts[i] = move_words(transfer, type->element, offset + i * type->packing.alignment,
                                  value ? ir_extract(l->builder, value, i) : 0);
        return value ? 0 : numeric_build(l, type, parts);
    }
    if (type->width == 16)
        return move_half(transfer, type, offset, value);
    const Type *words = numeric(l, SCALAR_UINT, (unsigned)type->packing.size / 4);
    IrValue first = shifted_down(l, transfer->address, 2);
    value = value ? recast(l, value, type, words) : 0;
    for (unsigned i = 0; i < words->leaf_count; i++) {
        IrValue pointer = ir_access(l->builder, transfer->base, plus(l, SCALAR_UINT, first, offset / 4 + i));
        if (value)
            ir_store(l->builder, pointer, numeric_component(l, value, words, i));
        else
            parts[i] = ir_load(l->builder, pointer);
    }
    return value ? 0 : recast(l, numeric_build(l, words, parts), words, type);
}

static IrValue transfer_bytes(Invocation *call, const Type *type, IrValue value)
{
    Lowering *l = call->l;
    Transfer transfer = {l, first_member(l, buffer_block(l, &call->places[0])), call->values[1], 0, move_words};
    divergence_check_bytes(l->types, type, call->expr->location);
    return transfer_value(&transfer, type, NULL, 0, value);
}

IrValue intrinsic_byte_load(Invocation *call)
{
    return refuses_status(call) ? invocation_abandon(call) : transfer_bytes(call, call->result, 0);
}

IrValue intrinsic_byte_store(Invocation *call)
{
    return transfer_bytes(call, call->types[2], call->values[2]);
}

static IrValue move_raw(const Transfer *transfer, const Type *type, uint32_t offset, IrValue value)
{
    Lowering *l = transfer->l;
    uint32_t both = transfer->alignment | offset;
    IrValue pointer = ir_pointer_at(l->builder, plus(l, SCALAR_UINT64, transfer->address, offset),
                                    layout_in_storage(l->types, type).type, both & (0 - both));
    if (!value)
        return ir_load(l->builder, pointer);
    ir_store(l->builder, pointer, value);
    return 0;
}

static IrValue transfer_raw(Invocation *call, const Type *type, IrValue value)
{
    uint32_t position = value ? 2 : 1;
    uint64_t alignment = 4;
    if (position < call->count && (!ir_constant_bits(call->l->module, call->values[position], &alignment) ||
                                   !alignment || alignment > INT32_MAX || alignment & (alignment - 1))) {
        LOWER_ERROR(call->l, "the alignment of 'vk::%s' must be a constant power of two", call->name);
        return invocation_abandon(call);
    }
    Transfer transfer = {call->l, 0, call->values[0], (uint32_t)alignment, move_raw};
    IrMember layout = layout_in_storage(call->l->types, type);
    divergence_check_address(call->l->types, type, call->expr->location);
    return transfer_value(&transfer, type, &layout, 0, value);
}

IrValue intrinsic_raw_load(Invocation *call)
{
    return transfer_raw(call, call->result, 0);
}

IrValue intrinsic_raw_store(Invocation *call)
{
    return transfer_raw(call, call->types[1], call->values[1]);
}
