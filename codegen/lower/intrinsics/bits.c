/* Intrinsics on the bits of numbers. Vulkan has the bit instructions for 32-bit integers only. */
#include "codegen/lower/intrinsics/intrinsics.h"

typedef IrValue ScalarHandler(Invocation *call, unsigned index);

static IrValue each_component(Invocation *call, ScalarHandler *handler)
{
    IrValue components[4];
    for (unsigned i = 0; i < call->result->leaf_count; i++)
        components[i] = handler(call, i);
    return numeric_build(call->l, call->result, components);
}

static IrValue component(Invocation *call, unsigned argument, unsigned index)
{
    return numeric_component(call->l, call->values[argument], call->types[argument], index);
}

static IrValue with_constant(Lowering *l, Operator op, const Type *type, IrValue value, uint64_t constant)
{
    return operator_binary(l, op, type, value, numeric_bits(l, type, constant));
}

IrValue intrinsic_bitcast(Invocation *call)
{
    return numeric_bitcast(call->l, call->values[0], call->result);
}

static IrValue join_double(Invocation *call, unsigned index)
{
    Lowering *l = call->l;
    IrValue words[2] = {component(call, 0, index)};
    words[1] = component(call, 1, index);
    return numeric_bitcast(l, numeric_build(l, numeric(l, SCALAR_UINT, 2), words), call->result->element);
}

IrValue intrinsic_asdouble(Invocation *call)
{
    return each_component(call, join_double);
}

IrValue intrinsic_split_double(Invocation *call)
{
    Lowering *l = call->l;
    IrValue halves[2][4];
    for (unsigned i = 0; i < call->types[0]->leaf_count; i++) {
        IrValue words = numeric_bitcast(l, component(call, 0, i), numeric(l, SCALAR_UINT, 2));
        halves[0][i] = ir_extract(l->builder, words, 0);
        halves[1][i] = ir_extract(l->builder, words, 1);
    }
    call->values[1] = numeric_build(l, call->types[1], halves[0]);
    call->values[2] = numeric_build(l, call->types[2], halves[1]);
    return 0;
}

static const Type *as_unsigned(Lowering *l, const Type *type)
{
    if (type->width == 16)
        return reshaped(l, type, SCALAR_UINT16);
    return reshaped(l, type, type->width == 32 ? SCALAR_UINT : SCALAR_UINT64);
}

/* The low or the high word of each component, which is extended with zeros. */
static IrValue word_of(Lowering *l, IrValue value, const Type *type, bool is_high)
{
    type = as_unsigned(l, type);
    value = numeric_bitcast(l, value, type);
    value = is_high ? with_constant(l, OPERATOR_SHIFT_RIGHT, type, value, 32) : value;
    return lower_convert(l, value, type, reshaped(l, type, SCALAR_UINT));
}

static IrValue on_word(Invocation *call, SpvOp op, bool is_high)
{
    Lowering *l = call->l;
    IrValue word = word_of(l, call->values[0], call->types[0], is_high);
    return EMIT(l, op, ir_type_of(l->module, word), word);
}

IrValue intrinsic_countbits(Invocation *call)
{
    IrValue count = on_word(call, SpvOpBitCount, false);
    if (call->types[0]->width < 64)
        return count;
    return operator_binary(call->l, OPERATOR_ADD, call->result, count, on_word(call, SpvOpBitCount, true));
}

IrValue intrinsic_reversebits(Invocation *call)
{
    Lowering *l = call->l;
    const Type *type = call->result, *words = reshaped(l, type, SCALAR_UINT);
    if (type->width == 32)
        return EMIT(l, SpvOpBitReverse, result_type(call), call->values[0]);
    IrValue low = on_word(call, SpvOpBitReverse, false);
    if (type->width == 16)
        return lower_convert(l, with_constant(l, OPERATOR_SHIFT_RIGHT, words, low, 16), words, type);
    low = with_constant(l, OPERATOR_SHIFT_LEFT, type, lower_convert(l, low, words, type), 32);
    return operator_binary(l, OPERATOR_BIT_OR, type, low,
                           lower_convert(l, on_word(call, SpvOpBitReverse, true), words, type));
}

/* A word without the bit gives all ones, which is the least as an int and the greatest as a uint. */
static IrValue find_wide_bit(Invocation *call)
{
    Lowering *l = call->l;
    const Type *type = call->types[0];
    bool finds_lowest = datum_for(call, type) == GLSLstd450FindILsb;
    IrValue value = call->values[0], found[2];
    if (datum_for(call, type) == GLSLstd450FindSMsb) /* the highest bit that differs from the sign */
        value =
            operator_binary(l, OPERATOR_BIT_XOR, type, value, with_constant(l, OPERATOR_SHIFT_RIGHT, type, value, 63));
    for (unsigned i = 0; i < COUNT(found); i++)
        found[i] = GLSL(l, finds_lowest ? GLSLstd450FindILsb : GLSLstd450FindUMsb, result_type(call),
                        word_of(l, value, type, i));
    IrValue high = with_constant(l, OPERATOR_BIT_OR, call->result, found[1], 32);
    return GLSL(l, finds_lowest ? GLSLstd450UMin : GLSLstd450SMax, result_type(call), found[0], high);
}

IrValue intrinsic_find_bit(Invocation *call)
{
    Lowering *l = call->l;
    const Type *type = call->types[0];
    if (type->width == 64)
        return find_wide_bit(call);
    const Type *words = reshaped(l, type, scalar_is_signed(type->scalar) ? SCALAR_INT : SCALAR_UINT);
    IrValue found = GLSL(l, datum_for(call, type), ir_type(l, words), lower_convert(l, call->values[0], type, words));
    return numeric_bitcast(l, found, call->result);
}

static IrValue widen_half(Invocation *call, unsigned index)
{
    Lowering *l = call->l;
    IrValue pair =
        GLSL(l, GLSLstd450UnpackHalf2x16, ir_type(l, numeric(l, SCALAR_FLOAT, 2)), component(call, 0, index));
    return ir_extract(l->builder, pair, 0);
}

static IrValue narrow_to_half(Invocation *call, unsigned index)
{
    Lowering *l = call->l;
    IrValue pair[] = {component(call, 0, index), numeric_constant(l, call->types[0]->element, 0)};
    return GLSL(l, GLSLstd450PackHalf2x16, ir_type(l, call->result->element),
                numeric_build(l, numeric(l, SCALAR_FLOAT, 2), pair));
}

IrValue intrinsic_f16tof32(Invocation *call)
{
    return each_component(call, widen_half);
}

IrValue intrinsic_f32tof16(Invocation *call)
{
    return each_component(call, narrow_to_half);
}

IrValue intrinsic_color_to_bytes(Invocation *call)
{
    const double scale = 255.002; /* so that rounding errors do not lose 255 */
    Lowering *l = call->l;
    const Type *type = call->types[0];
    IrValue swapped = EMIT(l, SpvOpVectorShuffle, ir_type(l, type), call->values[0], call->values[0], IR_LITERAL(2),
                           IR_LITERAL(1), IR_LITERAL(0), IR_LITERAL(3));
    IrValue scaled = operator_scale(l, type, swapped, numeric_constant(l, type->element, scale));
    return lower_convert(l, scaled, type, call->result);
}

IrValue intrinsic_add_uint64(Invocation *call)
{
    Lowering *l = call->l;
    const Type *type = call->result, *word = type->element;
    if (type->leaf_count % 2) {
        LOWER_ERROR(l, "'%s' needs vectors of two or four components", call->name);
        return invocation_abandon(call);
    }
    IrValue sums = operator_binary(l, OPERATOR_ADD, type, call->values[0], call->values[1]), result[4] = {0};
    for (unsigned i = 0; i < type->leaf_count; i += 2) {
        result[i] = ir_extract(l->builder, sums, i);
        IrValue carry = operator_binary(l, OPERATOR_LESS, word, result[i], component(call, 0, i));
        carry = lower_convert(l, carry, numeric(l, SCALAR_BOOL, 1), word);
        result[i + 1] = operator_binary(l, OPERATOR_ADD, word, ir_extract(l->builder, sums, i + 1), carry);
    }
    return numeric_build(l, type, result);
}

static IrValue byte_of(Lowering *l, IrValue word, unsigned index, bool is_signed)
{
    const Type *type = numeric(l, is_signed ? SCALAR_INT : SCALAR_UINT, 1);
    return EMIT(l, is_signed ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract, ir_type(l, type),
                numeric_bitcast(l, word, type), uint_constant(l, index * 8), uint_constant(l, 8));
}

/* Adds the distances between the reference's bytes, other than zeros, and the source's from byte `index` on. */
static IrValue masked_distance(Invocation *call, unsigned index)
{
    Lowering *l = call->l;
    const Type *word = call->types[0], *signed_word = numeric(l, SCALAR_INT, 1);
    IrValue sum = component(call, 2, index), zero = uint_constant(l, 0);
    for (unsigned i = 0; i < 4; i++) {
        IrValue reference = byte_of(l, call->values[0], i, false);
        IrValue source = byte_of(l, component(call, 1, (index + i) / 4), (index + i) % 4, false);
        IrValue difference =
            numeric_bitcast(l, operator_binary(l, OPERATOR_SUBTRACT, word, reference, source), signed_word);
        IrValue distance = numeric_bitcast(l, GLSL(l, GLSLstd450SAbs, ir_type(l, signed_word), difference), word);
        IrValue is_masked = operator_binary(l, OPERATOR_EQUAL, word, reference, zero);
        sum = operator_binary(l, OPERATOR_ADD, word, sum,
                              EMIT(l, SpvOpSelect, ir_type(l, word), is_masked, zero, distance));
    }
    return sum;
}

IrValue intrinsic_msad4(Invocation *call)
{
    return each_component(call, masked_distance);
}

/* The data say whether to clamp, and how far below zero the range starts. */
IrValue intrinsic_pack(Invocation *call)
{
    Lowering *l = call->l;
    const Type *type = call->types[0], *words = numeric(l, SCALAR_UINT, 4);
    IrValue value = call->values[0];
    if (call->data[0]) {
        IrValue least = numeric_constant(l, type, -call->data[1]);
        value =
            GLSL(l, GLSLstd450SClamp, ir_type(l, type), value, least, numeric_constant(l, type, 255 - call->data[1]));
    }
    value = lower_convert(l, value, type, words);
    IrValue packed = ir_extract(l->builder, value, 0);
    for (unsigned i = 1; i < 4; i++)
        packed = EMIT(l, SpvOpBitFieldInsert, result_type(call), packed, ir_extract(l->builder, value, i),
                      uint_constant(l, i * 8), uint_constant(l, 8));
    return packed;
}

IrValue intrinsic_unpack(Invocation *call)
{
    Lowering *l = call->l;
    bool is_signed = scalar_is_signed(call->result->scalar);
    const Type *words = numeric(l, is_signed ? SCALAR_INT : SCALAR_UINT, 4);
    IrValue bytes[4];
    for (unsigned i = 0; i < COUNT(bytes); i++)
        bytes[i] = byte_of(l, call->values[0], i, is_signed);
    return lower_convert(l, numeric_build(l, words, bytes), words, call->result);
}
