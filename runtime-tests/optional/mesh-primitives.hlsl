// A mesh shader gives each triangle an id, and culls the last, which would cover the others.
// --stage ms_6_5:build
// --stage ps_6_5
// --flags -fspv-target-env=vulkan1.2 -fspv-extension=SPV_EXT_mesh_shader
// --size 2x1
// --expect target0 = 5 6
struct Vertex {
    float4 position : SV_Position;
};
struct Primitive {
    uint id : SV_PrimitiveID;
    bool culled : SV_CullPrimitive;
};

[outputtopology("triangle")]
[numthreads(1, 1, 1)]
void build(out vertices Vertex corners[4], out indices uint3 triangles[3], out primitives Primitive extras[3])
{
    SetMeshOutputCounts(4, 3);
    for (uint i = 0; i < 4; i++) {
        Vertex corner = {float2(i & 1, i >> 1) * 2 - 1, 0, 1};
        corners[i] = corner;
    }
    for (uint k = 0; k < 3; k++) {
        triangles[k] = uint3(0, 1, 2) + (k == 1);
        extras[k].id = 5 + k;
        extras[k].culled = k == 2;
    }
}

uint main(uint id : SV_PrimitiveID) : SV_Target
{
    return id;
}
