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

/* Libraries spell out these for want of an intrinsic, and passes know them well. There is a letter for each operand: T
 * has the result's type, and W is a 32-bit integer. The rest have as many components as the result: B of bool, F of
 * floats, and N of numbers as wide as the result's. */
static const struct {
    SpvOp op;
    enum { ANY_RESULT, BOOL_RESULT, WORD_RESULT } result;
    char operands[5];
} ordinary_instructions[] = {
    {SpvOpBitcast, ANY_RESULT, "N"},
    {SpvOpSelect, ANY_RESULT, "BTT"},
    {SpvOpIsNan, BOOL_RESULT, "F"},
    {SpvOpIsInf, BOOL_RESULT, "F"},
    {SpvOpBitReverse, WORD_RESULT, "T"},
    {SpvOpBitCount, WORD_RESULT, "T"},
    {SpvOpBitFieldSExtract, WORD_RESULT, "TWW"},
    {SpvOpBitFieldUExtract, WORD_RESULT, "TWW"},
    {SpvOpBitFieldInsert, WORD_RESULT, "TTWW"},
};

static bool is_word(const IrType *type)
{
    return type->kind == IR_INT && type->width == 32;
}

static bool fits_letter(const IrType *operand, char letter, const IrType *result)
{
    if (letter == 'T' || letter == 'W')
        return letter == 'T' ? operand == result : is_word(operand);
    if (!ir_has_lanes(operand) || ir_lane_count(operand) != ir_lane_count(result))
        return false;
    const IrType *from = ir_scalar_type(operand), *to = ir_scalar_type(result);
    if (letter == 'N')
        return from->kind != IR_BOOL && to->kind != IR_BOOL && from->width == to->width;
    return from->kind == (letter == 'B' ? IR_BOOL : IR_FLOAT);
}

static bool fits_letters(const IrModule *module, const Words *operands, const char *letters, const IrType *result)
{
    if (operands->count != strlen(letters))
        return false;
    FOR_ARRAY (i, operands) {
        IrValue operand = operands->items[i];
        if (IR_IS_LITERAL(operand) || ir_node(module, operand)->op == IR_OP_TYPE_ID ||
            !fits_letter(ir_type_of(module, operand), letters[i], result))
            return false;
    }
    return true;
}

/* One with other types stays raw, so that the validator judges it and its line is known. */
static bool is_ordinary(const IrModule *module, const IrType *type, const IrRaw *raw)
{
    if (raw->set || raw->needs || raw->decorations || !type || !ir_has_lanes(type))
        return false;
    const IrType *scalar = ir_scalar_type(type);
    const bool fits_result[] = {
        [ANY_RESULT] = true, [BOOL_RESULT] = scalar->kind == IR_BOOL, [WORD_RESULT] = is_word(scalar)};
    for (size_t i = 0; i < COUNT(ordinary_instructions); i++) {
        if (ordinary_instructions[i].op == raw->opcode)
            return fits_result[ordinary_instructions[i].result] &&
                   fits_letters(module, &raw->operands, ordinary_instructions[i].operands, type);
    }
    return false;
}

IrValue ir_raw(IrBuilder *builder, const IrType *type, const IrRaw *raw)
{
    IrModule *module = builder->module;
    /* An operand that must be a constant often comes through parameters and variables. */
    module->needs_passes = module->has_raw = true;
    if (is_ordinary(module, type, raw))
        return ir_emit(builder, (SpvOp)raw->opcode, type, raw->operands.items, raw->operands.count);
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
