/* The shader's own SPIR-V. Each piece notes where it lies, so that the validator's complaint can go to its line. */
#include "codegen/spirv/emitter.h"

void spirv_note_origin(Emitter *emitter, Section section, Location location)
{
    ARRAY_PUSH(emitter->arena, &emitter->origins, (Origin){section, emitter->sections[section].count, location});
}

void spirv_require_raw(Emitter *emitter, const IrNeed *needs)
{
    FOR_LIST (const IrNeed, need, needs) {
        if (!need->extension && !spirv_has_capability(emitter, need->capability))
            ARRAY_PUSH(emitter->arena, &emitter->asked, need);
        if (need->extension)
            spirv_require_extension(emitter, need->extension, NULL);
        else
            spirv_require_as_asked(emitter, need->capability);
    }
}

static void push_all(Emitter *emitter, const Words *operands)
{
    FOR_ARRAY (i, operands)
        spirv_push(emitter, spirv_value(emitter, operands->items[i]));
}

static void write_pushed(Emitter *emitter, Section section, uint32_t op, uint32_t base, Location location)
{
    spirv_note_origin(emitter, section, location);
    spirv_write(emitter, section, op, emitter->pending.items + base, emitter->pending.count - base);
    emitter->pending.count = base;
}

void spirv_raw_decorations(Emitter *emitter, SpvId id, const uint32_t *member, const IrRawDecoration *decorations)
{
    FOR_LIST (const IrRawDecoration, decoration, decorations) {
        SpvOp op = decoration->op;
        if (member && op == SpvOpDecorateId)
            diag_error(emitter->context, decoration->location, "SPIR-V cannot decorate a member with ids");
        if (op == SpvOpDecorateString && emitter->version < SPIRV_VERSION(4))
            spirv_require_extension(emitter, "SPV_GOOGLE_hlsl_functionality1", NULL);
        uint32_t base = emitter->pending.count;
        spirv_push(emitter, id);
        if (member) {
            spirv_push(emitter, *member);
            op = op == SpvOpDecorate ? SpvOpMemberDecorate : SpvOpMemberDecorateString;
        }
        push_all(emitter, &decoration->operands);
        spirv_require_for_raw_decoration(emitter, &decoration->operands);
        write_pushed(emitter, SECTION_DECORATIONS, op, base, decoration->location);
    }
}

void spirv_raw_type_operands(Emitter *emitter, const IrRaw *raw)
{
    push_all(emitter, &raw->operands);
    spirv_note_origin(emitter, SECTION_DECLARATIONS, raw->location);
}

static bool is_declaration(uint32_t op)
{
    enum { CONSTANT_REPLICATE = 4461, SPEC_CONSTANT_REPLICATE = 4462 };
    return (op >= SpvOpConstantTrue && op <= SpvOpSpecConstantOp) || op == CONSTANT_REPLICATE ||
           op == SPEC_CONSTANT_REPLICATE;
}

/* The type that the value has in the module. A pointer that is derived from another is in that one's storage class,
 * whichever the shader wrote: a header cannot know where the variables lie that it is given. */
static const IrType *actual_type(Emitter *emitter, const IrNode *node)
{
    const IrType *type = node->type->kind == IR_RAW && node->type->element ? node->type->element : node->type;
    const IrRaw *raw = node->op == IR_OP_RAW ? emitter->module->raws.items[node->detail] : NULL;
    bool derives =
        raw && !raw->set && node->count && !IR_IS_LITERAL(node->operands[0]) &&
        (raw->opcode == SpvOpAccessChain || raw->opcode == SpvOpInBoundsAccessChain || raw->opcode == SpvOpCopyObject);
    if (!derives || type->kind != IR_POINTER)
        return type;
    context_check_stack(emitter->context, node->location);
    const IrType *base = actual_type(emitter, ir_operand(emitter->module, node, 0));
    return base->kind == IR_POINTER ? ir_type_pointer(emitter->module, base->storage, type->element) : type;
}

/* The laid-out type that an OpLoad or OpStore of this value has in memory; else the value's own. */
static const IrType *type_in_memory(Emitter *emitter, const IrNode *access, const IrType *value)
{
    const IrType *pointer =
        IR_IS_LITERAL(access->operands[0]) ? value : actual_type(emitter, ir_operand(emitter->module, access, 0));
    return pointer->kind == IR_POINTER && pointer->element->logical == value ? pointer->element : value;
}

static void push_operands(Emitter *emitter, const IrNode *node, uint32_t op)
{
    uint32_t base = spirv_push_operands(emitter, node);
    if (op != SpvOpStore || node->count < 2 || IR_IS_LITERAL(node->operands[1]))
        return;
    const IrType *type = ir_operand(emitter->module, node, 1)->type;
    SpvId stored = spirv_convert(emitter, emitter->pending.items[base + 1], type, type_in_memory(emitter, node, type));
    emitter->pending.items[base + 1] = stored;
}

SpvId spirv_raw_instruction(Emitter *emitter, const IrNode *node)
{
    const IrRaw *raw = emitter->module->raws.items[node->detail];
    uint32_t op = raw->set ? SpvOpExtInst : raw->opcode, base = emitter->pending.count;
    const IrType *own = node->type ? actual_type(emitter, node) : NULL;
    const IrType *type = op == SpvOpLoad && node->count && own ? type_in_memory(emitter, node, own) : own;
    spirv_require_raw(emitter, raw->needs);
    if (own && node->type->kind == IR_RAW)
        spirv_require_raw(emitter, node->type->raw->needs);
    SpvId id = type ? spirv_new_id(emitter) : 0;
    if (id) {
        spirv_push(emitter, spirv_type(emitter, type));
        spirv_push(emitter, id);
    }
    if (raw->set) {
        spirv_push(emitter, spirv_import(emitter, raw->set));
        spirv_push(emitter, raw->opcode);
    }
    spirv_require_as_asked(emitter, ir_op_capability(op));
    push_operands(emitter, node, op);
    write_pushed(emitter, is_declaration(op) ? SECTION_DECLARATIONS : SECTION_CODE, op, base, node->location);
    if (op < IR_OP_IF && ir_op_traits(op) & OP_TERMINATOR) { /* what follows it needs a block */
        emitter->block = spirv_new_id(emitter);
        emitter->last_line = 0;
        spirv_write(emitter, SECTION_CODE, SpvOpLabel, &emitter->block, 1);
    }
    if (!id)
        return 0;
    spirv_raw_decorations(emitter, id, NULL, raw->decorations);
    return spirv_convert(emitter, id, type, own);
}

Location spirv_blame(const Origins *origins, Words words, uint32_t position)
{
    const uint32_t *culprit = words.items + position;
    for (uint32_t i = origins->count; i--;) {
        if (origins->items[i].position == position)
            return origins->items[i].location;
    }
    /* Else it may use what the shader's instruction made, or be what its decoration names. */
    for (uint32_t operand = 1; position && operand < length_of(culprit); operand++) {
        FOR_ARRAY (i, origins) {
            const Origin *origin = &origins->items[i];
            const uint32_t *word = words.items + origin->position;
            bool has_type =
                origin->section == SECTION_CODE || op_of(word) == SpvOpVariable || is_declaration(op_of(word));
            if (origin->position < words.count && length_of(word) > 1u + has_type &&
                word[1 + has_type] == culprit[operand])
                return origin->location;
        }
    }
    return origins->count ? origins->items[0].location : 0;
}
