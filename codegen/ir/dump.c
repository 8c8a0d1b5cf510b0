/* The IR as text, for -fdump=. */
#include "codegen/ir/module.h"
#include "support/floats.h"

#include <inttypes.h>

static const char *opcode_name(uint32_t op)
{
    switch (op) {
#define OPCODE(number, name)                                                                                           \
    case number:                                                                                                       \
        return name;
#include "codegen/opcode_names.def"
#undef OPCODE
    default:
        return "unknown";
    }
}

static void print_type(IrModule *module, const IrType *type)
{
    static const char names[][16] = {"void",          "bool",         "int",       "float",   "vector", "matrix",
                                     "array",         "array",        "struct",    "pointer", "image",  "sampler",
                                     "sampled_image", "acceleration", "ray_query", "raw"};
    Text *out = &module->context->dump;
    text_put(module->arena, out, type->kind == IR_INT && !type->is_signed ? "uint" : names[type->kind]);
    if (type->kind == IR_STRUCT)
        text_printf(module->arena, out, ".%s", type->name ? type->name : "");
    else if (type->width || type->count)
        text_printf(module->arena, out, "%u", type->width ? type->width : type->count);
    if (type->element) {
        context_check_stack(module->context, 0);
        text_put(module->arena, out, "<");
        print_type(module, type->element);
        text_put(module->arena, out, ">");
    }
}

static void print_operand(IrModule *module, IrValue value)
{
    Text *out = &module->context->dump;
    const IrNode *node = IR_IS_LITERAL(value) ? NULL : ir_node(module, ir_resolve(module, value));
    if (!node) {
        text_printf(module->arena, out, " #%u", IR_LITERAL_WORD(value));
    } else if (node->op == SpvOpConstant && node->type->kind == IR_FLOAT) {
        text_printf(module->arena, out, " %#g", floats_from_bits(node->bits, node->type->width));
    } else if (node->op == SpvOpConstant) {
        text_printf(module->arena, out, " %" PRIu64, node->bits);
    } else if (node->op == SpvOpConstantComposite && node->type->kind == IR_VECTOR) {
        text_put(module->arena, out, " (");
        for (uint32_t i = 0; i < node->count; i++)
            print_operand(module, node->operands[i]);
        text_put(module->arena, out, " )");
    } else if (node->op == IR_OP_GLOBAL && node->global->name) {
        text_printf(module->arena, out, " @%s", node->global->name);
    } else if (node->op == SpvOpFunction && node->function->name) {
        text_printf(module->arena, out, " @%s", node->function->name);
    } else {
        text_printf(module->arena, out, node->op == SpvOpUndef ? " undefined.%u" : " %%%u", node->id);
    }
}

static const char *op_name(uint32_t op)
{
    static const struct {
        uint32_t op;
        char name[12];
    } names[] = {
        {IR_OP_IF, "if"},
        {IR_OP_LOOP, "loop"},
        {IR_OP_SWITCH, "switch"},
        {IR_OP_CASE, "case"},
        {IR_OP_BLOCK, "block"},
        {IR_OP_BREAK, "break"},
        {IR_OP_CONTINUE, "continue"},
        {IR_OP_FEED, "feed"},
        {IR_OP_NOTE, "note"},
        {IR_OP_GLOBAL, "global"},
        {IR_OP_PRINTF, "printf"},
        {IR_OP_RAW, "raw"},
        {IR_OP_ATTRIBUTE, "attribute"},
        {SPV_OP_QUAD_ALL, "QuadAll"},
        {SPV_OP_QUAD_ANY, "QuadAny"},
    };
    for (size_t i = 0; i < COUNT(names); i++) {
        if (names[i].op == op)
            return names[i].name;
    }
    return opcode_name(op);
}

static void print_node(IrModule *module, const IrNode *node, int depth)
{
    Text *out = &module->context->dump;
    text_printf(module->arena, out, "%*s", depth * 2, "");
    if (node->type) {
        text_printf(module->arena, out, "%%%u: ", node->id);
        print_type(module, node->type);
        text_put(module->arena, out, " = ");
    }
    text_put(module->arena, out, op_name(node->op));
    if (node->op == IR_OP_FEED || ((node->op == IR_OP_CASE || node->op == IR_OP_NOTE) && node->detail))
        print_operand(module, node->detail);
    else if (node->op == SpvOpExtInst)
        print_operand(module, IR_LITERAL(node->detail));
    for (uint32_t i = 0; i < node->count; i++)
        print_operand(module, node->operands[i]);
    text_printf(module->arena, out, "%s%s%s\n", node->flags & IR_PRECISE ? " precise" : "",
                node->flags & IR_RELAXED ? " relaxed" : "", node->flags & IR_NON_UNIFORM ? " non_uniform" : "");
}

static void print_list(IrModule *module, const IrNode *list, int depth)
{
    FOR_LIST (const IrNode, node, list) {
        print_node(module, node, depth);
        if (!(node->traits & OP_CONSTRUCT))
            continue;
        context_check_stack(module->context, node->location);
        print_list(module, node->regions[0], depth + 1);
        if (node->regions[1])
            text_printf(module->arena, &module->context->dump, "%*s%s\n", depth * 2, "",
                        node->op == IR_OP_IF ? "else" : "continuing");
        print_list(module, node->regions[1], depth + 1);
    }
}

void ir_dump(IrModule *module, const char *title)
{
    text_printf(module->arena, &module->context->dump, "; after %s\n", title);
    IrFunctions functions = ir_reachable_functions(module);
    FOR_ARRAY (i, &functions) {
        const IrFunction *function = functions.items[i];
        text_printf(module->arena, &module->context->dump, "function %s\n", function->name ? function->name : "");
        for (uint32_t j = 0; j < function->parameter_count; j++)
            print_node(module, function->parameters[j], 1);
        print_list(module, function->body, 1);
    }
}
