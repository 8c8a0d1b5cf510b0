// Functions in the manner of an engine's common header. Any one shader uses few of them.
#pragma once
#include "scene.hlsli"

/* ------------------------------------------------------------------------------------------------
 * Numbers
 * --------------------------------------------------------------------------------------------- */

#define FOR_EACH_WIDTH(define) define(float) define(float2) define(float3) define(float4)
#define DEFINE_REMAP(T)                                                                                                \
    T unlerp(T low, T high, T value) { return saturate((value - low) / (high - low)); }                                \
    T toSigned(T value) { return value * 2 - 1; }                                                                      \
    T toUnsigned(T value) { return value * 0.5 + 0.5; }

FOR_EACH_WIDTH(DEFINE_REMAP)

template <typename T> T squared(T value) { return value * value; }

inline float largestOf(in float3 v) { return max(v.x, max(v.y, v.z)); }
inline float smallestOf(in float3 v) { return min(v.x, min(v.y, v.z)); }
inline uint flatten2D(uint2 cell, uint2 extent) { return cell.x + cell.y * extent.x; }
inline uint2 unflatten2D(uint index, uint2 extent) { return uint2(index % extent.x, index / extent.x); }
inline bool isInside(float2 uv) { return all(uv == saturate(uv)); }

uint scramble(uint state)
{
    state = state * 747796405u + 12345u;
    state ^= state >> ((state >> 28u) + 4u);
    state *= 0x2c1b3c6du;
    return state ^ (state >> 15);
}

struct RandomStream {
    uint state;

    void seed(uint2 pixel, uint frame) { state = scramble(flatten2D(pixel, view.size) + scramble(frame)); }

    float nextFraction()
    {
        state = scramble(state);
        return asfloat(0x3f800000 | (state >> 9)) - 1.0f;
    }

    float2 nextOnDisc()
    {
        float sine, cosine;
        sincos(2 * PI * nextFraction(), sine, cosine);
        return float2(cosine, sine) * sqrt(nextFraction());
    }
};

float valueNoise(float3 where)
{
    const int3 corner = (int3)floor(where);
    const float3 blend = smoothstep(0, 1, frac(where));
    float total = 0;
    [unroll]
    for (int i = 0; i < 8; ++i) {
        int3 offset = int3(i & 1, (i >> 1) & 1, i >> 2);
        float3 weights = lerp(1 - blend, blend, offset);
        uint3 lattice = asuint(corner + offset);
        total += weights.x * weights.y * weights.z * scramble(lattice.x + scramble(lattice.y + 31 * lattice.z));
    }
    return total / 4294967296.0;
}

/* ------------------------------------------------------------------------------------------------
 * Colour and packing
 * --------------------------------------------------------------------------------------------- */

namespace Colour {
float luminance(float3 rgb) { return dot(rgb, float3(0.2126, 0.7152, 0.0722)); }

float3 encodeGamma(float3 rgb)
{
    return select(rgb < 0.0031308, 12.92 * rgb, 1.055 * pow(abs(rgb), 1.0 / 2.4) - 0.055);
}

float3 toLumaChroma(float3 rgb)
{
    static const float3x3 conversion = {
        0.25, 0.5, 0.25,
        0.5, 0.0, -0.5,
        -0.25, 0.5, -0.25,
    };
    return mul(conversion, rgb);
}

float3 compress(float3 radiance, float whitePoint = 4.0)
{
    float before = luminance(radiance);
    float after = before * (1.0 + before / squared(whitePoint)) / (1.0 + before);
    return before > 1e-5 ? radiance * (after / before) : 0.0.xxx;
}

uint pack(in float4 value)
{
    uint4 bytes = (uint4)(saturate(value) * 255.0 + 0.5);
    return bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (bytes.a << 24u);
}

float4 unpack(in uint word)
{
    float4 result;
    result.x = (float)((word >> 0u) & 0xFF) / 255.0;
    result.y = (float)((word >> 8u) & 0xFF) / 255.0;
    result.z = (float)((word >> 16u) & 0xFF) / 255.0;
    result.w = (float)((word >> 24u) & 0xFF) / 255.0;
    return result;
}
} // namespace Colour

half2 foldDirection(half3 unit)
{
    unit /= abs(unit.x) + abs(unit.y) + abs(unit.z);
    half2 signs = half2(unit.x >= 0 ? 1 : -1, unit.y >= 0 ? 1 : -1);
    return unit.z >= 0 ? unit.xy : (1 - abs(unit.yx)) * signs;
}

/* ------------------------------------------------------------------------------------------------
 * Geometry
 * --------------------------------------------------------------------------------------------- */

struct Sphere {
    float3 centre;
    float radius;
};

struct Box {
    float3 lowCorner, highCorner;

    float3 nearestTo(float3 target) { return clamp(target, lowCorner, highCorner); }

    bool touches(Sphere ball)
    {
        float3 gap = nearestTo(ball.centre) - ball.centre;
        return dot(gap, gap) <= ball.radius * ball.radius;
    }
};

bool isInFrustum(const Sphere ball)
{
    for (uint side = 0; side < 6; side++) {
        if (dot(view.frustumPlanes[side], float4(ball.centre, 1)) < -ball.radius)
            return false;
    }
    return true;
}

bool crossesBox(float3 origin, float3 inverseHeading, Box box, out float entryDistance)
{
    float3 toLow = (box.lowCorner - origin) * inverseHeading;
    float3 toHigh = (box.highCorner - origin) * inverseHeading;
    entryDistance = max(largestOf(min(toLow, toHigh)), 0.0);
    return entryDistance <= smallestOf(max(toLow, toHigh));
}

float3 rotateBy(float4 quaternion, float3 arm)
{
    float3 twice = 2.0 * cross(quaternion.xyz, arm);
    return arm + quaternion.w * twice + cross(quaternion.xyz, twice);
}

float3x3 basisAround(float3 axis)
{
    float3 helper = abs(axis.x) > 0.99 ? float3(0, 0, 1) : float3(1, 0, 0);
    float3 across = normalize(cross(axis, helper));
    return float3x3(across, cross(axis, across), axis);
}

float3 viewPositionOf(float2 uv, float depth)
{
    float4 homogeneous = mul(view.clipToView, float4(toSigned(uv) * float2(1, -1), depth, 1));
    return homogeneous.xyz / homogeneous.w;
}

/* ------------------------------------------------------------------------------------------------
 * Lighting
 * --------------------------------------------------------------------------------------------- */

struct Surface {
    float3 position, normal, toEye;
    float3 albedo, specularTint;
    float roughness, occlusion;

    void begin(in Material material, float4 texel)
    {
        albedo = texel.rgb * (1 - material.metalness);
        specularTint = lerp((0.16 * squared(material.reflectance)).xxx, texel.rgb, material.metalness);
        roughness = clamp(material.roughness, SMALLEST_ROUGHNESS, 1);
        occlusion = 1;
    }
};

struct Lighting {
    float3 diffuse;
    float3 specular;
};

float3 fresnel(float3 headOn, float cosine) { return headOn + (1.0 - headOn) * pow(1.0 - cosine, 5.0); }

float microfacets(float alpha, float facingHalf, float facingEye, float facingLight)
{
    float spread = facingHalf * facingHalf * (alpha * alpha - 1.0) + 1.0;
    float masking = 0.5 / lerp(2.0 * facingLight * facingEye, facingLight + facingEye, alpha);
    return masking * alpha * alpha / (PI * spread * spread);
}

float shadowAt(uint firstMatrix, float3 position)
{
    [loop]
    for (uint cascade = 0; cascade < CASCADE_COUNT; ++cascade) {
        float4 projected = mul(shadowMatrices[firstMatrix + cascade], float4(position, 1));
        float2 uv = toUnsigned(projected.xy / projected.w);
        [branch]
        if (!isInside(uv))
            continue;
#if defined(HARD_SHADOWS) && HARD_SHADOWS > 0
        // One tap is enough for a distant view.
        return shadowAtlas.SampleCmpLevelZero(shadowFilter, float3(uv, cascade), projected.z);
#else
        float lit = 0;
        for (int y = -1; y <= 1; y++)
            for (int x = -1; x <= 1; x++)
                lit += shadowAtlas.SampleCmpLevelZero(shadowFilter, float3(uv + float2(x, y) / 2048, cascade), projected.z);
        return lit / 9.0;
#endif
    }
    return 1;
}

void addLight(Light light, Surface surface, inout Lighting lighting)
{
    float3 toLight = light.position - surface.position;
    float strength = squared(saturate(1 - length(toLight) / light.range));
    switch (light.kind()) {
    case LIGHT_SUN:
        toLight = -light.direction;
        strength = light.castsShadow() ? shadowAt(light.firstShadowMatrix(), surface.position) : 1;
        break;
    case LIGHT_SPOT:
        strength *= unlerp(light.outerCosine, light.innerCosine, dot(normalize(-toLight), light.direction));
        break;
    default:
        break;
    }
    toLight = normalize(toLight);
    const float facing = saturate(dot(surface.normal, toLight));
    if (facing <= 0 || strength <= 0)
        return;
    float3 halfway = normalize(toLight + surface.toEye);
    float3 arriving = light.colour() * strength * facing;
    lighting.diffuse += arriving / PI;
    lighting.specular += arriving * fresnel(surface.specularTint, saturate(dot(halfway, surface.toEye))) *
                         microfacets(squared(surface.roughness), saturate(dot(surface.normal, halfway)),
                                     abs(dot(surface.normal, surface.toEye)) + 1e-5, facing);
}

float3 ambientFrom(float3 n)
{
    float terms[9] = {1, n.y, n.z, n.x, n.x * n.y, n.y * n.z, 3 * n.z * n.z - 1, n.x * n.z, n.x * n.x - n.y * n.y};
    float3 sum = 0;
    [unroll] for (uint band = 0; band < 9; band++) sum += ambientHarmonics[band].rgb * terms[band];
    return max(sum, 0);
}

float3 behindFog(float3 radiance, float3 position)
{
    float travelled = max(distance(position, view.eye) - fog.start, 0.0f);
    float thickness = fog.density * exp(-fog.heightFalloff * position.y);
    return lerp(fog.tint, radiance, exp2(-travelled * thickness));
}
