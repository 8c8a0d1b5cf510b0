// RUN: %hlslc -T cs_6_0 -fspv-preserve-bindings %s | FileCheck %s --check-prefixes=CHECK,VULKAN
// RUN: %hlslc -T cs_6_0 -fspv-preserve-bindings -fvk-use-gl-layout %s | FileCheck %s --check-prefixes=CHECK,GL
// RUN: %hlslc -T cs_6_0 -fspv-preserve-bindings -fvk-use-dx-layout %s | FileCheck %s --check-prefixes=CHECK,DX
// RUN: %hlslc -T cs_6_0 -fspv-preserve-bindings -fvk-use-scalar-layout %s | FileCheck %s --check-prefixes=CHECK,SCALAR

cbuffer Frame {
    // CHECK-DAG: OpMemberDecorate %type_Frame 0 Offset 0
    float time;
    // VULKAN-DAG: OpMemberDecorate %type_Frame 1 Offset 4
    // GL-DAG:     OpMemberDecorate %type_Frame 1 Offset 8
    // DX-DAG:     OpMemberDecorate %type_Frame 1 Offset 4
    // SCALAR-DAG: OpMemberDecorate %type_Frame 1 Offset 4
    float2 jitter;
    // VULKAN-DAG: OpMemberDecorate %type_Frame 2 Offset 16
    // GL-DAG:     OpMemberDecorate %type_Frame 2 Offset 16
    // DX-DAG:     OpMemberDecorate %type_Frame 2 Offset 16
    // SCALAR-DAG: OpMemberDecorate %type_Frame 2 Offset 12
    float weights[2];
    // VULKAN-DAG: OpMemberDecorate %type_Frame 3 Offset 48
    // GL-DAG:     OpMemberDecorate %type_Frame 3 Offset 48
    // DX-DAG:     OpMemberDecorate %type_Frame 3 Offset 36
    // SCALAR-DAG: OpMemberDecorate %type_Frame 3 Offset 20
    bool enabled;
    // CHECK-DAG:  OpMemberDecorate %type_Frame 4 RowMajor
    // VULKAN-DAG: OpMemberDecorate %type_Frame 4 MatrixStride 16
    // SCALAR-DAG: OpMemberDecorate %type_Frame 4 MatrixStride 12
    float3x2 basis;
    // VULKAN-DAG: OpMemberDecorate %type_Frame 5 Offset 96
    // GL-DAG:     OpMemberDecorate %type_Frame 5 Offset 96
    // DX-DAG:     OpMemberDecorate %type_Frame 5 Offset 76
    // SCALAR-DAG: OpMemberDecorate %type_Frame 5 Offset 48
    float last;
};

// VULKAN-DAG: OpDecorate %_runtimearr_v3float ArrayStride 16
// GL-DAG:     OpDecorate %_runtimearr_v3float ArrayStride 16
// DX-DAG:     OpDecorate %_runtimearr_v3float ArrayStride 12
// SCALAR-DAG: OpDecorate %_runtimearr_v3float ArrayStride 12
StructuredBuffer<float3> points;

[numthreads(1, 1, 1)]
void main()
{
}
