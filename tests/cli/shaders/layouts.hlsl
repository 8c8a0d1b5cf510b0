// Reads members whose places C does not give by itself. The host numbers them from 1 to 14.
#include "light.hlsli"

cbuffer Scene {
    float first;
    float3 straddling;
    float weights[3];
    float afterArray;
    float3x2 columns;
    row_major float2x3 rows;
    Light sun;
    bool flag;
    int restrict, near;
    Light lamps[2];
    float afterStructs;
};

struct Push {
    uint count;
    float2 grid[2][2];
};
[[vk::push_constant]] Push push;

StructuredBuffer<Light> lights;
StructuredBuffer<float3> points;
RWStructuredBuffer<float> results;

[numthreads(1, 1, 1)]
void main()
{
    float values[] = {first,        straddling.z, weights[1],      afterArray,   columns[2][0],   rows[0][2],
                      sun.power, flag * 8,     lamps[0].range.y, afterStructs, push.count,      push.grid[0][0].y,
                      lights[1].range.x, points[1].y};
    for (uint i = 0; i < 14; i++)
        results[i] = values[i];
}
