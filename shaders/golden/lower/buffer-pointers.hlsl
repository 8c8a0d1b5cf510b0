// Buffer pointers are typed in memory, need no 64-bit integers, and state the alignment that each access has.
// RUN: %hlslc -T cs_6_0 %s | FileCheck %s --implicit-check-not=Int64 --implicit-check-not=OpBitcast

// CHECK: OpMemoryModel PhysicalStorageBuffer64 GLSL450
// CHECK: OpTypeForwardPointer [[LINK:%[A-Za-z_0-9]+]] PhysicalStorageBuffer
// CHECK-DAG: %Node = OpTypeStruct %v4float %float %float [[LINK]]
// CHECK-DAG: [[LINK]] = OpTypePointer PhysicalStorageBuffer %Node
struct Node {
    float4 color;
    float weight, depth;
    vk::BufferPointer<Node> next;
};

vk::BufferPointer<Node, 64> head;

[numthreads(1, 1, 1)]
void main()
{
    // CHECK: OpLoad %v4float {{%[0-9]+}} Aligned 64
    // CHECK: OpLoad %float {{%[0-9]+}} Aligned 16
    // CHECK: OpLoad %float {{%[0-9]+}} Aligned 4
    float4 color = head.Get().color * head.Get().weight * head.Get().depth;
    // CHECK: OpLoad [[LINK]] {{%[0-9]+}} Aligned 8
    // CHECK: OpStore {{%[0-9]+}} {{%[0-9]+}} Aligned 16
    head.Get().next.Get().color = color;
}
