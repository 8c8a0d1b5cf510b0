/* The built-in templates of the `vk` namespace. Their instances have records, so they deduce like any other. */
#include "sema/expressions.h"
#include "sema/resolve.h"
#include "sema/template.h"
#include "sema/vulkan.h"

enum { MOST_OPERANDS = 64 };

typedef struct Row {
    char name[20];
    char parameters[6]; /* t a type, v a value; the last may repeat, or be left out */
    uint8_t fewest, most;
    TypeKind kind;
    bool (*define)(Checker *c, Record *record, Location location);
} Row;

static bool is_instance_of(Checker *c, const Type *type, VulkanType row)
{
    return type->record && type->record->template == vulkan_template(c, row);
}

static bool define_pointer(Checker *c, Record *record, Location location)
{
    Type *type = record->type;
    const TemplateArgument *arguments = record->arguments.items;
    uint64_t alignment = arguments[1].value;
    if (!type_is_storable(arguments[0].type) || arguments[0].type->holds & (HOLDS_OBJECT | HOLDS_SIZELESS)) {
        report_error(c, location, "a buffer pointer cannot point to a '%s'", spell(c, arguments[0].type));
        return false;
    }
    if (alignment > INT32_MAX || alignment & (alignment - 1)) {
        report_error(c, location, "a buffer pointer's alignment must be a power of two");
        return false;
    }
    type->element = arguments[0].type;
    type->length = (uint32_t)alignment;
    type->holds = HOLDS_POINTER;
    type->packing = (Packing){sizeof(uint64_t), sizeof(uint64_t)};
    return true;
}

static bool add_operand(Checker *c, SpirvType *spirv, const Type *type, Location location)
{
    SpirvOperand operand = {.kind = OPERAND_TYPE};
    if (is_instance_of(c, type, VULKAN_LITERAL)) {
        operand.kind = OPERAND_LITERAL;
        type = type->record->arguments.items[0].type;
    } else if (is_instance_of(c, type, VULKAN_INTEGRAL_CONSTANT)) {
        operand.kind = OPERAND_CONSTANT;
    }
    if (operand.kind == OPERAND_TYPE) {
        operand.type = resolve_completed(c, type, location);
    } else if (is_instance_of(c, type, VULKAN_INTEGRAL_CONSTANT)) {
        operand.type = type->record->arguments.items[1].type;
        operand.value = type->record->arguments.items[1].value;
    } else {
        operand.type = report_error(c, location, "'vk::Literal' must hold a 'vk::integral_constant'")->type;
    }
    ARRAY_PUSH(c->arena, &spirv->operands, operand);
    return operand.type->kind != TYPE_ERROR;
}

static bool define_spirv(Checker *c, Record *record, Location location)
{
    Type *type = record->type;
    const TemplateArgument *arguments = record->arguments.items;
    bool has_size = is_instance_of(c, type, VULKAN_SPIRV_TYPE);
    type->spirv = ARENA_NEW(c->arena, SpirvType);
    type->spirv->location = location;
    type->holds = HOLDS_SPIRV | (has_size ? 0 : HOLDS_SIZELESS);
    if (is_instance_of(c, type, VULKAN_EXT_TYPE))
        return true;
    if (!arguments[0].value || arguments[0].value > UINT16_MAX) {
        report_error(c, location, "an opcode must be from 1 to %d", UINT16_MAX);
        return false;
    }
    type->spirv->opcode = (uint32_t)arguments[0].value;
    if (has_size)
        type->packing = (Packing){(uint32_t)arguments[1].value, MAXIMUM((uint32_t)arguments[2].value, 1)};
    for (uint32_t i = has_size ? 3 : 1; i < record->arguments.count; i++) {
        if (!add_operand(c, type->spirv, arguments[i].type, location))
            return false;
        type->depth = MAXIMUM(type->depth, ARRAY_LAST(&type->spirv->operands).type->depth + 1);
    }
    if (type->depth > LIMIT_TYPE_DEPTH)
        report_error(c, location, "types nest too deeply: the limit is %d", LIMIT_TYPE_DEPTH);
    return type->depth <= LIMIT_TYPE_DEPTH;
}

static bool define_marker(Checker *c, Record *record, Location location)
{
    type_finish_struct(c->types, record->type, NULL, 0);
    if (record->arguments.count == 2) {
        TemplateArgument value = record->arguments.items[1];
        symbols_add(c->symbols, record->scope, context_name(c->context, "value"), SYMBOL_CONSTANT, location)->constant =
            expr_constant(c, value.type, (Scalar){.integer = value.value}, location);
    }
    return true;
}

static const Row rows[] = {
    [VULKAN_BUFFER_POINTER] = {"BufferPointer", "tv", 1, 2, TYPE_POINTER, define_pointer},
    [VULKAN_SPIRV_TYPE] = {"SpirvType", "vvvt", 3, MOST_OPERANDS, TYPE_SPIRV, define_spirv},
    [VULKAN_SPIRV_OPAQUE_TYPE] = {"SpirvOpaqueType", "vt", 1, MOST_OPERANDS, TYPE_SPIRV, define_spirv},
    [VULKAN_LITERAL] = {"Literal", "t", 1, 1, TYPE_STRUCT, define_marker},
    [VULKAN_INTEGRAL_CONSTANT] = {"integral_constant", "tv", 2, 2, TYPE_STRUCT, define_marker},
    [VULKAN_EXT_TYPE] = {"ext_type", "v", 1, 1, TYPE_SPIRV, define_spirv},
    [VULKAN_EXT_RESULT_ID] = {"ext_result_id", "t", 1, 1, TYPE_ERROR, NULL},
};

Template *vulkan_template(Checker *c, VulkanType row)
{
    return builtin_template(c, (Symbol){.kind = SYMBOL_VULKAN_TYPE, .row = row}, rows[row].name);
}

/* Makes equal arguments identical. */
static bool settle_arguments(Checker *c, VulkanType index, TemplateArguments arguments, Location location)
{
    const Row *row = &rows[index];
    const char *parameter = row->parameters;
    for (uint32_t i = 0; i < arguments.count; i++, parameter += parameter[1] != 0) {
        TemplateArgument *argument = &arguments.items[i];
        argument->template = NULL;
        if (argument->kind != (*parameter == 't' ? ARGUMENT_TYPE : ARGUMENT_VALUE)) {
            report_error(c, location, "template argument %u of 'vk::%s' must be a %s", i + 1, row->name,
                         *parameter == 't' ? "type" : "value");
            return false;
        }
        if (argument->kind != ARGUMENT_VALUE)
            continue;
        const Type *type = index == VULKAN_INTEGRAL_CONSTANT ? arguments.items[0].type : scalar_type(c, SCALAR_UINT);
        if (!type_is_numeric(type) || type->leaf_count > 1 || scalar_is_float(type->scalar)) {
            report_error(c, location, "'vk::%s' cannot hold a '%s'", row->name, spell(c, type));
            return false;
        }
        argument->value = scalar_convert((Scalar){.kind = SCALAR_INT64, .integer = argument->value}, type).integer;
        argument->type = type;
    }
    return true;
}

const Type *vulkan_type(Checker *c, VulkanType index, TemplateArguments written, Location location)
{
    const Row *row = &rows[index];
    if (written.count < row->fewest || written.count > row->most)
        return report_error(c, location, "too %s template arguments for 'vk::%s'",
                            written.count < row->fewest ? "few" : "many", row->name)
            ->type;
    TemplateArguments arguments = {ARENA_ARRAY(c->arena, TemplateArgument, written.count + 1), written.count};
    for (uint32_t i = 0; i < written.count; i++)
        arguments.items[i] = written.items[i];
    if (index == VULKAN_BUFFER_POINTER && arguments.count == 1)
        arguments.items[arguments.count++] = (TemplateArgument){ARGUMENT_VALUE, .value = 0};
    if (!settle_arguments(c, index, arguments, location))
        return c->types->error;
    if (!row->define) /* a result's id is the value itself, once the passes have done with its variable */
        return arguments.items[0].type;
    Record *record = instance_of_builtin(c, vulkan_template(c, index), row->kind, arguments);
    if (record->progress == PROGRESS_DONE)
        return record->type;
    context_will_change(c->context, record);
    record->scope = symbols_create_scope(c->symbols, SCOPE_RECORD, c->symbols->vk);
    record->scope->record = record;
    record->type->leaf_count = row->kind != TYPE_STRUCT;
    if (!row->define(c, record, location))
        return c->types->error;
    record->progress = PROGRESS_DONE;
    return record->type;
}
