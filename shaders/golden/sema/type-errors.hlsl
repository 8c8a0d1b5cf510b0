// Expressions whose types do not fit.
// RUN: not %hlslc -T cs_6_0 %s -Fo %t.spv 2>&1 | FileCheck %s --implicit-check-not=error:

struct Pair { float a, b; };
enum class Mode { Off, On };
float gain;
Buffer<float> input;

[numthreads(1, 1, 1)]
void main()
{
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: too many components for 'Pair': 2 are needed, and 3 are given
    Pair pair = {1, 2, 3};
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: too few components for 'float4'
    float4 color = float4(1, 2);
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot implicitly convert from 'float2' to 'float3'
    float3 wider = color.xy;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot implicitly convert from 'literal int' to 'Pair'
    pair = 0;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot implicitly convert from 'Mode' to 'int'
    int mode = Mode::On;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: '&' cannot be applied to 'float4' and 'literal int'
    color = color & 1;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this expression cannot be written to
    color.xx = 1;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot write to 'gain': a global that is not static is constant
    gain = 1;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot write to a read-only resource
    input[0] = 1;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the swizzle 'w' is out of bounds for 'float3'
    wider.w = 1;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: index 4 is out of bounds for 'float4'
    color[4] = 1;
    if (sizeof(color) > 16)
        color[4] = 1;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the condition of '?:' must be a scalar in HLSL 2021; use 'select(condition, a, b)'
    color = color > 0 ? 1 : 0;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the operands of '&&' must be scalars in HLSL 2021; use 'and(a, b)'
    color = color && color;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a condition must be a scalar, not 'float4'; use 'any' or 'all'
    if (color) {}
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: '?:' cannot choose between 'Pair' and 'Pair'
    pair = mode ? pair : pair;
}
