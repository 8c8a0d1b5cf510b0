// Loads address texels, mips and layers, and GetDimensions reports them.
// --image picture = 4x2 mips=2 r32f 0..7 10 11
// --image layers = 2x1 layers=3 r32f 20..25
// --image volume = 2x2x2 r32f 30..37
// --image strip = 3x1 r32f 40..42
// --expect output = float 6 11 7 10 25 35 42 uint 2 1 2 2 1 3
#include "../emit.hlsli"

Texture2D<float> picture;
Texture2DArray<float> layers;
Texture3D<float> volume;
Texture1D<float> strip;

[numthreads(1, 1, 1)]
void main()
{
    emit(float2(picture[uint2(2, 1)], picture.Load(int3(1, 0, 1))));
    emit(float2(picture.Load(int3(2, 0, 0), int2(1, 1)), picture.mips[1][uint2(0, 0)]));
    emit(float3(layers.Load(int4(1, 0, 2, 0)), volume[uint3(1, 0, 1)], strip[2]));
    uint3 size;
    picture.GetDimensions(1, size.x, size.y, size.z);
    emit(size);
    layers.GetDimensions(size.x, size.y, size.z);
    emit(size);
}
