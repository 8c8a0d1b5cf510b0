/* Before a function is emitted: its variables, the globals and callees that it names, and which of its values are
 * needed for themselves. */
#include "codegen/spirv/emitter.h"

typedef struct Search {
    Emitter *emitter;
    FunctionUses *uses;
} Search;

bool spirv_stores_by_members(const IrNode *value, const IrType *stored)
{
    return stored != value->type && !stored->columns && ir_is_aggregate(value->type) &&
           (value->op == SpvOpCompositeConstruct || value->op == SpvOpConstantComposite);
}

const IrType *spirv_converting_load(const IrModule *module, const IrNode *node)
{
    const IrType *stored = node->op == SpvOpLoad ? ir_operand(module, node, 0)->type->element : node->type;
    return stored != node->type ? stored : NULL;
}

const IrType *spirv_extracts_as_loaded(const IrModule *module, const IrNode *value)
{
    const IrType *stored = spirv_converting_load(module, value);
    return stored && !(stored->holds & IR_HOLDS_TRANSPOSED) ? stored : NULL;
}

bool spirv_stores_as_loaded(const IrModule *module, const IrNode *value, const IrType *stored)
{
    /* Any nonzero word loads as true, which must be stored as 1. */
    return spirv_converting_load(module, value) == stored && !(stored->holds & IR_HOLDS_STORED_BOOL);
}

static void need_stored(Emitter *emitter, const IrNode *value, const IrType *stored)
{
    if (spirv_stores_by_members(value, stored)) {
        for (uint32_t i = 0; i < value->count; i++)
            need_stored(emitter, ir_operand(emitter->module, value, i), ir_member_type(stored, i));
    } else if (!spirv_stores_as_loaded(emitter->module, value, stored)) {
        spirv_emitted(emitter, value)->is_needed = true;
    }
}

static void note_operand(Search *search, const IrNode *node, uint32_t index)
{
    Emitter *emitter = search->emitter;
    IrNode *operand = ir_operand(emitter->module, node, index);
    EmittedValue *emitted = spirv_emitted(emitter, operand);
    if ((operand->op == IR_OP_GLOBAL || operand->op == SpvOpFunction) && emitted->stamp != emitter->stamp) {
        emitted->stamp = emitter->stamp;
        ARRAY_PUSH(emitter->arena, &search->uses->reached, operand);
    }
    bool is_step = index == 0 && (node->op == SpvOpAccessChain || node->op == SpvOpCompositeExtract) &&
                   (operand->op == node->op ||
                    (node->op == SpvOpCompositeExtract && spirv_extracts_as_loaded(emitter->module, operand)));
    if (node->op == SpvOpStore && index == 1)
        need_stored(emitter, operand, ir_operand(emitter->module, node, 0)->type->element);
    else if (!is_step && !spirv_casts_as_loaded(emitter->module, node))
        emitted->is_needed = true;
}

static void note_node(void *state, IrNode *node)
{
    Search *search = state;
    search->emitter->expected_words += node->count + (node->traits & OP_CONSTRUCT ? 16 : 3);
    if (node->op == SpvOpVariable)
        ARRAY_PUSH(search->emitter->arena, &search->uses->variables, node);
    for (uint32_t i = 0; i < node->count; i++) {
        if (!IR_IS_LITERAL(node->operands[i]))
            note_operand(search, node, i);
    }
}

void spirv_find_uses(Emitter *emitter, const IrFunction *function)
{
    Search search = {emitter, &emitter->uses[function->index]};
    emitter->stamp++;
    ir_walk(emitter->module, function->body, note_node, &search);
}
