// An amplification shader starts two mesh groups; each draws one pixel with a value from the payload.
// --stage as_6_5:amplify
// --stage ms_6_5:build
// --stage ps_6_5
// --flags -fspv-target-env=vulkan1.2 -fspv-extension=SPV_EXT_mesh_shader
// --size 2x1
// --expect target0 = 40 41
// --expect drawn = 2
struct Payload {
    uint base;
};
struct Vertex {
    float4 position : SV_Position;
    nointerpolation uint value : VALUE;
};
RWStructuredBuffer<uint> drawn;
groupshared Payload sent;

[numthreads(1, 1, 1)]
void amplify()
{
    sent.base = 40;
    DispatchMesh(2, 1, 1, sent);
}

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void build(uint thread : SV_GroupIndex, uint3 group : SV_GroupID, in payload Payload received,
           out vertices Vertex corners[3], out indices uint3 triangles[1])
{
    const float2 places[3] = {float2(-1, -1), float2(0, -1), float2(-0.5, 3)};
    SetMeshOutputCounts(3, 1);
    corners[thread].position = float4(places[thread] + float2(group.x, 0), 0, 1);
    corners[thread].value = received.base + group.x;
    if (thread == 0) {
        triangles[0] = uint3(0, 1, 2);
        InterlockedAdd(drawn[0], 1);
    }
}

uint main(Vertex input) : SV_Target
{
    return input.value;
}
