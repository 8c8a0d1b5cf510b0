// Specialization constants with equal defaults give different array types.
// RUN: %hlslc -T cs_6_0 %s | FileCheck %s

// CHECK-DAG: OpTypeArray %uint %first{{$}}
// CHECK-DAG: OpTypeArray %uint %second{{$}}
// CHECK-DAG: OpTypeArray %uint %uint_4{{$}}
[[vk::constant_id(0)]] const uint first = 4;
[[vk::constant_id(1)]] const uint second = 4;
groupshared uint a[first], b[second], c[4];

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    a[index] = b[index] + c[index];
}
