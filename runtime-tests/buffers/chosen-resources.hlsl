// Branches, loops and `?:` choose between separate resources, and between elements by indices of any type.
// --buffer left = 1 2
// --buffer right = 10 20 30
// --buffer rows[0] = 100
// --buffer rows[1] = 200
// --image dark = 1x1 r32f 0.25
// --image light = 1x1 r32f 0.75
// --expect output = 20 3 200 1 100 200 10 float 0.75 0.25
// --expect left = 1 7
// --expect right = 10 20 31
// DXC: refuses these choices.
#include "../emit.hlsli"

RWStructuredBuffer<uint> left, right, rows[2];
Texture2D<float> dark, light;
SamplerState first, second;

RWStructuredBuffer<uint> row_for(uint key)
{
    for (uint i = 0; i < opaque(2); i++) {
        if (i == key)
            return rows[i];
    }
    return rows[0];
}

uint last_of(int turns)
{
    RWStructuredBuffer<uint> chosen = left;
    for (int i = 0; i < turns; i++) {
        if (i == 2)
            chosen = right;
        else
            chosen = rows[i];
    }
    return chosen[0];
}

float shade(bool is_lit)
{
    Texture2D<float> picture = is_lit ? light : dark;
    SamplerState state = second;
    if (is_lit)
        state = first;
    return picture.SampleLevel(state, 0.5, 0);
}

[numthreads(1, 1, 1)]
void main()
{
    RWStructuredBuffer<uint> one = left, other = right;
    if (opaque(1)) {
        one = right;
        other = left;
    }
    uint count, stride;
    one.GetDimensions(count, stride);
    emit(uint2(one[1], count));
    other[1] = 7;
    InterlockedAdd(one[2], 1);
    emit(row_for(opaque(1))[0]);
    for (int turns = 0; turns < opaque(4); turns++)
        emit(last_of(turns));
    emit(float2(shade(opaque(1)), shade(opaque(0))));
}
