/* Turns the static variables of an entry point that calls nothing into its local variables.
 *
 * Needs: inlining done. Leaves: access chains with the old storage class, which the simplifier corrects. Cost: linear.
 */
#include "codegen/passes/passes.h"

typedef struct Statics {
    IrModule *module;
    IrNodes users;
    bool has_calls;
} Statics;

static bool is_static(const IrModule *module, IrValue value)
{
    const IrNode *node = IR_IS_LITERAL(value) ? NULL : ir_node(module, value);
    return node && node->op == IR_OP_GLOBAL && node->type->storage == SpvStorageClassPrivate &&
           !node->global->initializer;
}

static void find_user(void *state, IrNode *node)
{
    Statics *statics = state;
    statics->has_calls |= node->op == SpvOpFunctionCall;
    for (uint32_t i = 0; i < node->count; i++) {
        if (is_static(statics->module, node->operands[i]))
            ARRAY_PUSH(statics->module->arena, &statics->users, node);
    }
}

static bool has_statics(const IrModule *module)
{
    FOR_ARRAY (i, &module->globals) {
        if (is_static(module, module->globals.items[i]->id))
            return true;
    }
    return false;
}

static IrValue local_for(IrModule *module, IrFunction *function, WordMap *locals, const IrNode *global)
{
    WordMapValue *entry = word_map_entry(module->arena, locals, &global->id, 1);
    if (!entry->number) {
        const IrType *type = ir_type_pointer(module, SpvStorageClassFunction, global->type->element);
        IrNode *local = ir_node_create(module, SpvOpVariable, type, NULL, 0, global->location);
        local->name = global->global->name;
        ir_insert(&function->body, local);
        entry->number = local->id;
    }
    return entry->number;
}

void passes_localize_statics(IrModule *module, IrFunction *function)
{
    if (!function->is_entry_point || !has_statics(module))
        return;
    Statics statics = {.module = module};
    ir_walk(module, function->body, find_user, &statics);
    WordMap locals = {0};
    for (uint32_t i = 0; !statics.has_calls && i < statics.users.count; i++) {
        IrNode *user = statics.users.items[i];
        for (uint32_t j = 0; j < user->count; j++) {
            if (is_static(module, user->operands[j]))
                user->operands[j] = local_for(module, function, &locals, ir_operand(module, user, j));
        }
    }
}
