/* Calls that stand for the shader's own SPIR-V: instructions, declarations of types, and execution modes. */
#include "sema/expressions.h"
#include "sema/template.h"
#include "sema/vulkan.h"

#include <string.h>

static bool has(const Declared *declared, AttributeKind kind)
{
    return attribute_find(declared->attributes, kind) != NULL;
}

bool inline_spirv_is_instruction(const Function *function)
{
    return has(&function->declared, ATTRIBUTE_VK_EXT_INSTRUCTION) ||
           has(&function->declared, ATTRIBUTE_VK_EXT_TYPE_DEF);
}

static Expr *as_constant(Checker *c, Expr *argument)
{
    if (expr_failed(argument) || argument->kind == EXPR_STRING)
        return argument;
    const Scalar *value = argument->type->leaf_count == 1 ? evaluate(c, argument) : NULL;
    if (value)
        return expr_constant(c, type_leaf(argument->type, 0), *value, argument->location);
    report_error(c, argument->location, "this operand must be a constant scalar");
    report_range(c, argument);
    return c->error;
}

Expr *inline_spirv_argument(Checker *c, Expr *argument, const Declared *parameter)
{
    argument = convert_implicit(c, argument, parameter->type);
    if (has(parameter, ATTRIBUTE_VK_EXT_LITERAL) && parameter->type->kind != TYPE_SPIRV)
        return as_constant(c, argument);
    bool is_reference = has(parameter, ATTRIBUTE_VK_EXT_REFERENCE) || parameter->modifiers & MODIFIER_OUT;
    if (!is_reference || expr_failed(argument))
        return argument;
    if (!(argument->flags & EXPR_IS_PLACE))
        return report_error(c, argument->location,
                            "this argument is passed by reference, so it must be a variable or a part of one");
    /* Nothing tells whether the instruction writes, so it may wherever it can. */
    Variable *root = expr_root(argument);
    if (root && storage_is_automatic(root->storage) && !c->at.is_unevaluated)
        variable_mark(c->program, root, VARIABLE_WRITTEN);
    else if ((argument->flags & EXPR_PLACE_FLAGS) == EXPR_IS_PLACE)
        expr_write(c, argument, argument->location);
    return expr_create(c, EXPR_REFERENCE, argument->type, argument->location, OPERANDS(argument));
}

/* A vk::ext_type states no size, but numbers and their vectors have one. */
static void give_size(Type *type)
{
    enum { OP_TYPE_INT = 21, OP_TYPE_FLOAT = 22, OP_TYPE_VECTOR = 23 };
    const SpirvType *spirv = type->spirv;
    const SpirvOperand *operands = spirv->operands.items;
    uint32_t size = 0;
    if ((spirv->opcode == OP_TYPE_INT || spirv->opcode == OP_TYPE_FLOAT) && spirv->operands.count)
        size = (uint8_t)operands[0].value / 8;
    else if (spirv->opcode == OP_TYPE_VECTOR && spirv->operands.count == 2 && operands[1].value <= 4)
        size = (uint32_t)(operands[0].type->packing.size * operands[1].value);
    if (!size || size & (size - 1))
        return;
    type->packing = (Packing){size, size};
    type->holds &= ~(uint32_t)HOLDS_SIZELESS;
}

/* The call itself does nothing more. */
static Expr *define_type(Checker *c, const Expr *call, const Attribute *attribute)
{
    const Function *function = call->function;
    TemplateArgument id = {ARGUMENT_VALUE, .value = (uint64_t)attribute->integers[0]};
    Type *type = vulkan_type(c, VULKAN_EXT_TYPE, (TemplateArguments){&id, 1}, call->location)->record->type;
    SpirvType defined = {.opcode = (uint16_t)attribute->integers[1],
                         .location = call->location,
                         .attributes = function->declared.attributes};
    for (uint32_t i = 0; i < call->count; i++) {
        const Declared *parameter = &function->parameters[i]->declared;
        SpirvOperand operand = {OPERAND_TYPE, parameter->type, 0};
        if (!has(parameter, ATTRIBUTE_VK_EXT_REFERENCE) && parameter->type->kind != TYPE_SPIRV) {
            const Expr *constant = as_constant(c, call->operands[i]);
            if (expr_failed(constant))
                return c->error;
            operand.kind = has(parameter, ATTRIBUTE_VK_EXT_LITERAL) ? OPERAND_LITERAL : OPERAND_CONSTANT;
            operand.value = constant->integer;
        } else if (operand.type->spirv && !operand.type->spirv->opcode) {
            return report_error(c, call->location, "'%s' must be defined first", spell(c, operand.type));
        }
        ARRAY_PUSH(c->arena, &defined.operands, operand);
    }
    if (!type->spirv->opcode) {
        context_will_change(c->context, type);
        *type->spirv = defined;
        give_size(type);
    }
    return expr_create(c, EXPR_CONSTRUCT, c->types->nothing, call->location, NULL, 0);
}

Expr *inline_spirv_call(Checker *c, Expr *call)
{
    const Attribute *attributes = call->function->declared.attributes;
    const Attribute *type = attribute_find(attributes, ATTRIBUTE_VK_EXT_TYPE_DEF);
    const Attribute *instruction = attribute_find(attributes, ATTRIBUTE_VK_EXT_INSTRUCTION);
    if (type)
        return define_type(c, call, type);
    uint64_t largest = instruction->string && *instruction->string ? UINT32_MAX : UINT16_MAX;
    if ((uint64_t)instruction->integers[0] > largest)
        return report_error(c, instruction->location, "this opcode is out of range");
    call->kind = EXPR_INSTRUCTION;
    return call;
}

/* DXC's own header declares this template with no body, and leaves the instruction to the compiler. */
Expr *inline_spirv_matrix_length(Checker *c, const Function *function, Location location)
{
    enum { OP_COOPERATIVE_MATRIX_LENGTH = 4460 };
    static const Attribute instruction = {.kind = ATTRIBUTE_VK_EXT_INSTRUCTION,
                                          .integers = {OP_COOPERATIVE_MATRIX_LENGTH}},
                           literal = {.kind = ATTRIBUTE_VK_EXT_LITERAL};
    if (!function->facts->template ||
        strcmp(function->declared.name->text, "__builtin_spv_CooperativeMatrixLengthKHR") != 0)
        return NULL;
    TemplateArguments arguments = function->facts->instantiation->arguments;
    if (arguments.count != 1 || arguments.items->kind != ARGUMENT_TYPE || arguments.items->type->kind != TYPE_SPIRV)
        return NULL;
    Variable *parameter = arena_copy(c->arena, &(Variable){.declared.attributes = &literal}, sizeof *parameter);
    Function known = {.declared.attributes = &instruction,
                      .parameters = arena_copy(c->arena, &parameter, sizeof(Variable *))};
    Expr *matrix = expr_create(c, EXPR_CONSTRUCT, arguments.items->type, location, NULL, 0);
    Expr *length = expr_create(c, EXPR_INSTRUCTION, scalar_type(c, SCALAR_UINT), location, OPERANDS(matrix));
    length->function = arena_copy(c->arena, &known, sizeof known);
    return length;
}

Expr *inline_spirv_execution_mode(Checker *c, VulkanFunction function, const Call *call)
{
    if (!call->count)
        return report_error(c, call->location, "'vk::%s' needs a mode", call->name->text);
    Expr *mode = expr_create(c, EXPR_EXECUTION_MODE, c->types->nothing, call->location, call->arguments, call->count);
    mode->flags |= EXPR_HAS_EFFECTS | (function == VULKAN_EXECUTION_MODE_ID ? EXPR_TAKES_IDS : 0);
    for (uint32_t i = 0; i < mode->count; i++) {
        Expr *operand = convert_implicit(c, mode->operands[i], scalar_type(c, SCALAR_UINT));
        bool is_specialized = i && mode->flags & EXPR_TAKES_IDS && evaluate_is_specialized(operand);
        mode->operands[i] = is_specialized ? operand : as_constant(c, operand);
        if (expr_failed(mode->operands[i]))
            return c->error;
    }
    return mode;
}
