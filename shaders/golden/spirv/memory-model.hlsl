// Under Vulkan's memory model, accesses and barriers say what decorations said.
// RUN: %hlslc -T cs_6_0 -fspv-target-env=vulkan1.1 -fspv-use-vulkan-memory-model %s | FileCheck %s --implicit-check-not=Coherent
// RUN: %hlslc -T cs_6_0 -fspv-target-env=vulkan1.3 -fspv-use-vulkan-memory-model -O0 %s | FileCheck %s --check-prefix=CALLED
// RUN: not %hlslc -T cs_6_0 -fspv-use-vulkan-memory-model %s 2>&1 | FileCheck %s --check-prefix=OLD

// CHECK: OpExtension "SPV_KHR_vulkan_memory_model"
// CHECK: OpMemoryModel Logical Vulkan
// OLD: error: -fspv-target-env=vulkan1.1 or later is needed for the Vulkan memory model
globallycoherent RWStructuredBuffer<uint> flags;
globallycoherent RWTexture2D<uint> tiles;
RWStructuredBuffer<uint> plain;
groupshared uint total;

// CALLED: OpImageRead {{.*}} MakeTexelVisible|NonPrivateTexel %uint_5
uint tile(RWTexture2D<uint> image) { return image[uint2(0, 0)]; }

[numthreads(1, 1, 1)]
void main()
{
    // CHECK: OpLoad %uint {{%[0-9]+}} MakePointerVisible|NonPrivatePointer %uint_5
    // CHECK: OpStore %total {{%[0-9]+}} MakePointerAvailable|NonPrivatePointer %uint_2
    total = flags[0];
    // CHECK: OpControlBarrier %uint_2 %uint_2 %uint_24840
    GroupMemoryBarrierWithGroupSync();
    // CHECK: OpImageRead {{.*}} MakeTexelVisible|NonPrivateTexel %uint_5
    // CHECK: OpStore {{%[0-9]+ %[0-9]+}} NonPrivatePointer{{$}}
    plain[0] = tile(tiles);
}
