// The intrinsics that treat a vector as a whole.
// --tolerance 1e-5
// --expect output = float 11 5 5 0.6 0.8 0 0 0 2
//     3 -4 0 0 -1 0 0 -1 0 int 32 uint 1 0 1
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    float3 a = float3(opaque(3.0f), 4, 0), b = float3(1, 2, 0), up = float3(0, 1, 0);
    emit(float3(dot(a, b), length(a), distance(a, 2 * a)));
    emit(normalize(a));
    emit(cross(a, b));
    emit(reflect(a, up));
    emit(refract(-up, up, opaque(0.5f)));
    emit(faceforward(up, a, up));
    emit(dot(int3(opaque(1), 2, 3), int3(4, 5, 6)));
    emit(bool3(any(a), all(a), all(a.xy)));
}
