/* The module's declarations: globals, functions and entry points. */
#include "codegen/ir/debug.h"

#include <string.h>

IrModule *ir_module_create(Context *context)
{
    IrModule *module = ARENA_NEW(&context->arena, IrModule);
    module->context = context;
    module->arena = &context->arena;
    ARRAY_RESERVE(module->arena, &module->nodes, 256);
    module->nodes.count = 1;
    if (context->options->debug_variables)
        module->debug = ir_debug_create(module);
    return module;
}

const IrType *ir_type_of(const IrModule *module, IrValue value)
{
    return ir_node(module, value)->type;
}

IrValue ir_global(IrModule *module, SpvStorageClass storage, const IrType *pointee, const char *name, uint32_t flags,
                  Location location)
{
    IrNode *node = ir_node_create(module, IR_OP_GLOBAL, ir_type_pointer(module, storage, pointee), NULL, 0, location);
    node->global = ARENA_NEW(module->arena, IrGlobal);
    *node->global = (IrGlobal){.name = name, .flags = flags};
    ARRAY_PUSH(module->arena, &module->globals, node);
    return node->id;
}

void ir_keep_global(IrModule *module, IrValue global)
{
    ir_node(module, global)->global->flags |= IR_GLOBAL_KEEP;
}

static void add_decoration(IrModule *module, IrValue target, IrDecoration decoration)
{
    IrDecoration **link = &ir_node(module, target)->global->decorations;
    for (; *link; link = &(*link)->next) {
        if ((*link)->kind == decoration.kind && !decoration.count && !decoration.text)
            return;
    }
    *link = arena_copy(module->arena, &decoration, sizeof decoration);
}

void ir_decorate(IrModule *module, IrValue target, SpvDecoration decoration, const uint32_t *words, size_t count)
{
    const uint32_t *copy = arena_copy(module->arena, words, count * sizeof *words);
    add_decoration(module, target, (IrDecoration){.kind = decoration, .words = copy, .count = (uint32_t)count});
}

void ir_decorate_string(IrModule *module, IrValue target, SpvDecoration decoration, const char *text)
{
    add_decoration(module, target, (IrDecoration){.kind = decoration, .text = text});
}

void ir_decorate_id(IrModule *module, IrValue target, SpvDecoration decoration, IrValue operand)
{
    add_decoration(module, target, (IrDecoration){.kind = decoration, .operand = operand});
}

const IrDecoration *ir_find_decoration(const IrNode *global, SpvDecoration kind)
{
    FOR_LIST (const IrDecoration, decoration, global->global->decorations) {
        if (decoration->kind == kind)
            return decoration;
    }
    return NULL;
}

IrValue ir_function(IrModule *module, const char *name, const IrType *result, const IrType *const *parameters,
                    size_t count, uint32_t flags, Location location)
{
    IrFunction *function = ARENA_NEW(module->arena, IrFunction);
    *function = (IrFunction){
        .node =
            ir_node_create(module, SpvOpFunction, result ? result : ir_type_simple(module, IR_VOID), NULL, 0, location),
        .name = name,
        .index = module->functions.count,
        .flags = flags,
        .parameters = ARENA_ARRAY(module->arena, IrNode *, count),
        .parameter_count = (uint32_t)count,
    };
    function->node->function = function;
    for (size_t i = 0; i < count; i++)
        function->parameters[i] = ir_node_create(module, SpvOpFunctionParameter, parameters[i], NULL, 0, location);
    ARRAY_PUSH(module->arena, &module->functions, function);
    if (flags & IR_FUNCTION_EXPORT)
        ARRAY_PUSH(module->arena, &module->exports, function);
    return function->node->id;
}

IrValue ir_parameter(IrModule *module, IrValue function, uint32_t index, const char *name)
{
    IrNode *parameter = ir_node(module, function)->function->parameters[index];
    if (name)
        parameter->name = name;
    return parameter->id;
}

void ir_entry_point(IrModule *module, IrValue function, SpvExecutionModel model, const char *name,
                    const IrValue *own_globals, size_t count)
{
    const IrValue *copy = arena_copy(module->arena, own_globals, count * sizeof *own_globals);
    ARRAY_PUSH(module->arena, &module->entry_points, (IrEntryPoint){function, model, name, copy, (uint32_t)count});
    ir_node(module, function)->function->is_entry_point = true;
    for (size_t i = 0; i < count; i++)
        ir_node(module, own_globals[i])->global->is_owned = true;
}

void ir_execution_mode(IrModule *module, IrValue function, SpvExecutionMode mode, const IrValue *operands, size_t count)
{
    IrNode *node =
        ir_node_create(module, SpvOpExecutionMode, NULL, NULL, count + 2, ir_node(module, function)->location);
    node->operands[0] = function;
    node->operands[1] = IR_LITERAL(mode);
    for (size_t i = 0; i < count; i++)
        node->operands[i + 2] = operands[i];
    FOR_ARRAY (i, &module->modes) {
        const IrNode *other = module->modes.items[i];
        if (other->count == node->count && !memcmp(other->operands, node->operands, node->count * sizeof(IrValue)))
            return;
    }
    ARRAY_PUSH(module->arena, &module->modes, node);
}

typedef struct Reach {
    IrModule *module;
    bool *seen;
    IrFunctions order;
} Reach;

static void reach_function(Reach *reach, IrFunction *function);

static void reach_callee(void *state, IrNode *node)
{
    Reach *reach = state;
    if (node->op == SpvOpFunctionCall)
        reach_function(reach, ir_operand(reach->module, node, 0)->function);
}

static void reach_function(Reach *reach, IrFunction *function)
{
    if (reach->seen[function->index])
        return;
    reach->seen[function->index] = true;
    if (!reach->module->is_inlined) {
        context_check_stack(reach->module->context, function->node->location);
        FOR_ARRAY (i, &function->calls)
            reach_callee(reach, function->calls.items[i]);
    } else if (function->may_call) {
        ir_walk(reach->module, function->body, reach_callee, reach);
    }
    ARRAY_PUSH(reach->module->arena, &reach->order, function);
}

IrFunctions ir_reachable_functions(IrModule *module)
{
    Reach reach = {.module = module, .seen = ARENA_ARRAY(module->arena, bool, module->functions.count)};
    FOR_ARRAY (i, &module->entry_points)
        reach_function(&reach, ir_node(module, module->entry_points.items[i].function)->function);
    FOR_ARRAY (i, &module->exports)
        reach_function(&reach, module->exports.items[i]);
    return reach.order;
}
