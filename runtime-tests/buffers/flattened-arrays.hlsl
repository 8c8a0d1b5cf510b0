// Each element of a flattened array is a resource of its own, whether the index is known or not.
// --flags -fspv-flatten-resource-arrays
// --buffer 10 = 10 11
// --buffer 11 = 20 21
// --buffer 12 = 30 31
// --expect output = 21 10 20 30 5 0 2
#include "../emit.hlsli"

StructuredBuffer<uint> sources[3] : register(t10);
RWByteAddressBuffer targets[2];

[numthreads(1, 1, 1)]
void main()
{
    emit(sources[1][1]);
    for (uint i = 0; i < opaque(3u); i++)
        emit(sources[i][0]);
    targets[opaque(1)].Store(0, 5);
    emit(uint2(targets[1].Load(0), targets[0].Load(0)));
    uint count, stride;
    sources[opaque(2)].GetDimensions(count, stride);
    emit(count);
}
