// RUN: %hlslc -T ps_6_0 %s | FileCheck %s

// CHECK: OpExtension "SPV_AMD_shader_early_and_late_fragment_tests"
// CHECK-DAG: OpExecutionMode %main EarlyAndLateFragmentTestsAMD
// CHECK-DAG: OpExecutionMode %main StencilRefGreaterFrontAMD
// CHECK-DAG: OpExecutionMode %main StencilRefUnchangedBackAMD
// CHECK-DAG: BuiltIn FragStencilRefEXT
[[vk::early_and_late_tests, vk::stencil_ref_greater_equal_front, vk::stencil_ref_unchanged_back]]
uint main() : SV_StencilRef
{
    return 1;
}
