/* GetAttributeAtVertex. The inputs that it reads become arrays with an element for each vertex, and as in DXC so do all
 * other flat float inputs. Plain reads take the first vertex.
 *
 * Needs: an entry point with everything inlined and in SSA form. Leaves: dead code. Cost: linear.
 */
#include "codegen/passes/passes.h"

enum { VERTICES = 3, LONGEST_TRACE = 256 };

typedef struct Vertices {
    IrModule *module;
    IrNodes reads; /* IR_OP_AT_VERTEX */
    int steps;
} Vertices;

static bool is_user_input(const IrNode *node)
{
    return node->op == IR_OP_GLOBAL && node->type->storage == SpvStorageClassInput &&
           ir_find_decoration(node, SpvDecorationLocation);
}

static bool is_per_vertex(const IrNode *node)
{
    return is_user_input(node) && ir_find_decoration(node, SpvDecorationPerVertexKHR);
}

static void make_per_vertex(IrModule *module, IrNode *input)
{
    if (is_per_vertex(input))
        return;
    const IrType *array = ir_type_array(module, input->type->element, ir_constant_uint(module, VERTICES));
    input->type = ir_type_pointer(module, SpvStorageClassInput, array);
    ir_decorate(module, input->id, SpvDecorationPerVertexKHR, NULL, 0);
}

static bool is_traceable(const IrNode *node)
{
    return node->op == SpvOpLoad || (node->traits & OP_REPEATABLE && !(node->traits & (OP_IMAGE | OP_DERIVATIVE)));
}

/* The operands through which an attribute may arrive: not an index. */
static uint32_t traced_count(const IrNode *node)
{
    return node->op == SpvOpAccessChain || node->op == SpvOpVectorExtractDynamic ? 1 : node->count;
}

/* Returns whether the value is made of inputs and constants alone. */
static bool expand_sources(Vertices *vertices, IrValue value)
{
    if (IR_IS_LITERAL(value) || ir_is_constant(vertices->module, value))
        return true;
    IrNode *node = ir_node(vertices->module, value);
    if (is_user_input(node))
        make_per_vertex(vertices->module, node);
    if (!is_traceable(node) || --vertices->steps < 0)
        return is_user_input(node) || node->op == SpvOpUndef;
    for (uint32_t i = 0; i < traced_count(node); i++) {
        if (!expand_sources(vertices, node->operands[i]))
            return false;
    }
    return true;
}

static void find_read(void *state, IrNode *node)
{
    Vertices *vertices = state;
    vertices->steps = LONGEST_TRACE;
    if (node->op == IR_OP_AT_VERTEX && expand_sources(vertices, node->operands[0]))
        ARRAY_PUSH(vertices->module->arena, &vertices->reads, node);
}

static IrNode *access_vertex(IrModule *module, IrValue input, IrValue vertex, Location location)
{
    return ir_node_create(module, SpvOpAccessChain, ir_access_type(module, input, vertex), IR_LIST(input, vertex),
                          location);
}

/* An input keeps in `scratch` the pointer to its first vertex. */
static void read_first_vertex(void *module, IrNode *node)
{
    for (uint32_t i = 0; i < node->count; i++) {
        if (!IR_IS_LITERAL(node->operands[i]) && is_per_vertex(ir_operand(module, node, i)))
            node->operands[i] = ir_operand(module, node, i)->scratch;
    }
}

static IrValue repeat_at_vertex(IrModule *module, IrValue value, const IrNode *read, IrNode ***link)
{
    if (IR_IS_LITERAL(value) || ir_node(module, value)->traits & OP_MODULE)
        return value;
    const IrNode *node = ir_node(module, value);
    IrNode *copy = NULL;
    if (node->op == SpvOpAccessChain && is_per_vertex(ir_operand(module, node, 0))) {
        copy = access_vertex(module, node->operands[0], read->operands[1], read->location);
    } else {
        copy = ir_node_create(module, node->op, node->type, node->operands, node->count, read->location);
        copy->detail = node->detail;
        for (uint32_t i = 0; i < traced_count(node); i++)
            copy->operands[i] = repeat_at_vertex(module, node->operands[i], read, link);
    }
    *link = ir_insert(*link, copy);
    return copy->id;
}

static bool is_flat_float(const IrNode *input)
{
    const IrType *type = input->type;
    while (type->element)
        type = type->element;
    return type->kind == IR_FLOAT && ir_find_decoration(input, SpvDecorationFlat);
}

void passes_index_vertices(IrModule *module, IrFunction *function)
{
    Vertices vertices = {.module = module};
    ir_walk(module, function->body, find_read, &vertices);
    IrNode *body = function->body;
    FOR_ARRAY (i, &module->globals) {
        IrNode *input = module->globals.items[i];
        if (is_user_input(input) && is_flat_float(input))
            make_per_vertex(module, input);
        if (is_per_vertex(input)) {
            ir_insert(&function->body, access_vertex(module, input->id, ir_constant_uint(module, 0), input->location));
            input->scratch = function->body->id;
        }
    }
    ir_walk(module, body, read_first_vertex, module);
    FOR_ARRAY (i, &vertices.reads) {
        IrNode *read = vertices.reads.items[i], **link = &read->next;
        read->replacement = repeat_at_vertex(module, read->operands[0], read, &link);
    }
}
