/* Outside a pixel shader, neighbouring threads of the group stand in for a quad. That takes an execution mode and a
 * feature that many devices lack, so only an entry point that still has a derivative or a quad operation asks for it.
 *
 * Needs: nothing. Changes: the execution modes. Cost: linear.
 */
#include "codegen/passes/host.h"

typedef struct Search {
    IrModule *module;
    bool *is_seen; /* by function index; entry points share no functions */
    const IrNode *derivative;
    bool has_quad_operation;
} Search;

static void search_function(Search *search, const IrFunction *function);

static void search_node(void *state, IrNode *node)
{
    Search *search = state;
    if (node->traits & OP_DERIVATIVE && !search->derivative)
        search->derivative = node;
    else if (node->op == SpvOpFunctionCall)
        search_function(search, ir_operand(search->module, node, 0)->function);
    search->has_quad_operation |= node->op == SpvOpGroupNonUniformQuadSwap ||
                                  node->op == SpvOpGroupNonUniformQuadBroadcast || node->op == SPV_OP_QUAD_ALL ||
                                  node->op == SPV_OP_QUAD_ANY;
}

static void search_function(Search *search, const IrFunction *function)
{
    if (search->is_seen[function->index])
        return;
    search->is_seen[function->index] = true;
    ir_walk(search->module, function->body, search_node, search);
}

const IrNode *passes_find_mode(const IrModule *module, IrValue function, SpvExecutionMode mode)
{
    FOR_ARRAY (i, &module->modes) {
        const IrNode *node = module->modes.items[i];
        if (node->operands[0] == function && node->operands[1] == IR_LITERAL(mode))
            return node;
    }
    return NULL;
}

/* Without a mode a quad is four threads in a row, which is wrong only in a group that is wide and high. Other groups
 * get the mode only if its extension is named. */
static bool wants_mode_for_quads(const Options *options, uint32_t width, uint32_t height)
{
    bool is_wanted = width > 2 && height > 1;
    FOR_ARRAY (i, &options->extensions)
        is_wanted |= strstr(options->extensions.items[i], "compute_shader_derivatives") != NULL;
    return is_wanted;
}

/* Returns why the entry point can have no derivatives, or NULL. */
static const char *form_quads(const Search *search, const IrEntryPoint *entry)
{
    IrModule *module = search->module;
    const IrNode *size = passes_find_mode(module, entry->function, SpvExecutionModeLocalSize);
    if (!size)
        return "this needs derivatives, which only pixel, compute, mesh and amplification shaders have";
    if (passes_find_mode(module, entry->function, SpvExecutionModeDerivativeGroupQuadsNV) ||
        passes_find_mode(module, entry->function, SpvExecutionModeDerivativeGroupLinearNV))
        return NULL;
    uint32_t width = IR_LITERAL_WORD(size->operands[2]), height = IR_LITERAL_WORD(size->operands[3]);
    bool is_square = width % 2 == 0 && height % 2 == 0;
    bool is_row = width % 4 == 0 && height == 1 && IR_LITERAL_WORD(size->operands[4]) == 1;
    if (!is_square && !is_row)
        return "this needs derivatives, so 'numthreads' must have an even width and height, or be one row of a "
               "multiple of 4";
    if (search->derivative || wants_mode_for_quads(module->context->options, width, height))
        ir_execution_mode(module, entry->function,
                          is_square ? SpvExecutionModeDerivativeGroupQuadsNV : SpvExecutionModeDerivativeGroupLinearNV,
                          NULL, 0);
    return NULL;
}

Illegality passes_form_quads(IrModule *module)
{
    bool *is_seen = ARENA_ARRAY(module->arena, bool, module->functions.count);
    FOR_ARRAY (i, &module->entry_points) {
        const IrEntryPoint *entry = &module->entry_points.items[i];
        Search search = {.module = module, .is_seen = is_seen};
        if (entry->model != SpvExecutionModelFragment)
            search_function(&search, ir_node(module, entry->function)->function);
        const char *problem = search.derivative || search.has_quad_operation ? form_quads(&search, entry) : NULL;
        if (problem && search.derivative)
            return (Illegality){
                .message = problem, .location = search.derivative->location, .is_beyond_spirv_opt = true};
    }
    return (Illegality){0};
}
