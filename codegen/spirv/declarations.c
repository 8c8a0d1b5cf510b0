/* Types, constants and globals, each declared at its first use. */
#include "codegen/spirv/emitter.h"

/* Returns the one id for the pushed words: an opcode, a word that tells apart declarations with different decorations,
 * a result type or 0, and the operands. */
static SpvId declare_pushed(Emitter *emitter, uint32_t base, bool *is_new)
{
    const uint32_t *key = emitter->pending.items + base;
    uint32_t length = emitter->pending.count - base;
    emitter->pending.count = base;
    WordMapValue *entry = word_map_entry(emitter->arena, &emitter->declared, key, length);
    if (is_new)
        *is_new = !entry->number;
    if (!entry->number) {
        uint32_t start = emitter->sections[SECTION_DECLARATIONS].count;
        entry->number = spirv_new_id(emitter);
        spirv_write(emitter, SECTION_DECLARATIONS, key[0], &key[2], key[2] != 0);
        spirv_extend(emitter, SECTION_DECLARATIONS, start, &entry->number, 1);
        spirv_extend(emitter, SECTION_DECLARATIONS, start, key + 3, length - 3);
    }
    return entry->number;
}

static uint32_t begin_declaration(Emitter *emitter, SpvOp op, uint32_t distinction, const IrType *result)
{
    uint32_t base = emitter->pending.count;
    spirv_push(emitter, op);
    spirv_push(emitter, distinction);
    spirv_push(emitter, result ? spirv_type(emitter, result) : 0);
    return base;
}

static SpvId declare(Emitter *emitter, SpvOp op, const IrType *result, const uint32_t *words, size_t count)
{
    uint32_t base = begin_declaration(emitter, op, 0, result);
    for (size_t i = 0; i < count; i++)
        spirv_push(emitter, words[i]);
    return declare_pushed(emitter, base, NULL);
}

static void describe_member(Emitter *emitter, SpvId id, uint32_t index, const IrMember *member)
{
    static const struct {
        uint32_t flag;
        SpvDecoration decoration;
    } plain[] = {{IR_MEMBER_NON_WRITABLE, SpvDecorationNonWritable},
                 {IR_MEMBER_RELAXED, SpvDecorationRelaxedPrecision},
                 {IR_MEMBER_COHERENT, SpvDecorationCoherent}};
    const Section section = SECTION_DECORATIONS;
    if (member->name)
        spirv_write_text(emitter, SECTION_NAMES, SpvOpMemberName, WORDS(id, index), member->name);
    if (member->flags & IR_MEMBER_HAS_OFFSET)
        spirv_write(emitter, section, SpvOpMemberDecorate, WORDS(id, index, SpvDecorationOffset, member->offset));
    if (member->matrix_stride) {
        SpvDecoration order = member->flags & IR_MEMBER_ROW_MAJOR ? SpvDecorationRowMajor : SpvDecorationColMajor;
        spirv_write(emitter, section, SpvOpMemberDecorate,
                    WORDS(id, index, SpvDecorationMatrixStride, member->matrix_stride));
        spirv_write(emitter, section, SpvOpMemberDecorate, WORDS(id, index, order));
    }
    for (size_t i = 0; i < COUNT(plain); i++) {
        if (member->flags & plain[i].flag)
            spirv_write(emitter, section, SpvOpMemberDecorate, WORDS(id, index, plain[i].decoration));
    }
    spirv_raw_decorations(emitter, id, &index, member->decorations);
}

static SpvId declare_struct(Emitter *emitter, const IrType *type)
{
    spirv_check_limit(emitter, type->count, MOST_MEMBERS, "members in a struct");
    uint32_t base = begin_declaration(emitter, SpvOpTypeStruct, type->index, NULL);
    for (uint32_t i = 0; i < type->count; i++)
        spirv_push(emitter, spirv_type(emitter, type->members[i].type));
    SpvId id = declare_pushed(emitter, base, NULL);
    spirv_name(emitter, id, type->name);
    for (uint32_t i = 0; i < type->count; i++)
        describe_member(emitter, id, i, &type->members[i]);
    if (type->block != IR_NOT_BLOCK)
        spirv_decorate(emitter, id, type->block == IR_BLOCK ? SpvDecorationBlock : SpvDecorationBufferBlock);
    return id;
}

static SpvId declare_array(Emitter *emitter, const IrType *type, SpvId element)
{
    uint32_t base =
        begin_declaration(emitter, type->length ? SpvOpTypeArray : SpvOpTypeRuntimeArray, type->stride, NULL);
    spirv_push(emitter, element);
    if (type->length)
        spirv_push(emitter, spirv_value(emitter, type->length));
    bool is_new = false;
    SpvId id = declare_pushed(emitter, base, &is_new);
    if (is_new && type->stride)
        spirv_write(emitter, SECTION_DECORATIONS, SpvOpDecorate, WORDS(id, SpvDecorationArrayStride, type->stride));
    return id;
}

static uint32_t *announced_id(Emitter *emitter, const IrType *pointer)
{
    return &word_map_entry(emitter->arena, &emitter->declared, WORDS(SpvOpTypeForwardPointer, pointer->element->index))
                ->number;
}

/* A struct may hold pointers to itself, so a pointer to one is only announced until the outermost type is declared. */
static SpvId announce_pointer(Emitter *emitter, const IrType *pointer)
{
    uint32_t *id = announced_id(emitter, pointer);
    if (!*id) {
        *id = spirv_new_id(emitter);
        spirv_write(emitter, SECTION_DECLARATIONS, SpvOpTypeForwardPointer, WORDS(*id, pointer->storage));
        ARRAY_PUSH(emitter->arena, &emitter->announced, pointer);
    }
    return *id;
}

static void declare_announced(Emitter *emitter)
{
    while (emitter->announced.count) {
        const IrType *pointer = emitter->announced.items[--emitter->announced.count];
        spirv_check_straddling(emitter, pointer);
        SpvId pointee = spirv_type(emitter, pointer->element);
        spirv_write(emitter, SECTION_DECLARATIONS, SpvOpTypePointer,
                    WORDS(*announced_id(emitter, pointer), pointer->storage, pointee));
    }
}

static SpvId declare_raw(Emitter *emitter, const IrType *type)
{
    spirv_require_raw(emitter, type->raw->needs);
    if (type->element)
        return spirv_type(emitter, type->element);
    uint32_t base = begin_declaration(emitter, (SpvOp)type->raw->opcode, 0, NULL);
    bool is_new = false;
    spirv_raw_type_operands(emitter, type->raw);
    SpvId id = declare_pushed(emitter, base, &is_new);
    emitter->origins.count -= !is_new;
    return id;
}

static SpvId declare_type(Emitter *emitter, const IrType *type)
{
    static const uint16_t simple[] = {[IR_VOID] = SpvOpTypeVoid,
                                      [IR_BOOL] = SpvOpTypeBool,
                                      [IR_SAMPLER] = SpvOpTypeSampler,
                                      [IR_ACCELERATION_STRUCTURE] = SpvOpTypeAccelerationStructureKHR,
                                      [IR_RAY_QUERY] = SpvOpTypeRayQueryKHR};
    context_check_stack(emitter->context, emitter->location);
    if (type->columns)
        return spirv_type(emitter, type->columns);
    spirv_require_for_type(emitter, type);
    if (type->kind == IR_RAW)
        return declare_raw(emitter, type);
    if (type->storage == SpvStorageClassPhysicalStorageBuffer && type->element->kind == IR_STRUCT)
        return announce_pointer(emitter, type);
    SpvId element = type->element ? spirv_type(emitter, type->element) : 0;
    const IrImage *image = &type->image;
    switch (type->kind) {
    case IR_INT:
        return declare(emitter, SpvOpTypeInt, NULL, WORDS(type->width, type->is_signed));
    case IR_FLOAT:
        return declare(emitter, SpvOpTypeFloat, NULL, WORDS(type->width));
    case IR_VECTOR:
        return declare(emitter, SpvOpTypeVector, NULL, WORDS(element, type->count));
    case IR_MATRIX:
        return declare(emitter, SpvOpTypeMatrix, NULL, WORDS(element, type->count));
    case IR_ARRAY:
    case IR_RUNTIME_ARRAY:
        return declare_array(emitter, type, element);
    case IR_STRUCT:
        return declare_struct(emitter, type);
    case IR_POINTER:
        return declare(emitter, SpvOpTypePointer, NULL, WORDS(type->storage, element));
    case IR_IMAGE:
        return declare(emitter, SpvOpTypeImage, NULL,
                       WORDS(element, image->dimension, image->depth, image->arrayed, image->multisampled,
                             image->sampled, image->format));
    case IR_SAMPLED_IMAGE:
        return declare(emitter, SpvOpTypeSampledImage, NULL, &element, 1);
    default:
        return declare(emitter, (SpvOp)simple[type->kind], NULL, NULL, 0);
    }
}

SpvId spirv_type(Emitter *emitter, const IrType *type)
{
    Words *ids = &emitter->type_ids;
    if (type->index >= ids->count) {
        ARRAY_RESERVE(emitter->arena, ids, (size_t)emitter->module->type_count + 1);
        ids->count = ids->capacity;
    }
    if (!ids->items[type->index]) {
        emitter->type_depth++;
        SpvId id = declare_type(emitter, type);
        ids->items[type->index] = id;
        if (emitter->type_depth == 1)
            declare_announced(emitter);
        emitter->type_depth--;
    }
    return ids->items[type->index];
}

SpvId spirv_function_type(Emitter *emitter, const IrFunction *function)
{
    spirv_check_limit(emitter, function->parameter_count, MOST_PARAMETERS, "parameters");
    uint32_t base = begin_declaration(emitter, SpvOpTypeFunction, 0, NULL);
    spirv_push(emitter, spirv_type(emitter, function->node->type));
    for (uint32_t i = 0; i < function->parameter_count; i++)
        spirv_push(emitter, spirv_type(emitter, function->parameters[i]->type));
    return declare_pushed(emitter, base, NULL);
}

/* `distinction` is nonzero for a specialization constant, which is never shared. */
static SpvId declare_scalar(Emitter *emitter, const IrType *type, uint64_t bits, uint32_t distinction)
{
    SpvOp op = distinction ? SpvOpSpecConstant : SpvOpConstant;
    if (type->kind == IR_BOOL && distinction)
        op = bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse;
    else if (type->kind == IR_BOOL)
        op = bits ? SpvOpConstantTrue : SpvOpConstantFalse;
    uint32_t base = begin_declaration(emitter, op, distinction, type);
    if (type->is_signed && type->width < 32 && bits >> (type->width - 1))
        bits |= UINT64_MAX << type->width;
    for (unsigned shift = 0; shift < type->width; shift += 32)
        spirv_push(emitter, (uint32_t)(bits >> shift));
    return declare_pushed(emitter, base, NULL);
}

SpvId spirv_scalar(Emitter *emitter, const IrType *type, uint64_t bits)
{
    return declare_scalar(emitter, type, bits, 0);
}

SpvId spirv_repeated(Emitter *emitter, const IrType *type, uint64_t bits)
{
    SpvId id = spirv_scalar(emitter, ir_scalar_type(type), bits);
    if (type->kind != IR_VECTOR)
        return id;
    return declare(emitter, SpvOpConstantComposite, type, (const uint32_t[]){id, id, id, id}, type->count);
}

SpvId spirv_undefined(Emitter *emitter, const IrType *type)
{
    return declare(emitter, SpvOpUndef, type, NULL, 0);
}

static SpvId declare_expression(Emitter *emitter, const IrNode *node)
{
    context_check_stack(emitter->context, emitter->location);
    uint32_t base = begin_declaration(emitter, (SpvOp)node->op, 0, node->type);
    if (node->op == SpvOpSpecConstantOp)
        spirv_push(emitter, node->detail);
    for (uint32_t i = 0; i < node->count; i++)
        spirv_push(emitter, spirv_value(emitter, node->operands[i]));
    return declare_pushed(emitter, base, NULL);
}

static void write_decoration(Emitter *emitter, const IrNode *global, SpvId id, const IrDecoration *decoration)
{
    const Section section = SECTION_DECORATIONS;
    bool is_for_accesses = decoration->kind == SpvDecorationCoherent || decoration->kind == SpvDecorationVolatile;
    if (is_for_accesses && emitter->has_memory_model)
        return;
    spirv_require_for_decoration(emitter, global, decoration);
    if (decoration->text) {
        spirv_write_text(emitter, section, SpvOpDecorateString, WORDS(id, decoration->kind), decoration->text);
    } else if (decoration->operand) {
        SpvId operand = spirv_value(emitter, decoration->operand);
        spirv_write(emitter, section, SpvOpDecorateId, WORDS(id, decoration->kind, operand));
    } else {
        uint32_t start = emitter->sections[section].count;
        spirv_write(emitter, section, SpvOpDecorate, WORDS(id, decoration->kind));
        spirv_extend(emitter, section, start, decoration->words, decoration->count);
    }
}

static SpvId declare_variable(Emitter *emitter, const IrNode *node)
{
    const IrGlobal *global = node->global;
    spirv_check_limit(emitter, ++emitter->global_count, MOST_GLOBALS, "global variables");
    spirv_require_for_global(emitter, node);
    spirv_check_straddling(emitter, node->type);
    uint32_t base = begin_declaration(emitter, SpvOpVariable, node->id, node->type);
    spirv_push(emitter, node->type->storage);
    if (global->initializer)
        spirv_push(emitter, spirv_value(emitter, global->initializer));
    if (global->is_raw)
        spirv_note_origin(emitter, SECTION_DECLARATIONS, node->location);
    SpvId id = declare_pushed(emitter, base, NULL);
    if (node->type->storage == SpvStorageClassPrivate)
        spirv_mark_aliased(emitter, node->type, id);
    return id;
}

static SpvId declare_global(Emitter *emitter, const IrNode *node)
{
    /* What a decoration names must be declared before what it decorates. */
    FOR_LIST (const IrDecoration, decoration, node->global->decorations) {
        if (decoration->operand)
            spirv_value(emitter, decoration->operand);
    }
    Location user = emitter->location;
    if (node->location)
        emitter->location = node->location;
    SpvId id = node->op == IR_OP_GLOBAL ? declare_variable(emitter, node)
                                        : declare_scalar(emitter, node->type, node->global->default_bits, node->id);
    spirv_name(emitter, id, node->global->name);
    FOR_LIST (const IrDecoration, decoration, node->global->decorations)
        write_decoration(emitter, node, id, decoration);
    spirv_raw_decorations(emitter, id, NULL, ir_raw_decorations(emitter->module, node->id));
    emitter->location = user;
    return id;
}

static SpvId declare_value(Emitter *emitter, const IrNode *node)
{
    switch (node->op) {
    case SpvOpConstant:
        return spirv_scalar(emitter, node->type, node->bits);
    case IR_OP_GLOBAL:
    case SpvOpSpecConstant:
        return declare_global(emitter, node);
    case SpvOpString: {
        SpvId id = spirv_new_id(emitter);
        spirv_write_text(emitter, SECTION_SOURCES, SpvOpString, &id, 1, node->name);
        return id;
    }
    case IR_OP_WORD:
        return node->detail;
    case IR_OP_TYPE_ID:
        return spirv_type(emitter, node->type);
    case SpvOpFunction:
        return spirv_new_id(emitter);
    default:
        /* Any other value that has no id yet was defined in unreachable code. */
        return node->traits & OP_MODULE ? declare_expression(emitter, node) : spirv_undefined(emitter, node->type);
    }
}

SpvId spirv_value(Emitter *emitter, IrValue value)
{
    if (IR_IS_LITERAL(value))
        return IR_LITERAL_WORD(value);
    EmittedValue *emitted = &emitter->values[value];
    if (!emitted->id)
        emitted->id = declare_value(emitter, ir_node(emitter->module, value));
    return emitted->id;
}
