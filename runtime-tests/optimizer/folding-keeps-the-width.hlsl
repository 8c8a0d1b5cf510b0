// Folded floats round as floats do at each step, and conversions of constants match those at run time.
// --expect output = float 0 16777216 0.33333334 uint 0x80000000 3000000000 int -2 float 4294967296 -1 uint 1 0
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    float large = 16777216, one = 1, zero = 0;
    emit((large + one) - large);
    emit(large + one + one);
    emit(one / 3);
    emit(asuint(-zero));
    float huge = 3e9, negative = -2.75;
    emit(uint(huge));
    emit(int(negative));
    uint ones = 0xffffffff;
    emit(float2(ones, int(ones)));
    emit(bool2(ones > 0, int(ones) > 0));
}
