/* Creating and interning types. */
#include "sema/type_table.h"

#include "sema/tree.h"

static const uint8_t scalar_widths[SCALAR_COUNT] = {
    [SCALAR_BOOL] = 32,        [SCALAR_LITERAL_INT] = 64,   [SCALAR_MIN12INT] = 16,   [SCALAR_MIN16INT] = 16,
    [SCALAR_MIN16UINT] = 16,   [SCALAR_INT16] = 16,         [SCALAR_UINT16] = 16,     [SCALAR_INT] = 32,
    [SCALAR_INT8_PACKED] = 32, [SCALAR_UINT8_PACKED] = 32,  [SCALAR_UINT] = 32,       [SCALAR_INT64] = 64,
    [SCALAR_UINT64] = 64,      [SCALAR_LITERAL_FLOAT] = 64, [SCALAR_MIN10FLOAT] = 16, [SCALAR_MIN16FLOAT] = 16,
    [SCALAR_HALF] = 16,        [SCALAR_FLOAT] = 32,         [SCALAR_DOUBLE] = 64,
};

typedef enum Derivation { DERIVED_ARRAY, DERIVED_SPECIALIZED_ARRAY, DERIVED_ORIENTED, DERIVED_OBJECT } Derivation;

Type *type_create(Types *types, TypeKind kind)
{
    Type *type = ARENA_NEW(types->arena, Type);
    type->kind = kind;
    type->index = types->by_index.count;
    ARRAY_PUSH(types->arena, &types->by_index, type);
    type->plain = type;
    type->part_count = 1;
    type->packing.alignment = 1;
    return type;
}

Types *types_create(Arena *arena, bool has_16bit)
{
    Types *types = ARENA_NEW(arena, Types);
    types->arena = arena;
    types->has_16bit = has_16bit;
    types->error = type_create(types, TYPE_ERROR);
    types->nothing = type_create(types, TYPE_VOID);
    types->string = type_create(types, TYPE_STRING);
    types->partial = type_create(types, TYPE_PARTIAL);
    return types;
}

Types *types_continue(Arena *arena, const Types *earlier)
{
    Types *types = arena_copy(arena, earlier, sizeof *earlier);
    types->arena = arena;
    ARRAY_DETACH(arena, &types->by_index);
    ARRAY_DETACH(arena, &types->early_arrays);
    word_map_detach(arena, &types->derived);
    for (size_t i = 0; i < SCALAR_COUNT; i++)
        types->numeric[i] = earlier->numeric[i] ? arena_copy(arena, earlier->numeric[i], sizeof(NumericTypes)) : NULL;
    return types;
}

uint32_t program_type_count(const Program *program)
{
    return program->types->by_index.count;
}

static const Type *create_numeric(Types *types, ScalarKind scalar, unsigned rows, unsigned columns)
{
    TypeKind row_kind = columns ? TYPE_VECTOR : TYPE_SCALAR;
    Type *type = type_create(types, rows ? TYPE_MATRIX : row_kind);
    if (!types->numeric[scalar])
        types->numeric[scalar] = ARENA_NEW(types->arena, NumericTypes);
    types->numeric[scalar]->of[rows][columns] = type;
    bool is_widened = scalar_widths[scalar] == 16 && !types->has_16bit;
    type->scalar = scalar;
    type->rows = (uint8_t)MAXIMUM(rows, 1);
    type->columns = (uint8_t)MAXIMUM(columns, 1);
    type->width = is_widened ? 32 : scalar_widths[scalar];
    type->is_relaxed = is_widened && scalar != SCALAR_HALF;
    type->element = columns ? type_numeric(types, scalar, 0, 0) : type;
    type->holds = HOLDS_NUMBER;
    type->leaf_count = type->part_count = type_components(type);
    type->packing = (Packing){(uint64_t)type->leaf_count * type->width / 8, type->width / 8u};
    return type;
}

const Type *type_numeric(Types *types, ScalarKind scalar, unsigned rows, unsigned columns)
{
    const NumericTypes *known = types->numeric[scalar];
    return known && known->of[rows][columns] ? known->of[rows][columns] : create_numeric(types, scalar, rows, columns);
}

const Type *type_with_scalar(Types *types, const Type *shape, ScalarKind scalar)
{
    if (shape->scalar == scalar && type_is_numeric(shape) && shape->kind != TYPE_ENUM)
        return shape->plain;
    bool has_columns = shape->kind == TYPE_MATRIX || shape->kind == TYPE_VECTOR;
    return type_numeric(types, scalar, shape->kind == TYPE_MATRIX ? shape->rows : 0, has_columns ? shape->columns : 0);
}

static uint32_t saturated(uint64_t count)
{
    return (uint32_t)MINIMUM(count, UINT32_MAX);
}

static void measure_array(Type *type)
{
    const Type *element = type->element;
    type->holds |= element->holds | HOLDS_ARRAY;
    type->leaf_count = saturated((uint64_t)element->leaf_count * type->length);
    type->part_count = saturated((uint64_t)element->part_count * MAXIMUM(type->length, 1));
    type->depth = element->depth + 1;
    type->packing = (Packing){element->packing.size * type->length, element->packing.alignment};
}

static Type *create_array(Types *types, const Type *element, uint32_t length)
{
    Type *type = type_create(types, TYPE_ARRAY);
    type->element = element;
    type->length = length;
    measure_array(type);
    if (!type_is_complete(element))
        ARRAY_PUSH(types->arena, &types->early_arrays, type);
    return type;
}

/* An array comes after its element in the list. */
static void measure_early_arrays(Types *types, const Type *finished)
{
    uint32_t kept = 0;
    FOR_ARRAY (i, &types->early_arrays) {
        Type *array = types->early_arrays.items[i];
        if (type_without_arrays(array) == finished)
            measure_array(array);
        else
            types->early_arrays.items[kept++] = array;
    }
    types->early_arrays.count = kept;
}

const Type *type_array(Types *types, const Type *element, uint32_t length)
{
    uint32_t key[] = {DERIVED_ARRAY, element->index, length};
    WordMapValue *slot = word_map_entry(types->arena, &types->derived, key, COUNT(key));
    if (!slot->pointer) {
        Type *type = slot->pointer = create_array(types, element, length);
        type->holds |= length ? 0 : HOLDS_UNSIZED_ARRAY;
        if (element != element->plain)
            type->plain = type_array(types, element->plain, length);
    }
    return slot->pointer;
}

/* Two lengths are the same when they are the same computation on the same constants. */
static void describe_length(Arena *arena, Words *key, const Expr *expr)
{
    uint64_t leaf = expr->kind == EXPR_CONSTANT ? expr->integer : 0;
    if (expr->kind == EXPR_VARIABLE)
        leaf = (uint64_t)expr->variable->declared.location << 32 | expr->variable->index;
    uint32_t words[] = {expr->kind, expr->op, expr->type->index, expr->count, (uint32_t)leaf, (uint32_t)(leaf >> 32)};
    for (size_t i = 0; i < COUNT(words); i++)
        ARRAY_PUSH(arena, key, words[i]);
    for (uint32_t i = 0; i < expr->count; i++)
        describe_length(arena, key, expr->operands[i]);
}

const Type *type_specialized_array(Types *types, const Type *element, const Expr *length)
{
    Words key = {0};
    ARRAY_PUSH(types->arena, &key, DERIVED_SPECIALIZED_ARRAY);
    ARRAY_PUSH(types->arena, &key, element->index);
    describe_length(types->arena, &key, length);
    WordMapValue *slot = word_map_entry(types->arena, &types->derived, key.items, key.count);
    if (!slot->pointer) {
        Type *type = slot->pointer = create_array(types, element, 0);
        type->length_expr = length;
        type->holds |= HOLDS_SPECIALIZED_ARRAY;
        if (element != element->plain)
            type->plain = type_specialized_array(types, element->plain, length);
    }
    return slot->pointer;
}

const Type *type_oriented(Types *types, const Type *type, Orientation orientation)
{
    if (type->kind == TYPE_ARRAY) {
        const Type *element = type_oriented(types, type->element, orientation);
        return type->length_expr ? type_specialized_array(types, element, type->length_expr)
                                 : type_array(types, element, type->length);
    }
    if (type->kind != TYPE_MATRIX)
        return type;
    uint32_t key[] = {DERIVED_ORIENTED, type->plain->index, orientation};
    WordMapValue *slot = word_map_entry(types->arena, &types->derived, key, COUNT(key));
    if (!slot->pointer) {
        Type *oriented = slot->pointer = arena_copy(types->arena, type->plain, sizeof(Type));
        oriented->index = types->by_index.count;
        ARRAY_PUSH(types->arena, &types->by_index, oriented);
        oriented->orientation = orientation;
    }
    return slot->pointer;
}

const Type *type_object(Types *types, const ObjectInfo *object, const Type *element, uint32_t length)
{
    uint32_t key[] = {DERIVED_OBJECT, object->id, element ? element->index : 0, length};
    WordMapValue *slot = word_map_entry(types->arena, &types->derived, key, COUNT(key));
    if (!slot->pointer) {
        Type *type = slot->pointer = type_create(types, TYPE_OBJECT);
        type->object = object;
        type->element = element;
        type->length = length;
        type->holds = HOLDS_OBJECT | (object->class == CLASS_RAY_QUERY ? HOLDS_RAY_QUERY : 0);
        type->leaf_count = 1;
        type->depth = element ? element->depth + 1 : 0;
    }
    return slot->pointer;
}

void type_finish_struct(Types *types, Type *type, Field *fields, uint32_t count)
{
    type->fields = fields;
    type->field_count = count;
    type->depth = 1;
    type->part_count = !count;
    for (uint32_t i = 0; i < count; i++) {
        const Type *member = fields[i].declared.type;
        type->holds |= member->holds | (fields[i].bit_width ? HOLDS_BIT_FIELD : 0);
        type->leaf_count = saturated((uint64_t)type->leaf_count + member->leaf_count);
        type->part_count = saturated((uint64_t)type->part_count + member->part_count);
        type->depth = MAXIMUM(type->depth, member->depth + 1);
        if (!field_is_first(&fields[i]))
            continue;
        type->packing.size = packing_align(type->packing.size, member->packing.alignment) + member->packing.size;
        type->packing.alignment = MAXIMUM(type->packing.alignment, member->packing.alignment);
    }
    type->packing.size = packing_align(type->packing.size, type->packing.alignment);
    measure_early_arrays(types, type);
}

const Type *type_leaf(const Type *type, uint32_t index)
{
    for (;;) {
        if (type->kind == TYPE_ARRAY) {
            type = type->element;
            index %= type->leaf_count;
        } else if (type->kind == TYPE_STRUCT) {
            const Field *field = type->fields;
            for (; index >= field->declared.type->leaf_count; field++)
                index -= field->declared.type->leaf_count;
            type = field->declared.type;
        } else {
            return type_is_numeric(type) ? type->element : type;
        }
    }
}
