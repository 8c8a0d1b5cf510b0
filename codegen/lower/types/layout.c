/* The laid-out IR types of buffers. A struct is built once for each set of rules. */
#include "codegen/lower/types/measure.h"
#include "codegen/lower/types/raw.h"

typedef struct OpenPointer {
    IrType *type;
    const Type *pointee;
} OpenPointer;

static const char block_prefixes[][24] = {
    [BLOCK_CONSTANT] = "ConstantBuffer",
    [BLOCK_TEXTURE] = "TextureBuffer",
    [BLOCK_PUSH_CONSTANT] = "PushConstant",
    [BLOCK_SHADER_RECORD] = "ShaderRecordBufferKHR",
};

static const IrType *build(TypeMap *map, const Type *type, Rules rules);

IrBlock storage_buffer_block(const Options *options)
{
    return storage_buffer_class(options) == SpvStorageClassUniform ? IR_BUFFER_BLOCK : IR_BLOCK;
}

/* Validators count the whole of a row-major matrix's last register, but not of an array's. So where another member lies
 * in it, the matrix is declared as the array of its rows. */
static bool is_stored_as_matrix(const TypeMap *map, const Type *type, Rules rules)
{
    bool hides_tail =
        rules & SHARED_TAIL && matrix_is_row_major(map, type) && type->columns * type->width / 8 % REGISTER_SIZE;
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
        if (!matrix_is_row_major(map, leaf))
            member.flags |= IR_MEMBER_ROW_MAJOR;
    }
    return member;
}

/* Vulkan's rules for an explicit offset, which matter only in a buffer that the shader declares. */
static void check_explicit_offset(TypeMap *map, const StructLayout *layout, const Placed *member, Rules rules)
{
    const Declared *declared = member->declared;
    Rules required = map->options->layout == LAYOUT_FLAG_DX ? PACKED : rules;
    Extent extent = measure_type(map, declared->type, required);
    uint64_t next = measure_next_offset(declared->type, extent, member->offset, required);

    if (next != member->offset) {
        diag_error(map->context, declared->location,
                   "in this layout, '%s' cannot start at offset %u; the next that it can have is %u",
                   declared_name(declared), (unsigned)member->offset, (unsigned)next);
    } else if (declared->attributes) {
        measure_check_overlap(map->context, layout, member);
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
        members[i].decorations = raw_describe_field(map, placed->declared);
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
    return ir_type_laid_out_array(map->module, element, count, measure_type(map, type, rules).stride,
                                  logical_type(map, type));
}

/* SPIR-V has no matrices of integers, so one is an array of its rows or of its columns. */
static const IrType *build_matrix_as_array(TypeMap *map, const Type *type, const IrType *component, Rules rules)
{
    IrModule *module = map->module;
    const IrType *rows = build_array(map, type, ir_type_vector(module, component, type->columns), type->rows, rules);
    if (matrix_is_row_major(map, type))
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
    if (matrix_is_spread(map, type, rules))
        return build_array(map, type, component, type_components(type), rules);
    return ir_type_vector(module, component, type_components(type));
}

static const IrType *build_pointer(TypeMap *map, const Type *pointee)
{
    WordMapValue *entry = word_map_entry(map->arena, &map->stored_pointers, &pointee->index, 1);
    if (!entry->pointer) {
        entry->pointer = ir_type_stored_pointer(map->module);
        ARRAY_PUSH(map->arena, &map->open_pointers, (OpenPointer){entry->pointer, pointee});
    }
    return entry->pointer;
}

void layout_close_pointers(TypeMap *map)
{
    FOR_ARRAY (i, &map->open_pointers) {
        OpenPointer pointer = map->open_pointers.items[i];
        pointer.type->element = layout_in_storage(map, pointer.pointee).type;
    }
}

uint32_t layout_pointer_alignment(TypeMap *map, const Type *pointer)
{
    return pointer->length ? pointer->length
                           : measure_type(map, pointer->element, storage_rules(map->options)).alignment;
}

static const IrType *build(TypeMap *map, const Type *type, Rules rules)
{
    context_check_stack(map->context, 0);
    if (type->kind == TYPE_POINTER)
        return build_pointer(map, type->element);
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
    StructLayout layout = measure_members(map, kind, members, block_rules(map->options, kind));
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
    Rules rules = storage_rules(map->options);
    uint32_t stride = measure_array(measure_type(map, element, rules), 1, rules).stride;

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
    return build_member(map, type, storage_rules(map->options));
}
