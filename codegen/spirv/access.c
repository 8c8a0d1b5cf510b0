/* Access chains and extractions, joined from their steps, and loads and stores with their conversions. */
#include "codegen/spirv/emitter.h"

/* A pointer to a row of a matrix that is stored by columns. Only its components have addresses. */
static bool is_scattered_row(const Emitter *emitter, const IrNode *pointer)
{
    return pointer->op == SpvOpAccessChain && ir_operand(emitter->module, pointer, 0)->type->element->columns;
}

/* Folding can leave a negative constant index, in code that never runs. Newer validators refuse one that is signed. */
static SpvId index_of(Emitter *emitter, const IrNode *access)
{
    const IrNode *index = ir_operand(emitter->module, access, 1);
    if (index->op != SpvOpConstant || !(index->bits >> (index->type->width - 1)))
        return spirv_value(emitter, index->id);
    return spirv_scalar(emitter, ir_type_int(emitter->module, index->type->width, false), index->bits);
}

static void push_chain(Emitter *emitter, const IrNode *pointer);

static void push_component(Emitter *emitter, const IrNode *row, SpvId column)
{
    push_chain(emitter, ir_operand(emitter->module, row, 0));
    spirv_push(emitter, column);
    spirv_push(emitter, index_of(emitter, row));
}

/* Pushes the base and the indices of a run of one-step access chains. */
static void push_chain(Emitter *emitter, const IrNode *pointer)
{
    if (pointer->op != SpvOpAccessChain) {
        spirv_push(emitter, spirv_value(emitter, pointer->id));
        return;
    }
    context_check_stack(emitter->context, pointer->location);
    const IrNode *parent = ir_operand(emitter->module, pointer, 0);
    SpvId index = index_of(emitter, pointer);
    if (is_scattered_row(emitter, parent)) {
        push_component(emitter, parent, index);
    } else {
        push_chain(emitter, parent);
        spirv_push(emitter, index);
    }
}

SpvId spirv_access_chain(Emitter *emitter, const IrNode *node)
{
    if (is_scattered_row(emitter, node))
        return 0;
    uint32_t base = emitter->pending.count;
    push_chain(emitter, node);
    return spirv_compute_pushed(emitter, SpvOpAccessChain, node->type, base);
}

static SpvId emit_component_pointer(Emitter *emitter, const IrNode *row, uint32_t column)
{
    const IrType *type = ir_type_pointer(emitter->module, row->type->storage, row->type->element->element);
    uint32_t base = emitter->pending.count;
    push_component(emitter, row, spirv_scalar(emitter, ir_type_int(emitter->module, 32, true), column));
    SpvId id = spirv_compute_pushed(emitter, SpvOpAccessChain, type, base);
    spirv_decorate_result(emitter, row, id);
    return id;
}

/* Likewise for extractions. Returns the type that the indices reach, which is laid out if the run starts at a load
 * that has not been converted. */
static const IrType *push_extractions(Emitter *emitter, const IrNode *node)
{
    if (node->op != SpvOpCompositeExtract) {
        const IrType *stored = spirv_extracts_as_loaded(emitter->module, node);
        spirv_push(emitter, stored ? spirv_emitted(emitter, node)->other : spirv_value(emitter, node->id));
        return stored ? stored : node->type;
    }
    context_check_stack(emitter->context, node->location);
    const IrType *type = push_extractions(emitter, ir_operand(emitter->module, node, 0));
    spirv_push(emitter, IR_LITERAL_WORD(node->operands[1]));
    return ir_member_type(type, IR_LITERAL_WORD(node->operands[1]));
}

SpvId spirv_extraction(Emitter *emitter, const IrNode *node)
{
    uint32_t base = emitter->pending.count;
    const IrType *type = push_extractions(emitter, node);
    return spirv_convert(emitter, spirv_compute_pushed(emitter, SpvOpCompositeExtract, type, base), type, node->type);
}

static SpvId gather_row(Emitter *emitter, const IrNode *row)
{
    const IrType *type = row->type->element;
    uint32_t base = emitter->pending.count;
    for (uint32_t i = 0; i < type->count; i++) {
        spirv_push(emitter, emit_component_pointer(emitter, row, i));
        spirv_order_access(emitter, SpvOpLoad, row, base + i);
        spirv_push(emitter, spirv_compute_pushed(emitter, SpvOpLoad, type->element, base + i));
    }
    return spirv_compute_pushed(emitter, SpvOpCompositeConstruct, type, base);
}

static void scatter_row(Emitter *emitter, const IrNode *row, SpvId value)
{
    const IrType *type = row->type->element;
    for (uint32_t i = 0; i < type->count; i++) {
        SpvId component = spirv_compute(emitter, SpvOpCompositeExtract, type->element, WORDS(value, i));
        uint32_t base = emitter->pending.count;
        spirv_push(emitter, emit_component_pointer(emitter, row, i));
        spirv_push(emitter, component);
        spirv_order_access(emitter, SpvOpStore, row, base);
        spirv_compute_pushed(emitter, SpvOpStore, NULL, base);
    }
}

SpvId spirv_load(Emitter *emitter, const IrNode *node)
{
    const IrNode *pointer = ir_operand(emitter->module, node, 0);
    const IrType *stored = pointer->type->element;
    EmittedValue *emitted = spirv_emitted(emitter, node);
    if (is_scattered_row(emitter, pointer)) {
        emitted->other = gather_row(emitter, pointer);
    } else {
        uint32_t base = spirv_push_operands(emitter, node);
        spirv_order_access(emitter, SpvOpLoad, pointer, base);
        emitted->other = spirv_compute_pushed(emitter, SpvOpLoad, stored, base);
    }
    return emitted->is_needed ? spirv_convert(emitter, emitted->other, stored, node->type) : emitted->other;
}

void spirv_store(Emitter *emitter, const IrNode *node)
{
    const IrNode *pointer = ir_operand(emitter->module, node, 0);
    SpvId value = spirv_stored_value(emitter, node->operands[1], pointer->type->element);
    if (is_scattered_row(emitter, pointer)) {
        scatter_row(emitter, pointer, value);
        return;
    }
    uint32_t base = emitter->pending.count;
    for (uint32_t i = 0; i < node->count; i++)
        spirv_push(emitter, i == 1 ? value : spirv_value(emitter, node->operands[i]));
    spirv_order_access(emitter, SpvOpStore, pointer, base);
    spirv_compute_pushed(emitter, SpvOpStore, NULL, base);
}
