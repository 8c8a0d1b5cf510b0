// Resources pass through structs, statics, returns and branches without spirv-opt.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -ftime-report %s -Fo %t.spv 2>&1 | grep "spirv-opt ran: no"
// RUN: %hlslc -T ps_6_0 -D TWO_GLOBALS %s | FileCheck %s --check-prefix=BOTH --implicit-check-not=OpSwitch

// CHECK: [[INDEX:%[0-9]+]] = OpSelect %int
// CHECK: OpAccessChain %{{.*}} %textures [[INDEX]]
// CHECK: OpImageSampleImplicitLod
// A sample that takes derivatives stays out of branches.
// BOTH-COUNT-2: OpImageSampleImplicitLod
// BOTH: OpSelect %v4float
Texture2D textures[4], other;
SamplerState linear_sampler;
struct Material { Texture2D map; SamplerState state; };
static Material material;

Texture2D choose(int n)
{
    Texture2D chosen = textures[1];
    if (n > 0)
#ifdef TWO_GLOBALS
        chosen = other;
#else
        chosen = textures[n];
#endif
    return chosen;
}

float4 main(float2 uv : UV, int n : N) : SV_Target
{
    material.map = choose(n);
    material.state = linear_sampler;
    return material.map.Sample(material.state, uv);
}
