// What the host and every shader share: limits, records and bindings.
#ifndef SCENE_INCLUDED
#define SCENE_INCLUDED

#ifdef __cplusplus
#include <cstdint>
using uint = std::uint32_t;
struct float3 { float x, y, z; };
#define CONSTANTS(name, slot) struct alignas(16) name
#else
#define JOIN(a, b) a##b
#define CONSTANTS(name, slot) cbuffer name : register(JOIN(b, slot))
#endif

#define SLOT_FRAME 0
#define SLOT_VIEW 1
#define TILE_SIZE 8
#define BIT(n) (1u << (n))

static const uint MOST_LIGHTS_IN_TILE = 64;
static const uint CASCADE_COUNT = 3;
static const float PI = 3.14159265;
static const float SMALLEST_ROUGHNESS = 0.045f;

enum LightKind { LIGHT_SUN, LIGHT_BULB, LIGHT_SPOT, LIGHT_PANEL, LIGHT_KIND_COUNT };

enum MaterialOption {
    MATERIAL_HAS_NORMAL_MAP = BIT(0),
    MATERIAL_IS_CUT_OUT = BIT(1),
    MATERIAL_IS_TWO_SIDED = BIT(2),
    MATERIAL_SWAYS_IN_WIND = BIT(3),
    MATERIAL_TAKES_SHADOWS = BIT(4),
};

struct Light {
    float3 position;
    float range;
    float3 direction;
    uint kindAndShadow; // the kind in the low byte, then the first shadow matrix
    uint2 packedColour;
    float innerCosine, outerCosine;

    uint kind() { return kindAndShadow & 0xff; }
    uint firstShadowMatrix() { return (kindAndShadow >> 8u) & 0xffff; }
    bool castsShadow() { return firstShadowMatrix() != 0xffff; }

    float3 colour()
    {
        return float3(f16tof32(packedColour.x), f16tof32(packedColour.x >> 16), f16tof32(packedColour.y));
    }
};

struct Material {
    float4 baseColour;
    float4 textureScaleAndShift;
    float3 emission;
    float metalness, roughness, reflectance, alphaThreshold, normalStrength;
    uint options;
    int colourMap, normalMap, surfaceMap;

    inline bool has(uint option) { return (options & option) != 0; }
    inline float2 place(float2 uv) { return mad(uv, textureScaleAndShift.xy, textureScaleAndShift.zw); }
};

struct Instance {
    float4x4 toWorld;
    float4x4 toWorldBefore;
    float3 boundsCentre;
    float boundsRadius;
    uint material, firstJoint, layerMask, fade;
};

struct Fog {
    float3 tint;
    float density, heightFalloff, start, anisotropy, padding;
};

struct Wind {
    float3 heading;
    float strength, gustSize, gustSpeed;
    float2 padding;
};

CONSTANTS(FrameConstants, SLOT_FRAME)
{
    Fog fog;
    Wind wind;
    float4x4 shadowMatrices[8];
    float4 ambientHarmonics[9];
    float time, timeStep, exposure, bloomThreshold;
    uint frameIndex, lightCount, instanceCount, debugView;
};

struct View {
    float4x4 worldToClip, worldToView, clipToView;
    float4 frustumPlanes[6];
    float3 eye;
    float nearPlane, farPlane, focusDistance;
    uint2 size, tileCount;
    float2 inverseSize, jitter;
};

ConstantBuffer<View> view : register(b1);

StructuredBuffer<Light> lights : register(t2);
StructuredBuffer<Material> materials : register(t3);
StructuredBuffer<Instance> instances : register(t4);
ByteAddressBuffer joints : register(t5);
Texture2DArray<float> shadowAtlas : register(t6);
TextureCube<float4> environment : register(t7);
Texture2D<float> sceneDepth : register(t8);
[[vk::binding(0, 1)]] Texture2D maps[];

SamplerState linearWrap : register(s9);
SamplerState linearClamp : register(s10);
SamplerComparisonState shadowFilter : register(s11);

#endif
