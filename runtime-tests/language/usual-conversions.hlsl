// Mixed operands meet at unsigned or at float, and conversions to integers drop the fraction.
// --expect output = 0 1 float 3.5 3
//     int 2 -2 1 0
//     float 4294967296 -1 1 int 2
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    int minusOne = opaque(-1), seven = opaque(7);
    emit(minusOne < opaque(1u));
    emit(minusOne < opaque(1));
    emit(float2(seven / 2.0f, seven / 2));
    emit(int4(int(opaque(2.9f)), int(opaque(-2.9f)), bool(opaque(0.25f)), bool(opaque(0))));
    emit(float3(uint(minusOne), minusOne, seven > 0));
    emit(int((seven > 0) + (seven > 1)));
}
