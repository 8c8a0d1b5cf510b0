// `precise` reaches back through a call, and NonUniform forward through a variable, at every level.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -O0 %s | FileCheck %s

// CHECK-DAG: OpCapability SampledImageArrayNonUniformIndexing
// CHECK-DAG: OpDecorate [[PRODUCT:%[0-9]+]] NoContraction
// CHECK-DAG: [[PRODUCT]] = OpFMul
// CHECK-DAG: [[BOTH:%[0-9]+]] = OpSampledImage
// CHECK-DAG: OpDecorate [[BOTH]] NonUniform
Texture2D textures[8];
SamplerState state;

float square(float x) { return x * x; }

float4 main(float x : X, uint i : I) : SV_Target
{
    precise float u = square(x);
    uint index = NonUniformResourceIndex(i);
    index += 1;
    return textures[index].Sample(state, u);
}
