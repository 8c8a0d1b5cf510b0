// An isoline patch with one line of two segments crosses the target's only row.
// --stage vs_6_0:pass_on
// --stage hs_6_0:hull
// --stage ds_6_0:evaluate
// --stage ps_6_0
// --patch-size 1
// --draw 1
// --size 2x1
// --buffer VALUE = 8
// --tolerance 1e-3
// --expect target0 = 1 5
struct Point {
    float value : VALUE;
};

Point pass_on(Point input)
{
    return input;
}

void constants(out float factors[2] : SV_TessFactor)
{
    factors[0] = 1;
    factors[1] = 2;
}

[domain("isoline")]
[partitioning("integer")]
[outputtopology("line")]
[outputcontrolpoints(1)]
[patchconstantfunc("constants")]
Point hull(InputPatch<Point, 1> points, uint index : SV_OutputControlPointID)
{
    return points[index];
}

[domain("isoline")]
float4 evaluate(float2 place : SV_DomainLocation, const OutputPatch<Point, 1> points, out float value : VALUE)
    : SV_Position
{
    value = points[0].value * place.x * place.x;
    return float4(2 * place.x - 1, 0, 0, 1);
}

float main(float value : VALUE) : SV_Target
{
    return value;
}
