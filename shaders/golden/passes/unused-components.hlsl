// A texture that only feeds an unused component is not read, nor listed, but reflection still finds it.
// RUN: %hlslc -T ps_6_0 -fspv-target-env=vulkan1.3 %s | FileCheck %s --implicit-check-not=OpImageFetch

// CHECK: OpEntryPoint Fragment %main "main" {{(%(in|out)_var_[A-Za-z_]+ ?)+$}}
// CHECK: OpDecorate %tint Binding 0
Texture2D<float> tint;

float main(float2 v : V) : SV_Target
{
    return (float2(tint.Load(0), v.x) * v).y;
}
