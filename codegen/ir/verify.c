/* Checks the invariants of module.h that SPIR-V's validator would report only far from their cause. */
#include "codegen/ir/module.h"

typedef struct Verifier {
    IrModule *module;
    const char *after;
    bool *is_defined; /* by value */
    const IrFunction *function;
} Verifier;

static void require(const Verifier *verifier, bool holds, const IrNode *node, const char *rule)
{
    if (!holds)
        diag_fatal(verifier->module->context, node->location, "this is a bug in hlslc: after '%s', %%%u %s",
                   verifier->after, node->id, rule);
}

static void verify_list(Verifier *verifier, const IrNode *list, bool can_break, bool can_continue)
{
    for (const IrNode *node = list, *previous = NULL; node; previous = node, node = node->next) {
        require(verifier, !verifier->is_defined[node->id], node, "is linked twice");
        for (uint32_t i = 0; i < node->count; i++) {
            require(verifier, node->operands[i] != 0, node, "lacks an operand");
            IrValue operand = ir_resolve(verifier->module, node->operands[i]);
            require(verifier,
                    IR_IS_LITERAL(operand) || verifier->is_defined[operand] ||
                        ir_node(verifier->module, operand)->traits & OP_MODULE,
                    node, "uses a value that is not defined before it");
        }
        verifier->is_defined[node->id] = true;
        require(verifier, node->op != SpvOpFunctionCall || verifier->function->may_call, node,
                "is a call in a function that is marked as having none");
        require(verifier, node->op != IR_OP_BREAK || can_break, node, "has nothing to break out of");
        require(verifier, node->op != IR_OP_CONTINUE || can_continue, node, "has no loop to continue");
        require(verifier,
                node->op != SpvOpPhi || !previous || previous->op == SpvOpPhi || previous->traits & OP_CONSTRUCT, node,
                "is a phi where no paths meet");
        require(verifier,
                node->op != IR_OP_FEED || !node->next || node->next->op == IR_OP_FEED ||
                    node->next->traits & OP_TERMINATOR,
                node, "is a feed that does not end its path");
        for (int i = 0; node->traits & OP_CONSTRUCT && i < 2; i++) {
            context_check_stack(verifier->module->context, node->location);
            verify_list(verifier, node->regions[i], can_break || node->op != IR_OP_IF,
                        can_continue || node->op == IR_OP_LOOP);
        }
    }
}

void ir_verify(IrModule *module, const char *after)
{
    Verifier verifier = {module, after, ARENA_ARRAY(module->arena, bool, module->nodes.count), NULL};
    IrFunctions functions = ir_reachable_functions(module);
    FOR_ARRAY (i, &functions) {
        const IrFunction *function = verifier.function = functions.items[i];
        for (uint32_t j = 0; j < function->parameter_count; j++)
            verifier.is_defined[function->parameters[j]->id] = true;
        require(&verifier, ir_is_terminated(function->body), function->node, "is a function that does not end");
        verify_list(&verifier, function->body, false, false);
    }
}
