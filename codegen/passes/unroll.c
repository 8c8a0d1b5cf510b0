/* Unrolling. The trip count of a loop marked [unroll] is found by running its counters, in constants, until one of its
 * exit tests holds. The loop then becomes a block of that many copies, which the simplifier folds as it walks them.
 *
 * DXC unrolls only plain counted loops, and leaves the rest to the driver with a hint. To keep to its code size, a
 * large loop of the other kind is spared too, unless the function turns out not to be legal that way.
 *
 * Needs: the loop in SSA form, so this happens from the second round on. Cost: linear in the result.
 */
#include "codegen/passes/simplifier.h"

enum { MOST_TRIPS = 1 << 16, EVALUATION_STEPS = 48, MOST_OPERANDS = 4, SMALL_RESULT = 160 };

/* A loop that stays is tried again in each of its copies and in each round. After this many evaluations in vain, only
 * short loops are. */
enum { MOST_WASTED = 1 << 23, MOST_TRIPS_AFTER_WASTE = 256 };

typedef struct Counter {
    IrNode *phi;
    IrValue fed, next;
} Counter;

typedef struct ExitTest {
    IrValue condition;
    bool leaves_when;
} ExitTest;

typedef struct Trial {
    IrModule *module;
    ARRAY(Counter) counters;
    ARRAY(ExitTest) tests;
    int steps;
    uint64_t evaluations;
} Trial;

/* One operand can settle `a && b` or `a || b`. */
static IrValue short_circuit(const Trial *trial, const IrNode *node, IrValue operand)
{
    uint64_t bits = 0;
    bool is_logical = node->op == SpvOpLogicalAnd || node->op == SpvOpLogicalOr;
    if (!is_logical || !operand || !ir_constant_bits(trial->module, operand, &bits))
        return 0;
    return bits == (node->op == SpvOpLogicalOr) ? operand : 0;
}

/* While a trial runs, each counter's `replacement` is its value in the current iteration. */
static IrValue evaluate(Trial *trial, IrValue value)
{
    value = ir_resolve(trial->module, value);
    if (IR_IS_LITERAL(value) || ir_is_constant(trial->module, value))
        return value;
    const IrNode *node = ir_node(trial->module, value);
    if (!(node->traits & OP_REPEATABLE) || node->count > MOST_OPERANDS || --trial->steps < 0)
        return 0;
    IrValue operands[MOST_OPERANDS] = {0};
    bool is_known = true;
    for (uint32_t i = 0; i < node->count; i++) {
        operands[i] = evaluate(trial, node->operands[i]);
        if (short_circuit(trial, node, operands[i]))
            return operands[i];
        is_known &= operands[i] != 0;
    }
    return is_known ? evaluate_instruction(trial->module, node, operands) : 0;
}

static IrValue evaluate_afresh(Trial *trial, IrValue value)
{
    trial->steps = EVALUATION_STEPS;
    trial->evaluations++;
    return value ? evaluate(trial, value) : 0;
}

/* The loop has no continue, so an arm that ends in a terminator leaves it. */
static void find_tests(Trial *trial, IrNode *list)
{
    FOR_LIST (IrNode, node, list) {
        for (int arm = 0; node->op == IR_OP_IF && arm < 2; arm++) {
            if (ir_is_terminated(node->regions[arm]))
                ARRAY_PUSH(trial->module->arena, &trial->tests, (ExitTest){node->operands[0], arm == 0});
        }
    }
}

static void find_counters(Trial *trial, IrNode *loop)
{
    WordMap fed = {0};
    FOR_LIST (const IrNode, node, loop->regions[1]) {
        if (node->op == IR_OP_FEED)
            word_map_entry(trial->module->arena, &fed, &node->detail, 1)->number = node->operands[0];
    }
    for (IrNode *phi = loop->regions[0]; phi && phi->op == SpvOpPhi; phi = phi->next) {
        IrValue start = ir_resolve(trial->module, phi->operands[0]);
        const WordMapValue *feed = word_map_find(&fed, &phi->detail, 1);
        if (feed && ir_is_constant(trial->module, start))
            ARRAY_PUSH(trial->module->arena, &trial->counters, (Counter){phi, feed->number, start});
    }
}

/* Returns how many iterations begin, or 0 if that is unknown. */
static uint32_t count_trips(Trial *trial, uint32_t most)
{
    for (uint32_t trips = 1; trips <= most; trips++) {
        bool has_moved = false, has_test = false;
        FOR_ARRAY (i, &trial->counters) {
            Counter *counter = &trial->counters.items[i];
            has_moved |= counter->phi->replacement != counter->next;
            counter->phi->replacement = counter->next;
        }
        FOR_ARRAY (i, &trial->tests) {
            IrValue result = evaluate_afresh(trial, trial->tests.items[i].condition);
            const IrNode *test = ir_node(trial->module, ir_resolve(trial->module, trial->tests.items[i].condition));
            if (result && ir_node(trial->module, result)->bits == trial->tests.items[i].leaves_when)
                return trips;
            has_test |= result || test->op == SpvOpLogicalAnd || test->op == SpvOpLogicalOr;
        }
        if (!has_moved || !has_test)
            return 0;
        FOR_ARRAY (i, &trial->counters) {
            Counter *counter = &trial->counters.items[i];
            counter->next = counter->next ? evaluate_afresh(trial, counter->fed) : 0;
        }
    }
    return 0;
}

static void note_irregularity(void *state, IrNode *node)
{
    bool *is_irregular = state;
    *is_irregular |= node->op == IR_OP_LOOP && node->detail != SpvLoopControlUnrollMask;
}

/* A plain loop has one exit, counts by adding, and holds no loop that will remain. */
static bool is_plain(const Trial *trial, IrNode *loop)
{
    bool is_irregular = loop->detail & IR_LOOP_HAD_CONTINUE, adds = false;
    uint32_t exits = 0;
    FOR_LIST (const IrNode, node, loop->regions[0]) {
        for (int arm = 0; node->op == IR_OP_IF && arm < 2; arm++)
            exits += blocks_has_jump(trial->module->context, node->regions[arm], IR_OP_BREAK);
    }
    FOR_ARRAY (i, &trial->counters) {
        const IrNode *step = ir_node(trial->module, trial->counters.items[i].fed);
        adds |= step->op == SpvOpIAdd || step->op == SpvOpISub;
    }
    ir_walk(trial->module, loop->regions[0], note_irregularity, &is_irregular);
    return adds && exits <= 1 && !is_irregular;
}

bool passes_insist_on_unrolling(Simplifier *simplifier)
{
    simplifier->spares_no_loops = true;
    return simplifier->has_spared_loops;
}

/* Returns one iteration as a list. */
static IrNode *make_block(IrNode *loop)
{
    ir_node_change_op(loop, IR_OP_BLOCK);
    if (!ir_is_terminated(loop->regions[0]))
        *ir_list_end(&loop->regions[0]) = loop->regions[1];
    loop->regions[1] = NULL;
    return loop->regions[0];
}

bool unroll_single_pass(Simplifier *simplifier, IrNode *loop)
{
    if ((!ir_is_terminated(loop->regions[0]) && !ir_is_terminated(loop->regions[1])) ||
        blocks_has_jump(simplifier->module->context, loop->regions[0], IR_OP_CONTINUE))
        return false;
    make_block(loop);
    return true;
}

bool unroll_loop(Simplifier *simplifier, IrNode *loop)
{
    IrModule *module = simplifier->module;
    if (!(loop->detail & SpvLoopControlUnrollMask))
        return false;
    Trial trial = {.module = module};
    find_counters(&trial, loop);
    find_tests(&trial, loop->regions[0]);
    find_tests(&trial, loop->regions[1]);
    uint32_t most_trips = simplifier->wasted_evaluations < MOST_WASTED ? MOST_TRIPS : MOST_TRIPS_AFTER_WASTE;
    uint32_t trips = trial.counters.count ? count_trips(&trial, most_trips) : 0;
    FOR_ARRAY (i, &trial.counters)
        trial.counters.items[i].phi->replacement = 0;
    if (!trips) {
        simplifier->wasted_evaluations += trial.evaluations;
        simplifier->is_promising |= simplifier->parts.count > 1 && !trial.counters.count;
        return false;
    }
    uint64_t size = trips * (ir_count_nodes(module, loop->regions[0]) + ir_count_nodes(module, loop->regions[1]));
    if (size > SMALL_RESULT && trips > 2 && !simplifier->spares_no_loops && !is_plain(&trial, loop)) {
        simplifier->wasted_evaluations += trial.evaluations;
        simplifier->has_spared_loops = true;
        return false;
    }
    IrNode *iteration = make_block(loop), **link = &loop->regions[0];
    simplifier->unrolled += size;
    if (simplifier->unrolled > GROWTH_LIMIT)
        diag_fatal(module->context, loop->location,
                   "unrolling this loop makes the shader larger than the limit of %d instructions", GROWTH_LIMIT);
    for (uint32_t i = 0; i < trips; i++) {
        *link = ir_clone(module, iteration);
        link = ir_list_end(link);
    }
    *link = ir_node_create(module, SpvOpUnreachable, NULL, NULL, 0, loop->location);
    simplifier->is_promising = true;
    return true;
}
