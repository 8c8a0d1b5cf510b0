/* Capabilities and extensions, gathered from what is emitted and checked against the target and -fspv-extension. */
#include "codegen/spirv/emitter.h"

#include <string.h>

enum { NEVER = 99 };

typedef struct Feature {
    SpvCapability capability;
    uint8_t first_minor; /* the SPIR-V version that it needs */
    uint8_t core_minor;  /* the version from which it needs no extension */
    char extension[40];
    char description[32];
} Feature;

#define WAVES 3, 0, "", "wave operations"
#define INDEXING 0, 5, "SPV_EXT_descriptor_indexing"
#define STORAGE_16 0, 3, "SPV_KHR_16bit_storage", "16-bit data in an interface"
#define INTERLOCK 0, NEVER, "SPV_EXT_fragment_shader_interlock", "rasterizer-ordered views"
#define COMPUTE_DERIVATIVES 0, NEVER, "SPV_KHR_compute_shader_derivatives", "derivatives in this stage"

static const Feature features[] = {
    {SpvCapabilityGroupNonUniform, WAVES},
    {SpvCapabilityGroupNonUniformVote, WAVES},
    {SpvCapabilityGroupNonUniformArithmetic, WAVES},
    {SpvCapabilityGroupNonUniformBallot, WAVES},
    {SpvCapabilityGroupNonUniformShuffle, WAVES},
    {SpvCapabilityGroupNonUniformShuffleRelative, WAVES},
    {SpvCapabilityGroupNonUniformQuad, WAVES},
    {SpvCapabilityGroupNonUniformPartitionedNV, 3, NEVER, "SPV_NV_shader_subgroup_partitioned", "wave partitions"},
    {SPV_CAPABILITY_QUAD_CONTROL, 3, NEVER, "SPV_KHR_quad_control", "quad control"},
    {SpvCapabilityVulkanMemoryModel, 3, 5, "SPV_KHR_vulkan_memory_model", "the Vulkan memory model"},
    {SpvCapabilityShaderNonUniform, INDEXING, "NonUniformResourceIndex"},
    {SpvCapabilityRuntimeDescriptorArray, INDEXING, "unbounded resource arrays"},
    {SpvCapabilityStorageBuffer16BitAccess, STORAGE_16},
    {SpvCapabilityUniformAndStorageBuffer16BitAccess, STORAGE_16},
    {SpvCapabilityStoragePushConstant16, STORAGE_16},
    {SpvCapabilityStorageInputOutput16, STORAGE_16},
    {SpvCapabilityFragmentShaderPixelInterlockEXT, INTERLOCK},
    {SpvCapabilityFragmentShaderSampleInterlockEXT, INTERLOCK},
    {SpvCapabilityFragmentShaderShadingRateInterlockEXT, INTERLOCK},
    {SpvCapabilityComputeDerivativeGroupQuadsNV, COMPUTE_DERIVATIVES},
    {SpvCapabilityComputeDerivativeGroupLinearNV, COMPUTE_DERIVATIVES},
    {SpvCapabilityDrawParameters, 0, 3, "SPV_KHR_shader_draw_parameters", "draw parameters"},
    {SpvCapabilityMultiView, 0, 3, "SPV_KHR_multiview", "SV_ViewID"},
    {SpvCapabilityDeviceGroup, 0, 3, "SPV_KHR_device_group", "DeviceIndex"},
    {SpvCapabilitySampleMaskPostDepthCoverage, 0, NEVER, "SPV_KHR_post_depth_coverage", "post-depth coverage"},
    {SpvCapabilitySignedZeroInfNanPreserve, 0, 4, "SPV_KHR_float_controls", "-Gis"},
    {SpvCapabilityDenormFlushToZero, 0, 4, "SPV_KHR_float_controls", "denormal modes"},
    {SpvCapabilityDenormPreserve, 0, 4, "SPV_KHR_float_controls", "denormal modes"},
    {SpvCapabilityRayQueryKHR, 0, NEVER, "SPV_KHR_ray_query", "ray queries"},
    {SpvCapabilityRayTracingKHR, 4, NEVER, "SPV_KHR_ray_tracing", "ray tracing"},
    {SpvCapabilityMeshShadingEXT, 4, NEVER, "SPV_EXT_mesh_shader", "mesh shading"},
    {SpvCapabilityStencilExportEXT, 0, NEVER, "SPV_EXT_shader_stencil_export", "SV_StencilRef"},
    {SpvCapabilityInt64ImageEXT, 0, NEVER, "SPV_EXT_shader_image_int64", "64-bit texels"},
    {SpvCapabilityShaderClockKHR, 0, NEVER, "SPV_KHR_shader_clock", "vk::ReadClock"},
    {SpvCapabilityShaderViewportIndexLayerEXT, 0, NEVER, "SPV_EXT_shader_viewport_index_layer", "layers and viewports"},
    {SpvCapabilityFragmentFullyCoveredEXT, 0, NEVER, "SPV_EXT_fragment_fully_covered", "SV_InnerCoverage"},
    {SpvCapabilityFragmentBarycentricKHR, 0, NEVER, "SPV_KHR_fragment_shader_barycentric", "barycentrics"},
    {SpvCapabilityFragmentShadingRateKHR, 0, NEVER, "SPV_KHR_fragment_shading_rate", "SV_ShadingRate"},
    {SpvCapabilityFragmentDensityEXT, 0, NEVER, "SPV_EXT_fragment_invocation_density", "fragment density"},
    {SpvCapabilityPhysicalStorageBufferAddresses, 0, 5, "SPV_KHR_physical_storage_buffer", "buffer addresses"},
    {SpvCapabilityDemoteToHelperInvocation, 0, 6, "SPV_EXT_demote_to_helper_invocation", "helper lanes"},
    {SpvCapabilityDotProduct, 0, 6, "SPV_KHR_integer_dot_product", "packed dot products"},
};

/* Pairs an enumerant with the capability that it needs. */
typedef struct Need {
    uint16_t what, capability;
} Need;

static const Need model_needs[] = {
    {SpvExecutionModelGeometry, SpvCapabilityGeometry},
    {SpvExecutionModelTessellationControl, SpvCapabilityTessellation},
    {SpvExecutionModelTessellationEvaluation, SpvCapabilityTessellation},
    {SpvExecutionModelTaskEXT, SpvCapabilityMeshShadingEXT},
    {SpvExecutionModelMeshEXT, SpvCapabilityMeshShadingEXT},
    {SpvExecutionModelRayGenerationKHR, SpvCapabilityRayTracingKHR},
    {SpvExecutionModelIntersectionKHR, SpvCapabilityRayTracingKHR},
    {SpvExecutionModelAnyHitKHR, SpvCapabilityRayTracingKHR},
    {SpvExecutionModelClosestHitKHR, SpvCapabilityRayTracingKHR},
    {SpvExecutionModelMissKHR, SpvCapabilityRayTracingKHR},
    {SpvExecutionModelCallableKHR, SpvCapabilityRayTracingKHR},
};

static const Need mode_needs[] = {
    {SPV_MODE_REQUIRE_FULL_QUADS, SPV_CAPABILITY_QUAD_CONTROL},
    {SPV_MODE_QUAD_DERIVATIVES, SPV_CAPABILITY_QUAD_CONTROL},
    {SpvExecutionModeXfb, SpvCapabilityTransformFeedback},
    {SpvExecutionModePostDepthCoverage, SpvCapabilitySampleMaskPostDepthCoverage},
    {SpvExecutionModeSignedZeroInfNanPreserve, SpvCapabilitySignedZeroInfNanPreserve},
    {SpvExecutionModeDenormFlushToZero, SpvCapabilityDenormFlushToZero},
    {SpvExecutionModeDenormPreserve, SpvCapabilityDenormPreserve},
    {SpvExecutionModeStencilRefReplacingEXT, SpvCapabilityStencilExportEXT},
    {SpvExecutionModeDerivativeGroupQuadsNV, SpvCapabilityComputeDerivativeGroupQuadsNV},
    {SpvExecutionModeDerivativeGroupLinearNV, SpvCapabilityComputeDerivativeGroupLinearNV},
    {SpvExecutionModePixelInterlockOrderedEXT, SpvCapabilityFragmentShaderPixelInterlockEXT},
    {SpvExecutionModePixelInterlockUnorderedEXT, SpvCapabilityFragmentShaderPixelInterlockEXT},
    {SpvExecutionModeSampleInterlockOrderedEXT, SpvCapabilityFragmentShaderSampleInterlockEXT},
    {SpvExecutionModeSampleInterlockUnorderedEXT, SpvCapabilityFragmentShaderSampleInterlockEXT},
    {SpvExecutionModeShadingRateInterlockOrderedEXT, SpvCapabilityFragmentShaderShadingRateInterlockEXT},
    {SpvExecutionModeShadingRateInterlockUnorderedEXT, SpvCapabilityFragmentShaderShadingRateInterlockEXT},
};

static const Need builtin_needs[] = {
    {SpvBuiltInClipDistance, SpvCapabilityClipDistance},
    {SpvBuiltInCullDistance, SpvCapabilityCullDistance},
    {SpvBuiltInSampleId, SpvCapabilitySampleRateShading},
    {SpvBuiltInSamplePosition, SpvCapabilitySampleRateShading},
    {SpvBuiltInSubgroupSize, SpvCapabilityGroupNonUniform},
    {SpvBuiltInNumSubgroups, SpvCapabilityGroupNonUniform},
    {SpvBuiltInSubgroupId, SpvCapabilityGroupNonUniform},
    {SpvBuiltInSubgroupLocalInvocationId, SpvCapabilityGroupNonUniform},
    {SpvBuiltInSubgroupEqMask, SpvCapabilityGroupNonUniformBallot},
    {SpvBuiltInSubgroupGeMask, SpvCapabilityGroupNonUniformBallot},
    {SpvBuiltInSubgroupGtMask, SpvCapabilityGroupNonUniformBallot},
    {SpvBuiltInSubgroupLeMask, SpvCapabilityGroupNonUniformBallot},
    {SpvBuiltInSubgroupLtMask, SpvCapabilityGroupNonUniformBallot},
    {SpvBuiltInBaseVertex, SpvCapabilityDrawParameters},
    {SpvBuiltInBaseInstance, SpvCapabilityDrawParameters},
    {SpvBuiltInDrawIndex, SpvCapabilityDrawParameters},
    {SpvBuiltInDeviceIndex, SpvCapabilityDeviceGroup},
    {SpvBuiltInViewIndex, SpvCapabilityMultiView},
    {SpvBuiltInPrimitiveShadingRateKHR, SpvCapabilityFragmentShadingRateKHR},
    {SpvBuiltInShadingRateKHR, SpvCapabilityFragmentShadingRateKHR},
    {SpvBuiltInFragStencilRefEXT, SpvCapabilityStencilExportEXT},
    {SpvBuiltInFullyCoveredEXT, SpvCapabilityFragmentFullyCoveredEXT},
    {SpvBuiltInBaryCoordKHR, SpvCapabilityFragmentBarycentricKHR},
    {SpvBuiltInBaryCoordNoPerspKHR, SpvCapabilityFragmentBarycentricKHR},
    {SpvBuiltInFragSizeEXT, SpvCapabilityFragmentDensityEXT},
};

static const Need decoration_needs[] = {
    {SpvDecorationSample, SpvCapabilitySampleRateShading},
    {SpvDecorationPerVertexKHR, SpvCapabilityFragmentBarycentricKHR},
    {SpvDecorationPerPrimitiveEXT, SpvCapabilityMeshShadingEXT},
    {SpvDecorationInputAttachmentIndex, SpvCapabilityInputAttachment},
    {SpvDecorationStream, SpvCapabilityGeometryStreams},
};

static const Need storage_16_needs[] = {
    {SpvStorageClassInput, SpvCapabilityStorageInputOutput16},
    {SpvStorageClassOutput, SpvCapabilityStorageInputOutput16},
    {SpvStorageClassPushConstant, SpvCapabilityStoragePushConstant16},
    {SpvStorageClassUniform, SpvCapabilityUniformAndStorageBuffer16BitAccess},
    {SpvStorageClassStorageBuffer, SpvCapabilityStorageBuffer16BitAccess},
};

static const Need integer_needs[] = {{8, SpvCapabilityInt8}, {16, SpvCapabilityInt16}, {64, SpvCapabilityInt64}};
static const Need float_needs[] = {{16, SpvCapabilityFloat16}, {64, SpvCapabilityFloat64}};

static SpvCapability find_need(const Need *needs, size_t count, uint32_t what)
{
    for (size_t i = 0; i < count; i++) {
        if (needs[i].what == what)
            return (SpvCapability)needs[i].capability;
    }
    return SpvCapabilityShader;
}

#define NEED(table, what) find_need(table, COUNT(table), what)

/* Names that -fspv-extension takes beside those in the table of features. */
static const char other_extensions[][48] = {
    "KHR",
    "SPV_AMDX_shader_enqueue",
    "SPV_AMD_shader_early_and_late_fragment_tests",
    "SPV_EXT_descriptor_heap",
    "SPV_GOOGLE_hlsl_functionality1",
    "SPV_GOOGLE_user_type",
    "SPV_KHR_maximal_reconvergence",
    "SPV_KHR_non_semantic_info",
    "SPV_KHR_subgroup_uniform_control_flow",
    "SPV_KHR_untyped_pointers",
    "SPV_NV_compute_shader_derivatives",
    "SPV_NV_mesh_shader",
    "SPV_NV_ray_tracing",
};

static const char *known_extension(size_t index)
{
    return index < COUNT(features) ? features[index].extension : other_extensions[index - COUNT(features)];
}

static void check_extension_name(Context *context, const char *name)
{
    const size_t count = COUNT(features) + COUNT(other_extensions);
    for (size_t i = 0; i < count; i++) {
        if (!strcmp(name, known_extension(i)))
            return;
    }
    Suggestion suggestion = {.written = name};
    for (size_t i = 0; i < count; i++)
        suggestion_consider(&suggestion, known_extension(i));
    diag_error(context, 0, "unknown SPIR-V extension '%s' in -fspv-extension", name);
    if (suggestion.best)
        diag_note(context, 0, "did you mean '%s'?", suggestion.best);
}

void spirv_check_extension_names(Emitter *emitter)
{
    FOR_ARRAY (i, &emitter->options->extensions)
        check_extension_name(emitter->context, emitter->options->extensions.items[i]);
}

void spirv_require_extension(Emitter *emitter, const char *extension, const char *feature)
{
    FOR_ARRAY (i, &emitter->extensions) {
        if (!strcmp(emitter->extensions.items[i], extension))
            return;
    }
    ARRAY_PUSH(emitter->arena, &emitter->extensions, extension);
    if (feature && !options_allow_extension(emitter->options, extension))
        diag_error(emitter->context, emitter->location,
                   "the SPIR-V extension '%s' is needed for %s, but -fspv-extension does not allow it", extension,
                   feature);
}

bool spirv_has_capability(const Emitter *emitter, SpvCapability capability)
{
    FOR_ARRAY (i, &emitter->capabilities) {
        if (emitter->capabilities.items[i] == capability)
            return true;
    }
    return false;
}

static void require_feature(Emitter *emitter, const Feature *feature)
{
    const char *extension = feature->extension;
    /* NVIDIA's forerunner has the same enumerants, but serves compute shaders only. */
    const char *forerunner = "SPV_NV_compute_shader_derivatives";
    if (strstr(extension, "compute_shader_derivatives") && !options_allow_extension(emitter->options, extension) &&
        options_allow_extension(emitter->options, forerunner) && emitter->model == SpvExecutionModelGLCompute)
        extension = forerunner;
    /* DXC's -fspv-extension does not know the extension for dot products, so no list that works there names it. */
    const char *checked = feature->capability == SpvCapabilityDotProduct ? NULL : feature->description;
    if (emitter->version < SPIRV_VERSION(feature->first_minor))
        diag_error(emitter->context, emitter->location, "-fspv-target-env=%s or later is needed for %s",
                   feature->first_minor == 3 ? "vulkan1.1" : "vulkan1.1spirv1.4", feature->description);
    else if (emitter->version < SPIRV_VERSION(feature->core_minor))
        spirv_require_extension(emitter, extension, checked);
}

/* Returns the capability's row, if it has one and is new to the module. */
static const Feature *add_capability(Emitter *emitter, SpvCapability capability)
{
    if (capability == SpvCapabilityShader || spirv_has_capability(emitter, capability))
        return NULL;
    ARRAY_PUSH(emitter->arena, &emitter->capabilities, capability);
    for (size_t i = 0; i < COUNT(features); i++) {
        if (features[i].capability == capability)
            return &features[i];
    }
    return NULL;
}

void spirv_require(Emitter *emitter, SpvCapability capability)
{
    const Feature *feature = add_capability(emitter, capability);
    if (feature)
        require_feature(emitter, feature);
}

void spirv_require_as_asked(Emitter *emitter, SpvCapability capability)
{
    const Feature *feature = add_capability(emitter, capability);
    if (feature && emitter->version < SPIRV_VERSION(feature->core_minor))
        spirv_require_extension(emitter, feature->extension, NULL);
}

void spirv_require_for_model(Emitter *emitter, SpvExecutionModel model)
{
    spirv_require(emitter, NEED(model_needs, model));
}

static bool is_among(uint32_t value, const uint32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (values[i] == value)
            return true;
    }
    return false;
}

void spirv_require_for_mode(Emitter *emitter, SpvExecutionMode mode)
{
    spirv_require(emitter, NEED(mode_needs, mode));
    bool is_stencil =
        is_among(mode, WORDS(SpvExecutionModeStencilRefUnchangedFrontAMD, SpvExecutionModeStencilRefGreaterFrontAMD,
                             SpvExecutionModeStencilRefLessFrontAMD, SpvExecutionModeStencilRefUnchangedBackAMD,
                             SpvExecutionModeStencilRefGreaterBackAMD, SpvExecutionModeStencilRefLessBackAMD));
    if (is_stencil)
        spirv_require(emitter, SpvCapabilityStencilExportEXT);
    if (is_stencil || mode == SpvExecutionModeEarlyAndLateFragmentTestsAMD)
        spirv_require_extension(emitter, "SPV_AMD_shader_early_and_late_fragment_tests", NULL);
    if (mode == SPV_MODE_MAXIMALLY_RECONVERGES)
        spirv_require_extension(emitter, "SPV_KHR_maximal_reconvergence", NULL);
    if (mode == SpvExecutionModeSubgroupUniformControlFlowKHR) {
        spirv_require(emitter, SpvCapabilityGroupNonUniform);
        spirv_require_extension(emitter, "SPV_KHR_subgroup_uniform_control_flow", NULL);
    }
}

static bool is_basic_format(SpvImageFormat format)
{
    return is_among(format,
                    WORDS(SpvImageFormatUnknown, SpvImageFormatRgba32f, SpvImageFormatRgba16f, SpvImageFormatR32f,
                          SpvImageFormatRgba8, SpvImageFormatRgba8Snorm, SpvImageFormatRgba32i, SpvImageFormatRgba16i,
                          SpvImageFormatRgba8i, SpvImageFormatR32i, SpvImageFormatRgba32ui, SpvImageFormatRgba16ui,
                          SpvImageFormatRgba8ui, SpvImageFormatR32ui));
}

static void require_for_image(Emitter *emitter, const IrType *type)
{
    const IrImage *image = &type->image;
    bool is_storage = image->sampled == 2, is_float = type->element->kind == IR_FLOAT;
    /* Lowering has refused such a resource, but a variable or an exported function can have the type without one. */
    if (is_float && type->element->width == 64 && emitter->options->target != TARGET_UNIVERSAL_1_5)
        diag_error(emitter->context, emitter->location, "Vulkan has no images with texels of 64-bit floats");
    if (image->dimension == SpvDim1D)
        spirv_require(emitter, is_storage ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
    if (image->dimension == SpvDimCube && image->arrayed)
        spirv_require(emitter, is_storage ? SpvCapabilityImageCubeArray : SpvCapabilitySampledCubeArray);
    if (image->dimension == SpvDimBuffer)
        spirv_require(emitter, is_storage ? SpvCapabilityImageBuffer : SpvCapabilitySampledBuffer);
    if (image->dimension == SpvDimSubpassData) {
        spirv_require(emitter, SpvCapabilityInputAttachment);
    } else if (is_storage && image->multisampled) {
        spirv_require(emitter, SpvCapabilityStorageImageMultisample);
        if (image->arrayed)
            spirv_require(emitter, SpvCapabilityImageMSArray);
    }
    bool has_wide_format = image->format == SpvImageFormatR64ui || image->format == SpvImageFormatR64i;
    if (type->element->width == 64 || has_wide_format)
        spirv_require(emitter, SpvCapabilityInt64ImageEXT);
    if (!is_basic_format(image->format) && !has_wide_format)
        spirv_require(emitter, SpvCapabilityStorageImageExtendedFormats);
}

static void require_for_pointer(Emitter *emitter, const IrType *type)
{
    if (type->storage == SpvStorageClassPhysicalStorageBuffer) {
        spirv_require(emitter, SpvCapabilityPhysicalStorageBufferAddresses);
        if (type->element->holds & IR_HOLDS_16_BITS)
            spirv_require(emitter, SpvCapabilityStorageBuffer16BitAccess);
    }
    if (type->storage == SpvStorageClassStorageBuffer && emitter->version < SPIRV_VERSION(3))
        spirv_require_extension(emitter, "SPV_KHR_storage_buffer_storage_class", NULL);
}

void spirv_require_for_type(Emitter *emitter, const IrType *type)
{
    if (type->kind == IR_INT)
        spirv_require(emitter, NEED(integer_needs, type->width));
    else if (type->kind == IR_FLOAT)
        spirv_require(emitter, NEED(float_needs, type->width));
    else if (type->kind == IR_IMAGE)
        require_for_image(emitter, type);
    else if (type->kind == IR_POINTER)
        require_for_pointer(emitter, type);
    else if (type->kind == IR_RAY_QUERY ||
             (type->kind == IR_ACCELERATION_STRUCTURE && !spirv_has_capability(emitter, SpvCapabilityRayTracingKHR)))
        spirv_require(emitter, SpvCapabilityRayQueryKHR);
}

void spirv_require_for_global(Emitter *emitter, const IrNode *global)
{
    const IrType *type = global->type->element;
    if (type->kind == IR_RUNTIME_ARRAY)
        spirv_require(emitter, SpvCapabilityRuntimeDescriptorArray);
    if (!(type->holds & IR_HOLDS_16_BITS))
        return;
    while (type->kind == IR_ARRAY || type->kind == IR_RUNTIME_ARRAY)
        type = type->element;
    SpvStorageClass storage = type->block == IR_BUFFER_BLOCK ? SpvStorageClassStorageBuffer : global->type->storage;
    spirv_require(emitter, NEED(storage_16_needs, storage));
}

static SpvExecutionModel owning_model(const Emitter *emitter, const IrNode *global)
{
    FOR_ARRAY (i, &emitter->module->entry_points) {
        const IrEntryPoint *entry = &emitter->module->entry_points.items[i];
        if (is_among(global->id, entry->own_globals, entry->own_count))
            return entry->model;
    }
    return emitter->model;
}

static SpvCapability builtin_need(const Emitter *emitter, const IrNode *global, SpvBuiltIn builtin)
{
    if (builtin != SpvBuiltInLayer && builtin != SpvBuiltInViewportIndex && builtin != SpvBuiltInPrimitiveId)
        return NEED(builtin_needs, builtin);
    SpvExecutionModel model = owning_model(emitter, global);
    if (builtin == SpvBuiltInPrimitiveId)
        return model == SpvExecutionModelFragment && global->global->is_owned ? SpvCapabilityGeometry
                                                                              : SpvCapabilityShader;
    bool precedes_geometry = is_among(model, WORDS(SpvExecutionModelVertex, SpvExecutionModelTessellationControl,
                                                   SpvExecutionModelTessellationEvaluation));
    if (precedes_geometry && emitter->version < SPIRV_VERSION(5))
        return SpvCapabilityShaderViewportIndexLayerEXT;
    if (precedes_geometry)
        return builtin == SpvBuiltInLayer ? SpvCapabilityShaderLayer : SpvCapabilityShaderViewportIndex;
    if (builtin == SpvBuiltInViewportIndex)
        return SpvCapabilityMultiViewport;
    return model == SpvExecutionModelMeshEXT ? SpvCapabilityShader : SpvCapabilityGeometry;
}

void spirv_require_for_decoration(Emitter *emitter, const IrNode *global, const IrDecoration *decoration)
{
    SpvDecoration kind = decoration->kind;
    if (kind == SpvDecorationBuiltIn)
        spirv_require(emitter, builtin_need(emitter, global, (SpvBuiltIn)decoration->words[0]));
    else
        spirv_require(emitter, NEED(decoration_needs, kind));
    if (kind == SpvDecorationUserTypeGOOGLE)
        spirv_require_extension(emitter, "SPV_GOOGLE_user_type", NULL);
    if ((decoration->text || decoration->operand) && emitter->version < SPIRV_VERSION(4))
        spirv_require_extension(emitter, "SPV_GOOGLE_hlsl_functionality1", NULL);
}

void spirv_require_for_raw_decoration(Emitter *emitter, const Words *operands)
{
    uint32_t kind = IR_LITERAL_WORD(operands->items[0]);
    if (kind == SpvDecorationBuiltIn && operands->count > 1)
        spirv_require_as_asked(emitter, NEED(builtin_needs, IR_LITERAL_WORD(operands->items[1])));
    else
        spirv_require_as_asked(emitter, NEED(decoration_needs, kind));
}

/* `root` is the pointer at which an access chain starts. */
static void require_for_non_uniform_buffer(Emitter *emitter, const IrType *root)
{
    const IrType *array = root->element;
    if ((array->kind != IR_ARRAY && array->kind != IR_RUNTIME_ARRAY) || array->element->block == IR_NOT_BLOCK)
        return;
    bool is_storage = root->storage == SpvStorageClassStorageBuffer || array->element->block == IR_BUFFER_BLOCK;
    spirv_require(emitter, is_storage ? SpvCapabilityStorageBufferArrayNonUniformIndexing
                                      : SpvCapabilityUniformBufferArrayNonUniformIndexing);
}

static void require_for_non_uniform(Emitter *emitter, const IrNode *node)
{
    const IrType *type = node->type;
    spirv_require(emitter, SpvCapabilityShaderNonUniform);
    if (node->op == SpvOpAccessChain)
        require_for_non_uniform_buffer(emitter, ir_pointer_root(emitter->module, node->id)->type);
    if (type->kind == IR_POINTER)
        type = type->element;
    if (type->kind == IR_SAMPLER || type->kind == IR_SAMPLED_IMAGE)
        spirv_require(emitter, SpvCapabilitySampledImageArrayNonUniformIndexing);
    if (type->kind != IR_IMAGE)
        return;
    bool is_storage = type->image.sampled == 2;
    if (type->image.dimension == SpvDimSubpassData)
        spirv_require(emitter, SpvCapabilityInputAttachmentArrayNonUniformIndexing);
    else if (type->image.dimension == SpvDimBuffer)
        spirv_require(emitter, is_storage ? SpvCapabilityStorageTexelBufferArrayNonUniformIndexing
                                          : SpvCapabilityUniformTexelBufferArrayNonUniformIndexing);
    else
        spirv_require(emitter, is_storage ? SpvCapabilityStorageImageArrayNonUniformIndexing
                                          : SpvCapabilitySampledImageArrayNonUniformIndexing);
}

static void require_for_texel_access(Emitter *emitter, const IrNode *node)
{
    const IrImage *image = &ir_operand(emitter->module, node, 0)->type->image;
    if (image->format == SpvImageFormatUnknown && image->dimension != SpvDimSubpassData)
        spirv_require(emitter, node->op == SpvOpImageWrite ? SpvCapabilityStorageImageWriteWithoutFormat
                                                           : SpvCapabilityStorageImageReadWithoutFormat);
}

static void check_atomic_format(Emitter *emitter, const IrNode *texel)
{
    const IrType *image = ir_operand(emitter->module, texel, 0)->type->element;
    if (!is_among(image->image.format, WORDS(SpvImageFormatR32i, SpvImageFormatR32ui, SpvImageFormatR32f,
                                             SpvImageFormatR64i, SpvImageFormatR64ui)) &&
        emitter->options->target != TARGET_UNIVERSAL_1_5 && !emitter->options->skip_validation)
        diag_error(emitter->context, emitter->location,
                   "an atomic operation needs an image whose format is r32i, r32ui, r32f, r64i or r64ui; "
                   "'vk::image_format' gives one");
}

void spirv_require_for_instruction(Emitter *emitter, const IrNode *node)
{
    SpvCapability capability = ir_op_capability(node->op);
    /* A partitioned scan has a fourth operand, the partition. */
    if (capability == SpvCapabilityGroupNonUniformArithmetic && node->count == 4)
        capability = SpvCapabilityGroupNonUniformPartitionedNV;
    spirv_require(emitter, capability);
    if (capability == SpvCapabilityDotProduct)
        spirv_require(emitter, SpvCapabilityDotProductInput4x8BitPacked);
    if (node->flags & IR_NON_UNIFORM)
        require_for_non_uniform(emitter, node);
    if (node->op == SpvOpImageRead || node->op == SpvOpImageSparseRead || node->op == SpvOpImageWrite)
        require_for_texel_access(emitter, node);
    if (node->op == SpvOpImageTexelPointer)
        check_atomic_format(emitter, node);
    if (node->traits & OP_ATOMIC && ir_operand(emitter->module, node, 0)->type->element->width == 64)
        spirv_require(emitter, SpvCapabilityInt64Atomics);
    if (node->op == SpvOpExtInst &&
        is_among(node->detail,
                 WORDS(GLSLstd450InterpolateAtCentroid, GLSLstd450InterpolateAtSample, GLSLstd450InterpolateAtOffset)))
        spirv_require(emitter, SpvCapabilityInterpolationFunction);
}

/* A capability that another one implies is left out, as DXC leaves it out. */
static bool is_implied(const Emitter *emitter, SpvCapability capability)
{
    static const SpvCapability wave_capabilities[] = {SpvCapabilityGroupNonUniformVote,
                                                      SpvCapabilityGroupNonUniformArithmetic,
                                                      SpvCapabilityGroupNonUniformBallot,
                                                      SpvCapabilityGroupNonUniformShuffle,
                                                      SpvCapabilityGroupNonUniformShuffleRelative,
                                                      SpvCapabilityGroupNonUniformClustered,
                                                      SpvCapabilityGroupNonUniformQuad};
    for (size_t i = 0; capability == SpvCapabilityGroupNonUniform && i < COUNT(wave_capabilities); i++) {
        if (spirv_has_capability(emitter, wave_capabilities[i]))
            return true;
    }
    if (capability == SpvCapabilitySampled1D)
        return spirv_has_capability(emitter, SpvCapabilityImage1D);
    return false;
}

void spirv_write_features(Emitter *emitter)
{
    if (NEED(model_needs, emitter->model) == SpvCapabilityShader)
        spirv_write(emitter, SECTION_CAPABILITIES, SpvOpCapability, WORDS(SpvCapabilityShader));
    FOR_ARRAY (i, &emitter->capabilities) {
        FOR_ARRAY (j, &emitter->asked) {
            if (emitter->asked.items[j]->capability == emitter->capabilities.items[i])
                spirv_note_origin(emitter, SECTION_CAPABILITIES, emitter->asked.items[j]->location);
        }
        if (!is_implied(emitter, (SpvCapability)emitter->capabilities.items[i]))
            spirv_write(emitter, SECTION_CAPABILITIES, SpvOpCapability, &emitter->capabilities.items[i], 1);
    }
    FOR_ARRAY (i, &emitter->extensions)
        spirv_write_text(emitter, SECTION_EXTENSIONS, SpvOpExtension, NULL, 0, emitter->extensions.items[i]);
}
