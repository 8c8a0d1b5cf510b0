// Image types that differ in a single operand are separate types.
// --image flat = 1x1 1 0 0 0
// --image layered = 1x1 layers=2 0 0 0 0 2 0 0 0
// --image solid = 1x1x2 0 0 0 0 3 0 0 0
// --image whole = 1x1 4 0 0 0
// --image signedWhole = 1x1 -5 0 0 0
// --image stored = 1x1 6 0 0 0
// --image narrow = 1x1 7
// --expect output = float 1 2 3 uint 4 int -5 float 6 7
#include "../emit.hlsli"

Texture2D<float4> flat;
Texture2DArray<float4> layered;
Texture3D<float4> solid;
Texture2D<uint4> whole;
Texture2D<int4> signedWhole;
RWTexture2D<float4> stored;
RWTexture2D<float> narrow;

[numthreads(1, 1, 1)]
void main()
{
    uint2 corner = 0;
    emit(float3(flat[corner].x, layered[uint3(corner, 1)].x, solid[uint3(corner, 1)].x));
    emit(whole[corner].x);
    emit(signedWhole[corner].x);
    emit(float2(stored[corner].x, narrow[corner]));
}
