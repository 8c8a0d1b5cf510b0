// Matrix swizzles count from zero or from one, and may be written; a cast keeps the upper left corner.
// --expect output = float 2 4 1 5 9
//     1 20 3 70 8 9 4 5 60
//     1 20 4 5
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    float3x3 m = {1, opaque(2.0f), 3, 4, 5, 6, 7, 8, 9};
    emit(float2(m._m01, m._21));
    emit(m._11_22_33);
    m._m01_m20 = float2(20, 70);
    m[opaque(1)][opaque(2)] = 60;
    emit(m[0]);
    emit(m[2]);
    emit(m[1]);
    float2x2 corner = (float2x2)m;
    emit(float4(corner[0], corner[1]));
}
