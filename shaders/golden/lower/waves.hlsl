// A group's waves are built-ins, and a quad votes by swaps only where its extension is left out.
// RUN: %hlslc -T cs_6_10 -fspv-target-env=vulkan1.1 %s | FileCheck %s
// RUN: %hlslc -T cs_6_10 -fspv-target-env=vulkan1.1 -fspv-extension=SPV_KHR_non_semantic_info %s | FileCheck %s --check-prefix=SWAPS

// CHECK-DAG: OpExtInstImport "NonSemantic.DebugBreak"
// CHECK-DAG: BuiltIn SubgroupId
// CHECK-DAG: BuiltIn NumSubgroups
// CHECK-DAG: OpCapability {{QuadControlKHR|!?5087}}
// SWAPS-COUNT-2: OpGroupNonUniformQuadSwap
[numthreads(32, 1, 1)]
void main()
{
    if (QuadAny(GetGroupWaveIndex() >= GetGroupWaveCount()))
        DebugBreak();
}
