// RUN: %hlslc -T ps_6_0 -pack-optimized %s | FileCheck %s

struct Varyings {
    // CHECK-DAG: OpDecorate %in_var_UV Location 0
    float2 uv : UV;
    // An array is split, and its elements take one component of consecutive locations.
    // CHECK-DAG: OpDecorate %in_var_AXES Location 1
    // CHECK-DAG: OpDecorate %in_var_AXES_0 Location 2
    float3 axes[2] : AXES;
    // CHECK-DAG: OpDecorate %in_var_FOG Location 0
    // CHECK-DAG: OpDecorate %in_var_FOG Component 2
    float2 fog : FOG;
    // CHECK-DAG: OpDecorate %in_var_FADE Location 1
    // CHECK-DAG: OpDecorate %in_var_FADE Component 3
    float fade : FADE;
};

float4 main(Varyings v) : SV_Target
{
    return float4(v.axes[0] + v.axes[1], v.fade) + float4(v.uv, v.fog);
}
