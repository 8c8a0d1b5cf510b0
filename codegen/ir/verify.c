/* Checks the invariants of module.h that SPIR-V's validator would report only far from their cause.
 *
 * The walk builds the dominator tree of a function's nodes, and keeps marked those that dominate the place it is at.
 * Where paths meet, it goes on from the last node that all of them passed.
 */
#include "codegen/ir/module.h"

#include <string.h>

typedef struct Definition {
    IrValue function;  /* once the walk has met it */
    IrValue dominator; /* the nearest */
    bool dominates;    /* the walk's place */
} Definition;

/* A place where paths meet. */
typedef struct Meeting {
    IrValue dominator; /* of the paths so far; 0 while there are none */
} Meeting;

typedef struct Verifier {
    IrModule *module;
    const char *after;
    Definition *definitions; /* by value */
    const IrFunction *function;
    IrValue last; /* the nearest dominator of the walk's place */
    bool is_reachable;
    Meeting *break_target, *continue_target;
} Verifier;

static void require(const Verifier *verifier, bool holds, const IrNode *node, const char *rule)
{
    if (!holds)
        diag_fatal(verifier->module->context, node->location, "this is a bug in hlslc: after '%s', %%%u %s",
                   verifier->after, node->id, rule);
}

static void define(Verifier *verifier, const IrNode *node)
{
    require(verifier, !verifier->definitions[node->id].function, node, "is linked twice");
    verifier->definitions[node->id] = (Definition){verifier->function->node->id, verifier->last, true};
    verifier->last = node->id;
}

/* The last node that dominates both the value and the walk's place. */
static IrValue shared_dominator(const Verifier *verifier, IrValue value)
{
    while (!verifier->definitions[value].dominates)
        value = verifier->definitions[value].dominator;
    return value;
}

static void arrive(const Verifier *verifier, Meeting *meeting)
{
    if (verifier->is_reachable)
        meeting->dominator = meeting->dominator ? shared_dominator(verifier, meeting->dominator) : verifier->last;
}

static void resume(Verifier *verifier, Meeting meeting)
{
    verifier->is_reachable = meeting.dominator != 0;
    if (!verifier->is_reachable)
        return;
    Definition *definitions = verifier->definitions;
    IrValue shared = shared_dominator(verifier, meeting.dominator);
    for (IrValue value = verifier->last; value != shared; value = definitions[value].dominator)
        definitions[value].dominates = false;
    for (IrValue value = meeting.dominator; value != shared; value = definitions[value].dominator)
        definitions[value].dominates = true;
    verifier->last = meeting.dominator;
}

static void verify_operands(const Verifier *verifier, const IrNode *node)
{
    for (uint32_t i = 0; i < node->count; i++) {
        require(verifier, node->operands[i] != 0, node, "lacks an operand");
        IrValue operand = ir_resolve(verifier->module, node->operands[i]);
        if (IR_IS_LITERAL(operand) || ir_node(verifier->module, operand)->traits & OP_MODULE)
            continue;
        const Definition *definition = &verifier->definitions[operand];
        require(verifier, definition->function != 0, node, "uses a value that is not defined before it");
        require(verifier, definition->function == verifier->function->node->id, node,
                "uses a value of another function");
        require(verifier, definition->dominates || !verifier->is_reachable, node,
                "uses a value that is not defined on every path to it");
    }
    require(verifier, ir_is_well_typed(verifier->module, verifier->function, node), node, "has mismatched types");
}

static void verify_position(const Verifier *verifier, const IrNode *node, const IrNode *previous)
{
    bool heads_code = !previous || previous->op == SpvOpPhi || previous->traits & OP_CONSTRUCT;
    bool ends_path = !node->next || node->next->op == IR_OP_FEED || node->next->traits & OP_TERMINATOR;
    require(verifier, node->op != SpvOpFunctionCall || verifier->function->may_call, node,
            "is a call in a function that is marked as having none");
    require(verifier, node->op != IR_OP_BREAK || verifier->break_target, node, "has nothing to break out of");
    require(verifier, node->op != IR_OP_CONTINUE || verifier->continue_target, node, "has no loop to continue");
    require(verifier, node->op != SpvOpPhi || heads_code, node, "is a phi where no paths meet");
    require(verifier, node->op != IR_OP_FEED || ends_path, node, "is a feed that does not end its path");
}

static void verify_construct(Verifier *verifier, const IrNode *node);

static void verify_list(Verifier *verifier, const IrNode *list)
{
    for (const IrNode *node = list, *previous = NULL; node; previous = node, node = node->next) {
        verify_operands(verifier, node);
        verify_position(verifier, node, previous);
        define(verifier, node);
        if (node->traits & OP_CONSTRUCT)
            verify_construct(verifier, node);
        if (node->op == IR_OP_BREAK || node->op == IR_OP_CONTINUE)
            arrive(verifier, node->op == IR_OP_BREAK ? verifier->break_target : verifier->continue_target);
        if (node->traits & OP_TERMINATOR)
            verifier->is_reachable = false;
    }
}

static void verify_region(Verifier *verifier, Meeting start, const IrNode *region, Meeting *end)
{
    resume(verifier, start);
    verify_list(verifier, region);
    arrive(verifier, end);
}

/* A path that repeats a loop, or falls into a case, has passed the construct's start. So it changes no dominator. */
static void verify_construct(Verifier *verifier, const IrNode *node)
{
    context_check_stack(verifier->module->context, node->location);
    Meeting *outer_break = verifier->break_target, *outer_continue = verifier->continue_target;
    Meeting start = {0}, continuing = {0}, end = {0};
    arrive(verifier, &start);
    if (node->op != IR_OP_IF)
        verifier->break_target = &end;
    if (node->op == IR_OP_IF) {
        verify_region(verifier, start, node->regions[0], &end);
        verify_region(verifier, start, node->regions[1], &end);
    } else if (node->op == IR_OP_LOOP) {
        verifier->continue_target = &continuing;
        verify_region(verifier, start, node->regions[0], &continuing);
        verify_region(verifier, continuing, node->regions[1], &start);
    } else if (node->op == IR_OP_SWITCH) {
        FOR_LIST (const IrNode, label, node->regions[0])
            verify_region(verifier, start, label->regions[0], label->next ? &start : &end);
    } else {
        verify_region(verifier, start, node->regions[0], &end);
    }
    verifier->break_target = outer_break;
    verifier->continue_target = outer_continue;
    resume(verifier, end);
}

void ir_verify(IrModule *module, const char *after)
{
    ARRAY_RESERVE(module->arena, &module->definitions, module->nodes.count);
    Definition *definitions = memset(module->definitions.items, 0, module->nodes.count * sizeof *definitions);
    IrFunctions functions = ir_reachable_functions(module);
    FOR_ARRAY (i, &functions) {
        const IrFunction *function = functions.items[i];
        Verifier verifier = {
            .module = module, .after = after, .definitions = definitions, .function = function, .is_reachable = true};
        define(&verifier, function->node);
        for (uint32_t j = 0; j < function->parameter_count; j++)
            define(&verifier, function->parameters[j]);
        require(&verifier, ir_is_terminated(function->body), function->node, "is a function that does not end");
        verify_list(&verifier, function->body);
    }
}
