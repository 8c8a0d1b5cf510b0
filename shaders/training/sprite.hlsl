// Many shaders are no larger than this, and include nothing.
// JOB: -T vs_6_0 -E place
// JOB: -T vs_6_1 -E place -spirv -Vd
// JOB: -T ps_6_0 -E paint
// JOB: -T ps_6_4 -E paint -Vd

struct Corner {
    [[vk::location(0)]] float3 position : POSITION0;
    [[vk::location(1)]] float2 uv : TEXCOORD0;
    [[vk::location(2)]] float4 tint : COLOR0;
};

struct Varyings {
    float4 position : SV_POSITION;
    [[vk::location(0)]] float2 uv : TEXCOORD0;
    [[vk::location(1)]] float4 tint : COLOR0;
};

struct Camera {
    float4x4 projection;
    float4x4 modelView;
};

cbuffer CameraBlock : register(b0) { Camera camera; }

struct Placement {
    float2 scale, shift;
};

[[vk::push_constant]] Placement placement;
[[vk::constant_id(0)]] const bool IS_GREY = false;

Texture2D picture : register(t1);
SamplerState pictureFilter : register(s1);

Varyings place(Corner corner)
{
    Varyings output = (Varyings)0;
    output.uv = corner.uv * placement.scale + placement.shift;
    output.tint = corner.tint;
    output.position = mul(camera.projection, mul(camera.modelView, float4(corner.position.xyz, 1.0)));
    return output;
}

float4 paint(Varyings input) : SV_TARGET
{
    float4 colour = picture.Sample(pictureFilter, input.uv) * input.tint;
    if (IS_GREY)
        colour.rgb = dot(colour.rgb, float3(0.3, 0.6, 0.1)).xxx;
    return float4(pow(max(colour.rgb, 0.0), 1.0 / 2.2), colour.a);
}
