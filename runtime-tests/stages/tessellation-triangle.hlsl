// The patch constant function reads every control point that the hull shader wrote, and a zero factor culls a patch.
// --stage vs_6_0:place
// --stage hs_6_0:hull
// --stage ds_6_0:evaluate
// --stage ps_6_0
// --draw 6
// --size 2x1
// --tolerance 1e-4
// --expect target0 = 6 6
#include "../cover.hlsli"

struct Point {
    float4 position : PLACE;
    float weight : WEIGHT;
};
struct Patch {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float total : TOTAL;
};

Point place(uint vertex : SV_VertexID)
{
    Point result = {cover(vertex % 3), vertex};
    return result;
}

Patch constants(const OutputPatch<Point, 3> points, uint index : SV_PrimitiveID)
{
    float factor = index ? 0 : 3;
    Patch patch = {factor.xxxx, points[0].weight + points[1].weight + points[2].weight};
    return patch;
}

[domain("tri")]
[partitioning("fractional_odd")]
[outputtopology("triangle_ccw")]
[outputcontrolpoints(3)]
[patchconstantfunc("constants")]
Point hull(InputPatch<Point, 3> points, uint index : SV_OutputControlPointID)
{
    Point result = points[index];
    result.weight += 1;
    return result;
}

[domain("tri")]
float4 evaluate(Patch patch, float3 weights : SV_DomainLocation, const OutputPatch<Point, 3> points,
                out float total : TOTAL) : SV_Position
{
    total = patch.total;
    return weights.x * points[0].position + weights.y * points[1].position + weights.z * points[2].position;
}

float main(float total : TOTAL) : SV_Target
{
    return total;
}
