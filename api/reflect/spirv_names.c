#include "api/reflect/spirv_names.h"

#include "support/array.h"

#include <spirv/unified1/spirv.h>

typedef struct Enumerant {
    uint32_t value;
    const char *name;
} Enumerant;

/* clang-format off */
#define FORMAT(name) {SpvImageFormat##name, #name}
#define BUILT_IN(name) {SpvBuiltIn##name, #name}
/* clang-format on */

static const char *find_name(const Enumerant *names, size_t count, uint32_t value)
{
    for (size_t i = 0; i < count; i++) {
        if (names[i].value == value)
            return names[i].name;
    }
    return "unknown";
}

const char *reflect_stage_name(uint32_t execution_model)
{
    static const Enumerant names[] = {{SpvExecutionModelVertex, "vertex"},
                                      {SpvExecutionModelTessellationControl, "hull"},
                                      {SpvExecutionModelTessellationEvaluation, "domain"},
                                      {SpvExecutionModelGeometry, "geometry"},
                                      {SpvExecutionModelFragment, "pixel"},
                                      {SpvExecutionModelGLCompute, "compute"},
                                      {SpvExecutionModelTaskNV, "amplification"},
                                      {SpvExecutionModelTaskEXT, "amplification"},
                                      {SpvExecutionModelMeshNV, "mesh"},
                                      {SpvExecutionModelMeshEXT, "mesh"},
                                      {SpvExecutionModelRayGenerationKHR, "raygeneration"},
                                      {SpvExecutionModelIntersectionKHR, "intersection"},
                                      {SpvExecutionModelAnyHitKHR, "anyhit"},
                                      {SpvExecutionModelClosestHitKHR, "closesthit"},
                                      {SpvExecutionModelMissKHR, "miss"},
                                      {SpvExecutionModelCallableKHR, "callable"}};
    return find_name(names, COUNT(names), execution_model);
}

const char *reflect_dimension_name(uint32_t dimension)
{
    static const Enumerant names[] = {{SpvDim1D, "1d"},     {SpvDim2D, "2d"},         {SpvDim3D, "3d"},
                                      {SpvDimCube, "cube"}, {SpvDimBuffer, "buffer"}, {SpvDimSubpassData, "subpass"}};
    return find_name(names, COUNT(names), dimension);
}

const char *reflect_format_name(uint32_t format)
{
    static const Enumerant names[] = {
        FORMAT(Unknown),    FORMAT(Rgba32f),     FORMAT(Rgba16f),   FORMAT(R32f),         FORMAT(Rgba8),
        FORMAT(Rgba8Snorm), FORMAT(Rg32f),       FORMAT(Rg16f),     FORMAT(R11fG11fB10f), FORMAT(R16f),
        FORMAT(Rgba16),     FORMAT(Rgb10A2),     FORMAT(Rg16),      FORMAT(Rg8),          FORMAT(R16),
        FORMAT(R8),         FORMAT(Rgba16Snorm), FORMAT(Rg16Snorm), FORMAT(Rg8Snorm),     FORMAT(R16Snorm),
        FORMAT(R8Snorm),    FORMAT(Rgba32i),     FORMAT(Rgba16i),   FORMAT(Rgba8i),       FORMAT(R32i),
        FORMAT(Rg32i),      FORMAT(Rg16i),       FORMAT(Rg8i),      FORMAT(R16i),         FORMAT(R8i),
        FORMAT(Rgba32ui),   FORMAT(Rgba16ui),    FORMAT(Rgba8ui),   FORMAT(R32ui),        FORMAT(Rgb10a2ui),
        FORMAT(Rg32ui),     FORMAT(Rg16ui),      FORMAT(Rg8ui),     FORMAT(R16ui),        FORMAT(R8ui),
        FORMAT(R64ui),      FORMAT(R64i)};
    return find_name(names, COUNT(names), format);
}

const char *reflect_built_in_name(uint32_t built_in)
{
    static const Enumerant names[] = {BUILT_IN(Position),
                                      BUILT_IN(PointSize),
                                      BUILT_IN(ClipDistance),
                                      BUILT_IN(CullDistance),
                                      BUILT_IN(PrimitiveId),
                                      BUILT_IN(InvocationId),
                                      BUILT_IN(Layer),
                                      BUILT_IN(ViewportIndex),
                                      BUILT_IN(TessLevelOuter),
                                      BUILT_IN(TessLevelInner),
                                      BUILT_IN(TessCoord),
                                      BUILT_IN(PatchVertices),
                                      BUILT_IN(FragCoord),
                                      BUILT_IN(PointCoord),
                                      BUILT_IN(FrontFacing),
                                      BUILT_IN(SampleId),
                                      BUILT_IN(SamplePosition),
                                      BUILT_IN(SampleMask),
                                      BUILT_IN(FragDepth),
                                      BUILT_IN(HelperInvocation),
                                      BUILT_IN(NumWorkgroups),
                                      BUILT_IN(WorkgroupId),
                                      BUILT_IN(LocalInvocationId),
                                      BUILT_IN(GlobalInvocationId),
                                      BUILT_IN(LocalInvocationIndex),
                                      BUILT_IN(SubgroupSize),
                                      BUILT_IN(NumSubgroups),
                                      BUILT_IN(SubgroupId),
                                      BUILT_IN(SubgroupLocalInvocationId),
                                      BUILT_IN(VertexIndex),
                                      BUILT_IN(InstanceIndex),
                                      BUILT_IN(InstanceId),
                                      BUILT_IN(BaseVertex),
                                      BUILT_IN(BaseInstance),
                                      BUILT_IN(DrawIndex),
                                      BUILT_IN(PrimitiveShadingRateKHR),
                                      BUILT_IN(DeviceIndex),
                                      BUILT_IN(ViewIndex),
                                      BUILT_IN(ShadingRateKHR),
                                      BUILT_IN(FragStencilRefEXT),
                                      BUILT_IN(FullyCoveredEXT),
                                      BUILT_IN(BaryCoordKHR),
                                      BUILT_IN(BaryCoordNoPerspKHR),
                                      BUILT_IN(PrimitivePointIndicesEXT),
                                      BUILT_IN(PrimitiveLineIndicesEXT),
                                      BUILT_IN(PrimitiveTriangleIndicesEXT),
                                      BUILT_IN(CullPrimitiveEXT),
                                      BUILT_IN(LaunchIdKHR),
                                      BUILT_IN(LaunchSizeKHR),
                                      BUILT_IN(WorldRayOriginKHR),
                                      BUILT_IN(WorldRayDirectionKHR),
                                      BUILT_IN(ObjectRayOriginKHR),
                                      BUILT_IN(ObjectRayDirectionKHR),
                                      BUILT_IN(RayTminKHR),
                                      BUILT_IN(RayTmaxKHR),
                                      BUILT_IN(InstanceCustomIndexKHR),
                                      BUILT_IN(ObjectToWorldKHR),
                                      BUILT_IN(WorldToObjectKHR),
                                      BUILT_IN(HitKindKHR),
                                      BUILT_IN(IncomingRayFlagsKHR),
                                      BUILT_IN(RayGeometryIndexKHR)};
    return find_name(names, COUNT(names), built_in);
}
