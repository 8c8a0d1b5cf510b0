/* The logical IR type of each HLSL type, made when it is first asked for. */
#include "codegen/lower/interface/images.h"
#include "codegen/lower/interface/layout.h"

IrValue array_length(Lowering *lowering, const Type *array)
{
    if (array->length_expr)
        return lower_specialized(lowering, array->length_expr);
    return array->length ? ir_constant_uint(lowering->module, array->length) : 0;
}

SpvStorageClass storage_buffer_class(const Options *options)
{
    return options->target >= TARGET_VULKAN_1_1_SPIRV_1_4 ? SpvStorageClassStorageBuffer : SpvStorageClassUniform;
}

const IrType *counter_block_type(Lowering *lowering)
{
    Interface *interface = lowering->interface;
    if (!interface->counter_block) {
        IrMember member = {
            .type = ir_type_int(lowering->module, 32, true), .name = "counter", .flags = IR_MEMBER_HAS_OFFSET};
        interface->counter_block = ir_type_struct(lowering->module, "type.ACSBuffer.counter", &member, 1,
                                                  storage_buffer_block(lowering->options), NULL);
    }
    return interface->counter_block;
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

static const IrType *struct_type(Lowering *lowering, const Type *type)
{
    IrMember *members = ARENA_ARRAY(lowering->arena, IrMember, type->field_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const Declared *field = &type->fields[i].declared;
        if (!field_is_first(&type->fields[i]))
            continue;
        context_check_stack(lowering->context, field->location);
        members[count++] = (IrMember){
            .type = interface_type(lowering, field->type),
            .name = declared_name(field),
            .flags = type_without_arrays(field->type)->is_relaxed ? IR_MEMBER_RELAXED : 0,
        };
    }
    return ir_type_struct(lowering->module, type->name ? type->name->text : NULL, members, count, IR_NOT_BLOCK, NULL);
}

static const IrType *buffer_type(Lowering *lowering, const Type *type)
{
    IrModule *module = lowering->module;
    SpvStorageClass storage = storage_buffer_class(lowering->options);
    const IrType *pointer = ir_type_pointer(module, storage, layout_buffer(lowering, type));
    if (!type_has_flag(type, OBJECT_COUNTER))
        return pointer;
    IrMember members[] = {
        {.type = pointer, .name = "buffer"},
        {.type = ir_type_pointer(module, storage, counter_block_type(lowering)), .name = "counter"},
    };
    return ir_type_struct(module, type->object->name, members, COUNT(members), IR_NOT_BLOCK, NULL);
}

static const IrType *empty_struct(IrModule *module, const char *name)
{
    return ir_type_struct(module, name, &(IrMember){0}, 0, IR_NOT_BLOCK, NULL);
}

static const IrType *object_type(Lowering *lowering, const Type *type)
{
    IrModule *module = lowering->module;
    switch ((ObjectClass)type->object->class) {
    case CLASS_TEXTURE:
        return image_type(lowering, type, NULL);
    case CLASS_SAMPLER:
        return ir_type_simple(module, IR_SAMPLER);
    case CLASS_STRUCTURED_BUFFER:
    case CLASS_BYTE_BUFFER:
        return buffer_type(lowering, type);
    case CLASS_CONSTANT_BUFFER:
        return interface_type(lowering, type->element);
    case CLASS_ACCELERATION_STRUCTURE:
        return ir_type_simple(module, IR_ACCELERATION_STRUCTURE);
    case CLASS_RAY_QUERY:
        return ir_type_simple(module, IR_RAY_QUERY);
    case CLASS_PATCH:
        return ir_type_array(module, interface_type(lowering, type->element), ir_constant_uint(module, type->length));
    default:
        return empty_struct(module, type->object->name);
    }
}

static const IrType *make_type(Lowering *lowering, const Type *type)
{
    if (type_is_numeric(type))
        return numeric_type(lowering->module, type);
    switch (type->kind) {
    case TYPE_ARRAY:
        context_check_stack(lowering->context, 0);
        return ir_type_array(lowering->module, interface_type(lowering, type->element), array_length(lowering, type));
    case TYPE_STRUCT:
        return struct_type(lowering, type);
    case TYPE_OBJECT:
        return object_type(lowering, type);
    case TYPE_STRING:
        return empty_struct(lowering->module, "string");
    default:
        return ir_type_simple(lowering->module, IR_VOID);
    }
}

const IrType *interface_type(Lowering *lowering, const Type *type)
{
    Interface *interface = lowering->interface;
    if (type->index < interface->logical_types.count && interface->logical_types.items[type->index])
        return interface->logical_types.items[type->index];

    const IrType *made = make_type(lowering, type);
    ARRAY_RESERVE(lowering->arena, &interface->logical_types, program_type_count(lowering->program));
    interface->logical_types.count = interface->logical_types.capacity;
    interface->logical_types.items[type->index] = made;
    return made;
}
