// Matrices of integers have the same arithmetic as those of floats.
// --expect output = int 7 10 15 22 11 12 13 14 1 3 5 11
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    int2x2 m = {opaque(1), 2, 3, 4};
    int2x2 square = mul(m, m), shifted = m + 10;
    emit(int4(square[0], square[1]));
    emit(int4(shifted[0], shifted[1]));
    emit(transpose(m)[0]);
    emit(mul(m, int2(1, 2)));
}
