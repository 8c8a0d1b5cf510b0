// The options that rewrite a module work together, where entry points list their resources too.
// RUN: %hlslc -T cs_6_0 -fspv-target-env=vulkan1.3 -fspv-flatten-resource-arrays -fspv-use-vulkan-memory-model %s | FileCheck %s
// RUN: %hlslc -T cs_6_0 -Oconfig=--strip-debug %s | FileCheck %s --check-prefix=STRIPPED --implicit-check-not=OpName

// CHECK: OpMemoryModel Logical Vulkan
// CHECK: OpEntryPoint GLCompute %main "main" {{.*}}%sources_1_
// CHECK: OpImageWrite {{.*}} MakeTexelAvailable
// STRIPPED: OpImageWrite
Texture2D<float> sources[2];
globallycoherent RWTexture2D<float> target;

[numthreads(1, 1, 1)]
void main()
{
    target[uint2(0, 0)] = sources[1].Load(0);
}
