/* Turns the static variables of an entry point that calls nothing into its local variables. One that inline SPIR-V
 * points into stays, since the shader's own pointer type names its storage class.
 *
 * Needs: inlining done. Leaves: access chains with the old storage class, which the simplifier corrects. Cost: linear.
 */
#include "codegen/passes/passes.h"

typedef struct Statics {
    IrModule *module;
    IrNodes users, notes;
    WordMap locals; /* by global; itself if it stays */
    bool has_calls;
} Statics;

static bool is_static(const IrModule *module, IrValue value)
{
    const IrNode *node = IR_IS_LITERAL(value) ? NULL : ir_node(module, value);
    return node && node->op == IR_OP_GLOBAL && node->type->storage == SpvStorageClassPrivate &&
           !node->global->initializer &&
           (!ir_keeps_variables(module) || node->type->element->holds & IR_HOLDS_RESOURCE);
}

static void find_user(void *state, IrNode *node)
{
    Statics *statics = state;
    statics->has_calls |= node->op == SpvOpFunctionCall;
    if (ir_notes_pointer(node))
        ARRAY_PUSH(statics->module->arena, &statics->notes, node);
    for (uint32_t i = 0; i < node->count; i++) {
        if (is_static(statics->module, node->operands[i]))
            ARRAY_PUSH(statics->module->arena, &statics->users, node);
        if (node->op == IR_OP_RAW && !IR_IS_LITERAL(node->operands[i])) {
            IrValue root = ir_pointer_root(statics->module, node->operands[i])->id;
            word_map_entry(statics->module->arena, &statics->locals, &root, 1)->number = root;
        }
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

static void add_note(IrModule *module, const IrFunction *function, IrNode *local)
{
    uint32_t variable = ir_add_variable(module, (IrVariable){local->name, local->type->element, local->location, 0, 0});
    Location site = ir_site(module, local->location, function->scope, 0);
    ir_insert(&local->next, ir_note_create(module, variable, local->id, true, site));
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
        if (module->debug && local->name)
            add_note(module, function, local);
    }
    return entry->number;
}

void passes_localize_statics(IrModule *module, IrFunction *function)
{
    if (!function->is_entry_point || !has_statics(module))
        return;
    Statics statics = {.module = module};
    ir_walk(module, function->body, find_user, &statics);
    for (uint32_t i = 0; !statics.has_calls && i < statics.users.count; i++) {
        IrNode *user = statics.users.items[i];
        for (uint32_t j = 0; j < user->count; j++) {
            if (is_static(module, user->operands[j]))
                user->operands[j] = local_for(module, function, &statics.locals, ir_operand(module, user, j));
        }
    }
    FOR_ARRAY (i, &statics.notes) {
        const WordMapValue *local = word_map_find(&statics.locals, &statics.notes.items[i]->detail, 1);
        if (local)
            statics.notes.items[i]->detail = local->number;
    }
}
