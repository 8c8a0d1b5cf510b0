/* Finds what lowering may build but Vulkan does not allow, and says it in the user's terms.
 *
 * Needs: nothing. Changes: nothing. Cost: linear.
 */
#include "codegen/passes/passes.h"

typedef struct Search {
    IrModule *module;
    Illegality found;
    const IrNode *holder; /* the first variable, composite or store that holds a resource */
} Search;

static const char unknown_resource[] = "cannot tell at compile time which resources this may be";

static void report(Search *search, const IrNode *node, const char *message, bool is_beyond_spirv_opt)
{
    if (!search->found.message || (is_beyond_spirv_opt && !search->found.is_beyond_spirv_opt))
        search->found = (Illegality){message, node->location, is_beyond_spirv_opt};
}

static bool is_local(SpvStorageClass storage)
{
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate;
}

static bool can_be_passed(const IrType *type)
{
    if (type->kind == IR_POINTER && (is_local(type->storage) || type->storage == SpvStorageClassWorkgroup))
        type = type->element;
    return !(type->holds & IR_HOLDS_RESOURCE);
}

static void check_call(Search *search, const IrNode *call)
{
    for (uint32_t i = 1; i < call->count; i++) {
        const IrNode *argument = ir_operand(search->module, call, i);
        if (!can_be_passed(argument->type) || argument->op == SpvOpAccessChain)
            report(search, call, "this argument cannot be passed to a function that is not inlined", false);
    }
}

static void check_memory_access(Search *search, const IrNode *node)
{
    const IrNode *root = ir_pointer_root(search->module, node->operands[0]);
    const IrType *type = ir_operand(search->module, node, 0)->type->element;
    bool is_texel = node->op == SpvOpImageTexelPointer; /* spirv-opt crashes on one into an undefined image */
    if (root->op == SpvOpUndef)
        report(search, node, "this resource is used before anything is assigned to it", is_texel);
    else if (type->holds & IR_HOLDS_RAY_QUERY)
        report(search, node, "a RayQuery cannot be copied", false);
    else if (node->op == SpvOpLoad && type->holds & IR_HOLDS_RESOURCE &&
             (is_local(root->type->storage) || ir_is_aggregate(type)))
        report(search, node, unknown_resource, false);
    else if (node->traits & OP_ATOMIC && is_local(root->type->storage))
        report(search, node, "an atomic operation needs groupshared memory or a writable resource", false);
    else if (is_texel && root->type->storage != SpvStorageClassUniformConstant)
        report(search, node, unknown_resource, true);
}

static void check_texel_offset(Search *search, const IrNode *node)
{
    uint32_t mask = 0, offset = ir_find_texel_offset(node, &mask);
    bool gathers = node->op == SpvOpImageGather || node->op == SpvOpImageDrefGather ||
                   node->op == SpvOpImageSparseGather || node->op == SpvOpImageSparseDrefGather;
    bool may_vary = gathers && offset && node->operands[mask] & SpvImageOperandsOffsetMask;
    const IrNode *value = offset && !may_vary ? ir_operand(search->module, node, offset) : NULL;
    if (value && (!(value->traits & OP_MODULE) || value->op == SpvOpUndef))
        report(search, node, "a texel offset must be known at compile time; a loop around it may need [unroll]", true);
}

static bool holds_resource(const IrModule *module, const IrNode *node)
{
    const IrType *type = node->op == SpvOpCompositeConstruct ? node->type : NULL;
    if (node->op == SpvOpVariable)
        type = node->type->element;
    else if (node->op == SpvOpStore)
        type = ir_operand(module, node, 1)->type;
    return type && type->holds & IR_HOLDS_RESOURCE;
}

static void check_node(void *state, IrNode *node)
{
    Search *search = state;
    if (!search->holder && holds_resource(search->module, node))
        search->holder = node;
    if (node->op == SpvOpLoad || node->op == SpvOpStore || node->op == SpvOpImageTexelPointer ||
        node->op == SpvOpArrayLength || node->traits & OP_ATOMIC)
        check_memory_access(search, node);
    else if (node->traits & OP_IMAGE)
        check_texel_offset(search, node);
    else if (node->op == IR_OP_ATTRIBUTE)
        report(search, node, "this attribute must be an input of the pixel shader", true);
    else if (node->op == IR_OP_REFUSAL)
        report(search, node, ir_node(search->module, node->detail)->name, true);
    else if (node->op == IR_OP_WIDE_VIEW && ir_pointer_root(search->module, node->operands[0])->op != IR_OP_GLOBAL)
        report(search, node, unknown_resource, true);
    else if (node->op == SpvOpFunctionCall)
        check_call(search, node);

    bool chooses = node->op == SpvOpPhi || node->op == SpvOpSelect || node->op == SpvOpFunctionCall ||
                   node->op == SpvOpCompositeExtract;
    if (chooses && node->type->holds & IR_HOLDS_RESOURCE)
        report(search, node, unknown_resource, false);
}

static void check_function(Search *search, const IrFunction *function)
{
    bool has_resources = function->node->type->holds & IR_HOLDS_RESOURCE;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        has_resources |= !can_be_passed(function->parameters[i]->type);
    ir_walk(search->module, function->body, check_node, search);
    /* A holder leaves no other trace if nothing reads it, but explains least, so it comes last. */
    if (search->holder)
        report(search, search->holder, unknown_resource, false);
    /* An exported function may take resources as they are: whoever links it inlines it. */
    if (has_resources && !(function->flags & IR_FUNCTION_EXPORT))
        report(search, function->node, "a function that takes or returns a resource must be inlined", false);
}

Illegality passes_find_illegal_in(IrModule *module, const IrFunction *function)
{
    Search search = {.module = module};
    check_function(&search, function);
    return search.found;
}

Illegality passes_find_illegal(IrModule *module)
{
    Search search = {.module = module};
    IrFunctions functions = ir_reachable_functions(module);
    FOR_ARRAY (i, &functions)
        check_function(&search, functions.items[i]);
    return search.found;
}
