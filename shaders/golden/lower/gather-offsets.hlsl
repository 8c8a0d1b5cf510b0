// Four offsets become ConstOffsets only if the source makes them constant, whatever the passes find out.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s --implicit-check-not=OpImageGather
// RUN: %hlslc -T ps_6_0 -O0 %s | FileCheck %s --implicit-check-not=OpImageGather

// CHECK: OpImageGather {{.*}} ConstOffsets
// CHECK-COUNT-4: OpImageGather {{.*}}Offset %
Texture2D<float> heights;
SamplerState state;
static const int2 steps[] = {int2(1, 0), int2(0, 1)};

float4 taps(float2 uv, int2 d) { return heights.GatherRed(state, uv, d, 2 * d, 3 * d, 4 * d); }

float4 main(float2 uv : UV) : SV_Target
{
    float4 first = heights.GatherRed(state, uv, steps[0], steps[1], -steps[0], 2 * steps[1]);
    return first + taps(uv, int2(1, 1));
}
