// The intrinsics that count, search and reinterpret bits.
// --expect output = 4 4 7 0x0f000000 -1 -1
//     0x3fc00000 0x3e00 float 1.5 uint 1 0 1 0 1 0
//     int 5 -5 3 uint 3 17
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    uint bits = opaque(0xf0u), none = opaque(0u);
    emit(uint4(countbits(bits), firstbitlow(bits), firstbithigh(bits), reversebits(bits)));
    emit(uint2(firstbitlow(none), firstbithigh(none)));
    emit(uint2(asuint(opaque(1.5f)), f32tof16(opaque(1.5f))));
    emit(f16tof32(opaque(0x3e00u)));
    float2 odd = asfloat(uint2(opaque(0x7fc00000u), opaque(0x7f800000u)));
    emit(isnan(odd));
    emit(isinf(odd.yx));
    emit(isfinite(float2(opaque(1.0f), odd.y)));
    emit(int3(abs(opaque(-5)), min(opaque(-5), 3), clamp(opaque(9), -3, 3)));
    emit(uint2(min(opaque(0xfffffffbu), 3u), mad(opaque(3u), 5u, 2u)));
}
