/* Making, walking, copying and asking about nodes. */
#include "codegen/ir/debug.h"

IrNode *ir_node_create(IrModule *module, uint32_t op, const IrType *type, const IrValue *operands, size_t count,
                       Location location)
{
    IrNode *node = arena_alloc(module->arena, sizeof(IrNode) + count * sizeof(IrValue));
    ir_node_change_op(node, op);
    node->count = (uint32_t)count;
    node->id = module->nodes.count;
    node->location = location;
    node->type = type;
    for (size_t i = 0; operands && i < count; i++)
        node->operands[i] = operands[i];
    if (node->traits & OP_CONSTRUCT)
        node->regions = ARENA_ARRAY(module->arena, IrNode *, 2);
    ARRAY_PUSH(module->arena, &module->nodes, node);
    return node;
}

void ir_node_change_op(IrNode *node, uint32_t op)
{
    node->op = (uint16_t)op;
    node->traits = (uint16_t)ir_op_traits(op);
}

void ir_turn_into_copy(const IrModule *module, IrNode *node, IrValue value)
{
    ir_node_change_op(node, SpvOpCopyObject);
    node->type = ir_type_of(module, value);
    node->operands[0] = value;
    node->count = 1;
}

IrNode **ir_list_end(IrNode **list)
{
    while (*list)
        list = &(*list)->next;
    return list;
}

bool ir_is_terminated(const IrNode *list)
{
    while (list && list->next)
        list = list->next;
    return list && list->traits & OP_TERMINATOR;
}

void ir_walk(IrModule *module, IrNode *list, IrVisitor *visit, void *state)
{
    if (list)
        context_check_stack(module->context, list->location);
    FOR_LIST (IrNode, node, list) {
        visit(state, node);
        if (node->traits & OP_CONSTRUCT) {
            ir_walk(module, node->regions[0], visit, state);
            ir_walk(module, node->regions[1], visit, state);
        }
    }
}

static void count_node(void *state, IrNode *node)
{
    *(uint64_t *)state += node->op != IR_OP_NOTE;
}

uint64_t ir_count_nodes(IrModule *module, IrNode *list)
{
    uint64_t count = 0;
    ir_walk(module, list, count_node, &count);
    return count;
}

IrNode *ir_clone(IrModule *module, IrNode *list)
{
    IrNode *first = NULL, **link = &first;
    FOR_LIST (IrNode, node, list) {
        IrNode *copy = ir_node_create(module, node->op, node->type, node->operands, node->count, node->location);
        ir_resolve_operands(module, copy);
        copy->traits = node->traits;
        copy->flags = node->flags;
        copy->detail = node->detail;
        copy->scratch = node->scratch;
        node->replacement = copy->id;
        if (node->traits & OP_CONSTRUCT) {
            context_check_stack(module->context, node->location);
            copy->regions[0] = ir_clone(module, node->regions[0]);
            copy->regions[1] = ir_clone(module, node->regions[1]);
        } else if (node->op == SpvOpVariable) {
            copy->name = node->name;
        } else if (node->op == IR_OP_NOTE) {
            ir_resolve_note(module, copy);
        }
        link = ir_insert(link, copy);
    }
    return first;
}

IrNode *ir_pointer_root(const IrModule *module, IrValue pointer)
{
    IrNode *node = ir_node(module, pointer);
    while (node->op == SpvOpAccessChain)
        node = ir_operand(module, node, 0);
    return node;
}

const IrType *ir_access_type(IrModule *module, IrValue pointer, IrValue index)
{
    const IrType *type = ir_type_of(module, pointer);
    uint32_t member = type->element->kind == IR_STRUCT ? (uint32_t)ir_node(module, index)->bits : 0;
    return ir_type_pointer(module, type->storage, ir_member_type(type->element, member));
}

bool ir_is_address(const IrModule *module, IrValue pointer)
{
    const IrNode *node = ir_node(module, pointer);
    return node->op != SpvOpAccessChain || !ir_operand(module, node, 0)->type->element->columns;
}

IrValue ir_marked_constant(const IrModule *module, IrValue value)
{
    const IrNode *node = ir_node(module, value);
    if (node->op == SpvOpCopyObject)
        node = ir_operand(module, node, 0);
    return node->traits & OP_CONSTANT ? node->id : 0;
}

bool ir_is_volatile(const IrModule *module, IrValue pointer)
{
    const IrNode *root = ir_pointer_root(module, pointer);
    return root->op == IR_OP_GLOBAL && root->global->flags & IR_GLOBAL_VOLATILE;
}

bool ir_is_read_only(const IrModule *module, IrValue pointer)
{
    const IrNode *root = ir_pointer_root(module, pointer);
    SpvStorageClass storage = root->type->storage;
    /* The handle of a coherent image is as constant as any other. */
    if (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassPushConstant)
        return true;
    if (root->op != IR_OP_GLOBAL || root->global->flags & IR_GLOBAL_VOLATILE)
        return false;
    return storage == SpvStorageClassInput || root->global->flags & IR_GLOBAL_READ_ONLY;
}

uint32_t ir_find_texel_offset(const IrNode *node, uint32_t *mask)
{
    uint32_t position = 0;
    while (position < node->count && !IR_IS_LITERAL(node->operands[position]))
        position++;
    *mask = position;
    uint32_t bits = position < node->count ? node->operands[position] : 0;
    if (!(bits & (SpvImageOperandsOffsetMask | SpvImageOperandsConstOffsetsMask)))
        return 0;
    return position + 1 + !!(bits & SpvImageOperandsBiasMask) + !!(bits & SpvImageOperandsLodMask) +
           (bits & SpvImageOperandsGradMask ? 2 : 0);
}
