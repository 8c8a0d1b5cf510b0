// RUN: %hlslc -T ps_6_0 -Wbinding-overlap %s -Fo %t.spv 2>&1 | FileCheck %s
// RUN: %hlslc -T ps_6_0 -Wbinding-overlap -WX -fvk-s-shift 1 0 %s -Fo %t.spv

Texture2D albedo : register(t0);
// CHECK: :[[@LINE+1]]:14: warning: 'bilinear' shares binding 0 of set 0 with 'albedo'
SamplerState bilinear : register(s0);
// CHECK-NOT: 'unused'
Buffer<float> unused : register(t0);

float4 main(float2 uv : UV) : SV_Target
{
    return albedo.Sample(bilinear, uv);
}
