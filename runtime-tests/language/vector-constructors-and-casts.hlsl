// Constructors flatten their arguments; casts spread a scalar and cut a vector short.
// --expect output = float 1 2 3 4 5 5 5 1 2
//     int 1 -2 3 uint 1 0 1 float 1 2 3 4
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    float4 v = float4(opaque(1.0f), float2(2, 3), 4);
    emit(v);
    emit((float3)opaque(5));
    emit((float2)v);
    emit(int3(float3(1.5, -2.5, 3.5)));
    emit((bool3)float3(v.x, 0, -1));
    emit(float4(float2x2(v)));
}
