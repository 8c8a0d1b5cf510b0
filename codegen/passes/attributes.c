/* GetAttributeAtVertex and the EvaluateAttribute functions. Their argument is traced to the inputs that it is made of,
 * and made again from those inputs read in the other way. Inputs that are read at a vertex become arrays with an
 * element for each, and as in DXC so do all other flat float inputs. Plain reads take the first vertex.
 *
 * Needs: an entry point with everything inlined and in SSA form. Leaves: dead code. Cost: linear.
 */
#include "codegen/passes/passes.h"

enum { VERTICES = 3, LONGEST_TRACE = 256 };

typedef struct Attributes {
    IrModule *module;
    IrNodes reads; /* IR_OP_ATTRIBUTE */
    int steps;
    bool is_at_vertex; /* the read being traced */
} Attributes;

static bool is_user_input(const IrNode *node)
{
    return node->op == IR_OP_GLOBAL && node->type->storage == SpvStorageClassInput &&
           ir_find_decoration(node, SpvDecorationLocation);
}

static bool holds_floats(const IrNode *input)
{
    const IrType *type = input->type;
    while (type->element)
        type = type->element;
    return type->kind == IR_FLOAT;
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
static bool expand_sources(Attributes *attributes, IrValue value)
{
    if (IR_IS_LITERAL(value) || ir_is_constant(attributes->module, value))
        return true;
    IrNode *node = ir_node(attributes->module, value);
    if (attributes->is_at_vertex && is_user_input(node))
        make_per_vertex(attributes->module, node);
    if (!is_traceable(node) || --attributes->steps < 0)
        return is_user_input(node) || node->op == SpvOpUndef;
    for (uint32_t i = 0; i < traced_count(node); i++) {
        if (!expand_sources(attributes, node->operands[i]))
            return false;
    }
    return true;
}

static void find_read(void *state, IrNode *node)
{
    Attributes *attributes = state;
    attributes->steps = LONGEST_TRACE;
    attributes->is_at_vertex = !node->detail;
    if (node->op == IR_OP_ATTRIBUTE && expand_sources(attributes, node->operands[0]))
        ARRAY_PUSH(attributes->module->arena, &attributes->reads, node);
}

static IrNode *access_element(IrModule *module, IrValue pointer, IrValue index, Location location)
{
    return ir_node_create(module, SpvOpAccessChain, ir_access_type(module, pointer, index), IR_LIST(pointer, index),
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

static IrValue add(IrNode ***link, IrNode *node)
{
    *link = ir_insert(*link, node);
    return node->id;
}

/* Interpolation takes a pointer to a scalar or a vector. */
static IrValue interpolate(IrModule *module, IrValue pointer, const IrNode *read, IrNode ***link)
{
    const IrType *type = ir_type_of(module, pointer)->element;
    if (!ir_is_aggregate(type)) {
        IrNode *node = ir_node_create(module, SpvOpExtInst, type, read->operands, read->count, read->location);
        node->operands[0] = pointer;
        node->detail = read->detail;
        return add(link, node);
    }
    IrNode *whole = ir_node_create(module, SpvOpCompositeConstruct, type, NULL, type->count, read->location);
    for (uint32_t i = 0; i < type->count; i++) {
        IrValue member = add(link, access_element(module, pointer, ir_constant_uint(module, i), read->location));
        whole->operands[i] = interpolate(module, member, read, link);
    }
    return add(link, whole);
}

static IrValue repeat_read(IrModule *module, IrValue value, const IrNode *read, IrNode ***link)
{
    if (IR_IS_LITERAL(value) || ir_node(module, value)->traits & OP_MODULE)
        return value;
    const IrNode *node = ir_node(module, value);
    if (read->detail && node->op == SpvOpLoad) {
        const IrNode *input = ir_pointer_root(module, node->operands[0]);
        bool varies = holds_floats(input) && !ir_find_decoration(input, SpvDecorationFlat);
        return varies ? interpolate(module, node->operands[0], read, link) : value;
    }
    if (node->op == SpvOpAccessChain && is_per_vertex(ir_operand(module, node, 0)))
        return add(link, access_element(module, node->operands[0], read->operands[1], read->location));
    IrNode *copy = ir_node_create(module, node->op, node->type, node->operands, node->count, read->location);
    copy->detail = node->detail;
    for (uint32_t i = 0; i < traced_count(node); i++)
        copy->operands[i] = repeat_read(module, node->operands[i], read, link);
    return add(link, copy);
}

void passes_resolve_attributes(IrModule *module, IrFunction *function)
{
    Attributes attributes = {.module = module};
    ir_walk(module, function->body, find_read, &attributes);
    IrNode *body = function->body;
    FOR_ARRAY (i, &module->globals) {
        IrNode *input = module->globals.items[i];
        if (module->has_at_vertex && is_user_input(input) && holds_floats(input) &&
            ir_find_decoration(input, SpvDecorationFlat))
            make_per_vertex(module, input);
        if (is_per_vertex(input)) {
            ir_insert(&function->body, access_element(module, input->id, ir_constant_uint(module, 0), input->location));
            input->scratch = function->body->id;
        }
    }
    ir_walk(module, body, read_first_vertex, module);
    FOR_ARRAY (i, &attributes.reads) {
        IrNode *read = attributes.reads.items[i], **link = &read->next;
        read->replacement = repeat_read(module, read->operands[0], read, &link);
    }
}
