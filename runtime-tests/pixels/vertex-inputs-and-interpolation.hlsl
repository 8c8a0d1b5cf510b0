// Attributes reach the pixel shader through nested structs and arrays, interpolated or from the first vertex.
// --stage vs_6_0:transform
// --stage ps_6_0
// --size 2x1
// --buffer POSITION = -1 -1 3 -1 -1 3
// --buffer TEXCOORD0 = 0 8 0
// --buffer ID = 7 8 9
// --tolerance 1e-5
// --expect target0 = 1 7 2 0 3 7 6 0
struct Extra {
    nointerpolation uint id : ID;
    float copies[2] : COPY;
};
struct Varyings {
    float4 position : SV_Position;
    float ramp : TEXCOORD0;
    Extra extra;
};

Varyings transform(float2 position : POSITION, float ramp : TEXCOORD0, uint id : ID)
{
    Varyings result = {position, 0, 1, ramp, id, 2 * ramp, 0};
    return result;
}

float4 main(Varyings input) : SV_Target
{
    return float4(input.ramp, input.extra.id, input.extra.copies[0], input.extra.copies[1]);
}
