// A struct at a device address lies as it would in a structured buffer, so the layout flags apply.
// RUN: %hlslc -T cs_6_0 %s | FileCheck %s -D#OFFSET=16
// RUN: %hlslc -T cs_6_0 -fvk-use-scalar-layout %s | FileCheck %s -D#OFFSET=4

struct Item {
    float weight;
    float4 color;
};

RWStructuredBuffer<float4> output;
uint64_t address;

// CHECK: OpCapability PhysicalStorageBufferAddresses
// CHECK: [[SUM:%[0-9]+]] = OpIAdd %ulong {{%[0-9]+}} %ulong_[[#OFFSET]]
// CHECK: [[POINTER:%[0-9]+]] = OpConvertUToPtr %_ptr_PhysicalStorageBuffer_v4float [[SUM]]
// CHECK: OpLoad %v4float [[POINTER]] Aligned [[#OFFSET]]
[numthreads(1, 1, 1)]
void main()
{
    output[0] = vk::RawBufferLoad<Item>(address, 16).color;
}
