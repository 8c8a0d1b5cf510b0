// A negative clip distance removes the left half, and -fvk-use-dx-position-w gives w, not its reciprocal.
// --stage vs_6_0:transform
// --stage ps_6_0
// --flags -fvk-use-dx-position-w
// --size 2x2
// --tolerance 1e-5
// --expect target0 = 0 0 -0.5 2 0 0 0.5 2
#include "../cover.hlsli"

void transform(uint vertex : SV_VertexID, out float4 position : SV_Position, out float height : HEIGHT,
               out float distance : SV_ClipDistance)
{
    position = 2 * cover(vertex);
    height = position.y / 2;
    distance = position.x;
}

float2 main(float4 position : SV_Position, float height : HEIGHT) : SV_Target
{
    return float2(height, position.w);
}
