/* Where things lie in memory. The seven sets of rules that the layout flags select differ in five traits.
 *
 * Measuring a type makes no IR, so that the offsets of a buffer can be checked without declaring it. A struct is
 * measured once for each set of rules.
 */
#include "codegen/lower/types/measure.h"
#include "codegen/lower/types/raw.h"
#include "sema/tree.h"

#include <stdlib.h>

/* Sizes stop growing here, so no sum or product wraps. */
#define TOO_LARGE ((uint64_t)1 << 32)

static const struct {
    uint8_t constant, texture, storage;
} rules_by_flag[] = {
    [LAYOUT_FLAG_NONE] = {RELAXED_STD140, RELAXED_STD430, RELAXED_STD430},
    [LAYOUT_FLAG_GL] = {STD140, STD430, STD430},
    [LAYOUT_FLAG_DX] = {DIRECTX_CONSTANTS, DIRECTX_CONSTANTS, PACKED},
    [LAYOUT_FLAG_SCALAR] = {PACKED, PACKED, PACKED},
};

Rules block_rules(const Options *options, BlockKind kind)
{
    if (kind == BLOCK_CONSTANT || kind == BLOCK_GLOBALS)
        return rules_by_flag[options->layout].constant;
    return kind == BLOCK_TEXTURE ? rules_by_flag[options->layout].texture : rules_by_flag[options->layout].storage;
}

Rules storage_rules(const Options *options)
{
    return rules_by_flag[options->layout].storage;
}

bool matrix_is_row_major(const TypeMap *map, const Type *matrix)
{
    if (matrix->orientation == ORIENTATION_DEFAULT)
        return map->options->row_major_default;
    return matrix->orientation == ORIENTATION_ROW_MAJOR;
}

bool is_full_matrix(const Type *type)
{
    return type->kind == TYPE_MATRIX && type->rows > 1 && type->columns > 1;
}

/* A matrix that is a vector in SPIR-V, but whose components lie in separate registers. */
bool matrix_is_spread(const TypeMap *map, const Type *type, Rules rules)
{
    if (type->kind != TYPE_MATRIX || !(rules & SPREAD_MATRICES) || is_full_matrix(type))
        return false;
    return (matrix_is_row_major(map, type) ? type->rows : type->columns) > 1;
}

static Extent measure_vector(const Type *type, uint32_t count, Rules rules)
{
    uint32_t component = rules & AS_DXC && type->kind == TYPE_ENUM ? COMPONENT_SIZE : type->width / 8;
    uint32_t aligned_count = count == 3 ? 4 : MINIMUM(count, 4);
    return (Extent){.size = (uint64_t)component * count,
                    .alignment = rules & ALIGNED_VECTORS ? component * aligned_count : component};
}

Extent measure_array(Extent element, uint32_t length, Rules rules)
{
    uint32_t alignment = rules & ALIGNED_AGGREGATES ? MAXIMUM(element.alignment, REGISTER_SIZE) : element.alignment;
    /* Even an empty struct needs a stride. */
    uint64_t stride = MINIMUM(packing_align(MAXIMUM(element.size, 1), alignment), TOO_LARGE - REGISTER_SIZE);
    uint64_t size = length && (rules & UNPADDED_ENDS) ? stride * (length - 1) + element.size : stride * length;
    return (Extent){.size = MINIMUM(size, TOO_LARGE), .alignment = alignment, .stride = (uint32_t)stride};
}

Extent measure_matrix(const TypeMap *map, const Type *type, Rules rules)
{
    bool by_rows = matrix_is_row_major(map, type);
    Extent vector = measure_vector(type, by_rows ? type->columns : type->rows, rules);
    return measure_array(vector, by_rows ? type->rows : type->columns, rules);
}

static bool straddles(uint64_t offset, uint64_t size)
{
    if (size > REGISTER_SIZE)
        return offset % REGISTER_SIZE != 0;
    return offset / REGISTER_SIZE != (offset + size - 1) / REGISTER_SIZE;
}

uint64_t measure_next_offset(const Type *type, Extent extent, uint64_t end, Rules rules)
{
    if (!(rules & RELAXED_VECTORS) || !type_is_numeric(type) || type->kind == TYPE_ENUM || extent.stride)
        return packing_align(end, extent.alignment);
    uint64_t offset = packing_align(end, type->width <= 32 ? type->width / 8u : extent.alignment);
    return straddles(offset, extent.size) ? packing_align(offset, REGISTER_SIZE) : offset;
}

static const AstAnnotation *constant_register(const Declared *declared)
{
    FOR_LIST (const AstAnnotation, annotation, declared->annotations) {
        if (annotation->kind == AST_REGISTER && annotation->register_class == 'c')
            return annotation;
    }
    return NULL;
}

static uint64_t annotated_offset(const AstAnnotation *annotation)
{
    return (uint64_t)annotation->number * REGISTER_SIZE + (uint64_t)annotation->component * COMPONENT_SIZE;
}

/* Members with `register(cN)` are placed first, in ascending order; the others follow as they were declared. */
static int compare_placing_order(const void *left, const void *right)
{
    const Placed *a = *(Placed *const *)left, *b = *(Placed *const *)right;
    const AstAnnotation *first = constant_register(a->declared), *second = constant_register(b->declared);
    uint64_t first_key = first ? first->number : UINT64_MAX, second_key = second ? second->number : UINT64_MAX;
    if (first_key != second_key)
        return first_key < second_key ? -1 : 1;
    /* Of two with one register, the earlier is reported, as in DXC. */
    return first ? (a < b) - (a > b) : (a > b) - (a < b);
}

static Placed **placing_order(Arena *arena, const StructLayout *layout)
{
    Placed **order = ARENA_ARRAY(arena, Placed *, layout->count);
    for (uint32_t i = 0; i < layout->count; i++)
        order[i] = &layout->members[i];
    if (layout->uses_registers)
        qsort(order, layout->count, sizeof(Placed *), compare_placing_order);
    return order;
}

static const AstAnnotation *find_place(const Declared *member, bool uses_registers)
{
    return uses_registers ? constant_register(member) : annotation_find(member, AST_PACK_OFFSET);
}

/* Direct3D's rule: only a scalar or a vector that ends in the same register may start within one. */
static bool fits_component(const Type *type, const AstAnnotation *place, uint64_t size)
{
    bool is_vector = type_is_numeric(type) && type->kind != TYPE_MATRIX;
    return !place->component || (is_vector && !straddles(annotated_offset(place), size));
}

/* Returns the `packoffset` or register that places the member, if one does. */
static const AstAnnotation *apply_explicit_offset(Context *context, const StructLayout *layout, Placed *member,
                                                  uint64_t size)
{
    const Declared *declared = member->declared;
    const Attribute *attribute = attribute_find(declared->attributes, ATTRIBUTE_VK_OFFSET);
    attribute = attribute ? attribute : raw_find_decoration(declared, SpvDecorationOffset);
    const AstAnnotation *place = find_place(declared, layout->uses_registers);
    member->is_explicit = attribute || place;
    if (attribute) {
        uint64_t offset = attribute->operand_count ? attribute->operands[0]->integer : (uint64_t)attribute->integers[0];
        member->offset = MINIMUM(offset, TOO_LARGE);
    } else if (place) {
        member->offset = annotated_offset(place);
        if (!fits_component(declared->type, place, size))
            diag_error(context, place->location, "a '%s' cannot start at this component",
                       type_spelling(context, declared->type));
    }
    return attribute ? NULL : place;
}

/* Members that have no place yet end at 0. */
void measure_check_overlap(Context *context, const StructLayout *layout, const Placed *member)
{
    for (const Placed *other = layout->members; other < layout->members + layout->count; other++) {
        if (other != member && other->offset < member->end && member->offset < other->end) {
            diag_error(context, member->declared->location, "'%s' at offset %u overlaps another member",
                       declared_name(member->declared), (unsigned)member->offset);
            diag_note(context, other->declared->location, "this one takes bytes %u to %u", (unsigned)other->offset,
                      (unsigned)other->end - 1);
            return;
        }
    }
}

const Type *measure_member_type(const Declared *member, Rules rules)
{
    return rules & AS_DXC && member->modifiers & MODIFIER_ORDER_BY_ARGUMENT ? member->type->plain : member->type;
}

static void place_members(TypeMap *map, StructLayout *layout, Rules rules)
{
    Placed **order = placing_order(map->arena, layout);
    uint64_t end = 0, size = 0;
    uint32_t alignment = 1;
    for (uint32_t i = 0; i < layout->count; i++) {
        Placed *member = order[i];
        context_check_stack(map->context, member->declared->location);
        Extent extent = measure_type(map, measure_member_type(member->declared, rules), rules);

        member->offset = measure_next_offset(member->declared->type, extent, end, rules);
        const AstAnnotation *place = apply_explicit_offset(map->context, layout, member, extent.size);
        member->end = MINIMUM(member->offset + extent.size, TOO_LARGE);
        if (place && member->offset < size && !(rules & AS_DXC))
            measure_check_overlap(map->context, layout, member);
        /* The next member follows a [[vk::offset]] even backwards, but never goes back among `packoffset`s. */
        end = place ? MAXIMUM(size, member->end) : member->end;
        if (end == TOO_LARGE && size < TOO_LARGE && !(rules & AS_DXC))
            diag_error(map->context, member->declared->location, "this member does not fit in a buffer of 4 GiB");
        size = MAXIMUM(size, end);
        alignment = MAXIMUM(alignment, extent.alignment);
    }
    if (rules & ALIGNED_AGGREGATES)
        alignment = MAXIMUM(alignment, REGISTER_SIZE);
    layout->extent =
        (Extent){.size = rules & UNPADDED_ENDS ? size : packing_align(size, alignment), .alignment = alignment};
}

StructLayout *measure_struct(TypeMap *map, const Type *record, Rules rules)
{
    uint32_t key[] = {record->index, rules};
    WordMapValue *entry = word_map_entry(map->arena, &map->struct_layouts, key, COUNT(key));
    if (entry->pointer)
        return entry->pointer;

    StructLayout *layout = entry->pointer = ARENA_NEW(map->arena, StructLayout);
    layout->members = ARENA_ARRAY(map->arena, Placed, record->field_count);
    for (uint32_t i = 0; i < record->field_count; i++) {
        if (field_is_first(&record->fields[i]))
            layout->members[layout->count++].declared = &record->fields[i].declared;
    }
    place_members(map, layout, rules);
    return layout;
}

StructLayout measure_members(TypeMap *map, BlockKind kind, const Members *members, Rules rules)
{
    StructLayout layout = {.members = ARENA_ARRAY(map->arena, Placed, members->count),
                           .count = members->count,
                           .uses_registers = kind == BLOCK_GLOBALS};
    FOR_ARRAY (i, members)
        layout.members[i].declared = members->items[i];
    place_members(map, &layout, rules);
    return layout;
}

Extent measure_type(TypeMap *map, const Type *type, Rules rules)
{
    context_check_stack(map->context, 0);
    if (type->kind == TYPE_STRUCT)
        return measure_struct(map, type, rules)->extent;
    if (type->kind == TYPE_ARRAY)
        return measure_array(measure_type(map, type->element, rules), type->length, rules);
    if (is_full_matrix(type) || matrix_is_spread(map, type, rules))
        return measure_matrix(map, type, rules);
    if (type_is_numeric(type))
        return measure_vector(type, type_components(type), rules);
    if (type->kind == TYPE_POINTER || type->kind == TYPE_SPIRV)
        return (Extent){.size = type->packing.size, .alignment = MAXIMUM(type->packing.alignment, 1)};
    return (Extent){.alignment = 1};
}

void layout_check_offsets(TypeMap *map, BlockKind kind, const Members *members)
{
    FOR_ARRAY (i, members) {
        if (find_place(members->items[i], kind == BLOCK_GLOBALS)) {
            measure_members(map, kind, members, block_rules(map->options, kind));
            return;
        }
    }
}
