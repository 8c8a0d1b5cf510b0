/* The instructions that are not control flow. */
#include "codegen/spirv/emitter.h"

#include <string.h>

/* Each is the only instruction of its set. */
enum { DEBUG_PRINTF = 1, DEBUG_BREAK = 1 };

static bool can_be_relaxed(const IrType *type)
{
    while (type->element)
        type = type->element;
    return type->width == 32;
}

void spirv_decorate_result(Emitter *emitter, const IrNode *node, SpvId id)
{
    if ((node->flags & IR_PRECISE || emitter->options->ieee_strict) && node->traits & OP_CONTRACTS)
        spirv_decorate(emitter, id, SpvDecorationNoContraction);
    if (node->flags & IR_RELAXED && node->op != SpvOpAccessChain && can_be_relaxed(node->type))
        spirv_decorate(emitter, id, SpvDecorationRelaxedPrecision);
    if (node->flags & IR_NON_UNIFORM)
        spirv_decorate(emitter, id, SpvDecorationNonUniform);
}

/* SPIR-V wants OpSampledImage in the block that uses it, so it is emitted there, as often as need be. */
static SpvId operand_id(Emitter *emitter, IrValue value)
{
    const IrNode *node = IR_IS_LITERAL(value) ? NULL : ir_node(emitter->module, value);
    if (!node || node->op != SpvOpSampledImage)
        return spirv_value(emitter, value);
    EmittedValue *emitted = spirv_emitted(emitter, node);
    if (emitted->other != emitter->block) {
        SpvId image = spirv_value(emitter, node->operands[0]);
        SpvId sampler = spirv_value(emitter, node->operands[1]);
        emitted->id = spirv_compute(emitter, SpvOpSampledImage, node->type, WORDS(image, sampler));
        emitted->other = emitter->block;
        spirv_decorate_result(emitter, node, emitted->id);
    }
    return emitted->id;
}

uint32_t spirv_push_operands(Emitter *emitter, const IrNode *node)
{
    uint32_t base = emitter->pending.count;
    for (uint32_t i = 0; i < node->count; i++)
        spirv_push(emitter, operand_id(emitter, node->operands[i]));
    return base;
}

/* Before SPIR-V 1.4, OpSelect takes no aggregate, and a vector only with a vector of conditions. */
static SpvId emit_select(Emitter *emitter, const IrType *type, SpvId condition, SpvId yes, SpvId no)
{
    if (emitter->version < SPIRV_VERSION(4) && type->kind == IR_VECTOR) {
        const IrType *conditions =
            ir_type_vector(emitter->module, ir_type_simple(emitter->module, IR_BOOL), type->count);
        const uint32_t lanes[] = {condition, condition, condition, condition};
        condition = spirv_compute(emitter, SpvOpCompositeConstruct, conditions, lanes, type->count);
    }
    if (emitter->version >= SPIRV_VERSION(4) || !ir_is_aggregate(type))
        return spirv_compute(emitter, SpvOpSelect, type, WORDS(condition, yes, no));
    if (type->holds & IR_HOLDS_OPEN_ARRAY)
        diag_fatal(emitter->context, emitter->location,
                   "cannot choose between arrays whose length is a specialization constant");
    uint32_t base = emitter->pending.count;
    for (uint32_t i = 0; i < type->count; i++) {
        const IrType *member = ir_member_type(type, i);
        SpvId first = spirv_compute(emitter, SpvOpCompositeExtract, member, WORDS(yes, i));
        SpvId second = spirv_compute(emitter, SpvOpCompositeExtract, member, WORDS(no, i));
        spirv_push(emitter, emit_select(emitter, member, condition, first, second));
    }
    return spirv_compute_pushed(emitter, SpvOpCompositeConstruct, type, base);
}

SpvId spirv_import(Emitter *emitter, const char *set)
{
    uint32_t *import =
        &word_map_entry(emitter->arena, &emitter->imports, &context_name(emitter->context, set)->id, 1)->number;
    if (!*import) {
        *import = spirv_new_id(emitter);
        spirv_write_text(emitter, SECTION_IMPORTS, SpvOpExtInstImport, import, 1, set);
        if (!strncmp(set, "NonSemantic.", strlen("NonSemantic.")) && emitter->version < SPIRV_VERSION(6))
            spirv_require_extension(emitter, "SPV_KHR_non_semantic_info", set);
    }
    return *import;
}

static SpvId emit_extended(Emitter *emitter, const IrNode *node, SpvId import, uint32_t instruction)
{
    uint32_t base = emitter->pending.count;
    spirv_push(emitter, import);
    spirv_push(emitter, instruction);
    spirv_push_operands(emitter, node);
    return spirv_compute_pushed(emitter, SpvOpExtInst, node->type, base);
}

static SpvId emit_image(Emitter *emitter, const IrNode *node)
{
    uint32_t mask = 0, offset = ir_find_texel_offset(node, &mask);
    uint32_t bits = mask < node->count ? node->operands[mask] : 0;
    const IrNode *value = offset ? ir_operand(emitter->module, node, offset) : NULL;
    bool is_constant = value && value->traits & OP_MODULE && value->op != SpvOpUndef;
    if (bits & SpvImageOperandsMinLodMask)
        spirv_require(emitter, SpvCapabilityMinLod);
    if (bits & SpvImageOperandsConstOffsetsMask || (value && !is_constant))
        spirv_require(emitter, SpvCapabilityImageGatherExtended);
    uint32_t base = spirv_push_operands(emitter, node);
    if (bits & SpvImageOperandsOffsetMask && is_constant)
        emitter->pending.items[base + mask] ^= SpvImageOperandsOffsetMask | SpvImageOperandsConstOffsetMask;
    spirv_order_texel_access(emitter, node, base + mask);
    return spirv_compute_pushed(emitter, node->op, node->type, base);
}

static SpvId emit_operation(Emitter *emitter, const IrNode *node)
{
    switch (node->op) {
    case SpvOpAccessChain:
        return spirv_access_chain(emitter, node);
    case SpvOpCompositeExtract:
        return spirv_extraction(emitter, node);
    case SpvOpLoad:
        return spirv_load(emitter, node);
    case SpvOpStore:
        spirv_store(emitter, node);
        return 0;
    case SpvOpExtInst:
        if (!emitter->glsl_import)
            emitter->glsl_import = spirv_import(emitter, "GLSL.std.450");
        return emit_extended(emitter, node, emitter->glsl_import, node->detail);
    case IR_OP_PRINTF:
        return emit_extended(emitter, node, spirv_import(emitter, "NonSemantic.DebugPrintf"), DEBUG_PRINTF);
    case IR_OP_DEBUG_BREAK:
        return emit_extended(emitter, node, spirv_import(emitter, "NonSemantic.DebugBreak"), DEBUG_BREAK);
    case IR_OP_RAW:
        return spirv_raw_instruction(emitter, node);
    case SpvOpConvertUToPtr:
    case SpvOpConvertPtrToU:
        return spirv_pointer_cast(emitter, node);
    case SpvOpSampledImage:
        return 0;
    default:
        break;
    }
    if (node->traits & OP_IMAGE)
        return emit_image(emitter, node);
    uint32_t base = spirv_push_operands(emitter, node);
    spirv_order_scopes(emitter, node, base);
    if (node->op == SpvOpControlBarrier || node->op == SpvOpMemoryBarrier)
        spirv_order_barrier(emitter, node);
    if (node->op != SpvOpSelect || ir_operand(emitter->module, node, 0)->type->kind == IR_VECTOR)
        return spirv_compute_pushed(emitter, node->op, node->type, base);
    const uint32_t *operands = emitter->pending.items + base;
    emitter->pending.count = base;
    return emit_select(emitter, node->type, operands[0], operands[1], operands[2]);
}

void spirv_instruction(Emitter *emitter, const IrNode *node)
{
    EmittedValue *emitted = spirv_emitted(emitter, node);
    bool is_step = node->op == SpvOpAccessChain || node->op == SpvOpCompositeExtract ||
                   (node->op == SpvOpCompositeConstruct && ir_is_aggregate(node->type));
    if (is_step && !emitted->is_needed)
        return;
    spirv_line(emitter, node->location);
    spirv_require_for_instruction(emitter, node);
    SpvId id = emit_operation(emitter, node);
    if (!id)
        return;
    emitted->id = id;
    spirv_decorate_result(emitter, node, id);
}
