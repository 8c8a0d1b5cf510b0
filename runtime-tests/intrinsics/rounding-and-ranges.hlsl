// The intrinsics that round, clamp and interpolate.
// --tolerance 1e-6
// --expect output = float -2 -1 -1 0.75 2 4 -2
//     1.25 0 1 -1 -1.25 2
//     12.5 0 1 0.15625 -0.25 -0.25 -1 int -1 0 1
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    float x = opaque(-1.25f), quarter = opaque(0.25f);
    emit(float4(floor(x), ceil(x), trunc(x), frac(x)));
    emit(round(float3(opaque(2.4f), 3.5, -1.6)));
    emit(float3(abs(x), saturate(x), saturate(-x)));
    emit(float3(clamp(x, -1, 1), min(x, 2), max(x, 2)));
    emit(float4(lerp(10, 20, quarter), step(0.5, quarter), step(quarter, 0.25), smoothstep(0, 1, quarter)));
    float whole;
    emit(fmod(x, 1));
    emit(modf(x, whole));
    emit(whole);
    emit(sign(float3(x, 0, quarter)));
}
