// Sampling obeys the sampler, the level, the gradients, the offset and a cube's faces.
// --image picture = 2x2 mips=2 r32f 0 4 8 12 100
// --image sky = 1x1 r32f 1..6
// --sampler smooth = linear
// --sampler tiled = nearest repeat
// --tolerance 0.01
// --expect output = float 6 0 100 12 100 2 5
#include "../emit.hlsli"

Texture2D<float> picture;
TextureCube<float> sky;
SamplerState smooth, tiled;

[numthreads(1, 1, 1)]
void main()
{
    emit(picture.SampleLevel(smooth, 0.5, 0));
    emit(picture.SampleLevel(tiled, 1.25, 0));
    emit(picture.SampleLevel(tiled, 0.25, 1));
    emit(picture.SampleLevel(tiled, 0.25, 0, int2(1, 1)));
    emit(picture.SampleGrad(tiled, 0.25, float2(1, 0), float2(0, 1)));
    emit(float2(sky.SampleLevel(tiled, float3(-1, 0, 0), 0), sky.SampleLevel(tiled, float3(0, 0, 1), 0)));
}
