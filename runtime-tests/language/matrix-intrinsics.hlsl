// Intrinsics that work by component take matrices, and matrices of one row or column multiply like any other.
// --expect output = float 1 2 3 4 1 0 1 0 2 -1 4 -2 11 3 4 6 8 -3
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    float2x2 m = {opaque(1.0f), -2, 3, -4};
    emit(float4(abs(m)));
    emit(float4(saturate(m)));
    emit(float4(lerp(m, m + 2, 0.5) + float2x2(0, 0, 0, 1)));
    float1x2 row = {1, 2};
    float2x1 column = {3, 4};
    emit(mul(row, column)._11);
    float2x1 tall = {1, 2};
    float1x2 wide = {3, 4};
    emit(float4(mul(tall, wide)));
    emit(determinant(float3x3(opaque(1.0f), 2, 3, 4, 5, 6, 7, 8, 10)));
}
