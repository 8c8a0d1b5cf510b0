/* Vulkan has no phi or select of resources. Where one is left, two integers take its place: a tag that names the
 * global, and the index into it. Each instruction that uses the resource is then repeated for every global that can
 * arrive, in a switch on the tag. One that takes derivatives cannot go under a branch, so there all the copies run and
 * the tag selects a result.
 *
 * Needs: dead code gone. Leaves: the old choices, dead, and stale types, so the simplifier must follow.
 * Cost: for each such use, the choices that lead to it.
 */
#include "codegen/passes/passes.h"

enum { TAG, INDEX, NUMBER_COUNT };

/* Found by the `scratch` of a phi or a select. */
typedef struct Choice {
    IrNode *numbers[NUMBER_COUNT];
    Words inputs;
    uint32_t stamp;
} Choice;

typedef struct Chooser {
    IrModule *module;
    const IrType *word;
    ARRAY(Choice) choices;
    IrNodes nodes; /* the choices and their feeds */
    uint32_t stamp;
    bool has_unknown_input;
} Chooser;

/* One of the globals that a choice may stand for, and the instruction that is being repeated for it. */
typedef struct Arm {
    Chooser *chooser;
    const IrNode *choice, *user;
    IrNode **link;
} Arm;

static bool is_resource(const IrNode *node)
{
    return node->type && node->type->holds & IR_HOLDS_RESOURCE && !ir_is_aggregate(node->type);
}

static bool is_choice(const IrNode *node)
{
    return (node->op == SpvOpPhi || node->op == SpvOpSelect) && is_resource(node);
}

static Choice *choice_of(const Chooser *chooser, const IrNode *node)
{
    return &chooser->choices.items[node->scratch];
}

/* The pointer to the descriptor from which a resource comes. */
static IrNode *descriptor_of(const IrModule *module, IrValue resource)
{
    IrNode *node = ir_node(module, resource);
    while (node->op == SpvOpLoad || node->op == SpvOpImage)
        node = ir_operand(module, node, 0);
    return node;
}

/* 0 if the resource is not a global or an element of one. */
static IrValue global_of(const IrModule *module, IrValue resource)
{
    const IrNode *node = descriptor_of(module, resource);
    if (node->op == SpvOpAccessChain)
        node = ir_operand(module, node, 0);
    return node->op == IR_OP_GLOBAL && node->type->storage != SpvStorageClassPrivate ? node->id : 0;
}

/* ---- Choices become numbers ---- */

static uint32_t first_input(const IrNode *node)
{
    return node->op == SpvOpSelect ? 1 : 0;
}

static void find_choice(void *state, IrNode *node)
{
    Chooser *chooser = state;
    IrModule *module = chooser->module;
    if (is_choice(node)) {
        node->scratch = chooser->choices.count;
        ARRAY_PUSH(module->arena, &chooser->choices, (Choice){0});
    } else if (node->op != IR_OP_FEED || !is_choice(ir_node(module, node->detail))) {
        return;
    }
    ARRAY_PUSH(module->arena, &chooser->nodes, node);
    for (uint32_t i = first_input(node); i < node->count; i++) {
        const IrNode *input = ir_operand(module, node, i);
        chooser->has_unknown_input |= !is_choice(input) && input->op != SpvOpUndef && !global_of(module, input->id);
    }
}

static IrValue number_of(const Chooser *chooser, IrValue resource, int which)
{
    IrModule *module = chooser->module;
    const IrNode *node = ir_node(module, resource);
    if (is_choice(node))
        return choice_of(chooser, node)->numbers[which]->id;
    if (which == TAG)
        return ir_constant_uint(module, global_of(module, resource));
    IrNode *access = descriptor_of(module, resource);
    if (access->op != SpvOpAccessChain)
        return ir_constant_uint(module, 0);
    IrNode *index = ir_node_create(module, SpvOpBitcast, chooser->word, &access->operands[1], 1, access->location);
    ir_insert(&access->next, index);
    return index->id;
}

static IrNode *add_twin(const Chooser *chooser, IrNode *node)
{
    const IrType *type = node->type ? chooser->word : NULL;
    IrNode *twin = ir_node_create(chooser->module, node->op, type, node->operands, node->count, node->location);
    twin->detail = node->op == SpvOpPhi ? twin->id : 0;
    ir_insert(&node->next, twin);
    return twin;
}

static void connect_numbers(const Chooser *chooser, IrNode *node)
{
    bool is_feed = node->op == IR_OP_FEED;
    Choice *choice = choice_of(chooser, is_feed ? ir_node(chooser->module, node->detail) : node);
    for (int which = 0; which < NUMBER_COUNT; which++) {
        IrNode *twin = is_feed ? add_twin(chooser, node) : choice->numbers[which];
        if (is_feed)
            twin->detail = choice->numbers[which]->id;
        for (uint32_t i = first_input(node); i < node->count; i++)
            twin->operands[i] = number_of(chooser, node->operands[i], which);
    }
    for (uint32_t i = first_input(node); i < node->count; i++)
        ARRAY_PUSH(chooser->module->arena, &choice->inputs, node->operands[i]);
}

/* ---- Uses are repeated ---- */

/* A resource from each global that can arrive at the choice. */
static Words find_candidates(Chooser *chooser, const IrNode *first)
{
    IrModule *module = chooser->module;
    Words work = {0}, candidates = {0};
    WordMap seen = {0};
    chooser->stamp++;
    ARRAY_PUSH(module->arena, &work, first->id);
    FOR_ARRAY (i, &work) {
        const IrNode *node = ir_node(module, work.items[i]);
        IrValue global = global_of(module, node->id);
        if (global && !word_map_entry(module->arena, &seen, &global, 1)->number++)
            ARRAY_PUSH(module->arena, &candidates, node->id);
        Choice *choice = is_choice(node) ? choice_of(chooser, node) : NULL;
        if (!choice || choice->stamp == chooser->stamp)
            continue;
        choice->stamp = chooser->stamp;
        FOR_ARRAY (j, &choice->inputs)
            ARRAY_PUSH(module->arena, &work, choice->inputs.items[j]);
    }
    return candidates;
}

/* A choice from which one of the instruction's resources or pointers comes, or NULL. */
static const IrNode *choice_behind(const IrModule *module, const IrNode *node)
{
    for (uint32_t i = 0; i < node->count; i++) {
        const IrNode *operand = IR_IS_LITERAL(node->operands[i]) ? NULL : ir_operand(module, node, i);
        if (!operand || !is_resource(operand))
            continue;
        const IrNode *choice = is_choice(operand) ? operand : choice_behind(module, operand);
        if (choice)
            return choice;
    }
    return NULL;
}

static IrNode *add(Arm *arm, uint32_t op, const IrType *type, const IrValue *operands, size_t count)
{
    IrNode *node = ir_node_create(arm->chooser->module, op, type, operands, count, arm->user->location);
    arm->link = ir_insert(arm->link, node);
    return node;
}

static IrValue with_index(Arm *arm, IrValue candidate, IrValue index)
{
    const IrNode *node = ir_node(arm->chooser->module, candidate);
    if (node->op == IR_OP_GLOBAL)
        return candidate;
    return add(arm, node->op, node->type, (const IrValue[]){with_index(arm, node->operands[0], index), index},
               node->count)
        ->id;
}

/* Copies the instruction, and those that lead to it from the choice, with `resource` in the choice's place. */
static IrValue repeat(Arm *arm, const IrNode *node, IrValue resource)
{
    IrModule *module = arm->chooser->module;
    IrNode *copy = ir_node_create(module, node->op, node->type, node->operands, node->count, node->location);
    copy->flags = node->flags;
    copy->detail = node->detail;
    for (uint32_t i = 0; i < node->count; i++) {
        const IrNode *operand = IR_IS_LITERAL(node->operands[i]) ? NULL : ir_operand(module, node, i);
        if (operand == arm->choice)
            copy->operands[i] = resource;
        else if (operand && is_resource(operand) && !is_choice(operand) && choice_behind(module, operand))
            copy->operands[i] = repeat(arm, operand, resource);
    }
    arm->link = ir_insert(arm->link, copy);
    return copy->id;
}

static IrValue tag_of(const Arm *arm, IrValue resource)
{
    return number_of(arm->chooser, resource, TAG);
}

static IrValue repeat_in_line(Arm *arm, Words candidates)
{
    Chooser *chooser = arm->chooser;
    const IrType *boolean = ir_type_simple(chooser->module, IR_BOOL);
    IrValue tag = tag_of(arm, arm->choice->id), chosen_index = number_of(chooser, arm->choice->id, INDEX), result = 0;
    FOR_ARRAY (i, &candidates) {
        IrValue matches = add(arm, SpvOpIEqual, boolean, IR_LIST(tag, tag_of(arm, candidates.items[i])))->id;
        IrValue index = chosen_index, zero = ir_constant_uint(chooser->module, 0);
        if (candidates.count > 1)
            index = add(arm, SpvOpSelect, chooser->word, IR_LIST(matches, index, zero))->id;
        IrValue value = repeat(arm, arm->user, with_index(arm, candidates.items[i], index));
        result = result ? add(arm, SpvOpSelect, arm->user->type, IR_LIST(matches, value, result))->id : value;
    }
    return result;
}

static IrValue repeat_in_switch(Arm *arm, Words candidates)
{
    IrModule *module = arm->chooser->module;
    const IrType *type = arm->user->type;
    IrValue index = number_of(arm->chooser, arm->choice->id, INDEX), result = 0;
    if (type)
        result = add(arm, SpvOpVariable, ir_type_pointer(module, SpvStorageClassFunction, type), NULL, 0)->id;
    Arm cases = *arm, body = *arm;
    cases.link = &add(arm, IR_OP_SWITCH, NULL, IR_LIST(tag_of(arm, arm->choice->id)))->regions[0];
    FOR_ARRAY (i, &candidates) {
        IrNode *label = add(&cases, IR_OP_CASE, NULL, NULL, 0);
        label->detail = i ? tag_of(arm, candidates.items[i]) : 0;
        body.link = &label->regions[0];
        IrValue value = repeat(&body, arm->user, with_index(&body, candidates.items[i], index));
        if (type)
            add(&body, SpvOpStore, NULL, IR_LIST(result, value));
        add(&body, IR_OP_BREAK, NULL, NULL, 0);
    }
    return type ? add(arm, SpvOpLoad, type, &result, 1)->id : 0;
}

/* The copies take the user's place, and are looked at in turn: a texture and its sampler may both be chosen. */
static void repeat_uses(Chooser *chooser, IrNode **link)
{
    IrModule *module = chooser->module;
    for (IrNode *node; (node = *link) != NULL;) {
        context_check_stack(module->context, node->location);
        bool passes_it_on = node->op == IR_OP_FEED || node->traits & OP_TERMINATOR ||
                            (node->type && node->type->holds & IR_HOLDS_RESOURCE);
        const IrNode *choice = passes_it_on ? NULL : choice_behind(module, node);
        Words candidates = choice ? find_candidates(chooser, choice) : (Words){0};
        if (candidates.count) {
            Arm arm = {chooser, choice, node, link};
            *link = node->next;
            bool is_in_line = candidates.count == 1 || node->traits & OP_DERIVATIVE;
            node->replacement = is_in_line ? repeat_in_line(&arm, candidates) : repeat_in_switch(&arm, candidates);
            continue;
        }
        for (int i = 0; node->traits & OP_CONSTRUCT && i < 2; i++)
            repeat_uses(chooser, &node->regions[i]);
        link = &node->next;
    }
}

bool passes_expand_resource_choices(IrModule *module, IrFunction *function)
{
    Chooser chooser = {.module = module, .word = ir_type_int(module, 32, false)};
    ir_walk(module, function->body, find_choice, &chooser);
    if (!chooser.choices.count || chooser.has_unknown_input)
        return false;
    FOR_ARRAY (i, &chooser.nodes) {
        IrNode *node = chooser.nodes.items[i];
        for (int which = 0; is_choice(node) && which < NUMBER_COUNT; which++)
            choice_of(&chooser, node)->numbers[which] = add_twin(&chooser, node);
    }
    FOR_ARRAY (i, &chooser.nodes)
        connect_numbers(&chooser, chooser.nodes.items[i]);
    repeat_uses(&chooser, &function->body);
    return true;
}
