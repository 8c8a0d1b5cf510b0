// One of each kind of thing that reflection lists.
#include "light.hlsli"

[[vk::constant_id(3)]] const int OFFSET = -2;
[[vk::constant_id(4)]] const float SCALE = 0.5;
[[vk::constant_id(5)]] const bool ENABLED = true;

struct Push {
    uint index;
    float2 place;
};
[[vk::push_constant]] Push push;

cbuffer Frame : register(b0, space1) {
    float3x4 view;
    row_major float2x3 skew;
    Light sun;
};
StructuredBuffer<Light> lights : register(t1);
RWStructuredBuffer<float4> results : register(u2);
Texture2DArray<float4> maps[3] : register(t3);
TextureCube<float4> skies[] : register(t0, space2);
SamplerState linearSampler : register(s4);
RWTexture3D<uint> counts : register(u5);
Buffer<float> weights : register(t6);
RWBuffer<int> marks : register(u7);

[numthreads(8, 4, 2)]
void main(uint3 id : SV_DispatchThreadID)
{
    float4 colour = maps[1].SampleLevel(linearSampler, float3(push.place, 0), 0);
    colour += skies[push.index].SampleLevel(linearSampler, lights[id.x].direction, 0);
    results[id.x + OFFSET] = ENABLED ? colour * SCALE + view[1] + skew[1].x + sun.power : weights[0];
    counts[id] = marks[0];
}
