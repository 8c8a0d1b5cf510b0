// RUN: not %hlslc -T ps_6_0 -E calls %s 2>&1 | FileCheck %s --check-prefix=CALLS
// RUN: not %hlslc -T ps_6_0 -E loops %s 2>&1 | FileCheck %s --check-prefix=LOOPS
// RUN: not %hlslc -T ps_6_0 -E resources -O0 %s 2>&1 | FileCheck %s --check-prefix=CALLS

#define LEVEL(name, inner) float name(float x) { return inner(inner(inner(inner(inner(inner(inner(inner(x)))))))); }
LEVEL(f1, sin) LEVEL(f2, f1) LEVEL(f3, f2) LEVEL(f4, f3) LEVEL(f5, f4) LEVEL(f6, f5)
// CALLS: :[[@LINE+1]]:{{[0-9]+}}: error: inlining this call makes the shader larger than the limit
LEVEL(f7, f6)

float calls(float x : X) : SV_Target { return f7(x); }

Texture2D<float> image;
float fetch(Texture2D<float> source) { return source.Load(0); }
float resources() : SV_Target { return f7(fetch(image)); }

float loops(float x : X) : SV_Target
{
    // LOOPS: :[[@LINE+1]]:{{[0-9]+}}: error: unrolling this loop makes the shader larger than the limit
    [unroll] for (int i = 0; i < 60000; i++)
        x = f2(x);
    return x;
}
