// Constants that share their bits, or their low word, stay distinct.
// --expect output = 1065353216 1065353216 0x80000000 0 0
//     1 2 0 1
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    float floats[3] = {1.0f, -0.0f, 0.0f};
    emit(0x3f800000u);
    for (uint i = opaque(0u); i < 3; i++)
        emit(asuint(floats[i]));
    emit(0u);

    uint64_t wide[4] = {0x100000007ull, 0x200000007ull, 7ull, 0x100000007ull};
    for (uint k = opaque(0u); k < 4; k++)
        emit(uint(wide[k] >> 32));
}
