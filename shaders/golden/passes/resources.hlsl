// Resources pass through structs, statics, returns and branches without spirv-opt.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -ftime-report %s -Fo %t.spv 2>&1 | grep "spirv-opt ran: no"
// RUN: not %hlslc -T ps_6_0 -D TWO_GLOBALS %s 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK: [[INDEX:%[0-9]+]] = OpSelect %int
// CHECK: OpAccessChain %{{.*}} %textures [[INDEX]]
// CHECK: OpImageSampleImplicitLod
Texture2D textures[4], other;
SamplerState linear_sampler;
struct Material { Texture2D map; SamplerState state; };
static Material material;

Texture2D choose(int n)
{
    Texture2D chosen = textures[1];
    // ERROR: :[[@LINE+1]]:{{[0-9]+}}: error: cannot tell at compile time which resource this is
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
