// In Direct3D's layout a member may fill the last register of a row-major matrix, at any depth. Word N holds N.
// --flags -fvk-use-dx-layout
// --buffer Constants = float 0..63
// --expect output = float 10 11 13 25 26 34 35 3 15 27
#include "../emit.hlsli"

struct Frame { row_major float2x3 axes; };

cbuffer Constants
{
    row_major float3x3 basis;
    float exposure;
    row_major float2x2 turns[2];
    float2 shift;
    Frame frame;
    float gamma;
};

[numthreads(1, 1, 1)]
void main()
{
    Frame copy = frame;
    emit(float2(basis[2][2], exposure));
    emit(float3(turns[0][0][1], turns[opaque(1)][1][1], shift.x));
    emit(float2(copy.axes[1][2], gamma));
    emit(mul(basis, float3(1, 1, 1)));
}
