// An unsuffixed literal takes its type from its context, and suffixes and prefixes fix type and base.
// --expect output = 8 255 97 int -3 uint 4294967295 1 float 0.5 0 1500 0.25 3 uint 0 1
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    emit(uint3(010, 0xFFu, 'a'));
    emit(int(-7 / 2));
    emit(uint(-1));
    emit(uint((1ull << 40) >> 40));
    emit(float4(1 / 2.0, 1 / 2, 1.5e3, .25f));
    emit(opaque(1.5f) * 2);
    emit(bool2(opaque(1u) > -1, opaque(1) > -1));
}
