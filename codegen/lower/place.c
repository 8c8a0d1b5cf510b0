/* Places: narrowing them to a part, and loading and storing through them. */
#include "codegen/lower/code.h"

#include <string.h>

static Place derived(Lowering *l, PlaceKind kind, Place parent, const Type *type)
{
    return (Place){.kind = (uint8_t)kind,
                   .is_precise = parent.is_precise,
                   .type = type,
                   .parent = arena_copy(l->arena, &parent, sizeof parent)};
}

static Place place_of_part(Lowering *l, Part part)
{
    part.location = l->builder->location;
    IrValue pointer = interface_pointer(l, &part);
    if (pointer)
        return place_of_pointer(part.type, pointer);
    return (Place){.kind = PLACE_PART, .type = part.type, .part = arena_copy(l->arena, &part, sizeof part)};
}

Place place_of_managed(Lowering *l, const Variable *variable)
{
    return place_of_part(l, (Part){.variable = variable, .type = variable->declared.type->plain});
}

static Place step_into(Lowering *l, const Part *whole, Step step, const Type *type)
{
    Step *steps = ARENA_ARRAY(l->arena, Step, whole->step_count + 1);
    for (uint32_t i = 0; i < whole->step_count; i++)
        steps[i] = whole->steps[i];
    steps[whole->step_count] = step;
    return place_of_part(l, (Part){whole->variable, steps, whole->step_count + 1, type, 0});
}

IrValue place_spill(Lowering *l, IrValue value, const char *name)
{
    IrValue pointer = ir_local(l->builder, ir_type_of(l->module, value), name);
    ir_store(l->builder, pointer, value);
    return pointer;
}

static IrValue extract_member(Lowering *l, IrValue whole, IrValue index)
{
    const IrType *type = ir_type_of(l->module, whole);
    uint64_t known = 0;
    if (ir_constant_bits(l->module, index, &known) && known < type->count)
        return ir_extract(l->builder, whole, (uint32_t)known);
    if (type->kind == IR_VECTOR)
        return EMIT(l, SpvOpVectorExtractDynamic, type->element, whole, index);
    return ir_load(l->builder, ir_access(l->builder, place_spill(l, whole, NULL), index));
}

static IrValue insert_member(Lowering *l, IrValue whole, IrValue index, IrValue member)
{
    const IrType *type = ir_type_of(l->module, whole);
    uint64_t known = 0;
    if (ir_constant_bits(l->module, index, &known) && known < type->count)
        return EMIT(l, SpvOpCompositeInsert, type, member, whole, IR_LITERAL(known));
    if (type->kind == IR_VECTOR)
        return EMIT(l, SpvOpVectorInsertDynamic, type, whole, member, index);
    IrValue copy = place_spill(l, whole, NULL);
    ir_store(l->builder, ir_access(l->builder, copy, index), member);
    return ir_load(l->builder, copy);
}

static Place member_of(Lowering *l, Place whole, Step step, const Type *type)
{
    IrValue index = step.field ? ir_constant_int(l->module, (int32_t)step.field->member) : step.index;
    Place member;
    if (whole.kind == PLACE_POINTER) {
        member = place_of_pointer(type, ir_access(l->builder, whole.value, index));
    } else if (whole.kind == PLACE_VALUE) {
        member = place_of_value(type, extract_member(l, whole.value, index));
    } else if (whole.kind == PLACE_PART) {
        member = step_into(l, whole.part, step, type);
    } else {
        member = derived(l, PLACE_MEMBER, whole, type);
        member.value = index;
    }
    member.is_precise = whole.is_precise;
    return member;
}

const Type *bits_word_type(const Field *field)
{
    while (!field_is_first(field))
        field--;
    return field->declared.type->plain;
}

Place place_field(Lowering *l, Place whole, const Field *field)
{
    Place member = member_of(l, whole, (Step){.field = field}, bits_word_type(field));
    member.is_precise |= (field->declared.modifiers & MODIFIER_PRECISE) != 0;
    if (!field->bit_width)
        return member;
    Place bits = derived(l, PLACE_BITS, member, field_value_type(l, field));
    bits.field = field;
    return bits;
}

static Place component_of(Lowering *l, Place whole, unsigned component)
{
    const Type *type = whole.type;
    if (type->kind == TYPE_MATRIX)
        whole = place_index(l, whole, ir_constant_int(l->module, (int32_t)component / 4), row_type(l, type));
    return place_index(l, whole, ir_constant_int(l->module, (int32_t)component % 4), type->element);
}

static Place index_swizzle(Lowering *l, Place swizzle, IrValue index, const Type *element)
{
    uint64_t known = 0;
    if (ir_constant_bits(l->module, index, &known) && known < swizzle.type->columns)
        return component_of(l, *swizzle.parent, swizzle.components[known]);
    if (swizzle.parent->type->kind != TYPE_VECTOR)
        return member_of(l, swizzle, (Step){.index = index}, element);
    IrValue sources[4];
    for (unsigned i = 0; i < swizzle.type->columns; i++)
        sources[i] = ir_constant_uint(l->module, swizzle.components[i]);
    IrValue table = numeric_build(l, reshaped(l, swizzle.type, SCALAR_UINT), sources);
    return place_index(l, *swizzle.parent, extract_member(l, table, index), element);
}

Place place_index(Lowering *l, Place whole, IrValue index, const Type *element)
{
    if (type_is_numeric(whole.type) && whole.type->leaf_count == element->leaf_count) {
        whole.type = element; /* a dimension of one, which SPIR-V does not have */
        return whole;
    }
    if (whole.kind == PLACE_SWIZZLE)
        return index_swizzle(l, whole, index, element);
    return member_of(l, whole, (Step){.index = index}, element);
}

Place place_swizzle(Lowering *l, Place whole, const uint8_t components[4], const Type *type)
{
    uint8_t chosen[4];
    bool is_nested = whole.kind == PLACE_SWIZZLE;
    for (unsigned i = 0; i < COUNT(chosen); i++)
        chosen[i] = is_nested ? whole.components[components[i]] : components[i];
    whole = is_nested ? *whole.parent : whole;
    if (type->leaf_count == 1)
        return component_of(l, whole, chosen[0]);
    Place swizzle = derived(l, PLACE_SWIZZLE, whole, type);
    memcpy(swizzle.components, chosen, sizeof chosen);
    return swizzle;
}

Place place_texel(Lowering *l, Place image, IrValue coordinate, IrValue level)
{
    Place texel = derived(l, PLACE_TEXEL, image, image.type->element->plain);
    texel.value = coordinate;
    texel.level = level;
    return texel;
}

IrValue bits_extract(Lowering *l, IrValue word, const Field *field)
{
    const Type *type = field->declared.type;
    bool is_signed = scalar_is_signed(type->scalar);
    word = numeric_bitcast(l, word, type);
    if (type->width == 32) {
        word = EMIT(l, is_signed ? SpvOpBitFieldSExtract : SpvOpBitFieldUExtract, ir_type(l, type), word,
                    ir_constant_uint(l->module, field->bit_offset), ir_constant_uint(l->module, field->bit_width));
        return field->is_bool ? lower_convert(l, word, type, field_value_type(l, field)) : word;
    }
    /* Vulkan has the bit field instructions for 32 bits only. */
    unsigned spare = type->width - field->bit_width;
    word = operator_binary(l, OPERATOR_SHIFT_LEFT, type, word, numeric_bits(l, type, spare - field->bit_offset));
    return operator_binary(l, OPERATOR_SHIFT_RIGHT, type, word, numeric_bits(l, type, spare));
}

IrValue bits_insert(Lowering *l, IrValue word, const Field *field, IrValue value)
{
    const Type *type = bits_word_type(field);
    value =
        field->is_bool ? lower_convert(l, value, field_value_type(l, field), type) : numeric_bitcast(l, value, type);
    if (type->width == 32)
        return EMIT(l, SpvOpBitFieldInsert, ir_type(l, type), word, value,
                    ir_constant_uint(l->module, field->bit_offset), ir_constant_uint(l->module, field->bit_width));
    uint64_t mask = UINT64_MAX >> (64 - field->bit_width) << field->bit_offset;
    value = operator_binary(l, OPERATOR_SHIFT_LEFT, type, value, numeric_bits(l, type, field->bit_offset));
    value = operator_binary(l, OPERATOR_BIT_AND, type, value, numeric_bits(l, type, mask));
    word = operator_binary(l, OPERATOR_BIT_AND, type, word, numeric_bits(l, type, ~mask));
    return operator_binary(l, OPERATOR_BIT_OR, type, word, value);
}

static bool is_identity(const Place *swizzle)
{
    for (unsigned i = 0; i < swizzle->type->leaf_count; i++) {
        if (swizzle->components[i] != i)
            return false;
    }
    return swizzle->type->leaf_count == swizzle->parent->type->leaf_count && !is_grid(swizzle->parent->type);
}

static IrValue load_swizzle(Lowering *l, const Place *swizzle)
{
    const Type *from = swizzle->parent->type;
    unsigned count = swizzle->type->leaf_count;
    IrValue whole = place_load(l, swizzle->parent), operands[6] = {whole, whole};
    if (is_identity(swizzle))
        return whole;
    bool shuffles = from->leaf_count > 1 && !is_grid(from);
    for (unsigned i = 0; i < count; i++) {
        unsigned index = swizzle->components[i] / 4u * from->columns + swizzle->components[i] % 4u;
        operands[2 + i] = shuffles ? IR_LITERAL(index) : numeric_component(l, whole, from, index);
    }
    if (shuffles)
        return ir_emit(l->builder, SpvOpVectorShuffle, ir_type(l, swizzle->type), operands, 2 + count);
    return numeric_build(l, swizzle->type, operands + 2);
}

/* The word of a bit field is raw bits, whatever its first field's type. */
static IrValue load_word(Lowering *l, const Place *bits)
{
    Place word = *bits->parent;
    if (word.type->is_relaxed)
        word.type = numeric(l, scalar_is_signed(word.type->scalar) ? SCALAR_INT : SCALAR_UINT, 1);
    return place_load(l, &word);
}

static bool is_mesh_output(Lowering *l, const Place *place)
{
    if (!l->entry || l->entry->stage != STAGE_MESH)
        return false;
    if (place->kind == PLACE_POINTER)
        return ir_type_of(l->module, place->value)->storage == SpvStorageClassOutput;
    return place->kind == PLACE_PART && place->part->variable->declared.modifiers & MODIFIER_OUT;
}

static IrValue load(Lowering *l, const Place *place)
{
    if (place->type->holds & (HOLDS_RAY_QUERY | HOLDS_UNSIZED_ARRAY) && place->kind != PLACE_VALUE) {
        LOWER_ERROR(l, "a value of type '%s' cannot be copied", type_spelling(l->context, place->type));
        return ir_undefined(l->module, ir_type(l, place->type));
    }
    if (is_mesh_output(l, place))
        return ir_refuse(l->builder, ir_type(l, place->type),
                         "a mesh shader cannot read its outputs; keep the value in a local variable");
    switch (place->kind) {
    case PLACE_POINTER:
        return ir_load(l->builder, place->value);
    case PLACE_PART:
        return interface_load(l, place->part);
    case PLACE_TEXEL:
        return texel_load(l, place);
    case PLACE_MEMBER:
        return extract_member(l, place_load(l, place->parent), place->value);
    case PLACE_SWIZZLE:
        return load_swizzle(l, place);
    case PLACE_BITS:
        return bits_extract(l, load_word(l, place), place->field);
    default:
        return place->value;
    }
}

IrValue place_load(Lowering *l, const Place *place)
{
    uint32_t flags = lower_relax(l, place->type->is_relaxed && place->kind != PLACE_BITS);
    IrValue value = load(l, place);
    l->builder->flags = flags;
    return value;
}

/* Other threads may be writing the other components of such a place. */
static bool is_shared(Lowering *l, const Place *place)
{
    if (place->kind != PLACE_POINTER)
        return place->kind == PLACE_PART;
    SpvStorageClass storage = ir_type_of(l->module, place->value)->storage;
    return storage != SpvStorageClassFunction && storage != SpvStorageClassPrivate;
}

static void store_swizzle(Lowering *l, const Place *swizzle, IrValue value)
{
    const Place *whole = swizzle->parent;
    unsigned count = swizzle->type->leaf_count, size = whole->type->leaf_count;
    if (whole->type->kind == TYPE_MATRIX || (count < size && is_shared(l, whole))) {
        for (unsigned i = 0; i < count; i++) {
            Place component = component_of(l, *whole, swizzle->components[i]);
            place_store(l, &component, ir_extract(l->builder, value, i));
        }
        return;
    }
    if (!is_identity(swizzle)) {
        IrValue old = count < size ? place_load(l, whole) : value;
        IrValue operands[] = {old, value, IR_LITERAL(0), IR_LITERAL(1), IR_LITERAL(2), IR_LITERAL(3)};
        for (unsigned i = 0; i < count; i++)
            operands[2 + swizzle->components[i]] = IR_LITERAL(size + i);
        value = ir_emit(l->builder, SpvOpVectorShuffle, ir_type(l, whole->type), operands, 2 + size);
    }
    place_store(l, whole, value);
}

void place_store(Lowering *l, const Place *place, IrValue value)
{
    uint32_t flags = lower_relax(l, false);
    if (place->is_precise)
        value = value_precise(l, value);
    switch (place->kind) {
    case PLACE_POINTER:
        ir_store(l->builder, place->value, value);
        break;
    case PLACE_PART:
        interface_store(l, place->part, value);
        break;
    case PLACE_TEXEL:
        texel_store(l, place, value);
        break;
    case PLACE_MEMBER:
        place_store(l, place->parent, insert_member(l, place_load(l, place->parent), place->value, value));
        break;
    case PLACE_SWIZZLE:
        store_swizzle(l, place, value);
        break;
    case PLACE_BITS:
        place_store(l, place->parent, bits_insert(l, load_word(l, place), place->field, value));
        break;
    default: /* a temporary, which nothing reads again */
        break;
    }
    l->builder->flags = flags;
}
