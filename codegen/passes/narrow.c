/* Loads only the members that are used. A load of a composite from which little is extracted becomes a load of each
 * such member, at the same place, so no store can come between.
 *
 * Needs: dead code gone. Leaves: the wide load and its extractions, dead. Cost: linear.
 */
#include "codegen/passes/passes.h"

/* A loaded value, or a member of one. Found by the `scratch` of the load or of any extraction of that member. */
typedef struct Piece {
    const IrType *type;
    uint32_t parent, position, first_member, next_member, member_count;
    uint32_t used_leaves;
    bool is_used_whole;
    bool is_split;
    IrValue narrowed; /* its own load */
} Piece;

typedef struct Narrower {
    IrModule *module;
    ARRAY(Piece) pieces; /* entry 0 is no piece */
    IrNodes loads, extractions;
    WordMap members;
} Narrower;

static uint32_t piece_of(const Narrower *narrower, IrValue value)
{
    const IrNode *node = IR_IS_LITERAL(value) ? NULL : ir_node(narrower->module, value);
    return node && (node->op == SpvOpLoad || node->op == SpvOpCompositeExtract) ? node->scratch : 0;
}

static uint32_t add_piece(Narrower *narrower, Piece piece)
{
    ARRAY_PUSH(narrower->module->arena, &narrower->pieces, piece);
    return narrower->pieces.count - 1;
}

static uint32_t find_member(Narrower *narrower, uint32_t parent, const IrNode *extraction)
{
    const uint32_t key[] = {parent, IR_LITERAL_WORD(extraction->operands[1])};
    WordMapValue *entry = word_map_entry(narrower->module->arena, &narrower->members, key, COUNT(key));
    if (!entry->number) {
        entry->number = add_piece(narrower, (Piece){.type = extraction->type,
                                                    .parent = parent,
                                                    .position = key[1],
                                                    .next_member = narrower->pieces.items[parent].first_member});
        narrower->pieces.items[parent].first_member = entry->number;
        narrower->pieces.items[parent].member_count++;
    }
    return entry->number;
}

static void survey_node(void *state, IrNode *node)
{
    Narrower *narrower = state;
    node->scratch = 0;
    if (node->op == SpvOpCompositeExtract) {
        uint32_t parent = piece_of(narrower, node->operands[0]);
        if (parent) {
            node->scratch = find_member(narrower, parent, node);
            ARRAY_PUSH(narrower->module->arena, &narrower->extractions, node);
        }
        return;
    }
    for (uint32_t i = 0; i < node->count; i++)
        narrower->pieces.items[piece_of(narrower, node->operands[i])].is_used_whole = true;
    if (node->op == SpvOpLoad && node->count == 1 && node->type->count &&
        !ir_is_volatile(narrower->module, node->operands[0])) {
        node->scratch = add_piece(narrower, (Piece){.type = node->type});
        ARRAY_PUSH(narrower->module->arena, &narrower->loads, node);
    }
}

/* A member costs an access chain and a load, against one extraction. */
static bool should_split(const Narrower *narrower, const Piece *piece, IrValue pointer)
{
    if (piece->is_used_whole)
        return false;
    if (piece->type->kind == IR_VECTOR)
        return piece->member_count == 1 && ir_node(narrower->module, pointer)->op == SpvOpAccessChain;
    return piece->member_count == 1 || piece->used_leaves < piece->type->leaves / 2;
}

static IrNode **split(Narrower *narrower, Piece *piece, const IrNode *wide, IrValue pointer, IrNode **link)
{
    IrModule *module = narrower->module;
    piece->is_split = true;
    context_check_stack(module->context, wide->location);
    for (uint32_t i = piece->first_member; i; i = narrower->pieces.items[i].next_member) {
        Piece *member = &narrower->pieces.items[i];
        IrValue index = ir_constant_int(module, (int32_t)member->position);
        IrNode *access = ir_node_create(module, SpvOpAccessChain, ir_access_type(module, pointer, index),
                                        IR_LIST(pointer, index), wide->location);
        link = ir_insert(link, access);
        if (should_split(narrower, member, access->id)) {
            link = split(narrower, member, wide, access->id, link);
            continue;
        }
        IrNode *load = ir_node_create(module, SpvOpLoad, member->type, &access->id, 1, wide->location);
        load->flags = wide->flags;
        link = ir_insert(link, load);
        member->narrowed = load->id;
    }
    return link;
}

static void note_members(const Narrower *narrower, IrNode *note, const Piece *piece)
{
    for (uint32_t i = piece->first_member; piece->is_split && i; i = narrower->pieces.items[i].next_member) {
        const Piece *member = &narrower->pieces.items[i];
        ir_insert(&note->next, ir_note_for_member(narrower->module, note, member->position, member->narrowed));
        note_members(narrower, note->next, member);
    }
}

static void split_note(void *state, IrNode *node)
{
    const Narrower *narrower = state;
    if (node->op == IR_OP_NOTE && node->detail)
        note_members(narrower, node, &narrower->pieces.items[piece_of(narrower, node->detail)]);
}

bool passes_narrow_loads(IrModule *module, IrFunction *function)
{
    Narrower narrower = {.module = module};
    add_piece(&narrower, (Piece){0});
    ir_walk(module, function->body, survey_node, &narrower);
    for (uint32_t i = narrower.pieces.count; i-- > 1;) {
        Piece *piece = &narrower.pieces.items[i];
        if (piece->is_used_whole || piece->type->kind == IR_VECTOR)
            piece->used_leaves = piece->type->leaves;
        narrower.pieces.items[piece->parent].used_leaves += piece->used_leaves;
    }
    bool has_split = false;
    FOR_ARRAY (i, &narrower.loads) {
        IrNode *load = narrower.loads.items[i];
        Piece *piece = &narrower.pieces.items[load->scratch];
        if (should_split(&narrower, piece, load->operands[0])) {
            split(&narrower, piece, load, load->operands[0], &load->next);
            has_split = true;
        }
    }
    FOR_ARRAY (i, &narrower.extractions) {
        IrNode *extraction = narrower.extractions.items[i];
        extraction->replacement = narrower.pieces.items[extraction->scratch].narrowed;
    }
    if (has_split && module->debug)
        ir_walk(module, function->body, split_note, &narrower);
    return has_split;
}
