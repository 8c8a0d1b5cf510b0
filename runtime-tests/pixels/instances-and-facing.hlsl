// Each instance covers its own pixel, and the second is wound the other way.
// --stage vs_6_0:place
// --stage ps_6_0
// --size 2x1
// --draw 3,2
// --expect target0 = 10 1 11 0
struct Varyings {
    float4 position : SV_Position;
    nointerpolation uint instance : INSTANCE;
};

Varyings place(uint vertex : SV_VertexID, uint instance : SV_InstanceID)
{
    const float2 corners[3] = {float2(-1, -1), float2(0, -1), float2(-0.5, 3)};
    float2 corner = corners[instance ? 2 - vertex : vertex];
    Varyings result = {corner.x + instance, corner.y, 0, 1, instance};
    return result;
}

uint2 main(Varyings input, bool front : SV_IsFrontFace) : SV_Target
{
    return uint2(10 + input.instance, front);
}
