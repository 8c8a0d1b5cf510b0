// One interlocked section holds every access to an ordered view, whatever returns early, and little else.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s --implicit-check-not=InvocationInterlock
// RUN: %hlslc -T ps_6_0 -O0 %s | FileCheck %s --check-prefix=WHOLE --implicit-check-not=InvocationInterlock
// RUN: %hlslc -T ps_6_0 -D KEY=SV_SampleIndex %s | grep SampleInterlockOrderedEXT
// RUN: not %hlslc -T vs_6_0 -E vertex %s 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK: OpExecutionMode %main PixelInterlockOrderedEXT
// CHECK: OpImageSampleImplicitLod
// CHECK: OpBeginInvocationInterlockEXT
// CHECK-NEXT: OpMemoryBarrier
// CHECK: OpImageRead
// CHECK: OpAtomicIAdd
// CHECK: OpMemoryBarrier
// CHECK-NEXT: OpEndInvocationInterlockEXT
// CHECK: OpStore %out_var_SV_Target
// WHOLE: OpBeginInvocationInterlockEXT
// WHOLE: OpEndInvocationInterlockEXT
#ifndef KEY
#define KEY SLOT
#endif
vk::SampledTexture2D<float> coverage;
RasterizerOrderedTexture2D<float> depths;
RasterizerOrderedByteAddressBuffer counts;

float main(float2 uv : UV, uint key : KEY) : SV_Target
{
    float alpha = coverage.Sample(uv);
    if (depths[uint2(uv)] < alpha)
        return 0;
    counts.InterlockedAdd(key * 4, 1);
    return alpha;
}

// ERROR: :[[@LINE+1]]:{{[0-9]+}}: error: only a pixel shader can use a rasterizer-ordered view
float4 vertex() : SV_Position { return counts.Load(0); }
