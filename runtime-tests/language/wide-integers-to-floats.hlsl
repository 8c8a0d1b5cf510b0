// A 64-bit integer is rounded to a float once, in a constant expression and when the passes fold it. By way of a
// double, each of these would become a tie and round down.
// --expect output = 0x5f000001 0x5f000001 0xde800001 0xde800001
#include "../emit.hlsli"

static const float from_unsigned = (float)0x8000008000000001ull;
static const float from_signed = (float)-0x4000004000000001ll;

float convert(uint64_t value) { return (float)value; }
float convert(int64_t value) { return (float)value; }

[numthreads(1, 1, 1)]
void main()
{
    emit(from_unsigned);
    emit(convert(0x8000008000000001ull));
    emit(from_signed);
    emit(convert(-0x4000004000000001ll));
}
