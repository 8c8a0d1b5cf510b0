// Features that the oldest supported SPIRV-Tools lacks compile, are validated around, and are listed by name.
// RUN: %hlslc -T ps_6_7 -E pixel -fspv-target-env=vulkan1.4 %s | FileCheck %s --check-prefix=PIXEL
// RUN: %hlslc -T ms_6_6 -E mesh -fspv-target-env=vulkan1.3 %s | FileCheck %s --check-prefix=MESH

// The rest is still checked: these passes give an array the length 0.
// RUN: not %hlslc -T ms_6_6 -E mesh -fspv-target-env=vulkan1.3 -DBROKEN -Oconfig=--set-spec-const-default-value=0:0,--freeze-spec-const %s 2>&1 | FileCheck %s --check-prefix=BROKEN

// PIXEL: OpCapability QuadControlKHR
// PIXEL-DAG: OpExtension "SPV_KHR_quad_control"
// PIXEL-DAG: OpExtension "SPV_KHR_maximal_reconvergence"
// PIXEL: OpExecutionMode %pixel MaximallyReconvergesKHR
// PIXEL: OpExecutionMode %pixel RequireFullQuadsKHR
// PIXEL: OpGroupNonUniformQuadAnyKHR %bool
[WaveOpsIncludeHelperLanes]
float4 pixel(float shade : SHADE) : SV_Target
{
    return WaveActiveSum(shade) + QuadAny(shade > 0);
}

struct Vertex { float4 position : SV_Position; };
struct Face { uint rate : SV_ShadingRate; };
Texture2D heights;
SamplerState smooth;

#ifdef BROKEN
[[vk::constant_id(0)]] const uint length = 4;
#else
static const uint length = 4;
#endif
groupshared float slopes[length];

// MESH: OpExtension "SPV_KHR_compute_shader_derivatives"
// MESH: OpExecutionMode %mesh DerivativeGroupQuads
// MESH: BuiltIn PrimitiveShadingRateKHR
// BROKEN: error: the SPIR-V is invalid after the passes of -Oconfig: OpTypeArray Length
[outputtopology("triangle")] [numthreads(2, 2, 1)]
void mesh(uint i : SV_GroupIndex, out vertices Vertex corners[4], out indices uint3 triangles[1], out primitives Face faces[1])
{
    SetMeshOutputCounts(4, 1);
    slopes[i] = ddx((float)i);
    corners[i].position = heights.Sample(smooth, slopes[i]);
    triangles[0] = uint3(0, 1, 2);
    faces[0].rate = 1;
}
