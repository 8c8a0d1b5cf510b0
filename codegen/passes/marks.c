/* Spreads `precise` back to the arithmetic that feeds a marked value, and NonUniform forward to the pointers, images
 * and samplers that depend on a marked index. Both follow values through variables and calls, without regard to order.
 *
 * Needs: nothing. Keeps: everything but flags. Cost: linear in operands.
 */
#include "codegen/passes/passes.h"

typedef struct Flow {
    IrValue to;
    uint32_t next;
} Flow;

typedef struct Graph {
    IrModule *module;
    uint32_t flag;
    IrValue function;
    uint32_t *first; /* by value */
    bool *is_reached;
    ARRAY(Flow) flows;
    Words work;
} Graph;

static void reach(Graph *graph, IrValue value)
{
    if (!graph->is_reached[value])
        ARRAY_PUSH(graph->module->arena, &graph->work, value);
    graph->is_reached[value] = true;
}

static void add_flow(Graph *graph, IrValue from, IrValue to)
{
    if (IR_IS_LITERAL(from) || ir_is_constant(graph->module, from))
        return;
    IrValue source = graph->flag == IR_PRECISE ? to : from;
    ARRAY_PUSH(graph->module->arena, &graph->flows, (Flow){source == to ? from : to, graph->first[source]});
    graph->first[source] = graph->flows.count;
}

static bool is_local_pointer(const IrType *type)
{
    return type->kind == IR_POINTER &&
           (type->storage == SpvStorageClassFunction || type->storage == SpvStorageClassPrivate);
}

static void add_write(Graph *graph, IrValue value, IrValue pointer)
{
    if (is_local_pointer(ir_type_of(graph->module, pointer)))
        add_flow(graph, value, ir_pointer_root(graph->module, pointer)->id);
}

static void add_call(Graph *graph, const IrNode *call)
{
    const IrFunction *callee = ir_operand(graph->module, call, 0)->function;
    add_flow(graph, callee->node->id, call->id);
    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        add_flow(graph, call->operands[i + 1], callee->parameters[i]->id);
        add_write(graph, callee->parameters[i]->id, call->operands[i + 1]);
    }
}

/* What is read from a resource is data like any other, however the resource was chosen. */
static bool stops_non_uniform(const Graph *graph, const IrNode *node)
{
    if (node->op == SpvOpLoad)
        return !(node->type->holds & IR_HOLDS_RESOURCE) && !is_local_pointer(ir_operand(graph->module, node, 0)->type);
    return node->op != SpvOpPhi && (node->traits & OP_IMAGE || !(node->traits & OP_REPEATABLE));
}

static void add_node(void *state, IrNode *node)
{
    Graph *graph = state;
    bool is_always_precise = node->op == SpvOpExtInst && node->detail == GLSLstd450Fma;
    if (node->flags & graph->flag && !is_always_precise)
        reach(graph, node->id);
    if (node->op == SpvOpStore) {
        add_write(graph, node->operands[1], node->operands[0]);
        if (graph->flag == IR_PRECISE)
            add_flow(graph, node->operands[1], node->id);
    } else if (node->op == SpvOpFunctionCall) {
        add_call(graph, node);
    } else if (node->op == SpvOpReturnValue) {
        add_flow(graph, node->operands[0], graph->function);
    } else if (node->op == IR_OP_FEED) {
        add_flow(graph, node->operands[0], node->detail);
    } else if (node->type && (graph->flag == IR_PRECISE || !stops_non_uniform(graph, node))) {
        for (uint32_t i = 0; i < node->count; i++)
            add_flow(graph, node->operands[i], node->id);
    }
}

static bool takes_flag(const IrNode *node, uint32_t flag)
{
    if (flag == IR_PRECISE)
        return node->traits & OP_CONTRACTS;
    if (node->op == SpvOpAccessChain)
        return !is_local_pointer(node->type);
    return !(node->traits & OP_MODULE) && node->type->holds & IR_HOLDS_RESOURCE &&
           (node->type->kind != IR_POINTER || node->op == SpvOpImageTexelPointer);
}

static void spread(IrModule *module, uint32_t flag)
{
    Graph graph = {.module = module,
                   .flag = flag,
                   .first = ARENA_ARRAY(module->arena, uint32_t, module->nodes.count),
                   .is_reached = ARENA_ARRAY(module->arena, bool, module->nodes.count)};
    IrFunctions functions = ir_reachable_functions(module);
    FOR_ARRAY (i, &functions) {
        graph.function = functions.items[i]->node->id;
        ir_walk(module, functions.items[i]->body, add_node, &graph);
    }
    FOR_ARRAY (i, &graph.work) {
        IrNode *node = ir_node(module, graph.work.items[i]);
        if (takes_flag(node, flag))
            node->flags |= flag;
        for (uint32_t flow = graph.first[node->id]; flow; flow = graph.flows.items[flow - 1].next)
            reach(&graph, graph.flows.items[flow - 1].to);
    }
}

void passes_spread_precise(IrModule *module)
{
    if (module->has_precise)
        spread(module, IR_PRECISE);
}

void passes_spread_non_uniform(IrModule *module)
{
    if (module->has_non_uniform)
        spread(module, IR_NON_UNIFORM);
}

static void unmark_index(void *module, IrNode *node)
{
    IrValue constant = node->op == SpvOpAccessChain ? ir_marked_constant(module, node->operands[1]) : 0;
    if (constant)
        node->operands[1] = constant;
}

void passes_unmark_constant_indices(IrModule *module, IrFunction *function)
{
    ir_walk(module, function->body, unmark_index, module);
}
