// An image type that Vulkan lacks is refused even where no resource has it.
// RUN: not %hlslc -T lib_6_6 -enable-16bit-types -fspv-target-env=vulkan1.2 -DTEXEL=double %s -Fo %t.spv 2>&1 | FileCheck %s -DWHAT="64-bit floats"

static RWTexture2D<TEXEL> images[2];
RWStructuredBuffer<float> output;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: Vulkan has no images with texels of [[WHAT]]
    output[0] = images[index][uint2(0, 0)];
}
