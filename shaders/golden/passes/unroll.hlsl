// Unrolling makes the offsets constant, with a continue and with an inner bound that depends on the outer counter.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s --implicit-check-not=OpLoopMerge --implicit-check-not=OpImageSample
// RUN: not %hlslc -T ps_6_0 -D 'unroll=loop' %s 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK-COUNT-4: OpImageSampleImplicitLod {{.*}} ConstOffset
Texture2D image;
SamplerState state;

float4 main(float2 uv : UV) : SV_Target
{
    float4 sum = 0;
    [unroll] for (int y = 0; y < 3; y++) {
        if (y == 1)
            continue;
        [unroll] for (int x = 0; x <= y; x++) {
            // ERROR: :[[@LINE+1]]:{{[0-9]+}}: error: a texel offset must be known at compile time
            sum += image.Sample(state, uv, int2(x, y));
        }
    }
    return sum;
}
