/* Inlining. Every call is replaced by the callee's body, but for those to [noinline] functions that are legal as they
 * are. Sizes are added up first, so a program that would grow too large fails at once. A function's last instance takes
 * its body rather than a copy.
 *
 * Needs: no phis yet, and no recursion. Cost: linear in the result.
 */
#include "codegen/passes/passes.h"

typedef struct Callee {
    uint64_t size; /* with everything inlined */
    uint64_t instances;
    bool stays_called, has_one_exit;
} Callee;

typedef struct Inliner {
    IrModule *module;
    Callee *callees; /* by function index */
    Callee *current;
    IrValue killer;
    bool has_kept_call; /* in the function that is being expanded */
} Inliner;

static IrFunction *called(const Inliner *inliner, const IrNode *call)
{
    return ir_operand(inliner->module, call, 0)->function;
}

static void survey_call(Inliner *inliner, Callee *caller, const IrNode *node)
{
    Callee *callee = &inliner->callees[called(inliner, node)->index];
    caller->size += callee->stays_called ? 0 : callee->size;
    if (caller->size > GROWTH_LIMIT)
        diag_fatal(inliner->module->context, node->location,
                   "inlining this call makes the shader larger than the limit of %d instructions", GROWTH_LIMIT);
    for (uint32_t i = 1; i < node->count; i++) {
        const IrNode *argument = ir_operand(inliner->module, node, i);
        if (argument->type->kind == IR_POINTER && argument->op != SpvOpVariable)
            callee->stays_called = false;
    }
}

static void add_inlined_size(void *state, IrNode *node)
{
    Inliner *inliner = state;
    uint64_t size =
        node->op == SpvOpFunctionCall ? inliner->callees[called(inliner, node)->index].size : node->op != IR_OP_NOTE;
    inliner->current->size = MINIMUM(inliner->current->size + size, UINT32_MAX);
}

uint32_t passes_inlined_size(IrModule *module)
{
    Inliner inliner = {.module = module, .callees = ARENA_ARRAY(module->arena, Callee, module->functions.count)};
    IrFunctions functions = ir_reachable_functions(module);
    uint64_t largest = 0;
    FOR_ARRAY (i, &functions) {
        inliner.current = &inliner.callees[functions.items[i]->index];
        ir_walk(module, functions.items[i]->body, add_inlined_size, &inliner);
        largest = MAXIMUM(largest, inliner.current->size);
    }
    return (uint32_t)largest;
}

static bool has_static_resources(const IrModule *module)
{
    FOR_ARRAY (i, &module->globals) {
        const IrType *type = module->globals.items[i]->type;
        if (type->kind == IR_POINTER && type->storage == SpvStorageClassPrivate &&
            type->element->holds & IR_HOLDS_RESOURCE)
            return true;
    }
    return false;
}

static bool is_kept(const Inliner *inliner, const IrFunction *function)
{
    return function->is_entry_point || function->flags & IR_FUNCTION_EXPORT ||
           inliner->callees[function->index].stays_called;
}

static void survey(Inliner *inliner, IrFunctions functions)
{
    IrModule *module = inliner->module;
    bool may_keep_calls = !module->needs_passes && !has_static_resources(module);
    FOR_ARRAY (i, &functions) {
        IrFunction *function = functions.items[i];
        Callee *caller = &inliner->callees[function->index];
        caller->size = function->size;
        caller->stays_called = function->flags & IR_FUNCTION_NO_INLINE && may_keep_calls &&
                               !passes_find_illegal_in(module, function).message;
        passes_merge_continues(module, function);
        FOR_ARRAY (j, &function->calls)
            survey_call(inliner, caller, function->calls.items[j]);
    }
    uint64_t total = 0;
    for (uint32_t i = functions.count; i-- > 0;) {
        Callee *caller = &inliner->callees[functions.items[i]->index];
        if (is_kept(inliner, functions.items[i])) {
            caller->instances++;
            total += caller->size;
        }
        if (total > (uint64_t)GROWTH_LIMIT * 2)
            diag_fatal(module->context, functions.items[i]->node->location,
                       "inlining makes the library larger than the limit of %d instructions", GROWTH_LIMIT * 2);
        const IrNodes *calls = &functions.items[i]->calls;
        FOR_ARRAY (j, calls) {
            Callee *callee = &inliner->callees[called(inliner, calls->items[j])->index];
            callee->instances += callee->stays_called ? 0 : caller->instances;
        }
    }
}

/* A loop's continuing part must reach its end, so a discard there hides in a function of its own. */
static IrNode *hidden_kill(Inliner *inliner, const IrNode *kill)
{
    IrModule *module = inliner->module;
    inliner->has_kept_call = true;
    if (!inliner->killer) {
        inliner->killer = ir_function(module, "discard", NULL, NULL, 0, IR_FUNCTION_NO_INLINE, kill->location);
        ir_node(module, inliner->killer)->function->body =
            ir_node_create(module, SpvOpKill, NULL, NULL, 0, kill->location);
    }
    return ir_node_create(module, SpvOpFunctionCall, ir_type_simple(module, IR_VOID), &inliner->killer, 1,
                          kill->location);
}

static IrNode **expand_list(Inliner *inliner, IrNode **link, bool is_continuing);

typedef struct Frame {
    IrModule *module;
    Location call;
} Frame;

static void move_into_frame(void *state, IrNode *node)
{
    const Frame *frame = state;
    const IrSite *site = ir_site_at(frame->module, node->location);
    if (site)
        node->location = ir_site(frame->module, site->position, site->scope, frame->call);
}

static IrNode *instantiate(Inliner *inliner, const IrNode *call, bool keeps_returns)
{
    IrFunction *function = called(inliner, call);
    Callee *callee = &inliner->callees[function->index];
    if (!keeps_returns && !callee->has_one_exit) {
        passes_merge_returns(inliner->module, function);
        callee->has_one_exit = true;
    }
    for (uint32_t i = 0; i < function->parameter_count; i++)
        function->parameters[i]->replacement = call->operands[i + 1];
    if (--callee->instances)
        return ir_clone(inliner->module, function->body);
    IrNode *body = function->body;
    function->body = NULL;
    return body;
}

/* Puts the callee's body in place of the call at `link`, and returns the link after it. */
static IrNode **expand_call(Inliner *inliner, IrNode **link, bool is_continuing)
{
    IrModule *module = inliner->module;
    IrNode *call = *link, *rest = call->next;
    /* When the caller returns next, the callee's returns can serve as they are. */
    const IrNode *next = ir_skip_notes(rest);
    bool is_tail = next && next->op == SpvOpReturn && call->type->kind == IR_VOID;
    *link = instantiate(inliner, call, is_tail);
    if (module->debug)
        ir_walk(module, *link, move_into_frame, &(Frame){module, call->location});
    if (is_tail)
        return expand_list(inliner, link, is_continuing);
    IrNode **last = link;
    while ((*last)->next)
        last = &(*last)->next;
    IrNode *exit = *last;
    bool returns = exit->op == SpvOpReturn || exit->op == SpvOpReturnValue;
    if (returns)
        *last = NULL;
    link = expand_list(inliner, link, is_continuing);
    call->replacement =
        exit->op == SpvOpReturnValue ? ir_resolve(module, exit->operands[0]) : ir_undefined(module, call->type);
    *link = rest;
    return link;
}

/* Returns the link that ends the list. */
static IrNode **expand_list(Inliner *inliner, IrNode **link, bool is_continuing)
{
    for (IrNode *node; (node = *link) != NULL;) {
        context_check_stack(inliner->module->context, node->location);
        node->replacement = 0;
        ir_resolve_operands(inliner->module, node);
        if (node->op == SpvOpFunctionCall && !inliner->callees[called(inliner, node)->index].stays_called) {
            link = expand_call(inliner, link, is_continuing);
            continue;
        }
        inliner->has_kept_call |= node->op == SpvOpFunctionCall;
        if (node->traits & OP_CONSTRUCT) {
            expand_list(inliner, &node->regions[0], is_continuing);
            expand_list(inliner, &node->regions[1], is_continuing || node->op == IR_OP_LOOP);
        } else if (node->op == IR_OP_NOTE) {
            ir_resolve_note(inliner->module, node);
        } else if (is_continuing && node->op == SpvOpUnreachable) {
            *link = node->next;
            continue;
        } else if (is_continuing && node->op == SpvOpKill) {
            *link = node->next;
            link = ir_insert(link, hidden_kill(inliner, node));
            continue;
        }
        link = &node->next;
    }
    return link;
}

void passes_inline(IrModule *module)
{
    Inliner inliner = {.module = module, .callees = ARENA_ARRAY(module->arena, Callee, module->functions.count)};
    IrFunctions functions = ir_reachable_functions(module);
    survey(&inliner, functions);
    for (uint32_t i = functions.count; i-- > 0;) {
        IrFunction *function = functions.items[i];
        if (!is_kept(&inliner, function))
            continue;
        for (uint32_t j = 0; j < function->parameter_count; j++)
            function->parameters[j]->replacement = 0;
        inliner.has_kept_call = false;
        expand_list(&inliner, &function->body, false);
        function->may_call = inliner.has_kept_call;
    }
    module->is_inlined = true;
}
