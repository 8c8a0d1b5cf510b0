// RUN: %hlslc -T vs_6_0 -fspv-preserve-interface %s | FileCheck %s --check-prefixes=CHECK,DECLARED
// RUN: %hlslc -T vs_6_0 -fspv-preserve-interface -fvk-stage-io-order=alpha %s | FileCheck %s --check-prefixes=CHECK,SORTED

struct Instance {
    float3x4 transform;
    double3 origin;
};

struct Varyings {
    // CHECK-DAG: OpDecorate %out_var_ID Flat
    uint id : ID;
    // CHECK-DAG: OpDecorate %out_var_UV NoPerspective
    // CHECK-DAG: OpDecorate %out_var_UV Centroid
    noperspective centroid float2 uv : UV;
    // Clip distances share one array, in the order of their indices.
    // CHECK-DAG: OpTypeArray %float %uint_3
    float2 far : SV_ClipDistance4;
    float near : SV_ClipDistance1;
};

// DECLARED-DAG: OpDecorate %in_var_WORLD2 Location 0
// DECLARED-DAG: OpDecorate %in_var_WORLD3 Location 3
// DECLARED-DAG: OpDecorate %in_var_COLOR Location 5
// SORTED-DAG:   OpDecorate %in_var_COLOR Location 0
// SORTED-DAG:   OpDecorate %in_var_WORLD2 Location 1
// SORTED-DAG:   OpDecorate %in_var_WORLD3 Location 4
Varyings main(Instance instance : WORLD2, float4 color : COLOR)
{
    return (Varyings)0;
}
