// Storage images take whole texels and compound assignments, in the format that they declare.
// --image colours = 2x1 1 2 3 4
// --image bytes = 1x1
// --image layers = 1x1 layers=2
// --expect colours = 11 12 13 14 4 3 2 1
// --expect bytes = 255 0 51 255
// --expect layers = 0 -7
RWTexture2D<float4> colours;
[[vk::image_format("rgba8")]] RWTexture2D<unorm float4> bytes;
RWTexture2DArray<int> layers;

[numthreads(1, 1, 1)]
void main()
{
    colours[uint2(1, 0)] = colours[uint2(0, 0)].wzyx;
    colours[uint2(0, 0)] += 10;
    bytes[uint2(0, 0)] = float4(1, 0, 0.2, 2);
    layers[uint3(0, 0, 1)] = -7;
}
