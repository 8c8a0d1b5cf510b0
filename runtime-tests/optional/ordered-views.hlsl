// Primitives that cover one pixel read and write an ordered view one after the other, in order.
// --stage vs_6_0:transform
// --stage ps_6_0
// --size 2x1
// --draw 3,4
// --buffer digits = 0 0
// --expect digits = 1234 124
#include "../cover.hlsli"

RasterizerOrderedStructuredBuffer<uint> digits;

float4 transform(uint vertex : SV_VertexID, uint instance : SV_InstanceID, out nointerpolation uint digit : DIGIT)
    : SV_Position
{
    digit = instance + 1;
    return cover(vertex);
}

float4 main(nointerpolation uint digit : DIGIT, float4 position : SV_Position) : SV_Target
{
    uint pixel = uint(position.x);
    if (pixel == 1 && digit == 3)
        return 0;
    digits[pixel] = digits[pixel] * 10 + digit;
    return 1;
}
