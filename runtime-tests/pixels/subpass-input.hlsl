// A subpass input reads the attachment at the pixel's own place.
// --stage vs_6_0:cover
// --stage ps_6_0
// --size 2x1
// --image previous = 1..8
// --expect target0 = 4 3 2 1 8 7 6 5
#include "../cover.hlsli"

#if __SHADER_TARGET_STAGE == __SHADER_STAGE_PIXEL
[[vk::input_attachment_index(0)]] SubpassInput<float4> previous;

float4 main() : SV_Target
{
    return previous.SubpassLoad().wzyx;
}
#endif
