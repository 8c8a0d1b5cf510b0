// What Vulkan requires is asked for, and only while the code that needs it remains.
// RUN: %hlslc -T ps_6_2 -enable-16bit-types -fspv-target-env=vulkan1.2 -DUSED=true %s | FileCheck %s
// RUN: %hlslc -T ps_6_2 -enable-16bit-types -DUSED=true %s | FileCheck %s
// RUN: %hlslc -T ps_6_2 -enable-16bit-types -DUSED=false %s | FileCheck %s --check-prefix=DEAD
// RUN: %hlslc -T ps_6_2 -enable-16bit-types -DUSED=false -denorm ftz %s | FileCheck %s --check-prefix=FLUSH
// RUN: %hlslc -T ps_6_2 -enable-16bit-types -DUSED=false -denorm preserve %s | FileCheck %s --check-prefix=KEEP

// CHECK-DAG: OpCapability SampledCubeArray
// CHECK-DAG: OpCapability StorageBufferArrayNonUniformIndexing
// CHECK-DAG: OpCapability UniformBufferArrayNonUniformIndexing
// CHECK-DAG: OpCapability StorageBuffer16BitAccess
// CHECK-DAG: OpExecutionMode %main StencilRefReplacingEXT
// CHECK-DAG: OpTypeImage %float Cube
// DEAD-NOT: OpCapability {{.*(Cube|NonUniform|16|Physical)}}
// DEAD: OpMemoryModel Logical
// FLUSH: OpExecutionMode %main DenormFlushToZero 32
// KEEP: OpExecutionMode %main DenormPreserve 32
struct Tint { float4 color; };

TextureCubeArray<half4> skies;
SamplerState smooth;
ByteAddressBuffer bytes[];
ConstantBuffer<Tint> tints[4];

float4 main(float4 direction : DIRECTION, uint index : INDEX, out uint stencil : SV_StencilRef) : SV_Target
{
    stencil = index;
    if (!USED)
        return 0;
    return skies.Sample(smooth, direction) + bytes[NonUniformResourceIndex(index)].Load(0) +
           tints[NonUniformResourceIndex(index)].color + vk::RawBufferLoad<half>(index, 2);
}
