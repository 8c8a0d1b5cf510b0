// Four bytes in a word: packing, clamping and unpacking.
// --stage cs_6_6
// --expect output = 0x04030201 0x00ff0201 0x807f02ff 255 128 2 1 int -1 -128 2 1
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    emit(uint(pack_u8(uint4(opaque(0x101u), 2, 3, 4))));
    emit(uint(pack_clamp_u8(int4(opaque(1), 2, 300, -4))));
    emit(uint(pack_clamp_s8(int4(opaque(-1), 2, 300, -400))));
    uint word = opaque(0x010280ffu);
    emit(unpack_u8u32((uint8_t4_packed)word));
    emit(unpack_s8s32((int8_t4_packed)word));
}
