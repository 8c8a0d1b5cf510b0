// RUN: %hlslc -T cs_6_6 -fspv-preserve-bindings %s | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: %hlslc -T cs_6_6 -fspv-preserve-bindings -fvk-t-shift 20 all -fvk-u-shift 40 0 -fvk-auto-shift-bindings %s | FileCheck %s --check-prefixes=CHECK,SHIFT

// Automatic numbers avoid the explicit ones that follow.
// PLAIN-DAG: OpDecorate %automatic Binding 2
// SHIFT-DAG: OpDecorate %automatic Binding 21
Texture2D automatic;

// PLAIN-DAG: OpDecorate %registered Binding 0
// SHIFT-DAG: OpDecorate %registered Binding 20
Texture2D registered : register(t0);

// CHECK-DAG: OpDecorate %attributed DescriptorSet 0
// CHECK-DAG: OpDecorate %attributed Binding 1
[[vk::binding(1)]] Texture2D attributed : register(t9, space9);

// CHECK-DAG: OpDecorate %spaced DescriptorSet 3
// CHECK-DAG: OpDecorate %spaced Binding 0
SamplerState spaced : register(space3);

// The counter of an RWStructuredBuffer comes after all declared resources; that of a queue follows its buffer.
// PLAIN-DAG: OpDecorate %counted Binding 3
// PLAIN-DAG: OpDecorate %counter_var_counted Binding 6
// SHIFT-DAG: OpDecorate %counted Binding 40
RWStructuredBuffer<uint> counted;
// PLAIN-DAG: OpDecorate %queue Binding 4
// PLAIN-DAG: OpDecorate %counter_var_queue Binding 5
AppendStructuredBuffer<uint> queue;

[numthreads(1, 1, 1)]
void main()
{
    // PLAIN-DAG: OpDecorate %ResourceDescriptorHeap Binding 7
    Buffer<uint> source = ResourceDescriptorHeap[3];
    queue.Append(source[counted.IncrementCounter()]);
}
