/* Types, described as they are in the module, so that a debugger's path into a value fits it. */
#include "codegen/spirv/debug_info.h"

typedef struct Described {
    SpvId id;
    uint32_t bits; /* saturates */
} Described;

enum { ADDRESS_BITS = 64, BOOL_BITS = 32 };

static Described describe(Emitter *emitter, const IrType *type);

static uint32_t saturate(uint64_t bits)
{
    return (uint32_t)MINIMUM(bits, UINT32_MAX);
}

static Described describe_basic(Emitter *emitter, const char *name, uint32_t bits, uint32_t encoding)
{
    SpvId id = info_share(emitter, INFO(DebugTypeBasic),
                          WORDS(spirv_string(emitter, name), info_number(emitter, bits), info_number(emitter, encoding),
                                info_number(emitter, 0)));
    return (Described){id, bits};
}

static Described describe_number(Emitter *emitter, const IrType *type)
{
    const char *name = type->is_signed ? "int" : "uint";
    uint32_t encoding = type->is_signed ? INFO(Signed) : INFO(Unsigned);
    if (type->kind == IR_FLOAT) {
        name = "float";
        encoding = INFO(Float);
    }
    if (type->width != 32)
        name = text_format(emitter->arena, "%s%u_t", name, type->width);
    return describe_basic(emitter, name, type->width, encoding);
}

static Described describe_repetition(Emitter *emitter, const IrType *type)
{
    Described element = describe(emitter, type->element);
    SpvId count = info_number(emitter, type->count), id;
    if (type->kind == IR_MATRIX) {
        SpvId by_columns = spirv_scalar(emitter, ir_type_simple(emitter->module, IR_BOOL), true);
        id = info_share(emitter, INFO(DebugTypeMatrix), WORDS(element.id, count, by_columns));
    } else {
        id = info_share(emitter, type->kind == IR_VECTOR ? INFO(DebugTypeVector) : INFO(DebugTypeArray),
                        WORDS(element.id, count));
    }
    return (Described){id, saturate((uint64_t)type->count * (type->stride ? type->stride * 8 : element.bits))};
}

static SpvId write_composite(Emitter *emitter, const char *name, SpvId size, Words members)
{
    Spot spot = info_spot(emitter, 0);
    SpvId text = spirv_string(emitter, name), tag = info_number(emitter, INFO(Structure));
    SpvId flags = info_number(emitter, INFO(FlagIsPublic));
    uint32_t start = emitter->sections[SECTION_DEBUG].count;
    SpvId id =
        info_write(emitter, SECTION_DEBUG, INFO(DebugTypeComposite),
                   WORDS(text, tag, spot.source, spot.line, spot.column, emitter->info->unit, text, size, flags));
    spirv_extend(emitter, SECTION_DEBUG, start, members.items, members.count);
    return id;
}

static Described describe_struct(Emitter *emitter, const IrType *type)
{
    Spot spot = info_spot(emitter, 0);
    Words members = {0};
    uint32_t end = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        const IrMember *member = &type->members[i];
        Described inner = describe(emitter, member->type);
        uint32_t offset = member->flags & IR_MEMBER_HAS_OFFSET ? saturate((uint64_t)member->offset * 8) : end;
        const char *name = member->name ? member->name : member->type->name; /* a base goes by its type's */
        SpvId id = info_share(emitter, INFO(DebugTypeMember),
                              WORDS(spirv_string(emitter, name ? name : ""), inner.id, spot.source, spot.line,
                                    spot.column, info_number(emitter, offset), info_number(emitter, inner.bits),
                                    info_number(emitter, INFO(FlagIsPublic))));
        ARRAY_PUSH(emitter->arena, &members, id);
        end = MAXIMUM(end, saturate((uint64_t)offset + inner.bits));
    }
    return (Described){write_composite(emitter, type->name ? type->name : "", info_number(emitter, end), members), end};
}

/* By convention an opaque type has a name that begins with @, and no size. */
static Described describe_opaque(Emitter *emitter, const IrType *type)
{
    static const char names[][28] = {
        [IR_POINTER] = "@buffer",
        [IR_IMAGE] = "@image",
        [IR_SAMPLER] = "@sampler",
        [IR_SAMPLED_IMAGE] = "@sampled image",
        [IR_ACCELERATION_STRUCTURE] = "@acceleration structure",
        [IR_RAY_QUERY] = "@ray query",
    };
    const char *name = type->kind < COUNT(names) ? names[type->kind] : "@opaque";
    return (Described){write_composite(emitter, name, emitter->info->none, (Words){0}), 0};
}

static Described describe_anew(Emitter *emitter, const IrType *type)
{
    context_check_stack(emitter->context, emitter->location);
    if (type->columns)
        return describe(emitter, type->columns);
    switch (type->kind) {
    case IR_VOID:
        return (Described){spirv_type(emitter, type), 0};
    case IR_BOOL:
        return describe_basic(emitter, "bool", BOOL_BITS, INFO(Boolean));
    case IR_INT:
    case IR_FLOAT:
        return describe_number(emitter, type);
    case IR_VECTOR:
    case IR_MATRIX:
    case IR_ARRAY:
    case IR_RUNTIME_ARRAY:
        return describe_repetition(emitter, type);
    case IR_STRUCT:
        return describe_struct(emitter, type);
    default:
        if (type->kind == IR_POINTER && type->storage == SpvStorageClassPhysicalStorageBuffer)
            return describe_basic(emitter, "address", ADDRESS_BITS, INFO(Unsigned));
        return describe_opaque(emitter, type);
    }
}

static Described describe(Emitter *emitter, const IrType *type)
{
    WordMapValue *entry = word_map_entry(emitter->arena, &emitter->info->types, &type->index, 1);
    if (!entry->pointer) {
        Described described = describe_anew(emitter, type);
        entry->pointer = arena_copy(emitter->arena, &described, sizeof described);
    }
    return *(const Described *)entry->pointer;
}

SpvId info_type(Emitter *emitter, const IrType *type)
{
    return describe(emitter, type).id;
}

SpvId info_function_type(Emitter *emitter, const IrFunction *function)
{
    SpvId *words = ARENA_ARRAY(emitter->arena, SpvId, function->parameter_count + 2);
    words[0] = info_number(emitter, INFO(FlagIsPublic));
    words[1] = info_type(emitter, function->node->type);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const IrType *type = function->parameters[i]->type;
        bool is_reference = type->kind == IR_POINTER && type->storage != SpvStorageClassPhysicalStorageBuffer;
        words[i + 2] = info_type(emitter, is_reference ? type->element : type);
    }
    return info_share(emitter, INFO(DebugTypeFunction), words, function->parameter_count + 2);
}
