// RUN: %hlslc -T ps_6_0 %s | FileCheck %s --implicit-check-not=OpCompositeExtract

// CHECK: [[POINTER:%[0-9]+]] = OpAccessChain %_ptr_Uniform_float %lights %int_0 %{{.*}} %int_1 %int_2
// CHECK-NEXT: OpLoad %float [[POINTER]]
struct Light { float4x4 transform; float4 colour; float4 spare[8]; };
StructuredBuffer<Light> lights;

float main(uint i : I) : SV_Target
{
    Light light = lights[i];
    return light.colour.z;
}
