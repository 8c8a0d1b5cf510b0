// RUN: %hlslc -T ps_6_0 -fspv-entrypoint-name=fragment %s | FileCheck %s

// CHECK: OpEntryPoint Fragment %main "fragment"
// CHECK-DAG: OpExecutionMode %main DepthReplacing
// CHECK-DAG: OpExecutionMode %main DepthLess
struct Targets {
    // CHECK-DAG: OpDecorate %out_var_SV_Target0 Index 0
    [[vk::location(0), vk::index(0)]] float4 color : SV_Target0;
    // CHECK-DAG: OpDecorate %out_var_SV_Target1 Location 0
    // CHECK-DAG: OpDecorate %out_var_SV_Target1 Index 1
    [[vk::location(0), vk::index(1)]] float4 factor : SV_Target1;
    // CHECK-DAG: BuiltIn FragDepth
    float depth : SV_DepthLessEqual;
    // CHECK-DAG: BuiltIn SampleMask
    uint coverage : SV_Coverage;
};

Targets main()
{
    return (Targets)1;
}
