// A row, an element and a swizzle of a matrix in a buffer are found under either order, with dynamic indices too.
// --buffer pairs = float 0..15
// --expect output = float 1 3 5 12 13 14 4 14
// --expect pairs = float 0 10 2 20 4 30 6 7 8 50 10 11 40 13 14
#include "../emit.hlsli"

struct Pair {
    column_major float2x3 columns;
    row_major float2x3 rows;
};
RWStructuredBuffer<Pair> pairs;

[numthreads(1, 1, 1)]
void main()
{
    int one = opaque(1);
    emit(pairs[0].columns[one]);
    emit(pairs[0].rows[one]);
    emit(float2(pairs[0].columns._13, pairs[0].rows[one][2 * one]));
    pairs[0].columns[one] = float3(10, 20, 30);
    pairs[0].rows._21_12 = float2(40, 50);
}
