/* Reads a module's declarations. Every operand and id is checked, since the file may be anything. */
#include "tools/run/module.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_WORDS = 5, LARGEST_ID = 1 << 22, DEEPEST_TYPE = 255, MOST_FIELDS = 1 << 24 };

enum { SPIRV_1_6 = 0x10600 };

/* This opcode is newer than Debian 12's SPIR-V headers. */
enum { OP_TYPE_COOPERATIVE_MATRIX = 4456 };

typedef const uint32_t *Instruction;

typedef struct Id {
    Instruction definition;
    const char *name;
    LIST(Instruction) decorations;
} Id;

typedef struct Reader {
    Pool *pool;
    Module *module;
    Id *ids;
    uint32_t id_count, depth;
    uint32_t visited_types;
    uint32_t function;      /* of the entry point */
    Instruction group_size; /* the execution mode or the constant that gives it */
} Reader;

/* A type in a block, with the decorations of the member that it is part of. */
typedef struct Placement {
    size_t offset;
    uint32_t matrix_stride;
    bool row_major;
} Placement;

static const struct {
    SpvExecutionModel model;
    VkShaderStageFlagBits stage;
} stages[] = {
    {SpvExecutionModelGLCompute, VK_SHADER_STAGE_COMPUTE_BIT},
    {SpvExecutionModelVertex, VK_SHADER_STAGE_VERTEX_BIT},
    {SpvExecutionModelFragment, VK_SHADER_STAGE_FRAGMENT_BIT},
    {SpvExecutionModelGeometry, VK_SHADER_STAGE_GEOMETRY_BIT},
    {SpvExecutionModelTessellationControl, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT},
    {SpvExecutionModelTessellationEvaluation, VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT},
    {SpvExecutionModelTaskEXT, VK_SHADER_STAGE_TASK_BIT_EXT},
    {SpvExecutionModelMeshEXT, VK_SHADER_STAGE_MESH_BIT_EXT},
    {SpvExecutionModelRayGenerationKHR, VK_SHADER_STAGE_RAYGEN_BIT_KHR},
    {SpvExecutionModelMissKHR, VK_SHADER_STAGE_MISS_BIT_KHR},
    {SpvExecutionModelClosestHitKHR, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR},
    {SpvExecutionModelAnyHitKHR, VK_SHADER_STAGE_ANY_HIT_BIT_KHR},
    {SpvExecutionModelIntersectionKHR, VK_SHADER_STAGE_INTERSECTION_BIT_KHR},
    {SpvExecutionModelCallableKHR, VK_SHADER_STAGE_CALLABLE_BIT_KHR},
};

static void require(const Reader *reader, bool condition)
{
    if (!condition)
        FAIL("'%s' is not a valid SPIR-V module", reader->module->path);
}

static SpvOp opcode(Instruction instruction)
{
    return (SpvOp)(*instruction & SpvOpCodeMask);
}

static uint32_t length(Instruction instruction)
{
    return *instruction >> SpvWordCountShift;
}

static uint32_t operand(const Reader *reader, Instruction instruction, uint32_t index)
{
    require(reader, index < length(instruction));
    return instruction[index];
}

static const char *string_operand(const Reader *reader, Instruction instruction, uint32_t index)
{
    require(reader, index < length(instruction) &&
                        memchr(instruction + index, 0, (length(instruction) - index) * sizeof(uint32_t)));
    return (const char *)(instruction + index);
}

static Id *id_operand(const Reader *reader, Instruction instruction, uint32_t index)
{
    require(reader, operand(reader, instruction, index) < reader->id_count);
    return &reader->ids[instruction[index]];
}

static const Id *defined_operand(const Reader *reader, const Id *user, uint32_t index)
{
    const Id *id = id_operand(reader, user->definition, index);
    require(reader, id->definition);
    return id;
}

/* `member` is negative for the id's own decorations. The value, if it is wanted, is left alone when there is none. */
static bool decorated(const Reader *reader, const Id *id, int64_t member, SpvDecoration wanted, uint32_t *value)
{
    uint32_t position = member < 0 ? 2 : 3;
    FOR_ARRAY (i, &id->decorations) {
        Instruction found = id->decorations.items[i];
        bool applies = member < 0 ? opcode(found) == SpvOpDecorate
                                  : opcode(found) == SpvOpMemberDecorate && operand(reader, found, 2) == member;
        if (!applies || operand(reader, found, position) != (uint32_t)wanted)
            continue;
        if (value)
            *value = operand(reader, found, position + 1);
        return true;
    }
    return false;
}

static Scalar scalar_type(const Reader *reader, const Id *type)
{
    Instruction definition = type->definition;
    if (opcode(definition) == SpvOpTypeBool)
        return SCALAR_UINT;
    ScalarKind kind = KIND_FLOAT;
    if (opcode(definition) == SpvOpTypeInt)
        kind = operand(reader, definition, 3) ? KIND_SIGNED : KIND_UNSIGNED;
    else if (opcode(definition) != SpvOpTypeFloat)
        return SCALAR_UINT64; /* A pointer is an address, whose target is never read: it may lead back here. */
    Scalar scalar = scalar_of(kind, operand(reader, definition, 2) / 8);
    require(reader, scalar);
    return scalar;
}

static Constant constant_operand(const Reader *reader, Instruction instruction, uint32_t index)
{
    const Id *id = id_operand(reader, instruction, index);
    require(reader, id->definition);
    Constant constant = {.value =
                             opcode(id->definition) == SpvOpSpecConstantOp ? 1 : operand(reader, id->definition, 3)};
    constant.specializable = decorated(reader, id, -1, SpvDecorationSpecId, &constant.id);
    return constant;
}

static uint32_t array_length(const Reader *reader, const Id *array)
{
    return constant_operand(reader, array->definition, 3).value;
}

/* The bytes of a type's scalars, or the locations that it takes between stages. */
static uint64_t measure(Reader *reader, const Id *type, bool in_locations)
{
    require(reader, ++reader->depth < DEEPEST_TYPE && ++reader->visited_types < MOST_FIELDS);
    uint64_t size = 0;
    SpvOp kind = opcode(type->definition);
    if (kind == SpvOpTypeStruct) {
        for (uint32_t member = 2; member < length(type->definition); member++)
            size += measure(reader, defined_operand(reader, type, member), in_locations);
    } else if (kind == SpvOpTypeArray) {
        size = array_length(reader, type) * measure(reader, defined_operand(reader, type, 2), in_locations);
    } else if (kind == SpvOpTypeMatrix || (kind == SpvOpTypeVector && !in_locations)) {
        size = operand(reader, type->definition, 3) * measure(reader, defined_operand(reader, type, 2), in_locations);
    } else {
        size = in_locations ? 1 : scalar_size(scalar_type(reader, type));
    }
    reader->depth--;
    return size;
}

static void add_fields(Reader *reader, Layout *layout, const Id *type, Placement at);

static void add_members(Reader *reader, Layout *layout, const Id *type, size_t offset)
{
    for (uint32_t member = 0; member + 2 < length(type->definition); member++) {
        uint32_t member_offset = 0;
        Placement at = {.row_major = decorated(reader, type, member, SpvDecorationRowMajor, NULL)};
        decorated(reader, type, member, SpvDecorationOffset, &member_offset);
        decorated(reader, type, member, SpvDecorationMatrixStride, &at.matrix_stride);
        at.offset = offset + member_offset;
        add_fields(reader, layout, defined_operand(reader, type, member + 2), at);
    }
}

static void add_run(Reader *reader, Layout *layout, const Id *element, Placement at, uint32_t count, uint32_t stride)
{
    for (uint32_t i = 0; i < count; i++, at.offset += stride)
        add_fields(reader, layout, element, at);
}

static void add_matrix(Reader *reader, Layout *layout, const Id *type, Placement at)
{
    const Id *column = defined_operand(reader, type, 2), *scalar = defined_operand(reader, column, 2);
    uint32_t columns = operand(reader, type->definition, 3), rows = operand(reader, column->definition, 3);
    require(reader, rows <= 4 && columns <= 4);
    for (uint32_t i = 0; i < (at.row_major ? rows : columns); i++, at.offset += at.matrix_stride)
        add_run(reader, layout, scalar, at, at.row_major ? columns : rows, scalar_size(scalar_type(reader, scalar)));
}

static void add_fields(Reader *reader, Layout *layout, const Id *type, Placement at)
{
    require(reader, ++reader->depth < DEEPEST_TYPE && ++reader->visited_types < MOST_FIELDS);
    uint32_t stride = 0;
    decorated(reader, type, -1, SpvDecorationArrayStride, &stride);
    switch (opcode(type->definition)) {
    case SpvOpTypeStruct:
        add_members(reader, layout, type, at.offset);
        break;
    case SpvOpTypeRuntimeArray:
        require(reader, stride && !layout->stride);
        layout->fixed_count = layout->fields.count;
        layout->fixed_size = at.offset;
        layout->stride = stride;
        at.offset = 0;
        add_fields(reader, layout, defined_operand(reader, type, 2), at);
        break;
    case SpvOpTypeArray:
        add_run(reader, layout, defined_operand(reader, type, 2), at, array_length(reader, type), stride);
        break;
    case SpvOpTypeMatrix:
        add_matrix(reader, layout, type, at);
        break;
    case SpvOpTypeVector:
        stride = scalar_size(scalar_type(reader, defined_operand(reader, type, 2)));
        add_run(reader, layout, defined_operand(reader, type, 2), at, operand(reader, type->definition, 3), stride);
        break;
    default:
        *LIST_ADD(reader->pool, &layout->fields) = (Field){at.offset, scalar_type(reader, type)};
    }
    reader->depth--;
}

static int compare_fields(const void *first, const void *second)
{
    const Field *a = first, *b = second;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static Layout read_layout(Reader *reader, const Id *type)
{
    Layout layout = {0};
    add_fields(reader, &layout, type, (Placement){0});
    Field *fields = layout.fields.items;
    if (!fields)
        return layout;
    if (!layout.stride)
        layout.fixed_count = layout.fields.count;
    qsort(fields, layout.fixed_count, sizeof *fields, compare_fields);
    qsort(fields + layout.fixed_count, layout.fields.count - layout.fixed_count, sizeof *fields, compare_fields);
    if (!layout.stride)
        layout.fixed_size = fields[layout.fixed_count - 1].offset + scalar_size(fields[layout.fixed_count - 1].type);
    return layout;
}

static void read_image(const Reader *reader, Variable *variable, const Id *type)
{
    Instruction image = type->definition;
    variable->dimension = (SpvDim)operand(reader, image, 3);
    variable->arrayed = operand(reader, image, 5);
    variable->multisampled = operand(reader, image, 6);
    variable->writable = operand(reader, image, 7) == 2 && variable->dimension != SpvDimSubpassData;
    variable->format = format_from_spirv((SpvImageFormat)operand(reader, image, 8));
    Scalar scalar = scalar_type(reader, defined_operand(reader, type, 2));
    if (!variable->format)
        variable->format = format_of_vector(scalar, scalar_size(scalar) == 8 ? 1 : 4);
    require(reader, variable->format);
    if (variable->dimension == SpvDimSubpassData)
        variable->descriptor = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
    else if (variable->dimension == SpvDimBuffer)
        variable->descriptor =
            variable->writable ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    else
        variable->descriptor = variable->writable ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
}

static void read_descriptor(Reader *reader, Variable *variable, const Id *type, SpvStorageClass storage)
{
    if (opcode(type->definition) == SpvOpTypeArray || opcode(type->definition) == SpvOpTypeRuntimeArray) {
        variable->count = opcode(type->definition) == SpvOpTypeArray ? array_length(reader, type) : 0;
        type = defined_operand(reader, type, 2);
    }
    switch (opcode(type->definition)) {
    case SpvOpTypeSampler:
        variable->descriptor = VK_DESCRIPTOR_TYPE_SAMPLER;
        break;
    case SpvOpTypeImage:
        read_image(reader, variable, type);
        break;
    case SpvOpTypeSampledImage:
        read_image(reader, variable, defined_operand(reader, type, 2));
        variable->descriptor = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        break;
    case SpvOpTypeAccelerationStructureKHR:
        variable->descriptor = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
        break;
    case SpvOpTypeStruct: {
        bool stored = storage != SpvStorageClassUniform || decorated(reader, type, -1, SpvDecorationBufferBlock, NULL);
        variable->descriptor = stored ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
        variable->writable = stored && !decorated(reader, type, 0, SpvDecorationNonWritable, NULL);
        variable->layout = read_layout(reader, type);
        break;
    }
    default:
        FAIL("Vulkan has no descriptor for the type of '%s'", variable->name);
    }
}

/* Arrays and matrices take a location for each element or column, and those after the first are named NAME.INDEX. */
static uint32_t add_locations(Reader *reader, Variable variable, const Id *type)
{
    SpvOp kind = opcode(type->definition);
    require(reader, ++reader->visited_types < DEEPEST_TYPE && kind != SpvOpTypeStruct);
    if (kind == SpvOpTypeArray || kind == SpvOpTypeMatrix) {
        const char *name = variable.name;
        uint32_t count = kind == SpvOpTypeArray ? array_length(reader, type) : operand(reader, type->definition, 3);
        for (uint32_t i = 0; i < count; i++) {
            variable.binding = add_locations(reader, variable, defined_operand(reader, type, 2));
            variable.name = pool_format(reader->pool, "%s.%u", name, i + 1);
        }
        return variable.binding;
    }
    Scalar scalar = scalar_type(reader, kind == SpvOpTypeVector ? defined_operand(reader, type, 2) : type);
    uint32_t channels = kind == SpvOpTypeVector ? operand(reader, type->definition, 3) : 1;
    if (variable.role == ROLE_TARGET) {
        variable.name = pool_format(reader->pool, "target%u", variable.binding);
        variable.dimension = SpvDim2D;
        variable.writable = true;
        channels += channels == 3;
    }
    variable.format = format_of_vector(scalar, channels);
    if (!variable.format)
        FAIL("no format fits the type of '%s'", variable.name);
    *LIST_ADD(reader->pool, &reader->module->variables) = variable;
    return variable.binding + 1;
}

static Variable named_variable(const Id *id, Role role)
{
    static const char input_prefix[] = "in.var.";
    const char *name = id->name ? id->name : "";
    if (!strncmp(name, input_prefix, strlen(input_prefix)))
        name += strlen(input_prefix);
    return (Variable){.name = name, .role = role, .count = 1};
}

static void read_variable(Reader *reader, const Id *id)
{
    SpvStorageClass storage = (SpvStorageClass)operand(reader, id->definition, 3);
    /* These may have types that inline SPIR-V made, which are not known here. */
    if (storage == SpvStorageClassPrivate)
        return;
    const Id *type = defined_operand(reader, defined_operand(reader, id, 1), 3);
    Module *module = reader->module;
    VkShaderStageFlagBits stage = module->stage;
    Variable variable = named_variable(id, ROLE_DESCRIPTOR);
    reader->visited_types = 0;
    if (storage == SpvStorageClassWorkgroup)
        module->shared_bytes += measure(reader, type, false);
    if (decorated(reader, id, -1, SpvDecorationLocation, &variable.binding)) {
        uint64_t *last = storage == SpvStorageClassInput ? &module->input_locations : &module->output_locations;
        uint64_t end = variable.binding + measure(reader, type, true);
        *last = LARGER(*last, end);
        reader->visited_types = 0;
        variable.role = storage == SpvStorageClassInput ? ROLE_VERTEX_INPUT : ROLE_TARGET;
        if (stage == (storage == SpvStorageClassInput ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT))
            add_locations(reader, variable, type);
        return;
    }
    if (storage == SpvStorageClassPushConstant || storage == SpvStorageClassShaderRecordBufferKHR) {
        variable.role = storage == SpvStorageClassPushConstant ? ROLE_PUSH_CONSTANTS : ROLE_SHADER_RECORD;
        variable.layout = read_layout(reader, type);
    } else if (decorated(reader, id, -1, SpvDecorationBinding, &variable.binding)) {
        decorated(reader, id, -1, SpvDecorationDescriptorSet, &variable.set);
        decorated(reader, id, -1, SpvDecorationInputAttachmentIndex, &variable.attachment);
        read_descriptor(reader, &variable, type, storage);
        if (!*variable.name && type->name)
            variable.name = type->name;
    } else {
        return;
    }
    *LIST_ADD(reader->pool, &reader->module->variables) = variable;
}

static void read_spec_constant(Reader *reader, const Id *id)
{
    Variable variable = named_variable(id, ROLE_SPEC_CONSTANT);
    if (!decorated(reader, id, -1, SpvDecorationSpecId, &variable.binding))
        return;
    variable.layout = read_layout(reader, defined_operand(reader, id, 1));
    *LIST_ADD(reader->pool, &reader->module->variables) = variable;
}

static void read_entry_point(Reader *reader, Instruction instruction)
{
    Module *module = reader->module;
    const char *name = string_operand(reader, instruction, 3);
    VkShaderStageFlagBits stage = 0;
    for (size_t i = 0; i < COUNT(stages); i++) {
        if (instruction[1] == (uint32_t)stages[i].model)
            stage = stages[i].stage;
    }
    if (stage & RAY_STAGES)
        *LIST_ADD(reader->pool, &module->ray_entries) = name;
    if (module->stage || (module->entry && strcmp(module->entry, name) != 0))
        return;
    if (!stage)
        FAIL("cannot run '%s' in '%s': its stage is not supported", name, module->path);
    module->entry = name;
    module->stage = stage;
    reader->function = instruction[2];
}

static void read_execution_mode(Reader *reader, Instruction instruction)
{
    SpvExecutionMode mode = (SpvExecutionMode)operand(reader, instruction, 2);
    reader->module->needs_vulkan13 |= mode == SpvExecutionModeLocalSizeId;
    if (instruction[1] != reader->function)
        return;
    if (mode == SpvExecutionModeLocalSize || mode == SpvExecutionModeLocalSizeId)
        reader->group_size = instruction;
    if (mode == SpvExecutionModeOutputVertices)
        reader->module->output_vertices = operand(reader, instruction, 3);
}

/* Both execution modes, and the constant that overrides them, have the three sizes in the same place. */
static void read_group_size(const Reader *reader)
{
    Instruction size = reader->group_size;
    for (uint32_t axis = 0; size && axis < 3; axis++) {
        if (opcode(size) == SpvOpExecutionMode)
            reader->module->threads[axis].value = operand(reader, size, 3 + axis);
        else
            reader->module->threads[axis] = constant_operand(reader, size, 3 + axis);
    }
}

static void read_cooperative_matrix(const Reader *reader, const Id *type)
{
    Instruction matrix = type->definition;
    *LIST_ADD(reader->pool, &reader->module->matrices) =
        (CooperativeMatrix){scalar_type(reader, defined_operand(reader, type, 2)), constant_operand(reader, matrix, 4),
                            constant_operand(reader, matrix, 5), (MatrixUse)constant_operand(reader, matrix, 6).value};
}

static const Id *define(const Reader *reader, Instruction instruction, uint32_t index)
{
    Id *id = id_operand(reader, instruction, index);
    id->definition = instruction;
    return id;
}

static void read_instruction(Reader *reader, Instruction instruction)
{
    SpvOp kind = opcode(instruction);
    if ((kind >= SpvOpTypeVoid && kind <= SpvOpTypeFunction) || kind == SpvOpTypeAccelerationStructureKHR ||
        kind == SpvOpTypeRayQueryKHR) {
        define(reader, instruction, 1);
    } else if (kind == SpvOpConstant || kind == SpvOpSpecConstantOp) {
        define(reader, instruction, 2);
    } else if (kind >= SpvOpSpecConstantTrue && kind <= SpvOpSpecConstant) {
        read_spec_constant(reader, define(reader, instruction, 2));
    } else if ((uint32_t)kind == OP_TYPE_COOPERATIVE_MATRIX) {
        read_cooperative_matrix(reader, define(reader, instruction, 1));
    } else if (kind == SpvOpConstantComposite || kind == SpvOpSpecConstantComposite) {
        if (decorated(reader, id_operand(reader, instruction, 2), -1, SpvDecorationBuiltIn, NULL))
            reader->group_size = instruction;
    } else if (kind == SpvOpExecutionMode || kind == SpvOpExecutionModeId) {
        read_execution_mode(reader, instruction);
    } else if (kind == SpvOpExtension) {
        *LIST_ADD(reader->pool, &reader->module->extensions) = string_operand(reader, instruction, 1);
    } else if (kind == SpvOpVariable) {
        read_variable(reader, define(reader, instruction, 2));
    } else if (kind == SpvOpDecorate || kind == SpvOpMemberDecorate) {
        Id *id = id_operand(reader, instruction, 1);
        *LIST_ADD(reader->pool, &id->decorations) = instruction;
    } else if (kind == SpvOpName) {
        id_operand(reader, instruction, 1)->name = string_operand(reader, instruction, 2);
    } else if (kind == SpvOpCapability) {
        *LIST_ADD(reader->pool, &reader->module->capabilities) = (SpvCapability)operand(reader, instruction, 1);
    } else if (kind == SpvOpEntryPoint) {
        read_entry_point(reader, instruction);
    }
}

void module_reflect(Pool *pool, Module *module)
{
    Reader reader = {.pool = pool, .module = module};
    const uint32_t *words = module->words, *end = words + module->word_count;
    require(&reader, module->word_count > HEADER_WORDS && words[0] == SpvMagicNumber && words[3] <= LARGEST_ID);
    reader.id_count = words[3];
    reader.ids = POOL_ARRAY(pool, Id, reader.id_count);
    bool in_functions = false;
    SpvOp last = SpvOpNop;
    for (Instruction instruction = words + HEADER_WORDS; instruction < end; instruction += length(instruction)) {
        require(&reader, length(instruction) && length(instruction) <= (size_t)(end - instruction));
        in_functions |= opcode(instruction) == SpvOpFunction;
        last = opcode(instruction);
        if (!in_functions)
            read_instruction(&reader, instruction);
    }
    require(&reader, last == SpvOpFunctionEnd || last == SpvOpExtInst);
    if (!module->stage)
        FAIL("'%s' has no entry point '%s'", module->path, module->entry ? module->entry : "main");
    read_group_size(&reader);
    module->needs_vulkan13 |= words[1] >= SPIRV_1_6;
}

bool module_declares(const Module *module, SpvCapability capability)
{
    FOR_ARRAY (i, &module->capabilities) {
        if (module->capabilities.items[i] == capability)
            return true;
    }
    return false;
}
