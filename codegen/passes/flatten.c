/* -fspv-flatten-resource-arrays. Each element that the code uses, of an array of a fixed length, becomes a variable
 * with a binding of its own. An operation on an element that only the running shader knows becomes a switch over them
 * all.
 *
 * Needs: a legal module, in which only loads and access chains lie between a resource and the operation on it.
 * Cost: linear, and for each operation with a variable index the length of its array.
 */
#include "codegen/passes/host.h"

typedef struct Flattening {
    IrModule *module;
    WordMap elements; /* by the array and the index */
    uint32_t first_node;
} Flattening;

/* One case of a switch, as it is built. */
typedef struct Choice {
    IrModule *module;
    IrNode **link;
    IrValue index, constant;
} Choice;

static bool is_flattened(const IrNode *node)
{
    return node->op == IR_OP_GLOBAL && node->type->element->kind == IR_ARRAY && node->type->element->count &&
           ir_find_decoration(node, SpvDecorationBinding);
}

static bool picks_element(const IrModule *module, const IrNode *node)
{
    return node->op == SpvOpAccessChain && is_flattened(ir_operand(module, node, 0));
}

/* A resource or a pointer into one, which can be computed again wherever it is used. */
static bool is_handle(const IrNode *node)
{
    return node->type && node->type->holds & IR_HOLDS_RESOURCE && node->op != SpvOpPhi && node->traits & OP_REMOVABLE;
}

static IrValue element_variable(Flattening *flattening, const IrNode *array, uint64_t position)
{
    IrModule *module = flattening->module;
    const IrType *type = array->type->element;
    uint32_t index = (uint32_t)MINIMUM(position, type->count - 1), key[] = {array->id, index};
    WordMapValue *entry = word_map_entry(module->arena, &flattening->elements, key, COUNT(key));
    if (entry->number)
        return entry->number;
    const char *name = text_format(module->arena, "%s[%u]", array->global->name, index);
    entry->number = ir_global(module, array->type->storage, type->element, name, array->global->flags, array->location);
    IrDecoration **link = &ir_node(module, entry->number)->global->decorations;
    FOR_LIST (const IrDecoration, decoration, array->global->decorations) {
        IrDecoration *copy = *link = arena_copy(module->arena, decoration, sizeof *decoration);
        if (copy->kind == SpvDecorationBinding || copy->kind == SpvDecorationInputAttachmentIndex)
            copy->words = arena_copy(module->arena, &(uint32_t){copy->words[0] + index}, sizeof(uint32_t));
        link = &copy->next;
    }
    return entry->number;
}

/* The step with a variable index from which one of the node's handles comes, or NULL. */
static const IrNode *find_variable_step(const IrModule *module, const IrNode *node)
{
    if (picks_element(module, node))
        return ir_is_constant(module, node->operands[1]) ? NULL : node;
    const IrNode *step = NULL;
    for (uint32_t i = 0; !step && i < node->count; i++) {
        if (!IR_IS_LITERAL(node->operands[i]) && is_handle(ir_operand(module, node, i)))
            step = find_variable_step(module, ir_operand(module, node, i));
    }
    return step;
}

static IrNode *append(Choice *choice, IrNode *node)
{
    choice->link = ir_insert(choice->link, node);
    return node;
}

/* Copies the node, and the handles that lead to it, with the constant for the index. */
static IrValue copy_for_choice(Choice *choice, const IrNode *node)
{
    IrModule *module = choice->module;
    IrNode *copy = ir_node_create(module, node->op, node->type, node->operands, node->count, node->location);
    copy->flags = node->flags & ~(uint32_t)IR_NON_UNIFORM;
    copy->detail = node->detail;
    if (picks_element(module, node) && node->operands[1] == choice->index)
        copy->operands[1] = choice->constant;
    for (uint32_t i = 0; i < node->count; i++) {
        const IrNode *operand = IR_IS_LITERAL(node->operands[i]) ? NULL : ir_operand(module, node, i);
        if (operand && is_handle(operand) && find_variable_step(module, operand))
            copy->operands[i] = copy_for_choice(choice, operand);
    }
    return append(choice, copy)->id;
}

/* The switch that performs the operation on each element. Its cases feed the operation's own id. */
static IrNode *build_switch(IrModule *module, const IrNode *operation, const IrNode *step)
{
    Location location = operation->location;
    const IrNode *index = ir_operand(module, step, 1);
    uint32_t count = ir_operand(module, step, 0)->type->element->count;
    IrNode *construct = ir_node_create(module, IR_OP_SWITCH, NULL, &index->id, 1, location);
    IrNode **cases = &construct->regions[0];
    for (uint32_t i = 0; i < count; i++) {
        IrNode *branch = ir_node_create(module, IR_OP_CASE, NULL, NULL, 0, location);
        Choice choice = {module, &branch->regions[0], index->id, ir_constant(module, index->type, i)};
        branch->detail = i + 1 < count ? choice.constant : 0;
        cases = ir_insert(cases, branch);
        IrValue result = copy_for_choice(&choice, operation);
        if (operation->type)
            append(&choice, ir_node_create(module, IR_OP_FEED, NULL, &result, 1, location))->detail = operation->id;
        append(&choice, ir_node_create(module, IR_OP_BREAK, NULL, NULL, 0, location));
    }
    return construct;
}

/* Puts a switch at `link` in place of the operation there. */
static void expand(Flattening *flattening, IrNode **link, const IrNode *step)
{
    IrModule *module = flattening->module;
    IrNode *operation = *link;
    uint64_t count = ir_operand(module, step, 0)->type->element->count;
    if (module->nodes.count - flattening->first_node + count > GROWTH_LIMIT / 4)
        diag_fatal(module->context, operation->location,
                   "with -fspv-flatten-resource-arrays, this variable index chooses among too many resources");
    link = ir_insert(link, build_switch(module, operation, step));
    if (operation->type) {
        ir_node_change_op(operation, SpvOpPhi);
        operation->count = 0;
        operation->flags &= IR_RELAXED;
        operation->detail = operation->id;
    } else {
        *link = operation->next;
    }
}

static void name_elements(Flattening *flattening, IrNode *node)
{
    IrModule *module = flattening->module;
    for (uint32_t i = 0; i < node->count; i++) {
        const IrNode *operand = IR_IS_LITERAL(node->operands[i]) ? NULL : ir_operand(module, node, i);
        uint64_t position = 0;
        if (operand && picks_element(module, operand) && ir_constant_bits(module, operand->operands[1], &position))
            node->operands[i] = element_variable(flattening, ir_operand(module, operand, 0), position);
    }
}

static void flatten_list(Flattening *flattening, IrNode **link)
{
    for (; *link; link = &(*link)->next) {
        context_check_stack(flattening->module->context, (*link)->location);
        const IrNode *step = is_handle(*link) ? NULL : find_variable_step(flattening->module, *link);
        if (step)
            expand(flattening, link, step);
        name_elements(flattening, *link);
        for (int i = 0; (*link)->traits & OP_CONSTRUCT && i < 2; i++)
            flatten_list(flattening, &(*link)->regions[i]);
    }
}

bool passes_have_arrays_to_flatten(const IrModule *module)
{
    for (uint32_t i = 0; module->context->options->flatten_resource_arrays && i < module->globals.count; i++) {
        if (is_flattened(module->globals.items[i]))
            return true;
    }
    return false;
}

void passes_flatten_resource_arrays(IrModule *module)
{
    Flattening flattening = {.module = module, .first_node = module->nodes.count};
    IrFunctions functions = ir_reachable_functions(module);
    FOR_ARRAY (i, &functions) {
        flatten_list(&flattening, &functions.items[i]->body);
        passes_remove_dead_code(liveness_create(module), functions.items[i]);
    }
    FOR_ARRAY (i, &module->globals) {
        if (is_flattened(module->globals.items[i]))
            module->globals.items[i]->global->flags &= ~(uint32_t)IR_GLOBAL_KEEP;
    }
}
