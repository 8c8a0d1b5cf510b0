// JOB: -T vs_6_0 -E transform
// JOB: -T vs_6_0 -E transform -D SKINNED=1 -fvk-invert-y -Vd
// JOB: -T ps_6_0 -E shade -fspv-target-env=vulkan1.2 -fvk-use-dx-layout
// JOB: -T ps_6_0 -E cutOut -fspv-extension=SPV_EXT_descriptor_indexing -Wno-conversion -Vd
#include "library.hlsli"

struct Vertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float2 uv : TEXCOORD0;
#if SKINNED
    uint4 jointIndices : BLENDINDICES;
    float4 jointWeights : BLENDWEIGHT;
#endif
};

struct Fragment {
    float4 clipPosition : SV_Position;
    float3 position : POSITION0;
    float3 normal : NORMAL0;
    float4 tangent : TANGENT0;
    float2 uv : TEXCOORD0;
    nointerpolation uint material : MATERIAL;
};

StructuredBuffer<uint> tileLights : register(t12);

Fragment transform(Vertex vertex, uint instanceIndex : SV_InstanceID)
{
    Instance instance = instances[instanceIndex];
#if SKINNED
    float3 posed = 0;
    [unroll]
    for (uint i = 0; i < 4; i++) {
        uint address = (instance.firstJoint + vertex.jointIndices[i]) * 32;
        posed += vertex.jointWeights[i] *
                 (rotateBy(asfloat(joints.Load4(address)), vertex.position) + joints.Load<float3>(address + 16));
    }
    vertex.position = posed;
#endif
    Fragment output = (Fragment)0;
    output.position = mul(instance.toWorld, float4(vertex.position, 1.0)).xyz;
    if (materials[instance.material].has(MATERIAL_SWAYS_IN_WIND))
        output.position += wind.heading * wind.strength * sin(time * wind.gustSpeed + output.position.x);
    output.clipPosition = mul(view.worldToClip, float4(output.position, 1.0));
    output.normal = normalize(mul((float3x3)instance.toWorld, vertex.normal));
    output.tangent = float4(mul((float3x3)instance.toWorld, vertex.tangent.xyz), vertex.tangent.w);
    output.uv = vertex.uv;
    output.material = instance.material;
    return output;
}

float4 colourOf(Material material, float2 uv)
{
    return material.baseColour * maps[NonUniformResourceIndex(material.colourMap)].Sample(linearWrap, material.place(uv));
}

void cutOut(Fragment input)
{
    Material material = materials[input.material];
    clip(colourOf(material, input.uv).a - material.alphaThreshold);
}

float4 shade(Fragment input, bool isFront : SV_IsFrontFace) : SV_Target
{
    Material material = materials[input.material];
    float4 texel = colourOf(material, input.uv);
    if (material.has(MATERIAL_IS_CUT_OUT) && texel.a < material.alphaThreshold)
        discard;

    Surface surface;
    surface.begin(material, texel);
    surface.position = input.position;
    surface.toEye = normalize(view.eye - input.position);
    surface.normal = normalize(isFront ? input.normal : -input.normal);
    if (material.has(MATERIAL_HAS_NORMAL_MAP)) {
        float3x3 frame = float3x3(input.tangent.xyz, cross(surface.normal, input.tangent.xyz), surface.normal);
        surface.normal = normalize(mul(toSigned(maps[material.normalMap].Sample(linearWrap, input.uv).xyz), frame));
    }

    Lighting lighting = {ambientFrom(surface.normal), 0, 0, 0};
    uint first = flatten2D(uint2(input.clipPosition.xy) / TILE_SIZE, view.tileCount) * (MOST_LIGHTS_IN_TILE + 1);
    for (uint i = 1; i <= tileLights[first]; ++i)
        addLight(lights[tileLights[first + i]], surface, lighting);
    float3 mirrored = reflect(-surface.toEye, surface.normal);
    lighting.specular += environment.SampleLevel(linearClamp, mirrored, surface.roughness * 8).rgb * surface.specularTint;
    return float4(behindFog(surface.albedo * lighting.diffuse + lighting.specular, input.position), texel.a);
}
