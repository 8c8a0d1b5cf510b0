// A vk::SampledTexture samples with its own sampler, has its texture's other methods, and passes as a value.
// --image ramp = 2x1 r32f 1 3
// --image tiles[0] = 1x1 r32f 5
// --image tiles[1] = 1x1 r32f 7
// --expect output = float 1 3 3 1 uint 2 1 float 7 3 5 5 5 5
#include "../emit.hlsli"

vk::SampledTexture2D<float> ramp, tiles[2];

float right_of(vk::SampledTexture2D<float> picture) { return picture.SampleLevel(float2(0.75, 0.5), 0); }

[numthreads(1, 1, 1)]
void main()
{
    emit(ramp.SampleLevel(float2(0.25, 0.5), 0));
    emit(ramp.SampleLevel(float2(0.25, 0.5), 0, int2(1, 0)));
    emit(ramp.Load(int3(1, 0, 0)));
    emit(ramp[uint2(0, 0)]);
    uint2 size;
    ramp.GetDimensions(size.x, size.y);
    emit(size);
    emit(right_of(tiles[opaque(1)]));
    emit(right_of(opaque(1) ? ramp : tiles[0]));
    emit(tiles[0].GatherRed(0.5));
}
