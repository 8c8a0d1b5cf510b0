// packoffset and vk::offset place members, and loose globals gather in $Globals. Word N holds N.
// --buffer Packed = uint 0..15
// --buffer placed = uint 0..15
// --buffer $Globals = uint 0..7
// --expect output = 1 6 7 12 0 6 7 0 4
#include "../emit.hlsli"

cbuffer Packed {
    uint early : packoffset(c0.y);
    uint2 middle : packoffset(c1.z);
    uint late : packoffset(c3);
};
struct Placed {
    uint first;
    [[vk::offset(24)]] uint second;
    uint third;
};
ConstantBuffer<Placed> placed;
uint loose;
uint4 looseVector;

[numthreads(1, 1, 1)]
void main()
{
    emit(uint4(early, middle, late));
    emit(uint3(placed.first, placed.second, placed.third));
    emit(uint2(loose, looseVector.x));
}
