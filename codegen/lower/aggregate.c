/* Building values from flattened leaves. */
#include "codegen/lower/code.h"

/* An instruction has at most 65535 words. */
enum { MOST_MEMBERS = 65532, LONGEST_SPELLED_FILL = 256 };

/* The pieces that are left, the next one last. A piece is split only when it does not fit whole. */
typedef struct Pour {
    Lowering *l;
    ARRAY(Piece) pieces;
    bool by_members;
} Pour;

IrValue aggregate_construct(Lowering *l, const Type *type, const IrValue *members, uint32_t count)
{
    if (count > MOST_MEMBERS)
        LOWER_ERROR(l, "a value of type '%s' is too large to build: SPIR-V's limit is %d elements",
                    type_spelling(l->context, type), MOST_MEMBERS);
    if (!count || count > MOST_MEMBERS)
        return ir_constant_null(l->module, ir_type(l, type));
    return ir_emit(l->builder, SpvOpCompositeConstruct, ir_type(l, type), members, count);
}

static void push(Pour *pour, IrValue value, const Type *type)
{
    if (type->leaf_count)
        ARRAY_PUSH(pour->l->arena, &pour->pieces, (Piece){value, type->plain});
}

static void split_struct(Pour *pour, Piece whole)
{
    for (uint32_t i = whole.type->field_count; i--;) {
        const Field *field = &whole.type->fields[i];
        if ((pour->by_members && !field_is_first(field)) || !field->declared.type->leaf_count)
            continue;
        IrValue member = ir_extract(pour->l->builder, whole.value, field->member);
        if (field->bit_width && !pour->by_members)
            push(pour, bits_extract(pour->l, member, field), field_value_type(pour->l, field));
        else
            push(pour, member, field->declared.type);
    }
}

static void split(Pour *pour)
{
    Lowering *l = pour->l;
    Piece whole = pour->pieces.items[--pour->pieces.count];
    if (whole.type->kind == TYPE_STRUCT) {
        split_struct(pour, whole);
        return;
    }
    bool is_array = whole.type->kind == TYPE_ARRAY, has_rows = !is_array && is_grid(whole.type);
    uint32_t count = is_array ? whole.type->length : whole.type->leaf_count;
    if (has_rows)
        count = whole.type->rows;
    while (count--)
        push(pour, ir_extract(l->builder, whole.value, count),
             has_rows ? row_type(l, whole.type) : whole.type->element);
}

static bool is_handle(const Type *type)
{
    return type->kind == TYPE_OBJECT || type->kind == TYPE_POINTER || type->kind == TYPE_SPIRV;
}

/* The next handle, or scalar or vector of at most `most` components. */
static Piece next_leaves(Pour *pour, uint32_t most)
{
    for (;; split(pour)) {
        Piece piece = ARRAY_LAST(&pour->pieces);
        if (is_handle(piece.type) ||
            (type_is_numeric(piece.type) && !is_grid(piece.type) && piece.type->leaf_count <= most)) {
            pour->pieces.count--;
            return piece;
        }
    }
}

static IrValue take_vector(Pour *pour, const Type *type)
{
    Lowering *l = pour->l;
    IrValue parts[4] = {0};
    uint32_t count = 0;
    for (uint32_t missing = type->leaf_count; missing;) {
        Piece piece = next_leaves(pour, missing);
        parts[count++] = lower_convert(l, piece.value, piece.type, reshaped(l, piece.type, type->scalar));
        missing -= piece.type->leaf_count;
    }
    return count == 1 ? parts[0] : aggregate_construct(l, type, parts, count);
}

static IrValue take(Pour *pour, const Type *type);

static IrValue take_struct(Pour *pour, const Type *type)
{
    Lowering *l = pour->l;
    IrValue *members = ARENA_ARRAY(l->arena, IrValue, type->field_count + 1);
    uint32_t count = 0;
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->bit_width && !pour->by_members) {
            IrValue word = field_is_first(field) ? numeric_bits(l, bits_word_type(field), 0) : members[field->member];
            members[field->member] = bits_insert(l, word, field, take(pour, field_value_type(l, field)));
        } else if (field_is_first(field)) {
            members[field->member] = take(pour, field->declared.type->plain);
        }
        count = field->member + 1;
    }
    return aggregate_construct(l, type, members, count);
}

static IrValue take(Pour *pour, const Type *type)
{
    Lowering *l = pour->l;
    if (!type->leaf_count)
        return ir_constant_null(l->module, ir_type(l, type));
    while (ARRAY_LAST(&pour->pieces).type->depth > type->depth && !is_handle(ARRAY_LAST(&pour->pieces).type))
        split(pour);
    if (ARRAY_LAST(&pour->pieces).type == type)
        return pour->pieces.items[--pour->pieces.count].value;
    if (is_handle(type))
        return next_leaves(pour, 1).value;
    if (type->kind == TYPE_STRUCT)
        return take_struct(pour, type);
    if (type->kind != TYPE_ARRAY && !is_grid(type))
        return take_vector(pour, type);
    uint32_t count = type->kind == TYPE_ARRAY ? type->length : type->rows;
    IrValue *members = ARENA_ARRAY(l->arena, IrValue, count);
    for (uint32_t i = 0; i < count; i++)
        members[i] = take(pour, type->kind == TYPE_ARRAY ? type->element : row_type(l, type));
    return aggregate_construct(l, type, members, count);
}

IrValue aggregate_build(Lowering *l, const Type *type, const Piece *pieces, uint32_t count, bool by_members)
{
    Piece few[16];
    Pour pour = {.l = l, .pieces = {.items = few, .capacity = COUNT(few)}, .by_members = by_members};
    while (count--)
        push(&pour, pieces[count].value, pieces[count].type);
    return take(&pour, type);
}

static IrValue fill_by_loop(Lowering *l, const Type *type, IrValue element)
{
    const Type *counter_type = numeric(l, SCALAR_UINT, 1);
    IrValue array = ir_local(l->builder, ir_type(l, type), NULL);
    IrValue counter = place_spill(l, ir_constant_uint(l->module, 0), NULL);
    IrValue length =
        type->length_expr ? lower_specialized(l, type->length_expr) : ir_constant_uint(l->module, type->length);
    ir_begin_loop(l->builder, SpvLoopControlMaskNone);
    IrValue index = ir_load(l->builder, counter);
    ir_break_unless(l->builder, operator_binary(l, OPERATOR_LESS, counter_type, index, length));
    ir_store(l->builder, ir_access(l->builder, array, index), element);
    ir_store(l->builder, counter,
             operator_binary(l, OPERATOR_ADD, counter_type, index, ir_constant_uint(l->module, 1)));
    ir_begin_continuing(l->builder);
    ir_end_loop(l->builder, 0);
    return ir_load(l->builder, array);
}

IrValue aggregate_fill(Lowering *l, const Type *type, Piece scalar)
{
    uint64_t bits = 0;
    if (type_is_numeric(type))
        return lower_convert(l, scalar.value, scalar.type, type);
    if (type->holds & HOLDS_OBJECT && !(type->holds & HOLDS_NUMBER)) /* of a static, which starts as zeros */
        return ir_undefined(l->module, ir_type(l, type));
    if (!(type->holds & HOLDS_OBJECT) && (!type->holds || (ir_constant_bits(l->module, scalar.value, &bits) && !bits)))
        return ir_constant_null(l->module, ir_type(l, type));
    if (type->kind == TYPE_POINTER)
        return lower_pointer_cast(l, lower_convert(l, scalar.value, scalar.type, numeric(l, SCALAR_UINT64, 1)), type);
    IrValue element = type->kind == TYPE_ARRAY ? aggregate_fill(l, type->element, scalar) : 0;
    if (type->length_expr || type->length > LONGEST_SPELLED_FILL)
        return fill_by_loop(l, type, element);
    uint32_t count = element ? type->length : type->fields[type->field_count - 1].member + 1;
    IrValue *members = ARENA_ARRAY(l->arena, IrValue, count);
    for (uint32_t i = 0; i < type->length; i++)
        members[i] = element;
    for (const Field *field = type->fields; field && field < type->fields + type->field_count; field++) {
        if (field_is_first(field))
            members[field->member] = aggregate_fill(l, field->declared.type->plain, scalar);
    }
    return aggregate_construct(l, type, members, count);
}

IrValue aggregate_constant(Lowering *l, const Type *type, const Scalar *leaves)
{
    if (type_is_numeric(type)) {
        IrValue components[16];
        const IrType *component = ir_type(l, type->element);
        for (uint32_t i = 0; i < type->leaf_count; i++)
            components[i] = scalar_is_float(type->scalar) ? ir_constant_number(l->module, component, leaves[i].real)
                                                          : ir_constant(l->module, component, leaves[i].integer);
        return numeric_build(l, type, components);
    }
    uint32_t count = type->kind == TYPE_ARRAY ? type->length : type->field_count;
    IrValue *members = ARENA_ARRAY(l->arena, IrValue, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        const Type *member = type->kind == TYPE_ARRAY ? type->element : type->fields[i].declared.type->plain;
        members[i] = aggregate_constant(l, member, leaves);
        leaves += member->leaf_count;
    }
    return aggregate_construct(l, type, members, count);
}
