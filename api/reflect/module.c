/* Reads the declarations of a module. The words may come from anywhere, so every count and id is checked, and a type
 * may refer only to earlier ones, except through a buffer pointer. */
#include "api/reflect/reflect.h"
#include "support/word_map.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_WORDS = 5, DEEPEST_TYPE = 1024 };

typedef struct Instruction {
    SpvOp opcode;
    const uint32_t *operands;
    uint32_t count;
} Instruction;

typedef struct Reader {
    Arena *arena;
    Reflection *reflection;
    WordMap items;              /* by id, and by id and member number */
    ARRAY(Instruction) entries; /* these and the modes name ids that are declared later */
    ARRAY(Instruction) modes;
    bool malformed;
} Reader;

static Reflected *item_with_key(Reader *reader, const uint32_t *key, size_t length)
{
    WordMapValue *value = word_map_entry(reader->arena, &reader->items, key, length);
    if (!value->pointer) {
        Reflected *created = ARENA_NEW(reader->arena, Reflected);
        created->name = "";
        value->pointer = created;
    }
    return value->pointer;
}

static Reflected *item(Reader *reader, uint32_t id)
{
    return item_with_key(reader, &id, 1);
}

/* What is not declared yet, or by an instruction that we do not know, is an item of no kind. */
static const Reflected *declared(Reader *reader, uint32_t id)
{
    static const Reflected unknown = {.name = ""};
    const Reflected *found = item(reader, id);
    return found->opcode ? found : &unknown;
}

static const char *read_string(Reader *reader, Instruction instruction, uint32_t first)
{
    return arena_string(reader->arena, (const char *)(instruction.operands + first),
                        (instruction.count - first) * sizeof(uint32_t));
}

static void decorate(Reflected *target, const uint32_t *operands, uint32_t count)
{
    static const SpvDecoration decorations[MARK_COUNT] = {
        [MARK_SET] = SpvDecorationDescriptorSet,
        [MARK_BINDING] = SpvDecorationBinding,
        [MARK_LOCATION] = SpvDecorationLocation,
        [MARK_COMPONENT] = SpvDecorationComponent,
        [MARK_INDEX] = SpvDecorationIndex,
        [MARK_BUILT_IN] = SpvDecorationBuiltIn,
        [MARK_SPEC_ID] = SpvDecorationSpecId,
        [MARK_ATTACHMENT] = SpvDecorationInputAttachmentIndex,
        [MARK_OFFSET] = SpvDecorationOffset,
        [MARK_ARRAY_STRIDE] = SpvDecorationArrayStride,
        [MARK_MATRIX_STRIDE] = SpvDecorationMatrixStride,
        [MARK_ROW_MAJOR] = SpvDecorationRowMajor,
        [MARK_BUFFER_BLOCK] = SpvDecorationBufferBlock,
        [MARK_NON_WRITABLE] = SpvDecorationNonWritable,
        [MARK_ALIASED] = SpvDecorationAliased,
    };
    for (unsigned mark = 0; mark < MARK_COUNT; mark++) {
        if ((uint32_t)decorations[mark] == operands[0]) {
            target->has[mark] = true;
            target->marks[mark] = count > 1 ? operands[1] : 0;
        }
    }
}

bool reflect_is_array(const Reflected *type)
{
    return type->opcode == SpvOpTypeArray || type->opcode == SpvOpTypeRuntimeArray;
}

bool reflect_is_buffer_pointer(const Reflected *type)
{
    return type->opcode == SpvOpTypePointer && type->storage == SpvStorageClassPhysicalStorageBuffer;
}

const Reflected *reflect_without_arrays(const Reflected *type)
{
    while (reflect_is_array(type))
        type = type->type;
    return type;
}

void reflect_matrix_lines(const Reflected *type, const Reflected *member, uint64_t *lines, uint64_t *line_length)
{
    *lines = member->has[MARK_ROW_MAJOR] ? type->type->value : type->value;
    *line_length = member->has[MARK_ROW_MAJOR] ? type->value : type->type->value;
}

uint64_t reflect_size(const Reflected *type, const Reflected *member)
{
    uint64_t lines = 0, line_length = 0;
    switch (type->opcode) {
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return type->value;
    case SpvOpTypePointer:
        return sizeof(uint64_t);
    case SpvOpTypeVector:
        return type->value * type->type->value;
    case SpvOpTypeMatrix:
        reflect_matrix_lines(type, member, &lines, &line_length);
        return (lines - 1) * member->marks[MARK_MATRIX_STRIDE] + line_length * type->type->type->value;
    case SpvOpTypeArray:
        return type->value ? (type->value - 1) * type->marks[MARK_ARRAY_STRIDE] + reflect_size(type->type, member) : 0;
    default:
        return type->size;
    }
}

static void read_members(Reader *reader, Reflected *type, Instruction instruction)
{
    type->value = instruction.count - 1;
    type->members = ARENA_ARRAY(reader->arena, Reflected, type->value);
    bool laid_out = true;
    for (uint32_t i = 0; i < type->value; i++) {
        Reflected *member = &type->members[i];
        *member = *item_with_key(reader, (uint32_t[]){instruction.operands[0], i}, 2);
        member->type = declared(reader, instruction.operands[i + 1]);
        type->depth = MAXIMUM(type->depth, member->type->depth + 1);
        type->size = MAXIMUM(type->size, member->marks[MARK_OFFSET] + reflect_size(member->type, member));
        laid_out &= member->has[MARK_OFFSET];
    }
    type->has[MARK_OFFSET] = laid_out;
    type->index = reader->reflection->structs.count;
    if (laid_out)
        ARRAY_PUSH(reader->arena, &reader->reflection->structs, type);
}

/* Reads OpTypePointer, and the OpTypeForwardPointer that may come before it. */
static void read_pointer(Reader *reader, Instruction instruction)
{
    Reflected *type = item(reader, instruction.operands[0]);
    bool is_forward = instruction.opcode == SpvOpTypeForwardPointer;
    reader->malformed |= type->opcode && (is_forward || !type->is_forward);
    type->type = declared(reader, is_forward ? 0 : instruction.operands[2]);
    type->opcode = SpvOpTypePointer;
    type->storage = (SpvStorageClass)instruction.operands[1];
    type->is_forward = is_forward;
    if (is_forward || !reflect_is_buffer_pointer(type))
        return;
    type->index = reader->reflection->pointers.count;
    ARRAY_PUSH(reader->arena, &reader->reflection->pointers, type);
}

static void read_type(Reader *reader, Instruction instruction)
{
    Reflected *type = item(reader, instruction.operands[0]);
    SpvOp opcode = instruction.opcode;
    if (type->opcode) {
        reader->malformed = true;
        return;
    }
    type->operands = instruction.operands + 1;
    if (opcode == SpvOpTypeInt || opcode == SpvOpTypeFloat) {
        type->value = type->operands[0] / 8;
        type->is_encoded = opcode == SpvOpTypeFloat && instruction.count > 2;
    } else if (opcode == SpvOpTypeStruct) {
        read_members(reader, type, instruction);
    } else if (instruction.count > 1) {
        type->type = declared(reader, type->operands[0]);
        type->depth = type->type->depth + 1;
        if (opcode == SpvOpTypeArray)
            type->length = declared(reader, type->operands[1]);
        if (opcode == SpvOpTypeArray || opcode == SpvOpTypeVector || opcode == SpvOpTypeMatrix)
            type->value = type->length ? (uint32_t)type->length->value : type->operands[1];
        reader->malformed |= opcode == SpvOpTypeMatrix && type->type->opcode != SpvOpTypeVector;
    }
    type->opcode = opcode;
    reader->malformed |= type->depth > DEEPEST_TYPE;
}

static void read_value(Reader *reader, Instruction instruction)
{
    Reflection *reflection = reader->reflection;
    const Reflected *type = declared(reader, instruction.operands[0]);
    Reflected *value = item(reader, instruction.operands[1]);
    bool variable = instruction.opcode == SpvOpVariable;
    if (value->opcode || (variable && type->opcode != SpvOpTypePointer)) {
        reader->malformed = true;
        return;
    }
    value->opcode = instruction.opcode;
    value->type = variable ? type->type : type;
    if (!variable) {
        value->value = instruction.count > 2 ? instruction.operands[2] : instruction.opcode == SpvOpSpecConstantTrue;
        value->value |= instruction.count > 3 ? (uint64_t)instruction.operands[3] << 32 : 0;
        if (value->has[MARK_SPEC_ID])
            ARRAY_PUSH(reader->arena, &reflection->specialization_constants, value);
        return;
    }
    value->storage = (SpvStorageClass)instruction.operands[2];
    value->index = reflection->descriptors.count;
    ReflectedList *list = value->storage == SpvStorageClassPushConstant            ? &reflection->push_constants
                          : value->storage == SpvStorageClassShaderRecordBufferKHR ? &reflection->shader_records
                          : value->has[MARK_BINDING]                               ? &reflection->descriptors
                                                                                   : NULL;
    if (list)
        ARRAY_PUSH(reader->arena, list, value);
}

static void read_annotation(Reader *reader, Instruction instruction)
{
    uint32_t key_length = instruction.opcode == SpvOpMemberName || instruction.opcode == SpvOpMemberDecorate ? 2 : 1;
    Reflected *target = item_with_key(reader, instruction.operands, key_length);
    if (instruction.opcode == SpvOpName || instruction.opcode == SpvOpMemberName)
        target->name = read_string(reader, instruction, key_length);
    else
        decorate(target, instruction.operands + key_length, instruction.count - key_length);
}

static void keep_entry(Reader *reader, Instruction instruction)
{
    ARRAY_PUSH(reader->arena, &reader->entries, instruction);
}

static void keep_mode(Reader *reader, Instruction instruction)
{
    if (instruction.count == 5 && (instruction.operands[1] == SpvExecutionModeLocalSize ||
                                   instruction.operands[1] == SpvExecutionModeLocalSizeId))
        ARRAY_PUSH(reader->arena, &reader->modes, instruction);
}

static void read_instruction(Reader *reader, Instruction instruction)
{
    static const struct {
        SpvOp opcode;
        uint32_t fewest_operands;
        void (*read)(Reader *, Instruction);
    } readers[] = {
        {SpvOpEntryPoint, 3, keep_entry},
        {SpvOpExecutionMode, 2, keep_mode},
        {SpvOpExecutionModeId, 2, keep_mode},
        {SpvOpName, 2, read_annotation},
        {SpvOpMemberName, 3, read_annotation},
        {SpvOpDecorate, 2, read_annotation},
        {SpvOpMemberDecorate, 3, read_annotation},
        {SpvOpTypeBool, 1, read_type},
        {SpvOpTypeInt, 3, read_type},
        {SpvOpTypeFloat, 2, read_type},
        {SpvOpTypeVector, 3, read_type},
        {SpvOpTypeMatrix, 3, read_type},
        {SpvOpTypeImage, 8, read_type},
        {SpvOpTypeSampler, 1, read_type},
        {SpvOpTypeSampledImage, 2, read_type},
        {SpvOpTypeArray, 3, read_type},
        {SpvOpTypeRuntimeArray, 2, read_type},
        {SpvOpTypeStruct, 1, read_type},
        {SpvOpTypePointer, 3, read_pointer},
        {SpvOpTypeForwardPointer, 2, read_pointer},
        {SpvOpTypeAccelerationStructureKHR, 1, read_type},
        {SpvOpConstant, 3, read_value},
        {SpvOpSpecConstant, 3, read_value},
        {SpvOpSpecConstantTrue, 2, read_value},
        {SpvOpSpecConstantFalse, 2, read_value},
        {SpvOpVariable, 3, read_value},
    };
    for (size_t i = 0; i < COUNT(readers); i++) {
        if (readers[i].opcode != instruction.opcode)
            continue;
        if (instruction.count < readers[i].fewest_operands)
            reader->malformed = true;
        else
            readers[i].read(reader, instruction);
    }
}

static void read_entry(Reader *reader, Instruction instruction)
{
    ReflectedEntry entry = {.name = read_string(reader, instruction, 2),
                            .model = (SpvExecutionModel)instruction.operands[0]};
    for (size_t i = 3 + strlen(entry.name) / sizeof(uint32_t); i < instruction.count; i++) {
        const Reflected *variable = declared(reader, instruction.operands[i]);
        if (variable->opcode == SpvOpVariable)
            ARRAY_PUSH(reader->arena, &entry.variables, variable);
    }
    FOR_ARRAY (i, &reader->modes) {
        const uint32_t *mode = reader->modes.items[i].operands;
        for (unsigned axis = 0; axis < 3 && mode[0] == instruction.operands[1]; axis++) {
            bool by_id = mode[1] == SpvExecutionModeLocalSizeId;
            entry.workgroup_size[axis] = by_id ? (uint32_t)declared(reader, mode[2 + axis])->value : mode[2 + axis];
        }
    }
    /* An axis that is computed from specialization constants has no value in the words. */
    if (!entry.workgroup_size[0] || !entry.workgroup_size[1] || !entry.workgroup_size[2])
        memset(entry.workgroup_size, 0, sizeof entry.workgroup_size);
    ARRAY_PUSH(reader->arena, &reader->reflection->entries, entry);
}

static int compare_descriptors(const void *left, const void *right)
{
    const Reflected *a = *(const Reflected *const *)left, *b = *(const Reflected *const *)right;
    if (a->marks[MARK_SET] != b->marks[MARK_SET])
        return a->marks[MARK_SET] < b->marks[MARK_SET] ? -1 : 1;
    if (a->marks[MARK_BINDING] != b->marks[MARK_BINDING])
        return a->marks[MARK_BINDING] < b->marks[MARK_BINDING] ? -1 : 1;
    return a->index < b->index ? -1 : a->index > b->index;
}

/* A buffer with 64-bit atomics is two aliased variables, but one descriptor. */
static void drop_aliases(ReflectedList *descriptors)
{
    const Reflected *original = NULL;
    uint32_t kept = 0;
    FOR_ARRAY (i, descriptors) {
        const Reflected *variable = descriptors->items[i];
        if (variable->has[MARK_ALIASED]) {
            if (original && original->marks[MARK_SET] == variable->marks[MARK_SET] &&
                original->marks[MARK_BINDING] == variable->marks[MARK_BINDING])
                continue;
            original = variable;
        }
        descriptors->items[kept++] = variable;
    }
    descriptors->count = kept;
}

const Reflection *reflect_module(Arena *arena, const uint32_t *words, size_t count)
{
    Reader reader = {.arena = arena, .reflection = ARENA_NEW(arena, Reflection)};
    if (count < HEADER_WORDS || words[0] != SpvMagicNumber)
        return NULL;
    for (size_t at = HEADER_WORDS; at < count && (words[at] & SpvOpCodeMask) != SpvOpFunction;) {
        uint32_t length = words[at] >> SpvWordCountShift;
        if (!length || length > count - at)
            return NULL;
        read_instruction(&reader, (Instruction){(SpvOp)(words[at] & SpvOpCodeMask), words + at + 1, length - 1});
        if (reader.malformed)
            return NULL;
        at += length;
    }
    FOR_ARRAY (i, &reader.entries)
        read_entry(&reader, reader.entries.items[i]);
    ReflectedList *descriptors = &reader.reflection->descriptors;
    if (descriptors->count)
        qsort(descriptors->items, descriptors->count, sizeof(const Reflected *), compare_descriptors);
    drop_aliases(descriptors);
    return reader.reflection;
}
