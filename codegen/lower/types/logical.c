/* The logical IR type of each HLSL type, made when it is first asked for. */
#include "codegen/lower/types/images.h"
#include "codegen/lower/types/layout.h"
#include "codegen/lower/types/raw.h"

IrValue array_length(TypeMap *map, const Type *array)
{
    if (array->length_expr)
        return map->specialized_length(map->owner, array->length_expr);
    return array->length ? ir_constant_uint(map->module, array->length) : 0;
}

SpvStorageClass storage_buffer_class(const Options *options)
{
    return options->target >= TARGET_VULKAN_1_1_SPIRV_1_4 ? SpvStorageClassStorageBuffer : SpvStorageClassUniform;
}

const IrType *counter_block_type(TypeMap *map)
{
    if (!map->counter_block) {
        IrMember member = {
            .type = ir_type_int(map->module, 32, true), .name = "counter", .flags = IR_MEMBER_HAS_OFFSET};
        map->counter_block =
            ir_type_struct(map->module, "type.ACSBuffer.counter", &member, 1, storage_buffer_block(map->options), NULL);
    }
    return map->counter_block;
}

static const IrType *numeric_type(IrModule *module, const Type *type)
{
    const IrType *component;
    if (type->scalar == SCALAR_BOOL)
        component = ir_type_simple(module, IR_BOOL);
    else if (scalar_is_float(type->scalar))
        component = ir_type_float(module, type->width);
    else
        component = ir_type_int(module, type->width, scalar_is_signed(type->scalar));

    if (type->rows == 1 || type->columns == 1)
        return ir_type_vector(module, component, type_components(type));
    const IrType *row = ir_type_vector(module, component, type->columns);
    if (component->kind == IR_FLOAT)
        return ir_type_matrix(module, row, type->rows);
    return ir_type_array(module, row, ir_constant_uint(module, type->rows));
}

static const IrType *struct_type(TypeMap *map, const Type *type)
{
    IrMember *members = ARENA_ARRAY(map->arena, IrMember, type->field_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const Declared *field = &type->fields[i].declared;
        if (!field_is_first(&type->fields[i]))
            continue;
        context_check_stack(map->context, field->location);
        members[count++] = (IrMember){
            .type = logical_type(map, field->type),
            .name = declared_name(field),
            .flags = type_without_arrays(field->type)->is_relaxed ? IR_MEMBER_RELAXED : 0,
            .decorations = raw_describe_field(map, field),
        };
    }
    return ir_type_struct(map->module, type->name ? type->name->text : NULL, members, count, IR_NOT_BLOCK, NULL);
}

static const IrType *buffer_type(TypeMap *map, const Type *type)
{
    IrModule *module = map->module;
    SpvStorageClass storage = storage_buffer_class(map->options);
    const IrType *pointer = ir_type_pointer(module, storage, layout_buffer(map, type));
    if (!type_has_flag(type, OBJECT_COUNTER))
        return pointer;
    IrMember members[] = {
        {.type = pointer, .name = "buffer"},
        {.type = ir_type_pointer(module, storage, counter_block_type(map)), .name = "counter"},
    };
    return ir_type_struct(module, type->object->name, members, COUNT(members), IR_NOT_BLOCK, NULL);
}

static const IrType *empty_struct(IrModule *module, const char *name)
{
    return ir_type_struct(module, name, &(IrMember){0}, 0, IR_NOT_BLOCK, NULL);
}

static const IrType *object_type(TypeMap *map, const Type *type)
{
    IrModule *module = map->module;
    switch ((ObjectClass)type->object->class) {
    case CLASS_TEXTURE:
        return image_type(map, type, NULL);
    case CLASS_SAMPLER:
        return ir_type_simple(module, IR_SAMPLER);
    case CLASS_STRUCTURED_BUFFER:
    case CLASS_BYTE_BUFFER:
        return buffer_type(map, type);
    case CLASS_CONSTANT_BUFFER:
        return logical_type(map, type->element);
    case CLASS_ACCELERATION_STRUCTURE:
        return ir_type_simple(module, IR_ACCELERATION_STRUCTURE);
    case CLASS_RAY_QUERY:
        return ir_type_simple(module, IR_RAY_QUERY);
    case CLASS_STREAM:
        return ir_type_int(module, 32, false);
    case CLASS_PATCH:
        return ir_type_array(module, logical_type(map, type->element), ir_constant_uint(module, type->length));
    default:
        return empty_struct(module, type->object->name);
    }
}

static const IrType *make_type(TypeMap *map, const Type *type)
{
    if (type_is_numeric(type))
        return numeric_type(map->module, type);
    switch (type->kind) {
    case TYPE_ARRAY:
        context_check_stack(map->context, 0);
        return ir_type_array(map->module, logical_type(map, type->element), array_length(map, type));
    case TYPE_STRUCT:
        return struct_type(map, type);
    case TYPE_OBJECT:
        return object_type(map, type);
    case TYPE_POINTER:
        return ir_type_address(map->module);
    case TYPE_SPIRV:
        return raw_type(map, type);
    case TYPE_STRING:
        return empty_struct(map->module, "string");
    default:
        return ir_type_simple(map->module, IR_VOID);
    }
}

const IrType *logical_type(TypeMap *map, const Type *type)
{
    if (type->index < map->logical_types.count && map->logical_types.items[type->index])
        return map->logical_types.items[type->index];

    const IrType *made = make_type(map, type);
    ARRAY_RESERVE(map->arena, &map->logical_types, program_type_count(map->program));
    map->logical_types.count = map->logical_types.capacity;
    map->logical_types.items[type->index] = made;
    return made;
}
