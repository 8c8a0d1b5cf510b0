// Two instances of a geometry shader turn each point into a quad, in a row for the instance and a column for the point.
// --stage vs_6_0:pass_on
// --stage gs_6_0:expand
// --stage ps_6_0
// --topology points
// --draw 2
// --size 2x2
// --buffer VALUE = 5 7
// --expect target0 = 5 7 105 107
struct Corner {
    float4 position : SV_Position;
    nointerpolation uint value : VALUE;
};

Corner pass_on(uint value : VALUE)
{
    Corner corner = {0, 0, 0, 1, value};
    return corner;
}

[maxvertexcount(4)]
[instance(2)]
void expand(point Corner input[1], uint column : SV_PrimitiveID, uint row : SV_GSInstanceID,
            inout TriangleStream<Corner> stream)
{
    for (uint i = 0; i < 4; i++) {
        Corner corner = {float2(column + (i & 1), row + (i >> 1)) - 1, 0, 1, input[0].value + 100 * row};
        stream.Append(corner);
    }
    stream.RestartStrip();
}

uint main(Corner input) : SV_Target
{
    return input.value;
}
