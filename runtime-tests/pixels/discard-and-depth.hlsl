// Discarded and clipped pixels keep what they had, and a written depth takes part in the test.
// --stage vs_6_0:cover
// --stage ps_6_0
// --size 4x1
// --image target0 = -1*4
// --image depth = 0.5*4
// --expect target0 = -1 -1 2.5 -1
// --expect depth = 0.5 0.5 0.25 0.5
#include "../cover.hlsli"

void dropFirst(float x)
{
    if (x < 1)
        discard;
}

float main(float4 position : SV_Position, out float depth : SV_Depth) : SV_Target
{
    dropFirst(position.x);
    clip(float2(1, abs(position.x - 1.5) - 0.5));
    depth = position.x < 3 ? 0.25 : 0.75;
    return position.x;
}
