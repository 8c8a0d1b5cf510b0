// A gather starts at the lower left texel and goes anticlockwise; a comparison tests the reference against the texel.
// --image picture = 2x2 rg32f 1 10 2 20 3 30 4 40
// --image shadow = 2x2 d32f 0.1 0.2 0.7 0.8
// --sampler compare = less
// --expect output = float 3 4 2 1 30 40 20 10 4 4 2 2 0 1 1 1 0 0
#include "../emit.hlsli"

Texture2D<float2> picture;
Texture2D<float> shadow;
SamplerState plain;
SamplerComparisonState compare;

[numthreads(1, 1, 1)]
void main()
{
    emit(picture.Gather(plain, 0.5));
    emit(picture.GatherGreen(plain, 0.5));
    emit(picture.GatherRed(plain, 0.5, int2(1, 0)));
    emit(float2(shadow.SampleCmpLevelZero(compare, 0.25, 0.5), shadow.SampleCmpLevelZero(compare, 0.75, 0.5)));
    emit(shadow.GatherCmp(compare, 0.5, 0.5));
}
