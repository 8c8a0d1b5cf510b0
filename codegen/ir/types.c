#include "codegen/ir/module.h"

static uint32_t saturate(uint64_t count)
{
    return (uint32_t)MINIMUM(count, UINT32_MAX);
}

static void summarize(IrType *type)
{
    type->leaves = 1;
    switch (type->kind) {
    case IR_VOID:
    case IR_BOOL:
    case IR_RAW:
        break;
    case IR_INT:
    case IR_FLOAT:
        type->holds = type->width == 16 ? IR_HOLDS_16_BITS : 0;
        type->holds |= type->logical->kind == IR_BOOL ? IR_HOLDS_STORED_BOOL : 0;
        break;
    case IR_VECTOR:
        type->holds = type->element->holds;
        break;
    case IR_MATRIX:
    case IR_ARRAY:
    case IR_RUNTIME_ARRAY:
        type->holds =
            type->element->holds | (type->count ? 0 : IR_HOLDS_OPEN_ARRAY) | (type->columns ? IR_HOLDS_TRANSPOSED : 0);
        type->leaves = type->count ? saturate((uint64_t)type->count * type->element->leaves) : UINT32_MAX;
        break;
    case IR_STRUCT:
        for (uint32_t i = 0; i < type->count; i++) {
            type->holds |= type->members[i].type->holds;
            type->leaves = saturate((i ? (uint64_t)type->leaves : 0) + type->members[i].type->leaves);
        }
        break;
    case IR_RAY_QUERY:
        type->holds = IR_HOLDS_RAY_QUERY;
        break;
    default:
        type->holds = type->storage == SpvStorageClassPhysicalStorageBuffer ? 0 : IR_HOLDS_RESOURCE;
    }
}

static IrType *create(IrModule *module, const IrType *shape)
{
    IrType *type = arena_copy(module->arena, shape, sizeof *shape);
    type->index = ++module->type_count;
    if (!type->logical)
        type->logical = type;
    summarize(type);
    return type;
}

static const IrType *intern(IrModule *module, IrType shape)
{
    const IrImage *image = &shape.image;
    const uint32_t key[] = {
        shape.kind | shape.width << 8 | shape.is_signed << 16,
        shape.element ? shape.element->index : 0,
        shape.count,
        shape.storage,
        shape.length,
        shape.stride,
        shape.logical ? shape.logical->index : 0,
        shape.columns ? shape.columns->index : 0,
        image->dimension,
        image->format,
        image->depth | image->arrayed << 8 | image->multisampled << 16 | (uint32_t)image->sampled << 24,
    };
    WordMapValue *entry = word_map_entry(module->arena, &module->types, key, COUNT(key));
    if (!entry->pointer)
        entry->pointer = create(module, &shape);
    return entry->pointer;
}

const IrType *ir_type_simple(IrModule *module, IrTypeKind kind)
{
    return intern(module, (IrType){.kind = kind});
}

const IrType *ir_type_int(IrModule *module, unsigned width, bool is_signed)
{
    const IrType **word = is_signed ? &module->int_type : &module->uint_type;
    if (width == 32 && *word)
        return *word;
    const IrType *type = intern(module, (IrType){.kind = IR_INT, .width = (uint8_t)width, .is_signed = is_signed});
    if (width == 32)
        *word = type;
    return type;
}

const IrType *ir_type_float(IrModule *module, unsigned width)
{
    return intern(module, (IrType){.kind = IR_FLOAT, .width = (uint8_t)width});
}

const IrType *ir_type_stored_bool(IrModule *module)
{
    return intern(module, (IrType){.kind = IR_INT, .width = 32, .logical = ir_type_simple(module, IR_BOOL)});
}

const IrType *ir_type_vector(IrModule *module, const IrType *component, uint32_t count)
{
    if (count == 1)
        return component;
    IrType shape = {.kind = IR_VECTOR, .element = component, .count = count};
    if (component->logical != component)
        shape.logical = intern(module, (IrType){.kind = IR_VECTOR, .element = component->logical, .count = count});
    return intern(module, shape);
}

const IrType *ir_type_matrix(IrModule *module, const IrType *column, uint32_t count)
{
    return intern(module, (IrType){.kind = IR_MATRIX, .element = column, .count = count});
}

const IrType *ir_type_laid_out_array(IrModule *module, const IrType *element, IrValue length, uint32_t stride,
                                     const IrType *logical)
{
    /* A known length is its value, whatever the constant's type. Any other is the constant itself. */
    uint64_t count = 0;
    if (length && ir_constant_bits(module, length, &count))
        length = ir_constant_uint(module, (uint32_t)count);
    return intern(module, (IrType){.kind = length ? IR_ARRAY : IR_RUNTIME_ARRAY,
                                   .element = element,
                                   .count = (uint32_t)count,
                                   .length = length,
                                   .stride = stride,
                                   .logical = logical});
}

const IrType *ir_type_transposed(IrModule *module, const IrType *rows, const IrType *columns)
{
    IrType shape = *rows;
    shape.columns = columns;
    return intern(module, shape);
}

const IrType *ir_type_array(IrModule *module, const IrType *element, IrValue length)
{
    return ir_type_laid_out_array(module, element, length, 0, NULL);
}

const IrType *ir_type_pointer(IrModule *module, SpvStorageClass storage, const IrType *pointee)
{
    return intern(module, (IrType){.kind = IR_POINTER, .storage = storage, .element = pointee});
}

const IrType *ir_type_address(IrModule *module)
{
    return ir_type_vector(module, ir_type_int(module, 32, false), 2);
}

IrType *ir_type_stored_pointer(IrModule *module)
{
    return create(module, &(IrType){.kind = IR_POINTER,
                                    .storage = SpvStorageClassPhysicalStorageBuffer,
                                    .logical = ir_type_address(module)});
}

const IrType *ir_type_raw(IrModule *module, const IrRaw *raw, const IrType *same)
{
    module->needs_passes = module->has_raw = true;
    return create(module,
                  &(IrType){.kind = IR_RAW, .element = same, .raw = arena_copy(module->arena, raw, sizeof *raw)});
}

const IrType *ir_type_image(IrModule *module, const IrType *sampled_type, IrImage image)
{
    return intern(module, (IrType){.kind = IR_IMAGE, .element = sampled_type, .image = image});
}

const IrType *ir_type_sampled_image(IrModule *module, const IrType *image)
{
    return intern(module, (IrType){.kind = IR_SAMPLED_IMAGE, .element = image});
}

const IrType *ir_type_struct(IrModule *module, const char *name, const IrMember *members, uint32_t count, IrBlock block,
                             const IrType *logical)
{
    return create(module, &(IrType){.kind = IR_STRUCT,
                                    .name = name,
                                    .members = arena_copy(module->arena, members, count * sizeof *members),
                                    .count = count,
                                    .block = block,
                                    .logical = logical});
}
