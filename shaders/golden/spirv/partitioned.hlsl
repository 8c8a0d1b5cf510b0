// A partitioned scan needs its own capability, and not that of plain wave arithmetic.
// RUN: %hlslc -T ps_6_5 -fspv-target-env=vulkan1.1 %s | FileCheck %s --implicit-check-not=GroupNonUniformArithmetic

// CHECK: OpCapability GroupNonUniformPartitioned
// CHECK: OpGroupNonUniformIAdd {{.*}} PartitionedExclusiveScan
uint main(uint value : V, uint4 mask : M) : SV_Target
{
    return WaveMultiPrefixSum(value, mask);
}
