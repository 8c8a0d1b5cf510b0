// DispatchMesh sends a groupshared variable itself, through any calls. A part of one is copied after the barrier.
// RUN: %hlslc -T as_6_5 -fspv-target-env=vulkan1.3 -D SENT=whole %s | FileCheck %s
// RUN: %hlslc -T as_6_5 -fspv-target-env=vulkan1.3 -D SENT=whole -O0 %s | FileCheck %s
// RUN: %hlslc -T as_6_5 -fspv-target-env=vulkan1.3 -D 'SENT=parts[1]' %s | FileCheck %s --check-prefix=PART

// CHECK-NOT: OpLoad %Payload
// CHECK: OpEmitMeshTasksEXT {{.*}} %whole
// PART: OpControlBarrier
// PART: OpLoad %Payload
// PART: OpEmitMeshTasksEXT {{.*}} %payload
struct Payload { uint values[32]; };
groupshared Payload whole, parts[2];

void launch(inout Payload payload) { DispatchMesh(1, 1, 1, payload); }
void finish(inout Payload payload) { launch(payload); }

[numthreads(32, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    SENT.values[i] = i;
    finish(SENT);
}
