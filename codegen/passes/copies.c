/* Forwards array copies. A local variable that is written once, whole, and then only read is replaced by what it
 * copies: a constant table, memory that never changes, or another local that does not change while the copy is in use.
 *
 * Needs: dead code gone. Leaves: access chains with old types, so the simplifier must follow. Cost: linear.
 */
#include "codegen/passes/simplifier.h"

/* What is known of a variable, found by its `scratch`. */
typedef struct Copy {
    IrNode *variable;
    IrNode *store; /* the first */
    uint32_t writes;
    uint32_t region, loop;  /* of the store */
    uint32_t source;        /* the local that it copies, or 0 */
    uint32_t source_writes; /* when that was loaded */
    bool is_read_elsewhere; /* than under the store */
    bool is_read, is_read_in_other_loop, is_stale;
} Copy;

typedef struct Survey {
    IrModule *module;
    ARRAY(Copy) copies;
    IrNodes stores; /* each variable's first, in order */
    ARRAY(bool) is_open;
    WordMap tables;
    bool has_changed;
} Survey;

static Copy *copy_at(const Survey *survey, IrValue pointer)
{
    const IrNode *root = IR_IS_LITERAL(pointer) ? NULL : ir_pointer_root(survey->module, pointer);
    return root && root->op == SpvOpVariable ? &survey->copies.items[root->scratch] : NULL;
}

static const IrNode *source_load(const IrModule *module, IrValue value)
{
    const IrNode *node = ir_node(module, value);
    while (node->op == SpvOpCompositeExtract)
        node = ir_operand(module, node, 0);
    return node->op == SpvOpLoad && node->count == 1 ? node : NULL;
}

/* A load keeps in `scratch` how often its variable had been written, and in `scope` the loop that holds it. */
static void note_load(Survey *survey, IrNode *load, Copy *copy, uint32_t loop)
{
    load->scratch = copy->writes;
    load->scope = loop;
    copy->is_read_in_other_loop |= loop != copy->loop;
    copy->is_stale |= copy->source && survey->copies.items[copy->source].writes != copy->source_writes;
}

static void note_store(Survey *survey, IrNode *store, Copy *copy, uint32_t region, uint32_t loop)
{
    bool is_whole = store->operands[0] == copy->variable->id;
    /* A first store that is overwritten before anything could read it does not count. At the top level no jump
     * can skip the second. Statics, which begin as zeros, are often like this. */
    if (is_whole && copy->store && copy->writes == 1 && !copy->is_read && !region && !copy->region) {
        ir_turn_into_copy(survey->module, copy->store, copy->store->operands[1]);
        *copy = (Copy){.variable = copy->variable};
        survey->has_changed = true;
    }
    if (copy->writes++ || !is_whole)
        return;
    copy->store = store;
    copy->region = region;
    copy->loop = loop;
    ARRAY_PUSH(survey->module->arena, &survey->stores, store);
    const IrNode *load = source_load(survey->module, store->operands[1]);
    const Copy *source = load ? copy_at(survey, load->operands[0]) : NULL;
    if (source) {
        copy->source = source->variable->scratch;
        copy->source_writes = load->scratch;
        copy->is_read_in_other_loop = load->scope != loop;
    }
}

static void note_use(Survey *survey, IrNode *user, uint32_t operand, Copy *copy, uint32_t region, uint32_t loop)
{
    if (user->op == SpvOpLoad)
        note_load(survey, user, copy, loop);
    else if (user->op == SpvOpStore && operand == 0)
        note_store(survey, user, copy, region, loop);
    else if (user->op != SpvOpAccessChain)
        copy->writes += 2; /* any number of times */
    if (user->op == SpvOpLoad || user->op == SpvOpAccessChain) {
        copy->is_read = true;
        copy->is_read_elsewhere |= !copy->store || !survey->is_open.items[copy->region];
    }
}

static void survey_list(Survey *survey, IrNode *list, uint32_t loop)
{
    uint32_t region = survey->is_open.count;
    ARRAY_PUSH(survey->module->arena, &survey->is_open, true);
    FOR_LIST (IrNode, node, list) {
        if (node->op == SpvOpVariable) {
            node->scratch = survey->copies.count;
            ARRAY_PUSH(survey->module->arena, &survey->copies, (Copy){.variable = node});
        }
        for (uint32_t i = 0; i < node->count; i++) {
            Copy *copy = copy_at(survey, node->operands[i]);
            if (copy)
                note_use(survey, node, i, copy, region, loop);
        }
        for (int i = 0; node->traits & OP_CONSTRUCT && i < 2; i++) {
            context_check_stack(survey->module->context, node->location);
            survey_list(survey, node->regions[i], node->op == IR_OP_LOOP ? node->id : loop);
        }
    }
    survey->is_open.items[region] = false;
}

static IrValue constant_table(Survey *survey, const IrNode *variable, IrValue constant)
{
    WordMapValue *table = word_map_entry(survey->module->arena, &survey->tables, &constant, 1);
    if (!table->number) {
        table->number = ir_global(survey->module, SpvStorageClassPrivate, variable->type->element, variable->name,
                                  IR_GLOBAL_READ_ONLY, variable->location);
        ir_node(survey->module, table->number)->global->initializer = constant;
    }
    return table->number;
}

/* The pointer from which a load, or a member of one, comes. New access chains go in at `*link`. */
static IrValue pointer_to(IrModule *module, IrValue value, IrNode ***link)
{
    const IrNode *node = ir_node(module, value);
    if (node->op == SpvOpLoad)
        return node->operands[0];
    IrValue base = pointer_to(module, node->operands[0], link);
    IrValue index = ir_constant_int(module, (int32_t)IR_LITERAL_WORD(node->operands[1]));
    IrNode *access = ir_node_create(module, SpvOpAccessChain, ir_access_type(module, base, index), IR_LIST(base, index),
                                    node->location);
    *link = ir_insert(*link, access);
    return access->id;
}

static bool source_is_steady(const Survey *survey, const Copy *copy, const IrNode *load)
{
    if (!copy->source)
        return ir_is_read_only(survey->module, load->operands[0]);
    const Copy *source = &survey->copies.items[copy->source];
    return !source->variable->replacement && !copy->is_stale &&
           (!copy->is_read_in_other_loop || source->writes == copy->source_writes);
}

static IrValue find_original(Survey *survey, const Copy *copy)
{
    IrValue value = copy->store->operands[1];
    if (ir_is_constant(survey->module, value) && !(copy->variable->type->element->holds & IR_HOLDS_RESOURCE))
        return constant_table(survey, copy->variable, value);
    const IrNode *load = source_load(survey->module, value);
    if (!load || copy->is_read_elsewhere || !source_is_steady(survey, copy, load))
        return 0;
    IrNode **link = &copy->store->next;
    return pointer_to(survey->module, value, &link);
}

/* Only a constant is sure to equal the copy for as long as the variable can be seen. */
static void renew_note(void *module, IrNode *node)
{
    const IrNode *root = ir_notes_pointer(node) ? ir_pointer_root(module, node->detail) : NULL;
    if (!root || !root->replacement)
        return;
    const IrNode *original = ir_node(module, root->replacement);
    node->detail = root->id == node->detail && original->op == IR_OP_GLOBAL ? original->global->initializer : 0;
    node->operands[NOTE_IS_POINTER] = IR_LITERAL(false);
}

bool passes_forward_copies(Simplifier *simplifier, IrFunction *function)
{
    if (!simplifier->has_arrays || ir_keeps_variables(simplifier->module))
        return false;
    Survey survey = {.module = simplifier->module};
    ARRAY_PUSH(simplifier->arena, &survey.copies, (Copy){0});
    survey_list(&survey, function->body, 0);
    FOR_ARRAY (i, &survey.stores) {
        const IrNode *store = survey.stores.items[i];
        const Copy *copy = store->op == SpvOpStore ? copy_at(&survey, store->operands[0]) : NULL;
        IrValue original = copy && copy->writes == 1 ? find_original(&survey, copy) : 0;
        if (!original)
            continue;
        ir_turn_into_copy(survey.module, copy->store, copy->store->operands[1]);
        copy->variable->replacement = original;
        survey.has_changed = true;
    }
    if (survey.module->debug && survey.has_changed)
        ir_walk(survey.module, function->body, renew_note, survey.module);
    return survey.has_changed;
}
