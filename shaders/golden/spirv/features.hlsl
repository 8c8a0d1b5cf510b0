// RUN: %hlslc -T ps_6_0 -fspv-target-env=vulkan1.1 %s | FileCheck %s --implicit-check-not=OpCapability
// RUN: not %hlslc -T ps_6_0 -fspv-target-env=vulkan1.1 -fspv-extension=KHR %s 2>&1 | FileCheck %s --check-prefix=LIST
// RUN: not %hlslc -T ps_6_0 -fspv-extension=SPV_KHR_multivew %s 2>&1 | FileCheck %s --check-prefix=NAME

// CHECK-DAG: OpCapability Shader
// CHECK-DAG: OpCapability RuntimeDescriptorArray
// CHECK-DAG: OpCapability GroupNonUniformArithmetic
// CHECK: OpExtension "SPV_EXT_descriptor_indexing"
// NAME: unknown SPIR-V extension 'SPV_KHR_multivew'
// NAME: did you mean 'SPV_KHR_multiview'?

// LIST: :[[@LINE+1]]:{{[0-9]+}}: error: the SPIR-V extension 'SPV_EXT_descriptor_indexing' is needed
Texture2D<float> textures[];

float main(float x : X) : SV_Target
{
    double unused = x;
    return WaveActiveSum(textures[3].Load(0));
}
