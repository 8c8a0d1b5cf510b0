// A geometry shader sends a triangle to each layer of the target, from a function that takes the stream.
// --stage vs_6_0:cover
// --stage gs_6_0:spread
// --stage ps_6_0
// --image target0 = 1x1 layers=3
// --expect target0 = 1 11 21
#include "../cover.hlsli"

struct Corner {
    float4 position : SV_Position;
    nointerpolation uint value : VALUE;
    uint layer : SV_RenderTargetArrayIndex;
};

void send(float4 corners[3], uint layer, inout TriangleStream<Corner> stream)
{
    for (uint i = 0; i < 3; i++) {
        Corner corner = {corners[i], 10 * layer + 1, layer};
        stream.Append(corner);
    }
    stream.RestartStrip();
}

[maxvertexcount(9)]
void spread(triangle float4 corners[3] : SV_Position, inout TriangleStream<Corner> stream)
{
    for (uint layer = 0; layer < 3; layer++)
        send(corners, layer, stream);
}

uint main(nointerpolation uint value : VALUE) : SV_Target
{
    return value;
}
