/* Writes reflection as JSON, in the format that docs/reflection.md describes. Keys may be added under one version. */
#include "support/json.h"
#include "api/reflect/reflect.h"
#include "api/reflect/spirv_names.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

/* The operands of OpTypeImage. */
enum { IMAGE_DIMENSION = 1, IMAGE_ARRAYED = 3, IMAGE_MULTISAMPLED, IMAGE_SAMPLED, IMAGE_FORMAT };

typedef struct Writer {
    Arena *arena;
    Text *text;
    unsigned depth;
    unsigned flat_depth; /* from this depth on, everything shares a line; 0 for never */
    bool first;
} Writer;

static bool is_flat(const Writer *writer)
{
    return writer->flat_depth && writer->depth >= writer->flat_depth;
}

/* Starts a member of an object, or with a NULL key an element of an array. */
static void start(Writer *writer, const char *key)
{
    if (is_flat(writer))
        text_put(writer->arena, writer->text, writer->first ? "" : ", ");
    else if (writer->depth)
        text_printf(writer->arena, writer->text, "%s\n%*s", writer->first ? "" : ",", (int)writer->depth * 2, "");
    if (key)
        text_printf(writer->arena, writer->text, "\"%s\": ", key);
    writer->first = false;
}

static void open_group(Writer *writer, const char *key, const char *bracket)
{
    start(writer, key);
    text_put(writer->arena, writer->text, bracket);
    writer->depth++;
    writer->first = true;
}

static void open_line(Writer *writer, const char *key, const char *bracket)
{
    open_group(writer, key, bracket);
    if (!writer->flat_depth)
        writer->flat_depth = writer->depth;
}

static void close_group(Writer *writer, const char *bracket)
{
    if (!is_flat(writer) && !writer->first)
        text_printf(writer->arena, writer->text, "\n%*s", (int)writer->depth * 2 - 2, "");
    if (writer->flat_depth == writer->depth--)
        writer->flat_depth = 0;
    text_put(writer->arena, writer->text, bracket);
    writer->first = false;
}

static void put_number(Writer *writer, const char *key, uint64_t value)
{
    start(writer, key);
    text_printf(writer->arena, writer->text, "%" PRIu64, value);
}

static void put_literal(Writer *writer, const char *key, const char *literal)
{
    start(writer, key);
    text_put(writer->arena, writer->text, literal);
}

static void put_truth(Writer *writer, const char *key, bool value)
{
    put_literal(writer, key, value ? "true" : "false");
}

static void put_string(Writer *writer, const char *key, const char *value)
{
    start(writer, key);
    json_put_string(writer->arena, writer->text, value);
}

static void put_mark(Writer *writer, const char *key, const Reflected *item, Mark mark)
{
    if (item->has[mark])
        put_number(writer, key, item->marks[mark]);
}

/* As HLSL spells it. A SPIR-V matrix's columns are HLSL's rows. */
static const char *type_name(Arena *arena, const Reflected *type)
{
    switch (type->opcode) {
    case SpvOpTypeBool:
        return "bool";
    case SpvOpTypeInt:
        if (type->value == 4)
            return type->operands[1] ? "int" : "uint";
        return text_format(arena, "%sint%" PRIu64 "_t", type->operands[1] ? "" : "u", type->value * 8);
    case SpvOpTypeFloat:
        if (type->is_encoded)
            return "unknown";
        return type->value == 2 ? "half" : type->value == 4 ? "float" : "double";
    case SpvOpTypeVector:
        return text_format(arena, "%s%" PRIu64, type_name(arena, type->type), type->value);
    case SpvOpTypeMatrix:
        return text_format(arena, "%s%" PRIu64 "x%" PRIu64, type_name(arena, type->type->type), type->value,
                           type->type->value);
    case SpvOpTypeStruct:
        return "struct";
    case SpvOpTypePointer:
        return "pointer";
    default:
        return "unknown";
    }
}

static void put_struct_index(Writer *writer, const Reflected *type)
{
    if (type->opcode == SpvOpTypeStruct && type->has[MARK_OFFSET])
        put_number(writer, "struct", type->index);
}

static void put_dimensions(Writer *writer, const Reflected *type)
{
    if (!reflect_is_array(type))
        return;
    open_line(writer, "array", "[");
    for (; reflect_is_array(type); type = type->type) {
        open_group(writer, NULL, "{");
        put_number(writer, "length", type->value);
        if (type->length)
            put_mark(writer, "length_constant_id", type->length, MARK_SPEC_ID);
        put_mark(writer, "stride", type, MARK_ARRAY_STRIDE);
        close_group(writer, "}");
    }
    close_group(writer, "]");
}

static void put_type_within(Writer *writer, const Reflected *type, unsigned pointers)
{
    const Reflected *base = reflect_without_arrays(type);
    put_string(writer, "type", type_name(writer->arena, base));
    put_struct_index(writer, base);
    put_dimensions(writer, type);
    if (!reflect_is_buffer_pointer(base) || pointers == REFLECT_POINTER_DEPTH)
        return;
    open_line(writer, "pointee", "{");
    put_type_within(writer, base->type, pointers + 1);
    close_group(writer, "}");
}

static void put_type(Writer *writer, const Reflected *type)
{
    put_type_within(writer, type, 0);
}

static void put_stage_variables(Writer *writer, const char *key, const ReflectedEntry *entry, SpvStorageClass storage)
{
    const char *prefix = storage == SpvStorageClassInput ? "in.var." : "out.var.";
    open_group(writer, key, "[");
    FOR_ARRAY (i, &entry->variables) {
        const Reflected *variable = entry->variables.items[i];
        if (variable->storage != storage)
            continue;
        open_line(writer, NULL, "{");
        put_string(writer, "name", variable->name);
        if (!strncmp(variable->name, prefix, strlen(prefix)))
            put_string(writer, "semantic", variable->name + strlen(prefix));
        if (variable->has[MARK_BUILT_IN])
            put_string(writer, "built_in", reflect_built_in_name(variable->marks[MARK_BUILT_IN]));
        put_mark(writer, "location", variable, MARK_LOCATION);
        put_mark(writer, "component", variable, MARK_COMPONENT);
        put_mark(writer, "index", variable, MARK_INDEX);
        put_type(writer, variable->type);
        close_group(writer, "}");
    }
    close_group(writer, "]");
}

static void put_entry(Writer *writer, const ReflectedEntry *entry)
{
    open_group(writer, NULL, "{");
    put_string(writer, "name", entry->name);
    put_string(writer, "stage", reflect_stage_name(entry->model));
    if (entry->workgroup_size[0]) {
        open_line(writer, "workgroup_size", "[");
        for (size_t axis = 0; axis < COUNT(entry->workgroup_size); axis++)
            put_number(writer, NULL, entry->workgroup_size[axis]);
        close_group(writer, "]");
    }
    put_stage_variables(writer, "inputs", entry, SpvStorageClassInput);
    put_stage_variables(writer, "outputs", entry, SpvStorageClassOutput);
    close_group(writer, "}");
}

static bool is_storage_buffer(const Reflected *variable, const Reflected *type)
{
    return variable->storage == SpvStorageClassStorageBuffer || type->has[MARK_BUFFER_BLOCK];
}

/* VkDescriptorType's names, in lower case. */
static const char *descriptor_type(const Reflected *variable, const Reflected *type)
{
    switch (type->opcode) {
    case SpvOpTypeStruct:
        return is_storage_buffer(variable, type) ? "storage_buffer" : "uniform_buffer";
    case SpvOpTypeSampler:
        return "sampler";
    case SpvOpTypeSampledImage:
        return "combined_image_sampler";
    case SpvOpTypeAccelerationStructureKHR:
        return "acceleration_structure";
    case SpvOpTypeImage:
        if (type->operands[IMAGE_DIMENSION] == SpvDimSubpassData)
            return "input_attachment";
        if (type->operands[IMAGE_DIMENSION] == SpvDimBuffer)
            return type->operands[IMAGE_SAMPLED] == 2 ? "storage_texel_buffer" : "uniform_texel_buffer";
        return type->operands[IMAGE_SAMPLED] == 2 ? "storage_image" : "sampled_image";
    default:
        return "unknown";
    }
}

static void put_image(Writer *writer, const Reflected *image)
{
    put_string(writer, "dimension", reflect_dimension_name(image->operands[IMAGE_DIMENSION]));
    put_truth(writer, "arrayed", image->operands[IMAGE_ARRAYED]);
    put_truth(writer, "multisampled", image->operands[IMAGE_MULTISAMPLED]);
    put_string(writer, "type", type_name(writer->arena, image->type));
    put_string(writer, "format", reflect_format_name(image->operands[IMAGE_FORMAT]));
}

static void put_descriptor(Writer *writer, const Reflected *variable)
{
    const Reflected *type = variable->type;
    uint64_t count = 1;
    for (; reflect_is_array(type); type = type->type)
        count *= type->value;
    open_line(writer, NULL, "{");
    put_mark(writer, "binding", variable, MARK_BINDING);
    put_string(writer, "name", variable->name);
    put_string(writer, "descriptor_type", descriptor_type(variable, type));
    put_number(writer, "count", count);
    put_mark(writer, "input_attachment_index", variable, MARK_ATTACHMENT);
    put_struct_index(writer, type);
    if (type->opcode == SpvOpTypeStruct) {
        bool read_only = true;
        for (uint32_t i = 0; i < type->value; i++)
            read_only &= type->members[i].has[MARK_NON_WRITABLE];
        put_number(writer, "size", type->size);
        put_truth(writer, "read_only",
                  read_only || variable->has[MARK_NON_WRITABLE] || !is_storage_buffer(variable, type));
    }
    const Reflected *image = type->opcode == SpvOpTypeSampledImage ? type->type : type;
    if (image->opcode == SpvOpTypeImage)
        put_image(writer, image);
    close_group(writer, "}");
}

static void put_descriptor_sets(Writer *writer, const ReflectedList *descriptors)
{
    open_group(writer, "descriptor_sets", "[");
    for (uint32_t i = 0; i < descriptors->count;) {
        uint32_t set = descriptors->items[i]->marks[MARK_SET];
        open_group(writer, NULL, "{");
        put_number(writer, "set", set);
        open_group(writer, "bindings", "[");
        for (; i < descriptors->count && descriptors->items[i]->marks[MARK_SET] == set; i++)
            put_descriptor(writer, descriptors->items[i]);
        close_group(writer, "]");
        close_group(writer, "}");
    }
    close_group(writer, "]");
}

static void put_block(Writer *writer, const Reflected *variable)
{
    open_line(writer, NULL, "{");
    put_string(writer, "name", variable->name);
    put_struct_index(writer, variable->type);
    put_number(writer, "size", variable->type->size);
    close_group(writer, "}");
}

static double float_value(uint64_t bits, uint64_t bytes)
{
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)bits};
    if (bytes != 2)
        return bytes == 4 ? single.value : wide.value;
    int exponent = (int)(bits >> 10 & 31);
    double magnitude = ldexp((double)(bits & 1023) + (exponent ? 1024 : 0), MAXIMUM(exponent, 1) - 25);
    return exponent == 31 ? NAN : bits & 0x8000 ? -magnitude : magnitude;
}

static const char *constant_text(Arena *arena, const Reflected *constant)
{
    const Reflected *type = constant->type;
    if (type->opcode == SpvOpTypeBool)
        return constant->value ? "true" : "false";
    if (type->opcode == SpvOpTypeFloat) {
        double value = float_value(constant->value, type->value);
        return isfinite(value) ? text_real(arena, value, type->value == 8 ? DBL_DECIMAL_DIG : FLT_DECIMAL_DIG) : "null";
    }
    if (type->opcode == SpvOpTypeInt && type->operands[1])
        return text_format(arena, "%" PRId64, type->value == 8 ? (int64_t)constant->value : (int32_t)constant->value);
    return text_format(arena, "%" PRIu64, constant->value);
}

static void put_constant(Writer *writer, const Reflected *constant)
{
    open_line(writer, NULL, "{");
    put_mark(writer, "id", constant, MARK_SPEC_ID);
    put_string(writer, "name", constant->name);
    put_type(writer, constant->type);
    put_literal(writer, "default", constant_text(writer->arena, constant));
    close_group(writer, "}");
}

static void put_struct(Writer *writer, const Reflected *type)
{
    open_group(writer, NULL, "{");
    put_string(writer, "name", type->name);
    put_number(writer, "size", type->size);
    open_group(writer, "members", "[");
    for (const Reflected *member = type->members; member < type->members + type->value; member++) {
        open_line(writer, NULL, "{");
        put_string(writer, "name", member->name);
        put_mark(writer, "offset", member, MARK_OFFSET);
        if (reflect_without_arrays(member->type)->opcode)
            put_number(writer, "size", reflect_size(member->type, member));
        put_type(writer, member->type);
        put_mark(writer, "matrix_stride", member, MARK_MATRIX_STRIDE);
        if (member->has[MARK_MATRIX_STRIDE])
            put_string(writer, "matrix_order", member->has[MARK_ROW_MAJOR] ? "column_major" : "row_major");
        close_group(writer, "}");
    }
    close_group(writer, "]");
    close_group(writer, "}");
}

static void put_list(Writer *writer, const char *key, const ReflectedList *list,
                     void (*put)(Writer *, const Reflected *))
{
    open_group(writer, key, "[");
    FOR_ARRAY (i, list)
        put(writer, list->items[i]);
    close_group(writer, "]");
}

void reflect_write_json(Arena *arena, Text *text, const Reflection *reflection)
{
    Writer writer = {.arena = arena, .text = text};
    open_group(&writer, NULL, "{");
    put_number(&writer, "version", FORMAT_VERSION);
    open_group(&writer, "entry_points", "[");
    FOR_ARRAY (i, &reflection->entries)
        put_entry(&writer, &reflection->entries.items[i]);
    close_group(&writer, "]");
    put_descriptor_sets(&writer, &reflection->descriptors);
    put_list(&writer, "push_constants", &reflection->push_constants, put_block);
    put_list(&writer, "shader_records", &reflection->shader_records, put_block);
    put_list(&writer, "specialization_constants", &reflection->specialization_constants, put_constant);
    put_list(&writer, "structs", &reflection->structs, put_struct);
    close_group(&writer, "}");
    text_put(arena, text, "\n");
}
