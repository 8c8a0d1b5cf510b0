/* Memory layouts. The seven sets of rules that the layout flags select differ in five traits.
 *
 * Measuring a type makes no IR, so that the offsets of a buffer can be checked without declaring it. A struct is
 * measured, and built, once for each set of rules.
 */
#include "codegen/lower/types/layout.h"

#include <stdlib.h>

enum { REGISTER_SIZE = 16, COMPONENT_SIZE = 4 };

/* Sizes stop growing here, so no sum or product wraps. */
#define TOO_LARGE ((uint64_t)1 << 32)

typedef enum Rules {
    ALIGNED_VECTORS = 1 << 0,    /* a vector aligns to its size, three components counting as four */
    RELAXED_VECTORS = 1 << 1,    /* a vector member may start at any component, if it crosses no register needlessly */
    ALIGNED_AGGREGATES = 1 << 2, /* arrays, matrices and structs start on a register */
    UNPADDED_ENDS = 1 << 3,      /* what follows an aggregate may use the rest of its last register */
    SPREAD_MATRICES = 1 << 4,    /* even a matrix of one row or column takes a register for each vector */
    SHARED_TAIL = 1 << 5,        /* changes no offset: another member lies in the rest of this one's last register */

    STD430 = ALIGNED_VECTORS,
    STD140 = ALIGNED_VECTORS | ALIGNED_AGGREGATES,
    RELAXED_STD430 = STD430 | RELAXED_VECTORS,
    RELAXED_STD140 = STD140 | RELAXED_VECTORS,
    DIRECTX_CONSTANTS = RELAXED_VECTORS | ALIGNED_AGGREGATES | UNPADDED_ENDS | SPREAD_MATRICES,
    PACKED = 0
} Rules;

static const struct {
    uint8_t constant, texture, storage;
} rules_by_flag[] = {
    [LAYOUT_FLAG_NONE] = {RELAXED_STD140, RELAXED_STD430, RELAXED_STD430},
    [LAYOUT_FLAG_GL] = {STD140, STD430, STD430},
    [LAYOUT_FLAG_DX] = {DIRECTX_CONSTANTS, DIRECTX_CONSTANTS, PACKED},
    [LAYOUT_FLAG_SCALAR] = {PACKED, PACKED, PACKED},
};

static const char block_prefixes[][24] = {
    [BLOCK_CONSTANT] = "ConstantBuffer",
    [BLOCK_TEXTURE] = "TextureBuffer",
    [BLOCK_PUSH_CONSTANT] = "PushConstant",
    [BLOCK_SHADER_RECORD] = "ShaderRecordBufferKHR",
};

typedef struct Extent {
    uint64_t size;
    uint32_t alignment;
    uint32_t stride; /* between an array's elements or a matrix's vectors */
} Extent;

typedef struct Placed {
    const Declared *declared;
    uint64_t offset, end;
    bool is_explicit;
} Placed;

typedef struct StructLayout {
    Placed *members; /* in the order of declaration */
    uint32_t count;
    bool uses_registers;
    Extent extent;
    const IrType *type; /* once it is built */
} StructLayout;

static Extent measure(TypeMap *map, const Type *type, Rules rules);
static const IrType *build(TypeMap *map, const Type *type, Rules rules);

static Rules block_rules(const Options *options, BlockKind kind)
{
    if (kind == BLOCK_CONSTANT || kind == BLOCK_GLOBALS)
        return rules_by_flag[options->layout].constant;
    return kind == BLOCK_TEXTURE ? rules_by_flag[options->layout].texture : rules_by_flag[options->layout].storage;
}

IrBlock storage_buffer_block(const Options *options)
{
    return storage_buffer_class(options) == SpvStorageClassUniform ? IR_BUFFER_BLOCK : IR_BLOCK;
}

/* ---- Measuring ---- */

static bool is_row_major(const TypeMap *map, const Type *matrix)
{
    if (matrix->orientation == ORIENTATION_DEFAULT)
        return map->options->row_major_default;
    return matrix->orientation == ORIENTATION_ROW_MAJOR;
}

static bool is_full_matrix(const Type *type)
{
    return type->kind == TYPE_MATRIX && type->rows > 1 && type->columns > 1;
}

/* A matrix that is a vector in SPIR-V, but whose components lie in separate registers. */
static bool is_spread(const TypeMap *map, const Type *type, Rules rules)
{
    if (type->kind != TYPE_MATRIX || !(rules & SPREAD_MATRICES) || is_full_matrix(type))
        return false;
    return (is_row_major(map, type) ? type->rows : type->columns) > 1;
}

static Extent measure_vector(const Type *type, uint32_t count, Rules rules)
{
    uint32_t component = type->width / 8;
    uint32_t aligned_count = count == 3 ? 4 : MINIMUM(count, 4);
    return (Extent){.size = (uint64_t)component * count,
                    .alignment = rules & ALIGNED_VECTORS ? component * aligned_count : component};
}

static Extent measure_array(Extent element, uint32_t length, Rules rules)
{
    uint32_t alignment = rules & ALIGNED_AGGREGATES ? MAXIMUM(element.alignment, REGISTER_SIZE) : element.alignment;
    /* Even an empty struct needs a stride. */
    uint64_t stride = MINIMUM(packing_align(MAXIMUM(element.size, 1), alignment), TOO_LARGE - REGISTER_SIZE);
    uint64_t size = length && (rules & UNPADDED_ENDS) ? stride * (length - 1) + element.size : stride * length;
    return (Extent){.size = MINIMUM(size, TOO_LARGE), .alignment = alignment, .stride = (uint32_t)stride};
}

static Extent measure_matrix(const TypeMap *map, const Type *type, Rules rules)
{
    bool by_rows = is_row_major(map, type);
    Extent vector = measure_vector(type, by_rows ? type->columns : type->rows, rules);
    return measure_array(vector, by_rows ? type->rows : type->columns, rules);
}

static bool straddles(uint64_t offset, uint64_t size)
{
    if (size > REGISTER_SIZE)
        return offset % REGISTER_SIZE != 0;
    return offset / REGISTER_SIZE != (offset + size - 1) / REGISTER_SIZE;
}

static uint64_t next_offset(const Type *type, Extent extent, uint64_t end, Rules rules)
{
    if (!(rules & RELAXED_VECTORS) || !type_is_numeric(type) || extent.stride)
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
    const AstAnnotation *place = find_place(declared, layout->uses_registers);
    member->is_explicit = attribute || place;
    if (attribute) {
        member->offset = MINIMUM((uint64_t)attribute->integers[0], TOO_LARGE);
    } else if (place) {
        member->offset = annotated_offset(place);
        if (!fits_component(declared->type, place, size))
            diag_error(context, place->location, "a '%s' cannot start at this component",
                       type_spelling(context, declared->type));
    }
    return attribute ? NULL : place;
}

/* Members that have no place yet end at 0. */
static void check_overlap(Context *context, const StructLayout *layout, const Placed *member)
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

static void place_members(TypeMap *map, StructLayout *layout, Rules rules)
{
    Placed **order = placing_order(map->arena, layout);
    uint64_t end = 0, size = 0;
    uint32_t alignment = 1;
    for (uint32_t i = 0; i < layout->count; i++) {
        Placed *member = order[i];
        context_check_stack(map->context, member->declared->location);
        Extent extent = measure(map, member->declared->type, rules);

        member->offset = next_offset(member->declared->type, extent, end, rules);
        const AstAnnotation *place = apply_explicit_offset(map->context, layout, member, extent.size);
        member->end = MINIMUM(member->offset + extent.size, TOO_LARGE);
        if (place && member->offset < size)
            check_overlap(map->context, layout, member);
        /* The next member follows a [[vk::offset]] even backwards, but never goes back among `packoffset`s. */
        end = place ? MAXIMUM(size, member->end) : member->end;
        if (end == TOO_LARGE && size < TOO_LARGE)
            diag_error(map->context, member->declared->location, "this member does not fit in a buffer of 4 GiB");
        size = MAXIMUM(size, end);
        alignment = MAXIMUM(alignment, extent.alignment);
    }
    if (rules & ALIGNED_AGGREGATES)
        alignment = MAXIMUM(alignment, REGISTER_SIZE);
    layout->extent =
        (Extent){.size = rules & UNPADDED_ENDS ? size : packing_align(size, alignment), .alignment = alignment};
}

static StructLayout *measure_struct(TypeMap *map, const Type *record, Rules rules)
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

static StructLayout measure_members(TypeMap *map, BlockKind kind, const Members *members)
{
    StructLayout layout = {.members = ARENA_ARRAY(map->arena, Placed, members->count),
                           .count = members->count,
                           .uses_registers = kind == BLOCK_GLOBALS};
    FOR_ARRAY (i, members)
        layout.members[i].declared = members->items[i];
    place_members(map, &layout, block_rules(map->options, kind));
    return layout;
}

static Extent measure(TypeMap *map, const Type *type, Rules rules)
{
    context_check_stack(map->context, 0);
    if (type->kind == TYPE_STRUCT)
        return measure_struct(map, type, rules)->extent;
    if (type->kind == TYPE_ARRAY)
        return measure_array(measure(map, type->element, rules), type->length, rules);
    if (is_full_matrix(type) || is_spread(map, type, rules))
        return measure_matrix(map, type, rules);
    if (type_is_numeric(type))
        return measure_vector(type, type_components(type), rules);
    return (Extent){.alignment = 1};
}

void layout_check_offsets(TypeMap *map, BlockKind kind, const Members *members)
{
    FOR_ARRAY (i, members) {
        if (find_place(members->items[i], kind == BLOCK_GLOBALS)) {
            measure_members(map, kind, members);
            return;
        }
    }
}

/* ---- Building types ---- */

/* Validators count the whole of a row-major matrix's last register, but not of an array's. So where another member lies
 * in it, the matrix is declared as the array of its rows. */
static bool is_stored_as_matrix(const TypeMap *map, const Type *type, Rules rules)
{
    bool hides_tail = rules & SHARED_TAIL && is_row_major(map, type) && type->columns * type->width / 8 % REGISTER_SIZE;
    return is_full_matrix(type) && scalar_is_float(type->scalar) && !hides_tail;
}

/* Whether a validator would count more bytes for the type than it has. */
static bool ends_in_matrix_tail(const TypeMap *map, const Type *type)
{
    for (type = type_without_arrays(type); type->kind == TYPE_STRUCT && type->field_count;)
        type = type_without_arrays(type->fields[type->field_count - 1].declared.type);
    return is_stored_as_matrix(map, type, PACKED) && !is_stored_as_matrix(map, type, SHARED_TAIL);
}

static Rules member_rules(const TypeMap *map, const StructLayout *layout, const Placed *member, Rules rules)
{
    if (!(rules & UNPADDED_ENDS) || !ends_in_matrix_tail(map, member->declared->type))
        return rules & ~SHARED_TAIL;
    for (const Placed *other = layout->members; other < layout->members + layout->count; other++) {
        if (other->offset >= member->end && other->offset < packing_align(member->end, REGISTER_SIZE))
            return rules | SHARED_TAIL;
    }
    return member + 1 == layout->members + layout->count ? rules : rules & ~SHARED_TAIL;
}

static IrMember build_member(TypeMap *map, const Type *type, Rules rules)
{
    const Type *leaf = type_without_arrays(type);
    IrMember member = {.type = build(map, type, rules), .flags = IR_MEMBER_HAS_OFFSET};
    if (leaf->is_relaxed)
        member.flags |= IR_MEMBER_RELAXED;
    if (is_stored_as_matrix(map, leaf, rules)) {
        member.matrix_stride = measure_matrix(map, leaf, rules).stride;
        /* An HLSL row is a SPIR-V column. */
        if (!is_row_major(map, leaf))
            member.flags |= IR_MEMBER_ROW_MAJOR;
    }
    return member;
}

/* Vulkan's rules for an explicit offset, which matter only in a buffer that the shader declares. */
static void check_explicit_offset(TypeMap *map, const StructLayout *layout, const Placed *member, Rules rules)
{
    const Declared *declared = member->declared;
    Rules required = map->options->layout == LAYOUT_FLAG_DX ? PACKED : rules;
    Extent extent = measure(map, declared->type, required);
    uint64_t next = next_offset(declared->type, extent, member->offset, required);

    if (next != member->offset) {
        diag_error(map->context, declared->location,
                   "in this layout, '%s' cannot start at offset %u; the next that it can have is %u",
                   declared_name(declared), (unsigned)member->offset, (unsigned)next);
    } else if (declared->attributes) {
        check_overlap(map->context, layout, member);
    }
}

static IrMember *build_members(TypeMap *map, const StructLayout *layout, Rules rules, uint32_t flags)
{
    IrMember *members = ARENA_ARRAY(map->arena, IrMember, layout->count);
    for (uint32_t i = 0; i < layout->count; i++) {
        const Placed *placed = &layout->members[i];
        if (placed->is_explicit && !map->options->skip_validation)
            check_explicit_offset(map, layout, placed, rules);
        members[i] = build_member(map, placed->declared->type, member_rules(map, layout, placed, rules));
        members[i].name = declared_name(placed->declared);
        members[i].offset = (uint32_t)placed->offset;
        members[i].flags |= flags;
    }
    return members;
}

static const IrType *build_struct(TypeMap *map, const Type *record, Rules rules)
{
    StructLayout *layout = measure_struct(map, record, rules);
    if (!layout->type) {
        const IrType *logical = logical_type(map, record);
        layout->type = ir_type_struct(map->module, logical->name, build_members(map, layout, rules, 0), layout->count,
                                      IR_NOT_BLOCK, logical);
    }
    return layout->type;
}

static const IrType *build_array(TypeMap *map, const Type *type, const IrType *element, uint32_t length, Rules rules)
{
    IrValue count = ir_constant_uint(map->module, length);
    return ir_type_laid_out_array(map->module, element, count, measure(map, type, rules).stride,
                                  logical_type(map, type));
}

/* SPIR-V has no matrices of integers, so one is an array of its rows or of its columns. */
static const IrType *build_matrix_as_array(TypeMap *map, const Type *type, const IrType *component, Rules rules)
{
    IrModule *module = map->module;
    const IrType *rows = build_array(map, type, ir_type_vector(module, component, type->columns), type->rows, rules);
    if (is_row_major(map, type))
        return rows;
    const IrType *column = ir_type_vector(module, component, type->rows);
    IrValue count = ir_constant_uint(module, type->columns);
    return ir_type_transposed(module, rows, ir_type_laid_out_array(module, column, count, rows->stride, NULL));
}

static const IrType *build_numeric(TypeMap *map, const Type *type, Rules rules)
{
    IrModule *module = map->module;
    if (is_stored_as_matrix(map, type, rules))
        return logical_type(map, type);
    const IrType *component = ir_type_stored_bool(module);
    if (type->scalar != SCALAR_BOOL)
        component = logical_type(map, type_numeric(map->program->types, type->scalar, 0, 0));
    if (is_full_matrix(type))
        return build_matrix_as_array(map, type, component, rules);
    if (is_spread(map, type, rules))
        return build_array(map, type, component, type_components(type), rules);
    return ir_type_vector(module, component, type_components(type));
}

static const IrType *build(TypeMap *map, const Type *type, Rules rules)
{
    context_check_stack(map->context, 0);
    if (type->kind == TYPE_STRUCT)
        return build_struct(map, type, rules);
    if (type->kind == TYPE_ARRAY && type->length)
        return build_array(map, type, build(map, type->element, rules), type->length, rules);
    /* Anything else that is no number has been reported. */
    return type_is_numeric(type) ? build_numeric(map, type, rules) : logical_type(map, type);
}

static const IrType *build_block(TypeMap *map, BlockKind kind, const char *name, const StructLayout *layout,
                                 const IrType *logical)
{
    bool is_storage = kind == BLOCK_TEXTURE;
    Rules rules = block_rules(map->options, kind);
    IrMember *members = build_members(map, layout, rules, is_storage ? IR_MEMBER_NON_WRITABLE : 0);
    return ir_type_struct(map->module, name, members, layout->count,
                          is_storage ? storage_buffer_block(map->options) : IR_BLOCK, logical);
}

const IrType *layout_block(TypeMap *map, BlockKind kind, const char *name, const Members *members)
{
    StructLayout layout = measure_members(map, kind, members);
    return build_block(map, kind, text_format(map->arena, "type.%s", name), &layout, NULL);
}

const IrType *layout_struct_block(TypeMap *map, BlockKind kind, const Type *record)
{
    const IrType *logical = logical_type(map, record);
    const char *name =
        text_format(map->arena, "type.%s.%s", block_prefixes[kind], record->name ? record->name->text : "");
    return build_block(map, kind, name, measure_struct(map, record, block_rules(map->options, kind)), logical);
}

/* As DXC spells an element type in the name of a buffer's block: `float`, `v4float`, `mat4v4float` or `Light`. */
static const char *element_name(TypeMap *map, const Type *type)
{
    type = type_without_arrays(type);
    if (type->name || !type_is_numeric(type))
        return type->name ? type->name->text : "";
    const char *component = type_spelling(map->context, type_numeric(map->program->types, type->scalar, 0, 0));
    if (is_full_matrix(type))
        return text_format(map->arena, "mat%uv%u%s", type->rows, type->columns, component);
    if (type_components(type) > 1)
        return text_format(map->arena, "v%u%s", type_components(type), component);
    return component;
}

const IrType *layout_buffer(TypeMap *map, const Type *buffer)
{
    bool is_raw = type_is_class(buffer, CLASS_BYTE_BUFFER);
    const Type *element = is_raw ? type_numeric(map->program->types, SCALAR_UINT, 0, 0) : buffer->element;
    Rules rules = rules_by_flag[map->options->layout].storage;
    uint32_t stride = measure_array(measure(map, element, rules), 1, rules).stride;

    IrMember member = build_member(map, element, rules);
    member.type = ir_type_laid_out_array(map->module, member.type, 0, stride, NULL);
    if (!type_has_flag(buffer, OBJECT_WRITABLE))
        member.flags |= IR_MEMBER_NON_WRITABLE;
    const char *name = text_format(map->arena, "type.%s%s%s", buffer->object->name, is_raw ? "" : ".",
                                   is_raw ? "" : element_name(map, element));
    return ir_type_struct(map->module, name, &member, 1, storage_buffer_block(map->options), NULL);
}

IrMember layout_in_storage(TypeMap *map, const Type *type)
{
    return build_member(map, type, rules_by_flag[map->options->layout].storage);
}
