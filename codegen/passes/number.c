/* Value numbering. An instruction that equals one in an open scope is not repeated. A load's key includes when its
 * memory may last have been written, and a store to a local variable stands in for the next load.
 *
 * Cost: one hash look-up for each instruction.
 */
#include "codegen/passes/simplifier.h"

#include <string.h>

/* Table entries for each number: below the first the table grows, and above the second it is dropped. */
enum { TIGHTEST = 2, LOOSEST = 16 };

typedef struct Number {
    IrValue key; /* an instruction; a store stands for a load */
    uint32_t hash, version;
} Number;

void number_reset(Simplifier *simplifier)
{
    if (simplifier->number_count < simplifier->number_capacity / LOOSEST)
        simplifier->number_capacity = 0;
    else if (simplifier->number_capacity)
        memset(simplifier->numbers, 0, simplifier->number_capacity * sizeof(Number));
    simplifier->number_count = 0;
}

void number_clobber(Simplifier *simplifier)
{
    simplifier->all_written = ++simplifier->clock;
}

static bool is_memory_access(const IrNode *node)
{
    return node->op == SpvOpLoad || node->op == SpvOpStore;
}

static uint32_t hash_instruction(const IrNode *node, uint32_t version)
{
    const uint64_t multiplier = 0x9e3779b97f4a7c15u;
    uint64_t hash = version;
    if (is_memory_access(node))
        return (uint32_t)((hash << 32 | node->operands[0]) * multiplier >> 32);
    hash = (hash << 32 | (uint32_t)node->op << 16 | node->detail) * multiplier;
    for (uint32_t i = 0; i < node->count; i++)
        hash = node->traits & OP_COMMUTES ? hash + node->operands[i] * (node->operands[i] ^ multiplier)
                                          : ((hash << 29 | hash >> 35) ^ node->operands[i]) * multiplier;
    return (uint32_t)(hash * multiplier >> 32);
}

static bool are_equal(const IrNode *a, const IrNode *b)
{
    if (is_memory_access(a) && is_memory_access(b))
        return a->operands[0] == b->operands[0];
    if (a->op != b->op || a->type != b->type || a->flags != b->flags || a->detail != b->detail || a->count != b->count)
        return false;
    if (a->traits & OP_COMMUTES && a->operands[0] == b->operands[1] && a->operands[1] == b->operands[0])
        return true;
    return !memcmp(a->operands, b->operands, a->count * sizeof(IrValue));
}

static void grow(Simplifier *simplifier)
{
    const Number *old = simplifier->numbers;
    uint32_t old_capacity = simplifier->number_capacity, capacity = MAXIMUM(old_capacity * 4, 128);
    simplifier->numbers = ARENA_ARRAY(simplifier->arena, Number, capacity);
    simplifier->number_capacity = capacity;
    for (uint32_t i = 0; i < old_capacity; i++) {
        uint32_t slot = old[i].hash;
        while (old[i].key && simplifier->numbers[slot & (capacity - 1)].key)
            slot++;
        if (old[i].key)
            simplifier->numbers[slot & (capacity - 1)] = old[i];
    }
}

/* Returns the visible instruction that equals this one, or else records this one and returns it. */
static const IrNode *find_or_add(Simplifier *simplifier, const IrNode *node, uint32_t version)
{
    if (simplifier->number_count >= simplifier->number_capacity / TIGHTEST)
        grow(simplifier);
    uint32_t hash = hash_instruction(node, version);
    for (uint32_t i = hash;; i++) {
        Number *number = &simplifier->numbers[i & (simplifier->number_capacity - 1)];
        if (number->key) {
            if (number->hash != hash || number->version != version)
                continue;
            const IrNode *known = ir_node(simplifier->module, number->key);
            if (!are_equal(known, node))
                continue;
            if (simplifier->is_open.items[known->scope])
                return known;
        }
        simplifier->number_count += !number->key;
        *number = (Number){node->id, hash, version};
        return node;
    }
}

/* A local variable keeps the time of its last store in `detail`. All other memory may alias. */
static void note_store(Simplifier *simplifier, const IrNode *store)
{
    IrNode *root = ir_pointer_root(simplifier->module, store->operands[0]);
    if (root->op == SpvOpVariable) {
        root->detail = ++simplifier->clock;
        find_or_add(simplifier, store, root->detail);
    } else if (root->op == IR_OP_GLOBAL) {
        simplifier->shared_written = ++simplifier->clock;
    } else {
        number_clobber(simplifier);
    }
}

static const IrNode *find_load(Simplifier *simplifier, const IrNode *load)
{
    const IrNode *root = ir_pointer_root(simplifier->module, load->operands[0]);
    if (ir_is_read_only(simplifier->module, root->id))
        return find_or_add(simplifier, load, 0);
    if (root->op == SpvOpVariable)
        return find_or_add(simplifier, load, MAXIMUM(root->detail, simplifier->all_written));
    if (root->op != IR_OP_GLOBAL || ir_is_volatile(simplifier->module, root->id))
        return load;
    return find_or_add(simplifier, load, MAXIMUM(simplifier->shared_written, simplifier->all_written));
}

IrValue number_instruction(Simplifier *simplifier, IrNode *node)
{
    const IrNode *known = node;
    if (node->traits & OP_REPEATABLE)
        known = find_or_add(simplifier, node, node->traits & OP_DERIVATIVE ? simplifier->scope : 0);
    else if (node->op == SpvOpLoad)
        known = find_load(simplifier, node);
    else if (node->op == SpvOpStore)
        note_store(simplifier, node);
    else if (!(node->traits & OP_REMOVABLE))
        number_clobber(simplifier);
    if (known != node)
        return known->op == SpvOpStore ? known->operands[1] : known->id;
    simplify_append(simplifier, node);
    return node->id;
}
