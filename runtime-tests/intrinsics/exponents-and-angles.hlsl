// Powers, logarithms and trigonometry, within a driver's precision.
// --tolerance 1e-3
// --expect output = float 2 0.5 0.25 64 16 54.598 2 1.38629 0.60206 24
//     0.479426 0.877583 0.546302 0.523599 1.047198 0.463648 2.677945
//     0.521095 1.127626 0.462117 28.64789 3.141593 0.479426 0.877583 0.5 3
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    float four = opaque(4.0f), x = opaque(0.5f);
    emit(float4(sqrt(four), rsqrt(four), rcp(four), pow(four, 3)));
    emit(float4(exp2(four), exp(four), log2(four), log(four)));
    emit(float2(log10(four), ldexp(1.5, four)));
    emit(float3(sin(x), cos(x), tan(x)));
    emit(float4(asin(x), acos(x), atan(x), atan2(x, -1)));
    emit(float3(sinh(x), cosh(x), tanh(x)));
    emit(float2(degrees(x), radians(360 * x)));
    float sine, cosine, exponent;
    sincos(x, sine, cosine);
    emit(float2(sine, cosine));
    emit(frexp(four, exponent));
    emit(exponent);
}
