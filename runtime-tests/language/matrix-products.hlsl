// `mul` is the algebraic product, `*` works by component, and an index picks a row.
// --expect output = float 19 22 43 50 5 12 21 32
//     21 43 31 42 14 32
//     1 3 -2 4 5 6
#include "../emit.hlsli"

void emitRows(float2x2 m)
{
    emit(m[0]);
    emit(m[1]);
}

[numthreads(1, 1, 1)]
void main()
{
    float2x2 a = {opaque(1.0f), 2, 3, 4}, b = {5, 6, 7, 8};
    emitRows(mul(a, b));
    emitRows(a * b);
    emit(mul(a, float2(1, 10)));
    emit(mul(float2(1, 10), a));
    float2x3 wide = float2x3(1, 2, 3, 4, 5, 6);
    emit(mul(wide, float3(1, 2, 3)));
    emit(transpose(a)[0]);
    emit(determinant(a));
    emit(wide[opaque(1)]);
}
