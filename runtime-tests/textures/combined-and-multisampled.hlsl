// A texture and a sampler share one descriptor, and a multisampled texture reports its samples.
// --image picture = 2x1 r32f 2 4
// --sampler picture = linear
// --image many = 2x2 5 6 7 8
// --tolerance 0.01
// --expect output = float 3 5 6 7 8 uint 2 2 4
#include "../emit.hlsli"

[[vk::combinedImageSampler]] [[vk::binding(3)]] Texture2D<float> picture;
[[vk::combinedImageSampler]] [[vk::binding(3)]] SamplerState filter;
Texture2DMS<float4> many;

[numthreads(1, 1, 1)]
void main()
{
    emit(picture.SampleLevel(filter, 0.5, 0));
    emit(many.Load(int2(1, 1), 3));
    uint3 size;
    many.GetDimensions(size.x, size.y, size.z);
    emit(size);
}
