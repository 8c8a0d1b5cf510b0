// Names that mean nothing, or two things. Each is reported once, and nothing follows from it.
// RUN: not %hlslc -T cs_6_6 %s -Fo %t.spv 2>&1 | FileCheck %s --implicit-check-not=error:

struct Light {
    float3 color;
    float range;
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: redefinition of 'range'
    // CHECK: note: the earlier declaration is here
    int range;
};
namespace a { static int value; }
namespace b { static int value; }
using namespace a;
using namespace b;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: redefinition of 'RayDesc'
struct RayDesc {};
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'FeedbackTexture2D' is not supported
FeedbackTexture2D<float> ordered;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'uint16_t' needs -enable-16bit-types
static uint16_t narrow;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the attribute 'vk::shader_record_nv' is not supported
[[vk::shader_record_nv]] cbuffer Record { uint index; }

[numthreads(1, 1, 1)]
void main()
{
    Light light;
    float brightness = 1;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: no member named 'colour' in 'Light'; did you mean 'color'?
    light.colour = 1;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: use of undeclared identifier 'brigthness'; did you mean 'brightness'?
    float twice = brigthness * 2;
    twice += brigthness;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: use of undeclared identifier 'normalise'; did you mean 'normalize'?
    twice = normalise(light.color).x;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'value' is ambiguous
    twice = value;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: no member named 'a::valve'; did you mean 'value'?
    twice = a::valve;
    for (int i = 0; i < 2; i++) {
        // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: redefinition of 'i'
        int i = 0;
    }
}
