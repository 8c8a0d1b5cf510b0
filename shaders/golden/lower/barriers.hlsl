// Barrier's flags choose the scopes and the memory that is ordered.
// RUN: %hlslc -T cs_6_8 -fspv-target-env=vulkan1.1 %s | FileCheck %s
// RUN: not %hlslc -T cs_6_8 -fspv-target-env=vulkan1.1 -D VARYING %s 2>&1 | FileCheck %s --check-prefix=ERROR
RWTexture2D<float> image;

[numthreads(8, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    // CHECK: OpControlBarrier %uint_2 %uint_2 %uint_264
    Barrier(GROUP_SHARED_MEMORY, GROUP_SYNC | GROUP_SCOPE);
    // CHECK-NEXT: OpControlBarrier %uint_2 %uint_1 %uint_2376
    Barrier(ALL_MEMORY, GROUP_SYNC | DEVICE_SCOPE);
    // CHECK-NEXT: OpControlBarrier %uint_2 %uint_2 %uint_0
    Barrier(0, GROUP_SYNC);
    // CHECK-NEXT: OpMemoryBarrier %uint_2 %uint_2120
    Barrier(UAV_MEMORY, GROUP_SCOPE);
    // CHECK-NEXT: OpMemoryBarrier %uint_1 %uint_2120
    Barrier(image, DEVICE_SCOPE);
#ifdef VARYING
    // ERROR: :[[@LINE+1]]:{{[0-9]+}}: error: the flags of 'Barrier' must be constants
    Barrier(i, GROUP_SYNC);
#endif
}
