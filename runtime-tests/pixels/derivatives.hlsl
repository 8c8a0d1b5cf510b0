// Derivatives come from the neighbouring pixels, and choose the mip that Sample reads.
// --stage vs_6_0:cover
// --stage ps_6_0
// --size 2x2
// --image picture = 4x4 mips=3 r32f 1*16 2*4 3
// --expect target0 = 3 -5 8 2
// --expect target1 = 3 1
// --tolerance 0.01
#include "../cover.hlsli"

Texture2D<float> picture;
SamplerState plain;

void main(float4 position : SV_Position, out float4 slopes : SV_Target0, out float2 levels : SV_Target1)
{
    float height = 3 * position.x - 5 * position.y;
    float2 place = position.xy / 2;
    slopes = float4(ddx(height), ddy_fine(height), fwidth(height), picture.Sample(plain, place));
    levels = float2(picture.SampleBias(plain, place, 1), picture.CalculateLevelOfDetail(plain, place));
}
