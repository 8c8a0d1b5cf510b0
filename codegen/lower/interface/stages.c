#include "codegen/lower/interface/stages.h"

#include "codegen/ir/enumerants.h"

#define NO_MODE SpvExecutionModeMax

enum { MOST_THREADS = 1024 };

static const StageInfo stages[STAGE_COUNT] = {
    [STAGE_VERTEX] = {"vertex", SpvExecutionModelVertex, PORT_VERTEX_IN, PORT_VERTEX_OUT, false, false, 0},
    [STAGE_HULL] = {"hull", SpvExecutionModelTessellationControl, PORT_HULL_IN, PORT_HULL_POINT_OUT, false, false, 0},
    [STAGE_DOMAIN] = {"domain", SpvExecutionModelTessellationEvaluation, PORT_DOMAIN_IN, PORT_DOMAIN_OUT, false, false,
                      0},
    [STAGE_GEOMETRY] = {"geometry", SpvExecutionModelGeometry, PORT_GEOMETRY_IN, PORT_NONE, false, false, 0},
    [STAGE_PIXEL] = {"pixel", SpvExecutionModelFragment, PORT_PIXEL_IN, PORT_PIXEL_OUT, false, false, 0},
    [STAGE_COMPUTE] = {"compute", SpvExecutionModelGLCompute, PORT_COMPUTE_IN, PORT_NONE, false, false, 0},
    [STAGE_MESH] = {"mesh", SpvExecutionModelMeshEXT, PORT_MESH_IN, PORT_NONE, true, false, 0},
    [STAGE_AMPLIFICATION] = {"amplification", SpvExecutionModelTaskEXT, PORT_AMPLIFICATION_IN, PORT_NONE, true, false,
                             0},
    [STAGE_RAY_GENERATION] = {"ray generation", SpvExecutionModelRayGenerationKHR, PORT_NONE, PORT_NONE, true, true, 0},
    [STAGE_INTERSECTION] = {"intersection", SpvExecutionModelIntersectionKHR, PORT_NONE, PORT_NONE, true, true, 0},
    [STAGE_ANY_HIT] = {"any hit", SpvExecutionModelAnyHitKHR, PORT_NONE, PORT_NONE, true, true, 2},
    [STAGE_CLOSEST_HIT] = {"closest hit", SpvExecutionModelClosestHitKHR, PORT_NONE, PORT_NONE, true, true, 2},
    [STAGE_MISS] = {"miss", SpvExecutionModelMissKHR, PORT_NONE, PORT_NONE, true, true, 1},
    [STAGE_CALLABLE] = {"callable", SpvExecutionModelCallableKHR, PORT_NONE, PORT_NONE, true, true, 1},
};

/* The attributes that give execution modes. One with integers passes them to its mode; one with a string has rows in
 * `mode_words`. Each is ignored in the stages that it is not for. */
typedef struct ModeAttribute {
    AttributeKind kind;
    char name[24];
    uint32_t stages, required_in;
    SpvExecutionMode mode;
    uint32_t least, most;
} ModeAttribute;

static const ModeAttribute mode_attributes[] = {
    {ATTRIBUTE_NUM_THREADS, "numthreads", THREAD_STAGES, THREAD_STAGES, SpvExecutionModeLocalSize, 0, INT32_MAX},

    {ATTRIBUTE_MAX_VERTEX_COUNT, "maxvertexcount", IN(GEOMETRY), IN(GEOMETRY), SpvExecutionModeOutputVertices, 0,
     INT32_MAX},
    {ATTRIBUTE_INSTANCE, "instance", IN(GEOMETRY), 0, SpvExecutionModeInvocations, 1, INT32_MAX},
    {ATTRIBUTE_DOMAIN, "domain", IN(HULL) | IN(DOMAIN), 0, NO_MODE, 0, 0},
    {ATTRIBUTE_PARTITIONING, "partitioning", IN(HULL), 0, NO_MODE, 0, 0},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, "outputtopology", IN(HULL) | IN(MESH), IN(HULL) | IN(MESH), NO_MODE, 0, 0},
    {ATTRIBUTE_OUTPUT_CONTROL_POINTS, "outputcontrolpoints", IN(HULL), IN(HULL), SpvExecutionModeOutputVertices, 1, 32},
    {ATTRIBUTE_PATCH_CONSTANT_FUNCTION, "patchconstantfunc", 0, IN(HULL), NO_MODE, 0, 0},
};

/* A pixel shader's attributes that have no arguments. Of those that make one promise, only one may be given. */
typedef enum Promise { PROMISE_NONE, PROMISE_FRONT_STENCIL, PROMISE_BACK_STENCIL, PROMISE_COUNT } Promise;

static const struct {
    AttributeKind kind;
    SpvExecutionMode mode;
    Promise promise;
} pixel_attributes[] = {
    {ATTRIBUTE_EARLY_DEPTH_STENCIL, SpvExecutionModeEarlyFragmentTests, PROMISE_NONE},
    {ATTRIBUTE_VK_POST_DEPTH_COVERAGE, SpvExecutionModePostDepthCoverage, PROMISE_NONE},
    {ATTRIBUTE_VK_EARLY_AND_LATE_TESTS, SpvExecutionModeEarlyAndLateFragmentTestsAMD, PROMISE_NONE},
    {ATTRIBUTE_VK_DEPTH_UNCHANGED, SpvExecutionModeDepthUnchanged, PROMISE_NONE},
    {ATTRIBUTE_VK_STENCIL_REF_UNCHANGED_FRONT, SpvExecutionModeStencilRefUnchangedFrontAMD, PROMISE_FRONT_STENCIL},
    {ATTRIBUTE_VK_STENCIL_REF_GREATER_EQUAL_FRONT, SpvExecutionModeStencilRefGreaterFrontAMD, PROMISE_FRONT_STENCIL},
    {ATTRIBUTE_VK_STENCIL_REF_LESS_EQUAL_FRONT, SpvExecutionModeStencilRefLessFrontAMD, PROMISE_FRONT_STENCIL},
    {ATTRIBUTE_VK_STENCIL_REF_UNCHANGED_BACK, SpvExecutionModeStencilRefUnchangedBackAMD, PROMISE_BACK_STENCIL},
    {ATTRIBUTE_VK_STENCIL_REF_GREATER_EQUAL_BACK, SpvExecutionModeStencilRefGreaterBackAMD, PROMISE_BACK_STENCIL},
    {ATTRIBUTE_VK_STENCIL_REF_LESS_EQUAL_BACK, SpvExecutionModeStencilRefLessBackAMD, PROMISE_BACK_STENCIL},
};

typedef struct ModeWord {
    AttributeKind kind;
    uint32_t stages;
    char word[16];
    SpvExecutionMode mode;
    uint32_t primitive_size;
} ModeWord;

static const ModeWord mode_words[] = {
    {ATTRIBUTE_DOMAIN, IN(HULL) | IN(DOMAIN), "tri", SpvExecutionModeTriangles, 0},
    {ATTRIBUTE_DOMAIN, IN(HULL) | IN(DOMAIN), "quad", SpvExecutionModeQuads, 0},
    {ATTRIBUTE_DOMAIN, IN(HULL) | IN(DOMAIN), "isoline", SpvExecutionModeIsolines, 0},
    {ATTRIBUTE_PARTITIONING, IN(HULL), "integer", SpvExecutionModeSpacingEqual, 0},
    {ATTRIBUTE_PARTITIONING, IN(HULL), "fractional_even", SpvExecutionModeSpacingFractionalEven, 0},
    {ATTRIBUTE_PARTITIONING, IN(HULL), "fractional_odd", SpvExecutionModeSpacingFractionalOdd, 0},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, IN(HULL), "point", SpvExecutionModePointMode, 0},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, IN(HULL), "line", NO_MODE, 0},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, IN(HULL), "triangle_cw", SpvExecutionModeVertexOrderCw, 0},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, IN(HULL), "triangle_ccw", SpvExecutionModeVertexOrderCcw, 0},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, IN(MESH), "point", SpvExecutionModeOutputPoints, 1},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, IN(MESH), "line", SpvExecutionModeOutputLinesEXT, 2},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, IN(MESH), "triangle", SpvExecutionModeOutputTrianglesEXT, 3},
};

const StageInfo *stage_info(Stage stage)
{
    return &stages[stage];
}

const Attribute *stage_attribute(const Lowering *lowering, AttributeKind kind)
{
    return attribute_find(lowering->entry->function->declared.attributes, kind);
}

void stage_add_mode(Lowering *lowering, SpvExecutionMode mode)
{
    ir_execution_mode(lowering->module, current_entry(lowering)->function, mode, NULL, 0);
    ARRAY_PUSH(lowering->arena, &current_entry(lowering)->modes, mode);
}

void stage_add_counted_mode(Lowering *lowering, SpvExecutionMode mode, uint32_t count)
{
    ir_execution_mode(lowering->module, current_entry(lowering)->function, mode, IR_LIST(IR_LITERAL(count)));
}

static bool is_in(const Lowering *lowering, uint32_t stage_set)
{
    return stage_set & 1u << lowering->entry->stage;
}

static bool word_applies(const Lowering *lowering, const ModeWord *word, const Attribute *attribute)
{
    return word->kind == attribute->kind && is_in(lowering, word->stages);
}

static const ModeWord *find_word(const Lowering *lowering, const Attribute *attribute)
{
    for (const ModeWord *word = mode_words; attribute && word < mode_words + COUNT(mode_words); word++) {
        if (word_applies(lowering, word, attribute) && text_equal_ignoring_case(word->word, attribute->string))
            return word;
    }
    return NULL;
}

uint32_t stage_primitive_size(const Lowering *lowering)
{
    const ModeWord *word = find_word(lowering, stage_attribute(lowering, ATTRIBUTE_OUTPUT_TOPOLOGY));
    return word ? word->primitive_size : 0;
}

static void add_word_mode(Lowering *lowering, const ModeAttribute *row, const Attribute *attribute)
{
    const ModeWord *found = find_word(lowering, attribute);
    if (found) {
        if (found->mode != NO_MODE)
            stage_add_mode(lowering, found->mode);
        return;
    }
    Text choices = {0};
    for (const ModeWord *word = mode_words; word < mode_words + COUNT(mode_words); word++) {
        if (word_applies(lowering, word, attribute))
            text_printf(lowering->arena, &choices, "%s\"%s\"", choices.count ? ", " : "", word->word);
    }
    diag_error(lowering->context, attribute->location, "in Vulkan, '%s' must be one of %s", row->name, choices.items);
}

static void add_number_mode(Lowering *lowering, const ModeAttribute *row, const Attribute *attribute)
{
    IrValue operands[COUNT(attribute->integers)];
    for (uint32_t i = 0; i < attribute->argument_count; i++) {
        if (attribute->integers[i] < row->least || attribute->integers[i] > row->most) {
            diag_error(lowering->context, attribute->location, "'%s' takes numbers from %u to %u", row->name,
                       row->least, row->most);
            return;
        }
        operands[i] = IR_LITERAL(attribute->integers[i]);
    }
    ir_execution_mode(lowering->module, current_entry(lowering)->function, row->mode, operands,
                      attribute->argument_count);
}

static void add_attribute_mode(Lowering *lowering, const ModeAttribute *row)
{
    const Declared *function = &lowering->entry->function->declared;
    const Attribute *attribute = stage_attribute(lowering, row->kind);
    if (!attribute && is_in(lowering, row->required_in)) {
        diag_error(lowering->context, function->location, "the %s shader '%s' needs the attribute '%s'",
                   stages[lowering->entry->stage].name, function->name->text, row->name);
    } else if (attribute && is_in(lowering, row->stages)) {
        (attribute->string ? add_word_mode : add_number_mode)(lowering, row, attribute);
    }
}

void stage_check_options(Lowering *lowering)
{
    const StageInfo *stage = &stages[lowering->entry->stage];
    const Options *options = lowering->options;
    Location location = lowering->entry->function->declared.location;
    if (stage->needs_spirv_1_4 && options->target < TARGET_VULKAN_1_1_SPIRV_1_4) {
        diag_error(lowering->context, location,
                   "%s shaders need -fspv-target-env=vulkan1.1spirv1.4 or later, since %s is not supported",
                   stage->name, stage->is_ray_stage ? "SPV_NV_ray_tracing" : "SPV_NV_mesh_shader");
    }
}

static void check_group_size(Lowering *lowering)
{
    const Attribute *threads = stage_attribute(lowering, ATTRIBUTE_NUM_THREADS);
    if (!threads)
        return;
    double count = (double)threads->integers[0] * (double)threads->integers[1] * (double)threads->integers[2];
    if (count < 1 || count > MOST_THREADS) {
        diag_error(lowering->context, lowering->entry->function->declared.location,
                   "a group must have from 1 to %d threads, not %.0f", MOST_THREADS, count);
        diag_note(lowering->context, threads->location, "its size is given here");
    }
}

/* Beside LocalSize, which has the default values. The emitter writes what the target has for the two. */
static void add_specialized_size(Lowering *lowering)
{
    const Attribute *threads = stage_attribute(lowering, ATTRIBUTE_NUM_THREADS);
    if (!threads || !(threads->specialized[0] || threads->specialized[1] || threads->specialized[2]))
        return;
    if (lowering->options->target < TARGET_VULKAN_1_3 && lowering->program->entry_points.count > 1)
        diag_error(lowering->context, threads->location,
                   "in a library of several shaders, a specialization constant in 'numthreads' needs "
                   "-fspv-target-env=vulkan1.3 or later");
    IrValue size[COUNT(threads->specialized)];
    for (size_t i = 0; i < COUNT(size); i++)
        size[i] = threads->specialized[i] ? lower_specialized(lowering, threads->specialized[i])
                                          : ir_constant_uint(lowering->module, (uint32_t)threads->integers[i]);
    ir_execution_mode(lowering->module, current_entry(lowering)->function, SpvExecutionModeLocalSizeId, size,
                      COUNT(size));
}

static void add_pixel_modes(Lowering *lowering)
{
    bool is_made[PROMISE_COUNT] = {false};
    stage_add_mode(lowering, SpvExecutionModeOriginUpperLeft);
    for (size_t i = 0; i < COUNT(pixel_attributes); i++) {
        const Attribute *attribute = stage_attribute(lowering, pixel_attributes[i].kind);
        Promise promise = pixel_attributes[i].promise;
        if (!attribute)
            continue;
        if (promise != PROMISE_NONE && is_made[promise])
            diag_error(lowering->context, attribute->location,
                       "a shader can have only one 'vk::stencil_ref' attribute for each face");
        is_made[promise] = true;
        stage_add_mode(lowering, pixel_attributes[i].mode);
    }
}

void stage_add_modes(Lowering *lowering)
{
    if (is_in(lowering, IN(PIXEL)))
        add_pixel_modes(lowering);
    for (const ModeAttribute *row = mode_attributes; row < mode_attributes + COUNT(mode_attributes); row++)
        add_attribute_mode(lowering, row);
    if (is_in(lowering, THREAD_STAGES)) {
        check_group_size(lowering);
        add_specialized_size(lowering);
    }
    if (is_in(lowering, IN(GEOMETRY)) && !stage_attribute(lowering, ATTRIBUTE_INSTANCE))
        stage_add_counted_mode(lowering, SpvExecutionModeInvocations, 1);
    if (lowering->options->ieee_strict)
        stage_add_counted_mode(lowering, SpvExecutionModeSignedZeroInfNanPreserve, 32);
    if (lowering->options->denormals != DENORMALS_ANY) {
        bool flushes = lowering->options->denormals == DENORMALS_FLUSH;
        stage_add_counted_mode(lowering, flushes ? SpvExecutionModeDenormFlushToZero : SpvExecutionModeDenormPreserve,
                               32);
    }

    bool includes_helpers = is_in(lowering, IN(PIXEL)) && stage_attribute(lowering, ATTRIBUTE_WAVE_OPS_INCLUDE_HELPERS);
    if (includes_helpers || lowering->options->maximal_reconvergence)
        stage_add_mode(lowering, SPV_MODE_MAXIMALLY_RECONVERGES);
    if (includes_helpers)
        stage_add_mode(lowering, SPV_MODE_REQUIRE_FULL_QUADS);
}

void stage_add_variable_modes(Lowering *lowering)
{
    const Entry *entry = current_entry(lowering);
    FOR_ARRAY (i, &entry->variables) {
        const StageVariable *variable = entry->variables.items[i];
        if (variable->meaning.builtin == SpvBuiltInFragStencilRefEXT)
            stage_add_mode(lowering, SpvExecutionModeStencilRefReplacingEXT);
        if (variable->meaning.builtin != SpvBuiltInFragDepth)
            continue;
        stage_add_mode(lowering, SpvExecutionModeDepthReplacing);
        if (semantic_is(&variable->semantic, "SV_DepthGreaterEqual"))
            stage_add_mode(lowering, SpvExecutionModeDepthGreater);
        else if (semantic_is(&variable->semantic, "SV_DepthLessEqual"))
            stage_add_mode(lowering, SpvExecutionModeDepthLess);
    }
}
