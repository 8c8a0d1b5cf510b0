// With 16-bit types on, half rounds to 11 bits, short integers wrap at 16, and both take two bytes in a buffer.
// --stage cs_6_2
// --flags -enable-16bit-types
// --expect halves = 2048 0.75 -1.5
// --expect shorts = 4 -32768 0x3c00
// --expect output = 2 8
#include "../emit.hlsli"

RWStructuredBuffer<half> halves;
RWStructuredBuffer<uint16_t> shorts;

[numthreads(1, 1, 1)]
void main()
{
    halves[0] = half(opaque(2048.25f));
    halves[1] = half(opaque(0.5f)) + 0.25h;
    halves[2] = asfloat16(uint16_t(opaque(0xbe00u)));
    shorts[0] = uint16_t(opaque(65535u)) + uint16_t(5);
    shorts[1] = int16_t(opaque(32767)) + int16_t(1);
    shorts[2] = asuint16(half(opaque(1.0f)));
    emit(uint2(sizeof(half), sizeof(int16_t4)));
}
