// A quad patch is cut in two each way, so u squared is exact at 0, 0.5 and 1 and linear between them.
// --stage vs_6_0:pass_on
// --stage hs_6_0:hull
// --stage ds_6_0:evaluate
// --stage ps_6_0
// --patch-size 2
// --draw 2
// --size 2x1
// --buffer VALUE = 3 4
// --tolerance 1e-3
// --expect target0 = 0.125 7 70 1 0.625 7 70 1
struct Point {
    float value : VALUE;
};
struct Patch {
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
    float sum : SUM;
};
struct Varyings {
    float4 position : SV_Position;
    float3 values : VALUES;
};

Point pass_on(Point input)
{
    return input;
}

Patch constants(InputPatch<Point, 2> points)
{
    Patch patch = {2, 2, 2, 2, 2, 2, points[0].value + points[1].value};
    return patch;
}

[domain("quad")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(2)]
[patchconstantfunc("constants")]
Point hull(InputPatch<Point, 2> points, uint index : SV_OutputControlPointID)
{
    Point result = {10 * points[index].value};
    return result;
}

[domain("quad")]
Varyings evaluate(Patch patch, float2 place : SV_DomainLocation, const OutputPatch<Point, 2> points)
{
    Varyings result = {2 * place - 1, 0, 1, place.x * place.x, patch.sum, points[0].value + points[1].value};
    return result;
}

float4 main(Varyings input) : SV_Target
{
    return float4(input.values, 1);
}
