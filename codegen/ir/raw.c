#include "codegen/ir/module.h"

#include <string.h>

const IrNeed *ir_add_need(IrModule *module, IrNeed need)
{
    module->asks_for_memory_model |= !need.extension && need.capability == SpvCapabilityVulkanMemoryModel;
    return arena_copy(module->arena, &need, sizeof need);
}

void ir_raw_word(IrModule *module, Words *operands, uint32_t word)
{
    IrValue operand = IR_LITERAL(word);
    if (IR_IS_LITERAL(word)) {
        IrNode *node = ir_node_create(module, IR_OP_WORD, ir_type_simple(module, IR_VOID), NULL, 0, 0);
        node->detail = word;
        operand = node->id;
    }
    ARRAY_PUSH(module->arena, operands, operand);
}

void ir_raw_text(IrModule *module, Words *operands, const char *text)
{
    size_t size = strlen(text) + 1;
    for (size_t start = 0; start < size; start += sizeof(uint32_t)) {
        uint32_t word = 0;
        for (size_t i = 0; i < sizeof word && start + i < size; i++)
            word |= (uint32_t)(unsigned char)text[start + i] << i * 8;
        ir_raw_word(module, operands, word);
    }
}

void ir_raw_type_id(IrModule *module, Words *operands, const IrType *type)
{
    IrValue id = ir_node_create(module, IR_OP_TYPE_ID, type, NULL, 0, 0)->id;
    ARRAY_PUSH(module->arena, operands, id);
}

static bool is_pure(const IrRaw *raw)
{
    if (!raw->set)
        return ir_op_traits(raw->opcode) & OP_REPEATABLE && raw->opcode != SpvOpExtInst;
    return !strcmp(raw->set, "GLSL.std.450") && ir_glsl_traits((enum GLSLstd450)raw->opcode) & OP_REPEATABLE;
}

/* Such as OpKill, after which nothing of its block may follow. */
static bool ends_invocation(const IrRaw *raw)
{
    return !raw->set && raw->opcode < IR_OP_IF && ir_op_traits(raw->opcode) & OP_TERMINATOR &&
           raw->opcode != SpvOpReturn && raw->opcode != SpvOpReturnValue;
}

IrValue ir_raw(IrBuilder *builder, const IrType *type, const IrRaw *raw)
{
    IrModule *module = builder->module;
    /* An operand that must be a constant often comes through parameters and variables. */
    module->needs_passes = module->has_raw = true;
    IrNode *node = ir_node(module, ir_emit(builder, (SpvOp)IR_OP_RAW, type, raw->operands.items, raw->operands.count));
    node->traits = type && is_pure(raw) ? OP_REMOVABLE : 0;
    node->detail = module->raws.count;
    const IrRaw *copy = arena_copy(module->arena, raw, sizeof *raw);
    ARRAY_PUSH(module->arena, &module->raws, copy);
    if (ends_invocation(raw))
        ir_emit(builder, SpvOpUnreachable, NULL, NULL, 0);
    return node->id;
}

void ir_decorate_raw(IrModule *module, IrValue target, const IrRawDecoration *decorations)
{
    if (!decorations)
        return;
    module->has_raw = true;
    word_map_entry(module->arena, &module->raw_decorations, &target, 1)->pointer = (void *)decorations;
}

const IrRawDecoration *ir_raw_decorations(const IrModule *module, IrValue target)
{
    const WordMapValue *entry = module->has_raw ? word_map_find(&module->raw_decorations, &target, 1) : NULL;
    return entry ? entry->pointer : NULL;
}

void ir_note_raw(IrModule *module, IrValue value)
{
    module->has_raw = true;
    if (ir_node(module, value)->op == IR_OP_GLOBAL)
        ir_node(module, value)->global->is_raw = true;
}

void ir_need(IrModule *module, const IrNeed *needs)
{
    if (!needs)
        return;
    module->has_raw = true;
    ARRAY_PUSH(module->arena, &module->needs, needs);
}

void ir_raw_mode(IrModule *module, IrValue function, const IrRaw *mode)
{
    module->has_raw = true;
    ir_need(module, mode->needs);
    ir_execution_mode(module, function, (SpvExecutionMode)mode->opcode, mode->operands.items, mode->operands.count);
    ARRAY_LAST(&module->modes)->location = mode->location;
}
