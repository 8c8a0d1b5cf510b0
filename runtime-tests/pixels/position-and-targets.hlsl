// A pixel shader sees its pixel's centre, and writes targets of different types.
// --stage vs_6_0:cover
// --stage ps_6_0
// --size 2x2
// --expect target0 = 0.5 0.5 1.5 0.5 0.5 1.5 1.5 1.5
// --expect target2 = 0 1 10 11
#include "../cover.hlsli"

void main(float4 position : SV_Position, out uint index : SV_Target2, out float2 centre : SV_Target0)
{
    centre = position.xy;
    index = uint(position.x) + 10 * uint(position.y);
}
