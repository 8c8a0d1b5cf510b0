// JOB: -T cs_6_0 -E cullLights
// JOB: -T cs_6_2 -E blur -enable-16bit-types -fvk-u-shift 100 0 -Vd
// JOB: -T cs_6_0 -E develop -HV 2021 -O3 -Vd
#include "library.hlsli"

RWStructuredBuffer<uint> tileLights : register(u12);
Texture2D<float3> source : register(t13);
RWTexture2D<float4> target : register(u14);

groupshared uint nearestDepth, farthestDepth, visibleCount;
groupshared float3 row[64 + 8];

[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void cullLights(uint3 pixel : SV_DispatchThreadID, uint3 tile : SV_GroupID, uint lane : SV_GroupIndex)
{
    if (lane == 0) {
        nearestDepth = 0xffffffff;
        farthestDepth = visibleCount = 0;
    }
    GroupMemoryBarrierWithGroupSync();
    uint depth = asuint(sceneDepth[min(pixel.xy, view.size - 1)]);
    InterlockedMin(nearestDepth, depth);
    InterlockedMax(farthestDepth, depth);
    GroupMemoryBarrierWithGroupSync();

    float3 a = viewPositionOf(tile.xy * TILE_SIZE * view.inverseSize, asfloat(nearestDepth));
    float3 b = viewPositionOf((tile.xy + 1) * TILE_SIZE * view.inverseSize, asfloat(farthestDepth));
    Box bounds = {min(a, b), max(a, b)};
    uint first = flatten2D(tile.xy, view.tileCount) * (MOST_LIGHTS_IN_TILE + 1);
    for (uint index = lane; index < lightCount; index += TILE_SIZE * TILE_SIZE) {
        Sphere reach = {mul(view.worldToView, float4(lights[index].position, 1)).xyz, lights[index].range};
        if (lights[index].kind() != LIGHT_SUN && !bounds.touches(reach))
            continue;
        uint slot;
        InterlockedAdd(visibleCount, 1, slot);
        if (slot < MOST_LIGHTS_IN_TILE)
            tileLights[first + 1 + slot] = index;
    }
    GroupMemoryBarrierWithGroupSync();
    if (lane == 0)
        tileLights[first] = min(visibleCount, MOST_LIGHTS_IN_TILE);
}

static const float weights[5] = {70.0 / 256, 56.0 / 256, 28.0 / 256, 8.0 / 256, 1.0 / 256};

[numthreads(64, 1, 1)]
void blur(uint2 pixel : SV_DispatchThreadID, uint lane : SV_GroupIndex)
{
    row[lane] = source.Load(int3(int2(pixel) - int2(4, 0), 0));
    if (lane < 8)
        row[lane + 64] = source[pixel + uint2(60, 0)];
    GroupMemoryBarrierWithGroupSync();
    float3 sum = row[lane + 4] * weights[0];
    [unroll]
    for (int i = 1; i <= 4; i++)
        sum += (row[lane + 4 - i] + row[lane + 4 + i]) * weights[i];
    target[pixel] = float4(sum, 1);
}

[numthreads(8, 8, 1)]
void develop(uint3 pixel : SV_DispatchThreadID)
{
    uint width, height;
    target.GetDimensions(width, height);
    float2 uv = (pixel.xy + 0.5) / float2(width, height);
    RandomStream random;
    random.seed(pixel.xy, frameIndex);
    float3 radiance = source.SampleLevel(linearClamp, uv + random.nextOnDisc() * view.jitter, 0) * exposure;
    radiance *= 1.0 + 0.05 * valueNoise(float3(uv * 400, time));
    target[pixel.xy] = float4(Colour::encodeGamma(Colour::compress(radiance)), 1);
}
